"""What the player says of a line, and the lists that other posts hold."""

import pytest

from rules.exchange.outline import Choice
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
