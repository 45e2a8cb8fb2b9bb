from playwright.sync_api import expect

from tests.lists import member, warband


def test_a_resistance_band_through_three_games(open_tab):
    men = [member("commandant* smg", name="Mistral"), member("instructor", name="Victor"), "medic"]
    tab = open_tab(390).edit(warband("resistance", *men, member("resistant shotgun", name="Léon"), "ffi rifle"))
    page = tab.page

    def step(**answers):
        for name, value in answers.items():
            field = page.locator(f".campaign-step [name={name}]")
            field.select_option(value) if name.startswith("state") else field.fill(value)
        page.click("#take-step")

    def rewards(own_dice):
        step(experience_1="1")
        step(own=own_dice)
        step()

    page.click("#open-menu")
    page.click("#campaign")
    step()
    step()
    assert tab.blemishes() == []
    step(state_4="fallen")
    step(soldier_4="2")
    expect(page.locator("#news")).to_contain_text("Léon (Résistant) is dead.")
    assert tab.blemishes() == []
    rewards("3 5 6")

    tab.click("#to-editor", "#entry-m5-toggle", "#pick-pistol-0", "#close-panel", "#open-menu")
    page.click("#campaign")
    step(airdrop="1")
    expect(page.locator("#news")).to_contain_text("Missed, so the container comes next time")
    step()
    step()
    rewards("2 2")

    step()
    step()
    expect(page.locator("#news")).to_contain_text("Victor (Free French instructor) has done his work")
    rewards("6 4 1")

    band = (30 + 8) + 32 + 24 + (6 + 8) + (10 + 6)
    treasury = 200 - band - 3 * 2 - 5 + (3 + 5 + 6) + (2 + 2) + (6 + 4 + 1)
    expect(page.locator(".gauges div", has_text="Treasury").locator("dd")).to_have_text(str(treasury))
    page.click("#to-diary")
    expect(page.locator("#fallen li")).to_have_count(2)
    assert sum(int(text.replace("−", "-")) for text in page.locator(".coin .figure").all_inner_texts()) == treasury
    assert tab.blemishes() == []
    page.goto(tab.saved["edit_url"])
    expect(page.locator("#stash")).to_have_text("Stash. Pistol, Automatic rifle")
    assert tab.blemishes() == []
