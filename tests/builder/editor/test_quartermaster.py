import pytest

from rules.edits import Rename
from rules.warband.edits import Recruit, SetOwned
from tests.armies import army
from tests.lists import kampfgruppe, warband
from tests.player import soup
from tests.rules.assist.test_fixes import grown


def test_each_fix_comes_with_its_list_in_the_readers_language(player):
    fixes = player.send("fixes", army("germany", "ge-pzgr-1 ge-panzer-3"), **{"Accept-Language": "fr"}).json()["fixes"]
    assert {(fix["code"], fix["member"]) for fix in fixes} == {("slot-band", "t1")}
    assert fixes[0]["label"].startswith("Déplacer Panzer III")
    assert all(player.send("check", fix["list"]).json()["legal"] for fix in fixes)
    assert player.send("fixes", kampfgruppe()).json() == {"fixes": []}


def test_complete_follows_its_seed_and_names_what_it_cannot_do(player):
    first, other, again = (player.send(f"complete?seed={seed}", warband("japan")).json() for seed in (1, 2, 1))
    assert first == again != other
    for path, content, status, cause in (
        ("complete", kampfgruppe(budget=None), 422, "Set a budget"),
        ("complete?seed=x", kampfgruppe(), 400, "seed:"),
        ("complete?leaning=armour", kampfgruppe(), 400, "numbers"),
    ):
        response = player.send(path, content)
        assert (response.status_code, cause in response.json()["error"]) == (status, True)


def test_a_fix_is_one_revision_and_is_refused_on_a_list_that_has_changed(player):
    token = player.own(kampfgruppe(budget=70))
    fix = player.editor(token).select_one("#verdict .fixes button")["value"]
    player.edit(token, fix)
    assert (player.stored(token)["revision"], player.stored(token)["result"]["legal"]) == (2, True)
    player.edit(token, "undo")
    assert player.stored(token)["list"] == kampfgruppe(budget=70)
    assert player.edit(token, fix, base=1).status_code == 409


def test_the_editor_and_the_api_lead_with_the_fix_that_makes_the_list_legal(player):
    content = grown("usa", "corporal", "corporal")
    token, first = player.own(content), player.send("fixes", content).json()["fixes"][0]
    button = player.editor(token).select_one("#verdict .fixes button")
    assert button.text.strip() == first["label"] == "Remove Corporal #11 · Remove Corporal #10 (−36)"
    player.edit(token, button["value"])
    assert player.stored(token)["result"]["legal"]


def test_three_different_proposals_and_then_others(player):
    path = f"/l/{player.own(kampfgruppe())}/complete/"
    page = soup(player.get(path))
    others = soup(player.get(path + page.select_one("#others")["href"]))
    assert len({box.text for box in page.select(".changes")}) == 3
    assert page.select(".changes") != others.select(".changes")


def test_a_proposal_is_taken_once_and_only_on_the_list_that_it_was_made_for(player):
    token = player.own(kampfgruppe())
    for _ in range(2):
        assert player.post(f"/l/{token}/complete/", {"seed": 1, "base": 1, "key": "k"}).status_code == 302
    assert player.stored(token)["revision"] == 2
    player.edit(token, "undo")
    player.edit(token, Recruit("medic"))
    assert player.post(f"/l/{token}/complete/", {"seed": 1, "base": 3}).status_code == 409


def test_another_proposal_takes_the_place_of_the_one_just_taken(player):
    token = player.own(kampfgruppe())
    path = f"/l/{token}/complete/"
    shown = soup(player.get(path)).select(".changes")
    for seed in (0, 1, 0, 2):
        assert player.post(path, {"seed": seed, "base": 1}).status_code == 302
        assert player.stored(token)["list"] == player.send(f"complete?seed={seed}", kampfgruppe()).json()["list"]
        assert soup(player.get(path)).select(".changes") == shown
    player.edit(token, "undo")
    assert player.stored(token)["list"] == kampfgruppe()
    assert player.post(path, {"seed": 1, "base": 1}).status_code == 302


@pytest.mark.parametrize("change", [Rename("Mine"), Recruit("medic")])
def test_a_proposal_does_not_replace_one_that_the_player_has_worked_on(player, change):
    token = player.own(kampfgruppe())
    player.post(f"/l/{token}/complete/", {"seed": 0, "base": 1})
    player.edit(token, change)
    response = player.post(f"/l/{token}/complete/", {"seed": 1, "base": 1})
    assert (response.status_code, player.stored(token)["revision"]) == (409, 3)
    assert "has changed" in soup(response).select_one("main [role=alert]").text


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (warband("ussr", budget=300, collection={"ussr": {"rifle": 8}}), True),
        (warband("usa", "medic", "sergeant* rifle bayonet grenade", collection={"usa": {"rifle": 1}}), True),
        (army("germany", budget=3000, boxes={"core": 1}), True),
        (warband("ussr", collection={"ussr": {"rifle": 15}}), False),
        (warband("ussr", budget=3000, collection={"usa": {"rifle": 1}}), False),
    ],
)
def test_the_page_says_when_the_collection_stops_the_spending(player, content, said):
    page = soup(player.get(f"/l/{player.own(content)}/complete/"))
    assert ("Your collection goes no further" in page.text) == said


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_outsider_cannot_complete(player, stranger, method):
    assert getattr(stranger, method)(f"/l/{player.own(kampfgruppe())}/complete/").status_code == 403


def test_my_miniatures_give_a_shopping_list_and_seed_my_next_band(player):
    old, token = player.own(warband("usa", collection={"germany": {"rifle": 99}})), player.own(kampfgruppe())
    player.edit(token, fields={SetOwned("germany", item, None).field: 1 for item in ("rifle", "smg")})
    assert "Shopping list. 1 × LMG, 1 × Rifle" in " ".join(player.editor(token, "/miniatures").text.split())
    assert player.stored(token)["result"]["legal"]
    player.edit(old, SetOwned("usa", "rifle", 4))
    fresh = player.post("/new/warband/", {"blank": "germany"}).url.split("/")[2]
    assert player.stored(fresh)["list"]["collection"] == {"germany": {"rifle": 1, "smg": 1}, "usa": {"rifle": 4}}
