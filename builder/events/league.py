"""A league's own writes: entering a live band, and answering for a battle. None of them changes a band."""

from django.utils.translation import gettext as _

from builder.events.services import Refused, entry_fields, lock_event, mark_changed, matches_of, may_replace, store_list
from builder.models import Entry, Event, Roster
from builder.reading import Reading, read
from builder.services import ledger


def require_budget(event: Event, roster: Roster) -> None:
    """Refuse a new band whose budget is higher than the league's.

    What a band has not spent becomes its treasury, so its own budget counts too.
    """
    document = read(roster.latest).document
    if event.budget is not None and not ledger.in_campaign(document) and (document.budget or 0) > event.budget:
        message = _("This league’s bands are founded with %(points)s points. Lower the budget in the list’s settings.")
        raise Refused(message % {"points": event.budget})


def enter_band(*, entry: Entry, roster: Roster, judged: Reading) -> None:
    """Make a live band a player's entry.

    `roster` is a band that his player may edit. An illegal one waits for the organiser to admit it.
    """
    fields = entry_fields(judged)
    require_budget(entry.event, roster)
    with lock_event(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if entry.roster_id == roster.pk and entry.admitted:
            return
        if not may_replace(event, entry):
            raise Refused(_("Entries are closed, so your list can no longer change. Ask the organiser."))
        if event.entries.filter(roster=roster).exclude(pk=entry.pk).exists():
            raise Refused(_("This band is already in the league."))
        if matches_of(entry).exists():
            event.entries.filter(pk=entry.pk).update(roster=roster, band_owner=None)
            mark_changed(event)
        else:
            store_list(entry, fields | {"roster": roster, "draft": None})
