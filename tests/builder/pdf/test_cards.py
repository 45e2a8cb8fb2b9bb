import io
import re

import pypdf
import pytest
from django.conf import settings
from django.utils import translation

from builder.pdf.cards import PHOTO_HEIGHTS, SILHOUETTE_HEIGHTS
from builder.pdf.photos import embed_photo
from builder.pdf.printing import PrintOptions, roster
from builder.pdf.worker import Renderer
from tests.armies import army, official
from tests.builder.pdf.crowded import TALLEST, crowded_army, crowded_band, noisy_jpeg, with_photo
from tests.lists import fifteen, kampfgruppe, loaded, sheet, warband
from tests.player import soup, words

STATIC = settings.STATICFILES_DIRS[0]


def cards(player, content):
    page = soup(player.get(f"/l/{player.own(content)}/print/?layout=cards"))
    return page, [" ".join(card.text.split()) for card in page.select(".cut-out td")]


def second_round():
    return official(650) | {"round": 2, "set_aside": [{"piece": "ru-hmg-group"}, {"piece": "ru-grenade"}]}


@pytest.mark.parametrize("content", [second_round(), official(650), fifteen(stash=[{"item": "rifle"}])])
def test_the_cards_add_up_to_their_heading(player, content):
    page, _cards = cards(player, content)
    prices = [int(price.text or 0) for price in page.select(".head .price")]
    assert sum(prices) == int(page.select_one(".points").text.split()[0])


def test_pieces_set_aside_have_a_card(player):
    last = cards(player, second_round())[1][-1]
    assert all(text in last for text in ("50Set aside, and still paid for", "45 HMG Group", "5 Grenade"))


def test_the_stars_on_the_cards_are_the_armys_orders(player):
    stars = "".join(cards(player, official(650))[1]).count("★")
    assert stars == sheet(official(650)).force.orders["numbered"]
    _cover, tile = cards(player, army("ussr", "ru-volga ru-hmg-group"))[1]
    assert ("HMG Group ★" in tile, tile.count("☆")) == (True, 1)


def test_a_soldiers_card_has_a_large_silhouette_his_wounds_and_his_experience(player):
    band = kampfgruppe(stage="campaign")
    band["members"][2]["record"] = {"experience": 3}
    klein = cards(player, band)[0].select(".cut-out td")[3]
    portrait = klein.select_one(".portrait")
    assert int(portrait["class"][1].removeprefix("high-")) > 90
    assert "lee-enfield" in portrait.img["src"]
    assert portrait.text.split() == ["Wounds", "□", "Experience", "3"]
    assert klein.text.count("Experience") == 1


def test_the_stylesheet_has_every_height_of_portrait():
    rules = re.findall(r"\.high-(\d+) \{ font-size: \1pt", (STATIC / "css/print.css").read_text("utf-8"))
    assert set(map(int, rules)) == {*PHOTO_HEIGHTS, *SILHOUETTE_HEIGHTS}


def test_a_full_card_still_has_his_wounds_and_his_experience(player):
    assert all("Wounds □" in card and "Experience" in card for card in cards(player, fifteen())[1][1:])


def test_cards_hold_weapon_figures_rule_summaries_and_the_stash(player):
    _page, (_cover, adler, weber, *_others, stash) = cards(player, kampfgruppe(stash=[{"item": "rifle"}] * 2))
    assert ("Leader. Friends within" in adler, "True Grit" in adler) == (True, True)
    assert "LMG 32” · S4 · large template · move lost: all · melee −1 / −1 · Heavy weapon" in weber
    assert "2 × Rifle 30” · S4 · 1 shot" in stash


def test_a_well_armed_band_needs_nothing_after_its_cards(player):
    assert cards(player, fifteen())[0].select(".continued") == []


def test_a_plain_band_of_eight_takes_one_page_and_has_each_rule_on_a_card(player):
    band = warband("germany", "leutnant* smg", "unteroffizier smg", *["schuetze rifle"] * 6)
    page, texts = cards(player, band)
    assert all(any(rule.text in card.text for card in page.select("td")) for rule in sheet(band).rules)
    assert not any("Germany" in text for text in texts[1:])
    assert len(pypdf.PdfReader(io.BytesIO(player.pdf(player.own(band), layout="cards"))).pages) == 1


def test_a_rule_that_no_card_has_room_for_follows_the_cards(player):
    page, _texts = cards(player, crowded_band())
    assert page.select(".left-over .rule")
    assert all(rule.text in page.text for rule in sheet(crowded_band()).rules)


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
@pytest.mark.parametrize("photos", [False, True])
@pytest.mark.parametrize("content", [fifteen, crowded_band, crowded_army, second_round])
def test_no_card_outgrows_its_sleeve(content, photos, language):
    renderer, band = Renderer(STATIC), with_photo(content(), "a" * 32)
    addresses = {"a" * 32: embed_photo(noisy_jpeg())} if photos else {}
    with translation.override(language):
        printable = roster(loaded(band)[0], sheet(band), addresses)
        html = printable.html(PrintOptions("letter", cards=True), link="http://testserver/")
    assert html.count("data:image/jpeg") == photos * (1 + len(loaded(band)[1].entries))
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
