"""The tables behind `rules.stalingrad.catalogue`, which says what their columns mean."""

from django.db import models

from rules.models import CheckTable, DescribedTable, NamedTable, RowTable, RulingTable, StarterTable, Table, refers_to


class ArmyFaction(DescribedTable):
    army = models.JSONField()


class Box(NamedTable):
    confirmed = models.BooleanField()


class Band(NamedTable):
    colours = models.JSONField()
    pattern = models.CharField(max_length=16)


class Badge(NamedTable):
    neutral = models.BooleanField()


class Effect(DescribedTable):
    pass


class PieceTable(Table):
    id = models.CharField(primary_key=True, max_length=64)
    name = models.CharField(max_length=100)
    faction = refers_to(ArmyFaction)
    kind = models.CharField(max_length=32)
    cost = models.PositiveSmallIntegerField()
    break_point = models.PositiveSmallIntegerField()
    victory_points = models.PositiveSmallIntegerField(null=True)
    armour = models.BooleanField()

    class Meta:
        abstract = True


class Tile(PieceTable):
    subtitle = models.CharField(max_length=100, blank=True)
    box = refers_to(Box)
    orders = models.PositiveSmallIntegerField()
    badges = models.JSONField(null=True)


class Slot(RowTable):
    tile = refers_to(Tile)
    size = models.CharField(max_length=16)
    bands = models.JSONField()
    unconfirmed_bands = models.JSONField()
    order_while_filled = models.BooleanField()


class TileOption(PieceTable):
    size = models.CharField(max_length=16)
    band = refers_to(Band)
    markers = models.PositiveSmallIntegerField()
    special_orders = models.PositiveSmallIntegerField()
    bluff_orders = models.PositiveSmallIntegerField()
    effect = refers_to(Effect, null=True)


class Unit(RowTable):
    # A tile or an option.
    piece = models.CharField(max_length=64)
    name = models.CharField(max_length=100)
    count = models.PositiveSmallIntegerField()


class Copies(RowTable):
    option = refers_to(TileOption)
    box = refers_to(Box)
    count = models.PositiveSmallIntegerField()


class OrderKind(NamedTable):
    token = models.JSONField()
    cap = models.PositiveSmallIntegerField()
    free = models.PositiveSmallIntegerField()


class Hand(RowTable):
    players = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()


class ArmyOption(DescribedTable):
    budget = models.PositiveSmallIntegerField(null=True)
    most_orders = models.PositiveSmallIntegerField(null=True)
    badge_rule = models.BooleanField()


class BattleSize(RowTable):
    least = models.PositiveSmallIntegerField()
    boards = models.CharField(max_length=16)
    terrain = models.CharField(max_length=16)
    primary = models.JSONField()
    primary_points = models.PositiveSmallIntegerField()
    secondary = models.PositiveSmallIntegerField()
    secondary_points = models.PositiveSmallIntegerField()
    to_win = models.JSONField()


class SetUp(DescribedTable):
    ending = models.JSONField()
    turns = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()
    deck = models.PositiveSmallIntegerField()
    shares = models.JSONField()
    hard_shares = models.JSONField(null=True)
    scored = models.BooleanField()


class Scenario(DescribedTable):
    page = models.PositiveSmallIntegerField()
    turns = models.PositiveSmallIntegerField()
    cards = models.PositiveSmallIntegerField()
    initiative = models.JSONField()
    deploys_first = models.JSONField()
    reinforcements = models.JSONField(null=True)
    victory = models.JSONField()
    budgets = models.JSONField()


class Reinforcement(RowTable):
    name = models.JSONField()
    points = models.PositiveSmallIntegerField()


class ArmyCheck(CheckTable):
    pass


class ArmyRuling(RulingTable):
    pass


class ArmyStarter(StarterTable):
    faction = refers_to(ArmyFaction)
    scenario = refers_to(Scenario, null=True)


TABLES: dict[str, type[models.Model]] = {
    "factions": ArmyFaction,
    "boxes": Box,
    "bands": Band,
    "badges": Badge,
    "effects": Effect,
    "tiles": Tile,
    "slots": Slot,
    "tile_options": TileOption,
    "units": Unit,
    "copies": Copies,
    "order_kinds": OrderKind,
    "hands": Hand,
    "options": ArmyOption,
    "battle_sizes": BattleSize,
    "set_ups": SetUp,
    "scenarios": Scenario,
    "reinforcements": Reinforcement,
    "checks": ArmyCheck,
    "rulings": ArmyRuling,
    "starters": ArmyStarter,
}
