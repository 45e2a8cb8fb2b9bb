"""Reads an army from the words of an imported list, and writes one as words for export."""

import re
from collections.abc import Iterable
from itertools import combinations, count
from typing import Any

from django.utils.translation import gettext as _

from rules.common.caches import sized_cache
from rules.common.text import Text
from rules.document import MAX_ENTRIES, unused_ids
from rules.exchange.dialect import Dialect, is_nothing, rest_of, role_of
from rules.exchange.outline import Outline, Row, json_object
from rules.exchange.syntax import EMPTY_SLOT, items, last_group, quoted, unquoted
from rules.exchange.words import Lexicon, key, labelled, labels, model_of
from rules.stalingrad.catalogue import ArmyCatalogue, Piece
from rules.stalingrad.document import Army, Placed, Player
from rules.stalingrad.fixtures import FIXTURES
from rules.stalingrad.force import Force
from rules.stalingrad.piece_index import fits, index_pieces

Fields = dict[str, Any]
# A unit's name is matched up to this many words.
LONGEST_UNIT = 6
# In a text, allies are numbered in the order of their lines.
PLAYERS = Lexicon({f"p{n}": Text(en=f"number {n}", fr=f"numéro {n}") for n in range(1, MAX_ENTRIES + 1)})


def build_lexicon(rows: Iterable[Piece], faction: str, section: str) -> Lexicon:
    """Index pieces by name. Both armies have pieces of one name, so the faction's own come first."""
    own = {row.id: Text.same(row.name) for row in rows if row.faction == faction}
    lexicon = Lexicon(own, {row.id: Text.same(row.name) for row in rows}, aliases=FIXTURES.aliases(section))
    lexicon.foreign = lexicon.names.keys() - own.keys()
    return lexicon


@sized_cache(2_000_000, lambda _lexicon, catalogue, _faction: catalogue.size)
def index_options(catalogue: ArmyCatalogue, faction: str) -> Lexicon:
    """Return the cached index of the options by name, with this faction's own first."""
    lexicon = build_lexicon(catalogue.tile_options, faction, "tile_options")
    for option in catalogue.tile_options:
        for unit in index_pieces(catalogue).units[option.id] if option.faction == faction else ():
            lexicon.bringers.setdefault(model_of(unit), []).append(option.name)
    return lexicon


def refer_to_player(player: Player, players: tuple[Player, ...]) -> str:
    """Write a player's name, or his number if his name is blank or shared."""
    alone = key(player.name) and sum(key(other.name) == key(player.name) for other in players) == 1
    return quoted(player.name) if alone else f"#{players.index(player) + 1}"


class ArmyDialect(Dialect[Army, ArmyCatalogue]):
    COLUMNS = ("tile", "slots")
    NAMED = False

    def __init__(self, catalogue: ArmyCatalogue, faction: str) -> None:
        super().__init__(catalogue, faction, FIXTURES)
        self.piece_index = index_pieces(catalogue)
        self.kinds = build_lexicon(catalogue.tiles, faction, "tiles")
        self.goods = index_options(catalogue, faction)

    @property
    def lexicons(self) -> list[Lexicon]:
        """All that names the ids in an army's details."""
        return [*super().lexicons, PLAYERS]

    def goods_for(self, kind: str) -> Lexicon:
        """Return the index of the options that may go on this tile, with its own army's first."""
        known = self.piece_index.tiles.get(kind)
        return index_options(self.catalogue, known.faction) if known else self.goods

    def is_own(self, word: str) -> bool:
        """Tell whether a word names one of this faction's tiles."""
        tiles = (self.piece_index.tiles.get(found) for found in self.kinds.find(word))
        return any(tile and tile.faction == self.faction for tile in tiles)

    def price(self, kind: str) -> int:
        """Return a tile's cost, or 0 if it is unknown."""
        return self.piece_index.tiles[kind].cost if kind in self.piece_index.tiles else 0

    def price_of(self, kind: str, good: str, copies: int) -> int:
        """Return what so many copies of an option cost."""
        return self.piece_index.options[good].cost * copies if good in self.piece_index.options else 0

    def suits(self, kind: str, good: str) -> bool:
        """Tell whether an option is of a tile's army and fits one of its slots."""
        tile = self.piece_index.tiles.get(kind)
        option = self.piece_index.options.get(good)
        if tile is None or option is None or option.faction != tile.faction:
            return False
        return any(fits(slot, option) for slot in self.piece_index.slots[kind])

    def own_instead(self, kind: str, good: str) -> list[str] | None:
        """For another army's option, return the names of this tile's own of the same sort. Otherwise return None."""
        tile, option = self.piece_index.tiles.get(kind), self.piece_index.options.get(good)
        faction = tile.faction if tile else self.faction
        if option is None or option.faction == faction:
            return None
        alike = (one for one in self.catalogue.tile_options if (one.faction, one.kind) == (faction, option.kind))
        return list(dict.fromkeys(one.name for one in alike if tile is None or self.suits(kind, one.id)))

    def contents(self, kind: str) -> set[str]:
        """Return the words that name what a tile brings, which a player may list under it without buying anything."""
        tiles = [self.piece_index.tiles[found] for found in self.kinds.find(kind) if found in self.piece_index.tiles]
        names = [name for tile in tiles for name in (tile.subtitle, *self.piece_index.units[tile.id])]
        parted = (name.split()[:LONGEST_UNIT] for name in names)
        return {
            key(" ".join(words[start:end])) for words in parted for start, end in combinations(range(len(words) + 1), 2)
        }

    def stacks(self, good: str) -> bool:
        """Tell whether a tile may hold several copies of an option, which it always may."""
        return True

    def is_special(self, kind: str) -> bool:
        """Tell whether an army seldom has two of a tile, which holds for them all."""
        return kind in self.piece_index.tiles

    def markers(self, good: str) -> int:
        """Return how many markers an option brings."""
        return self.piece_index.options[good].markers if good in self.piece_index.options else 0

    def read_fact(self, word: str) -> Fields | None:
        """Read words of the title such as "round 2". Return the fields that they set, or None."""
        label, _space, number = word.rpartition(" ")
        if labels("facts").one(label) == "round" and re.fullmatch("[0-9]", number):
            return {"round": int(number)}
        return None

    def assign_slots(self, tile: str, options: list[str], taken: tuple[int, ...] = ()) -> tuple[int, ...] | None:
        """Find a slot of the tile for each option, as far left as they all fit. Return None if they cannot."""
        if len(taken) == len(options):
            return taken
        option = self.piece_index.options.get(options[len(taken)])
        tried = set()
        for index, slot in enumerate(self.piece_index.slots[tile]):
            if index not in taken and slot not in tried and option and fits(slot, option):
                tried.add(slot)
                if found := self.assign_slots(tile, options, (*taken, index)):
                    return found
        return None

    def split_by_fit(self, tile: str, options: Iterable[str]) -> tuple[list[str], list[str]]:
        """Return the options that the tile holds, taken in their order, and those that are left over."""
        fitting, misfits = list[str](), list[str]()
        for option in options:
            (fitting if self.assign_slots(tile, [*fitting, option]) else misfits).append(option)
        return fitting, misfits

    def misfits(self, kind: str, goods: Iterable[str]) -> list[str]:
        """Return the known options that a known tile has no slot left for."""
        known = filter(self.piece_index.options.__contains__, goods)
        return self.split_by_fit(kind, known)[1] if kind in self.piece_index.tiles else []

    def arrange_options(self, outline: Outline, line: int, tile: str, options: list[str]) -> list[str | None]:
        """Put typed options in the slots that they fit. The others take what is left, where the check flags them."""
        fitting, misfits = self.split_by_fit(tile, options)
        places = self.assign_slots(tile, fitting) or ()
        if list(places) != sorted(places):
            outline.note(line, _("The options were moved to the slots that they fit."), minor=True)
        by_place = dict(zip(places, fitting, strict=True))
        by_place |= zip((place for place in count() if place not in places), misfits, strict=False)
        return [by_place.get(place) for place in range(max(by_place, default=-1) + 1)]

    def read_slots(self, outline: Outline, row: Row, tile: str) -> list[str | None]:
        """Read a row's options into the tile's slots, moving typed ones to the slots that they fit."""
        goods = self.goods_for(tile)
        suiting = [option for option in self.piece_index.options if self.suits(tile, option)]
        slots = [
            None if is_nothing(word) and not goods.find(word) else outline.resolve(row.line, word, goods, suiting)
            for word in row.goods
        ]
        options = [option for option in slots if option is not None]
        # Exports name their game and mark every slot. A player types just what he took, in any order.
        typed = not outline.said("game") or len(slots) < len(self.piece_index.slots.get(tile, []))
        if typed and tile in self.piece_index.tiles and len(options) == len(slots):
            slots = self.arrange_options(outline, row.line, tile, options)
        while slots and slots[-1] is None:
            slots.pop()
        return slots

    def read_player(self, outline: Outline, line: int, text: str) -> Fields:
        """Read an ally's name, faction and points from his line."""
        text, data = last_group(text, "{")
        name, terms = last_group(re.sub(r"\[[0-9/-]+\]$", "", text).strip(), "(")
        player: Fields = {"faction": self.faction} | ({"name": unquoted(name)} if name else {})
        for term in items(terms[1:-1]):
            if budget := re.fullmatch("([0-9]{1,5}) ?(?:pts|points)?", term):
                player["budget"] = int(budget[1])
            else:
                player["faction"] = outline.resolve(line, term, self.factions)
        return player | (json_object(line, data) if data else {})

    def read_tile(self, outline: Outline, row: Row, players: list[Fields]) -> Fields:
        """Turn one imported row into a tile's fields, with its player or its shares."""
        own = (found for found in self.kinds.names if found not in self.kinds.foreign)
        tile = outline.resolve(row.line, row.kind, self.kinds, own)
        placed: Fields = {"tile": tile, "slots": self.read_slots(outline, row, tile)}
        for text in row.roles:
            role, who = role_of(text)
            points = re.fullmatch(r"(.+) ([0-9]{1,5})", who) if role == "share" else None
            who = points[1] if points else who
            if number := re.fullmatch("#([0-9]{1,3})", who):
                named = players[int(number[1]) - 1 : int(number[1])]
            else:
                named = [player for player in players if key(str(player.get("name", ""))) == key(unquoted(who))]
            if not players:
                # With no allies, a word in brackets is likelier an option.
                outline.left_out(row.line, who or text, self.goods_for(tile))
            elif len(named) != 1:
                known = {str(player["id"]): Text.same(str(player.get("name", ""))) for player in players}
                outline.left_out(row.line, who or text, Lexicon(known))
            elif points:
                placed.setdefault("shares", {})[str(named[0]["id"])] = int(points[2])
            else:
                placed["player"] = named[0]["id"]
        if row.name:
            outline.misplaced(row.line, row.name)
        if row.notes:
            placed["notes"] = "\n".join(row.notes)
        return placed | row.data

    def read(self, outline: Outline, content: Fields) -> Fields:
        """Add the imported tiles, allies and scenario units to the list's fields."""
        said = outline.said("player")
        if len(said) == 1 and not said[0][1].endswith(tuple(")]}")) and not any(row.roles for row in outline.rows):
            # A lone name is the list's author, as on an entry form.
            outline.pass_over(said.pop()[0])
        players = [self.read_player(outline, line, text) for line, text in said]
        players = [{"id": f"p{number}"} | player for number, player in enumerate(players, 1)]
        tiles = [placed for row in outline.rows for placed in [self.read_tile(outline, row, players)] * row.count]
        ids = unused_ids(Army.ID_PREFIX, {str(placed.get("id")) for placed in tiles})
        tiles = [{"id": next(ids)} | placed for placed in tiles]
        extras = [
            {"unit": unquoted(unit), "orders": word.removeprefix(unit).count("★")}
            for _line, text in outline.said("extras")
            for word in items(text)
            for unit in [word.rstrip(" ★")]
        ]
        for line, text in outline.said("leader"):
            outline.misplaced(line, text)
        given = {name: rows for name, rows in (("players", players), ("extras", extras)) if rows}
        return content | given | {"tiles": tiles}

    def renumbered(self, document: Army) -> Army:
        """Return the army with its players numbered from 1, as their lines will be read."""
        new = {player.id: f"p{number}" for number, player in enumerate(document.players, 1)}
        # A player who has left must not be mistaken for the one who takes his number.
        ids = {taken: f"{taken}-left" for taken in new.values()} | new
        tiles = [
            placed.but(
                player=placed.player and ids.get(placed.player, placed.player),
                shares=placed.shares and {ids.get(who, who): points for who, points in placed.shares.items()},
            )
            for placed in document.tiles
        ]
        aside = (row.but(player=row.player and ids.get(row.player, row.player)) for row in document.set_aside)
        players = (player.but(id=new[player.id]) for player in document.players)
        return document.but(players=tuple(players), tiles=tuple(tiles), set_aside=tuple(aside))

    def facts(self, document: Army) -> tuple[list[str], set[str]]:
        """Return the words that follow the list's title, and the fields that the export writes in words."""
        facts = [f"{labels('facts').name('round')} {document.round}"] if document.round > 1 else []
        return facts, {"round", "players", "extras"}

    def preamble(self, document: Army) -> list[str]:
        """Write the lines that come before the tiles: the allies, a scenario's units and the pieces set aside."""
        force, lines = Force(document, self.catalogue), []
        for ally in force.allies.values():
            player = ally.player
            terms = [self.factions.spelling(player.faction)]
            if player.budget is not None:
                terms.append(f"{player.budget} pts")
            total = ally.cost if ally.budget is None else f"{ally.cost}/{ally.budget}"
            parts = [player.name and quoted(player.name), f"({', '.join(terms)}) [{total}]"]
            lines.append(labelled("lines", "player", " ".join(filter(None, parts))))
        if force.extras:
            units = (quoted(extra.unit) + " ★" * extra.orders for extra in force.extras)
            lines.append(labelled("lines", "extras", ", ".join(units)))
        # This line is for the reader. The list's data has these pieces in full.
        if force.set_aside:
            names = ", ".join(quoted(row.piece.name) for row in force.set_aside)
            lines.append(labelled("lines", "set-aside", f"{names} [{force.set_aside_cost}]"))
        return lines

    def write_tile(self, placed: Placed, players: tuple[Player, ...]) -> Row:
        """Turn a tile into a row of words for export."""
        written, roles = ["id", "tile", "slots"], []
        names = {player.id: refer_to_player(player, players) for player in players}
        if placed.player in names:
            roles.append(labelled("roles", "player", names[placed.player]))
            written.append("player")
        if placed.shares and placed.shares.keys() <= names.keys():
            roles += [labelled("roles", "share", f"{names[who]} {points}") for who, points in placed.shares.items()]
            written.append("shares")
        slots = [*placed.slots, *[None] * (len(self.piece_index.slots.get(placed.tile, [])) - len(placed.slots))]
        goods = self.goods_for(placed.tile)
        words = [EMPTY_SLOT if option is None else goods.spelling(option, brackets=True) for option in slots]
        kind = self.kinds.spelling(placed.tile, starts_line=True)
        filled = any(option is not None for option in slots)
        return Row(kind, roles=roles, goods=words if filled else [], data=rest_of(placed, *written))

    def rows(self, document: Army) -> list[Row]:
        """Turn every tile into a row of words for export."""
        return [self.write_tile(placed, document.players) for placed in document.tiles]
