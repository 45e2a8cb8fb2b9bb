"""What players type, and how their programs save it."""

import io
from collections import Counter

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.web import isolated
from rules.document import NotAList
from tests.builder.exchange.test_round_trips import read

TYPED = """Kampfgruppe Adler - Allemagne - 200
Leutnant Adler (leader) : PM, pistolet
3 x Schütze : fusil, baïonnette, 2 grenades
"""
TABLE = """Faction;Nom;Profil;Équipement
URSS;Ivanov;Serzhant;pistolet-mitrailleur, pistolet
URSS;;Garde rouge;fusil
"""
ADLER = [("leutnant", True, ("smg", "pistol")), *[("schuetze", False, ("rifle", "bayonet", "grenade", "grenade"))] * 3]
IVANOV = [("serzhant", True, ("smg", "pistol")), ("red-guard", False, ("rifle",))]
RESAVINGS = {
    "as it is": str.encode,
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "no accents": lambda text: text.translate(str.maketrans("üïÉ", "uiE")).encode(),
    "decomposed": lambda text: text.replace("ü", "u\u0308").replace("É", "E\u0301").encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "tabs": lambda text: text.replace(";", "\t").encode(),
    "commas": lambda text: text.replace(";", ",").encode(),
    "fenced": lambda text: f"```csv\n{text}```".encode(),
    "title": lambda text: ("Ma liste;;;\n;;;\n" * (";" in text) + text).encode(),
    **{
        name: lambda text, name=name: text.encode(name)
        for name in ("utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be")
    },
}


def members(imported):
    return [(one.profile, one.leader, one.gear) for one in imported.document.members]


@pytest.mark.parametrize("resaved", RESAVINGS.values(), ids=RESAVINGS)
def test_resaving_makes_no_difference(resaved):
    typed, table = read(resaved(TYPED)), read(resaved(TABLE))
    assert (members(typed), typed.notes, typed.document.budget) == (ADLER, [], 200)
    assert (members(table), table.document.faction) == (IVANOV, "ussr")
    assert table.notes == []


@pytest.mark.parametrize(
    "text",
    [
        "Adler (Germany, 200 pts)\n- Lt Adler (chef): SMG + pistol [43]\n- Schützen x3: rifles, bayonets, grenade x2",
        "Germany 200\nAdler (Leutnant, leader) - MP40 and pistol\n3 Schuetze - rifle; bayonet; 2x grenades - 69 pts",
        "Faction: German\n1. Leutnant (leader) Adler: smg, pistol\n2. 3x Schütze: fusil avec baïonnette, 2 grenades",
        "Allemagne\nQté;Profil;Chef;Arme 1;Arme 2\n1;Leutnant;oui;PM;pistolet\n3;Schütze;;fusil, baïo;2 grenades",
    ],
)
def test_other_ways_to_type_it(text):
    imported = read(text.encode())
    assert (members(imported), imported.notes) == (ADLER, [])


@pytest.mark.parametrize(
    ("line", "note", "gear"),
    [
        ("Schütze: grenad", "Line 4: “grenad” is read as Grenade", ("grenade",)),
        ("Schütze: spoon", "Line 4: “spoon” is unknown. Nearest:", ("spoon",)),
        ("Schütze: mitrailleuse", "Line 4: “mitrailleuse” is ambiguous. It could be: LMG, HMG.", ("mitrailleuse",)),
        ("Shutze: fusil", "Line 4: “Shutze” is read as Schütze", ("rifle",)),
        ("Schütze (brave): fusil", "Line 4: “brave” is unknown", ("rifle",)),
        ("Schütze (loader: Nobody): LMG", "Line 4: “Nobody” does not point", ("lmg",)),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(line, note, gear):
    imported = read((TYPED + line).encode())
    assert [said[: len(note)] for said in imported.notes] == [note]
    assert imported.document.members[-1].gear == gear


def test_a_typed_army_puts_its_options_where_they_fit():
    imported = read(b"Red October - USSR - 250\nVolga: T-34, Grenade, HMG Group")
    assert imported.document.tiles[0].slots == ("ru-hmg-group", None, "ru-grenade", "ru-t34")
    assert imported.notes == ["Line 2: The options were moved to the slots that they fit."]


def test_a_missing_faction_is_inferred_aloud():
    assert "took Germany" in read(b"Leutnant (leader): SMG").notes[0]


def blank_pdf():
    writer, file = pypdf.PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    writer.write(file)
    return file.getvalue()


REFUSED = {
    "empty": b" \n",
    "picture": b"\x89PNG\r\n",
    "not text": b"\x01\x02\x03",
    "No list was found": b"Dear Hans,\nsee you on Friday.",
    "Name the faction": b"Sergeant: rifle",
    "damaged": b"%PDF-1.7 cut short",
    "carries no list": blank_pdf(),
    "ZIP": b"PK\x03\x04",
    "web page": b"<!doctype html>",
    "not valid JSON": b'{"format": 1',
    "1 MB": b"a" * 1_100_000,
    "Line 2: A list has at most 200": b"Germany\n999 x Gefreiter",
    "Line 2: That is more": b"Germany\nGefreiter: 99999 grenades",
    "Line 2: The data": b"Germany\nData: {",
    "Line 4: A list has one faction": (TABLE + "USA;;Sergent;fusil").encode(),
    "Line 2: “Prussia” is unknown": b"Faction,Profile\nPrussia,Leutnant",
    "Line 2: A cell is too long, or its quotation": TABLE.replace(";pistolet-", ';"pistolet-').encode(),
    "column named Profile": b"Faction;Nom\nURSS;Ivanov",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_no_list_is_refused_with_its_cause(cause):
    with pytest.raises(NotAList, match=cause):
        read(REFUSED[cause])


def test_reading_a_pdf_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(isolated, "SECONDS", 0.001)
    with pytest.raises(NotAList, match="too long"):
        read(blank_pdf())


SCRAPS = [*'\n\n\n;,:()[]{}"@#>-\\ ', " - ", "0", "3 x ", "Volga", "T-34", "Schütze", "LMG", "(loader)", "(loader: #0)"]
SCRAPS += [
    '{"gear":1}',
    '{"id":[]}',
    "\nPlayer: ",
    "\nData: ",
    '"\\ud800"',
    '"\\u0000"',
    "(share: #1 5)",
    "Total",
    "USSR",
]


@pytest.mark.seeded
def test_any_text_is_read_or_refused_in_words_that_can_be_sent():
    understood = Counter()

    @settings(max_examples=100)
    @given(
        start=st.sampled_from(["", TYPED, TABLE, "USSR\nVolga"]), scraps=st.lists(st.sampled_from(SCRAPS), max_size=12)
    )
    def attempt(start, scraps):
        try:
            imported = read((start + "".join(scraps)).encode())
            said = imported.document.as_text() + "".join(imported.notes)
            understood[start] += len(imported.document.entries)
        except NotAList as error:
            said = str(error)
        assert said.encode()

    attempt()
    assert min(understood[start] for start in (TYPED, TABLE, "USSR\nVolga")) >= 5
