"""An event in an archive: all of it that its owner may see."""

import datetime
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr

from builder.archive.layout import Invalid, Language, Moment, Number, StoredText, without_belongings
from builder.events.services import (
    MOST_ENTRIES,
    MOST_LIST_BYTES,
    MOST_MATCHES,
    MOST_MINUTES,
    MOST_ROUNDS,
    MOST_SCORE,
    Format,
)
from builder.events.services.drafts import read_draft
from builder.models import Entry, Event, Match, Owner
from builder.models.events import MOST_DESCRIPTION
from builder.models.pack_sets import digest_of
from builder.packs import services as pack_services
from rules.document import Id, Ids, Name, NotAList, Part, Points, decode, without_nul
from rules.events.results import CODE, MatchResult
from rules.games import GAMES, read_stored, unknown

Round = Annotated[StrictInt, Field(ge=0, le=MOST_ROUNDS)]
Score = Annotated[StrictInt, Field(ge=0, le=MOST_SCORE)]
# A match names its players by their places among the entries.
PLAYERS = ("first", "second", "reporter")
MATCH_FIELDS = {"round", "table", "first_battle", "second_battle", "created"}
ENTRY_FIELDS = {"player", "faction", "illegal", "admitted", "dropped"}
EVENT_FIELDS = {"name", "created", "game", "pairing", "budget", "options", "waive", "pack", "deadline", "zone"}
EVENT_FIELDS |= {"closed", "rounds", "lists_shown", "language"}
EVENT_FIELDS |= {"date", "place", "description", "planned_rounds", "opposes_sides", "ending"}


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


class ArchivedMatch(Part):
    round: Round | None
    table: Number
    first: Number
    second: Number | None
    first_score: Score | None = None
    second_score: Score | None = None
    # Left out if the scores say it.
    winner: Literal["", "first", "draw", "second"] = ""
    confirmed: StrictBool = False
    reporter: Number | None = None
    proposer: Number | None = None
    disputed: Annotated[str, Field(pattern=f"^({CODE})?$", max_length=16)] = ""
    first_battle: Number | None = None
    second_battle: Number | None = None
    created: Moment
    fought: Moment | None = None

    @property
    def result(self) -> MatchResult | None:
        if self.first_score is not None and self.second_score is not None:
            return MatchResult.from_scores(self.first_score, self.second_score)
        return MatchResult(self.winner) if self.winner else None

    @property
    def state(self) -> str:
        """Its state in a copy, until a game on two phones is tied to it."""
        if self.second is None:
            return Match.State.BYE
        if self.result is None:
            return Match.State.READY if self.proposer is None else Match.State.PROPOSED
        if self.confirmed:
            return Match.State.CONFIRMED
        return Match.State.DISPUTED if self.disputed else Match.State.REPORTED


class ArchivedRound(Part):
    number: Round
    scenario: Id = ""
    minutes: Annotated[StrictInt, Field(ge=1, le=MOST_MINUTES)] | None = None
    clock_ends: Moment | None = None


class ArchivedDraft(Part):
    """The round that the organiser has paired and not published. Players are named by their places."""

    scenario: Id = ""
    pairs: Annotated[tuple[tuple[Number, Number | None], ...], Field(max_length=MOST_ENTRIES)]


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
    language: Language = ""
    closed: StrictBool = False
    rounds: Round = 0
    lists_shown: StrictBool = False
    date: datetime.date | None = None
    place: Name = ""
    description: Annotated[StrictStr, Field(max_length=MOST_DESCRIPTION), AfterValidator(without_nul)] = ""
    planned_rounds: Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)] | None = None
    opposes_sides: StrictBool = False
    ending: Literal["", "played", "declared"] = ""
    # Only the published rounds that have a scenario or have had a clock.
    round_details: Annotated[tuple[ArchivedRound, ...], Field(max_length=MOST_ROUNDS)] = ()
    # Only in an organiser's archive.
    draft: ArchivedDraft | None = None
    deleted: StrictBool = False
    entries: Annotated[tuple[ArchivedEntry, ...], Field(max_length=MOST_ENTRIES)] = ()
    matches: Annotated[tuple[ArchivedMatch, ...], Field(max_length=MOST_MATCHES)] = ()
    # The same for all the archives that one person takes of one event, and unlike those of its copies.
    source: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    # The event's version, then the time of the download in microseconds: a league's bands change with no new version.
    age: tuple[Number, Annotated[StrictInt, Field(ge=0, lt=10**17)]] = (0, 0)


def events_of(owner: Owner) -> QuerySet[Event]:
    """Return the events that he runs, in the bin or not, and those that he has entered."""
    entered = owner.entries.filter(event__deleted=None).order_by().values("event")
    return Event.objects.filter(pk__in=owner.organising.values("event").union(entered)).order_by("pk")


def export_entry(entry: Entry, owner: Owner, *, sees_lists: bool) -> dict[str, object]:
    own = entry.owner_id == owner.pk
    # A seat that was handed to him does not bring its band.
    owns_list = own and entry.band_owner_id in (None, owner.pk)
    content = {name: getattr(entry, name) for name in ENTRY_FIELDS} | {"own": own}
    if entry.lost_band and not own:
        return content | {"player": "", "dropped": True}
    if not (own or sees_lists):
        return content | {"faction": ""}
    text = entry.document
    if entry.band:
        # A live band goes as it stands today, without its ledger.
        terms = Format(entry.event)
        live = terms.judged(terms.reading_of(entry).document).document.but(packs=()).as_text()
        text = live if len(live) <= MOST_LIST_BYTES else text
        content["band"] = entry.band.created if owns_list else None
    return content | {"list": text if owns_list else without_belongings(text)}


def export_match(match: Match, places: dict[int | None, int | None], *, sees_result: bool) -> dict[str, object]:
    content = {name: getattr(match, name) for name in MATCH_FIELDS}
    content |= {"first": places[match.first_id], "second": places[match.second_id], "confirmed": match.confirmed}
    if match.state == Match.State.PROPOSED:
        content["proposer"] = content["first"]
    if match.result and sees_result:
        content |= {name: getattr(match, name) for name in ("first_score", "second_score", "disputed", "fought")}
        content |= {"winner": "" if match.scores else match.winner, "reporter": places.get(match.reporter_id)}
    return content


def export_draft(event: Event, entries: list[Entry]) -> dict[str, object] | None:
    places = {entry.pk: place for place, entry in enumerate(entries) if entry.admitted}
    row = event.round_rows.filter(number=event.rounds + 1).first()
    if row is None or not (pairs := read_draft(event, places)):
        return None
    return {"scenario": row.scenario, "pairs": [(places[first], places.get(second or 0)) for first, second in pairs]}


def export_event(event: Event, owner: Owner) -> ArchivedEvent:
    runs = event.organisers.filter(owner=owner).exists()
    entries = [entry for entry in event.entries.all() if runs or entry.admitted or entry.owner_id == owner.pk]
    own = sorted(entry.pk for entry in entries if entry.owner_id == owner.pk)
    places: dict[int | None, int | None] = {None: None} | {entry.pk: place for place, entry in enumerate(entries)}
    matches = []
    for match in event.matches.all():
        # What two players have not agreed yet is for them and the organiser.
        concerned = runs or match.first_id in own or match.second_id in own
        # The rows are read without a lock, so a match may be newer than the event and its entries.
        known = (match.round or 0) <= event.rounds and match.first_id in places and match.second_id in places
        if known and (concerned or match.state != Match.State.PROPOSED):
            matches.append(export_match(match, places, sees_result=concerned or match.confirmed))
    content = {name: getattr(event, name) for name in EVENT_FIELDS}
    content["entries"] = [export_entry(entry, owner, sees_lists=runs or event.shows_lists) for entry in entries]
    detailed = event.round_rows.filter(number__lte=event.rounds).exclude(scenario="", minutes=None)
    content["round_details"] = list(detailed.values(*ArchivedRound.model_fields))
    content["draft"] = export_draft(event, entries) if runs else None
    content["source"] = digest_of(f"{event.token} {runs} {own}")[:16]
    content["age"] = event.version, round(timezone.now().timestamp() * 10**6)
    return ArchivedEvent.read(content | {"matches": matches, "deleted": event.deleted is not None})


def from_format_2(content: dict[str, Any]) -> dict[str, Any]:
    """Convert an event whose matches are arrays, with a league's dates and battle numbers apart in `battles`."""
    event: dict[str, Any] = content | {
        "source": digest_of(ascii(content))[:16],
        "lists_shown": bool(content.get("rounds")),
        "matches": [],
    }
    rows = content.get("matches", [])
    battles = event.pop("battles", None) or [(content.get("created"), None, None)] * len(rows)
    for (number, table, first, second, scores), (created, *numbers) in zip(rows, battles, strict=True):
        match = {"round": number, "table": table, "first": first, "second": second, "created": created}
        match |= zip(("first_score", "second_score"), scores or (None, None), strict=True)
        match |= zip(("first_battle", "second_battle"), numbers, strict=True)
        event["matches"].append(match | {"confirmed": second is None or scores is not None})
    return event


def check_event(content: object) -> ArchivedEvent:
    try:
        content = from_format_2(content) if isinstance(content, dict) and "source" not in content else content
    except (TypeError, ValueError) as error:
        raise Invalid("matches") from error
    archived = ArchivedEvent.read(content)
    if (game := GAMES.get(archived.game)) is None:
        raise unknown("game", archived.game, list(GAMES))
    entries = []
    for entry in archived.entries:
        document = read_stored(entry.list) if entry.list else None
        if document and document.game != game.id:
            raise NotAList(_("This list is for another game."))
        entries.append(entry.but(list=document.as_text()) if document else entry)
    admitted = {None} | {place for place, entry in enumerate(entries) if entry.admitted}
    for index, match in enumerate(archived.matches):
        seated = (
            match.first != match.second and {match.proposer, *(getattr(match, name) for name in PLAYERS)} <= admitted
        )
        if (
            not seated
            or (match.round or 0) > archived.rounds
            or (match.confirmed and match.second is not None and match.result is None)
        ):
            raise Invalid(f"matches[{index}]")
    drafted = [place for pair in archived.draft.pairs for place in pair if place is not None] if archived.draft else []
    if len(set(drafted) & admitted) != len(drafted) or (drafted and archived.pairing == "league"):
        raise Invalid("draft")
    try:
        zone = ZoneInfo(archived.zone).key if archived.zone or archived.deadline else ""
    except (KeyError, ValueError, OSError):
        # Not every host knows every zone, and the moment stays the same.
        zone = "UTC"
    pack = archived.pack and pack_services.text_to_store(game.packing.format.read(decode(archived.pack)))
    return archived.but(zone=zone, pack=pack, entries=tuple(entries))
