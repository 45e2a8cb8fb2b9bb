"""One-click fixes. A game proposes remedies; only those that its validators confirm become fixes.

Every fix lowers the list's `trouble`, which is why following fixes never loops.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Any, Generic, NamedTuple

from django.utils.translation import gettext_noop, ngettext

from rules.assist.choices import worsened
from rules.assist.inspector import Inspector
from rules.catalogue import Catalogue
from rules.common.text import signed
from rules.document import MAX_ENTRIES
from rules.edits import AnyEdit, Batch, C, D, Refused, SetFaction
from rules.findings import Bearing, Finding, Result, say

MOST_FIXES = 3
STEPS_NAMED = 4
# How far a fix goes in mending what it breaks itself.
MOST_FOLLOW_UPS = 30
SWAMPED = 5000


class Harm(IntEnum):
    REARRANGE = 0
    ADD = 1
    SWAP = 2
    DROP = 3
    RETRAIN = 4
    DISMISS = 5


class WordedEdit(NamedTuple):
    wording: Callable[[], str]
    edit: AnyEdit
    # The profile or tile that it takes from the list, or brings to it. No fix does both with one.
    removes: str | None = None
    adds: str | None = None


def worded(edit: AnyEdit, message: str, **values: object) -> WordedEdit:
    return WordedEdit(say(message, **values), edit)


class Remedy(NamedTuple):
    harm: Harm
    edits: tuple[WordedEdit, ...]
    # Offered only if nothing before it works.
    last_resort: bool = False
    # It takes back what seems to have caused the error, so it comes before milder remedies that fall on others.
    undoes: bool = False

    def reverses(self, earlier: "Remedy") -> bool:
        gone = {one.removes for one in earlier.edits}
        return any(one.adds is not None and one.adds in gone for one in self.edits)


def remedy(harm: Harm, *edits: WordedEdit) -> Remedy:
    return Remedy(harm, edits)


@dataclass(frozen=True)
class Fix(Generic[D]):
    remedy: Remedy
    document: D
    result: Result
    cost_change: int

    @property
    def edit(self) -> Batch:
        return Batch(tuple(one.edit for one in self.remedy.edits))

    @property
    def label(self) -> str:
        edits = self.remedy.edits
        named = [one.wording() for one in (edits if len(edits) <= STEPS_NAMED + 1 else edits[:STEPS_NAMED])]
        if more := len(edits) - len(named):
            named.append(ngettext("%(count)s more change", "%(count)s more changes", more) % {"count": more})
        return f"{' · '.join(named)} ({signed(self.cost_change) if self.cost_change else '±0'})"


def trouble(result: Result) -> tuple[int, int]:
    """How far a list is from legal: the rules that it breaks, then the points that it overspends."""
    broken = overspent = 0
    for error in result.errors:
        if error.overspent:
            overspent += error.excess
        else:
            broken += error.excess
    return broken, overspent


def makes_legal(fixes: Iterable[Fix[D]]) -> bool:
    return any(fix.result.legal for fix in fixes)


def may_end_all(finding: Finding, result: Result) -> bool:
    """Whether one fix could well make the list legal: its other errors are the same entry's, or the budget's."""
    return all(error.overspent or error.member == finding.member for error in result.errors)


def change_faction(faction: str, catalogue: Catalogue) -> WordedEdit:
    message = gettext_noop("Change the faction to %(faction)s")
    return worded(SetFaction(faction), message, faction=catalogue.faction_name(faction))


# Given a finding and its list's force.
Remedies = Callable[[Finding, Any], Iterable[Remedy]]


class Mender(Generic[D, C]):
    def __init__(self, inspector: Inspector[D, C], remedies: Remedies) -> None:
        self.inspect, self.remedies, self.catalogue = inspector, remedies, inspector.catalogue

    def attempt(self, proposal: Remedy, document: D, before: Result) -> Fix[D] | None:
        try:
            for one in proposal.edits:
                document = one.edit.apply(document, self.catalogue)
        except Refused:
            return None
        self.inspect.allowance -= len(proposal.edits) * (5 + len(document.entries) // 2)
        if len(document.entries) > MAX_ENTRIES:
            return None
        result = self.inspect(document, before)
        return Fix(proposal, document, result, result.cost - before.cost)

    def followed_up(self, fix: Fix[D], before: Result) -> Fix[D] | None:
        """Extends a fix to mend what it breaks. Returns None for a mild fix that breaks anything."""
        for _turn in range(MOST_FOLLOW_UPS):
            broken = [new for new in worsened(before, fix.result) if new.severity == "error" and not new.overspent]
            if not broken:
                break
            if fix.remedy.harm < Harm.DROP:
                return None
            after = next(self.confirmed(broken[0], fix.document, fix.result, following=fix.remedy), None)
            if after is None:
                break
            harm = max(fix.remedy.harm, after.remedy.harm)
            both = fix.remedy._replace(harm=harm, edits=fix.remedy.edits + after.remedy.edits)
            fix = Fix(both, after.document, after.result, after.result.cost - before.cost)
        return fix

    def confirmed(
        self, finding: Finding, document: D, before: Result, *, following: Remedy | None = None
    ) -> Iterator[Fix[D]]:
        found, to_beat = False, trouble(before)
        for proposal in self.remedies(finding, before.force):
            if found and proposal.last_resort:
                return
            if following and proposal.reverses(following):
                continue
            # Where each check is slow, go straight to what seldom fails.
            if len(before.findings) > SWAMPED and proposal.harm < Harm.DROP and finding.bearing is Bearing.FORBIDDEN:
                continue
            fix = self.attempt(proposal, document, before)
            if fix is None or any(e.key == finding.key and e.excess >= finding.excess for e in fix.result.errors):
                continue
            fix = fix if following else self.followed_up(fix, before)
            if fix and trouble(fix.result) < to_beat:
                found = True
                yield fix
                if self.inspect.tired:
                    return

    def fixes_for(self, finding: Finding, document: D, before: Result) -> list[Fix[D]]:
        """Those that make the list legal first, then one that undoes the cause, then the gentlest."""
        overspent = trouble(before)[1]

        def rank(fix: Fix[D]) -> tuple[bool, bool, int, float]:
            # Spending points that are not there only puts off a cut.
            harm = max(fix.remedy.harm, Harm.DROP + 0.5) if trouble(fix.result)[1] > overspent else fix.remedy.harm
            lost = len(document.entries) - len(fix.document.entries)
            return not fix.result.legal, not fix.remedy.undoes, max(lost, 0), harm

        found: list[Fix[D]] = []
        for fix in islice(self.confirmed(finding, document, before), MOST_FIXES * 2):
            if all(fix.result.cost != other.result.cost or fix.document != other.document for other in found):
                found.append(fix)
            if len(found) >= MOST_FIXES and (makes_legal(found) or not may_end_all(finding, before)):
                break
        return sorted(found, key=rank)[:MOST_FIXES]

    def fixes(self, document: D, result: Result) -> Iterator[tuple[Finding, list[Fix[D]]]]:
        """Each error with its fixes, and a huge list's first errors only.

        Errors with a fix that makes the list legal come first. Among equals, the budget is last.
        """
        mended: list[tuple[Finding, list[Fix[D]]]] = []
        for finding in sorted(result.errors, key=lambda error: error.overspent):
            found = self.fixes_for(finding, document, result)
            mended.append((finding, found))
            if found and self.inspect.tired:
                break
        return iter(sorted(mended, key=lambda pair: not makes_legal(pair[1])))
