import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Line
from rules import store
from rules.warband.campaign.edits import Issue, Stow
from rules.warband.edits import Recruit, SetGear
from rules.warband.game import WARBAND
from tests.armies import army
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe, warband
from tests.player import pdf_pages, soup, words

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
SERIOUS = {23, 32, 33, 35, 36, 62, 65}


def test_what_a_legal_band_has_not_spent_is_its_treasury(campaign, player):
    assert (campaign.result["cost"], campaign.treasury, campaign.result["upkeep"]) == (126, 174, 2)
    assert campaign.figures["Rating"] == str(5 * 5 + 8)
    for content in (kampfgruppe(budget=100), kampfgruppe(budget=None)):
        form = {"step": "found", "base": 1, "experience": 8}
        assert "A campaign starts from" in words(player.post(f"/l/{player.own(content)}/campaign/", form))


def test_edits_undo_restore_and_put_all_write_to_the_ledger(campaign, player):
    seen = []
    for op in (Recruit("ffi"), SetGear("m6", "shotgun", 1), "undo", "redo", SetGear("m1", "smg", 0)):
        campaign.edit(op)
        seen.append(campaign.treasury)
    assert seen == [164, 156, 164, 156, 164]
    player.post(f"/l/{campaign.token}/history/1/")
    assert (campaign.treasury, campaign.band["stage"]) == (174, "campaign")
    secret = player.edit_link(campaign.token).rpartition("/")[2]
    headers = {"Authorization": f"Bearer {secret}", "If-Match": str(player.stored(campaign.token)["revision"])}
    cheat = campaign.band | {"standing": {"funds": 9999}, "members": campaign.band["members"][:-1]}
    assert player.send(f"lists/{campaign.token}", cheat, "put", **headers).status_code == 200
    assert campaign.treasury == 186
    assert "+ F.F.I., 10 −10" in words(player.get(f"/l/{campaign.token}/diary/"))


def test_spending_more_than_the_treasury_is_an_error_with_fixes(campaign, player):
    campaign.step("adjust", amount=-164, reason="A fine")
    campaign.edit(Recruit("ffi"))
    assert (campaign.treasury, campaign.result["legal"]) == (0, True)
    campaign.edit(SetGear("m6", "knife", 1))
    assert [f["code"] for f in campaign.result["findings"] if f["severity"] == "error"] == ["over-treasury"]
    campaign.edit(player.editor(campaign.token).select_one(".fixes button")["value"])
    assert campaign.result["legal"]


def test_the_dead_leave_the_rating_and_the_limits_and_stay_in_the_history(campaign, player):
    campaign.battle({"state_5": "fallen", "opponent": "<b>Hans"}, {"soldier_5": 1}, {"experience_1": 2}, {"amount": 30})
    assert (campaign.figures["Members"], campaign.figures["Rating"]) == ("4/15", "30")
    assert (campaign.result["cost"], campaign.treasury, campaign.stash) == (114, 174 - 2 + 30, [])
    diary = soup(player.get(f"/l/{campaign.token}/diary/?lang=fr"))
    assert "Résistant" in diary.select_one("#fallen").text
    assert "Victoire contre <b>Hans" in diary.text
    assert len(diary.select_one(".plot .rating")["points"].split()) == 2


@pytest.mark.parametrize("roll", [1, 2, 3, 6])
@pytest.mark.parametrize(("state", "table", "dies_on"), [("fallen", "soldier", (1, 2)), ("treated", "treatment", (1,))])
def test_a_soldiers_fate(campaign, state, table, dies_on, roll):
    campaign.battle({"state_5": state}, {f"{table}_5": roll})
    assert (campaign.man(5) is None) == (roll in dies_on)


def test_the_hero_table_covers_every_roll():
    results = {roll: WARBAND.read_fixtures().result_of("hero", roll) for roll in D66}
    assert {roll for roll, row in results.items() if row.effect == "dead"} == {11, 12, 13, 14, 15}
    assert {roll for roll, row in results.items() if row.effect == "none"} == {roll for roll in D66 if 41 <= roll <= 56}
    assert {roll for roll, row in results.items() if row.serious} == SERIOUS


@pytest.mark.parametrize("roll", [11, 22, *SERIOUS, 41])
def test_a_serious_wound_sends_the_instructor_home_with_his_bren_and_defeats_the_medic(campaign, roll):
    campaign.battle({"state_2": "treated"}, {"hero_2": roll})
    assert (campaign.man(2) is None, campaign.stash) == (roll in {11, *SERIOUS}, [])
    assert Line.objects.filter(en__contains="The medic could not").exists() == (roll in SERIOUS)


def test_the_medic_treats_three_men_and_bad_dice_are_named(campaign):
    campaign.step("camp")
    assert "at most 3" in words(campaign.send("result", **{f"state_{n}": "treated" for n in (1, 2, 4, 5)}))
    campaign.step("result", state_1="fallen", state_5="fallen")
    assert "from 11 to 66" in words(campaign.send("fates", hero_1=17))
    campaign.step("fates")
    assert Line.objects.filter(en__contains=", roll ").count() == 2


def test_the_instructor_leaves_his_bren_and_two_games_of_ammunition(campaign):
    campaign.battle()
    campaign.step("record", member=2, misses=1)
    for _ in range(3):
        campaign.battle()
        assert campaign.man(2)
    campaign.battle()
    assert (campaign.man(2), campaign.stash) == (None, ["automatic-rifle"])
    campaign.edit(Issue("m5", "automatic-rifle", 0))
    upkeep = []
    for _ in range(3):
        before = campaign.treasury
        campaign.battle()
        upkeep.append(before - campaign.treasury)
    assert (upkeep, campaign.result["legal"]) == ([2, 2, 4], True)


@pytest.mark.parametrize("roll", range(1, 7))
def test_radio_damage(campaign, roll):
    campaign.battle({"state_4": "wounded"}, {"radio_4": roll})
    record = campaign.man(4)["record"]
    assert (record["misses"], record.get("status", "")) == (int(roll == 5), "no-radio" * (roll == 6))


@pytest.mark.parametrize(("found", "status", "paid"), [("yes", "", 10), ("no", "no-radio", 0)])
def test_special_equipment_hangs_on_its_rarity(campaign, found, status, paid):
    campaign.battle({"state_4": "wounded"}, {"radio_4": 6})
    campaign.edit(SetGear("m4", "radio-set", 1))
    assert "rarity 6" in words(campaign.send("camp"))
    campaign.step("camp", rare_0=found)
    assert (campaign.man(4)["record"]["status"], campaign.man(4)["gear"], campaign.treasury) == (status, [], 172 - paid)


@pytest.mark.parametrize(("roll", "routed_again"), [(1, False), (2, False), (2, True), (3, False), (6, False)])
def test_the_pipers_transfer(player, roll, routed_again):
    campaign, rout = (
        Campaign(player, warband("britain", "sergeant* smg", "piper", "commando smg")),
        {"fled": "on", "outcome": "lost"},
    )
    for result in (rout, {}, rout):
        campaign.battle(result)
    campaign.battle(rout, {"transfer_2": roll})
    assert (campaign.man(2) is None) == (roll == 1)
    if roll == 2:
        assert campaign.man(2)["record"]["misses"] == 1
        campaign.battle(rout if routed_again else {})
        assert (campaign.man(2) is None) == routed_again


@pytest.mark.parametrize(("faction", "leader"), [("japan", "chu-i*"), ("germany", "leutnant*")])
@pytest.mark.parametrize("roll", [61, 62, 65])
def test_harakiri(player, faction, leader, roll):
    campaign = Campaign(player, warband(faction, leader))
    campaign.battle({"outcome": "lost", "state_1": "fallen"}, {"hero_1": roll})
    assert (campaign.man(1) is None) == (faction == "japan" and roll != 61)


@pytest.mark.parametrize(
    ("roll", "gear", "stash"),
    [
        (1, ["shotgun"], []),
        *((roll, ["pistol", "shotgun"], []) for roll in (2, 3, 4)),
        (5, ["shotgun"], []),
        (6, ["pistol", "shotgun"], ["smg"]),
    ],
)
def test_the_airdrop(campaign, roll, gear, stash):
    for op in (Recruit("ffi"), SetGear("m6", "pistol", 1), SetGear("m6", "shotgun", 1)):
        campaign.edit(op)
    campaign.step("camp", airdrop=roll)
    if roll >= 5:
        campaign.step("container", item="pistol:m6" if roll == 5 else "smg")
    assert (campaign.man(6)["gear"], campaign.stash, campaign.treasury) == (gear, stash, 174 - 23)
    campaign.battle()
    assert campaign.stash == (["pistol"] if roll == 1 else stash)
    campaign.step("camp")
    assert campaign.band["standing"]["phase"] == "result"


def test_the_resistance_takes_weapons_from_the_dead_when_the_enemy_flees(campaign):
    campaign.battle(
        {"state_5": "fallen", "enemy_fled": "on"},
        {"soldier_5": 1},
        income={"captured_assault-rifle": 2, "captured_lmg": 1},
    )
    assert campaign.stash == ["assault-rifle", "assault-rifle", "rifle"]
    for op in (Stow("m1", "smg"), Issue("m1", "assault-rifle", 0), Issue("m4", "smg", 8)):
        campaign.edit(op)
    assert (campaign.result["findings"], campaign.treasury, campaign.man(1)["found"]) == ([], 172, ["assault-rifle"])


def test_nobody_else_scavenges_and_a_used_panzerfaust_is_gone(player):
    campaign = Campaign(
        player, warband("germany", "leutnant* smg panzerfaust", "schuetze rifle", options=["scenario-equipment"])
    )
    result = {"state_2": "fallen", "enemy_fled": "on", "spent_1_panzerfaust": "on"}
    campaign.battle(result, {"soldier_2": 2}, income={"captured_smg": 1})
    assert (campaign.stash, campaign.man(1)["gear"], campaign.treasury) == ([], ["smg"], 140)


def test_a_second_heavy_weapon_and_grenade_rifle_but_no_third(player):
    campaign = Campaign(player, warband("usa", "sergeant* flamethrower grenade-rifle", *["commando"] * 2))
    for number, legal in ((2, True), (3, False)):
        for item in ("flamethrower", "grenade-rifle"):
            campaign.edit(SetGear(f"m{number}", item, 1))
            assert campaign.result["legal"] == legal


def test_a_promoted_soldier_brings_one_income_die_and_rolls_as_a_hero(campaign):
    campaign.step("record", member=5, promoted="on")
    campaign.step("camp")
    campaign.step("result", state_5="fallen")
    campaign.step("fates", hero_5=41)
    campaign.step("advances")
    campaign.step("dice", dice=2)
    assert Line.objects.filter(en__startswith="Income dice").last().en.count("+") == 2


def test_a_members_record_shows_everywhere(campaign, player):
    advances = {"experience_1": 3, "change_1": "move:-1", "learned_1": "Deadeye", "misses_1": 2}
    campaign.battle({"state_1": "fallen"}, {"hero_1": 22}, advances)
    texts = [words(player.get(f"/l/{campaign.token}/{path}")) for path in ("", "edit/")]
    for text in [*texts, *(pdf_pages(player.pdf(campaign.token, **query))[0] for query in ({}, {"layout": "cards"}))]:
        assert all(part in text for part in ("Experience 11", "Leg wound", "5”*", "Deadeye", "Misses 2 games"))


def test_the_last_sequence_is_undone_whole_and_only_that(campaign, player):
    campaign.battle(income={"amount": 7})
    campaign.step("camp")
    before = campaign.band["members"], campaign.treasury
    campaign.battle({"state_5": "fallen"}, {"soldier_5": 1}, {"experience_1": 5}, {"amount": 40})
    campaign.edit("undo")
    assert campaign.man(5) is None
    campaign.edit(Recruit("ffi"))
    for battle in (2, 2, 1):
        player.post(campaign.path, {"undo": battle})
        assert (campaign.band["members"], campaign.treasury) == before
    assert "Nobody, so far" in words(player.get(f"/l/{campaign.token}/diary/"))


def test_a_step_sent_twice_counts_once_and_a_stale_one_not_at_all(campaign):
    for key, status in (("k", 302), ("k", 302), ("other", 400)):
        assert campaign.send("adjust", amount=5, reason="Gift", key=key, base=2).status_code == status
    assert campaign.treasury == 179


def test_a_discharged_man_refunds_nothing(campaign):
    campaign.step("discharge", member=5)
    assert (campaign.man(5), campaign.treasury) == (None, 174)


def test_a_campaign_survives_export_and_import_but_a_copy_leaves_it_behind(campaign, player, stranger):
    campaign.battle({"state_5": "fallen", "enemy_fled": "on"}, {"soldier_5": 1}, {"experience_1": 2}, {"amount": 30})
    diary = words(stranger.get(f"/l/{campaign.token}/diary/"))
    for file in (player.get(f"/l/{campaign.token}/list.json").content, player.pdf(campaign.token)):
        token = stranger.save(stranger.send("import", file).json()["list"])["id"]
        assert (stranger.stored(token)["list"], words(stranger.get(f"/l/{token}/diary/"))) == (campaign.band, diary)
    text = player.get(f"/l/{campaign.token}/list.txt").text
    assert "+ Record: experience" in text
    assert "{" not in text
    typed = stranger.save(stranger.send("import", text.encode()).json()["list"])
    read = stranger.stored(typed["id"])["list"]
    assert (read["members"], read["standing"]) == (campaign.band["members"], campaign.band["standing"])
    assert "Brought forward +202" in words(stranger.get(f"{typed['share_url']}diary/"))

    stranger.post("/account/load/", {"file": SimpleUploadedFile("a.zip", player.get("/account/archive.zip").content)})
    loaded = soup(stranger.get("/")).select_one(".list-row a")["href"].split("/")[2]
    assert stranger.stored(loaded)["list"] == campaign.band
    copy = stranger.stored(stranger.post(f"/l/{campaign.token}/copy/").url.split("/")[2])["list"]
    assert (copy["members"], copy.keys() & {"standing", "campaign"}) == (campaign.band["members"], set())


def test_new_prices_leave_the_treasury_alone(campaign):
    catalogue = WARBAND.read_fixtures()
    try:
        store.load(
            WARBAND,
            catalogue.with_rows(items=(row.model_copy(update={"price": row.price + 1}) for row in catalogue.items)),
        )
        assert (campaign.result["cost"], campaign.treasury) == (128, 174)
        campaign.edit(Recruit("ffi"))
        assert campaign.treasury == 164
    finally:
        store.current.cache_clear()


def test_outsiders_read_the_diary_and_no_more(campaign, player, stranger, django_assert_max_num_queries):
    assert stranger.get(campaign.path).status_code == stranger.post(campaign.path, {"undo": 1}).status_code == 403
    assert player.get(f"/l/{player.own(army('ussr'))}/campaign/").status_code == 404
    for browser, path in ((stranger, "diary/"), (player, "diary/"), (player, "campaign/")):
        with django_assert_max_num_queries(12):
            assert browser.get(f"/l/{campaign.token}/{path}").status_code == 200


def test_an_advance_is_recorded_and_each_line_of_it_can_be_taken_off(player):
    band = Campaign(player, maquis())
    effects = {"change_1": "shoot:-1", "learned_1": "Deadeye", "lost_4": "on"}
    band.battle({"state_1": "fallen", "state_4": "fallen"}, {"hero_1": 66, "hero_4": 62, "radio_4": 1}, effects)
    assert (band.man(1)["record"]["changes"], band.man(1)["record"]["learned"], band.man(4)) == (
        {"shoot": -1},
        ["Deadeye"],
        None,
    )
    for op in (
        "forget?member=m1&part=changes&line=shoot",
        "forget?member=m1&part=learned&line=Deadeye",
        "set-record?member=m1&figure=experience&value=11",
    ):
        band.edit(op)
    assert [band.man(1)["record"][part] for part in ("changes", "learned", "experience")] == [{}, [], 11]
