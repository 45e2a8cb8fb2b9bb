"""Tracks a game in play with dials: named whole numbers that taps move. A tracker adds what follows from a move."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import gettext as _

from rules.document import Document
from rules.edits import Refused
from rules.play.campaigns import Played

# A state holds only the dials that have left their start, so that it is small whatever the list.
State = Mapping[str, int]
Terms = Mapping[str, str]
MOVE = re.compile(r"([a-z0-9.]{1,40}):(by|to):(-?[0-9]{1,6})")


class UnknownChange(Refused):
    def __init__(self) -> None:
        super().__init__(_("Unknown change. Reload the page and try again."))


@dataclass(frozen=True, slots=True)
class Dial:
    """A whole number that taps move, with its bounds and its starting value."""

    most: int
    start: int = 0
    least: int = 0

    def require(self, value: int) -> None:
        """Raise `Refused` if the dial does not reach this value."""
        if not self.least <= value <= self.most:
            limits = {"least": self.least, "most": self.most}
            raise Refused(_("That counter goes from %(least)s to %(most)s, so the tap was not counted.") % limits)


@dataclass(frozen=True, slots=True)
class Move:
    """One tap, which moves a dial by or to an amount. Pages carry it as text: `m0.wounds:by:-1`, or `fled:to:1`."""

    dial: str
    amount: int
    relative: bool

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a move from its text. Raises `Refused` if it is malformed."""
        if not (found := MOVE.fullmatch(text)):
            raise UnknownChange
        return cls(found[1], int(found[3]), found[2] == "by")


@dataclass(frozen=True, slots=True)
class PastTap:
    """A stored tap, with what it takes to undo it."""

    move: str
    turn: int | None
    # The dials that it changed, as they were: None for one that was at its start.
    before: Mapping[str, int | None]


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
        """The name of the dial's present value."""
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


@dataclass(frozen=True, slots=True)
class FinalScore:
    """The two scores of a shared game that is over."""

    ours: int
    theirs: int
    # What the scores count. With none, they only say who won.
    basis: str
    # How great the victory is, in a battle that grades it.
    grade: str = ""


class Position(dict[str, int]):
    """The value of every dial. One that has not moved reads its starting value."""

    def __init__(self, dials: Mapping[str, Dial], state: State) -> None:
        super().__init__(state)
        self.dials = dials

    def __missing__(self, name: str) -> int:
        return self.dials[name].start

    @property
    def state(self) -> State:
        """The dials that have left their starting value, which is what gets stored."""
        return {name: value for name, value in self.items() if value != self.dials[name].start}

    def counter(self, name: str, label: str) -> Counter:
        """Return a dial ready to be shown, with its label, value and bounds."""
        return Counter(name, label, self[name], self.dials[name].most, self.dials[name].least)


class Tracker(ABC):
    """The dials of one game in play, and what follows from moving them.

    It is built once from the game's set-up, in the active language, and never changed. Dials' names are the same in
    every language.
    """

    def __init__(self, title: str, subtitle: str, side: str = "") -> None:
        """Start with no dials. In a game that two players share, `side` is this player's number."""
        self.title, self.subtitle, self.side = title, subtitle, side
        # The dials that only the other side's taps move.
        self.opponent_dials: set[str] = set()
        # The dials that the tracker keeps for itself, which no page shows and no tap names.
        self.hidden_dials: set[str] = set()
        self.dials: dict[str, Dial] = {}
        self.notes: dict[str, Reminder] = {}
        self.in_campaign = False

    def add_note(
        self,
        name: str,
        *paragraphs: str,
        figures: tuple[tuple[str, str], ...] = (),
        page: tuple[str, str, str] | None = None,
    ) -> Reminder:
        """Add a rule's summary that the board can open, and return it. A name that is already there is reused."""
        # Both sides' notes stand on one page.
        place = f"about{self.side}-{len(self.notes)}"
        return self.notes.setdefault(name, Reminder(place, name, paragraphs, figures, page))

    def position(self, state: State) -> Position:
        """Return a stored state in a form in which every dial can be read."""
        return Position(self.dials, state)

    def find_turn(self, state: State, move: Move, shown: int | None) -> int | None:
        """Return the turn that a tap belongs to, or None on one phone, where taps arrive in the order of play."""
        return None

    def after(self, state: State, move: Move, turn: int | None = None) -> State:
        """Return the state after a tap and all that follows from it. Raises `Refused` if the tap is not allowed."""
        now = self.position(state)
        self.apply(now, move)
        return now.state

    def apply(self, now: Position, move: Move) -> None:
        """Move a dial, and those that follow from it. Raises `Refused` if the move is not allowed."""
        if move.dial not in self.dials or move.dial in self.hidden_dials:
            raise Refused(_("This game has no counter called “%(name)s”.") % {"name": move.dial})
        if move.dial in self.opponent_dials:
            raise Refused(_("Only your opponent can change this, on his own phone."))
        was = now[move.dial]
        now[move.dial] = was + move.amount if move.relative else move.amount
        self.dials[move.dial].require(now[move.dial])
        if now[move.dial] != was:
            self.react_to_move(now, move, was)

    def after_undo(self, state: State, tap: PastTap) -> State:
        """Return the state without the player's last tap."""
        return {dial: value for dial, value in {**state, **tap.before}.items() if value is not None}

    def after_theirs(self, state: State, other: Self, theirs: State) -> State:
        """Return this side's state in a shared game, once a tap has brought the other side to `theirs`."""
        raise TypeError(f"{type(self).__name__} is not played on two phones")

    def may_lag(self, state: State) -> bool:
        """Tell whether a shared game's stored state may lack something that `after_theirs` would give it."""
        return False

    def result(self, now: Position) -> FinalScore | None:
        """Return the final score of a shared game, or None until it is over."""
        return None

    def is_over(self, now: Position) -> bool:
        """Tell whether the game has ended. Most games that have an ending keep it in a dial called `over`."""
        return bool(now.get("over"))

    def describe_progress(self, now: Position) -> str:
        """Say in one line where the game stands, for a page that lists games."""
        return self.view(now, follower=False).tally

    @abstractmethod
    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Move the dials that follow from this move, whose dial read `was` before. May raise `Refused`."""

    @abstractmethod
    def view(self, now: Position, *, follower: bool) -> View:
        """Build what the board shows. A follower's view holds no secret, so that no template can let one slip."""

    def with_gear_moved(self, now: Position, document: Document) -> Document:
        """Return the list with the gear that has changed hands in the game, for the odds."""
        return document

    def casualties(self, now: Position) -> Played:
        """Report what happened to each member in the game, for a campaign."""
        return Played()


@dataclass(frozen=True, slots=True)
class Question:
    """Something to ask before a game starts. With no choices, it takes a number."""

    name: str
    label: str
    default: str
    choices: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, kw_only=True)
class TrackerTemplates:
    """The paths of the templates that draw one kind of game in play. An empty path means that it has no such part."""

    board: str
    # A game with no list to print has a score sheet instead.
    score_sheet: str = ""
    # This draws the pop-up boxes that the board opens, which no tap changes.
    boxes: str = ""
    # This draws the opponent's list and its state, in a shared game.
    enemy: str = ""
    # This draws the view's `ending`, once it has one, in the dock.
    ending: str = ""


@dataclass(frozen=True, kw_only=True)
class TrackerKind:
    """How to start and draw one kind of game in play. Its functions take the list's sheet, or None with no list."""

    # Builds the tracker. Raises `Refused` if the terms cannot be played.
    build: Callable[[Any, Terms], Tracker]
    templates: TrackerTemplates
    # Lists what to ask the player before the game starts.
    questions: Callable[[Any], list[Question]] = lambda sheet: []
    # Gives one side's terms in a shared game, from the first side's sheet, the battle's terms and the side's number.
    shared_terms: Callable[[Any, Terms, int], Terms] = lambda sheet, agreed, side: {"side": str(side)}
