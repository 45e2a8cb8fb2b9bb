"""A warband as words, and back."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from rules.document import MAX_NAME, NotAList, unused_ids
from rules.exchange.dialect import Dialect, goods_of, is_nothing, names_of, rest_of, role_of
from rules.exchange.outline import Outline, Row, on_line
from rules.exchange.syntax import compact, counted, is_quoted, items, quoted, split, unquoted
from rules.exchange.words import Lexicon, key, labelled, labels, literal
from rules.warband.catalogue import WarbandCatalogue
from rules.warband.document import MAX_GEAR, Member, Warband
from rules.warband.faction_index import index_of
from rules.warband.fixtures import FIXTURES
from rules.warband.kit import in_order

# In a title, a bare number among these is a year, and any other a budget.
WAR_YEARS = range(1936, 1947)
LONGEST_PROFILE = 8
Fields = dict[str, Any]


class WarbandDialect(Dialect[Warband, WarbandCatalogue]):
    COLUMNS = ("name", "profile", "gear")

    def __init__(self, catalogue: WarbandCatalogue, faction: str) -> None:
        super().__init__(catalogue, faction, FIXTURES)
        self.index = index = index_of(catalogue, faction)
        own = names_of(post.profile for post in index.posts.values())
        self.kinds = Lexicon(own, names_of(catalogue.profiles), aliases=FIXTURES.aliases("profiles"))
        self.rules = Lexicon(names_of(catalogue.rules))
        drills = [index.rules[skill] for option in index.formations for skill in option.skills]
        self.goods = Lexicon(
            names_of([*drills, *index.skills.values(), *catalogue.items]), aliases=FIXTURES.aliases("items")
        )

    def parted(self, head: str) -> tuple[str, str]:
        """A profile and a name, in either order. The longest profile wins."""
        words = split(head, " ")
        lengths = range(min(len(words), LONGEST_PROFILE), 0, -1)
        cuts = [(words[:length], words[length:]) for length in lengths]
        cuts += [(words[-length:], words[:-length]) for length in lengths if not is_quoted(words[-1])]
        for kind, name in cuts:
            whole = len(kind) == 1 or all(key(word) and not is_quoted(word.lstrip("@")) for word in kind)
            if whole and self.kinds.find(" ".join(kind)):
                return " ".join(kind), " ".join(name).strip(", ")
        return head, ""

    def identified(self, row: Row) -> Row:
        if row.name is not None:
            return row
        # As in "Adler (Leutnant)".
        given = next((role for role in row.roles if self.kinds.find(role) and not role_of(role)[0]), None)
        kind, name = self.parted(row.kind)
        if given and not self.kinds.find(kind):
            return replace(row, kind=given, name=row.kind, roles=[role for role in row.roles if role != given])
        return replace(row, kind=kind, name=name)

    def fields_own(self, row: Row) -> bool:
        return any(found in self.index.posts for found in self.kinds.find(self.identified(row).kind))

    def read_fact(self, word: str) -> Fields | None:
        if re.fullmatch("[0-9]{4}", word) and int(word) in WAR_YEARS:
            return {"year": int(word)}
        fact = labels("facts").one(word)
        if fact == "leaderless":
            return {fact: True}
        return {"stage": fact} if fact in ("campaign", "founding") else None

    def names_gear(self, name: str) -> bool:
        """Whether a name holds a word for gear, as it may where a line has no colon."""
        words = [word for part in items(name) for word in split(part, " ")]
        return any(self.goods.find(word) for word in [name, *items(name), *words[1:]] if not is_quoted(word))

    def member(self, outline: Outline, row: Row) -> Fields:
        typed_name, row = row.name is None, self.identified(row)
        name = row.name or ""
        if typed_name and not row.goods and self.names_gear(name):
            words = split(name, " ")
            start = next((n for n in range(len(words)) if self.begins_gear(" ".join(words[n:]))), len(words))
            name, row = " ".join(words[:start]), replace(row, goods=items(" ".join(words[start:])))
            outline.note(row.line, _("This line has no colon before its gear. Check how it was read."))
        member: Fields = {"profile": outline.resolve(row.line, row.kind, self.kinds), "gear": []}
        member |= {"name": unquoted(name)} if name else {}
        member |= {"notes": "\n".join(row.notes)} if row.notes else {}
        for word in goods_of(row, self.goods):
            if labels("roles").one(word) == "leader" and not self.goods.find(word):
                member["leader"] = True
            elif self.goods.find(word) or not is_nothing(word):
                found = outline.resolve(row.line, word, self.goods)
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
            raise NotAList(on_line(row.line, _("That is more than a member or a tile can hold.")))
        if len(member.get("name", "")) > MAX_NAME:
            raise NotAList(on_line(row.line, _("A name has at most 100 characters.")))
        return member | row.data

    def begins_gear(self, text: str) -> bool:
        first = "".join(items(text)[:1])
        return bool(self.goods.find(counted(first)[1]) or labels("fillers").one(text.partition(" ")[0]) == "and")

    def read(self, outline: Outline, content: Fields) -> Fields:
        men = [(row, dict(member)) for row in outline.rows for member in [self.member(outline, row)] * row.count]
        # A loader who has left the band must not be mistaken for someone else.
        ids = unused_ids(Warband.ID_PREFIX, {str(value) for row in outline.rows for value in row.data.values()})
        for _row, member in men:
            member.setdefault("id", next(ids))
        self.pair_crews(outline, men)
        for line, text in outline.said("player"):
            outline.note(line, _("“%(word)s” has no place in the list. It is left out.") % {"word": text[:80]})
        if not content.pop("leaderless", False) and not any(member.get("leader") for _row, member in men):
            self.promote(outline, men)
        return content | {"members": [member for _row, member in men]}

    def pair_crews(self, outline: Outline, men: list[tuple[Row, Fields]]) -> None:
        crewed = {item.id for item in self.catalogue.items if "crewed" in item.all_tags}
        members = [member for _row, member in men]
        for row, member in men:
            for role, value in map(role_of, row.roles):
                if role not in ("loader", "serves"):
                    continue
                if number := re.fullmatch(r"(?:#|n° ?)?([0-9]{1,3})", value):
                    others = members[int(number[1]) - 1 : int(number[1])]
                elif value:
                    others = [one for one in members if key(str(one.get("name", ""))) == key(unquoted(value))]
                else:
                    others = [
                        one
                        for one in members
                        if isinstance(one["gear"], list) and crewed & set(map(str, one["gear"])) and "loader" not in one
                    ]
                if len(others) != 1:
                    message = _("“%(word)s” does not point to exactly one member, so no loader is set.")
                    outline.note(row.line, message % {"word": (value or labels("roles").name(role))[:80]})
                elif role == "loader" and value:
                    member["loader"] = others[0]["id"]
                else:
                    others[0]["loader"] = member["id"]

    def promote(self, outline: Outline, men: list[tuple[Row, Fields]]) -> None:
        posts = [(self.index.posts.get(str(member["profile"])), row, member) for row, member in men]
        heroes = [(post, row, member) for post, row, member in posts if post and post.rank.may_lead]
        if heroes:
            ranks = self.catalogue.ranks
            post, row, member = min(heroes, key=lambda hero: (ranks.index(hero[0].rank), -hero[0].profile.price))
            member["leader"] = True
            values = {"name": member.get("name") or post.profile.name}
            outline.note(row.line, _("No leader is marked, so the senior hero leads: %(name)s.") % values)

    def facts(self, document: Warband) -> tuple[list[str], set[str]]:
        dated = document.year in WAR_YEARS
        facts = [str(document.year)] if dated else []
        if document.stage == "campaign":
            facts.append(labels("facts").name("campaign"))
        if document.members and not any(member.leader for member in document.members):
            facts.append(labels("facts").name("leaderless"))
        return facts, {"stage", "year"} if dated else {"stage"}

    def head(self, row: Row) -> str:
        if not row.name:
            return row.kind
        name = unquoted(row.name)
        plain = f"{row.kind} {name}"
        safe = quoted(name) == name and counted(plain)[1] == plain and not re.search(r"[0-9]", name)
        if safe and self.parted(plain) == (row.kind, name) and not self.names_gear(name):
            return plain
        return f"{row.kind} {compact(name)}"

    def good(self, found: str) -> str:
        return self.goods.spelling(found) if found in self.index.items else f"@{compact(found)}"

    def row(self, member: Member, comrades: tuple[Member, ...]) -> Row:
        member = member.but(
            gear=in_order(self.index, member.gear),
            found=in_order(self.index, member.found),
            skills=tuple(sorted(member.skills)),
        )
        written = ["id", "profile", "name", "leader", "gear", "formation_skill"]
        runs = ((self.good(found), len(list(copies))) for found, copies in groupby(member.gear))
        goods = [f"{count} × {word}" if count > 1 else word for word, count in runs]
        if all(skill in self.index.skills and self.goods.spelling(skill)[0] != "@" for skill in member.skills):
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
        post = self.index.posts.get(member.profile)
        if post and (free := [self.good(found) for found in post.free_gear if found not in member.gear]):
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
        return [self.row(member, document.members) for member in document.members]
