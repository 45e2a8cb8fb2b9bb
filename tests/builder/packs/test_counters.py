"""Counters' abilities wherever they show, and the form for all of an army's unknown counters."""

import pytest

from builder.models import OwnPack
from builder.packs.services import pack_of
from rules.packs import rows_of
from tests.armies import CATALOGUE, army
from tests.builder.packs.workshop import correct, form_fields
from tests.player import pdf_pages, soup, words

ARMY = army("ussr", "ru-volga ru-hmg-group ru-mortar-group", "ru-siberian ru-flamer-group", "ru-zaytsev")


def address(token):
    return f"/l/{token}/packs/unknown/counters/"


def prefixes(page):
    return {title.text: title["id"].removesuffix("-title") for title in soup(page).select(".unknown-rows h2")}


def save(player, token, page, typed):
    """`typed` maps a counter's name to its fields."""
    changes = {f"{prefixes(page)[name]}-{field}": value for name in typed for field, value in typed[name].items()}
    ids = [field["value"] for field in soup(page).select("[name=row]")]
    return player.post(address(token), form_fields(page) | changes | {"row": ids})


def own_rows():
    return {key[1]: row for key, row in rows_of(pack_of(OwnPack.objects.get())).items()}


def test_the_rules_explain_thirty_abilities_and_the_search_finds_them(player):
    page = soup(player.get("/rules/stalingrad/abilities/"))
    assert len(page.select("section.explained")) == len(CATALOGUE.abilities) == 30
    assert "DP 28 inferred" in " ".join(page.select_one("#tripod .see").text.split())
    for typed in ("trepied", "tripod"):
        first = soup(player.get("/rules/search/", {"q": typed})).select_one("#found a")
        assert first["href"] == "/rules/stalingrad/abilities/#tripod"


def test_an_ability_shows_in_the_editor_on_the_share_page_in_play_and_in_print(player):
    token = player.own(ARMY)
    pages = [words(player.get(f"/l/{token}/{page}")) for page in ("edit/", "")]
    game = words(player.post(f"/l/{token}/play/", follow=True))
    for text in (*pages, game, " ".join(pdf_pages(player.pdf(token)))):
        assert "Flip it to set it up or pack it" in text
    assert "51 Mortar (inferred)" in pages[1]
    assert "Vasily. Sniper, Ambush" in " ".join(pdf_pages(player.pdf(token, layout="cards")))


def test_abilities_are_entered_with_their_numbers_and_leave_the_figures_as_sure(player):
    token = player.own(ARMY)
    correct(player, token, "counters", "ru-frontovik", ability_scout=3, **{"ability_hawk-eyed": "on"})
    abilities = {"assault": None, "hawk-eyed": None, "scout": 3}
    assert own_rows() == {"ru-frontovik": {"id": "ru-frontovik", "abilities": abilities}}
    box = next(box for box in player.editor(token).select(".spelled") if "Scout\N{NO-BREAK SPACE}3" in box.text)
    assert "Several sources agree" in box.text
    correct(player, token, "counters", "ru-frontovik", ability_assault="")
    assert own_rows()["ru-frontovik"]["abilities"] == {"hawk-eyed": None, "scout": 3}


def test_one_save_fills_in_several_counters_and_leaves_the_rest_unknown(player):
    token = player.own(ARMY)
    before = player.stored(token)["revision"]
    page = player.get(player.editor(token).select_one("#fill-in-counters")["href"])
    assert set(prefixes(page)) == {"HMG 1910", "51 Mortar", "Flamer Team", "Vasily"}
    typed = {
        "HMG 1910": {"vs_infantry": 4, "vs_light": 2, "vs_heavy": "X", "range": "none"},
        "Flamer Team": {"flame_vs_infantry": 3},
        "Vasily": {"sniper_6": "both"},
    }
    assert save(player, token, page, typed).status_code == 302
    assert player.stored(token)["revision"] == before + 1
    assert own_rows() == {
        "ru-hmg-1910": {"id": "ru-hmg-1910", **typed["HMG 1910"]},
        "ru-flamer-team": {"id": "ru-flamer-team", "flame_vs_infantry": 3},
        "ru-vasily": {"id": "ru-vasily", "sniper_6": "both"},
    }
    again = player.get(address(token))
    assert set(prefixes(again)) == {"51 Mortar", "Flamer Team", "Vasily"}
    assert form_fields(again)[f"{prefixes(again)['Vasily']}-sniper_6"] == "both"


def test_saving_nothing_makes_no_pack(player):
    token = player.own(ARMY)
    assert save(player, token, player.get(address(token)), {}).status_code == 302
    assert not OwnPack.objects.exists()


def test_a_refused_form_keeps_all_that_was_typed(player):
    token = player.own(ARMY)
    page = player.get(address(token))
    refused = save(player, token, page, {"HMG 1910": {"vs_infantry": 4}, "51 Mortar": {"move": 99}})
    assert (refused.status_code, OwnPack.objects.exists()) == (400, False)
    assert save(player, token, refused, {"51 Mortar": {"move": 3}}).status_code == 302
    assert own_rows() == {"ru-hmg-1910": {"id": "ru-hmg-1910", "vs_infantry": 4}}


def test_what_another_tab_saved_is_kept_and_a_clash_is_shown(player):
    token = player.own(ARMY)
    page = player.get(address(token))
    correct(player, token, "counters", "ru-hmg-1910", vs_light=2)
    assert "another tab" in words(save(player, token, page, {"HMG 1910": {"vs_light": 1}}))
    save(player, token, page, {"HMG 1910": {"vs_infantry": 4}})
    assert own_rows() == {"ru-hmg-1910": {"id": "ru-hmg-1910", "vs_infantry": 4, "vs_light": 2}}


@pytest.mark.parametrize("count", [2, 30])
def test_a_house_pieces_counters_are_filled_in_under_their_names(player, count):
    names = [f"Marine {n}" for n in range(count)]
    tiles = [
        {"id": f"house-{n}", "name": f"Marines {n}", "faction": "ussr", "units": dict.fromkeys(names[n::2], 1)}
        for n in range(2)
    ]
    token = player.own(army("ussr", "house-0", "house-1", packs=[{"id": "mine", "name": "Mine", "tiles": tiles}]))
    page = player.get(address(token))
    assert len(prefixes(page)) == min(count, 24)
    assert save(player, token, page, {"Marine 0": {"move": 3}}).status_code == 302
    (row,) = pack_of(OwnPack.objects.get()).counters
    assert (row.name, row.faction, row.move) == ("Marine 0", "ussr", 3)
