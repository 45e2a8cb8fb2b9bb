import pytest

from rules.differences.changes import drift
from rules.games import typed
from rules.stalingrad.counters import view_counter
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.piece_views import view_piece
from tests.armies import CATALOGUE, army, official, tile

STOCK = index_pieces(CATALOGUE)


def sheet(content, catalogue=CATALOGUE):
    return STALINGRAD.sheet(typed(content), catalogue)


@pytest.mark.parametrize(
    ("faction", "name", "values", "limit", "sure"),
    [
        ("ussr", "Fire Team", "3 4 +2 +1 X", "", "several"),
        ("ussr", "Lt. Nazar", "4 6 +2 +1 X", "4", "one"),
        ("ussr", "T-34/76", "4 8 +3 +4 +4", "?", "inferred"),
        ("ussr", "T-60 Scout Tank", "? ? ? ? ?", "?", "unknown"),
        ("ussr", "HMG 1910", "3 5 ? ? ?", "?", "several"),
        ("germany", "MG 34", "3 5 +4 ? ?", "?", "inferred"),
        ("germany", "A player's own", "? ? ? ? ?", "?", "unknown"),
    ],
)
def test_what_a_counter_shows(faction, name, values, limit, sure):
    counter = view_counter(STOCK, faction, name)
    assert (" ".join(counter.values), counter.limit, counter.sure) == (values, limit, sure)


def test_a_packed_side_is_named_as_such_and_never_fires():
    packed = [row for row in CATALOGUE.counters if any(attack.weapon == "packed" for attack in row.attacks)]
    assert len(packed) == 5
    for row in packed:
        counter = view_counter(STOCK, row.faction, row.name)
        assert [line.name for line in counter.attacks] == ["Firing", "Packed side, not firing"]
        assert counter.values[3:] == ("?", "?")
        assert counter.against_tanks is None


def test_every_unit_has_a_counter_and_every_option_says_what_it_does():
    pieces = [view_piece(STOCK, piece) for piece in STOCK.pieces]
    assert {unit.counter.row.id for one in pieces for unit in one.units} == {row.id for row in CATALOGUE.counters}
    assert [one.id for one in pieces if not one.units and not one.effect] == []


def test_siberians_move_further():
    moves = {
        piece: unit.counter.row.move
        for piece in ("ru-volga", "ru-hmg-group", "ru-siberian", "ru-flamer-group")
        for unit in view_piece(STOCK, piece).units
        if unit.name == "Frontovik"
    }
    assert moves == {"ru-volga": 3, "ru-hmg-group": 3, "ru-siberian": 4, "ru-flamer-group": 4}


def test_what_an_army_is_made_of():
    made = sheet(official(650)).make_up
    assert [(arm.name, arm.total) for arm in made.arms] == [("Infantry", 23), ("Weapons", 5), ("Vehicles", 2)]
    assert [(unit.name, bonus) for unit, bonus in made.tank_hunters] == [
        ("Mariya's T-34/76", "+4"),
        ("T-34/76", "+4"),
        ("M1937 (53-K)", "+2"),
        ("AT Rifle", "+1"),
    ]
    assert [unit.name for unit in made.untried] == ["HMG 1910", "51 Mortar", "Flamer Team"]


def test_a_wreck_hurts_no_tank():
    wrecked = sheet(army("ussr", tile("ru-volga - - - ru-t34", lost={"ru-t34": {"T-34/76": 1}})))
    assert wrecked.make_up.tank_hunters == ()
    assert "T-34/76" in [counter.name for counter in wrecked.counters]


def test_a_scenarios_gift_is_a_unit():
    found = sheet(army("ussr", "ru-danilov", extras=[{"unit": "DP 28", "orders": 1}]))
    assert (dict(found.units), found.heading.gauges[-1].count) == ({"Danilov": 1, "DP 28": 1}, 2)


def test_an_estimate_is_said_in_words():
    assert view_piece(STOCK, "ge-pzgr-1").worth == "about 7 VP"


def test_a_stored_army_is_told_of_corrected_sizes_and_bands():
    earlier = CATALOGUE.with_rows(
        tile_options=[
            row.model_copy(update={"size": "large", "band": "generic"}) if row.id == "ru-nkvd-hmg" else row
            for row in CATALOGUE.tile_options
        ],
        slots=[row.model_copy(update={"size": "large"}) if row.tile == "ru-sasha" else row for row in CATALOGUE.slots],
    )
    before, now = (sheet(army("ussr", "ru-sasha ru-nkvd-hmg"), catalogue) for catalogue in (earlier, CATALOGUE))
    assert drift(before, now, STALINGRAD.figures(before), STALINGRAD.figures(now))[:3] == [
        "HMG 1910 (NKVD), Size Large → Small",
        "HMG 1910 (NKVD), Band Plain → NKVD",
        "Sasha and the Beasts, opening 1 Large (NKVD) → Small (NKVD)",
    ]


def test_a_pack_fills_in_a_counter_and_keeps_its_packed_side():
    rows = [{"id": "ge-mg-34", "vs_light": 2, "cleared": ["move"]}, {"id": "ge-panzer-i", "mg_vs_infantry": 3}]
    document = typed(army("germany", packs=[{"id": "mine", "name": "Mine", "counters": rows}]))
    piece_index = index_pieces(STALINGRAD.catalogue_for(document, CATALOGUE))
    gun, tank = (view_counter(piece_index, "germany", name) for name in ("MG 34", "Panzer I"))
    assert (gun.line, gun.sure, gun.attacks[1].values) == ("? 5 | +4 +2 ?", "entered", ("+0", "+0", "X"))
    assert [(line.name, line.values[0]) for line in tank.attacks] == [("Main gun", "+4"), ("Machine gun", "+3")]


def test_figures_copied_from_the_cardboard_are_no_house_rule():
    pack = {"id": "mine", "name": "Mine", "counters": [{"id": "ge-mg-34", "vs_light": 2}]}
    repriced = pack | {"tiles": [{"id": "ge-steiner", "cost": 5}]}
    verdicts = [sheet(army("germany", "ge-steiner", packs=[one])).heading.verdict for one in (pack, repriced)]
    assert verdicts == ["Legal", "Legal with house rules"]
