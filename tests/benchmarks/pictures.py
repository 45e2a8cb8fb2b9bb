"""A list's picture against its PDF, and the upload of a phone's photo."""

import io
import statistics
import time

from PIL import Image

from tests.armies import official
from tests.benchmarks.timing import ROUNDS, UNLIMITED, against, report
from tests.clients import Browser, Editor
from tests.lists import fifteen
from tests.serving import serving

FRESH_ROUNDS, UPLOADS = 15, 5


def camera_photo(size=(4000, 3000)):
    """A JPEG that is as grainy, and so as heavy, as a phone's. No two are alike."""
    grain = Image.effect_noise(size, 12)
    slope = Image.linear_gradient("L").resize(size)
    file = io.BytesIO()
    Image.merge("RGB", (slope, grain, grain)).save(file, "JPEG", quality=90)
    return file.getvalue()


def measure_picture(address, title, content):
    print(title)
    reader = Browser(address)
    tokens = [reader.save(content)["id"] for _ in range(FRESH_ROUNDS + 1)]
    unprinted, undrawn = iter(tokens), iter(tokens)
    fresh = {
        "fresh PDF": (lambda: reader.fetch(f"/l/{next(unprinted)}/roster.pdf"), None),
        "fresh picture": (lambda: reader.fetch(f"/l/{next(undrawn)}/picture.jpg"), 1),
    }
    report(fresh, FRESH_ROUNDS)
    cached = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "cached picture": (lambda: reader.fetch(f"/l/{tokens[0]}/picture.jpg?lang=en"), 5),
    }
    report(cached, ROUNDS)


def measure_upload(address):
    print("A photo")
    editor, taken = Editor.of_new(address, fifteen()), []
    for number in range(1, UPLOADS + 1):
        photo = camera_photo()
        start = time.perf_counter()
        reply = editor.browser.upload(f"/l/{editor.token}/photo/?entries=m{number}", photo)
        taken.append(time.perf_counter() - start)
        assert reply.status == 302, reply.status
    against("12-megapixel upload", statistics.median(taken), 1.5, "s")


def measure_pictures():
    with serving(**UNLIMITED) as address:
        measure_picture(address, "The picture of a warband of 15", fifteen())
        measure_picture(address, "The picture of an army of 650 points", official(650))
        measure_upload(address)
