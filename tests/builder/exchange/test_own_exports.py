"""The strict reader: exports of earlier releases, and exports that a player has pasted or edited."""

import csv
import io
import json
from pathlib import Path

import pytest
from django.utils import translation

from builder import exports
from rules.exchange.decoding import plain_lines
from rules.exchange.export_reader import read_own_export
from rules.games import typed
from tests.builder.exchange.test_round_trips import EXPORTS, pasted, reading_of, unordered, whatsapp
from tests.lists import member, warband

LINK = "https://example.org/l/abc/"
BAND = warband(
    "germany", member("leutnant* smg", name="Adler", found=["pistol"]), member("schuetze rifle"), name="Les Aigles"
)


def strictly(text):
    return read_own_export(plain_lines(text), catalogue_of=lambda game: game.read_fixtures())


def exported(export=exports.list_text):
    return export(reading_of(BAND), LINK)


@pytest.mark.parametrize("release", ["a210bb8", "f8b861c"])
def test_an_earlier_releases_exports_read_whole(release):
    for case in json.loads((Path(__file__).parents[2] / f"stores/exports/{release}.json").read_text()):
        for text in case["exports"].values():
            assert unordered(strictly(text).document) == unordered(typed(case["list"])), text


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("export", EXPORTS)
def test_none_of_musters_lines_is_ignored(export, language):
    with translation.override(language):
        imported = pasted(exported(export))
    lines = [number for number, line in enumerate(imported.text.split("\n"), 1) if line.strip()]
    assert [number for number in lines if imported.glosses[number].passed_over] == []
    assert imported.notes == []


@pytest.mark.parametrize("export", [export for export in EXPORTS if export is not exports.list_csv])
@pytest.mark.parametrize(
    "above", ["Salut à tous !\n\n", "[12/03, 18:42] Ann: ", "12/03/2026 18:42 - Ann: Hi\n[18:43, 12/03/2026] Ann: "]
)
def test_a_greeting_or_a_time_stamp_leaves_the_list_as_it_is(export, above):
    imported = strictly(f"{above}{exported(export)}\nSee you")
    assert (imported.document, imported.notes) == (strictly(exported()).document, [])


def test_a_greeting_on_the_titles_line_is_no_part_of_the_name():
    assert strictly(f"[12/03, 18:42] Ann: Ma liste {exported(whatsapp)}").document.name == "Les Aigles"


def test_talk_that_names_a_piece_is_noted():
    assert ["mentions “Schützen”" in note for note in strictly(f"{exported()}and 2 Schützen").notes] == [True]


def test_an_edit_reads_and_the_prices_that_it_changes_are_noted():
    imported = strictly(exported().replace("Schütze: Rifle", "Gefreiter Weber: LMG\nSchütze: Rifle, 2 grenades"))
    assert [(man.name, man.gear) for man in imported.document.members[1:]] == [
        ("Weber", ("lmg",)),
        ("", ("rifle", "grenade", "grenade")),
    ]
    assert imported.document.members[0].found == ("pistol",)
    assert [(remark.line, "Muster counts" in remark.message) for remark in imported.remarks] == [(1, True), (6, True)]


@pytest.mark.parametrize(
    "line", ["Gefreiter LMG", "Schütze Klein and Roth: rifle", "3 Schützen: 3 rifles", "Schütze: riffle", "Heroes:"]
)
def test_a_line_that_could_mean_something_else_is_left_to_the_general_reader(line):
    assert strictly(exported().replace("Schütze: Rifle", f"{line}\nSchütze: Rifle")) is None


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize("place", [0, 3, 9])
def test_a_csv_with_a_title_row_and_a_filled_column_reads_whole(place, separator):
    rows = list(csv.reader(io.StringIO(plain_lines(exported(exports.list_csv)))))
    for number, row in enumerate(rows):
        row.insert(place, "yes" if number else "Painted")
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["Club night", ""], *rows])
    imported = pasted(file.getvalue())
    assert imported.document == pasted(exported(exports.list_csv)).document
    assert imported.notes == ["Line 2: “Painted” has no place in the list. It is left out."]


def test_a_misspelt_word_is_noted_and_loses_no_detail():
    imported = strictly(exported().replace("Rifle [", "Riffle ["))
    assert imported.document.members[0].found == ("pistol",)
    assert ("Riffle", "Rifle") in [(remark.word, *remark.matches[:1]) for remark in imported.remarks]
