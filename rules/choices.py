"""What the editor may offer. A choice is judged by making it and checking again, so no rule is written twice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal

from rules.edits import AnyEdit, C, D
from rules.findings import Bearing, Finding, Result

State = Literal["offered", "warning", "aside"]


@dataclass(frozen=True, slots=True)
class Verdict:
    edit: str
    state: State
    reason: str
    cost_change: int


def worsened(before: Result, after: Result) -> list[Finding]:
    """The findings that an edit brings or makes worse."""
    known = {finding.key: finding.excess for finding in before.findings}
    return [finding for finding in after.findings if finding.excess > known.get(finding.key, 0)]


class Judge(Generic[D, C]):
    def __init__(self, document: D, catalogue: C, check: Callable[[D, C], Result], result: Result) -> None:
        self.document, self.catalogue, self.check, self.result = document, catalogue, check, result

    def __call__(self, edit: AnyEdit) -> Verdict:
        after = self.check(edit.apply(self.document, self.catalogue), self.catalogue)
        return self.verdict(edit, worsened(self.result, after), after.cost - self.result.cost)

    @staticmethod
    def verdict(edit: AnyEdit, new: list[Finding], cost_change: int) -> Verdict:
        errors = [finding for finding in new if finding.severity == "error"]
        for finding in errors:
            if finding.bearing is Bearing.FORBIDDEN:
                return Verdict(str(edit), "aside", finding.message, cost_change)
        for finding in new:
            if finding.bearing is Bearing.COUNT and finding.severity != "waived":
                return Verdict(str(edit), "warning", finding.message, cost_change)
        return Verdict(str(edit), "offered", "", cost_change)
