import pytest
from playwright.sync_api import expect

from tests.browser.test_play import cut_network
from tests.builder.exchange.test_importing import TABLE, TYPED

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "list.csv"));
  document.querySelector("#text").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.mark.parametrize(("width", "locale"), [(390, "fr"), (1280, "en")])
def test_drop_a_file_and_save_it(open_tab, width, locale):
    tab = open_tab(width, locale)
    tab.page.goto("/import/")
    tab.page.evaluate(DROP, TABLE)
    assert "Ivanov" in tab.page.inner_text(".understood")
    assert tab.blemishes() == []
    tab.page.click("#save")
    tab.page.wait_for_url("**/edit/")
    assert tab.stored()["faction"] == "ussr"


def test_paste_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto("/import/")
    tab.page.fill("#text", TYPED)
    tab.page.click("#read")
    tab.page.click("#save")
    tab.page.wait_for_url("**/edit/")
    assert len(tab.stored()["members"]) == 4


@pytest.mark.parametrize("scripts", [True, False])
def test_a_doubtful_word_is_mended_by_a_button_and_a_correction_is_shown_before_it_is_saved(open_tab, scripts):
    tab = open_tab(390, java_script_enabled=scripts)
    page = tab.page
    page.goto("/import/")
    page.fill("#text", "Hello!\nGermany\nLeutnant (leader): MG\n2 Schützen with rifles")
    page.click("#read")
    expect(page.locator("#outcome")).to_have_text("1 line to check.")
    expect(page.locator("#line-4 summary :is(.meaning, .price)")).to_have_text(["2 × Schütze with Rifle", "36"])
    page.click("#line-3 button:text-is('LMG')")
    expect(page.locator("#outcome")).to_have_text("1 line was passed over, and the rest was understood.")

    page.fill("#text", page.input_value("#text").replace("2 Schützen", "4 Schützen"))
    page.click("#save")
    expect(page.locator(".understood [role=alert]")).to_contain_text("Not saved yet")
    page.click("#save")
    page.wait_for_url("**/edit/")
    assert [man["gear"] for man in tab.stored()["members"]] == [["lmg"], *[["rifle"]] * 4]


def read(tab, text):
    tab.page.goto("/import/")
    tab.page.fill("#text", text)
    tab.page.click("#read")
    return tab.page


def test_back_keeps_the_text_and_the_choices_and_a_doubt_does_not_hold_up_saving(open_tab):
    page = read(open_tab(390), "Germany\nLeutnant (leader): LMG\n2 Shutzen with rifles\nGefreiter: SMG")
    page.click("#line-4 summary")
    page.click("#line-4-nothing")
    page.click("#save")
    page.wait_for_url("**/edit/")
    page.go_back()
    assert "Shutzen with rifles" in page.input_value("#text")
    page.click("#read")
    expect(page.locator("#line-4 .meaning")).to_have_text("Your choice Passed over")


def test_a_tap_by_keyboard_moves_nothing_and_is_taken_back(open_tab):
    men = "Schütze: rifle\n" * 12
    page = read(open_tab(390), f"Germany - 400\nLeutnant (leader): SMG\n{men}Gefreiter: MG\nSchütze: rifle")
    page.click("#next-doubt")
    nothing = page.locator("#line-15-nothing")
    place = nothing.bounding_box()["y"]
    nothing.press("Enter")
    expect(nothing).to_have_attribute("aria-pressed", "true")
    expect(nothing).to_be_focused()
    assert nothing.bounding_box()["y"] == pytest.approx(place, abs=1)
    page.press("#line-15-undo", "Enter")
    expect(page.locator("#outcome")).to_have_text("1 line to check.")
    expect(page.locator("#line-15 summary")).to_be_focused()


def test_a_tap_with_no_network_loses_nothing(open_tab):
    page = read(open_tab(390), "Germany\nLeutnant (leader): MG")
    page.fill("#text", "Germany\nLeutnant (leader): MG\nSchütze: rifle")
    page.context.set_offline(True)
    page.click("#line-2 button:text-is('LMG')")
    expect(page.locator("#unreached")).to_be_visible()
    page.context.set_offline(False)
    page.click("#line-2 button:text-is('LMG')")
    expect(page.locator("#text")).to_have_value("Germany\nLeutnant (leader): LMG\nSchütze: rifle")


def test_reading_and_saving_with_no_network_keep_the_page(open_tab):
    page = open_tab(390, service_workers="allow").page
    page.goto("/import/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.fill("#text", "Germany\nLeutnant (leader): SMG")
    for button, then in (("#read", "#save"), ("#save", "#editor")):
        cut_network(page)
        page.locator(button).evaluate("(button) => button.click()")
        expect(page.locator("#unreached")).to_be_visible()
        expect(page.locator("#text")).to_have_value("Germany\nLeutnant (leader): SMG")
        cut_network(page, cut=False)
        page.keyboard.press("Escape")
        page.click(button)
        expect(page.locator(then)).to_be_visible()


MISREAD = """Britain
Sniper Alley
Lieutenant Hale (leader): SMG
Sgt Pike, sniper
Corporal: rifle
I might add a grenade
Total: 131 pts"""


@pytest.mark.parametrize("scripts", [True, False])
def test_a_misread_list_is_mended_in_taps(open_tab, scripts):
    tab = open_tab(390, java_script_enabled=scripts)
    page = read(tab, MISREAD)

    def line(number):
        if page.get_attribute(f"#line-{number} details", "open") is None:
            page.click(f"#line-{number} summary")
        return page.locator(f"#line-{number}")

    line(2).get_by_role("button", name="Title").click()
    expect(page.locator("#line-2-undo")).to_be_in_viewport()
    line(4).get_by_role("button", name="Sergeant · Sniper").click()
    expect(page.locator("#line-4-undo")).to_be_in_viewport()
    line(6).get_by_role("button", name="Gear for the line above").click()
    expect(page.locator("#line-6-undo")).to_be_in_viewport()
    expect(page.locator("#outcome")).to_have_text("1 line to check.")
    line(5).get_by_label("How many").select_option(label="2")
    if not scripts:
        line(5).get_by_role("button", name="Read again").click()
    expect(page.locator("#outcome")).to_have_text("Every word was understood.")
    assert page.input_value("#text") == MISREAD

    page.click("#save")
    page.wait_for_url("**/edit/")
    stored = tab.stored()
    assert stored["name"] == "Sniper Alley"
    assert [(man["profile"], man.get("gear", [])) for man in stored["members"]] == [
        ("lieutenant", ["smg"]),
        ("sergeant", []),
        ("sniper", []),
        *[("corporal", ["rifle", "grenade"])] * 2,
    ]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_word_like_no_known_one_is_mended_from_a_menu(open_tab, scripts):
    page = open_tab(390, java_script_enabled=scripts).page
    page.goto("/import/")
    page.fill("#text", "Germany\nLeutnant (leader): SMG\nSchütze: rifle, 2 pineapples")
    page.click("#read")
    page.select_option("#line-3 .more-choices", label="Smoke grenade")
    if not scripts:
        page.click("#line-3 .no-script")
    expect(page.locator("#line-3 .meaning")).to_contain_text("Schütze with Rifle, 2 × Smoke grenade")
