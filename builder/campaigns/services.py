"""A campaign's steps. Each writes its lines and its revision in one transaction."""

import random
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.campaigns.leagues import must_get_ready as must_get_ready
from builder.campaigns.leagues import waiting_for as waiting_for
from builder.models import Line, Link, Roster
from builder.reading import Reading, read_if_sound
from builder.reading.overview import read_title_only
from builder.services import ledger
from builder.services.belongings import last_own_revision, with_synced_belongings
from rules.common.text import Text, signed
from rules.differences.changes import changes
from rules.document import Document
from rules.games import game_of, read_stored
from rules.play.campaigns import LogLine
from rules.sheet import Heading

# Some clubs meet once a month.
LEFT_AFTER = timedelta(days=45)


def prepare_step(roster: Roster, document: Document, notes: ledger.Notes) -> list_services.PreparedRevision:
    """Return the revision that a campaign's step makes, with the treasury that its lines leave."""
    checked = type(document).read(ledger.with_treasury(roster, document, notes).as_json())
    # The editor's undo stops here: it would charge for a dead man's return.
    return list_services.prepare_revision(roster, checked, undo_to=None, notes=notes)


def take_step(
    *, roster: Roster, step: Callable[[random.Random], tuple[Document, list[LogLine]]], base: int, key: str | None
) -> None:
    """Takes a step that was worked out for revision `base`."""

    def plan(roster: Roster) -> list_services.PreparedRevision:
        if base != roster.latest.number:
            raise list_services.Stale
        document, notes = step(random.SystemRandom())
        ledger.require_room(roster, notes)
        return prepare_step(roster, document, tuple(notes))

    list_services.revise(roster, plan, key)


def last_sequence(roster: Roster) -> Line | None:
    """Return the first line of the last battle's sequence, if that can still be undone."""
    first = roster.lines.filter(kind="battle").order_by("-pk").first()
    return first if first and first.after and not first.undone else None


def with_names_since(roster: Roster, document: Document, since: QuerySet[Line]) -> Document:
    """Return an old state of the band with today's names and notes.

    Those who have left since are named as they were when they left.
    """
    campaigning = game_of(document).campaigning
    assert campaigning
    departures = roster.revisions.filter(number__in=since.filter(kind="fallen").values("after")).order_by("number")
    for revision in (*departures, roster.latest):
        document = campaigning.with_names(document, read_if_sound(revision) or document)
    return document


def as_if_undone(roster: Roster, document: Document, number: int) -> Document:
    """Return the document of revision `number` with what undoing leaves alone, such as today's names."""
    document = with_names_since(roster, document, roster.lines.filter(after__gte=number))
    return with_synced_belongings(roster, document, number, read_if_sound(roster.latest) or document)


def is_last_change(roster: Roster, line: Line) -> bool:
    """Tell whether a line was written by the band's latest change, and that change did not found the campaign."""
    if line.after != last_own_revision(roster).number - 1:
        return False
    before = roster.revisions.filter(number=line.after).first()
    document = read_if_sound(before) if before else None
    return document is not None and ledger.in_campaign(document)


def last_entry(roster: Roster) -> QuerySet[Line]:
    """Return the lines of the latest step or purchase, if it was just made or its sequence can be undone."""
    standing = roster.lines.filter(undone=False).order_by("pk")
    last = standing.last()
    if last is None or not (last_sequence(roster) or is_last_change(roster, last)):
        return standing.none()
    return standing.filter(after=last.after)


def describe_undoing(roster: Roster, reading: Reading, entry: list[Line]) -> list[str]:
    """List all that `undo_entry` would take back: the entry's lines, then the later changes that wrote no line."""
    campaigning, number = reading.game.campaigning, entry[0].after or 0
    assert campaigning
    told = [f"{line} ({signed(line.amount)})" if line.amount else str(line) for line in entry if line.kind != "tally"]
    revisions = roster.revisions.filter(number__in=(number, number + 1))
    documents = {revision.number: read_if_sound(revision) for revision in revisions}
    if (written := documents.get(number + 1)) and number + 1 != roster.latest.number:
        told += changes(Reading(as_if_undone(roster, written, number + 1)).sheet, reading.sheet)
    if (before := documents.get(number)) and campaigning.steps(before)[0] != campaigning.steps(reading.document)[0]:
        step = reading.game.step_forms[campaigning.steps(before)[0]]
        told.append(_("The campaign goes back to “%(step)s”.") % {"step": step.title})
    return told


@transaction.atomic
def undo_sequence(*, roster: Roster, battle: int) -> None:
    """Take the band back to just before the battle's result was entered. All that was bought since goes too."""
    roster = list_services.lock_roster(roster)
    if (first := last_sequence(roster)) and first.battle == battle:
        revert_to_line(
            roster, first, Text.worded(lambda: _("Undone: all that followed battle %(number)s") % {"number": battle})
        )


@transaction.atomic
def undo_entry(*, roster: Roster, after: int) -> None:
    """Undo the campaign's latest step or purchase.

    `after` names the entry that the player saw, so that a second tap does not undo the one before it.
    """
    roster = list_services.lock_roster(roster)
    if (first := last_entry(roster).first()) and first.after == after:
        revert_to_line(roster, first, Text.worded(lambda: _("Undone: the last step")))


def revert_to_line(roster: Roster, first: Line, reason: Text) -> None:
    """Bring back the revision that a ledger line was written on top of, and strike out that line and all later ones."""
    since = roster.lines.filter(after__gte=first.after)
    reversal = ledger.money_line(-ledger.balance(since), reason, first.battle)
    then = roster.revisions.get(number=first.after or 0)
    document = as_if_undone(roster, read_stored(then.document), then.number)
    list_services.store_revision(roster, prepare_step(roster, document, (reversal,) if reversal.amount else ()), None)
    since.update(undone=True)


class CampaignSummary(NamedTuple):
    """Where a band stands in its campaign."""

    token: str
    heading: Heading
    next_step: str


def running_campaigns(lists: QuerySet[Link], most: int) -> list[CampaignSummary]:
    """Return the campaigns among these lists that have changed lately, the latest first."""
    campaigns = lists.filter(roster__in_campaign=True, roster__deleted=None)
    recent = campaigns.filter(roster__head__created__gte=timezone.now() - LEFT_AFTER)
    found = []
    for link in recent.select_related("roster__head").order_by("-roster__head__created")[:most]:
        revision = link.roster.latest
        if (document := read_if_sound(revision)) is None:
            continue
        game = game_of(document)
        if game.campaigning is None:
            continue
        step = game.step_forms[game.campaigning.steps(document)[0]]
        heading = read_title_only(revision.document).sheet.heading
        found.append(CampaignSummary(link.token, heading, str(step.title)))
    return found
