"""A league's own writes: entering a live band, and answering for a battle. None of them changes a band."""

from django.utils.translation import gettext as _

from builder.events.services import Refused, changing, handed_in, matches_of, may_replace, record, touch
from builder.models import Entry, Event, Roster
from builder.reading import Reading, read
from builder.services import ledger


def require_budget(event: Event, roster: Roster) -> None:
    """What a band has not spent becomes its treasury, so its own budget counts too."""
    document = read(roster.latest).document
    if event.budget is not None and not ledger.is_running(document) and (document.budget or 0) > event.budget:
        message = _("This league’s bands are founded with %(points)s points. Lower the budget in the list’s settings.")
        raise Refused(message % {"points": event.budget})


def enter_band(*, entry: Entry, roster: Roster, judged: Reading) -> None:
    """`roster` is a band that his player may edit. An illegal one waits for the organiser to admit it."""
    fields = handed_in(judged)
    require_budget(entry.event, roster)
    with changing(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if entry.roster_id == roster.pk and entry.admitted:
            return
        if not may_replace(event, entry):
            raise Refused(_("Entries are closed, so your list can no longer change. Ask the organiser."))
        if event.entries.filter(roster=roster).exclude(pk=entry.pk).exists():
            raise Refused(_("This band is already in the league."))
        if matches_of(entry).exists():
            event.entries.filter(pk=entry.pk).update(roster=roster, band_owner=None)
            touch(event)
        else:
            record(entry, fields | {"roster": roster, "draft": None})


def accept(*, entry: Entry, number: int) -> None:
    with changing(entry.event) as event:
        if not (match := matches_of(entry).filter(pk=number)).exists():
            raise Refused(_("This battle has been called off."))
        match.exclude(proposer=entry).update(proposer=None)
        touch(event)


def call_off(*, event: Event, number: int, by: Entry | None) -> None:
    """By one of its players, or else by the organiser."""
    with changing(event):
        match = (matches_of(by) if by else event.matches).filter(pk=number, round=None)
        if match.exclude(first_score=None).exists():
            raise Refused(_("A result has been entered. Only the organiser can clear it."))
        match.delete()
        touch(event)
