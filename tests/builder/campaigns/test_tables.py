"""A campaign that has tables. The expected figures are worked out by hand from the house tables."""

import pytest

from builder.models import Event, OwnPack
from rules.games import typed
from rules.warband.campaign.edits import SetRecord
from rules.warband.edits import SetGear
from tests.builder.packs.workshop import correct, new_pack, rows, send, write
from tests.campaigns import Campaign, maquis
from tests.leagues import League
from tests.lists import member, warband
from tests.player import soup, words

pytestmark = pytest.mark.django_db
RULEBOOK = {"name": "Club", "for_surviving": 2, "hero_advances": "3, 9 10", "soldier_advances": "6", "hero_dice": 3}


def section(**fields):
    """A leader, a second hero and three soldiers."""
    men = [member("leutnant* smg", name="Adler"), member("feldwebel smg", name="Bauer"), *["schuetze rifle"] * 3]
    return warband("germany", *men, **{"budget": 300, **fields})


@pytest.fixture
def band(player):
    campaign = Campaign(player, section())
    campaign.step("tables", tables="house")
    return campaign


def fight(campaign, result=(), fates=(), **rewards):
    campaign.step("camp")
    campaign.step("result", **dict(result))
    if fates:
        campaign.step("fates", **fates)
    campaign.step("rewards", **rewards)


def experience(campaign):
    return [man.get("record", {}).get("experience", 0) for man in campaign.band["members"]]


def advances_due(campaign):
    return [advance["member"] for advance in campaign.band["standing"]["advances"]]


def choices(campaign, step="tables"):
    return {box.parent.b.text: box for box in campaign.page().select(f"#step-{step} [name=tables]")}


def income_dice(campaign):
    line = next(line for line in campaign.diary() if line.startswith("Income di"))
    return [int(die) for die in line.split(": ")[1].split(" = ")[0].rstrip(".").split(" + ")]


@pytest.mark.parametrize(("outcome", "leader", "dice"), [("won", 10, 5), ("drawn", 9, 4), ("lost", 9, 4)])
def test_a_battle_gives_experience_and_income_with_nothing_typed(band, outcome, leader, dice):
    before = band.treasury
    fight(band, {"outcome": outcome})
    assert experience(band) == [leader, 1, 1, 1, 1]
    assert len(income_dice(band)) == dice
    assert band.treasury == before + sum(income_dice(band))


def test_the_fallen_bring_no_dice_the_absent_learn_nothing_and_a_promoted_soldier_brings_one(band):
    band.step("record", member=3, promoted="on")
    fight(band, {"outcome": "lost", "state_2": "fallen", "state_4": "left-out", "kills_5": 2}, {"hero_2": 41})
    assert experience(band) == [9, 1, 1, 0, 3]
    assert len(income_dice(band)) == 2 + 1


def test_advances_come_every_five_or_four_and_wait_for_the_player(band):
    fight(band, {"kills_1": 2, "kills_2": 4, "kills_3": 2, "kills_4": 7})
    assert (advances_due(band), band.next_step) == (["m2", "m4", "m4"], "camp")
    fight(band, {"outcome": "lost"})
    assert advances_due(band) == ["m2", "m4", "m4", "m1", "m3"]


@pytest.mark.parametrize(
    ("roll", "effect"),
    [
        *((roll, {"misses": 1}) for roll in (16, 21, 32, 33, 35, 62, 65)),
        *((roll, {"changes": {"fight": 1}}) for roll in (23, 34)),
        *((roll, {"changes": {"pluck": -1}}) for roll in (24, 25)),
        (22, {"changes": {"move": -1}}),
        (26, {"changes": {"grit": -1}}),
        (31, {"changes": {"shoot": 1}}),
        (64, {"changes": {"pluck": 1}}),
        (61, {}),
        (66, {"experience": 2}),
    ],
)
def test_an_injury_has_its_effect(band, roll, effect):
    fight(band, {"state_2": "fallen"}, {"hero_2": roll})
    expected = {"misses": 0, "changes": {}, "experience": 1}
    assert {name: band.man(2)["record"].get(name, blank) for name, blank in expected.items()} == expected | effect


def test_a_robbed_hero_loses_his_gear_for_no_refund(band):
    before = band.treasury
    fight(band, {"state_2": "fallen"}, {"hero_2": 36}, amount=0)
    assert (band.man(2)["gear"], band.treasury) == ([], before)


def test_any_figure_can_be_overruled(band):
    before = band.treasury
    fight(band, {"state_2": "fallen"}, {"hero_2": 22}, change_2="", experience_1=7, own="6 6")
    assert (experience(band)[0], band.man(2)["record"].get("changes"), band.treasury) == (15, None, before + 12)
    fight(band, amount=40)
    assert band.treasury == before + 12 + 40


def test_an_advance_stops_two_steps_above_the_profile(band):
    band.step("record", member=1, experience=15)
    for _advance in range(3):
        band.step("improve", roll_1=8)
    assert (band.man(1)["record"]["changes"], advances_due(band)) == ({"grit": 2}, ["m1"])


def test_picking_tables_owes_no_back_advances(player):
    campaign = Campaign(player, section())
    campaign.battle(advances={"everyone": 22})
    assert experience(campaign) == [30, 22, 22, 22, 22]
    assert campaign.page().select_one("#step-tables").find_parent("details", open=False) is None
    campaign.step("tables", tables="house")
    assert campaign.page().select_one("#step-tables").find_parent("details", open=False)
    fight(campaign, {"kills_3": 3})
    assert advances_due(campaign) == ["m3"]


def test_experience_taken_back_earns_no_second_advance(band):
    fight(band, {"kills_3": 3})
    band.edit(SetRecord("m3", "experience", 3))
    fight(band)
    assert advances_due(band) == ["m3"]


def test_the_start_page_offers_the_house_tables_and_a_copy(player):
    path = f"/l/{player.own(section())}/campaign/"
    page = soup(player.get(path))
    assert "Muster’s house tables Ours, not the game’s" in page.select_one("[name=tables][checked]").parent.text
    assert page.select_one("#copy-list")["action"] == path.replace("campaign", "copy")
    assert not page.select(".campaign-step :is(.notice, .errorlist)")


def test_a_rulebooks_tables_are_entered_once_and_corrections_follow(band, player):
    address = band.page().select_one("#enter-tables")["href"]
    assert send(player, address.split("?")[0], player.get(address), **RULEBOOK, change_22="grit:-1").url == band.path
    row = choices(band)["Club"]["value"]
    band.step("tables", tables=row)
    fight(band, {"outcome": "lost", "state_2": "fallen"}, {"hero_2": 22})
    assert (experience(band), advances_due(band), len(income_dice(band))) == ([10, 2, 2, 2, 2], ["m1", "m1"], 3)
    assert band.man(2)["record"]["changes"] == {"grit": -1}
    correct(player, band.token, "campaign_tables", row, for_surviving=1)
    fight(band)
    assert (experience(band), advances_due(band)) == ([11, 3, 3, 3, 3], ["m1", "m1", "m2"])


@pytest.mark.parametrize("text", ["5 3", "0", "two", "4 4", ",", "9" * 9])
def test_thresholds_must_rise(player, text):
    response = write(player, new_pack(player, "warband"), "campaign_tables", **RULEBOOK | {"hero_advances": text})
    assert "Give whole numbers that rise" in words(response)


def test_a_leagues_pack_gives_its_tables_to_its_bands(player):
    pack = new_pack(player, "warband")
    write(player, pack, "campaign_tables", **RULEBOOK)
    (row,) = rows(player, pack, "campaign_tables")
    league = League(player)
    Event.objects.update(pack=OwnPack.objects.get().content)
    ada = league.band("Ada", section())
    assert choices(ada)["Club"].has_attr("checked")
    ada.step("tables", tables=row)
    fight(ada)
    assert experience(ada) == [10, 2, 2, 2, 2]


@pytest.mark.parametrize(("roll", "is_found"), [(4, False), (5, True)])
def test_a_rare_item_is_found_by_a_roll(band, roll, is_found):
    band.edit(SetGear("m1", "binoculars", 1))
    band.step("camp", rare_0=roll)
    assert ("binoculars" in band.man(1)["gear"]) == is_found
    assert any(line.startswith("Search for") and f": {roll}, with" in line for line in band.diary())


@pytest.mark.parametrize("file", ["list.json", "list.txt", "list.csv"])
def test_the_tables_travel_with_the_band(band, player, stranger, file):
    fight(band, {"kills_3": 3})
    read = stranger.send("import", player.get(f"/l/{band.token}/{file}").content).json()["list"]
    # A spreadsheet leaves out what is zero, so the two are compared with their defaults filled in.
    fields = {"members", "standing"}
    assert typed(read).model_dump(include=fields) == typed(band.band).model_dump(include=fields)


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ([f"m{n}.wounds:to:0" for n in range(1, 6)], "lost"),
        (["fled:to:1"], "lost"),
        (["routed:to:1"], "won"),
        (["turn:by:1"], "drawn"),
    ],
)
def test_only_a_game_that_was_won_is_filled_in_as_a_victory(band, moves, outcome):
    band.step("camp")
    band.play(*moves)
    assert band.page().select_one("[name=outcome] [selected]")["value"] == outcome


def test_a_band_entered_as_wiped_out_has_not_won(band):
    band.step("camp")
    assert "nobody left standing" in words(band.send("result", **{f"state_{n}": "fallen" for n in range(1, 6)}))


def test_veteran_limits_are_not_called_a_campaign(player):
    token = player.own(maquis(stage="campaign"))
    for response in (player.get(f"/l/{token}/"), player.get(f"/l/{token}/list.txt")):
        assert "Veteran limits" in response.text and "In campaign" not in response.text
    assert player.send("import", response.content).json()["list"]["stage"] == "campaign"
