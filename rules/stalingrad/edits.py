"""What a player can do to an army. An edit also does the tidying that he would do next."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import MAX_BUDGET, MAX_ENTRIES, Pack, printable
from rules.edits import (
    COMMON_EDITS,
    AnyEdit,
    Edit,
    NumberOrBlank,
    Refused,
    find,
    typed_text,
    with_its_past,
    with_packs,
    without_entry,
)
from rules.stalingrad import rounds
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import LAST_ROUND, Army, Placed, Player
from rules.stalingrad.force import Force, load_of
from rules.stalingrad.pack import HOUSE_BOX
from rules.stalingrad.stock import Stock, stock_of

ArmyEdit = Edit[Army, ArmyCatalogue]


def even_shares(placed: Placed, army: Army, stock: Stock) -> dict[str, int]:
    each, odd = divmod(load_of(stock, placed.tile, placed.slots).cost, len(army.players))
    return {player.id: each + 1 if index < odd else each for index, player in enumerate(army.players)}


def is_shared(placed: Placed, army: Army, stock: Stock) -> bool:
    return bool(army.players) and stock.is_high_command(placed.tile)


def require_opening(*indices: int) -> None:
    if not all(0 <= index < MAX_ENTRIES for index in indices):
        raise Refused(_("A tile has no such opening."))


def refitted(army: Army, entry: str, index: int, copy: rounds.Copy | None, stock: Stock) -> Army:
    """The army with one opening changed. Even shares stay even."""
    require_opening(index)
    before = find(army.tiles, entry)
    after = rounds.seated(before, index, copy, stock)
    if is_shared(before, army, stock) and before.shares == even_shares(before, army, stock):
        after = after.but(shares=even_shares(after, army, stock))
    return army.replacing(after)


@without_entry.register
def without_tile(army: Army, entry: str, catalogue: ArmyCatalogue) -> Army:
    stock = stock_of(catalogue)
    placed = find(army.tiles, entry)
    gone = rounds.copies_on(placed, stock).values()
    return rounds.setting_aside(rounds.on_record(army, stock).without(entry), gone, placed.player, stock)


@with_its_past.register
def with_earlier_rounds(army: Army, catalogue: ArmyCatalogue) -> Army:
    return rounds.on_record(army, stock_of(catalogue))


def house_figure(army: Army, piece: str, field: str) -> object:
    """What the army's packs say of a piece, or None if they leave it as printed."""
    rows = (row for pack in army.packs for row in (*pack.tiles, *pack.options) if row.id == piece)
    said = [figure for row in rows if (figure := getattr(row, field)) is not None]
    return said[-1] if said else None


@with_packs.register
def with_army_packs(army: Army, packs: tuple[Pack, ...], catalogue: ArmyCatalogue) -> Army:
    """A new cost would refund a piece that has fought, and new units would revive its losses."""
    stock = stock_of(catalogue)
    changed = rounds.on_record(army, stock).but(packs=packs)
    hurt = {copy.piece for copy in rounds.all_copies(army, stock) if copy.lost}
    for piece in sorted({*(changed.paid or ()), *hurt} & stock.pieces.keys()):
        fixed = {"cost": stock.pieces[piece].cost, **({"units": stock.units[piece]} if piece in hurt else {})}
        for field, figure in fixed.items():
            if house_figure(changed, piece, field) not in (figure, house_figure(army, piece, field)):
                message = _("%(piece)s has already fought, so no change of pack can alter its cost or its losses.")
                raise Refused(message % {"piece": stock.pieces[piece].name})
    return changed


@dataclass(frozen=True)
class AddTile(ArmyEdit):
    tile: str
    player: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        stock = stock_of(catalogue)
        if self.tile not in stock.tiles:
            raise Refused(_("The tile “%(id)s” is not in the catalogue.") % {"id": printable(self.tile)})
        placed = Placed(id=next(document.new_ids()), tile=self.tile)
        if is_shared(placed, document, stock):
            placed = placed.but(shares=even_shares(placed, document, stock))
        elif document.players:
            placed = placed.but(player=find(document.players, self.player or document.players[0].id).id)
        army, copy = rounds.taken(rounds.on_record(document, stock), self.tile)
        return army.with_entries([*army.tiles, rounds.with_losses(placed, self.tile, copy.lost)])


@dataclass(frozen=True)
class SetSlot(ArmyEdit):
    entry: str
    slot: int
    option: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        stock = stock_of(catalogue)
        placed = find(document.tiles, self.entry)
        if self.option is not None and self.option == placed.option_at(self.slot):
            return document
        army, copy = rounds.on_record(document, stock), None
        if self.option in stock.options and placed.tile in stock.tiles:
            army, copy = rounds.taken(army, self.option)
        elif self.option is not None:
            copy = rounds.Copy(self.option, Counter())
        army = refitted(army, self.entry, self.slot, copy, stock)
        gone = rounds.copies_on(placed, stock).get(self.slot) if army.paid or placed.lost else None
        return rounds.setting_aside(army, [gone], placed.player, stock) if gone else army


@dataclass(frozen=True)
class MoveOption(ArmyEdit):
    """Whatever is in the other opening comes back in exchange. Each takes its losses along."""

    source: str
    source_slot: int
    entry: str
    slot: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        stock = stock_of(catalogue)
        here = find(document.tiles, self.source)
        there = find(document.tiles, self.entry)
        if here is there:
            # Its losses are counted by tile, so they stay as they are.
            require_opening(self.source_slot, self.slot)
            swapped = here.holding(self.slot, here.option_at(self.source_slot))
            swapped = swapped.holding(self.source_slot, here.option_at(self.slot))
            return rounds.on_record(document, stock).replacing(swapped)
        ways = [(here, self.source_slot, there, self.slot), (there, self.slot, here, self.source_slot)]
        army = rounds.on_record(document, stock)
        for origin, index, target, place in ways:
            copy = rounds.copies_on(origin, stock).get(index)
            if here.tile not in stock.tiles or there.tile not in stock.tiles:
                # An unknown tile's options are not priced, so this is to give one up or to buy one.
                army = SetSlot(target.id, place, origin.option_at(index)).apply(army, catalogue)
            else:
                option = origin.option_at(index)
                moved = None if option is None else copy or rounds.Copy(option, Counter())
                army = refitted(army, target.id, place, moved, stock)
        return army


@dataclass(frozen=True)
class SetLosses(ArmyEdit):
    """A loss can be taken back in the round in which it was struck off, and no later."""

    entry: str
    piece: str
    unit: str
    count: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        stock = stock_of(catalogue)
        placed = find(document.tiles, self.entry)
        copies = [copy for copy in rounds.copies_on(placed, stock).values() if copy.piece == self.piece]
        if not (most := sum(stock.units[self.piece].get(self.unit, 0) for _copy in copies)):
            raise Refused(_("That is no longer in the list."))
        army = rounds.on_record(document, stock)
        count = min(max(self.count, 0), most)
        revived = sum(copy.lost[self.unit] for copy in copies) - count
        if revived > 0 and not rounds.may_revive(army, self.piece, self.unit, revived, stock):
            message = _("%(unit)s was destroyed in an earlier round. If that was a slip, go back in the history.")
            raise Refused(message % {"unit": self.unit})
        units = {**(placed.lost or {}).get(self.piece, {}), self.unit: count}
        return army.replacing(rounds.with_losses(placed, self.piece, units))


@dataclass(frozen=True)
class SetTileNotes(ArmyEdit):
    label = gettext_lazy("Notes")

    entry: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.replacing(find(document.tiles, self.entry).but(notes=typed_text(self.value)))


@dataclass(frozen=True)
class RemoveExtra(ArmyEdit):
    unit: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.but(extras=tuple(extra for extra in document.extras if extra.unit != self.unit))


@dataclass(frozen=True)
class NextRound(ArmyEdit):
    round: int
    points: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        force = Force(document, catalogue)
        if self.round != document.round + 1 or self.round > LAST_ROUND:
            raise Refused(_("This army cannot go on to that round."))
        if force.imposed_budget is not None:
            raise Refused(_("A tournament army has a fixed budget. Untick the tournament first."))
        budget = force.cost if document.budget is None else document.budget
        paid = rounds.tallied(rounds.all_copies(document, force.stock))
        return document.but(round=self.round, budget=min(budget + self.points, MAX_BUDGET), paid=paid)


@dataclass(frozen=True)
class SetBoxes(ArmyEdit):
    label = gettext_lazy("Boxes that I own")

    box: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        if self.value is None or self.value == document.owned(self.box):
            return document
        boxes = {box.id: 1 for box in catalogue.boxes} if document.boxes is None else document.boxes
        return document.but(boxes=boxes | {self.box: self.value})


@dataclass(frozen=True)
class OwnBoxes(ArmyEdit):
    """One of each box, or `only` one box."""

    only: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        boxes = (box.id for box in catalogue.boxes if box.id != HOUSE_BOX)
        return document.but(boxes={box: int(self.only in (None, box)) for box in boxes})


def with_player(army: Army, changed: Player) -> Army:
    return army.but(players=tuple(changed if player.id == changed.id else player for player in army.players))


def shares_after(placed: Placed, before: Army, army: Army, stock: Stock) -> dict[str, int]:
    """Return a tile's shares among the new players. Even shares stay even, and agreed ones stay as agreed.

    The first player takes over the share of one who has left, as he does his tiles.
    """
    if not (before.players and placed.shares) or placed.shares == even_shares(placed, before, stock):
        return even_shares(placed, army, stock)
    shares = {player.id: placed.shares.get(player.id, 0) for player in army.players}
    unpaid = sum(placed.shares.get(player.id, 0) for player in before.players if player.id not in shares)
    first = army.players[0].id
    return shares | {first: min(shares[first] + unpaid, MAX_BUDGET)}


def with_players(before: Army, players: tuple[Player, ...], stock: Stock) -> Army:
    """Give an army other players. Each tile has one of them or is shared, and what is set aside follows."""
    army = before.but(players=players)
    ids = [player.id for player in army.players]

    def settled(placed: Placed) -> Placed:
        if is_shared(placed, army, stock):
            return placed.but(player=None, shares=shares_after(placed, before, army, stock))
        return placed if placed.player in ids else placed.but(player=ids[0] if ids else None, shares=None)

    if army.set_aside:
        rows = (row if row.player in ids else row.but(player=ids[0] if ids else None) for row in army.set_aside)
        army = army.but(set_aside=tuple(rows))
    return army.with_entries(settled(placed) for placed in army.tiles)


@dataclass(frozen=True)
class AddAlly(ArmyEdit):
    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        allied = document
        for _player in range(1 if document.players else 2):
            ally = Player(id=allied.new_player_id(), faction=document.faction)
            allied = allied.but(players=(*allied.players, ally))
        return with_players(document, allied.players, stock_of(catalogue))


@dataclass(frozen=True)
class RemoveAlly(ArmyEdit):
    """His tiles go to the first player. One player alone is no alliance."""

    player: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        gone = find(document.players, self.player)
        stay = tuple(player for player in document.players if player is not gone)
        changed = with_players(document, stay if len(stay) > 1 else (), stock_of(catalogue))
        return changed.but(faction=stay[0].faction) if stay else changed


@dataclass(frozen=True)
class NameAlly(ArmyEdit):
    label = gettext_lazy("Name")

    player: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return with_player(document, find(document.players, self.player).but(name=typed_text(self.value)))


@dataclass(frozen=True)
class SetAllyFaction(ArmyEdit):
    label = gettext_lazy("Faction")

    player: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        player = find(document.players, self.player)
        # The list wears its first player's colours.
        if player is document.players[0] and self.value != player.faction and self.value in catalogue.faction_ids:
            document = document.but(faction=self.value)
        return with_player(document, player.but(faction=self.value))


@dataclass(frozen=True)
class SetAllyBudget(ArmyEdit):
    label = gettext_lazy("Points")

    player: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return with_player(document, find(document.players, self.player).but(budget=self.value))


@dataclass(frozen=True)
class GiveTile(ArmyEdit):
    entry: str
    player: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.replacing(find(document.tiles, self.entry).but(player=find(document.players, self.player).id))


@dataclass(frozen=True)
class SetShare(ArmyEdit):
    label = gettext_lazy("Who pays what")

    entry: str
    player: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        if self.value is None:
            return document
        placed = find(document.tiles, self.entry)
        player = find(document.players, self.player)
        return document.replacing(placed.but(shares=(placed.shares or {}) | {player.id: self.value}))


@dataclass(frozen=True)
class ShareEvenly(ArmyEdit):
    entry: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed = find(document.tiles, self.entry)
        stock = stock_of(catalogue)
        if not is_shared(placed, document, stock):
            return document
        return document.replacing(placed.but(shares=even_shares(placed, document, stock)))


EDITS: tuple[type[AnyEdit], ...] = (
    *COMMON_EDITS,
    AddTile,
    SetSlot,
    MoveOption,
    SetLosses,
    SetTileNotes,
    RemoveExtra,
    NextRound,
    SetBoxes,
    OwnBoxes,
    AddAlly,
    RemoveAlly,
    NameAlly,
    SetAllyFaction,
    SetAllyBudget,
    GiveTile,
    SetShare,
    ShareEvenly,
)
