"""Tracks a game in play with dials: named whole numbers that taps move. A tracker adds what follows from a move."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from rules.campaigns import Played
from rules.edits import Refused

# Only the dials that have left their start, so that a state is small whatever the list.
State = Mapping[str, int]
Terms = Mapping[str, str]
MOVE = re.compile(r"([a-z0-9.]{1,40}):(by|to):(-?[0-9]{1,6})")


@dataclass(frozen=True, slots=True)
class Dial:
    most: int
    start: int = 0
    least: int = 0


@dataclass(frozen=True, slots=True)
class Move:
    """Pages carry it as text: `m0.wounds:by:-1`, or `fled:to:1`."""

    dial: str
    amount: int
    relative: bool

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := MOVE.fullmatch(text)):
            raise Refused(_("Muster does not know this change. Reload the page and try again."))
        return cls(found[1], int(found[3]), found[2] == "by")


@dataclass(frozen=True, slots=True)
class Counter:
    """A dial as it is shown. One with no id stands for several."""

    id: str
    label: str
    value: int
    most: int
    least: int = 0


@dataclass(frozen=True, slots=True)
class Picker:
    """A dial whose values have names."""

    counter: Counter
    options: tuple[tuple[int, str], ...]

    @property
    def chosen(self) -> str:
        return dict(self.options)[self.counter.value]


@dataclass(frozen=True, slots=True)
class Reminder:
    """A summary that opens in place."""

    id: str
    name: str
    paragraphs: tuple[str, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    # The game's slug and the rule page's, and the place on it.
    page: tuple[str, str, str] | None = None


@dataclass(frozen=True)
class View:
    """What every tracker shows beside the undo button. A tracker's own view adds the rest."""

    tally: str
    alerts: tuple[str, ...]


class Position(dict[str, int]):
    """A state in which every dial can be read."""

    def __init__(self, dials: Mapping[str, Dial], state: State) -> None:
        super().__init__(state)
        self.dials = dials

    def __missing__(self, name: str) -> int:
        return self.dials[name].start

    def counter(self, name: str, label: str) -> Counter:
        return Counter(name, label, self[name], self.dials[name].most, self.dials[name].least)


class Tracker(ABC):
    """Laid once from a game's set-up, in the active language, and never changed. Dials' names know no language."""

    def __init__(self, title: str, subtitle: str) -> None:
        self.title, self.subtitle = title, subtitle
        self.dials: dict[str, Dial] = {}
        self.notes: dict[str, Reminder] = {}
        self.in_campaign = False

    def note(
        self,
        name: str,
        *paragraphs: str,
        figures: tuple[tuple[str, str], ...] = (),
        page: tuple[str, str, str] | None = None,
    ) -> Reminder:
        return self.notes.setdefault(name, Reminder(f"about-{len(self.notes)}", name, paragraphs, figures, page))

    def position(self, state: State) -> Position:
        return Position(self.dials, state)

    def after(self, state: State, move: Move) -> State:
        if (dial := self.dials.get(move.dial)) is None:
            raise Refused(_("This game has no counter called “%(name)s”.") % {"name": move.dial})
        now = self.position(state)
        was = now[move.dial]
        now[move.dial] = was + move.amount if move.relative else move.amount
        if not dial.least <= now[move.dial] <= dial.most:
            limits = {"least": dial.least, "most": dial.most}
            raise Refused(_("That counter goes from %(least)s to %(most)s, so the tap was not counted.") % limits)
        if now[move.dial] != was:
            self.settle(now, move, was)
        return {name: value for name, value in now.items() if value != self.dials[name].start}

    @abstractmethod
    def settle(self, now: Position, move: Move, was: int) -> None:
        """Moves the dials that follow from this one, which read `was` before. May raise `Refused`."""

    @abstractmethod
    def view(self, now: Position, *, follower: bool) -> View:
        """A follower's view holds no secret, so that no template can let one slip."""

    def casualties(self, now: Position) -> Played:
        return Played()


@dataclass(frozen=True, slots=True)
class Question:
    """Asked before a game starts. With no choices, it takes a number."""

    name: str
    label: str
    default: str
    choices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class TrackerKind:
    """Both functions are handed the list's sheet, or None for a game that has no list."""

    # Raises `Refused` if the terms will not do.
    lay: Callable[[Any, Terms], Tracker]
    questions: Callable[[Any], list[Question]] = lambda sheet: []
