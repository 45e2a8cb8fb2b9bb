"""Completes an army with the dearest set of pieces that its boxes, its budget and its format allow."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from django.utils.translation import gettext_lazy as _

from rules.assist.completion import explain_impossible, require_budget
from rules.sizes import LIMITS
from rules.stalingrad import edits
from rules.stalingrad.assist.spending import Buy, Decision, Effort, Fill, Picks, Search, find_dearest
from rules.stalingrad.badges import group_by_badges
from rules.stalingrad.catalogue import ArmyCatalogue, Piece, Tile, TileOption
from rules.stalingrad.checks import check, check_force
from rules.stalingrad.document import Army
from rules.stalingrad.force import FieldedTile, Force
from rules.stalingrad.piece_index import find_misfit, fits

P = TypeVar("P", bound=Piece)
LEANINGS = {"balanced": _("Balanced"), "infantry": _("Infantry"), "armour": _("Armour"), "orders": _("Orders")}
# The errors that adding pieces can mend.
WANTS = ("no-tile", "player-without-unit", "badge-chain")


class Planner:
    """Plans the purchases of a lone player, or of one ally."""

    def __init__(self, force: Force, player: str | None, leaning: str, dice: random.Random) -> None:
        self.force, self.piece_index, self.leaning, self.dice = force, force.piece_index, leaning, dice
        self.ally = ally = force.allies.get(player or "")
        self.faction = ally.player.faction if ally else force.document.faction
        self.own: list[FieldedTile] = ally.tiles if ally else force.tiles
        self.budget = max(force.points_left(ally) or 0, 0)
        if ally and ally.budget is None:
            # Pooled points are spread over him and the allies who are served after him.
            self.budget //= len(force.allies) - ally.number + 1
        self.options = sorted(self.select_buyable(list(self.piece_index.options.values())), key=self.preference)
        self.tiles = sorted(self.select_buyable(list(self.piece_index.tiles.values())), key=self.preference)
        if ally:
            self.tiles = [tile for tile in self.tiles if not self.piece_index.is_high_command(tile.id)]
        self.badge_rule = force.badge_rule and "badge-chain" not in force.document.waive

    def select_buyable(self, pieces: list[P]) -> list[P]:
        """Keep the pieces of his faction that he can afford and still has in his boxes."""
        own = (piece for piece in pieces if piece.faction == self.faction and piece.cost <= self.budget)
        # What the player has set aside stays there: it would spend nothing, and may be a wreck.
        return [piece for piece in own if self.force.can_buy(piece.id)]

    def preference(self, piece: Piece) -> float:
        """Give a piece its sort key, with some chance in it. Troops come before gear, and platoons before heroes."""
        units = sum(self.piece_index.units[piece.id].values())
        if isinstance(piece, Tile):
            slots = self.piece_index.slots[piece.id]
            orders = piece.orders + sum(slot.order_while_filled for slot in slots)
            merit = min(units, 3) * 0.6
            merit += 0.25 * orders
            if piece.kind == "command" and self.leaning == "orders":
                merit += 3
        else:
            assert isinstance(piece, TileOption)
            orders = 2 * (piece.special_orders + piece.bluff_orders)
            merit = 0.7 if units else 0
        favour = {"orders": orders * 0.6} | ({"armour": 2.5} if piece.armour else {"infantry": units * 0.5})
        return -(merit + favour.get(self.leaning, 0) + self.dice.random() * 1.3)

    def list_fills(self, tile: str, held: FieldedTile | None, *, sure: bool) -> Iterator[Fill]:
        """List a decision for each empty slot of a tile that some option fits.

        With `sure`, unconfirmed fits are left out.
        """
        for index, slot in enumerate(self.piece_index.slots[tile]):
            if held is None or held.placed.option_at(index) is None:
                options = tuple(
                    row for row in self.options if fits(slot, row) and not (sure and find_misfit(slot, row))
                )
                if options:
                    yield Fill(held.placed.id if held else None, index, slot.order_while_filled, options)

    def build_plan(self, tiles: list[Tile], *, sure: bool) -> list[Decision]:
        """List the decisions to search: his tiles' empty slots, then each tile that he could buy and its slots."""
        plan: list[Decision] = [
            fill for held in self.own for fill in self.list_fills(held.placed.tile, held, sure=sure)
        ]
        spare = {tile.id: min(self.force.count_spare(tile.id), self.budget // max(tile.cost, 1)) for tile in tiles}
        copies = [tile for copy in range(max(spare.values(), default=0)) for tile in tiles if spare[tile.id] > copy]
        fills = {tile.id: list(self.list_fills(tile.id, None, sure=sure)) for tile in tiles}
        for tile in copies[: max(LIMITS["entries"] - len(self.force.document.tiles), 0)]:
            plan += [Buy(tile, len(fills[tile.id])), *fills[tile.id]]
        return plan

    def list_tile_sets(self) -> list[list[Tile]]:
        """List each largest set of buyable tiles that can be fielded together. Only the badge rule makes several."""
        held = [fielded.contents.tile for fielded in self.own]
        groups = group_by_badges([*held, *self.tiles], self.piece_index) if self.badge_rule else []
        if len(groups) < 2:
            return [self.tiles]
        groups.sort(key=lambda group: min((self.tiles.index(t) for t in group if t in self.tiles), default=0))
        barred = [{tile.id for other in groups if other is not group for tile in other} for group in groups]
        return [[t for t in self.tiles if t.id not in ids] for ids in barred if ids.isdisjoint(t.id for t in held)]

    def accepts(self, added: list[Tile]) -> bool:
        """Tell whether he would have a tile, and keep the badge rule, after buying these tiles."""
        tiles = [*(fielded.contents.tile for fielded in self.own), *added]
        return bool(tiles) and not (self.badge_rule and len(group_by_badges(tiles, self.piece_index)) > 1)

    def choose_purchases(self, effort: Effort) -> Picks | None:
        """Search for the dearest purchases that his budget allows. Return None if none is acceptable."""
        force = self.force
        copies = Counter({option.id: force.count_spare(option.id) for option in self.options})
        most = None if "too-many-orders" in force.document.waive else force.most_orders
        orders = None if most is None else most - force.counted_orders
        accepts = self.accepts if self.badge_rule or not self.own else None
        search = partial(Search, copies=copies, budget=self.budget, orders_left=orders, accepts=accepts, effort=effort)
        # An unconfirmed fit is used only where it spends more.
        plans = [self.build_plan(tiles, sure=sure) for sure in (True, False) for tiles in self.list_tile_sets()]
        return find_dearest([search(plan) for plan in plans], self.budget)


def make_purchases(army: Army, picks: Picks, player: str | None, catalogue: ArmyCatalogue) -> Army:
    """Return the army with the chosen tiles and options added for one player."""
    for decision, piece in picks:
        if isinstance(decision, Buy):
            army = edits.AddTile(piece.id, player).apply(army, catalogue)
        else:
            army = edits.SetSlot(decision.entry or army.tiles[-1].id, decision.index, piece.id).apply(army, catalogue)
    return army


def add_first_tiles(army: Army, catalogue: ArmyCatalogue, leaning: str | None, dice: random.Random) -> Army:
    """Give a tile to each ally who has none, before anyone empties the boxes.

    With no leaning, it is the most modest.
    """
    for name, ally in Force(army, catalogue).allies.items():
        if not ally.tiles:
            tiles = Planner(Force(army, catalogue), name, leaning or "", dice).tiles
            for tile in (tiles if leaning else sorted(tiles, key=lambda tile: (tile.orders, tile.cost)))[:1]:
                army = edits.AddTile(tile.id, name).apply(army, catalogue)
    return army


def complete(document: Army, catalogue: ArmyCatalogue, seed: int, leaning: str) -> Army:
    """Fill an army up to its budget, keeping all that the player chose. Raises `Impossible` if none is legal."""
    force = Force(document, catalogue)
    dice = random.Random(seed)
    effort = Effort()
    require_budget(force.budget)
    if standing := [error for error in check_force(force).errors if error.code not in WANTS]:
        raise explain_impossible(standing)
    players: list[str | None] = [*force.allies] or [None]
    for first_tiles in (leaning, None) if force.allies else (leaning,):
        army = add_first_tiles(document, catalogue, first_tiles, dice)
        for player in players:
            picks = Planner(Force(army, catalogue), player, leaning, dice).choose_purchases(effort)
            army = make_purchases(army, picks or (), player, catalogue)
        if not (errors := check(army, catalogue).errors):
            return army
    raise explain_impossible(errors)
