"""Who meets whom in the next round."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

# A bye has no second player.
Pair = tuple[int, int | None]
# This stands in for the opponent of whoever has the bye. Players' numbers are not negative.
NOBODY = -1


class Contender(NamedTuple):
    player: int
    points: int = 0
    # Players of the same side should not meet. This is empty where the game has no sides.
    side: str = ""


def meetings(past: Iterable[Pair]) -> Counter[frozenset[int]]:
    """Count how often each two players have met. A bye counts as meeting `NOBODY`."""
    return Counter(frozenset((first, NOBODY if second is None else second)) for first, second in past)


def pair_at_least_cost(costs: Mapping[tuple[int, int], tuple[int, ...]], order: Sequence[int]) -> list[Pair]:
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
    place = {player: index for index, player in enumerate([*order, NOBODY])}
    pairs = [sorted(pair, key=place.__getitem__) for pair in networkx.max_weight_matching(graph, maxcardinality=True)]
    pairs.sort(key=lambda pair: (pair[1] == NOBODY, place[pair[0]]))
    return [(first, None if second == NOBODY else second) for first, second in pairs]


def swiss(contenders: Sequence[Contender], past: Iterable[Pair], seed: str) -> list[Pair]:
    """Pair the players for a Swiss round.

    The tables follow the contenders' order, with the bye last. In order of importance, it seeks no rematch, no second
    bye, the bye for the lowest score, like scores and opposite sides. Lots settle the rest.
    """
    met = meetings(past)
    lots = random.Random(seed)
    costs: dict[tuple[int, int], tuple[int, ...]] = {}
    for one, other in combinations(contenders, 2):
        pair, gap = (one.player, other.player), one.points - other.points
        costs[pair] = (
            met[frozenset(pair)],
            0,
            0,
            gap**2,
            bool(one.side) and one.side == other.side,
            lots.randrange(99),
        )
    for one in contenders if len(contenders) % 2 else ():
        pair = (one.player, NOBODY)
        costs[pair] = (0, met[frozenset(pair)], one.points, 0, 0, lots.randrange(99))
    return pair_at_least_cost(costs, [one.player for one in contenders])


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
