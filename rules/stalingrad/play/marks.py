"""Dials that remember the turn in which they were set, so that each turn is judged as it stood."""

from rules.play.tracker import Dial, Move, Position, State


class Marks:
    """What the players mark on the table, such as who holds an objective.

    A mark has the dial that players tap, and a hidden one for each turn: 0 if the mark was not set in that turn, and
    otherwise its value plus one. The two sides of a shared game hold the same marks.
    """

    def __init__(self, turns: int) -> None:
        self.turns = range(1, turns + 1)
        self.names: list[str] = []
        self.dials: dict[str, Dial] = {}
        self.hidden_dials: set[str] = set()

    def add(self, name: str, most: int = 1) -> str:
        """Add a mark, and return its name."""
        entries = [f"{name}.{turn}" for turn in self.turns]
        self.names.append(name)
        self.dials |= {name: Dial(most)} | dict.fromkeys(entries, Dial(most + 1))
        self.hidden_dials.update(entries)
        return name

    def value_in(self, now: Position, name: str, turn: int) -> int:
        """Return the value that a mark had at the end of a turn."""
        entries = (now[f"{name}.{past}"] for past in range(turn, 0, -1))
        return next((entry - 1 for entry in entries if entry), 0)

    def set_since(self, now: Position, name: str, turn: int) -> int:
        """Return the turn since which a mark has been set, up to this one, or 0 if it is not set."""
        since = 0
        while turn and self.value_in(now, name, turn):
            since, turn = turn, turn - 1
        return since

    def record(self, now: Position, name: str, turn: int) -> None:
        """Keep a mark's present value as that of this turn."""
        now[f"{name}.{turn}"] = now[name] + 1

    def show(self, now: Position, turn: int) -> None:
        """Give the dials that players tap the values of this turn."""
        now.update({name: self.value_in(now, name, turn) for name in self.names})

    def restore(self, now: Position, move: Move, before: State) -> None:
        """Take back a move of a mark, unless the opponent has given it another value since."""
        for entry in before.keys() & self.hidden_dials:
            if move.relative or now[entry] == move.amount + 1:
                now[entry] = before[entry]

    def copy(self, now: Position, theirs: Position) -> None:
        """Copy the marks from the other side of a shared game."""
        now.update({entry: theirs[entry] for entry in self.hidden_dials})
