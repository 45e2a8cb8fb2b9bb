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
from rules.stalingrad.stock import Misfit, Stock, misfit, stock_of


@dataclass(frozen=True, eq=False)
class Load:
    """What follows from one tile and its options alone."""

    tile: Tile
    options: dict[int, TileOption]
    unknown: dict[int, str]
    misfits: dict[int, Misfit]
    pieces: tuple[str, ...]
    cost: int
    orders: dict[str, int]
    high_command: bool


@cache_per_owner(sized_cache(60_000, lambda _load, _tile, slots: 10 + len(slots)))
def load_of(stock: Stock, tile_id: str, slots: tuple[str | None, ...]) -> Load:
    tile = stock.tiles[tile_id]
    named = {index: name for index, name in enumerate(slots) if name is not None}
    options = {index: stock.options[name] for index, name in named.items() if name in stock.options}
    from_slots = sum(slot.order_while_filled for index, slot in enumerate(stock.slots[tile_id]) if index in options)
    return Load(
        tile=tile,
        options=options,
        unknown={index: name for index, name in named.items() if index not in options},
        misfits={
            index: fault for index, option in options.items() if (fault := misfit(stock.slot(tile_id, index), option))
        },
        pieces=(tile_id, *(option.id for option in options.values())),
        cost=tile.cost + sum(option.cost for option in options.values()),
        orders={
            "numbered": tile.orders + from_slots,
            "special": sum(option.special_orders for option in options.values()),
            "bluff": sum(option.bluff_orders for option in options.values()),
        },
        high_command=stock.is_high_command(tile_id),
    )


class Fielded(NamedTuple):
    """A tile that the catalogue knows."""

    placed: Placed
    load: Load


class Unfielded(NamedTuple):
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
    tiles: list[Fielded]
    # Of the high command.
    share: int
    set_aside_cost: int

    @property
    def cost(self) -> int:
        return self.share + self.set_aside_cost + sum(fielded.load.cost for fielded in self.tiles)

    def __str__(self) -> str:
        return self.player.name.strip() or _("Player %(number)s") % {"number": self.number}


class Force:
    def __init__(self, document: Army, catalogue: ArmyCatalogue, like: "Force | None" = None) -> None:
        """`like` is the army that this is an edit of, whose unchanged tiles need not be worked out again."""
        self.document, self.catalogue = document, catalogue
        stock = like.stock if like else stock_of(catalogue)
        self.stock: Stock = stock
        known = {id(fielded.placed): fielded for fielded in like.tiles} if like else {}
        self.tiles: list[Fielded] = [
            known.get(id(placed)) or Fielded(placed, load_of(stock, placed.tile, placed.slots))
            for placed in document.tiles
            if placed.tile in stock.tiles
        ]
        self.set_aside = [
            Unfielded(stock.pieces[row.piece], row.lost, row.player)
            for row in document.set_aside
            if row.piece in stock.pieces
        ]
        self.set_aside_cost = sum([row.piece.cost for row in self.set_aside])
        self.cost = self.set_aside_cost + sum([fielded.load.cost for fielded in self.tiles])
        self.extras = document.extras
        options = [option for option in catalogue.options if option.id in document.options]
        self.imposed_budget = next((option.budget for option in options if option.budget is not None), None)
        self.budget = document.budget if self.imposed_budget is None else self.imposed_budget
        self.most_orders = next((option.most_orders for option in options if option.most_orders is not None), None)
        self.badge_rule = any(option.badge_rule for option in options)
        self.bought_orders = {
            kind.id: kind.free + sum([fielded.load.orders[kind.id] for fielded in self.tiles])
            for kind in catalogue.order_kinds
        }
        self.bought_orders["numbered"] += sum([extra.orders for extra in self.extras])
        self.orders = {kind.id: min(kind.cap, self.bought_orders[kind.id]) for kind in catalogue.order_kinds}

    @cached_property
    def used(self) -> Counter[str]:
        return Counter([piece for fielded in self.tiles for piece in fielded.load.pieces])

    def fielded(self, entry: str | None) -> Fielded:
        return next(fielded for fielded in self.tiles if fielded.placed.id == entry)

    def left(self, piece: str) -> int:
        return self.stock.owned(piece, self.document) - self.used[piece]

    @cached_property
    def kept_places(self) -> set[tuple[str, int]]:
        return rounds.kept_places(self.document, self.stock)

    def stays_paid(self, entry: str, index: int = rounds.TILE) -> bool:
        """Whether a tile, or the option in one of its openings, has fought: taking it out refunds nothing."""
        return (entry, index) in self.kept_places

    def refund(self, fielded: Fielded) -> int:
        """What removing a tile with its options gives back."""
        pieces: dict[int, Piece] = {rounds.TILE: fielded.load.tile, **fielded.load.options}
        return sum(piece.cost for index, piece in pieces.items() if not self.stays_paid(fielded.placed.id, index))

    def is_set_aside(self, piece: str) -> bool:
        """Whether adding this piece brings one back, for nothing and with its losses."""
        return any(row.piece.id == piece for row in self.set_aside)

    def price(self, piece: Piece) -> int:
        return 0 if self.is_set_aside(piece.id) else piece.cost

    def can_buy(self, piece: str) -> bool:
        """Whether adding this piece takes a new copy from the boxes."""
        return self.left(piece) > 0 and not self.is_set_aside(piece)

    def may_revive(self, piece: str, unit: str) -> bool:
        return rounds.may_revive(self.document, piece, unit, 1, self.stock)

    @property
    def agreed_shares(self) -> int:
        return sum(player.budget or 0 for player in self.document.players)

    @property
    def open_share(self) -> int | None:
        """The points of each player who has none agreed: they split what the others leave."""
        players = sum(player.budget is None for player in self.document.players)
        return None if self.budget is None or not players else max(self.budget - self.agreed_shares, 0) // players

    @property
    def high_commands(self) -> list[Fielded]:
        """The tiles that an alliance's players pay for together. A lone player has none."""
        return [fielded for fielded in self.tiles if fielded.load.high_command] if self.document.players else []

    @cached_property
    def allies(self) -> dict[str, Ally]:
        players, shared, even = self.document.players, self.high_commands, self.open_share
        # What a high command leaves behind is nobody's, and is split evenly.
        ids = {player.id for player in players}
        common = sum(row.piece.cost for row in self.set_aside if row.player not in ids)
        tiles: dict[str | None, list[Fielded]] = {}
        for fielded in self.tiles if players else ():
            if not fielded.load.high_command:
                tiles.setdefault(fielded.placed.player, []).append(fielded)
        allies = {}
        for number, player in enumerate(players, 1):
            budget = even if player.budget is None else player.budget
            share = sum((fielded.placed.shares or {}).get(player.id, 0) for fielded in shared)
            own_set_aside = sum(row.piece.cost for row in self.set_aside if row.player == player.id)
            set_aside_cost = own_set_aside + common // len(players)
            allies[player.id] = Ally(player, number, budget, tiles.get(player.id, []), share, set_aside_cost)
        return allies

    @property
    def factions(self) -> list[str]:
        return list(dict.fromkeys(player.faction for player in self.document.players)) or [self.document.faction]

    def faction_for(self, fielded: Fielded) -> str:
        """The army that a tile and its options must be from."""
        if not self.allies:
            return self.document.faction
        ally = self.allies.get(fielded.placed.player or "")
        if ally and not fielded.load.high_command:
            return ally.player.faction
        return fielded.load.tile.faction if fielded.load.tile.faction in self.factions else self.factions[0]
