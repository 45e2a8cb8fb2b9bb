"""What a workbook shows beyond its values, and the refusals of files that are no list."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.utils import translation
from openpyxl.styles import Font

from builder import exports
from builder.importing import understand_text
from rules.document import NotAList
from rules.exchange.outline import Choice
from tests.builder.exchange.test_own_exports import exported
from tests.builder.exchange.test_round_trips import read
from tests.lists import member, warband

HEADER = ["Nom", "Profil", "Arme"]
ROS = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<roster id="1" battleScribeVersion="2.03"></roster>'


def sheet_of(*rows, merged=()):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    return sheet


def saved(sheet):
    sheet.parent.save(file := io.BytesIO())
    return file.getvalue()


def men(imported):
    return [" ".join([man.name, man.profile, *man.gear]).strip() for man in imported.document.members]


def marked_xlsx():
    rows = [["Ivan", "Leytenant", "PM", "grenade"], ["Boris", "Garde rouge", "fusil"], ["Yuri"]]
    rows += [["Oleg", "Garde rouge", "PM"], ["Igor", "Garde rouge", "PM"]]
    sheet = sheet_of([*HEADER, "Options"], *rows, merged=["B3:B4", "C3:C4"])
    sheet.row_dimensions[5].hidden = sheet.column_dimensions["D"].hidden = True
    sheet["B6"].font = Font(strike=True)
    return saved(sheet)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_merged_cells_apply_and_what_is_hidden_or_struck_is_left_out_aloud(suffix):
    sample = Path(__file__).parents[2] / f"cases/marked.{suffix}"
    imported = read(marked_xlsx() if suffix == "xlsx" else sample.read_bytes())
    assert men(imported) == ["Ivan leytenant smg", "Boris red-guard rifle", "Yuri red-guard rifle"]
    assert ("hidden rows" in imported.notes[0], "hidden columns" in imported.notes[1]) == (True, True)
    assert [remark.line for remark in imported.remarks if "line is struck out" in remark.message] == [5, 6]


def test_a_man_merged_over_a_row_for_each_weapon_is_one_man():
    sheet = sheet_of(HEADER, ["Ivan", "Leytenant", "PM"], [None, None, "pistolet"], merged=["A2:A3", "B2:B3"])
    assert men(read(saved(sheet))) == ["Ivan leytenant smg pistol"]


def test_a_tile_merged_over_its_options_is_one_tile():
    sheet = sheet_of(["Tuile", "Options"], ["Volga", "HMG Group"], [None, "Grenade"], merged=["A2:A3"])
    assert [tile.slots for tile in read(saved(sheet)).document.tiles] == [("ru-hmg-group", None, "ru-grenade")]


def test_a_profile_merged_over_unnamed_rows_is_a_man_for_each_with_a_note():
    imported = read(saved(sheet_of(HEADER[1:], ["Garde rouge", "fusil"], [None, "PM"], merged=["A2:A3"])))
    assert men(imported) == ["red-guard rifle", "red-guard smg"]
    assert [remark.line for remark in imported.remarks if "merged" in remark.message] == [3]


def test_a_struck_weapon_leaves_its_man():
    sheet = sheet_of([*HEADER, "Arme 2"], ["Ivan", "Leytenant", "PM", "pistolet"])
    sheet["C2"].font = Font(strike=True)
    imported = read(saved(sheet))
    assert men(imported) == ["Ivan leytenant pistol"]
    assert any("“PM” is struck out" in note for note in imported.notes)


def test_a_hidden_sheet_is_not_the_list():
    old = sheet_of(HEADER, ["Oleg", "Leytenant", "PM"])
    new = old.parent.create_sheet()
    new.append(HEADER)
    new.append(["Ivan", "Leytenant", "PM"])
    old.sheet_state, old.parent.active = "hidden", 1
    imported = read(saved(new))
    assert (men(imported), "Only sheet 2" in imported.notes[0]) == (["Ivan leytenant smg"], True)


def test_a_struck_row_of_musters_own_csv_is_left_out_aloud():
    imported = read(exported(exports.list_csv).replace("Schütze", "~~Schütze~~").encode())
    assert (men(imported), imported.document.name) == (["Adler leutnant smg"], "Les Aigles")
    assert "Line 3: This line is struck out, so it is left out." in imported.notes


def rosz():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("My list.ros", ROS)
    return file.getvalue()


@pytest.mark.parametrize("raw", [ROS.encode(), rosz(), b'{"roster": {"forces": []}}'], ids=["ros", "rosz", "json"])
def test_another_builders_file_is_named(raw):
    with pytest.raises(NotAList, match=r"BattleScribe or New Recruit.*paste"):
        read(raw)


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (warband("germany", member("leutnant", name=3)), "Member 1, name: this must be text. (members[0].name)"),
        (warband("germany", notes="n" * 6000), "The list, notes: this may have at most 2000 characters. (notes)"),
        ({"army": 1}, "This JSON is not a list that this version of Muster reads. (format: this field is required.)"),
    ],
)
def test_a_refusal_says_where_in_a_players_words(content, refusal):
    with pytest.raises(NotAList) as refused:
        read(json.dumps(content).encode())
    assert str(refused.value) == refusal


def test_a_refusal_names_the_field_in_french():
    with translation.override("fr"), pytest.raises(NotAList, match="1, équipement"):
        read(json.dumps(warband("germany", {"profile": "leutnant", "gear": [1]})).encode())


def test_headings_over_groups_of_columns_are_not_the_lists_name():
    imported = read(b"Soldat;;Dotation\nNom;Profil;Arme\nIvan;Leytenant;PM")
    assert (men(imported), imported.document.name) == (["Ivan leytenant smg"], "")


def test_the_player_says_what_a_row_is():
    text = "Club\nNom;Profil;Arme\nIvan;Leytenant;PM\n~~Oleg~~;~~Garde rouge~~;~~fusil~~\nLes Ours"
    choices = {1: Choice("nothing"), 4: Choice("entry"), 5: Choice("title")}
    imported = understand_text(text, catalogue_of=lambda game: game.read_fixtures(), choices=choices)
    assert (men(imported), imported.document.name) == (["Ivan leytenant smg", "Oleg red-guard rifle"], "Les Ours")


def test_a_total_is_no_man_beside_an_added_column():
    assert men(read(b"Ref;Profil;Arme;Points\nA1;Leytenant;PM;32\nA2;Total;;32")) == ["leytenant smg"]
