"""What a mission card gives the score sheet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.missions.plan import Player
from rules.play.seating import player_name
from rules.play.tracker import Counter, Dial, Move, Picker, Position


@dataclass(frozen=True, slots=True)
class Claims:
    """Things that each go to one player, or to nobody."""

    title: str
    pickers: tuple[Picker, ...]
    # A warband is long, so it opens on demand.
    collapsed: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    """What a player has done in a mission, and what he moves to say so."""

    text: str = ""
    steppers: tuple[Counter, ...] = ()
    # A total to which he adds typed figures.
    total: Counter | None = None


class Mission(ABC):
    """The dials and the scoring of one mission card."""

    id: ClassVar[str]
    # Its points are kept from those who follow, until the game ends.
    secret: ClassVar[bool] = False

    def __init__(self, players: Sequence[Player]) -> None:
        self.players = dict(enumerate(players, 1))
        self.names = {seat: player_name(seat, player.name) for seat, player in self.players.items()}
        # The dials that hold a seat, each with the seat that may not claim it, or 0.
        self.claimable: dict[str, int] = {}

    @abstractmethod
    def markers(self) -> str:
        """Say how many markers this many players need, and of which kinds."""

    @abstractmethod
    def points(self, now: Position, seat: int) -> int:
        """Return the victory points that a player would score if the game ended now."""

    def name_dial(self, *parts: int) -> str:
        """Build the name of one of this mission's dials, such as `capture.2`."""
        return ".".join([self.id, *map(str, parts)])

    def dials(self) -> dict[str, Dial]:
        """Return the dials that this mission adds to the game, by name."""
        return dict.fromkeys(self.claimable, Dial(len(self.players)))

    def check(self, now: Position, move: Move) -> None:
        """Refuse a tap that the mission does not allow, such as claiming one's own marker."""
        if now[move.dial] and now[move.dial] == self.claimable.get(move.dial):
            raise Refused(_("A player scores only against his opponents."))

    def count_victims(self, now: Position, seat: int, cost: int) -> None:
        """Credit a player with victims of this cost, who are tracked elsewhere. Most missions ignore them."""
        return

    def list_claimed(self, now: Position, seat: int) -> list[str]:
        """List the dials of the things that a player has claimed."""
        return [dial for dial in self.claimable if now[dial] == seat]

    def build_picker(self, now: Position, dial: str, label: str) -> Picker:
        """Build the menu that gives one thing to a player who may claim it, or to nobody."""
        rivals = [(seat, name) for seat, name in self.names.items() if seat != self.claimable[dial]]
        return Picker(now.counter(dial, label), ((0, _("Nobody")), *rivals))

    def claims(self, now: Position) -> list[Claims]:
        """List the things that players can claim, in titled groups."""
        return []

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        """Return what the score sheet shows for one player. If `hidden`, it gives away no secret."""
        return Record()
