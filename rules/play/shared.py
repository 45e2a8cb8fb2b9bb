"""Tracks a game that two phones may share, so that the order in which their taps arrive does not matter.

A tap is played in the turn that its player's screen showed, wherever the game has got to since. Each side keeps the
furthest turn that it has asked for, and the game stands at the later of the two.
"""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Move, PastTap, Position, State, Tracker, UnknownChange

OUR_TURN, THEIR_TURN = "turn.ours", "turn.theirs"
TURN_DIALS = {"turn", OUR_TURN, THEIR_TURN}


def target_of(move: Move, turn: int) -> int:
    """Return the turn that a move of the turn asks for, when it is made in this turn."""
    return turn + move.amount if move.relative else move.amount


class SharedTracker(Tracker):
    """A tracker with a `turn` dial. With no `side` it is on one phone, and plays taps simply as they come."""

    def share_turn(self) -> None:
        """Add the dials that hold each side's turn. Call it once the `turn` dial is there."""
        self.dials |= dict.fromkeys((OUR_TURN, THEIR_TURN), self.dials["turn"])
        self.hidden_dials |= {OUR_TURN, THEIR_TURN}

    def position(self, state: State) -> Position:
        """Return a stored state in a form in which every dial can be read."""
        now = super().position(state)
        # Earlier releases stored only the game's turn.
        if self.side and now["turn"] != max(now[OUR_TURN], now[THEIR_TURN]):
            now[OUR_TURN] = now[THEIR_TURN] = now["turn"]
        return now

    def find_turn(self, state: State, move: Move, shown: int | None) -> int | None:
        """Return the turn that a tap belongs to: the one that the screen showed, or else the present one."""
        if not self.side:
            return None
        if shown is None:
            return self.present_turn(self.position(state), move)
        if not self.dials["turn"].least <= shown <= self.dials["turn"].most:
            raise UnknownChange
        return shown

    def present_turn(self, now: Position, move: Move) -> int:
        """Return the turn of a tap that names none."""
        return now["turn"]

    def after(self, state: State, move: Move, turn: int | None = None) -> State:
        """Return the state after a tap that was made in this turn. Raises `Refused` if the tap is not allowed."""
        if (turn := self.find_turn(state, move, turn)) is None:
            return super().after(state, move)
        now = self.position(state)
        if move.dial == "turn":
            self.move_turn(now, target_of(move, turn), turn)
        else:
            with self.in_turn(now, turn):
                self.apply(now, move)
        self.settle(now, turn)
        return now.state

    def move_turn(self, now: Position, target: int, shown: int) -> None:
        """Go on to a turn, unless the game is further already, or step back for both sides."""
        self.dials["turn"].require(target)
        if target > shown:
            now[OUR_TURN] = max(now[OUR_TURN], target)
        elif target < min(shown, now["turn"]):
            if target < now["turn"] - 1:
                raise Refused(_("The game has already reached turn %(turn)s.") % {"turn": now["turn"]})
            now[OUR_TURN] = min(now[OUR_TURN], target)
            now[THEIR_TURN] = min(now[THEIR_TURN], target)
            self.react_to_step_back(now)
        self.set_turn(now, max(now[OUR_TURN], now[THEIR_TURN]))

    @contextmanager
    def in_turn(self, now: Position, turn: int) -> Iterator[None]:
        """Put the game in this turn while the block runs."""
        present = now["turn"]
        self.set_turn(now, turn)
        yield
        self.set_turn(now, present)

    def after_undo(self, state: State, tap: PastTap) -> State:
        """Return the state without a tap, and with all that the opponent has done since. May raise `Refused`."""
        if not self.side:
            return super().after_undo(state, tap)
        now = self.position(state)
        move, turn = Move.parse(tap.move), tap.turn or now["turn"]
        before = {dial: self.dials[dial].start if value is None else value for dial, value in tap.before.items()}
        if move.dial == "turn":
            self.undo_turn(now, before, forward=target_of(move, turn) > turn)
        ours = {dial: before[dial] for dial in before.keys() - TURN_DIALS - self.opponent_dials}
        with self.in_turn(now, turn):
            self.restore(now, move, ours)
        self.settle(now, tap.turn or self.present_turn(now, move))
        return now.state

    def undo_turn(self, now: Position, before: State, *, forward: bool) -> None:
        """Take back our move of the turn. The game stays in a turn that the opponent has asked for too."""
        if moved := before.keys() & {OUR_TURN, THEIR_TURN}:
            for dial in moved:
                now[dial] = min(now[dial], before[dial]) if forward else max(now[dial], before[dial])
        elif "turn" in before and abs(before["turn"] - now["turn"]) == 1:
            # An earlier release stored this tap.
            now[OUR_TURN] = now[THEIR_TURN] = before["turn"]
        self.set_turn(now, max(now[OUR_TURN], now[THEIR_TURN]))

    def after_theirs(self, state: State, other: Self, theirs: State) -> State:
        """Return this side's state, once a tap has brought the other side to `theirs`."""
        now, their_position = self.position(state), other.position(theirs)
        now["turn"] = their_position["turn"]
        now[OUR_TURN], now[THEIR_TURN] = their_position[THEIR_TURN], their_position[OUR_TURN]
        self.copy_from_opponent(now, other, their_position)
        return now.state

    def set_turn(self, now: Position, turn: int) -> None:
        """Put the game in a turn, with whatever alternates from one turn to the next."""
        now["turn"] = turn

    def react_to_step_back(self, now: Position) -> None:
        """Move the dials that follow when a player goes back to the previous turn."""

    def settle(self, now: Position, turn: int) -> None:
        """Bring what both sides' taps add up to in line with a change that belongs to this turn."""

    @abstractmethod
    def restore(self, now: Position, move: Move, before: State) -> None:
        """Put back the dials that a move changed. Raises `Refused` if what the opponent did since forbids it."""

    @abstractmethod
    def copy_from_opponent(self, now: Position, other: Self, theirs: Position) -> None:
        """Copy from the other side the dials that only he moves, and those that both move, but for the turn."""
