"""The tables behind `rules.warband.catalogue`, which says what their columns mean."""

from django.db import models

from rules.models import CheckTable, DescribedTable, NamedTable, RowTable, RulingTable, StarterTable, refers_to


class Rule(DescribedTable):
    source = models.CharField(max_length=16)
    price = models.PositiveSmallIntegerField(null=True)
    uses = models.JSONField()
    rallies = models.BooleanField()


class WarbandFaction(DescribedTable):
    band = models.JSONField()
    currency = models.JSONField(null=True)
    first_year = models.PositiveSmallIntegerField(null=True)
    last_year = models.PositiveSmallIntegerField(null=True)
    leader_rule = refers_to(Rule)
    flee_test = models.CharField(max_length=16)
    names = models.JSONField()
    local_weapons = models.JSONField()
    scavenges = models.BooleanField()
    harakiri = models.BooleanField()


class Rank(NamedTable):
    tags = models.JSONField()
    may_lead = models.BooleanField()
    precedence = models.PositiveSmallIntegerField()
    may_load = models.BooleanField()


class Profile(RowTable):
    # Several factions have a `sniper`, so the id alone is no key.
    id = models.CharField(max_length=64)
    name = models.JSONField()
    faction = refers_to(WarbandFaction, null=True)
    rank = refers_to(Rank)
    price = models.PositiveSmallIntegerField()
    upkeep = models.PositiveSmallIntegerField()
    fights = models.BooleanField()
    move = models.PositiveSmallIntegerField()
    shoot = models.PositiveSmallIntegerField()
    fight = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()
    grit = models.PositiveSmallIntegerField()
    attacks = models.PositiveSmallIntegerField()
    wounds = models.PositiveSmallIntegerField()
    pluck = models.PositiveSmallIntegerField()
    fame = models.PositiveSmallIntegerField(null=True)
    fortune = models.PositiveSmallIntegerField(null=True)
    buys = models.JSONField()
    has = models.JSONField()
    rules = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["faction", "id"], name="one_profile_per_faction_and_id")]


class Kind(NamedTable):
    exclusive = models.BooleanField()
    stacks = models.BooleanField()
    shows = models.PositiveSmallIntegerField(null=True)


class MeleeClass(NamedTable):
    fight = models.SmallIntegerField()
    wound = models.SmallIntegerField()


class Item(NamedTable):
    in_text = models.JSONField()
    note = models.JSONField(null=True)
    kind = refers_to(Kind)
    tags = models.JSONField()
    price = models.PositiveSmallIntegerField()
    rarity = models.PositiveSmallIntegerField(null=True)
    upkeep = models.PositiveSmallIntegerField()
    from_year = models.PositiveSmallIntegerField(null=True)
    move = models.CharField(max_length=16, blank=True)
    range = models.CharField(max_length=16, blank=True)
    strength = models.CharField(max_length=16, blank=True)
    shots = models.CharField(max_length=16, blank=True)
    melee = refers_to(MeleeClass, null=True)
    uses = models.PositiveSmallIntegerField()
    fires_as = models.CharField(max_length=64, blank=True)
    fits = models.JSONField()
    not_with = models.JSONField()
    grit_change = models.SmallIntegerField()
    move_change = models.SmallIntegerField()
    rules = models.JSONField()


class FactionTable(RowTable):
    faction = refers_to(WarbandFaction, null=True)

    class Meta:
        abstract = True


class Allowance(FactionTable):
    who = models.JSONField()
    unless = models.JSONField()
    what = models.JSONField()
    but = models.JSONField()
    if_may_buy = refers_to(Item, null=True)
    if_faction_buys = models.BooleanField()
    when = models.JSONField()
    needs_count = models.PositiveSmallIntegerField()
    needs_profile = models.CharField(max_length=64, blank=True)
    needs_item = refers_to(Item, null=True)


class Grant(FactionTable):
    who = models.JSONField()
    item = refers_to(Item, null=True)
    rule = refers_to(Rule, null=True)
    if_carrying = refers_to(Item, null=True)


class PriceModifier(FactionTable):
    text = models.JSONField()
    who = models.JSONField()
    what = models.JSONField()
    from_price = models.PositiveSmallIntegerField()
    below_price = models.PositiveSmallIntegerField(null=True)
    change = models.SmallIntegerField()


class WarbandCheck(CheckTable):
    pass


class Limit(FactionTable):
    code = refers_to(WarbandCheck)
    name = models.JSONField()
    message = models.JSONField()
    counts = models.CharField(max_length=16)
    what = models.JSONField()
    each = models.BooleanField()
    per_member = models.BooleanField()
    least = models.PositiveSmallIntegerField()
    most = models.PositiveSmallIntegerField(null=True)
    most_in_campaign = models.PositiveSmallIntegerField(null=True)
    gauge = models.BooleanField()


class WarbandOption(DescribedTable):
    factions = models.JSONField()
    skills = models.JSONField()
    skill_price = models.PositiveSmallIntegerField()
    bars = models.JSONField()


class WarbandRuling(RulingTable):
    pass


class WarbandStarter(StarterTable):
    faction = refers_to(WarbandFaction)


class RollTable(NamedTable):
    source = models.CharField(max_length=16)


class RollResult(RowTable):
    table = refers_to(RollTable)
    least = models.PositiveSmallIntegerField()
    most = models.PositiveSmallIntegerField()
    name = models.JSONField()
    effect = models.CharField(max_length=16)
    serious = models.BooleanField()


class Calling(RowTable):
    rule = refers_to(Rule)
    role = models.CharField(max_length=16)
    count = models.PositiveSmallIntegerField()
    games = models.PositiveSmallIntegerField()
    item = refers_to(Item, null=True)


class CampaignFigure(NamedTable):
    value = models.PositiveSmallIntegerField()


TABLES: dict[str, type[models.Model]] = {
    "rules": Rule,
    "factions": WarbandFaction,
    "ranks": Rank,
    "profiles": Profile,
    "kinds": Kind,
    "melee_classes": MeleeClass,
    "items": Item,
    "allowances": Allowance,
    "grants": Grant,
    "price_modifiers": PriceModifier,
    "checks": WarbandCheck,
    "limits": Limit,
    "options": WarbandOption,
    "rulings": WarbandRuling,
    "starters": WarbandStarter,
    "roll_tables": RollTable,
    "roll_results": RollResult,
    "callings": Calling,
    "campaign_figures": CampaignFigure,
}
