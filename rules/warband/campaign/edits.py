"""Edits that a band needs once it has a past: its stash, and its members' records."""

from dataclasses import dataclass
from typing import Literal, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.edits import AnyEdit, NumberOrBlank, Refused, find_entry
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import Member, Stored, Warband
from rules.warband.edits import WarbandEdit
from rules.warband.faction_index import FactionIndex, index_of

T = TypeVar("T")
RecordPart = Literal["injuries", "skills", "learned", "changes"]


def remove_one(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """Return the things without one copy of this one. Raises `Refused` if there is none."""
    if thing not in things:
        raise Refused(_("That is no longer in the list."))
    position = things.index(thing)
    return things[:position] + things[position + 1 :]


def take_item(member: Member, item: str, index: FactionIndex) -> tuple[Member, Stored]:
    """Take one found or bought copy of an item from a member. Return him without it, and the copy."""
    faction_profile = index.faction_profiles.get(member.profile)
    if item in member.found:
        member = member.but(found=remove_one(member.found, item))
        stored = Stored(item=item)
    elif (
        faction_profile
        and item in faction_profile.prices
        and member.gear.count(item) > faction_profile.free_gear.count(item)
    ):
        member = member.but(gear=remove_one(member.gear, item))
        stored = Stored(item=item, paid=faction_profile.prices[item])
    else:
        raise Refused(_("That is no longer in the list."))
    crewed = any("crewed" in index.items[name].all_tags for name in member.gear + member.found if name in index.items)
    return (member if crewed or member.loader is None else member.but(loader=None)), stored


def take_bought_item(member: Member, item: str, index: FactionIndex) -> tuple[Member, Stored]:
    """Take one bought copy of an item from a member. Return him without it, and the copy."""
    bare, stored = take_item(member.but(found=()), item, index)
    return bare.but(found=member.found) if member.found else bare.lacking("found"), stored


def with_record(member: Member, **changes: object) -> Member:
    """Return the member with these fields of his record changed."""
    return member.but(record=member.record.but(**changes))


@dataclass(frozen=True)
class Stow(WarbandEdit):
    """Moves one of a member's items to the stash."""

    member: str
    item: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member, stored = take_item(
            find_entry(document.members, self.member), self.item, index_of(catalogue, document.faction)
        )
        return document.replacing(member).but(stash=(*document.stash, stored))


@dataclass(frozen=True)
class Issue(WarbandEdit):
    """Gives a member an item from the stash."""

    member: str
    item: str
    paid: int

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        stored = next(
            (one for one in document.stash if (one.item, one.paid) == (self.item, self.paid)), Stored(item="")
        )
        stash = remove_one(document.stash, stored)
        if not self.paid:
            return document.replacing(member.but(found=(*member.found, self.item))).but(stash=stash)
        faction_profile = index_of(catalogue, document.faction).faction_profiles.get(member.profile)
        # Listing a free item once would only name the free one.
        unlisted = (
            max(faction_profile.free_gear.count(self.item) - member.gear.count(self.item), 0) if faction_profile else 0
        )
        return document.replacing(member.but(gear=(*member.gear, *[self.item] * (1 + unlisted)))).but(stash=stash)


@dataclass(frozen=True)
class SetRecord(WarbandEdit):
    """Sets a member's experience, or the number of games that he must miss."""

    label = gettext_lazy("His record")

    member: str
    figure: Literal["experience", "misses"]
    value: NumberOrBlank

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        return document.replacing(with_record(member, **{self.figure: self.value or 0}))


@dataclass(frozen=True)
class Forget(WarbandEdit):
    """Takes one line off a member's record."""

    member: str
    part: RecordPart
    line: str

    def apply(self, document: Warband, catalogue: WarbandCatalogue) -> Warband:
        member = find_entry(document.members, self.member)
        lines = getattr(member.record, self.part)
        if self.part == "changes":
            return document.replacing(with_record(member, changes={k: v for k, v in lines.items() if k != self.line}))
        named = next((line for line in lines if str(line) == self.line), None)
        if self.part == "skills" and catalogue.takes_a_weapon(self.line):
            member = with_record(member, skill_weapon="")
        return document.replacing(with_record(member, **{self.part: remove_one(lines, named)}))


EDITS: tuple[type[AnyEdit], ...] = (Stow, Issue, SetRecord, Forget)
