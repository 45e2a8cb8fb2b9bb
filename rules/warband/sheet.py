"""A warband, computed for reading."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.common.text import unnamed
from rules.differences.changes import group_repeats
from rules.findings import Result
from rules.sheet import (
    Detail,
    Details,
    Gauge,
    Highlight,
    Listing,
    Measure,
    Remark,
    Sheet,
    Summary,
    build_heading,
    list_common_aspects,
)
from rules.warband import figures
from rules.warband.campaign.upkeep import band_with_usable_gear
from rules.warband.catalogue import Item, WarbandCatalogue
from rules.warband.checks import check_force
from rules.warband.document import Stored, Warband
from rules.warband.figures import Weapon
from rules.warband.force import Fighter, Force
from rules.warband.member_cards import Card, Outfit, PricedItem, Squad, build_cards, describe_crew_duties

# More identical soldiers than this would make a row taller than a page.
LARGEST_SQUAD = 15


def section_titles() -> dict[str, str]:
    """Map each section of a band to its title."""
    return {"hero": _("Heroes"), "soldier": _("Soldiers"), "special": _("Specialists")}


def build_gauges(force: Force) -> list[Gauge]:
    """Build the counts shown beside a band's points: its limits, its upkeep and, in a campaign, treasury and rating."""
    totals = force.limit_counts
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
        """Each stat's short and full name."""
        return figures.stat_names()

    @property
    def has_changed_stats(self) -> bool:
        return any(stat.changed for card in self.cards for stat in card.outfit.stats)

    @cached_property
    def squads(self) -> list[Squad]:
        """The members in rows. Identical unnamed members share a row."""
        squads: list[Squad] = []
        filling: dict[tuple[Outfit, bool, str], Squad] = {}
        for card in self.cards:
            if not card.is_anonymous:
                squads.append(Squad([card]))
                continue
            likeness = (card.outfit, card.at_fault, card.photo)
            if likeness not in filling or len(filling[likeness].cards) == LARGEST_SQUAD:
                filling[likeness] = Squad([])
                squads.append(filling[likeness])
            filling[likeness].cards.append(card)
        return squads

    @cached_property
    def sections(self) -> list[tuple[str, list[Squad]]]:
        """The squads, grouped under the titles of their sections."""
        filled = (
            (title, [s for s in self.squads if s.card.outfit.section == name])
            for name, title in section_titles().items()
        )
        return [(title, squads) for title, squads in filled if squads]

    @cached_property
    def items(self) -> list[Item]:
        """The items that the band carries, once each, in the catalogue's order."""
        shown = {card.id for card in self.cards}
        carried = [held.item for man in self.force.fighters if man.member.id in shown for held in man.kit.gear]
        known = self.force.index.items
        carried += [known[item.fires_as] for item in carried if item.fires_as]
        by_name = {(item.id, item.name.en): item for item in carried}
        order = list(known)
        return sorted(by_name.values(), key=lambda item: order.index(item.id))

    @property
    def weapons(self) -> list[Weapon]:
        """The figures of each weapon that the band carries."""
        return [figures.describe_weapon(item, self.force.index) for item in self.items if item.melee or item.shots]

    @property
    def rules(self) -> list[Summary]:
        """The summaries of the rules and equipment that this band uses, once each."""
        index = self.force.index
        used = [rule for card in self.cards for rule in card.outfit.rules]
        used += [Summary.of(index.rules[rule]) for item in self.items for rule in item.rules]
        equipment = (item for item in self.items if not (item.melee or item.shots))
        used += [Summary(item.id, str(item.name), str(item.note)) for item in equipment if item.note]
        return list(dict.fromkeys(used))

    @property
    def long_notes(self) -> list[Card]:
        """The members whose notes go to the PDF's appendix."""
        return [card for card in self.cards if card.long_note]

    @property
    def flee(self) -> str:
        """The sentence that says when the band tests to flee, and on whose Pluck."""
        force = self.force
        if force.index.faction.flee_test == "never":
            return _("This band never tests to flee.")
        size = sum(not card.absent for card in self.cards)
        values: dict[str, object] = {"losses": figures.losses_to_flee(size), "size": size}
        if (steady := find_flee_tester(force)) is None:
            return _("Test to flee once losses reach %(losses)s of %(size)s.") % values if size else ""
        values |= {"name": steady, "pluck": current_pluck(steady)}
        return _("Test to flee once losses reach %(losses)s of %(size)s, on Pluck %(pluck)s (%(name)s).") % values

    def listings(self) -> list[Listing]:
        """List each member in plain words, with what he has bought and his roles."""
        # Members are named without their numbers, which change when someone else leaves.
        duties = describe_crew_duties(
            self.force, lambda man: man.member.name or str(man.kit.faction_profile.profile.name)
        )
        return [
            Listing(
                card.id,
                card.outfit.profile,
                card.outfit.cost,
                card.name,
                tuple(line.name for line in card.outfit.bought for _copy in range(line.count)),
                ((_("leader"),) if card.leader else ()) + duties[card.id] + card.record,
                photo=card.photo,
                painted=card.painted,
            )
            for card in self.cards
        ]

    def highlights(self) -> list[Highlight]:
        """List the squads for the band's picture, heroes first."""
        return [highlight_squad(squad) for _title, squads in self.sections for squad in squads]

    def line_up(self) -> list[tuple[str, str, str]]:
        """List the members who could be left out of a game, each as his id, his name and his gear."""
        return [
            (card.id, f"{card.number}. {card.title}", ", ".join(line.name for line in card.outfit.gear))
            for card in self.cards
            if not card.absent
        ]

    def without(self, left_out: Collection[str]) -> "WarbandSheet":
        """Return the sheet without the members who stay out of a game. The others keep their numbers."""
        if not any(card.id in left_out for card in self.cards):
            return self
        document = self.force.document
        members = (
            member.but(record=member.record.but(misses=1), loader=None)
            if member.id in left_out
            else member.but(loader=None if member.loader in left_out else member.loader)
            for member in document.members
        )
        force = Force(document.with_entries(members), self.force.catalogue)
        fielded = tuple(card for card in build_cards(force, self.heading) if not card.absent)
        cost = sum(card.outfit.cost for card in fielded)
        upkeep = Gauge(_("Upkeep"), force.upkeep)
        head = self.heading.fielding(len(fielded), len(self.cards), cost, [upkeep])
        return WarbandSheet(head, self.result, force, fielded)

    def counts(self) -> Details:
        """Return the miniatures owned, the stash and the found gear, for the history."""
        document, catalogue = self.force.document, self.force.catalogue
        names = {item.id: item.name for item in catalogue.items}
        counts: Details = {}
        for faction, owned in (document.collection or {}).items():
            for item, count in owned.items():
                words = {"nation": catalogue.faction_name(faction), "item": names.get(item) or unnamed(item)}
                counts["owned", faction, item] = Detail(_("Miniatures (%(nation)s), %(item)s") % words, count)
        for item, count in Counter(stored.item for stored in document.stash).items():
            counts["stash", item] = Detail(f"{_('Stash')}, {names.get(item) or unnamed(item)}", count)
        for listing, member in zip(self.listings(), document.members, strict=True):
            for item, count in Counter(member.found).items():
                words = {"who": listing.title, "item": names.get(item) or unnamed(item)}
                counts["found", member.id, item] = Detail(_("%(who)s, %(item)s (found)") % words, count, member.id)
        return counts

    def aspects(self) -> Details:
        """Return the packs and the members' notes, whose changes the history names."""
        return list_common_aspects(self.force.document, self.listings())

    @property
    def stash(self) -> tuple[str, ...]:
        """The names of the items in the stash and of those on their way to it, with their counts."""
        return (*group_repeats(self.name_stored(self.force.document.stash)), *self.on_their_way)

    @property
    def on_their_way(self) -> list[str]:
        """The items in a missed container, which reach the stash after the next battle."""
        standing = self.force.document.standing
        names = group_repeats(self.name_stored(standing.container if standing else ()))
        return [_("On its way: %(item)s") % {"item": name} for name in names]

    def name_stored(self, stored: tuple[Stored, ...]) -> list[str]:
        """Name each of these items, by its id if the catalogue lacks it."""
        index = self.force.index
        items = ((index.items if one.paid else index.issued_items).get(one.item) for one in stored)
        return [str(item.name) if item else one.item for one, item in zip(stored, items, strict=True)]

    @property
    def shopping_list(self) -> list[PricedItem]:
        """The miniatures that the player lacks, by weapon."""
        return [
            PricedItem(str(self.force.index.items[name].name), 0, 0, count)
            for name, count in self.force.lacking.items()
        ]

    @property
    def sections_with_remarks(self) -> list[tuple[str, list[tuple[Squad, list[Remark]]]]]:
        """The sections, in which each squad has one remark for every rule that its members break."""

        def faults(squad: Squad) -> list[Remark]:
            """List one remark for each rule that a squad's members break."""
            return list({remark.code: remark for card in squad.cards for remark in card.remarks}.values())

        return [(title, [(squad, faults(squad)) for squad in squads]) for title, squads in self.sections]

    @property
    def weapons_with_rules(self) -> list[tuple[Weapon, str, list[Summary]]]:
        """Each weapon in use, with its picture and its rules."""
        index = self.force.index
        return [
            (
                figures.describe_weapon(item, index),
                index.picture(item),
                [Summary.of(index.rules[rule]) for rule in item.rules],
            )
            for item in self.items
            if item.melee or item.shots
        ]

    @property
    def composition(self) -> str:
        """The band in one line: its heroes, soldiers and specialists, then its heavy weapons."""
        men = Counter(card.outfit.section for card in self.cards)
        texts = {
            "hero": ngettext("%(count)s hero", "%(count)s heroes", men["hero"]),
            "soldier": ngettext("%(count)s soldier", "%(count)s soldiers", men["soldier"]),
            "special": ngettext("%(count)s specialist", "%(count)s specialists", men["special"]),
        }
        ranks = ", ".join(text % {"count": men[name]} for name, text in texts.items() if men[name])
        carried = (held.item for fighter in self.force.fighters for held in fighter.kit.gear)
        heavy = group_repeats(str(item.short_name or item.name) for item in carried if "burden" in item.all_tags)
        return f"{ranks} · {', '.join(heavy)}" if heavy else ranks

    def measures(self) -> dict[str, list[Measure]]:
        """Return the numbers of members and of each item, by which two bands are compared."""
        force = self.force
        men = Counter(card.outfit.section for card in self.cards)
        present = sum(not card.absent for card in self.cards)
        flees = force.index.faction.flee_test != "never"
        carried = Counter(str(held.item.name) for fighter in force.fighters for held in fighter.kit.gear)
        return {
            _("In all"): [
                Measure(_("Members"), len(self.cards)),
                *(Measure(title, men[name]) for name, title in section_titles().items()),
                Measure(_("Losses to flee"), figures.losses_to_flee(present) if flees else None),
                Measure(_("Upkeep"), force.upkeep),
            ],
            _("Weapons and gear"): [
                Measure(str(item.name), carried[str(item.name)], force.index.picture(item)) for item in self.items
            ],
        }


def highlight_squad(squad: Squad) -> Highlight:
    """Sum up a squad by its name and its gear. A named man's profile comes before his gear."""
    card, outfit = squad.card, squad.card.outfit
    profile = [outfit.profile] if card.name else []
    gear = group_repeats(line.short_name or line.name for line in outfit.gear for _copy in range(line.count))
    return Highlight(
        title=card.title,
        details=(*profile, *gear),
        cost=squad.cost,
        picture=outfit.picture or "person",
        photo=card.photo,
        count=len(squad.cards),
        leads=outfit.section == "hero",
    )


def current_pluck(fighter: Fighter) -> int:
    """Return a member's Pluck, with any change from a campaign."""
    return max(fighter.kit.faction_profile.profile.pluck + fighter.member.record.changes.get("pluck", 0), 0)


def find_flee_tester(force: Force) -> Fighter | None:
    """Find the member on whose Pluck the band tests to flee."""
    if force.index.faction.flee_test == "highest":
        return max(force.present, key=current_pluck, default=None)
    rallying = (man for man in force.present if any(force.index.rules[rule].rallies for rule in man.kit.rules))
    return next(rallying, None) or next((fighter for fighter in force.present if fighter.member.leader), None)


def build_sheet(document: Warband, catalogue: WarbandCatalogue, verdict: Result | None = None) -> WarbandSheet:
    """Compute a warband for reading. A given `verdict` is shown in place of today's check."""
    force = Force(document, catalogue)
    result = verdict or check_force(force)
    facts = [] if document.year is None else [str(document.year)]
    if document.stage == "campaign":
        facts.append(_("In campaign") if document.standing else _("Veteran limits"))
    head = build_heading(
        document,
        catalogue,
        result,
        untitled=str(force.index.faction.band),
        budget=document.budget,
        gauges=build_gauges(force),
        facts=facts,
    )
    return WarbandSheet(head, result, force, build_cards(force, head))


def without_unavailable_gear(listed: WarbandSheet) -> WarbandSheet:
    """Return the sheet without the gear that is on order or left unused."""
    document = band_with_usable_gear(listed.force)
    return listed if document is listed.force.document else build_sheet(document, listed.force.catalogue)
