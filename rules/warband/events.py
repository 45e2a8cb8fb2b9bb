"""Prepares a band for an event."""

from rules.events.scenarios import RoundScenario
from rules.play.booklets import mission_cards
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Warband


def for_event(band: Warband, catalogue: WarbandCatalogue, budget: int | None, options: tuple[str, ...]) -> Warband:
    """Return the band as newly founded, under an event's budget and options.

    It loses what a campaign gave it. A formation is paid for, so it stays the player's choice.
    """
    formations = {option.id for option in catalogue.options if option.factions}
    event_options = [name for name in options if name not in formations]
    own_formations = [name for name in band.options if name in formations]
    men = [man.lacking("record", "found").but(gear=man.gear + man.found) for man in band.members]
    fresh = band.lacking("stage", "standing", "stash", "campaign", "collection")
    return fresh.with_entries(men).but(budget=budget, options=(*event_options, *own_formations))


def map_sides(catalogue: WarbandCatalogue) -> dict[str, str]:
    """Map each faction to its side in the war, which is empty for one that may fight anybody."""
    return {faction.id: faction.side for faction in catalogue.factions}


def list_round_scenarios(_catalogue: WarbandCatalogue) -> list[RoundScenario]:
    """List the mission cards."""
    cards = mission_cards().chapters.values()
    return [RoundScenario(card.id, str(card.name), str(card.text), {"mission": card.id}) for card in cards]
