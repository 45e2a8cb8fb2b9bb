"""What follows from one member's profile, gear and skills alone. Cached: an edit changes one member in fifteen."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from rules.common.caches import cache_per_owner, sized_cache
from rules.warband.catalogue import Item, Limit, Rule
from rules.warband.faction_index import FactionIndex, Post, matches


@dataclass(frozen=True, slots=True)
class Held:
    item: Item
    price: int
    free: bool
    found: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    """What a member adds to one of the roll's limits. `subject` names a profile or item that is counted by itself."""

    limit: int
    subject: str
    count: int


@dataclass(frozen=True, eq=False)
class Kit:
    """Nothing in it depends on the order in which gear and skills were bought."""

    post: Post
    gear: tuple[Held, ...]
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
    # Counts, by limit and subject.
    band_tallies: tuple[tuple[tuple[int, str], int], ...]
    overloads: tuple[Tally, ...]
    # Bought items that hang on a condition, or that he may never buy.
    doubtful: tuple[Item, ...]
    unfitted: tuple[Item, ...]
    clashes: tuple[tuple[Item, Item], ...]

    @property
    def size(self) -> int:
        """For caches, in entries of gear."""
        return 10 + len(self.gear) + len(self.skills) + len(self.unknown_gear) + len(self.unknown_skills)

    def bought(self, item_id: str) -> int:
        return self.purchases.count(item_id)

    def first(self, tag: str) -> Item:
        return next(held.item for held in self.gear if tag in held.item.all_tags)


def in_order(index: FactionIndex, names: Iterable[str]) -> tuple[str, ...]:
    """Gear as it is shown everywhere: burdens first, then as in the catalogue, then what the catalogue lacks."""
    places = gear_places(index)
    return tuple(sorted(names, key=lambda name: (places.get(name, len(places)), name)))


@cache_per_owner(cache)
def gear_places(index: FactionIndex) -> dict[str, int]:
    items = sorted(index.items.values(), key=lambda item: "burden" not in item.all_tags)
    return {item.id: place for place, item in enumerate(items)}


def visibility(index: FactionIndex, item: Item) -> int:
    """1 for the most visible weapons, then 2 and so on. 0 for an item that no miniature is known by."""
    return 0 if "pocketed" in item.all_tags else index.kinds[item.kind].shows or 0


def tallies(position: int, limit: Limit, post: Post, items: list[Item], skills: list[Rule]) -> list[Tally]:
    if limit.counts == "gear":
        counted = [item.id for item in items if matches(item.all_tags, limit.what)]
    elif limit.counts == "skills":
        counted = [skill.id for skill in skills]
    else:
        counts = (not limit.what or matches(post.tags, limit.what)) and (limit.counts == "members" or bool(skills))
        counted = [post.profile.id] if counts else []
    if not limit.each:
        return [Tally(position, "", len(counted))] if counted else []
    return [Tally(position, name, counted.count(name)) for name in dict.fromkeys(counted)]


def holdings(index: FactionIndex, post: Post, listed: tuple[str, ...]) -> list[Held]:
    """His free and bought gear. Listing a free item once names the free one; any further listing is bought."""
    gear = [Held(index.items[name], 0, free=True) for name in post.free_gear]
    unnamed = list(post.free_gear)
    for name in listed:
        if name in unnamed:
            unnamed.remove(name)
        elif name in index.items:
            gear.append(Held(index.items[name], post.prices[name], free=False))
    return gear


@cache_per_owner(sized_cache(30_000, lambda kit, *_member: kit.size))
def kit_of(
    index: FactionIndex,
    profile: str,
    listed: tuple[str, ...],
    listed_skills: tuple[str, ...],
    in_formation: bool,
    found: tuple[str, ...],
    learned: tuple[str, ...],
) -> Kit:
    post = index.posts[profile]
    gear = holdings(index, post, listed)
    gear += [Held(index.items[name], 0, free=True, found=True) for name in found if name in index.items]
    places = gear_places(index)
    gear.sort(key=lambda held: places[held.item.id])
    items = [held.item for held in gear]
    distinct = {item.id: item for item in items}
    bought = {held.item.id: held.item for held in gear if not held.free}
    skills = [index.skills[name] for name in sorted(listed_skills) if name in index.skills]
    granted = [
        grant.rule for grant in post.grants if grant.rule and (not grant.if_carrying or grant.if_carrying in distinct)
    ]
    granted += [name for name in learned if name in index.rules]
    visible = sorted((item for item in items if visibility(index, item)), key=lambda item: visibility(index, item))
    counted = [
        tally for position, limit in enumerate(index.limits) for tally in tallies(position, limit, post, items, skills)
    ]
    return Kit(
        post=post,
        gear=tuple(gear),
        purchases=tuple(held.item.id for held in gear if not held.free),
        skills=tuple(skills),
        unknown_gear=tuple(sorted({name for name in listed + found if name not in index.items})),
        unknown_skills=tuple(sorted({name for name in listed_skills if name not in index.skills})),
        rules=tuple(dict.fromkeys([*post.profile.rules, *granted, *(skill.id for skill in skills)])),
        gear_tags=frozenset(tag for item in items for tag in item.all_tags),
        main_weapon=next(iter(visible), None),
        gun=next((item for item in visible if item.kind != "single-use"), None),
        cost=post.profile.price
        + sum(held.price for held in gear)
        + sum(skill.price or 0 for skill in skills)
        + (index.formation_skill_price if in_formation else 0),
        upkeep=post.profile.upkeep + sum(held.item.upkeep for held in gear if held.found or not held.free),
        band_tallies=tuple(
            ((one.limit, one.subject), one.count) for one in counted if not index.limits[one.limit].per_member
        ),
        overloads=tuple(
            tally
            for tally in counted
            if (limit := index.limits[tally.limit]).per_member and limit.most is not None and tally.count > limit.most
        ),
        doubtful=tuple(item for item in bought.values() if item.id not in post.open_to or item.from_year),
        unfitted=tuple(item for item in distinct.values() if item.fits and distinct.keys().isdisjoint(item.fits)),
        clashes=tuple(
            (item, other)
            for item in distinct.values()
            for other in distinct.values()
            if item.not_with and matches(other.all_tags, item.not_with)
        ),
    )
