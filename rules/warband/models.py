"""The warband catalogue's tables."""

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
from rules.warband.catalogue import (
    Counted,
    Deed,
    Dice,
    DiceEffect,
    FleeTest,
    MoveLost,
    Role,
    RollEffect,
    RuleSource,
    TableSource,
    WarSide,
)


class Tag(IdTable):
    """A word that picks out profiles or goods. `WarbandCatalogue.tags` says which bear it."""


class Circumstance(IdTable):
    """Something that is true of a whole list: `stage:campaign`, or `option:<id>`."""


class Rule(DescribedTable):
    """A special rule or a skill."""

    source = choice(RuleSource, "The adaptation, players' summaries of the base game, or its rulebook, which we lack.")
    brief = translated("Of a weapon's rule: a few words for a player who is choosing.", null=True)
    price = number("Of a skill that can be bought.", null=True)
    rallies = flag("The band tests to flee on the Pluck of whoever has it.")

    class Meta:
        constraints = [among("source", RuleSource)]


class RuleUse(ListTable):
    owner = listed_in(Rule, "uses")
    name = translated()
    count = number("Times in a game.")

    class Meta:
        constraints = [holds("can_be_used", Q(count__gte=1))]


class Kind(NamedTable):
    exclusive = flag("A member carries one item of this kind, so the editor swaps it for another.")
    stacks = flag("The same item is often bought twice.")
    shows = number("For guns: a miniature is known by the one with the lowest figure.", null=True)

    class Meta:
        constraints = [holds("swaps_or_stacks", Q(exclusive=False) | Q(stacks=False))]


class MeleeClass(NamedTable):
    fight = models.SmallIntegerField(help_text="Added to the roll to win a fight.")
    wound = models.SmallIntegerField(help_text="Added to the roll to wound.")


class Item(NamedTable):
    short_name = translated("For a phone's rows and buttons, where its name is long.", null=True)
    picture = choice(Silhouette, "With none, it takes that of the first item of its kind.")
    in_text = translated("As a sentence names it: in English after “the”, in French with its article.")
    note = translated("What it does, where its figures do not say.", null=True)
    kind = refers_to(Kind)
    tags = some_of(Tag, "Besides its id and its kind.")
    price = number()
    rarity = number("Of special equipment: the 2D6 roll that finds it.", null=True)
    upkeep = number("Paid before each game.")
    from_year = number("The first year in which it may be bought.", null=True)
    move = choice(MoveLost, "How much of his move a man gives up to fire it.")
    range = models.CharField(max_length=16, blank=True, help_text="In inches, or `thrown`.")
    strength = models.CharField(max_length=16, blank=True)
    shots = models.CharField(max_length=16, blank=True, help_text="A number, or a template: `cone`, `small`, `large`.")
    melee = refers_to(MeleeClass, "What it counts as in a fight.", null=True)
    uses = number("Times in a game, or 0 for no limit.")
    fires_as = refers_to("self", "The weapon that it also serves as.", null=True)
    fits = some_of("self", "For a fitting: the weapons that it goes on.", symmetrical=False)
    not_with = some_of(Tag, "What cannot be carried with it.")
    grit_change = models.SmallIntegerField(help_text="To its wearer's Grit.")
    move_change = models.SmallIntegerField(help_text="To its wearer's Move.")
    rules = some_of(Rule, "Its special rules.")

    class Meta:
        constraints = [among("move", MoveLost), holds("rarity_is_a_roll", Q(rarity__range=(2, 12)))]


class WarbandFaction(AnyFactionTable):
    band = translated("The title of a list that has none.")
    side = choice(WarSide, "For the events that ask for Axis against Allies.", default="")
    currency = translated(null=True)
    first_year = number("Of the period that its list is written for.", null=True)
    last_year = number(null=True)
    leader_rule = refers_to(Rule, "The rule that its leader gains.")
    flee_test = choice(FleeTest, "On whose Pluck the band tests to flee.")
    names = models.JSONField(help_text="Names to suggest for its members.")
    local_weapons = some_of(Item, "If there are any, a campaign's other weapons come by airdrop.")
    scavenges = flag("In a campaign, it recovers weapons from the field when the enemy flees.")
    harakiri = flag("In a campaign, a captured hero dies.")

    class Meta:
        constraints = [
            among("flee_test", FleeTest),
            both_or_neither("first_year", "last_year"),
            holds("years_are_in_order", Q(first_year__lte=F("last_year"))),
        ]


class FactionTable(RowTable):
    faction = refers_to(WarbandFaction, "With none, the row applies to every faction.", null=True)

    class Meta:
        abstract = True


class Rank(NamedTable):
    tags = some_of(Tag, "`hero`, `soldier` or `special`.")
    may_lead = flag("He may lead the band.")
    precedence = number("Nobody leads a man of higher precedence.")
    may_load = flag("He may be a heavy weapon's loader.")
    picture = choice(Silhouette)


class Profile(FactionTable):
    id = models.CharField(max_length=64, help_text="Unique within a faction: several have a `sniper`.")
    name = translated()
    rank = refers_to(Rank)
    price = number()
    upkeep = number("Paid before each game.")
    fights = flag("If not, he needs no weapon.")
    picture = choice(Silhouette, "In place of his rank's or his weapon's.")
    move = number("In inches.")
    shoot = number("The D6 roll that he needs.")
    fight = number("The D6 roll that he needs.")
    strength = number()
    grit = number()
    attacks = number()
    wounds = number()
    pluck = number()
    fame = number("Soldiers have none.", null=True)
    fortune = number("Soldiers have none.", null=True)
    buys = some_of(Item, "What he may always buy. Allowances open more.")
    has = some_of(Item, "What his price includes.", through="FreeGear")
    rules = some_of(Rule, "The special rules and skills that he starts with.")

    class Meta:
        constraints = [
            unique("faction", "id"),
            models.UniqueConstraint(fields=["id"], condition=Q(faction=None), name="one_common_profile_per_id"),
            holds("needs_d6_rolls", Q(shoot__range=(1, 6), fight__range=(1, 6))),
            holds("has_a_wound", Q(wounds__gte=1)),
            both_or_neither("fame", "fortune"),
        ]


class FreeGear(models.Model):
    """One copy of an item that a profile's price includes."""

    profile = refers_to(Profile)
    item = refers_to(Item)


class Allowance(FactionTable):
    """Lets some profiles buy some items or skills."""

    who = some_of(Tag, "Profiles with any of these tags…")
    unless = some_of(Tag, "…and none of these.")
    what = some_of(Tag, "Goods with any of these tags…")
    but = some_of(Tag, "…and none of these.")
    if_may_buy = refers_to(Item, "Only for those who may always buy this.", null=True)
    if_faction_buys = flag("Only goods that one of the faction's profiles lists under `buys`.")
    when = some_of(Circumstance, "Only in any of these, if there are any.")
    needs_count = number("Only while the band holds so many…")
    needs_profile = refers_to(Tag, "…of this profile…", null=True)
    needs_item = refers_to(Item, "…each carrying this item, if one is named.", null=True)

    class Meta:
        constraints = [
            holds(
                "counts_a_profile",
                Q(needs_count=0, needs_profile=None, needs_item=None)
                | Q(needs_count__gt=0, needs_profile__isnull=False),
            )
        ]


class Grant(FactionTable):
    """Gives some profiles an item or a rule for nothing."""

    who = some_of(Tag, "Profiles with any of these tags.")
    item = refers_to(Item, null=True)
    rule = refers_to(Rule, null=True)
    if_carrying = refers_to(Item, "The rule is given only with this item.", null=True)

    class Meta:
        constraints = [
            holds("gives_something", Q(item__isnull=False) | Q(rule__isnull=False)),
            holds("condition_is_on_a_rule", Q(if_carrying=None) | Q(rule__isnull=False)),
        ]


class ItemName(RowTable):
    """What one faction calls an item."""

    faction = refers_to(WarbandFaction)
    item = refers_to(Item)
    name = translated()
    in_text = translated("As a sentence names it: in English after “the”, in French with its article.")
    issued_only = flag("Only the copies that the band did not buy have this name.")

    class Meta:
        constraints = [unique("faction", "item")]


class PriceModifier(RowTable):
    faction = refers_to(WarbandFaction)
    text = translated("As the faction's page states it.")
    who = some_of(Tag, "Buyers with any of these tags, or all if there is none.")
    what = some_of(Tag, "Items with any of these tags.")
    from_price = number("Only items of this list price or more.")
    below_price = number("Only items of a lower list price.", null=True)
    change = models.SmallIntegerField(help_text="In points.")

    class Meta:
        constraints = [
            holds("changes_something", ~Q(change=0)),
            holds("prices_are_in_order", Q(from_price__lt=F("below_price"))),
        ]


class WarbandCheck(CheckTable):
    pass


class Limit(FactionTable):
    """A rule that only counts, and so needs no validator of its own."""

    code = refers_to(WarbandCheck)
    name = translated("Of what is counted.")
    message = translated("It may use $count, $least, $most, $subject and, for a member's own limit, $name.")
    reason = translated("In place of `message`, beside a choice that would exceed the limit.", null=True)
    reason_for_one = translated("In place of `reason`, when the most is 1.", null=True)
    counts = choice(Counted, "`skilled` counts the members who have bought a skill.")
    what = some_of(Tag, "Only members or gear with any of these tags. With none, all members.")
    each = flag("Counts each profile or item by itself.")
    per_member = flag("Applies to each member, not to the band.")
    least = number()
    most = number(null=True)
    most_in_campaign = number("In place of `most`.", null=True)
    gauge = flag("Shown beside the list's points.")

    class Meta:
        constraints = [
            among("counts", Counted),
            holds("has_a_bound", Q(least__gt=0) | Q(most__isnull=False)),
            holds("bounds_are_in_order", Q(least__lte=F("most"))),
            holds("gauge_is_the_bands", Q(gauge=False) | Q(per_member=False, each=False)),
        ]


class WarbandOption(DescribedTable):
    factions = some_of(WarbandFaction, "Those that may tick it, or all if there is none.")
    skills = some_of(Rule, "With any, it is a formation, in which every member buys one.")
    skill_price = number("What each member pays for the formation's skill.")
    bars = some_of(Tag, "The profiles that the formation does not take.")


class WarbandRuling(DescribedTable):
    pass


class WarbandRulingTopic(TopicTable):
    owner = listed_in(WarbandRuling, "about")


class WarbandStarter(StarterTable):
    faction = refers_to(WarbandFaction)


class RollTable(NamedTable):
    source = choice(TableSource, "The adaptation, or players' summaries of the base game.")
    dice = choice(Dice, "What is rolled on it.", default="d6")

    class Meta:
        constraints = [among("source", TableSource), among("dice", Dice)]


class RollResult(RowTable):
    table = refers_to(RollTable)
    least = number("The lowest roll that gives it.")
    most = number("The highest.")
    name = translated()
    effect = choice(RollEffect, "What the campaign does about it.")
    serious = flag("It keeps a treated hero out of the game, and sends the instructor home.")
    raises = models.JSONField(default=list, help_text="Of an advance: the stats, of which the player improves one.")
    then = refers_to(RollTable, "The table that it sends the player to.", null=True)

    class Meta:
        constraints = [
            among("effect", RollEffect),
            unique("table", "least"),
            holds("rolls_are_in_order", Q(least__gte=1, least__lte=F("most"))),
        ]


class SkillTable(NamedTable):
    skills = some_of(Rule, "In the order of the D6 that gives them.")


class WoundRow(IdTable):
    """A row of the wound chart. Its id is the Strength."""

    scores = models.CharField(max_length=32, help_text="What wounds each Grit from 1 to 7, as in `4 5 5 6 6 6/4 -`.")


class Calling(RowTable):
    """What a special character's rule does between games."""

    rule = refers_to(Rule)
    role = choice(Role)
    count = number("A medic's treatments, the routs in a row that a piper bears, or an instructor's battles.")
    games = number("The games of ammunition that an instructor leaves.")
    item = refers_to(Item, "What replaces an operator's broken radio.", null=True)

    class Meta:
        constraints = [among("role", Role), unique("rule", "role")]


class DiceModifier(RowTable):
    """What a rule or a weapon does to a roll."""

    deed = choice(Deed)
    effect = choice(DiceEffect, "`fixtures/warband/what-to-roll.yaml` explains each.")
    amount = models.SmallIntegerField(help_text="What it adds, or the score that it sets.")
    rule = refers_to(Rule, "Only if the man or his weapon has it.", null=True)
    who = some_of(Tag, "Only for profiles with any of these tags, if there are any…")
    unless = some_of(Tag, "…and none of these.")
    weapons = some_of(Tag, "Only with a weapon that has any of these tags, if there are any.")
    melee = refers_to(MeleeClass, "Only when he fights with this.", null=True)
    condition = translated("Only when the player ticks this.", null=True)
    chosen_weapon = flag(
        "Only with the weapon that his record names for the skill. If it names none, `condition` asks."
    )

    class Meta:
        constraints = [among("deed", Deed), among("effect", DiceEffect)]


class CampaignFigure(NamedTable):
    value = number()


class HouseTables(IdTable):
    """Muster's own campaign tables, which are not the game's."""

    figures = models.JSONField(help_text="The fields of a pack's `campaign_tables`.")


TABLES: dict[str, type[Table]] = {
    "tags": Tag,
    "circumstances": Circumstance,
    "rules": Rule,
    "kinds": Kind,
    "melee_classes": MeleeClass,
    "items": Item,
    "factions": WarbandFaction,
    "ranks": Rank,
    "profiles": Profile,
    "allowances": Allowance,
    "grants": Grant,
    "item_names": ItemName,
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
    "dice_modifiers": DiceModifier,
    "skill_tables": SkillTable,
    "wound_chart": WoundRow,
    "house_tables": HouseTables,
}
