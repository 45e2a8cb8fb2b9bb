"""A roster takes no more pages on Letter paper than on A4."""

import pypdfium2
import pytest
from django.utils import translation

from builder.pdf.printing import PrintOptions, roster
from rules.games import GAMES
from tests.armies import official
from tests.events import Evening
from tests.lists import cases, loaded, member, sheet, warband
from tests.seeds import sample


def pages(content, paper, language):
    with translation.override(language):
        pdf = roster(loaded(content)[0], sheet(content)).pdf(PrintOptions(paper), link="http://testserver/")
    return len(pypdfium2.PdfDocument(pdf))


def first_men(count):
    """A legal band whose every man takes a row."""
    men = [
        member("schuetze rifle", name=f"{number} {'Wolf ' * 9}", notes="A long note. " * 6)
        for number in range(1, count)
    ]
    return warband("germany", "leutnant* smg", *men, budget=500)


def longest_on_one_a4_page(language):
    """A band that one more man would push on to a second page."""
    count = next(count for count in range(8, 16) if pages(first_men(count), "a4", language) > 1)
    return first_men(count - 1)


@pytest.mark.seeded
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_roster_takes_no_more_pages_on_letter(language):
    ready_made = [
        {"format": 1, "game": game.id} | starter.content()
        for game in GAMES.values()
        for starter in game.read_fixtures().starters
    ]
    others = [case["list"] for case in cases("stalingrad")]
    chosen = [*sample(ready_made, 4, language), *sample(others, 2, language), official(650)]
    for content in [*chosen, longest_on_one_a4_page(language)]:
        assert pages(content, "letter", language) <= pages(content, "a4", language)


@pytest.mark.django_db
def test_an_events_sixteen_lists_take_sixteen_letter_pages():
    evening, band = Evening(budget=500), longest_on_one_a4_page("en")
    for number in range(16):
        assert evening.enter(f"Player {number}", band).status_code == 201
    pdf = evening.organiser.get(f"{evening.desk}lists.pdf", {"paper": "letter"}).content
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [(612, 792)] * 16
