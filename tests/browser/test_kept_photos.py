from playwright.sync_api import expect

from tests.browser.test_play import cut_network
from tests.builder.photos.test_processing import located
from tests.lists import kampfgruppe

KEPT = "caches.open('muster-photos').then((photos) => photos.keys()).then((keys) => keys.length)"


def wait_for_photos(page, count):
    for _ in range(200):
        if page.evaluate(KEPT) == count:
            return
        page.wait_for_timeout(100)
    raise AssertionError(page.evaluate(KEPT))


def test_a_photo_shows_with_no_network_until_it_is_removed(open_tab):
    tab = open_tab(390, service_workers="allow")
    page = tab.edit(kampfgruppe()).page
    share = f"/l/{tab.saved['id']}/"
    page.goto(f"{share}photo/")
    page.set_input_files("#file", {"name": "band.jpg", "mimeType": "image/jpeg", "buffer": located()})
    page.click("#save")
    page.wait_for_url("**/edit/**")
    wait_for_photos(page, 1)

    cut_network(page)
    page.goto(share)
    expect(page.locator("#kept")).to_contain_text("No network")
    expect(page.locator("img[src$='.webp']")).to_have_js_property("naturalWidth", 960)
    cut_network(page, False)

    page.goto(f"{share}photo/")
    page.click("#remove")
    page.wait_for_selector("text=Remove the banner of")
    with page.expect_navigation():
        page.get_by_role("button", name="Remove the photo").click()
    wait_for_photos(page, 0)


def test_a_photo_saved_while_the_list_is_being_kept_is_kept_too(open_tab):
    tab = open_tab(390, service_workers="allow")
    page, held = tab.page, []
    page.context.route("**/odds/?lang=*", lambda route: held.append(route), times=1)
    with page.context.expect_event("request", lambda request: "/odds/?lang=" in request.url):
        tab.edit(kampfgruppe())
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    photo = {"name": "band.jpg", "mimeType": "image/jpeg", "buffer": located()}
    assert page.request.post(f"/l/{tab.saved['id']}/photo/", multipart={"csrfmiddlewaretoken": token, "file": photo}).ok
    held[0].continue_()
    wait_for_photos(page, 1)
