"""What a league asks of a band, and what it gives to the band's campaign."""

import pytest

from builder import services as list_services
from builder.models import Play, Roster
from builder.reading import read
from rules.games import typed
from tests.armies import official
from tests.builder.forms.walk import press
from tests.campaigns import Campaign, maquis
from tests.leagues import League
from tests.lists import kampfgruppe, warband
from tests.player import soup, words
from tests.shared_games import Phone

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    league = League()
    return league, league.band("Ada"), league.band("Boris")


def change(token, **fields):
    roster = Roster.objects.get(links__token=token)
    document = typed(read(roster.latest).document.as_json() | fields)
    list_services.replace(roster=roster, document=document, base=roster.latest.number)


def lose_a_man_and_flee(phone):
    phone.tap(phone.find(".life [data-move]")[-1]["data-move"], "fled:to:1")


def chosen(page, name):
    option = page.select_one(f"[name={name}] [selected]")
    return option["value"] if option else ""


CROWD = warband("germany", "leutnant* smg", *["schuetze rifle"] * 14)["members"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"budget": 600}, "founded with 200 points"),
        ({"budget": 600, "members": CROWD}, "founded with 200 points"),
        ({"budget": None, "stage": "campaign", "members": CROWD}, "Not allowed in “Thursday”"),
    ],
)
def test_a_band_is_founded_under_the_league_s_format_whatever_it_became_since_it_entered(fields, reason):
    league = League(budget=200)
    player = league.join("Ada")
    entered = kampfgruppe(budget=200)
    token = player.own(entered)
    path = player.post(f"{league.path}hand-in/", {"list": token}).url
    change(token, **fields)

    shown = words(player.get(f"{league.path}lists/{league.entry('Ada').pk}/"))
    assert "/ 200" in shown and ("Not legal" in shown) == ("members" in fields)
    assert reason in words(player.get(path))
    base = Roster.objects.get().latest.number
    assert player.post(path, {"step": "found", "base": base, "experience": 0, "tables": ""}).status_code == 400
    assert not Roster.objects.get().in_campaign

    change(token, **{"stage": "founding", **entered})
    band = Campaign(player, token=token)
    assert band.treasury == 200 - band.result["cost"]


def test_a_game_starts_only_once_both_bands_have_paid_their_upkeep(season):
    league, ada, boris = season
    start = f"{league.path}matches/{league.agree(ada, boris)}/play/"
    for band in (ada, boris):
        page = soup(band.player.get(league.path))
        assert page.select_one(".to-upkeep")["href"].endswith("/campaign/#next-step")
        assert not page.select("[id^=play-]")
        assert f"{band.name}’s band is not ready" in words(ada.player.post(start))
        assert not Play.objects.exists()
        band.step("camp")
        assert not soup(band.player.get(league.path)).select(".to-upkeep")
    assert ada.player.post(start).status_code == 302


def test_one_upkeep_does_not_pay_for_two_battles(season):
    league, ada, boris = season
    for band in (ada, boris):
        band.step("camp")
    league.fight(ada, boris, 1, 0)
    answer = ada.player.post(f"{league.path}matches/{league.agree(ada, boris)}/play/")
    assert "Ada’s band is not ready" in words(answer)


def test_a_report_fills_in_only_its_author_s_campaign_until_it_is_confirmed(season):
    league, ada, boris = season
    match = league.agree(ada, boris)
    for band in (ada, boris):
        band.step("camp")
    league.report(boris, match, 0, 9)
    assert not ada.page().select("#waiting") and chosen(ada.page(), "outcome") != "lost"
    assert chosen(boris.page(), "outcome") == "won"
    league.report(ada, match, 0, 9)
    assert chosen(ada.page(), "outcome") == "lost"


@pytest.mark.parametrize("where", ["{league}", "/l/{band}/campaign/", "/l/{band}/play/"])
def test_each_page_names_the_agreed_battle_and_offers_its_game_once_both_are_ready(season, where):
    league, ada, boris = season
    league.agree(ada, boris)
    address = where.format(league=league.path, band=ada.token)
    assert "Against Boris" in words(ada.player.get(address))
    ada.step("camp")
    page = soup(ada.player.get(address))
    assert "Boris has yet to pay" in page.select_one(".not-ready").text
    assert not page.select("[id^=play-]") and "Play the game with Muster" not in page.text
    seen = soup(ada.player.get(league.path)).select_one("#live")["data-seen"]
    boris.step("camp")
    assert ada.player.get(league.path, {"seen": seen}).status_code == 200
    start = soup(ada.player.get(address)).select_one("form:has([id^=play-])")["action"]
    assert Phone(ada.player, start).row.match == league.row.matches.get()
    assert "Open the game" in words(ada.player.get(address))


def test_club_offers_a_league_where_the_game_has_campaigns(stranger):
    (offer,) = soup(stranger.get("/club/")).select(".way-in:has(.plan-league)")
    assert "each warband enters a campaign" in offer.text
    assert chosen(soup(stranger.get(offer.select_one(".plan-league")["href"])), "pairing") == "league"


def test_a_game_s_button_does_not_confirm_a_report_that_contradicts_it(season):
    league, ada, boris = season
    match, hers, his = league.start_game(ada, boris)
    lose_a_man_and_flee(hers)
    league.report(ada, match, 5, 0)
    assert not his.find("[name=go_on]")
    assert "Dispute it" in his.read("#dock .primary") and len(his.find("#dock .primary")) == 1


def test_a_finished_game_s_one_button_reports_its_result_and_opens_the_campaign(season):
    league, ada, boris = season
    match, hers, his = league.start_game(ada, boris)
    assert not hers.find("#dock .primary")
    lose_a_man_and_flee(hers)
    for band, phone, outcome, man, state in (
        (ada, hers, "lost", "fallen", "reported"),
        (boris, his, "won", "", "confirmed"),
    ):
        assert not band.page().select(".agreed")
        assert len(phone.find("#dock .primary")) == 1 and not phone.find("#to-sequence")
        page = soup(band.player.get(press(band.player, phone.path, "#dock .primary").send().url))
        assert (chosen(page, "outcome"), chosen(page, "state_5")) == (outcome, man)
        assert league.row.matches.get().state == state
        assert phone.find("#to-sequence")[0]["href"].startswith(band.path)
    boris.battle()
    league.report(boris, match, 0, 1)
    assert "Victory against Maquis ada" in boris.diary() and not boris.page().select("#waiting")
    assert ada.token not in boris.player.get(his.path).text


def test_a_game_that_was_entered_by_hand_does_not_fill_in_the_next_battle(season):
    league, ada, boris = season
    _match, hers, _his = league.start_game(ada, boris)
    lose_a_man_and_flee(hers)
    assert chosen(ada.page(), "state_5") == "fallen"
    ada.battle({"match": "", "game": ""}, {"soldier_5": 6})
    ada.step("camp")
    assert ada.man(5) and chosen(ada.page(), "state_5") == ""


@pytest.mark.parametrize(
    ("fields", "figures"),
    [({}, "Wins,Draws,Defeats,Rating"), ({"game": official(450)["game"]}, "Wins,Draws,Defeats")],
)
def test_a_league_s_csv_has_the_figures_of_its_ladder(fields, figures):
    league = League(**fields)
    titles = league.organiser.get(f"{league.path}standings.csv").text.splitlines()[0]
    assert titles == f"\ufeffPlace,Player,Faction,{figures},Notes"


def test_the_picker_finds_an_army_behind_a_hundred_bands_and_says_its_round():
    league = League(game=official(450)["game"], budget=450)
    player = league.join("Ada")
    army = player.own(official(450) | {"round": 2})
    for _ in range(100):
        list_services.create(document=typed(maquis()), owner=league.entry("Ada").owner)
    (offer,) = soup(player.get(f"{league.path}list/")).select(".offers li")
    assert offer.button["value"] == army and "Round 2" in offer.text
