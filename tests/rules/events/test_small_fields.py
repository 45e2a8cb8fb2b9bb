import random
from functools import cache
from itertools import permutations

import pytest

from rules.events.names import name_key
from rules.events.pairing import Contender, swiss
from rules.events.seating import pair_by_hand
from rules.events.standings import standings
from tests.rules.events.test_rounds import every_pairing, faults, pairs_of, played, seated
from tests.seeds import SEED

pytestmark = pytest.mark.seeded


def as_set(pairs):
    return frozenset(map(frozenset, pairs))


@cache
def all_rounds(players):
    return [as_set(pairs) for pairs in every_pairing(players)]


@cache
def clean_rounds_left(players, met):
    """By brute force, how many more rounds can have no rematch and no second bye."""
    return max((1 + clean_rounds_left(players, met | one) for one in all_rounds(players) if not one & met), default=0)


def contenders_after(outcomes, size, playing):
    ranked = standings(range(size), outcomes)
    return [Contender(row.player, row.points, "AB"[row.player % 2]) for row in ranked if row.player in playing]


@pytest.mark.parametrize("size", range(2, 9))
def test_a_small_field_meets_everyone_before_anyone_twice(size):
    for seed in range(40):
        dice, outcomes = random.Random(f"{SEED} {size} {seed}"), []
        for _ in range(size - 1 + size % 2):
            contenders = contenders_after(outcomes, size, range(size))
            outcomes += played(dice, swiss(contenders, pairs_of(outcomes), str(dice.random())))
        assert len(as_set(pairs_of(outcomes))) == len(outcomes), seed


@pytest.mark.parametrize("size", range(5, 9))
def test_whoever_comes_or_goes_the_best_pairing_that_is_no_dead_end_is_taken(size):
    for seed in range(25):
        dice, outcomes = random.Random(f"{SEED} {size} {seed}"), []
        planned = dice.randint(3, 7)
        for number in range(1, planned + 1):
            playing = tuple(sorted(dice.sample(range(size), size - (dice.random() < 0.25))))
            contenders, past = contenders_after(outcomes, size, playing), pairs_of(outcomes)
            pairs = swiss(contenders, past, str(dice.random()), rounds_after=planned - number)
            # Before round 3 the brute force is too slow.
            if number >= 3:
                merits = {}
                for other in every_pairing(playing):
                    found, ahead = faults(other, past, contenders), 0
                    if found[:2] == (0, 0):
                        ahead = min(clean_rounds_left(playing, as_set(past + other)), planned - number)
                    merits[as_set(other)] = (found[:2], -ahead, found)
                assert merits[as_set(pairs)] == min(merits.values()), seed
            outcomes += played(dice, pairs)


@pytest.mark.parametrize("size", [6, 7, 16, 17])
def test_opposite_sides_come_before_scores_when_asked(size):
    contenders = [Contender(player, 3 * (player % 2), "AB"[player % 2]) for player in range(size)]
    for sides_first in (True, False):
        pairs = swiss(contenders, [], "lots", sides_first=sides_first)
        across = sum(second is not None and first % 2 != second % 2 for first, second in pairs)
        assert across == size // 2 if sides_first else across <= 1


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (1, 3, {1: (1, 3), 2: (2, 4), 3: (5, None)}),
        (2, 1, {1: (1, 2), 2: (3, 4), 3: (5, None)}),
        (5, 3, {1: (1, 2), 2: (5, 3), 3: (4, None)}),
        (6, 5, {1: (1, 2), 2: (3, 4), 3: (6, 5)}),
        (6, 7, {1: (1, 2), 2: (3, 4), 3: (5, None), 4: (6, 7)}),
        (6, 1, {1: (6, 1), 2: (3, 4), 3: (2, 5)}),
        (1, None, {1: (2, 5), 2: (3, 4), 3: (1, None)}),
    ],
)
def test_pairing_by_hand_moves_as_few_as_it_can(one, other, expected):
    assert pair_by_hand({1: (1, 2), 2: (3, 4), 3: (5, None)}, one, other, range(1, 8)) == expected


def test_pairing_by_hand_seats_everyone_once_and_never_moves_a_leaver():
    seating, playing = {1: (1, 2), 2: (3, 4), 3: (5, None)}, [1, 2, 3, 5, 6, 7]
    for one, other in permutations(playing, 2):
        pairs = pair_by_hand(seating, one, other, playing).values()
        assert {one, other} in map(set, pairs)
        assert [player for player in seated(pairs) if player != 4] == sorted({1, 2, 3, 5, one, other})
        assert all(pair == (3, 4) for pair in pairs if 4 in pair)


def test_names_that_look_alike_are_one_name():
    alike = ["Jean-Noël", "jean noel", "JEAN  NOEL.", "Jean\u00a0No\u200bel", "J\u0435an\u2011N\u03bfel", "Ｊean Nøel"]
    assert {name_key(name) for name in alike} == {"jeannoel"}
    unlike = ["Jean", "Jean B", "Jean 2", "Jeanne", "Иван", "Инна", "🙂", "🎲", "?", "!"]
    assert len({name_key(name) for name in unlike}) == len(unlike)
