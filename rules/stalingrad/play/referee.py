"""Gives a battle its verdict, from the armies, the objective or the points."""

from django.utils.translation import gettext as _

from rules.play.tracker import Counter, Dial, Position
from rules.stalingrad.play.goals import build_goal
from rules.stalingrad.play.marks import Marks
from rules.stalingrad.play.terms import SIDES, Battle, opponent_of
from rules.stalingrad.play.verdicts import FIRST_DECISIVE_TURN, Verdict

# These hold the turn since which a side has had no unit on the board, or 0.
EMPTIED = {side: f"{side}.emptied" for side in SIDES}


class Referee:
    """Judges what victory points do not: an army that is destroyed or concedes, and the objective."""

    def __init__(self, battle: Battle, marks: Marks, troops: int) -> None:
        self.battle, self.marks = battle, marks
        self.goal = build_goal(battle, marks, troops)
        self.concessions = {side: marks.add(f"concedes{seat}") for seat, side in enumerate(battle.seats)}
        self.dials = dict.fromkeys(EMPTIED.values(), Dial(battle.most_turns))
        self.opponent_dials = set(self.goal.opponent_dials if self.goal else ())
        if battle.shared:
            self.opponent_dials.add(self.concessions["them"])
        else:
            # The other army is not known, so the player says when it is gone.
            marks.add("destroyed")

    def note_units(self, now: Position, units: int, turn: int) -> None:
        """Keep the turn since which our army has had no unit on the board. It has so many left in all."""
        departed = self.goal.count_departed(now, "us") if self.goal else 0
        now[EMPTIED["us"]] = 0 if units > departed else now[EMPTIED["us"]] or turn

    def find_emptied(self, now: Position, side: str, turn: int) -> int:
        """Return the turn since which a side has had no unit on the board, or 0."""
        if side == "them" and not self.battle.shared:
            return self.marks.set_since(now, "destroyed", turn)
        return min(now[EMPTIED[side]], turn)

    def judge_army(self, now: Position, side: str, turn: int) -> Verdict | None:
        """Return the verdict if this side has left the battle."""
        name = {"side": self.battle.names[side]}
        if since := self.find_emptied(now, side, turn):
            since = max(since, FIRST_DECISIVE_TURN)
            graded = self.goal and self.goal.judge_empty_board(now, side, since)
            return graded or Verdict(since, opponent_of(side), _("No unit left: %(side)s.") % name)
        if since := self.marks.set_since(now, self.concessions[side], turn):
            return Verdict(max(since, FIRST_DECISIVE_TURN), opponent_of(side), _("Concedes: %(side)s.") % name)
        return None

    def judge_armies(self, now: Position, turn: int) -> Verdict | None:
        """Return the verdict if either side has left the battle. If both have, the first to do so decides."""
        if turn < FIRST_DECISIVE_TURN:
            return None
        verdicts = [verdict for side in self.battle.seats if (verdict := self.judge_army(now, side, turn))]
        if len(verdicts) > 1:
            one, other = verdicts
            if one.turn == other.turn and one.winner != other.winner:
                return Verdict(one.turn, "draw", f"{one.reason} {other.reason}")
        return min(verdicts, key=lambda verdict: verdict.turn, default=None)

    def judge(self, now: Position, turn: int, ended: int) -> Verdict | None:
        """Return the verdict of a game that has reached `turn`, and whose last finished turn is `ended`."""
        return self.judge_armies(now, turn) or (self.goal.judge(now, turn, ended) if self.goal else None)

    def list_switches(self, now: Position) -> tuple[Counter, ...]:
        """List the switches with which the player ends the battle in another way."""
        labels = {self.concessions["us"]: _("We concede")}
        if not self.battle.shared:
            labels[self.concessions["them"]] = _("The opponent concedes")
            labels["destroyed"] = _("The opponent has no unit on the board")
        return tuple(now.counter(dial, label) for dial, label in labels.items())
