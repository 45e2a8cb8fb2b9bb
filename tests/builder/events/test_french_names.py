"""French elides "de" and "que" before a vowel, so neither may stand before a player's name."""

import re

import polib

from tests import translations

BEFORE_A_NAME = re.compile(r"\b(de|que)\s%\((names?|player|opponent)\)s", re.IGNORECASE)


def test_no_event_string_needs_an_elision():
    folders = (translations.ROOT / top / "events" for top in ("builder", "templates"))
    files = (path for folder in folders for path in folder.rglob("*") if path.suffix in (".py", ".html"))
    source = re.sub(r"{{ (\w+) }}", r"%(\1)s", " ".join(path.read_text(encoding="utf-8") for path in files))
    entries = polib.pofile(str(translations.ROOT / translations.PO))
    assert [one.msgstr for one in entries if BEFORE_A_NAME.search(one.msgstr) and one.msgid in source] == []
