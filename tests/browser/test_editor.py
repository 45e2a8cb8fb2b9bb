"""What makes the warband editor quick: few taps, little scrolling, and no waiting for the server."""

import pytest
from playwright.sync_api import expect

from tests.lists import fifteen, kampfgruppe, member, warband


class Thumb:
    """Taps as a player does, scrolling no further than it must, and counts both."""

    def __init__(self, tab):
        self.tab, self.taps, self.scrolled = tab, 0, 0

    def tap(self, *selectors):
        for selector in selectors:
            control = self.tab.page.locator(selector)
            self.scrolled += control.evaluate(
                """control => {
                    const top = control.getBoundingClientRect().top;
                    control.scrollIntoView({block: "nearest"});
                    return Math.abs(control.getBoundingClientRect().top - top);
                }"""
            )
            box = control.bounding_box()
            # Slower than a double tap. A tap by position misses a control that something covers.
            self.tab.page.wait_for_timeout(400)
            self.tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.taps += 1
            self.tab.settle()


def phone(open_tab, width=390, height=844, **options):
    tab = open_tab(width, **options)
    tab.page.set_viewport_size({"width": width, "height": height})
    return tab


def test_nine_armed_men_in_sixteen_taps_and_one_screen_of_scrolling(open_tab):
    tab = phone(open_tab, has_touch=True)
    tab.page.goto("/")
    thumb = Thumb(tab)
    thumb.tap("form[action*=warband] [name=blank][value=germany]")
    thumb.tap("#recruit-feldwebel-smg", "#recruit-gefreiter-smg", *["#recruit-schuetze-rifle"] * 6)
    thumb.tap("#support summary", "#recruit-schuetze-automatic-rifle", "#close-panel")
    thumb.tap("#entry-m1-toggle", "#pick-grenade-0", "#pick-grenade-1")

    expect(tab.page.locator("#score")).to_have_text("200/200 Legal")
    assert [(man["profile"], *man["gear"]) for man in tab.stored()["members"]] == [
        ("feldwebel", "smg", "grenade", "grenade"),
        ("gefreiter", "smg"),
        *[("schuetze", "rifle")] * 6,
        ("schuetze", "automatic-rifle"),
    ]
    assert thumb.taps <= 16
    assert thumb.scrolled <= 844


def rows_in_view(tab):
    return tab.page.evaluate(
        """() => {
            const dock = document.querySelector(".dock").getBoundingClientRect();
            const rows = [...document.querySelectorAll(".man")].map((row) => row.getBoundingClientRect());
            return rows.filter((row) => row.bottom <= (row.right > dock.left + 1 ? dock.top : innerHeight)).length;
        }"""
    )


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_ten_men_fit_a_phone_and_fifteen_a_laptop(open_tab, locale):
    assert rows_in_view(phone(open_tab, locale=locale).edit(fifteen())) >= 10
    laptop = phone(open_tab, 1280, 800, locale=locale).edit(fifteen())
    laptop.click("#entry-m15-toggle")
    assert rows_in_view(laptop) == 15
    expect(laptop.page.locator("#entry-m15 .stats")).to_be_in_viewport(ratio=1)
    expect(laptop.page.locator("#pick-rifle-0")).to_be_in_viewport(ratio=1)


def held_requests(tab):
    held = []
    tab.page.route("**/edit/**", lambda route: held.append(route))
    return held


def test_a_man_opens_and_a_purchase_shows_before_the_server_answers(open_tab):
    tab = phone(open_tab).edit(kampfgruppe())
    page, held = tab.page, held_requests(tab)
    page.click("#entry-m3-toggle")
    expect(page.locator("#pick-rifle-0")).to_have_attribute("aria-pressed", "true")
    page.click("#pick-smg-0")
    page.click("#pick-knife-0")
    expect(page.locator(".pane [aria-pressed=true]")).to_contain_text(["SMG", "Knife"])
    expect(page.locator("#status.pending [data-total]")).to_have_text("124")
    assert tab.stored()["members"][2]["gear"] == ["rifle"]

    while not page.locator("html[data-saving=saved]").count():
        if held:
            held.pop().continue_()
        page.wait_for_timeout(20)
    expect(page.locator("#status:not(.pending) #score")).to_have_text("124/200 Legal")
    assert tab.stored()["members"][2]["gear"] == ["smg", "knife"]


def test_men_can_be_read_with_no_network_and_purchases_wait_for_it(open_tab):
    tab = phone(open_tab).edit(kampfgruppe())
    page = tab.page
    # The closed panels come just after the page.
    tab.settle()
    page.context.set_offline(True)
    tab.click("#entry-m2-toggle", "#next")
    expect(page.locator("#trouble")).to_be_hidden()
    page.click("#pick-knife-0")
    expect(page.locator("#trouble")).to_be_visible()
    page.context.set_offline(False)
    tab.settle()
    assert tab.stored()["members"][2]["gear"] == ["rifle", "knife"]


def test_a_purchase_whose_answer_is_lost_is_made_once_though_a_sheet_is_closed_before_the_retry(open_tab):
    tab = phone(open_tab).edit(kampfgruppe())
    page = tab.page
    tab.click("#entry-m3-toggle")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/edit/", lose_the_answer, times=1)
    page.click("#pick-knife-0")
    expect(page.locator("#trouble")).to_be_visible()
    page.keyboard.press("Escape")
    tab.settle()
    expect(page.locator("#refusal")).to_be_empty()
    assert tab.stored()["members"][2]["gear"] == ["rifle", "knife"]


def test_quick_taps_count_a_row_up_and_down_to_nobody(open_tab):
    tab = phone(open_tab).edit(warband("germany", "leutnant* smg", "schuetze rifle"))
    for step, taps, left in (("more", 4, 5), ("fewer", 3, 2), ("fewer", 3, 0)):
        tab.page.evaluate(
            "([id, taps]) => { while (taps--) document.getElementById(id).click(); }", [f"entry-m2-{step}", taps]
        )
        tab.settle()
        assert len(tab.stored()["members"]) == 1 + left
        expect(tab.page.locator("#refusal")).to_be_empty()


def test_counting_a_row_down_too_far_spares_the_row_that_takes_its_place(open_tab):
    tab = phone(open_tab, has_touch=True).edit(warband("germany", "leutnant* smg", "gefreiter smg", "schuetze rifle"))
    box = tab.page.locator("#entry-m2-fewer").bounding_box()
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + 15, box["y"] + 15)
        tab.settle()
    assert [man["profile"] for man in tab.stored()["members"]] == ["leutnant", "schuetze"]


def test_a_man_split_off_takes_his_own_gear_and_stays_in_view(open_tab):
    named = (member("gefreiter smg", name=name) for name in "ABCDEFGH")
    tab = phone(open_tab).edit(warband("germany", "leutnant* smg", *named, *["schuetze rifle"] * 3, budget=None))
    tab.click("#entry-m10-toggle", "#pick-knife-0", "#split", "#pick-smg-0")
    assert [man["gear"] for man in tab.stored()["members"][9:]] == [["rifle", "knife"]] * 2 + [["smg", "knife"]]
    row, pane = (tab.page.locator(selector).bounding_box() for selector in ("#entry-m12", ".pane"))
    assert 0 < row["y"] <= pane["y"] - row["height"] + 1


def test_back_closes_a_panel_and_then_leaves(open_tab):
    tab = phone(open_tab, service_workers="allow")
    tab.page.goto("/")
    tab.edit(kampfgruppe()).click("#entry-m1-toggle", "#next", "#next")
    tab.page.go_back()
    expect(tab.page.locator(".pane")).to_be_hidden()
    expect(tab.page.locator(".man")).to_have_count(4)
    tab.page.go_back()
    expect(tab.page.locator(".list-row")).to_be_visible()


def test_a_refused_value_stays_in_its_field_and_is_not_called_saved(open_tab):
    tab = open_tab().edit(kampfgruppe())
    tab.click("#open-menu", "#open-settings")
    tab.type("#budget", "lots")
    tab.type("#year", "1944")
    expect(tab.page.locator("#budget")).to_have_value("lots")
    expect(tab.page.locator("#refusal")).to_contain_text("Budget: this must be a whole number.")
    assert tab.page.inner_text(".saving").strip() == "Not saved. See why"
    tab.type("#budget", "250 pts")
    assert tab.page.inner_text(".saving").strip() == "Saved"
    assert (tab.stored()["budget"], tab.stored()["year"]) == (250, 1944)


def test_warnings_show_beside_the_verdict(open_tab):
    tab = phone(open_tab).edit(warband("germany", "leutnant* smg", "schuetze", "schuetze"))
    expect(tab.page.locator("#score .seal.doubtful")).to_have_text("Legal 2 warnings")


def test_with_large_text_nothing_is_cut_off(open_tab):
    tab = phone(open_tab, 360, 740, locale="fr").edit(kampfgruppe())
    tab.page.evaluate("document.documentElement.style.fontSize = '200%'")
    for steps in ((), ("#entry-m4-toggle", "#pick-knife-0"), ("#close-panel", "#open-recruit", "#recruit-sniper")):
        tab.click(*steps)
        assert tab.blemishes() == [], steps
    assert len(tab.stored()["members"]) == 5
