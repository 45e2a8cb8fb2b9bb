import pytest

from rules.edits import Rename
from rules.warband.edits import Dismiss, NameMember, Recruit
from tests.campaigns import Campaign
from tests.lists import member, warband
from tests.player import soup


def states(page):
    return {box["name"]: box.select_one("[selected]")["value"] for box in page.select("[open] [name^=state_]")}


def test_a_game_fills_in_falls_treatments_and_kills_and_only_those_men_are_asked_about(campaign):
    campaign.step("camp")
    path = campaign.play(
        *("m5.wounds:to:0", "m5.treated:to:1", "m5.wounds:to:1", "m2.wounds:to:0", "m2.wounds:to:1"),
        *("m1.kills:by:2", "routed:to:1"),
    )
    page = campaign.page()
    assert states(page) == {"state_2": "treated", "state_5": "saved"}
    assert page.select_one("#played a")["href"] == path
    assert page.select_one("[name=enemy_fled]").has_attr("checked")
    campaign.step("result")
    assert [box["name"] for box in campaign.page().select("#step-fates [type=number]")] == ["hero_2"]
    campaign.step("fates", hero_2=22)
    page = campaign.page()
    assert [title.text for title in page.select("#step-advances [open] h3")] == [
        *("Mistral · 2 kills", "Free French instructor #2 · Leg wound")
    ]
    assert [box["id"] for box in page.select(".campaign-step, #news")] == ["next-step", "news"]
    campaign.step("advances", everyone=1)
    assert [campaign.man(n)["record"]["experience"] for n in (1, 5)] == [8 + 2 + 1, 1]
    for step in ("dice", "income", "camp"):
        campaign.step(step)
    assert not campaign.page().select("#by-hand, .other-game")


def test_a_practice_game_fills_in_nothing_unless_it_is_chosen(campaign):
    token = campaign.play("m5.wounds:to:0").split("/")[2]
    campaign.step("camp")
    assert set(states(campaign.page()).values()) == {""}
    assert campaign.page().select_one(".other-game")["value"] == token
    assert states(campaign.page(game=token)) == {"state_5": "fallen"}
    campaign.play("m1.kills:by:1")
    campaign.step("result", game="")
    assert campaign.band["standing"]["kills"] == {}


@pytest.mark.parametrize(("outcome", "ticks"), [("won", "fled"), ("lost", "enemy_fled"), ("drawn", "fled enemy_fled")])
def test_a_result_cannot_contradict_itself(campaign, outcome, ticks):
    campaign.step("camp")
    response = campaign.send("result", outcome=outcome, opponent="Hans", **dict.fromkeys(ticks.split(), "on"))
    assert "fled" in soup(response).select_one("#step-result .errorlist").text
    assert soup(response).select_one("[name=opponent]")["value"] == "Hans"


def test_a_man_keeps_his_number_and_a_dead_mans_is_not_given_again(player):
    campaign = Campaign(player, warband("resistance", "commandant* smg", *["resistant rifle"] * 3))
    campaign.battle({"state_2": "fallen"}, {"soldier_2": 1}, {"experience_3": 1})
    for op in (Recruit("resistant"), Dismiss("m3"), "undo"):
        campaign.edit(op)
    assert campaign.band["standing"]["numbers"] == {"m1": 1, "m3": 3, "m4": 4, "m2": 5}
    assert player.editor(campaign.token, "m2").select_one("[id$=-profile]")
    campaign.step("camp")
    campaign.play("m4.wounds:to:0")
    campaign.battle({}, {"soldier_4": 1})
    assert campaign.man(4) is None
    assert {"Résistant #2 is dead.", "Résistant #3: Experience 0 → 1.", "Résistant #4 is dead."} < set(campaign.diary())


def test_undoing_a_sequence_keeps_names_and_strikes_out_its_lines(campaign, player):
    campaign.step("camp")
    campaign.step("result", state_5="fallen")
    campaign.edit(NameMember("m5", "Odette"))
    for step, answers in (("fates", {"soldier_5": 1}), ("advances", {}), ("dice", {}), ("income", {"amount": 40})):
        campaign.step(step, **answers)
    for op in (Recruit("ffi"), NameMember("m5", "Newcomer"), NameMember("m3", "Doc"), Rename("Vercors")):
        campaign.edit(op)
    player.post(campaign.path, {"undo": 1})
    assert (campaign.band["name"], campaign.man(3)["name"], campaign.man(5)["name"]) == ("Vercors", "Doc", "Odette")
    assert campaign.treasury == 172 == sum(line.get("amount", 0) for line in campaign.band["campaign"])
    struck = [line for line in campaign.diary() if "undone" in line]
    assert {"Victory undone", "Income undone +40"} < set(struck)
    assert len(campaign.diary()) - len(struck) == 3


def test_the_french_diary_suits_a_woman(player):
    campaign = Campaign(player, warband("resistance", "commandant* smg", member("ffi rifle", name="Odette")))
    campaign.step("camp")
    for step, answers in (("result", {"state_2": "fallen"}), ("fates", {"soldier_2": 1}), ("advances", {})):
        campaign.step(step, **answers)
    campaign.step("dice", own="3")
    assert campaign.diary("fr")[1:4] == [
        *("Odette, jet de 1 : Blessure mortelle.", "Odette (F.F.I.) a perdu la vie.", "Dé de revenus : 3.")
    ]


def test_those_left_out_of_a_game_earn_nothing_and_gaps_in_the_numbers_mislead_nobody(campaign):
    campaign.edit(Dismiss("m2"))
    campaign.step("camp")
    campaign.play("m5.wounds:to:0", without=["m3", "m4"])
    assert states(campaign.page()) == {"state_3": "left-out", "state_4": "left-out", "state_5": "fallen"}
    assert "has treated nobody" in soup(campaign.send("result", state_5="treated")).select_one(".errorlist").text
    nobody = campaign.send("result", state_1="left-out", state_5="left-out")
    assert "At least one" in soup(nobody).select_one(".errorlist").text
    campaign.battle({}, {"soldier_5": 6}, {"everyone": 1})
    assert [campaign.man(n).get("record", {}).get("experience", 0) for n in (1, 3, 4, 5)] == [9, 0, 0, 1]
    assert "Medic #3 took no part in the game." in campaign.diary()


def test_steps_are_undone_one_at_a_time_and_a_mistyped_death_with_them(campaign, player):
    def go_back():
        seen = soup(player.get(campaign.path)).select_one("[name=back]")["value"]
        for _tap in range(2):
            player.post(campaign.path, {"back": seen})

    campaign.step("camp")
    campaign.step("result", state_5="fallen", opponent="Adler")
    for step, answers in (("fates", {"soldier_5": 1}), ("advances", {}), ("dice", {}), ("income", {"amount": 40})):
        campaign.step(step, **answers)
    go_back()
    assert (campaign.treasury, len(campaign.band["members"])) == (172, 4)
    while len(campaign.band["members"]) == 4:
        go_back()
    campaign.step("fates", soldier_5=6)
    assert len(campaign.band["members"]) == 5
    assert any("Adler" in line and "undone" not in line for line in campaign.diary())
