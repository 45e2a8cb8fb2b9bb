"""The quartermaster's suggestions, as pages and the API show them."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

from builder import services as list_services
from builder.models import Revision, Roster
from builder.reading import Reading, read, read_if_sound
from builder.services import belongings
from builder.services.conflicts import RUN_KEY
from rules.assist.completion import WELL_SPENT, Impossible
from rules.differences.changes import entry_changes
from rules.document import NotAList
from rules.findings import Tally
from rules.sheet import Heading, Remark
from rules.sizes import require_within_limits

# The editor must stay instant, so a list with dozens of errors shows the fixes of the first ones.
EDITOR_ALLOWANCE = 2500
RECENT_REVISIONS = 20
PROPOSALS = 3
SEEDS_TRIED = 9
# The start of the key of a revision that took a proposal.
PROPOSED = "proposal:"


def remarks_with_fixes(reading: Reading) -> tuple[Remark, ...]:
    """Return the sheet's remarks with their fixes, in the order in which the fixes are best taken."""
    sheet = reading.sheet
    remarks = dict(zip(map(id, sheet.result.findings), sheet.heading.remarks, strict=False))
    mended = [
        replace(remarks.pop(id(finding)), fixes=tuple((fix.label, str(fix.edit)) for fix in fixes))
        for finding, fixes in reading.game.fixes(reading.document, reading.catalogue, sheet.result, EDITOR_ALLOWANCE)
        if id(finding) in remarks
    ]
    return (*mended, *remarks.values())


@dataclass(frozen=True)
class StepPreview:
    """What an undo or a redo does to the list's cost, and its verdict afterwards, unless its revision is damaged."""

    cost_change: int = 0
    tally: Tally | None = None


def preview_step(roster: Roster, number: int | None, now: Reading) -> StepPreview | None:
    """Judge the revision that an undo or a redo would bring back, if there is one."""
    if number is None:
        return None
    revision = roster.revisions.filter(number=number).first()
    document = read_if_sound(revision) if revision else None
    if document is None:
        return StepPreview()
    then = Reading(document).result
    return StepPreview(then.cost - now.sheet.result.cost, then.tally)


def recent_tap_keys(shown: Revision) -> list[str]:
    """Return the outbox keys of a revision and those just before it, so that a page does not draw their taps twice."""
    earlier = Revision.objects.filter(roster=shown.roster_id, number__lte=shown.number).order_by("-number")
    keys = earlier.values_list("key", flat=True)[:RECENT_REVISIONS]
    return [key for key in keys if key and RUN_KEY.fullmatch(key)]


@dataclass(frozen=True)
class Proposal:
    seed: int
    head: Heading
    additions: list[str]
    # The points that are left because the player owns too little to spend them.
    unspent: int


@dataclass(frozen=True)
class Offer:
    proposals: list[Proposal]
    # Where more would start from.
    next_seed: int
    # As a proposal's, for the list as it stands.
    unspent: int


def complete_list(reading: Reading, seed: int, leaning: str) -> Reading:
    document = reading.game.complete(reading.document, reading.catalogue, seed, leaning)
    try:
        require_within_limits(document, reading.document)
    except NotAList as error:
        raise Impossible(str(error)) from error
    return Reading(document)


def cost_without_collection(reading: Reading, leaning: str) -> int:
    """Return what a completion would cost if the player had not said what he owns, or 0 if he has not said."""
    document = reading.document
    if document.belongings:
        with suppress(Impossible):
            return complete_list(Reading(document.without_belongings()), 0, leaning).sheet.heading.cost
    return 0


def points_left_unspent(head: Heading, possible: int) -> int:
    """Return the points that a list leaves, if a larger collection would have spent more than a few of them."""
    return (head.budget or 0) - head.cost if head.cost < WELL_SPENT * possible else 0


def propose_completions(reading: Reading, first_seed: int, leaning: str) -> Offer:
    """Return up to three different completions of a list. Raise `Impossible` if there is none."""
    possible = cost_without_collection(reading, leaning)
    found: dict[frozenset[str], Proposal] = {}
    # Each try on a huge list takes its whole allowance.
    tries = SEEDS_TRIED if len(reading.document.entries) < 30 else 1
    for seed in range(first_seed, first_seed + tries):
        sheet = complete_list(reading, seed, leaning).sheet
        if not (additions := entry_changes(reading.sheet, sheet)):
            break
        found.setdefault(
            frozenset(additions), Proposal(seed, sheet.heading, additions, points_left_unspent(sheet.heading, possible))
        )
        if len(found) == PROPOSALS:
            break
    return Offer(list(found.values()), seed + 1, points_left_unspent(reading.sheet.heading, possible))


def starting_point(roster: Roster) -> Revision:
    """Return the revision that proposals complete.

    Just after one was taken, it is the one before, so that another can replace it.
    """
    last = belongings.last_own_revision(roster)
    if last.undo_to and (last.key or "").startswith(PROPOSED):
        return roster.revisions.get(number=last.undo_to)
    return roster.latest


def read_with_current_belongings(roster: Roster, revision: Revision) -> Reading:
    """Read a revision with the miniatures or boxes that the list has today."""
    return Reading(read(revision).document.but(**read(roster.latest).document.belongings))


def take_proposal(*, roster: Roster, base: int, seed: int, leaning: str) -> None:
    """Completes revision `base`, in place of any proposal just taken. Raises `Stale` if the list is otherwise changed.

    Taking the same proposal again changes nothing, so it needs no one-use key.
    """
    start, seen = starting_point(roster), roster.revisions.filter(number=base).first()
    reading = read_with_current_belongings(roster, start)
    if seen is None or list_services.differ(read_with_current_belongings(roster, seen).document, reading.document):
        raise list_services.Stale
    document = complete_list(reading, seed, leaning).document

    def plan(fresh: Roster) -> list_services.PreparedRevision | None:
        if not list_services.differ(read(fresh.latest).document, document):
            return None
        if starting_point(fresh) != start:
            raise list_services.Stale
        return list_services.prepare_revision(fresh, document, undo_to=start.number)

    list_services.revise(roster, plan, f"{PROPOSED}{secrets.token_hex(8)}")
