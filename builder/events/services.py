"""Every write to an event. Each is one transaction, under a lock on the event's row."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from builder.events.formats import Format as Format
from builder.events.formats import blank as blank
from builder.lists import removal
from builder.lists import services as list_services
from builder.lists.locks import hold_owner
from builder.lists.reading import Reading
from builder.models import Entry, Event, Link, Match, Organiser, Owner, Roster
from builder.web import rate_limits
from rules import store
from rules.document import Document, Pack
from rules.events import pairing
from rules.events.standings import Outcome, Standing, ladder, standings
from rules.game import AnyGame
from rules.text import searchable

MOST_ENTRIES = 100
MOST_ROUNDS = 100
MOST_MATCHES = 5000
MOST_SCORE = 9999
# Without the event's pack. A full event must fit in one value of an archive.
MOST_LIST_BYTES = 25_000
RECENT_EVENTS = 24


class Refused(Exception):
    """The message says why, in the active language."""


@contextmanager
def changing(event: Event, owner: Owner | None = None) -> Iterator[Event]:
    """The event as it stands now, locked. `owner` is whoever the change will refer to, since he is locked first."""
    with transaction.atomic():
        if owner:
            hold_owner(owner)
        yield Event.objects.select_for_update(no_key=True).get(pk=event.pk)


def touch(event: Event, **fields: object) -> None:
    """Ends every change, so that open pages hear of it."""
    Event.objects.filter(pk=event.pk).update(version=F("version") + 1, **fields)


@transaction.atomic
def create(
    *,
    name: str,
    game: AnyGame,
    pairing: str,
    budget: int | None,
    options: Sequence[str] = (),
    waive: Sequence[str] = (),
    pack: Pack | None = None,
    deadline: datetime | None = None,
    zone: str = "",
    organiser: Owner | None,
    key: str | None = None,
) -> Event:
    """A repeated key gets the event that it made the first time. With no organiser, the key must be a secret."""
    if organiser:
        hold_owner(organiser)
    made = Event.objects.filter(key=key or "")
    if key and (event := (made.filter(organisers__owner=organiser) if organiser else made).first()):
        return event
    event = Event(name=name, game=game.id, pairing=pairing, budget=budget, deadline=deadline, zone=zone, key=key or "")
    event.options, event.waive = list(dict.fromkeys(options)), list(dict.fromkeys(waive))
    event.pack = pack.as_text() if pack else ""
    # An option may set the points.
    event.budget = Format(event).judged(blank(game)).sheet.heading.budget
    event.save()
    if organiser:
        Organiser.objects.create(event=event, owner=organiser)
    return event


def add_organiser(*, event: Event, owner: Owner) -> None:
    with changing(event, owner):
        Organiser.objects.get_or_create(event=event, owner=owner)


def amend(*, event: Event, name: str, deadline: datetime | None, zone: str) -> None:
    with changing(event):
        touch(event, name=name, deadline=deadline, zone=zone)


def set_open(*, event: Event, wanted: bool) -> None:
    """Reopening lifts a deadline that has passed."""
    with changing(event) as event:
        event.closed = not wanted
        touch(event, closed=event.closed, deadline=None if wanted and not event.is_open else event.deadline)


def erase(event: Event) -> None:
    with changing(event):
        removal.forget_prints([event.token])
        Event.objects.filter(pk=event.pk).delete()


def matches_of(entry: Entry) -> QuerySet[Match]:
    return Match.objects.filter(Q(first=entry) | Q(second=entry))


def entry_of(event: Event, visitor: str | None) -> Entry | None:
    """`visitor` is the hash of an owner's key. One who entered twice before signing in is known by his first entry."""
    return event.entries.filter(owner__key_hash=visitor).order_by("-admitted", "pk").first() if visitor else None


def is_organiser(event: Event, visitor: str | None) -> bool:
    return visitor is not None and event.organisers.filter(owner__key_hash=visitor).exists()


def namesake(event: Event, player: str) -> Entry | None:
    names = event.entries.values_list("pk", "player")
    found = next((pk for pk, name in names if (searchable(name) or name) == (searchable(player) or player)), None)
    return event.entries.get(pk=found) if found else None


def require_open(event: Event) -> None:
    if not event.is_open:
        raise Refused(_("Entries are closed. Ask the organiser to let you in."))


def new_entry(event: Event, player: str, owner: Owner | None) -> Entry:
    """In a locked event."""
    if namesake(event, player):
        raise Refused(_("Someone has already entered under this name. Add an initial or a nickname."))
    if event.entries.count() >= MOST_ENTRIES:
        raise Refused(_("This event is full: the limit is %(most)s players.") % {"most": MOST_ENTRIES})
    touch(event)
    return Entry.objects.create(event=event, player=player, owner=owner)


def join(*, event: Event, player: str, owner: Owner) -> Entry:
    """Gives a name, with the list to follow. A browser has one entry in an event."""
    with changing(event, owner) as event:
        if entry := entry_of(event, owner.key_hash):
            return entry
        require_open(event)
        return new_entry(event, player, owner)


def may_replace(event: Event, entry: Entry) -> bool:
    """Entries that reopen for a latecomer do not let the others change lists that they have all seen."""
    if event.is_league:
        # The copy of a league from an archive may have come without his band.
        unlinked = entry.admitted and entry.roster_id is None and Format(event).takes_bands
        return unlinked or (event.is_open and not matches_of(entry).exists())
    return event.is_open and not (entry.admitted and event.shows_lists)


def handed_in(judged: Reading) -> dict[str, object]:
    """An entry's fields for a list that `Format.judged` gave. They are worked out before any lock is taken."""
    text, legal = judged.document.but(packs=()).as_text(), judged.sheet.heading.legal
    if len(text.encode()) > MOST_LIST_BYTES:
        raise Refused(_("This list is too large for an event: the limit is 25 KB. Shorten its notes."))
    fields = {"document": text, "catalogue_id": store.current(judged.game).digest, "faction": judged.document.faction}
    return fields | {"illegal": not legal, "admitted": legal}


def record(entry: Entry, fields: dict[str, object]) -> None:
    if matches_of(entry).exists():
        raise Refused(_("This player has been paired, so his list can no longer change."))
    rate_limits.BYTES.spend(rate_limits.weight(fields["document"]))
    Entry.objects.filter(pk=entry.pk).update(**{"roster": None, **fields})
    touch(entry.event)


def hand_in(*, entry: Entry, judged: Reading, by_organiser: bool = False) -> None:
    """An illegal list waits for the organiser to admit it."""
    fields = handed_in(judged)
    with changing(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if entry.document == fields["document"] and entry.illegal == fields["illegal"]:
            return
        if not (by_organiser or may_replace(event, entry)):
            raise Refused(_("Entries are closed, so your list can no longer change. Ask the organiser."))
        record(entry, fields)


def enter(*, event: Event, player: str, judged: Reading, by_organiser: bool) -> Entry:
    """A name and a list at once, for a player with no browser. The same two again give the same entry."""
    fields = handed_in(judged)
    with changing(event) as event:
        if (entry := namesake(event, player)) and entry.owner_id is None and entry.document == fields["document"]:
            return entry
        if not by_organiser:
            require_open(event)
        record(entry := new_entry(event, player, None), fields)
        return event.entries.get(pk=entry.pk)


def start_draft(*, entry: Entry, document: Document, owner: Owner, key: str | None) -> Link:
    """A new list of the player's, whose editor leads back to the event."""
    with changing(entry.event, owner):
        link = list_services.create(document=document, owner=owner, key=key)
        Entry.objects.filter(pk=entry.pk).update(draft=link.roster_id)
        return link


def awaiting(roster: Roster, visitor: str | None) -> Event | None:
    """The event that he is building this list for, while it would take it."""
    entry = roster.drafted_for.filter(owner__key_hash=visitor or "").select_related("event").first()
    return entry.event if entry and may_replace(entry.event, entry) else None


def admit(*, entry: Entry, seen: str) -> None:
    """`seen` is the fingerprint of the list that the organiser was shown."""
    with changing(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if not entry.document or entry.fingerprint != seen:
            raise Refused(_("This player has just changed his list. Look at it again."))
        event.entries.filter(pk=entry.pk).update(admitted=True)
        touch(event)


def set_dropped(*, entry: Entry, dropped: bool) -> None:
    """From the next round on. His results stand."""
    with changing(entry.event) as event:
        event.entries.filter(pk=entry.pk).exclude(player="").update(dropped=dropped)
        touch(event)


def withdraw(*, entry: Entry) -> None:
    """Removes a player who was never paired, and drops one who was."""
    with changing(entry.event) as event:
        rows = event.entries.filter(pk=entry.pk)
        if matches_of(entry).exists():
            rows.update(dropped=True)
        else:
            rows.delete()
        touch(event)


def standings_of(entries: Sequence[Entry], matches: Sequence[Match]) -> list[Standing]:
    players = [entry.pk for entry in entries if entry.admitted]
    # The two are read without a lock, so a match may name a player who came or went in between.
    known = {*players, None}
    over = (one for one in matches if one.confirmed and one.first_id in known and one.second_id in known)
    return standings(players, (Outcome(one.first_id, one.second_id, one.scores or (0, 0)) for one in over))


def ranking_of(event: Event, entries: Sequence[Entry], matches: Sequence[Match]) -> list[tuple[Standing, int | None]]:
    """The standings in the event's own order, with the ratings of a league's bands."""
    rows, terms = standings_of(entries, matches), Format(event)
    ratings = {entry.pk: terms.rating_of(entry) for entry in entries if entry.admitted and event.is_league}
    return [(row, ratings.get(row.player)) for row in (ladder(rows, ratings) if event.is_league else rows)]


def next_pairs(event: Event) -> list[pairing.Pair]:
    matches, entries = list(event.matches.all()), list(event.entries.defer("document"))
    playing = {entry.pk: entry for entry in entries if entry.admitted and not entry.dropped}
    if event.pairing == Event.Pairing.LEAGUE:
        raise Refused(_("A league has no rounds: its players arrange their own battles."))
    if not all(match.confirmed for match in matches):
        raise Refused(_("A result is still missing, or not confirmed."))
    if len(playing) < 2:
        raise Refused(_("A round needs at least two players whose lists are in."))
    if event.rounds >= MOST_ROUNDS:
        raise Refused(_("An event has at most %(most)s rounds.") % {"most": MOST_ROUNDS})
    past = [(match.first_id, match.second_id) for match in matches]
    if event.pairing == Event.Pairing.ROUND_ROBIN:
        if pairs := pairing.round_robin(list(playing), past, event.rounds):
            return pairs
        raise Refused(_("Everyone has met everyone: the round robin is over."))
    sided = Format(event).game.factions_are_sides
    contenders = [
        pairing.Contender(row.player, row.points, playing[row.player].faction if sided else "")
        for row in standings_of(entries, matches)
        if row.player in playing
    ]
    return pairing.swiss(contenders, past, seed=f"{event.organiser_token} {event.rounds}")


def seat(event: Event, number: int, table: int, pair: pairing.Pair) -> Match:
    first, second = pair
    return Match.objects.create(
        event=event, round=number, table=table, first_id=first, second_id=second, confirmed=second is None
    )


def pair_round(*, event: Event) -> list[Match]:
    """Pairs the round after `event.rounds`, and closes entries."""
    # The search is slow, so it is done before the lock is taken, and again only if something changed meanwhile.
    pairs = next_pairs(event)
    with changing(event) as fresh:
        if fresh.rounds != event.rounds:
            raise Refused(_("This round has just been paired."))
        if fresh.version != event.version:
            pairs = next_pairs(fresh)
        touch(fresh, rounds=fresh.rounds + 1, closed=True)
        return [seat(fresh, fresh.rounds + 1, table, pair) for table, pair in enumerate(pairs, 1)]


def require_unplayed(matches: QuerySet[Match]) -> None:
    if matches.exclude(first_score=None).exists():
        raise Refused(_("A result has been entered. Clear it first."))


def unpair(*, event: Event, number: int) -> None:
    """Takes back the latest round, if it is still `number`."""
    with changing(event) as event:
        if number and number == event.rounds:
            require_unplayed(matches := event.matches.filter(round=number))
            matches.delete()
            touch(event, rounds=number - 1)


def swap(*, event: Event, one: int, other: int) -> None:
    """Two entries change places in the latest round. Their matches are new ones, so no old page can score them."""
    with changing(event) as event:
        both = (one, other)
        matches = event.matches.filter(Q(first__in=both) | Q(second__in=both), round=event.rounds)
        if len(old := list(matches)) != 2:
            raise Refused(_("Choose two players from different tables."))
        require_unplayed(matches)
        matches.delete()
        moved = {one: other, other: one}
        for match in old:
            second = match.second_id and moved.get(match.second_id, match.second_id)
            seat(event, event.rounds, match.table, (moved.get(match.first_id, match.first_id), second))
        touch(event)


def arrange(*, first: Entry, second: Entry, proposed: bool = False) -> Match:
    """A match outside any round. Two players have one unfinished match at a time.

    If `proposed`, it waits for the second player to accept, unless he has proposed it too.
    """
    with changing(first.event) as event:
        both = (first.pk, second.pk)
        if sum(entry.plays for entry in event.entries.filter(pk__in=both)) != 2:
            raise Refused(_("A match needs two players who are in the event."))
        if match := event.matches.filter(first__in=both, second__in=both, confirmed=False).first():
            if match.proposer_id and (not proposed or match.proposer_id == second.pk):
                match.proposer = None
                match.save()
                touch(event)
            return match
        if event.matches.count() >= MOST_MATCHES:
            raise Refused(_("An event has at most %(most)s matches.") % {"most": MOST_MATCHES})
        touch(event)
        return Match.objects.create(event=event, first=first, second=second, proposer=first if proposed else None)


def score(match: Match, scores: tuple[int, int] | None, *, reporter: Entry | None) -> Match:
    """Every result passes here, in a locked event. One with no reporter is final."""
    if match.second_id is None:
        raise Refused(_("A bye has no score."))
    if scores and not all(0 <= one <= MOST_SCORE for one in scores):
        raise Refused(_("A score is a whole number from 0 to 9,999."))
    confirmed = scores is not None and reporter is None
    if (match.scores, match.reporter, match.confirmed) != (scores, reporter, confirmed):
        if reporter is None:
            match.disputed = ""
        elif match.scores and match.reporter != reporter:
            match.disputed = f"{match.first_score}–{match.second_score}"
        match.first_score, match.second_score = scores or (None, None)
        match.reporter, match.confirmed, match.proposer = reporter, confirmed, None
        match.save()
        touch(match.event)
    return match


def report(*, match: Match, by: Entry, scores: tuple[int, int]) -> Match:
    """A player's word, in the match's order. It confirms the same scores from his opponent, and replaces any others."""
    with changing(match.event) as event:
        match = event.matches.get(pk=match.pk)
        if by.pk not in (match.first_id, match.second_id):
            raise Refused(_("Only its two players can report a match."))
        if match.proposer_id:
            raise Refused(_("This battle has not been accepted yet."))
        if match.confirmed and match.scores != scores:
            raise Refused(_("This result is confirmed. Only the organiser can correct it."))
        agreed = match.confirmed or (match.scores == scores and match.reporter_id != by.pk)
        return score(match, scores, reporter=None if agreed else by)


def set_result(*, match: Match, scores: tuple[int, int] | None) -> Match:
    """The organiser's word. None clears the result."""
    with changing(match.event) as event:
        return score(event.matches.get(pk=match.pk), scores, reporter=None)


def events_of(owner: Owner) -> QuerySet[Event]:
    return Event.objects.filter(pk__in=owner.organising.values("event").union(owner.entries.order_by().values("event")))


def recent_events(visitor: str) -> list[Event]:
    """Those that he runs, which are marked `runs`, or has entered."""
    running = Organiser.objects.filter(owner__key_hash=visitor)
    entered = Entry.objects.filter(owner__key_hash=visitor).order_by()
    events = Event.objects.filter(pk__in=running.values("event").union(entered.values("event"))).defer("pack")
    return list(events.annotate(runs=Exists(running.filter(event=OuterRef("pk")))).order_by("-created")[:RECENT_EVENTS])


def hand_over(*, browser: Owner, account: Owner) -> None:
    """Both owners and the browser's events are held."""
    browser.organising.exclude(event__in=account.organising.values("event")).update(owner=account)
    browser.entries.update(owner=account)


def leave(*, event: Event, owner: Owner) -> None:
    """His name and his list go, and his results stand. An event that nobody else has a stake in goes whole."""
    removal.forget_prints([event.token])
    ran = event.organisers.filter(owner=owner).delete()[0]
    for entry in event.entries.filter(owner=owner):
        withdraw(entry=entry)
    event.entries.filter(owner=owner).update(owner=None, player="", document="", draft=None, roster=None)
    others = event.entries.exclude(player="") if event.matches.exists() else event.entries.exclude(owner=None)
    if ran and not event.organisers.exists() and not others.exists():
        event.delete()
    else:
        touch(event)
