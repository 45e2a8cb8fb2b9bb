"""Keeps a campaign's lines and its list in step. Only `write` stores anything, and so needs the list's lock.

Every revision passes through here, which charges any change of worth and lets the game follow the edit.
"""

from collections.abc import Sequence
from operator import attrgetter

from django.db import connection
from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from builder.models import Line, Roster
from builder.reading import Reading
from builder.web import rate_limits
from rules.common.text import Text
from rules.differences.changes import describe_detail_changes, entry_changes
from rules.document import MAX_BYTES, Document, NotAList
from rules.games import game_of
from rules.play.campaigns import MAX_AMOUNT, MAX_NOTES, LogLine

FIELDS = tuple(LogLine.model_fields)
VALUES = attrgetter(*FIELDS)
# An older SQLite takes 999 values at a time.
LINES_A_STATEMENT = 90
MAX_CHARACTERS = 1_000_000
# More than a "brought forward" line takes.
FORWARD_BYTES = 300
Notes = tuple[LogLine, ...]


def in_campaign(document: Document) -> bool:
    campaigning = game_of(document).campaigning
    return campaigning is not None and campaigning.battles(document) is not None


def balance(lines: QuerySet[Line]) -> int:
    return int(lines.filter(kind="coin").aggregate(total=Sum("amount"))["total"] or 0)


def as_log_lines(lines: QuerySet[Line]) -> tuple[LogLine, ...]:
    rows = lines.filter(undone=False).values(*FIELDS)
    return tuple(LogLine.model_construct(**{name: value for name, value in row.items() if value}) for row in rows)


def require_room(roster: Roster, notes: Sequence[LogLine]) -> None:
    """Raise `NotAList` if the campaign's ledger and diary cannot take these lines."""
    held = roster.lines.filter(undone=False).aggregate(
        lines=Count("pk"), characters=Sum(Length("en") + Length("fr"), default=0)
    )
    characters = held["characters"] + sum(len(note.en) + len(note.fr) for note in notes)
    if held["lines"] + len(notes) > MAX_NOTES or characters > MAX_CHARACTERS:
        raise NotAList(
            _("This campaign’s ledger and diary are full. To play on, copy the band and start a new campaign with it.")
        )


def write(roster: Roster, notes: Sequence[LogLine], *, after: int | None) -> None:
    """Store lines of a campaign's ledger and diary.

    It is plain SQL, since for a whole ledger the ORM would hold the lock for half a second.
    """
    if notes:
        rate_limits.BYTES.spend(sum(rate_limits.row_bytes(note.en, note.fr) for note in notes))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    shared = {"roster_id": roster.pk, "after": after, "undone": False, "created": now}
    columns = [connection.ops.quote_name(name) for name in (*shared, *FIELDS)]
    places = f"({', '.join(['%s'] * len(columns))})"
    for start in range(0, len(notes), LINES_A_STATEMENT):
        rows = [(*shared.values(), *VALUES(note)) for note in notes[start : start + LINES_A_STATEMENT]]
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO builder_line ({', '.join(columns)}) VALUES {', '.join([places] * len(rows))}",
                [value for row in rows for value in row],
            )


def money_line(amount: int, text: Text, battle: int | None) -> LogLine:
    return LogLine.read(
        {"kind": "coin", "battle": battle or 0, "amount": amount, "en": text.en[:2000], "fr": text.fr[:2000]}
    )


def total(notes: Sequence[LogLine]) -> int:
    return sum(note.amount for note in notes if note.kind == "coin")


def with_treasury(roster: Roster, document: Document, notes: Sequence[LogLine]) -> Document:
    """Return the document with the treasury that it has once these lines are written."""
    reading, treasury = Reading(document), total(notes) + (balance(roster.lines.all()) if roster.head_id else 0)
    assert reading.game.campaigning
    if abs(treasury) > MAX_AMOUNT // 2:
        raise NotAList(_("A treasury cannot hold or owe that much."))
    settled: Document = reading.game.campaigning.funded(document, reading.catalogue, treasury)
    return settled


def brought_forward(amount: int, battle: int | None) -> LogLine:
    return money_line(amount, Text.worded(lambda: _("Brought forward")), battle)


def split_off_ledger(roster: Roster, document: Document) -> tuple[Document, Notes]:
    """Return a new list, and apart from it the ledger lines that it came with.

    With none, its treasury is brought forward.
    """
    if (campaigning := game_of(document).campaigning) is None:
        return document, ()
    parts: tuple[Document, Notes] = campaigning.split(document)
    document, notes = parts
    if not in_campaign(document):
        return document, ()
    if not any(note.kind == "coin" for note in notes):
        treasury = campaigning.treasury(document, Reading(document).catalogue)
        notes += (brought_forward(treasury, campaigning.battles(document)),)
    return with_treasury(roster, document, notes), notes


def with_campaign_of(document: Document, previous: Document | None) -> Document:
    """Return the document in the campaign that `previous` is in, or in none, since only a campaign's steps may change
    that.
    """
    if (campaigning := game_of(document).campaigning) is None:
        return document
    following: Document = campaigning.continuing(campaigning.split(document)[0], previous)
    return following


def describe_edit(previous: Document, document: Document) -> str:
    """Word what an edit did to the members and the stash, for a diary that anyone with the share link reads."""
    # These are fresh readings, since a sheet is in one language.
    before, after = Reading(previous).public.sheet, Reading(document).public.sheet
    changes = [*entry_changes(before, after), *describe_detail_changes(before, after)]
    return " · ".join(changes) or _("Changes to the band")


def charge_for_changes(roster: Roster, document: Document, previous: Document) -> tuple[Document, Notes]:
    """Return the document with its new funds, and lines for any change in its worth, its gear or a record."""
    document = with_campaign_of(document, previous)
    if not in_campaign(document):
        return document, ()
    before, after, campaigning = Reading(previous), Reading(document), game_of(document).campaigning
    assert campaigning
    followed: tuple[Document, list[LogLine]] = campaigning.followed(document, previous, after.catalogue)
    document, notes = followed[0], tuple(followed[1])
    amount = campaigning.worth(previous, before.catalogue) - campaigning.worth(document, after.catalogue)
    if amount or campaigning.holdings(previous) != campaigning.holdings(document):
        wording = Text.worded(lambda: describe_edit(previous, document))
        line = money_line(amount, wording, campaigning.battles(document))
        notes += (line if amount else line.but(kind="event"),)
    if notes:
        require_room(roster, notes)
    return with_treasury(roster, document, notes), notes


def shorten_ledger(notes: Notes, *, most: int, room: int) -> Notes:
    """Return at most so many lines, in so many bytes of JSON. If they are more, one line sums up the oldest."""
    sizes = [len(note.as_text().encode()) + 1 for note in notes]
    if len(notes) <= most and sum(sizes) <= room:
        return notes
    start = max(len(notes) - most + 1, 1)
    size, amount = sum(sizes[start:]) + FORWARD_BYTES, total(notes[:start])
    while start < len(notes) and (size > room or abs(amount) > MAX_AMOUNT):
        size, amount = size - sizes[start], amount + total([notes[start]])
        start += 1
    return (brought_forward(amount, notes[start - 1].battle), *notes[start:]) if size <= room else ()


def with_ledger(roster: Roster, document: Document) -> Document:
    """Return the document with its ledger and diary, if it is in a campaign. It is never more than Muster reads."""
    campaigning = game_of(document).campaigning
    if campaigning is None or not in_campaign(document):
        return document
    room = MAX_BYTES - len(campaigning.joined(document, ()).as_text().encode())
    notes = shorten_ledger(as_log_lines(roster.lines.order_by("pk")), most=MAX_NOTES, room=room)
    whole: Document = campaigning.joined(document, notes) if room >= 0 else document
    return whole
