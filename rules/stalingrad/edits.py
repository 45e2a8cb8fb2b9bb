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
    clean_typed_text,
    find_entry,
    record_past,
    remove_entry,
    with_packs,
)
from rules.stalingrad import rounds
from rules.stalingrad.catalogue import ArmyCatalogue
from rules.stalingrad.document import LAST_ROUND, Army, Placed, Player
from rules.stalingrad.force import Force, build_contents
from rules.stalingrad.pack import HOUSE_BOX
from rules.stalingrad.piece_index import PieceIndex, index_pieces

ArmyEdit = Edit[Army, ArmyCatalogue]


def split_evenly(placed: Placed, army: Army, piece_index: PieceIndex) -> dict[str, int]:
    """Split a tile's cost evenly among the allies. The first ones pay any odd points."""
    each, odd = divmod(build_contents(piece_index, placed.tile, placed.slots).cost, len(army.players))
    return {player.id: each + 1 if index < odd else each for index, player in enumerate(army.players)}


def is_shared(placed: Placed, army: Army, piece_index: PieceIndex) -> bool:
    """Tell whether the allies pay for this tile together, as they do for a high command."""
    return bool(army.players) and piece_index.is_high_command(placed.tile)


def require_opening(*indices: int) -> None:
    """Raise `Refused` if any of these slot numbers is out of range."""
    if not all(0 <= index < MAX_ENTRIES for index in indices):
        raise Refused(_("A tile has no such opening."))


def change_slot(army: Army, entry: str, index: int, copy: rounds.Copy | None, piece_index: PieceIndex) -> Army:
    """Return the army with one slot of a tile filled or emptied. Even shares stay even."""
    require_opening(index)
    before = find_entry(army.tiles, entry)
    after = rounds.put_in_slot(before, index, copy, piece_index)
    if is_shared(before, army, piece_index) and before.shares == split_evenly(before, army, piece_index):
        after = after.but(shares=split_evenly(after, army, piece_index))
    return army.replacing(after)


@remove_entry.register
def remove_tile(army: Army, entry: str, catalogue: ArmyCatalogue) -> Army:
    """Return the army without a tile. Those of its pieces that have fought are set aside."""
    piece_index = index_pieces(catalogue)
    placed = find_entry(army.tiles, entry)
    gone = rounds.list_tile_copies(placed, piece_index).values()
    return rounds.set_aside_veterans(
        rounds.record_paid(army, piece_index).without(entry), gone, placed.player, piece_index
    )


@record_past.register
def record_earlier_rounds(army: Army, catalogue: ArmyCatalogue) -> Army:
    """Write down what earlier rounds bought, before the army's budget or order changes."""
    return rounds.record_paid(army, index_pieces(catalogue))


def find_house_figure(army: Army, piece: str, field: str) -> object:
    """Return what the army's packs say of one field of a piece, or None if they leave it as printed."""
    rows = (row for pack in army.packs for row in (*pack.tiles, *pack.options) if row.id == piece)
    said = [figure for row in rows if (figure := getattr(row, field)) is not None]
    return said[-1] if said else None


@with_packs.register
def with_army_packs(army: Army, packs: tuple[Pack, ...], catalogue: ArmyCatalogue) -> Army:
    """Return the army with other packs.

    Raises `Refused` if that would change the cost or the losses of a piece that has fought.
    """
    piece_index = index_pieces(catalogue)
    changed = rounds.record_paid(army, piece_index).but(packs=packs)
    hurt = {copy.piece for copy in rounds.list_all_copies(army, piece_index) if copy.lost}
    for piece in sorted({*(changed.paid or ()), *hurt} & piece_index.pieces.keys()):
        fixed = {
            "cost": piece_index.pieces[piece].cost,
            **({"units": piece_index.units[piece]} if piece in hurt else {}),
        }
        for field, figure in fixed.items():
            if find_house_figure(changed, piece, field) not in (figure, find_house_figure(army, piece, field)):
                message = _("%(piece)s has already fought, so no change of pack can alter its cost or its losses.")
                raise Refused(message % {"piece": piece_index.pieces[piece].name})
    return changed


@dataclass(frozen=True)
class AddTile(ArmyEdit):
    """Adds a tile, for one ally if there are any. A copy that was set aside comes back first, with its losses."""

    tile: str
    player: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        piece_index = index_pieces(catalogue)
        if self.tile not in piece_index.tiles:
            raise Refused(_("The tile “%(id)s” is not in the catalogue.") % {"id": printable(self.tile)})
        placed = Placed(id=next(document.new_ids()), tile=self.tile)
        if is_shared(placed, document, piece_index):
            placed = placed.but(shares=split_evenly(placed, document, piece_index))
        elif document.players:
            placed = placed.but(player=find_entry(document.players, self.player or document.players[0].id).id)
        army, copy = rounds.take_copy(rounds.record_paid(document, piece_index), self.tile)
        return army.with_entries([*army.tiles, rounds.with_losses(placed, self.tile, copy.lost)])


@dataclass(frozen=True)
class SetSlot(ArmyEdit):
    """Puts an option in a tile's slot, or empties it. An option that has fought is set aside."""

    entry: str
    slot: int
    option: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        piece_index = index_pieces(catalogue)
        placed = find_entry(document.tiles, self.entry)
        if self.option is not None and self.option == placed.option_at(self.slot):
            return document
        army, copy = rounds.record_paid(document, piece_index), None
        if self.option in piece_index.options and placed.tile in piece_index.tiles:
            army, copy = rounds.take_copy(army, self.option)
        elif self.option is not None:
            copy = rounds.Copy(self.option, Counter())
        army = change_slot(army, self.entry, self.slot, copy, piece_index)
        gone = rounds.list_tile_copies(placed, piece_index).get(self.slot) if army.paid or placed.lost else None
        return rounds.set_aside_veterans(army, [gone], placed.player, piece_index) if gone else army


@dataclass(frozen=True)
class MoveOption(ArmyEdit):
    """Moves an option to another slot, and whatever is there comes back in exchange. Each keeps its losses."""

    source: str
    source_slot: int
    entry: str
    slot: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        piece_index = index_pieces(catalogue)
        here = find_entry(document.tiles, self.source)
        there = find_entry(document.tiles, self.entry)
        if here is there:
            # Its losses are counted by tile, so they stay as they are.
            require_opening(self.source_slot, self.slot)
            swapped = here.holding(self.slot, here.option_at(self.source_slot))
            swapped = swapped.holding(self.source_slot, here.option_at(self.slot))
            return rounds.record_paid(document, piece_index).replacing(swapped)
        ways = [(here, self.source_slot, there, self.slot), (there, self.slot, here, self.source_slot)]
        army = rounds.record_paid(document, piece_index)
        for origin, index, target, place in ways:
            copy = rounds.list_tile_copies(origin, piece_index).get(index)
            if here.tile not in piece_index.tiles or there.tile not in piece_index.tiles:
                # An unknown tile's options are not priced, so this is to give one up or to buy one.
                army = SetSlot(target.id, place, origin.option_at(index)).apply(army, catalogue)
            else:
                option = origin.option_at(index)
                moved = None if option is None else copy or rounds.Copy(option, Counter())
                army = change_slot(army, target.id, place, moved, piece_index)
        return army


@dataclass(frozen=True)
class SetLosses(ArmyEdit):
    """Sets how many of a unit are destroyed. A loss can be taken back only in the round in which it was entered."""

    entry: str
    piece: str
    unit: str
    count: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        piece_index = index_pieces(catalogue)
        placed = find_entry(document.tiles, self.entry)
        copies = [copy for copy in rounds.list_tile_copies(placed, piece_index).values() if copy.piece == self.piece]
        if not (most := sum(piece_index.units[self.piece].get(self.unit, 0) for _copy in copies)):
            raise Refused(_("That is no longer in the list."))
        army = rounds.record_paid(document, piece_index)
        count = min(max(self.count, 0), most)
        revived = sum(copy.lost[self.unit] for copy in copies) - count
        if revived > 0 and not rounds.may_revive(army, self.piece, self.unit, revived, piece_index):
            message = _("%(unit)s was destroyed in an earlier round. If that was a slip, go back in the history.")
            raise Refused(message % {"unit": self.unit})
        units = {**(placed.lost or {}).get(self.piece, {}), self.unit: count}
        return army.replacing(rounds.with_losses(placed, self.piece, units))


@dataclass(frozen=True)
class SetTileNotes(ArmyEdit):
    """Sets the notes on a tile."""

    label = gettext_lazy("Notes")

    entry: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.replacing(find_entry(document.tiles, self.entry).but(notes=clean_typed_text(self.value)))


@dataclass(frozen=True)
class SetReinforcement(ArmyEdit):
    """Marks a tile as one that arrives during a scenario, or takes the mark off."""

    entry: str
    on: bool

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed = find_entry(document.tiles, self.entry)
        return document.replacing(placed.but(reinforcement=True) if self.on else placed.lacking("reinforcement"))


@dataclass(frozen=True)
class RemoveExtra(ArmyEdit):
    """Removes a unit that a scenario gave."""

    unit: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.but(extras=tuple(extra for extra in document.extras if extra.unit != self.unit))


@dataclass(frozen=True)
class NextRound(ArmyEdit):
    """Goes on to the next round: adds the reinforcement points, and records what is now paid for."""

    round: int
    points: int

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        force = Force(document, catalogue)
        if self.round != document.round + 1 or self.round > LAST_ROUND:
            raise Refused(_("This army cannot go on to that round."))
        if force.imposed_budget is not None:
            raise Refused(_("A tournament army has a fixed budget. Untick the tournament first."))
        budget = force.cost if document.budget is None else document.budget
        paid = rounds.count_copies(rounds.list_all_copies(document, force.piece_index))
        return document.but(round=self.round, budget=min(budget + self.points, MAX_BUDGET), paid=paid)


@dataclass(frozen=True)
class SetBoxes(ArmyEdit):
    """Records how many copies of a box the player owns. A blank value means none."""

    label = gettext_lazy("Boxes that I own")

    box: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        count = self.value or 0
        if count == document.owned(self.box):
            return document
        boxes = {box.id: 1 for box in catalogue.boxes} if document.boxes is None else document.boxes
        return document.but(boxes=boxes | {self.box: count})


@dataclass(frozen=True)
class OwnBoxes(ArmyEdit):
    """Records that the player owns one of each box, or `only` one box."""

    only: str | None = None

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        boxes = (box.id for box in catalogue.boxes if box.id != HOUSE_BOX)
        return document.but(boxes={box: int(self.only in (None, box)) for box in boxes})


def with_player(army: Army, changed: Player) -> Army:
    """Return the army with one player replaced by his changed self."""
    return army.but(players=tuple(changed if player.id == changed.id else player for player in army.players))


def shares_after(placed: Placed, before: Army, army: Army, piece_index: PieceIndex) -> dict[str, int]:
    """Return a tile's shares among the new players. Even shares stay even, and agreed ones stay as agreed.

    The first player takes over the share of one who has left, as he does his tiles.
    """
    if not (before.players and placed.shares) or placed.shares == split_evenly(placed, before, piece_index):
        return split_evenly(placed, army, piece_index)
    shares = {player.id: placed.shares.get(player.id, 0) for player in army.players}
    unpaid = sum(placed.shares.get(player.id, 0) for player in before.players if player.id not in shares)
    first = army.players[0].id
    return shares | {first: min(shares[first] + unpaid, MAX_BUDGET)}


def with_players(before: Army, players: tuple[Player, ...], piece_index: PieceIndex) -> Army:
    """Give an army other players. Each tile has one of them or is shared, and what is set aside follows."""
    army = before.but(players=players)
    ids = [player.id for player in army.players]

    def settled(placed: Placed) -> Placed:
        """Return a tile with a player who is still in the army, or with new shares if it is a high command."""
        if is_shared(placed, army, piece_index):
            return placed.but(player=None, shares=shares_after(placed, before, army, piece_index))
        return placed if placed.player in ids else placed.but(player=ids[0] if ids else None, shares=None)

    if army.set_aside:
        rows = (row if row.player in ids else row.but(player=ids[0] if ids else None) for row in army.set_aside)
        army = army.but(set_aside=tuple(rows))
    return army.with_entries(settled(placed) for placed in army.tiles)


@dataclass(frozen=True)
class AddAlly(ArmyEdit):
    """Adds a player to the alliance. A lone army becomes an alliance of two."""

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        allied = document
        for _player in range(1 if document.players else 2):
            ally = Player(id=allied.new_player_id(), faction=document.faction)
            allied = allied.but(players=(*allied.players, ally))
        return with_players(document, allied.players, index_pieces(catalogue))


@dataclass(frozen=True)
class RemoveAlly(ArmyEdit):
    """Removes a player, whose tiles go to the first player. One player alone is no alliance."""

    player: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        gone = find_entry(document.players, self.player)
        stay = tuple(player for player in document.players if player is not gone)
        changed = with_players(document, stay if len(stay) > 1 else (), index_pieces(catalogue))
        return changed.but(faction=stay[0].faction) if stay else changed


@dataclass(frozen=True)
class NameAlly(ArmyEdit):
    """Sets an ally's name."""

    label = gettext_lazy("Name")

    player: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return with_player(document, find_entry(document.players, self.player).but(name=clean_typed_text(self.value)))


@dataclass(frozen=True)
class SetAllyFaction(ArmyEdit):
    """Changes an ally's faction."""

    label = gettext_lazy("Faction")

    player: str
    value: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        player = find_entry(document.players, self.player)
        # The list wears its first player's colours.
        if player is document.players[0] and self.value != player.faction and self.value in catalogue.faction_ids:
            document = document.but(faction=self.value)
        return with_player(document, player.but(faction=self.value))


@dataclass(frozen=True)
class SetAllyBudget(ArmyEdit):
    """Sets an ally's points. A blank value gives him an even share."""

    label = gettext_lazy("Points")

    player: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return with_player(document, find_entry(document.players, self.player).but(budget=self.value))


@dataclass(frozen=True)
class GiveTile(ArmyEdit):
    """Gives a tile to one of the allies."""

    entry: str
    player: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        return document.replacing(
            find_entry(document.tiles, self.entry).but(player=find_entry(document.players, self.player).id)
        )


@dataclass(frozen=True)
class SetShare(ArmyEdit):
    """Sets what one ally pays toward a high command. A blank value means nothing."""

    label = gettext_lazy("Who pays what")

    entry: str
    player: str
    value: NumberOrBlank

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed = find_entry(document.tiles, self.entry)
        player = find_entry(document.players, self.player)
        return document.replacing(placed.but(shares=(placed.shares or {}) | {player.id: self.value or 0}))


@dataclass(frozen=True)
class ShareEvenly(ArmyEdit):
    """Splits a high command's cost evenly among the allies."""

    entry: str

    def apply(self, document: Army, catalogue: ArmyCatalogue) -> Army:
        placed = find_entry(document.tiles, self.entry)
        piece_index = index_pieces(catalogue)
        if not is_shared(placed, document, piece_index):
            return document
        return document.replacing(placed.but(shares=split_evenly(placed, document, piece_index)))


EDITS: tuple[type[AnyEdit], ...] = (
    *COMMON_EDITS,
    AddTile,
    SetSlot,
    MoveOption,
    SetLosses,
    SetTileNotes,
    SetReinforcement,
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
