"""What the editor may offer. A choice is judged by making it and checking again, so no rule is written twice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple

from rules.edits import AnyEdit, C, D
from rules.findings import Bearing, Finding, Result

State = Literal["offered", "warning", "aside"]
# In entries and findings, over all of a page's checks. A usual list needs a twentieth of it.
MOST_JUDGING = 100_000


@dataclass(frozen=True, slots=True)
class Verdict:
    edit: str
    state: State
    reason: str
    cost_change: int
    # Of the findings that it brings, waived ones aside.
    codes: frozenset[str]


class Choice(NamedTuple):
    """One button of the editor. It is a tuple, since a page copies, hashes and compares hundreds."""

    # Stays the same when the choice is taken, so that its button keeps the focus.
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


class Offer(NamedTuple):
    """A choice, and the edit to judge it by if it is not taken yet."""

    choice: Choice
    edit: AnyEdit | None = None


def judged(choice: Choice, verdict: Verdict) -> Choice:
    return choice._replace(edit=verdict.edit, state=verdict.state, reason=verdict.reason)


def held(choice: Choice, removal: AnyEdit) -> Choice:
    return choice._replace(edit=str(removal), taken=True)


def switch(choice: Choice, on: AnyEdit, off: AnyEdit, *, taken: bool) -> Offer:
    if taken:
        return Offer(choice._replace(edit=str(off), opposite=str(on), taken=True))
    return Offer(choice._replace(edit=str(on), opposite=str(off)), on)


def worsened(before: Result, after: Result) -> list[Finding]:
    """The findings that an edit brings or makes worse."""
    known = {finding.key: finding.excess for finding in before.findings}
    return [finding for finding in after.findings if finding.excess > known.get(finding.key, 0)]


def is_dear(cost: int, left: int | None) -> bool:
    return left is not None and cost > max(left, 0)


class Judge(Generic[D, C]):
    def __init__(self, document: D, catalogue: C, check: Callable[[D, C], Result], result: Result) -> None:
        self.document, self.catalogue, self.check, self.result = document, catalogue, check, result
        self.checks_left = 1 + MOST_JUDGING // (1 + len(document.entries) + len(result.findings))

    def __call__(self, edit: AnyEdit) -> Verdict:
        """Once its work is spent, a choice is simply offered: the verdict follows when it is taken."""
        if self.checks_left <= 0:
            return self.verdict(edit, [], 0)
        self.checks_left -= 1
        after = self.check(edit.apply(self.document, self.catalogue), self.catalogue)
        return self.verdict(edit, worsened(self.result, after), after.cost - self.result.cost)

    def settle(self, offer: Offer, left: int | None) -> Choice:
        """The offer's choice, with what the check says of taking it."""
        if offer.edit is None:
            return offer.choice
        verdict = self(offer.edit)
        dear = is_dear(verdict.cost_change, left)
        if verdict.state == "offered" and dear == offer.choice.dear:
            return offer.choice
        return offer.choice._replace(state=verdict.state, reason=verdict.reason, dear=dear)

    @staticmethod
    def verdict(edit: AnyEdit, new: list[Finding], cost_change: int) -> Verdict:
        standing = [finding for finding in new if finding.severity != "waived"]
        codes = frozenset(finding.code for finding in standing)
        for finding in standing:
            if finding.bearing is Bearing.FORBIDDEN and finding.severity == "error":
                return Verdict(str(edit), "aside", finding.message, cost_change, codes)
        reasons = " ".join(finding.message for finding in standing if finding.bearing is Bearing.COUNT)
        return Verdict(str(edit), "warning" if reasons else "offered", reasons, cost_change, codes)
