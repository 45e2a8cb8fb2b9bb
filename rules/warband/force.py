"""A warband joined to the catalogue."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, count, repeat
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.common.text import unnamed
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Warband
from rules.warband.faction_index import FactionIndex, index_of
from rules.warband.kit import Kit, kit_of


def label(member: Member, profile: object, number: int) -> str:
    return member.name.strip() or _("%(profile)s #%(number)s") % {"profile": profile, "number": number}


class Trooper(NamedTuple):
    """A member of the band's own faction. `str` gives his name."""

    member: Member
    number: int
    kit: Kit

    def __str__(self) -> str:
        return label(self.member, self.kit.post.profile.name, self.number)


@dataclass(frozen=True)
class Stranger:
    """A member whose profile is another faction's, or unknown. He counts toward the band's size, and no more."""

    member: Member
    number: int
    # None if no faction has his profile.
    profile_name: object | None

    def __str__(self) -> str:
        return label(self.member, self.profile_name or unnamed(self.member.profile), self.number)


def kit_for(index: FactionIndex, member: Member) -> Kit:
    in_formation = member.formation_skill is not None
    return kit_of(index, member.profile, member.gear, member.skills, in_formation, member.found, member.record.skills)


def numbers_of(document: Warband) -> list[int]:
    standing = document.standing
    if standing is None:
        return list(range(1, len(document.members) + 1))
    # Going by number first drops any number that two members claim.
    member_by_number = {number: member for member, number in standing.numbers.items() if number}
    number_by_member = {member: number for number, member in member_by_number.items()}
    highest = max([standing.enlisted, *member_by_number])
    new_numbers = count(highest + 1)
    return [number_by_member.get(member.id) or next(new_numbers) for member in document.members]


def rating_of(document: Warband, catalogue: WarbandCatalogue) -> int:
    each = catalogue.figure("rating-per-member")
    return sum(each + member.record.experience for member in document.members)


class Force:
    def __init__(self, document: Warband, catalogue: WarbandCatalogue, like: "Force | None" = None) -> None:
        """`like` is the band that this is an edit of, whose unchanged men need not be worked out again."""
        self.document, self.catalogue, self.budget = document, catalogue, document.budget
        self.index = index = index_of(catalogue, document.faction)
        self.troopers: list[Trooper] = []
        self.strangers: list[Stranger] = []
        known = like.troopers if like and like.index is index and not like.strangers else []
        men = zip(numbers_of(document), document.members, chain(known, repeat(None)), strict=False)
        for number, member, before in men:
            if before and before.member is member and before.number == number:
                self.troopers.append(before)
            elif member.profile in index.posts:
                self.troopers.append(Trooper(member, number, kit_for(index, member)))
            else:
                name = next((row.name for row in catalogue.profiles if row.id == member.profile), None)
                self.strangers.append(Stranger(member, number, name))
        self.circumstances = {f"stage:{document.stage}", *[f"option:{option}" for option in document.options]}
        self.cost = sum([trooper.kit.cost for trooper in self.troopers])

    @property
    def present(self) -> list[Trooper]:
        return [trooper for trooper in self.troopers if not trooper.member.record.misses]

    @property
    def free_ammunition(self) -> int:
        """The upkeep that the instructor's ammunition covers."""
        standing = self.document.standing
        if standing and standing.ammunition and any(standing.gift in man.member.found for man in self.present):
            return self.index.items[standing.gift].upkeep if standing.gift in self.index.items else 0
        return 0

    @property
    def upkeep(self) -> int:
        return sum([trooper.kit.upkeep for trooper in self.present]) - self.free_ammunition

    @property
    def worth(self) -> int:
        return self.cost + sum([stored.paid for stored in self.document.stash])

    @property
    def treasury(self) -> int | None:
        return None if self.document.standing is None else self.document.standing.funds - self.worth

    @property
    def left(self) -> int | None:
        """What it can still spend, if there is any limit."""
        if (treasury := self.treasury) is not None:
            return treasury
        return None if self.budget is None else self.budget - self.cost

    @property
    def rating(self) -> int:
        return rating_of(self.document, self.catalogue)

    @property
    def owned(self) -> dict[str, int]:
        """The player's miniatures of this nation, by weapon. Empty until he records them."""
        return (self.document.collection or {}).get(self.document.faction, {})

    @property
    def needed(self) -> Counter[str]:
        return Counter([trooper.kit.main_weapon.id for trooper in self.troopers if trooper.kit.main_weapon])

    @property
    def lacking(self) -> dict[str, int]:
        return dict(self.needed - Counter(self.owned)) if self.owned else {}

    def man(self, member_id: str | None) -> Trooper | Stranger | None:
        return self.trooper(member_id) or next((man for man in self.strangers if man.member.id == member_id), None)

    def trooper(self, member_id: str | None) -> Trooper | None:
        return next((trooper for trooper in self.troopers if trooper.member.id == member_id), None)

    def free_hands(self, gunner: str) -> list[Trooper]:
        """Who could load for this member, the cheapest first."""
        busy = {trooper.member.loader for trooper in self.troopers} | {gunner}
        hands = (man for man in self.troopers if man.kit.post.rank.may_load and "burden" not in man.kit.gear_tags)
        return sorted((man for man in hands if man.member.id not in busy), key=lambda man: man.kit.cost)

    @cached_property
    def tallies(self) -> dict[tuple[int, str], tuple[int, Trooper | Stranger]]:
        """For each of the band's limits and its subject: the count, and the last member who adds to it."""
        totals: dict[tuple[int, str], tuple[int, Trooper | Stranger]] = {}
        for trooper in self.troopers:
            for key, added in trooper.kit.band_tallies:
                totals[key] = (totals[key][0] + added if key in totals else added, trooper)
        if self.strangers:
            for position, limit in enumerate(self.index.limits):
                if limit.counts == "members" and not limit.what:
                    totals[position, ""] = (len(self.document.members), self.strangers[-1])
        return totals
