"""Bringing back a revision, and showing beforehand exactly what that will give."""

import hashlib
from dataclasses import dataclass

from django.utils.translation import gettext as _

from builder import services as list_services
from builder.models import Revision, Roster
from builder.reading import Reading, read, read_as_of, read_if_sound
from builder.services import ledger
from rules.differences.changes import changes
from rules.document import Document


@dataclass(frozen=True)
class Preview:
    reading: Reading
    digest: str
    # What differs from the list as it stands.
    lines: list[str]
    in_campaign: bool
    # A campaign, the catalogue or the player's miniatures have moved on since.
    unlike_then: bool


def current(roster: Roster) -> Reading | None:
    return read(roster.latest) if read_if_sound(roster.latest) else None


def outcome(roster: Roster, number: int) -> Document:
    document = list_services.restored_document(roster, number)
    if now := current(roster):
        # Buying and selling leave a band's funds as they are, so these already count what the ledger will charge.
        return ledger.with_campaign_of(document, now.document)
    return ledger.with_treasury(roster, document, ()) if ledger.in_campaign(document) else document


def digest_of(document: Document) -> str:
    return hashlib.sha256(document.model_dump_json().encode()).hexdigest()


def preview(roster: Roster, revision: Revision) -> Preview:
    after, now = Reading(outcome(roster, revision.number)), current(roster)
    lines, running = changes(now.sheet, after.sheet) if now else [], ledger.in_campaign(after.document)
    if now and running and (campaigning := after.game.campaigning):
        was, will_be = (campaigning.treasury(one.document, one.catalogue) for one in (now, after))
        lines += [f"{_('Treasury')} {was} → {will_be}".replace("-", "−")] if was != will_be else []
    then = read_as_of(revision, revision.catalogue_id)
    unlike = list_services.differ(then.document, after.document) or then.sheet.heading != after.sheet.heading
    return Preview(after, digest_of(after.document), lines, running, unlike)


def restore_as_shown(*, roster: Roster, number: int, digest: str) -> None:
    """Bring back a revision. Raise `Stale` if it would no longer give the list that was previewed under this digest."""
    list_services.restore(
        roster=roster, number=number, still_meant=lambda now: not digest or digest == digest_of(outcome(now, number))
    )
