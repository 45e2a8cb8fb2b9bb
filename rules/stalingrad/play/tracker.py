"""Tracks an army in a game: its losses, its orders and its score."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Move, Position, Reminder, Terms, Tracker, View
from rules.stalingrad.counters import CounterView
from rules.stalingrad.piece_views import CounterStack
from rules.stalingrad.play.platoons import Platoon, TrackedPiece
from rules.stalingrad.play.scoring import MOST_TURNS, Score, Scoreboard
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
    scores: tuple[Score, ...]
    judgement: str
    ending: str
    orders: tuple[tuple[str, int], ...]
    platoons: tuple[PlatoonView, ...]


def view_tracked_piece(now: Position, platoon: Platoon, piece: TrackedPiece) -> TrackedPieceView:
    """Build what the board shows of one tile or option."""
    view, broken = piece.view, piece.broken(now)
    guessed = view.estimated and now[piece.worth] == view.victory_points
    worth = now.counter(piece.worth, _("VP to the enemy (estimate)") if guessed else _("VP to the enemy"))
    return TrackedPieceView(
        name=view.name,
        stripe=view.stripe.style if view.stripe else "",
        note=piece.note,
        stars="★" * piece.orders["numbered"] if piece.brings_orders(now) else "",
        losses=piece.losses(now),
        break_point=view.break_point,
        broken=broken,
        lost=tuple((unit, now[dial]) for unit, dial in piece.lost.items() if now[dial]),
        worth=worth if broken and not view.broken else None,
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
        self.scoreboard = self.build_scoreboard(sheet, terms)
        super().__init__(
            sheet.heading.title, f"{sheet.heading.faction} · {self.scoreboard.name}", terms.get("side", "")
        )
        cards = [card for card in sheet.cards if card.tile.id in force.piece_index.tiles]
        if not cards:
            raise Refused(_("This army has no tile. Add one first."))
        self.dials |= self.scoreboard.dials
        self.order_kinds = force.catalogue.order_kinds
        self.platoons = [Platoon(self, force.piece_index, card, f"t{number}") for number, card in enumerate(cards, 1)]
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

    def build_scoreboard(self, sheet: ArmySheet, terms: Terms) -> Scoreboard:
        """Build the scoreboard, which differs on two phones."""
        return Scoreboard(terms, sheet.force.catalogue, sheet.heading.faction)

    def conceded(self, now: Position) -> int:
        """Add up the victory points that the army's broken pieces give the enemy."""
        return sum(piece.points_conceded(now) for piece in self.pieces)

    def is_over(self, now: Position) -> bool:
        """Tell whether the battle was won, drawn or declared over."""
        return bool(now["over"] or now["winner"])

    def count_orders(self, now: Position) -> dict[str, int]:
        """Count the orders of each kind that the army still has."""
        brought = [piece.orders for piece in self.pieces if piece.brings_orders(now)]
        brought += [{"numbered": extra.orders} for dial, extra in self.extras.items() if now[dial]]
        return {
            kind.id: min(kind.cap, kind.free + sum(orders.get(kind.id, 0) for orders in brought))
            for kind in self.order_kinds
        }

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Share out losses after a tap, then update the score and the verdict."""
        if move.dial in ("judged", "winner"):
            raise Refused(_("Victory is checked as each turn ends."))
        for platoon in self.platoons:
            platoon.react_to_move(now, move, was)
        self.scoreboard.react_to_move(now, move.dial, was, self.conceded(now))

    def list_defeat_alerts(self, now: Position, orders: dict[str, int]) -> list[str]:
        """Return the alert that the army has lost for want of units or orders, if it has."""
        units = [*self.extras, *(dial for platoon in self.platoons for dial in platoon.units)]
        if not any(now[dial] for dial in units):
            alert = _("No unit is left: this army has lost.")
        elif not orders["numbered"] + orders["special"]:
            alert = _("No order is left: this army has lost, unless an NCO or a tactical bonus brings one.")
        else:
            return []
        return [alert + (" " + _("But nobody wins on turn 1.") if now["turn"] == 1 else "")]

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
        scores = scoreboard.scores(now, self.conceded(now))
        tally = {"turn": now["turn"], "ours": scores[0].total, "theirs": scores[1].total}
        return ArmyView(
            tally=_("Turn %(turn)s · %(ours)s–%(theirs)s VP") % tally,
            alerts=(*scoreboard.describe_outcome(now, self.conceded(now)), *self.list_defeat_alerts(now, orders)),
            turn=now.counter("turn", _("Turn")),
            open_ended=scoreboard.turns == MOST_TURNS,
            initiative=now.counter("initiative", _("We have the initiative")),
            over=now.counter("over", _("End the game")),
            scores=scores,
            judgement=scoreboard.describe_next_goal(now),
            ending=scoreboard.ending,
            orders=tuple((str(kind.name), orders[kind.id]) for kind in self.order_kinds),
            platoons=tuple(
                PlatoonView(
                    platoon.card.tile.name,
                    platoon.card.owner,
                    tuple(now.counter(dial, name) for dial, name in platoon.units.items()),
                    tuple(view_tracked_piece(now, platoon, piece) for piece in platoon.pieces),
                    platoon.drawn,
                    platoon.card.tile.colour,
                    f"{platoon.prefix}.",
                    photo=platoon.card.photo,
                    picture=platoon.card.picture,
                )
                for platoon in self.platoons
            )
            + self.extras_view(now),
        )
