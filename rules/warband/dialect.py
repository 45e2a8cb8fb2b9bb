"""Reads a warband from the words of an imported list, and writes one as words for export."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from rules.document import MAX_NAME, NotAList, unused_ids
from rules.exchange.dialect import Dialect, is_nothing, names_of, rest_of, role_of
from rules.exchange.outline import Outline, Row, on_line, too_many_goods
from rules.exchange.syntax import compact, counted, in_quotes, is_quoted, quoted, unquoted
from rules.exchange.words import Lexicon, key, labelled, labels, literal
from rules.warband.catalogue import Kind, WarbandCatalogue
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.faction_index import index_of
from rules.warband.fixtures import FIXTURES
from rules.warband.kit import rank_visibility, sort_gear

# In a title, a bare number among these is a year, and any other a budget.
WAR_YEARS = range(1936, 1947)
Fields = dict[str, Any]


def find_members_named(name: str, members: list[Fields]) -> list[Fields]:
    """Find the members who have this whole name, or else a part of it, such as a nickname."""
    names = [(member, str(member.get("name", ""))) for member in members]
    whole = [member for member, own in names if key(own) == key(name)]
    return whole or [member for member, own in names if key(name.rpartition(" ")[2]) in map(key, own.split())]


class WarbandDialect(Dialect[Warband, WarbandCatalogue]):
    COLUMNS = ("name", "profile", "gear")
    NAMED = True
    LINKED = ("packs", "standing", "campaign")

    def __init__(self, catalogue: WarbandCatalogue, faction: str) -> None:
        super().__init__(catalogue, faction, FIXTURES)
        self.index = index = index_of(catalogue, faction)
        own = names_of(faction_profile.profile for faction_profile in index.faction_profiles.values())
        self.kinds = Lexicon(own, names_of(catalogue.profiles), aliases=FIXTURES.aliases("profiles"))
        self.kinds.own = list(own)
        self.kinds.foreign = self.kinds.names.keys() - own.keys()
        self.kinds.usual = [
            found for found, faction_profile in index.faction_profiles.items() if faction_profile.is_plain
        ]
        self.rules = Lexicon(names_of(catalogue.rules))
        drills = [index.rules[skill] for option in index.formations for skill in option.skills]
        self.goods = Lexicon(
            names_of([*drills, *index.skills.values(), *catalogue.items]), aliases=FIXTURES.aliases("items")
        )
        self.goods.usual = list(filter(self.is_main, index.items))

    @property
    def lexicons(self) -> list[Lexicon]:
        """All that names the ids in a band's details, gear first."""
        return [self.goods, self.rules, self.kinds, self.factions]

    def is_own(self, word: str) -> bool:
        """Tell whether a word names one of this faction's profiles."""
        return any(found in self.index.faction_profiles for found in self.kinds.find(word))

    def price(self, kind: str) -> int:
        """Return a profile's price, or 0 if the faction has no such profile."""
        return self.index.faction_profiles[kind].profile.price if kind in self.index.faction_profiles else 0

    def price_of(self, kind: str, good: str, copies: int) -> int:
        """Return what so many copies of an item or skill cost a member of this profile."""
        index, faction_profile = self.index, self.index.faction_profiles.get(kind)
        if good not in index.items:
            return (index.skills[good].price or 0) * copies if good in index.skills else 0
        if faction_profile is None:
            return index.price(index.items[good]) * copies
        return faction_profile.prices[good] * max(copies - faction_profile.free_gear.count(good), 0)

    def kind_of(self, good: str) -> Kind | None:
        """Return an item's kind, or None if the id is no item's."""
        return self.index.kinds[self.index.items[good].kind] if good in self.index.items else None

    def contents(self, kind: str) -> set[str]:
        """Return the words that name a profile's own rules, which a player may list under him."""
        profiles = (self.index.faction_profiles[found].profile for found in self.kinds.find_own(kind))
        names = (self.rules.names[rule] for profile in profiles for rule in profile.rules)
        return {key(text) for name in names for text in (name.en, name.fr)}

    def stacks(self, good: str) -> bool:
        """Tell whether a member often has several copies of this item."""
        return (kind := self.kind_of(good)) is not None and kind.stacks

    def is_main(self, good: str) -> bool:
        """Tell whether an item is a weapon that a miniature is known by."""
        return good in self.index.items and rank_visibility(self.index, self.index.items[good]) > 0

    def needs_goods(self, kind: str) -> bool:
        """Tell whether a member of this profile has to buy a weapon."""
        faction_profile = self.index.faction_profiles.get(kind)
        return faction_profile is not None and faction_profile.profile.fights and not faction_profile.comes_armed

    def excludes(self, good: str, other: str) -> bool:
        """Tell whether a member carries only one of these two items."""
        return (kind := self.kind_of(good)) is not None and kind.exclusive and kind is self.kind_of(other)

    def is_special(self, kind: str) -> bool:
        """Tell whether an id is a special character's, such as a medic's, or a heavy weapon's."""
        if kind in self.index.items:
            return "burden" in self.index.items[kind].all_tags
        return kind in self.index.faction_profiles and self.index.faction_profiles[kind].section == "special"

    def is_plural(self, word: str) -> bool:
        """Tell whether a word is a profile's name in the plural."""
        names = [self.kinds.names[found] for found in self.kinds.find(word) if found in self.kinds.names]
        ending = word[-2:].lower()
        return (
            bool(names)
            and (ending[-1] == "s" or ending == "en")
            and not any(name.en.endswith(ending) for name in names)
        )

    def read_fact(self, word: str) -> Fields | None:
        """Read a word of the title as a year, a stage or "no leader". Return the fields that it sets, or None."""
        if re.fullmatch("[0-9]{4}", word) and int(word) in WAR_YEARS:
            return {"year": int(word)}
        fact = labels("facts").one(word)
        if fact == "leaderless":
            return {fact: True}
        if fact == "veteran":
            return {"stage": "campaign"}
        return {"stage": fact} if fact in ("campaign", "founding") else None

    def items_for(self, kind: str) -> Iterator[str]:
        """Yield the items that a member of this profile may buy, or all of them if the profile is unknown."""
        faction_profile = self.index.faction_profiles.get(kind)
        yield from (item for item in self.index.items if faction_profile is None or item in faction_profile.goods)

    def read_member(self, outline: Outline, row: Row) -> Fields:
        """Turn one imported row into a member's fields."""
        name = row.name or ""
        member: Fields = {"profile": outline.resolve(row.line, row.kind, self.kinds), "gear": []}
        member |= {"name": unquoted(name)} if name else {}
        member |= {"notes": "\n".join(row.notes)} if row.notes else {}
        for word in row.goods:
            if self.goods.find(word) or not is_nothing(word):
                found = outline.resolve(row.line, word, self.goods, self.items_for(member["profile"]))
                if literal(word) is not None or found in self.index.items or not self.goods.one(word):
                    member["gear"].append(found)
                elif found in self.index.skills:
                    member.setdefault("skills", []).append(found)
                else:
                    member["formation_skill"] = found
        for text in row.roles:
            role, value = role_of(text)
            if role == "leader" and not value:
                member["leader"] = True
            elif role == "formation" and value:
                member["formation_skill"] = outline.resolve(row.line, value, self.rules)
            elif role not in ("loader", "serves", "issued"):
                outline.left_out(row.line, value or text, labels("roles"))
        if len(member["gear"]) > MAX_GEAR:
            raise too_many_goods(row.line)
        if len(member.get("name", "")) > MAX_NAME:
            raise NotAList(on_line(row.line, _("A name has at most 100 characters.")))
        return member | row.data

    def read(self, outline: Outline, content: Fields) -> Fields:
        """Add the imported members to the list's fields, with their loaders and their leader."""
        men = [(row, dict(member)) for row in outline.rows for member in [self.read_member(outline, row)] * row.count]
        # A loader who has left the band must not be mistaken for someone else.
        ids = unused_ids(Warband.ID_PREFIX, {str(value) for row in outline.rows for value in row.data.values()})
        for _row, member in men:
            member.setdefault("id", next(ids))
        self.pair_crews(outline, men)
        # One player is the list's author. A band has no allies.
        for line, text in outline.said("player")[1:]:
            outline.misplaced(line, text)
        for line, text in outline.said("leader"):
            self.appoint_named_leader(outline, line, text, [member for _row, member in men])
        if not content.pop("leaderless", False) and not any(member.get("leader") for _row, member in men):
            self.appoint_senior_hero(outline, men)
        return content | {"members": [member for _row, member in men]}

    def pair_crews(self, outline: Outline, men: list[tuple[Row, Fields]]) -> None:
        """Give each gunner the loader that the imported text names, and note any name that is ambiguous."""
        crewed = {item.id for item in self.catalogue.items if "crewed" in item.all_tags}
        members = [member for _row, member in men]
        for row, member in men:
            for role, value in map(role_of, row.roles):
                if role not in ("loader", "serves"):
                    continue
                if role == "serves" and crewed.intersection(self.goods.find(value.rpartition(" ")[2])):
                    # As in "loads the LMG".
                    value = ""
                if number := re.fullmatch(r"(?:#|n° ?)?([0-9]{1,3})", value):
                    others = members[int(number[1]) - 1 : int(number[1])]
                elif value:
                    others = find_members_named(unquoted(value), members)
                else:
                    others = [
                        one
                        for one in members
                        if isinstance(one["gear"], list)
                        and crewed & set(map(str, one["gear"]))
                        and "loader" not in one
                        and one is not member
                    ]
                if len(others) != 1:
                    message = _("“%(word)s” does not point to exactly one member, so no loader is set.")
                    outline.note(row.line, message % {"word": (value or labels("roles").name(role))[:80]})
                elif role == "loader" and value:
                    member["loader"] = others[0]["id"]
                else:
                    others[0]["loader"] = member["id"]

    def appoint_named_leader(self, outline: Outline, line: int, who: str, members: list[Fields]) -> None:
        """Make the member whom a line names the leader, or note that it names no single member."""
        found = find_members_named(unquoted(who), members) or [
            one for one in members if one["profile"] in self.kinds.find(who)
        ]
        if len(found) == 1:
            found[0]["leader"] = True
        else:
            outline.note(line, _("“%(word)s” does not point to exactly one member.") % {"word": who[:80]})

    def appoint_senior_hero(self, outline: Outline, men: list[tuple[Row, Fields]]) -> None:
        """Make the senior hero the leader of an imported band that names none."""
        faction_profiles = [
            (self.index.faction_profiles.get(str(member["profile"])), row, member) for row, member in men
        ]
        heroes = [
            (faction_profile, row, member)
            for faction_profile, row, member in faction_profiles
            if faction_profile and faction_profile.rank.may_lead
        ]
        if heroes:
            ranks = self.catalogue.ranks
            faction_profile, row, member = min(
                heroes, key=lambda hero: (ranks.index(hero[0].rank), -hero[0].profile.price)
            )
            member["leader"] = True
            values = {"name": member.get("name") or faction_profile.profile.name}
            # Nobody may lead a man of higher rank, so only a tie leaves a choice.
            if sum(hero[0].rank.precedence >= faction_profile.rank.precedence for hero in heroes) > 1:
                message = _("No leader is marked, so the senior hero leads: %(name)s.")
                outline.note(row.line, message % values, minor=True)

    def facts(self, document: Warband) -> tuple[list[str], set[str]]:
        """Return the words that follow the list's title, and the fields that those words cover."""
        dated = document.year in WAR_YEARS
        facts = [str(document.year)] if dated else []
        if document.stage == "campaign":
            facts.append(labels("facts").name("campaign" if document.standing else "veteran"))
        if document.members and not any(member.leader for member in document.members):
            facts.append(labels("facts").name("leaderless"))
        return facts, {"stage", "year"} if dated else {"stage"}

    def head(self, row: Row) -> str:
        """Write the start of a member's line: his profile and his name, quoted if it could be misread."""
        if not row.name:
            return row.kind
        name = unquoted(row.name)
        plain = f"{row.kind} {name}"
        safe = quoted(name) == name and counted(plain)[1] == plain and not re.search(r"[0-9]", name)
        if safe and self.split_head(plain) == (row.kind, name):
            return plain
        return f"{row.kind} {in_quotes(name)}"

    def spell_item(self, found: str) -> str:
        """Write an item's name so that it reads back as the same item."""
        is_skill = found in self.goods.names and found not in self.index.items
        return f"@{compact(found)}" if is_skill else self.goods.spelling(found)

    def write_member(self, member: Member, comrades: tuple[Member, ...]) -> Row:
        """Turn a member into a row of words for export."""
        member = member.but(
            gear=sort_gear(self.index, member.gear),
            found=sort_gear(self.index, member.found),
            skills=tuple(sorted(member.skills)),
        )
        written = ["id", "profile", "name", "leader", "gear", "formation_skill"]
        runs = ((self.spell_item(found), len(list(copies))) for found, copies in groupby(member.gear))
        goods = [f"{count} × {word}" if count > 1 else word for word, count in runs]
        if all(
            skill in self.index.skills and self.goods.one(self.goods.name(skill)) == skill for skill in member.skills
        ):
            goods += map(self.goods.spelling, member.skills)
            written.append("skills")
        roles = [labels("roles").name("leader")] if member.leader else []
        for number, loader in enumerate(comrades, 1):
            if loader.id == member.loader:
                alone = key(loader.name) and sum(key(other.name) == key(loader.name) for other in comrades) == 1
                name = quoted(loader.name) if alone and not re.search("[0-9]", loader.name) else f"#{number}"
                roles.append(labelled("roles", "loader", name))
                written.append("loader")
        if member.formation_skill is not None:
            roles.append(labelled("roles", "formation", self.rules.spelling(member.formation_skill)))
        faction_profile = self.index.faction_profiles.get(member.profile)
        if faction_profile and (
            free := [self.spell_item(found) for found in faction_profile.free_gear if found not in member.gear]
        ):
            roles.append(labelled("roles", "issued", " / ".join(free)))
        bare = member.name == " ".join(member.name.split()) and member.name.isprintable() and not is_quoted(member.name)
        name = member.name if bare else compact(member.name)
        return Row(
            self.kinds.spelling(member.profile, starts_line=True),
            name,
            roles=roles,
            goods=goods,
            data=rest_of(member, *written),
        )

    def rows(self, document: Warband) -> list[Row]:
        """Turn every member into a row of words for export."""
        return [self.write_member(member, document.members) for member in document.members]
