from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.builder.photos.samples import corners_of, noisy, quartered, saved
from tests.lists import fifteen, kampfgruppe

TYPES = {"JPEG": "image/jpeg", "HEIF": "image/heic"}
LEFT = ["red", "red", "blue", "blue"]
RIGHT = ["lime", "lime", "yellow", "yellow"]


def open_photo_page(tab):
    tab.edit(kampfgruppe()).click("#entry-m1-toggle")
    tab.page.click("#choose-photo")
    tab.page.wait_for_selector("#save", state="hidden")
    tab.page.wait_for_load_state()
    return tab.page


def pick(page, content, kind="image/jpeg"):
    page.set_input_files("#file", {"name": "photo", "mimeType": kind, "buffer": content})


def save(page):
    """Saves the photo, and returns the colours of its corners as the editor shows it."""
    page.click("#save")
    address = page.locator("#entry-m1 .photo").evaluate("photo => photo.src")
    return corners_of(page.request.get(address).body())


def give(tab, entries, content):
    cookies = {cookie["name"]: cookie["value"] for cookie in tab.page.context.cookies()}
    file = {"name": "photo", "mimeType": "image/jpeg", "buffer": content}
    fields = {"csrfmiddlewaretoken": cookies["csrftoken"], "file": file}
    address = f"/l/{tab.saved['id']}/photo/?entries={entries}"
    assert tab.page.request.post(address, multipart=fields, headers={"X-Script": "1"}).status == 204


@pytest.mark.parametrize("file_format", TYPES)
def test_a_photo_is_framed_by_dragging(open_tab, file_format):
    tab = open_tab(390)
    page = open_photo_page(tab)
    pick(page, quartered(file_format), TYPES[file_format])
    page.drag_and_drop("#frame", "#frame", source_position={"x": 5, "y": 50}, target_position={"x": 270, "y": 50})
    assert tab.blemishes() == []
    assert save(page) == LEFT
    page.go_back()
    assert "/edit/" in page.url


def test_a_photo_is_framed_by_keyboard(open_tab):
    page = open_photo_page(open_tab())
    pick(page, quartered())
    expect(page.locator("#frame")).to_be_focused()
    for key in ["Tab", "End", "Shift+Tab", *["ArrowLeft", "ArrowUp"] * 12]:
        page.keyboard.press(key)
    assert save(page) == ["yellow"] * 4


def test_a_wide_photo_is_zoomed_out_until_it_is_whole(open_tab):
    page = open_photo_page(open_tab(390))
    pick(page, quartered())
    expect(page.locator("#frame")).to_be_focused()
    page.press("#zoom", "Home")
    page.click("#save")
    address = page.locator("#entry-m1 .photo").evaluate("photo => photo.src")
    photo = Image.open(BytesIO(page.request.get(address).body()))
    assert min(photo.getpixel((120, 80))) > 240
    assert corners_of(saved(photo.crop((0, 90, 240, 210)), "PNG")) == ["red", "lime", "blue", "yellow"]


def test_freezing_lands_on_the_frozen_link(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    tab.page.goto(f"{tab.saved['share_url']}links/")
    for _time in range(2):
        with tab.page.expect_navigation():
            tab.page.click("[name=freeze]")
        expect(tab.page.locator(".frozen:target .just-frozen")).to_be_in_viewport()
        expect(tab.page.locator(".frozen:target [data-copy]")).to_be_in_viewport()


def test_a_banner_keeps_its_frame_beside_a_long_name(open_tab):
    tab = open_tab(1280).edit(kampfgruppe(name="A very long name " * 5))
    give(tab, "", quartered())
    tab.page.goto(tab.saved["share_url"])
    expect(tab.page.locator(".list-banner .photo")).to_have_css("object-fit", "contain")


def test_a_photo_is_framed_by_fingers(open_tab):
    page = open_photo_page(open_tab(390, has_touch=True, is_mobile=True))
    expect(page.locator("#camera")).to_be_visible()
    pick(page, quartered())
    expect(page.locator("#frame")).to_be_visible()
    box = page.locator("#frame").bounding_box()
    screen = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [{"id": n, "x": box["x"] + x, "y": box["y"] + y} for n, (x, y) in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (120, 100), (160, 100))
    touch("touchMove", (60, 100), (220, 100))
    touch("touchEnd")
    touch("touchStart", (10, 10))
    touch("touchMove", (270, 300))
    touch("touchEnd")
    assert save(page) == ["red"] * 4


def test_refusals_and_a_lost_network_keep_the_photo_and_its_frame(open_tab):
    page = open_photo_page(open_tab(390))
    pick(page, quartered())
    for _step in range(20):
        page.press("#frame", "ArrowLeft")
    pick(page, b"a shopping list")
    expect(page.locator("#refusal")).to_contain_text("not a photo")
    page.context.set_offline(True)
    page.click("#save")
    expect(page.locator("#refusal")).to_contain_text("No network")
    page.context.set_offline(False)
    assert save(page) == RIGHT


def test_an_upload_under_way_says_so_and_takes_no_second_tap(open_tab):
    page = open_photo_page(open_tab(390))
    pick(page, quartered())
    held = []
    page.route("**/photo/*", lambda route: held.append(route))
    page.dblclick("#save")
    expect(page.locator("#sending")).to_be_in_viewport()
    assert len(held) == 1
    held[0].abort()
    expect(page.locator("#save")).to_be_enabled()


def test_a_tick_waits_for_the_network_and_a_photo_asks_for_it(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    page = tab.page
    tab.click("#entry-m1-toggle")
    page.context.set_offline(True)
    page.click("#painted")
    expect(page.locator("#painted")).to_have_attribute("aria-pressed", "true")
    page.click("#choose-photo")
    expect(page.locator("#unreached")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#painted-count")).to_have_text("1/4 painted", timeout=15_000)


def test_fifteen_photos_move_no_row_and_load_within_400_kb(open_tab):
    tab = open_tab(390).edit(fifteen())
    places = "[...document.querySelectorAll('.man')].map(row => row.getBoundingClientRect().bottom)"
    tab.page.evaluate("document.fonts.ready")
    before = tab.page.evaluate(places)
    for number in range(1, 16):
        give(tab, f"m{number}", noisy(number))
    give(tab, "", noisy(0))
    tab.page.reload()
    tab.page.evaluate("document.fonts.ready")
    assert tab.page.evaluate(places) == before

    reader = open_tab(390)
    reader.page.goto(f"/l/{tab.saved['id']}/", wait_until="networkidle")
    loaded = reader.page.evaluate("performance.getEntries().filter(entry => entry.transferSize).map(e => e.toJSON())")
    assert sum(entry["name"].endswith(".webp") for entry in loaded) == 16
    assert sum(entry["transferSize"] for entry in loaded) < 400_000
    assert reader.blemishes() == []


def test_the_silhouette_stands_in_for_a_photo_that_cannot_load(open_tab):
    tab = open_tab(390).edit(kampfgruppe())
    page = tab.page
    give(tab, "m1", quartered())
    page.reload()
    assert page.locator("#entry-m1 .photo").bounding_box() == page.locator("#entry-m1 .medal").bounding_box()
    page.route("**/*.webp", lambda route: route.abort())
    page.reload()
    tab.settle()
    medal = page.locator("#entry-m1 .medal")
    with_broken_photo = medal.screenshot()
    medal.locator(".photo").evaluate("photo => photo.style.visibility = 'hidden'")
    assert with_broken_photo == medal.screenshot()
