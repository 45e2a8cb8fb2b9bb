import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.lists import warband


def scan(page, picture):
    page.locator(".secret-code").screenshot(path=picture)
    return zxingcpp.read_barcode(Image.open(picture)).text


def test_a_league_with_no_accounts_plays_on_at_another_host_name(open_tab, site, tmp_path):
    moved = site.replace("127.0.0.1", "localhost")
    organiser = open_tab()
    desk = organiser.page
    desk.goto("/event/warband/")
    desk.fill("[name=name]", "Winter league")
    desk.select_option("[name=pairing]", "league")
    desk.click("#create")
    invitation, public = desk.input_value("#join-url"), desk.input_value("#public-url").replace(site, moved)
    desk.click("#key-offer a")
    organisers_key = desk.input_value("#key-code")

    def enter(name):
        tab = open_tab(390).own(warband("germany", "leutnant* smg", *["schuetze rifle"] * 4, name=f"{name}’s band"))
        tab.page.goto(invitation)
        tab.page.fill("[name=player]", name)
        for button in ("#join", "[name=list]", "#take-step", ".to-league"):
            tab.page.click(button)
        return tab

    tabs = enter("Ada"), enter("Boris")
    ada, boris = (tab.page for tab in tabs)
    ada.click("#key-offer a")
    adas_link = scan(ada, tmp_path / "key.png")
    assert tabs[0].blemishes() == []

    # At the new name, no browser has a cookie. The organiser types his key, and Ada pastes her old QR code's link.
    for page, key in ((desk, organisers_key.lower()), (ada, adas_link)):
        page.goto(public)
        page.click("#lost-seat a")
        page.fill("[name=code]", key)
        page.click("#use-key")
        expect(page).to_have_url(public)
    desk.click("text=Organiser’s desk")
    desk.click(".entrants li:has-text('Boris') .hand-back")
    boris.goto(scan(desk, tmp_path / "seat.png"))
    boris.click("#claim")
    expect(boris.locator("#band-elsewhere")).to_be_visible()
    assert tabs[1].blemishes() == []

    boris.click("#propose")
    ada.reload()
    ada.click("[name=accept]")
    ada.click("[id^=scores] summary")
    ada.fill("[name=first]", "1")
    ada.fill("[name=second]", "3")
    ada.click("[id^=report]")
    expect(ada.locator("#mine")).to_contain_text("Waiting for your opponent")
    boris.reload()
    boris.click("[id^=confirm]")
    expect(boris.locator(".ladder a")).to_have_text(["Ada", "Boris"])
    ada.click("#to-campaign")
    expect(ada.locator("#waiting")).to_contain_text("3–1 against Boris")

    new_phone = open_tab(390).page
    new_phone.goto(adas_link)
    expect(new_phone).to_have_url(f"{site}/account/use-key/")
    new_phone.click("#use-key")
    expect(new_phone.locator(".list-rows").first).to_contain_text("Ada’s band")


def test_an_editor_opened_with_no_cookie_offers_the_key_and_a_share_link_does_not(open_tab):
    editor = open_tab().edit(warband("germany", "leutnant* smg")).page
    editor_address = editor.url
    editor.goto("/account/key/")
    key = editor.input_value("#key-code")
    page = open_tab(390).page
    page.goto(editor_address.removesuffix("edit/"))
    expect(page.locator("#read-only")).to_be_hidden()
    page.goto(editor_address)
    page.click("#read-only a")
    page.fill("[name=code]", key)
    page.click("#use-key")
    expect(page).to_have_url(editor_address)
