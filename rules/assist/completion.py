"""What completing a list means for any game."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rules.findings import Finding

MESSAGES_SHOWN = 3
# A list is well spent once it costs this share of its budget.
WELL_SPENT = 0.97


class Impossible(Exception):
    """No legal completion exists. The message says what stands in the way, in the active language."""


def require_budget(budget: int | None) -> int:
    """Return the budget to complete a list to. Raises `Impossible` if there is none."""
    if budget is None:
        raise Impossible(_("Set a budget first, to complete this list."))
    return budget


def explain_impossible(errors: Iterable[Finding]) -> Impossible:
    """Build the error that names what keeps a list from being completed."""
    reasons = " ".join(error.message for error in list(errors)[:MESSAGES_SHOWN])
    return Impossible(_("Nothing that the budget can add makes this list legal. %(reasons)s") % {"reasons": reasons})
