"""The rows of the warband catalogue. A row with no faction applies to all; fixtures/warband/gear.yaml explains tags."""

from functools import cached_property
from typing import Literal

from rules.catalogue import Catalogue, Described, Named, Row
from rules.text import Text

Tags = tuple[str, ...]
Stage = Literal["founding", "campaign"]


class Faction(Described):
    band: Text
    currency: Text | None = None
    first_year: int | None = None
    last_year: int | None = None
    leader_rule: str = "leader"
    flee_test: Literal["leader", "highest", "never"] = "leader"
    names: tuple[str, ...] = ()
    local_weapons: tuple[str, ...] = ()
    scavenges: bool = False
    harakiri: bool = False


class Rank(Named):
    tags: Tags
    may_lead: bool = False
    # Nobody leads a man of higher precedence.
    precedence: int = 0
    may_load: bool = True


class Uses(Row):
    name: Text
    count: int


class Rule(Described):
    source: Literal["adaptation", "summary", "rulebook"] = "adaptation"
    price: int | None = None
    uses: tuple[Uses, ...] = ()
    # The band tests to flee on the Pluck of whoever has this rule.
    rallies: bool = False


class Profile(Named):
    faction: str | None = None
    rank: str
    price: int
    upkeep: int = 0
    fights: bool = True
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
    # A member carries one, so the editor swaps it for another.
    exclusive: bool = False
    # The same item is often bought twice.
    stacks: bool = False
    shows: int | None = None


class MeleeClass(Named):
    fight: int
    wound: int


class Item(Named):
    # As a sentence names it: in English after "the" or "Weber's", in French with its article.
    in_text: Text
    note: Text | None = None
    kind: str
    tags: Tags = ()
    price: int
    rarity: int | None = None
    upkeep: int = 0
    from_year: int | None = None
    move: Literal["", "none", "half", "all"] = ""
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
        return frozenset((self.id, self.kind, *self.tags))


class Allowance(Row):
    """Lets some profiles buy some items or skills."""

    faction: str | None = None
    who: Tags
    unless: Tags = ()
    what: Tags
    but: Tags = ()
    if_may_buy: str | None = None
    if_faction_buys: bool = False
    when: tuple[str, ...] = ()
    # The band must hold so many of a profile, each carrying the item if one is named.
    needs_count: int = 0
    needs_profile: str = ""
    needs_item: str | None = None


class Grant(Row):
    """Gives some profiles an item or a rule for nothing."""

    faction: str | None = None
    who: Tags
    item: str | None = None
    rule: str | None = None
    if_carrying: str | None = None


class PriceModifier(Row):
    faction: str
    text: Text
    who: Tags = ()
    what: Tags
    from_price: int = 0
    below_price: int | None = None
    change: int


class Limit(Row):
    faction: str | None = None
    code: str
    name: Text
    message: Text
    counts: Literal["members", "skilled", "gear", "skills"]
    what: Tags = ()
    # Count each profile or item by itself.
    each: bool = False
    per_member: bool = False
    least: int = 0
    most: int | None = None
    most_in_campaign: int | None = None
    gauge: bool = False

    def most_at(self, stage: Stage) -> int | None:
        return self.most_in_campaign if stage == "campaign" and self.most_in_campaign is not None else self.most


class Option(Described):
    """An option of a list. One with `skills` is a formation."""

    factions: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    skill_price: int = 0
    bars: tuple[str, ...] = ()


class RollTable(Named):
    source: Literal["adaptation", "summary"] = "adaptation"


class RollResult(Row):
    table: str
    least: int
    most: int
    name: Text
    effect: str
    serious: bool = False


class Calling(Row):
    rule: str
    role: Literal["medic", "radio", "piper", "instructor"]
    count: int = 0
    games: int = 0
    item: str | None = None


class CampaignFigure(Named):
    value: int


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

    def result_of(self, table: str, index: int) -> RollResult:
        return next(row for row in self.roll_results if row.table == table and row.least <= index <= row.most)

    def figure(self, name: str) -> int:
        return next(row.value for row in self.campaign_figures if row.id == name)
