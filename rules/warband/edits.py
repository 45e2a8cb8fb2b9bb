"""What a player can do to a warband. An edit also does the tidying that he would do next."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.document import MAX_ENTRIES
from rules.edits import (
    COMMON_EDITS,
    AnyEdit,
    Edit,
    NumberOrBlank,
    Refused,
    SetOption,
    clean_typed_text,
    find_entry,
    parse,
    split_ids,
    toggle_id,
)
from rules.warband.catalogue import Stage, WarbandCatalogue
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.faction_index import FactionIndex, index_of
from rules.warband.force import Force, kit_for

WarbandEdit = Edit[Warband, WarbandCatalogue]


def with_formation_skill(member: Member, document: Warband, index: FactionIndex) -> Member:
    """Return the member with a valid formation skill: his own, or else the first that he lacks."""
    formation = index.formation(document.options)
    if formation is None or member.profile not in index.faction_profiles:
        return member
    lacking = [skill for skill in formation.skills if skill not in kit_for(index, member).rules]
    return member if not lacking or member.formation_skill in lacking else member.but(formation_skill=lacking[0])


def with_leader(document: Warband, leader: str | None) -> Warband:
    """Return the band with this member as its only leader."""
    return document.with_entries(
        member if member.leader == (member.id == leader) else member.but(leader=not member.leader)
        for member in document.members
    )


def should_take_command(recruit: Member, document: Warband, index: FactionIndex) -> bool:
    """Tell whether a recruit may lead and outranks any present leader."""
    rank = index.faction_profiles[recruit.profile].rank
    ranks = [
        index.faction_profiles[other.profile].rank
        for other in document.members
        if other.leader and other.profile in index.faction_profiles
    ]
    return rank.may_lead and all(rank.precedence > other.precedence for other in ranks)


def with_gear(member: Member, gear: list[str], index: FactionIndex) -> Member:
    """Return the member with this gear, less a loader or a bayonet whose weapon has gone."""
    changed = member.but(gear=tuple(gear))
    if member.profile not in index.faction_profiles:
        return changed
    before = kit_for(index, member)
    after = kit_for(index, changed)
    if "crewed" in before.gear_tags and "crewed" not in after.gear_tags and member.loader is not None:
        changed = changed.but(loader=None)
    loose = {item.id for item in after.unfitted if item.id in before.gear_tags and item not in before.unfitted}
    return changed.but(gear=tuple(name for name in gear if name not in loose)) if loose else changed


def without_found(member: Member, names: Collection[str | None]) -> Member:
    """Return the member without these items among those that he found."""
    kept = tuple(name for name in member.found if name not in names)
    return member if kept == member.found else member.but(found=kept)


def are_alike(one: Member, other: Member) -> bool:
    """Tell whether two members differ only by their ids, their paint and the order of their gear."""
    if sorted(one.gear) != sorted(other.gear):
        return False
    return dict(one) | {"id": other.id, "gear": other.gear, "painted": other.painted} == dict(other)


def choose_loader(gunner: Member, force: Force) -> str | None:
    """Choose a spare soldier to load for a gunner: the last of his own row, or else the cheapest."""
    spare = [man.member for man in force.list_possible_loaders(gunner.id) if man.kit.faction_profile.is_plain]
    own_row = [man for man in reversed(spare) if are_alike(man, gunner)]
    return next((man.id for man in own_row or spare), None)


def require_profile(index: FactionIndex, profile: str) -> None:
    """Raise `Refused` unless the faction has this profile."""
    if profile not in index.faction_profiles:
        raise Refused(_("This faction has no such profile."))


@dataclass(frozen=True)
class Recruit(WarbandEdit):
    """Adds members of one profile. A crewed weapon comes with a loader, who gets the sidearm in the gunner's place."""

    profile: str
    count: int | None = None
    weapon: str | None = None
    sidearm: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        index = index_of(catalogue, document.faction)
        count = 1 if self.count is None else self.count
        require_profile(index, self.profile)
        if not 1 <= count <= MAX_ENTRIES:
            raise Refused(_("Recruit from 1 to 200 members at a time."))
        ids = document.new_ids()

        def recruit(*gear: str | None) -> Member:
            """Build one new member with this gear."""
            member = Member(id=next(ids), profile=self.profile)
            return with_formation_skill(
                member.but(gear=tuple(filter(None, gear))) if any(gear) else member, document, index
            )

        recruits = []
        for _man in range(count):
            if (weapon := index.items.get(self.weapon or "")) and "crewed" in weapon.all_tags:
                gunner = recruit(self.weapon)
                loader = recruit(self.sidearm)
                recruits += [gunner.but(loader=loader.id), loader]
            else:
                recruits.append(recruit(self.weapon, self.sidearm))
        grown = document.with_entries([*document.members, *recruits])
        return with_leader(grown, recruits[0].id) if should_take_command(recruits[0], document, index) else grown


@dataclass(frozen=True)
class Duplicate(WarbandEdit):
    """Copies a member. The copy follows him, or comes `last`, which leaves the others their numbers."""

    member: str
    last: bool | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        original = find_entry(document.members, self.member)
        members = list(document.members)
        copied = {"profile", "gear", "skills", "formation_skill"}
        if not original.name.strip():
            # The copy belongs in the same row.
            copied.add("photo")
        shared = original.model_dump(include=copied, exclude_unset=True)
        place = len(members) if self.last else members.index(original) + 1
        members.insert(place, Member(id=next(document.new_ids()), **shared))
        return document.with_entries(members)


@dataclass(frozen=True)
class Dismiss(WarbandEdit):
    """Removes a member, and frees any weapon that he loaded."""

    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        gone = find_entry(document.members, self.member).id
        stay = document.without(gone).members
        return document.with_entries(member.but(loader=None) if member.loader == gone else member for member in stay)


@dataclass(frozen=True)
class DismissAlike(WarbandEdit):
    """Dismisses the last of the men who are just like this one, so that it can be sent several times running.

    The unpainted go first, so it takes back the man whom `Duplicate` has just added.
    """

    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        model = find_entry(document.members, self.member)
        loaders = {member.loader for member in document.members}
        alike = [member for member in document.members if member.id not in loaders and are_alike(member, model)]
        alike.sort(key=lambda member: not member.painted)
        return Dismiss((alike[-1] if alike else model).id).apply(document, catalogue)


@dataclass(frozen=True)
class NameMember(WarbandEdit):
    """Sets a member's name."""

    label = gettext_lazy("Name")

    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find_entry(document.members, self.member).but(name=clean_typed_text(self.value)))


@dataclass(frozen=True)
class SuggestNames(WarbandEdit):
    """Draws a new name for one member, or names for all who have none."""

    member: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        taken = {member.name for member in document.members}
        names = [name for name in index_of(catalogue, document.faction).faction.names if name not in taken]
        if not names:
            raise Refused(_("Muster has no more names for this nation."))
        random.shuffle(names)
        unnamed = [member for member in document.members if not member.name]
        for member, name in zip(
            [find_entry(document.members, self.member)] if self.member else unnamed, names, strict=False
        ):
            document = document.replacing(member.but(name=name))
        return document


@dataclass(frozen=True)
class SetMemberNotes(WarbandEdit):
    """Sets the notes on a member."""

    label = gettext_lazy("Notes")

    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find_entry(document.members, self.member).but(notes=clean_typed_text(self.value)))


@dataclass(frozen=True)
class SetProfile(WarbandEdit):
    """Changes a member's profile, and keeps his gear."""

    label = gettext_lazy("Profile")

    member: str
    value: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        index = index_of(catalogue, document.faction)
        if self.value == member.profile:
            return document
        require_profile(index, self.value)
        return document.replacing(with_formation_skill(member.but(profile=self.value), document, index))


@dataclass(frozen=True)
class SetLeader(WarbandEdit):
    """Makes a member the only leader, or takes the command from him."""

    member: str
    on: bool

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        return with_leader(document, member.id) if self.on else document.replacing(member.but(leader=False))


@dataclass(frozen=True)
class SetGear(WarbandEdit):
    """Sets how many of an item a member has bought, in place of another item if one is named."""

    member: str
    item: str
    count: int
    replacing: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        index = index_of(catalogue, document.faction)
        if not 0 <= self.count <= MAX_GEAR + 1:
            raise Refused(_("A member has at most 50 entries of gear."))
        free = (
            index.faction_profiles[member.profile].free_gear.count(self.item)
            if member.profile in index.faction_profiles
            else 0
        )
        going = (self.item, self.replacing)
        place = next((position for position, name in enumerate(member.gear) if name in going), len(member.gear))
        gear = [name for name in member.gear if name not in going]
        gear[place:place] = [self.item] * (self.count + free if self.count else 0)
        # What the catalogue has lost can be cleared the same way, however he came by it.
        member = without_found(member, [name for name in going if name not in index.items])
        return document.replacing(with_gear(member, gear, index))


@dataclass(frozen=True)
class Carry(WarbandEdit):
    """Buys an item in place of any that he has bought of its kind. A crewed one takes a spare soldier as its loader."""

    member: str
    item: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        index = index_of(catalogue, document.faction)
        if (item := index.items.get(self.item)) is None or member.profile not in index.faction_profiles:
            raise Refused(_("That is no longer in the list."))
        kit = kit_for(index, member)
        rivals = {held.item.id for held in kit.gear if held.item.kind == item.kind and not held.free} | {item.id}
        place = next((n for n, name in enumerate(member.gear) if name in rivals), len(member.gear))
        gear = [name for name in member.gear if name not in rivals]
        gear[place:place] = [item.id] * (1 + kit.faction_profile.free_gear.count(item.id))
        armed = with_gear(member, gear, index)
        needs_loader = "crewed" in item.all_tags and armed.loader is None
        if needs_loader and (loader := choose_loader(member, Force(document, catalogue))):
            armed = armed.but(loader=loader)
        return document.replacing(armed)


@dataclass(frozen=True)
class Strip(WarbandEdit):
    """Takes away all the gear and skills that a member has bought."""

    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find_entry(document.members, self.member).but(gear=(), skills=(), loader=None))


@dataclass(frozen=True)
class SetSkill(WarbandEdit):
    """Buys or drops a member's skill, in place of another skill if one is named."""

    member: str
    skill: str
    on: bool
    replacing: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        skills = toggle_id(tuple(skill for skill in member.skills if skill != self.replacing), self.skill, self.on)
        changed = member.but(skills=skills)
        if member.formation_skill == self.skill:
            changed = with_formation_skill(changed, document, index_of(catalogue, document.faction))
        return document.replacing(changed)


@dataclass(frozen=True)
class SetFormationSkill(WarbandEdit):
    """Chooses or clears a member's formation skill."""

    member: str
    skill: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.replacing(find_entry(document.members, self.member).but(formation_skill=self.skill))


@dataclass(frozen=True)
class SetLoader(WarbandEdit):
    """Chooses or clears the member who loads this one's weapon."""

    member: str
    loader: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        loader = None if self.loader is None else find_entry(document.members, self.loader).id
        return document.replacing(find_entry(document.members, self.member).but(loader=loader))


def list_unequipped_comrades(document: Warband, model: Member) -> list[Member]:
    """List the other members of his profile who have no gear."""
    return [
        other
        for other in document.members
        if other.profile == model.profile and not other.gear + other.found and other != model
    ]


def list_common_gear(model: Member, index: FactionIndex) -> tuple[str, ...]:
    """List a member's gear, less what a band may have only so many of, and any fitting that went on that."""
    items = (index.items[name] for name in model.gear if name in index.items)
    gear = [item.id for item in items if not index.is_limited(item)]
    return with_gear(model, gear, index).gear


@dataclass(frozen=True)
class EquipAlike(WarbandEdit):
    """Gives a member's common gear to all of his profile who have none."""

    member: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        model = find_entry(document.members, self.member)
        gear = list_common_gear(model, index_of(catalogue, document.faction))
        for comrade in list_unequipped_comrades(document, model) if gear else ():
            document = document.replacing(comrade.but(gear=gear))
        return document


@dataclass(frozen=True)
class ForEach(WarbandEdit):
    """Makes the same edit for each of several members, whose ids `join_ids` has written in `members`."""

    members: str
    edit: str
    # This is a form field's content, for an edit that takes one.
    value: str | None = None

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        edit = parse(self.edit, {} if self.value is None else {"value": self.value}, EDITS_FOR_EACH)
        if not isinstance(edit, EDITS_FOR_EACH):
            raise Refused(_("Unknown change. Reload the page and try again."))
        for member in split_ids(self.members):
            document = replace(edit, member=member).apply(document, catalogue)
        return document


@dataclass(frozen=True)
class SetStage(WarbandEdit):
    """Sets whether the band has a new band's limits or a veteran one's. It starts no campaign."""

    label = gettext_lazy("Limits")

    value: Stage

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.but(stage=self.value)


@dataclass(frozen=True)
class SetYear(WarbandEdit):
    """Sets the year of the war, which limits the weapons on sale."""

    label = gettext_lazy("Year")

    value: NumberOrBlank

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        return document.but(year=self.value)


@dataclass(frozen=True)
class SetBandOption(WarbandEdit):
    """Ticks or unticks an option. Joining a formation gives everyone its skill, and leaving it takes that back."""

    option: str
    on: bool

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        index = index_of(catalogue, document.faction)
        changed = document.but(options=SetOption(self.option, self.on).apply(document, catalogue).options)
        if all(formation.id != self.option for formation in index.formations):
            return changed
        if index.formation(changed.options):
            return changed.with_entries(with_formation_skill(member, changed, index) for member in changed.members)
        return changed.with_entries(
            member if member.formation_skill is None else member.but(formation_skill=None) for member in changed.members
        )


@dataclass(frozen=True)
class SetOwned(WarbandEdit):
    """Records how many miniatures with one weapon the player owns. A blank value means none."""

    label = gettext_lazy("My miniatures")

    faction: str
    item: str
    value: NumberOrBlank

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        collection = document.collection or {}
        before = collection.get(self.faction, {})
        owned = {item: count for item, count in {**before, self.item: self.value}.items() if count}
        return document if owned == before else document.but(collection=collection | {self.faction: owned})


EDITS_FOR_EACH = (Carry, SetGear, SetSkill, SetFormationSkill, SetProfile, Dismiss)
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
    Carry,
    DismissAlike,
    ForEach,
)
