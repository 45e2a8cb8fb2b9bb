from playwright.sync_api import expect


def test_the_search_answers_as_one_types_and_says_when_it_cannot(open_tab):
    page = open_tab(390, "fr").page
    page.goto("/rules/stalingrad/playing/")
    page.get_by_role("searchbox").press_sequentially("locating")
    first = page.locator("#found a").first
    expect(first).to_have_text("Localisation")
    first.click()
    expect(page.locator("#locating")).to_be_in_viewport()
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("grenade")
    expect(page.locator("#not-searched")).to_be_visible()


def test_the_search_works_without_script(open_tab):
    page = open_tab(390, java_script_enabled=False).page
    page.goto("/rules/")
    page.get_by_role("searchbox").fill("objets legers")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator("#found a").first).to_have_text("Light objects")
