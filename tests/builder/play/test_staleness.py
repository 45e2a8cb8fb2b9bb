"""With no network, a tap moves only its own dial. All else that it would change must be marked as following it."""

import random

import pytest

from tests.armies import army
from tests.builder.scoresheets.test_scoresheets import missions, rally
from tests.lists import member, warband
from tests.player import soup
from tests.seeds import SEED

BAND = warband(
    "ussr", "commissar* smoke-grenade", member("red-guard lmg", loader="m3"), "red-guard rifle", "red-guard", "medic"
)
ARMY = army("ussr", "ru-volga ru-hmg-group", "ru-siberian")


def battle(name, **terms):
    return lambda player: player.post(f"/l/{player.own(ARMY)}/play/", {"battle": name, **terms})


GAMES = {
    "warband": lambda player: player.post(f"/l/{player.own(BAND)}/play/"),
    "mission": lambda player: player.post(f"/l/{player.own(BAND)}/play/", {"mission": "destruction"}),
    "army": battle("clash"),
    "places": battle("scenario-7"),
    "deeds": battle("destruction"),
    "escape": battle("ambush", attacker="them"),
    "missions": lambda player: missions(player, "capture", "crossing", "samples", "destruction"),
    "rally": lambda player: rally(player, "paddock", "season", "postal", "diplomacy", "patronage"),
}


def moves(board):
    chosen = (f"{one['data-dial']}:to:{option['value']}" for one in board.select("select") for option in one("option"))
    return [*(button["data-move"] for button in board.select("[data-move]:not(#undo)")), *chosen]


def trusted(response, move):
    """What the page still presents as true while this move waits."""
    board = soup(response)
    for part in board.select(f"#dock, [data-dial='{move.split(':')[0]}']"):
        part.extract()
    return board


def follows(part, move):
    return any(start == "*" or move.startswith(start) for start in part.get("data-follows", "").split())


def unmarked(before, after, move):
    if follows(before, move):
        return []
    own = [(part.find_all(string=True, recursive=False), part.get("data-value")) for part in (before, after)]
    old, new = (part.find_all(recursive=False) for part in (before, after))
    if len({("".join("".join(texts).split()), value) for texts, value in own}) > 1 or len(old) != len(new):
        return [(move, before.name, before.get_text(" ", strip=True)[:80])]
    return [fault for pair in zip(old, new, strict=True) for fault in unmarked(*pair, move)]


@pytest.mark.seeded
@pytest.mark.parametrize("kind", GAMES)
def test_what_a_tap_changes_is_its_own_dial_or_marked(player, kind):
    path, dice, counted = f"{GAMES[kind](player).url}board/", random.Random(f"{SEED}{kind}"), 0
    board = player.get(path)
    for key in range(30):
        move = dice.choice(moves(soup(board)))
        if (answer := player.post(path, {"move": move, "key": key})).status_code == 200:
            assert unmarked(trusted(board, move), trusted(answer, move), move) == []
            board, counted = answer, counted + 1
    assert counted > 5
