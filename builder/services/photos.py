"""Which photos a list holds.

A photo that is removed or replaced is erased at once, and Undo does not bring it back. One that leaves with its man or
tile, or with an Undo, is only unused: it stays until the list next erases a photo, or until a sweep a day later.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from builder import links
from builder.models import Link, Owner, Photo, PhotoHold, Roster
from builder.services import removal
from builder.services.locks import lock_rows
from rules.document import Document
from rules.edits import Refused

# A list shows up to 61. The rest is for those that only its frozen links show.
MOST_IN_A_LIST = 80
MOST_FOR_A_PLAYER = 1000
UNUSED_FOR = timedelta(days=1)


def lists_with_his_photos(owner: Owner) -> QuerySet[Roster]:
    """Return the owner's lists, and those with no owner that he may edit."""
    granted = owner.grants.filter(link__revoked=False, link__roster__owner=None).values("link__roster")
    return Roster.objects.filter(pk__in=owner.rosters.values("pk").union(granted))


def photos_of(owner: Owner) -> set[str]:
    """Return the ids of a player's photos."""
    return set(PhotoHold.objects.filter(roster__in=lists_with_his_photos(owner)).values_list("photo", flat=True))


def usable_in(roster: Roster) -> set[str]:
    """Return the ids that a list may name: those that it holds or, if it is being made, those of its maker."""
    if roster.pk:
        return set(roster.photo_holds.values_list("photo", flat=True))
    return photos_of(roster.owner) if roster.owner else set()


def with_usable_photos(roster: Roster, document: Document, before: Document | None) -> Document:
    """Return the document without the photos that it may not name. What had another photo before keeps that."""
    added = document.photos - before.photos if before else document.photos
    lost = added - usable_in(roster) if added else added
    if not lost:
        return document
    if before:
        earlier = {entry.id: entry.photo for entry in before.entries if entry.photo}
        document = document.with_entries(
            entry.but(photo=earlier[entry.id]) if entry.photo in lost and entry.id in earlier else entry
            for entry in document.entries
        )
        if document.banner in lost and before.banner:
            document = document.but(banner=before.banner)
    return document.keeping_photos(document.photos - lost)


def removes_a_photo(before: Document, after: Document) -> bool:
    """Whether a change takes a photo out of the list, other than with its man or tile."""
    staying = {entry.id for entry in after.entries}
    had = {before.banner, *(entry.photo for entry in before.entries if entry.id in staying)}
    return any(photo and photo not in after.photos for photo in had)


def hold(roster: Roster, ids: Collection[str]) -> None:
    """Let a locked list hold those of these photos that are still stored."""
    stored = Photo.objects.select_for_update(no_key=True).filter(id__in=ids).order_by("id")
    holds = [PhotoHold(roster=roster, photo_id=photo) for photo in stored.values_list("id", flat=True)]
    PhotoHold.objects.bulk_create(holds, ignore_conflicts=True)


def require_room_in_list(roster: Roster) -> None:
    """Raise `Refused` if a locked list can hold no more photos, even without its unused ones."""
    if roster.photo_holds.count() >= MOST_IN_A_LIST:
        erase_unused(roster)
    if roster.photo_holds.count() >= MOST_IN_A_LIST:
        text = _("A list can have %(most)s photos, with those of its frozen links. Remove one, or revoke a link.")
        raise Refused(text % {"most": MOST_IN_A_LIST})


def require_room_for_player(owner: Owner, ids: Iterable[str]) -> None:
    """Raise `Refused` if these photos would take a player past his limit."""
    his = photos_of(owner)
    if len(his.union(ids)) > max(MOST_FOR_A_PLAYER, len(his)):
        text = _("A player can have %(most)s photos, with those in the bin. Remove some first.")
        raise Refused(text % {"most": MOST_FOR_A_PLAYER})


def unused_holds() -> QuerySet[PhotoHold]:
    """Return the holds on photos that neither the list nor a frozen link of it names."""
    # An id is too long to be in a document's text by chance, so no list has to be read under the lock.
    frozen = links.usable(Link.Kind.FROZEN).filter(
        roster=OuterRef("roster"), revision__document__contains=OuterRef("photo")
    )
    return PhotoHold.objects.exclude(Q(roster__head__document__contains=F("photo")) | Exists(frozen))


@transaction.atomic
def erase_unused(roster: Roster) -> None:
    """Erase a list's unused photos, with the prints and pictures that may show them."""
    same = Roster.objects.filter(pk=roster.pk)
    lock_rows(same)
    if removal.delete_holds(unused_holds().filter(roster=roster)):
        removal.forget_prints_of(same)


def erase_long_unused() -> None:
    """Erase the unused photos of the lists that nobody has changed for a day."""
    old = unused_holds().filter(roster__head__created__lt=timezone.now() - UNUSED_FOR)
    for roster in Roster.objects.filter(pk__in=old.values("roster")):
        erase_unused(roster)
