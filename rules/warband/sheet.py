"""A warband, computed for reading."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules.caches import cache_per_owner, sized_cache
from rules.changes import counted
from rules.findings import Result
from rules.sheet import SHORT_NOTE, Gauge, Heading, Listing, Measure, Remark, Sheet, Summary, heading
from rules.warband import figures
from rules.warband.campaign.records import record_lines
from rules.warband.catalogue import Item, WarbandCatalogue
from rules.warband.checks import check_force
from rules.warband.document import Warband
from rules.warband.faction_index import FactionIndex
from rules.warband.figures import Stat, Weapon
from rules.warband.force import Force, Stranger, Trooper
from rules.warband.kit import Kit, in_order

# More identical soldiers than this would make a row taller than a page.
LARGEST_SQUAD = 15

Changes = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Line:
    """One purchase in a member's cost."""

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
    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Outfit:
    """What members with the same profile, gear and skills have in common."""

    profile: str
    base_price: int = 0
    cost: int = 0
    stats: tuple[Stat, ...] = ()
    gear: tuple[Line, ...] = ()
    skills: tuple[Line, ...] = ()
    rules: tuple[Summary, ...] = ()
    tracks: tuple[Track, ...] = ()
    section: str = "soldier"
    # A hero's rank, a specialist's trade or a soldier's weapon.
    picture: str = ""

    def __hash__(self) -> int:
        # It is part of many cache keys, where hashing every stat would cost more than the cache saves.
        return hash((self.profile, self.cost, len(self.gear)))

    @property
    def bought(self) -> list[Line]:
        return [line for line in self.gear + self.skills if not line.free]

    @property
    def stat_line(self) -> str:
        """Four characters to a stat, for a fixed-width font: ten cells a member would double a PDF's layout time."""
        return "".join((f"{stat.value}*" if stat.changed else stat.value).ljust(4) for stat in self.stats).rstrip()


@dataclass(frozen=True, slots=True)
class Card:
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

    @property
    def title(self) -> str:
        return self.name or self.outfit.profile

    @property
    def long_note(self) -> bool:
        return len(self.notes) > SHORT_NOTE

    @property
    def is_anonymous(self) -> bool:
        """Whether nothing but his profile and gear tells him from another."""
        return not (self.name or self.leader or self.duties or self.notes or self.record)

    @property
    def at_fault(self) -> bool:
        return any(remark.severity == "error" for remark in self.remarks)


@dataclass(frozen=True, slots=True)
class Squad:
    """One row of the roster: a member, or identical unnamed ones."""

    cards: list[Card]

    @property
    def card(self) -> Card:
        return self.cards[0]

    @property
    def cost(self) -> int:
        return self.card.outfit.cost * len(self.cards)


@cache_per_owner(sized_cache(10_000, lambda _outfit, kit, *_rest: kit.size))
def outfit(
    index: FactionIndex, kit: Kit, formation_skill: str | None, leader: bool, changes: Changes, language: str
) -> Outfit:
    profile = figures.changed(kit.post.profile, changes)
    counts = Counter((held.item.id, held.free) for held in kit.gear)
    gear, uses = [], Counter[str]()
    for (name, free), count in counts.items():
        item, price = index.items[name], 0 if free else kit.post.prices[name]
        brief = figures.in_brief(item, profile.strength)
        picture, short_name = index.picture(item), str(item.short_name or item.name)
        gear.append(Line(str(item.name), price * count, item.price * count, count, free, brief, picture, short_name))
        uses[str(item.name)] += item.uses * count
    gear += [Line(name, 0, 0) for name in kit.unknown_gear]

    skills = [Line(str(skill.name), skill.price or 0, skill.price or 0) for skill in kit.skills]
    skills += [Line(name, 0, 0) for name in kit.unknown_skills]
    if formation_skill is not None:
        known, price = index.rules.get(formation_skill), index.formation_skill_price
        skills.append(Line(str(known.name) if known else formation_skill, price, price))

    had = [*([index.faction.leader_rule] if leader else []), *kit.rules, formation_skill]
    rules = [index.rules[name] for name in dict.fromkeys(had) if name in index.rules and name]
    tracks = [(_("Wounds"), profile.wounds), (_("Fame"), profile.fame), (_("Fortune"), profile.fortune), *uses.items()]
    tracks += [(str(use.name), use.count) for rule in rules for use in rule.uses]
    return Outfit(
        profile=str(profile.name),
        base_price=profile.price,
        cost=kit.cost,
        stats=figures.stats(kit.post.profile, (held.item for held in kit.gear), changes),
        gear=tuple(gear),
        skills=tuple(skills),
        rules=tuple(Summary.of(rule) for rule in rules),
        tracks=tuple(Track(name, count) for name, count in tracks if count),
        section=kit.post.section,
        picture=picture_of(kit, index),
    )


def picture_of(kit: Kit, index: FactionIndex) -> str:
    post = kit.post
    if post.section == "soldier" and kit.main_weapon and not post.profile.picture:
        return index.picture(kit.main_weapon)
    return post.profile.picture or post.rank.picture


def crew_duties(force: Force, called: Callable[[Trooper], str]) -> dict[str, tuple[str, ...]]:
    duties: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for gunner in force.troopers:
        if gunner.member.loader and (loader := force.trooper(gunner.member.loader)):
            duties[gunner.member.id] += (_("Loader: %(name)s") % {"name": called(loader)},)
            duties[loader.member.id] += (_("Loads for %(name)s") % {"name": called(gunner)},)
    return duties


def cards(force: Force, head: Heading) -> tuple[Card, ...]:
    duties = crew_duties(force, str)

    def card(man: Trooper | Stranger) -> Card:
        member = man.member
        if isinstance(man, Trooper):
            changes = tuple(member.record.changes.items())
            worn = outfit(force.index, man.kit, member.formation_skill, member.leader, changes, get_language())
        else:
            gear = in_order(force.index, member.gear)
            names = (str(item.name) if (item := force.index.items.get(name)) else name for name in gear)
            worn = Outfit(str(man.profile_name or member.profile), gear=tuple(Line(name, 0, 0) for name in names))
        leads, tasks = member.leader and isinstance(man, Trooper), duties[member.id]
        return Card(
            member.id,
            man.number,
            member.name.strip(),
            worn,
            leads,
            tasks,
            member.notes,
            head.remarks_on(member.id),
            record_lines(member.record, force.catalogue),
            absent=bool(member.record.misses),
        )

    everyone: list[Trooper | Stranger] = [*force.troopers, *force.strangers]
    return tuple(card(man) for man in sorted(everyone, key=lambda man: man.number))


def section_titles() -> dict[str, str]:
    return {"hero": _("Heroes"), "soldier": _("Soldiers"), "special": _("Specialists")}


def gauges(force: Force) -> list[Gauge]:
    totals = force.tallies
    shown = [
        Gauge(str(limit.name), totals.get((position, ""), (0, None))[0], limit.most_at(force.document.stage))
        for position, limit in enumerate(force.index.limits)
        if limit.gauge
    ]
    upkeep = Gauge(_("Upkeep"), force.upkeep)
    if force.treasury is None:
        return [*shown, upkeep]
    # A phone has no room for two more, so counts that stand at nought make way.
    in_use = [gauge for gauge in shown if gauge.count]
    return [*in_use, upkeep, Gauge(_("Treasury"), force.treasury), Gauge(_("Rating"), force.rating)]


@dataclass(frozen=True)
class WarbandSheet(Sheet):
    force: Force
    cards: tuple[Card, ...]

    @property
    def stat_names(self) -> list[tuple[str, str]]:
        return figures.stat_names()

    @property
    def has_changed_stats(self) -> bool:
        return any(stat.changed for card in self.cards for stat in card.outfit.stats)

    @cached_property
    def squads(self) -> list[Squad]:
        squads: list[Squad] = []
        filling: dict[tuple[Outfit, bool], Squad] = {}
        for card in self.cards:
            if not card.is_anonymous:
                squads.append(Squad([card]))
                continue
            likeness = (card.outfit, card.at_fault)
            if likeness not in filling or len(filling[likeness].cards) == LARGEST_SQUAD:
                filling[likeness] = Squad([])
                squads.append(filling[likeness])
            filling[likeness].cards.append(card)
        return squads

    @cached_property
    def sections(self) -> list[tuple[str, list[Squad]]]:
        """The squads under their titles."""
        filled = (
            (title, [s for s in self.squads if s.card.outfit.section == name])
            for name, title in section_titles().items()
        )
        return [(title, squads) for title, squads in filled if squads]

    @cached_property
    def items(self) -> list[Item]:
        carried = {held.item.id for trooper in self.force.troopers for held in trooper.kit.gear}
        carried |= {self.force.index.items[name].fires_as for name in carried}
        return [item for item in self.force.catalogue.items if item.id in carried]

    @property
    def weapons(self) -> list[Weapon]:
        return [figures.weapon(item, self.force.index) for item in self.items if item.melee or item.shots]

    @property
    def rules(self) -> list[Summary]:
        """Just the rules that this band uses."""
        index = self.force.index
        used = [rule for card in self.cards for rule in card.outfit.rules]
        used += [Summary.of(index.rules[rule]) for item in self.items for rule in item.rules]
        equipment = (item for item in self.items if not (item.melee or item.shots))
        used += [Summary(item.id, str(item.name), str(item.note)) for item in equipment if item.note]
        return list(dict.fromkeys(used))

    @property
    def long_notes(self) -> list[Card]:
        return [card for card in self.cards if card.long_note]

    @property
    def flee(self) -> str:
        force = self.force
        if force.index.faction.flee_test == "never":
            return _("This band never tests to flee.")
        size = sum(not card.absent for card in self.cards)
        values: dict[str, object] = {"losses": figures.losses_to_flee(size), "size": size}
        if (steady := flee_tester(force)) is None:
            return _("Test to flee once losses reach %(losses)s of %(size)s.") % values if size else ""
        values |= {"name": steady, "pluck": pluck(steady)}
        return _("Test to flee once losses reach %(losses)s of %(size)s, on Pluck %(pluck)s (%(name)s).") % values

    def listings(self) -> list[Listing]:
        # Without their numbers, which change when someone else leaves.
        duties = crew_duties(self.force, lambda man: man.member.name or str(man.kit.post.profile.name))
        return [
            Listing(
                card.id,
                card.outfit.profile,
                card.outfit.cost,
                card.name,
                tuple(line.name for line in card.outfit.bought for _copy in range(line.count)),
                ((_("leader"),) if card.leader else ()) + duties[card.id] + card.record,
            )
            for card in self.cards
        ]

    @property
    def stash(self) -> tuple[str, ...]:
        items = self.force.index.items
        names = (str(items[one.item].name) if one.item in items else one.item for one in self.force.document.stash)
        return tuple(counted(names))

    @property
    def shopping_list(self) -> list[Line]:
        return [Line(str(self.force.index.items[name].name), 0, 0, count) for name, count in self.force.lacking.items()]

    @property
    def roll(self) -> list[tuple[str, list[tuple[Squad, list[Remark]]]]]:
        """The sections, each squad with one remark for every rule that its men break."""

        def faults(squad: Squad) -> list[Remark]:
            return list({remark.code: remark for card in squad.cards for remark in card.remarks}.values())

        return [(title, [(squad, faults(squad)) for squad in squads]) for title, squads in self.sections]

    @property
    def armoury(self) -> list[tuple[Weapon, str, list[Summary]]]:
        """Each weapon in use, with its picture and its rules."""
        index = self.force.index
        return [
            (figures.weapon(item, index), index.picture(item), [Summary.of(index.rules[rule]) for rule in item.rules])
            for item in self.items
            if item.melee or item.shots
        ]

    @property
    def composition(self) -> str:
        men = Counter(card.outfit.section for card in self.cards)
        texts = {
            "hero": ngettext("%(count)s hero", "%(count)s heroes", men["hero"]),
            "soldier": ngettext("%(count)s soldier", "%(count)s soldiers", men["soldier"]),
            "special": ngettext("%(count)s specialist", "%(count)s specialists", men["special"]),
        }
        ranks = ", ".join(text % {"count": men[name]} for name, text in texts.items() if men[name])
        carried = (held.item for trooper in self.force.troopers for held in trooper.kit.gear)
        heavy = counted(str(item.short_name or item.name) for item in carried if "burden" in item.all_tags)
        return f"{ranks} · {', '.join(heavy)}" if heavy else ranks

    def measures(self) -> dict[str, list[Measure]]:
        force, men = self.force, Counter(card.outfit.section for card in self.cards)
        present, flees = sum(not card.absent for card in self.cards), force.index.faction.flee_test != "never"
        carried = Counter(held.item.id for trooper in force.troopers for held in trooper.kit.gear)
        return {
            _("In all"): [
                Measure(_("Members"), len(self.cards)),
                *(Measure(title, men[name]) for name, title in section_titles().items()),
                Measure(_("Losses to flee"), figures.losses_to_flee(present) if flees else None),
                Measure(_("Upkeep"), force.upkeep),
            ],
            _("Weapons and gear"): [
                Measure(str(item.name), carried[item.id], force.index.picture(item)) for item in self.items
            ],
        }


def pluck(trooper: Trooper) -> int:
    return max(trooper.kit.post.profile.pluck + trooper.member.record.changes.get("pluck", 0), 0)


def flee_tester(force: Force) -> Trooper | None:
    """On whose Pluck the band tests to flee."""
    if force.index.faction.flee_test == "highest":
        return max(force.present, key=pluck, default=None)
    rallying = (man for man in force.present if any(force.index.rules[rule].rallies for rule in man.kit.rules))
    return next(rallying, None) or next((trooper for trooper in force.present if trooper.member.leader), None)


def sheet(document: Warband, catalogue: WarbandCatalogue, verdict: Result | None = None) -> WarbandSheet:
    force = Force(document, catalogue)
    result = verdict or check_force(force)
    facts = [] if document.year is None else [str(document.year)]
    if document.stage == "campaign":
        facts.append(_("In campaign"))
    head = heading(
        document,
        catalogue,
        result,
        untitled=str(force.index.faction.band),
        budget=document.budget,
        gauges=gauges(force),
        facts=facts,
    )
    return WarbandSheet(head, result, force, cards(force, head))
