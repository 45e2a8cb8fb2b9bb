"""Who meets whom in the next round."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

# A bye has no second player.
Pair = tuple[int, int | None]
# This stands in for the opponent of whoever has the bye. Players' numbers are not negative.
NOBODY = -1
# Up to this many players, every pairing is tried: there are 105 at most. A larger field seldom runs out of opponents.
SMALL_FIELD = 8

# What speaks against each possible table, the weightiest first.
Costs = Mapping[tuple[int, int], tuple[int, ...]]
Tables = frozenset[tuple[int, int]]


class Contender(NamedTuple):
    player: int
    points: int = 0
    # Players of the same side should not meet. This is empty where the game has no sides.
    side: str = ""


def meetings(past: Iterable[Pair]) -> Counter[frozenset[int]]:
    """Count how often each two players have met. A bye counts as meeting `NOBODY`."""
    return Counter(frozenset((first, NOBODY if second is None else second)) for first, second in past)


def pair_at_least_cost(costs: Costs, order: Sequence[int]) -> list[Pair]:
    """Make as many pairs as possible, with the least total of their first cost, then of their second, and so on."""
    # Imported here, since it takes more memory than an idle server should hold.
    import networkx

    if not costs:
        return []
    # No total of a later cost can outweigh one unit of an earlier.
    bases = [max(column) * len(order) + 1 for column in zip(*costs.values(), strict=True)]
    graph: networkx.Graph[int] = networkx.Graph()
    for pair, cost in costs.items():
        weight = 0
        for base, part in zip(bases, cost, strict=True):
            weight = weight * base + base - part
        graph.add_edge(*pair, weight=weight)
    return in_table_order(networkx.max_weight_matching(graph, maxcardinality=True), order)


def in_table_order(tables: Iterable[tuple[int, int]], order: Sequence[int]) -> list[Pair]:
    """Sort the tables and their two players by the given order, with the bye last."""
    place = {player: index for index, player in enumerate([*order, NOBODY])}
    pairs = [sorted(pair, key=place.__getitem__) for pair in tables]
    pairs.sort(key=lambda pair: (pair[1] == NOBODY, place[pair[0]]))
    return [(first, None if second == NOBODY else second) for first, second in pairs]


def every_pairing(seats: Sequence[int]) -> Iterator[Tables]:
    """Yield each way to pair an even number of seats."""
    if not seats:
        yield frozenset()
        return
    first, *rest = seats
    for second in rest:
        for others in every_pairing([seat for seat in rest if seat != second]):
            yield others | {(first, second)}


def can_play_on(after: Tables, pairings: Sequence[Tables], rounds: int) -> bool:
    """Tell whether this many of the pairings can follow `after`, with no table twice."""
    if rounds == 0:
        return True
    left = [pairing for pairing in pairings if pairing.isdisjoint(after)]
    return any(can_play_on(left[index], left[index + 1 :], rounds - 1) for index in range(len(left) - rounds + 1))


def pair_with_foresight(
    costs: Costs, order: Sequence[int], met: Counter[frozenset[int]], rounds_after: int | None
) -> list[Pair]:
    """Return the cheapest of the pairings that put off a rematch or a second bye the longest.

    Return nothing if this very round must have one.
    """
    seats = [*order, NOBODY] if len(order) % 2 else order
    fresh = [pairing for pairing in every_pairing(seats) if not any(met[frozenset(pair)] for pair in pairing)]
    fresh.sort(key=lambda pairing: [sum(column) for column in zip(*(costs[pair] for pair in pairing), strict=True)])
    # Nobody can play more rounds than he has opponents left.
    most = min(sum(not met[frozenset((one, other))] for other in seats if other != one) for one in seats) - 1
    if rounds_after is not None:
        most = min(most, rounds_after)
    for rounds in range(most, -1, -1):
        for pairing in fresh:
            if can_play_on(pairing, fresh, rounds):
                return in_table_order(pairing, order)
    return []


def swiss(
    contenders: Sequence[Contender],
    past: Iterable[Pair],
    seed: str,
    *,
    rounds_after: int | None = None,
    sides_first: bool = False,
) -> list[Pair]:
    """Pair the players for a Swiss round.

    The tables follow the contenders' order, with the bye last. In order of importance, it seeks no rematch, no second
    bye, the bye for the lowest score, like scores and opposite sides. Lots settle the rest. With `sides_first`,
    opposite sides come before the scores.

    A small field also keeps clear of a rematch or a second bye in the `rounds_after` this one or, if their number is
    not known, for as long as it can.
    """
    met = meetings(past)
    lots = random.Random(seed)
    costs: dict[tuple[int, int], tuple[int, ...]] = {}
    for one, other in combinations(contenders, 2):
        pair, gap = (one.player, other.player), one.points - other.points
        same_side = bool(one.side) and one.side == other.side
        costs[pair] = (met[frozenset(pair)], 0, sides_first and same_side, 0, gap**2, same_side, lots.randrange(99))
    for one in contenders if len(contenders) % 2 else ():
        pair = (one.player, NOBODY)
        costs[pair] = (0, met[frozenset(pair)], 0, one.points, 0, 0, lots.randrange(99))
    order = [one.player for one in contenders]
    if 2 <= len(order) <= SMALL_FIELD and (pairs := pair_with_foresight(costs, order, met, rounds_after)):
        return pairs
    return pair_at_least_cost(costs, order)


def schedule_circle_round(players: Sequence[int], turn: int) -> set[frozenset[int]]:
    """Return one round of the classic round-robin schedule, in which one seat stays and the others go round."""
    fixed, *others = [NOBODY, *players] if len(players) % 2 else players
    turn %= len(others)
    seats = [fixed, *others[turn:], *others[:turn]]
    return {frozenset((seats[index], seats[-1 - index])) for index in range(len(seats) // 2)}


def round_robin(players: Sequence[int], past: Iterable[Pair], played: int) -> list[Pair]:
    """Pair the players for a round robin, with no rematch or second bye.

    Return nothing once all have met. It keeps to the circle's schedule. After a drop, a late entry or a swap, some may
    have to sit a round out.
    """
    met = meetings(past)
    games = [pair for pair in combinations(players, 2) if not met[frozenset(pair)]]
    if not games:
        return []
    byes = [(player, NOBODY) for player in players if len(players) % 2 and not met[frozenset((player, NOBODY))]]
    planned = schedule_circle_round(players, played)
    return pair_at_least_cost(
        {pair: (NOBODY in pair, frozenset(pair) not in planned) for pair in games + byes}, players
    )
