"""Gives a gun to each man whom a fix would leave without one."""

from collections.abc import Iterator

from rules.assist.fixes import WordedEdit
from rules.warband.assist import worded_edits
from rules.warband.catalogue import Item
from rules.warband.force import Fighter, Force
from rules.warband.permissions import list_usual_guns


def choose_gun(fighter: Fighter, force: Force) -> Item | None:
    """Choose a plain gun for a member: one with a spare miniature, then the cheapest, then the band's commonest."""
    faction_profile, needed = fighter.kit.faction_profile, force.needed

    def rank(gun: Item) -> tuple[bool, bool, int, int]:
        """Give a gun its sort key. Lower is better."""
        lacks_miniature = needed[gun.id] >= force.owned.get(gun.id, 0)
        return lacks_miniature, gun.kind == "handgun", faction_profile.prices[gun.id], -needed[gun.id]

    return min(list_usual_guns(force.index, faction_profile, force.document.year), key=rank, default=None)


def arm_changed_men(before: Force, after: Force) -> Iterator[WordedEdit]:
    """Yield the edits that give a gun to each man who has none, of those whom a fix has recruited or changed."""
    unchanged = {man.member.id: man.member for man in before.fighters}
    treasury = after.treasury
    for man in after.fighters:
        if man.kit.gun or unchanged.get(man.member.id) == man.member:
            continue
        if gun := choose_gun(man, after):
            if treasury is not None:
                treasury -= man.kit.faction_profile.prices[gun.id]
            # A band in a campaign sells nothing to pay for it.
            if treasury is None or treasury >= 0:
                yield worded_edits.give(man, gun)
