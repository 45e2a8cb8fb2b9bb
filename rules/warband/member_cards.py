"""Each member worked out for reading: his stats, gear, rules and duties."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner, sized_cache
from rules.common.text import unnamed
from rules.sheet import SHORT_NOTE, Heading, Remark, Summary
from rules.warband import figures
from rules.warband.campaign.records import describe_record
from rules.warband.campaign.upkeep import describe_unavailable_gear
from rules.warband.catalogue import Profile, Rule
from rules.warband.faction_index import FactionIndex
from rules.warband.figures import Stat
from rules.warband.force import Fighter, Force, ForeignMember
from rules.warband.kit import Kit, sort_gear

Changes = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class PricedItem:
    """An item or a skill with its price, as one line of a member's cost."""

    name: str
    price: int
    list_price: int
    count: int = 1
    free: bool = False
    profile: str = ""
    picture: str = ""
    short_name: str = ""


@dataclass(frozen=True, slots=True)
class Track:
    """Something that a member ticks off in a game, with its number of boxes."""

    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Outfit:
    """What members with the same profile, gear and skills have in common."""

    profile: str
    base_price: int = 0
    cost: int = 0
    stats: tuple[Stat, ...] = ()
    gear: tuple[PricedItem, ...] = ()
    skills: tuple[PricedItem, ...] = ()
    rules: tuple[Summary, ...] = ()
    tracks: tuple[Track, ...] = ()
    section: str = "soldier"
    # A hero's rank, a specialist's trade or a soldier's weapon.
    picture: str = ""

    def __hash__(self) -> int:
        # It is part of many cache keys, where hashing every stat would cost more than the cache saves.
        return hash((self.profile, self.cost, len(self.gear)))

    @property
    def bought(self) -> list[PricedItem]:
        """The gear and skills that he paid for."""
        return [line for line in self.gear + self.skills if not line.free]

    @property
    def stat_line(self) -> str:
        """His stats at four characters each, for a fixed-width font. Table cells would double a PDF's layout time."""
        return "".join((f"{stat.value}*" if stat.changed else stat.value).ljust(4) for stat in self.stats).rstrip()


@dataclass(frozen=True, slots=True)
class Card:
    """One member, worked out for reading."""

    id: str
    number: int
    name: str
    outfit: Outfit
    leader: bool
    duties: tuple[str, ...]
    notes: str
    remarks: tuple[Remark, ...]
    record: tuple[str, ...] = ()
    # He misses the next game.
    absent: bool = False
    photo: str = ""
    painted: bool = False

    @property
    def title(self) -> str:
        """His name, or his profile if he has none."""
        return self.name or self.outfit.profile

    @property
    def long_note(self) -> bool:
        """Whether his note is long enough to go to the PDF's appendix."""
        return len(self.notes) > SHORT_NOTE

    @property
    def is_anonymous(self) -> bool:
        """Whether nothing but his profile and gear tells him from another."""
        return not (self.name or self.leader or self.duties or self.notes or self.record)

    @property
    def at_fault(self) -> bool:
        """Whether any of the list's errors is about him."""
        return any(remark.severity == "error" for remark in self.remarks)


@dataclass(frozen=True, slots=True)
class Squad:
    """One row of the roster: a member, or identical unnamed ones."""

    cards: list[Card]

    @property
    def card(self) -> Card:
        """The card of the first member, which stands for them all."""
        return self.cards[0]

    @property
    def painted(self) -> int:
        """How many of its members are painted."""
        return sum(card.painted for card in self.cards)

    @property
    def cost(self) -> int:
        """The cost of all the squad's members."""
        return self.card.outfit.cost * len(self.cards)


def list_gear_prices(kit: Kit, strength: int, index: FactionIndex) -> list[PricedItem]:
    """List a member's gear with its prices. Copies of an item share a line, but free ones stand apart."""
    counts = Counter((held.item.id, held.free) for held in kit.gear)
    lines = []
    for (name, free), count in counts.items():
        item = index.issued_items[name] if free else index.items[name]
        price = 0 if free else kit.faction_profile.prices[name]
        line = PricedItem(
            name=str(item.name),
            price=price * count,
            list_price=item.price * count,
            count=count,
            free=free,
            profile=figures.abbreviate_weapon(item, strength),
            picture=index.picture(item),
            short_name=str(item.short_name or item.name),
        )
        lines.append(line)
    return lines + [PricedItem(str(unnamed(name)), 0, 0) for name in kit.unknown_gear]


def list_skill_prices(kit: Kit, formation_skill: str | None, index: FactionIndex) -> list[PricedItem]:
    """List a member's bought skills with their prices, and his formation skill last."""
    lines = [PricedItem(str(skill.name), skill.price or 0, skill.price or 0) for skill in kit.skills]
    lines += [PricedItem(name, 0, 0) for name in kit.unknown_skills]
    if formation_skill is not None:
        rule = index.rules.get(formation_skill)
        name = str(rule.name) if rule else formation_skill
        lines.append(PricedItem(name, index.formation_skill_price, index.formation_skill_price))
    return lines


def list_tracks(kit: Kit, profile: Profile, rules: list[Rule]) -> list[Track]:
    """List what a member ticks off in a game: Wounds, Fame, Fortune, and the uses of his items and rules."""
    item_uses = Counter[str]()
    for held in kit.gear:
        item_uses[str(held.item.name)] += held.item.uses
    counts = [(_("Wounds"), profile.wounds), (_("Fame"), profile.fame), (_("Fortune"), profile.fortune)]
    counts += item_uses.items()
    counts += [(str(use.name), use.count) for rule in rules for use in rule.uses]
    return [Track(name, count) for name, count in counts if count]


@cache_per_owner(sized_cache(10_000, lambda _outfit, kit, *_rest: kit.size))
def build_outfit(
    index: FactionIndex, kit: Kit, formation_skill: str | None, leader: bool, changes: Changes, language: str
) -> Outfit:
    """Work out the stats, gear and rules that members with this kit show. The result is cached for each language."""
    profile = figures.apply_stat_changes(kit.faction_profile.profile, changes)
    gear = list_gear_prices(kit, profile.strength, index)
    skills = list_skill_prices(kit, formation_skill, index)
    rule_ids = [*kit.rules, formation_skill]
    if leader:
        rule_ids.insert(0, index.faction.leader_rule)
    rules = [index.rules[name] for name in dict.fromkeys(rule_ids) if name and name in index.rules]
    tracks = list_tracks(kit, profile, rules)
    return Outfit(
        profile=str(profile.name),
        base_price=profile.price,
        cost=kit.cost,
        stats=figures.format_stats(kit.faction_profile.profile, (held.item for held in kit.gear), changes),
        gear=tuple(gear),
        skills=tuple(skills),
        rules=tuple(Summary.of(rule) for rule in rules),
        tracks=tuple(tracks),
        section=kit.faction_profile.section,
        picture=choose_picture(kit, index),
    )


def choose_picture(kit: Kit, index: FactionIndex) -> str:
    """Choose a member's silhouette: his profile's own, or else a soldier's weapon or a hero's rank."""
    faction_profile = kit.faction_profile
    if faction_profile.section == "soldier" and kit.main_weapon and not faction_profile.profile.picture:
        return index.picture(kit.main_weapon)
    return faction_profile.profile.picture or faction_profile.rank.picture


def describe_crew_duties(force: Force, called: Callable[[Fighter], str]) -> dict[str, tuple[str, ...]]:
    """Say for each member's id who loads for him, or whom he loads for. `called` names a member."""
    duties: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for gunner in force.fighters:
        if gunner.member.loader and (loader := force.find_fighter(gunner.member.loader)):
            duties[gunner.member.id] += (_("Loader: %(name)s") % {"name": called(loader)},)
            duties[loader.member.id] += (_("Loads for %(name)s") % {"name": called(gunner)},)
    return duties


def build_cards(force: Force, head: Heading) -> tuple[Card, ...]:
    """Build a card for each member, in the list's order."""
    duties = describe_crew_duties(force, str)
    idle = describe_unavailable_gear(force)

    def card(man: Fighter | ForeignMember) -> Card:
        """Build one member's card."""
        member = man.member
        if isinstance(man, Fighter):
            changes = tuple(member.record.changes.items())
            worn = build_outfit(force.index, man.kit, member.formation_skill, member.leader, changes, get_language())
        else:
            gear = sort_gear(force.index, member.gear)
            names = (str(item.name if (item := force.index.items.get(name)) else unnamed(name)) for name in gear)
            worn = Outfit(
                str(man.profile_name or unnamed(member.profile)), gear=tuple(PricedItem(name, 0, 0) for name in names)
            )
        leads = member.leader and isinstance(man, Fighter)
        tasks = duties[member.id] + idle[member.id]
        return Card(
            member.id,
            man.number,
            member.name.strip(),
            worn,
            leads,
            tasks,
            member.notes,
            head.remarks_on(member.id),
            describe_record(member.record, man.kit if isinstance(man, Fighter) else None, force.catalogue),
            absent=bool(member.record.misses),
            photo=member.photo or "",
            painted=member.painted,
        )

    everyone: list[Fighter | ForeignMember] = [*force.fighters, *force.foreigners]
    by_id = {man.member.id: man for man in everyone}
    return tuple(card(by_id[member.id]) for member in force.document.members)
