"""A tile with its options, in a game: where its destroyed units go, and what breaks."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Dial, Move, Position, Reminder, Tracker
from rules.stalingrad.faces import Counters, Face
from rules.stalingrad.sheet import Card
from rules.stalingrad.stock import Stock

MOST_WORTH = 99


@dataclass(frozen=True)
class Piece:
    face: Face
    prefix: str
    # By unit name, the dial of those that lie under it.
    lost: dict[str, str]
    # By kind, the orders that it brings: a tile until its officer is destroyed, an option until it breaks.
    orders: dict[str, int]
    note: Reminder | None

    @property
    def worth(self) -> str:
        return f"{self.prefix}.worth"

    @property
    def markers(self) -> str:
        return f"{self.prefix}.markers"

    def losses(self, now: Position) -> int:
        return sum(now[dial] for dial in self.lost.values())

    def broken(self, now: Position) -> bool:
        return 0 < self.face.break_point <= self.losses(now)

    def commands(self, now: Position) -> bool:
        """Whether it still brings its orders."""
        if self.face.size or not self.face.units:
            return not self.broken(now)
        officer = next((unit for unit in self.face.units if unit.face.row.kind == "officer"), self.face.units[0])
        return self.can_lose(now, officer.name)

    def concedes(self, now: Position) -> int:
        """A piece that came to the table broken gave its points in an earlier round."""
        return now[self.worth] if self.broken(now) and not self.face.broken else 0

    def can_lose(self, now: Position, unit: str) -> bool:
        return unit in self.lost and now[self.lost[unit]] < now.dials[self.lost[unit]].most

    def has_lost(self, now: Position, unit: str) -> bool:
        return unit in self.lost and now[self.lost[unit]] > now.dials[self.lost[unit]].least


class Platoon:
    def __init__(self, tracker: Tracker, stock: Stock, card: Card, prefix: str) -> None:
        """Adds its dials and its notes to the tracker."""
        self.card, self.prefix = card, prefix
        self.pieces: list[Piece] = []
        self.add(tracker, card.face, {"numbered": card.face.orders})
        for opening in card.openings:
            if opening.option and (row := stock.options.get(opening.option.id)):
                orders = {"numbered": int(opening.brings_order), "special": row.special_orders}
                self.add(tracker, opening.option, orders | {"bluff": row.bluff_orders})
        alive: dict[str, int] = {}
        for unit in (unit for piece in self.pieces for unit in piece.face.units):
            alive[unit.name] = alive.get(unit.name, 0) + unit.alive
        faces = {unit.name: unit.face for piece in reversed(self.pieces) for unit in piece.face.units}
        self.drawn = tuple(Counters(faces[name], 1) for name in alive)
        # The dials that players tap: the units still on the board, whichever piece brought them.
        self.units = {f"{prefix}.u{index}": name for index, name in enumerate(alive)}
        tracker.dials |= {dial: Dial(alive[name], alive[name]) for dial, name in self.units.items()}
        # Set to an option's place, one of these sends a loss there, and springs back.
        self.shifts = {f"{d}.shift": (option, unit) for option in self.pieces[1:] for unit, d in option.lost.items()}
        tracker.dials |= dict.fromkeys(self.shifts, Dial(len(self.pieces) - 1))

    def add(self, tracker: Tracker, face: Face, orders: dict[str, int]) -> None:
        prefix = f"{self.prefix}.p{len(self.pieces)}"
        lost = {unit.name: f"{prefix}.u{index}" for index, unit in enumerate(face.units)}
        paragraphs = [face.effect or _("See the piece itself, or its box’s rules.")]
        if face.markers:
            paragraphs.append(_("They serve the units of their own tile, or the whole army from a command tile."))
        note = tracker.note(face.name, *paragraphs) if face.size and (face.effect or not face.units) else None
        self.pieces.append(piece := Piece(face, prefix, lost, orders, note))
        tracker.dials |= {lost[unit.name]: Dial(unit.count, unit.lost, unit.lost) for unit in face.units}
        tracker.dials[piece.worth] = Dial(max(MOST_WORTH, face.victory_points), face.victory_points)
        tracker.dials[piece.markers] = Dial(face.markers, face.markers)

    def destroy(self, now: Position, unit: str) -> None:
        """An option before the tile. Among options the player chooses: first one that this loss does not break."""
        options = [option for option in self.pieces[1:] if option.can_lose(now, unit)]
        piece = min(options, key=lambda o: o.losses(now) + 1 == o.face.break_point, default=self.pieces[0])
        now[piece.lost[unit]] += 1

    def bring_back(self, now: Position, unit: str) -> None:
        """Undoes a unit's loss, on the tile first, since that was the last to take one."""
        piece = next(piece for piece in (self.pieces[0], *self.pieces[:0:-1]) if piece.has_lost(now, unit))
        now[piece.lost[unit]] -= 1

    def alternatives(self, now: Position, option: Piece, unit: str) -> dict[int, Piece]:
        """The other options that could take this one's loss."""
        if option is self.pieces[0] or not option.has_lost(now, unit):
            return {}
        others = enumerate(self.pieces[1:], 1)
        return {place: other for place, other in others if other is not option and other.can_lose(now, unit)}

    def settle(self, now: Position, move: Move, was: int) -> None:
        if move.dial in self.units:
            for _unit in range(abs(now[move.dial] - was)):
                (self.destroy if now[move.dial] < was else self.bring_back)(now, self.units[move.dial])
        elif move.dial in self.shifts:
            option, unit = self.shifts[move.dial]
            if (other := self.alternatives(now, option, unit).get(now[move.dial])) is None:
                raise Refused(_("That loss cannot go to that option."))
            now[option.lost[unit]] -= 1
            now[other.lost[unit]] += 1
            now[move.dial] = 0
        elif any(move.dial in piece.lost.values() for piece in self.pieces):
            raise Refused(_("Tap the unit itself: Muster puts it under the right piece."))
