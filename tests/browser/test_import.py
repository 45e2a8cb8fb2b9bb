import pytest
from playwright.sync_api import expect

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
def test_a_doubtful_word_is_mended_by_a_button_and_a_correction_is_what_is_saved(open_tab, scripts):
    tab = open_tab(390, java_script_enabled=scripts)
    page = tab.page
    page.goto("/import/")
    page.fill("#text", "Hello!\nGermany\nLeutnant (leader): MG\n2 Schützen with rifles")
    page.click("#read")
    expect(page.locator("#outcome")).to_have_text("1 thing to check.")
    expect(page.locator("#line-4 :is(.meaning, .price)")).to_have_text(["2 × Schütze with Rifle", "36"])
    page.click("#line-3 button:text-is('LMG')")
    expect(page.locator("#outcome")).to_have_text("1 line was passed over, and the rest was understood.")

    page.fill("#text", page.input_value("#text").replace("2 Schützen", "3 Shutzen"))
    page.click("#save")
    expect(page.locator(".understood [role=alert]")).to_contain_text("Not saved yet")
    page.fill("#text", page.input_value("#text").replace("3 Shutzen", "4 Schützen"))
    page.click("#save")
    page.wait_for_url("**/edit/")
    assert [man["gear"] for man in tab.stored()["members"]] == [["lmg"], *[["rifle"]] * 4]


def test_back_keeps_the_text_and_a_doubt_already_seen_does_not_hold_up_saving(open_tab):
    page = open_tab(390).page
    page.goto("/import/")
    page.fill("#text", "Germany\nLeutnant (leader): LMG\n2 Shutzen with rifles")
    page.click("#read")
    expect(page.locator(".understood .refusal").first).to_be_visible()
    page.fill("#text", page.input_value("#text").replace("2 ", "3 "))
    page.click("#save")
    page.wait_for_url("**/edit/")
    page.go_back()
    assert "Shutzen with rifles" in page.input_value("#text")


def test_a_line_that_is_no_member_is_removed_by_a_button(open_tab):
    page = open_tab(390).page
    page.goto("/import/")
    page.fill("#text", "Germany\nLeutnant (leader): SMG\nsandwiches: Bob\n2 Schützen with rifles")
    page.click("#read")
    page.get_by_role("button", name="Remove this line").click()
    expect(page.locator("#outcome")).to_have_text("Every word was understood.")
    assert page.input_value("#text") == "Germany\nLeutnant (leader): SMG\n\n2 Schützen with rifles"
