"""The API's calls for events."""

import datetime
import hashlib
import secrets
from typing import Annotated, Any, Literal, TypeVar

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import StrictInt

from builder import links
from builder.api import schemas
from builder.events import services as event_services
from builder.events.services import results, rounds
from builder.models import Event, Match
from builder.web.requests import whole_number
from rules import store
from rules.document import Id, Ids, Name, NotAList, Part, Points, at, decode
from rules.events.results import DRAW, FIRST, SECOND, MatchResult
from rules.games import GAMES, read_stored, typed, unknown

router = Router(tags=["events"])
Body = TypeVar("Body", bound=Part)
Score = Annotated[StrictInt, Field(ge=0, le=event_services.MOST_SCORE)]
# Whoever knows a key can have its event's tokens, so it must be too long to guess.
SHORTEST_KEY = 16
# A script knows a confirmed result by its scores, so one that has none still says who won by them.
UNSCORED = {FIRST: (1, 0), DRAW: (0, 0), SECOND: (0, 1)}
PROBLEMS = dict.fromkeys((400, 401, 403, 404, 409, 413, 429, 503), schemas.Problem)


class NewEvent(Part):
    name: Name
    game: Id
    budget: Points | None = None
    options: Ids = ()
    waive: Ids = ()
    pairing: Literal["swiss", "round-robin", "league"] = "swiss"
    planned_rounds: Annotated[StrictInt, Field(ge=1, le=event_services.MOST_ROUNDS)] | None = None


class NewEntry(Part):
    player: Name
    list: dict[str, Any]


class Scores(Part):
    scores: Annotated[tuple[Score, ...], Field(min_length=2, max_length=2)]


class Created(Schema):
    id: str
    url: str
    join_token: str
    join_url: str
    organiser_token: str
    organiser_url: str


class Entered(Schema):
    id: int
    result: schemas.Result


class Illegal(schemas.Problem):
    result: schemas.Result


class Table(Schema):
    id: int
    entries: list[int | None] = Field(description="The second is null for a bye.")
    scores: list[int] | None = Field(description="Null until the result is confirmed, and for a bye.")
    scored: bool = Field(False, description="False if only the winner was given: `scores` is then 1–0, 0–0 or 0–1.")
    state: str = Field("", description=", ".join(Match.State.values))


class Round(Schema):
    number: int
    matches: list[Table]


class Entrant(Schema):
    id: int
    player: str
    dropped: bool
    legal: bool
    list: dict[str, Any] | None = Field(None, description="From the first round on, without the event's pack.")


class Ranked(Schema):
    entry: int
    points: int
    rank: int
    opponents_points: int
    difference: int
    won: int = Field(description="Byes included.")
    byes: int
    rating: int | None = Field(description="A band's, in a league.")


class Shown(Schema):
    name: str
    game: str
    budget: int | None
    options: list[str]
    waive: list[str]
    pairing: str
    date: datetime.date | None
    place: str
    description: str
    planned_rounds: int | None
    open: bool
    over: bool
    entries: list[Entrant]
    rounds: list[Round]
    matches: list[Table] = Field(description="A league's battles, once both players have agreed to them.")
    standings: list[Ranked]


class EventToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> str:
        return token


def body(kind: type[Part]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": kind.model_json_schema()}}}}


def posted(request: HttpRequest, kind: type[Body]) -> Body:
    try:
        return kind.read(decode(request.body))
    except RequestDataTooBig as error:
        raise HttpError(413, _("The list is too large: the limit is 1 MB.")) from error


def filled(field: str, text: str) -> str:
    if not text.strip():
        raise NotAList(at(field, _("this field is required.")))
    return text.strip()


def event_at(token: str) -> Event:
    if token.isalnum() and (event := Event.objects.filter(token=token, deleted=None).first()):
        return event
    raise HttpError(404, _("There is no event with this id."))


def holds(request: HttpRequest, token: str) -> bool:
    return secrets.compare_digest(ascii(getattr(request, "auth", "")), ascii(token))


def organised(request: HttpRequest, token: str) -> Event:
    if not holds(request, (event := event_at(token)).organiser_token):
        raise HttpError(403, _("This is not the event’s organiser token."))
    return event


def table(match: Match) -> dict[str, object]:
    return {
        "id": match.pk,
        "entries": [match.first_id, match.second_id],
        "scores": (match.scores or UNSCORED.get(match.winner)) if match.confirmed else None,
        "scored": match.confirmed and match.scores is not None,
        "state": match.state,
    }


def secret_key(request: HttpRequest) -> str | None:
    if (key := request.headers.get("Idempotency-Key")) is None:
        return None
    if len(key) < SHORTEST_KEY:
        raise NotAList(at("Idempotency-Key", _("this must be a secret of at least 16 characters.")))
    return hashlib.sha256(ascii(key).encode() + request.body).hexdigest()


@router.post("", response={201: Created, **PROBLEMS}, openapi_extra=body(NewEvent), summary="Make an event")
def create(request: HttpRequest) -> HttpResponse:
    """Sent again with the same `Idempotency-Key` header, it gives the same event."""
    asked = posted(request, NewEvent)
    if (game := GAMES.get(asked.game)) is None:
        raise unknown("game", asked.game, list(GAMES))
    catalogue = store.current(game)
    options, waivable = [row.id for row in catalogue.options], [row.id for row in catalogue.checks if row.waivable]
    for field, given, known in (("options", asked.options, options), ("waive", asked.waive, waivable)):
        if strange := [name for name in given if name not in known]:
            raise unknown(field, strange[0], known)
    event = event_services.create(
        name=filled("name", asked.name),
        game=game,
        pairing=asked.pairing,
        budget=asked.budget if "budget" in asked.model_fields_set else event_services.empty_list(game).budget,
        options=asked.options,
        waive=asked.waive,
        planned_rounds=asked.planned_rounds,
        organiser=None,
        key=secret_key(request),
    )
    made = {
        "id": event.token,
        "url": links.absolute(request, "event", event.token),
        "join_token": event.join_token,
        "join_url": links.absolute(request, "enter-event", event.join_token),
        "organiser_token": event.organiser_token,
        "organiser_url": links.absolute(request, "organiser-link", event.organiser_token),
    }
    return JsonResponse(made, status=201)


@router.post(
    "/{id}/entries",
    auth=EventToken(),
    response={201: Entered, 422: Illegal, **PROBLEMS},
    openapi_extra=body(NewEntry),
    summary="Enter a player",
)
def enter(request: HttpRequest, id: str) -> HttpResponse:
    """With the join token or, even once entries are closed, the organiser's. The event's format judges the list."""
    event = event_at(id)
    by_organiser = holds(request, event.organiser_token)
    if not (by_organiser or holds(request, event.join_token)):
        raise HttpError(403, _("This is not the event’s join token."))
    asked, terms = posted(request, NewEntry), event_services.Format(event)
    player, judged = filled("player", asked.player), terms.judged(typed(asked.list))
    if judged.document.faction not in terms.catalogue.faction_ids and not asked.list.get("packs"):
        raise unknown("faction", judged.document.faction, sorted(terms.catalogue.faction_ids))
    # Its size first, which takes no time to judge.
    event_services.text_to_store(judged)
    result = judged.sheet.result
    if not result.legal:
        refusal = {"error": _("This list is not legal for this event"), "result": result.as_json()}
        return JsonResponse(refusal, status=422)
    entry = event_services.enter(event=event, player=player, judged=judged, by_organiser=by_organiser)
    return JsonResponse({"id": entry.pk, "result": result.as_json()}, status=201)


@router.post("/{id}/rounds", auth=EventToken(), response={201: Round, **PROBLEMS}, summary="Pair the next round")
def pair(request: HttpRequest, id: str) -> HttpResponse:
    matches = rounds.pair_round(event=organised(request, id))
    return JsonResponse({"number": matches[0].round, "matches": [table(match) for match in matches]}, status=201)


@router.put(
    "/{id}/matches/{match}",
    auth=EventToken(),
    response={200: Table, **PROBLEMS},
    openapi_extra=body(Scores),
    summary="Set or correct a result",
)
def set_result(request: HttpRequest, id: str, match: str) -> HttpResponse:
    if (found := organised(request, id).matches.filter(pk=whole_number(match)).first()) is None:
        raise HttpError(404, _("This event has no match with this id."))
    result = MatchResult.from_scores(*posted(request, Scores).scores)
    return JsonResponse(table(results.report(match=found, by=None, result=result)))


def public_list(text: str) -> dict[str, Any]:
    """Return an entry's list without the boxes that earlier releases stored in it."""
    return read_stored(text).without_belongings().as_json()


@router.get("/{id}", response={200: Shown, 404: schemas.Problem}, summary="Read an event")
def fetch(request: HttpRequest, id: str) -> HttpResponse:
    event = event_at(id)
    matches, entries = list(event.matches.all()), [one for one in event_services.entries_of(event) if one.admitted]
    shown = {name: getattr(event, name) for name in ("name", "game", "budget", "options", "waive", "pairing")}
    shown |= {name: getattr(event, name) for name in ("date", "place", "description", "planned_rounds")}
    shown["open"], shown["over"] = event.is_open, event.is_over
    shown["entries"] = [
        {"id": entry.pk, "player": entry.name, "dropped": entry.dropped, "legal": not entry.illegal}
        | ({"list": public_list(entry.document)} if event.lists_shown and entry.document else {})
        for entry in entries
    ]
    shown["rounds"] = [
        {"number": number, "matches": [table(match) for match in matches if match.round == number]}
        for number in range(1, event.rounds + 1)
    ]
    shown["matches"] = [table(one) for one in matches if one.round is None and one.state != Match.State.PROPOSED]
    shown["standings"] = [
        {"entry": row.player, "rating": rating, "won": row.won + row.byes}
        | {name: getattr(row, name) for name in ("points", "rank", "opponents_points", "difference", "byes")}
        for row, rating in rounds.ranking_of(event, entries, matches)
    ]
    return JsonResponse(shown)
