"""The rows of the Heroes of Stalingrad catalogue. `rules.stalingrad.models` says what their fields mean."""

from typing import Any, Literal

from rules.catalogue import AnyFaction, Catalogue, CatalogueRow, Described, Identified, Named, Starter
from rules.common.text import Text

TileKind = Literal["platoon", "hero", "command"]
OptionKind = Literal["support", "gear", "trait", "order", "customization", "aircraft"]
Size = Literal["small", "large"]
Colour = Literal["olive", "grey", "white", "black", "red", "yellow", "green", "sky", "blue"]
Pattern = Literal["solid", "double", "dashed", "dotted"]
CounterKind = Literal["officer", "infantry", "character", "weapon", "vehicle", "aircraft"]
VehicleClass = Literal["", "light", "heavy"]
# Several sources agree; one source says so; we inferred it; a player entered it.
Certainty = Literal["several", "one", "inferred", "entered"]
# A weapon's "packed" side is its inactive one, and infantry's "reduced" side is what a hit leaves.
# A flamer's "flame" has the values of its template.
Weapon = Literal["own", "main-gun", "machine-gun", "packed", "reduced", "flame"]
MarkerGift = Literal["shot", "assault", "reroll", "throw", "shield"]
Book = Literal["rulebook", "battle-pack"]
# What an ability changes in the odds.
RollChange = Literal[
    "", "assault", "suppress", "flame", "snipe", "distract", "two-dice", "pierce", "any-range", "moving"
]
SniperResult = Literal["nothing", "suppressed", "hit", "both"]
# Places to hold, deeds that the attacker must do, or units that the defender must bring off the board.
ObjectiveKind = Literal["hold", "deeds", "escape"]
# "X" cannot attack that class of target, and None is unknown.
CombatValue = int | Literal["X"] | None


class Faction(AnyFaction):
    army: Text

    @property
    def untitled(self) -> Text:
        return self.army


class Box(Named):
    confirmed: bool = False


class Band(Named):
    colours: tuple[Colour, ...] = ()
    pattern: Pattern = "solid"


class Badge(Named):
    neutral: bool = False


class Effect(Described):
    picture: str = ""
    sure: Certainty = "several"


class MarkerUse(Named):
    effect: str
    gives: MarkerGift
    amount: int = 0
    most: int = 1


class Ability(Described):
    sure: Certainty
    book: Book
    page: int
    has_value: bool = False
    in_rolls: RollChange = ""


class CounterAbility(CatalogueRow):
    ability: str
    value: int | None = None
    sure: Certainty


class Attack(CatalogueRow):
    weapon: Weapon = "own"
    vs_infantry: CombatValue = None
    vs_light: CombatValue = None
    vs_heavy: CombatValue = None
    inferred: bool = False

    @property
    def values(self) -> tuple[CombatValue, CombatValue, CombatValue]:
        """The combat values against infantry, light vehicles and heavy vehicles."""
        return self.vs_infantry, self.vs_light, self.vs_heavy


class Counter(CatalogueRow):
    """The figures printed on a counter. A figure that is None is unknown."""

    id: str
    name: str
    faction: str
    band: str | None = None
    kind: CounterKind | None = None
    vehicle_class: VehicleClass = ""
    picture: str = ""
    sure: Certainty | None = None
    move: int | None = None
    defence: int | None = None
    side_defence: int | None = None
    rear_defence: int | None = None
    range: int | Literal["none"] | None = None
    attacks: tuple[Attack, ...] = ()
    abilities: tuple[CounterAbility, ...] = ()
    # The result of each score from 1 to 6, for a sniper whose tile has a table of its own.
    sniper_table: tuple[SniperResult | None, ...] = ()
    note: Text | None = None

    @property
    def firing(self) -> Attack:
        """The attack that it makes at full strength and ready to fire, with its main weapon."""
        return next((attack for attack in self.attacks if attack.weapon in ("own", "main-gun")), Attack())

    def attack_with(self, weapon: Weapon) -> Attack:
        """Return its attack with this weapon, with unknown values if it has none."""
        return next((attack for attack in self.attacks if attack.weapon == weapon), Attack(weapon=weapon))


class Piece(CatalogueRow):
    id: str
    name: str
    faction: str
    kind: str
    cost: int
    break_point: int = 0
    victory_points: int | None = None
    armour: bool = False

    def __hash__(self) -> int:
        return hash(self.id)


class Tile(Piece):
    subtitle: str = ""
    box: str
    orders: int = 0
    badges: tuple[str, ...] | None = None


class Slot(CatalogueRow):
    """An opening in a tile. A tile's slots are in order, from left to right."""

    tile: str
    size: Size
    bands: tuple[str, ...]
    unconfirmed_bands: tuple[str, ...] = ()
    order_while_filled: bool = False


class TileOption(Piece):
    size: Size
    band: str
    markers: int = 0
    special_orders: int = 0
    bluff_orders: int = 0
    effect: str | None = None


class Unit(CatalogueRow):
    piece: str
    name: str
    count: int


class Copies(CatalogueRow):
    option: str
    box: str
    count: int


class OrderKind(Named):
    token: Text
    cap: int
    free: int = 0


class Hand(CatalogueRow):
    players: int
    cards: int


class Option(Described):
    """An option of a list, as opposed to one that goes on a tile."""

    budget: int | None = None
    most_orders: int | None = None
    badge_rule: bool = False
    pools_points: bool = False


class BattleSize(CatalogueRow):
    least: int
    boards: str
    terrain: str
    primary: Text
    primary_count: int
    primary_points: int
    secondary: int
    secondary_points: int
    to_win: dict[str, int]


class Objective(Identified):
    kind: ObjectiveKind
    marks: tuple[Text, ...]
    needed: int | None = None
    attacker_only: bool = False
    any_turn: bool = False
    overtime: bool = False
    setback: Text | None = None
    next_round: str | None = None


class Announcement(CatalogueRow):
    turn: int
    text: Text
    until: Text | None = None


class Gift(CatalogueRow):
    faction: str
    unit: str
    orders: int


class SetUp(Described):
    ending: Text
    turns: int
    cards: int
    deck: int
    shares: tuple[int, int]
    hard_shares: tuple[int, int] | None = None
    scored: bool = False
    objective: str | None = None


class Scenario(Described):
    page: int
    turns: int
    cards: int
    initiative: Text
    deploys_first: Text
    reinforcements: Text | None = None
    victory: Text
    budgets: tuple[int, ...] = ()
    objective: str | None = None
    attacker: str | None = None
    initiative_of: str | None = None
    reinforcement_turn: int | None = None
    announcements: tuple[Announcement, ...] = ()
    gifts: tuple[Gift, ...] = ()


class Reinforcement(CatalogueRow):
    name: Text
    points: int


class ArmyStarter(Starter):
    scenario: str | None = None

    @property
    def suits_any_game(self) -> bool:
        return not self.scenario

    def content(self) -> dict[str, Any]:
        """Return the new list's fields. A scenario's army also names it, and gets its text as notes."""
        return super().content() | ({"notes": str(self.text), "scenario": self.scenario} if self.scenario else {})


def count_primary_objectives(content: dict[str, Any]) -> None:
    """Upgrade a first snapshot by counting its primary objectives from words such as "1 Soviet, 1 German"."""
    for size in content["battle_sizes"]:
        size["primary_count"] = sum(int(word) for word in size["primary"]["en"].split() if word.isdecimal())


class ArmyCatalogue(Catalogue):
    UPGRADES = (count_primary_objectives,)

    factions: tuple[Faction, ...]
    options: tuple[Option, ...]
    starters: tuple[ArmyStarter, ...]
    boxes: tuple[Box, ...]
    bands: tuple[Band, ...]
    badges: tuple[Badge, ...]
    effects: tuple[Effect, ...]
    tiles: tuple[Tile, ...]
    slots: tuple[Slot, ...]
    tile_options: tuple[TileOption, ...]
    units: tuple[Unit, ...]
    abilities: tuple[Ability, ...] = ()
    counters: tuple[Counter, ...] = ()
    copies: tuple[Copies, ...]
    order_kinds: tuple[OrderKind, ...]
    hands: tuple[Hand, ...]
    battle_sizes: tuple[BattleSize, ...]
    objectives: tuple[Objective, ...] = ()
    set_ups: tuple[SetUp, ...]
    scenarios: tuple[Scenario, ...]
    reinforcements: tuple[Reinforcement, ...]
    marker_uses: tuple[MarkerUse, ...] = ()

    @property
    def piece_ids(self) -> list[Identified]:
        """The id of every tile and option, as the rows of the table that units refer to."""
        return [Identified(id=piece.id) for piece in (*self.tiles, *self.tile_options)]
