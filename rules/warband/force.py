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
from rules.warband.kit import Kit, build_kit


def name_member(member: Member, profile: object, number: int) -> str:
    """Return a member's name, or his profile and number if he has none."""
    return member.name.strip() or _("%(profile)s #%(number)s") % {"profile": profile, "number": number}


class Fighter(NamedTuple):
    """A member of the band's own faction, with his number and his kit. `str` gives his name."""

    member: Member
    number: int
    kit: Kit

    def __str__(self) -> str:
        return name_member(self.member, self.kit.faction_profile.profile.name, self.number)


@dataclass(frozen=True)
class ForeignMember:
    """A member whose profile is another faction's, or unknown. He counts toward the band's size, and no more."""

    member: Member
    number: int
    # The name is None if no faction has his profile.
    profile_name: object | None

    def __str__(self) -> str:
        return name_member(self.member, self.profile_name or unnamed(self.member.profile), self.number)


def kit_for(index: FactionIndex, member: Member) -> Kit:
    """Return a member's kit. His profile must be one of the faction's."""
    in_formation = member.formation_skill is not None
    return build_kit(
        index, member.profile, member.gear, member.skills, in_formation, member.found, member.record.skills
    )


def number_members(document: Warband) -> list[int]:
    """List the members' numbers: their places in the list, or in a campaign the numbers that they were given."""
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
    """Work out a band's rating: a fixed amount for each member, plus his experience."""
    each = catalogue.figure("rating-per-member")
    return sum(each + member.record.experience for member in document.members)


class Force:
    """A warband joined to its catalogue, which is what the validators read."""

    def __init__(self, document: Warband, catalogue: WarbandCatalogue, like: "Force | None" = None) -> None:
        """Work out each member's kit. `like` is the band before an edit, whose unchanged members are reused."""
        self.document, self.catalogue, self.budget = document, catalogue, document.budget
        self.index = index = index_of(catalogue, document.faction)
        self.fighters: list[Fighter] = []
        self.foreigners: list[ForeignMember] = []
        known = like.fighters if like and like.index is index and not like.foreigners else []
        men = zip(number_members(document), document.members, chain(known, repeat(None)), strict=False)
        for number, member, before in men:
            if before and before.member is member and before.number == number:
                self.fighters.append(before)
            elif member.profile in index.faction_profiles:
                self.fighters.append(Fighter(member, number, kit_for(index, member)))
            else:
                name = next((row.name for row in catalogue.profiles if row.id == member.profile), None)
                self.foreigners.append(ForeignMember(member, number, name))
        self.circumstances = {f"stage:{document.stage}", *[f"option:{option}" for option in document.options]}
        self.cost = sum([fighter.kit.cost for fighter in self.fighters])

    @property
    def present(self) -> list[Fighter]:
        """The members who do not miss the next game."""
        return [fighter for fighter in self.fighters if not fighter.member.record.misses]

    @property
    def free_ammunition(self) -> int:
        """The upkeep that the instructor's ammunition covers."""
        standing = self.document.standing
        if standing and standing.ammunition and any(standing.gift in man.member.found for man in self.present):
            return self.index.items[standing.gift].upkeep if standing.gift in self.index.items else 0
        return 0

    @property
    def upkeep(self) -> int:
        """What the band pays before its next game."""
        return sum([fighter.kit.upkeep for fighter in self.present]) - self.free_ammunition

    @property
    def worth(self) -> int:
        """What was paid for the members and for the stash."""
        return self.cost + sum([stored.paid for stored in self.document.stash])

    @property
    def treasury(self) -> int | None:
        """The points in hand in a campaign, or None outside one."""
        return None if self.document.standing is None else self.document.standing.funds - self.worth

    @property
    def left(self) -> int | None:
        """The points that the band can still spend, or None if there is no limit."""
        if (treasury := self.treasury) is not None:
            return treasury
        return None if self.budget is None else self.budget - self.cost

    @property
    def rating(self) -> int:
        """The band's rating, from its size and its experience."""
        return rating_of(self.document, self.catalogue)

    @property
    def owned(self) -> dict[str, int]:
        """The player's miniatures of this nation, by weapon. Empty until he records them."""
        return (self.document.collection or {}).get(self.document.faction, {})

    @property
    def needed(self) -> Counter[str]:
        """The number of miniatures that the band needs, by main weapon."""
        return Counter([fighter.kit.main_weapon.id for fighter in self.fighters if fighter.kit.main_weapon])

    @property
    def lacking(self) -> dict[str, int]:
        """The number of miniatures that the player lacks, by main weapon. It is empty if he has recorded none."""
        return dict(self.needed - Counter(self.owned)) if self.owned else {}

    def find_anyone(self, member_id: str | None) -> Fighter | ForeignMember | None:
        """Find a member by id, whether or not his profile is the faction's."""
        return self.find_fighter(member_id) or next(
            (man for man in self.foreigners if man.member.id == member_id), None
        )

    def find_fighter(self, member_id: str | None) -> Fighter | None:
        """Find a member by id. Return None if there is none, or if his profile is not the faction's."""
        return next((fighter for fighter in self.fighters if fighter.member.id == member_id), None)

    def list_possible_loaders(self, gunner: str) -> list[Fighter]:
        """List the members who are free to load for this gunner, the cheapest first."""
        busy = {fighter.member.loader for fighter in self.fighters} | {gunner}
        spare_men = (
            man for man in self.fighters if man.kit.faction_profile.rank.may_load and "burden" not in man.kit.gear_tags
        )
        return sorted((man for man in spare_men if man.member.id not in busy), key=lambda man: man.kit.cost)

    @cached_property
    def limit_counts(self) -> dict[tuple[int, str], tuple[int, Fighter | ForeignMember]]:
        """The band's count for each limit and subject, with the last member who adds to it."""
        totals: dict[tuple[int, str], tuple[int, Fighter | ForeignMember]] = {}
        for fighter in self.fighters:
            for key, added in fighter.kit.band_counts:
                totals[key] = (totals[key][0] + added if key in totals else added, fighter)
        if self.foreigners:
            for position, limit in enumerate(self.index.limits):
                if limit.counts == "members" and not limit.what:
                    totals[position, ""] = (len(self.document.members), self.foreigners[-1])
        return totals
