"""The largest files that an import takes, each read or refused."""

import io
import random
import time
import zipfile

import openpyxl

from builder import exports
from builder.importing import MAX_UPLOAD, understand
from builder.reading import Reading
from rules.document import MAX_BYTES, NotAList
from tests.lists import loaded, member, warband

TARGET = 2


def filled(start, line):
    return (start + line * (MAX_BYTES // len(line.encode())))[: MAX_BYTES * 9 // 10].encode()


def workbook(padding):
    """A real sheet whose rows repeat until, packed, it nearly fills an upload."""
    book, file, large, dice = openpyxl.Workbook(), io.BytesIO(), io.BytesIO(), random.Random(1)
    for row in (["Faction", "Profile"], ["Germany", "Leutnant"]):
        book.active.append(row)
    book.save(file)
    with zipfile.ZipFile(file) as small, zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name in small.namelist():
            content = small.read(name)
            if name.endswith("sheet1.xml") and padding == "rows":
                cells = (
                    f'<row r="{n}"><c r="A{n}"><v>{dice.getrandbits(150)}</v></c></row>' for n in range(3, 560_000)
                )
                content = content.replace(b"</sheetData>", "".join(cells).encode() + b"</sheetData>")
            packed.writestr(name, content)
        if padding == "picture":
            packed.writestr("xl/media/image1.png", dice.randbytes(MAX_UPLOAD - 100_000))
    return large.getvalue()


def files():
    men = [member("schuetze rifle bayonet grenade grenade", name=f"Man {n}", notes="word " * 900) for n in range(200)]
    _game, document, catalogue = loaded(warband("germany", *men, budget=None))
    doubtful = "Schütze Kleinmann: fuzil (6), 2 grenades, grenade (2), baïonnette 1, pistolet (5), couteau [40]\n"
    return {
        "an export of 200 men with long notes": exports.list_text(Reading(document, catalogue), "").encode(),
        "200 doubtful men, with no faction": (doubtful * 200).encode(),
        "200 men with names": "".join(f"Schütze Abcde{n:o}man Weber: rifle\n" for n in range(200)).encode(),
        "prose": filled("Germany\nLeutnant\n", "We played last week, and the sergeant did rather well.\n"),
        "one line of gear": filled("Germany\nLeutnant: ", "rifle, "),
        "one line of brackets": filled("Germany\nLeutnant ", '("['),
        "short notes": filled("Germany\nLeutnant\n", "Notes: a\n"),
        "notes on a man": filled("Germany\nLeutnant\n", "> a\n"),
        "blank table rows": filled("Faction;Profile\nGermany;Leutnant\n", ";\n"),
        "Windows-1252": filled("Allemagne\n", "é ").decode(errors="ignore").encode("cp1252"),
        "a workbook with a picture": workbook("picture"),
        "a workbook of 560,000 rows": workbook("rows"),
    }


def measure_imports():
    print("Imports, each read or refused")
    understand(b"Germany\nLeutnant", catalogue_of=lambda game: game.read_fixtures())
    for title, raw in files().items():
        start = time.perf_counter()
        try:
            outcome = f"{len(understand(raw, catalogue_of=lambda game: game.read_fixtures()).document.entries)} entries"
        except NotAList as refusal:
            outcome = str(refusal)[:50]
        seconds = time.perf_counter() - start
        verdict = "MISSED" if seconds > TARGET else "ok"
        print(f"  {title:40} {len(raw) / 2**20:5.1f} MB {seconds:5.2f} s {verdict:6} {outcome}")
