"""The Heroes of Stalingrad catalogue's tables."""

from typing import Any

from django.db import models
from django.db.models import F, Q

from rules.fixtures.pictures import Silhouette
from rules.models import (
    AnyFactionTable,
    CheckTable,
    DescribedTable,
    IdTable,
    ListTable,
    NamedTable,
    RowTable,
    StarterTable,
    Table,
    TopicTable,
    among,
    both_or_neither,
    choice,
    flag,
    holds,
    listed_in,
    number,
    refers_to,
    some_of,
    translated,
    unique,
)
from rules.stalingrad.catalogue import (
    Book,
    Certainty,
    Colour,
    CounterKind,
    MarkerGift,
    ObjectiveKind,
    OptionKind,
    Pattern,
    RollChange,
    Size,
    SniperResult,
    TileKind,
    VehicleClass,
    Weapon,
)


def number_or(word: str, help_text: str = "") -> Any:
    """Declare a field that holds a small number, or else this word."""
    return models.CharField(max_length=max(2, len(word)), null=True, help_text=help_text)


class ArmyFaction(AnyFactionTable):
    army = translated("The title of a list that has none.")


class Box(NamedTable):
    confirmed = flag("Its costs agree with the publisher's booklets. The others rest on one fan's reading.")


class Band(NamedTable):
    """The stripe that says which openings an option fits."""

    pattern = choice(Pattern, "Ours, to tell bands apart without colour.")

    class Meta:
        constraints = [among("pattern", Pattern)]


class BandColour(ListTable):
    owner = listed_in(Band, "colours")
    colour = choice(Colour)

    class Meta:
        constraints = [among("colour", Colour)]


class Badge(NamedTable):
    neutral = flag("Under the badge rule, it goes with any other.")


class Effect(DescribedTable):
    picture = choice(Silhouette, "With none, an option takes that of one of its counters.")
    sure = choice(Certainty, default="several")


class MarkerUse(NamedTable):
    """What spending a marker does to a roll."""

    effect = refers_to(Effect, "Of the options that bring the marker.")
    gives = choice(MarkerGift, "A re-roll; infantry's bonus to a shot or an assault, or its throw; a tank's shield.")
    amount = number("The bonus, or the range of the throw: 0 if that is unknown.")
    most = models.PositiveSmallIntegerField(default=1, help_text="How many may be spent on one action.")

    class Meta:
        constraints = [among("gives", MarkerGift)]


class Ability(DescribedTable):
    """What an icon on a counter means."""

    sure = choice(Certainty)
    book = choice(Book, "The publisher's English book that explains it.")
    page = number()
    has_value = flag("Its icon may have a number.")
    in_rolls = choice(RollChange, "What it changes in the odds.")

    class Meta:
        constraints = [among("book", Book), among("in_rolls", RollChange)]


class Counter(IdTable):
    """The figures printed on a counter. One that is left empty is unknown."""

    name = models.CharField(max_length=100, help_text="As a piece of the same faction names it among its units.")
    faction = refers_to(ArmyFaction)
    band = refers_to(Band, "Where the counters that pieces of one band bring differ from their namesakes.", null=True)
    kind = choice(CounterKind)
    vehicle_class = choice(VehicleClass, "The combat value that is used against it.")
    picture = choice(Silhouette, "With none, it takes that of its kind.")
    sure = choice(Certainty, null=True)
    move = number("In squares.", null=True)
    defence = number("A tank's is from the front.", null=True)
    side_defence = number(null=True)
    rear_defence = number(null=True)
    range = number_or("none", "In squares, or `none` where no limit is recorded.")
    note = translated(null=True)

    class Meta:
        constraints = [
            among("kind", CounterKind),
            unique("faction", "name", "band"),
            both_or_neither("side_defence", "rear_defence"),
        ]


class Attack(ListTable):
    owner = listed_in(Counter, "attacks")
    weapon = choice(Weapon)
    vs_infantry = number_or("X", "Added to a D6, or `X` if it cannot attack such a target.")
    vs_light = number_or("X")
    vs_heavy = number_or("X")
    inferred = flag("It is less sure than the rest of the counter.")

    class Meta:
        constraints = [among("weapon", Weapon), unique("owner", "weapon")]


class CounterAbility(ListTable):
    owner = listed_in(Counter, "abilities")
    ability = models.CharField(max_length=64, help_text="The id of an ability.")
    value = number("The number on its icon.", null=True)
    sure = choice(Certainty, "That this counter has it.")

    class Meta:
        constraints = [unique("owner", "ability")]


class SniperScore(ListTable):
    owner = listed_in(Counter, "sniper_table")
    result = choice(SniperResult, "Of each score from 1 to 6, in order. It is empty while it is unknown.", null=True)


class PieceId(IdTable):
    """The id of a tile or an option. No two pieces share one."""


class PieceTable(IdTable):
    name = models.CharField(max_length=100, help_text="As printed on the cardboard, whatever the edition's language.")
    faction = refers_to(ArmyFaction)
    cost = number()
    break_point = number("The losses that break it, or 0 if none do.")
    victory_points = number("What breaking it is worth. Unknown until someone has read its back.", null=True)
    armour = flag("It brings an armoured vehicle.")

    class Meta:
        abstract = True


class Tile(PieceTable):
    kind = choice(TileKind)
    subtitle = models.CharField(max_length=100, blank=True)
    box = refers_to(Box)
    orders = number("The numbered orders that it brings.")
    badges = some_of(Badge, "For the badge rule.")
    badges_known = flag("Someone has read them. A fixture leaves `badges` out until then.")

    class Meta:
        constraints = [among("kind", TileKind)]

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Store unknown badges as an empty list, with `badges_known` unset."""
        return row | {"badges": row["badges"] or [], "badges_known": row["badges"] is not None}

    @classmethod
    def to_row(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Read the badges back as None if they are unknown."""
        return fields if fields.pop("badges_known") else fields | {"badges": None}


class Slot(RowTable):
    """An opening. A tile's are in order, from left to right."""

    tile = refers_to(Tile)
    size = choice(Size)
    bands = some_of(Band, "It takes the options of its size that have one of these.")
    unconfirmed_bands = some_of(Band, "It may take these too, and the check warns of it.")
    order_while_filled = flag("It brings a numbered order while it holds an option.")

    class Meta:
        constraints = [among("size", Size)]


class TileOption(PieceTable):
    kind = choice(OptionKind)
    size = choice(Size)
    band = refers_to(Band)
    markers = number("The markers that it brings.")
    special_orders = number()
    bluff_orders = number()
    effect = refers_to(Effect, "What it does, where that is more than bringing units.", null=True)

    class Meta:
        constraints = [among("kind", OptionKind), among("size", Size)]


class Unit(RowTable):
    """Counters that a piece brings. A tile with none is a high command."""

    piece = refers_to(PieceId)
    name = models.CharField(max_length=100)
    count = number()

    class Meta:
        constraints = [unique("piece", "name"), holds("has_a_counter", Q(count__gte=1))]


class Copies(RowTable):
    option = refers_to(TileOption)
    box = refers_to(Box)
    count = number("How many the box holds.")

    class Meta:
        constraints = [unique("option", "box"), holds("has_a_copy", Q(count__gte=1))]


class OrderKind(NamedTable):
    token = translated("As the checklist names its token.")
    cap = number("The most that an army can use.")
    free = number("How many every army has.")

    class Meta:
        constraints = [holds("free_is_within_the_cap", Q(free__lte=F("cap")))]


class Hand(RowTable):
    players = number("On one side. The highest is the most that an alliance may have.")
    cards = number("Held by each.")

    class Meta:
        constraints = [unique("players"), holds("has_a_player", Q(players__gte=1))]


class ArmyOption(DescribedTable):
    """An option of a list, as opposed to one that goes on a tile."""

    budget = number("In place of the list's own.", null=True)
    most_orders = number("Numbered and special orders together.", null=True)
    badge_rule = flag("Each tile must share a badge with one bought before it.")
    pools_points = flag("Allies have no shares: only their total is limited.")


class BattleSize(RowTable):
    least = number("It runs from these army points to the next size's.")
    boards = models.CharField(max_length=16, help_text="A number, or a range such as 2–4.")
    terrain = models.CharField(max_length=16, help_text="Likewise, of terrain tiles.")
    primary = translated("Its primary objectives.")
    primary_count = number("How many they are in all.")
    primary_points = number("The victory points of each.")
    secondary = number("How many secondary objectives it has.")
    secondary_points = number("The victory points of each.")

    class Meta:
        constraints = [unique("least")]

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Turn the winning scores by turn into a list of rows."""
        return row | {"to_win": [{"turn": turn, "points": points} for turn, points in row["to_win"].items()]}

    @classmethod
    def to_row(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Turn the list of winning scores back into a mapping by turn."""
        return fields | {"to_win": {str(score["turn"]): score["points"] for score in fields["to_win"]}}


class WinningScore(ListTable):
    owner = listed_in(BattleSize, "to_win")
    turn = number()
    points = number("The victory points that win after this turn.")

    class Meta:
        constraints = [unique("owner", "turn")]


class Objective(IdTable):
    """What wins a battle that is not played for victory points."""

    kind = choice(ObjectiveKind)
    needed = number("How many places a side must hold. With none, it must hold more than the other.", null=True)
    attacker_only = flag("Only the attacker wins by it. The defender wins if the last turn ends first.")
    any_turn = flag("Places are counted after every turn, and not only after the last.")
    overtime = flag("Turns are added until a side wins.")
    setback = translated("What loses the attacker the battle at once.", null=True)
    next_round = refers_to("self", "What is played for next, by a side that has won this.", null=True)

    class Meta:
        constraints = [among("kind", ObjectiveKind)]


class ObjectiveMark(ListTable):
    owner = listed_in(Objective, "marks")
    name = translated("A place, a deed or a count that the players mark. Deeds are done one a turn.")


class SetUp(DescribedTable):
    PAIRS = {"shares": ("attacker", "defender"), "hard_shares": ("hard_attacker", "hard_defender")}

    ending = translated("How it is won.")
    turns = number()
    cards = number("In a player's hand.")
    deck = number("The fewest cards in a deck.")
    attacker = number("His percentage of the army points. A fixture gives both sides' as `shares`.")
    defender = number()
    hard_attacker = number("Likewise `hard_shares`, for a game that is hard on the defender.", null=True)
    hard_defender = number(null=True)
    scored = flag("It is won on victory points.")
    objective = refers_to(Objective, "What wins it otherwise.", null=True)

    class Meta:
        constraints = [
            holds("shares_are_percentages", Q(attacker__range=(1, 100), defender__range=(1, 100))),
            holds("hard_shares_are_percentages", Q(hard_attacker__range=(1, 100), hard_defender__range=(1, 100))),
            both_or_neither("hard_attacker", "hard_defender"),
        ]

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Split each pair of shares into an attacker's and a defender's field."""
        for pair, sides in cls.PAIRS.items():
            row.update(zip(sides, row.pop(pair) or (None, None), strict=True))
        return row

    @classmethod
    def to_row(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Join the attacker's and the defender's fields back into pairs of shares."""
        for pair, sides in cls.PAIRS.items():
            fields[pair] = [fields.pop(side) for side in sides if side in fields] or None
        return fields


class Scenario(DescribedTable):
    page = number("In the booklet.")
    turns = number()
    cards = number("In a player's hand.")
    initiative = translated("Who starts with it.")
    deploys_first = translated()
    reinforcements = translated(null=True)
    victory = translated("How it is won.")
    objective = refers_to(Objective, "What wins it, or wins its first round.", null=True)
    attacker = refers_to(ArmyFaction, "The army that attacks, if it is always the same.", null=True)
    initiative_of = refers_to(ArmyFaction, "The army that starts with the initiative, unless it is drawn.", null=True)
    reinforcement_turn = number("The turn in which reinforcements arrive.", null=True)


class Announcement(ListTable):
    owner = listed_in(Scenario, "announcements")
    turn = number("The game shows it in this turn.")
    text = translated()
    until = translated("What ends the rule. It is shown in every turn until the players mark this.", null=True)


class ScenarioGift(ListTable):
    owner = listed_in(Scenario, "gifts")
    faction = refers_to(ArmyFaction, "The army that gets it, beside the tiles that its player enters.")
    unit = models.CharField(max_length=100, help_text="The counter's name.")
    orders = number("The numbered orders that it brings.")


class ScenarioBudget(ListTable):
    owner = listed_in(Scenario, "budgets")
    points = number("Where players bring their own armies: a size that it can be played at.")

    class Meta:
        constraints = [unique("owner", "points")]


class Reinforcement(RowTable):
    name = translated("The result that earns it.")
    points = number("Added to the budget for the next round.")


class ArmyCheck(CheckTable):
    pass


class ArmyRuling(DescribedTable):
    pass


class ArmyRulingTopic(TopicTable):
    owner = listed_in(ArmyRuling, "about")


class ArmyStarter(StarterTable):
    faction = refers_to(ArmyFaction)
    scenario = refers_to(Scenario, "For one of its official armies.", null=True)


TABLES: dict[str, type[Table]] = {
    "factions": ArmyFaction,
    "boxes": Box,
    "bands": Band,
    "badges": Badge,
    "effects": Effect,
    "marker_uses": MarkerUse,
    "abilities": Ability,
    "counters": Counter,
    "piece_ids": PieceId,
    "tiles": Tile,
    "slots": Slot,
    "tile_options": TileOption,
    "units": Unit,
    "copies": Copies,
    "order_kinds": OrderKind,
    "hands": Hand,
    "options": ArmyOption,
    "battle_sizes": BattleSize,
    "objectives": Objective,
    "set_ups": SetUp,
    "scenarios": Scenario,
    "reinforcements": Reinforcement,
    "checks": ArmyCheck,
    "rulings": ArmyRuling,
    "starters": ArmyStarter,
}
