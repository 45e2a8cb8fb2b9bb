"""The ways to start a list: from scratch, or from a ready-made one."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.utils.translation import get_language

from builder.reading import Reading
from rules import store
from rules.catalogue import Starter
from rules.common.caches import sized_cache
from rules.document import FORMAT
from rules.game import AnyGame
from rules.games import GAMES, typed
from rules.sheet import Sheet


@dataclass(frozen=True)
class ReadyMade:
    starter: Starter
    sheet: Sheet


@dataclass(frozen=True)
class GameOffer:
    """A game's factions, each with its ready-made lists."""

    game: AnyGame
    factions: list[tuple[Any, list[ReadyMade]]]
    # The list that shows a newcomer what the game looks like.
    sample: ReadyMade | None


def find_starter(game: AnyGame, starter_id: str) -> Starter:
    """Return the ready-made list with this id, or raise `Http404`."""
    starters: tuple[Starter, ...] = store.current(game).starters
    for starter in starters:
        if starter.id == starter_id:
            return starter
    raise Http404


def read_starter(game: AnyGame, starter: Starter) -> Reading:
    """Read a ready-made list without storing it."""
    return Reading(typed({"format": FORMAT, "game": game.id, **starter.content()}))


@sized_cache(2 * len(GAMES), lambda *_arguments: 1)
def build_offer(game: AnyGame, _language: str, _catalogue: str) -> GameOffer:
    catalogue = store.current(game)
    ready = [ReadyMade(one, read_starter(game, one).sheet) for one in catalogue.starters if one.suits_any_game]
    factions = [(row, [one for one in ready if one.starter.faction == row.id]) for row in catalogue.factions]
    return GameOffer(game, factions, ready[0] if ready else None)


def offers() -> list[GameOffer]:
    return [build_offer(game, get_language(), store.current(game).digest) for game in GAMES.values()]
