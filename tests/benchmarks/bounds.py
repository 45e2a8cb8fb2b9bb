"""The largest lists that the limits allow, through their main routes, and the refusals just past a limit."""

import json
import random
import time
from functools import partial

from rules.sizes import LIMITS
from rules.warband.game import WARBAND
from tests.armies import CATALOGUE, army
from tests.benchmarks.pictures import camera_photo
from tests.benchmarks.timing import UNLIMITED, against
from tests.clients import Browser, Editor
from tests.lists import warband
from tests.serving import serving

ENTRIES, NOTE = LIMITS["entries"], LIMITS["note"]
PAGES = ("", "edit/", "history/", "complete/", "odds/", "list.txt", "print/", "links/", "photo/")


def note(number, length):
    return (f"{number}. " + "Un vétéran de Koursk. " * length)[:length]


def largest_band(members=ENTRIES, note_length=NOTE):
    dice, items = random.Random(1), [item.id for item in WARBAND.read_fixtures().items]
    men = ({"gear": dice.choices(items, k=5), "notes": note(n, note_length)} for n in range(members))
    return warband("germany", *({"profile": "schuetze", **man} for man in men))


def largest_army(tiles=ENTRIES, note_length=NOTE):
    dice, options = random.Random(1), [option.id for option in CATALOGUE.tile_options]
    placed = ({"slots": dice.choices(options, k=5), "notes": note(n, note_length)} for n in range(tiles))
    return army("ussr", *({"tile": "ru-volga", **tile} for tile in placed))


def time_request(name, send, statuses, target):
    start = time.perf_counter()
    status = send().status
    against(name, time.perf_counter() - start, target, "s")
    assert status in statuses, (name, status)


def measure_largest(address, make):
    browser, body = Browser(address), json.dumps(make())
    editor = Editor(browser, browser.save(make()))
    for call in ("check", "fixes", "complete", "import", "lists"):
        time_request(f"API: {call}", partial(browser.ask, f"/api/v1/{call}", body), (200, 201, 422), 2)
    time_request("an edit", partial(editor.send, "rename?value=Renamed"), (200,), 2)
    for page in PAGES:
        time_request(page or "share page", partial(browser.ask, f"/l/{editor.token}/{page}"), (200,), 2)
    time_request("PDF", partial(browser.ask, f"/l/{editor.token}/roster.pdf"), (200,), 2)
    time_request("picture", partial(browser.ask, f"/l/{editor.token}/picture.jpg"), (200,), 2)
    too_large = {"one entry too many": make(ENTRIES + 1), "a note too long": make(ENTRIES, NOTE + 1)}
    for name, content in too_large.items():
        time_request(name, partial(browser.ask, "/api/v1/lists", json.dumps(content)), (400, 413, 422), 1)


def measure_largest_photo(address):
    print("The largest photo")
    editor = Editor.of_new(address, largest_band())
    upload = partial(editor.browser.upload, f"/l/{editor.token}/photo/")
    time_request("50 megapixels", partial(upload, camera_photo((8160, 6120))), (302,), 2)
    time_request("too many pixels", partial(upload, camera_photo((8200, 6200))), (400, 413), 1)
    time_request("not a photo", partial(upload, bytes(19_000_000)), (400,), 1)


def measure_bounds():
    with serving(**UNLIMITED) as address:
        for title, make in {"The largest band": largest_band, "The largest army": largest_army}.items():
            print(title)
            measure_largest(address, make)
        measure_largest_photo(address)
