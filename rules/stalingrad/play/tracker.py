"""An army at the table."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Counter, Dial, Move, Position, Reminder, Result, Terms, Tracker, View
from rules.stalingrad.counters import CounterFace
from rules.stalingrad.faces import Counters
from rules.stalingrad.play.platoons import Piece, Platoon
from rules.stalingrad.play.scoring import MOST_TURNS, Contest, Score
from rules.stalingrad.sheet import ArmySheet


@dataclass(frozen=True, slots=True)
class PieceView:
    name: str
    stripe: str
    note: Reminder | None
    stars: str
    losses: int
    break_point: int
    broken: bool
    lost: tuple[tuple[str, int], ...]
    # Once it has broken in this game.
    worth: Counter | None
    markers: Counter | None
    # The moves that send one of its losses to another option, with their labels.
    shifts: tuple[tuple[str, str], ...]

    @property
    def squares(self) -> str:
        return ("■" * self.losses + "□" * self.break_point)[: self.break_point]


@dataclass(frozen=True, slots=True)
class PlatoonView:
    name: str
    owner: str
    units: tuple[Counter, ...]
    pieces: tuple[PieceView, ...]
    # The cardboard of each of its units.
    drawn: tuple[Counters, ...]
    colour: str
    # Its dials' names begin so.
    prefix: str

    @property
    def counters(self) -> list[tuple[Counter, Counters]]:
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


def piece_view(now: Position, platoon: Platoon, piece: Piece) -> PieceView:
    face, broken = piece.face, piece.broken(now)
    guessed = face.estimated and now[piece.worth] == face.victory_points
    worth = now.counter(piece.worth, _("VP to the enemy (estimate)") if guessed else _("VP to the enemy"))
    return PieceView(
        name=face.name,
        stripe=face.stripe.style if face.stripe else "",
        note=piece.note,
        stars="★" * piece.orders["numbered"] if piece.commands(now) else "",
        losses=piece.losses(now),
        break_point=face.break_point,
        broken=broken,
        lost=tuple((unit, now[dial]) for unit, dial in piece.lost.items() if now[dial]),
        worth=worth if broken and not face.broken else None,
        markers=now.counter(piece.markers, _("Markers")) if face.markers else None,
        shifts=tuple(
            (f"{dial}.shift:to:{place}", _("Move %(unit)s to %(option)s") % {"unit": unit, "option": other.face.name})
            for unit, dial in piece.lost.items()
            for place, other in platoon.alternatives(now, piece, unit).items()
        ),
    )


class ArmyTracker(Tracker):
    def __init__(self, sheet: ArmySheet, terms: Terms) -> None:
        force = sheet.force
        self.contest = Contest(terms, force.catalogue, sheet.heading.faction)
        super().__init__(sheet.heading.title, f"{sheet.heading.faction} · {self.contest.name}", terms.get("side", ""))
        cards = [card for card in sheet.cards if card.face.id in force.stock.tiles]
        if not cards:
            raise Refused(_("This army has no tile. Add one first."))
        self.dials |= self.contest.dials
        self.heard = self.contest.heard
        self.order_kinds = force.catalogue.order_kinds
        self.platoons = [Platoon(self, force.stock, card, f"t{number}") for number, card in enumerate(cards, 1)]
        self.pieces = [piece for platoon in self.platoons for piece in platoon.pieces]
        self.extras = {f"x{number}": extra for number, extra in enumerate(force.extras, 1)}
        self.dials |= dict.fromkeys(self.extras, Dial(1, 1))
        self.gifts = tuple(gift.unit for gift in sheet.gifts)
        self.colour = sheet.heading.colour
        # For each kind of counter, the id and the name of the tiles that field it.
        self.counters: dict[CounterFace, list[tuple[str, str]]] = {gift.face: [("", "")] for gift in self.gifts}
        for platoon in self.platoons:
            for unit in platoon.drawn:
                self.counters.setdefault(unit.face, []).append((platoon.card.id, platoon.card.face.name))

    def conceded(self, now: Position) -> int:
        return sum(piece.concedes(now) for piece in self.pieces)

    def orders(self, now: Position) -> dict[str, int]:
        brought = [piece.orders for piece in self.pieces if piece.commands(now)]
        brought += [{"numbered": extra.orders} for dial, extra in self.extras.items() if now[dial]]
        return {
            kind.id: min(kind.cap, kind.free + sum(orders.get(kind.id, 0) for orders in brought))
            for kind in self.order_kinds
        }

    def settle(self, now: Position, move: Move, was: int) -> None:
        if move.dial in ("judged", "winner"):
            raise Refused(_("Muster judges the battle as each turn ends."))
        for platoon in self.platoons:
            platoon.settle(now, move, was)
        self.contest.settle(now, move.dial, was, self.conceded(now))

    def hear(self, now: Position, other: Self, theirs: Position) -> None:
        self.contest.hear(now, theirs, self.conceded(now), other.conceded(theirs))

    def result(self, now: Position) -> Result | None:
        if not self.contest.verdict(now, conceded := self.conceded(now)):
            return None
        ours, theirs = (score.total for score in self.contest.scores(now, conceded))
        unscored = _("These are victory points, but this battle is won on its own terms: see “How to win”.")
        return Result(ours, theirs, _("In victory points.") if self.contest.size else unscored)

    def defeat(self, now: Position, orders: dict[str, int]) -> list[str]:
        units = [*self.extras, *(dial for platoon in self.platoons for dial in platoon.units)]
        if not any(now[dial] for dial in units):
            alert = _("No unit is left: this army has lost.")
        elif not orders["numbered"] + orders["special"]:
            alert = _("No order is left: this army has lost, unless an NCO or a tactical bonus brings one.")
        else:
            return []
        return [alert + (" " + _("But nobody wins on turn 1.") if now["turn"] == 1 else "")]

    def extras_view(self, now: Position) -> tuple[PlatoonView, ...]:
        units = tuple(now.counter(dial, extra.unit + " ★" * extra.orders) for dial, extra in self.extras.items())
        return (PlatoonView(_("Given by the scenario"), "", units, (), self.gifts, self.colour, "x"),) if units else ()

    def view(self, now: Position, *, follower: bool) -> ArmyView:
        contest, orders = self.contest, self.orders(now)
        scores = contest.scores(now, self.conceded(now))
        tally = {"turn": now["turn"], "ours": scores[0].total, "theirs": scores[1].total}
        return ArmyView(
            tally=_("Turn %(turn)s · %(ours)s–%(theirs)s VP") % tally,
            alerts=(*contest.verdict(now, self.conceded(now)), *self.defeat(now, orders)),
            turn=now.counter("turn", _("Turn")),
            open_ended=contest.turns == MOST_TURNS,
            initiative=now.counter("initiative", _("We have the initiative")),
            over=now.counter("over", _("The last turn is over")),
            scores=scores,
            judgement=contest.next_judgement(now),
            ending=contest.ending,
            orders=tuple((str(kind.name), orders[kind.id]) for kind in self.order_kinds),
            platoons=tuple(
                PlatoonView(
                    platoon.card.face.name,
                    platoon.card.owner,
                    tuple(now.counter(dial, name) for dial, name in platoon.units.items()),
                    tuple(piece_view(now, platoon, piece) for piece in platoon.pieces),
                    platoon.drawn,
                    platoon.card.face.colour,
                    f"{platoon.prefix}.",
                )
                for platoon in self.platoons
            )
            + self.extras_view(now),
        )
