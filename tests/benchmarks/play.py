"""A tap in play mode, early in a game and a thousand taps later."""

import itertools
import json
import re
import secrets
from urllib.parse import urlencode, urlsplit

from tests.armies import official
from tests.benchmarks.timing import ROUNDS, report
from tests.clients import Browser
from tests.lists import fifteen

LONG_GAME = 1000


class Tapper:
    """Empties every counter in turn, then fills them again, so that the board seldom looks the same twice."""

    def __init__(self, browser, content):
        self.browser = browser
        saved = json.loads(browser.fetch("/api/v1/lists", json.dumps(content)))
        lobby = f"/l/{saved['id']}/play/"
        browser.fetch(urlsplit(saved["edit_url"]).path)
        browser.fetch(lobby)
        self.post(lobby, key="start")
        self.game = re.search(r'href="(/g/\w+/)"', browser.fetch(lobby).decode())[1]
        dials = re.findall(
            r'(?:supply"|unit")\s+data-dial="([\w.]+)"\s+data-value="(\d+)"', browser.fetch(self.game).decode()
        )
        units = [dial for dial, value in dials for _ in range(int(value))]
        self.moves = itertools.cycle([f"{dial}:by:{step}" for step in (-1, 1) for dial in units])

    def post(self, path, **form):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Script": "true"}
        self.browser.fetch(
            path, urlencode(form | {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"].value}), **headers
        )

    def tap(self):
        self.post(f"{self.game}board/", move=next(self.moves), key=secrets.token_hex(8))


def measure_play(address):
    print("A tap in play mode")
    reader = Browser(address)
    band, tiles, long = (Tapper(Browser(address), content) for content in (fifteen(), official(650), fifteen()))
    for _ in range(LONG_GAME):
        long.tap()
    tasks = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "warband": (band.tap, 25),
        "army": (tiles.tap, 25),
        "1,000 taps on": (long.tap, 25),
    }
    report(tasks, ROUNDS)
