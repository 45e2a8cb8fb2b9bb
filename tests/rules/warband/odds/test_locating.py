from fractions import Fraction

import pytest

from tests.lists import warband
from tests.odds import actions, cast, chance, roll


@pytest.mark.parametrize(
    ("gear", "answers", "score"),
    [
        ("", "", 4),
        ("", "hides-0=1", 5),
        ("", "hides-0=1 hides-1=1", 6),
        ("binoculars", "", 2),
        ("binoculars binoculars", "", 2),
        ("binoculars", "hides-1=1", 3),
    ],
)
def test_locating_takes_a_four_before_its_modifiers(gear, answers, score):
    action = actions(warband("germany", f"leutnant* {gear}"))["locate"]
    assert chance(action, answers) == Fraction(7 - score, 6)
    (step,) = roll(action, answers).steps
    assert f"D6: {score}" in step
    assert ("Binoculars +2" in step) == bool(gear)


def test_picking_an_enemy_sniper_makes_it_harder():
    ours = warband("germany", "leutnant*")
    targets = cast(ours, warband("ussr", "leytenant*", "sniper")).targets
    answers = [" ".join(map("=".join, target.answers)) for target in targets]
    assert [chance(actions(ours)["locate"], one) for one in answers] == [Fraction(1, 2), Fraction(1, 3)]
