"""Two players whose lists are in, for a game on two phones."""

import secrets

from builder.models import Play
from tests.armies import army
from tests.builder.forms.walk import browser
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import soup

SOVIETS = army("ussr", "ru-volga ru-hmg-group", name="Volga Guards")
GERMANS = army("germany", "ge-steiner", name="Steiner’s men")


def free_battle(host, guest, **terms):
    """Returns its page."""
    seat = host.post("/battle/stalingrad/", {"points": 200, "side": "0", **terms}).url
    invitation = host.invitation(seat)
    host.post(f"{seat}hand-in/", {"list": host.own(SOVIETS), "confirmed": 1})
    return guest.post(f"{invitation}hand-in/", {"list": guest.own(GERMANS), "confirmed": 1}).url


def warband_match(ada, bob=None):
    """Returns the evening, and the address that starts the game."""
    evening = Evening()
    evening.seat("Ada", kampfgruppe(name="Ada’s band"), ada)
    evening.seat("Bob", kampfgruppe(name="Bob’s band"), bob or browser())
    return evening, f"{evening.path}matches/{evening.pair()[0]['id']}/play/"


class Phone:
    def __init__(self, player, start):
        self.player, self.path = player, player.post(start).url

    @property
    def row(self):
        return Play.objects.get(token=self.path.split("/")[2])

    def tap(self, *moves, **fields):
        for move in moves:
            answer = self.player.post(f"{self.path}board/", {"move": move, "key": secrets.token_hex(8), **fields})
        return answer

    def find(self, selector):
        return soup(self.player.get(self.path)).select(selector)

    def read(self, selector):
        return " ".join(" ".join(one.get_text(" ") for one in self.find(selector)).split())
