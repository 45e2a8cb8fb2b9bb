"""Long notes, and lists too long for a PDF."""

import io
import json

import pypdf
import pytest

from builder.models import Revision
from builder.pdf import printing
from builder.pdf.text import MAX_LINES
from tests.armies import army, tile
from tests.benchmarks.bounds import largest_army, largest_band
from tests.lists import member, warband
from tests.player import pdf_pages, soup, words


def with_effect(note):
    pack = {"id": "p", "name": "P", "options": [{"id": "ru-grenade", "effect": note}]}
    return army("ussr", "ru-volga ru-grenade", packs=[pack])


HOLDERS = {
    "member": lambda note: warband("germany", member("leutnant*", notes=note)),
    "list": lambda note: warband("germany", "leutnant*", notes=note),
    "tile": lambda note: army("ussr", tile("ru-volga", notes=note)),
    "effect": with_effect,
}


@pytest.fixture
def printed(monkeypatch):
    pages = []
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: pages.append(html) or b"%PDF")
    return pages


@pytest.mark.parametrize("layout", ["roster", "cards"])
@pytest.mark.parametrize("holder", HOLDERS)
def test_no_note_brings_control_characters_or_endless_lines(player, printed, holder, layout):
    for note in ("word " * 100, "Start " + "a\na\ra\u2028a\xada\u202e" * 190):
        player.pdf(player.own(HOLDERS[holder](note)), layout=layout)
    usual, page = printed
    assert "Start" in page
    assert page.count("\n") < usual.count("\n") + MAX_LINES + 20
    assert not {"\r", "\xad", "\u2028", "\u202e"} & set(page)


def test_a_note_of_many_lines_is_printed_whole_and_travels_unchanged(player):
    content = player.pdf(player.own(warband("germany", member("schuetze", notes="a\n" * 990 + "<b>finis"))))
    pages = pdf_pages(content)
    assert (len(pages) <= 3, "<b>finis" in " ".join(pages)) == (True, True)
    assert b"a\\n" * 990 in pypdf.PdfReader(io.BytesIO(content)).attachments["list.json"][0]


@pytest.mark.parametrize("layout", ["roster", "cards"])
@pytest.mark.parametrize("make", [largest_band, largest_army])
def test_sixty_entries_with_the_longest_notes_get_their_pdf(player, printed, make, layout):
    assert player.pdf(player.own(make()), layout=layout) == b"%PDF"


def store_as_an_earlier_release(player, content):
    token = player.own(warband("germany"))
    Revision.objects.update(document=json.dumps(content))
    return token


def test_a_stored_list_of_200_plain_men_gets_its_pdf(player, printed):
    assert player.pdf(store_as_an_earlier_release(player, warband("germany", *["schuetze rifle"] * 200))) == b"%PDF"


@pytest.mark.parametrize(
    "man", [member("schuetze", notes="word " * 1000), member("schuetze" + " knife" * 9)], ids=["notes", "gear"]
)
def test_a_stored_list_that_is_too_long_is_offered_the_print_ready_page(player, printed, man):
    men = [man | {"name": f"Hans {number}"} for number in range(1, 201)]
    token = store_as_an_earlier_release(player, warband("germany", *men))
    assert player.post(f"/l/{token}/print/prepare/").status_code == 204
    refused = player.get(f"/l/{token}/roster.pdf")
    assert (refused.status_code, "too long for a PDF" in words(refused), printed) == (413, True, [])
    assert "Hans 200" in words(player.get(soup(refused).select_one("main a[href*='print/']")["href"]))
