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
    Limit,
    Option,
    Profile,
    Rank,
    Rule,
    WarbandCatalogue,
)


def matches(tags: frozenset[str], wanted: Iterable[str]) -> bool:
    return not tags.isdisjoint(wanted)


class Either(Set[str]):
    """A union that copies neither set, since thousands of house profiles may share the larger."""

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
        return frozenset(names)


class Terms(NamedTuple):
    """What the allowances and prices give to all the profiles that they cannot tell apart."""

    prices: dict[str, int]
    open_to: frozenset[str]
    conditional: dict[str, list[Allowance]]


@dataclass(frozen=True, eq=False)
class Post:
    """A profile within a faction."""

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
        """Where he is listed: `hero`, `soldier` or `special`."""
        return next((tag for tag in ("hero", "special") if tag in self.tags), "soldier")

    @cached_property
    def goods(self) -> Set[str]:
        return Either(self.open_to, self.conditional.keys())


class FactionIndex:
    def __init__(self, catalogue: WarbandCatalogue, faction_id: str) -> None:
        self.catalogue = catalogue
        gone = Text.same(faction_id)
        self.faction = next(
            (faction for faction in catalogue.factions if faction.id == faction_id),
            Faction(id=faction_id, name=gone, text=gone, band=gone),
        )
        self.items: dict[str, Item] = {item.id: item for item in catalogue.items}
        self.rules: dict[str, Rule] = {rule.id: rule for rule in catalogue.rules}
        self.skills = {rule.id: rule for rule in catalogue.rules if rule.price is not None}
        self.kinds = {kind.id: kind for kind in catalogue.kinds}
        self.formations: list[Option] = [option for option in catalogue.options if option.skills]
        self.options = [option for option in catalogue.options if not option.factions or faction_id in option.factions]
        self.price_modifiers = [row for row in catalogue.price_modifiers if row.faction == faction_id]

        own = (None, faction_id)
        limits = {(row.code, row.counts, row.what): row for row in catalogue.limits if row.faction in own}
        self.limits: list[Limit] = list(limits.values())
        self.allowances = [row for row in catalogue.allowances if row.faction in own]
        self.grants = [row for row in catalogue.grants if row.faction in own]
        profiles = sorted((row for row in catalogue.profiles if row.faction in own), key=lambda row: not row.faction)
        self.bought_by_faction = {item for profile in profiles for item in profile.buys}
        goods = {item.id: item.all_tags for item in catalogue.items} | {name: {name} for name in self.skills}
        self.tagged: dict[str, list[tuple[int, str]]] = {}
        for place, (name, tags) in enumerate(goods.items()):
            for tag in tags:
                self.tagged.setdefault(tag, []).append((place, name))
        self.told_apart_by = {tag for row in self.allowances for tag in (*row.who, *row.unless)}
        self.told_apart_by |= {tag for row in self.price_modifiers for tag in row.who}
        self.leant_on = {row.if_may_buy for row in self.allowances}
        self.terms: dict[tuple[frozenset[str], frozenset[str]], Terms] = {}
        self.posts = {profile.id: self.post(profile) for profile in profiles}
        # All that anyone in the faction could have.
        self.issued = {name for terms in self.terms.values() for name in (*terms.open_to, *terms.conditional)}
        self.issued |= {name for post in self.posts.values() for name in post.free_gear}
        self.issued |= self.bought_by_faction & goods.keys()

    def post(self, profile: Profile) -> Post:
        rank = next(rank for rank in self.catalogue.ranks if rank.id == profile.rank)
        tags = self.catalogue.tags_of(profile)
        grants = tuple(grant for grant in self.grants if matches(tags, grant.who))
        buys = frozenset(name for name in profile.buys if name in self.items or name in self.skills)
        if (kind := (tags & self.told_apart_by, buys & self.leant_on)) not in self.terms:
            self.terms[kind] = self.terms_for(*kind)
        terms = self.terms[kind]
        open_to = terms.open_to if buys <= terms.open_to else Either(terms.open_to, buys)
        free_gear = (*profile.has, *(grant.item for grant in grants if grant.item))
        return Post(
            profile=profile,
            rank=rank,
            tags=tags,
            free_gear=free_gear,
            comes_armed=any(self.kinds[self.items[name].kind].shows for name in free_gear),
            grants=grants,
            prices=terms.prices,
            open_to=open_to,
            conditional={name: rows for name, rows in terms.conditional.items() if name not in open_to},
        )

    def covered(self, allowance: Allowance) -> list[str]:
        """The items and skills that it is about, in the catalogue's order."""
        found = {goods for tag in allowance.what for goods in self.tagged.get(tag, ())}
        found -= {goods for tag in allowance.but for goods in self.tagged.get(tag, ())}
        return [
            name for _place, name in sorted(found) if not allowance.if_faction_buys or name in self.bought_by_faction
        ]

    def terms_for(self, tags: frozenset[str], buys: frozenset[str]) -> Terms:
        open_to = set(buys)
        conditional: dict[str, list[Allowance]] = {}
        # Those that lean on another allowance come last.
        for allowance in sorted(self.allowances, key=lambda allowance: allowance.if_may_buy is not None):
            if not matches(tags, allowance.who) or matches(tags, allowance.unless):
                continue
            if allowance.if_may_buy and allowance.if_may_buy not in open_to:
                continue
            for name in self.covered(allowance):
                if allowance.when or allowance.needs_count:
                    conditional.setdefault(name, []).append(allowance)
                else:
                    open_to.add(name)
        return Terms(
            {item.id: self.price(item, tags) for item in self.catalogue.items}, frozenset(open_to), conditional
        )

    def price(self, item: Item, buyer: frozenset[str] = frozenset()) -> int:
        return item.price + sum(
            modifier.change
            for modifier in self.price_modifiers
            if matches(item.all_tags, modifier.what)
            and (not modifier.who or matches(buyer, modifier.who))
            and modifier.from_price <= item.price
            and (modifier.below_price is None or item.price < modifier.below_price)
        )

    def is_limited(self, item: Item) -> bool:
        """Whether a band may have only so many."""
        limits = (limit for limit in self.limits if limit.counts == "gear" and not limit.per_member)
        return any(matches(item.all_tags, limit.what) for limit in limits)

    def picture(self, item: Item) -> str:
        return item.picture or next((other.picture for other in self.items.values() if other.kind == item.kind), "")

    def formation(self, options: tuple[str, ...]) -> Option | None:
        return next((option for option in self.options if option.skills and option.id in options), None)

    @property
    def formation_skill_price(self) -> int:
        """What a formation skill costs, even in a band that has no formation to give it."""
        formations = [option for option in self.options if option.skills] or self.formations
        return formations[0].skill_price if formations else 0


@sized_cache(3_000_000, lambda _index, catalogue, _faction: catalogue.size)
def index_of(catalogue: WarbandCatalogue, faction_id: str) -> FactionIndex:
    return FactionIndex(catalogue, faction_id)
