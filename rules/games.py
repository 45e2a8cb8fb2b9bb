"""The registry of games, and the way from bytes to a typed document."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.common.caches import sized_cache
from rules.document import FORMAT, BadField, Document, NotAList, decode, printable
from rules.exchange.dialect import Dialect
from rules.game import AnyGame
from rules.stalingrad.game import STALINGRAD
from rules.warband.game import WARBAND

GAMES: dict[str, AnyGame] = {game.id: game for game in (WARBAND, STALINGRAD)}


def game_of(document: Document) -> AnyGame:
    """Return the game that a list is for."""
    return GAMES[document.game]


@sized_cache(3_000_000, lambda _dialect, _game, catalogue, _faction: catalogue.size)
def dialect_of(game: AnyGame, catalogue: Catalogue, faction: str) -> Dialect[Any, Any]:
    """Return the cached reader and writer of a faction's lists as text."""
    return game.dialect(catalogue, faction)


def unknown(field: str, value: object, known: list[str]) -> NotAList:
    """Build the error for a field whose value is none of the known ones."""
    values = {"value": printable(value), "known": ", ".join(known)}
    return BadField(field, _("“%(value)s” is unknown. Muster knows: %(known)s.") % values)


def typed(content: dict[str, Any]) -> Document:
    """Turn decoded JSON into its game's document. Raises `NotAList` with the field at fault."""
    for field in ("format", "game"):
        if field not in content:
            raise BadField(field, _("this field is required."))
    if not isinstance(content["format"], int):
        raise BadField("format", _("this must be a whole number."))
    if content["format"] != FORMAT:
        raise unknown("format", content["format"], [str(FORMAT)])
    if not isinstance(content["game"], str) or content["game"] not in GAMES:
        raise unknown("game", content["game"], list(GAMES))
    document: Document = GAMES[content["game"]].document.read(content)
    return document


def read_stored(text: str) -> Document:
    """Read a stored list. Unlike `read_list`, this accepts a faction that the catalogue no longer has."""
    return typed(decode(text))


def read_list(raw: bytes, *, catalogue_of: Callable[[AnyGame], Catalogue]) -> Document:
    """Read a list that a player sent as JSON. Raises `NotAList` if it is malformed or its faction is unknown."""
    document = typed(decode(raw))
    game = game_of(document)
    factions = [faction.id for faction in game.catalogue_for(document, catalogue_of(game)).factions]
    if document.faction not in factions:
        raise unknown("faction", document.faction, factions)
    return document
