import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.assist.completion import Impossible
from rules.games import typed
from rules.stalingrad.edits import AddTile, SetSlot
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.piece_index import fits, index_pieces
from tests.armies import CATALOGUE, MADE_UP, alliance, army, tile

OPTIONS = st.sampled_from([[], ["historical"], ["tournament"], ["tournament", "historical"]])
FACTIONS = st.sampled_from(["ussr", "germany"])


def completed(content, seed=0, leaning="balanced", catalogue=CATALOGUE):
    before = typed(content)
    after = STALINGRAD.complete(before, catalogue, seed, leaning)
    sheet = STALINGRAD.sheet(typed(after.as_json()), catalogue)
    assert sheet.result.legal
    assert "not-enough-copies" not in {finding.code for finding in sheet.result.findings}
    for old, new in zip(before.tiles, after.tiles[: len(before.tiles)], strict=True):
        assert old.tile == new.tile
        assert all(option in (None, new.option_at(index)) for index, option in enumerate(old.slots))
    return sheet


def legal_costs(content, catalogue):
    """Of every army that extends this one, found with the check alone. Extending never mends what is pruned."""
    piece_index, costs = index_pieces(catalogue), set()
    tiles = [row.id for row in catalogue.tiles if row.faction == content["faction"]]

    def extend(document, first_tile, open_slots):
        result = STALINGRAD.check(document, catalogue)
        if {"over-budget", "not-enough-copies", "too-many-orders"} & {finding.code for finding in result.findings}:
            return
        if result.legal:
            costs.add(result.cost)
        for position, (entry, index, slot) in enumerate(open_slots):
            for option in catalogue.tile_options:
                if option.faction == document.faction and fits(slot, option):
                    extend(
                        SetSlot(entry, index, option.id).apply(document, catalogue),
                        first_tile,
                        open_slots[position + 1 :],
                    )
        for position in range(first_tile, len(tiles)):
            grown = AddTile(tiles[position]).apply(document, catalogue)
            extend(grown, position + 1, empty_slots(grown.tiles[-1:]))

    def empty_slots(placed):
        return [
            (one.id, n, slot)
            for one in placed
            for n, slot in enumerate(piece_index.slots[one.tile])
            if not one.option_at(n)
        ]

    extend(typed(content), 0, empty_slots(typed(content).tiles))
    return costs


SMALL = [
    (army("ussr", budget=90), CATALOGUE),
    (army("germany", budget=100), CATALOGUE),
    (army("ussr", "ru-sasha", budget=175, boxes={"core": 1, "heroic-platoons": 1}, options=["historical"]), MADE_UP),
    (army("germany", budget=400, boxes={"heroic-platoons": 1, "duel-of-snipers": 1}), CATALOGUE),
    (army("ussr", budget=400, boxes={"battle-pack": 1}), CATALOGUE),
]


@pytest.mark.parametrize(("content", "catalogue"), SMALL)
def test_it_spends_what_an_exhaustive_search_can_at_every_budget(content, catalogue):
    costs = legal_costs(content, catalogue)
    for budget in range(min(costs), content["budget"] + 1, 4):
        spent = completed(content | {"budget": budget}, budget, catalogue=catalogue).result.cost
        assert spent == max(cost for cost in costs if cost <= budget), budget


@pytest.mark.parametrize(
    "content",
    [
        army("germany", "ge-pzgr-1", "ge-geister", boxes={"core": 1, "heroic-platoons": 1}),
        army("germany", "ge-geister", boxes={"heroic-platoons": 1}),
    ],
)
def test_in_a_tournament_it_spends_what_an_exhaustive_search_can(content):
    content = content | {"options": ["tournament"]}
    assert completed(content).result.cost == max(legal_costs(content, CATALOGUE))


@settings(max_examples=60)
@given(FACTIONS, st.integers(150, 900), OPTIONS, st.integers(0, 99), st.sampled_from(list(STALINGRAD.leanings)))
def test_with_every_box_it_spends_to_the_last_five_points(faction, budget, options, seed, leaning):
    sheet = completed(army(faction, budget=budget, options=options), seed, leaning)
    assert sheet.heading.left < 5
    assert sheet.result.figures["orders"]["numbered"] >= 1


@pytest.mark.parametrize("faction", ["ussr", "germany"])
def test_leanings(faction):
    def total(leaning, measure):
        return sum(measure(completed(army(faction, budget=350), seed, leaning)) for seed in range(6))

    def armour(sheet):
        return sum(index_pieces(CATALOGUE).pieces[view.id].armour for view in sheet.pieces)

    def orders(sheet):
        return sum(sheet.result.figures["orders"].values())

    assert total("armour", armour) > total("infantry", armour)
    assert total("orders", orders) > total("armour", orders)


def test_a_bridging_tile_mends_the_badge_chain():
    content = army("ussr", "ru-volga", "ru-sasha", options=["historical"], budget=180)
    assert completed(content, catalogue=MADE_UP).cards[2].tile.name in ("Liaison", "Bridge")


@given(st.integers(0, 99), OPTIONS)
def test_each_ally_gets_his_share(seed, options):
    content = alliance(tile("ru-volga", player="p1"), factions=("ussr", "ussr", "germany"), budget=600, options=options)
    assert all(total.gauge.count > total.gauge.most - 25 for total in completed(content, seed).ally_totals)


@pytest.mark.parametrize(
    ("content", "obstacle"),
    [
        (army("ussr", budget=None), "Set a budget"),
        (army("ussr", budget=24), "at least one tile"),
        (army("ussr", boxes={}), "at least one tile"),
        (army("ussr", "ru-volga ru-ammo"), "Wrong size"),
        (army("ussr", "ru-volga", "ru-sasha", options=["historical"]), "No badge links"),
    ],
)
def test_what_stands_in_the_way_is_named(content, obstacle):
    with pytest.raises(Impossible, match=obstacle):
        completed(content)
