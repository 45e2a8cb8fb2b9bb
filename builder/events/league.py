"""A league's own writes: entering a live band, and answering for a battle. None of them changes a band."""

from django.utils.translation import gettext as _

from builder.events.services import (
    Refused,
    entry_fields,
    lock_event,
    mark_changed,
    matches_of,
    may_replace,
    require_budget,
    store_list,
)
from builder.models import Entry, Roster
from builder.reading import Reading, read


def enter_band(*, entry: Entry, roster: Roster, judged: Reading) -> None:
    """Make a live band a player's entry.

    `roster` is a band that his player may edit. An illegal one waits for the organiser to admit it.
    """
    fields = entry_fields(judged)
    require_budget(entry.event, read(roster.latest).document)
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
