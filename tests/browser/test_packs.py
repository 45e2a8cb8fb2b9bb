import json

import pytest
from playwright.sync_api import expect

from tests.lists import kampfgruppe


def fill(page, **fields):
    for name, value in fields.items():
        control = page.locator(f"main [name={name}]")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def test_a_new_tile_band_and_option_reach_a_stranger(open_tab):
    tab = open_tab(390)
    page = tab.page
    page.goto("/packs/")
    page.click("[value=stalingrad]")
    pack = page.url
    page.goto(f"{pack}rows/tiles/?id=ge-pzgr-2")
    page.uncheck("[name=doubts_0]")
    assert tab.blemishes() == []
    page.click("#save")
    expect(page.locator("#saved")).to_contain_text("Opening 1")
    assert tab.blemishes() == []
    page.click("text=Add a band")
    fill(page, name="Marines", colour_1="Blue", pattern="Bars")
    expect(page.locator("#preview .stripe.c1-blue.double").first).to_be_visible()
    page.click("#save")
    page.click("text=Add a tile")
    fill(page, name="Naval Infantry", cost="60", orders="2", units="3 x Sailors", size_0="Large", band_0_0="Marines")
    expect(page.locator("#preview .cardboard")).to_contain_text("Marines")
    assert tab.blemishes() == []
    page.click("#save")
    page.click("text=Add an option")
    fill(page, name="Gunboat", size="Large", band="Marines", cost="45")
    expect(page.locator("#preview")).to_contain_text("Fits: Naval Infantry (1)")
    page.click("#save")
    assert tab.blemishes() == []

    tab.click("[name=faction][value=ussr]", "button.take:has-text('Naval Infantry')")
    tab.page.press(".wares button.take", "Enter")
    expect(page.locator("#score")).to_have_text("105/250 Legal house rules")
    reader = open_tab(390).page
    reader.goto(tab.share_link())
    expect(reader.locator(".cardboard")).to_contain_text("Gunboat")
    expect(reader.locator(".house-rules")).to_have_text("House pieces: My house pieces")


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale", "scheme"), [(360, "fr", "light"), (1280, "en", "dark")])
def test_a_lists_other_pages_are_accessible_and_fit_the_screen(open_tab, width, locale, scheme):
    tab = open_tab(width, locale, color_scheme=scheme).edit(kampfgruppe(name="W" * 100))
    tab.click("#entry-m4-more")
    here = tab.saved["share_url"]
    tab.page.goto(f"{here}links/")
    tab.page.click("[name=freeze]")
    for path in (
        *(here + page for page in ("links/", "history/", "history/1/", "packs/")),
        "/bin/",
        "/account/",
        "/account/sign-up/",
    ):
        tab.page.goto(path)
        assert tab.blemishes() == [], path


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale"), [(390, "fr"), (1280, "en")])
def test_the_editor_updates_a_changed_pack_and_an_older_file_asks_first(open_tab, tmp_path, width, locale):
    tab = open_tab(width, locale)
    page = tab.page
    page.goto("/packs/")
    page.click("[value=warband]")
    pack = page.url
    (older := tmp_path / "pack.json").write_bytes(page.request.get(f"{pack}pack.json").body())
    page.click("[name=faction][value=germany]")
    page.wait_for_url("**/edit/**")
    editor = page.url.partition("?")[0]
    page.goto(f"{pack}rows/weapons/")
    fill(page, name="MG 42", range='18"')
    expect(page.locator("#preview").get_by_text("18”", exact=True)).to_be_visible()
    page.click("#save")

    page.goto("/packs/")
    page.set_input_files("[name=file]", older)
    page.click("form:has([name=file]) button")
    expect(page.locator("#lost")).to_contain_text("MG 42")
    assert tab.blemishes() == []
    page.click("[value=merge]")
    expect(page.locator("#weapons")).to_contain_text("MG 42")

    for address in (
        editor.replace("edit/", "packs/"),
        editor.replace("edit/", "packs/rows/weapons/?id=lmg"),
        f"{editor}?open=",
    ):
        page.goto(address)
        assert tab.blemishes() == [], address
    page.click("#pack-updates button")
    expect(page.locator("#pack-updates")).to_be_empty()


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("width", "locale"), [(390, "fr"), (1280, "en")])
def test_a_clash_is_shown_and_chosen_and_a_replacement_is_undone(open_tab, tmp_path, width, locale):
    held = {"id": "club", "name": "Club", "weapons": [{"id": "lmg", "price": 20}, {"id": "smg", "price": 9}]}
    mine = held | {"weapons": [{"id": "lmg", "price": 22}, {"id": "mg42", "name": "MG 42"}]}
    tab = open_tab(width, locale).edit(kampfgruppe(packs=[held]))
    page, editor = tab.page, tab.page.url
    (file := tmp_path / "pack.json").write_text(json.dumps({"format": 1, "game": "lotow-ww2", "pack": mine}))
    page.goto("/packs/")
    page.set_input_files("[name=file]", file)
    page.click("form:has([name=file]) button")
    pack = page.url

    page.goto(editor)
    page.click("#pack-updates button")
    expect(page.locator("#changed1")).to_contain_text("20 → 22")
    assert tab.blemishes() == []
    page.check("#changed1 input")
    page.click("[name=use]")
    expect(page.locator("#pack-updates")).to_be_empty()

    page.goto(f"{tab.saved['share_url']}packs/")
    page.click("[name=keep]")
    assert tab.blemishes() == []
    page.click("[value=replace]")
    expect(page.locator("#weapons li")).to_have_count(3)
    assert tab.blemishes() == []
    page.click("#undo")
    expect(page.locator("#weapons li")).to_have_count(2)

    other = page.context.new_page()
    for one in (page, other):
        one.goto(f"{pack}rows/weapons/?id=mg42")
    fill(other, price="30", range="24")
    other.click("#save")
    fill(page, price="31")
    page.click("#save")
    expect(page.locator("form .errorlist")).to_contain_text("30")
    assert (page.input_value("[name=price]"), page.input_value("[name=range]")) == ("31", "24")
    assert tab.blemishes() == []
