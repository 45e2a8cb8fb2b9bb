"""One-click fixes. A game proposes remedies; only those that its validators confirm become fixes.

Every fix lowers the list's `trouble`, which is why following fixes never loops.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Generic, NamedTuple

from django.utils.translation import gettext_noop, ngettext

from rules.assist.choices import worsened
from rules.assist.inspector import Inspector
from rules.catalogue import Catalogue
from rules.document import MAX_ENTRIES
from rules.edits import AnyEdit, Batch, C, D, Refused, SetFaction
from rules.findings import Bearing, Finding, Result, say
from rules.text import signed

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


def worded(edit: AnyEdit, message: str, **values: object) -> WordedEdit:
    return WordedEdit(say(message, **values), edit)


class Remedy(NamedTuple):
    harm: Harm
    edits: tuple[WordedEdit, ...]
    # Offered only if nothing before it works.
    last_resort: bool = False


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
    errors = result.errors
    return sum(e.excess for e in errors if not e.overspent), sum(e.excess for e in errors if e.overspent)


def change_faction(faction: str, catalogue: Catalogue) -> WordedEdit:
    message = gettext_noop("Change the faction to %(faction)s")
    return worded(SetFaction(faction), message, faction=catalogue.faction_name(faction))


Remedies = Callable[[Finding, D, C], Iterable[Remedy]]


class Mender(Generic[D, C]):
    def __init__(self, inspector: Inspector[D, C], remedies: Remedies[D, C]) -> None:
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
        result = self.inspect(document)
        return Fix(proposal, document, result, result.cost - before.cost)

    def followed_up(self, fix: Fix[D], before: Result) -> Fix[D] | None:
        """Extends a fix to mend what it breaks. Returns None for a mild fix that breaks anything."""
        for _turn in range(MOST_FOLLOW_UPS):
            broken = [new for new in worsened(before, fix.result) if new.severity == "error" and not new.overspent]
            if not broken:
                break
            if fix.remedy.harm < Harm.DROP:
                return None
            after = next(self.confirmed(broken[0], fix.document, fix.result, follow_up=False), None)
            if after is None:
                break
            both = Remedy(max(fix.remedy.harm, after.remedy.harm), fix.remedy.edits + after.remedy.edits)
            fix = Fix(both, after.document, after.result, after.result.cost - before.cost)
        return fix

    def confirmed(self, finding: Finding, document: D, before: Result, *, follow_up: bool = True) -> Iterator[Fix[D]]:
        found = False
        for proposal in self.remedies(finding, document, self.catalogue):
            if found and proposal.last_resort:
                return
            # Where each check is slow, go straight to what seldom fails.
            if len(before.findings) > SWAMPED and proposal.harm < Harm.DROP and finding.bearing is Bearing.FORBIDDEN:
                continue
            fix = self.attempt(proposal, document, before)
            if fix is None or any(e.key == finding.key and e.excess >= finding.excess for e in fix.result.errors):
                continue
            fix = self.followed_up(fix, before) if follow_up else fix
            if fix and trouble(fix.result) < trouble(before):
                found = True
                yield fix
                if self.inspect.tired:
                    return

    def fixes_for(self, finding: Finding, document: D, before: Result) -> list[Fix[D]]:
        def destructiveness(fix: Fix[D]) -> tuple[int, float]:
            # Spending points that are not there only puts off a cut.
            overspends = trouble(fix.result)[1] > trouble(before)[1]
            lost = len(document.entries) - len(fix.document.entries)
            return max(lost, 0), max(fix.remedy.harm, Harm.DROP + 0.5) if overspends else fix.remedy.harm

        found: list[Fix[D]] = []
        for fix in islice(self.confirmed(finding, document, before), MOST_FIXES * 2):
            if all(fix.document != other.document for other in found):
                found.append(fix)
            if len(found) == MOST_FIXES:
                break
        return sorted(found, key=destructiveness)

    def fixes(self, document: D, result: Result) -> Iterator[tuple[Finding, list[Fix[D]]]]:
        """Each error with its fixes. The budget's come last, and a huge list gets only its first errors'."""
        for finding in sorted(result.errors, key=lambda error: error.overspent):
            found = self.fixes_for(finding, document, result)
            yield finding, found
            if found and self.inspect.tired:
                return
