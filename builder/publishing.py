"""What a read-only link shows, and the making and revoking of links."""

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import translation

from builder import ledger, services
from builder.models import Link, Owner, Roster
from builder.reading import Reading, read, shown
from rules import store
from rules.document import Document


def sheet_html(reading: Reading, drift: list[str] | None = None) -> dict[str, str]:
    head = reading.sheet.heading
    context = {"game": reading.game, "sheet": reading.sheet, "head": head, "anchored": True, "drift": drift}
    return {
        "title": head.title,
        "diary": "1" * ledger.is_running(reading.document),
        "summary": " · ".join([head.faction, head.points, head.verdict, *head.house_rules, *head.packs]),
        "top": render_to_string("sheet/top.html", context),
        "body": render_to_string(f"{reading.game.slug}/sheet.html", context),
    }


def whole(link: Link) -> Document:
    """What a link exports: a live one, with its campaign."""
    document = shown(link).document
    return ledger.exported(link.roster, document) if link.kind == Link.Kind.LIVE else document


@transaction.atomic
def freeze(*, roster: Roster) -> Link:
    """Freezing the same list again gives the same link."""
    revision = services.locked(roster).latest
    digest = store.current(read(revision).game).digest
    same = {"roster": roster, "kind": Link.Kind.FROZEN, "revoked": False, "revision": revision, "catalogue_id": digest}
    if link := Link.objects.filter(**same).first():
        return link
    record = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            reading = read(revision)
            record[language] = {**sheet_html(reading), "result": reading.sheet.result.as_json()}
    return Link.objects.create(**same, record=record)


def revoke(*, link: Link) -> None:
    Link.objects.filter(pk=link.pk).update(revoked=True)


@transaction.atomic
def reissue(*, link: Link, by: Owner) -> None:
    """A new token for the same thing. Whoever reissues the edit link keeps his own right."""
    services.locked(link.roster)
    if not Link.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
        return
    kept = {name: getattr(link, name) for name in ("roster", "kind", "revision", "catalogue_id", "record", "created")}
    fresh = Link.objects.create(**kept)
    if link.kind == Link.Kind.EDIT and link.roster.owner_id != by.pk:
        services.grant(owner=by, link=fresh)
