import re

import pytest
from django.conf import settings
from django.utils import translation

from builder.pdf.printing import PrintOptions, roster
from builder.pdf.worker import Renderer
from tests.builder.pdf.crowded import TALLEST, crowded_army, crowded_band
from tests.lists import fifteen, kampfgruppe, loaded, sheet
from tests.player import soup, words

STATIC = settings.STATICFILES_DIRS[0]


def cards(player, content):
    page = soup(player.get(f"/l/{player.own(content)}/print/?layout=cards"))
    return page, [" ".join(card.text.split()) for card in page.select(".cut-out td")]


def test_cards_hold_weapon_figures_rule_summaries_and_the_stash(player):
    _page, (_cover, adler, weber, *_others, stash) = cards(player, kampfgruppe(stash=[{"item": "rifle"}] * 2))
    assert "True Grit. Re-rolls" in adler
    assert "LMG 32” · S4 · large template · move lost: all · melee −1 / −1 · Heavy weapon" in weber
    assert "2 × Rifle 30” · S4 · 1 shot" in stash


def test_a_well_armed_band_needs_nothing_after_its_cards(player):
    assert cards(player, fifteen())[0].select(".continued") == []


def test_cards_wear_their_factions_colour_and_pictures(player):
    page, _cards = cards(player, kampfgruppe())
    assert page.select(".cut-out.wears-field-grey")
    pictures = {re.search(r"([\w-]+)\.svg", image["src"])[1] for image in page.select("img.picture")}
    assert {"shield", "mp-40", "lee-enfield"} <= pictures
    assert all(player.get(image["src"]).status_code == 200 for image in page.select("img.picture"))


def test_prints_and_pages_agree_on_the_factions_colours():
    def colours(name):
        return re.findall(r"\.wears-([\w-]+) \{ [\w-]+: (#\w+)", (STATIC / "css" / name).read_text("utf-8"))

    assert colours("print.css") == colours("pictures.css") != []


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("content", [fifteen, crowded_band, crowded_army])
def test_no_card_outgrows_its_sleeve(content, language):
    renderer, band = Renderer(STATIC), content()
    with translation.override(language):
        html = roster(loaded(band)[0], sheet(band)).html(PrintOptions("letter", cards=True), link="http://testserver/")
    page = renderer.html(string=html, base_url=renderer.base_url, url_fetcher=renderer.fetcher)
    pages = page.render(stylesheets=renderer.stylesheets, font_config=renderer.fonts).pages
    rows = [box for page in pages for box in page._page_box.descendants() if box.element_tag == "tr"]
    assert 80 < max(row.height for row in rows) * 25.4 / 96 < TALLEST


def test_what_does_not_fit_follows_the_cards(player):
    band = crowded_band()
    page = player.get(f"/l/{player.own(band)}/print/?layout=cards&appendix=0")
    texts = [" ".join(card.text.split()) for card in soup(page).select(".cut-out td")]
    rests = [" ".join(rest.text.split()) for rest in soup(page).select(".continued")]
    whole = [text + rests.pop(0) if "Continued after the cards." in text else text for text in texts]
    computed = sheet(band)
    assert (rests, whole != texts) == ([], True)
    assert all(rule in whole[0] for rule in computed.heading.house_rules)
    for card, text in zip(computed.cards, whole[1:], strict=False):
        assert all(part.name in text for part in card.outfit.gear + card.outfit.rules + card.outfit.tracks)
        assert card.notes in text
    assert all(name in whole[-1] for name in computed.stash)
    assert "Short list note" in words(page)
