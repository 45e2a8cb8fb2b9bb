"""What a read-only link shows, and the making and revoking of links."""

from django.conf import settings
from django.db import transaction
from django.utils import translation

from builder import services as list_services
from builder.exports.pages import sheet_html
from builder.models import Link, Owner, Revision, Roster
from builder.reading import read
from builder.services import photos
from builder.services.locks import lock_owner
from builder.web import rate_limits
from rules import store


def record_page(language: str, revision: Revision) -> dict[str, object]:
    """Return the page and the verdict that a frozen link keeps, in one language."""
    with translation.override(language):
        reading = read(revision).public
        return {**sheet_html(reading), "result": reading.sheet.result.as_json()}


def freeze(*, roster: Roster) -> Link:
    """Return a frozen link to the list as it stands. Freezing it again unchanged gives the same link."""
    revision = Roster.objects.get(pk=roster.pk).latest
    digest = store.current(read(revision).game).digest
    fields = {"roster": roster, "kind": Link.Kind.FROZEN, "revoked": False, "catalogue_id": digest}
    # A change that was taken back leaves a new revision of the same list.
    content = Revision.objects.values("document", "packs", "catalogue").get(pk=revision.pk)
    same = Link.objects.filter(**fields, revision__in=roster.revisions.filter(**content))
    if link := same.first():
        return link
    record = {language: record_page(language, revision) for language, _name in settings.LANGUAGES}
    # Drawing a large list is slow, so the lock is only taken now.
    with transaction.atomic():
        list_services.lock_roster(roster)
        # A list from an earlier release has no language yet, and a frozen link's preview must not change later.
        Roster.objects.filter(pk=roster.pk, language="").update(language=translation.get_language())
        return same.first() or rate_limits.create_counted(Link(**fields, revision=revision, record=record))


@transaction.atomic
def revoke(*, link: Link) -> None:
    """Revoke a link, and erase the photos that only it showed."""
    list_services.lock_roster(link.roster)
    Link.objects.filter(pk=link.pk).update(revoked=True)
    photos.erase_unused(link.roster)


@transaction.atomic
def reissue(*, link: Link, by: Owner) -> Link | None:
    """Replace a link by one with a new token, and return that. Whoever reissues the edit link keeps his own right."""
    lock_owner(by)
    list_services.lock_roster(link.roster)
    if not Link.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
        return None
    kept = {name: getattr(link, name) for name in ("roster", "kind", "revision", "catalogue_id", "record", "created")}
    fresh = rate_limits.create_counted(Link(**kept))
    if link.kind == Link.Kind.EDIT and link.roster.owner_id != by.pk:
        list_services.grant(owner=by, link=fresh)
    return fresh
