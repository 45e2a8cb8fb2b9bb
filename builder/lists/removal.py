"""Erasing lists for good, with all that hangs on them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from builder.lists.locks import hold
from builder.models import Link, Play, Roster
from builder.pdf.cache import forget_pdfs


def forget_prints(tokens: Iterable[str]) -> None:
    """Once the transaction is saved. A PDF that cannot be removed is logged, and no link opens it."""
    gone = list(tokens)
    transaction.on_commit(lambda: forget_pdfs(gone), robust=True)


@transaction.atomic
def erase(rosters: QuerySet[Roster]) -> None:
    """Waits for their edits and taps under way. Those that come later find nothing."""
    doomed = Roster.objects.filter(pk__in=rosters.values("pk"))
    plays, links = Play.objects.filter(roster__in=doomed), Link.objects.filter(roster__in=doomed)
    hold(doomed, plays, links)
    hold(doomed, links, to_erase=True)
    forget_prints([*links.values_list("token", flat=True), *plays.values_list("follow_token", flat=True)])
    doomed.delete()
