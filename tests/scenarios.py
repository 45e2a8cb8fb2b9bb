"""Players who enter a scenario's armies, and play its rounds. The entered armies are made up for the tests."""

from builder.models import Battle
from tests.armies import army
from tests.player import soup
from tests.shared_games import Phone

TILES = {"ussr": ("ru-volga", "ru-siberian"), "germany": ("ge-pzgr-1", "ge-pzgr-2")}
OWN_ARMIES = (army("ussr", "ru-volga ru-hmg-group", "ru-tania"), army("germany", "ge-pzgr-1", "ge-steiner"))


def page_of(scenario):
    return f"/scenario/stalingrad/{scenario}/"


def enter(player, scenario, faction):
    """Enters two tiles, of which the second is a reinforcement, and returns the list's token."""
    token = player.post(f"{page_of(scenario)}enter/", {"faction": faction}).url.split("/")[2]
    for op in (*(f"add-tile?tile={tile}" for tile in TILES[faction]), "set-reinforcement?entry=t2&on=1"):
        assert player.edit(token, op).status_code < 400
    return token


def entered_pack(player, scenario=5):
    for faction in TILES:
        enter(player, scenario, faction)
    return player.get("/scenario/stalingrad/armies.json").content


class Table(Phone):
    """The side of a game that an address opens."""

    def __init__(self, player, path):
        self.player, self.path = player, path

    def other(self):
        return Table(self.player, self.find("#own-sides a:not([aria-current])")[0]["href"])

    def win_round(self, side):
        """Gives the objective to the side of this name, and plays to the end of turn 6."""
        holder = next(button for button in self.find("#goal .holder button") if button.text.strip() == side)
        self.tap(holder["data-move"], *(f"turn:to:{turn}" for turn in range(2, 7)), "over:to:1")


def on_one_phone(player, scenario):
    return Table(player, player.post(f"{page_of(scenario)}play/", {"side": "both"}).url)


def hand_in_drafts(players):
    """Hands in the first list that each seat of the latest battle offers, and returns the first side's game."""
    battle = Battle.objects.latest("pk")
    for player, seat in zip(players, battle.seats.all(), strict=True):
        offered = soup(player.get(f"/join/{seat.token}/")).select_one("button[name=list]")["value"]
        assert player.post(f"/join/{seat.token}/hand-in/", {"list": offered}).url == f"/b/{battle.token}/"
    return Table(players[0], players[0].post(f"/b/{battle.token}/play/").url)


def first_round(host, guest):
    host.own(OWN_ARMIES[0])
    guest.own(OWN_ARMIES[1])
    host.post(f"{page_of(8)}play/", {"side": "both" if host is guest else "0", "points": "400"})
    return hand_in_drafts((host, guest))


def won_round(player):
    """Returns the page of a first round that the Soviets have won."""
    game = first_round(player, player)
    game.win_round("USSR")
    return f"/b/{game.row.battle.token}/"
