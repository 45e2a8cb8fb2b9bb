"""What completing a list means for any game."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.findings import Finding

MESSAGES_SHOWN = 3
# Of the budget.
WELL_SPENT = 0.97


class Impossible(Exception):
    """No legal completion exists. The message says what stands in the way, in the active language."""


def require_budget(budget: int | None) -> int:
    if budget is None:
        raise Impossible(_("This list has no budget to complete it to. Set one first."))
    return budget


def blocked_by(errors: Iterable[Finding]) -> Impossible:
    reasons = " ".join(error.message for error in list(errors)[:MESSAGES_SHOWN])
    return Impossible(_("Nothing that the budget can add makes this list legal. %(reasons)s") % {"reasons": reasons})
