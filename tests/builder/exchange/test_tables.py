"""Tables as people lay them out: their headers, their columns and the rows around them."""

import pytest

from rules.document import NotAList
from tests.builder.exchange.test_reader import RIFLEMAN, entries, german
from tests.builder.exchange.test_round_trips import read
from tests.builder.exchange.test_samples import doubts


@pytest.mark.parametrize(
    "table",
    [
        "Grade;Type;Nb;Armes\nLeutnant;Héros;1;PM\nSchütze;Soldat;2;fusil",
        "Figurine;;Armes;;Coût\nProfil;Nb;Fusil;PM;Total\nLeutnant;1;;x;38\nSchütze;2;2;;36\nTOTAL;3;;;74",
        "Profile,Qty,Rifle (6),SMG (8)\nHEROES,,,\nLeutnant,1,,8\nSchütze,2,12,",
        "Qty\tUnit\tMain weapon\tEach\tSubtotal\n1\tLeutnant\tSMG\t38\t38\n2\tSchütze\trifle\t18\t36\n\t\t\t\t74",
        "Role,Weapons,How many\nLeutnant,SMG,1\nSchütze,rifle,2",
        "Qty;Bloke;Weapon;Cost\n1;Leutnant;SMG;38\n2;Schütze;rifle;36",
        "| Who | Gear | Pts |\n| Leutnant | SMG | 38 |\n| 2 Schützen | rifle | 36 |\n| **Total** | | **74** |",
        "Faction;Rank;In his hands now\n;Leutnant;SMG\n;2 x Schütze;\n;;rifle",
        "| Who | Gear | $ |\n|---|---|--:|\n| Leutnant | SMG | 38 |\n| Schützen (x2) | rifle | 36 |",
    ],
)
def test_tables(table):
    imported = german(table)
    assert (entries(imported), doubts(imported)) == (["leutnant smg", RIFLEMAN, RIFLEMAN], [])


@pytest.mark.parametrize("row", ["Total;400 pt game;38", "Total (400 pt game);;38"])
def test_a_totals_row_gives_the_budget(row):
    imported = german(f"Profile;Equipment;Points\nLeutnant;SMG;38\n{row}")
    assert (imported.document.budget, imported.notes) == (400, [])


@pytest.mark.parametrize(
    "table",
    [
        "Type;Nom;Coût\nTuile;Panzergrenadiere I;75\nOption;Grenade;5\nOption;Grenade;5\nTuile;Feldkommando;35",
        "Type;Name;Qty\nTile;Panzergrenadiere I;1\nOption;Grenade;2\nTile;Feldkommando;1",
    ],
)
def test_a_type_column_may_only_say_what_the_name_column_holds(table):
    imported = german(table)
    assert (entries(imported), doubts(imported)) == (["ge-pzgr-1 ge-grenade ge-grenade", "ge-feldkommando"], [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Les Loups;;;\nNb;Désignation;Matériel;PU\n2;Schütze;fusil;18", "Les Loups"),
        ("Les Loups;;;\n2;Schütze;fusil;18", "Les Loups"),
        ("Germany,,\nModel,How many,Armed with\nSchütze,2,rifle", ""),
    ],
)
def test_a_table_is_not_named_after_its_separators_or_its_header(text, name):
    imported = read(text.encode())
    assert (imported.document.name, entries(imported)) == (name, [RIFLEMAN] * 2)


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("Rank,Weapon,Base\nLeutnant,SMG,30\nSide,Germany,", ""),
        ("Rank,Weapon\nLeutnant,SMG\nGermany,", ""),
        ("Club;Le Mans\nArmée;Les Loups\nCamp;Allemagne\nGrade;Arme\nLeutnant;PM\nOrdres;2", "Les Loups"),
        ("Here are my Germans, any advice?\nRank,Weapon\nLeutnant,SMG", ""),
        ("## Adler, Germany\n| Rank | Kit |\n|---|---|\n| Leutnant | SMG |\n**38/200**\nEDIT: typo", "Adler"),
    ],
)
def test_the_rows_around_a_table(table, name):
    imported = read(table.encode())
    assert (entries(imported), imported.document.name, doubts(imported)) == (["leutnant smg"], name, [])


def test_a_first_tile_named_like_an_option_is_no_header():
    imported = german("Tile,Option,Cost\nPanzergrenadiere II,,65\n,Ammo,10")
    assert (entries(imported), imported.notes) == (["ge-pzgr-2 ge-ammo"], [])


@pytest.mark.parametrize(
    ("numbers", "men", "noted"),
    [("1 3 3", 7, False), ("1 2 3", 3, False), ("1 2 4 5", 4, False), ("A B", 2, False), ("1 2 1 2 3", 9, True)],
)
def test_a_column_that_counts_or_numbers(numbers, men, noted):
    imported = german("N°;Profil;Arme\n" + "\n".join(f"{number};Schütze;fusil" for number in numbers.split()))
    assert (entries(imported), bool(doubts(imported))) == ([RIFLEMAN] * men, noted)


@pytest.mark.parametrize("faction", ["", "Allemagne"])
def test_a_table_with_no_known_profile_nor_a_column_for_one_says_so(faction):
    with pytest.raises(NotAList, match="Line 1: The table needs a column named Profile or Tile"):
        read(f"Faction;Nom;Porfil;Équipement\n{faction};Adler;Hauptmann;PM".encode())


def test_columns_of_stats_and_of_money_need_no_note():
    imported = german("Profil;T;C;F;R;A;B;Cr;Armes;Marks\nSchütze;4+;5+;3;3;1;1;3;fusil;18")
    assert (entries(imported), imported.notes) == ([RIFLEMAN], [])


def test_a_loader_may_be_named_in_the_notes():
    table = "Name,Rank,Weapon,Notes\nWeber,Gefreiter,LMG,\nKlein,Schütze,rifle,loads for Weber"
    gunner, loader = german(table).document.members
    assert gunner.loader == loader.id
