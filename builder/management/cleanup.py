"""What a host may erase."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.contrib.sessions.models import Session
from django.utils import timezone

from builder.events import services as event_services
from builder.models import Link, Roster
from builder.reading import read_if_sound
from builder.services import photos, removal
from builder.services.bin import empty_bin
from builder.web.rate_limits import forget_past_counts


def sweep() -> None:
    """Erases what has expired: the bin, unused photos, counts and sessions. Ends an erasure that was cut short."""
    removal.finish_erasing()
    empty_bin()
    event_services.empty_bin()
    photos.erase_long_unused()
    forget_past_counts()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()


def roster_at(address: str) -> Roster | None:
    """The list at any of its links, revoked or not, or at the token alone."""
    return Roster.objects.filter(links__token__in=urlsplit(address).path.split("/")).first()


def erase_untouched_empty_lists(*, days: int, pretend: bool) -> int:
    """Erase old lists that were never edited and have nobody in them, and return how many.

    A list with a frozen link stays.
    """
    untouched = Roster.objects.filter(head__number=1, created__lt=timezone.now() - timedelta(days=days)).exclude(
        links__kind=Link.Kind.FROZEN
    )
    empty = [
        roster.pk
        for roster in untouched.select_related("head").iterator()
        if (document := read_if_sound(roster.latest)) and not document.entries and not document.packs
    ]
    if not pretend:
        for start in range(0, len(empty), 500):
            # Filtered again: a player may have begun one meanwhile.
            removal.erase(untouched.filter(pk__in=empty[start : start + 500]))
    return len(empty)
