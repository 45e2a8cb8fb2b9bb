"""French elides "de" and "que" before a vowel, so neither may stand before a name."""

import re

import polib

from tests import translations

BEFORE_A_NAME = re.compile(r"\b(de|que)\s%\((names?|player|opponent|item|loader|other)\)s", re.IGNORECASE)


def test_no_string_needs_an_elision():
    entries = polib.pofile(str(translations.ROOT / translations.PO))
    assert [one.msgstr for one in entries if BEFORE_A_NAME.search(one.msgstr)] == []
