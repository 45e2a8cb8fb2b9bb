"""Works out what follows from one member's profile, gear and skills.

It is cached, since an edit changes few members.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache

from rules.common.caches import cache_per_owner, sized_cache
from rules.warband.catalogue import Item, Limit, Rule
from rules.warband.faction_index import FactionIndex, FactionProfile, has_any_tag


@dataclass(frozen=True, slots=True)
class CarriedItem:
    """One copy of an item that a member carries, with what he paid for it."""

    item: Item
    price: int
    free: bool
    found: bool = False


@dataclass(frozen=True, slots=True)
class LimitCount:
    """What a member adds to one of the faction's limits. `subject` names a profile or item counted by itself."""

    limit: int
    subject: str
    count: int


@dataclass(frozen=True, eq=False)
class Kit:
    """All that follows from a member's profile, gear and skills, in whatever order they were bought."""

    faction_profile: FactionProfile
    gear: tuple[CarriedItem, ...]
    purchases: tuple[str, ...]
    skills: tuple[Rule, ...]
    unknown_gear: tuple[str, ...]
    unknown_skills: tuple[str, ...]
    # The rules and skills that he has, with those won in a campaign, but not the formation's.
    rules: tuple[str, ...]
    gear_tags: frozenset[str]
    # The weapon that his miniature is known by, and the gun that he still has once a single-use weapon is spent.
    main_weapon: Item | None
    gun: Item | None
    cost: int
    upkeep: int
    # These are what he adds to the limits on the whole band, by limit and subject.
    band_counts: tuple[tuple[tuple[int, str], int], ...]
    overloads: tuple[LimitCount, ...]
    # These bought items depend on a condition, or he may never buy them.
    restricted: tuple[Item, ...]
    unfitted: tuple[Item, ...]
    clashes: tuple[tuple[Item, Item], ...]

    @property
    def size(self) -> int:
        """The kit's weight in caches, counted in entries of gear."""
        return 10 + len(self.gear) + len(self.skills) + len(self.unknown_gear) + len(self.unknown_skills)

    def bought(self, item_id: str) -> int:
        """Count the copies of an item that he has bought."""
        return self.purchases.count(item_id)

    def find_item(self, tag: str) -> Item:
        """Return the first carried item that has this tag. There must be one."""
        return next(held.item for held in self.gear if tag in held.item.all_tags)


def sort_gear(index: FactionIndex, names: Iterable[str]) -> tuple[str, ...]:
    """Sort item ids as gear is shown everywhere: heavy and single-use weapons, the other items, then unknown ids."""
    places = rank_items(index)
    return tuple(sorted(names, key=lambda name: (places.get(name, len(places)), name)))


@cache_per_owner(cache)
def rank_items(index: FactionIndex) -> dict[str, int]:
    """Map each item's id to its place in the order in which gear is shown."""
    items = sorted(index.items.values(), key=lambda item: "burden" not in item.all_tags)
    return {item.id: place for place, item in enumerate(items)}


def rank_visibility(index: FactionIndex, item: Item) -> int:
    """Rank how much a weapon shows on a miniature: 1 for the most visible, and 0 for one that does not show."""
    return 0 if "pocketed" in item.all_tags else index.kinds[item.kind].shows or 0


def list_counted_ids(limit: Limit, faction_profile: FactionProfile, items: list[Item], skills: list[Rule]) -> list[str]:
    """List what one member adds to a limit: the ids of his items, of his skills, or of his profile."""
    if limit.counts == "gear":
        return [item.id for item in items if has_any_tag(item.all_tags, limit.what)]
    if limit.counts == "skills":
        return [skill.id for skill in skills]
    if limit.what and not has_any_tag(faction_profile.tags, limit.what):
        return []
    if limit.counts == "skilled" and not skills:
        return []
    return [faction_profile.profile.id]


def count_against_limits(
    index: FactionIndex, faction_profile: FactionProfile, items: list[Item], skills: list[Rule]
) -> list[LimitCount]:
    """Count what one member adds to each of the faction's limits."""
    counts = []
    for position, limit in enumerate(index.limits):
        ids = list_counted_ids(limit, faction_profile, items, skills)
        if not ids:
            continue
        if limit.each:
            counts += [LimitCount(position, name, ids.count(name)) for name in dict.fromkeys(ids)]
        else:
            counts.append(LimitCount(position, "", len(ids)))
    return counts


def select_band_counts(index: FactionIndex, counts: list[LimitCount]) -> tuple[tuple[tuple[int, str], int], ...]:
    """Keep the counts that add up over the whole band, each under its limit and subject."""
    shared = [count for count in counts if not index.limits[count.limit].per_member]
    return tuple(((count.limit, count.subject), count.count) for count in shared)


def select_overloads(index: FactionIndex, counts: list[LimitCount]) -> tuple[LimitCount, ...]:
    """Keep the counts that exceed a limit on what one member may have."""
    overloads = []
    for count in counts:
        limit = index.limits[count.limit]
        if limit.per_member and limit.most is not None and count.count > limit.most:
            overloads.append(count)
    return tuple(overloads)


def list_carried_items(
    index: FactionIndex, faction_profile: FactionProfile, listed: tuple[str, ...], found: tuple[str, ...]
) -> list[CarriedItem]:
    """List a member's free, bought and found gear, in display order.

    The first time that his list names a free item, it means the free copy. Any further copy is bought.
    """
    gear = [CarriedItem(index.issued_items[name], 0, free=True) for name in faction_profile.free_gear]
    free_not_listed = list(faction_profile.free_gear)
    for name in listed:
        if name in free_not_listed:
            free_not_listed.remove(name)
        elif name in index.items:
            gear.append(CarriedItem(index.items[name], faction_profile.prices[name], free=False))
    gear += [CarriedItem(index.issued_items[name], 0, free=True, found=True) for name in found if name in index.items]
    places = rank_items(index)
    gear.sort(key=lambda held: places[held.item.id])
    return gear


def list_rules(
    index: FactionIndex,
    faction_profile: FactionProfile,
    carried: Container[str],
    learned: tuple[str, ...],
    skills: list[Rule],
) -> tuple[str, ...]:
    """List the ids of a member's rules, once each: his profile's, then those granted, learned and bought."""
    rules = list(faction_profile.profile.rules)
    for grant in faction_profile.grants:
        if grant.rule and (not grant.if_carrying or grant.if_carrying in carried):
            rules.append(grant.rule)
    rules += [name for name in learned if name in index.rules]
    rules += [skill.id for skill in skills]
    return tuple(dict.fromkeys(rules))


def list_visible_weapons(index: FactionIndex, items: list[Item]) -> list[Item]:
    """List the weapons that would show on a member's miniature, the most visible first."""
    visible = [item for item in items if rank_visibility(index, item)]
    return sorted(visible, key=lambda item: rank_visibility(index, item))


def list_guns(index: FactionIndex, items: list[Item]) -> list[Item]:
    """List the weapons that a member can fire all through a game, the most visible first."""
    return [item for item in list_visible_weapons(index, items) if item.kind != "single-use"]


def list_unknown_ids(names: Iterable[str], known: Container[str]) -> tuple[str, ...]:
    """List the ids that the catalogue lacks, sorted and once each."""
    return tuple(sorted({name for name in names if name not in known}))


def add_up_cost(
    index: FactionIndex,
    faction_profile: FactionProfile,
    gear: list[CarriedItem],
    skills: list[Rule],
    in_formation: bool,
) -> int:
    """Add up what a member costs: his profile, his gear, his skills and any formation skill."""
    cost = faction_profile.profile.price
    cost += sum(held.price for held in gear)
    cost += sum(skill.price or 0 for skill in skills)
    if in_formation:
        cost += index.formation_skill_price
    return cost


def add_up_upkeep(faction_profile: FactionProfile, gear: list[CarriedItem]) -> int:
    """Add up what a member costs before each game. Gear that comes with his profile adds nothing."""
    bought_or_found = [held.item for held in gear if held.found or not held.free]
    return faction_profile.profile.upkeep + sum(item.upkeep for item in bought_or_found)


def find_restricted_items(faction_profile: FactionProfile, purchases: list[Item]) -> tuple[Item, ...]:
    """Find the bought items that the check must look at: those not always open to him, or not in every year."""
    distinct = {item.id: item for item in purchases}
    return tuple(item for item in distinct.values() if item.id not in faction_profile.open_to or item.from_year)


def find_unfitted_items(carried: dict[str, Item]) -> tuple[Item, ...]:
    """Find the fittings, such as a bayonet, that go on none of the carried weapons."""
    return tuple(item for item in carried.values() if item.fits and carried.keys().isdisjoint(item.fits))


def find_clashes(carried: dict[str, Item]) -> tuple[tuple[Item, Item], ...]:
    """Find the pairs of items that one member may not carry together."""
    clashes = []
    for item in carried.values():
        if item.not_with:
            clashes += [(item, other) for other in carried.values() if has_any_tag(other.all_tags, item.not_with)]
    return tuple(clashes)


@cache_per_owner(sized_cache(30_000, lambda kit, *_member: kit.size))
def build_kit(
    index: FactionIndex,
    profile: str,
    listed: tuple[str, ...],
    listed_skills: tuple[str, ...],
    in_formation: bool,
    found: tuple[str, ...],
    learned: tuple[str, ...],
) -> Kit:
    """Work out the kit of a member who has this profile, gear and skills. The result is cached."""
    faction_profile = index.faction_profiles[profile]
    gear = list_carried_items(index, faction_profile, listed, found)
    items = [held.item for held in gear]
    carried = {item.id: item for item in items}
    purchases = [held.item for held in gear if not held.free]
    skills = [index.skills[name] for name in sorted(listed_skills) if name in index.skills]
    weapons = list_visible_weapons(index, items)
    guns = list_guns(index, items)
    counts = count_against_limits(index, faction_profile, items, skills)
    return Kit(
        faction_profile=faction_profile,
        gear=tuple(gear),
        purchases=tuple(item.id for item in purchases),
        skills=tuple(skills),
        unknown_gear=list_unknown_ids(listed + found, index.items),
        unknown_skills=list_unknown_ids(listed_skills, index.skills),
        rules=list_rules(index, faction_profile, carried, learned, skills),
        gear_tags=frozenset(tag for item in items for tag in item.all_tags),
        main_weapon=weapons[0] if weapons else None,
        gun=guns[0] if guns else None,
        cost=add_up_cost(index, faction_profile, gear, skills, in_formation),
        upkeep=add_up_upkeep(faction_profile, gear),
        band_counts=select_band_counts(index, counts),
        overloads=select_overloads(index, counts),
        restricted=find_restricted_items(faction_profile, purchases),
        unfitted=find_unfitted_items(carried),
        clashes=find_clashes(carried),
    )
