"""Loads an event of an archive as a copy with new links, which its owner runs."""

from collections import Counter
from functools import partial

from django.utils import timezone

from builder.archive.events import (
    ENTRY_FIELDS,
    EVENT_FIELDS,
    MATCH_FIELDS,
    PLAYERS,
    ArchivedEvent,
    ArchivedMatch,
    events_of,
    export_event,
)
from builder.archive.layout import (
    LOADED,
    ChangedMeanwhile,
    Outcome,
    Plan,
    without_belongings,
)
from builder.archive.lists import lists_of
from builder.events.services import store_ending
from builder.models import Entry, Event, Match, Organiser, Owner, Round
from builder.web.rate_limits import row_bytes
from rules import store
from rules.games import GAMES


def facts_in(event: ArchivedEvent) -> Counter[object]:
    """Return its entries, pairings and results, in a form that any two versions of an event can be compared by."""
    facts = Counter[object]()
    facts["declared over"] += event.ending == "declared"
    for entry in event.entries:
        facts.update((entry.player, name) for name in ("player", "admitted", "dropped") if getattr(entry, name))
        if entry.list and event.pairing != "league":
            facts[entry.player, without_belongings(entry.list)] += 1
    for match in event.matches:
        pairing = (match.round, *(event.entries[one].player for one in (match.first, match.second) if one is not None))
        facts[pairing] += 1
        if match.result:
            facts[pairing, match.result] += 1
            facts[pairing, "confirmed"] += match.confirmed
    return facts


def loaded_from(event: Event) -> tuple[str, tuple[int, ...], int]:
    """Read a copy's `key`: the source and the age of its archive, and its own version once that was loaded."""
    if not event.key.startswith(LOADED):
        # The copies that earlier releases made have no key, and start at version 0.
        return "", (), -1 if event.key else 0
    _loaded, source, *age, version = event.key.split(":")
    return source, tuple(map(int, age)), int(version)


def plan_event(archived: ArchivedEvent, owner: Owner) -> Plan:
    """Decide whether an archived event is added, updated or left alone.

    Only a copy that he runs, and that has not changed since it was loaded, is ever brought up to date.
    """
    events = list(events_of(owner).filter(game=archived.game, created=archived.created))
    facts, behind, held = facts_in(archived), None, False
    size = row_bytes(archived.as_text()) + row_bytes() * (len(archived.entries) + len(archived.matches))
    for event in events:
        current, (source, age, version) = export_event(event, owner), loaded_from(event)
        replaceable = event.version == version and event.organisers.filter(owner=owner).exists()
        if any(
            archived.source == one and archived.age <= its_age
            for one, its_age in ((source, age), (current.source, current.age))
        ):
            return Plan(Outcome.HELD)
        if source == archived.source and replaceable:
            if archived.but(source=current.source, age=current.age) == current:
                return Plan(Outcome.HELD, 0, [partial(mark_as_loaded, archived, event, event.version)])
            return Plan(Outcome.UPDATED, size, [partial(update_event, archived, event, owner)])
        # The two have no common source to tell which is newer, or both have changed.
        current_facts = facts_in(current)
        held = held or facts <= current_facts
        if replaceable and facts > current_facts and own_names(archived) == own_names(current):
            behind = event
    if held:
        return Plan(Outcome.HELD)
    if behind:
        return Plan(Outcome.UPDATED, size, [partial(update_event, archived, behind, owner)])
    return Plan(Outcome.COPIED if events else Outcome.ADDED, size, [partial(store_event, archived, owner)])


def own_names(event: ArchivedEvent) -> set[str]:
    return {entry.player for entry in event.entries if entry.own}


def mark_as_loaded(archived: ArchivedEvent, event: Event, version: int, **fields: object) -> None:
    key = LOADED + ":".join(map(str, (archived.source, *archived.age, version)))
    if not Event.objects.filter(pk=event.pk, version=event.version).update(key=key, version=version, **fields):
        raise ChangedMeanwhile


def store_event(archived: ArchivedEvent, owner: Owner) -> None:
    deleted = timezone.now() if archived.deleted else None
    event = Event.objects.create(deleted=deleted, **archived.model_dump(include=EVENT_FIELDS))
    Organiser.objects.create(event=event, owner=owner)
    mark_as_loaded(archived, event, event.version)
    store_entries(archived, event, owner)
    store_rounds(archived, event)


def update_event(archived: ArchivedEvent, event: Event, owner: Owner) -> None:
    deleted = event.deleted if archived.deleted else None
    mark_as_loaded(archived, event, event.version + 1, deleted=deleted, **archived.model_dump(include=EVENT_FIELDS))
    # Taking a result into a band's campaign changes no version, and must not be asked for a second time.
    taken = {
        name: list(event.matches.exclude(**{name: None}).values_list("created", name))
        for name in ("first_battle", "second_battle")
    }
    event.entries.all().delete()
    store_entries(archived, event, owner)
    store_rounds(archived, event)
    for name, numbers in taken.items():
        for created, number in numbers:
            event.matches.filter(created=created, **{name: None}).update(**{name: number})


def store_rounds(archived: ArchivedEvent, event: Event) -> None:
    """Replace the rounds of an event whose matches are stored."""
    details = {one.number: one.model_dump(exclude={"number"}) for one in archived.round_details}
    event.round_rows.all().delete()
    Round.objects.bulk_create(
        Round(event=event, number=number, published=True, **details.get(number, {}))
        for number in range(1, archived.rounds + 1)
    )
    if draft := archived.draft:
        ids = list(event.entries.values_list("pk", flat=True))
        pairs = [(ids[first], None if second is None else ids[second]) for first, second in draft.pairs]
        Round.objects.create(event=event, number=archived.rounds + 1, scenario=draft.scenario, draft=pairs)
    # Earlier releases did not store that a round robin was over.
    store_ending(event.pk)


def store_entries(archived: ArchivedEvent, event: Event, owner: Owner) -> None:
    """Store the entries of an event that has none, and their matches."""
    catalogue, entries = store.current(GAMES[archived.game]).digest, []
    for entry in archived.entries:
        row = Entry(
            event=event,
            created=event.created,
            document=entry.list,
            catalogue_id=catalogue,
            **entry.model_dump(include=ENTRY_FIELDS),
        )
        row.owner = owner if entry.own else None
        if entry.own and entry.band and event.is_league:
            row.roster = lists_of(owner).filter(created=entry.band).last()
        entries.append(row)
    by_place = dict(enumerate(Entry.objects.bulk_create(entries)))
    Match.objects.bulk_create(build_match(match, event, by_place) for match in archived.matches)


def build_match(archived: ArchivedMatch, event: Event, by_place: dict[int, Entry]) -> Match:
    players = {name: by_place.get(getattr(archived, name)) for name in PLAYERS}
    match = Match(event=event, state=archived.state, **players, **archived.model_dump(include=MATCH_FIELDS))
    if match.second and (result := archived.result):
        match.winner = result.winner
        match.first_score, match.second_score = result.scores or (None, None)
        match.disputed = archived.disputed if match.state == Match.State.DISPUTED else ""
        # Earlier releases did not store when a match was fought.
        match.fought = archived.fought or archived.created
    return match
