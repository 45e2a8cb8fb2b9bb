"""The quartermaster's suggestions, as pages and the API show them."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace

from builder import services as list_services
from builder.models import Revision, Roster
from builder.reading import Reading, read
from builder.services import belongings
from rules.assist.completion import WELL_SPENT, Impossible
from rules.differences.changes import entry_changes
from rules.document import NotAList
from rules.sheet import Heading, Remark
from rules.sizes import require_within_limits

# The editor must stay instant, so a list with dozens of errors shows the fixes of the first ones.
EDITOR_ALLOWANCE = 2500
PROPOSALS = 3
SEEDS_TRIED = 9
# The start of the key of a revision that took a proposal.
PROPOSED = "proposal:"


def advice(reading: Reading) -> tuple[Remark, ...]:
    """The sheet's remarks with their fixes, in the order in which the fixes are best taken."""
    sheet = reading.sheet
    remarks = dict(zip(map(id, sheet.result.findings), sheet.heading.remarks, strict=False))
    mended = [
        replace(remarks.pop(id(finding)), fixes=tuple((fix.label, str(fix.edit)) for fix in fixes))
        for finding, fixes in reading.game.fixes(reading.document, reading.catalogue, sheet.result, EDITOR_ALLOWANCE)
        if id(finding) in remarks
    ]
    return (*mended, *remarks.values())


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


def completed(reading: Reading, seed: int, leaning: str) -> Reading:
    document = reading.game.complete(reading.document, reading.catalogue, seed, leaning)
    try:
        require_within_limits(document, reading.document)
    except NotAList as error:
        raise Impossible(str(error)) from error
    return Reading(document)


def could_spend(reading: Reading, leaning: str) -> int:
    """What a completion would cost if the player had not said what he owns. 0 if he has not."""
    document = reading.document
    if document.belongings:
        with suppress(Impossible):
            return completed(Reading(document.without_belongings()), 0, leaning).sheet.heading.cost
    return 0


def held_back(head: Heading, possible: int) -> int:
    """The points that a list leaves, if a larger collection would have spent more than small change of them."""
    return (head.budget or 0) - head.cost if head.cost < WELL_SPENT * possible else 0


def proposals(reading: Reading, first_seed: int, leaning: str) -> Offer:
    """Different completions. Raises `Impossible`."""
    possible = could_spend(reading, leaning)
    found: dict[frozenset[str], Proposal] = {}
    # Each try on a huge list takes its whole allowance.
    tries = SEEDS_TRIED if len(reading.document.entries) < 30 else 1
    for seed in range(first_seed, first_seed + tries):
        sheet = completed(reading, seed, leaning).sheet
        if not (additions := entry_changes(reading.sheet, sheet)):
            break
        found.setdefault(
            frozenset(additions), Proposal(seed, sheet.heading, additions, held_back(sheet.heading, possible))
        )
        if len(found) == PROPOSALS:
            break
    return Offer(list(found.values()), seed + 1, held_back(reading.sheet.heading, possible))


def starting_point(roster: Roster) -> Revision:
    """The revision that proposals complete. Just after one was taken, it is the one before, so another can be."""
    last = belongings.last_made_here(roster)
    if last.undo_to and (last.key or "").startswith(PROPOSED):
        return roster.revisions.get(number=last.undo_to)
    return roster.latest


def to_complete(roster: Roster, revision: Revision) -> Reading:
    """The revision, with what the player owns today."""
    return Reading(read(revision).document.but(**read(roster.latest).document.belongings))


def take_proposal(*, roster: Roster, base: int, seed: int, leaning: str) -> None:
    """Completes revision `base`, in place of any proposal just taken. Raises `Stale` if the list is otherwise changed.

    Taking the same proposal again changes nothing, so it needs no one-use key.
    """
    start, seen = starting_point(roster), roster.revisions.filter(number=base).first()
    reading = to_complete(roster, start)
    if seen is None or list_services.differ(to_complete(roster, seen).document, reading.document):
        raise list_services.Stale
    document = completed(reading, seed, leaning).document

    def plan(fresh: Roster) -> list_services.Pending | None:
        if not list_services.differ(read(fresh.latest).document, document):
            return None
        if starting_point(fresh) != start:
            raise list_services.Stale
        return list_services.worked_out(fresh, document, undo_to=start.number)

    list_services.revise(roster, plan, f"{PROPOSED}{secrets.token_hex(8)}")
