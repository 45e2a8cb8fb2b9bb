"""An event in an archive: all of it that its owner may see. Loaded, it is a copy with new links, which he runs."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field, StrictBool, StrictInt

from builder.archive.layout import Moment, StoredText
from builder.events.services import MOST_ENTRIES, MOST_LIST_BYTES, MOST_MATCHES, MOST_ROUNDS, MOST_SCORE, Format
from builder.models import Entry, Event, Match, Organiser, Owner, Roster
from builder.models.pack_sets import digest_of
from builder.packs import services as pack_services
from builder.web.rate_limits import weight
from rules import store
from rules.campaigns import MAX_AMOUNT
from rules.document import Id, Ids, Name, NotAList, Part, Points, at, decode
from rules.games import GAMES, read_stored, unknown

Round = Annotated[StrictInt, Field(ge=0, le=MOST_ROUNDS)]
Place = Annotated[StrictInt, Field(ge=0, le=MOST_ENTRIES)]
Score = Annotated[StrictInt, Field(ge=0, le=MOST_SCORE)]
# Round, table, the two players' places among the entries, and confirmed scores. Not an object, since there are many.
ArchivedMatch = tuple[Round | None, Place, Place, Place | None, tuple[Score, Score] | None]
Battle = Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT)]
# Of a league's match: when it was arranged, and its number in each band's campaign.
ArchivedBattle = tuple[Moment, Battle | None, Battle | None]


class ArchivedEntry(Part):
    player: Name
    list: Annotated[str, Field(max_length=MOST_LIST_BYTES)] = ""
    faction: Id = ""
    own: StrictBool = False
    illegal: StrictBool = False
    admitted: StrictBool = False
    dropped: StrictBool = False
    # When his own live band was created, which is how it is found among his lists.
    band: Moment | None = None


class ArchivedEvent(Part):
    name: Name
    created: Moment
    game: Id
    pairing: Literal["swiss", "round-robin", "league"]
    budget: Points | None
    options: Ids = ()
    waive: Ids = ()
    pack: StoredText = ""
    deadline: Moment | None = None
    zone: Id = ""
    closed: StrictBool = False
    rounds: Round = 0
    entries: Annotated[tuple[ArchivedEntry, ...], Field(max_length=MOST_ENTRIES)] = ()
    matches: Annotated[tuple[ArchivedMatch, ...], Field(max_length=MOST_MATCHES)] = ()
    # In a league, one for each match.
    battles: Annotated[tuple[ArchivedBattle, ...], Field(max_length=MOST_MATCHES)] = ()

    @property
    def weight(self) -> int:
        rows = sum(weight(entry.player, entry.list) for entry in self.entries) + weight() * (1 + len(self.matches))
        return weight(self.name, self.pack, *self.options, *self.waive) + rows


PLAIN = [name for name in ArchivedEvent.model_fields if name not in ("entries", "matches", "battles")]
MARKS = ("player", "illegal", "admitted", "dropped")


def event_identity(event: Event | ArchivedEvent) -> str:
    """The same for an event and its copies, whatever has happened in them since."""
    return digest_of(f"{event.game} {event.created.timestamp()}")


def league_fields(entry: Entry, *, own: bool) -> dict[str, object]:
    """A live band goes as it stands today, without its ledger."""
    if entry.lost_band and not own:
        return {"player": "", "list": "", "dropped": True}
    if entry.roster is None or entry.lost_band:
        return {}
    terms = Format(entry.event)
    text = terms.judged(terms.reading_of(entry).document).document.but(packs=()).as_text()
    return ({"list": text} if len(text) <= MOST_LIST_BYTES else {}) | ({"band": entry.roster.created} if own else {})


def band_of(entry: ArchivedEntry, owner: Owner) -> Roster | None:
    return owner.rosters.filter(created=entry.band).order_by("-pk").first() if entry.own and entry.band else None


def archived(event: Event, owner: Owner) -> ArchivedEvent:
    runs, matches = event.organisers.filter(owner=owner).exists(), list(event.matches.filter(proposer=None))
    entries = [entry for entry in event.entries.all() if runs or entry.admitted or entry.owner_id == owner.pk]
    places = {entry.pk: place for place, entry in enumerate(entries)}
    content = {name: getattr(event, name) for name in PLAIN}
    content["entries"] = [
        {name: getattr(entry, name) for name in MARKS}
        | {"own": (own := entry.owner_id == owner.pk)}
        | ({"list": entry.document, "faction": entry.faction} if own or runs or event.shows_lists else {})
        | league_fields(entry, own=own)
        for entry in entries
    ]
    matches = [
        one for one in matches if (one.round or 0) <= event.rounds and {one.first_id, one.second_id} <= {*places, None}
    ]
    if event.is_league:
        content["battles"] = [(one.created, one.first_battle, one.second_battle) for one in matches]
    content["matches"] = [
        (
            one.round,
            one.table,
            places[one.first_id],
            places.get(one.second_id or 0),
            one.scores if one.confirmed else None,
        )
        for one in matches
    ]
    return ArchivedEvent.read(content)


def checked_event(content: object) -> ArchivedEvent:
    kept = ArchivedEvent.read(content)
    if (game := GAMES.get(kept.game)) is None:
        raise unknown("game", kept.game, list(GAMES))
    documents = [read_stored(entry.list) if entry.list else None for entry in kept.entries]
    if any(document and document.game != game.id for document in documents):
        raise NotAList(_("This list is for another game."))
    admitted = {place for place, entry in enumerate(kept.entries) if entry.admitted}
    for index, (number, _table, first, second, _scores) in enumerate(kept.matches):
        if first == second or not {first, second} <= {*admitted, None} or (number or 0) > kept.rounds:
            raise NotAList(at(f"matches[{index}]", _("this value is not valid.")))
    if kept.battles and len(kept.battles) != len(kept.matches):
        raise NotAList(at("battles", _("this value is not valid.")))
    try:
        zone = ZoneInfo(kept.zone).key if kept.zone or kept.deadline else ""
    except (KeyError, ValueError, OSError):
        # Not every host knows every zone, and the moment stays the same.
        zone = "UTC"
    pack = kept.pack and pack_services.text_to_store(game.packing.format.read(decode(kept.pack)))
    entries = (
        entry.but(list=document.as_text()) if document else entry
        for entry, document in zip(kept.entries, documents, strict=True)
    )
    return kept.but(zone=zone, pack=pack, entries=tuple(entries))


def store_event(kept: ArchivedEvent, owner: Owner) -> None:
    event = Event.objects.create(lists_shown=kept.rounds > 0, **{name: getattr(kept, name) for name in PLAIN})
    Organiser.objects.create(event=event, owner=owner)
    catalogue = store.current(GAMES[kept.game]).digest
    entries = Entry.objects.bulk_create(
        Entry(
            event=event,
            owner=owner if entry.own else None,
            roster=band_of(entry, owner) if event.is_league else None,
            created=event.created,
            document=entry.list,
            faction=entry.faction,
            catalogue_id=catalogue,
            **{name: getattr(entry, name) for name in MARKS},
        )
        for entry in kept.entries
    )
    battles = kept.battles or [(timezone.now(), None, None)] * len(kept.matches)
    Match.objects.bulk_create(
        Match(
            event=event,
            round=number,
            table=table,
            first=entries[first],
            second=None if second is None else entries[second],
            first_score=scores[0] if scores else None,
            second_score=scores[1] if scores else None,
            confirmed=second is None or scores is not None,
            created=battle[0],
            first_battle=battle[1],
            second_battle=battle[2],
        )
        for (number, table, first, second, scores), battle in zip(kept.matches, battles, strict=True)
    )
