"""A full event under the largest pack, and a full league."""

import json
import re

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.measuring import Player, done, found_in, went_to
from tests.benchmarks.bounds.packs import file_of
from tests.clients import Editor
from tests.lists import kampfgruppe

PLAYERS, ROUNDS, FOLLOWED = 100, 100, 49_000


class Evening:
    def __init__(self, organiser, planned):
        self.organiser, self.desk = organiser, went_to(planned)
        self.root, page = self.desk.removesuffix("desk/"), done(organiser.gets(self.desk))
        self.invitation, self.secret = found_in(page, r"(/enter/\w+/?)"), found_in(page, r"/organise/(\w+)")
        self.api = f"events/{self.root.split('/')[2]}"

    def calls(self, method, path, content=None, *statuses):
        return self.organiser.calls(method, f"{self.api}/{path}", content or {}, *statuses, token=self.secret)

    def hands_in(self, player, token):
        return player.posts(f"{self.root}hand-in/", {"list": token, "confirmed": "1"})

    def admit_all(self):
        page = done(self.organiser.gets(self.desk)).text
        for form, seen in re.findall(
            r'(/e/\w+/desk/players/\d+/)(?:(?!/desk/players/).)*?"admit"\s+value="(\w+)"', page, re.S
        ):
            done(self.organiser.posts(form, {"admit": seen}))

    def stored(self):
        return json.loads(done(self.organiser.gets(f"/api/v1/{self.api}")).content)

    def pages(self, player):
        for page in ("", "?screen", "standings.csv"):
            yield player.gets(self.root + page)
        entries = json.loads((yield player.gets(f"/api/v1/{self.api}")).content)["entries"]
        assert len(entries) == PLAYERS
        yield player.gets(f"{self.root}lists/{entries[0]['id']}/")
        yield self.organiser.gets(self.desk)

    def prints_refused(self):
        for page in ("print/", "lists.pdf"):
            yield self.organiser.gets(self.desk + page).refused(409)


def swiss(address):
    organiser, players = Player(address), [Player(address) for _ in range(PLAYERS)]
    done(organiser.uploads("/packs/", file_of(heavy.army_pack("p")).encode()))
    yield organiser.calls("POST", "events", {"name": "E", "game": kampfgruppe()["game"]})
    terms = {"name": "E", "budget": 10_000, "pairing": "swiss", "pack": "p"}
    event = Evening(organiser, (yield organiser.posts("/event/stalingrad/", terms)))
    root, desk, first = event.root, event.desk, players[0]
    yield organiser.gets(f"/organise/{event.secret}", 302)
    yield organiser.posts(f"{desk}settings/", {"name": "Thursday"})
    yield organiser.posts(f"{desk}entries/", {"open": ""})
    yield first.posts(event.invitation, {"player": "First"})
    heaped = first.owns(heavy.heaped_tiles())
    yield first.gets(f"{root}hand-in/?list={heaped}")
    yield first.posts(f"{root}build/", {"list": heaped})
    yield first.posts(f"{root}withdraw/")
    yield event.calls("POST", "entries", {"player": "P", "list": heavy.heaped_tiles(tiles=200, options=4)}, 422)
    for number, player in enumerate(players):
        done(player.posts(event.invitation, {"player": f"Player {number}"}))
        handing = event.hands_in(player, player.owns(heavy.heaped_tiles(number, options=4)))
        done(handing) if number else (yield handing)
    event.admit_all()
    for _ in range(ROUNDS - 1):
        for match in json.loads(done(event.calls("POST", "rounds")).content)["matches"]:
            done(event.calls("PUT", f"matches/{match['id']}", {"scores": [match["id"] % 3, 1]}))
    yield organiser.posts(f"{desk}pair/", {"round": ROUNDS})
    yield organiser.posts(f"{desk}unpair/", {"round": ROUNDS})
    one, other, *_rest = json.loads((yield event.calls("POST", "rounds")).content)["matches"]
    yield organiser.posts(f"{desk}swap/", {"one": one["entries"][0], "other": other["entries"][0]})
    yield from event.pages(first)
    yield from event.prints_refused()
    match = found_in(done(first.gets(root)), r"/matches/(\d+)/")
    yield first.posts(f"{root}matches/{match}/play/", {}, 302, 409)
    yield first.posts(f"{root}matches/{match}/", {"first": 1, "second": 0})
    yield organiser.posts(f"{desk}matches/{match}/", {"first": 1, "second": 1})
    yield event.calls("PUT", f"matches/{match}", {"scores": [0, 1]})
    yield organiser.posts(f"{desk}players/{one['entries'][0]}/", {"drop": ""})
    yield organiser.gets("/account/archive.zip")
    yield organiser.posts(f"{desk}erase/", {"sure": ""})


def in_print(address):
    organiser = Player(address)
    event = Evening(
        organiser, done(organiser.posts("/event/warband/", {"name": "E", "budget": 200, "pairing": "swiss"}))
    )
    for number in range(PLAYERS):
        done((player := Player(address)).posts(event.invitation, {"player": f"Player {number}"}))
        band = heavy.laden_band(number, men=20, gear=4)
        done(event.hands_in(player, player.owns(band)))
    for page in ("print/", "lists.pdf"):
        yield organiser.gets(event.desk + page)


def league(size, address):
    """Its bands are entered small, and then grow to `size`."""
    organiser, players = Player(address), [Player(address) for _ in range(PLAYERS)]
    event = Evening(
        organiser, done(organiser.posts("/event/warband/", {"name": "L", "budget": 200, "pairing": "league"}))
    )
    for number, player in enumerate(players):
        done(player.posts(event.invitation, {"player": f"Player {number}"}))
        saved = player.save(kampfgruppe())
        done(event.hands_in(player, Editor(player, saved).token))
        band = heavy.filled(heavy.laden_band(number, gear=min(size // 3500, 50)), size)
        done(player.calls("PUT", f"lists/{saved['id']}", band, token=saved["edit_token"], **{"If-Match": '"1"'}))
    entries = sorted(entry["id"] for entry in event.stored()["entries"])
    yield organiser.posts(f"{event.desk}battles/", {"one": entries[2], "other": entries[3]})
    yield players[0].posts(f"{event.root}battles/", {"opponent": entries[1]})
    battle = found_in((yield players[1].gets(event.root)), r"(/e/\w+/battles/\d+/)")
    yield players[1].posts(battle, {"accept": ""})
    yield players[0].posts(f"{event.root}matches/{battle.split('/')[-2]}/play/", {}, 302, 409)
    yield from event.pages(players[0])
    if size <= FOLLOWED:
        yield from event.prints_refused()
    else:
        # Such bands are printed as they were handed in.
        yield organiser.gets(f"{event.desk}print/")
