"""Checks for searches, with a cap on the work. It is counted, not timed, so that a result never depends on the load."""

from collections.abc import Callable
from typing import Generic

from rules.edits import C, D
from rules.findings import Result

# About half a second.
ALLOWANCE = 60_000


class Inspector(Generic[D, C]):
    def __init__(self, check: Callable[..., Result], catalogue: C, allowance: int = ALLOWANCE) -> None:
        self.check, self.catalogue, self.allowance = check, catalogue, allowance

    def __call__(self, document: D, like: Result | None = None) -> Result:
        """`like` is the check of a list that this is an edit of, whose unchanged entries are not worked out again."""
        result = self.check(document, self.catalogue, like.force if like else None)
        self.allowance -= 10 + len(document.entries) + len(result.findings)
        return result

    @property
    def tired(self) -> bool:
        return self.allowance <= 0
