"""The quartermaster's suggestions, as pages and the API show them."""

from dataclasses import dataclass, replace

from builder.lists.reading import Reading
from rules.changes import entry_changes
from rules.sheet import Heading, Remark

# The editor must stay instant, so a list with dozens of errors shows the fixes of the first ones.
EDITOR_ALLOWANCE = 2500
PROPOSALS = 3
SEEDS_TRIED = 9


def advice(reading: Reading) -> tuple[Remark, ...]:
    """The sheet's remarks with their fixes, in the order in which the fixes are best taken."""
    sheet = reading.sheet
    remarks = dict(zip(map(id, sheet.result.findings), sheet.heading.remarks, strict=True))
    mended = [
        replace(remarks.pop(id(finding)), fixes=tuple((fix.label, str(fix.edit)) for fix in fixes))
        for finding, fixes in reading.game.fixes(reading.document, reading.catalogue, sheet.result, EDITOR_ALLOWANCE)
    ]
    return (*mended, *remarks.values())


@dataclass(frozen=True)
class Proposal:
    seed: int
    head: Heading
    additions: list[str]


def completed(reading: Reading, seed: int, leaning: str) -> Reading:
    return Reading(reading.game.complete(reading.document, reading.catalogue, seed, leaning))


def proposals(reading: Reading, first_seed: int, leaning: str) -> tuple[list[Proposal], int]:
    """Different completions, and the seed that more would start from. Raises `Impossible`."""
    found: dict[frozenset[str], Proposal] = {}
    # Each try on a huge list takes its whole allowance.
    tries = SEEDS_TRIED if len(reading.document.entries) < 30 else 1
    for seed in range(first_seed, first_seed + tries):
        sheet = completed(reading, seed, leaning).sheet
        if not (additions := entry_changes(reading.sheet, sheet)):
            break
        found.setdefault(frozenset(additions), Proposal(seed, sheet.heading, additions))
        if len(found) == PROPOSALS:
            break
    return list(found.values()), seed + 1
