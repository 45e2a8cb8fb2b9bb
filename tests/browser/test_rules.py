import re

import pytest
from playwright.sync_api import expect

from tests.armies import army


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


@pytest.mark.parametrize("script", [True, False])
def test_sources_wait_behind_their_switch_and_what_is_inferred_does_not(open_tab, script):
    page = open_tab(320, java_script_enabled=script).page
    page.goto("/rules/warband/playing/")
    assert page.locator(".hint:visible").count() == 0
    assert set(page.locator(".badge:visible").all_text_contents()) == {"inferred", "not settled", "Ruling"}
    assert page.locator("html").evaluate("root => root.scrollWidth") == 320
    page.get_by_label("Show sources").check()
    expect(page.locator("#ambush .hint")).to_be_visible()
    expect(page.locator("#obstacles .badge")).to_be_visible()


def test_the_device_remembers_the_sources_switch_on_every_screen(open_tab):
    tab = open_tab(390)
    page = tab.edit(army("ussr", "ru-volga")).page
    editor = page.url
    expect(page.locator(".counter:visible").first).to_be_visible()
    assert "●" not in page.locator("main").inner_text()
    page.goto("/rules/stalingrad/counters/")
    page.locator("tbody button").first.click()
    page.locator(":popover-open").get_by_label("Show sources").check()
    expect(page.locator(".page-title [data-sources]")).to_be_checked()
    page.goto(editor)
    expect(page.locator(".counter:visible .sourcing").first).to_be_visible()
    page.goto("/rules/warband/playing/")
    page.get_by_label("Show sources").uncheck()
    page.reload()
    expect(page.locator("#ambush .hint")).to_be_hidden()


def test_the_kept_rules_are_searched_as_typed_and_a_tables_figures_keep_their_headings(open_tab):
    page = open_tab(390, "fr").page
    page.goto("/rules/")
    kept = ["/rules/stalingrad/scenarios/", "/rules/stalingrad/counters/", "/rules/warband/weapons/"]
    page.evaluate("paths => caches.open('muster-rules').then(cache => cache.addAll(paths))", kept)
    page.context.set_offline(True)
    first = page.locator("#found li").first
    page.get_by_role("searchbox").fill("macons du coeur")
    expect(first.locator("a")).to_have_attribute("href", re.compile("#scenario-6$"))
    page.get_by_role("searchbox").fill("fusil a lunette")
    expect(first.locator("a")).to_have_text("Fusil à lunette")
    expect(first.locator("p")).to_contain_text(re.compile(r"^Prix \d+ · Portée \d+"))
