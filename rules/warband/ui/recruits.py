"""Who can be recruited, ready armed: each profile's usual kits, and the support weapons with their crews."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.assist.choices import Choice, Offer, is_dear
from rules.common.caches import cache_per_owner
from rules.warband import figures
from rules.warband.catalogue import Item
from rules.warband.edits import Recruit
from rules.warband.faction_index import FactionIndex, FactionProfile
from rules.warband.force import Force
from rules.warband.permissions import list_usual_guns
from rules.warband.sheet import section_titles
from rules.warband.ui.panel import WarbandJudge

# Packs can bring thousands of profiles and guns. Past these, a man is recruited first and armed in his panel.
MOST_KITS, MOST_SUPPORT_WEAPONS, MOST_CREWS = 400, 30, 10


class RecruitOffer(NamedTuple):
    """A button that recruits one armed man, or a gunner with his loader."""

    choice: Choice
    edit: Recruit
    # The label reads like "Schütze + Rifle".
    label: str
    # He comes with no weapon, so his panel opens.
    needs_arming: bool = False
    # How many like him the band has.
    fielded: int = 0


class RecruitGroup(NamedTuple):
    """A profile with its kits, or a support weapon with those who can carry it."""

    name: str
    detail: str
    picture: str
    offers: tuple[RecruitOffer, ...]

    @property
    def reasons(self) -> list[str]:
        """The reasons given against the group's offers, once each."""
        return list(dict.fromkeys(one.choice.reason for one in self.offers if one.choice.reason))


class Section(NamedTuple):
    key: str
    title: str
    groups: tuple[RecruitGroup, ...]


class Recruiter:
    """Builds the offers of the recruiting panel, for a faction, a year and a formation."""

    def __init__(self, index: FactionIndex, year: int | None, options: tuple[str, ...]) -> None:
        self.index = index
        self.year = year
        self.formation = index.formation(options)
        barred = self.formation.bars if self.formation else ()
        self.faction_profiles = [
            faction_profile for name, faction_profile in index.faction_profiles.items() if name not in barred
        ]

    def list_guns(self, faction_profile: FactionProfile) -> list[Item]:
        """List as many of a profile's usual guns as the panel has room for."""
        available = list_usual_guns(self.index, faction_profile, self.year)
        return list(islice(available, max(MOST_KITS // len(self.faction_profiles), 1)))

    def build_offer(
        self,
        faction_profile: FactionProfile,
        name: str,
        picture: str = "",
        weapon: Item | None = None,
        sidearm: Item | None = None,
    ) -> RecruitOffer:
        """Build the offer of a recruit with this gear, priced with his loader if the weapon needs one."""
        profile = faction_profile.profile
        gear = [item for item in (weapon, sidearm) if item]
        each = profile.price + (self.formation.skill_price if self.formation else 0)
        men = 2 if weapon and "crewed" in weapon.all_tags else 1
        price = men * each + sum(faction_profile.prices[item.id] for item in gear)
        edit = Recruit(profile.id, None, weapon.id if weapon else None, sidearm.id if sidearm else None)
        key = f"{profile.id}-{weapon.id}" if weapon else profile.id
        choice = Choice(key, name, str(edit), price=price, list_price=price, picture=picture, cost=price)
        return RecruitOffer(choice, edit, f"{profile.name} + {weapon.name}" if weapon else str(profile.name))

    def offer_usual_kits(self, faction_profile: FactionProfile) -> Iterator[RecruitOffer]:
        """Offer a profile with the gear that it comes with, with each of its usual guns, or unarmed."""
        index = self.index
        own = [self.index.issued_items[name] for name in faction_profile.free_gear]
        if faction_profile.comes_armed or not faction_profile.profile.fights:
            names = ", ".join(str(item.short_name or item.name) for item in own) or _("Unarmed")
            yield self.build_offer(faction_profile, names, index.picture(own[0]) if own else "")
        if not any(item.kind in ("individual", "heavy") for item in own):
            for gun in self.list_guns(faction_profile):
                yield self.build_offer(faction_profile, str(gun.short_name or gun.name), index.picture(gun), gun)
        if not faction_profile.comes_armed and faction_profile.profile.fights:
            yield self.build_offer(faction_profile, _("Unarmed"))._replace(needs_arming=True)

    def build_profile_group(self, faction_profile: FactionProfile) -> RecruitGroup:
        """Group a profile's offers under its name and stats."""
        profile = faction_profile.profile
        stats = figures.format_key_stats(profile, get_language())
        if faction_profile.section == "hero" and not faction_profile.rank.may_lead:
            stats += " · " + _("cannot lead")
        return RecruitGroup(
            str(profile.name),
            stats,
            profile.picture or faction_profile.rank.picture,
            tuple(self.offer_usual_kits(faction_profile)),
        )

    def offer_crews(self, weapon: Item) -> Iterator[RecruitOffer]:
        """Offer a support weapon with each profile that can carry it.

        The cheapest gun goes to a loader, and to a man whose weapon runs out.
        """
        for faction_profile in self.faction_profiles:
            if faction_profile.is_plain and weapon.id in faction_profile.open_to:
                cheapest = min(
                    self.list_guns(faction_profile), key=lambda gun: faction_profile.prices[gun.id], default=None
                )
                sidearm = cheapest if "crewed" in weapon.all_tags or weapon.kind == "single-use" else None
                name = (
                    f"2 × {faction_profile.profile.name}"
                    if "crewed" in weapon.all_tags
                    else str(faction_profile.profile.name)
                )
                yield self.build_offer(faction_profile, name, "", weapon, sidearm)

    def build_support_groups(self) -> Iterator[RecruitGroup]:
        """Build a group of offers for each support weapon, the heavy ones first."""
        weapons = sorted(
            (item for item in self.index.items.values() if item.upkeep), key=lambda one: one.kind != "heavy"
        )
        for weapon in weapons[:MOST_SUPPORT_WEAPONS]:
            if crews := tuple(islice(self.offer_crews(weapon), MOST_CREWS)):
                yield RecruitGroup(
                    str(weapon.name), figures.summarise_item(weapon, 0, self.index), self.index.picture(weapon), crews
                )


@cache_per_owner(lru_cache(16))
def build_sections(
    index: FactionIndex, year: int | None, formation: tuple[str, ...], _language: str
) -> tuple[Section, ...]:
    """Build the recruiting panel's sections, before any offer is judged. The result is cached for each language."""
    recruiter = Recruiter(index, year, formation)
    heroes, soldiers, specialists = (
        Section(
            key,
            title,
            tuple(
                recruiter.build_profile_group(faction_profile)
                for faction_profile in recruiter.faction_profiles
                if faction_profile.section == key
            ),
        )
        for key, title in section_titles().items()
    )
    support = Section("support", _("Heavy and support weapons"), tuple(recruiter.build_support_groups()))
    return tuple(section for section in (heroes, soldiers, support, specialists) if section.groups)


def count_fielded_recruits(force: Force) -> Counter[tuple[str, str | None]]:
    """Count the band's members by their profile and the main weapon that they bought, if any."""
    counts = Counter[tuple[str, str | None]]()
    for man in force.fighters:
        weapon = man.kit.main_weapon
        bought = weapon.id if weapon and man.kit.bought(weapon.id) else None
        counts[man.member.profile, bought] += 1
    return counts


def offer_recruits(force: Force, judge: WarbandJudge | None) -> tuple[Section, ...]:
    """Return the recruiting panel's sections for this band. With no judge, only what is too dear is marked."""
    left = force.left
    formation = force.index.formation(force.document.options)
    fielded = count_fielded_recruits(force)

    def update_offer(one: RecruitOffer) -> RecruitOffer:
        """Add to a cached offer what depends on this band: its verdict, and how many the band has."""
        choice = one.choice
        if judge:
            choice = judge.judge_offer(Offer(choice, one.edit), left)
        elif is_dear(choice.cost, left):
            choice = choice._replace(dear=True)
        count = 0 if one.needs_arming else fielded.get((one.edit.profile, one.edit.weapon), 0)
        return one if choice is one.choice and not count else one._replace(choice=choice, fielded=count)

    def update_group(group: RecruitGroup) -> RecruitGroup:
        """Update every offer in a cached group for this band."""
        offers = tuple(map(update_offer, group.offers))
        return RecruitGroup(group.name, group.detail, group.picture, offers)

    sections = build_sections(force.index, force.document.year, (formation.id,) if formation else (), get_language())
    return tuple(Section(key, title, tuple(map(update_group, groups))) for key, title, groups in sections)
