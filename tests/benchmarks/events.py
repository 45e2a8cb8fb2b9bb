"""An event of 64 players: pairing six rounds, and its standings beside a league's. Then the PDF of 16 lists."""

import json
import random
import re
import time
from urllib.parse import urlsplit

from tests.benchmarks.league import measure_league
from tests.benchmarks.timing import UNLIMITED, against
from tests.clients import Browser
from tests.lists import kampfgruppe
from tests.serving import serving

PLAYERS, SWISS_ROUNDS = 64, 6
PRINTED_LISTS = 16


def open_desk(address, name):
    """Return an organiser whose event has its lists in and its entries closed, and the page of his desk."""
    organiser = Browser(address)
    made = json.loads(organiser.fetch("/api/v1/events", json.dumps({"name": name, "game": "lotow-ww2"})))
    for number in range(PRINTED_LISTS):
        entry = json.dumps({"player": f"Player {number}", "list": kampfgruppe(name=f"{name} {number}")})
        organiser.fetch(f"/api/v1/events/{made['id']}/entries", entry, Authorization=f"Bearer {made['join_token']}")
    desk = organiser.ask(urlsplit(made["organiser_url"]).path).headers["Location"]
    organiser.fetch(desk)
    assert organiser.submit(f"{desk}entries/", {"close": ""}).status == 302
    return organiser, organiser.fetch(desk).decode()


def time_lists_pdf(organiser, page):
    start = time.perf_counter()
    assert organiser.fetch(re.search(r'href="([^"]*lists\.pdf[^"]*)"', page)[1]).startswith(b"%PDF")
    return time.perf_counter() - start


def measure_lists_pdf(address):
    print(f"All the lists' PDF for {PRINTED_LISTS} players, from the click to the last byte")
    print(f"  {'cold: no worker, not made ahead':32}{time_lists_pdf(*open_desk(address, 'Monday')):7.2f} s")
    organiser, page = open_desk(address, "Tuesday")
    # This is the request that the desk's script sends as the page opens.
    start = time.perf_counter()
    assert organiser.submit(re.search('data-prepare="([^"]*)"', page)[1], {}).status == 204
    print(f"  {'making it as the desk opens':32}{time.perf_counter() - start:7.2f} s")
    against("once the desk has made it", time_lists_pdf(organiser, page), 0.5, "s")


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
        measure_league(address, reader, urlsplit(made["url"]).path)
        measure_lists_pdf(address)
