"""A print that is too long to lay out at once."""

import re
from functools import partial

import pytest
from bs4 import BeautifulSoup

from builder.pdf import parts, pool, printing
from builder.pdf.effort import effort
from builder.pdf.printing import PrintOptions
from tests.armies import army, official
from tests.builder.exchange.test_round_trips import read, reading_of
from tests.lists import fifteen, member, warband
from tests.player import pdf_pages, soup


def text_of(html):
    page = BeautifulSoup(html, "html.parser")
    for repeated in page.select("head, thead"):
        repeated.extract()
    return page.get_text(" ").split()


@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize("content", [fifteen(), official(650)], ids=["warband", "army"])
def test_the_parts_hold_every_word_once_and_in_order(content, cards):
    html = reading_of(content).printable.html(PrintOptions(cards=cards), link=None)
    found = list(parts.parts(html, most := effort(html) // 2))
    assert len(found) > 1 and all(effort(part) < most + 3000 for part in found)
    assert [word for part in found for word in text_of(part)] == text_of(html)


def test_a_table_that_goes_on_has_its_headings_again():
    html = reading_of(fifteen()).printable.html(PrintOptions(), link=None)
    tables = [BeautifulSoup(part, "html.parser").select("table.roster") for part in parts.parts(html, 8000)]
    filled = [table for some in tables for table in some if table.tbody]
    assert len(filled) > 1 and all("Pts" in table.thead.text for table in filled)


@pytest.mark.django_db
def test_it_is_one_pdf_whose_pages_follow_on_and_that_gives_back_its_list(player, monkeypatch):
    monkeypatch.setattr(pool, "MOST_AT_ONCE", 0)
    monkeypatch.setattr(parts, "parts", partial(parts.parts, most=15_000))
    content = fifteen(name='Les "Loups" <b>')
    pdf = player.pdf(player.save(content)["id"])
    pages = pdf_pages(pdf)
    assert len(pages) > 1
    assert [re.search(r'Les "Loups" <b> (\d+)$', page)[1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    assert read(pdf).document == reading_of(content).document


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("largest", "larger"),
    [
        (warband("germany", *[member("schuetze" + " knife" * 9)] * 150), {"members": [member("schuetze")]}),
        (army("ussr", *["ru-volga" + " ru-grenade" * 14] * 100), {"tiles": [{"tile": "ru-volga"}]}),
    ],
    ids=["warband", "army"],
)
def test_past_1500_pieces_there_is_the_print_ready_page_alone(player, monkeypatch, largest, larger):
    printed = []
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: printed.append(html) or b"%PDF")
    token = player.save(largest | {field: largest[field] + more for field, more in larger.items()})["id"]
    assert player.post(f"/l/{token}/print/prepare/").status_code == 204
    refused = player.get(f"/l/{token}/roster.pdf")
    assert (refused.status_code, printed) == (413, [])
    assert player.get(soup(refused).select_one("main a[href*='print/']")["href"]).status_code == 200
    assert player.pdf(player.save(largest)["id"]) == b"%PDF"
