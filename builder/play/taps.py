"""Storing a game's taps, and undoing them.

A tap in a shared game locks both sides, then updates the other's dials and turn.
"""

import re

from django.db import transaction
from django.utils.translation import gettext as _

from builder.models import Play, Tap
from builder.play.services import MAX_TAPS, opposing_side, state_of, tracker_of
from builder.services.locks import lock_rows
from builder.web import rate_limits
from rules.edits import Refused
from rules.play.tracker import Move, PastTap, State, UnknownChange

# How far back a page looks for the taps that it could undo with no network.
RECALLED_TAPS = 20
KEY = re.compile(r"[\w-]{1,64}", re.ASCII)
TURN = re.compile(r"[0-9]{1,6}")


def parse_turn(text: str) -> int | None:
    """Read the turn that a page sent with a tap, if it sent one. Raises `Refused` if it is malformed."""
    if text and not TURN.fullmatch(text):
        raise UnknownChange
    return int(text) if text else None


def store_tap(*, play: Play, move: str, key: str, turn: int | None = None) -> Play:
    """Store one tap, and return the game as it then stands. Raises `Refused` if the tap does not count.

    `move` is a move, `undo`, or `undo:<key>`, and `turn` is the turn that the player's screen showed. A repeated key
    changes nothing, and is refused again if it was the first time.
    """
    if not KEY.fullmatch(key):
        raise Refused(_("A tap needs a key of 1 to 64 letters or digits."))
    with transaction.atomic():
        if play.meeting:
            lock_rows(Play.objects.filter(meeting=play.meeting))
        play = Play.objects.select_for_update(no_key=True).get(pk=play.pk)
        tap = Tap.objects.filter(play=play.pk, key=key).first() or append_tap(play, move, key, turn)
    if tap.refusal:
        raise Refused(tap.refusal)
    return play


def append_tap(play: Play, move: str, key: str, turn: int | None) -> Tap:
    """Add a new tap to a locked game. One that is refused is kept too, so that no late copy of it can count."""
    if play.version >= MAX_TAPS:
        raise Refused(_("This game is full. Start a new one."))
    tap = Tap(play=play, number=play.version + 1, key=key, move=move, before={}, previous=play.undoable)
    play.state = state_of(play)
    was = tracker_of(play).position(play.state).state
    verb, _colon, target = move.partition(":")
    try:
        if verb == "undo":
            undo_last_tap(play, target)
        else:
            play_move(play, tap, turn)
    except Refused as error:
        # A move that was refused may be any text at all.
        tap.move, tap.refusal = "", str(error)
    else:
        tap.before = {dial: was.get(dial) for dial in {*was, *play.state} if was.get(dial) != play.state.get(dial)}
    rate_limits.create_counted(tap)
    rate_limits.EDITS.spend()
    play.version = tap.number
    play.save(update_fields=["state", "version", "undoable"])
    if not tap.refusal:
        update_opponent(play)
    return tap


def play_move(play: Play, tap: Tap, shown_turn: int | None) -> None:
    """Move a game's dials, and give the tap its turn. Saves neither."""
    tracker, move = tracker_of(play), Move.parse(tap.move)
    tap.turn = tracker.find_turn(play.state, move, shown_turn)
    state = tracker.after(play.state, move, tap.turn)
    # On two phones, a tap may change nothing only because the opponent's came first. Its player can still undo it.
    if state != play.state or play.meeting:
        play.undoable = tap.number
    play.state = state


def undo_last_tap(play: Play, key: str) -> None:
    """Take back a game's last tap, without saving.

    An undo that names a tap's key takes back no other, should that tap have been refused or overtaken.
    """
    last = Tap.objects.filter(play=play.pk, number=play.undoable).first() if play.undoable else None
    if last is None or key not in ("", last.key):
        raise Refused(_("There is nothing to undo."))
    play.state = state_without(play, play.state, last)
    play.undoable = last.previous


def state_without(play: Play, state: State, tap: Tap) -> State:
    return tracker_of(play).after_undo(state, PastTap(tap.move, tap.turn, tap.before))


def update_opponent(play: Play) -> None:
    """Bring a tap to the other side of a shared game.

    Its version goes up whatever the tap, since its page shows both sides.
    """
    if other := opposing_side(play):
        other.state = tracker_of(other).after_theirs(other.state, tracker_of(play), play.state)
        other.version += 1
        other.save(update_fields=["state", "version"])


def undoable_taps(play: Play) -> list[dict[str, object]]:
    """Return the taps that can be undone, the latest first, each with its key and what its dials would go back to.

    If undoing a tap would be refused, it changes no dial and ends the list.
    """
    if play.undoable is None:
        return []
    tracker, number = tracker_of(play), play.undoable
    now = tracker.position(play.state)
    found: list[dict[str, object]] = []
    for tap in Tap.objects.filter(play=play.pk, number__lte=number, refusal="").order_by("-number")[:RECALLED_TAPS]:
        if tap.number != number:
            continue
        try:
            earlier = tracker.position(state_without(play, now.state, tap))
        except Refused:
            return [*found, {"key": tap.key, "before": {}, "first": False}]
        dials = sorted({*now, *earlier} - tracker.hidden_dials)
        before = {dial: earlier[dial] for dial in dials if earlier[dial] != now[dial]}
        found.append({"key": tap.key, "before": before, "first": tap.previous is None})
        now, number = earlier, tap.previous or 0
    return found
