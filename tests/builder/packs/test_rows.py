"""What a row's form says is what the pack then does."""

import json

import pytest

from builder.models import OwnPack
from builder.packs.services import reading_of
from rules.stalingrad.piece_index import index_pieces
from tests.armies import army
from tests.builder.packs.workshop import correct, form_fields, new_pack, remove, rows, with_pack, write
from tests.lists import warband
from tests.player import soup, words
from tests.seeds import sample


def catalogue():
    return reading_of(OwnPack.objects.get()).catalogue


def saved(player, response):
    return soup(player.get(response.url)).select_one("#saved").text


@pytest.mark.seeded
def test_every_doubtful_band_can_be_ruled_out_and_doubted_again(player):
    pack = new_pack(player, "stalingrad")
    doubtful = [
        (tile, index, slot)
        for tile, slots in index_pieces(catalogue()).slots.items()
        for index, slot in enumerate(slots)
        if slot.unconfirmed_bands
    ]
    assert doubtful
    for tile, index, slot in sample(doubtful, 4):
        assert "→" in saved(player, write(player, pack, "tiles", tile, **{f"doubts_{index}": []}))
        assert index_pieces(catalogue()).slot(tile, index) == slot.model_copy(update={"unconfirmed_bands": ()})
        again = write(player, pack, "tiles", tile, **{f"doubts_{index}": slot.unconfirmed_bands})
        assert "holds no correction" in saved(player, again)


def test_a_band_that_is_ruled_out_no_longer_fits(player):
    content = army("germany", "ge-pzgr-2 ge-panzer-3")
    write(player, new_pack(player, "stalingrad"), "tiles", "ge-pzgr-2", doubts_0=[])
    assert [player.send("check", one).json()["legal"] for one in (content, with_pack(content))] == [True, False]


def test_a_row_written_without_doubts_keeps_those_of_the_openings_that_it_leaves_alone(player):
    pack = new_pack(player, "stalingrad")
    slots = index_pieces(catalogue()).slots["ge-pzgr-2"]
    written = [slot.model_dump(mode="json", exclude={"tile", "unconfirmed_bands"}) for slot in slots]
    content = {"id": "p", "name": "P", "tiles": [{"id": "ge-pzgr-2", "slots": written}]}
    OwnPack.objects.update(pack_id="p", content=json.dumps(content))
    assert index_pieces(catalogue()).slots["ge-pzgr-2"] == slots
    write(player, pack, "tiles", "ge-pzgr-2", cost=1)
    assert index_pieces(catalogue()).slots["ge-pzgr-2"] == slots


@pytest.mark.parametrize(("fields", "badges"), [({}, None), ({"no_badge": "on"}, ())])
def test_badges_are_emptied_to_unknown_or_to_none(player, fields, badges):
    pack = new_pack(player, "stalingrad")
    assert "Badges: 24" in saved(player, write(player, pack, "tiles", "ge-pzgr-1", badges="", **fields))
    write(player, pack, "tiles", "ge-pzgr-1", cost=1)
    assert index_pieces(catalogue()).tiles["ge-pzgr-1"].badges == badges


@pytest.mark.parametrize("game", ["warband", "stalingrad"])
def test_whatever_may_be_left_blank_can_be_emptied_in_a_correction(player, game):
    pack, emptied = new_pack(player, game), set()
    base = reading_of(OwnPack.objects.get())
    for section, row_id in base.originals:
        for field in base.form((section, row_id)).loose_fields:
            if not field.field.required and field.initial and (section, field.name) not in emptied:
                emptied.add((section, field.name))
                assert write(player, pack, section, row_id, **{field.name: []}).status_code == 302
                assert not base.kinds[section].originals(catalogue())[row_id][1][field.name], field.name
    assert len(emptied) > 4


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        *((typed, "18”") for typed in ("18", '18"', "18”", "18″", "18''", '18 "', "18 in.", "18 inches", "18 pouces")),
        ('6"-18"', "6-18”"),
        ("45 cm", "45 cm"),
        ("Sight", "Sight"),
    ],
)
def test_a_range_prints_with_one_unit_whether_typed_or_loaded(player, typed, printed):
    write(player, new_pack(player, "warband"), "weapons", "gun", name="Gun", range=typed, strength="S4", shots="1")
    content = warband("germany", "leutnant* gun")
    loaded = {
        "id": "p",
        "name": "P",
        "weapons": [{"id": "gun", "name": "Gun", "range": typed, "strength": "S4", "shots": "1"}],
    }
    for one in (with_pack(content), content | {"packs": [loaded]}):
        token = player.own(one)
        for page in ("", "print/"):
            assert f" {printed} 4 1 " in words(player.get(f"/l/{token}/{page}"))


def test_a_piece_is_corrected_from_a_list_into_one_pack_that_serves_the_next_list(player):
    first, second = (player.own(army("germany", "ge-pzgr-1")) for _ in range(2))
    correct(player, first, "tiles", "ge-pzgr-1")
    assert not OwnPack.objects.exists()
    for _twice in range(2):
        assert correct(player, first, "tiles", "ge-pzgr-1", cost=7).url == f"/l/{first}/edit/?open=t1"
    correct(player, second, "tiles", "ge-pzgr-2", cost=8)
    assert player.stored(second)["list"]["packs"][0]["tiles"] == [{"id": "ge-pzgr-2", "cost": 8}]
    player.post(f"/l/{second}/packs/", {"use": OwnPack.objects.get().pack_id})
    assert [player.stored(token)["result"]["cost"] for token in (first, second)] == [7, 7]
    assert (player.stored(first)["revision"], OwnPack.objects.count()) == (2, 1)


def test_correcting_from_a_list_brings_no_other_kind_of_house_rule(player):
    write(player, new_pack(player, "warband"), "profiles", "germany/leutnant", price=1)
    token = player.own(warband("germany", "leutnant* lmg"))
    correct(player, token, "weapons", "lmg", price=2)
    assert [set(pack) for pack in player.stored(token)["list"]["packs"]] == [{"id", "name", "weapons"}]


def test_correcting_from_a_list_that_is_behind_keeps_the_packs_newer_figures(player):
    pack = new_pack(player, "stalingrad")
    token = player.own(with_pack(army("germany", "ge-pzgr-1")))
    write(player, pack, "tiles", "ge-pzgr-1", cost=7)
    correct(player, token, "tiles", "ge-pzgr-1", orders=9)
    assert rows(player, pack, "tiles") == {"ge-pzgr-1": {"cost": 7, "orders": 9}}


def test_correcting_from_a_list_needs_the_right_to_edit_and_sound_figures(player, stranger):
    token = player.own(army("germany", "ge-pzgr-1"))
    refused = correct(player, token, "tiles", "ge-pzgr-1", cost="lots")
    assert (refused.status_code, "whole number" in words(refused)) == (400, True)
    assert (
        stranger.post(f"/l/{token}/packs/rows/tiles/?id=ge-pzgr-1", form_fields(refused) | {"cost": 1}).status_code
        == 403
    )
    assert player.get(f"/l/{token}/packs/rows/weapons/").status_code == 404


def test_a_piece_that_has_fought_keeps_its_cost_whatever_becomes_of_its_pack(player):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "tiles", "ge-pzgr-1", cost=80)
    token = player.own(with_pack(army("germany", "ge-pzgr-1", round=2)))
    assert words(correct(player, token, "tiles", "ge-pzgr-1", cost=7)).count("has already fought") == 1
    assert rows(player, pack, "tiles") == {"ge-pzgr-1": {"cost": 80}}
    for change in (
        lambda: write(player, pack, "tiles", "ge-pzgr-1", cost=7),
        lambda: remove(player, pack, ("tiles", "ge-pzgr-1")),
    ):
        assert change().status_code == 302
        assert player.get(f"/l/{token}/edit/").status_code == 200
        refused = player.post(f"/l/{token}/packs/", {"use": OwnPack.objects.get().pack_id})
        assert "has already fought" in words(refused)
    assert player.stored(token)["result"]["cost"] == 80
