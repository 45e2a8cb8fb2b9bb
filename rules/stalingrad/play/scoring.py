"""The turn track, the victory points and the turn that they decide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Position
from rules.stalingrad.play.terms import SIDES, Battle
from rules.stalingrad.play.verdicts import Verdict

# These leave room for any battle, and are not rules of the game.
MOST_POINTS, MOST_OBJECTIVES = 999, 9
DRAW = 3


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    total: int
    initiative: bool
    objectives: tuple[Counter, ...]
    points: Counter
    # What the enemy's broken pieces give, if both armies are known.
    broken: int | None


@dataclass(frozen=True, slots=True)
class Objectives:
    name: str
    worth: int
    # So many are on the table, for the two sides to share.
    count: int

    def counter(self, now: Position, dial: str) -> Counter:
        """Return one side's count of these objectives, ready to be shown."""
        label = _("%(what)s, at %(points)s VP") % {"what": self.name, "points": self.worth}
        return replace(now.counter(dial, label), most=max(self.count, now[dial]))


class Scoreboard:
    """The turn and the score of one battle. Only a battle with a `size` is judged on points."""

    def __init__(self, battle: Battle) -> None:
        self.names, self.size, self.turns = battle.names, battle.size, battle.most_turns
        self.shared = battle.shared
        self.dials = {
            "turn": Dial(self.turns, 1, 1),
            "initiative": Dial(1, int(battle.initiative == "us")),
            "over": Dial(1),
            # The turn that decided the battle, and the side that won it: 1, 2 or DRAW.
            "judged": Dial(self.turns),
            "winner": Dial(DRAW),
        }
        self.objectives: dict[str, Objectives] = {}
        if self.size:
            self.objectives = {
                "primary": Objectives(_("Primary objectives"), self.size.primary_points, self.size.primary_count),
                "secondary": Objectives(_("Secondary objectives"), self.size.secondary_points, self.size.secondary),
            }
        for side in SIDES:
            self.dials[f"{side}.points"] = Dial(MOST_POINTS)
            if self.size:
                # The dial goes higher than the table allows, since stored games may hold more.
                self.dials[f"{side}.primary"] = Dial(MOST_OBJECTIVES)
                self.dials[f"{side}.secondary"] = Dial(self.size.secondary)

    def scores(self, now: Position, conceded: int) -> tuple[Score, ...]:
        """Work out both sides' scores, ours first. `conceded` is what our broken pieces are worth to the enemy."""
        ours = _("Other points") if self.shared else _("VP scored")
        labels = {"us": ours, "them": _("Other points")}
        broken = {"us": now["us.broken"] if self.shared else 0, "them": conceded}
        scores = []
        for side in SIDES:
            from_objectives = sum(now[f"{side}.{kind}"] * row.worth for kind, row in self.objectives.items())
            score = Score(
                name=self.names[side],
                total=now[f"{side}.points"] + broken[side] + from_objectives,
                initiative=now["initiative"] == (side == "us"),
                objectives=tuple(row.counter(now, f"{side}.{kind}") for kind, row in self.objectives.items()),
                points=now.counter(f"{side}.points", labels[side]),
                broken=broken[side] if self.shared else None,
            )
            scores.append(score)
        return tuple(scores)

    def totals_after(self, now: Position, conceded: int, turn: int) -> Sequence[int]:
        """Return the points on which a turn is judged, ours first. On one phone, they are the present score."""
        return [score.total for score in self.scores(now, conceded)]

    def find_deciding_turn(self, now: Position, conceded: int, turns: Iterable[int]) -> tuple[int, int]:
        """Return the first of these turns that its score decides, and its winner.

        Both are 0 if there is none.
        """
        for turn in turns:
            ours, theirs = self.totals_after(now, conceded, turn)
            winner = DRAW if ours == theirs else 1 if ours > theirs else 2
            needed = self.size.to_win.get(str(turn)) if self.size else None
            if turn == self.turns or (needed is not None and max(ours, theirs) >= needed and winner != DRAW):
                return turn, winner
        return 0, 0

    def find_outcome(self, now: Position, conceded: int) -> tuple[int, int]:
        """Return the deciding turn and the winner, or two zeros while the battle goes on.

        Once it is judged or over, a change of score is a correction, and the verdict follows it.
        """
        if not (self.size and (now["judged"] or now["over"])):
            return 0, 0
        return self.find_deciding_turn(now, conceded, range(now["judged"] or now["turn"], now["turn"] + now["over"]))

    def require_free_objective(self, now: Position, dial: str, was: int) -> None:
        """Raise `Refused` if this dial has just taken an objective that is not there to take."""
        kind = dial.partition(".")[2]
        if (
            (row := self.objectives.get(kind))
            and now[dial] > was
            and sum(now[f"{s}.{kind}"] for s in SIDES) > row.count
        ):
            values = {"what": row.name, "count": row.count}
            raise Refused(_("%(what)s: this battle has only %(count)s, for both sides together.") % values)

    def react_to_move(self, now: Position, dial: str, was: int, conceded: int) -> None:
        """Refuse too many objectives, pass the initiative when the turn changes, and judge the battle again."""
        self.require_free_objective(now, dial, was)
        if dial == "turn":
            now["initiative"] ^= (now["turn"] - was) % 2
            if now["turn"] < was:
                now["over"] = 0
            elif self.size and not now["judged"]:
                now["judged"] = self.find_deciding_turn(now, conceded, range(was, now["turn"]))[0]
        now["judged"], now["winner"] = self.find_outcome(now, conceded)

    def last_turn(self, now: Position) -> int:
        """Return the present turn, or the one in which the battle was declared over."""
        return now["turn"]

    def judge(self, now: Position, conceded: int) -> Verdict | None:
        """Return the verdict that the victory points give, or None while they give none."""
        turn, winner = self.find_outcome(now, conceded)
        if not winner:
            return None
        if winner == DRAW:
            return Verdict(turn, "draw", _("The victory points are equal."))
        side = SIDES[winner - 1]
        return Verdict(turn, side, _("Ahead on victory points: %(side)s.") % {"side": self.names[side]})

    def describe_next_goal(self, now: Position) -> str:
        """Say what score wins at the next turn on which the battle is judged."""
        if not self.size or now["judged"]:
            return ""
        ahead = [(int(turn), needed) for turn, needed in self.size.to_win.items() if int(turn) >= now["turn"]]
        if not ahead:
            return _("The higher score wins after turn %(turn)s.") % {"turn": self.turns}
        turn, points = min(ahead)
        return _("It takes %(points)s VP to win after turn %(turn)s.") % {"turn": turn, "points": points}
