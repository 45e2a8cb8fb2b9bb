"""The cards as they are printed, for any number of players."""

from dataclasses import dataclass

from rules.catalogue import Ruling
from rules.play.booklets import Chapter, mission_cards
from rules.play.missions.cards import MISSIONS
from rules.play.missions.plan import PLAYER_COUNTS, Player


@dataclass(frozen=True)
class Card:
    chapter: Chapter
    # The markers are given for each number of players, or under None if that makes no difference.
    markers: list[tuple[int | None, str]]
    rulings: list[Ruling]


def deck() -> list[Card]:
    """List the mission cards as they are printed, with their markers for each number of players."""
    booklet, cards = mission_cards(), []
    for chapter in booklet.chapters.values():
        lines = [MISSIONS[chapter.id]([Player()] * count).markers() for count in PLAYER_COUNTS]
        counts: list[int | None] = [*PLAYER_COUNTS] if len(set(lines)) > 1 else [None]
        cards.append(Card(chapter, list(zip(counts, lines, strict=False)), booklet.rulings_about(chapter.id)))
    return cards
