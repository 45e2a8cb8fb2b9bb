"""Tracks an army in a battle on two phones."""

from typing import Self

from django.utils.translation import gettext as _

from rules.play.shared import SharedTracker
from rules.play.tracker import FinalScore, Move, Position, State, Terms
from rules.stalingrad.play.shared_scoring import SharedScoreboard
from rules.stalingrad.play.tracker import ArmyTracker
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

    def build_scoreboard(self, sheet: ArmySheet, terms: Terms) -> SharedScoreboard:
        return SharedScoreboard(terms, sheet.force.catalogue, sheet.heading.faction)

    def position(self, state: State) -> Position:
        """Return a stored state in a form in which every dial can be read."""
        now = super().position(state)
        # Earlier releases stored points without their turn. Put in this one, they give the verdict that they gave.
        self.settle(now, now["judged"] or now["turn"])
        return now

    def present_turn(self, now: Position, move: Move) -> int:
        """Return the turn of a tap that names none. Once the battle has ended, a change of score corrects its end."""
        if move.dial in ("turn", "initiative", "over"):
            return now["turn"]
        return self.scoreboard.final_turn(now) or now["turn"]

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
            super().apply(now, move)
            self.scoreboard.note_turn(now, move)

    def settle(self, now: Position, turn: int) -> None:
        """Put a change of score in this turn, and judge the battle again."""
        self.scoreboard.settle(now, self.conceded(now), turn)

    def restore(self, now: Position, move: Move, before: State) -> None:
        """Put back the dials that a move changed. Raises `Refused` if the opponent has since taken its objective."""
        self.scoreboard.restore(now, move, before)

    def copy_from_opponent(self, now: Position, other: Self, theirs: Position) -> None:
        """Copy the opponent's score, and what his broken pieces are worth."""
        self.scoreboard.copy_from_opponent(now, theirs, other.conceded(theirs))
        self.settle(now, now["turn"])

    def result(self, now: Position) -> FinalScore | None:
        """Return both sides' victory points after the turn that ended the battle, and None while it goes on."""
        if not (turn := self.scoreboard.final_turn(now)):
            return None
        ours, theirs = self.scoreboard.totals_after(now, self.conceded(now), turn)
        unscored = _("These VP do not decide this battle: see “How to win”.")
        return FinalScore(ours, theirs, _("In victory points.") if self.scoreboard.size else unscored)
