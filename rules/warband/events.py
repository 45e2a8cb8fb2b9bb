"""A band as an event takes it."""

from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Warband


def for_event(band: Warband, catalogue: WarbandCatalogue, budget: int | None, options: tuple[str, ...]) -> Warband:
    formations = {option.id for option in catalogue.options if option.factions}
    event_options = [name for name in options if name not in formations]
    own_formations = [name for name in band.options if name in formations]
    men = [man.lacking("record", "found").but(gear=man.gear + man.found) for man in band.members]
    fresh = band.lacking("stage", "standing", "stash", "campaign", "collection")
    return fresh.with_entries(men).but(budget=budget, options=(*event_options, *own_formations))
