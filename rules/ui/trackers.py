"""The kinds of game that can be played: one for each `Game`, and those that need no list."""

from rules.games import GAMES
from rules.play.missions.tracker import MissionTracker
from rules.play.rally.tracker import RallyTracker
from rules.play.tracker import TrackerKind, TrackerTemplates

KINDS_WITHOUT_A_LIST = {
    MissionTracker.kind: TrackerKind(
        build=lambda sheet, terms: MissionTracker(terms),
        templates=TrackerTemplates(board="play/missions/board.html", score_sheet="play/missions/print.html"),
    ),
    RallyTracker.kind: TrackerKind(
        build=lambda sheet, terms: RallyTracker(terms),
        templates=TrackerTemplates(board="play/rally/board.html", score_sheet="play/rally/print.html"),
    ),
}


def find_tracker_kind(kind: str) -> TrackerKind:
    """Return the kind that a stored game names. A game played with a list names its `Game`'s id."""
    return GAMES[kind].tracker if kind in GAMES else KINDS_WITHOUT_A_LIST[kind]
