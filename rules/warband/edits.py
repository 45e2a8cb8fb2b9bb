"""What a player can do to a warband. An edit also does the tidying that he would do next."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.document import MAX_ENTRIES
from rules.edits import COMMON_EDITS, AnyEdit, Edit, NumberOrBlank, Refused, SetOption, find, toggled, typed_text
from rules.warband.catalogue import Stage, WarbandCatalogue
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.faction_index import FactionIndex, index_of
from rules.warband.force import kit_for

WarbandEdit = Edit[Warband, WarbandCatalogue]


def in_formation(member: Member, document: Warband, index: FactionIndex) -> Member:
    """The member with a valid formation skill: his own, or else the first that he lacks."""
    formation = index.formation(document.options)
    if formation is None or member.profile not in index.posts:
        return member
    lacking = [skill for skill in formation.skills if skill not in kit_for(index, member).rules]
    return member if not lacking or member.formation_skill in lacking else member.but(formation_skill=lacking[0])


def led_by(document: Warband, leader: str | None) -> Warband:
    return document.with_entries(
        member if member.leader == (member.id == leader) else member.but(leader=not member.leader)
        for member in document.members
    )


def takes_command(recruit: Member, document: Warband, index: FactionIndex) -> bool:
    rank = index.posts[recruit.profile].rank
    ranks = [
        index.posts[other.profile].rank for other in document.members if other.leader and other.profile in index.posts
    ]
    return rank.may_lead and all(rank.precedence > other.precedence for other in ranks)


def with_gear(member: Member, gear: list[str], index: FactionIndex) -> Member:
    """The member with this gear, less a loader or a bayonet whose weapon has gone."""
    changed = member.but(gear=tuple(gear))
    if member.profile not in index.posts:
        return changed
    before, after = kit_for(index, member), kit_for(index, changed)
    if "crewed" in before.gear_tags and "crewed" not in after.gear_tags and member.loader is not None:
        changed = changed.but(loader=None)
    loose = {item.id for item in after.unfitted if item.id in before.gear_tags and item not in before.unfitted}
    return changed.but(gear=tuple(name for name in gear if name not in loose)) if loose else changed


def without_found(member: Member, names: Collection[str | None]) -> Member:
    kept = tuple(name for name in member.found if name not in names)
    return member if kept == member.found else member.but(found=kept)


def require_profile(index: FactionIndex, profile: str) -> None:
    if profile not in index.posts:
        raise Refused(_("This faction has no such profile."))


@dataclass(frozen=True)
class Recruit(WarbandEdit):
    profile: str
    count: int | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        index, count = index_of(catalogue, document.faction), 1 if self.count is None else self.count
        require_profile(index, self.profile)
        if not 1 <= count <= MAX_ENTRIES:
            raise Refused(_("Recruit from 1 to 200 members at a time."))
        ids = document.new_ids()
        recruits = [in_formation(Member(id=next(ids), profile=self.profile), document, index) for _n in range(count)]
        grown = document.with_entries([*document.members, *recruits])
        return led_by(grown, recruits[0].id) if takes_command(recruits[0], document, index) else grown


@dataclass(frozen=True)
class Duplicate(WarbandEdit):
    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        original, members = find(document.members, self.member), list(document.members)
        shared = original.model_dump(include={"profile", "gear", "skills", "formation_skill"}, exclude_unset=True)
        members.insert(members.index(original) + 1, Member(id=next(document.new_ids()), **shared))
        return document.with_entries(members)


@dataclass(frozen=True)
class Dismiss(WarbandEdit):
    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        gone = find(document.members, self.member).id
        stay = document.without(gone).members
        return document.with_entries(member.but(loader=None) if member.loader == gone else member for member in stay)


@dataclass(frozen=True)
class NameMember(WarbandEdit):
    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find(document.members, self.member).but(name=typed_text(self.value)))


@dataclass(frozen=True)
class SuggestNames(WarbandEdit):
    """A new name for one member, or names for all who have none."""

    member: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        taken = {member.name for member in document.members}
        names = [name for name in index_of(catalogue, document.faction).faction.names if name not in taken]
        if not names:
            raise Refused(_("Muster has no more names for this nation."))
        random.shuffle(names)
        unnamed = [member for member in document.members if not member.name]
        for member, name in zip([find(document.members, self.member)] if self.member else unnamed, names, strict=False):
            document = document.replacing(member.but(name=name))
        return document


@dataclass(frozen=True)
class SetMemberNotes(WarbandEdit):
    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find(document.members, self.member).but(notes=typed_text(self.value)))


@dataclass(frozen=True)
class SetProfile(WarbandEdit):
    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member, index = find(document.members, self.member), index_of(catalogue, document.faction)
        if self.value == member.profile:
            return document
        require_profile(index, self.value)
        return document.replacing(in_formation(member.but(profile=self.value), document, index))


@dataclass(frozen=True)
class SetLeader(WarbandEdit):
    member: str
    on: bool

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find(document.members, self.member)
        return led_by(document, member.id) if self.on else document.replacing(member.but(leader=False))


@dataclass(frozen=True)
class SetGear(WarbandEdit):
    """Sets how many of an item a member has bought, in place of another item if one is named."""

    member: str
    item: str
    count: int
    replacing: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member, index = find(document.members, self.member), index_of(catalogue, document.faction)
        if not 0 <= self.count <= MAX_GEAR + 1:
            raise Refused(_("A member has at most 50 entries of gear."))
        free = index.posts[member.profile].free_gear.count(self.item) if member.profile in index.posts else 0
        going = (self.item, self.replacing)
        place = next((position for position, name in enumerate(member.gear) if name in going), len(member.gear))
        gear = [name for name in member.gear if name not in going]
        gear[place:place] = [self.item] * (self.count + free if self.count else 0)
        # What the catalogue has lost can be cleared the same way, however he came by it.
        member = without_found(member, [name for name in going if name not in index.items])
        return document.replacing(with_gear(member, gear, index))


@dataclass(frozen=True)
class Strip(WarbandEdit):
    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find(document.members, self.member).but(gear=(), skills=(), loader=None))


@dataclass(frozen=True)
class SetSkill(WarbandEdit):
    member: str
    skill: str
    on: bool
    replacing: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find(document.members, self.member)
        skills = toggled(tuple(skill for skill in member.skills if skill != self.replacing), self.skill, self.on)
        changed = member.but(skills=skills)
        if member.formation_skill == self.skill:
            changed = in_formation(changed, document, index_of(catalogue, document.faction))
        return document.replacing(changed)


@dataclass(frozen=True)
class SetFormationSkill(WarbandEdit):
    member: str
    skill: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find(document.members, self.member).but(formation_skill=self.skill))


@dataclass(frozen=True)
class SetLoader(WarbandEdit):
    member: str
    loader: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        loader = None if self.loader is None else find(document.members, self.loader).id
        return document.replacing(find(document.members, self.member).but(loader=loader))


def bare_comrades(document: Warband, model: Member) -> list[Member]:
    return [
        other
        for other in document.members
        if other.profile == model.profile and not other.gear + other.found and other != model
    ]


@dataclass(frozen=True)
class EquipAlike(WarbandEdit):
    """Gives a member's gear to all of his profile who have none."""

    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        model = find(document.members, self.member)
        for comrade in bare_comrades(document, model):
            document = document.replacing(comrade.but(gear=model.gear))
        return document


@dataclass(frozen=True)
class SetStage(WarbandEdit):
    value: Stage

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.but(stage=self.value)


@dataclass(frozen=True)
class SetYear(WarbandEdit):
    value: NumberOrBlank

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.but(year=self.value)


@dataclass(frozen=True)
class SetBandOption(WarbandEdit):
    """Joining a formation gives everyone its skill, and leaving it takes the skill back."""

    option: str
    on: bool

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        index = index_of(catalogue, document.faction)
        changed = document.but(options=SetOption(self.option, self.on).apply(document, catalogue).options)
        if all(formation.id != self.option for formation in index.formations):
            return changed
        if index.formation(changed.options):
            return changed.with_entries(in_formation(member, changed, index) for member in changed.members)
        return changed.with_entries(
            member if member.formation_skill is None else member.but(formation_skill=None) for member in changed.members
        )


@dataclass(frozen=True)
class SetOwned(WarbandEdit):
    faction: str
    item: str
    value: NumberOrBlank

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        collection = document.collection or {}
        before = collection.get(self.faction, {})
        owned = {item: count for item, count in {**before, self.item: self.value}.items() if count}
        return document if owned == before else document.but(collection=collection | {self.faction: owned})


EDITS: tuple[type[AnyEdit], ...] = (
    *COMMON_EDITS,
    Recruit,
    Duplicate,
    Dismiss,
    NameMember,
    SuggestNames,
    SetMemberNotes,
    SetProfile,
    SetLeader,
    SetGear,
    Strip,
    SetSkill,
    SetFormationSkill,
    SetLoader,
    EquipAlike,
    SetStage,
    SetYear,
    SetBandOption,
    SetOwned,
)
