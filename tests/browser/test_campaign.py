from playwright.sync_api import expect

from tests.lists import kampfgruppe, member, warband


def play_a_game_with_a_kill(tab, campaign):
    page = tab.page
    game = page.request.post(
        campaign.replace("/campaign/", "/play/"),
        form={"csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()},
    )
    page.goto(game.url)
    page.click("#man-1 .opener")
    tab.click("[data-move='m1.kills:by:1']")


def test_a_resistance_band_through_three_games(open_tab):
    men = [member("commandant* smg", name="Mistral"), member("instructor", name="Victor"), "medic"]
    tab = open_tab(390).edit(warband("resistance", *men, member("resistant shotgun", name="Léon"), "ffi rifle"))
    page = tab.page

    def step(**answers):
        for name, value in answers.items():
            field = page.locator(f".campaign-step [name={name}]")
            field.select_option(value) if name.startswith(("state", "outcome")) else field.fill(value)
        page.click("#take-step")

    def rewards(own_dice):
        step(everyone="1")
        step(own=own_dice)
        step()

    page.click("#tab-campaign")
    page.get_by_label("No tables").check()
    step()
    step()
    assert tab.blemishes() == []
    step(outcome="won", state_4="fallen")
    step(soldier_4="2")
    expect(page.locator("#news")).to_contain_text("Léon (Résistant) is dead.")
    assert tab.blemishes() == []
    rewards("3 5 6")

    tab.click("#tab-list", "#entry-m5-toggle", "#pick-pistol-0", "#close-panel")
    page.click("#tab-campaign")
    step(airdrop="1")
    expect(page.locator("#news")).to_contain_text("Missed, so the container comes next time")
    step()
    step(outcome="won")
    rewards("2 2")

    step()
    step(outcome="won")
    expect(page.locator("#news")).to_contain_text("Victor (Free French instructor) has finished training")
    rewards("6 4 1")

    band = (30 + 8) + 32 + 24 + (6 + 8) + (10 + 6)
    treasury = 200 - band - 3 * 2 - 5 + (3 + 5 + 6) + (2 + 2) + (6 + 4 + 1)
    expect(page.locator(".gauges div", has_text="Treasury").locator("dd")).to_have_text(str(treasury))
    page.click("#to-diary")
    expect(page.locator("#fallen li")).to_have_count(2)
    assert sum(int(text.replace("−", "-")) for text in page.locator(".coin .figure").all_inner_texts()) == treasury
    assert tab.blemishes() == []
    page.goto(tab.saved["edit_url"])
    expect(page.locator("#stash")).to_have_text("Stash. Pistol, Bren")
    assert tab.blemishes() == []


def test_a_hero_goes_through_a_kill_an_advance_and_a_new_skill(open_tab):
    tab = open_tab(390).edit(warband("germany", member("leutnant* smg", name="Adler"), *["schuetze rifle"] * 3))
    page = tab.page

    def step(**answers):
        for name, value in answers.items():
            page.fill(f".campaign-step [name={name}]", value)
        assert tab.blemishes() == []
        page.click("#take-step")

    page.click("#tab-campaign")
    campaign = page.url
    page.get_by_label("No tables").check()
    page.click("#take-step")
    page.click("#take-step")
    play_a_game_with_a_kill(tab, campaign)

    page.goto(campaign)
    expect(page.locator("#played")).to_contain_text("Taken from your game")
    step()
    expect(page.locator(".campaign-step summary").first).to_have_text("Adler · 1 kill")
    expect(page.locator("[name=experience_1]")).to_have_value("1")
    expect(page.locator("[name=experience_2]")).to_be_hidden()
    expect(page.locator("#take-step")).to_be_in_viewport()
    page.check("[name=earns_1]")
    step()
    step(roll_1="3")
    page.check("[name=table_1][value=shooting]")
    step(skill_1="6")
    expect(page.locator("#news")).to_contain_text("Adler learns Deadeye Shot.")

    page.goto(tab.saved["share_url"])
    expect(page.locator(".record")).to_have_text("Experience 9 · Deadeye Shot")
    expect(page.locator("main")).to_contain_text("+1 to wound when shooting or throwing.")

    page.goto(campaign.replace("/campaign/", "/odds/"))
    expect(page.locator("#who")).to_contain_text("Adler")
    expect(page.locator("#steps li").last).to_contain_text("3+ (Strength 4 against Grit 3, Deadeye Shot +1)")
    assert tab.blemishes() == []
    page.click("#actions [value=fight]")
    expect(page.locator("#see a:visible")).to_have_count(2)
    page.click("#see [data-rule=fight]")
    expect(page.locator("#fight")).to_be_in_viewport()


def test_a_double_tap_takes_one_step_and_back_past_a_refusal_is_no_network_fault(open_tab):
    tab = open_tab(390, service_workers="allow").edit(kampfgruppe())
    page = tab.page
    page.goto(f"/l/{tab.saved['id']}/campaign/")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.click("#take-step")
    expect(page.locator("#step-camp")).to_be_visible()
    page.locator("#take-step").dispatch_event("click", {"detail": 2})
    page.click("#take-step")
    page.select_option("[name=state_4]", "fallen")
    page.select_option("[name=outcome]", "won")
    page.check("[name=fled]")
    page.click("#take-step")
    expect(page.locator(".errorlist")).to_be_visible()
    page.uncheck("[name=fled]")
    page.click("#take-step")
    expect(page.locator("#step-fates")).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "GET" and response.url == page.url):
        page.evaluate("void setTimeout(() => history.back(), 200)")
    expect(page.locator("#step-fates")).to_be_visible()
    expect(page.locator("#unreached")).to_be_hidden()


def test_changing_the_game_keeps_the_opponent_and_enter_still_takes_the_step(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    page = tab.page
    campaign = f"/l/{tab.saved['id']}/campaign/"
    page.goto(campaign)
    page.click("#take-step")
    page.click("#take-step")
    play_a_game_with_a_kill(tab, campaign)

    page.goto(campaign)
    page.fill("[name=opponent]", "Léa & <Hans>")
    page.click("#by-hand")
    expect(page.locator("[name=outcome]")).to_have_value("")
    expect(page.locator("[name=opponent]")).to_have_value("Léa & <Hans>")
    assert tab.blemishes() == []
    page.click(".other-game")
    expect(page.locator("#played")).to_contain_text("Taken from your game")
    page.press("[name=opponent]", "Enter")
    expect(page.locator("#news")).to_contain_text("Léa & <Hans>")
