"""Every module that has been released still imports under its old name. When you move one, add it to `MOVED`."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# An old name, and the modules that hold its contents now. An old package has none.
MOVED: dict[str, str] = {
    "builder.account_urls": "builder.accounts.urls",
    "builder.accounts": "builder.accounts.services",
    "builder.advice": "builder.editor.services",
    "builder.api": "builder.api.views",
    "builder.api_schemas": "builder.api.schemas",
    "builder.battles": "builder.battles.services",
    "builder.bin": "builder.lists.bin",
    "builder.campaigns": "builder.campaigns.services",
    "builder.exports": "builder.exchange.exports builder.web.downloads",
    "builder.importing": "builder.exchange.services",
    "builder.ledger": "builder.lists.ledger",
    "builder.limits": "builder.web.rate_limits",
    "builder.links": "builder.lists.links",
    "builder.middleware": "builder.web.middleware",
    "builder.owners": "builder.web.owners",
    "builder.packs": "builder.packs.services",
    "builder.pdf.workers": "builder.pdf.pool",
    "builder.play.models": "builder.models.play",
    "builder.play.outcome": "builder.play.services",
    "builder.play.tables": "builder.play.services",
    "builder.plot": "builder.campaigns.plot",
    "builder.publishing": "builder.sharing.services builder.lists.outputs",
    "builder.qr": "builder.web.qr",
    "builder.reading": "builder.lists.reading",
    "builder.services": "builder.lists.services",
    "builder.shelf": "builder.lists.overview",
    "builder.staleness": "builder.lists.conflicts",
    "builder.tables": "",
    "builder.tables.bands": "builder.scoresheets.services",
    "builder.tables.board_fields": "builder.scoresheets.board_fields",
    "builder.tables.boards": "builder.scoresheets.services",
    "builder.tables.mission_form": "builder.scoresheets.forms",
    "builder.tables.prints": "builder.scoresheets.prints",
    "builder.tables.rally_form": "builder.scoresheets.forms",
    "builder.tables.seats": "builder.scoresheets.forms",
    "builder.tables.urls": "builder.scoresheets.urls",
    "builder.tables.views": "builder.scoresheets.views",
    "builder.templatetags": "",
    "builder.templatetags.muster": "builder.web.tags",
    "builder.timeline": "builder.lists.history",
    "builder.upkeep": "builder.management.cleanup",
    "builder.views": "",
    "builder.views.access": "builder.lists.access",
    "builder.views.account": "builder.accounts.views",
    "builder.views.battles": "builder.battles.views",
    "builder.views.campaign": "builder.campaigns.views",
    "builder.views.completion": "builder.editor.views",
    "builder.views.downloads": "builder.pdf.responses",
    "builder.views.editor": "builder.editor.views",
    "builder.views.errors": "builder.web.errors",
    "builder.views.exporting": "builder.exchange.views",
    "builder.views.forms": "builder.web.requests",
    "builder.views.history": "builder.history.views builder.sharing.views",
    "builder.views.home": "builder.home.views builder.history.views",
    "builder.views.importing": "builder.exchange.views",
    "builder.views.list_packs": "builder.packs.views",
    "builder.views.packs": "builder.packs.views",
    "builder.views.rule_pages": "builder.site.views",
    "builder.views.sharing": "builder.sharing.views builder.exchange.views",
    "builder.views.site": "builder.site.views",
    "config.backups": "builder.management.backups",
    "config.database": "builder.management.database",
    "config.errors": "builder.management.base",
    "config.hosting": "builder.management.base",
    "config.restoring": "builder.management.restoring",
    "rules.booklets": "rules.play.booklets",
    "rules.choices": "rules.assist.choices",
    "rules.completion": "rules.assist.completion",
    "rules.exchange.draft": "rules.exchange.outline",
    "rules.exchange.lines": "rules.exchange.layout",
    "rules.exchange.reading": "rules.exchange.parsing",
    "rules.exchange.tables": "rules.exchange.spreadsheets",
    "rules.fixes": "rules.assist.fixes",
    "rules.inspector": "rules.assist.inspector",
    "rules.memory": "rules.caches",
    "rules.missions": "",
    "rules.missions.cards": "rules.play.missions.cards",
    "rules.missions.deck": "rules.play.missions.deck",
    "rules.missions.mission": "rules.play.missions.mission",
    "rules.missions.plan": "rules.play.missions.plan",
    "rules.missions.play": "rules.play.missions.tracker",
    "rules.play": "rules.play.tracker",
    "rules.rally": "",
    "rules.rally.board": "rules.play.rally.board",
    "rules.rally.influence": "rules.play.rally.influence",
    "rules.rally.module": "rules.play.rally.module",
    "rules.rally.paddock": "rules.play.rally.paddock",
    "rules.rally.patronage": "rules.play.rally.patronage",
    "rules.rally.play": "rules.play.rally.tracker",
    "rules.rally.postal": "rules.play.rally.postal",
    "rules.rally.season": "rules.play.rally.season",
    "rules.savings": "rules.assist.savings",
    "rules.seating": "rules.play.seating",
    "rules.stalingrad.completion": "rules.stalingrad.assist.completion",
    "rules.stalingrad.pack_forms": "rules.stalingrad.ui.pack_forms",
    "rules.stalingrad.pages": "rules.stalingrad.ui.pages",
    "rules.stalingrad.platoons": "rules.stalingrad.play.platoons",
    "rules.stalingrad.play": "rules.stalingrad.play.tracker",
    "rules.stalingrad.remedies": "rules.stalingrad.assist.remedies",
    "rules.stalingrad.scoring": "rules.stalingrad.play.scoring",
    "rules.stalingrad.settings": "rules.stalingrad.ui.settings",
    "rules.stalingrad.spending": "rules.stalingrad.assist.spending",
    "rules.stalingrad.workbench": "rules.stalingrad.ui.workbench",
    "rules.table_kinds": "rules.play.kinds",
    "rules.tables": "rules.models",
    "rules.warband.band": "rules.warband.force",
    "rules.warband.campaign.bench": "rules.warband.ui.offers",
    "rules.warband.completion": "rules.warband.assist.completion",
    "rules.warband.draft": "rules.warband.assist.attempt",
    "rules.warband.fighters": "rules.warband.play.fighters",
    "rules.warband.pack_forms": "rules.warband.ui.pack_forms",
    "rules.warband.pages": "rules.warband.ui.pages",
    "rules.warband.panel": "rules.warband.ui.panel",
    "rules.warband.play": "rules.warband.play.tracker",
    "rules.warband.remedies": "rules.warband.assist.remedies",
    "rules.warband.roll": "rules.warband.faction_index",
    "rules.warband.savings": "rules.warband.assist.savings",
    "rules.warband.steps": "rules.warband.assist.worded_edits",
    "rules.warband.workbench": "rules.warband.ui.workbench",
}


def find_in(homes: Sequence[str], old: ModuleType, name: str) -> Any:
    # `from package import module` asks for an attribute first, and must be left to import the real module.
    if not name.startswith("__") and not PathFinder.find_spec(name, getattr(old, "__path__", [])):
        for home in map(import_module, homes):
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {old.__name__!r} has no attribute {name!r}")


class OldNames:
    """A finder and a loader, in the sense of `importlib`."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = ModuleSpec(name, self)  # type: ignore[arg-type]
        # Some old modules have lent their names to packages, whose `__init__.py` files are empty.
        if (package := PathFinder.find_spec(name, path)) and package.has_location:
            spec.origin, spec.has_location = package.origin, True
            spec.submodule_search_locations = package.submodule_search_locations
        elif not MOVED[name]:
            spec.submodule_search_locations = []
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        homes = MOVED[old.__name__].split()
        if len(homes) == 1 and not hasattr(old, "__path__"):
            # The very same module, so that setting one of its attributes has an effect.
            sys.modules[old.__name__] = import_module(homes[0])
        else:
            vars(old)["__getattr__"] = partial(find_in, homes, old)


def install() -> None:
    sys.meta_path.insert(0, OldNames())
