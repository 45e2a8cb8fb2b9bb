"""Lines that Muster doubts, and what it offers in their place."""

import pytest

from builder.exchange.answers import replace_word
from rules.exchange.outline import Choice, Tie
from tests.builder.exchange.test_choices import START
from tests.builder.exchange.test_reader import RIFLEMAN, entries
from tests.builder.exchange.test_round_trips import pasted

ARMY = "HoS Allemagne 300\nPanzergrenadiere I\n"


@pytest.mark.parametrize("total", ["", "\nTotal: 120"])
def test_another_armys_option_is_a_doubt_that_offers_the_armys_own(total):
    (remark,) = pasted(f"{ARMY}- groupe mitrailleuse{total}").remarks
    assert remark[:3] == (3, "HMG Group belongs to another army.", "groupe mitrailleuse")
    assert "Panzergrenadiere (I)" in remark.matches
    assert entries(pasted(f"{ARMY}- groupe MG34")) == ["ge-pzgr-1 ge-1-pzgr"]


def test_a_choice_between_guns_does_not_claim_that_both_are_counted():
    imported = pasted(START + "2 Schützen SMG or rifle")
    assert imported.notes == ["Line 3: “or” leaves this open, so check what Muster counted."]
    others = [other.meaning for other in imported.glosses[3].others]
    assert set(others[:2]) == {"2 × Schütze with SMG", "2 × Schütze with Rifle"}


@pytest.mark.parametrize(
    ("line", "men"), [("1 bleu LMG 30 pts", 1), ("- 6 bleus fusil", 6), ("4 bleus avec grenade (20 pts chacun)", 4)]
)
def test_a_count_and_an_unknown_word_are_men_of_an_unknown_profile(line, men):
    imported = pasted(START + line)
    (remark,) = imported.remarks
    assert (entries(imported)[0], imported.glosses[3].count) == ("leutnant smg", men)
    assert "Schütze" in remark.matches
    assert [man.name for man in pasted(START + line, {3: Choice("entry")}).document.entries[1:]] == [""] * men


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 soldats avec fusil", [RIFLEMAN] * 2),
        ("1 homme avec grenade", ["schuetze grenade"]),
        ("Klein : fusil", ["schuetze “Klein” rifle"]),
        ("Klein, soldat, fusil", ["schuetze “Klein” rifle"]),
    ],
)
def test_a_man_with_no_profile_is_the_plainest_soldier_and_may_be_any_other(line, expected):
    imported = pasted(START + line)
    assert (entries(imported)[1:], [remark.line for remark in imported.remarks]) == (expected, [3])
    key = next(other.key for other in imported.glosses[3].others if "Gefreiter" in other.meaning)
    mended = pasted(START + line, {3: Choice(reading=key)})
    assert (entries(mended)[1:], mended.notes) == ([man.replace("schuetze", "gefreiter") for man in expected], [])


def test_a_price_or_the_role_of_leader_tells_a_missing_profile():
    imported = pasted("Allemagne\nChef : Adler, MP40\n2 soldats, fusil - 40 pts")
    assert entries(imported) == ["leutnant “Adler” smg", "gefreiter rifle", "gefreiter rifle"]
    assert [remark.line for remark in imported.remarks] == [2]


def test_a_line_like_a_header_may_be_called_a_man():
    text = START + "Sniper, pistol, name"
    assert entries(pasted(text, {3: Choice("entry")}))[1].startswith("sniper")


def test_one_option_too_many_leaves_the_others_in_their_slots():
    fitting = pasted("URSS\nVolga : HMG, mortier, grenade, T34").document.entries[0].slots
    overfull = pasted("URSS\nVolga : HMG, mortier, 2 grenades, T34").document.entries[0].slots
    assert overfull == (*fitting, "ru-grenade")


def test_a_faction_of_both_games_asks_for_the_game():
    with pytest.raises(Tie, match="either game"):
        pasted("Mes Soviétiques pour jeudi\nVolga\nCommissaire")


def test_a_leader_of_an_unknown_profile_is_kept():
    (man,) = pasted("Maquis\nChef de réseau sten\nMedic").document.entries[:1]
    assert (man.leader, man.gear) == (True, ("smg",))


@pytest.mark.parametrize("line", ["- Panzer IV", "Panzer IV F"])
def test_a_unit_is_offered_the_pieces_that_bring_it(line):
    (remark,) = pasted(ARMY + line).remarks
    assert (remark.word, remark.matches[:2]) == (line.lstrip("- "), ("Panzergrenadiere (III)", "Flamer Group (III)"))
    assert "is not bought alone" in remark.message


def test_an_unknown_tiles_options_are_shown_by_name():
    imported = pasted(ARMY + "1 Zouaves: Ammo\n- groupe mortier")
    assert imported.glosses[3].meaning == "Zouaves with Ammo, Mortar Group"


@pytest.mark.parametrize(
    ("line", "others"),
    [("4 bleus avec Garand", []), ("2 bleus avec fusil et grenade", ["bleus with Rifle, Grenade · bleus with Rifle"])],
)
def test_other_readings_are_whole_and_sensible(line, others):
    assert [other.meaning for other in pasted(START + line).glosses[3].others] == others


@pytest.mark.parametrize("title", ["Resistance cell - Paris, August '44", "Résistants"])
def test_a_first_line_may_name_the_faction_in_a_word_like_a_profile(title):
    imported = pasted(f"{title}\nGroup leader, SMG (in charge)")
    assert entries(imported) == ["group-leader smg"]
    assert not any("No faction" in note for note in imported.notes)


def test_another_armys_tile_is_a_doubt():
    (remark,) = pasted(ARMY + "Volga").remarks
    assert (remark.line, remark.message.endswith("belongs to another army.")) == (3, True)


@pytest.mark.parametrize(
    ("text", "offered", "barred"),
    [(f"{START}Schütze: rifle, pineapples", "Grenade", "Sabre"), (f"{ARMY}- pineapples", "Ammo", "T-34/76")],
)
def test_unknown_gear_is_offered_all_that_its_man_or_tile_may_take(text, offered, barred):
    (remark,) = pasted(text).remarks
    assert offered in remark.matches
    assert barred not in remark.matches[3:]


def test_two_guns_side_by_side_may_be_one():
    others = pasted(START + "Gefreiter: rifle SMG").glosses[3].others
    assert {other.meaning for other in others} >= {"Gefreiter with Rifle", "Gefreiter with SMG"}


def test_sentences_are_read_as_a_guess_if_the_text_has_no_other_list():
    talk = "I think that I will probably take a Leutnant with an SMG and two Schützen with rifles, what do you say"
    alone = pasted(f"Germany\n{talk}")
    assert (entries(alone), [remark.line for remark in alone.remarks]) == (["leutnant smg", RIFLEMAN, RIFLEMAN], [2])
    assert entries(pasted(f"Germany\nSniper, pistol\n{talk}")) == ["sniper pistol"]


def test_talk_on_the_totals_line_buys_nothing():
    assert entries(pasted(f"{START}\nTotal 38. The grenade never worked.")) == ["leutnant smg"]


def test_one_of_a_group_may_be_the_loader():
    imported = pasted(f"{START}Gefreiter: LMG\n3 Schützen: rifle (1 loader)")
    assert imported.document.members[1].loader == imported.document.members[2].id
    assert not any("no loader" in note for note in imported.notes)


def test_a_casual_first_line_is_not_the_name_in_silence():
    assert pasted(f"first try, be gentle\n{START}").notes == [
        "Line 1: “first try, be gentle” is taken as the list’s name."
    ]


def test_a_word_for_a_tile_and_an_option_is_a_tile_if_the_first_would_overflow():
    imported = pasted("HoS Germany\nFeldkommando + Stuka, Panzergrenadiere II + mortar group + ammo")
    assert [placed.tile for placed in imported.document.tiles] == ["ge-feldkommando", "ge-pzgr-2"]
    assert [remark.line for remark in imported.remarks] == [2]


def test_an_option_with_no_opening_left_is_a_doubt():
    assert pasted("HoS Germany\nSteiner: grenade").notes == ["Line 2: This tile has no opening left for Grenade."]


def test_a_total_with_a_head_count_is_no_tables_header():
    imported = pasted("Germany\nSchütze\nEquipment: rifle, bayonet\nTotal 19pts, 1 model")
    assert (entries(imported), imported.notes) == ([f"{RIFLEMAN} bayonet"], [])


def test_a_profiles_own_rules_and_a_phone_number_add_nothing():
    imported = pasted("Germany\nSniper 30pts\nSkills: Stealthy, Fast Draw\n\n06 12 34 56 78")
    assert (entries(imported), imported.notes) == (["sniper"], [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Schütze, Model 98 rifle", [RIFLEMAN]),
        ("1 Schütze with an SMG, two more with rifles", ["schuetze smg", RIFLEMAN, RIFLEMAN]),
        ("Il y aura un Schütze avec un fusil", [RIFLEMAN]),
        ("\n38 pts, the grenade hits very hard", []),
    ],
)
def test_loose_words_add_no_man_no_gear_and_no_name(line, expected):
    assert entries(pasted(START + line)) == ["leutnant smg", *expected]


def test_an_announcement_that_names_a_profile_is_no_man():
    assert entries(pasted("Here's my No. 4 Commando (British):\nLieutenant: SMG")) == ["lieutenant smg"]


def test_an_unknown_word_in_a_tiles_brackets_is_offered_options():
    (remark,) = pasted("HoS Germany\nFeldkommando (stu)").remarks
    assert "Stuka" in remark.matches


@pytest.mark.parametrize("mark", ["  > ", "- "])
def test_unknown_words_with_gear_under_them_are_no_title(mark):
    imported = pasted(f"HoS Germany\n\nThe colonel\n{mark}Stuka\nSteiner")
    (remark,) = imported.remarks
    assert (remark.line, len(imported.document.tiles), "Feldkommando" in remark.matches) == (3, 2, True)


def test_a_calibre_is_no_price():
    (remark,) = pasted(f"{START}Feldwebel with a rifle and a .45").remarks
    assert (remark.word, "Pistol" in remark.matches) == (".45", True)


@pytest.mark.parametrize(
    "lines",
    [
        "Gefreiter\nSchütze\nAll the Gefreiter and Schützen have rifles",
        "Un Gefreiter et un Schütze, tous les deux au fusil",
        "Gefreiter - 20r (rifle)\nSchütze - 18r (rifle)",
    ],
)
def test_two_profiles_are_armed_alike(lines):
    assert entries(pasted(START + lines))[1:] == ["gefreiter rifle", RIFLEMAN]


def test_a_sentence_above_the_list_may_be_called_everyones_gear():
    text = "Germany\nGiven how muddy it gets, everyone takes a bayonet\nSchütze: rifle"
    assert entries(pasted(text, {2: Choice("gear")})) == [f"{RIFLEMAN} bayonet"]


def test_a_formation_may_have_a_line_of_its_own():
    assert pasted("USA\nFormation: Pathfinders\nLieutenant: SMG, Nimble").document.options == ("pathfinder",)


@pytest.mark.parametrize("price", ["*20*", "_20_", "***20***", "*20 each*"])
def test_a_price_in_italics_is_no_count(price):
    imported = pasted(f"{START}* **Schütze** Klein – SMG – {price}")
    assert (entries(imported)[1:], imported.notes) == (["schuetze “Klein” smg"], [])


def test_a_crowd_from_one_line_is_a_doubt_unless_its_price_agrees():
    assert pasted(f"{START}Schütze, rifle x18").notes == ["Line 3: This line makes 18 × Schütze."]
    assert pasted(f"{START}18 Schützen, rifle = 324").notes == []


@pytest.mark.parametrize(("words", "tile"), [("zouaves (grenades),", "zouaves ge-grenade"), ("zouaves et", "zouaves")])
def test_an_unknown_tile_before_another_is_kept(words, tile):
    imported = pasted(f"HoS Allemagne\n{words} Steiner")
    assert (entries(imported), imported.remarks[0].word) == ([tile, "ge-steiner"], "zouaves")


def test_an_unknown_tile_in_a_sentence_keeps_its_options():
    imported = pasted("alors moi j'aurai des zouaves (grenades, horch), Maedi et le feldkommando (bluff)")
    assert entries(imported)[1:] == ["ge-maedi", "ge-feldkommando ge-bluff"]
    assert any("zouaves" in remark.word for remark in imported.remarks)


def test_a_sum_with_a_remark_is_the_total():
    imported = pasted(f"{ARMY}Steiner\n= 255 (5 de trop...)")
    assert (len(imported.document.tiles), "This says 255 points" in imported.notes[0]) == (2, True)


def test_a_tiles_name_among_options_is_no_tile():
    assert len(pasted(f"{ARMY}Options: Panzergrenadiers, Ammo").document.tiles) == 1


def test_a_word_in_a_cell_tells_between_factions():
    assert pasted("Type\tWeapon\nUS Lieutenant\tSMG\nCommando\tRifle").document.faction == "usa"


@pytest.mark.parametrize("tile", ["Hoth", "Feldkommando (Hoth)", "Feldkommando Oberst Hoth"])
def test_an_officer_stands_for_his_tile(tile):
    imported = pasted(f"HoS Germany\n{tile}: Stuka")
    assert (entries(imported), imported.notes) == (["ge-feldkommando ge-stuka"], [])


def test_an_unknown_tile_after_a_label_is_no_title():
    remark = pasted("HoS Allemagne\nTuile des zouaves 35 pts\n  Stuka\nSteiner").remarks[0]
    assert (remark.line, "Feldkommando" in remark.matches) == (2, True)


def test_a_doubtful_name_of_an_unarmed_man_is_offered_every_gun():
    (remark,) = pasted(f"{START}Feldwebel / Zanzibar").remarks
    assert {"Rifle", "SMG"} <= set(remark.matches)


def test_one_is_the_loader():
    imported = pasted(f"{START}Schütze: LMG\n3 x Schütze - rifle - 54pts (one is the loader)")
    assert (imported.document.members[1].loader, imported.notes) == ("m3", [])


def test_a_word_that_is_there_twice_is_replaced_after_the_tile():
    assert replace_word("Zouave 1 with Zouave", "Zouave", "Ammo") == "Zouave 1 with Ammo"
