"""A deleted list waits 30 days before it is erased. One with a frozen link waits for as long as that link stands."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from builder import links
from builder import services as list_services
from builder.models import Link, Owner, Roster
from builder.services import photos, removal
from builder.services.locks import lock_rows
from builder.web.requests import whole_number

GRACE = timedelta(days=30)


def set_deleted(*, roster: Roster, deleted: bool) -> None:
    Roster.objects.filter(pk=roster.pk).exclude(head=None).update(deleted=timezone.now() if deleted else None)
    empty_bin()


def expired() -> QuerySet[Roster]:
    frozen = Link.objects.filter(kind=Link.Kind.FROZEN, revoked=False, roster__deleted__isnull=False)
    return Roster.objects.filter(deleted__lt=timezone.now() - GRACE).exclude(pk__in=frozen.values("roster"))


def empty_bin() -> None:
    if expired().exists():
        removal.erase(expired())


def frozen_links(roster: Roster) -> QuerySet[Link]:
    return links.usable(Link.Kind.FROZEN).filter(roster=roster).defer("record").order_by("-created", "-pk")


@transaction.atomic
def revoke_frozen(*, roster: Roster, link_id: int) -> None:
    """Revoke a frozen link of a list in the bin.

    The list's 30 days start again, or revoking its last frozen link could erase it unasked.
    """
    list_services.lock_roster(roster)
    if frozen_links(roster).filter(pk=link_id).update(revoked=True):
        Roster.objects.filter(pk=roster.pk).exclude(deleted=None).update(deleted=timezone.now())
        photos.erase_unused(roster)


def erase(*, roster: Roster, named: Collection[int]) -> bool:
    """Erases a binned list for good, unless it has a frozen link that the player was not told of."""
    with transaction.atomic():
        lock_rows(removal.leagues_of(Roster.objects.filter(pk=roster.pk)))
        roster = list_services.lock_roster(roster)
        if roster.deleted is None or any(link.pk not in named for link in frozen_links(roster)):
            return False
        marked = removal.mark_for_deletion(Roster.objects.filter(pk=roster.pk))
    removal.purge(marked)
    return True


def leave(*, roster: Roster, guest: Owner) -> str:
    """Takes a shared list off a guest's page. Returns a receipt with which he, and nobody else, can have it back."""
    guest.grants.filter(link__roster=roster).delete()
    return receipt_for(links.usable(Link.Kind.EDIT).get(roster=roster), guest.key_hash)


def receipt_for(link: Link, guest_hash: str) -> str:
    """Return a signed note that lets this guest have an edit link's right back.

    The signature covers the link's token, since a restore may give its number to another list's link.
    """
    return signing.TimestampSigner(salt=guest_hash + link.token).sign(str(link.pk))


def link_of_receipt(receipt: str, guest_hash: str | None) -> Link | None:
    """The edit link that a guest's receipt stands for, if it still opens a list."""
    number = whole_number(receipt.partition(":")[0])
    if number and guest_hash and (link := links.usable(Link.Kind.EDIT).filter(pk=number, roster__deleted=None).first()):
        with suppress(signing.BadSignature):
            signing.TimestampSigner(salt=guest_hash + link.token).unsign(receipt, max_age=GRACE)
            return link
    return None
