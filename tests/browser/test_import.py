import pytest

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
