"""What docs/list-format.md promises to a host's scripts."""

import subprocess
import sys
from importlib import import_module
from inspect import signature

import pytest

from tests.serving import ROOT
from tests.stores import FOLDER

RELEASED = sorted({name for path in FOLDER.glob("*-modules.txt") for name in path.read_text().split()})
# Each name, with the arguments that it was released with.
PROMISED = {
    "config.cli.main": "argv",
    "config.wsgi.application": "",
    "builder.services.create": "document owner key",
    "builder.services.begin": "game content owner key",
    "builder.services.copy": "document title owner key",
    "builder.services.edit": "roster edits base key",
    "builder.services.step": "roster direction base key",
    "builder.services.replace": "roster document base key",
    "builder.services.restore": "roster number",
    "builder.services.repair": "roster",
    "builder.services.grant": "owner link",
    "builder.services.Stale": "",
    "builder.links.find_readable": "token",
    "builder.links.usable": "kind",
    "builder.links.find": "",
    "builder.reading.read": "revision",
    "builder.reading.shown": "link",
    "builder.reading.read_as_of": "revision digest",
    "builder.reading.Reading": "document base",
    "builder.importing.understand": "raw catalogue_of",
    "builder.exports.list_text": "reading link",
    "builder.exports.list_markdown": "reading link",
    "builder.exports.list_bbcode": "reading link",
    "builder.exports.list_csv": "reading link",
    "builder.archive.pack_up": "owner rosters",
    "builder.archive.unpack": "raw",
    "builder.archive.load": "archive owner",
    "builder.models.Battle": "",
    "builder.models.Grant": "",
    "builder.models.Line": "",
    "builder.models.Link": "",
    "builder.models.OwnPack": "",
    "builder.models.Owner": "",
    "builder.models.Revision": "",
    "builder.models.Roster": "",
    "builder.models.Seat": "",
    "builder.models.SiteKey": "",
    "builder.models.Usage": "",
    "rules.models.Snapshot": "",
    "rules.games.GAMES": "",
    "rules.games.game_of": "document",
    "rules.games.typed": "content",
    "rules.games.read_list": "raw catalogue_of",
    "rules.games.read_stored": "text",
    "rules.store.current": "game",
    "rules.store.at_version": "game digest",
    "rules.store.load_fixtures": "",
    "rules.game.Game": "id slug name tagline document catalogue tables read_fixtures edits check sheet workbench "
    "pages remedies complete leanings packing figures briefing campaigning",
    "rules.document.Document": "",
    "rules.document.NotAList": "",
    "rules.findings.Finding": "code wording member subject excess bearing severity overspent",
    "rules.findings.Result": "cost findings figures packs",
    "rules.sheet.Sheet": "heading result",
    "rules.edits.parse": "text extra kinds",
    "rules.warband.checks.check": "document catalogue like",
    "rules.stalingrad.checks.check": "document catalogue",
}


def test_every_released_module_still_imports():
    assert len([import_module(name) for name in RELEASED]) > 150


@pytest.mark.parametrize(("path", "arguments"), PROMISED.items())
def test_promised_names_keep_their_arguments(path, arguments):
    module, _dot, name = path.rpartition(".")
    found = getattr(import_module(module), name)
    if arguments:
        parameters, released = signature(found).parameters, arguments.split()
        assert list(parameters)[: len(released)] == released
        assert len(signature(found).bind(**dict.fromkeys(released)).arguments) == len(released)


def test_an_old_name_is_the_module_itself_and_needs_no_other_import_first():
    script = "import builder.pdf.workers as old, builder.pdf.pool as new; assert old is new"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_a_package_that_took_an_old_modules_name_offers_both():
    from builder.packs import keep, services

    assert (services.__name__, services.keep) == ("builder.packs.services", keep)
