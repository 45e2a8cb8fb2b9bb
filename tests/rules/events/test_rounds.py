import random
from collections import Counter
from itertools import combinations

import pytest

from rules.events.pairing import Contender, round_robin, swiss
from rules.events.standings import Outcome, standings
from tests.seeds import SEED, sample

pytestmark = pytest.mark.seeded
SIZES = [*range(2, 11), *sample(range(11, 64), 6), 64]


def pairs_of(outcomes):
    return [(outcome.first, outcome.second) for outcome in outcomes]


def seated(pairs):
    return sorted(player for pair in pairs for player in pair if player is not None)


def played(dice, pairs):
    return [Outcome(*pair, (dice.randrange(4), dice.randrange(4))) for pair in pairs]


def every_pairing(players):
    if not players:
        yield []
        return
    first, *rest = players
    if len(players) % 2:
        yield from ([(first, None), *others] for others in every_pairing(rest))
    for second in rest:
        yield from ([(first, second), *others] for others in every_pairing([one for one in rest if one != second]))


def faults(pairs, past, contenders):
    """In the order of their importance."""
    met, by = Counter(map(frozenset, past)), {one.player: one for one in contenders}
    games, byes = [pair for pair in pairs if pair[1] is not None], [pair for pair in pairs if pair[1] is None]
    return (
        sum(met[frozenset(pair)] for pair in games),
        sum(met[frozenset(pair)] for pair in byes),
        sum(by[first].points for first, _ in byes),
        sum((by[first].points - by[second].points) ** 2 for first, second in games),
        sum(by[first].side == by[second].side for first, second in games),
    )


@pytest.mark.parametrize("size", SIZES)
def test_swiss_rounds_and_their_standings(size):
    dice, outcomes = random.Random(f"{SEED}{size}"), []
    sides, playing = [dice.choice("SG") for _ in range(size)], set(range(size))
    # Small fields play on until rematches are forced.
    for number in range(size + 1 if size <= 10 else 3):
        if len(playing) > 2 and dice.random() < 0.2:
            playing.remove(dice.choice(sorted(playing)))
        ranked, past = standings(range(size), outcomes), pairs_of(outcomes)
        contenders = [Contender(row.player, row.points, sides[row.player]) for row in ranked if row.player in playing]
        pairs = swiss(contenders, past, f"{SEED}{number}", rounds_after=0)
        found = faults(pairs, past, contenders)
        assert (seated(pairs), len(pairs)) == (sorted(playing), (len(playing) + 1) // 2)
        if size <= 10:
            assert found == min(faults(other, past, contenders) for other in every_pairing(sorted(playing)))
        else:
            assert found[:2] == (0, 0)
            for (a, b), (c, d) in combinations([pair for pair in pairs if pair[1] is not None], 2):
                options = [(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]
                some = [pair for pair in past if pair[0] in (a, b, c, d)]
                assert min(options, key=lambda option, some=some: faults(option, some, contenders)) == options[0]
        outcomes += played(dice, pairs)

    def games(player):
        yield from ((b, x - y) for a, b, (x, y), _winner in outcomes if a == player and b is not None)
        yield from ((a, y - x) for a, b, (x, y), _winner in outcomes if b == player)

    points = [
        3 * pairs_of(outcomes).count((one, None)) + sum(3 if lead > 0 else lead == 0 for _, lead in games(one))
        for one in range(size)
    ]
    merit = [
        (points[one], sum(points[other] for other, _ in games(one)), sum(lead for _, lead in games(one)))
        for one in range(size)
    ]
    ranked = standings(range(size), outcomes)
    assert [row.merit for row in ranked] == [merit[row.player] for row in ranked] == sorted(merit, reverse=True)
    assert [row.rank for row in ranked] == [1 + sum(other > row.merit for other in merit) for row in ranked]


@pytest.mark.parametrize("size", [*range(2, 18), 33, 64])
def test_in_a_round_robin_all_meet_once_in_the_fewest_rounds(size):
    players, past, rounds = list(range(size)), [], 0
    while pairs := round_robin(players, past, rounds):
        assert seated(pairs) == players
        past, rounds = past + pairs, rounds + 1
    assert rounds == size - 1 + size % 2
    assert len(set(map(frozenset, past))) == len(past) == size * (size - 1) // 2 + size % 2 * size


@pytest.mark.parametrize("size", range(3, 13))
def test_a_round_robin_ends_whoever_comes_or_goes(size):
    dice, players, past = random.Random(f"{SEED}{size}"), list(range(size)), []
    for number in range(3 * size):
        if number == 1:
            players.remove(dice.choice(players))
        if number == 2:
            players.append(size)
        pairs = round_robin(players, past, number)
        assert len(seated(pairs)) == len(set(seated(pairs)))
        past += pairs
    assert len(set(map(frozenset, past))) == len(past)
    assert set(map(frozenset, combinations(players, 2))) <= set(map(frozenset, past))
