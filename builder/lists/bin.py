"""A deleted list waits 30 days before it is erased. One with a frozen link waits for as long as that link stands."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from builder.lists import removal
from builder.models import Link, Roster

GRACE = timedelta(days=30)


def set_deleted(*, roster: Roster, deleted: bool) -> None:
    Roster.objects.filter(pk=roster.pk).update(deleted=timezone.now() if deleted else None)
    empty_bin()


def expired() -> QuerySet[Roster]:
    frozen = Link.objects.filter(kind=Link.Kind.FROZEN, revoked=False, roster__deleted__isnull=False)
    return Roster.objects.filter(deleted__lt=timezone.now() - GRACE).exclude(pk__in=frozen.values("roster"))


def empty_bin() -> None:
    if expired().exists():
        removal.erase(expired())
