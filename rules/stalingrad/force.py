"""An army joined to the catalogue."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner, sized_cache
from rules.stalingrad import rounds
from rules.stalingrad.catalogue import ArmyCatalogue, Piece, Tile, TileOption
from rules.stalingrad.document import Army, Placed, Player
from rules.stalingrad.piece_index import Misfit, PieceIndex, find_misfit, index_pieces


@dataclass(frozen=True, eq=False)
class TileContents:
    """What follows from one tile and its options alone: its pieces, cost and orders, and what does not fit."""

    tile: Tile
    options: dict[int, TileOption]
    unknown: dict[int, str]
    misfits: dict[int, Misfit]
    pieces: tuple[str, ...]
    cost: int
    orders: dict[str, int]
    high_command: bool


@cache_per_owner(sized_cache(60_000, lambda _contents, _tile, slots: 10 + len(slots)))
def build_contents(piece_index: PieceIndex, tile_id: str, slots: tuple[str | None, ...]) -> TileContents:
    """Work out the cost, orders and misfits of a tile with these options. The result is cached."""
    tile = piece_index.tiles[tile_id]
    named = {index: name for index, name in enumerate(slots) if name is not None}
    options = {index: piece_index.options[name] for index, name in named.items() if name in piece_index.options}
    from_slots = sum(
        slot.order_while_filled for index, slot in enumerate(piece_index.slots[tile_id]) if index in options
    )
    return TileContents(
        tile=tile,
        options=options,
        unknown={index: name for index, name in named.items() if index not in options},
        misfits={
            index: fault
            for index, option in options.items()
            if (fault := find_misfit(piece_index.slot(tile_id, index), option))
        },
        pieces=(tile_id, *(option.id for option in options.values())),
        cost=tile.cost + sum(option.cost for option in options.values()),
        orders={
            "numbered": tile.orders + from_slots,
            "special": sum(option.special_orders for option in options.values()),
            "bluff": sum(option.bluff_orders for option in options.values()),
        },
        high_command=piece_index.is_high_command(tile_id),
    )


class FieldedTile(NamedTuple):
    """One of the army's tiles that the catalogue knows, with its contents."""

    placed: Placed
    contents: TileContents


class SetAsidePiece(NamedTuple):
    """A piece that is set aside, and that the catalogue knows."""

    piece: Piece
    lost: dict[str, int]
    player: str | None


@dataclass(frozen=True)
class Ally:
    """One player of an alliance, with his tiles. `str` gives his name."""

    player: Player
    number: int
    budget: int | None
    tiles: list[FieldedTile]
    # This is what he pays toward the high command.
    share: int
    set_aside_cost: int

    @property
    def cost(self) -> int:
        """What he spends: his tiles, his pieces set aside, and his share of the high command."""
        return self.share + self.set_aside_cost + sum(fielded.contents.cost for fielded in self.tiles)

    def __str__(self) -> str:
        return self.player.name.strip() or _("Player %(number)s") % {"number": self.number}


class Force:
    """An army joined to its catalogue, which is what the validators read."""

    def __init__(self, document: Army, catalogue: ArmyCatalogue, like: "Force | None" = None) -> None:
        """Work out the army's cost and orders. `like` is the army before an edit, whose unchanged tiles are reused."""
        self.document, self.catalogue = document, catalogue
        piece_index = like.piece_index if like else index_pieces(catalogue)
        self.piece_index: PieceIndex = piece_index
        known = {id(fielded.placed): fielded for fielded in like.tiles} if like else {}
        self.tiles: list[FieldedTile] = [
            known.get(id(placed)) or FieldedTile(placed, build_contents(piece_index, placed.tile, placed.slots))
            for placed in document.tiles
            if placed.tile in piece_index.tiles
        ]
        self.set_aside = [
            SetAsidePiece(piece_index.pieces[row.piece], row.lost, row.player)
            for row in document.set_aside
            if row.piece in piece_index.pieces
        ]
        self.set_aside_cost = sum([row.piece.cost for row in self.set_aside])
        self.cost = self.set_aside_cost + sum([fielded.contents.cost for fielded in self.tiles])
        self.extras = document.extras
        options = [option for option in catalogue.options if option.id in document.options]
        self.imposed_budget = next((option.budget for option in options if option.budget is not None), None)
        self.budget = document.budget if self.imposed_budget is None else self.imposed_budget
        self.most_orders = next((option.most_orders for option in options if option.most_orders is not None), None)
        self.badge_rule = any(option.badge_rule for option in options)
        self.pools_points = any(option.pools_points for option in options)
        self.bought_orders = {
            kind.id: kind.free + sum([fielded.contents.orders[kind.id] for fielded in self.tiles])
            for kind in catalogue.order_kinds
        }
        self.bought_orders["numbered"] += sum([extra.orders for extra in self.extras])
        self.orders = {kind.id: min(kind.cap, self.bought_orders[kind.id]) for kind in catalogue.order_kinds}

    @cached_property
    def used(self) -> Counter[str]:
        """The number of copies of each piece that the army fields."""
        return Counter([piece for fielded in self.tiles for piece in fielded.contents.pieces])

    @property
    def counted_orders(self) -> int:
        """The orders that a tournament limits: numbered and special ones together."""
        return self.orders["numbered"] + self.orders["special"]

    def find_tile(self, entry: str | None) -> FieldedTile:
        """Return the army's tile with this id. The catalogue must know it."""
        return next(fielded for fielded in self.tiles if fielded.placed.id == entry)

    def count_spare(self, piece: str) -> int:
        """Count the copies of a piece that are still in the player's boxes."""
        return self.piece_index.owned(piece, self.document) - self.used[piece]

    @cached_property
    def kept_places(self) -> set[tuple[str, int]]:
        """The tiles and slots whose pieces have fought, and so refund nothing."""
        return rounds.find_kept_places(self.document, self.piece_index)

    def stays_paid(self, entry: str, index: int = rounds.TILE) -> bool:
        """Tell whether a tile, or the option in one of its slots, has fought, so that taking it out refunds nothing."""
        return (entry, index) in self.kept_places

    def refund(self, fielded: FieldedTile) -> int:
        """Return the points that removing a tile with its options gives back."""
        pieces: dict[int, Piece] = {rounds.TILE: fielded.contents.tile, **fielded.contents.options}
        return sum(piece.cost for index, piece in pieces.items() if not self.stays_paid(fielded.placed.id, index))

    def is_set_aside(self, piece: str) -> bool:
        """Tell whether a copy of this piece is set aside, so that adding it brings that one back for nothing."""
        return any(row.piece.id == piece for row in self.set_aside)

    def price(self, piece: Piece) -> int:
        """Return what adding a piece costs: nothing if a copy is set aside."""
        return 0 if self.is_set_aside(piece.id) else piece.cost

    def can_buy(self, piece: str) -> bool:
        """Tell whether adding this piece would take a new copy from the boxes, and one is left."""
        return self.count_spare(piece) > 0 and not self.is_set_aside(piece)

    def may_revive(self, piece: str, unit: str) -> bool:
        """Tell whether one of a unit's losses dates from this round, and so can be taken back."""
        return rounds.may_revive(self.document, piece, unit, 1, self.piece_index)

    @property
    def agreed_shares(self) -> int:
        """The total of the points that allies have agreed on for themselves."""
        return 0 if self.pools_points else sum(player.budget or 0 for player in self.document.players)

    @property
    def open_share(self) -> int | None:
        """The points of each player who has none agreed: they split what the others leave."""
        players = sum(player.budget is None for player in self.document.players)
        return None if self.budget is None or not players else max(self.budget - self.agreed_shares, 0) // players

    @property
    def high_commands(self) -> list[FieldedTile]:
        """The tiles that an alliance's players pay for together. A lone player has none."""
        return [fielded for fielded in self.tiles if fielded.contents.high_command] if self.document.players else []

    @cached_property
    def allies(self) -> dict[str, Ally]:
        """The alliance's players by id, each with his tiles and his budget. It is empty for a lone player."""
        players, shared, even = self.document.players, self.high_commands, self.open_share
        # What a high command leaves behind is nobody's, and is split evenly.
        ids = {player.id for player in players}
        common = sum(row.piece.cost for row in self.set_aside if row.player not in ids)
        tiles: dict[str | None, list[FieldedTile]] = {}
        for fielded in self.tiles if players else ():
            if not fielded.contents.high_command:
                tiles.setdefault(fielded.placed.player, []).append(fielded)
        allies = {}
        for number, player in enumerate(players, 1):
            budget = even if player.budget is None else player.budget
            if self.pools_points:
                budget = None
            share = sum((fielded.placed.shares or {}).get(player.id, 0) for fielded in shared)
            own_set_aside = sum(row.piece.cost for row in self.set_aside if row.player == player.id)
            set_aside_cost = own_set_aside + common // len(players)
            allies[player.id] = Ally(player, number, budget, tiles.get(player.id, []), share, set_aside_cost)
        return allies

    def find_buyer(self, placed: Placed) -> Ally | None:
        """Return the ally who pays for a tile and its options. A high command has none, nor has a lone player."""
        return None if self.piece_index.is_high_command(placed.tile) else self.allies.get(placed.player or "")

    def points_left(self, ally: Ally | None = None) -> int | None:
        """Return what the army can still spend, or one ally within his share. It is None where there is no limit."""
        purses = [(self.budget, self.cost), *([(ally.budget, ally.cost)] if ally else [])]
        return min((budget - cost for budget, cost in purses if budget is not None), default=None)

    @property
    def factions(self) -> list[str]:
        """The ids of the allies' factions, or the list's own faction for a lone player."""
        return list(dict.fromkeys(player.faction for player in self.document.players)) or [self.document.faction]

    def faction_for(self, fielded: FieldedTile) -> str:
        """Return the id of the faction that a tile and its options must be from."""
        if not self.allies:
            return self.document.faction
        ally = self.allies.get(fielded.placed.player or "")
        if ally and not fielded.contents.high_command:
            return ally.player.faction
        return fielded.contents.tile.faction if fielded.contents.tile.faction in self.factions else self.factions[0]
