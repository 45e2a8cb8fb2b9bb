"""A league of 64 bands beside a Swiss event's standings, while a band is being edited."""

import json
import re
from itertools import cycle
from urllib.parse import urlencode, urlsplit

from tests.benchmarks.timing import ROUNDS, report
from tests.clients import Browser, Editor
from tests.lists import kampfgruppe

PLAYERS = 64
WATCHERS, EDITS = 100, 20


class Watcher:
    """Follows an event's page as its script does."""

    def __init__(self, browser, page):
        self.browser, self.page, self.seen = browser, page, ""
        self.poll()

    def poll(self):
        if html := self.browser.fetch(f"{self.page}?{urlencode({'seen': self.seen})}"):
            self.seen = re.search(rb'data-seen="([^"]*)"', html)[1].decode()


def fill_league(address):
    """Return the page of a league whose bands have each fought once, and one band's editor."""
    organiser = Browser(address)
    asked = {"name": "Winter", "game": "lotow-ww2", "pairing": "league", "budget": 200}
    made = json.loads(organiser.fetch("/api/v1/events", json.dumps(asked)))
    page, invitation = (urlsplit(made[name]).path for name in ("url", "join_url"))
    editors = [Editor.of_new(address, kampfgruppe(budget=200)) for _ in range(PLAYERS)]
    for number, editor in enumerate(editors):
        player = editor.browser
        assert player.submit(invitation, {"player": f"Player {number}"}).status == 302
        assert player.submit(f"{page}hand-in/", {"list": editor.token}).status == 302
        founding = {"step": "found", "base": editor.base, "experience": 0, "tables": ""}
        assert player.submit(f"/l/{editor.token}/campaign/", founding).status == 302
        editor.base += 1
    api = f"/api/v1/events/{made['id']}"
    entries = [entry["id"] for entry in json.loads(organiser.fetch(api))["entries"]]
    for number in range(0, PLAYERS, 2):
        for one, other in ((number, number + 1), (number + 1, number)):
            editors[one].browser.submit(f"{page}battles/", {"opponent": entries[other]})
    for match in json.loads(organiser.fetch(api))["matches"]:
        bearer = f"Bearer {made['organiser_token']}"
        organiser.fetch(f"{api}/matches/{match['id']}", '{"scores": [3, 1]}', method="PUT", Authorization=bearer)
    return page, editors[0]


def measure_league(address, reader, swiss_page):
    page, editor = fill_league(address)
    reader.connection.close()
    names = cycle(["Adler", "Falke"])
    swiss_room, league_room = ([Watcher(reader, one) for _ in range(WATCHERS)] for one in (swiss_page, page))

    def watch(room):
        editor.edit(f"rename?value={next(names)}")
        for watcher in room:
            watcher.poll()

    def load_after_edit():
        editor.edit(f"rename?value={next(names)}")
        reader.fetch(page)

    print(f"A league of {PLAYERS} bands: an edit, then a poll by each of {WATCHERS} watchers")
    report({"Swiss": (lambda: watch(swiss_room), None), "league": (lambda: watch(league_room), 1.1)}, EDITS)
    print("Its whole page")
    tasks = {
        "bare view": (lambda: reader.fetch("/robots.txt"), None),
        "standings page": (lambda: reader.fetch(swiss_page), 10),
        "league page": (lambda: reader.fetch(page), 10),
    }
    report(tasks, ROUNDS)
    report({"edit, then load": (load_after_edit, None)}, EDITS)
