import pytest

from rules import store
from rules.games import typed
from rules.warband.campaign.edits import Issue, Stow
from rules.warband.edits import SetGear
from rules.warband.game import WARBAND
from rules.warband.ui.print_cards import build_deck
from tests.campaigns import Campaign
from tests.lists import member, warband
from tests.odds import actions, cast
from tests.player import soup, words


@pytest.fixture
def maquisards(player):
    men = [member("resistant", name="Léon"), member("resistant rifle", name="Marcel")]
    return Campaign(player, warband("resistance", "commandant* smg", *men))


def guns(campaign):
    return [campaign.man(number)["gear"] for number in (2, 3)]


@pytest.mark.parametrize("roll", [1, 5])
def test_a_bad_airdrop_takes_the_weapon_from_its_buyer(maquisards, roll):
    maquisards.edit(SetGear("m2", "rifle", 1))
    assert "By airdrop: Rifle (Léon)" in maquisards.page().text
    maquisards.step("camp", airdrop=roll)
    if roll == 5:
        assert [option.text for option in maquisards.page().select("[name=item] option")] == ["Rifle (Léon)"]
        maquisards.step("container")
    assert guns(maquisards) == [[], ["rifle"]]


def test_an_order_follows_its_weapon_through_the_stash(maquisards):
    for op in (Stow("m3", "rifle"), Issue("m2", "rifle", 6)):
        maquisards.edit(op)
    assert not maquisards.page().select("[name=airdrop]")
    for op in (SetGear("m3", "rifle", 1), SetGear("m2", "rifle", 0), "undo", Stow("m3", "rifle")):
        maquisards.edit(op)
    maquisards.step("camp", airdrop=1)
    assert (guns(maquisards), maquisards.stash) == ([["rifle"], []], [])


def test_equipment_that_is_not_found_is_taken_from_its_buyer(campaign):
    campaign.edit(SetGear("m4", "binoculars", 1))
    campaign.step("camp", rare_0="yes")
    campaign.battle()
    campaign.edit(SetGear("m1", "binoculars", 1))
    campaign.step("camp", rare_0="no")
    assert ["binoculars" in campaign.man(number)["gear"] for number in (1, 4)] == [False, True]


@pytest.mark.parametrize("bought_before", ["result", "advances", "dice", "income"])
def test_a_war_weapon_waits_for_the_airdrop_whenever_it_is_bought(maquisards, player, bought_before):
    maquisards.step("camp")
    for step in ("result", "advances", "dice", "income"):
        if step == bought_before:
            maquisards.edit(SetGear("m2", "automatic-rifle", 1))
            assert "On order: Automatic rifle" in words(player.get(f"/l/{maquisards.token}/"))
        if step == bought_before == "result":
            assert "not in this game: Automatic rifle (Léon)" in maquisards.page().text
            assert "Automatic rifle" not in words(player.get(maquisards.play()))
        maquisards.step(step)
    before = maquisards.treasury
    maquisards.step("camp", airdrop=3)
    maquisards.step("ready")
    assert maquisards.treasury == before - 2
    assert "Automatic rifle" in words(player.get(maquisards.play()))


def test_what_is_bought_while_the_container_is_opened_was_not_in_it(maquisards):
    maquisards.edit(SetGear("m2", "rifle", 1))
    maquisards.step("camp", airdrop=5)
    maquisards.edit(SetGear("m1", "pistol", 1))
    assert [option.text for option in maquisards.page().select("[name=item] option")] == ["Rifle (Léon)"]
    maquisards.step("container")
    assert "not in this game: Pistol (Commandant #1)" in maquisards.page().text


def test_a_heavy_weapon_bought_once_the_band_has_paid_still_pays_its_upkeep(player):
    campaign = Campaign(player, warband("usa", "sergeant* smg", *["commando"] * 2))
    campaign.step("camp")
    campaign.edit(SetGear("m2", "flamethrower", 1))
    before = campaign.treasury
    campaign.step("result")
    assert campaign.treasury == before - 2


def test_the_extra_weapon_is_one_that_london_could_drop(maquisards):
    maquisards.edit(SetGear("m2", "rifle", 1))
    maquisards.step("camp", airdrop=6)
    offered = {option["value"] for option in maquisards.page().select("[name=item] option")}
    assert offered & {"rifle", "smg", "assault-rifle"} == {"rifle", "smg"}


def test_a_band_short_of_ammunition_is_told_which_weapon_will_not_fire(player):
    content = warband("usa", "sergeant* smg", "commando flamethrower", "commando rifle")
    content["budget"] = player.stored(player.own(content))["result"]["cost"] + 1
    warning = Campaign(player, content).page().select_one(".warning")
    assert "1 point short for ammunition: Commando #2’s flamethrower will not fire." in warning.text


def test_a_band_that_cannot_pay_is_warned_and_leaves_its_weapon_unused(player):
    content = warband("usa", "sergeant* smg", "commando flamethrower", "medic")
    content["budget"] = player.stored(player.own(content))["result"]["cost"]
    assert "its treasury: 0 points. Upkeep is 4 points a game." in words(
        player.get(f"/l/{player.own(content)}/campaign/")
    )
    campaign = Campaign(player, content)
    warning = campaign.page().select_one(".warning")
    assert "4 points short for upkeep: Commando #2’s flamethrower will not fire, Medic #3 will miss" in warning.text
    address, ruling = warning.a["href"].split("#")
    assert f'id="{ruling}"' in player.get(address).text
    assert "That leaves 2 to pay" in words(campaign.send("camp", unpaid_0=""))
    campaign.step("camp")
    assert (campaign.treasury, campaign.result["legal"]) == (0, True)
    assert "Left unused: Flamethrower" in words(player.get(f"/l/{campaign.token}/"))
    board = words(player.get(campaign.play()))
    assert ("Flamethrower" in board, "Losses 0/2" in board) == (False, True)
    campaign.battle(income={"amount": 4})
    campaign.step("camp")
    assert (campaign.treasury, campaign.band["standing"]["unused"], campaign.man(2)["gear"]) == (
        0,
        [],
        ["flamethrower"],
    )


def test_a_weapon_is_in_the_odds_only_once_it_is_delivered(maquisards):
    maquisards.edit(SetGear("m2", "rifle", 1))
    assert list(actions(maquisards.band, entry="m2")) == ["fight", "locate"]
    maquisards.step("camp", airdrop=3)
    assert "shoot-rifle" in actions(maquisards.band, entry="m2")


def test_what_is_unpaid_stays_out_of_the_odds():
    men = ["leutnant* smg", "gefreiter lmg", member("medic", record={"misses": 1})]
    band = warband("germany", *men, stage="campaign", standing={"unused": [{"member": "m2", "item": "lmg"}]})
    assert [actor.entry for actor in cast(band).actors] == ["m1", "m2"]
    assert "shoot-lmg" not in actions(band, entry="m2")


def test_a_weapon_in_a_missed_container_is_on_its_buyers_card_until_it_comes(maquisards):
    def printed():
        document = typed(maquisards.band)
        deck = build_deck(WARBAND.sheet(document, store.current(WARBAND)))
        return [card.title for card in deck.cards if any("On its way: Rifle" in one.text for one in card.paragraphs)]

    maquisards.edit(SetGear("m2", "rifle", 1))
    maquisards.step("camp", airdrop=1)
    assert printed() == ["2. Léon", "Stash"]
    page = soup(maquisards.player.get(f"/l/{maquisards.token}/"))
    assert [one.text for one in page.select(".duties, .stash")] == ["On its way: Rifle", "Stash. On its way: Rifle"]
    maquisards.battle()
    assert (printed(), maquisards.stash) == ([], ["rifle"])
