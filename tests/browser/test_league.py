from playwright.sync_api import expect

from tests.lists import member, warband


def test_two_weeks_of_a_league(open_tab):
    desk = open_tab().page
    desk.goto("/event/warband/")
    desk.fill("[name=name]", "Winter league")
    desk.select_option("[name=pairing]", "league")
    desk.click("#create")
    invitation, public = desk.input_value("#join-url"), desk.input_value("#public-url")
    desk.goto("about:blank")

    def enter(name, band, soldier):
        men = ["leutnant* smg", member("schuetze rifle", name=soldier), *["schuetze rifle"] * 3]
        tab = open_tab(390).own(warband("germany", *men, name=band))
        tab.page.goto(invitation)
        tab.page.fill("[name=player]", name)
        for button in ("#join", "[name=list]", "#take-step", ".to-league"):
            tab.page.click(button)
        return tab

    def fight(one, other, first, second):
        one.goto(public)
        one.click("#propose")
        expect(one.locator("#mine")).to_contain_text("to accept your battle")
        other.goto(public)
        other.click("[name=accept]")
        other.click("[id^=scores] summary")
        other.fill("[name=first]", str(first))
        other.fill("[name=second]", str(second))
        other.click("[id^=report]")
        expect(other.locator("#mine")).to_contain_text("Waiting for your opponent")
        one.goto(public)
        one.click("[id^=confirm]")

    def sequence(page, diary, *, loss=False):
        page.click("#to-campaign.primary")
        page.click("#take-step")
        if loss:
            page.select_option("[name=state_2]", "fallen")
        page.click("#take-step")
        expect(page.locator("#news")).to_contain_text(diary)
        if loss:
            page.fill("[name=soldier_2]", "1")
            page.click("#take-step")
        page.fill("[name=own]", "3 4")
        for button in ("#take-step", ".to-league"):
            page.click(button)

    tabs = enter("Ada", "Adler", "Klein"), enter("Boris", "Bär", "Weber")
    ada, boris = (tab.page for tab in tabs)
    fight(ada, boris, 3, 1)
    sequence(ada, "Victory against Bär")
    sequence(boris, "Defeat against Adler", loss=True)
    expect(boris.locator(".ladder a")).to_have_text(["Ada", "Boris"])

    fight(boris, ada, 2, 0)
    sequence(boris, "Victory against Adler")
    sequence(ada, "Defeat against Bär")
    # One win each, and Ada has lost nobody.
    expect(ada.locator(".ladder td b")).to_have_text(["1", "1"])
    expect(ada.locator(".ladder a")).to_have_text(["Ada", "Boris"])
    expect(ada.locator("#diary article")).to_have_count(2)
    expect(ada.locator("#diary article").last).to_contain_text("Weber")
    expect(ada.locator("#ratings polyline")).to_have_count(2)
    assert tabs[0].blemishes() == []
