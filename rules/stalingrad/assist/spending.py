"""Finds pieces that cost exactly so much, taking the preferred ones first.

A plan is a row of decisions: whether to buy each tile, and what to put in each of its slots. The search is exhaustive,
and prunes with two bounds: the sums that could be reached if copies were endless, and the most that the copies left can
fill.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from rules.stalingrad.catalogue import Tile, TileOption


@dataclass(frozen=True)
class Buy:
    """The decision whether to buy one tile."""

    tile: Tile
    # The decisions about its slots follow.
    slots: int


@dataclass(frozen=True)
class Fill:
    """The decision of what to put in one slot."""

    # A tile that the army has, or None for the one last bought.
    entry: str | None
    index: int
    brings_order: bool
    options: tuple[TileOption, ...]


Decision = Buy | Fill
Picks = tuple[tuple[Decision, Tile | TileOption], ...]


@dataclass
class Effort:
    """The work that the searches for one completion may still do.

    It is counted, so a seed always gives the same army.
    """

    left: int = 250_000


class Search:
    """A search through one plan, for purchases that cost an exact amount."""

    def __init__(
        self,
        plan: list[Decision],
        copies: Counter[str],
        budget: int,
        orders_left: int | None,
        accepts: Callable[[list[Tile]], bool] | None,
        effort: Effort,
    ) -> None:
        self.plan, self.copies, self.orders_left, self.accepts, self.effort = plan, copies, orders_left, accepts, effort
        self.dead_ends: set[object] = set()
        # The dearest acceptable picks seen, in case the effort runs out.
        self.best: tuple[int, Picks] | None = None
        # Bit n of reach[i] is set if n points could be spent from decision i on.
        self.reach = [1] * (len(plan) + 1)
        within = (2 << budget) - 1
        for at, decision in reversed(list(enumerate(plan))):
            after = self.reach[at + 1]
            if isinstance(decision, Buy):
                sums = self.reach[at + 1 + decision.slots] | after << decision.tile.cost
            else:
                sums = after
                for option in decision.options:
                    sums |= after << option.cost
            self.reach[at] = sums & within
        bare = (decision.tile.cost if isinstance(decision, Buy) else 0 for decision in reversed(plan))
        self.tiles_from = list(accumulate(bare, initial=0))[::-1]
        self.usable = self.list_usable_options()

    def list_usable_options(self) -> list[frozenset[TileOption]]:
        """List, for each decision, the options that it or any later decision could use."""
        sets = (decision.options if isinstance(decision, Fill) else () for decision in reversed(self.plan))
        return list(accumulate(sets, frozenset.union, initial=frozenset[TileOption]()))[::-1]

    def most_spendable(self, at: int, copies: Counter[str]) -> int:
        """Return the most that can be spent from this decision on.

        Seating the dearest options first always gives it.
        """
        slots = [decision.options for decision in self.plan[at:] if isinstance(decision, Fill)]
        homes: dict[str, list[int]] = {}
        for place, options in enumerate(slots):
            for option in options:
                homes.setdefault(option.id, []).append(place)
        held: dict[int, str] = {}

        def seat(name: str, tried: set[str]) -> bool:
            """Find a slot for one more copy of an option, moving others if need be. Tell whether there was one."""
            tried.add(name)
            self.effort.left -= 1 + len(homes[name]) // 8
            for place in sorted(homes[name], key=held.__contains__):
                if place not in held or (held[place] not in tried and seat(held[place], tried)):
                    held[place] = name
                    return True
            return False

        total = self.tiles_from[at]
        for option in sorted(self.usable[at], key=lambda option: (-option.cost, option.id)):
            for _copy in range(copies[option.id]):
                if not seat(option.id, set()):
                    break
                total += option.cost
        return total

    def list_branches(self, at: int, copies: Counter[str]) -> Iterator[tuple[int, Tile | TileOption | None, int]]:
        """List the ways to make one decision, each as the next decision, the piece taken and its orders."""
        decision = self.plan[at]
        if isinstance(decision, Buy):
            yield at + 1, decision.tile, decision.tile.orders
            yield at + 1 + decision.slots, None, 0
        else:
            for option in decision.options:
                if copies[option.id] > 0:
                    yield at + 1, option, option.special_orders + decision.brings_order
            yield at + 1, None, 0

    def find_exact(self, target: int) -> Picks | None:
        """Find purchases that cost exactly `target`. Return None if there are none, or the effort runs out."""
        stack: list[tuple[int, int, int | None, Picks, Counter[str]]] = [(0, target, self.orders_left, (), self.copies)]
        while stack and self.effort.left > 0:
            at, need, orders, picks, copies = stack.pop()
            self.effort.left -= 5 + len(picks) // 8
            tiles = [piece for _decision, piece in picks if isinstance(piece, Tile)] if self.accepts else []
            if (self.best is None or target - need > self.best[0]) and (not self.accepts or self.accepts(tiles)):
                self.best = target - need, picks
            if not need and (not self.accepts or self.accepts(tiles)):
                return picks
            left = frozenset((option.id, copies[option.id]) for option in self.usable[at])
            state = (at, need, orders, left, frozenset(tile.badges for tile in tiles))
            if at == len(self.plan) or state in self.dead_ends:
                continue
            # Mark it as a dead end now: if it is not one, the search ends before meeting it again.
            self.dead_ends.add(state)
            if need > self.tiles_from[at] and need > self.most_spendable(at, copies):
                continue
            for after, piece, brought in reversed(list(self.list_branches(at, copies))):
                rest = need - (piece.cost if piece else 0)
                if rest >= 0 and self.reach[after] >> rest & 1 and (orders is None or brought <= orders):
                    taken = picks if piece is None else (*picks, (self.plan[at], piece))
                    fewer = copies - Counter([piece.id]) if isinstance(piece, TileOption) else copies
                    stack.append((after, rest, None if orders is None else orders - brought, taken, fewer))
        return None


def find_dearest(searches: list[Search], budget: int) -> Picks | None:
    """Find the dearest purchases within the budget, over all the searches. The first search wins a tie."""
    ceilings = [search.most_spendable(0, search.copies) for search in searches]
    for target in range(min(budget, max(ceilings, default=-1)), -1, -1):
        for search, ceiling in zip(searches, ceilings, strict=True):
            if target <= ceiling and search.reach[0] >> target & 1 and (picks := search.find_exact(target)) is not None:
                return picks
    seen = [search.best for search in searches if search.best]
    return max(seen, key=lambda best: best[0])[1] if seen else None
