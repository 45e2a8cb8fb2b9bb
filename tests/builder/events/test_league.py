import pytest

from builder import archive
from builder.accounts.services import erase_everything
from builder.events.services import results
from builder.models import Event, Line, Link, Revision, Roster
from builder.services import removal
from rules.events.results import MatchResult
from tests.armies import official
from tests.builder.accounts.test_account import load
from tests.campaigns import Campaign, maquis
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import soup, words

pytestmark = pytest.mark.django_db
DEATH = {"state_5": "fallen"}, {"soldier_5": 1}


@pytest.fixture
def season():
    league = League()
    return league, league.band("Ada"), league.band("Boris")


def texts(player, path, selector):
    return [" ".join(one.text.split()) for one in soup(player.get(path)).select(selector)]


def test_one_result_waits_in_both_campaigns_and_changes_neither(season):
    league, ada, boris = season
    before = Revision.objects.count(), Line.objects.count()
    league.fight(ada, boris, 1, 4)
    assert (Revision.objects.count(), Line.objects.count()) == before
    assert ada.player.post(boris.path, {"step": "camp"}).status_code == 403
    ada.battle(*DEATH)
    assert boris.page().select("#waiting") and not ada.page().select("#waiting")
    boris.battle()
    assert "Defeat against Maquis sirob" in ada.diary() and "Victory against Maquis ada" in boris.diary()
    assert "is dead" in texts(boris.player, league.path, "#diary article")[0]
    assert texts(ada.player, league.path, ".ladder a") == ["Boris", "Ada"]
    assert len(texts(ada.player, league.path, "#ratings polyline")) == 2


def test_an_undone_sequence_waits_again_until_it_is_set_aside(season):
    league, ada, boris = season
    match = league.fight(ada, boris, 2, 2)
    ada.battle(*DEATH)
    ada.player.post(ada.path, {"undo": 1})
    assert "is dead" not in words(ada.player.get(league.path))
    assert ada.page().select_one("[name=outcome] [selected]")["value"] == "drawn"
    ada.battle({"match": "", "opponent": "A friend"})
    assert ada.page().select("#waiting")
    ada.player.post(ada.path, {"aside": match})
    assert not ada.page().select("#waiting") and boris.page().select("#waiting")


def test_a_game_on_two_phones_fills_in_each_band_s_own_casualties(season):
    league, ada, boris = season
    match, hers, his = league.start_game(ada, boris)
    hers.tap(hers.find(".life [data-move]")[-1]["data-move"], "fled:to:1")
    assert his.row.version
    league.report(boris, match, 0, 1)
    assert ada.page().select_one("[name=state_5] [selected]")["value"] == "fallen"
    assert ada.page().select("[name=fled][checked]") and boris.page().select("[name=enemy_fled][checked]")
    assert boris.page().select_one("[name=state_5] [selected]")["value"] == ""
    assert ada.page(game="").select_one("[name=state_5] [selected]")["value"] == ""
    ada.battle(fates=DEATH[1])
    assert ada.man(5) is None and not ada.page().select("#played")


def test_a_player_is_told_of_a_result_corrected_after_he_took_it(season):
    league, ada, boris = season
    match = league.fight(ada, boris, 3, 1)
    ada.battle()

    def correct(*scores):
        results.report(match=league.row.matches.get(pk=match), by=None, result=MatchResult.from_scores(*scores))
        return texts(ada.player, ada.path, "#corrected")

    assert correct(5, 1) == []
    assert "“1–3 against Boris”, but your diary says “Victory against" in correct(1, 3)[0]
    ada.player.post(ada.path, {"undo": 1})
    ada.battle()
    assert "Defeat against Maquis sirob" in ada.diary() and not ada.page().select("#corrected")


def test_only_the_other_player_accepts_and_a_result_cannot_be_called_off(season):
    league, ada, boris = season
    third, match = league.band("Chloé"), league.propose(ada, boris)
    path = f"{league.path}battles/{match}/"
    for band, answer in ((ada, "accept"), (third, "accept"), (third, "off")):
        band.player.post(path, {answer: ""})
    assert league.report(ada, match, 1, 0).status_code == 409
    assert league.propose(ada, boris) == match and league.shown()["matches"] == []
    assert league.propose(boris, ada) == match
    assert league.report(ada, match, 1, 0).status_code == 302
    assert boris.player.post(path, {"off": ""}).status_code == 409
    for opponent in (league.entry("Ada").pk, "x"):
        assert ada.player.post(f"{league.path}battles/", {"opponent": opponent}).status_code == 409


def test_entering_takes_a_band_of_his_own_and_offers_its_campaign(season):
    league, ada, _boris = season
    player, path = league.join("Chloé"), f"{league.path}hand-in/"
    assert player.post(path, {"list": ada.token}).status_code == 403
    player.get(f"/edit/{Link.objects.get(kind='edit', roster=league.entry('Ada').roster).token}")
    assert "already in the league" in words(player.post(path, {"list": ada.token}))
    assert "founded with 300" in words(player.post(path, {"list": player.own(kampfgruppe(budget=900))}))
    token = player.own(kampfgruppe())
    assert player.post(path, {"list": token}).url == f"/l/{token}/campaign/"
    assert texts(player, league.path, "#to-campaign") == ["Start the campaign"]


def test_no_link_of_a_band_is_shown_to_anyone_else(season):
    league, ada, boris = season
    league.fight(ada, boris, 1, 0)
    ada.battle(*DEATH)
    entry = league.entry("Ada")
    pages = [league.path + page for page in ("", "standings.csv", f"lists/{entry.pk}/")] + [f"/api/v1/{league.api}"]
    answers = [boris.player.get(page) for page in (*pages, boris.path)]
    answers += [league.organiser.get(page) for page in (*pages, league.desk, f"{league.desk}print/")]
    for answer in answers:
        assert answer.status_code == 200
        assert not any(link.token in answer.text for link in entry.roster.links.all())


@pytest.mark.parametrize("how", ["bin", "erase", "everything"])
def test_a_band_that_goes_leaves_its_results_without_a_name(season, how):
    league, ada, boris = season
    league.fight(ada, boris, 1, 0)
    ada.battle(*DEATH)
    boris.battle()
    entry = league.entry("Ada")
    if how == "bin":
        ada.player.post(f"/l/{ada.token}/delete/")
    elif how == "erase":
        removal.erase(Roster.objects.filter(pk=entry.roster_id))
    else:
        erase_everything(owner=entry.owner)
    assert league.points() == {"A former player": 3, "Boris": 0}
    for page in (league.path, league.desk, f"{league.path}standings.csv"):
        shown = words(league.organiser.get(page))
        assert not any(word in shown for word in ("Ada", "Maquis ada", "is dead"))
    assert boris.player.get(f"{league.path}lists/{entry.pk}/").status_code == 404
    assert not texts(boris.player, league.path, "#propose")


def test_no_diary_keeps_the_name_of_a_leaver_whose_band_had_none():
    league = League()
    ada, boris = league.band("Ada", maquis(name="")), league.band("Boris")
    league.fight(ada, boris, 1, 0)
    boris.battle()
    erase_everything(owner=league.entry("Ada").owner)
    assert "Defeat" in boris.diary()
    assert "Ada" not in " ".join([*boris.diary(), words(boris.player.get(league.path))])


def test_an_archive_carries_the_league_with_his_own_band(season, stranger):
    league, ada, boris = season
    league.fight(ada, boris, 1, 0)
    ada.battle(*DEATH)
    boris.battle()
    league.fight(ada, boris, 0, 5)
    entry = league.entry("Ada")
    load(stranger, archive.pack_up(entry.owner, [entry.roster]))
    copy = f"/e/{Event.objects.exclude(pk=league.row.pk).get().token}/"
    for part in (".ladder", "#diary", "#fallen", "#mine .notice"):
        assert texts(stranger, copy, part) == texts(ada.player, league.path, part) != []


def test_the_five_calls(season, stranger):
    league, ada, boris = season
    veteran = Campaign(stranger, maquis())
    veteran.battle(advances={"experience_1": 9})
    assert league.enter("Vera", veteran.band).json()["id"] == league.enter("Vera", veteran.band).json()["id"]
    assert league.call("rounds").status_code == 409
    league.organiser.post(f"{league.desk}battles/", {"one": league.entry("Ada").pk, "other": league.entry("Boris").pk})
    assert league.score(league.shown()["matches"][0], 0, 1).status_code == 200
    assert list(league.points()) == ["Boris", "Vera", "Ada"]
    assert league.shown()["standings"][1]["rating"] == int(veteran.figures["Rating"])
    assert not any("list" in entry for entry in league.shown()["entries"])
    assert ada.page().select("#waiting") and boris.page().select("#waiting")


def test_a_league_of_armies_has_fixed_lists_and_no_ratings():
    league = League(game=official(450)["game"], budget=450)
    ada = league.seat("Ada", official(450))
    league.seat("Boris", official(450))
    for name in ("Ada", "Boris"):
        league.organiser.post(
            f"{league.desk}players/{league.entry(name).pk}/", {"admit": league.entry(name).fingerprint}
        )
    assert texts(ada, league.path, "#propose") and not texts(ada, league.path, "#to-campaign, #fallen")
    assert [row["rating"] for row in league.shown()["standings"]] == [None, None]
