"""Starting a game, and reading where it stands.

A shared game is two games with one `meeting`, each with its own taps. Each side holds its whole score, and outlives
the other. Dials are only ever added, since stored games name them.
"""

import json
import logging
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder import links
from builder.models import Battle, Line, Link, Match, Owner, Play, Revision, Roster, new_token
from builder.reading import Reading, read
from builder.reading.overview import Allowance, read_title_only
from builder.services import lock_roster
from builder.services.locks import lock_owner
from builder.web import rate_limits
from builder.web.owners import key_hash
from rules import store
from rules.common.caches import sized_cache
from rules.document import Document
from rules.edits import Refused
from rules.events.results import MatchResult
from rules.games import GAMES, game_of, typed
from rules.play.campaigns import Played
from rules.play.scenarios import NextRound
from rules.play.tracker import FinalScore, State, Terms, Tracker, View
from rules.sheet import Heading
from rules.ui.trackers import find_tracker_kind

logger = logging.getLogger(__name__)

MAX_TAPS = 5000
MAX_DIALS = 2000
MAX_SETUP = 200_000
# Few players tap the end of a game, so one that began longer ago than this counts as left.
LEFT_AFTER = timedelta(days=7)


class Party(NamedTuple):
    """One side of a shared game: its player, his list as handed in, and the catalogue that it is read against."""

    owner: Owner
    document: Document
    digest: str


# What a shared game is played for.
Venue = Match | Battle


class TooLarge(Refused):
    def __init__(self) -> None:
        super().__init__(_("This is too large for play mode. Print it instead."))


def require_playable(document: Document) -> None:
    """Raise `TooLarge` if a list is too long for play mode.

    Cheap, so that it comes before the list is judged. The whole set-up is measured afterwards.
    """
    if len(document.as_text()) > MAX_SETUP:
        raise TooLarge


def set_up(play: Play, setup: dict[str, object]) -> Play:
    """Store the set-up in a new game, or raise `TooLarge`. It is done before any lock is taken."""
    play.setup = json.dumps(setup)
    if len(play.setup) > MAX_SETUP or len(tracker_of(play).dials) > MAX_DIALS:
        raise TooLarge
    return play


def prepare_game(
    kind: str, terms: Terms, revision: Revision | None = None, without: Sequence[str] = (), against: str = ""
) -> Play:
    """Return a game that is not stored yet, from a copy of a list's revision or with no list."""
    play, setup = Play(kind=kind), dict[str, object](terms=terms)
    if revision:
        reading = read(revision)
        setup["list"], play.catalogue_id = reading.document.as_json(), store.current(reading.game).digest
        setup["without"] = without
        if against:
            setup["against"] = against
        play.roster_id = revision.roster_id
    return set_up(play, setup)


def start(
    *,
    kind: str,
    terms: Terms,
    owner: Owner,
    roster: Roster | None = None,
    key: str | None = None,
    without: Sequence[str] = (),
    revision: Revision | None = None,
    token: str | None = None,
    against: str = "",
) -> Play:
    """Start a game, from a copy of a list or with none.

    An owner who repeats a key or a token gets the game that it started the first time. A page that starts a game with
    no network chooses its `token`, and names the `revision` that it had. `against` is the token of the opponent's list.
    """
    play = prepare_game(kind, terms, revision or (roster.latest if roster else None), without, against)
    play.owner, play.key, play.token = owner, key or "", token or play.token
    with transaction.atomic():
        lock_owner(owner)
        siblings = lock_roster(roster).plays.all() if roster else owner.plays.filter(roster=None, meeting="")
        if key and (started := siblings.filter(owner=owner, key=key).first()):
            return started
        if token and (started := siblings.filter(token=token).first()):
            return started
        if token and Play.objects.filter(token=token).exists():
            raise Refused(_("Unknown change. Reload the page and try again."))
        rate_limits.create_counted(play)
    return play


def start_shared(*, venue: Venue, parties: Sequence[Party], agreed: Terms) -> list[Play]:
    """Start a game for each of two sides and return both, unless either player has started them already."""
    for party in parties:
        require_playable(party.document)
    game = game_of(parties[0].document)
    sheet = Reading(parties[0].document, store.at_version(game, parties[0].digest)).sheet
    shared = {"kind": game.id, "meeting": new_token(), "match" if isinstance(venue, Match) else "battle": venue}
    plays = []
    for side, party in enumerate(parties):
        play = Play(owner=party.owner, catalogue_id=party.digest, side=side, **shared)
        terms = game.tracker.shared_terms(sheet, agreed, side)
        plays.append(set_up(play, {"terms": terms, "list": party.document.as_json()}))
    with transaction.atomic():
        for party in sorted(parties, key=lambda party: party.owner.pk):
            lock_owner(party.owner)
        started = list(venue.plays.order_by("side"))
        if len(started) == len(plays):
            return started
        # A side whose opponent has deleted everything keeps its game, but no longer speaks for this table.
        venue.plays.clear()
        for play in plays:
            rate_limits.create_counted(play)
    return plays


def side_at(venue: Venue, side: int) -> Play | None:
    return venue.plays.filter(side=side).first()


def opposing_side(play: Play) -> Play | None:
    """Return the other side of a shared game, until its player deletes everything."""
    return Play.objects.filter(meeting=play.meeting, side=1 - play.side).first() if play.meeting else None


def state_of(play: Play) -> State:
    """Return a game's state, brought in line with the other side's if it may lag behind that."""
    tracker = tracker_of(play)
    if tracker.may_lag(play.state) and (other := opposing_side(play)):
        return tracker.after_theirs(play.state, tracker_of(other), other.state)
    return dict(play.state)


def list_next_rounds(play: Play) -> list[NextRound]:
    """List the ways to go on from a battle's game, if it has ended one of a scenario's rounds."""
    game = GAMES[play.kind]
    if play.battle is None or game.scenarios is None:
        return []
    return game.scenarios.list_next_rounds(play.battle.terms, tracker_of(play), play.state, store.current(game))


def document_of(play: Play) -> Document:
    return typed(json.loads(play.setup)["list"])


def opponent_token(play: Play) -> str:
    """Return the token of the list that was named as the opponent's when the game was set up, or ""."""
    return str(json.loads(play.setup).get("against", ""))


def as_armed(play: Play, document: Document) -> Document:
    """Return a game's list with the gear that has changed hands in it."""
    tracker = tracker_of(play)
    return tracker.with_gear_moved(tracker.position(play.state), document)


def heading_of(play: Play) -> Heading:
    """Return the name and the colours of a game's list."""
    return read_title_only(json.dumps(json.loads(play.setup)["list"])).sheet.heading


def result_of(play: Play) -> FinalScore | None:
    tracker = tracker_of(play)
    return tracker.result(tracker.position(state_of(play)))


def scores_in_order(play: Play, result: FinalScore) -> tuple[int, int]:
    """Return the first side's score, then the second's."""
    return (result.theirs, result.ours) if play.side else (result.ours, result.theirs)


def scores_at(venue: Venue) -> tuple[int, int] | None:
    """Return the two scores of a battle's game, once it is over."""
    play = venue.plays.first()
    return scores_in_order(play, result) if play and (result := result_of(play)) else None


def match_result_at(match: Match) -> MatchResult | None:
    """Return the result of a match's game, once it is over. Scores that count nothing only say who won."""
    play = match.plays.first()
    if play is None or (score := result_of(play)) is None:
        return None
    result = MatchResult.from_scores(*scores_in_order(play, score))
    return result if score.basis else MatchResult(result.winner)


def grade_at(venue: Venue) -> str:
    """Say how great the victory was in a battle's game, if the battle grades it."""
    play = venue.plays.first()
    return result.grade if play and (result := result_of(play)) else ""


def find(**token: str) -> Play:
    """Return the game with this token or follow token, unless its list is in the bin."""
    for play in Play.objects.select_related("owner", "roster__owner").filter(**token):
        if play.roster is None or play.roster.deleted is None:
            return play
    raise Http404


def find_playable(request: HttpRequest, token: str) -> Play:
    """Return the game with this token, if the visitor may play it.

    A list's games are for those who may edit it today. Any other is its owner's.
    """
    play = find(token=token)
    if play.roster:
        allowed = links.may_edit(request, Link(roster=play.roster, kind=Link.Kind.LIVE))
    else:
        allowed = play.owner.key_hash == key_hash(request)
    if not allowed:
        raise PermissionDenied
    return play


@sized_cache(1_000_000, lambda _tracker, _kind, setup, *_rest: 10_000 + len(setup))
def build_tracker(kind: str, setup: str, digest: str | None, language: str) -> Tracker:
    """Build the tracker of a game from its stored set-up."""
    content, sheet = json.loads(setup), None
    if digest:
        document = typed(content["list"])
        sheet = Reading(document, store.at_version(game_of(document), digest)).sheet.without(content.get("without", ()))
    return find_tracker_kind(kind).build(sheet, content["terms"])


def tracker_of(play: Play) -> Tracker:
    return build_tracker(play.kind, play.setup, play.catalogue_id, get_language())


def view_of(play: Play, *, follower: bool) -> View:
    tracker = tracker_of(play)
    return tracker.view(tracker.position(state_of(play)), follower=follower)


def is_entered(play: Play, band_token: str) -> bool:
    """Tell whether the band with this token has entered a battle in its diary since the game began."""
    battles = Line.objects.filter(roster__links__token=band_token, kind="battle", undone=False)
    return battles.filter(created__gt=play.created).exists()


def casualties_of(play: Play) -> Played:
    tracker = tracker_of(play)
    return tracker.casualties(tracker.position(play.state))


class GameSummary(NamedTuple):
    """A game as a page that lists games shows it."""

    play: Play
    title: str
    progress: str
    in_play: bool
    # For its list's colours. A score sheet has none.
    heading: Heading | None


def games_of(visitor: str | None, lists: QuerySet[Link]) -> QuerySet[Play]:
    """Return the games that the visitor started with one of these lists or with none, the latest first.

    A game is marked `left` if it is old, if its list has begun another, or if its result has been recorded.
    """
    mine = Play.objects.filter(owner__key_hash=visitor or "")
    # Both armies on one phone are one game.
    first_side = mine.filter(meeting=OuterRef("meeting"), side=0)
    mine = mine.filter(Q(side=0) | ~Exists(first_side))
    standing = lists.filter(roster__deleted=None).values("roster")
    later_games = Play.objects.filter(roster=OuterRef("roster"), owner=OuterRef("owner"), pk__gt=OuterRef("pk"))
    later_battles = Line.objects.filter(
        roster=OuterRef("roster"), kind="battle", undone=False, created__gt=OuterRef("created")
    )
    closed_match = Match.objects.filter(
        Q(state__in=Match.SETTLED) | Q(event__deleted__isnull=False), pk=OuterRef("match")
    )
    is_old = Q(created__lt=timezone.now() - LEFT_AFTER)
    left = is_old | Exists(later_games) | Exists(later_battles) | Exists(closed_match)
    return mine.filter(Q(roster=None) | Q(roster__in=standing)).annotate(left=left).order_by("-pk")


def summarise_game(play: Play, allowance: Allowance) -> GameSummary:
    """Summarise one of `games_of`. A game that is too large for what the page has left is only named."""
    left: bool = vars(play)["left"]
    content = json.loads(play.setup).get("list")
    heading = read_title_only(json.dumps(content)).sheet.heading if content else None
    if heading and not allowance.affords(play.setup):
        return GameSummary(play, heading.title, "", not left, heading)
    tracker = tracker_of(play)
    now = tracker.position(state_of(play))
    progress = tracker.describe_progress(now)
    if heading is None:
        progress = f"{tracker.subtitle} · {progress}"
    return GameSummary(play, tracker.title, progress, not (left or tracker.is_over(now)), heading)


def summarise_games(plays: Iterable[Play]) -> list[GameSummary]:
    """Summarise some of `games_of`. A damaged game is left out, so that the others still show."""
    summaries, allowance = [], Allowance()
    for play in plays:
        try:
            summaries.append(summarise_game(play, allowance))
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Game %s cannot be read", play.pk)
    return summaries


def games_in_play(visitor: str, lists: QuerySet[Link], among: int) -> list[GameSummary]:
    """Return the visitor's games that are going on. Only the latest few that he has not left are read."""
    candidates = games_of(visitor, lists).filter(Q(left=False))[:among]
    return [game for game in summarise_games(candidates) if game.in_play]
