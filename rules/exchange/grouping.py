"""Keeps together the lines that belong together: gear under its man, a group under its heading."""

from dataclasses import dataclass, field, replace
from itertools import product

from django.utils.translation import gettext as _

from rules.document import MAX_ENTRIES
from rules.exchange.check import Total
from rules.exchange.dialect import AnyDialect
from rules.exchange.drafts import Draft
from rules.exchange.outline import Line, Outline, Remark, too_many_entries, too_many_goods
from rules.exchange.teams import Team


@dataclass
class Group:
    """An entry, and those under it if it turns out to be their heading."""

    draft: Draft
    line: Line
    members: list[tuple[Draft, Line]] = field(default_factory=list)

    def admit(self, draft: Draft, line: Line) -> None:
        draft.notes, draft.data = draft.notes + line.notes, line.data
        if draft.count is None and draft.is_the_rest:
            draft.count = max(self.draft.men - sum(member.men for member, _line in self.members), 1)
        if not draft.kind and not self.line.text.islower():
            message = _("“%(word)s” is taken as a name.")
            draft.remarks += [Remark(line.number, message % {"word": one[:80]}) for one in draft.names if one.islower()]
        self.members.append((replace(draft, kind=self.draft.kind), line))


class Grouping:
    def __init__(self, outline: Outline, dialect: AnyDialect) -> None:
        self.outline, self.dialect = outline, dialect
        self.drafts: list[Draft] = []
        self.totals: list[Total] = []
        self.open: Group | None = None
        self.team: Team | None = None
        self.last_team: list[Draft] = []
        # Lines that are a signature if no entry follows them.
        self.closing: list[Line] | None = None
        self.below_total = False
        self.name_to_come = ""
        self.roles_to_come: list[str] = []
        # The lines such as "Everyone has a bayonet".
        self.for_all: list[Draft] = []

    @property
    def begun(self) -> bool:
        return bool(self.drafts or self.open)

    def leave_out(self, line: Line) -> None:
        self.outline.pass_over(line.number)
        self.outline.left_out(line.number, line.text, self.dialect.terms)

    def give_to_all(self, draft: Draft, line: Line) -> bool:
        """Takes "All Schützen have rifles", if there are some above."""
        above = [*self.drafts, *([self.open.draft] if self.open else [])]
        find = self.dialect.kinds.find
        alike = [one for one in above if draft.kind and find(one.kind) == find(draft.kind)]
        for one in alike:
            one.extend(replace(draft, goods=[replace(good) for good in draft.goods]))
        return bool(alike)

    def arm_everyone(self) -> None:
        """Give what is for everyone to each man who buys gear, unless he has it or another gun in its place."""
        dialect = self.dialect
        for draft, man in product(self.for_all, self.drafts):
            own = {dialect.goods.one(good.word) or good.word for good in man.goods}
            found = ((good, dialect.goods.one(good.word) or good.word) for good in draft.goods)
            goods = [good for good, new in found if not any(new == old or dialect.excludes(new, old) for old in own)]
            if goods and (own or dialect.needs_goods(dialect.kinds.one(man.kind) or "")):
                man.extend(replace(draft, goods=goods))

    def give_to_named(self, draft: Draft) -> bool:
        """Takes "A knife for Odette", if she has a line of her own above."""
        above = [one for one in (*self.drafts, *([self.open.draft] if self.open else [])) if one.men == 1]
        name = draft.goods[-1] if len(draft.goods) > 1 and not (draft.kind or draft.names) else None
        if name is None or self.dialect.goods.find(name.word):
            return False
        if len(called := [one for one in above if any(name.word in (own, *own.split()) for own in one.names)]) != 1:
            return False
        *goods, last = draft.goods[:-1]
        called[0].extend(replace(draft, goods=[*goods, replace(last, figure=last.figure or name.figure)]))
        return True

    def is_member_of(self, group: Group, draft: Draft, line: Line) -> bool:
        head, deeper = group.draft, line.depth > group.line.depth
        bare = not head.goods and (group.line.announces or deeper)
        if not self.dialect.NAMED or head.names or not (bare or (deeper and head.men > 1)):
            return False
        if group.members and group.members[0][1].depth > line.depth:
            return False
        if draft.kind:
            return self.dialect.kinds.find(draft.kind) == self.dialect.kinds.find(head.kind)
        return bool(draft.goods) and (bool(draft.names) or draft.count is not None or draft.is_the_rest)

    def begin(self, draft: Draft, line: Line) -> None:
        self.close()
        if self.team and self.drafts[self.team.start :] and line is not self.team.line and self.team.ends_before(line):
            self.end_team()
        for stray in self.closing or ():
            self.leave_out(stray)
        if self.name_to_come and not draft.names:
            draft.names = [self.name_to_come]
        draft.notes, draft.data = draft.notes + line.notes, draft.data | line.data
        draft.roles += self.roles_to_come
        self.below_total = False
        self.open, self.closing, self.name_to_come, self.roles_to_come = Group(draft, line), None, "", []

    def extend(self, draft: Draft, line: Line) -> None:
        assert self.open
        draft.notes, draft.data = draft.notes + line.notes, line.data
        target, its_line = (self.open.members or [(self.open.draft, line)])[-1]
        if self.open.members and self.open.line.depth < line.depth <= its_line.depth:
            target = self.open.draft
        target.extend(draft)
        if len(target.goods) > MAX_ENTRIES:
            raise too_many_goods(line.number)

    def close(self) -> None:
        group, self.open = self.open, None
        if group is None:
            return
        head, members = group.draft, [draft for draft, _line in group.members]
        if members:
            self.share_out(head, members)
        else:
            self.find_names(head)
            self.add([head])

    def reopen(self) -> None:
        """Let the last entry take more gear, though a heading or a total has closed it."""
        if self.open is None and self.drafts:
            draft = self.drafts.pop()
            self.open = Group(draft, Line(draft.line, ""))

    def end_team(self) -> None:
        self.close()
        team, self.team = self.team, None
        if team is None:
            return
        members = self.drafts[team.start :]
        team.equip(members, self.dialect, self.outline)
        self.last_team = members or self.last_team
        if others := team.repeats(members, self.outline):
            self.add(others)

    def repeat(self, line: Line, *, team: bool) -> None:
        """For "same": the last team again, or all who are on the line above."""
        if team:
            self.end_team()
        self.close()
        alike = [draft for draft in self.drafts if draft.line == self.drafts[-1].line]
        self.add([draft.again(line.number) for draft in (self.last_team if team else []) or alike])

    def add(self, drafts: list[Draft]) -> None:
        self.drafts += drafts
        if sum(draft.men or 1 for draft in self.drafts) > MAX_ENTRIES:
            raise too_many_entries(drafts[0].line)

    def find_names(self, draft: Draft) -> None:
        """As many unknown words with capitals as there are men are their names."""
        unknown = [good for good in draft.goods if good.word[0].isupper() and not self.dialect.goods.find(good.word)]
        if self.dialect.NAMED and not draft.names and len(unknown) == draft.men > 1:
            draft.names = [good.word for good in unknown]
            draft.goods = [good for good in draft.goods if good not in unknown]

    def share_out(self, head: Draft, members: list[Draft]) -> None:
        """A heading gives its profile and its gear to those under it. It may count more men than it goes on to list."""
        listed = sum(member.men for member in members)
        for member in members:
            member.goods[:0] = [replace(good) for good in head.goods]
            member.more_lines += [head.line, *head.more_lines]
        if head.men > listed:
            members = [*members, replace(head, count=head.men - listed, figure=None)]
        else:
            for number in (head.line, *head.more_lines):
                self.outline.gloss(number, _("Heading"))
            members[0].remarks += head.remarks
        self.add(members)
