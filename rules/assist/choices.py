"""What the editor may offer. A choice is judged by making it and checking again, so no rule is written twice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from rules.edits import AnyEdit, C, D
from rules.findings import ChoiceEffect, Finding, Result, Tally

State = Literal["offered", "warning", "aside"]
# A list's errors and warnings after an edit, or None if it was not checked. Most edits leave them unchanged, and saying
# just that lets a button that was drawn for one list serve for the next.
Outcome = Tally | Literal["unchanged"] | None
# This caps the entries and findings in all of a page's checks. A usual list needs a twentieth of it.
MOST_JUDGING = 100_000


@dataclass(frozen=True, slots=True)
class ChoiceVerdict:
    """What the check says of a choice: whether it is offered, why not, and what it costs."""

    edit: str
    state: State
    reason: str
    cost_change: int
    # These are the codes of the findings that the edit brings, except waived ones.
    codes: frozenset[str]
    outcome: Outcome


class Choice(NamedTuple):
    """One button of the editor. It is a tuple, since a page copies, hashes and compares hundreds."""

    # The key stays the same when the choice is taken, so that its button keeps the focus.
    key: str
    name: str
    edit: str = ""
    state: State = "offered"
    reason: str = ""
    taken: bool = False
    price: int | None = None
    list_price: int | None = None
    free: bool = False
    detail: str = ""
    picture: str = ""
    # It costs more than is left to spend.
    dear: bool = False
    # What a page needs to show it as made before the server has answered: the edit that a second tap sends, the points
    # that taking it adds, and the name of the choices that it takes the place of.
    opposite: str = ""
    cost: int = 0
    one_of: str = ""
    outcome: Outcome = None
    # The key of the panel that opens when it is taken, if that is not its own.
    then: str = ""


class Offer(NamedTuple):
    """A choice, and the edit to judge it by if it is not taken yet."""

    choice: Choice
    edit: AnyEdit | None = None


def mark_taken(choice: Choice, removal: AnyEdit) -> Choice:
    """Mark a choice as taken, so that tapping it sends the edit that removes it."""
    return choice._replace(edit=str(removal), taken=True)


def offer_toggle(choice: Choice, on: AnyEdit, off: AnyEdit, *, taken: bool) -> Offer:
    """Offer a choice that one edit turns on and another turns off."""
    if taken:
        return Offer(choice._replace(edit=str(off), opposite=str(on), taken=True))
    return Offer(choice._replace(edit=str(on), opposite=str(off)), on)


def find_worsened(before: Result, after: Result) -> list[Finding]:
    """Find the findings that an edit brings or makes worse."""
    known = {finding.key: finding.excess for finding in before.findings}
    return [finding for finding in after.findings if finding.excess > known.get(finding.key, 0)]


def is_dear(cost: int, left: int | None) -> bool:
    """Tell whether a cost is more than the points that are left."""
    return left is not None and cost > max(left, 0)


class ChoiceJudge(Generic[D, C]):
    """Judges the editor's choices for one list, by making each edit and checking the list again."""

    def __init__(self, document: D, catalogue: C, check: Callable[[D, C], Result], result: Result) -> None:
        self.document, self.catalogue, self.check, self.result = document, catalogue, check, result
        self.tally = result.tally
        self.checks_left = 1 + MOST_JUDGING // (1 + len(document.entries) + len(result.findings))

    def __call__(self, edit: AnyEdit) -> ChoiceVerdict:
        """Judge one edit. Once the page's allowance of checks is spent, the choice is offered unchecked."""
        if self.checks_left <= 0:
            return self.build_verdict(edit, [], 0, None)
        self.checks_left -= 1
        after = self.check(edit.apply(self.document, self.catalogue), self.catalogue)
        outcome: Outcome = "unchanged" if after.tally == self.tally else after.tally
        return self.build_verdict(edit, find_worsened(self.result, after), after.cost - self.result.cost, outcome)

    def judge_offer(self, offer: Offer, left: int | None) -> Choice:
        """Return the offer's choice, marked with what the check says of taking it."""
        if offer.edit is None:
            return offer.choice
        verdict = self(offer.edit)
        dear = is_dear(verdict.cost_change, left)
        return offer.choice._replace(state=verdict.state, reason=verdict.reason, dear=dear, outcome=verdict.outcome)

    @staticmethod
    def build_verdict(edit: AnyEdit, new: list[Finding], cost_change: int, outcome: Outcome) -> ChoiceVerdict:
        """Decide from an edit's new findings whether it is offered, offered with a warning, or set aside."""
        standing = [finding for finding in new if finding.severity != "waived"]
        codes = frozenset(finding.code for finding in standing)
        for finding in standing:
            if finding.bearing is ChoiceEffect.FORBIDDEN and finding.severity == "error":
                return ChoiceVerdict(str(edit), "aside", finding.reason, cost_change, codes, outcome)
        counted = [finding.reason for finding in standing if finding.bearing is ChoiceEffect.COUNT]
        reasons = " ".join(dict.fromkeys(counted))
        return ChoiceVerdict(str(edit), "warning" if reasons else "offered", reasons, cost_change, codes, outcome)
