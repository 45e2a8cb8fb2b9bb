"""A tile with its options, in a game: where its destroyed units go, and what breaks."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.tracker import Dial, Move, Position, Reminder, Tracker
from rules.stalingrad.piece_index import PieceIndex
from rules.stalingrad.piece_views import CounterStack, PieceView
from rules.stalingrad.sheet import Card

MOST_WORTH = 99


@dataclass(frozen=True)
class TrackedPiece:
    """A tile or an option in a game, with the names of its dials."""

    view: PieceView
    prefix: str
    # Maps each unit's name to the dial that counts its losses on this piece.
    lost: dict[str, str]
    # Maps each kind of order to how many the piece brings.
    orders: dict[str, int]
    note: Reminder | None

    @property
    def worth(self) -> str:
        """The name of the dial that holds its victory points."""
        return f"{self.prefix}.worth"

    @property
    def markers(self) -> str:
        """The name of the dial that holds its markers."""
        return f"{self.prefix}.markers"

    def losses(self, now: Position) -> int:
        """Count its destroyed units."""
        return sum(now[dial] for dial in self.lost.values())

    def broken(self, now: Position) -> bool:
        """Tell whether its losses have reached its break point."""
        return 0 < self.view.break_point <= self.losses(now)

    def brings_orders(self, now: Position) -> bool:
        """Tell whether it still brings its orders: a tile until its officer dies, and an option until it breaks."""
        if self.view.size or not self.view.units:
            return not self.broken(now)
        officer = next((unit for unit in self.view.units if unit.counter.row.kind == "officer"), self.view.units[0])
        return self.can_lose(now, officer.name)

    def points_conceded(self, now: Position) -> int:
        """Return the victory points that it gives the enemy. One that was already broken before the game gives none."""
        return now[self.worth] if self.broken(now) and not self.view.broken else 0

    def can_lose(self, now: Position, unit: str) -> bool:
        """Tell whether it still has one of this unit to lose."""
        return unit in self.lost and now[self.lost[unit]] < now.dials[self.lost[unit]].most

    def has_lost(self, now: Position, unit: str) -> bool:
        """Tell whether it has lost one of this unit in this game."""
        return unit in self.lost and now[self.lost[unit]] > now.dials[self.lost[unit]].least


class Platoon:
    """A tile and its options in a game. Players tap its units, and it decides which piece takes each loss."""

    def __init__(self, tracker: Tracker, piece_index: PieceIndex, card: Card, prefix: str, arrival: int) -> None:
        """Add a tile's and its options' dials and notes to the tracker. `arrival` is a reinforcement's turn, or 0."""
        self.card, self.prefix, self.arrival = card, prefix, arrival
        self.pieces: list[TrackedPiece] = []
        self.add_piece(tracker, card.tile, {"numbered": card.tile.orders})
        for opening in card.openings:
            if opening.option and (row := piece_index.options.get(opening.option.id)):
                orders = {"numbered": int(opening.brings_order), "special": row.special_orders}
                self.add_piece(tracker, opening.option, orders | {"bluff": row.bluff_orders})
        alive: dict[str, int] = {}
        for unit in (unit for piece in self.pieces for unit in piece.view.units):
            alive[unit.name] = alive.get(unit.name, 0) + unit.alive
        pieces = {unit.name: unit.counter for piece in reversed(self.pieces) for unit in piece.view.units}
        self.drawn = tuple(CounterStack(pieces[name], 1) for name in alive)
        # The dials that players tap: the units still on the board, whichever piece brought them.
        self.units = {f"{prefix}.u{index}": name for index, name in enumerate(alive)}
        tracker.dials |= {dial: Dial(alive[name], alive[name]) for dial, name in self.units.items()}
        # Set to an option's place, one of these sends a loss there, and springs back.
        self.shifts = {f"{d}.shift": (option, unit) for option in self.pieces[1:] for unit, d in option.lost.items()}
        tracker.dials |= dict.fromkeys(self.shifts, Dial(len(self.pieces) - 1))

    def add_piece(self, tracker: Tracker, view: PieceView, orders: dict[str, int]) -> None:
        """Add one piece's dials and note to the tracker."""
        prefix = f"{self.prefix}.p{len(self.pieces)}"
        lost = {unit.name: f"{prefix}.u{index}" for index, unit in enumerate(view.units)}
        paragraphs = [view.effect or _("See the piece itself, or its box’s rules.")]
        if view.markers:
            paragraphs.append(_("They serve the units of their own tile, or the whole army from a command tile."))
        note = tracker.add_note(view.name, *paragraphs) if view.size and (view.effect or not view.units) else None
        self.pieces.append(piece := TrackedPiece(view, prefix, lost, orders, note))
        tracker.dials |= {lost[unit.name]: Dial(unit.count, unit.lost, unit.lost) for unit in view.units}
        tracker.dials[piece.worth] = Dial(max(MOST_WORTH, view.victory_points), view.victory_points)
        tracker.dials[piece.markers] = Dial(view.markers, view.markers)

    def list_ordering(self, now: Position) -> list[TrackedPiece]:
        """List the pieces that bring orders this turn. A reinforcement arrives after its turn's Order phase."""
        return [piece for piece in self.pieces if now["turn"] > self.arrival and piece.brings_orders(now)]

    def require_arrived(self, move: Move, turn: int) -> None:
        """Raise `Refused` if a move takes a unit or a marker from a reinforcement that is still off the board."""
        if turn < self.arrival and move.dial.startswith(f"{self.prefix}."):
            raise Refused(_("These reinforcements only arrive on turn %(turn)s.") % {"turn": self.arrival})

    def destroy(self, now: Position, unit: str) -> None:
        """Put a unit's loss on an option, preferring one that it does not break, or else on the tile."""
        options = [option for option in self.pieces[1:] if option.can_lose(now, unit)]
        piece = min(options, key=lambda o: o.losses(now) + 1 == o.view.break_point, default=self.pieces[0])
        now[piece.lost[unit]] += 1

    def bring_back(self, now: Position, unit: str) -> None:
        """Undo a unit's loss, on the tile first, since that was the last to take one."""
        piece = next(piece for piece in (self.pieces[0], *self.pieces[:0:-1]) if piece.has_lost(now, unit))
        now[piece.lost[unit]] -= 1

    def find_alternatives(self, now: Position, option: TrackedPiece, unit: str) -> dict[int, TrackedPiece]:
        """Find the other options that could take this option's loss of a unit, by their place."""
        if option is self.pieces[0] or not option.has_lost(now, unit):
            return {}
        others = enumerate(self.pieces[1:], 1)
        return {place: other for place, other in others if other is not option and other.can_lose(now, unit)}

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Share out the losses after a tap on a unit, or move a loss to the option that the player chose."""
        if move.dial in self.units:
            for _unit in range(abs(now[move.dial] - was)):
                (self.destroy if now[move.dial] < was else self.bring_back)(now, self.units[move.dial])
        elif move.dial in self.shifts:
            option, unit = self.shifts[move.dial]
            if (other := self.find_alternatives(now, option, unit).get(now[move.dial])) is None:
                raise Refused(_("That loss cannot go to that option."))
            now[option.lost[unit]] -= 1
            now[other.lost[unit]] += 1
            now[move.dial] = 0
        elif any(move.dial in piece.lost.values() for piece in self.pieces):
            raise Refused(_("Tap the unit itself: Muster puts it under the right piece."))
