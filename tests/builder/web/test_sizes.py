"""A list grows up to its limits, and one that was stored or exported past them stays whole."""

import json

import pytest

from rules.edits import Remove, SetNotes
from tests.armies import army
from tests.builder.accounts.test_account import load, titles
from tests.lists import member, warband
from tests.player import soup, words

RECRUIT = "recruit?profile=schuetze"


def band(men, **fields):
    return warband("germany", *["schuetze rifle"] * men, **fields)


def armoury(count):
    weapons = [{"id": f"w{n}", "name": f"W{n}"} for n in range(count)]
    return band(1, packs=[{"id": f"p{n}", "name": "P", "weapons": weapons[n::3]} for n in range(3)])


def alliance(count):
    return army("ussr", players=[{"faction": "ussr"}] * count)


def laden(pieces):
    return army("ussr", *[{"tile": "ru-volga", "slots": ["ru-grenade"] * n} for n in (199, pieces - 202, 0)])


SIZES = [
    (band, 60),
    (lambda count: army("ussr", *["ru-volga"] * count), 60),
    (laden, 400),
    (armoury, 400),
    (alliance, 12),
    (lambda length: band(1, notes="é" * length), 2000),
    (lambda length: warband("germany", member("schuetze", notes="é" * length)), 2000),
]


@pytest.mark.parametrize(("make", "most"), SIZES)
def test_the_api_takes_a_list_up_to_each_limit_and_names_the_limit_past_it(player, make, most):
    assert player.send("lists", make(most)).status_code == 201
    for call in ("lists", "check", "fixes", "complete"):
        answer = player.send(call, make(most + 1))
        assert (answer.status_code, f"at most {most} " in answer.json()["error"]) == (400, True)


def test_the_editor_refuses_the_61st_man_and_a_long_note_and_keeps_what_was_typed(player):
    token = player.own(band(60))
    assert "at most 60 men" in words(player.edit(token, RECRUIT))
    answer = player.post(f"/l/{token}/edit/", {"base": 1, "set:rename": "Kept", "set:set-notes": "x" * 2001})
    assert (answer.status_code, "This one has 2001" in words(answer), "x" * 2001 in answer.text) == (422, True, True)
    assert player.stored(token)["list"]["name"] == "Kept"


def test_a_completion_stops_at_the_limit(player):
    completed = player.send("complete", army("ussr", budget=10_000, boxes={"core": 200})).json()
    assert len(completed["list"]["tiles"]) == 60


def test_a_typed_list_is_held_to_the_limits(player):
    assert "at most 60 men" in player.send("import", "Germany\n61 x Schütze, rifle").json()["error"]


@pytest.fixture
def old_list(player):
    men = [member("schuetze rifle", notes="n" * 5000), *["schuetze rifle grenade"] * 199]
    return player.import_export(warband("germany", *men, name="Old and large", notes="N" * 5000))


@pytest.mark.parametrize("export", ["list.json", "list.txt", "list.csv", "list.md", "list.bbcode"])
def test_a_list_at_the_old_limits_exports_and_loads_whole(player, old_list, export):
    read = player.send("import", player.get(f"/l/{old_list}/{export}").content).json()["list"]
    assert (len(read["members"]), read["notes"], read["members"][0]["notes"]) == (200, "N" * 5000, "n" * 5000)


def test_it_opens_is_copied_and_travels_in_an_archive(player, stranger, old_list):
    assert "n" * 5000 in player.get(f"/l/{old_list}/").text
    assert not soup(player.get(f"/l/{old_list}/edit/?open=/settings")).select_one("#list-notes").get("maxlength")
    player.post(f"/l/{old_list}/copy/")
    load(stranger, player.get("/account/archive.zip").getvalue())
    assert titles(stranger) == ["Old and large, variant 2", "Old and large"]


def test_it_is_edited_down_and_undone_but_does_not_grow(player, old_list):
    steps = (Remove("m2"), SetNotes("N" * 4000), "rename?value=Smaller", "undo", "undo", "undo", Remove("m2"), RECRUIT)
    assert [player.edit(old_list, step).status_code for step in steps] == [200] * 7 + [422]
    stored, secret = player.stored(old_list), player.edit_link(old_list).rpartition("/")[2]
    headers = {"Authorization": f"Bearer {secret}", "If-Match": str(stored["revision"])}
    content = json.dumps(stored["list"] | {"name": "By the API"})
    assert player.send(f"lists/{old_list}", content, "put", **headers).status_code == 200
