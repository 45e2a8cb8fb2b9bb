"""A pack of army pieces, and what it does to a catalogue."""

from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from rules.common.text import Text
from rules.document import Id, Ids, Name, Note, Pack, Part, Points, Small, Some
from rules.packs import read_changes
from rules.stalingrad.catalogue import (
    ArmyCatalogue,
    Attack,
    Badge,
    Band,
    Box,
    Colour,
    Copies,
    Counter,
    CounterAbility,
    CounterKind,
    Effect,
    Faction,
    Pattern,
    Size,
    Slot,
    SniperResult,
    Tile,
    TileOption,
    Unit,
    VehicleClass,
)

# A pack's new pieces are in this box, which everyone who uses the pack owns.
HOUSE_BOX = "house"
MOST_SLOTS = 5


class FactionRow(Part):
    id: Id
    name: Name


class BandRow(FactionRow):
    colours: Annotated[tuple[Colour, ...], Field(max_length=3)] = ()
    pattern: Pattern = "solid"


class SlotRow(Part):
    size: Size
    bands: Annotated[tuple[Id, ...], Field(min_length=1, max_length=3)]
    # These bands may or may not fit. If they are left out, a slot that is otherwise as it was keeps its own.
    unconfirmed_bands: Annotated[tuple[Id, ...], Field(max_length=3)] | None = None
    order_while_filled: StrictBool = False


class PieceRow(Part):
    """A new or corrected piece. A new one needs a name and a faction."""

    id: Id
    name: Name | None = None
    faction: Id | None = None
    cost: Points | None = None
    break_point: Small | None = None
    victory_points: Points | None = None
    armour: StrictBool | None = None
    units: Annotated[dict[Name, Small], Field(max_length=20)] | None = None


class TileRow(PieceRow):
    kind: Literal["platoon", "hero", "command"] | None = None
    orders: Small | None = None
    badges: Ids | None = None
    slots: Annotated[tuple[SlotRow, ...], Field(max_length=MOST_SLOTS)] | None = None
    cleared: Some[Literal["victory_points", "badges"]] = ()


class OptionRow(PieceRow):
    size: Size | None = None
    band: Id | None = None
    markers: Small | None = None
    special_orders: Small | None = None
    bluff_orders: Small | None = None
    copies: Small | None = None
    effect: Note | None = None
    cleared: Some[Literal["victory_points"]] = ()


CombatFigure = Small | Literal["X"] | None
COUNTER_FIELDS = ("kind", "vehicle_class", "move", "defence", "side_defence", "rear_defence", "range")
FIRING = ("vs_infantry", "vs_light", "vs_heavy")
MACHINE_GUN = ("mg_vs_infantry", "mg_vs_light", "mg_vs_heavy")
FLAME = ("flame_vs_infantry", "flame_vs_light", "flame_vs_heavy")
SNIPER_TABLE = ("sniper_1", "sniper_2", "sniper_3", "sniper_4", "sniper_5", "sniper_6")
MOST_ABILITIES = 60


class CounterRow(Part):
    """A new or corrected counter. A new one needs the name and the faction under which pieces bring it."""

    id: Id
    name: Name | None = None
    faction: Id | None = None
    kind: CounterKind | None = None
    vehicle_class: VehicleClass | None = None
    move: Small | None = None
    defence: Small | None = None
    side_defence: Small | None = None
    rear_defence: Small | None = None
    range: Small | Literal["none"] | None = None
    # Ready to fire: a tank's main gun, a weapon's active side.
    vs_infantry: CombatFigure = None
    vs_light: CombatFigure = None
    vs_heavy: CombatFigure = None
    mg_vs_infantry: CombatFigure = None
    mg_vs_light: CombatFigure = None
    mg_vs_heavy: CombatFigure = None
    # From a flamer's template.
    flame_vs_infantry: CombatFigure = None
    flame_vs_light: CombatFigure = None
    flame_vs_heavy: CombatFigure = None
    # From the table on a sniper's tile.
    sniper_1: SniperResult | None = None
    sniper_2: SniperResult | None = None
    sniper_3: SniperResult | None = None
    sniper_4: SniperResult | None = None
    sniper_5: SniperResult | None = None
    sniper_6: SniperResult | None = None
    # All its abilities, each with the number on its icon if it has one.
    abilities: Annotated[dict[Id, Small | None], Field(max_length=MOST_ABILITIES)] | None = None
    cleared: Some[Id] = ()


class ArmyTileRow(Part):
    tile: Id
    slots: Some[Id | None] = ()
    reinforcement: StrictBool = False


class ScenarioArmyRow(Part):
    """A scenario's army, as a player has entered it from his booklet. Its id is `<scenario>/<faction>`."""

    id: Id
    name: Name = ""
    tiles: Some[ArmyTileRow] = ()


class ArmyPack(Pack):
    factions: Some[FactionRow] = ()
    bands: Some[BandRow] = ()
    tiles: Some[TileRow] = ()
    options: Some[OptionRow] = ()
    counters: Some[CounterRow] = ()
    armies: Some[ScenarioArmyRow] = ()

    @property
    def is_house_rule(self) -> bool:
        """Whether the pack can change a cost or a verdict. Counters' figures and scenarios' armies cannot."""
        return not (self.counters or self.armies) or bool(self.factions or self.bands or self.tiles or self.options)


PIECE_FIELDS = ("name", "faction", "cost", "break_point", "victory_points", "armour")


def patch_piece(kind: Any, pieces: dict[str, Any], row: PieceRow, fields: tuple[str, ...], new: dict[str, Any]) -> bool:
    """Add or correct a piece in `pieces`. Return False if the row corrects one that has left the catalogue."""
    if row.id not in pieces and (row.name is None or row.faction is None):
        return False
    old = dict(pieces[row.id]) if row.id in pieces else {"id": row.id, "cost": 0, **new}
    pieces[row.id] = kind(**(old | read_changes(row, *PIECE_FIELDS, *fields)))
    return True


def build_slots(row: TileRow, old: list[Slot]) -> list[Slot]:
    """Build a tile's slots from a pack's row. A slot that is left as it was keeps its unconfirmed bands."""
    sure = [slot.model_copy(update={"unconfirmed_bands": ()}) for slot in old]
    slots = []
    for index, written in enumerate(row.slots or ()):
        slot = Slot(tile=row.id, **written.model_dump(exclude_none=True))
        untouched = written.unconfirmed_bands is None and sure[index : index + 1] == [slot]
        slots.append(old[index] if untouched else slot)
    return slots


def list_counter_figures(counter: Counter) -> dict[str, Any]:
    """Return a counter's figures under the field names of a pack's row."""
    figures = {name: getattr(counter, name) for name in COUNTER_FIELDS}
    figures.update(zip(FIRING, counter.firing.values, strict=True))
    figures.update(zip(MACHINE_GUN, counter.attack_with("machine-gun").values, strict=True))
    figures.update(zip(FLAME, counter.attack_with("flame").values, strict=True))
    figures.update(zip_longest(SNIPER_TABLE, counter.sniper_table[: len(SNIPER_TABLE)]))
    return figures


def build_attacks(counter: Counter, figures: dict[str, Any]) -> tuple[Attack, ...]:
    """Build a counter's attacks from a row's figures. Its packed and reduced sides stay as they were."""
    firing, machine_gun, flame = (
        {key: figures[name] for key, name in zip(FIRING, names, strict=True)} for names in (FIRING, MACHINE_GUN, FLAME)
    )
    attacks = [Attack(**firing)]
    if any(value is not None for value in machine_gun.values()):
        attacks = [Attack(weapon="main-gun", **firing), Attack(weapon="machine-gun", **machine_gun)]
    if any(value is not None for value in flame.values()):
        attacks.append(Attack(weapon="flame", **flame))
    return *attacks, *(attack for attack in counter.attacks if attack.weapon in ("packed", "reduced"))


def patch_abilities(counter: Counter, entered: dict[str, int | None]) -> Counter:
    """Return a counter with these abilities. One that it already had stays as sure as it was."""
    known = {(one.ability, one.value): one for one in counter.abilities}
    abilities = tuple(
        known.get((ability, value)) or CounterAbility(ability=ability, value=value, sure="entered")
        for ability, value in entered.items()
    )
    return counter.model_copy(update={"abilities": abilities})


def patch_counter(counter: Counter, row: CounterRow) -> Counter:
    """Return a counter with the abilities and the figures that a pack's row gives, marked as entered by a player."""
    known = list_counter_figures(counter)
    changes = read_changes(row, *known)
    if row.abilities is not None:
        counter = patch_abilities(counter, row.abilities)
        if not changes:
            return counter
    figures = known | changes
    table = tuple(figures[name] for name in SNIPER_TABLE)
    changed = {name: figures[name] for name in COUNTER_FIELDS} | {
        "vehicle_class": figures["vehicle_class"] or "",
        "attacks": build_attacks(counter, figures),
        "sniper_table": table if counter.sniper_table or any(table) else (),
    }
    return counter.model_copy(update=changed | {"sure": "entered", "note": None})


def with_counters(base: ArmyCatalogue, rows: tuple[CounterRow, ...]) -> Iterable[Counter]:
    """Return the catalogue's counters with a pack's added or corrected.

    One that is added under a known name starts from the known figures.
    """
    counters = {counter.id: counter for counter in base.counters}
    by_name = {(counter.faction, counter.name): counter for counter in base.counters if counter.band is None}
    for row in rows:
        if row.id in counters:
            counters[row.id] = patch_counter(counters[row.id], row)
        elif row.name and row.faction:
            known = by_name.get((row.faction, row.name)) or Counter(id=row.id, name=row.name, faction=row.faction)
            counters[row.id] = patch_counter(known.model_copy(update={"id": row.id}), row)
    return counters.values()


def group_rows(rows: Iterable[Any], field: str) -> dict[str, list[Any]]:
    """Group rows by the value of one field."""
    groups: dict[str, list[Any]] = {}
    for row in rows:
        groups.setdefault(getattr(row, field), []).append(row)
    return groups


class PieceTables:
    """A working copy of the catalogue's tables of pieces, by id, to which a pack's rows are applied one by one."""

    def __init__(self, base: ArmyCatalogue) -> None:
        self.default_band = base.bands[0].id
        self.tiles = {row.id: row for row in base.tiles}
        self.options = {row.id: row for row in base.tile_options}
        self.effects = {row.id: row for row in base.effects}
        self.badges = {row.id: row for row in base.badges}
        self.slots = group_rows(base.slots, "tile")
        self.units = group_rows(base.units, "piece")
        self.copies = group_rows(base.copies, "option")

    def apply_tile(self, row: TileRow) -> None:
        """Add or correct a tile, with its badges, slots and units. A row that has an option's id is ignored."""
        defaults = {"kind": "platoon", "box": HOUSE_BOX}
        if row.id in self.options or not patch_piece(Tile, self.tiles, row, ("kind", "orders", "badges"), defaults):
            return
        new_badges = {name: Badge(id=name, name=Text.same(name)) for name in row.badges or ()}
        self.badges = new_badges | self.badges
        if row.slots is not None:
            self.slots[row.id] = build_slots(row, self.slots.pop(row.id, []))
        self.apply_units(row)

    def apply_option(self, row: OptionRow) -> None:
        """Add or correct an option, with its copies, effect and units. A row that has a tile's id is ignored."""
        is_new = row.id not in self.options
        fields = ("size", "band", "markers", "special_orders", "bluff_orders")
        defaults = {"kind": "support", "size": "small", "band": self.default_band}
        if row.id in self.tiles or not patch_piece(TileOption, self.options, row, fields, defaults):
            return
        if is_new or row.copies is not None:
            count = 1 if row.copies is None else row.copies
            self.copies[row.id] = [Copies(option=row.id, box=HOUSE_BOX, count=count)]
        if row.effect is not None:
            self.set_effect(row.id, row.effect)
        self.apply_units(row)

    def set_effect(self, option_id: str, text: str) -> None:
        """Give an option an effect in the player's own words. An empty text removes its effect."""
        name = None
        if text:
            name = f"{HOUSE_BOX}:{option_id}"
            self.effects[name] = Effect(id=name, name=Text.same(name), text=Text.same(text), sure="entered")
        self.options[option_id] = self.options[option_id].model_copy(update={"effect": name})

    def apply_units(self, row: PieceRow) -> None:
        """Replace the units that a piece brings, if the row gives any."""
        if row.units is not None:
            self.units[row.id] = [Unit(piece=row.id, name=name, count=n) for name, n in row.units.items() if n]


def apply_pack(base: ArmyCatalogue, pack: ArmyPack) -> ArmyCatalogue:
    """Return the catalogue with a pack's armies, bands, tiles, options and counters added or corrected."""
    pieces = PieceTables(base)
    for tile in pack.tiles:
        pieces.apply_tile(tile)
    for option in pack.options:
        pieces.apply_option(option)
    factions = {row.id: row for row in base.factions}
    for row in pack.factions:
        factions[row.id] = Faction(id=row.id, name=Text.same(row.name), army=Text.same(row.name), text=Text.same(""))
    bands = {row.id: row for row in base.bands}
    for band in pack.bands:
        bands[band.id] = Band(id=band.id, name=Text.same(band.name), colours=band.colours, pattern=band.pattern)
    house = Box(id=HOUSE_BOX, name=Text(en="House pieces", fr="Pièces maison"), confirmed=True)
    return base.with_rows(
        factions=factions.values(),
        bands=bands.values(),
        badges=pieces.badges.values(),
        effects=pieces.effects.values(),
        boxes={box.id: box for box in (*base.boxes, house)}.values(),
        tiles=pieces.tiles.values(),
        tile_options=pieces.options.values(),
        slots=chain(*pieces.slots.values()),
        units=chain(*pieces.units.values()),
        copies=chain(*pieces.copies.values()),
        counters=with_counters(base, pack.counters),
    )
