from itertools import combinations, permutations

import pytest
from django.utils import translation

from rules.document import NotAList
from rules.games import typed
from rules.stalingrad.game import STALINGRAD
from tests.armies import CATALOGUE, MADE_UP, alliance, army, tile
from tests.lists import cases

TOURNAMENT, BADGES = {"options": ["tournament"]}, {"options": ["historical"]}
ONE_EACH = (tile("ru-volga", player="p1"), tile("ru-siberian", player="p2"))
DP_28 = {"extras": [{"unit": "DP 28", "orders": 1}]}


def agreed(*points, budget=500):
    players = [{"id": f"p{n}", "faction": "ussr", "budget": own} for n, own in enumerate(points, 1)]
    return alliance(*ONE_EACH, budget=budget, players=players)


def check(content):
    return STALINGRAD.check(typed(content), MADE_UP)


def codes(content):
    return {finding.code for finding in check(content).findings}


def stavka(first, second):
    return tile("stavka ru-battle-plan", shares={"p1": first, "p2": second})


@pytest.mark.parametrize("case", cases("stalingrad"), ids=lambda case: case["about"])
def test_worked_case(case):
    result, expected = STALINGRAD.check(typed(case["list"]), CATALOGUE), case["expect"]
    assert (result.legal, result.cost) == (expected["legal"], expected["cost"])
    assert result.figures["orders"] == expected["orders"]
    assert {finding.code for finding in result.errors} == set(expected["errors"])


LIMITS = [
    ("no-tile", army("ussr", "ru-tania"), army("ussr")),
    ("over-budget", army("ussr", "ru-volga", budget=55), army("ussr", "ru-volga", budget=54)),
    ("over-budget", army("ussr", *["ru-tania"] * 10), army("ussr", *["ru-tania"] * 11)),
    (
        "over-budget",
        army("ussr", "ru-volga", budget=0, **TOURNAMENT),
        army("ussr", *["ru-tania"] * 11, budget=None, **TOURNAMENT),
    ),
    ("wrong-faction", army("ussr", "ru-volga"), army("ussr", "ge-steiner")),
    (
        "wrong-faction",
        alliance(tile("ge-pzgr-1 - ge-ammo", player="p2"), factions=("ussr", "germany")),
        alliance(tile("ge-pzgr-1 - ru-ammo", player="p2"), factions=("ussr", "germany")),
    ),
    (
        "wrong-faction",
        alliance("stavka ru-battle-plan", factions=("germany", "ussr")),
        alliance("stavka ge-battle-plan", factions=("germany", "ussr")),
    ),
    ("no-such-slot", army("ussr", "ru-tania - -"), army("ussr", "ru-tania - ru-ammo")),
    ("slot-size", army("ussr", "ru-volga - - ru-ammo"), army("ussr", "ru-volga - - ru-t34")),
    ("slot-band", army("ussr", "ru-volga ru-hmg-group"), army("ussr", "ru-volga ru-flamer-group")),
    (
        "too-many-orders",
        army("germany", "ge-pzgr-1", "ge-pzgr-2", **TOURNAMENT),
        army("germany", "ge-pzgr-1 ge-1-pzgr", "ge-pzgr-2", **TOURNAMENT),
    ),
    ("badge-chain", army("ussr", "ru-volga", "ru-siberian", **BADGES), army("ussr", "ru-volga", "ru-sasha", **BADGES)),
    (
        "badge-chain",
        army("ussr", "ru-volga", "ru-sasha", "liaison", **BADGES),
        army("ussr", "ru-volga", "ru-sasha", "partisans", **BADGES),
    ),
    ("unknown-id", army("ussr", "ru-volga"), army("ussr", "ufo")),
    ("unknown-id", army("ussr", "ru-volga -"), army("ussr", "ru-volga laser")),
    ("unknown-id", alliance(), alliance(factions=("ussr", "mars"))),
    ("unconfirmed-fit", army("ussr", "ru-field-command - - ru-ammo"), army("ussr", "ru-field-command - ru-ammo")),
    ("badges-unknown", army("ussr", "ru-tania"), army("ussr", "ru-tania", **BADGES)),
    (
        "not-enough-copies",
        army("ussr", "ru-tania", "ru-tania", boxes={"core": 2}),
        army("ussr", "ru-tania", "ru-tania"),
    ),
    (
        "not-enough-copies",
        army("ussr", "ru-volga - - - ru-t60", "ru-mariya - ru-t60"),
        army("ussr", "ru-volga - - - ru-t60", "ru-mariya - ru-t60", boxes={"core": 1}),
    ),
    ("orders-capped", army("ussr", *["ru-sasha"] * 5), army("ussr", *["ru-sasha"] * 5, "ru-volga")),
    ("orders-capped", army("ussr", "stavka - ru-bluff"), army("ussr", *["stavka - ru-bluff"] * 2)),
    ("player-over-budget", alliance(*ONE_EACH, budget=110), alliance(*ONE_EACH, budget=109)),
    (
        "player-over-budget",
        alliance(*ONE_EACH, stavka(20, 30), budget=150),
        alliance(*ONE_EACH, stavka(21, 29), budget=150),
    ),
    ("shares-over-budget", agreed(300, 200), agreed(300, 201)),
    ("enemies-allied", alliance(), alliance(factions=("ussr", "germany"))),
    ("unpaid-extra", army("ussr", budget=None, **DP_28), army("ussr", budget=None, **DP_28, **TOURNAMENT)),
    ("player-without-unit", alliance(*ONE_EACH), alliance(ONE_EACH[0], tile("stavka", player="p2"))),
    ("tile-without-player", alliance(*ONE_EACH, "stavka"), alliance(*ONE_EACH, "ru-tania")),
    ("too-many-players", alliance(factions=["ussr"] * 3), alliance(factions=["ussr"] * 4)),
    ("high-command-limit", alliance(stavka(25, 25)), alliance(stavka(25, 25), stavka(25, 25))),
    ("high-command-shares", alliance(stavka(0, 50)), alliance(stavka(0, 49))),
    ("high-command-shares", alliance(stavka(0, 50)), alliance(stavka(1, 50))),
]


@pytest.mark.parametrize(("code", "within", "past"), LIMITS, ids=[row[0] for row in LIMITS])
def test_both_sides_of_a_limit(code, within, past):
    assert code not in codes(within)
    (finding, *_) = (finding for finding in check(past).findings if finding.code == code)
    english = finding.message
    with translation.override("fr"):
        assert "$" not in english + finding.message


def test_every_code_has_a_limit_test():
    assert {row[0] for row in LIMITS} == set(CATALOGUE.check_by_code)


def test_the_badge_rule_agrees_with_trying_every_order_of_purchase():
    badges = {row.id: set(row.badges) for row in MADE_UP.tiles if row.faction == "ussr" and row.badges}

    def works(order):
        return all(
            "neutral" in badges[name] or any(badges[name] & badges[earlier] for earlier in order[:position])
            for position, name in enumerate(order)
            if position
        )

    for size in (2, 3, 4):
        for tiles in combinations(badges, size):
            assert ("badge-chain" in codes(army("ussr", *tiles, **BADGES))) != any(map(works, permutations(tiles)))


def test_a_misplaced_option_is_priced_and_brings_its_orders():
    result = check(army("ussr", "ru-volga ru-battle-plan - - - ru-bluff"))
    assert (result.cost, result.figures["orders"]) == (95, {"numbered": 2, "special": 1, "bluff": 2})


def test_unknown_pieces_cost_nothing_and_raise_nothing_else():
    result = check(army("ussr", "ru-volga laser", "ufo ge-panzer-3"))
    assert (result.cost, result.figures["orders"]["numbered"]) == (55, 1)
    assert [(finding.code, finding.member) for finding in result.findings] == [
        ("unknown-id", "t2"),
        ("unknown-id", "t1"),
    ]


def test_an_alliance_shares_its_caps_and_its_one_free_bluff():
    tiles = [tile("ru-sasha", player=player) for player in ("p1", "p2") * 3]
    assert check(alliance(*tiles)).figures["orders"] == {"numbered": 10, "special": 0, "bluff": 1}


def test_allies_may_agree_on_uneven_shares():
    players = [{"id": "p1", "faction": "ussr", "budget": 55}, {"id": "p2", "faction": "ussr", "budget": 45}]
    assert check(alliance(*ONE_EACH, budget=100, players=players)).legal


@pytest.mark.parametrize(
    ("points", "budget", "shares"),
    [
        ((300, None), 500, [300, 200]),
        ((None, 299, None), 500, [100, 299, 100]),
        ((0, None), 500, [0, 500]),
        ((600, None), 500, [600, 0]),
        ((300, None), None, [300, None]),
    ],
)
def test_allies_with_no_figure_split_what_the_others_leave(points, budget, shares):
    assert [ally.budget for ally in check(agreed(*points, budget=budget)).force.allies.values()] == shares


def test_too_many_points_agreed_and_enemies_allied_are_only_warnings():
    enemies = alliance(ONE_EACH[0], tile("ge-steiner", player="p2"), factions=("ussr", "germany"))
    results = [check(agreed(300, 400)), check(enemies)]
    assert [(result.legal, *(finding.message for finding in result.findings)) for result in results] == [
        (True, "The players’ points add up to 700, but the alliance has only 500."),
        (True, "This alliance joins enemies: USSR and Germany."),
    ]


def test_scenario_1s_soviets_have_their_dp_28_and_its_order():
    starter = next(starter for starter in CATALOGUE.starters if starter.id == "scenario-1-ussr")
    given, bare = check({"format": 1, "game": STALINGRAD.id, **starter.content()}), check(army("ussr", "ru-siberian"))
    assert ([extra.unit for extra in given.force.extras], given.cost, list(given.findings)) == (
        ["DP 28"],
        bare.cost,
        [],
    )
    assert given.figures["orders"]["numbered"] == bare.figures["orders"]["numbered"] + 1


def test_losses_refund_nothing():
    assert check(army("ussr", tile("ru-tania", lost={"ru-tania": {"Tania": 1}}))).cost == 25


@pytest.mark.parametrize("starter", CATALOGUE.starters, ids=lambda starter: starter.id)
def test_every_ready_made_army_is_legal(starter):
    document = typed({"format": 1, "game": STALINGRAD.id, **starter.content()})
    result = STALINGRAD.check(document, CATALOGUE)
    assert result.legal
    assert document.budget in (None, result.cost)


@pytest.mark.parametrize("faction", ["ussr", "germany"])
def test_each_faction_has_three_ready_made_armies_that_the_core_box_builds_with_no_warning(faction):
    starters = [starter for starter in CATALOGUE.starters if starter.faction == faction and not starter.scenario]
    results = [check(army(faction) | starter.content() | {"boxes": {"core": 1}}) for starter in starters]
    assert [(result.cost, result.findings) for result in results] == [(250, ()), (300, ()), (600, ())]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (alliance(players=[{"id": "a", "faction": "x"}] * 2), r"players\[1\].id"),
        (army("ussr", {"tile": "x", "slots": [1]}), r"tiles\[0\].slots\[0\]: this must be text"),
        (army("ussr", tile("x", lost={"x": {"y": -1}})), r"tiles\[0\].lost.x.y: this must be at least 0"),
        (army("ussr", tile("x", shares=[])), r"tiles\[0\].shares: this must be an object"),
        (army("ussr", boxes={"a\0": 1}), "cannot be stored"),
        (army("ussr", members=[]), "members: there is no such field"),
    ],
)
def test_what_is_no_army_names_its_field(content, cause):
    with pytest.raises(NotAList, match=cause):
        typed(content)
