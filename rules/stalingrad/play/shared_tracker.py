"""Tracks an army in a battle on two phones."""

from typing import Self

from django.utils.translation import gettext as _

from rules.play.shared import OUR_TURN, THEIR_TURN, SharedTracker
from rules.play.tracker import FinalScore, Move, Position, State, Terms
from rules.stalingrad.play.referee import EMPTIED
from rules.stalingrad.play.shared_scoring import SharedScoreboard
from rules.stalingrad.play.tracker import ArmyTracker
from rules.stalingrad.play.verdicts import FIRST_DECISIVE_TURN
from rules.stalingrad.sheet import ArmySheet


def build_tracker(sheet: ArmySheet, terms: Terms) -> ArmyTracker:
    """Build an army's tracker, for two phones if the terms give it a side."""
    return SharedArmyTracker(sheet, terms) if "side" in terms else ArmyTracker(sheet, terms)


class SharedArmyTracker(ArmyTracker, SharedTracker):
    scoreboard: SharedScoreboard

    def __init__(self, sheet: ArmySheet, terms: Terms) -> None:
        super().__init__(sheet, terms)
        self.opponent_dials |= self.scoreboard.opponent_dials
        self.hidden_dials |= self.scoreboard.hidden_dials
        self.share_turn()

    def build_scoreboard(self) -> SharedScoreboard:
        return SharedScoreboard(self.battle)

    def position(self, state: State) -> Position:
        """Return a stored state in a form in which every dial can be read."""
        now = super().position(state)
        # Earlier releases stored points without their turn. Put in this one, they give the verdict that they gave.
        self.settle(now, now["judged"] or now["turn"])
        return now

    def may_lag(self, state: State) -> bool:
        """Tell whether an earlier release may have stored this state. Those did not copy that an army is destroyed."""
        return not state.keys() & {OUR_TURN, THEIR_TURN}

    def present_turn(self, now: Position, move: Move) -> int:
        """Return the turn of a tap that names none. Once the battle has ended, a change of score corrects its end."""
        if move.dial in ("turn", "initiative", "over"):
            return now["turn"]
        return self.turn_of_corrections(now)

    def turn_of_tap(self, now: Position) -> int:
        """Return the turn of the tap that is being played, in which the game has been put for it."""
        return now["turn"]

    def set_turn(self, now: Position, turn: int) -> None:
        """Put the game in a turn. The initiative changes sides with each."""
        now["initiative"] ^= (turn - now["turn"]) % 2
        now["turn"] = turn

    def react_to_step_back(self, now: Position) -> None:
        """Reopen a battle that was declared over."""
        now["over"] = 0

    def apply(self, now: Position, move: Move) -> None:
        """Move a dial, unless a tap of a later turn has overtaken the move."""
        if not self.scoreboard.is_overtaken(now, move):
            self.marks.show(now, now["turn"])
            super().apply(now, move)
            self.scoreboard.note_turn(now, move)

    def settle(self, now: Position, turn: int) -> None:
        """Put a change of score in this turn, and judge the battle again."""
        self.scoreboard.settle(now, self.conceded(now), turn)
        self.note_units(now, turn)
        self.marks.show(now, self.turn_of_corrections(now))

    def restore(self, now: Position, move: Move, before: State) -> None:
        """Put back the dials that a move changed. Raises `Refused` if the opponent has since taken its objective."""
        self.marks.restore(now, move, before)
        self.scoreboard.restore(now, move, {dial: before[dial] for dial in before.keys() - self.marks.dials.keys()})

    def copy_from_opponent(self, now: Position, other: Self, theirs: Position) -> None:
        """Copy the opponent's score and marks, what his broken pieces are worth, and whether he has a unit left."""
        self.marks.copy(now, theirs)
        now[EMPTIED["them"]] = theirs[EMPTIED["us"]]
        self.scoreboard.copy_from_opponent(now, theirs, other.conceded(theirs))
        self.settle(now, now["turn"])

    def result(self, now: Position) -> FinalScore | None:
        """Return two scores that agree with the verdict, or None while the battle goes on."""
        if not (verdict := self.find_verdict(now)):
            return None
        if self.referee.goal or verdict.turn < FIRST_DECISIVE_TURN:
            grade = {"minor": _("Minor victory"), "major": _("Major victory")}.get(verdict.extent, "")
            return FinalScore(int(verdict.winner == "us"), int(verdict.winner == "them"), "", grade)
        ours, theirs = self.scoreboard.totals_after(now, self.conceded(now), verdict.turn)
        if self.referee.judge_armies(now, self.scoreboard.last_turn(now)):
            ours = max(ours, 1) if verdict.winner == "us" else 0
            theirs = max(theirs, 1) if verdict.winner == "them" else 0
            return FinalScore(ours, theirs, _("In victory points. An army that is destroyed or concedes scores none."))
        unscored = _("These VP do not decide this battle: see “How to win”.")
        return FinalScore(ours, theirs, _("In victory points.") if self.scoreboard.size else unscored)
