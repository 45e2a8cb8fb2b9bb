"""A campaign's steps. Each writes its lines and its revision in one transaction."""

import random
from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.campaigns.leagues import waiting_for as waiting_for
from builder.models import Line, Roster
from builder.reading import readable
from builder.services import ledger
from builder.services.belongings import last_made_here, with_echoes
from rules.common.text import Text
from rules.document import Document
from rules.games import game_of, read_stored
from rules.play.campaigns import LogLine


def settled(roster: Roster, document: Document, notes: ledger.Notes) -> list_services.Pending:
    checked = type(document).read(ledger.funded(roster, document, notes).as_json())
    # The editor's undo stops here: it would charge for a dead man's return.
    return list_services.worked_out(roster, checked, undo_to=None, notes=notes)


def take(
    *, roster: Roster, step: Callable[[random.Random], tuple[Document, list[LogLine]]], base: int, key: str | None
) -> None:
    """Takes a step that was worked out for revision `base`."""

    def plan(roster: Roster) -> list_services.Pending:
        if base != roster.latest.number:
            raise list_services.Stale
        document, notes = step(random.SystemRandom())
        ledger.require_room(roster, notes)
        return settled(roster, document, tuple(notes))

    list_services.revise(roster, plan, key)


def last_sequence(roster: Roster) -> Line | None:
    """The first line of the last battle's sequence, if that can still be undone."""
    first = roster.lines.filter(kind="battle").order_by("-pk").first()
    return first if first and first.after and not first.undone else None


def with_names_since(roster: Roster, document: Document, since: QuerySet[Line]) -> Document:
    """Those who have left since are named as they were when they left."""
    campaigning = game_of(document).campaigning
    assert campaigning
    departures = roster.revisions.filter(number__in=since.filter(kind="fallen").values("after")).order_by("number")
    for revision in (*departures, roster.latest):
        document = campaigning.with_names(document, readable(revision) or document)
    return document


def is_last_change(roster: Roster, line: Line) -> bool:
    """Tell whether a line was written by the band's latest change, and that change did not found the campaign."""
    if line.after != last_made_here(roster).number - 1:
        return False
    before = roster.revisions.filter(number=line.after).first()
    document = readable(before) if before else None
    return document is not None and ledger.is_running(document)


def last_entry(roster: Roster) -> QuerySet[Line]:
    """Return the lines of the latest step or purchase, if it was just made or its sequence can be undone."""
    standing = roster.lines.filter(undone=False).order_by("pk")
    last = standing.last()
    if last is None or not (last_sequence(roster) or is_last_change(roster, last)):
        return standing.none()
    return standing.filter(after=last.after)


@transaction.atomic
def undo_sequence(*, roster: Roster, battle: int) -> None:
    """Back to just before the result was entered, with all that was bought since."""
    roster = list_services.locked(roster)
    if (first := last_sequence(roster)) and first.battle == battle:
        go_back(
            roster, first, Text.worded(lambda: _("Undone: all that followed battle %(number)s") % {"number": battle})
        )


@transaction.atomic
def undo_entry(*, roster: Roster, after: int) -> None:
    """`after` names the entry that the player saw, so that a second tap does not undo the one before it."""
    roster = list_services.locked(roster)
    if (first := last_entry(roster).first()) and first.after == after:
        go_back(roster, first, Text.worded(lambda: _("Undone: the last step")))


def go_back(roster: Roster, first: Line, reason: Text) -> None:
    """To the revision that a line was written on top of."""
    since = roster.lines.filter(after__gte=first.after)
    reversal = ledger.coin(-ledger.balance(since), reason, first.battle)
    then = roster.revisions.get(number=first.after or 0)
    document = with_names_since(roster, read_stored(then.document), since)
    document = with_echoes(roster, document, then.number, readable(roster.latest) or document)
    list_services.append(roster, settled(roster, document, (reversal,) if reversal.amount else ()), None)
    since.update(undone=True)
