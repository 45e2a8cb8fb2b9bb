"""Erasing lists for good, with all that hangs on them.

A list is first *marked*, in one short transaction: it loses its head, its owner and its links, so nothing reaches
it. Its rows are then *purged* in turns. What a crash leaves of them is purged by the next sweep.
"""

import logging
import time
from collections.abc import Iterable, Iterator

from django.db import DatabaseError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from builder.models import Entry, Event, Line, Link, Match, PackSet, Photo, PhotoHold, Play, Revision, Roster, Tap
from builder.pdf.cache import forget_pdfs
from builder.services.locks import TURN, let_others_write, lock_rows

# Rows to a statement: of those that are small, of those that may hold a list, and of frozen links.
SMALL, LARGE, HUGE = 500, 50, 5
# More than one list holds.
PHOTOS = 100

logger = logging.getLogger(__name__)


def forget_prints(tokens: Iterable[str]) -> None:
    """Remove these links' PDFs from the cache once the transaction is saved.

    One that cannot be removed is logged, and no link opens it.
    """
    gone = list(tokens)
    transaction.on_commit(lambda: forget_pdfs(gone), robust=True)


def forget_prints_of(rosters: QuerySet[Roster]) -> None:
    """Remove the PDFs of these lists and of their games from the cache once the transaction is saved."""
    forget_prints(Link.objects.filter(roster__in=rosters).values_list("token", flat=True))
    forget_prints(Play.objects.filter(roster__in=rosters).values_list("follow_token", flat=True))


def delete_holds(holds: QuerySet[PhotoHold]) -> int:
    """Delete a batch of locked lists' holds, with the photos that no other list holds. Return how many."""
    batch = dict(holds.order_by("photo").values_list("pk", "photo")[:PHOTOS])
    photos = Photo.objects.filter(pk__in=batch.values())
    # Otherwise two lists could let go of a photo at once, and each leave it to the other.
    lock_rows(photos, to_erase=True)
    PhotoHold.objects.filter(pk__in=batch).delete()
    photos.filter(holds=None).only("pk").delete()
    return len(batch)


def in_batches(ids: list[int]) -> Iterator[QuerySet[Roster]]:
    return (Roster.objects.filter(pk__in=ids[start : start + SMALL]) for start in range(0, len(ids), SMALL))


def leagues_of(rosters: QuerySet[Roster]) -> QuerySet[Event]:
    return Event.objects.filter(pk__in=Entry.objects.filter(roster__in=rosters).values("event"))


def leave_leagues(doomed: QuerySet[Roster]) -> None:
    """Take bands that are being erased out of their leagues.

    A band's results stand, without its player's name. If it has none, he may enter another.
    """
    entries, leagues = Entry.objects.filter(roster__in=doomed), leagues_of(doomed)
    lock_rows(leagues)
    forget_prints(leagues.values_list("token", flat=True))
    matches = Match.objects.filter(Q(first__in=entries) | Q(second__in=entries))
    matches.filter(winner="").delete()
    fought = Q(pk__in=matches.values("first")) | Q(pk__in=matches.values("second"))
    entries.exclude(fought).update(document="", faction="", illegal=False, admitted=False)
    entries.filter(fought).update(document="")
    # A seat that was handed to someone else stays his.
    kept_seat = Q(band_owner__isnull=False) & ~Q(band_owner=F("owner"))
    entries.filter(fought).exclude(kept_seat).update(player="", owner=None, dropped=True, claim_token=None)
    leagues.update(version=F("version") + 1)


@transaction.atomic
def mark_for_deletion(rosters: QuerySet[Roster]) -> list[int]:
    """Put lists out of everyone's reach, once their edits under way are done.

    Return their ids, to `purge` after the transaction.
    """
    doomed = Roster.objects.filter(pk__in=rosters.values("pk"))
    leave_leagues(doomed)
    lock_rows(doomed)
    ids = list(doomed.order_by("pk").values_list("pk", flat=True))
    for group in in_batches(ids):
        forget_prints_of(group)
        group.update(head=None, owner=None, seat=None, words="", deleted=timezone.now())
        Link.objects.filter(roster__in=group).update(revoked=True)
    return ids


@transaction.atomic
def purge_for_one_turn(group: QuerySet[Roster]) -> bool:
    """Delete rows of marked lists for one short transaction, and return whether none is left."""
    plays, links = Play.objects.filter(roster__in=group), Link.objects.filter(roster__in=group)
    lock_rows(group, plays, links)
    lock_rows(group, links, to_erase=True)
    end = time.monotonic() + TURN
    while delete_holds(PhotoHold.objects.filter(roster__in=group)):
        if time.monotonic() > end:
            return False
    for rows, count in (
        (Tap.objects.filter(play__in=plays), SMALL),
        (plays, LARGE),
        (links.filter(kind=Link.Kind.FROZEN), HUGE),
        (links, SMALL),
        (Line.objects.filter(roster__in=group), SMALL),
        (Revision.objects.filter(roster__in=group), LARGE),
        (PackSet.objects.filter(roster__in=group), LARGE),
        (group, SMALL),
    ):
        while batch := list(rows.values_list("pk", flat=True)[:count]):
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
            if time.monotonic() > end:
                return False
    return True


def purge(ids: list[int]) -> None:
    """Delete all the rows of lists that are marked for deletion.

    Not for use inside a transaction. If the database fails, the lists are gone for the player all the same.
    """
    try:
        for number, group in enumerate(in_batches(ids)):
            if number:
                let_others_write()
            while not purge_for_one_turn(group):
                let_others_write()
    except DatabaseError as error:
        logger.warning("Rows of erased lists are left until the next start or `muster clean`: %r", error)


def erase(rosters: QuerySet[Roster]) -> None:
    purge(mark_for_deletion(rosters))


def finish_erasing() -> None:
    """Purge the lists whose erasure was cut short."""
    purge(list(Roster.objects.filter(head=None, owner=None).order_by("pk").values_list("pk", flat=True)))
