import io
from html import escape

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.pdf import printing
from builder.pdf.effort import LEAST, MAX_LINES, MOST, SHARED, bounded, effort
from tests.armies import army, tile
from tests.lists import member, warband
from tests.player import pdf_pages

DEAR = {
    "lines": "a\n",
    "returns": "a\r",
    "separators": "a\u2028",
    "one word": "WW",
    "soft hyphens": "a\xad",
    "no-break spaces": "a\xa0",
    "two directions": "aא",
    "another font": "漢字",
}


def with_effect(note):
    pack = {"id": "p", "name": "P", "options": [{"id": "ru-grenade", "effect": note}]}
    return army("ussr", "ru-volga ru-grenade", packs=[pack])


HOLDERS = {
    "member": lambda note: warband("germany", member("leutnant*", notes=note)),
    "list": lambda note: warband("germany", "leutnant*", notes=note),
    "tile": lambda note: army("ussr", tile("ru-volga", notes=note)),
    "effect": with_effect,
}


@pytest.mark.parametrize("layout", ["roster", "cards"])
@pytest.mark.parametrize("holder", HOLDERS)
def test_no_note_costs_more_than_its_bound(player, monkeypatch, holder, layout):
    pages = []
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: pages.append(html) or b"%PDF")
    for note in ("word " * 100, *(f"Start {pair * 2490}" for pair in DEAR.values())):
        player.pdf(player.own(HOLDERS[holder](note)), layout=layout)
    usual = pages.pop(0)
    for page in pages:
        assert "Start" in page
        assert effort(page) < effort(usual) + MOST + 1000
        assert page.count("\n") < usual.count("\n") + MAX_LINES + 20
        assert not {"\r", "\xad", "\u2028"} & set(page)


@settings(max_examples=15)
@given(st.text(st.sampled_from([*"a \n\r\t&<'\xadא\u2028é"]), min_size=1, max_size=6), st.integers(1, 40))
def test_all_the_notes_of_a_print_share_one_bound(piece, count):
    page = bounded(f"<p>{escape(piece * (5000 // len(piece)))}</p>" * count)
    assert page.count("<") == 2 * count
    assert effort(page.replace("&amp;", "&").replace("&#x27;", "'").replace("&lt;", "(")) < SHARED + count * (
        LEAST + 200
    )


def test_notes_as_players_write_them_are_whole():
    note = "Un vétéran de l’Èbre, « Фёдоров » &amp; fils — 12 pts.\n" * 50 + "mot " * 550
    page = f"<p>{note}</p>" * 14
    assert bounded(page) == page


def test_a_shortened_note_says_so_and_travels_whole(player):
    men = [member("schuetze", notes="a\n" * 2490 + "finis"), member("schuetze", notes="<b>" + "W" * 4990)]
    content = player.pdf(player.own(warband("germany", *men)), lang="fr")
    pages = pdf_pages(content)
    assert len(pages) <= 3
    assert all(text in " ".join(pages) for text in ("finis", "<b>WWW", "abrégé pour l’impression"))
    assert b"W" * 4990 in pypdf.PdfReader(io.BytesIO(content)).attachments["list.json"][0]
