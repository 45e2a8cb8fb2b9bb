"""The rows of the warband catalogue. `rules.warband.models` says what their fields mean."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

from django.utils.functional import cached_property
from pydantic import Field

from rules.catalogue import AnyFaction, Catalogue, CatalogueRow, Described, Identified, Named
from rules.common.text import Text

Tags = tuple[str, ...]
Stage = Literal["founding", "campaign"]
WarSide = Literal["", "axis", "allies"]
FleeTest = Literal["leader", "highest", "never"]
RuleSource = Literal["adaptation", "summary", "rulebook"]
TableSource = Literal["adaptation", "summary"]
MoveLost = Literal["", "none", "half", "all"]
Counted = Literal["members", "skilled", "gear", "skills"]
Role = Literal["medic", "radio", "piper", "instructor"]
# The last two are between games: a rarity roll, and the income dice.
Deed = Literal["shoot", "fight", "throw", "locate", "search", "earn"]
DiceEffect = Literal[
    "blast",
    "hit",
    "wound",
    "dice",
    "reroll-misses",
    "obstacles",
    "no-obstacles",
    "wounds-on",
    "strikes-again",
    "no-penalty",
    "reminder",
    "saves-on",
    "warning",
    "hides",
]
# This matches one cell for each Grit from 1 to 7: a score, a 6 and then a score, or a dash where nothing wounds.
WOUND_SCORES = r"^(?:(?:6/)?[2-6]|-)(?: (?:(?:6/)?[2-6]|-)){6}$"
WoundScores = Annotated[str, Field(pattern=WOUND_SCORES)]
Dice = Literal["d6", "2d6", "d66"]
RollEffect = Literal[
    "none", "event", "dead", "injury", "captured", "misses", "broken", "leaves", "waits", "late", "damaged", "extra",
    "raise", "skill", "promotion", "again",
]  # fmt: skip


class Faction(AnyFaction):
    band: Text
    side: WarSide = ""
    currency: Text | None = None
    first_year: int | None = None
    last_year: int | None = None
    leader_rule: str = "leader"
    flee_test: FleeTest = "leader"
    names: tuple[str, ...] = ()
    local_weapons: tuple[str, ...] = ()
    scavenges: bool = False
    harakiri: bool = False

    @property
    def untitled(self) -> Text:
        return self.band


class Rank(Named):
    tags: Tags
    may_lead: bool = False
    precedence: int = 0
    may_load: bool = True
    picture: str = ""


class Uses(CatalogueRow):
    name: Text
    count: int


class Rule(Described):
    source: RuleSource = "adaptation"
    brief: Text | None = None
    price: int | None = None
    uses: tuple[Uses, ...] = ()
    rallies: bool = False


class Profile(Named):
    faction: str | None = None
    rank: str
    price: int
    upkeep: int = 0
    fights: bool = True
    picture: str = ""
    move: int = 6
    shoot: int
    fight: int
    strength: int
    grit: int
    attacks: int
    wounds: int
    pluck: int
    fame: int | None = None
    fortune: int | None = None
    buys: tuple[str, ...] = ()
    has: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


class Kind(Named):
    exclusive: bool = False
    stacks: bool = False
    shows: int | None = None


class MeleeClass(Named):
    fight: int
    wound: int


class Item(Named):
    short_name: Text | None = None
    in_text: Text
    picture: str = ""
    note: Text | None = None
    kind: str
    tags: Tags = ()
    price: int
    rarity: int | None = None
    upkeep: int = 0
    from_year: int | None = None
    move: MoveLost = ""
    range: str = ""
    strength: str = ""
    shots: str = ""
    melee: str | None = None
    uses: int = 0
    fires_as: str = ""
    fits: tuple[str, ...] = ()
    not_with: Tags = ()
    grit_change: int = 0
    move_change: int = 0
    rules: tuple[str, ...] = ()

    @cached_property
    def all_tags(self) -> frozenset[str]:
        """Every tag that picks out this item: its id, its kind and its own tags."""
        return frozenset((self.id, self.kind, *self.tags))


class Allowance(CatalogueRow):
    """Lets some profiles buy some items or skills."""

    faction: str | None = None
    who: Tags
    unless: Tags = ()
    what: Tags
    but: Tags = ()
    if_may_buy: str | None = None
    if_faction_buys: bool = False
    when: tuple[str, ...] = ()
    needs_count: int = 0
    needs_profile: str = ""
    needs_item: str | None = None


class Grant(CatalogueRow):
    """Gives some profiles an item or a rule for nothing."""

    faction: str | None = None
    who: Tags
    item: str | None = None
    rule: str | None = None
    if_carrying: str | None = None


class ItemName(CatalogueRow):
    """What one faction calls an item."""

    faction: str
    item: str
    name: Text
    in_text: Text
    issued_only: bool = False


class PriceModifier(CatalogueRow):
    faction: str
    text: Text
    who: Tags = ()
    what: Tags
    from_price: int = 0
    below_price: int | None = None
    change: int


class Limit(CatalogueRow):
    faction: str | None = None
    code: str
    name: Text
    message: Text
    reason: Text | None = None
    reason_for_one: Text | None = None
    counts: Counted
    what: Tags = ()
    each: bool = False
    per_member: bool = False
    least: int = 0
    most: int | None = None
    most_in_campaign: int | None = None
    gauge: bool = False

    def most_at(self, stage: Stage) -> int | None:
        """Return the most that this limit allows at a stage, or None if it sets no maximum."""
        return self.most_in_campaign if stage == "campaign" and self.most_in_campaign is not None else self.most

    def reason_at(self, stage: Stage) -> Text:
        """Return the words for a choice that would exceed this limit at a stage."""
        if self.reason_for_one and self.most_at(stage) == 1:
            return self.reason_for_one
        return self.reason or self.message


class Option(Described):
    """An option of a list. One with `skills` is a formation."""

    factions: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    skill_price: int = 0
    bars: tuple[str, ...] = ()


class RollTable(Named):
    source: TableSource = "adaptation"
    dice: Dice = "d6"


class RollResult(CatalogueRow):
    table: str
    least: int
    most: int
    name: Text
    effect: RollEffect
    serious: bool = False
    raises: tuple[str, ...] = ()
    then: str | None = None


class SkillTable(Named):
    skills: tuple[str, ...]


class WoundRow(Identified):
    scores: WoundScores


class Calling(CatalogueRow):
    rule: str
    role: Role
    count: int = 0
    games: int = 0
    item: str | None = None


class DiceModifier(CatalogueRow):
    deed: Deed
    effect: DiceEffect
    amount: int = 0
    rule: str | None = None
    who: Tags = ()
    unless: Tags = ()
    weapons: Tags = ()
    melee: str | None = None
    condition: Text | None = None
    chosen_weapon: bool = False


class CampaignFigure(Named):
    value: int


class HouseTables(Identified):
    figures: dict[str, Any]


class WarbandCatalogue(Catalogue):
    factions: tuple[Faction, ...]
    options: tuple[Option, ...]
    ranks: tuple[Rank, ...]
    rules: tuple[Rule, ...]
    kinds: tuple[Kind, ...]
    melee_classes: tuple[MeleeClass, ...]
    items: tuple[Item, ...]
    profiles: tuple[Profile, ...]
    allowances: tuple[Allowance, ...]
    grants: tuple[Grant, ...]
    price_modifiers: tuple[PriceModifier, ...]
    limits: tuple[Limit, ...]
    roll_tables: tuple[RollTable, ...]
    roll_results: tuple[RollResult, ...]
    callings: tuple[Calling, ...]
    campaign_figures: tuple[CampaignFigure, ...]
    dice_modifiers: tuple[DiceModifier, ...] = ()
    item_names: tuple[ItemName, ...] = ()
    skill_tables: tuple[SkillTable, ...] = ()
    wound_chart: tuple[WoundRow, ...] = ()
    house_tables: tuple[HouseTables, ...] = ()

    def tags_of(self, profile: Profile) -> frozenset[str]:
        """Return every tag that picks out a profile: its id, its rank and its rank's tags."""
        of_rank = (tag for rank in self.ranks if rank.id == profile.rank for tag in rank.tags)
        return frozenset((profile.id, f"rank:{profile.rank}", *of_rank))

    @cached_property
    def member_tags(self) -> frozenset[str]:
        """Every tag that can pick out members: a profile's id, `rank:<rank>`, or one of a rank's tags."""
        ranks = (tag for rank in self.ranks for tag in (f"rank:{rank.id}", *rank.tags))
        return frozenset((*(profile.id for profile in self.profiles), *ranks))

    @cached_property
    def goods_tags(self) -> frozenset[str]:
        """Every tag that can pick out goods: an item's id, kind or own tag, or the id of a skill on sale."""
        kinds = (kind.id for kind in self.kinds)
        skills = (rule.id for rule in self.rules if rule.price is not None)
        return frozenset((*(tag for item in self.items for tag in item.all_tags), *kinds, *skills))

    @property
    def tags(self) -> list[Identified]:
        """Every tag, as the rows of the table that other tables refer to."""
        return [Identified(id=tag) for tag in sorted(self.member_tags | self.goods_tags)]

    @property
    def circumstances(self) -> list[Identified]:
        """Every stage and option that an allowance can depend on, as the rows of their table."""
        stages = [Identified(id=f"stage:{stage}") for stage in get_args(Stage)]
        return stages + [Identified(id=f"option:{option.id}") for option in self.options]

    def table(self, name: str) -> RollTable:
        """Return the dice table with this id."""
        return next(row for row in self.roll_tables if row.id == name)

    def modifiers_of(self, rules: Collection[str], deed: Deed, effect: DiceEffect) -> list[DiceModifier]:
        """List the dice modifiers of these rules that have this effect on this kind of roll."""
        return [row for row in self.dice_modifiers if row.rule in rules and (row.deed, row.effect) == (deed, effect)]

    def takes_a_weapon(self, skill: str) -> bool:
        """Tell whether a skill applies to one weapon, which its owner must choose."""
        return any(row.rule == skill and row.chosen_weapon for row in self.dice_modifiers)

    def result_of(self, table: str, index: int) -> RollResult:
        """Return what a roll gives on a dice table."""
        return next(row for row in self.roll_results if row.table == table and row.least <= index <= row.most)

    def figure(self, name: str) -> int:
        """Return one of the campaign's named figures, such as the experience for a kill."""
        return next(row.value for row in self.campaign_figures if row.id == name)
