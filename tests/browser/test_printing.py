import pypdfium2
import pytest

from tests.builder.pdf.crowded import TALLEST, crowded_army, crowded_band
from tests.lists import fifteen, kampfgruppe

PREPARE = "**/print/prepare/*"


def test_the_box_has_the_pdf_made_once_edits_are_saved_and_again_for_other_options(open_tab):
    tab, asked = open_tab().edit(kampfgruppe()), []
    page = tab.page
    page.on("request", lambda request: "/prepare/" in request.url and asked.append(request.url.partition("?")[2]))
    tab.settle()
    held = []
    page.route("**/edit/", lambda route: held.append(route) if route.request.method == "POST" else route.fallback())
    with page.expect_request(lambda request: request.method == "POST"):
        page.fill("[name^='set:rename']", "Sturm")
        page.press("[name^='set:rename']", "Enter")
    page.click("#open-print")
    page.select_option("#print-box [name=paper]", "letter")
    with page.expect_response(PREPARE) as prepared:
        held[0].fallback()
    assert prepared.value.status == 204
    with page.expect_response(lambda response: "/prepare/" in response.url and "cards" in response.url):
        page.select_option("#print-box [name=layout]", "cards")
    # The editor may say twice that all is saved, and the same PDF is then asked for again.
    assert list(dict.fromkeys(asked)) == ["lang=en&paper=letter&layout=roster", "lang=en&paper=letter&layout=cards"]
    assert "1. Adler" in tab.download_pdf("#print-box .primary")


def test_a_reader_has_it_made_by_opening_the_box(open_tab):
    page = open_tab().page
    page.goto(f"/l/{open_tab().own(kampfgruppe()).saved['id']}/")
    with page.expect_response(PREPARE) as prepared:
        page.evaluate("document.getElementById('print-box').showPopover()")
    assert prepared.value.status == 204


@pytest.mark.parametrize("content", [fifteen, crowded_band, crowded_army])
def test_no_card_outgrows_its_sleeve_in_a_browser(open_tab, content):
    tab = open_tab().own(content())
    for language in ("en", "fr"):
        tab.page.goto(f"/l/{tab.saved['id']}/print/?layout=cards&lang={language}")
        tab.page.evaluate("document.fonts.ready")
        heights = tab.page.eval_on_selector_all(".cut-out td", "cards => cards.map(card => card.offsetHeight)")
        assert 80 < max(heights) * 25.4 / 96 < TALLEST
        assert tab.page.evaluate("[...document.images].every(image => image.naturalWidth)")


def test_a_browser_fits_on_one_letter_page_what_it_fits_on_one_a4_page(open_tab):
    def print_first(count, paper):
        left_out = "".join(f"&without=m{number}" for number in range(count + 1, 16))
        tab.page.goto(f"/l/{tab.saved['id']}/print/?paper={paper}{left_out}")
        tab.page.evaluate("document.fonts.ready")
        return pypdfium2.PdfDocument(tab.page.pdf(prefer_css_page_size=True))

    tab = open_tab().own(fifteen())
    most = next(count for count in range(6, 16) if len(print_first(count + 1, "a4")) > 1)
    assert [page.get_size() for page in print_first(most, "letter")] == [(612, 792)]
