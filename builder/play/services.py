"""Starting a game, tapping it, and reading where it stands."""

import json
import re
from collections.abc import Sequence

from django.db import transaction
from django.http import Http404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.lists.locks import hold_owner
from builder.lists.reading import Reading, read
from builder.lists.services import locked
from builder.models import Owner, Play, Roster, Tap
from rules import store
from rules.caches import sized_cache
from rules.campaigns import Played
from rules.edits import Refused
from rules.games import game_of, typed
from rules.play.kinds import TRACKER_KINDS
from rules.play.tracker import Move, State, Terms, Tracker, View

MAX_TAPS = 5000
MAX_DIALS = 2000
MAX_SETUP = 200_000
# For each list, and for each owner's games that have no list.
KEPT_GAMES = 30
# How far back a page looks for the taps that it could undo with no network.
RECALLED_TAPS = 20
KEY = re.compile(r"[\w-]{1,64}", re.ASCII)


@transaction.atomic
def start(
    *,
    kind: str,
    terms: Terms,
    owner: Owner,
    roster: Roster | None = None,
    key: str | None = None,
    without: Sequence[str] = (),
) -> Play:
    """An owner who repeats a key gets the game that it started the first time."""
    hold_owner(owner)
    roster = roster and locked(roster)
    siblings = roster.plays.all() if roster else owner.plays.filter(roster=None)
    if key and (started := siblings.filter(owner=owner, key=key).first()):
        return started
    play, setup = Play(kind=kind, owner=owner, roster=roster, key=key or ""), dict[str, object](terms=terms)
    if roster:
        reading = read(roster.latest)
        setup["list"], play.catalogue_id = reading.document.as_json(), store.current(reading.game).digest
        setup["without"] = without
    play.setup = json.dumps(setup)
    if len(play.setup) > MAX_SETUP or len(tracker_of(play).dials) > MAX_DIALS:
        raise Refused(_("This is too large for play mode. Print it instead."))
    play.save()
    Play.objects.filter(pk__in=list(siblings.order_by("-pk").values_list("pk", flat=True)[KEPT_GAMES:])).delete()
    return play


def taken_back(play: Play, key: str) -> tuple[State, int | None]:
    """An undo that names a tap's key takes back no other, should that tap have been refused or overtaken."""
    last = Tap.objects.filter(play=play.pk, number=play.undoable).first() if play.undoable else None
    if last is None or key not in ("", last.key):
        raise Refused(_("There is nothing to undo."))
    return {dial: value for dial, value in (play.state | last.before).items() if value is not None}, last.previous


def undoable_taps(play: Play) -> list[dict[str, object]]:
    """The latest first, each with its key and what its dials would go back to."""
    if play.undoable is None:
        return []
    dials, number = tracker_of(play).dials, play.undoable
    found: list[dict[str, object]] = []
    for row in Tap.objects.filter(play=play.pk, number__lte=number).order_by("-number")[:RECALLED_TAPS]:
        if row.number == number:
            before = {dial: dials[dial].start if value is None else value for dial, value in row.before.items()}
            found.append({"key": row.key, "before": before, "first": row.previous is None})
            number = row.previous or 0
    return found


@transaction.atomic
def tap(*, play: Play, move: str, key: str) -> Play:
    """`move` is a move, `undo`, or `undo:<key>`. Returns the game as it then stands."""
    if not KEY.fullmatch(key):
        raise Refused(_("A tap needs a key of 1 to 64 letters or digits."))
    play = Play.objects.select_for_update(no_key=True).get(pk=play.pk)
    if Tap.objects.filter(play=play.pk, key=key).exists():
        return play
    if play.version >= MAX_TAPS:
        raise Refused(_("This game holds all the taps that it can. Start a new one."))
    number, (verb, _colon, target) = play.version + 1, move.partition(":")
    if verb == "undo":
        state, undoable = taken_back(play, target)
    else:
        state = tracker_of(play).after(play.state, Move.parse(move))
        # A tap that changes nothing is kept for its key alone.
        undoable = number if state != play.state else play.undoable
    before = {dial: play.state.get(dial) for dial in {*state, *play.state} if state.get(dial) != play.state.get(dial)}
    Tap.objects.create(play=play, number=number, key=key, move=move, before=before, previous=play.undoable)
    play.state, play.version, play.undoable = state, number, undoable
    play.save(update_fields=["state", "version", "undoable"])
    return play


def find(**token: str) -> Play:
    for play in Play.objects.select_related("owner", "roster__owner").filter(**token):
        if play.roster is None or play.roster.deleted is None:
            return play
    raise Http404


@sized_cache(1_000_000, lambda _tracker, _kind, setup, *_rest: 10_000 + len(setup))
def laid(kind: str, setup: str, digest: str | None, language: str) -> Tracker:
    content, sheet = json.loads(setup), None
    if digest:
        document = typed(content["list"])
        sheet = Reading(document, store.at_version(game_of(document), digest)).sheet.without(content.get("without", ()))
    return TRACKER_KINDS[kind].lay(sheet, content["terms"])


def tracker_of(play: Play) -> Tracker:
    return laid(play.kind, play.setup, play.catalogue_id, get_language())


def view_of(play: Play, *, follower: bool) -> View:
    tracker = tracker_of(play)
    return tracker.view(tracker.position(play.state), follower=follower)


def played_in(play: Play) -> Played:
    tracker = tracker_of(play)
    return tracker.casualties(tracker.position(play.state))
