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


def missing(field: str, index: int | None = None) -> Fault:
    return Fault(_("Copy this figure from your game."), field, index)


def own(seat: int, part: str) -> str:
    return f"p{seat}.{part}"


def setting_up(now: Position) -> bool:
    return not now["turn"]


def francs(amount: int) -> str:
    return f"{amount}\N{NO-BREAK SPACE}F"


def earn(now: Position, seat: int, amount: int) -> None:
    if now[own(seat, "purse")] + amount > FULLEST_PURSE:
        raise Refused(_("A purse holds at most %(amount)s.") % {"amount": francs(FULLEST_PURSE)})
    now[own(seat, "purse")] += amount


def pay(now: Position, seat: int, price: int) -> None:
    if price > (held := now[own(seat, "purse")]):
        values = {"price": francs(price), "held": francs(held)}
        raise Refused(_("That costs %(price)s, and the purse holds only %(held)s.") % values)
    earn(now, seat, -price)


def city_of(now: Position, seat: int) -> int:
    if not (colour := now[own(seat, "city")]):
        raise Refused(_("First choose the colour of the city where the vehicle stands."))
    return colour


class Module(ABC):
    id: ClassVar[str]
    # The name of its part in a view.
    part: ClassVar[str]
    uses_cities: ClassVar[bool] = False

    def __init__(self, plan: RallyPlan) -> None:
        self.plan, self.board = plan, plan.board
        self.names = {seat: player_name(seat, name) for seat, name in enumerate(plan.players, 1)}

    def faults(self) -> Iterator[Fault]:
        yield from ()

    def table_dials(self) -> dict[str, Dial]:
        return {}

    def player_dials(self) -> dict[str, Dial]:
        return {}

    @abstractmethod
    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        """One of its dials has moved. The seat is 0 for a shared one."""

    def to_do(self, now: Position) -> Iterator[str]:
        """What must be done before the rally starts."""
        yield from ()

    def change_city(self, now: Position, seat: int) -> None:
        return None

    def end_turn(self, now: Position) -> None:
        return None

    def for_table(self, now: Position) -> object:
        return None

    def for_player(self, now: Position, seat: int) -> object:
        return None
