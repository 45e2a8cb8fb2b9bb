"""The catalogue as one faction sees it: its profiles, their prices and allowances, and its limits."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from rules.common.caches import sized_cache
from rules.common.text import Text
from rules.warband.catalogue import (
    Allowance,
    Faction,
    Grant,
    Item,
    ItemName,
    Limit,
    Option,
    PriceModifier,
    Profile,
    Rank,
    Rule,
    WarbandCatalogue,
)


def has_any_tag(tags: frozenset[str], wanted: Iterable[str]) -> bool:
    """Tell whether any of the wanted tags is among these tags."""
    return not tags.isdisjoint(wanted)


class SetUnion(Set[str]):
    """The union of two sets. It copies neither, since thousands of house profiles may share the larger."""

    def __init__(self, one: Set[str], other: Set[str]) -> None:
        self.one, self.other = one, other

    def __contains__(self, name: object) -> bool:
        return name in self.one or name in self.other

    def __iter__(self) -> Iterator[str]:
        return chain(self.one, (name for name in self.other if name not in self.one))

    def __len__(self) -> int:
        return sum(1 for _name in self)

    @classmethod
    def _from_iterable(cls, names: Iterable[Any]) -> frozenset[Any]:
        """Make set operators such as `-` return a plain frozenset."""
        return frozenset(names)


class BuyingTerms(NamedTuple):
    """What a profile may buy and at what prices. Profiles that the rules cannot tell apart share one."""

    prices: dict[str, int]
    open_to: frozenset[str]
    conditional: dict[str, list[Allowance]]


@dataclass(frozen=True, eq=False)
class FactionProfile:
    """A profile as one faction fields it: with its rank, its free gear, its prices and what it may buy."""

    profile: Profile
    rank: Rank
    tags: frozenset[str]
    free_gear: tuple[str, ...]
    # His free gear includes a gun.
    comes_armed: bool
    grants: tuple[Grant, ...]
    prices: dict[str, int]
    # The items and skills that he may always buy, and those that need any one of some allowances' conditions.
    open_to: Set[str]
    conditional: dict[str, list[Allowance]]

    @property
    def is_plain(self) -> bool:
        """Whether he is an ordinary soldier, who buys his gun."""
        return "soldier" in self.tags and not self.comes_armed

    @property
    def section(self) -> str:
        """The section that he is listed in: `hero`, `soldier` or `special`."""
        return next((tag for tag in ("hero", "special") if tag in self.tags), "soldier")

    @cached_property
    def goods(self) -> Set[str]:
        """The ids of all the items and skills that he may buy, always or on a condition."""
        return SetUnion(self.open_to, self.conditional.keys())


def find_faction(catalogue: WarbandCatalogue, faction_id: str) -> Faction:
    """Return the faction's row, or a blank one named by its id if the catalogue no longer has it."""
    for faction in catalogue.factions:
        if faction.id == faction_id:
            return faction
    name = Text.same(faction_id)
    return Faction(id=faction_id, name=name, text=name, band=name)


def select_limits(catalogue: WarbandCatalogue, faction_id: str) -> list[Limit]:
    """Select a faction's limits. Its own limit replaces a common one that counts the same thing."""
    limits = {}
    for limit in catalogue.limits:
        if limit.faction in (None, faction_id):
            limits[limit.code, limit.counts, limit.what] = limit
    return list(limits.values())


def select_profiles(catalogue: WarbandCatalogue, faction_id: str) -> list[Profile]:
    """Select a faction's own profiles, then those that every faction has."""
    profiles = [row for row in catalogue.profiles if row.faction in (None, faction_id)]
    return sorted(profiles, key=lambda row: not row.faction)


def group_goods_by_tag(items: dict[str, Item], skills: dict[str, Rule]) -> dict[str, list[tuple[int, str]]]:
    """Map each tag to the items and skills that bear it, each as its place in the catalogue and its id."""
    tags_by_id = {name: item.all_tags for name, item in items.items()}
    tags_by_id |= {name: frozenset([name]) for name in skills}
    groups: dict[str, list[tuple[int, str]]] = {}
    for place, (name, tags) in enumerate(tags_by_id.items()):
        for tag in tags:
            groups.setdefault(tag, []).append((place, name))
    return groups


def modifier_applies(modifier: PriceModifier, item: Item, buyer: frozenset[str]) -> bool:
    """Tell whether a price modifier covers this item, for a buyer with these tags."""
    if not has_any_tag(item.all_tags, modifier.what):
        return False
    if modifier.who and not has_any_tag(buyer, modifier.who):
        return False
    if item.price < modifier.from_price:
        return False
    return modifier.below_price is None or item.price < modifier.below_price


def rename_item(item: Item, row: ItemName) -> Item:
    """Return an item under a faction's own name for it."""
    return item.model_copy(update={"name": row.name, "in_text": row.in_text, "short_name": None})


class FactionIndex:
    """The catalogue arranged for look-up by one faction. `index_of` builds it once for each catalogue."""

    def __init__(self, catalogue: WarbandCatalogue, faction_id: str) -> None:
        self.catalogue = catalogue
        self.faction = find_faction(catalogue, faction_id)

        self.items: dict[str, Item] = {item.id: item for item in catalogue.items}
        names = [row for row in catalogue.item_names if row.faction == faction_id]
        renamed = {row.item: rename_item(self.items[row.item], row) for row in names}
        self.items |= {row.item: renamed[row.item] for row in names if not row.issued_only}
        # These are the items as they are called when they were not bought, such as the instructor's Bren.
        self.issued_items = self.items | renamed
        self.rules: dict[str, Rule] = {rule.id: rule for rule in catalogue.rules}
        self.skills = {rule.id: rule for rule in catalogue.rules if rule.price is not None}
        self.kinds = {kind.id: kind for kind in catalogue.kinds}
        self.formations: list[Option] = [option for option in catalogue.options if option.skills]
        self.goods_by_tag = group_goods_by_tag(self.items, self.skills)

        self.options = [option for option in catalogue.options if not option.factions or faction_id in option.factions]
        self.price_modifiers = [row for row in catalogue.price_modifiers if row.faction == faction_id]
        self.allowances = [row for row in catalogue.allowances if row.faction in (None, faction_id)]
        self.grants = [row for row in catalogue.grants if row.faction in (None, faction_id)]
        self.limits = select_limits(catalogue, faction_id)

        profiles = select_profiles(catalogue, faction_id)
        self.bought_by_faction = {item for profile in profiles for item in profile.buys}
        # Profiles that agree on these tags and items buy on the same terms, which are then worked out only once.
        self.deciding_tags = {tag for row in self.allowances for tag in (*row.who, *row.unless)}
        self.deciding_tags |= {tag for row in self.price_modifiers for tag in row.who}
        self.deciding_items = {row.if_may_buy for row in self.allowances}
        self.terms: dict[tuple[frozenset[str], frozenset[str]], BuyingTerms] = {}
        self.faction_profiles = {profile.id: self.build_profile(profile) for profile in profiles}
        self.available = self.collect_available_goods()

    def is_goods(self, name: str) -> bool:
        """Tell whether an id names an item, or a skill that can be bought."""
        return name in self.items or name in self.skills

    def collect_available_goods(self) -> set[str]:
        """Collect the ids of all the items and skills that anyone in the faction could have."""
        available = {name for name in self.bought_by_faction if self.is_goods(name)}
        for terms in self.terms.values():
            available.update(terms.open_to, terms.conditional)
        for faction_profile in self.faction_profiles.values():
            available.update(faction_profile.free_gear)
        return available

    def build_profile(self, profile: Profile) -> FactionProfile:
        """Join a profile to this faction's prices, allowances and free gear."""
        rank = next(rank for rank in self.catalogue.ranks if rank.id == profile.rank)
        tags = self.catalogue.tags_of(profile)
        grants = tuple(grant for grant in self.grants if has_any_tag(tags, grant.who))
        granted_items = [grant.item for grant in grants if grant.item]
        free_gear = (*profile.has, *granted_items)
        free_kinds = [self.kinds[self.items[name].kind] for name in free_gear]

        buys = frozenset(name for name in profile.buys if self.is_goods(name))
        terms = self.find_terms(tags, buys)
        open_to = terms.open_to if buys <= terms.open_to else SetUnion(terms.open_to, buys)
        conditional = {name: rows for name, rows in terms.conditional.items() if name not in open_to}
        return FactionProfile(
            profile=profile,
            rank=rank,
            tags=tags,
            free_gear=free_gear,
            comes_armed=any(kind.shows for kind in free_kinds),
            grants=grants,
            prices=terms.prices,
            open_to=open_to,
            conditional=conditional,
        )

    def find_terms(self, tags: frozenset[str], buys: frozenset[str]) -> BuyingTerms:
        """Return the buying terms of a profile with these tags and goods, reusing those of a profile like it."""
        key = (tags & self.deciding_tags, buys & self.deciding_items)
        if key not in self.terms:
            self.terms[key] = self.build_terms(*key)
        return self.terms[key]

    def list_allowed_goods(self, allowance: Allowance) -> list[str]:
        """List the ids of the items and skills that an allowance opens, in the catalogue's order."""
        included = {goods for tag in allowance.what for goods in self.goods_by_tag.get(tag, ())}
        excluded = {goods for tag in allowance.but for goods in self.goods_by_tag.get(tag, ())}
        names = [name for _place, name in sorted(included - excluded)]
        if allowance.if_faction_buys:
            return [name for name in names if name in self.bought_by_faction]
        return names

    def build_terms(self, tags: frozenset[str], buys: frozenset[str]) -> BuyingTerms:
        """Work out what a profile with these tags and goods may buy, and at what prices."""
        open_to = set(buys)
        conditional: dict[str, list[Allowance]] = {}
        # An allowance with `if_may_buy` depends on what the others open, so it comes last.
        for allowance in sorted(self.allowances, key=lambda allowance: allowance.if_may_buy is not None):
            if not has_any_tag(tags, allowance.who) or has_any_tag(tags, allowance.unless):
                continue
            if allowance.if_may_buy and allowance.if_may_buy not in open_to:
                continue
            for name in self.list_allowed_goods(allowance):
                if allowance.when or allowance.needs_count:
                    conditional.setdefault(name, []).append(allowance)
                else:
                    open_to.add(name)
        prices = {item.id: self.price(item, tags) for item in self.catalogue.items}
        return BuyingTerms(prices, frozenset(open_to), conditional)

    def price(self, item: Item, buyer: frozenset[str] = frozenset()) -> int:
        """Return an item's price in this faction, for a buyer with these tags."""
        changes = [row.change for row in self.price_modifiers if modifier_applies(row, item, buyer)]
        return item.price + sum(changes)

    def is_limited(self, item: Item) -> bool:
        """Tell whether a band may have only so many of an item."""
        limits = (limit for limit in self.limits if limit.counts == "gear" and not limit.per_member)
        return any(has_any_tag(item.all_tags, limit.what) for limit in limits)

    def has_limit(self, faction_profile: FactionProfile, counts: str) -> bool:
        """Tell whether a band may have only so many `members` of a profile, or so many who are `skilled`."""
        limits = (limit for limit in self.limits if limit.counts == counts and not limit.per_member)
        return any(has_any_tag(faction_profile.tags, limit.what) for limit in limits)

    def picture(self, item: Item) -> str:
        """Return the name of an item's silhouette, or else that of the first item of its kind."""
        return item.picture or next((other.picture for other in self.items.values() if other.kind == item.kind), "")

    def formation(self, options: tuple[str, ...]) -> Option | None:
        """Return the faction's formation that is among these ticked options, if any."""
        return next((option for option in self.options if option.skills and option.id in options), None)

    @property
    def formation_skill_price(self) -> int:
        """What a formation skill costs, even in a band that has no formation to give it."""
        formations = [option for option in self.options if option.skills] or self.formations
        return formations[0].skill_price if formations else 0


@sized_cache(3_000_000, lambda _index, catalogue, _faction: catalogue.size)
def index_of(catalogue: WarbandCatalogue, faction_id: str) -> FactionIndex:
    """Return the catalogue's cached index for one faction."""
    return FactionIndex(catalogue, faction_id)
