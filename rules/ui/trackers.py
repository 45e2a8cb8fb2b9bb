"""The templates of each kind of game in play."""

from typing import NamedTuple

from rules.play.missions.tracker import MissionTracker
from rules.play.rally.tracker import RallyTracker
from rules.stalingrad.game import STALINGRAD
from rules.warband.game import WARBAND


class Templates(NamedTuple):
    board: str
    # A game with no list to print has a score sheet instead.
    score_sheet: str = ""
    # What the board opens and no tap changes.
    boxes: str = ""
    # The slug of its rule pages.
    rules: str = ""
    # The opponent's list and its state, in a shared game.
    enemy: str = ""


TEMPLATES = {
    WARBAND.id: Templates("warband/play/board.html", rules=WARBAND.slug, enemy="warband/play/enemy.html"),
    STALINGRAD.id: Templates(
        "stalingrad/play/board.html",
        boxes="stalingrad/play/boxes.html",
        rules=STALINGRAD.slug,
        enemy="stalingrad/play/enemy.html",
    ),
    MissionTracker.kind: Templates("play/missions/board.html", "play/missions/print.html"),
    RallyTracker.kind: Templates("play/rally/board.html", "play/rally/print.html"),
}
