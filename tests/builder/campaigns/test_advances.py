from builder.models import Line
from rules.warband.edits import Recruit, SetGear
from rules.warband.game import WARBAND
from tests.player import pdf_pages, words

SKILLS = {
    "moving": "born-in-the-saddle nimble stealthy lightning-jack dodge scout",
    "savvy": "true-grit seasoned-veteran trader repartee card-sharp fearsome-reputation",
    "brawling": "pugilist strongman dirty-fighter swordsman fury sidewinder",
    "shooting": "fast-draw trick-shooter pistolier trigger-happy rifleman deadeye-shot",
}


def advance(campaign, number, roll):
    campaign.step("record", member=number, earns="on")
    campaign.step("improve", **{f"roll_{number}": roll})


def card(campaign):
    return words(campaign.player.get(f"/l/{campaign.token}/"))


def test_the_tables_are_those_of_the_summary():
    catalogue = WARBAND.read_fixtures()

    def column(table, rolls):
        return [" ".join(row.raises) or row.effect for row in (catalogue.result_of(table, roll) for roll in rolls)]

    assert column("soldier-advance", range(1, 7)) == [
        *("strength grit", "attacks wounds", "shoot fight", "shoot fight", "pluck", "promotion")
    ]
    assert column("hero-advance", range(2, 13)) == [
        *(
            "skill",
            "skill",
            "skill",
            "shoot",
            "shoot",
            "strength fight",
            "grit",
            "wounds attacks",
            "pluck",
            "again",
            "skill",
        )
    ]
    assert column("renown", range(1, 7)) == ["fame"] * 3 + ["fortune"] * 3
    assert {table.id: " ".join(table.skills) for table in catalogue.skill_tables} == SKILLS


def test_the_player_chooses_where_the_table_says_or_and_a_better_shoot_is_a_lower_roll(campaign):
    advance(campaign, 5, 3)
    assert [label.text.strip() for label in campaign.page().select("#step-improve .ticks label")] == [
        *("Shoot 5+ → 4+", "Fight 6+ → 5+")
    ]
    assert campaign.send("improve", stat_5="grit").status_code == 400
    campaign.step("improve", stat_5="shoot")
    assert (campaign.man(5)["record"]["changes"], campaign.next_step) == ({"shoot": -1}, "camp")
    assert "Shoot 5+ → 4+" in card(campaign)
    assert "Résistant #5: Shoot 5+ → 4+." in campaign.diary()


def test_a_result_with_no_choice_is_applied_at_once_and_an_eleven_is_rolled_again(campaign):
    advance(campaign, 1, 8)
    advance(campaign, 1, 11)
    assert campaign.send("improve", roll_1=7).status_code == 400
    campaign.step("improve", roll_1=4)
    assert campaign.man(1)["record"]["changes"] == {"grit": 1, "fortune": 1}


def test_a_soldier_who_becomes_a_hero_rolls_his_next_advance_as_one(campaign):
    campaign.step("record", member=5, earns="on")
    advance(campaign, 5, 6)
    campaign.step("improve", roll_5=10)
    assert (campaign.man(5)["record"]["promoted"], campaign.man(5)["record"]["changes"]) == (True, {"pluck": 1})


def test_a_stat_that_can_get_no_better_is_rolled_again(campaign):
    for _ in range(4):
        advance(campaign, 1, 5)
    assert (campaign.man(1)["record"]["changes"], campaign.next_step) == ({"shoot": -3}, "improve")


def test_a_hero_learns_all_24_skills_and_none_twice(campaign):
    advance(campaign, 1, 12)
    campaign.step("improve", table_1="moving", skill_1=5)
    advance(campaign, 1, 2)
    assert "Mistral already has Dodge. Roll again." in words(campaign.send("improve", table_1="moving", skill_1=5))
    for table in SKILLS:
        for _ in range(6 - (table == "moving")):
            campaign.step("improve", table_1=table)
            if campaign.next_step == "improve":
                campaign.step("improve", weapon_1="smg")
            advance(campaign, 1, 4)
    assert sorted(campaign.man(1)["record"]["skills"]) == sorted(" ".join(SKILLS.values()).split())
    campaign.step("improve", roll_1=10)
    shown, known = card(campaign), campaign.man(1)["record"]["skills"]
    assert all(rule.text.en in shown for rule in WARBAND.read_fixtures().rules if rule.id in known)
    for figure in ("Trick Shooter (SMG)", "Fury: Attacks 2 when charging", "Pugilist: melee −1 / −1 → 0 / 0"):
        assert figure in shown
    assert "Strongman: melee −1 / +1 → 0 / +1" in shown
    assert "melee 0 / 0" in " ".join(" ".join(pdf_pages(campaign.player.pdf(campaign.token, layout="cards"))).split())


def test_a_trader_eases_rarity_and_a_card_sharp_who_stayed_up_brings_a_die(campaign):
    for skill in ("trader", "card-sharp"):
        campaign.step("record", member=1, skill=skill)
    campaign.battle()
    campaign.battle({"state_1": "fallen"}, {"hero_1": 41})
    assert list(Line.objects.filter(en__startswith="Income die:").values_list("battle", flat=True)) == [1]
    campaign.edit(SetGear("m1", "body-armour", 1))
    assert "Body armour (Mistral), rarity 9 (7 if Mistral looks for it)" in words(campaign.player.get(campaign.path))


def test_an_advance_leaves_with_its_man(campaign):
    campaign.step("record", member=5, earns="on")
    campaign.step("discharge", member=5)
    campaign.edit(Recruit("ffi"))
    assert campaign.next_step == "camp"


def test_an_injury_is_added_and_corrected_at_any_time_and_the_diary_says_so(campaign):
    assert "Say what to add" in words(campaign.send("record", member=1))
    campaign.step("record", member=1, injury=22, change="move:-1")
    campaign.step("camp")
    campaign.step("correct", line="1:injuries:22", injury=23)
    campaign.edit("forget?member=m1&part=changes&line=move")
    campaign.edit("set-record?member=m1&figure=experience&value=11")
    assert [line for line in campaign.diary() if "Mistral" in line] == [
        "Mistral: Leg wound · Move 6” → 5”.",
        "Correction for Mistral: “Leg wound” struck off · Arm wound.",
        "Correction for Mistral: Move 5” → 6”.",
        "Correction for Mistral: Experience 8 → 11.",
    ]
    assert (campaign.man(1)["record"]["injuries"], campaign.next_step) == ([23], "result")
