from playwright.sync_api import expect

from tests.armies import army
from tests.lists import warband


def test_mending_a_list_by_its_first_fixes(open_tab):
    tab = open_tab(390).edit(warband("germany", "feldwebel smg bayonet", "gefreiter lmg", "schuetze sabre", budget=90))
    assert tab.blemishes() == []
    tab.click("#entry-m2-toggle", ".pane .fixes button", "#close-panel")
    assert tab.stored()["members"][1]["loader"] == "m3"
    for _ in range(8):
        if tab.page.locator("#verdict .fixes").count():
            tab.click("#verdict .fixes button")
    expect(tab.page.locator("#score .seal")).to_have_text("Legal")
    tab.click("#undo")
    expect(tab.page.locator("#score .seal")).to_contain_text("Not legal")


def test_completing_an_army(open_tab):
    tab = open_tab(390, "fr").edit(army("germany", "ge-pzgr-2 ge-2-mortar"))
    for selector in ("#complete", "text=Blindés", "#others"):
        tab.page.click(selector)
    expect(tab.page.locator(".proposals .box")).to_have_count(3)
    assert tab.blemishes() == []
    tab.click(".proposals button >> nth=1")
    expect(tab.page.locator("#score")).to_have_text("250/250 Valide")
    expect(tab.page.locator("#entry-t1-slot-1")).to_contain_text("Mortar Group")


def test_going_back_to_take_another_proposal(open_tab):
    tab = open_tab(390).edit(warband("germany", "feldwebel* smg"))
    tab.page.goto(tab.page.url.replace("/edit/", "/complete/"))
    lists = []
    for number in (0, 1, 0):
        tab.page.click(f".proposals button >> nth={number}")
        tab.page.wait_for_url("**/edit/")
        lists.append(tab.stored())
        tab.page.go_back()
        expect(tab.page.locator(".proposals .box")).to_have_count(3)
    assert lists[0] == lists[2] != lists[1]
    tab.page.reload()
    expect(tab.page.locator("main")).to_contain_text("will replace the one")
    assert tab.blemishes() == []
