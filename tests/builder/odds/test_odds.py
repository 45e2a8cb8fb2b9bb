import json

import pytest

from builder.models import Link
from builder.odds.screen import MOST_ACTORS
from tests.armies import army, official
from tests.lists import fifteen, kampfgruppe, member, warband
from tests.player import soup


def odds(player, token, **query):
    response = player.get(f"/l/{token}/odds/", query)
    assert response.status_code == 200
    return soup(response)


def text(page, selector):
    return " ".join(page.select_one(selector).text.split())


def held(page):
    return json.loads(page.select_one("#outcomes").text)


def test_a_reader_gets_the_roll_with_no_script_and_a_way_back(player, stranger):
    token = player.own(kampfgruppe())
    page = odds(stranger, token, entry="m2", cover="4")
    assert text(page, "#who") == "Weber Gefreiter"
    assert text(page, "#chance") == "16.7% to wound each man under the template exactly 1/6"
    assert len(page.select("#steps li")) == 3
    assert "inferred" in text(page, "#answer")
    assert page.select_one("#back")["href"] == f"/l/{token}/"
    assert odds(player, token, open="m2").select_one("#back")["href"] == f"/l/{token}/edit/?open=m2"
    assert odds(player, token, back="/g/abc/").select_one("#back")["href"] == "/g/abc/"
    assert odds(stranger, token, back="//elsewhere.example/").select_one("#back")["href"] == f"/l/{token}/"
    assert soup(stranger.get(f"/l/{token}/")).select_one(f"a[href^='/l/{token}/odds/']")


def test_a_frozen_link_answers_too(player, stranger):
    token = player.own(kampfgruppe())
    player.post(f"/l/{token}/links/", {"freeze": "1"})
    assert text(odds(stranger, Link.objects.get(kind=Link.Kind.FROZEN).token), "#chance b") == "25%"


def test_what_is_missing_or_mistyped_is_said(player):
    token = player.own(kampfgruppe())
    assert not odds(player, token, entry="gone").select_one("#missing").has_attr("hidden")
    assert text(odds(player, token, grit="x", do="dance"), "#chance") == "? To see the roll, choose: Target’s Grit"
    assert "Nobody" in text(odds(player, player.own(warband("usa"))), "main")
    for against, said in (("nonsense!", "not the share link"), (player.own(army("ussr", "ru-volga")), "another game")):
        page = odds(player, token, against=against, target="7")
        assert said in text(page, ".errorlist")
        assert page.select_one("#against")["value"] == against


def test_a_target_from_the_opposing_list_gives_its_figures(player, stranger):
    enemy = stranger.own(warband("ussr", member("leytenant* body-armour", name="<b>Ivan</b>")))
    page = odds(player, player.own(kampfgruppe()), against=f"http://testserver/l/{enemy}/", target="0", grit="1")
    assert text(page, "#targets [aria-pressed=true]") == "<b>Ivan</b> Grit 5"
    assert text(page, "#chance b") == "16.7%"


@pytest.mark.parametrize("content", [fifteen(), official(250)], ids=["warband", "army"])
def test_the_page_holds_every_actor_of_a_full_list(player, content):
    assert all(actor["actions"] for actor in held(odds(player, player.own(content)))["actors"])


def test_a_very_long_list_holds_the_man_asked_for_and_links_to_the_rest(player):
    page = odds(player, player.import_export(warband("germany", *["schuetze rifle"] * (MOST_ACTORS + 5))), entry="m85")
    assert [bool(actor["actions"]) for actor in held(page)["actors"]][-2:] == [False, True]
    assert page.select("#actors a")[-2]["href"] == "?entry=m84"


def test_the_editor_links_each_tile_that_fields_a_counter(player):
    token = player.own(army("germany", "ge-pzgr-1 - - ge-ammo", "ge-pzgr-2"))
    found = player.editor(token).select("[popover][aria-label='Fire Group'] a[href*='/odds/']")
    pages = [soup(player.get(link["href"])) for link in found]
    assert [bool(page.select("fieldset:not([hidden]) [name=spend-ammo]")) for page in pages] == [True, False]
    assert [link["href"].split("?")[1] for link in found] == [f"entry=t{n}&counter=Fire%20Group" for n in (1, 2)]


def test_comparing_warbands_plots_their_wounds_with_a_table_and_its_assumptions(player):
    ours, theirs = player.own(kampfgruppe()), player.own(warband("ussr", "krasnoarmeyets carbine"))
    page = soup(player.get(f"/l/{ours}/compare/", {"with": theirs, "grit": "4", "cover": "nonsense"}))
    assert [" ".join(row.text.split()) for row in page.select(".by-range tbody tr")] == [
        "1.00 0–12” 0.11",
        "0.75 12–24” 0.11",
        "0.75 24–30” 0.00",
        "0.50 30–32” 0.00",
    ]
    assert len(page.select("#plotted polyline")) == 2
    assert "inferred" in text(page, "#assumptions")
    empty = player.own(warband("usa"))
    assert not soup(player.get(f"/l/{empty}/compare/", {"with": player.own(warband("ussr"))})).select("#plotted")


def test_a_packs_odd_figures_are_asked_for_or_left_out(player):
    weapons = [
        {"id": "ray", "name": "Ray", "range": "far", "strength": "D6", "shots": "999"},
        {"id": "gun", "name": "Gun", "range": "999999999999", "strength": "9", "shots": "2"},
        {"id": "club", "name": "Club", "kind": "melee"},
    ]
    pack = {"id": "house-00000000", "name": "Odd", "weapons": weapons}
    token = player.own(warband("germany", "schuetze ray gun club", packs=[pack]))
    assert "Strength of this shot" in text(odds(player, token, do="shoot-ray"), "#chance")
    assert "off the wound chart" in text(odds(player, token, do="shoot-gun"), "#chance")
    assert text(odds(player, token, do="fight-club"), "#chance b") == "16.7%"
    assert soup(player.get(f"/l/{token}/compare/", {"with": player.own(kampfgruppe())})).select("#plotted polyline")


@pytest.mark.parametrize(
    ("content", "slug", "anchors"),
    [
        (
            warband("germany", "schuetze rifle grenade"),
            "warband",
            ["shot", "wound-chart", "fight", "grenade", "ambush", "locating"],
        ),
        (official(250), "stalingrad", ["fire", "suppression", "assault"]),
    ],
)
def test_each_roll_links_to_its_rule(player, content, slug, anchors):
    page = odds(player, player.own(content))
    assert [link["href"] for link in page.select("#see a")] == [f"/rules/{slug}/playing/#{one}" for one in anchors]
    assert page.select_one("#see a:not([hidden])")["data-rule"] == anchors[0]
