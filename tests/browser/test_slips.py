"""Double taps, second tabs and second devices."""

from playwright.sync_api import expect

from tests.browser.test_play import start, wound, wounds
from tests.lists import kampfgruppe

PASSWORD = "a long wait on the Volga"


def fill_sign_up(page, name):
    page.goto("/account/sign-up/")
    for field, text in (("username", name), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={field}]", text)


def sign_up_beside(tab, name):
    other = tab.page.context.new_page()
    fill_sign_up(other, name)
    other.click("main form button")
    other.wait_for_url("/")
    other.close()


def rename(tab, name):
    tab.type("[name='set:rename']", name)
    assert tab.stored()["name"] == name


def test_a_double_tap_on_sign_up_ends_signed_in(open_tab):
    page = open_tab(390, service_workers="allow").edit(kampfgruppe()).page
    fill_sign_up(page, "twice")
    page.evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 60); }", page.query_selector("main form button")
    )
    expect(page).to_have_url("/", timeout=30_000)
    expect(page.locator("main")).to_contain_text("Kampfgruppe Adler")
    page.goto("/account/")
    expect(page.locator("main")).to_contain_text("twice")


def test_the_editor_and_its_menu_outlive_a_sign_in(open_tab):
    tab = open_tab().edit(kampfgruppe())
    sign_up_beside(tab, "editing")
    rename(tab, "Still mine")
    tab.click("#open-menu", "#copy")
    expect(tab.page.locator("main")).to_contain_text("Still mine, variant 2")


def test_a_game_outlives_a_sign_in(open_tab):
    tab = open_tab(390)
    page = start(tab, kampfgruppe())
    before = int(wounds(page, 1).inner_text())
    sign_up_beside(tab, "playing")
    tab.click(wound(1))
    page.reload()
    expect(wounds(page, 1)).to_have_text(str(before - 1))


def test_an_open_editor_follows_its_reissued_share_link(open_tab):
    phone, laptop = open_tab(390).edit(kampfgruppe()), open_tab().page
    laptop.goto(phone.saved["edit_url"])

    def reissue():
        laptop.goto(f"/l/{phone.saved['id']}/links/")
        laptop.click("section:has(#share-url) [name=reissue]")
        laptop.click("#sure")
        return laptop.input_value("#share-url")

    link = reissue()
    rename(phone, "Still mine")
    assert phone.page.url.startswith(link)
    assert phone.saved["id"] not in phone.page.content()
    link = reissue()
    phone.page.click("#tab-share")
    expect(phone.page.locator("#share-url")).to_have_value(link)


def test_a_form_sent_again_after_back_is_no_double_tap(open_tab):
    tab = open_tab(service_workers="allow").edit(kampfgruppe())
    rename(tab, "Second")
    tab.page.goto(f"/l/{tab.saved['id']}/history/1/")
    for _ in range(2):
        tab.click("main form button")
        assert tab.stored()["name"] == "Kampfgruppe Adler"
        rename(tab, "Again")
        tab.page.go_back()
