"""A name that is typed in a pack's form means the thing that already has it."""

import pytest

from rules.games import typed
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.piece_index import index_pieces
from tests.armies import CATALOGUE, army
from tests.builder.packs.test_rows import catalogue
from tests.builder.packs.workshop import correct, form_fields, new_pack, rows, write
from tests.player import words

FIRE_GROUP = index_pieces(CATALOGUE).counter("germany", "Fire Group")


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("2 Recon Group\nFire Group x2\nfire group", {"Recon Group": 2, "Fire Group": 3}),
        ("2x fire groups\n3 × mg34\nkonig (2)", {"Fire Group": 2, "MG 34": 3, "König": 2}),
        ("5 cm mortar\n2 5 cm Mortar\nsdkfz 251/1", {"5 cm Mortar": 3, "Sd.Kfz. 251/1": 1}),
        ("8 cm Mortar\n88 Flak\n2 Pioneer\npioneers", {"8 cm Mortar": 1, "88 Flak": 1, "Pioneer": 3}),
    ],
)
def test_units_are_read_as_players_type_them_and_stay_so(player, text, units):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "tiles", "mine", name="Mine", faction="germany", units=text)
    write(player, pack, "tiles", "mine", cost=5)
    assert rows(player, pack, "tiles")["mine"]["units"] == units


def test_a_house_unit_and_its_counter_find_each_other(player):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "tiles", "mine", name="Mine", faction="ussr", units="Cossack")
    write(player, pack, "counters", name="cossacks", faction="ussr", move=6)
    assert index_pieces(catalogue()).counter("ussr", "Cossack").move == 6


def test_a_badge_is_known_however_it_is_spelled(player):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "tiles", "mine", name="Mine", faction="germany", badges="24e Panzer-Division, neutre, Neutral")
    assert rows(player, pack, "tiles")["mine"]["badges"] == ["24th-panzer-division", "neutral"]


def test_a_counter_added_under_a_known_name_corrects_only_what_was_filled_in(player):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "counters", name="fire group", faction="germany", move=7)
    write(player, pack, "counters", name="Fire Group", faction="germany", defence=9)
    assert rows(player, pack, "counters") == {FIRE_GROUP.id: {"move": 7, "defence": 9}}
    assert index_pieces(catalogue()).counter("germany", "Fire Group").firing.values == FIRE_GROUP.firing.values


def test_so_does_one_that_is_added_from_a_list(player):
    token = player.own(army("germany", "ge-pzgr-1"))
    correct(player, token, "counters", "", name="Fire Group", faction="germany", move=7)
    assert player.stored(token)["list"]["packs"][0]["counters"] == [{"id": FIRE_GROUP.id, "move": 7}]


def test_a_stored_counter_with_a_known_name_keeps_the_known_figures():
    pack = {"id": "p", "name": "P", "counters": [{"id": "c", "name": "Fire Group", "faction": "germany", "move": 7}]}
    patched = STALINGRAD.catalogue_for(typed(army("germany", packs=[pack])), CATALOGUE)
    counter = index_pieces(patched).counter("germany", "Fire Group")
    assert (counter.move, counter.defence, counter.kind) == (7, FIRE_GROUP.defence, "infantry")


@pytest.mark.parametrize(
    ("game", "section", "fields"),
    [
        ("stalingrad", "factions", {"name": "allemagne"}),
        ("stalingrad", "bands", {"name": "volga"}),
        ("stalingrad", "tiles", {"name": "steiner", "faction": "germany"}),
        ("stalingrad", "options", {"name": "ammo", "faction": "ussr", "band": "generic"}),
        ("warband", "weapons", {"name": "rifle"}),
        ("warband", "profiles", {"name": "schutze", "faction": "germany"}),
    ],
)
def test_a_second_thing_cannot_take_a_known_name(player, game, section, fields):
    pack = new_pack(player, game)
    refused = write(player, pack, section, **fields)
    assert "already exists" in words(refused)
    assert form_fields(refused)["name"] == fields["name"]
    assert rows(player, pack, section) == {}


def test_another_army_may_have_a_piece_of_the_same_name(player):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "tiles", "mine", name="Steiner", faction="ussr")
    assert list(rows(player, pack, "tiles")) == ["mine"]
