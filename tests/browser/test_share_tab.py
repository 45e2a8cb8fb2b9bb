"""The Share tab's buttons, and a reader's."""

import pytest
from playwright.sync_api import expect

from tests.lists import kampfgruppe


@pytest.mark.parametrize("path", ["links/", ""])
def test_one_tap_copies_a_post_without_the_clipboard_api(open_tab, path):
    tab = open_tab(permissions=["clipboard-read"]).edit(kampfgruppe())
    page, address = tab.page, tab.saved["share_url"]
    page.goto(address + path)
    page.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    for place in ("discord", "whatsapp", "forum"):
        page.click(f"#copy-{place}")
        expect(page.locator(f"#copy-{place}")).to_have_text("Copied")
        assert page.evaluate("real.readText()") == page.request.get(f"{address}{place}.txt?lang=en").text()


def test_a_post_opens_when_the_browser_refuses_to_copy(open_tab):
    tab = open_tab().edit(kampfgruppe())
    tab.page.goto(f"{tab.saved['share_url']}links/")
    tab.page.evaluate("delete Navigator.prototype.clipboard; document.execCommand = () => false; 0")
    tab.page.click("#copy-forum")
    expect(tab.page.locator("pre")).to_contain_text("[*]Leutnant Adler")


def test_the_share_sheet_gets_the_link_or_the_picture(open_tab):
    tab = open_tab().edit(kampfgruppe())
    page, address = tab.page, tab.saved["share_url"]
    page.add_init_script("navigator.canShare = () => true; navigator.share = async (data) => { window.sent = data; }")
    page.goto(f"{address}links/")
    page.click("#open-share-sheet")
    assert page.evaluate("sent.url") == address
    with page.expect_response("**/picture.jpg*") as picture:
        page.click("#send-picture")
    page.wait_for_function("() => sent.files")
    assert picture.value.ok
    assert page.evaluate("createImageBitmap(sent.files[0]).then((image) => image.width)") == 1200
