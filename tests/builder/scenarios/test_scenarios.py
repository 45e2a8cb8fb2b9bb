import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Battle, Play, Roster
from builder.play.services import document_of, tracker_of
from tests.armies import army
from tests.builder.forms.walk import browser
from tests.builder.packs.workshop import form_fields
from tests.player import soup, words
from tests.scenarios import OWN_ARMIES, Table, enter, entered_pack, first_round, hand_in_drafts, on_one_phone, page_of

pytestmark = pytest.mark.django_db


def tiles_of(game):
    return [(placed.tile, placed.reinforcement) for placed in document_of(game.row).tiles]


def upload(player, path, content):
    return player.post(path, {"file": SimpleUploadedFile("pack.json", content)}, follow=True)


@pytest.mark.parametrize("page", ["/games/", "/rules/stalingrad/scenarios/"])
def test_each_scenario_is_offered(player, page):
    offers = [link["href"] for link in soup(player.get(page)).select("a") if "Play this scenario" in link.text]
    assert offers == [page_of(number) for number in range(1, 9)]
    assert {player.get(offer).status_code for offer in offers} == {200}
    assert player.get(page_of(9)).status_code == 404


def test_scenario_1_loads_both_armies_on_one_phone(player):
    soviets = on_one_phone(player, 1)
    germans = soviets.other()
    assert (tiles_of(soviets), tiles_of(germans)) == ([("ru-siberian", False)], [("ge-pzgr-1", False)])
    assert "DP 28" in soviets.read("#board > .army-side")
    assert "Hello there" in soviets.read("#game .kicker")
    assert germans.tap("t1.u0:by:-1", "turn:to:2").status_code == 200
    assert soviets.read("#turn .figure") == "2 /6"
    assert len(soup(player.get("/games/")).select("#in-play li")) == 1
    assert not Roster.objects.exists()


@pytest.mark.parametrize(("scenario", "costs"), [(6, ("530", "450")), (7, ("650", "625"))])
def test_the_booklets_armies_are_legal_and_print(player, scenario, costs):
    token = on_one_phone(player, scenario).row.battle.token
    scores = [" ".join(one.text.split()) for one in soup(player.get(f"/b/{token}/")).select(".versus .score")]
    assert scores == [f"{cost} pts Legal" for cost in costs]
    assert "None" not in words(player.get(f"/b/{token}/print/"))


def test_only_the_siberians_are_reinforcements_in_scenario_6(player):
    assert [tile for tile, arrives in tiles_of(on_one_phone(player, 6)) if arrives] == ["ru-siberian"]


def test_on_two_phones_the_guest_accepts_and_is_in_the_game(player):
    guest, stranger = browser(), browser()
    invitation = player.post(f"{page_of(1)}play/", {"side": "1"}, follow=True)
    seat = "/" + soup(invitation).select_one("#secret-url")["value"].split("/", 3)[3]
    battle = f"/b/{Battle.objects.get().token}/"
    assert player.post(f"{battle}play/").url == battle
    assert player.get(seat).url == battle
    assert soup(guest.get(seat)).select("#accept")
    theirs = Table(guest, guest.post(f"{seat}accept/").url)
    ours = Table(player, player.post(f"{battle}play/").url)
    assert (tiles_of(theirs), tiles_of(ours)) == ([("ru-siberian", False)], [("ge-pzgr-1", False)])
    assert not ours.find("#own-sides")
    assert player.get(theirs.path).status_code == 403
    assert stranger.post(f"{seat}accept/").status_code == 409


@pytest.mark.parametrize("scenario", [2, 3, 4, 5])
def test_no_lost_army_is_invented(player, scenario):
    page = player.get(page_of(scenario))
    assert "pictures that Muster lacks" in words(page)
    assert not soup(page).select("#one-phone")
    assert "Enter both armies first" in words(player.post(f"{page_of(scenario)}play/", {"side": "both"}))
    assert not Battle.objects.exists()


def test_an_army_is_entered_once_and_has_no_budget(player):
    token = enter(player, 5, "ussr")
    assert player.post(f"{page_of(5)}enter/", {"faction": "ussr"}).url.split("/")[2] == token
    assert player.get(f"/l/{token}/list.json").json()["budget"] is None
    player.own(army("ussr", "ru-tania", scenario="5"))
    enter(player, 5, "germany")
    for _game in range(2):
        assert tiles_of(on_one_phone(player, 5)) == [("ru-volga", False), ("ru-siberian", True)]
    assert not soup(player.get(page_of(2))).select(".fielded")
    assert not soup(browser().get(page_of(5))).select(".fielded")


def test_lt_boris_comes_with_scenario_4_even_through_a_pack(player):
    upload(player, f"{page_of(4)}load/", entered_pack(browser(), 4))
    soviets = on_one_phone(player, 4)
    assert [(extra.unit, extra.orders) for extra in document_of(soviets.row).extras] == [("Lt. Boris", 1)]
    assert not document_of(soviets.other().row).extras


@pytest.mark.parametrize("address", ["/packs/", f"{page_of(5)}load/"])
def test_whoever_receives_a_pack_plays_at_once_and_can_pass_it_on(player, address):
    pack = entered_pack(browser())
    assert upload(player, address, pack).status_code == 200
    assert tiles_of(on_one_phone(player, 5).other()) == [("ge-pzgr-1", False), ("ge-pzgr-2", True)]
    assert json.loads(player.get("/scenario/stalingrad/armies.json").content) == json.loads(pack)
    token = player.post(f"{page_of(5)}enter/", {"faction": "ussr"}).url.split("/")[2]
    player.edit(token, "remove?entry=t1")
    assert tiles_of(on_one_phone(player, 5)) == [("ru-siberian", True)]


def test_a_received_army_can_be_read_and_renamed_in_its_pack(player):
    row = soup(upload(player, "/packs/", entered_pack(browser()))).select_one("#armies li a")["href"]
    assert player.get(row).status_code == 200
    assert "Reinforcements: Siberian" in words(player.post(row, {"name": "Reds"}, follow=True))
    assert len(tiles_of(on_one_phone(player, 5))) == 2


def test_house_pieces_travel_with_their_army(player):
    giver = browser()
    tile = {"id": "sailors", "name": "Sailors", "faction": "ussr", "units": {"Sailor": 2}}
    giver.own(army("ussr", "sailors", scenario="2", packs=[{"id": "navy", "name": "Navy", "tiles": [tile]}]))
    enter(giver, 2, "germany")
    upload(player, f"{page_of(2)}load/", giver.get("/scenario/stalingrad/armies.json").content)
    assert "Sailors" in on_one_phone(player, 2).read("#board > .army-side")


def test_a_wrong_file_or_wrong_terms_are_explained(player):
    assert "neither army of this scenario" in words(upload(player, f"{page_of(2)}load/", entered_pack(browser())))
    assert upload(player, f"{page_of(2)}load/", b"{").status_code == 400
    assert "not played on those terms" in words(player.post(f"{page_of(8)}play/", {"side": "0", "points": "250"}))


def test_a_seat_of_scenario_8_takes_only_its_faction_and_its_round(player):
    seat = player.post(f"{page_of(8)}play/", {"side": "0", "points": "500"}).url
    for content, refusal in ((OWN_ARMIES[1], "its own faction"), (OWN_ARMIES[0] | {"round": 2}, "another round")):
        assert refusal in words(player.post(f"{seat}hand-in/", {"list": player.own(content), "confirmed": 1}))


@pytest.mark.parametrize("phones", [1, 2])
def test_scenario_8_carries_its_armies_through_three_rounds(player, phones):
    players = (player, browser() if phones == 2 else player)
    game = first_round(*players)
    game.tap("t1.u1:by:-1")
    # The defender takes 100 and the attacker 200; then the new defender takes 200 and the attacker 300.
    for winner, way, budgets in (("USSR", 0, [500, 600]), ("Germany", 1, [800, 800])):
        assert not game.find("#to-next-round")
        game.win_round(winner)
        battle = game.find("#to-next-round")[0]["href"]
        assert browser().post(f"{battle}next-round/", {"way": way}).url == battle
        for one in players:
            assert one.post(f"{battle}next-round/", {"way": way}).url.startswith("/l/")
        game = hand_in_drafts(players)
        armies = [document_of(play) for play in game.row.battle.plays.order_by("side")]
        assert [one.budget for one in armies] == budgets
        assert sum(count for units in armies[0].tiles[0].lost.values() for count in units.values()) == 1
    assert [one.round for one in armies] == [3, 3]
    game.win_round("USSR")
    assert game.find("#result")
    assert not game.find("#to-next-round")
    assert Battle.objects.count() == 3


def test_a_defender_who_holds_out_in_round_2_ends_scenario_8(player):
    game = first_round(player, player)
    game.win_round("Germany")
    player.post(f"/b/{game.row.battle.token}/next-round/", {"way": 0})
    game = hand_in_drafts((player, player))
    game.tap(*(f"turn:to:{turn}" for turn in range(2, 7)), "over:to:1")
    assert "Victory" in game.other().read("#result")
    assert not game.find("#to-next-round")


def test_a_game_on_one_phone_comes_back_whole_from_an_archive(player):
    on_one_phone(player, 1).tap("turn:to:2")
    heir = browser()
    upload(heir, "/account/load/", player.get("/account/archive.zip").getvalue())
    loaded = Table(heir, f"/g/{Play.objects.latest('pk').token}/")
    loaded.other().tap("turn:to:3")
    assert loaded.read("#turn .figure") == "3 /6"


def test_a_scenarios_army_offers_its_own_scenario_from_its_play_tab(player):
    token = player.post("/new/stalingrad/", {"starter": "scenario-1-ussr"}).url.split("/")[2]
    assert soup(player.get(f"/l/{token}/play/")).select_one("[name=battle] [selected]")["value"] == "scenario-1"


def test_an_entered_army_keeps_its_marks_in_its_text_and_its_history(player):
    token = enter(player, 5, "ussr")
    text = player.get(f"/l/{token}/list.txt").content.decode()
    assert "+ Reinforcement" in text
    assert "{" not in text
    assert "Siberian Rifle Battalion: reinforcement" in words(player.get(f"/l/{token}/history/"))


def fill_in_t60(player, address):
    page = player.get(address)
    prefix = next(one["id"][:-6] for one in soup(page).select(".unknown-rows h2") if "T-60" in one.text)
    rows = [field["value"] for field in soup(page).select("[name=row]")]
    return player.post(address, form_fields(page) | {f"{prefix}-move": 7, "row": rows})


def move_of_t60(game):
    return next(counter.row.move for counter in tracker_of(game.row).counters if "T-60" in counter.row.name)


@pytest.mark.parametrize("from_list", [False, True])
def test_a_players_own_counter_figures_reach_a_ready_army(player, from_list):
    assert move_of_t60(on_one_phone(player, 6)) is None
    address = soup(player.get(page_of(6))).select_one("#fill-in-counters")["href"]
    if from_list:
        token = player.post("/new/stalingrad/", {"starter": "scenario-6-ussr"}).url.split("/")[2]
        address = f"/l/{token}/packs/unknown/counters/"
    assert fill_in_t60(player, address).status_code == 302
    soviets = on_one_phone(player, 6)
    assert move_of_t60(soviets) == 7
    assert not document_of(soviets.other().row).packs
    assert move_of_t60(on_one_phone(browser(), 6)) is None


def test_a_verdict_stops_the_game_and_leads_on(player):
    def stamp():
        return " ".join(soup(player.get("/games/")).select_one(".shortcut:has(.stamp)[href^='/b/']").text.split())

    game = on_one_phone(player, 1)
    game.tap("turn:to:2", "place1:to:1")
    assert "In play Turn 2" in stamp()
    game.tap("turn:to:3")
    for side in (game, game.other()):
        assert (side.read("#turn .decided"), side.read("#tally")[:6]) == ("2 /6", "Turn 2")
        assert [link["href"] for link in side.find("#next-scenario, #play-again")] == [page_of(2), page_of(1)]
    assert "Finished Victory after turn 2: USSR." in stamp()
    assert ("On one phone" in stamp(), "host" in stamp()) == (True, False)


def test_both_tabs_show_the_objective_alike_and_name_all_reinforcements(player):
    entered_pack(player)
    game = on_one_phone(player, 5)
    game.tap("turn:to:2")
    for side in (game, game.other()):
        assert side.read("#goal .holder:first-of-type button") == "USSR Nobody Germany"
        assert ("USSR: Siberian" in side.read("#notices"), "Germany: " in side.read("#notices")) == (True, True)


def test_an_army_being_entered_leads_only_back_to_its_scenario(player):
    editor = player.post(f"{page_of(5)}enter/", {"faction": "ussr"}).url
    enter(player, 5, "ussr")
    page = soup(player.get(editor, {"open": "t1"}))
    assert [link["href"] for link in page.select("#to-scenario, #play")] == [page_of(5)] * 2
    assert (len(page.select("#dismiss")) > 0, page.select("#losses")) == (True, [])


def test_a_scenarios_army_is_titled_in_its_readers_language(player):
    path = player.post(f"{page_of(1)}play/", {"side": "both"}, headers={"accept-language": "fr"}).url
    titles = [soup(player.get(path, {"lang": language})).h1.text for language in ("fr", "en")]
    assert titles[0] != titles[1]


def test_an_army_destroyed_in_an_earlier_release_has_lost_on_both_phones(player):
    soviets = on_one_phone(player, 1)
    germans = soviets.other()
    destroyed = dict.fromkeys(tracker_of(soviets.row).unit_dials, 0)
    Play.objects.filter(side=0).update(state={"turn": 3, **destroyed})
    Play.objects.filter(side=1).update(state={"turn": 3})
    for _before_and_after_a_tap in range(2):
        assert (soviets.read("#result h2"), germans.read("#result h2")) == ("Defeat", "Victory")
        germans.tap("turn:to:4")
