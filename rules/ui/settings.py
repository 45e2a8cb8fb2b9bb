"""The part of the editor's settings that every game has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue, Described
from rules.document import Document
from rules.edits import AnyEdit, SetOption, Waive

# The keys of the editor's panels that every game has. An entry's key is its id.
RECRUITING, SETTINGS = "/recruit", "/settings"
# This key opens the newest entry's panel, whose id a page cannot know beforehand.
LAST = "/last"


@dataclass(frozen=True, slots=True)
class Switch:
    name: str
    text: str
    on: bool
    edit: str
    # The edit that a second tap sends.
    opposite: str


@dataclass(frozen=True, slots=True)
class Settings:
    """The editor's settings that every game has."""

    budget: int | None
    faction: str
    # This is empty where each of the list's players has a faction of his own.
    factions: tuple[tuple[str, str], ...]
    options: tuple[Switch, ...]
    house_rules: tuple[Switch, ...]
    notes: str
    # The option that sets the budget in the player's place, if one does.
    budget_set_by: str = ""


def faction_choices(catalogue: Catalogue, chosen: str) -> tuple[tuple[str, str], ...]:
    """List the factions to choose from, as ids and names. The chosen one is there even if it is unknown."""
    factions = dict.fromkeys([*(faction.id for faction in catalogue.factions), chosen])
    return tuple((faction, catalogue.faction_name(faction)) for faction in factions)


def build_settings(
    document: Document,
    catalogue: Catalogue,
    offered: Sequence[Described],
    switch: Callable[[str, bool], AnyEdit] = SetOption,
) -> Settings:
    """Build the settings that every game has. An option that the list holds is always shown, so it can be unticked."""
    known = {option.id: option for option in catalogue.options}
    options = []
    for name in dict.fromkeys([*(option.id for option in offered), *document.options]):
        on = name in document.options
        option = known.get(name)
        label, text = (str(option.name), str(option.text)) if option else (name, _("Not in the catalogue."))
        options.append(Switch(label, text, on, str(switch(name, not on)), str(switch(name, on))))
    return Settings(
        budget=document.budget,
        faction=document.faction,
        factions=faction_choices(catalogue, document.faction),
        options=tuple(options),
        house_rules=tuple(
            Switch(str(check.name), "", on, str(Waive(check.id, not on)), str(Waive(check.id, on)))
            for check in catalogue.checks
            if check.waivable and (check.severity == "error" or check.id in document.waive)
            for on in [check.id in document.waive]
        ),
        notes=document.notes,
    )
