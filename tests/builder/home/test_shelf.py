"""Pins, tags, put-away lists, filters, orders and search."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.accounts.services import bring_along, erase_everything
from builder.models import Filing, Owner
from rules.edits import Rename
from tests.armies import army
from tests.builder.forms.walk import press
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe
from tests.player import soup, words

pytestmark = pytest.mark.postgres


def titles(player, address="/", **query):
    return [link.text for link in soup(player.get(address, query)).select(".list-row h3 a")]


def file(player, token, **form):
    return player.post(f"/l/{token}/file/", form)


def filter_address(player, label, address="/"):
    return next(link["href"] for link in soup(player.get(address)).select(".list-filters a") if link.text == label)


@pytest.fixture
def lists(player):
    return {
        "band": player.own(kampfgruppe(name="Cœur de L’Étang")),
        "army": player.own(army("ussr", name="Volga")),
        "campaign": Campaign(player, maquis() | {"name": "Mistral"}).token,
    }


def test_pinned_lists_come_first_in_every_order(player, lists):
    player.edit(lists["army"], Rename("Don"))
    assert titles(player) == titles(player, sort="nonsense") == ["Don", "Mistral", "Cœur de L’Étang"]
    assert titles(player, sort="name") == ["Cœur de L’Étang", "Don", "Mistral"]
    assert titles(player, sort="new") == ["Mistral", "Don", "Cœur de L’Étang"]
    file(player, lists["campaign"], pinned="1")
    assert {titles(player, sort=sort)[0] for sort in ("", "name", "new")} == {"Mistral"}
    file(player, lists["campaign"], pinned="0")
    assert titles(player)[0] == "Don"


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *((typed, ["Cœur de L’Étang"]) for typed in ("coeur", "l'etang", "CŒUR")),
        *((typed, ["Volga"]) for typed in ("stalingrad", "#hiver", "ete")),
        *((typed, ["Mistral"]) for typed in ("campaign", "campagne")),
        *((typed, ["Mistral", "Cœur de L’Étang"]) for typed in ("warband", "groupes de combat")),
        ("stalingrad campaign", []),
    ],
)
def test_search(player, lists, typed, found):
    file(player, lists["army"], tags="Hiver, Été")
    assert titles(player, q=typed) == found


def test_filters_add_up_and_a_second_tap_turns_one_off(player, lists):
    file(player, lists["band"], tags="Club")
    file(player, lists["army"], tags="#club #CLUB, club night")
    assert titles(player, filter_address(player, "In campaign")) == ["Mistral"]
    tagged = filter_address(player, "#Club")
    assert titles(player, tagged) == ["Volga", "Cœur de L’Étang"]
    both = filter_address(player, "Heroes of Stalingrad", tagged)
    assert titles(player, both) == ["Volga"]
    assert filter_address(player, "Heroes of Stalingrad", both) == tagged
    assert player.post(f"/l/{lists['army']}/file/{both[1:]}", {"pinned": "1"}).url == both


def test_a_list_that_is_put_away_is_still_found_and_comes_back(player, lists):
    undo = soup(player.get(file(player, lists["army"], put_away="1").url)).select_one("form.notice")
    assert titles(player) == ["Mistral", "Cœur de L’Étang"]
    assert titles(player, filter_address(player, "Put away (1)")) == titles(player, q="volga") == ["Volga"]
    player.post(undo["action"], {undo.button["name"]: undo.button["value"]})
    assert "Volga" in titles(player)


@pytest.mark.parametrize(("typed", "why"), [("<b>" * 9, "24 characters"), ("a,b,c,d,e,f,g,h,i", "8 tags")])
def test_refused_tags_say_why_and_are_not_lost(player, typed, why):
    response = file(player, player.own(kampfgruppe()), tags=typed)
    assert (response.status_code, why in words(response), Filing.objects.count()) == (400, True, 0)
    assert soup(response).select_one("[name=tags]")["value"] == typed


def test_each_player_files_a_shared_list_for_himself(player, stranger):
    token = player.post("/new/warband/", {"blank": "usa"}).url.split("/")[2]
    file(player, token, tags="secretplan", put_away="1")
    assert file(stranger, token, pinned="1").status_code == 403
    stranger.get(player.edit_link(token))
    file(stranger, token, tags="borrowed")
    assert (len(titles(stranger, tag="borrowed")), titles(player, q="borrowed")) == (1, [])
    for path in ("/", f"/l/{token}/", f"/l/{token}/edit/", f"/l/{token}/list.json", f"/api/v1/lists/{token}"):
        assert "secretplan" not in stranger.get(path).text
    erase_everything(owner=Filing.objects.get(put_away=False).owner)
    assert Filing.objects.get().tags == ["secretplan"]


@pytest.mark.parametrize("way", ["archive", "archive over an earlier one", "bring along"])
def test_filings_follow_their_player(player, stranger, lists, way):
    def load():
        archive = SimpleUploadedFile("a.zip", player.get("/account/archive.zip").content)
        assert stranger.post("/account/load/", {"file": archive}).status_code == 302

    stranger.own(kampfgruppe(name="His"))
    if way == "archive over an earlier one":
        load()
    file(player, lists["band"], pinned="1", tags="club")
    file(player, lists["army"], put_away="1")
    if way == "bring along":
        giver, taker = Owner.objects.order_by("pk")
        bring_along(giver=giver, taker=taker)
    else:
        load()
    assert titles(stranger) == ["Cœur de L’Étang", "His", "Mistral"]
    found = [titles(stranger, **query) for query in ({"tag": "club"}, {"away": "1"}, {"campaign": "1"})]
    assert found == [["Cœur de L’Étang"], ["Volga"], ["Mistral"]]


def test_a_list_with_no_name_is_found_and_sorted_by_the_title_that_it_shows(player):
    for game, faction in (("warband", "germany"), ("stalingrad", "ussr")):
        player.post(f"/new/{game}/", {"blank": faction})
    player.own(kampfgruppe(name="Hornets"))
    assert titles(player, q="kampfgruppe") == ["Kampfgruppe"]
    assert titles(player, q="armée soviétique") == titles(player, q="russe") == ["Soviet army"]
    assert titles(player, q="allemand", sort="name") == ["Hornets", "Kampfgruppe"]


def test_tags_that_were_typed_are_saved_with_a_pin(player, lists):
    press(player, "/", f"#menu-{lists['army']} [name=pinned]", {"tags": "Hiver"}).send()
    assert titles(player, tag="hiver") == ["Volga"]
