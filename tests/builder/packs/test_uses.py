"""Lists follow their packs only when asked, and never show a made-up id."""

import pytest

from builder import links
from builder import services as list_services
from builder.models import OwnPack
from rules.common.text import MADE_UP_ID
from rules.games import typed
from tests.armies import army
from tests.builder.packs.workshop import new_pack, remove, rows, with_pack, write
from tests.lists import warband
from tests.player import soup, words

ARMY, BAND, TILE, OPTION, PROFILE, WEAPON = (f"house-0000000{number}" for number in range(6))


def army_pieces(player):
    """A pack's address, its rows with the users first, and a list that uses them all."""
    pack = new_pack(player, "stalingrad")
    write(player, pack, "factions", ARMY, name="Romania")
    write(player, pack, "bands", BAND, name="Marines")
    write(player, pack, "tiles", TILE, name="Sailors", faction=ARMY, cost=40, size_0="large", band_0_0=BAND)
    write(player, pack, "options", OPTION, name="Gunboat", faction=ARMY, size="large", band=BAND, cost=5)
    keys = [("options", OPTION), ("tiles", TILE), ("bands", BAND), ("factions", ARMY)]
    return pack, keys, with_pack(army(ARMY, f"{TILE} {OPTION}", TILE))


def warband_pieces(player):
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", WEAPON, name="Shashka", price=3)
    write(player, pack, "profiles", PROFILE, name="Major", faction="germany", rank="senior", price=40, buys=[WEAPON])
    content = with_pack(warband("germany", f"{PROFILE}* {WEAPON}", f"schuetze {WEAPON}"))
    return pack, [("profiles", PROFILE), ("weapons", WEAPON)], content


@pytest.fixture(params=[army_pieces, warband_pieces])
def pieces(request, player):
    return request.param(player)


def notice(player, token):
    return player.editor(token).select_one("#pack-updates button")


def made_up_ids(player, token):
    pages = ["", "print/", "history/", "packs/", "edit/", *(f"edit/?open={key}" for key in ("m1", "t1", "t1/slot/0"))]
    found = set()
    for path in ["/", *(f"/l/{token}/{page}" for page in pages)]:
        response = player.get(path)
        assert response.status_code == 200, path
        text = words(response) + " ".join(tag.get_text(" ") for tag in soup(response).select("template"))
        found |= {(path[-12:], text[max(one.start() - 30, 0) : one.end()]) for one in MADE_UP_ID.finditer(text)}
    return found


def test_a_row_that_others_use_stays_and_names_them(player, pieces):
    pack, keys, _content = pieces
    for key in [key for key in keys if key[0] in ("bands", "factions", "weapons")]:
        refused = remove(player, pack, key)
        assert refused.status_code == 400
        assert {link.text for link in soup(refused).select("#removal a")} in ({"Sailors", "Gunboat"}, {"Major"})
        assert key[1] in rows(player, pack, key[0])


def test_a_correction_can_be_dropped_while_others_use_the_piece(player):
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "pistol", price=9)
    write(player, pack, "profiles", name="Major", buys=["pistol"])
    assert remove(player, pack, ("weapons", "pistol")).status_code == 302


def test_an_updated_list_keeps_the_deleted_rows_that_it_uses(player, pieces):
    pack, keys, content = pieces
    token = player.own(content)
    before = player.stored(token)["result"]
    assert {remove(player, pack, key).status_code for key in keys} == {302}
    assert notice(player, token) is None
    player.post(pack, {"name": "Club"})
    player.post(f"/l/{token}/packs/", {"use": OwnPack.objects.get().pack_id})
    assert player.stored(token)["result"] == before | {"packs": ["Club"]}
    assert made_up_ids(player, token) == set()


def test_a_list_lets_go_of_a_pack_only_when_it_uses_none_of_its_pieces(player, pieces):
    token, drop = player.own(pieces[2]), {"drop": OwnPack.objects.get().pack_id}
    assert "still uses" in words(player.post(f"/l/{token}/packs/", drop))
    assert player.stored(token)["revision"] == 1
    plain = {"faction": "germany", "members" if "members" in pieces[2] else "tiles": []}
    other = player.own(pieces[2] | plain)
    player.post(f"/l/{other}/packs/", drop)
    assert player.stored(other)["list"]["packs"] == []


def test_a_list_that_has_already_lost_a_row_shows_no_id(player, pieces):
    _pack, keys, content = pieces
    for section, _id in keys:
        token = player.own(content)
        lacking = typed(content | {"packs": [content["packs"][0] | {section: []}]})
        list_services.replace(roster=links.find(token).roster, document=lacking, base=1, key=None)
        assert made_up_ids(player, token) == set()


def test_the_editor_says_that_the_pack_has_changed_and_updates_it_undoably(player, stranger, pieces):
    pack, keys, content = pieces
    saved = player.save(content)
    token, cost = saved["id"], player.stored(saved["id"])["result"]["cost"]
    for one in (player, stranger):
        one.get(saved["edit_url"])
    assert notice(player, token) is None
    write(player, pack, *keys[0], cost=6, price=41)
    assert notice(stranger, token) is None
    assert " → " in words(player.get(f"/l/{token}/packs/"))
    button = notice(player, token)
    player.post(button["formaction"], {button["name"]: button["value"]})
    assert (player.stored(token)["result"]["cost"], notice(player, token)) == (cost + 1, None)
    assert "no longer the same" in words(player.edit(token, "undo"))
    assert player.stored(token)["result"]["cost"] == cost
