"""No cell of a CSV is a formula, however a spreadsheet splits the file."""

import csv
import io
import re

import pytest
from django.utils import translation
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from builder.exports import list_csv
from tests.armies import alliance, tile
from tests.builder.exchange.test_round_trips import read, reading_of, unordered
from tests.lists import member, warband

PIECES = [*",;|\t\n\r \"'\\=+-@a", "=1+1", ";=", ", -", '"=', "\n+", "\u00a0", ', @"']
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join)


def lists_with(text):
    gunner = member("gefreiter lmg", name=text, notes=text, loader="m2")
    gunner["gear"] += ["laser", text]
    packs = [{"id": "p", "name": text, "profiles": [{"id": "gefreiter", "name": f"Gunner{text}"}]}]
    common = {"name": text, "notes": text}
    yield warband("germany", gunner, member("leutnant*", name=f"b{text}"), packs=packs, **common)
    players = [{"id": "p1", "faction": "ussr", "name": text}, {"id": "p2", "faction": text}]
    placed = tile("ru-volga ru-ammo laser", notes=text, player="p1")
    yield alliance(placed, players=players, extras=[{"unit": "a"}, {"unit": text}], **common)


def formulas(file):
    for separator in ",;|\t ":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            rows = csv.reader(io.StringIO(file, newline=""), delimiter=separator, quoting=quoting)
            sign = r"=\S" if separator == " " else r"\s*[=+\-@]"
            yield from (cell for row in rows for cell in row if re.match(sign, cell))


@pytest.mark.parametrize("language", ["en", "fr"])
@settings(max_examples=25, phases=[Phase.explicit, Phase.generate])
@given(text=texts)
@example(text="a;=1+1")
@example(text="a,=1+1")
@example(text="To do:\n- paint\n=1+1")
def test_no_split_gives_a_formula_and_the_list_reads_back(language, text):
    for content in lists_with(text):
        reading = reading_of(content)
        with translation.override(language):
            file = list_csv(reading, "https://example.org/l/abc/")
        assert list(formulas(file)) == [], file
        assert unordered(read(file.encode()).document) == unordered(reading.document), file
