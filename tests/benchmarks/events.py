"""An event of 64 players: pairing each of six rounds, then its standings page."""

import json
import random
import time
from urllib.parse import urlsplit

from tests.benchmarks.timing import ROUNDS, UNLIMITED, against, report
from tests.clients import Browser
from tests.lists import kampfgruppe
from tests.serving import serving

PLAYERS, SWISS_ROUNDS = 64, 6


def measure_events():
    print(f"An event of {PLAYERS} players")
    with serving(**UNLIMITED) as address:
        reader, dice, times = Browser(address), random.Random(1), []
        made = json.loads(reader.fetch("/api/v1/events", json.dumps({"name": "Thursday", "game": "lotow-ww2"})))

        def call(method, path, content):
            headers = {"Authorization": f"Bearer {made['organiser_token']}"}
            reader.connection.request(method, f"/api/v1/events/{made['id']}/{path}", json.dumps(content), headers)
            response = reader.connection.getresponse()
            assert response.status < 300, path
            return json.loads(response.read())

        for number in range(PLAYERS):
            call("POST", "entries", {"player": f"Player {number}", "list": kampfgruppe()})
        for _ in range(SWISS_ROUNDS):
            start = time.perf_counter()
            matches = call("POST", "rounds", {})["matches"]
            times.append(time.perf_counter() - start)
            for match in matches:
                call("PUT", f"matches/{match['id']}", {"scores": [dice.randrange(6), dice.randrange(6)]})
        against("the slowest round to pair", max(times), 1, "s")
        page = urlsplit(made["url"]).path
        tasks = {
            "bare view": (lambda: reader.fetch("/robots.txt"), None),
            "standings page": (lambda: reader.fetch(page), 10),
        }
        report(tasks, ROUNDS)
