"""Dice rolled by the rules' words, with figures typed from their tables. It shares nothing with the engine."""

import random

import pytest

from tests.lists import member, warband
from tests.odds import actions, agrees, chance, roll
from tests.seeds import SEED

pytestmark = pytest.mark.seeded
TRIALS = 6000
CHART = [
    row.split()
    for row in (
        "4 5 5 6 6 6/4 6/5",
        "4 4 5 5 6 6 6/4",
        "3 4 4 5 5 6 6",
        "3 3 4 4 5 5 6",
        "3 3 3 4 4 5 5",
        "3 3 3 3 4 4 5",
        "3 3 3 3 3 4 4",
    )
]


def strike(d6, needs, strength, grit, obstacles=(), hit=0, wound=0, reroll=False, dodge=False, dirty=False, sly=False):
    if not (d6() + hit >= needs or (reroll and d6() + hit >= needs)):
        return 0
    if any(d6() < value for value in obstacles):
        return 0
    first, *then = map(int, CHART[strength - 1][grit - 1].split("/"))
    die = d6()
    wounded = (die + wound >= first and all(d6() + wound >= score for score in then)) or (sly and die >= 4)
    if dodge and d6() == 6:
        wounded = False
    more = strike(d6, needs, strength, grit, obstacles, hit, wound, reroll, sly=sly) if dirty and die == 6 else 0
    return wounded + more


def grenade(d6, strength, grit, touching=(), between=0, wound=0):
    if d6() == 1 or between == 5:
        return 0
    return strike(d6, 1, strength - 1 if between == 4 else strength, grit, touching, wound=wound)


def several(count, *figures, **rules):
    return lambda d6: sum(strike(d6, *figures, **rules) for _ in range(count))


CASES = [
    ("usa commando carbine", "", "shoot-carbine", "grit=2 cover=3 second=4", several(1, 5, 3, 2, (3, 4))),
    ("germany gefreiter hmg", "", "shoot-hmg", "grit=4 cover=5 second=3", several(1, 4, 5, 4, (4, 2))),
    ("germany gefreiter flamethrower", "", "shoot-flamethrower", "cover=5", several(1, 4, 4, 3)),
    (
        "germany sniper",
        "rifleman",
        "shoot-scoped-rifle",
        "target-dodge=1",
        several(1, 3, 4, 3, reroll=True, dodge=True),
    ),
    ("germany leutnant smg", "rifleman deadeye-shot", "shoot-smg", "grit=5", several(1, 4, 4, 5, wound=1)),
    ("germany leutnant pistol", "pistolier", "shoot-pistol", "shoot-dice=1", several(2, 4, 3, 3)),
    ("resistance maquisard shotgun", "", "shoot-shotgun", "strength-shotgun=5 cover=4", several(2, 4, 5, 3, (3,))),
    ("germany leutnant smg", "", "fight", "", several(2, 4, 3, 3, hit=-1, wound=-1)),
    ("germany leutnant smg", "pugilist", "fight", "", several(2, 4, 3, 3)),
    ("germany leutnant rifle", "", "fight-rifle", "cover=3", several(2, 4, 3, 3, (3,), hit=-1, wound=1)),
    ("germany leutnant rifle", "strongman fury", "fight-rifle", "fight-dice=1", several(3, 4, 3, 3, wound=1)),
    (
        "germany leutnant pistol",
        "strongman sidewinder",
        "fight-pistol",
        "grit=6",
        several(2, 4, 3, 6, hit=-1, sly=True),
    ),
    ("japan chu-i sabre knife", "", "fight-sabre", "grit=4", several(2, 4, 3, 4, wound=1, reroll=True)),
    ("japan chu-i sabre knife", "dirty-fighter", "fight-knife", "", several(2, 4, 3, 3, dirty=True)),
    ("ussr krasnoarmeyets rifle bayonet", "", "fight-bayonet", "grit=7", several(1, 6, 2, 7, wound=1)),
    ("usa second-class knife", "dirty-fighter", "fight-knife", "grit=7", several(1, 6, 2, 7, dirty=True)),
    ("germany schuetze grenade", "", "throw-grenade", "cover=4", lambda d6: grenade(d6, 3, 3, (4,))),
    ("germany schuetze grenade", "deadeye-shot", "throw-grenade", "shelter=4", lambda d6: grenade(d6, 3, 3, (), 4, 1)),
    ("germany schuetze explosives", "", "throw-explosives", "shelter=5", lambda d6: grenade(d6, 6, 3, (), 5)),
    ("japan joto-hei mortar", "", "throw-mortar", "grit=4", lambda d6: grenade(d6, 3, 4)),
]


@pytest.mark.parametrize(("who", "skills", "key", "answers", "play"), CASES)
def test_the_dice_agree(who, skills, key, answers, play):
    faction, text = who.split(" ", 1)
    action = actions(warband(faction, member(text, record={"skills": skills.split()})))[key]
    dice = random.Random(f"{SEED}{who}{answers}")
    wounds = [play(lambda: dice.randint(1, 6)) for _ in range(TRIALS)]
    assert agrees(chance(action, answers), [count >= 1 for count in wounds])
    if max(wounds) > 1:
        two, average = (part.split(": ")[1] for part in roll(action, answers).verdict.detail.split(" · "))
        assert sum(count >= 2 for count in wounds) / TRIALS == pytest.approx(float(two.strip("<%")) / 100, abs=0.03)
        assert sum(wounds) / TRIALS == pytest.approx(float(average), abs=0.055)
