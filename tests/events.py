"""An event, run through its pages and calls."""

from urllib.parse import urlsplit

from django.test import Client

from builder.models import Event
from tests.lists import kampfgruppe
from tests.player import Player, soup


class Evening:
    def __init__(self, organiser=None, **fields):
        self.organiser = organiser or Player(Client())
        asked = {"name": "Thursday", "game": "lotow-ww2", "budget": 200, "options": [], "pairing": "swiss"} | fields
        self.made = self.organiser.send("events", asked).json()
        self.api, self.path = f"events/{self.made['id']}", urlsplit(self.made["url"]).path
        self.desk = self.organiser.get(self.made["organiser_url"]).url

    @property
    def row(self):
        return Event.objects.get(token=self.made["id"])

    def call(self, path, content="", method="post", token="organiser_token"):
        return self.organiser.send(f"{self.api}/{path}", content, method, Authorization=f"Bearer {self.made[token]}")

    def enter(self, name, content=None, token="join_token"):
        return self.call("entries", {"player": name, "list": content or kampfgruppe()}, token=token)

    def fill(self, count):
        return [self.enter(f"Player {number}").json()["id"] for number in range(count)]

    def join(self, name, player=None):
        player = player or Player(Client())
        assert player.post(self.made["join_url"], {"player": name}).status_code == 302
        return player

    def seat(self, name, content=None, player=None):
        """A player with his own browser, whose list is handed in."""
        player = self.join(name, player)
        player.post(f"{self.path}hand-in/", {"list": player.own(content or kampfgruppe()), "confirmed": 1})
        return player

    def entry(self, name):
        return self.row.entries.get(player=name)

    def seat_link(self, name):
        """The link by which the organiser hands a player's seat back."""
        page = self.organiser.get(f"{self.desk}players/{self.entry(name).pk}/seat/")
        return soup(page).select_one("#secret-url")["value"]

    def pair(self):
        answer = self.call("rounds")
        assert answer.status_code == 201, answer.content
        return answer.json()["matches"]

    def score(self, match, *scores):
        return self.call(f"matches/{match['id']}", {"scores": scores}, "put")

    def play_round(self):
        matches = self.pair()
        for match in matches:
            if match["entries"][1]:
                self.score(match, 5, 2)
        return matches

    def shown(self):
        return Client().get(f"/api/v1/{self.api}").json()

    def points(self):
        shown = self.shown()
        names = {entry["id"]: entry["player"] for entry in shown["entries"]}
        return {names[row["entry"]]: row["points"] for row in shown["standings"]}
