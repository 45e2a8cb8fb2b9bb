"""What the player says of a line, and the lists that other posts hold."""

import pytest

from rules.exchange.outline import Choice, Tie
from rules.exchange.reader.line_rules import RULES
from tests.builder.exchange.test_reader import RIFLEMAN, entries
from tests.builder.exchange.test_round_trips import pasted

START = "Germany\nLeutnant (leader): SMG\n"


@pytest.mark.parametrize(
    ("lines", "line", "choice", "expected"),
    [
        ("Sniper or not", 3, Choice("nothing"), []),
        ("~~Sniper~~", 3, Choice("entry"), ["sniper"]),
        ("> Sniper", 3, Choice("entry"), ["sniper"]),
        ("Painted: 1 Sniper", 3, Choice("entry"), ["sniper “Painted”"]),
        ("Schütze: rifle\nBazooka", 4, Choice("entry"), [RIFLEMAN, "schuetze bazooka"]),
        ("Schütze: rifle\nI may give him a grenade one day", 4, Choice("gear"), ["schuetze rifle grenade"]),
        ("Schütze: rifle\nHeroes\ngrenade", 5, Choice("gear"), ["schuetze rifle grenade"]),
        ("Schützen: rifles", 3, Choice(count=3), [RIFLEMAN] * 3),
        ("Schütze: rifle\nSniper\n> old hand", 4, Choice("nothing"), [RIFLEMAN]),
        ("Medic x2", 3, Choice(count=1), ["medic"]),
        ("Schütze: rifle\nSniper or not\n- grenade", 4, Choice("nothing"), ["schuetze rifle grenade"]),
    ],
)
def test_a_tap_mends_a_line_and_the_rest_is_read_around_it(lines, line, choice, expected):
    imported = pasted(START + lines, {line: choice})
    assert (entries(imported), imported.notes) == (["leutnant smg", *expected], [])
    assert imported.understood


@pytest.mark.parametrize("word", ["Points", "T-34"])
def test_any_word_may_be_called_a_tile(word):
    assert entries(pasted(f"USSR\nVolga\n{word}", {3: Choice("entry")})) == ["ru-volga", word]


def test_a_row_that_is_called_gear_renames_nobody():
    text = "Germany\nName;Profile;Equipment\nAdler;Leutnant;SMG\nHans;;knife"
    assert entries(pasted(text, {4: Choice("gear")})) == ["leutnant “Adler” smg knife"]


def test_choosing_between_guns_closes_the_doubt():
    text = START + "Schütze, SMG or rifle"
    assert pasted(text, {3: Choice(reading=pasted(text).glosses[3].others[0].key)}).notes == []


def test_a_member_may_be_made_the_title_and_the_title_a_member():
    named = pasted("Sniper Alley\nLeutnant (leader): SMG\nGermany, 250 pts\n", {1: Choice("title")})
    assert (named.document.name, entries(named), named.notes) == ("Sniper Alley", ["leutnant smg"], [])
    counted = pasted("Sniper Haas\n" + START, {1: Choice("entry")})
    assert (counted.document.name, entries(counted), counted.notes) == ("", ["sniper “Haas”", "leutnant smg"], [])


@pytest.mark.parametrize(
    ("line", "meaning", "expected"),
    [
        ("Sgt Pike, sniper", "Feldwebel · Sniper", ["feldwebel “Pike”", "sniper"]),
        ("Sgt Pike, sniper", "Feldwebel", ["feldwebel “Pike”"]),
        ("2 Schützen: rifle, 2 grenades", "2 × Schütze with Rifle, Grenade", ["schuetze rifle grenade"] * 2),
        ("Schütze rifle grenade x2", "2 × Schütze with Rifle, Grenade", ["schuetze rifle grenade"] * 2),
        ("Gefreiter: MG42", "Gefreiter with HMG", ["gefreiter hmg"]),
    ],
)
def test_another_reading_may_be_picked(line, meaning, expected):
    first = pasted(START + line)
    assert [remark.line for remark in first.remarks] == [3]
    other = next(other for other in first.glosses[3].others if other.meaning == meaning)
    mended = pasted(START + line, {3: Choice(reading=other.key)})
    assert (entries(mended)[1:], mended.glosses[3].cost, mended.notes) == (expected, other.cost, [])


@pytest.mark.parametrize("price", ["[54]", "(54)", "[54 pts]", "54 pts -", "54:", "54 |"])
def test_a_count_may_follow_the_price(price):
    assert entries(pasted(f"{START}{price} 3 Schützen w/ rifle"))[1:] == [RIFLEMAN] * 3


@pytest.mark.parametrize("line", ["capo fusil", "capo, rifle", "capo: rifle", "vieux briscard with a rifle"])
def test_an_unknown_profile_is_offered_all_of_the_factions(line):
    (remark,) = pasted(START + line).remarks
    assert line.startswith(remark.word)
    assert {"Gefreiter", "Feldwebel", "Schütze", "Medic"} <= set(remark.matches)


@pytest.mark.parametrize("profile", ["Gefreiter", "Feldwebel", "Schütze"])
def test_a_line_that_is_told_to_be_a_man_may_take_any_profile(profile):
    text = START + "capo grenade"
    others = pasted(text, {3: Choice("entry")}).glosses[3].others
    key = next(other.key for other in others if other.meaning == f"{profile} with Grenade")
    mended = pasted(text, {3: Choice("entry", key)})
    assert (mended.glosses[3].meaning, mended.notes) == (f"{profile} capo with Grenade", [])


@pytest.mark.parametrize(
    "line", ["Everyone has a bayonet", "Tout le monde a une baïonnette", "Bayonets for everyone", "All have bayonets"]
)
def test_gear_for_everyone_goes_once_to_each_man_who_buys_gear(line):
    imported = pasted(f"{START}2 Schützen: rifle\nMedic\nSchütze: rifle, bayonet\n{line}")
    armed = f"{RIFLEMAN} bayonet"
    assert entries(imported) == ["leutnant smg bayonet", armed, armed, "medic", armed]
    assert [remark.line for remark in imported.remarks] == [6]


@pytest.mark.parametrize("name", ["No. 4 Commando", "Baker, 2nd Platoon", "Dog Company (2nd Rangers)", "Red 5"])
def test_a_name_keeps_its_own_words_and_spacing(name):
    assert pasted(f"{name} (Britain) - 200 pts\nLieutenant (leader): SMG").document.name == name


def test_another_factions_rank_is_offered_this_ones_profiles():
    (remark,) = pasted("Résistance\nCommandant: SMG\nSgt Paul: rifle").remarks
    assert "Group leader" in remark.matches
    assert "Feldwebel" not in remark.matches


def test_a_units_number_counts_nobody():
    assert pasted("No. 4 Commando\nFaction: Britain\nLieutenant: SMG").document.name == "No. 4 Commando"


def test_a_wrong_price_is_still_said_after_a_tap():
    imported = pasted(START + "Schütze: rifle - 20 pts", {3: Choice("entry")})
    assert imported.notes == ["Line 3: This says 20 points, but Muster counts 18."]


@pytest.mark.parametrize("quote", ["> USSR - 300\n> 4 Red Guards: SMG", '[quote="Bob"]USSR\n4 Red Guards: SMG[/quote]'])
def test_another_posts_list_is_left_out_aloud(quote):
    imported = pasted(f"{quote}\n{START}")
    assert (entries(imported), imported.document.budget) == (["leutnant smg"], 200)
    assert imported.notes == ["Line 2: This is quoted from another post, so it is left out."]


def test_a_list_that_is_all_quoted_is_counted_aloud():
    imported = pasted("> Germany\n> Leutnant (leader): SMG\n> Schütze: rifle\nNice list!")
    assert (entries(imported), imported.notes) == (
        ["leutnant smg", RIFLEMAN],
        ["Line 2: This is quoted, but it is counted."],
    )


def test_the_enemy_does_not_give_the_faction():
    imported = pasted("My Brits against the Americans:\nLieutenant (leader): SMG")
    assert (imported.document.faction, imported.notes) == ("britain", [])


def test_each_rule_has_a_name_of_its_own():
    assert len({rule.name for rule in RULES}) == len(RULES)


def test_one_price_does_not_silently_overturn_the_plain_reading():
    text = "Japan\nChu I (leader): sabre = 35\n4 Noto Hei, rifle, bayonet = 65"
    imported = pasted(text)
    assert [remark.line for remark in imported.remarks] == [3]
    assert [(other.meaning, other.cost) for other in imported.glosses[3].others] == [
        ("4 × Noto Hei with Rifle, Bayonet", 68)
    ]
    assert pasted(f"{text}\nTotal: 100").understood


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
