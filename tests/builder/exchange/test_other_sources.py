"""Workbooks, the HSTS builder, and this site's own links."""

import base64
import io
import json
import zipfile

import openpyxl
import pytest

from rules.document import NotAList
from rules.stalingrad import hsts
from tests.armies import CATALOGUE
from tests.builder.exchange.test_reader import entries
from tests.builder.exchange.test_round_trips import read
from tests.builder.exchange.test_samples import FOLDER
from tests.lists import kampfgruppe
from tests.player import soup

ROWS = [["Faction", "Profil", "Nombre", "Arme"], ["URSS", "Leytenant", 1, "PM"], [None, "Garde rouge", 2, "fusil"]]
BAND = ["leytenant smg", "red-guard rifle", "red-guard rifle"]


def workbook(*sheets, **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_older_and_open_workbooks(suffix):
    assert entries(read((FOLDER.parent / f"cases/band.{suffix}").read_bytes())) == BAND


def test_the_sheet_that_holds_a_list_is_read_and_named():
    imported = read(workbook([["Club night"], ["Bring dice"]], ROWS))
    assert entries(imported) == BAND
    assert imported.notes[0] == "Line 1: This workbook has 2 sheets. Only sheet 2 was read."


def test_a_list_typed_down_one_column():
    assert entries(read(workbook([["URSS"], ["Leytenant : PM"], ["2 Gardes rouges ; fusil"]]))) == BAND


def test_a_workbook_that_would_fill_the_memory_is_refused():
    with pytest.raises(NotAList, match=r"too large|no workbook"):
        read(workbook(ROWS, XFD1048576="far away"))


def test_another_office_document_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as letter:
        letter.writestr("[Content_Types].xml", "<Types/>")
    with pytest.raises(NotAList, match="no workbook that Muster can read"):
        read(file.getvalue())


def test_every_piece_has_its_ids_in_hsts():
    assert {row["id"] for row in hsts.read_hsts_names()["pieces"]} == {row.id for row in CATALOGUE.piece_ids}


@pytest.mark.parametrize(("nation", "prefix"), [("ge", "gs:"), ("gs", "")])
def test_a_german_army_from_hsts(nation, prefix):
    tiles = [
        ["feldkommando_hoth", ["aircraft_x1", None, None]],
        ["panzergrenadiere_ii", [None, None, "grenade_a", "panzergrenadiere_recon"]],
        ["stuka", []],
    ]
    army = [[prefix + tile, [slot and prefix + slot for slot in slots]] for tile, slots in tiles]
    export = json.dumps({"n": nation, "l": 300, "nm": "Été: 1942", "a": army}).encode()
    for raw in (
        export,
        b"Mine:\n```json\n" + export + b"\n```",
        b"Look: https://hsts.example/builder.html#b=" + base64.urlsafe_b64encode(export).rstrip(b"="),
    ):
        imported = read(raw)
        assert (imported.document.name, imported.document.budget, imported.notes) == ("Été: 1942", 300, [])
        assert [(one.tile, one.slots) for one in imported.document.tiles] == [
            ("ge-feldkommando", ("ge-stuka",)),
            ("ge-pzgr-2", ("ge-2-pzgr", "ge-grenade")),
        ]


def test_a_roster_copied_from_the_hsts_page():
    rows = ["Feldkommando Oberst Hermann Hoth\nH. Hoth\t35", "Aircraft x1\nAircraft\tSP"]
    rows += ["Panzergrenadiere II. Battalion ■■■\nRecon Group, MG 34\t65", "PAK 38 ■\nPAK 38\t20", "Stuka\nStuka\t60"]
    text = "\n".join(["Army", "Germany, 180 of 250 points", "Roster", *rows, "Total\t180 / 250", "Officers\tH. Hoth"])
    imported = read(text.encode())
    assert (entries(imported), imported.notes) == (["ge-feldkommando ge-stuka", "ge-pzgr-2 ge-pak-38"], [])


def test_what_hsts_has_and_we_lack_is_named():
    assert "“tiger” is unknown" in read(b'{"n": "ru", "a": [["tania_chernova", []], ["tiger", []]]}').notes[0]
    for raw, cause in ((b'{"n": "us", "a": []}', "another game"), (b"https://hsts.example/#b=eyJuIjoi", "cut short")):
        with pytest.raises(NotAList, match=cause):
            read(raw)


def test_this_sites_links_import_without_their_owners_miniatures(player, stranger):
    token = player.own(kampfgruppe(collection={"germany": {"rifle": 3}}))
    player.post(f"/l/{token}/links/", {"freeze": ""})
    frozen = soup(player.get(f"/l/{token}/links/")).select_one(".frozen input[id^=frozen-]")["value"]
    for link in (f"http://192.168.1.9:8000/l/{token}/", f"My list: {frozen} (Thursday)", f"/l/{token}/roster.pdf"):
        assert stranger.send("import", link).json() == {"list": kampfgruppe(), "notes": []}
    for link in ("https://elsewhere.example/l/abcdef/", "https://elsewhere.example/list.txt"):
        assert "opens no list on this site" in stranger.send("import", link).json()["error"]
