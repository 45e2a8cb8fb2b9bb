import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.test_play import KEPT, cut_network, wait_until_kept
from tests.clients import Browser
from tests.lists import kampfgruppe

PASSWORD = "a long wait on the Volga"


def send(page, path, **fields):
    page.goto(path)
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.click("main button.primary")
    page.wait_for_url("/")


def sign_up(page):
    send(page, "/account/sign-up/", username=(name := secrets.token_hex(8)), password1=PASSWORD, password2=PASSWORD)
    return name


def sign_out(page):
    page.goto("/account/")
    page.click("text=Sign out")
    page.wait_for_url("/")


def erase(page):
    page.goto("/account/")
    page.check("[name=sure]")
    page.click("button:text('Delete everything')")
    expect(page.locator("[role=status]")).to_have_text("Everything is deleted.")


@pytest.mark.parametrize("workers", ["allow", "block"])
@pytest.mark.parametrize("leave", [sign_out, erase])
def test_an_open_editor_outlasts_signing_in_but_not_leaving(open_tab, leave, workers):
    editor = open_tab(service_workers=workers).edit(kampfgruppe()).page
    other = editor.context.new_page()
    sign_up(other)
    expect(editor.locator("#tab-share")).to_have_count(1)
    leave(other)
    # It may be told twice, and its second departure then cuts short the first.
    expect(editor).to_have_url("/", timeout=30_000)
    editor.wait_for_load_state()
    assert "/edit/" not in editor.content()


@pytest.mark.parametrize("script", [True, False])
def test_back_gives_no_edit_link_and_keeps_nothing(open_tab, script):
    tab = open_tab(java_script_enabled=script, service_workers="allow")
    page = tab.page
    sign_up(page)
    tab.edit(kampfgruppe())
    share = f"/l/{tab.saved['id']}/"
    for path in (f"{share}links/secret/", share):
        page.goto(path)
    sign_out(page)
    for _ in range(4):
        page.go_back()
        page.wait_for_load_state("networkidle")
        assert tab.saved["edit_url"] not in page.content()
    if script:
        page.goto("/rules/")
        wait_until_kept(page, "/rules/")
        assert not any(share in url for url in page.evaluate(KEPT))


def test_a_phone_forgets_its_copies_once_it_is_online_again(open_tab, site):
    tab, laptop = open_tab(390, service_workers="allow"), Browser(site)
    phone, name = tab.page, sign_up(tab.page)
    laptop.fetch("/account/sign-in/")
    laptop.submit("/account/sign-in/", {"username": name, "password": PASSWORD})
    share = f"/l/{tab.edit(kampfgruppe()).saved['id']}/"
    wait_until_kept(phone, f"{share}play/")
    cut_network(phone)
    phone.goto(f"{share}edit/")
    expect(phone.locator("#saving [data-when=unreached]")).to_be_visible()
    assert laptop.submit("/account/erase/", {"sure": "on"}).status == 302
    cut_network(phone, False)
    phone.wait_for_url("/offline/")
    wait_until_kept(phone, share, kept=False)
