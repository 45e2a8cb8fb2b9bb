"""What a module adds to a rally. A player's own dials are named `p2.purse`, and shared ones have no prefix."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import Board
from rules.play.seating import Plan, player_name
from rules.play.tracker import Dial, Position

FULLEST_PURSE = 999_999


class RallyPlan(Plan):
    players: tuple[str, ...]
    modules: tuple[str, ...]
    free_build: bool = False
    board: Board


@dataclass(frozen=True, slots=True)
class Action(Dial):
    """Something that a player does. It springs back to 0 once it has had its effect."""

    while_setting_up: bool = False


@dataclass(frozen=True, slots=True)
class Fault:
    """Why a plan cannot be played. It names a field of the plan or its board, and a place if the field is a series."""

    message: str
    field: str
    index: int | None = None


def report_missing(field: str, index: int | None = None) -> Fault:
    """Build the fault for a figure of the board that was not entered."""
    return Fault(_("Copy this figure from your game."), field, index)


def player_dial(seat: int, part: str) -> str:
    """Build the name of one of a player's own dials, such as `p2.purse`."""
    return f"p{seat}.{part}"


def is_setting_up(now: Position) -> bool:
    """Tell whether the rally has yet to start."""
    return not now["turn"]


def format_francs(amount: int) -> str:
    """Write an amount of money, as in "30 F"."""
    return f"{amount}\N{NO-BREAK SPACE}F"


def earn(now: Position, seat: int, amount: int) -> None:
    """Add money to a player's purse. Raises `Refused` if it would overflow."""
    if now[player_dial(seat, "purse")] + amount > FULLEST_PURSE:
        raise Refused(_("A purse holds at most %(amount)s.") % {"amount": format_francs(FULLEST_PURSE)})
    now[player_dial(seat, "purse")] += amount


def pay(now: Position, seat: int, price: int) -> None:
    """Take money from a player's purse. Raises `Refused` if he has too little."""
    if price > (held := now[player_dial(seat, "purse")]):
        values = {"price": format_francs(price), "held": format_francs(held)}
        raise Refused(_("That costs %(price)s, and the purse holds only %(held)s.") % values)
    earn(now, seat, -price)


def require_city(now: Position, seat: int) -> int:
    """Return the colour of the city where a player stands. Raises `Refused` if he is on the road."""
    if not (colour := now[player_dial(seat, "city")]):
        raise Refused(_("First choose the colour of the city where the vehicle stands."))
    return colour


class Module(ABC):
    """One optional module of the rally, with its own dials and rules."""

    id: ClassVar[str]
    # The name of its part in a view.
    part: ClassVar[str]
    uses_cities: ClassVar[bool] = False

    def __init__(self, plan: RallyPlan) -> None:
        self.plan, self.board = plan, plan.board
        self.names = {seat: player_name(seat, name) for seat, name in enumerate(plan.players, 1)}

    def faults(self) -> Iterator[Fault]:
        """Report what keeps this module from being played with this plan."""
        yield from ()

    def table_dials(self) -> dict[str, Dial]:
        """Return the dials that all the players share, by name."""
        return {}

    def player_dials(self) -> dict[str, Dial]:
        """Return the dials of which each player has his own, by name."""
        return {}

    @abstractmethod
    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """React to a move of one of this module's dials, which read `was` before. The seat is 0 for a shared dial."""

    def to_do(self, now: Position) -> Iterator[str]:
        """List what must still be done before the rally starts."""
        yield from ()

    def change_city(self, now: Position, seat: int) -> None:
        """React to a player's leaving or entering a city."""
        return None

    def end_turn(self, now: Position) -> None:
        """React to the end of a turn."""
        return None

    def for_table(self, now: Position) -> object:
        """Return what the board shows of this module for the whole table, if anything."""
        return None

    def for_player(self, now: Position, seat: int) -> object:
        """Return what the board shows of this module for one player, if anything."""
        return None
