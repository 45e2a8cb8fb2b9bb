"""What a band's leagues ask of it before it starts its campaign."""

from django.utils.translation import gettext as _

from builder.events import services as event_services
from builder.models import Entry, Roster
from builder.reading import Reading
from rules.document import Document
from rules.games import read_stored


def list_errors(reading: Reading) -> list[str]:
    return [remark.message for remark in reading.sheet.heading.remarks if remark.severity == "error"]


def list_breaches(entry: Entry, document: Document) -> list[str]:
    """List how a band has left its league's format. What it was entered with is for the organiser to admit."""
    terms = event_services.Format(entry.event)
    try:
        event_services.require_budget(entry.event, document)
    except event_services.Refused as error:
        return [str(error)]
    known = list_errors(terms.judged(read_stored(entry.document))) if entry.illegal else []
    errors = [error for error in list_errors(terms.judged(document)) if error not in known]
    pattern = _("Not allowed in “%(league)s”: %(error)s")
    return [pattern % {"league": entry.event.name, "error": error} for error in errors]


def list_league_obstacles(roster: Roster, document: Document) -> list[str]:
    """List why a band's leagues do not let it be founded as it stands. It may have been edited since it entered."""
    entries = roster.entries.filter(event__deleted=None, dropped=False).select_related("event")
    return [breach for entry in entries if entry.band for breach in list_breaches(entry, document)]
