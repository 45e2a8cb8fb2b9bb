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
from rules.warband.faction_index import FactionIndex, Post
from rules.warband.force import Force
from rules.warband.sheet import section_titles
from rules.warband.ui.panel import WarbandJudge

# Packs can bring thousands of profiles and guns. Past these, a man is recruited first and armed in his panel.
MOST_KITS, MOST_SUPPORT_WEAPONS, MOST_CREWS = 400, 30, 10


class Enlistment(NamedTuple):
    """One tap's worth of recruits."""

    choice: Choice
    edit: Recruit
    # "Schütze + Rifle"
    label: str
    # He comes with no weapon, so his panel opens.
    needs_arming: bool = False
    # How many like him the band has.
    fielded: int = 0


class Posting(NamedTuple):
    """A profile with its kits, or a support weapon with those who can carry it."""

    name: str
    detail: str
    picture: str
    enlistments: tuple[Enlistment, ...]

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(one.choice.reason for one in self.enlistments if one.choice.reason))


class Section(NamedTuple):
    key: str
    title: str
    postings: tuple[Posting, ...]


class Recruiter:
    def __init__(self, index: FactionIndex, year: int | None, options: tuple[str, ...]) -> None:
        self.index = index
        self.year = year
        self.formation = index.formation(options)
        barred = self.formation.bars if self.formation else ()
        self.posts = [post for name, post in index.posts.items() if name not in barred]

    def guns(self, post: Post) -> list[Item]:
        """Those that he may always buy, of which a band may have any number. A hero may go with a handgun alone."""
        kinds = ("individual", "handgun") if post.section == "hero" else ("individual",)
        items = (item for item in self.index.items.values() if item.kind in kinds and item.id in post.open_to)
        common = (item for item in items if not item.upkeep and not self.index.is_limited(item))
        issued = (item for item in common if self.year is None or self.year >= (item.from_year or 0))
        return list(islice(issued, max(MOST_KITS // len(self.posts), 1)))

    def enlistment(
        self, post: Post, name: str, picture: str = "", weapon: Item | None = None, sidearm: Item | None = None
    ) -> Enlistment:
        profile = post.profile
        gear = [item for item in (weapon, sidearm) if item]
        each = profile.price + (self.formation.skill_price if self.formation else 0)
        men = 2 if weapon and "crewed" in weapon.all_tags else 1
        price = men * each + sum(post.prices[item.id] for item in gear)
        edit = Recruit(profile.id, None, weapon.id if weapon else None, sidearm.id if sidearm else None)
        key = f"{profile.id}-{weapon.id}" if weapon else profile.id
        choice = Choice(key, name, str(edit), price=price, list_price=price, picture=picture, cost=price)
        return Enlistment(choice, edit, f"{profile.name} + {weapon.name}" if weapon else str(profile.name))

    def usual_kits(self, post: Post) -> Iterator[Enlistment]:
        index = self.index
        own = [self.index.items[name] for name in post.free_gear]
        if post.comes_armed or not post.profile.fights:
            names = ", ".join(str(item.short_name or item.name) for item in own) or _("Unarmed")
            yield self.enlistment(post, names, index.picture(own[0]) if own else "")
        if not any(item.kind in ("individual", "heavy") for item in own):
            for gun in self.guns(post):
                yield self.enlistment(post, str(gun.short_name or gun.name), index.picture(gun), gun)
        if not post.comes_armed and post.profile.fights:
            yield self.enlistment(post, _("Unarmed"))._replace(needs_arming=True)

    def profile_posting(self, post: Post) -> Posting:
        profile = post.profile
        stats = figures.key_stats(profile, get_language())
        if post.section == "hero" and not post.rank.may_lead:
            stats += " · " + _("cannot lead")
        return Posting(str(profile.name), stats, profile.picture or post.rank.picture, tuple(self.usual_kits(post)))

    def crews(self, weapon: Item) -> Iterator[Enlistment]:
        """The cheapest gun goes to a loader, and to a man whose weapon runs out."""
        for post in self.posts:
            if post.is_plain and weapon.id in post.open_to:
                cheapest = min(self.guns(post), key=lambda gun: post.prices[gun.id], default=None)
                sidearm = cheapest if "crewed" in weapon.all_tags or weapon.kind == "single-use" else None
                name = f"2 × {post.profile.name}" if "crewed" in weapon.all_tags else str(post.profile.name)
                yield self.enlistment(post, name, "", weapon, sidearm)

    def support_postings(self) -> Iterator[Posting]:
        weapons = sorted(
            (item for item in self.index.items.values() if item.upkeep), key=lambda one: one.kind != "heavy"
        )
        for weapon in weapons[:MOST_SUPPORT_WEAPONS]:
            if crews := tuple(islice(self.crews(weapon), MOST_CREWS)):
                yield Posting(
                    str(weapon.name), figures.in_words(weapon, 0, self.index), self.index.picture(weapon), crews
                )


@cache_per_owner(lru_cache(16))
def on_offer(index: FactionIndex, year: int | None, formation: tuple[str, ...], _language: str) -> tuple[Section, ...]:
    recruiter = Recruiter(index, year, formation)
    heroes, soldiers, specialists = (
        Section(key, title, tuple(recruiter.profile_posting(post) for post in recruiter.posts if post.section == key))
        for key, title in section_titles().items()
    )
    support = Section("support", _("Heavy and support weapons"), tuple(recruiter.support_postings()))
    return tuple(section for section in (heroes, soldiers, support, specialists) if section.postings)


def count_fielded_recruits(force: Force) -> Counter[tuple[str, str | None]]:
    """Count the band's members by their profile and the main weapon that they bought, if any."""
    counts = Counter[tuple[str, str | None]]()
    for man in force.troopers:
        weapon = man.kit.main_weapon
        bought = weapon.id if weapon and man.kit.bought(weapon.id) else None
        counts[man.member.profile, bought] += 1
    return counts


def recruiting(force: Force, judge: WarbandJudge | None) -> tuple[Section, ...]:
    left = force.left
    formation = force.index.formation(force.document.options)
    fielded = count_fielded_recruits(force)

    def update_offer(one: Enlistment) -> Enlistment:
        """Add to a cached offer what depends on this band: its verdict, and how many the band has."""
        choice = one.choice
        if judge:
            choice = judge.settle(Offer(choice, one.edit), left)
        elif is_dear(choice.cost, left):
            choice = choice._replace(dear=True)
        count = 0 if one.needs_arming else fielded.get((one.edit.profile, one.edit.weapon), 0)
        return one if choice is one.choice and not count else one._replace(choice=choice, fielded=count)

    def update_group(group: Posting) -> Posting:
        """Update every offer in a cached group for this band."""
        offers = tuple(map(update_offer, group.enlistments))
        return Posting(group.name, group.detail, group.picture, offers)

    sections = on_offer(force.index, force.document.year, (formation.id,) if formation else (), get_language())
    return tuple(Section(key, title, tuple(map(update_group, groups))) for key, title, groups in sections)
