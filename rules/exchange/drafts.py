"""A member or a tile as it was written, before its numbers are settled."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.exchange.outline import Remark


class Figure(NamedTuple):
    """A number beside a profile or a piece of gear."""

    value: int
    # Otherwise it may be a count.
    is_price: bool = True
    # By brackets or punctuation.
    is_set_off: bool = False


class Part(NamedTuple):
    """Some of an entry's men, as in "two with rifles". With no size, the rest of them."""

    size: int | None
    # Where it is written, since two parts may be of one size.
    at: tuple[int, int]


@dataclass
class Good:
    # As a lexicon can find it, which for a near miss is not as it was written.
    word: str
    line: int
    count: int | None = None
    figure: Figure | None = None
    # Its count follows it, as in "grenade x2", and so may be of the men.
    count_follows: bool = False
    # Said to be each man's.
    each: bool = False
    part: Part | None = None
    # The word as written, where it stands in a name's place.
    or_name: str = ""
    # What to say if it is taken as gear.
    remark: Remark | None = None


@dataclass
class Draft:
    line: int
    kind: str = ""
    count: int | None = None
    names: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    goods: list[Good] = field(default_factory=list)
    figure: Figure | None = None
    # The other profiles that it may be, as "Sgt Pike (sniper)" may be a sergeant.
    other_kinds: list[str] = field(default_factory=list)
    # Whether it may be only the role of the man before it, as the sniper of "Sgt Pike, sniper" is.
    may_be_a_role: bool = False
    # Whether its line leaves something open, as "SMG or rifle" does.
    is_hedged: bool = False
    # A figure on a line of its own below it.
    price_below: int | None = None
    notes: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    # The other lines that describe it.
    more_lines: list[int] = field(default_factory=list)

    @property
    def men(self) -> int:
        return max(1 if self.count is None else self.count, len(self.names))

    @property
    def parts(self) -> list[Part]:
        return list(dict.fromkeys(good.part for good in self.goods if good.part))

    @property
    def is_the_rest(self) -> bool:
        return [part.size for part in self.parts] == [None]

    def holders(self, men: int) -> dict[Part | None, set[int]]:
        """Return who is in each part, by his place in the entry. Parts overlap only once everyone is in one."""
        found: dict[Part | None, set[int]] = {None: set(range(men))}
        turn = 0
        for part in sorted(self.parts, key=lambda part: part.size is None):
            size = max(men - turn, 0) if part.size is None else min(part.size, men)
            found[part] = {(turn + place) % men for place in range(size)}
            turn += size
        return found

    def again(self, line: int) -> "Draft":
        """Return as many more men of the same kind, without the names, roles and notes of these."""
        return Draft(line, self.kind, self.count or len(self.names) or None, goods=[*self.goods], figure=self.figure)

    def extend(self, other: "Draft") -> None:
        """Add a line that goes on describing it."""
        self.goods += other.goods
        self.roles += other.roles
        self.notes += other.notes
        self.remarks += other.remarks
        self.data |= other.data
        self.more_lines.append(other.line)
