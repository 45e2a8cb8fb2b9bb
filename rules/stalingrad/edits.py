"""What a player can do to an army. An edit also does the tidying that he would do next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import MAX_BUDGET, MAX_ENTRIES
from rules.edits import COMMON_EDITS, AnyEdit, Edit, NumberOrBlank, Refused, find, typed_text
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import LAST_ROUND, Army, Placed, Player
from rules.stalingrad.force import Force, load_of
from rules.stalingrad.stock import Stock, stock_of

ArmyEdit = Edit[Army, ArmyCatalogue]


def even_shares(placed: Placed, army: Army, stock: Stock) -> dict[str, int]:
    each, odd = divmod(load_of(stock, placed.tile, placed.slots).cost, len(army.players))
    return {player.id: each + 1 if index < odd else each for index, player in enumerate(army.players)}


def is_shared(placed: Placed, army: Army, stock: Stock) -> bool:
    return bool(army.players) and stock.is_high_command(placed.tile)


def refitted(army: Army, entry: str, index: int, option: str | None, stock: Stock) -> Army:
    """The army with one opening changed. An option's losses leave with it, and even shares stay even."""
    if not 0 <= index < MAX_ENTRIES:
        raise Refused(_("A tile has no such opening."))
    before = find(army.tiles, entry)
    after = before.holding(index, option)
    if after.lost:
        kept = {piece: units for piece, units in after.lost.items() if piece in (after.tile, *after.slots)}
        after = after.but(lost=kept or None)
    if is_shared(before, army, stock) and before.shares == even_shares(before, army, stock):
        after = after.but(shares=even_shares(after, army, stock))
    return army.replacing(after)


def with_losses(placed: Placed, piece: str, units: dict[str, int]) -> Placed:
    lost = {**(placed.lost or {}), piece: {unit: count for unit, count in units.items() if count}}
    return placed.but(lost={name: losses for name, losses in lost.items() if losses} or None)


@dataclass(frozen=True)
class AddTile(ArmyEdit):
    tile: str
    player: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        stock, placed = stock_of(catalogue), Placed(id=next(document.new_ids()), tile=self.tile)
        if self.tile not in stock.tiles:
            raise Refused(_("The tile “%(id)s” is not in the catalogue.") % {"id": placed.tile})
        if is_shared(placed, document, stock):
            placed = placed.but(shares=even_shares(placed, document, stock))
        elif document.players:
            placed = placed.but(player=find(document.players, self.player or document.players[0].id).id)
        return document.with_entries([*document.tiles, placed])


@dataclass(frozen=True)
class SetSlot(ArmyEdit):
    entry: str
    slot: int
    option: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return refitted(document, self.entry, self.slot, self.option, stock_of(catalogue))


@dataclass(frozen=True)
class MoveOption(ArmyEdit):
    """Whatever is in the other opening comes back in exchange. Each takes its losses along."""

    source: str
    source_slot: int
    entry: str
    slot: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        here, there = find(document.tiles, self.source), find(document.tiles, self.entry)
        ways = [(here, self.source_slot, there, self.slot), (there, self.slot, here, self.source_slot)]
        for origin, index, target, place in ways:
            document = refitted(document, target.id, place, origin.option_at(index), stock_of(catalogue))
        for origin, index, target, _place in ways:
            option = origin.option_at(index) or ""
            left_behind = origin is not target and option in find(document.tiles, origin.id).slots
            if (losses := (origin.lost or {}).get(option)) and not left_behind:
                document = document.replacing(with_losses(find(document.tiles, target.id), option, losses))
        return document


@dataclass(frozen=True)
class SetLosses(ArmyEdit):
    entry: str
    piece: str
    unit: str
    count: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed = find(document.tiles, self.entry)
        units = {**(placed.lost or {}).get(self.piece, {}), self.unit: self.count}
        return document.replacing(with_losses(placed, self.piece, units))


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
        return document.but(round=self.round, budget=min(budget + self.points, MAX_BUDGET))


@dataclass(frozen=True)
class SetBoxes(ArmyEdit):
    label = gettext_lazy("Boxes that I own")

    box: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        if (self.value or 0) == document.owned(self.box):
            return document
        boxes = {box.id: 1 for box in catalogue.boxes} if document.boxes is None else document.boxes
        return document.but(boxes=boxes | {self.box: self.value or 0})


def with_player(army: Army, changed: Player) -> Army:
    return army.but(players=tuple(changed if player.id == changed.id else player for player in army.players))


def reshared(army: Army, stock: Stock) -> Army:
    """After the players have changed: each tile has one of them, or is shared evenly."""
    ids = [player.id for player in army.players]

    def settled(placed: Placed) -> Placed:
        if is_shared(placed, army, stock):
            return placed.but(player=None, shares=even_shares(placed, army, stock))
        return placed if placed.player in ids else placed.but(player=ids[0] if ids else None, shares=None)

    return army.with_entries(settled(placed) for placed in army.tiles)


@dataclass(frozen=True)
class AddAlly(ArmyEdit):
    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        for _player in range(1 if document.players else 2):
            ally = Player(id=document.new_player_id(), faction=document.faction)
            document = document.but(players=(*document.players, ally))
        return reshared(document, stock_of(catalogue))


@dataclass(frozen=True)
class RemoveAlly(ArmyEdit):
    """His tiles go to the first player. One player alone is no alliance."""

    player: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        gone = find(document.players, self.player)
        stay = tuple(player for player in document.players if player is not gone)
        changed = document.but(players=(), faction=stay[0].faction) if len(stay) == 1 else document.but(players=stay)
        return reshared(changed, stock_of(catalogue))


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
        return with_player(document, find(document.players, self.player).but(faction=self.value))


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
        placed, player = find(document.tiles, self.entry), find(document.players, self.player)
        return document.replacing(placed.but(shares=(placed.shares or {}) | {player.id: self.value or 0}))


@dataclass(frozen=True)
class ShareEvenly(ArmyEdit):
    entry: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed, stock = find(document.tiles, self.entry), stock_of(catalogue)
        if not is_shared(placed, document, stock):
            return document
        return document.replacing(placed.but(shares=even_shares(placed, document, stock)))


EDITS: tuple[type[AnyEdit], ...] = (
    *COMMON_EDITS,
    AddTile,
    SetSlot,
    MoveOption,
    SetLosses,
    NextRound,
    SetBoxes,
    AddAlly,
    RemoveAlly,
    NameAlly,
    SetAllyFaction,
    SetAllyBudget,
    GiveTile,
    SetShare,
    ShareEvenly,
)
