"""Writes to an event and its entries. Each is one transaction, under a lock on the event's row.

Every change raises the event's `version`, by which its standings are cached and its open pages are refreshed.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.events.formats import Format as Format
from builder.events.formats import empty_list as empty_list
from builder.events.services.endings import store_ending as store_ending
from builder.models import Entry, Event, Link, Match, Organiser, Owner, Play, Roster, new_token
from builder.models.events import small_revisions
from builder.reading import Reading
from builder.services import ledger, removal
from builder.services.bin import GRACE
from builder.services.locks import lock_owner, lock_rows
from builder.web import rate_limits
from rules import store
from rules.document import Document, Pack
from rules.events.names import name_key
from rules.game import AnyGame

MOST_ENTRIES = 100
MOST_ROUNDS = 100
MOST_MINUTES = 600
MOST_MATCHES = 5000
MOST_SCORE = 9999
# Without the event's pack. A full event must fit in one value of an archive.
MOST_LIST_BYTES = 25_000
RECENT_EVENTS = 24


class Refused(Exception):
    """A change to an event is not allowed. The message says why, in the active language."""


@contextmanager
def lock_event(event: Event, owner: Owner | None = None) -> Iterator[Event]:
    """Start a transaction, lock the event and yield it as it stands now.

    `owner` is whoever the change will refer to, since he is locked first. A result, a drop or a setting may each end
    the event or take its end back, so that is settled here, after the change.
    """
    with transaction.atomic():
        if owner:
            lock_owner(owner)
        yield Event.objects.select_for_update(no_key=True).get(pk=event.pk)
        store_ending(event.pk)


def mark_changed(event: Event, **fields: object) -> None:
    """Raise the event's version, and store these fields. Every change calls this, so that open pages hear of it."""
    Event.objects.filter(pk=event.pk).update(version=F("version") + 1, **fields)


def redraw_games(matches: QuerySet[Match]) -> None:
    """Have the phones that play these matches draw their boards again, since a board says where its match stands."""
    # A game's version is 0 until its first tap, which is how a campaign knows that it was never played.
    plays = Play.objects.filter(match__in=matches, version__gt=0)
    lock_rows(plays)
    plays.update(version=F("version") + 1)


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
    date: date | None = None,
    place: str = "",
    description: str = "",
    planned_rounds: int | None = None,
    opposes_sides: bool = False,
    organiser: Owner | None,
    key: str | None = None,
) -> Event:
    """Create an event.

    A repeated key gets the event that it made the first time. With no organiser, the key must be a secret.
    """
    if organiser:
        lock_owner(organiser)
    made = Event.objects.filter(key=key or "", deleted=None)
    if key and (event := (made.filter(organisers__owner=organiser) if organiser else made).first()):
        return event
    event = Event(name=name, game=game.id, pairing=pairing, budget=budget, deadline=deadline, zone=zone, key=key or "")
    event.language = get_language()
    event.date, event.place, event.description = date, place, description
    if pairing == Event.Pairing.SWISS:
        event.planned_rounds, event.opposes_sides = planned_rounds, opposes_sides and game.sides is not None
    event.options, event.waive = list(dict.fromkeys(options)), list(dict.fromkeys(waive))
    event.pack = pack.as_text() if pack else ""
    # An option may set the points.
    event.budget = Format(event).judged(empty_list(game)).sheet.heading.budget
    rate_limits.create_counted(event)
    if organiser:
        Organiser.objects.create(event=event, owner=organiser)
    return event


def add_organiser(*, event: Event, owner: Owner) -> None:
    with lock_event(event, owner):
        Organiser.objects.get_or_create(event=event, owner=owner)


def amend(*, event: Event, **settings: object) -> None:
    """Store what may change once an event is made: the fields of `SettingsForm`."""
    with lock_event(event):
        mark_changed(event, **settings)


def set_open(*, event: Event, wanted: bool) -> None:
    """Open or close entries. Reopening lifts a deadline that has passed."""
    with lock_event(event) as event:
        event.closed = not wanted
        mark_changed(event, closed=event.closed, deadline=None if wanted and not event.is_open else event.deadline)


def is_founder(event: Event, visitor: str | None) -> bool:
    """Whether the visitor is the event's first organiser, whom no other can shut out."""
    first = event.organisers.order_by("pk").values_list("owner__key_hash", flat=True).first()
    return visitor is not None and first == visitor


def reissue_organiser_link(*, event: Event, by: Owner) -> None:
    """Replace the secret link. Of those who opened it, only `by` and the first organiser keep the desk."""
    with lock_event(event, by):
        founder = event.organisers.order_by("pk").values_list("owner", flat=True).first()
        event.organisers.exclude(owner__in=[founder, by.pk]).delete()
        # Whoever had the desk may have kept a seat's link. Repeating the API's key would give him the new secret.
        event.entries.update(claim_token=None)
        mark_changed(event, organiser_token=new_token(), key=event.key if event.is_copy else "")


def set_deleted(*, event: Event, deleted: bool) -> None:
    """Put the event in the bin, or bring it back."""
    with lock_event(event):
        removal.forget_prints([event.token])
        mark_changed(event, deleted=timezone.now() if deleted else None)
    empty_bin()


def deleted_events(visitor: str | None) -> QuerySet[Event]:
    """The deleted events that the visitor runs, the latest first."""
    his = Event.objects.filter(organisers__owner__key_hash=visitor or "")
    return his.filter(deleted__gte=timezone.now() - GRACE).order_by("-deleted").defer("pack")


def erase(event: Event) -> None:
    """Erase an event for good, unless it has just been brought back from the bin."""
    with lock_event(event):
        Event.objects.filter(pk=event.pk).exclude(deleted=None).delete()


def empty_bin() -> None:
    for event in Event.objects.filter(deleted__lt=timezone.now() - GRACE):
        erase(event)


def matches_of(entry: Entry) -> QuerySet[Match]:
    return Match.objects.filter(Q(first=entry) | Q(second=entry))


def entries_of(event: Event) -> list[Entry]:
    """Return the event's entries. A league's bands are read with them, in one query."""
    if not event.is_league:
        return list(event.entries.all())
    entries = list(event.entries.select_related("roster"))
    heads = small_revisions().in_bulk([entry.band.head_id for entry in entries if entry.band])
    for entry in entries:
        entry.followed = heads.get(entry.band.head_id) if entry.band else None
    return entries


def entry_of(event: Event, visitor: str | None) -> Entry | None:
    """Return the visitor's entry in an event, if any.

    `visitor` is the hash of an owner's key. One who entered twice before signing in is known by his first entry.
    """
    return event.entries.filter(owner__key_hash=visitor).order_by("-admitted", "pk").first() if visitor else None


def is_organiser(event: Event, visitor: str | None) -> bool:
    return visitor is not None and event.organisers.filter(owner__key_hash=visitor).exists()


def find_namesake(event: Event, player: str) -> Entry | None:
    names = event.entries.values_list("pk", "player")
    found = next((pk for pk, name in names if name and name_key(name) == name_key(player)), None)
    return event.entries.get(pk=found) if found else None


def require_running(event: Event) -> None:
    if event.is_over:
        raise Refused(_("This event is over."))


def require_open(event: Event) -> None:
    if not event.is_open:
        raise Refused(_("Entries are closed. Ask the organiser to let you in."))


def add_entry(event: Event, player: str, owner: Owner | None) -> Entry:
    """Add a player to a locked event, unless it is full or his name is taken."""
    if find_namesake(event, player):
        raise Refused(
            _("This name is taken. If that is you, get your seat back. If not, add an initial or a nickname.")
        )
    if event.entries.count() >= MOST_ENTRIES:
        raise Refused(_("This event is full: the limit is %(most)s players.") % {"most": MOST_ENTRIES})
    mark_changed(event)
    return rate_limits.create_counted(Entry(event=event, player=player, owner=owner))


def rename(*, entry: Entry, player: str) -> None:
    """Correct a player's name, unless it would look like another's. One who has erased his own stays nameless."""
    with lock_event(entry.event) as event:
        if name_key(player) in map(name_key, event.entries.exclude(pk=entry.pk).values_list("player", flat=True)):
            raise Refused(_("Another player has this name. Add an initial or a nickname."))
        event.entries.filter(pk=entry.pk).exclude(player="").update(player=player)
        mark_changed(event)


def join(*, event: Event, player: str, owner: Owner) -> Entry:
    """Enter a player by name, with his list to follow. A browser has one entry in an event."""
    with lock_event(event, owner) as event:
        if entry := entry_of(event, owner.key_hash):
            return entry
        require_open(event)
        return add_entry(event, player, owner)


def may_replace(event: Event, entry: Entry) -> bool:
    """Whether a player may still change his list.

    Entries that reopen for a latecomer do not let the others change lists that they have all seen.
    """
    if event.is_league:
        # The copy of a league from an archive may have come without his band.
        unlinked = entry.admitted and entry.roster_id is None and Format(event).takes_bands
        return unlinked or (event.is_open and not matches_of(entry).exists())
    return event.is_open and not (entry.admitted and event.shows_lists)


def require_budget(event: Event, document: Document) -> None:
    """Refuse a new band whose budget is higher than the league's.

    What a band has not spent becomes its treasury, so its own budget counts too.
    """
    if event.budget is not None and not ledger.in_campaign(document) and (document.budget or 0) > event.budget:
        message = _("This league’s bands are founded with %(points)s points. Lower the budget in the list’s settings.")
        raise Refused(message % {"points": event.budget})


def text_to_store(judged: Reading) -> str:
    if len((text := judged.public.document.but(packs=()).as_text()).encode()) > MOST_LIST_BYTES:
        raise Refused(_("This list is too large for an event: the limit is 25 KB. Shorten its notes."))
    return text


def entry_fields(judged: Reading) -> dict[str, object]:
    """Return an entry's fields for a list that `Format.judged` gave. They are worked out before any lock is taken."""
    text, legal = text_to_store(judged), judged.sheet.heading.legal
    fields = {"document": text, "catalogue_id": store.current(judged.game).digest, "faction": judged.document.faction}
    return fields | {"illegal": not legal, "admitted": legal}


def store_list(entry: Entry, fields: dict[str, object]) -> None:
    """Store a list in an entry of a locked event, unless its player has been paired."""
    if matches_of(entry).exists():
        raise Refused(_("This player has been paired, so his list can no longer change."))
    rate_limits.BYTES.spend(rate_limits.row_bytes(fields["document"]))
    Entry.objects.filter(pk=entry.pk).update(**{"roster": None, "band_owner": None, **fields})
    mark_changed(entry.event)


def hand_in(*, entry: Entry, judged: Reading, by_organiser: bool = False) -> None:
    """Store a player's list in his entry. An illegal list waits for the organiser to admit it."""
    fields = entry_fields(judged)
    with lock_event(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if entry.document == fields["document"] and entry.illegal == fields["illegal"]:
            return
        if not (by_organiser or may_replace(event, entry)):
            raise Refused(_("Entries are closed, so your list can no longer change. Ask the organiser."))
        store_list(entry, fields)


def enter(*, event: Event, player: str, judged: Reading, by_organiser: bool) -> Entry:
    """Enter a name and a list at once, for a player with no browser. The same two again give the same entry."""
    fields = entry_fields(judged)
    with lock_event(event) as event:
        if (entry := find_namesake(event, player)) and entry.owner_id is None and entry.document == fields["document"]:
            return entry
        if not by_organiser:
            require_open(event)
        store_list(entry := add_entry(event, player, None), fields)
        return event.entries.get(pk=entry.pk)


def start_draft(*, entry: Entry, document: Document, owner: Owner, key: str | None) -> Link:
    """Create a list of the player's, whose editor leads back to the event."""
    with lock_event(entry.event, owner):
        link = list_services.create(document=document, owner=owner, key=key)
        Entry.objects.filter(pk=entry.pk).update(draft=link.roster_id)
        return link


def event_waiting_for(roster: Roster, visitor: str | None) -> Event | None:
    """Return the event that the visitor is building this list for, while it would take it."""
    entry = (
        roster.drafted_for.filter(owner__key_hash=visitor or "", event__deleted=None).select_related("event").first()
    )
    return entry.event if entry and may_replace(entry.event, entry) else None


def admit(*, entry: Entry, seen: str) -> None:
    """Let an illegal list play. `seen` is the fingerprint of the list that the organiser was shown."""
    with lock_event(entry.event) as event:
        entry = event.entries.get(pk=entry.pk)
        if not entry.document or entry.fingerprint != seen:
            raise Refused(_("This player has just changed his list. Look at it again."))
        event.entries.filter(pk=entry.pk).update(admitted=True)
        mark_changed(event)


def set_dropped(*, entry: Entry, dropped: bool) -> None:
    """Drop a player from the next round on, or bring him back. His results stand."""
    with lock_event(entry.event) as event:
        event.entries.filter(pk=entry.pk).exclude(player="").update(dropped=dropped)
        redraw_games(matches_of(entry).exclude(state__in=Match.SETTLED))
        mark_changed(event)


def withdraw(*, entry: Entry, by_player: bool = False) -> None:
    """Remove a player who has no match, and drop one who has.

    A player who has read the others' lists is dropped too, or he could enter again with a new one.
    """
    with lock_event(entry.event) as event:
        rows = event.entries.filter(pk=entry.pk)
        if matches_of(entry).exists() or (by_player and event.lists_shown and entry.admitted):
            rows.update(dropped=True)
            redraw_games(matches_of(entry).exclude(state__in=Match.SETTLED))
        else:
            rows.delete()
        mark_changed(event)


def events_of(owner: Owner) -> QuerySet[Event]:
    return Event.objects.filter(pk__in=owner.organising.values("event").union(owner.entries.order_by().values("event")))


def recent_events(visitor: str) -> list[Event]:
    """Return the visitor's latest events. Those that he runs are marked `runs`."""
    running = Organiser.objects.filter(owner__key_hash=visitor)
    entered = Entry.objects.filter(owner__key_hash=visitor).order_by()
    events = Event.objects.filter(pk__in=running.values("event").union(entered.values("event")), deleted=None).defer(
        "pack"
    )
    return list(events.annotate(runs=Exists(running.filter(event=OuterRef("pk")))).order_by("-created")[:RECENT_EVENTS])


def hand_over(*, giver: Owner, taker: Owner) -> None:
    """Move an owner's desks and seats to another. Both owners and the giver's events are locked."""
    for desk in giver.organising.all():
        # Of two rows for one event the older stays, since the oldest is the first organiser's.
        taker.organising.filter(event=desk.event_id, pk__gt=desk.pk).delete()
    giver.organising.exclude(event__in=taker.organising.values("event")).update(owner=taker)
    giver.entries.update(owner=taker)
    Entry.objects.filter(band_owner=giver).update(band_owner=taker)


def leave(*, event: Event, owner: Owner) -> None:
    """Take an owner's name and list out of an event.

    His results stand. An event that nobody else has a stake in is erased.
    """
    removal.forget_prints([event.token])
    ran = event.organisers.filter(owner=owner).delete()[0]
    for entry in event.entries.filter(owner=owner):
        withdraw(entry=entry)
    event.entries.filter(owner=owner).update(
        owner=None, player="", document="", draft=None, roster=None, band_owner=None, claim_token=None
    )
    others = event.entries.exclude(player="") if event.matches.exists() else event.entries.exclude(owner=None)
    if ran and not event.organisers.exists() and not others.exists():
        event.delete()
    else:
        mark_changed(event)
