"""What stands around a list's entries: its name, its budget, a form's fields, footers and talk."""

import pytest

from rules.document import NotAList
from tests.builder.exchange.test_reader import RIFLEMAN, entries, german
from tests.builder.exchange.test_round_trips import read
from tests.builder.exchange.test_samples import doubts

LEADER = "Leutnant (leader): SMG"


@pytest.mark.parametrize(
    ("top", "name", "budget"),
    [
        ("Winter Offensive 2025 Entry Form\nSide: German\nArmy name: Wolves of the Don", "Wolves of the Don", 200),
        ("Armée : Les Loups gris\nAllemagne, 250 pts", "Les Loups gris", 250),
        ("Army: Wolves\nGermany", "Wolves", 200),
        ("Player: Bob\nClub: Commando Club\nOpponent: USSR\nAdler\nGermany", "Adler", 200),
        ("From: Piper Smith\nSubject: My Germans\nI'm calling them the Grey Wolves.", "the Grey Wolves", 200),
        ('Re: Your 300 point bands\n"Not One Step Back"\nGermany', "Not One Step Back", 300),
        ("[List] First go, any advice welcome\nAdler\nGermany", "Adler", 200),
        ("The Lost Boys of Omaha Beach\nGermany", "The Lost Boys of Omaha Beach", 200),
        ("++ Iron Wolves (Legends of the Old West) [38pts] ++\n++ Army (Germany) ++", "Iron Wolves", 200),
        ("Adler, Germany, 38 points", "Adler", 200),
        ("Voici mes Allemands en 350 :", "", 350),
        ("Adler (Germany 1944-45)", "Adler", 200),
        ("Adler - Germany - 1943/44", "Adler", 200),
        ("Adler, Germany-1943-300", "Adler", 300),
        ("Voici mes Allemands. Je l'ai appelée « Les Loups » hier soir.", "Les Loups", 200),
        ("Painted at last, here they are! Meet the Germans:", "", 200),
        ("My Germans, before we meet the Leeds club.", "", 200),
        ("Voici mes Allemands.\nLes gars de la vieille usine (300 pts)", "Les gars de la vieille usine", 300),
        ("German warband 300", "", 300),
        ("List: German army", "German army", 200),
        ("Germany\nComposition (300 pts max) :", "", 300),
    ],
)
def test_the_name_and_the_budget(top, name, budget):
    imported = read(f"{top}\n{LEADER}".encode())
    assert (imported.document.name, imported.document.budget, imported.notes) == (name, budget, [])
    assert entries(imported) == ["leutnant smg"]


@pytest.mark.parametrize(
    ("top", "name", "note"),
    [
        ("Venue: Leeds\nAdler\nGermany", "Adler", "“Venue: Leeds” has no place"),
        ("Sniper Alley\nGermany", "Sniper Alley", "taken as the title, though it mentions “Sniper”"),
        ("German Scouts (300)", "German Scouts", "taken as the title, though it mentions “Scouts”"),
        ("Wolves of Easy Co. (Germany).", "Wolves of Easy Co.", "is taken as the list’s name"),
        ("Venue: Leeds\nGermany", "Venue: Leeds", "is taken as the list’s name"),
        ("[List] Some Germans", "Some Germans", "is taken as the list’s name"),
        ("Subject: Adler - Germany", "Adler", "is taken as the list’s name"),
        ("The Lost Boys of Omaha Beach\nAdler - Germany", "Adler", "Omaha Beach” has no place"),
    ],
)
def test_a_doubtful_name_is_said(top, name, note):
    imported = read(f"{top}\n{LEADER}".encode())
    assert imported.document.name == name
    assert [note in said for said in imported.notes] == [True], imported.notes


def test_a_misspelt_faction_is_no_name():
    with pytest.raises(NotAList, match="Nearest: Germany"):
        read(f"Army: Germny\n{LEADER}".encode())


@pytest.mark.parametrize(("snipers", "budget"), [(10, 300), (9, 200)])
def test_a_total_above_the_usual_budget(snipers, budget):
    imported = german(f"{snipers} snipers\nTotal: {30 * snipers}")
    assert imported.document.budget == budget
    assert doubts(imported) == [f"Line 3: No budget is given, so Muster took {budget} points."]


@pytest.mark.parametrize(
    "footer",
    [
        "Orders: 2\nPoints used: 38",
        "Spent: 38\nIn the kitty: 162",
        "Total: 38\nRepas du midi : oui",
        "Painted: 1 Leutnant",
        "Total: 38\nneed to paint grenades",
    ],
)
def test_a_footer_buys_nothing(footer):
    imported = german(f"{LEADER}\n{footer}")
    assert (entries(imported), imported.notes) == (["leutnant smg"], [])


@pytest.mark.parametrize("footer", ["Lunch: pizza", "Wins: 3", "Wishlist: bazooka", "add a pistol", "Tiger 25 pts"])
def test_what_is_unknown_below_the_total_is_left_out(footer):
    imported = german(f"{LEADER}\nTotal: 38\n{footer}")
    assert entries(imported) == ["leutnant smg"]
    assert [f"“{footer}”" in note and "left out" in note for note in imported.notes] == [True]


def test_a_label_is_no_silent_name_below_the_total():
    assert german(f"{LEADER}\nTotal: 38\nNext: sniper").notes == ["Line 4: Muster’s guess: Sniper Next."]
    assert german(f"{LEADER}\nSubtotal: 38\nKlein: sniper\nTotal: 68").notes == []


@pytest.mark.parametrize(
    "lines",
    [
        "Chef de bande : Adler\nLeutnant: SMG\nFeldwebel Otto Adler: rifle",
        "Leutnant: SMG\nFeldwebel Adler: rifle\nLeader: Sgt Adler",
        "Leutnant: SMG\nFeldwebel Thompson: rifle\nLeader: Thompson",
        "Leutnant: SMG\nFeldwebel: rifle\nTotal: 70\nLeader: Feldwebel",
        "Leutnant: SMG\nLeader: no\nFeldwebel: rifle\nLeader: yes",
        "Leutnant: SMG\nLeader: Feldwebel Adler with rifle",
    ],
)
def test_a_field_may_name_the_leader(lines):
    imported = german(lines)
    assert [(man.leader, man.gear) for man in imported.document.members] == [(False, ("smg",)), (True, ("rifle",))]
    assert imported.notes == []


def test_a_leader_who_is_nobody_is_said():
    assert doubts(german("Leutnant: SMG\nLeader: Adler")) == ["Line 3: “Adler” does not point to exactly one member."]


def test_a_question_below_a_list_buys_nothing():
    question = "Should I swap for a Feldwebel with SMG and two Schützen with rifles?"
    imported = german(f"{LEADER}\n{question}")
    assert entries(imported) == ["leutnant smg"]
    assert imported.notes == ["Line 3: This is passed over, though it mentions “Feldwebel”."]
    assert german(f"{LEADER}\nTotal: 38\n{question}").notes == []


def test_talk_after_a_sentence_of_pieces_is_no_title():
    imported = german("I think I will take a sniper and a medic. Too few guns")
    assert (imported.document.name, imported.glosses[2].passed_over) == ("", True)


def test_a_question_after_the_last_member_is_no_name():
    imported = german("Leutnant with SMG and a sniper. 68 pts. Can someone bring the ruins?")
    assert entries(imported) == ["leutnant smg", "sniper"]


def test_a_head_count_below_the_total_is_checked():
    assert german(f"{LEADER}\nTotal: 38\nModels: 2").notes == ["Line 4: This counts 2, but Muster finds 1."]


def test_a_tile_brings_its_own_tank_and_may_buy_another():
    assert entries(read(b"USSR\nMariya and her T-34")) == ["ru-mariya"]
    assert entries(read(b"USSR\nMariya and a T-34")) == ["ru-mariya ru-t34"]
    assert entries(read(b"Allemagne\nMaedi avec son panzer")) == ["ge-maedi"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Germany\nSteiner\n > Ammo (10)", ["ge-steiner ge-ammo"]),
        ("Germany\nLeutnant\n> SMG\n> pistol", ["leutnant smg pistol"]),
        ("Germany\nHeroes:\n> Leutnant: SMG\nSoldiers:\n> 2 Schützen: rifle", ["leutnant smg", *[RIFLEMAN] * 2]),
        ("Germany\nLeutnant: SMG\n> needs a pistol\n> paint the grenade", ["leutnant smg"]),
        ("Germany\nLeutnant: SMG\n> Feldwebel: SMG\n> 2 Schützen: rifle", ["leutnant smg"]),
    ],
)
def test_a_quotation_mark_is_a_bullet_only_before_pieces(text, expected):
    assert entries(read(text.encode())) == expected


@pytest.mark.parametrize("line", ["Grenades: none", "Grenades: none this time", "Pistolet : non", "Grenade: 0"])
def test_gear_that_is_declined_is_not_bought(line):
    imported = german(f"{LEADER}\n{line}")
    assert (entries(imported), imported.notes) == (["leutnant smg"], [])


def test_gear_may_be_for_a_man_named_further_up():
    imported = german("Leutnant Hans Adler (leader): SMG\n2 Schützen: rifle\n+ a pistol for Adler (5)\nTotal: 79")
    assert (entries(imported), imported.notes) == (["leutnant “Hans Adler” smg pistol", RIFLEMAN, RIFLEMAN], [])


@pytest.mark.parametrize(("players", "allies"), [("Ann", 0), ("Ann (USSR)", 1), ("Ann\nPlayer: Bob", 2)])
def test_a_lone_player_is_the_author_and_no_ally(players, allies):
    assert len(read(f"USSR\nPlayer: {players}\nVolga".encode()).document.players) == allies


@pytest.mark.parametrize(
    ("event", "budget", "options"),
    [("Cup 2000", 250, ()), ("Cup, 400 pts", 400, ()), ("Cup (tournament rules)", 250, ("tournament",))],
)
def test_an_event_gives_its_points_and_its_rules(event, budget, options):
    document = read(f"Event: {event}\nUSSR\nVolga".encode()).document
    assert (document.name, document.budget, document.options) == ("", budget, options)


def test_talk_gets_no_far_fetched_match():
    assert [remark.matches for remark in german(f"{LEADER}\nbring dice + tape measure").remarks] == [()]


def test_a_line_under_the_name_may_say_what_the_list_is():
    imported = read(f"Les Loups\nBande allemande - budget 300 marks\n{LEADER}".encode())
    assert (imported.document.name, imported.document.budget, imported.notes) == ("Les Loups", 300, [])


MAQUIS = "Chef de groupe (chef) : PM\nMaquisard : fusil"


@pytest.mark.parametrize(
    ("written", "word", "meant", "rest"),
    [
        ("Adler - {} - 1943 - 250", "Germny", "Germany", LEADER),
        ("Adler ({}, 250 pts)", "Allemange", "Allemagne", LEADER),
        ("Adler - {} - 38/250 pts", "Germny", "Germany", LEADER),
        ("Adler - {} - 250;;", "Germny", "Germany", "Profile;Leader;Gear\nLeutnant;yes;SMG"),
        ("Ma bande - {} - 250", "Résistanse", "Résistance", MAQUIS),
        ("{} 250 pts", "Résistanse", "Résistance", MAQUIS),
        ("Red October - {} - 250", "Sovets", "Soviets", "Volga: HMG Group, Grenade, T-34"),
    ],
)
def test_a_misspelt_faction_is_neither_a_name_nor_a_member(written, word, meant, rest):
    misspelt, right = (read(f"{written.format(one)}\n{rest}".encode()) for one in (word, meant))
    assert (misspelt.document, misspelt.document.budget) == (right.document, 250)
    assert [note.partition(" is read as ")[0] for note in misspelt.notes] == [f"Line 1: “{word}”"]


@pytest.mark.parametrize(
    "name", ["Germania", "Adler - Herman", "Les gars de Germain", "Adler - Sovets", 'Adler - "Germain"']
)
def test_a_name_that_is_like_a_faction_stays(name):
    assert read(f"{name} - 250\n{LEADER}".encode()).document.name == name


def test_a_misspelt_first_member_is_no_title():
    assert entries(read(f"Résistent, fusil\n{MAQUIS}".encode()))[0] == "resistant rifle"


@pytest.mark.parametrize(
    ("title", "name", "budget"),
    [
        ("Adler (Germany, 250 pts)", "Adler", 250),
        ("250 pts, Germany", "", 250),
        ("Adler\nGerman Army, 250 points", "Adler", 250),
        ("Germany\nSection Kervella", "Section Kervella", 200),
        ("Winter Cup 2025\nGermany", "Winter Cup 2025", 200),
        ("List: Kampfgruppe 100\nFaction: Germany", "Kampfgruppe 100", 200),
        ("Germany - Hill 400 - 250", "Hill 400", 250),
        ("Stalingrad 1942 - Germany - 300", "Stalingrad 1942", 300),
        ("12 SS - Germany - 250", "12 SS", 250),
        ("#1 Platoon, 2/506 - Germany", "#1 Platoon, 2/506", 200),
        ("(Not) the A-Team - Germany", "(Not) the A-Team", 200),
        ("Bob — Today at 19:50\nWolves - Germany", "Wolves", 200),
        ("Army\tGermany", "", 200),
        ("Adler\nGermany, 38 of 150 points", "Adler", 150),
        ("Germany - Adler - [38 pts]", "Adler", 200),
        ("Adler [300 pts]\nGermany", "Adler", 300),
        ("Hi all, here is my German band for 300 pts:", "", 300),
        ("Hi Martin\nGermany, 250 point limit", "", 250),
        ("Chère Hélène,\nAdler\nGermany, 250 pts max", "Adler", 250),
    ],
)
def test_titles(title, name, budget):
    imported = read(f"{title}\nLeutnant (leader): SMG".encode())
    assert (imported.document.name, imported.document.budget, imported.notes) == (name, budget, [])
    assert entries(imported) == ["leutnant smg"]


@pytest.mark.parametrize("other", ["Wolves 2025", "Posts: 1250", "12/03/2026", "Table 40 pts"])
def test_another_line_does_not_replace_the_titles_budget(other):
    assert read(f"Wolves - Germany - 250\n{other}\nLeutnant: SMG".encode()).document.budget == 250


def test_a_title_gives_an_armys_round():
    army = read(b"Germany - Round 2 - 300\nFeldkommando").document
    assert (army.name, army.round, army.budget) == ("", 2, 300)


def test_a_title_that_only_resembles_gear_has_no_note():
    imported = read(b"Soviet assault, 45/250\n\nField Command - Concealed")
    assert (imported.document.name, imported.document.budget, imported.notes) == ("Soviet assault", 250, [])
