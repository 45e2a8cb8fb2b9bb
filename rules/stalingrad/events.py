"""Prepares an army for an event."""

from rules.stalingrad.battles import for_battle
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import Army


def for_event(army: Army, catalogue: ArmyCatalogue, budget: int | None, options: tuple[str, ...]) -> Army:
    """Return the army under an event's budget and options, with no losses and nothing from a scenario or a round."""
    tiles = (placed.lacking("lost", "reinforcement") for placed in army.tiles)
    fresh = army.lacking("round", "paid", "set_aside", "extras", "scenario").with_entries(tiles)
    if budget is None:
        return fresh.but(budget=None, options=options)
    fitted = for_battle(fresh, catalogue, budget)
    return fitted.but(options=tuple(dict.fromkeys([*options, *fitted.options])))
