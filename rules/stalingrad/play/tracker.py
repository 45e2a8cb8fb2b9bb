"""Tracks an army in a game: its losses, its orders and its score."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Move, Position, Reminder, State, Terms, Tracker, View
from rules.stalingrad.catalogue import Scenario
from rules.stalingrad.counters import CounterView
from rules.stalingrad.piece_views import CounterStack
from rules.stalingrad.play.announcements import Announcer, Notice
from rules.stalingrad.play.goals import GoalView
from rules.stalingrad.play.marks import Marks
from rules.stalingrad.play.platoons import Platoon, TrackedPiece
from rules.stalingrad.play.referee import EMPTIED, Referee
from rules.stalingrad.play.scoring import Score, Scoreboard
from rules.stalingrad.play.terms import MOST_TURNS, read_battle
from rules.stalingrad.play.verdicts import FIRST_DECISIVE_TURN, Ending, Verdict, announce_verdict, describe_ending
from rules.stalingrad.sheet import ArmySheet


@dataclass(frozen=True, slots=True)
class TrackedPieceView:
    name: str
    stripe: str
    note: Reminder | None
    stars: str
    losses: int
    break_point: int
    broken: bool
    lost: tuple[tuple[str, int], ...]
    # This is None until it breaks in this game.
    worth: Counter | None
    markers: Counter | None
    # The moves that send one of its losses to another option, with their labels.
    shifts: tuple[tuple[str, str], ...]

    @property
    def squares(self) -> str:
        """A square for each step to its break point, filled for each loss."""
        return ("■" * self.losses + "□" * self.break_point)[: self.break_point]


@dataclass(frozen=True, slots=True)
class PlatoonView:
    name: str
    owner: str
    units: tuple[Counter, ...]
    pieces: tuple[TrackedPieceView, ...]
    # The cardboard of each of its units.
    drawn: tuple[CounterStack, ...]
    colour: str
    # Its dials' names begin with this.
    prefix: str
    photo: str = ""
    picture: str = ""
    is_reinforcement: bool = False
    # It is still off the board.
    awaited: bool = False

    @property
    def counters(self) -> list[tuple[Counter, CounterStack]]:
        """Each unit's dial, with the counter that it stands for."""
        return list(zip(self.units, self.drawn, strict=True))


@dataclass(frozen=True)
class ArmyView(View):
    turn: Counter
    open_ended: bool
    initiative: Counter
    over: Counter
    # A battle has scores or an objective.
    scores: tuple[Score, ...]
    goal: GoalView | None
    first_to_play: str
    notices: tuple[Notice, ...]
    # It names our reinforcements, for the other side's board.
    arrivals: str
    switches: tuple[Counter, ...]
    verdict: Ending | None
    # The turn that gave the verdict, or 0. The turn's dial may have gone past it.
    decided_in: int
    # The scenario to play again, once it is decided.
    replay: Scenario | None
    judgement: str
    ending: str
    orders: tuple[tuple[str, int], ...]
    platoons: tuple[PlatoonView, ...]


def view_tracked_piece(now: Position, platoon: Platoon, piece: TrackedPiece, *, scored: bool) -> TrackedPieceView:
    """Build what the board shows of one tile or option."""
    view, broken = piece.view, piece.broken(now)
    guessed = view.estimated and now[piece.worth] == view.victory_points
    worth = now.counter(piece.worth, _("VP to the enemy (estimate)") if guessed else _("VP to the enemy"))
    return TrackedPieceView(
        name=view.name,
        stripe=view.stripe.style if view.stripe else "",
        note=piece.note,
        stars="★" * piece.orders["numbered"] if piece in platoon.list_ordering(now) else "",
        losses=piece.losses(now),
        break_point=view.break_point,
        broken=broken,
        lost=tuple((unit, now[dial]) for unit, dial in piece.lost.items() if now[dial]),
        worth=worth if scored and broken and not view.broken else None,
        markers=now.counter(piece.markers, _("Markers")) if view.markers else None,
        shifts=tuple(
            (f"{dial}.shift:to:{place}", _("Move %(unit)s to %(option)s") % {"unit": unit, "option": other.view.name})
            for unit, dial in piece.lost.items()
            for place, other in platoon.find_alternatives(now, piece, unit).items()
        ),
    )


class ArmyTracker(Tracker):
    def __init__(self, sheet: ArmySheet, terms: Terms) -> None:
        force = sheet.force
        self.battle = battle = read_battle(terms, sheet)
        self.scoreboard = self.build_scoreboard()
        subtitle = f"{sheet.heading.faction} · {battle.name}"
        if battle.round > 1 or (battle.objective and battle.objective.next_round):
            subtitle += " · " + _("Round %(number)s") % {"number": battle.round}
        super().__init__(sheet.heading.title, subtitle, terms.get("side", ""))
        cards = [card for card in sheet.cards if card.tile.id in force.piece_index.tiles]
        if not cards:
            raise Refused(_("This army has no tile. Add one first."))
        self.dials |= self.scoreboard.dials
        self.order_kinds = force.catalogue.order_kinds
        arrival = (battle.scenario.reinforcement_turn if battle.scenario else None) or 0
        self.platoons = [
            Platoon(self, force.piece_index, card, f"t{number}", arrival if card.reinforcement else 0)
            for number, card in enumerate(cards, 1)
        ]
        following = dict(pairwise(row.id for row in force.catalogue.scenarios))
        self.next_scenario = following.get(battle.scenario.id, "") if battle.scenario else ""
        self.pieces = [piece for platoon in self.platoons for piece in platoon.pieces]
        self.extras = {f"x{number}": extra for number, extra in enumerate(force.extras, 1)}
        self.dials |= dict.fromkeys(self.extras, Dial(1, 1))
        self.scenario_units = tuple(gift.unit for gift in sheet.scenario_units)
        self.colour = sheet.heading.colour
        # For each kind of counter, the id and the name of the tiles that field it.
        self.counters: dict[CounterView, list[tuple[str, str]]] = {
            gift.counter: [("", "")] for gift in self.scenario_units
        }
        for platoon in self.platoons:
            for unit in platoon.drawn:
                self.counters.setdefault(unit.counter, []).append((platoon.card.id, platoon.card.tile.name))
        self.unit_dials = [*self.extras, *(dial for platoon in self.platoons for dial in platoon.units)]
        self.marks = Marks(battle.most_turns)
        self.referee = Referee(battle, self.marks, troops=self.count_units(Position(self.dials, {}), battle.turns))
        self.announcer = Announcer(battle, self.marks, [card.tile.name for card in cards if card.reinforcement])
        self.dials |= self.marks.dials | self.referee.dials
        self.hidden_dials |= self.marks.hidden_dials | self.referee.dials.keys()
        self.opponent_dials |= self.referee.opponent_dials

    def build_scoreboard(self) -> Scoreboard:
        """Build the scoreboard, which differs on two phones."""
        return Scoreboard(self.battle)

    def position(self, state: State) -> Position:
        """Return a stored state in a form in which every dial can be read."""
        now = super().position(state)
        # Earlier releases did not store the turn in which an army lost its last unit.
        self.note_units(now, now["turn"])
        return now

    def count_units(self, now: Position, turn: int) -> int:
        """Count the army's units that have arrived by this turn and are not destroyed."""
        awaited = {dial for platoon in self.platoons if turn < platoon.arrival for dial in platoon.units}
        return sum(now[dial] for dial in self.unit_dials if dial not in awaited)

    def note_units(self, now: Position, turn: int) -> None:
        """Tell the referee how many units are left. Reinforcements do not save an army that has already lost."""
        emptied = now[EMPTIED["us"]]
        counted_in = min(max(emptied, FIRST_DECISIVE_TURN), now["turn"]) if emptied else turn
        self.referee.note_units(now, self.count_units(now, counted_in), turn)

    def conceded(self, now: Position) -> int:
        """Add up the victory points that the army's broken pieces give the enemy."""
        return sum(piece.points_conceded(now) for piece in self.pieces)

    def find_verdict(self, now: Position) -> Verdict | None:
        """Return how the battle ended, or None while it goes on. An army's end comes before any score."""
        turn = self.scoreboard.last_turn(now)
        ended = turn if now["over"] else turn - 1
        verdict = self.referee.judge(now, turn, ended) or self.scoreboard.judge(now, self.conceded(now))
        if verdict or not now["over"]:
            return verdict
        too_soon = turn < FIRST_DECISIVE_TURN
        return Verdict(turn, "nobody", _("Nobody wins on turn 1.") if too_soon else _("It was stopped undecided."))

    def turn_of_corrections(self, now: Position) -> int:
        """Return the turn that a tap changes: the present one, or the one that ended the battle."""
        verdict = self.find_verdict(now)
        return verdict.turn if verdict else now["turn"]

    def turn_of_tap(self, now: Position) -> int:
        """Return the turn of the tap that is being played."""
        return self.turn_of_corrections(now)

    def is_over(self, now: Position) -> bool:
        """Tell whether the battle was won, drawn or declared over."""
        return self.find_verdict(now) is not None

    def describe_progress(self, now: Position) -> str:
        """Say in one line where the game stands, or who has won it."""
        verdict = self.find_verdict(now)
        if verdict and verdict.winner != "nobody":
            return announce_verdict(verdict, self.battle)
        return super().describe_progress(now)

    def count_orders(self, now: Position) -> dict[str, int]:
        """Count the orders of each kind that the army still has."""
        brought = [piece.orders for platoon in self.platoons for piece in platoon.list_ordering(now)]
        brought += [{"numbered": extra.orders} for dial, extra in self.extras.items() if now[dial]]
        return {
            kind.id: min(kind.cap, kind.free + sum(orders.get(kind.id, 0) for orders in brought))
            for kind in self.order_kinds
        }

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Share out losses after a tap, then update the score and the verdict."""
        if move.dial in ("judged", "winner"):
            raise Refused(_("Victory is checked as each turn ends."))
        turn = self.turn_of_tap(now)
        for platoon in self.platoons:
            platoon.require_arrived(move, turn)
            platoon.react_to_move(now, move, was)
        if goal := self.referee.goal:
            goal.react_to_move(now, move.dial, turn, self.count_units(now, turn))
        if move.dial in self.marks.names:
            self.marks.record(now, move.dial, turn)
        self.note_units(now, turn)
        self.scoreboard.react_to_move(now, move.dial, was, self.conceded(now))
        self.marks.show(now, self.turn_of_corrections(now))

    def list_alerts(self, now: Position, orders: dict[str, int], verdict: Verdict | None) -> list[str]:
        """Return the verdict, or else the alert that the army is about to lose for want of units or orders."""
        if verdict:
            return [announce_verdict(verdict, self.battle)]
        if not self.count_units(now, max(now["turn"], FIRST_DECISIVE_TURN)):
            alert = _("No unit is left: this army has lost.")
        elif not orders["numbered"] + orders["special"]:
            alert = _("No order is left: this army has lost, unless an NCO or a tactical bonus brings one.")
        elif now["turn"] == 1 and self.referee.judge(now, FIRST_DECISIVE_TURN, FIRST_DECISIVE_TURN):
            return [_("Nobody wins on turn 1.")]
        else:
            return []
        return [alert + (" " + _("But nobody wins on turn 1.") if now["turn"] == 1 else "")]

    def describe_next_goal(self, now: Position) -> str:
        """Say what would win next: a score, or the objective as it stands."""
        turn, goal = now["turn"], self.referee.goal
        if goal and (verdict := goal.judge(now, turn, turn)) and verdict.winner in self.battle.names:
            return _("If the turn ends now, the winner is: %(side)s.") % {"side": self.battle.names[verdict.winner]}
        return self.scoreboard.describe_next_goal(now)

    def describe_tally(self, turn: int, scores: tuple[Score, ...], goal: GoalView | None) -> str:
        """Say in one line the turn, and the score or how the objective stands."""
        if goal:
            return " · ".join(filter(None, [_("Turn %(turn)s") % {"turn": turn}, goal.standing]))
        tally = {"turn": turn, "ours": scores[0].total, "theirs": scores[1].total}
        return _("Turn %(turn)s · %(ours)s–%(theirs)s VP") % tally

    def describe_platoon(self, platoon: Platoon) -> str:
        """Say whose a platoon is in an alliance, and when it arrives if it is a reinforcement."""
        arrival = _("Reinforcements, turn %(turn)s") % {"turn": platoon.arrival} if platoon.arrival else ""
        return " · ".join(filter(None, [platoon.card.owner, arrival]))

    def extras_view(self, now: Position) -> tuple[PlatoonView, ...]:
        """Show the units that a scenario gives as one more platoon, if there are any."""
        units = tuple(now.counter(dial, extra.unit + " ★" * extra.orders) for dial, extra in self.extras.items())
        return (
            (PlatoonView(_("Given by the scenario"), "", units, (), self.scenario_units, self.colour, "x"),)
            if units
            else ()
        )

    def view(self, now: Position, *, follower: bool) -> ArmyView:
        """Build what the army's board shows: the turn, the scores, the orders and each platoon."""
        scoreboard, orders = self.scoreboard, self.count_orders(now)
        goal = self.referee.goal.view(now) if self.referee.goal else None
        scores = () if goal else scoreboard.scores(now, self.conceded(now))
        verdict = self.find_verdict(now)
        turn = verdict.turn if verdict else now["turn"]
        return ArmyView(
            tally=self.describe_tally(turn, scores, goal),
            alerts=tuple(self.list_alerts(now, orders, verdict)),
            turn=now.counter("turn", _("Turn")),
            open_ended=scoreboard.turns == MOST_TURNS,
            initiative=now.counter("initiative", _("We have the initiative")),
            over=now.counter("over", _("End the game")),
            scores=scores,
            goal=goal,
            first_to_play=self.battle.names["us" if now["initiative"] else "them"],
            notices=() if verdict else self.announcer.list_notices(now),
            arrivals=self.announcer.name_reinforcements(),
            switches=self.referee.list_switches(now),
            verdict=describe_ending(verdict, self.battle) if verdict else None,
            decided_in=verdict.turn if verdict else 0,
            replay=self.battle.scenario if verdict and verdict.extent != "round" else None,
            judgement="" if verdict else self.describe_next_goal(now),
            ending=self.battle.ending,
            orders=tuple((str(kind.name), orders[kind.id]) for kind in self.order_kinds),
            platoons=tuple(
                PlatoonView(
                    platoon.card.tile.name,
                    self.describe_platoon(platoon),
                    tuple(now.counter(dial, name) for dial, name in platoon.units.items()),
                    tuple(view_tracked_piece(now, platoon, piece, scored=not goal) for piece in platoon.pieces),
                    platoon.drawn,
                    platoon.card.tile.colour,
                    f"{platoon.prefix}.",
                    photo=platoon.card.photo,
                    picture=platoon.card.picture,
                    is_reinforcement=bool(platoon.arrival),
                    awaited=turn < platoon.arrival,
                )
                for platoon in self.platoons
            )
            + self.extras_view(now),
        )
