"""Finds the fewest cuts that bring a list under its budget."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rules.assist.fixes import Harm, Remedy, WordedEdit

# A longer fix is cut short here, and the next one goes on from there.
MOST_CUTS = 80


class Cut(NamedTuple):
    """One way to spend less, such as dropping an item, with the points that it saves."""

    # Cuts of the same thing exclude each other.
    of: Hashable
    saving: int
    harm: Harm
    worded: WordedEdit


def choose_fewest_cuts(cuts: Sequence[Cut], excess: int) -> list[Cut] | None:
    """Choose the fewest cuts that save the excess, each as small and mild as it can be. Return None if none do."""
    chosen: dict[Hashable, Cut] = {}
    for cut in sorted(cuts, key=lambda cut: -cut.saving):
        if excess > 0 and cut.saving > 0 and cut.of not in chosen:
            chosen[cut.of] = cut
            excess -= cut.saving
    if excess > 0:
        return None
    modest = sorted(cuts, key=lambda cut: (cut.saving, cut.harm))
    for name in list(chosen)[:MOST_CUTS]:
        excess += chosen.pop(name).saving
        cut = next(cut for cut in modest if cut.saving >= excess and cut.of not in chosen)
        chosen[cut.of] = cut
        excess -= cut.saving
    return list(chosen.values())


def combine_cuts(cuts: Sequence[Cut]) -> Remedy:
    """Combine several cuts into one remedy."""
    return Remedy(max(Harm.DROP, *(cut.harm for cut in cuts)), tuple(cut.worded for cut in cuts[:MOST_CUTS]))


def propose_removing_newest(entries: Sequence[Cut], smaller: Sequence[Cut], excess: int) -> Iterator[Remedy]:
    """Propose to remove the last entries, if they seem to be what broke the budget.

    `entries` has a cut for each entry that may go, the last first. `smaller` are the cuts within entries.
    """
    saved, going = 0, []
    for cut in entries:
        if saved < excess:
            saved += cut.saving
            going.append(cut)
    # They are a few, and the list was nearly full without them.
    if not (excess <= saved and (saved <= 2 * excess or len(going) == 1) and 2 * len(going) <= len(entries)):
        return
    # One mild cut that comes nearer to the budget is as likely a cause, and costs nobody his place.
    if not any(cut.harm <= Harm.DROP and excess <= cut.saving < saved for cut in smaller):
        yield combine_cuts(going)._replace(undoes=True)


def propose_cuts(cuts: Sequence[Cut], excess: int, count: int) -> Iterator[Remedy]:
    """Propose up to `count` remedies that each save the excess. Each spares the largest cut of the one before."""
    for _way in range(count):
        if not (found := choose_fewest_cuts(cuts, excess)):
            return
        yield combine_cuts(found)
        spared = max(found, key=lambda cut: cut.saving).of
        cuts = [cut for cut in cuts if cut.of != spared]
