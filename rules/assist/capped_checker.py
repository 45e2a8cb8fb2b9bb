"""Runs the checks of a search, and caps their work by count. A time limit would make results depend on the machine."""

from collections.abc import Callable
from typing import Generic

from rules.edits import C, D
from rules.findings import Result

# This much work takes about half a second.
ALLOWANCE = 60_000


class CappedChecker(Generic[D, C]):
    """Checks lists against one catalogue, and takes the work of each check from an allowance."""

    def __init__(self, check: Callable[..., Result], catalogue: C, allowance: int = ALLOWANCE) -> None:
        self.check, self.catalogue, self.allowance = check, catalogue, allowance

    def __call__(self, document: D, like: Result | None = None) -> Result:
        """Check a list. `like` is the result from before an edit, whose unchanged entries are reused."""
        result = self.check(document, self.catalogue, like.force if like else None)
        self.allowance -= 10 + len(document.entries) + len(result.findings)
        return result

    @property
    def is_exhausted(self) -> bool:
        """Whether the allowance of work is spent."""
        return self.allowance <= 0
