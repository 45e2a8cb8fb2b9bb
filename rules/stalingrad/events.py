"""Prepares an army for an event, and lists what its rounds may be played for."""

from django.utils.translation import gettext as _

from rules.events.scenarios import RoundScenario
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


def list_round_scenarios(catalogue: ArmyCatalogue) -> list[RoundScenario]:
    """List the free battles' set-ups, then the scenarios that are settled in one game."""
    offered = [RoundScenario(row.id, str(row.name), str(row.text), {"set_up": row.id}) for row in catalogue.set_ups]
    unfinished = {objective.id for objective in catalogue.objectives if objective.next_round}
    for row in catalogue.scenarios:
        if row.objective not in unfinished:
            name = _("Scenario %(number)s: %(name)s") % {"number": row.id, "name": row.name}
            offered.append(RoundScenario(f"scenario-{row.id}", name, str(row.text), {"scenario": row.id}))
    return offered
