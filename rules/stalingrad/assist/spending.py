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
    tile: Tile
    # The decisions about its slots follow.
    slots: int


@dataclass(frozen=True)
class Fill:
    # A tile that the army has, or None for the one last bought.
    entry: str | None
    index: int
    brings_order: bool
    options: tuple[TileOption, ...]


Decision = Buy | Fill
Picks = tuple[tuple[Decision, Tile | TileOption], ...]


@dataclass
class Effort:
    """Shared by the searches for one completion. It is counted, not timed, so that a seed always gives the same."""

    left: int = 250_000


class Search:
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
        self.usable = self.options_from()

    def options_from(self) -> list[frozenset[TileOption]]:
        sets = (decision.options if isinstance(decision, Fill) else () for decision in reversed(self.plan))
        return list(accumulate(sets, frozenset.union, initial=frozenset[TileOption]()))[::-1]

    def most(self, at: int, copies: Counter[str]) -> int:
        """All the tiles from here on, filled as dearly as can be. Dearest first is best, as in any matroid."""
        slots = [decision.options for decision in self.plan[at:] if isinstance(decision, Fill)]
        homes: dict[str, list[int]] = {}
        for place, options in enumerate(slots):
            for option in options:
                homes.setdefault(option.id, []).append(place)
        held: dict[int, str] = {}

        def seat(name: str, tried: set[str]) -> bool:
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

    def branches(self, at: int, copies: Counter[str]) -> Iterator[tuple[int, Tile | TileOption | None, int]]:
        """The next decision, the piece taken, and the orders that it brings."""
        decision = self.plan[at]
        if isinstance(decision, Buy):
            yield at + 1, decision.tile, decision.tile.orders
            yield at + 1 + decision.slots, None, 0
        else:
            for option in decision.options:
                if copies[option.id] > 0:
                    yield at + 1, option, option.special_orders + decision.brings_order
            yield at + 1, None, 0

    def exactly(self, target: int) -> Picks | None:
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
            # Were it not one, the search would end before meeting this state again.
            self.dead_ends.add(state)
            if need > self.tiles_from[at] and need > self.most(at, copies):
                continue
            for after, piece, brought in reversed(list(self.branches(at, copies))):
                rest = need - (piece.cost if piece else 0)
                if rest >= 0 and self.reach[after] >> rest & 1 and (orders is None or brought <= orders):
                    taken = picks if piece is None else (*picks, (self.plan[at], piece))
                    fewer = copies - Counter([piece.id]) if isinstance(piece, TileOption) else copies
                    stack.append((after, rest, None if orders is None else orders - brought, taken, fewer))
        return None


def dearest(searches: list[Search], budget: int) -> Picks | None:
    """The dearest picks that any of the searches finds. The first search wins a tie."""
    ceilings = [search.most(0, search.copies) for search in searches]
    for target in range(min(budget, max(ceilings, default=-1)), -1, -1):
        for search, ceiling in zip(searches, ceilings, strict=True):
            if target <= ceiling and search.reach[0] >> target & 1 and (picks := search.exactly(target)) is not None:
                return picks
    seen = [search.best for search in searches if search.best]
    return max(seen, key=lambda best: best[0])[1] if seen else None
