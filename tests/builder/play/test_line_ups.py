"""A game and a print can leave members out."""

import pytest

from builder.models import Play
from tests.armies import army
from tests.lists import kampfgruppe, member, warband
from tests.player import pdf_pages, soup, words

FIVE = warband("ussr", "leytenant* smg", member("commissar pistol", name="Orlov"), *["red-guard rifle"] * 3)


def test_a_game_without_a_man_tests_sooner_and_not_on_his_pluck(player):
    token = player.own(FIVE)
    path = player.post(f"/l/{token}/play/", {"without": ["m2", "nobody"]}).url
    page = player.get(path)
    assert [row["id"] for row in soup(page).select(".fighter")] == ["man-1", "man-3", "man-4", "man-5"]
    assert "losses reach 2 of 4" in words(page)
    for number in (4, 5):
        board = player.post(f"{path}board/", {"move": f"m{number}.wounds:by:-1", "key": number})
    assert "on Pluck 3 (Leytenant #1)" in words(board)
    assert len(player.stored(token)["list"]["members"]) == 5


def test_a_gun_whose_loader_stays_out_needs_another(player):
    token = player.own(kampfgruppe())
    assert "no loader" in words(player.post(f"/l/{token}/play/", {"without": "m3"}, follow=True))
    assert "Klein" not in words(player.get(f"/l/{token}/print/", {"without": "m3"}))
    assert "Weber" not in words(player.get(f"/l/{token}/print/", {"without": "m2"}))


def test_leaving_everyone_out_is_refused_and_keeps_the_ticks(player):
    page = player.post(f"/l/{player.own(FIVE)}/play/", {"without": [f"m{n}" for n in range(1, 6)]})
    assert (page.status_code, Play.objects.count(), len(soup(page).select("[name=without][checked]"))) == (422, 0, 5)
    assert "left everyone out" in words(page)


@pytest.mark.parametrize("layout", ["roster", "cards"])
def test_a_print_without_a_man_has_his_weapon_and_his_pluck_no_more(player, layout):
    token = player.own(FIVE)
    form = soup(player.get(f"/l/{token}/line-up/", {"layout": layout})).select_one("main form")
    assert form.select_one("[name=layout]")["value"] == layout
    assert [box["value"] for box in form.select("[name=without]")] == ["m1", "m2", "m3", "m4", "m5"]
    whole, part = (" ".join(pdf_pages(player.pdf(token, layout=layout, without=ids))) for ids in ([], ["m2"]))
    assert "3 of 5, on Pluck 5" in whole
    assert "2 of 4, on Pluck 3" in part
    assert "fielding 4 of 5" in part.lower()
    assert [word for word in ("Orlov", "Pistol") if word in part] == []


def test_an_army_without_a_tile_lacks_its_orders(player):
    token = player.own(army("germany", "ge-pzgr-1", "ge-feldkommando"))
    tile = player.stored(token)["list"]["tiles"][1]["id"]
    games = (soup(player.post(f"/l/{token}/play/", {"without": ids}, follow=True)) for ids in ([], [tile]))
    whole, part = ((len(game.select(".platoon")), int(game.select_one(".army-side dd").text)) for game in games)
    assert (whole, part) == ((2, 3), (1, 2))
    assert "Hoth" not in words(player.get(f"/l/{token}/print/", {"without": tile}))
