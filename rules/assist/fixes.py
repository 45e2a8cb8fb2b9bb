"""One-click fixes. A game proposes remedies; only those that its validators confirm become fixes.

Every fix lowers the list's `trouble`, which is why following fixes never loops.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Any, Generic, NamedTuple

from django.utils.translation import gettext_noop, ngettext

from rules.assist.capped_checker import CappedChecker
from rules.assist.choices import find_worsened
from rules.catalogue import Catalogue
from rules.common.text import signed
from rules.document import MAX_ENTRIES
from rules.edits import AnyEdit, Batch, C, D, Refused, SetFaction
from rules.findings import ChoiceEffect, Finding, Result, say

MOST_FIXES = 3
STEPS_NAMED = 4
# A fix mends at most this many of the errors that it brings itself.
MOST_FOLLOW_UPS = 30
SWAMPED = 5000


class Harm(IntEnum):
    """How much a remedy takes from the player's list, from the least to the most."""

    REARRANGE = 0
    ADD = 1
    SWAP = 2
    DROP = 3
    RETRAIN = 4
    DISMISS = 5


class WordedEdit(NamedTuple):
    """An edit, with the words that a fix's button shows for it."""

    wording: Callable[[], str]
    edit: AnyEdit
    # The profile or tile that it takes from the list, or brings to it. No fix does both with one.
    removes: str | None = None
    adds: str | None = None


def word_edit(edit: AnyEdit, message: str, **values: object) -> WordedEdit:
    """Pair an edit with the message that describes it."""
    return WordedEdit(say(message, **values), edit)


class Remedy(NamedTuple):
    """Edits that might mend a finding. It becomes a `Fix` once the check confirms it."""

    harm: Harm
    edits: tuple[WordedEdit, ...]
    # If set, it is offered only when no earlier remedy works.
    last_resort: bool = False
    # It takes back what seems to have caused the error, so it comes before milder remedies that fall on others.
    undoes: bool = False

    def reverses(self, earlier: "Remedy") -> bool:
        """Tell whether this remedy adds back a profile or tile that an earlier one removed."""
        gone = {one.removes for one in earlier.edits}
        return any(one.adds is not None and one.adds in gone for one in self.edits)


def make_remedy(harm: Harm, *edits: WordedEdit) -> Remedy:
    """Build a remedy from its harm and its edits."""
    return Remedy(harm, edits)


@dataclass(frozen=True)
class Fix(Generic[D]):
    """A remedy that the check has confirmed, with the list and the result that it leads to."""

    remedy: Remedy
    document: D
    result: Result
    cost_change: int

    def followed_by(self, later: "Fix[D]") -> "Fix[D]":
        """Join to this fix one that was made on its list."""
        harm = max(self.remedy.harm, later.remedy.harm)
        both = self.remedy._replace(harm=harm, edits=self.remedy.edits + later.remedy.edits)
        return Fix(both, later.document, later.result, self.cost_change + later.cost_change)

    @property
    def edit(self) -> Batch:
        """All of the fix's edits, as one batch."""
        return Batch(tuple(one.edit for one in self.remedy.edits))

    @property
    def label(self) -> str:
        """The text of the fix's button: its first edits, then the change in cost."""
        edits = self.remedy.edits
        named = [one.wording() for one in (edits if len(edits) <= STEPS_NAMED + 1 else edits[:STEPS_NAMED])]
        if more := len(edits) - len(named):
            named.append(ngettext("%(count)s more change", "%(count)s more changes", more) % {"count": more})
        return f"{' · '.join(named)} ({signed(self.cost_change) if self.cost_change else '±0'})"


def measure_trouble(result: Result) -> tuple[int, int]:
    """Measure how far a list is from legal: the rules that it breaks, then the points that it overspends."""
    broken = overspent = 0
    for error in result.errors:
        if error.overspent:
            overspent += error.excess
        else:
            broken += error.excess
    return broken, overspent


def makes_legal(fixes: Iterable[Fix[D]]) -> bool:
    """Tell whether any of these fixes leaves the list legal."""
    return any(fix.result.legal for fix in fixes)


def may_end_all(finding: Finding, result: Result) -> bool:
    """Tell whether one fix could make the list legal: its other errors are the same entry's, or the budget's."""
    return all(error.overspent or error.member == finding.member for error in result.errors)


def change_faction(faction: str, catalogue: Catalogue) -> WordedEdit:
    """Return the worded edit that changes the list's faction."""
    message = gettext_noop("Change the faction to %(faction)s")
    return word_edit(SetFaction(faction), message, faction=catalogue.faction_name(faction))


# This proposes remedies, given a finding and its list's force.
Remedies = Callable[[Finding, Any], Iterable[Remedy]]
# This yields the edits that round off a fix, such as arming a recruit, given the forces before and after it.
Touches = Callable[[Any, Any], Iterable[WordedEdit]]


class FixFinder(Generic[D, C]):
    """Finds the fixes for a list's errors, by trying each proposed remedy and checking the list again."""

    def __init__(self, checker: CappedChecker[D, C], remedies: Remedies, touches: Touches | None = None) -> None:
        self.checker, self.remedies, self.catalogue = checker, remedies, checker.catalogue
        self.touches = touches

    def try_remedy(self, proposal: Remedy, document: D, before: Result) -> Fix[D] | None:
        """Apply a remedy and check the list. Return None if an edit is refused or the list grows too long."""
        try:
            for one in proposal.edits:
                document = one.edit.apply(document, self.catalogue)
        except Refused:
            return None
        self.checker.allowance -= len(proposal.edits) * (5 + len(document.entries) // 2)
        if len(document.entries) > MAX_ENTRIES:
            return None
        result = self.checker(document, before)
        return Fix(proposal, document, result, result.cost - before.cost)

    def mend_side_effects(self, fix: Fix[D], before: Result) -> Fix[D] | None:
        """Extend a fix to mend the errors that it brings. Return None for a mild fix that brings any."""
        for _turn in range(MOST_FOLLOW_UPS):
            broken = [new for new in find_worsened(before, fix.result) if new.severity == "error" and not new.overspent]
            if not broken:
                break
            if fix.remedy.harm < Harm.DROP:
                return None
            after = next(self.confirm_remedies(broken[0], fix.document, fix.result, following=fix.remedy), None)
            if after is None:
                break
            fix = fix.followed_by(after)
        return fix

    def list_touches(self, fix: Fix[D], before: Result) -> list[WordedEdit]:
        """List the finishing touches that a fix still lacks."""
        return list(self.touches(before.force, fix.result.force)) if self.touches else []

    def add_touches(self, fix: Fix[D], before: Result, *, saves: bool) -> Fix[D]:
        """Extend a fix with its finishing touches. One that `saves` points gets them only if it can pay for them."""
        touches = self.list_touches(fix, before)
        after = self.try_remedy(make_remedy(Harm.REARRANGE, *touches), fix.document, fix.result) if touches else None
        if after is None:
            return fix
        broken, overspent = measure_trouble(fix.result)
        broken_after, overspent_after = measure_trouble(after.result)
        if broken_after > broken or (saves and overspent_after > overspent):
            return fix
        return fix.followed_by(after)

    def add_savings(self, fix: Fix[D], before: Result) -> Fix[D]:
        """Extend a fix that spends points which are not there with the cuts that make the list legal, if any do."""
        broken, overspent = measure_trouble(fix.result)
        if broken or overspent <= measure_trouble(before)[1]:
            return fix
        savings = self.confirm_remedies(fix.result.errors[0], fix.document, fix.result, following=fix.remedy)
        for after in islice(savings, MOST_FIXES):
            both = fix.followed_by(after)
            if after.result.legal and not both.remedy.reverses(both.remedy) and not self.list_touches(both, before):
                return both
        return fix

    def complete(self, fix: Fix[D], finding: Finding, before: Result) -> Fix[D] | None:
        """Extend a fix with all that follows from it. Return None for a mild fix that brings errors."""
        mended = self.mend_side_effects(fix, before)
        if mended is None:
            return None
        finished = self.add_touches(mended, before, saves=finding.overspent)
        return finished if finding.overspent else self.add_savings(finished, before)

    def confirm_remedies(
        self, finding: Finding, document: D, before: Result, *, following: Remedy | None = None
    ) -> Iterator[Fix[D]]:
        """Yield a fix for each remedy that lessens this finding and brings the list closer to legal."""
        found, to_beat = False, measure_trouble(before)
        for proposal in self.remedies(finding, before.force):
            if found and proposal.last_resort:
                return
            if following and proposal.reverses(following):
                continue
            # Where each check is slow, go straight to what seldom fails.
            if (
                len(before.findings) > SWAMPED
                and proposal.harm < Harm.DROP
                and finding.bearing is ChoiceEffect.FORBIDDEN
            ):
                continue
            fix = self.try_remedy(proposal, document, before)
            if fix is None or any(e.key == finding.key and e.excess >= finding.excess for e in fix.result.errors):
                continue
            fix = fix if following else self.complete(fix, finding, before)
            if fix and measure_trouble(fix.result) < to_beat:
                found = True
                yield fix
                if self.checker.is_exhausted:
                    return

    def find_best_fixes(self, finding: Finding, document: D, before: Result) -> list[Fix[D]]:
        """Find an error's best fixes: finished ones that make the list legal, then one that undoes the cause."""
        overspent = measure_trouble(before)[1]

        def rank(fix: Fix[D]) -> tuple[bool, bool, bool, int, float]:
            """Give a fix its sort key. Lower is better."""
            # Spending points that are not there only puts off a cut.
            harm = (
                max(fix.remedy.harm, Harm.DROP + 0.5) if measure_trouble(fix.result)[1] > overspent else fix.remedy.harm
            )
            lost = len(document.entries) - len(fix.document.entries)
            is_unfinished = bool(self.list_touches(fix, before))
            return is_unfinished, not fix.result.legal, not fix.remedy.undoes, max(lost, 0), harm

        found: list[Fix[D]] = []
        for fix in islice(self.confirm_remedies(finding, document, before), MOST_FIXES * 2):
            if all(fix.result.cost != other.result.cost or fix.document != other.document for other in found):
                found.append(fix)
            if len(found) >= MOST_FIXES and (makes_legal(found) or not may_end_all(finding, before)):
                break
        return sorted(found, key=rank)[:MOST_FIXES]

    def fixes(self, document: D, result: Result) -> Iterator[tuple[Finding, list[Fix[D]]]]:
        """Yield each error with its fixes, or only the first errors of a huge list.

        Errors with a fix that makes the list legal come first. Among equals, the budget is last.
        """
        mended: list[tuple[Finding, list[Fix[D]]]] = []
        for finding in sorted(result.errors, key=lambda error: error.overspent):
            found = self.find_best_fixes(finding, document, result)
            mended.append((finding, found))
            if found and self.checker.is_exhausted:
                break
        return iter(sorted(mended, key=lambda pair: not makes_legal(pair[1])))
