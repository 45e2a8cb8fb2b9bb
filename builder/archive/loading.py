"""Stores a checked archive in short transactions, so that nobody waits for it.

Whatever could refuse it is settled first. A list gets its links last: until then it is on no page, and is marked as
deleted so that it expires. Loading the archive again, or its next part, takes it up where it stopped.
"""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from builder.accounts.services import merged
from builder.archive.events import event_identity, store_event
from builder.archive.layout import ArchivedBattle
from builder.archive.reading import Archive, CheckedList, Put, Row, battle_identity
from builder.events.services import events_of
from builder.lists import ledger
from builder.lists.belongings import within_limits
from builder.lists.locks import TURN, hold_owner, let_others_write
from builder.models import Battle, Link, Owner, PackSet, Revision, Roster, Seat
from builder.models.pack_sets import digest_of
from builder.packs import services as pack_services
from builder.web import rate_limits
from rules import store
from rules.document import NotAList
from rules.games import GAMES

# The start of the key of a loaded list's first revision.
LOADED = "archive:"
# Yields wherever the transaction may end.
Steps = Iterator[bool]


def key_for(*identity: object) -> str:
    return f"{LOADED}{digest_of(repr(identity))[:48]}"


def new_lists(archive: Archive, owner: Owner) -> dict[str, CheckedList]:
    """By key, those that the owner lacks. Twins are told apart by their rank."""
    dates = {kept.heading.created for kept in archive.lists}
    finished = owner.rosters.filter(links__kind=Link.Kind.LIVE).distinct().values_list("created", "head")
    held: Counter[tuple[datetime, str]] = Counter(
        (created, digest_of(Revision.objects.get(pk=head).document)) for created, head in finished if created in dates
    )
    new, met = {}, Counter[tuple[datetime, str]]()
    for kept in archive.lists:
        identity = kept.heading.created, kept.latest
        met[identity] += 1
        if met[identity] > held[identity]:
            rank = 0 if kept.heading.stretch else met[identity]
            new[key_for(kept.heading.created.isoformat(), kept.latest, kept.game, rank)] = kept
    return new


def new_battles(archive: Archive, owner: Owner) -> dict[str, Put]:
    battles = Battle.objects.filter(pk__in=owner.seats.values("battle")).prefetch_related("seats")
    held = Counter(
        battle_identity(battle.name, (seat.document for seat in battle.seats.all()))
        for battle in (battles.iterator(chunk_size=10) if archive.battles else ())
    )
    new, met = {}, Counter[str]()
    for battle in archive.battles:
        met[battle.identity] += 1
        if met[battle.identity] > held[battle.identity]:
            new[key_for(battle.identity, met[battle.identity])] = battle
    return new


def new_events(archive: Archive, owner: Owner) -> list[Put]:
    held = {event_identity(event) for event in events_of(owner).only("game", "created")}
    return list({put.identity: put for put in archive.events if put.identity not in held}.values())


def store_events(archive: Archive, owner: Owner, events: list[Put]) -> Steps:
    for put in events:
        kept = archive.get(put.place)
        if not events_of(owner).filter(game=kept.game, created=kept.created).exists():
            store_event(kept, owner)
        yield True


def unfinished(owner: Owner) -> dict[str | None, tuple[int, int]]:
    """By key, the id of each list that is partly loaded, and how many revisions it has."""
    firsts = Revision.objects.filter(roster__in=owner.rosters.filter(links=None), number=1)
    return {key: (pk, count) for key, pk, count in firsts.values_list("key", "roster", "roster__head__number")}


def store_revisions(
    archive: Archive, kept: CheckedList, roster: Roster, key: str, rows: list[tuple[int, Row]], held: set[str]
) -> None:
    wanted = {row.packs for _number, row in rows if row.packs} - held
    PackSet.objects.bulk_create(
        PackSet(roster=roster, digest=digest, text=archive.get(archive.pack_sets[digest])) for digest in wanted
    )
    held |= wanted
    catalogue = store.current(GAMES[kept.game]).digest
    # Undoing a campaign's step would charge for it. Only a history's last stretch says whether it is a campaign's.
    undoable = not kept.lines and (kept.heading.stretch is None or kept.heading.stretch.last)
    revisions = Revision.objects.bulk_create(
        Revision(
            roster=roster,
            number=number,
            document=row.text,
            packs=row.packs,
            catalogue_id=catalogue,
            created=row.created,
            key=key if number == 1 else None,
            undo_to=number - 1 if undoable and number > 1 else None,
        )
        for number, row in rows
    )
    Roster.objects.filter(pk=roster.pk).update(head=revisions[-1])


def store_list(archive: Archive, kept: CheckedList, owner: Owner, key: str, begun: int | None) -> Steps:
    heading, stored, written, held = kept.heading, 0, 0, set[str]()
    if begun is None:
        roster = Roster.objects.create(owner=owner, created=heading.created, deleted=timezone.now())
    else:
        roster = Roster.objects.get(pk=begun)
        stored, written = roster.latest.number, roster.lines.count()
        held = set(roster.pack_sets.values_list("digest", flat=True))
    first = heading.stretch.before + 1 if heading.stretch else 1
    for place in kept.revisions:
        portion: list[Row] = archive.get(place)
        if rows := [(number, row) for number, row in enumerate(portion, first) if number > stored]:
            store_revisions(archive, kept, roster, key, rows, held)
        first += len(portion)
        yield True
    for place in kept.lines:
        lines = archive.get(place)
        ledger.write(roster, lines[written:], after=None)
        written = max(written - len(lines), 0)
        yield True
    if (heading.stretch is None or heading.stretch.last) and not (begun and roster.links.exists()):
        deleted = timezone.now() if heading.deleted else None
        Roster.objects.filter(pk=roster.pk).update(deleted=deleted, words=archive.get(kept.words))
        Link.objects.bulk_create(Link(roster=roster, kind=kind) for kind in (Link.Kind.EDIT, Link.Kind.LIVE))
        yield True


def store_the_rest(archive: Archive, owner: Owner, packs: list[Put], battles: dict[str, Put]) -> Steps:
    fresh = Owner.objects.get(pk=owner.pk)
    fresh.belongings = within_limits(merged(fresh.belongings, archive.belongings))
    fresh.save(update_fields=["belongings"])
    for put in packs:
        game, pack = archive.get(put.place)
        pack_services.keep(owner=owner, game=GAMES[game], pack=pack)
        yield True
    for key, put in battles.items():
        if not owner.battles.filter(key=key).exists():
            kept: ArchivedBattle = archive.get(put.place)
            battle = Battle.objects.create(game=kept.game, terms=kept.terms, name=kept.name, host=owner, key=key)
            Seat.objects.bulk_create(
                Seat(battle=battle, side=side, player=owner, document=text) for side, text in enumerate(kept.documents)
            )
        yield True


def last_revision() -> int:
    return int(Revision.objects.aggregate(last=Max("pk", default=0))["last"])


def in_turns(steps: Steps, owner: Owner, since: int) -> None:
    """Stops if another process has loaded lists for this owner `since` that revision: they may be the same ones."""
    while True:
        with transaction.atomic():
            hold_owner(owner)
            if Revision.objects.filter(pk__gt=since, key__startswith=LOADED, roster__owner=owner).exists():
                raise rate_limits.OverLimit(_("Another of your archives is being loaded."), 60)
            end = time.monotonic() + TURN
            if not any(time.monotonic() > end for _step in steps):
                return
            since = last_revision()
        let_others_write()


def load(*, archive: Archive, owner: Owner) -> int:
    """Returns how many lists are new. An archive that is refused, or was loaded before, adds nothing."""
    since = last_revision()
    lists, battles, begun = new_lists(archive, owner), new_battles(archive, owner), unfinished(owner)
    stretches = {key: kept.heading.stretch for key, kept in lists.items() if kept.heading.stretch}
    if any(stretch.before > begun.get(key, (0, 0))[1] for key, stretch in stretches.items()):
        raise NotAList(_("This part of an archive follows another. Load the parts in order."))
    own_packs = set(owner.packs.values_list("pack_id", flat=True))
    packs = [pack for pack in archive.packs if pack.identity not in own_packs]
    events = new_events(archive, owner)

    size = sum(kept.weight for kept in lists.values()) + sum(put.weight for put in (*packs, *events, *battles.values()))
    if merged(owner.belongings, archive.belongings) != owner.belongings:
        size += rate_limits.weight(archive.belongings)
    each_list = (store_list(archive, kept, owner, key, begun.get(key, (None,))[0]) for key, kept in lists.items())
    # By its bytes alone: an archive may hold more lists than one may create in an hour.
    with rate_limits.paid_in_advance(size):
        rest = store_the_rest(archive, owner, packs, battles)
        # Events last, so that a league finds its band.
        in_turns(chain(rest, chain.from_iterable(each_list), store_events(archive, owner, events)), owner, since)
    return len(lists) - sum(not stretch.last for stretch in stretches.values())
