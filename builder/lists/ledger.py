"""Keeps a campaign's lines and its list in step. Every function here runs inside the list's own transaction."""

from collections.abc import Iterable

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from builder.lists.reading import Reading
from builder.models import Line, Roster
from rules.campaigns import MAX_AMOUNT, LogLine
from rules.changes import entry_changes
from rules.document import Document, NotAList
from rules.games import game_of
from rules.text import Text

FIELDS = tuple(LogLine.model_fields)


def is_running(document: Document) -> bool:
    campaigning = game_of(document).campaigning
    return campaigning is not None and campaigning.battles(document) is not None


def balance(lines: QuerySet[Line]) -> int:
    return int(lines.filter(kind="coin").aggregate(total=Sum("amount"))["total"] or 0)


def notes_in(lines: QuerySet[Line]) -> tuple[LogLine, ...]:
    rows = lines.filter(undone=False).values(*FIELDS)
    return tuple(LogLine.model_construct(**{name: value for name, value in row.items() if value}) for row in rows)


def write(roster: Roster, notes: Iterable[LogLine], *, after: int | None) -> None:
    Line.objects.bulk_create(Line(roster=roster, after=after, **dict(note)) for note in notes)


def coin(amount: int, text: Text, battle: int | None) -> LogLine:
    return LogLine.read(
        {"kind": "coin", "battle": battle or 0, "amount": amount, "en": text.en[:2000], "fr": text.fr[:2000]}
    )


def funded(roster: Roster, document: Document) -> Document:
    reading, treasury = Reading(document), balance(roster.lines.all())
    assert reading.game.campaigning
    if abs(treasury) > MAX_AMOUNT // 2:
        raise NotAList(_("A treasury cannot hold or owe that much."))
    settled: Document = reading.game.campaigning.funded(document, reading.catalogue, treasury)
    return settled


def opened(roster: Roster, document: Document) -> Document:
    """Writes the lines that came with a new list, and returns it without them. Its treasury is brought forward."""
    if (campaigning := game_of(document).campaigning) is None:
        return document
    parts: tuple[Document, tuple[LogLine, ...]] = campaigning.split(document)
    document, notes = parts
    if not is_running(document):
        return document
    if not any(note.kind == "coin" for note in notes):
        treasury = campaigning.treasury(document, Reading(document).catalogue)
        notes += (coin(treasury, Text.worded(lambda: _("Brought forward")), campaigning.battles(document)),)
    write(roster, notes, after=None)
    return funded(roster, document)


def continued(document: Document, previous: Document | None) -> Document:
    """The document in the campaign that `previous` is in, since only a campaign's steps may change that."""
    if (campaigning := game_of(document).campaigning) is None:
        return document
    following: Document = campaigning.continuing(campaigning.split(document)[0], previous)
    return following


def charged(roster: Roster, document: Document, previous: Document) -> Document:
    """Writes a line for any change in a band's worth, and returns the document with its new funds."""
    document = continued(document, previous)
    if not is_running(document):
        return document
    before, after, campaigning = Reading(previous), Reading(document), game_of(document).campaigning
    assert campaigning
    followed: tuple[Document, list[LogLine]] = campaigning.followed(document, previous, after.catalogue)
    document, corrections = followed
    write(roster, corrections, after=roster.latest.number)
    if amount := campaigning.worth(previous, before.catalogue) - campaigning.worth(document, after.catalogue):

        def wording() -> str:
            # Fresh readings, since a sheet is in one language.
            return " · ".join(entry_changes(Reading(previous).sheet, Reading(document).sheet)) or _(
                "Changes to the band"
            )

        write(roster, [coin(amount, Text.worded(wording), campaigning.battles(document))], after=roster.latest.number)
    return funded(roster, document)


def exported(roster: Roster, document: Document) -> Document:
    """The document with its ledger and diary, if it is in a campaign."""
    campaigning = game_of(document).campaigning
    if campaigning is None or not is_running(document):
        return document
    whole: Document = campaigning.joined(document, notes_in(roster.lines.order_by("pk")))
    return whole
