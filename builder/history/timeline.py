"""A list's revisions, in plain words.

A change is worded from two sheets: headings, listings, then each game's `counts` and `aspects`. A new field that an
edit can change belongs in one of them.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.utils.translation import gettext as _

from builder.models import Line, Revision, Roster
from builder.reading import Reading, catalogue_changes_between, read_as_of
from builder.services.belongings import own_revisions
from rules.common.text import Text, signed
from rules.differences.changes import changes
from rules.document import Document, NotAList

PAGE = 20
# A page of large lists ends early, once it has read this many characters.
PAGE_SIZE = 2_000_000

Reader = Callable[[Revision, str], Reading]


@dataclass(frozen=True)
class HistoryEntry:
    """One revision in words."""

    number: int
    when: datetime
    lines: list[str]
    # Empty if the revision is damaged.
    points: str = ""
    verdict: str = ""


def step_lines(revision: Revision, before: Reading, now: Reading, written: list[Line]) -> list[str]:
    """Return the campaign's step that made a revision, and what it wrote in the diary and the ledger.

    An edit has none.
    """
    campaigning = now.game.campaigning
    if campaigning is None or (battles := campaigning.battles(now.document)) is None:
        return []
    if battles < (undone := campaigning.battles(before.document) or 0):
        return [_("Undone: all that followed battle %(number)s") % {"number": undone}]
    notes = [
        f"{Text(en=line.en, fr=line.fr)}{f' ({signed(line.amount)})' if line.kind == 'coin' else ''}"
        for line in written
    ]
    if (step := campaigning.steps(before.document)[0]) != campaigning.steps(now.document)[0]:
        notes.insert(0, str(now.game.step_forms[step].title))
    elif revision.undo_to or revision.redo_to:
        # Only a step ends the chain of undo. An edit's line in the ledger would repeat its changes.
        return []
    return [_("Campaign: %(step)s") % {"step": notes[0]}, *notes[1:]] if notes else []


def describe_raw_change(before: Document, after: Document) -> str:
    """Name the format's fields that changed.

    It is for what no page shows, such as an unknown option that came through the API.
    """
    old, new = before.model_dump(), after.model_dump()
    fields = ", ".join(name for name in new if old.get(name) != new[name])
    return _("Changed in its JSON: %(fields)s") % {"fields": fields} if fields else _("Saved again, unchanged")


def describe_revision(revision: Revision, previous: Revision | None, written: list[Line], read: Reader) -> HistoryEntry:
    try:
        now = read(revision, revision.catalogue_id)
    except NotAList:
        return HistoryEntry(revision.number, revision.created, [_("This version cannot be read.")])
    try:
        if previous is None:
            lines = [_("Created")]
        else:
            before = read(previous, revision.catalogue_id)
            lines = step_lines(revision, before, now, written) + changes(before.sheet, now.sheet)
            lines = lines or [describe_raw_change(before.document, now.document)]
            if previous.catalogue_id != revision.catalogue_id:
                update = catalogue_changes_between(read_as_of(previous, previous.catalogue_id), before)
                lines = [_("Catalogue update: %(change)s") % {"change": line} for line in update] + lines
    except NotAList:
        lines = [_("Repaired")]
    return HistoryEntry(revision.number, revision.created, lines, now.sheet.heading.points, now.sheet.heading.verdict)


def timeline(roster: Roster, newest: int) -> list[HistoryEntry]:
    """Return one page of the list's history, back from a revision's number."""
    revisions = list(own_revisions(roster).filter(number__lte=newest)[: PAGE + 1])
    written = defaultdict(list)
    lines = roster.lines.filter(after__in=[revision.number - 1 for revision in revisions[:PAGE]]).exclude(kind="tally")
    for line in lines.order_by("pk"):
        written[line.after].append(line)
    # One moment's "before" is the next one's "now".
    moments, size, read = [], 0, lru_cache(1)(read_as_of)
    for revision, previous in zip(revisions[:PAGE], [*revisions[1:], None], strict=False):
        moments.append(describe_revision(revision, previous, written[revision.number - 1], read))
        if (size := size + len(revision.document)) > PAGE_SIZE:
            break
    return moments
