"""A band as an event takes it."""

from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Warband


def for_event(band: Warband, catalogue: WarbandCatalogue, budget: int | None, options: tuple[str, ...]) -> Warband:
    """Newly founded, with nothing that a campaign gave it. A formation is paid for, so it stays the player's choice."""
    formations = {option.id for option in catalogue.options if option.factions}
    chosen = (*(name for name in options if name not in formations), *(n for n in band.options if n in formations))
    men = [man.lacking("record", "found").but(gear=man.gear + man.found) for man in band.members]
    fresh = band.lacking("stage", "standing", "stash", "campaign", "collection")
    return fresh.with_entries(men).but(budget=budget, options=chosen)
