"""The kinds of objective that win a battle in place of victory points. The fixtures give each battle's figures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Picker, Position
from rules.stalingrad.catalogue import Objective
from rules.stalingrad.play.marks import Marks
from rules.stalingrad.play.terms import SIDES, Battle
from rules.stalingrad.play.verdicts import FIRST_DECISIVE_TURN, Verdict

# This leaves room for any army, and is not a rule of the game.
MOST_UNITS = 999


@dataclass(frozen=True, slots=True)
class GoalView:
    places: tuple[Picker, ...] = ()
    deeds: tuple[Counter, ...] = ()
    counts: tuple[Counter, ...] = ()
    # Where the objective stands, in a few words.
    standing: str = ""


class Goal(ABC):
    """An objective in a game: its marks, and the verdict that they give."""

    def __init__(self, objective: Objective, battle: Battle, marks: Marks) -> None:
        self.objective, self.battle, self.marks = objective, battle, marks
        # The marks that only the opponent sets.
        self.opponent_dials: set[str] = set()

    @abstractmethod
    def judge(self, now: Position, turn: int, ended: int) -> Verdict | None:
        """Return the verdict of a game that has reached `turn`, and whose last finished turn is `ended`."""

    @abstractmethod
    def view(self, now: Position) -> GoalView:
        """Build what the board shows of the objective."""

    def react_to_move(self, now: Position, dial: str, turn: int, units: int) -> None:  # noqa: B027
        """Follow a tap that leaves our army so many units. Raises `Refused` if the objective forbids it."""

    def count_departed(self, now: Position, side: str) -> int:
        """Count the units that a side has brought off the board."""
        return 0

    def judge_empty_board(self, now: Position, side: str, turn: int) -> Verdict | None:
        """Return the verdict once a side has no unit on the board, if the objective has one of its own."""
        return None

    def judge_time_out(self, turn: int) -> Verdict:
        """Return the verdict once the attacker has run out of turns."""
        return Verdict(turn, self.battle.defender, _("The attacker has run out of time."))


class Hold(Goal):
    """Places to hold as a turn ends. A place's mark is 0 for nobody, or its holder's seat from 1."""

    def __init__(self, objective: Objective, battle: Battle, marks: Marks) -> None:
        super().__init__(objective, battle, marks)
        self.places = {marks.add(f"place{n}", len(SIDES)): str(name) for n, name in enumerate(objective.marks, 1)}
        self.seat_of = {side: battle.seats.index(side) + 1 for side in SIDES}

    def find_holder(self, now: Position, turn: int) -> str | None:
        """Return the side that holds enough places to win at the end of a turn."""
        holders = [self.marks.value_in(now, place, turn) for place in self.places]
        held = {side: holders.count(seat) for side, seat in self.seat_of.items()}
        needed = self.objective.needed or min(held.values()) + 1
        contenders = (self.battle.attacker,) if self.objective.attacker_only else SIDES
        return next((side for side in contenders if held[side] >= needed), None)

    def judge(self, now: Position, turn: int, ended: int) -> Verdict | None:
        first = FIRST_DECISIVE_TURN if self.objective.any_turn else self.battle.turns
        for past in range(first, ended + 1):
            if holder := self.find_holder(now, past):
                reason = _("Objective held: %(side)s.") % {"side": self.battle.names[holder]}
                return Verdict(past, holder, reason, "round" if self.objective.next_round else "")
        if ended < self.battle.turns or self.objective.overtime:
            return None
        if self.objective.attacker_only:
            return self.judge_time_out(ended)
        return Verdict(ended, "draw", _("Neither side has met the objective."))

    def view(self, now: Position) -> GoalView:
        ours, theirs = ((self.seat_of[side], self.battle.names[side]) for side in SIDES)
        # The sides keep their places on both boards.
        first, second = sorted((ours, theirs))
        options = (first, (0, _("Nobody")), second)
        holders = [now[place] for place in self.places]
        held = {"ours": holders.count(ours[0]), "theirs": holders.count(theirs[0])}
        return GoalView(
            places=tuple(Picker(now.counter(place, name), options) for place, name in self.places.items()),
            standing=_("%(ours)s–%(theirs)s held") % held,
        )


class Deeds(Goal):
    """Things that the attacker must do, one a turn, before a setback stops him."""

    def __init__(self, objective: Objective, battle: Battle, marks: Marks) -> None:
        super().__init__(objective, battle, marks)
        self.deeds = {marks.add(f"deed{n}"): str(name) for n, name in enumerate(objective.marks, 1)}
        self.setbacks = {marks.add("setback"): str(objective.setback)} if objective.setback else {}

    def react_to_move(self, now: Position, dial: str, turn: int, units: int) -> None:
        if dial in self.deeds and now[dial]:
            others = (self.marks.set_since(now, deed, turn) for deed in self.deeds if deed != dial)
            if turn in others:
                raise Refused(_("Only one of these can be done in a turn."))

    def judge(self, now: Position, turn: int, ended: int) -> Verdict | None:
        if turn < FIRST_DECISIVE_TURN:
            return None
        for setback, name in self.setbacks.items():
            if since := self.marks.set_since(now, setback, turn):
                return Verdict(max(since, FIRST_DECISIVE_TURN), self.battle.defender, f"{name}.")
        done = [self.marks.set_since(now, deed, turn) for deed in self.deeds]
        if all(done):
            reason = " ".join(f"{name}." for name in self.deeds.values())
            return Verdict(max(*done, FIRST_DECISIVE_TURN), self.battle.attacker, reason)
        return self.judge_time_out(ended) if ended == self.battle.turns else None

    def view(self, now: Position) -> GoalView:
        return GoalView(deeds=tuple(now.counter(dial, name) for dial, name in (self.deeds | self.setbacks).items()))


class Escape(Goal):
    """Units that the defender must bring off the board. Their share of his army grades the victory."""

    def __init__(self, objective: Objective, battle: Battle, marks: Marks, troops: int) -> None:
        """`troops` is how many units our army starts with."""
        super().__init__(objective, battle, marks)
        self.defending = battle.defender == "us"
        self.troops = troops
        marks.add("escaped", troops if self.defending else MOST_UNITS)
        # The attacker's side learns the size of the other army from the defender's, or else from its player.
        marks.add("troops", MOST_UNITS)
        if battle.shared and not self.defending:
            self.opponent_dials = {"escaped"}
        if battle.shared or self.defending:
            self.opponent_dials.add("troops")

    def react_to_move(self, now: Position, dial: str, turn: int, units: int) -> None:
        if self.defending:
            now["troops"] = self.troops
            self.marks.record(now, "troops", 1)
        elif self.battle.shared:
            return
        if now["escaped"] > (units if self.defending else now["troops"]):
            raise Refused(_("The defender cannot bring out more units than he has."))

    def count_departed(self, now: Position, side: str) -> int:
        return self.marks.value_in(now, "escaped", self.battle.turns) if side == self.battle.defender else 0

    def judge_empty_board(self, now: Position, side: str, turn: int) -> Verdict | None:
        return self.grade(now, turn) if side == self.battle.defender else None

    def judge(self, now: Position, turn: int, ended: int) -> Verdict | None:
        return self.grade(now, ended) if ended == self.battle.turns else None

    def grade(self, now: Position, turn: int) -> Verdict:
        """Return the verdict that the units brought out so far give."""
        escaped = self.count_departed(now, self.battle.defender)
        if not escaped:
            return Verdict(turn, self.battle.attacker, _("The defender has brought no unit out."), "major")
        troops = self.marks.value_in(now, "troops", self.battle.turns)
        reason = _("Units brought out: %(escaped)s of %(troops)s.") % {"escaped": escaped, "troops": troops}
        if 4 * escaped == troops:
            return Verdict(turn, "draw", reason)
        winner = self.battle.defender if 4 * escaped > troops else self.battle.attacker
        return Verdict(turn, winner, reason, "major" if 2 * escaped > troops else "minor")

    def view(self, now: Position) -> GoalView:
        escaped = now.counter("escaped", str(self.objective.marks[0]))
        troops = self.troops if self.defending else now["troops"]
        standing = _("%(escaped)s/%(troops)s out") % {"escaped": escaped.value, "troops": troops} if troops else ""
        if "troops" in self.opponent_dials:
            return GoalView(counts=(escaped,), standing=standing)
        return GoalView(counts=(now.counter("troops", _("Defender’s units at the start")), escaped), standing=standing)


def build_goal(battle: Battle, marks: Marks, troops: int) -> Goal | None:
    """Build the battle's objective, if it has one, and add its marks."""
    if (objective := battle.objective) is None:
        return None
    if objective.kind == "escape":
        return Escape(objective, battle, marks, troops)
    return (Hold if objective.kind == "hold" else Deeds)(objective, battle, marks)
