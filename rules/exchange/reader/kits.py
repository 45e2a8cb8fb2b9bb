"""Deals a group's gear out to its men."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from rules.document import MAX_ENTRIES
from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import too_many_entries, too_many_goods
from rules.exchange.reader.clauses import Good, Group
from rules.exchange.reader.forks import FORCED, LIKELY, PLAIN, Forks
from rules.exchange.reader.lines import MOST_MEN
from rules.exchange.reader.tokens import Is, Token
from rules.exchange.words import labels

MOST_GUNS = 2 * MOST_MEN


class Piece(NamedTuple):
    token: Token
    # None for a word that is unknown or ambiguous.
    id: str | None


@dataclass
class Man:
    """A member or a tile."""

    profile: Piece
    # The group that he is of, then any of its parts.
    groups: list[Group]
    name: str = ""
    kit: list[Piece] = field(default_factory=list)
    # Which of several like teams he is in.
    team: int = 0


class Dealer:
    def __init__(self, dialect: AnyDialect, forks: Forks) -> None:
        self.dialect, self.forks = dialect, forks

    def id_of(self, good: Good) -> str:
        return self.dialect.goods.one(good.token.word) or ""

    def pick_id(self, token: Token, meanings: list[list[str]], stated: int | None) -> Piece:
        """Return what a word stands for. Among equals, it stays ambiguous unless the figures settle it."""
        ids = list(dict.fromkeys(found for tier in meanings for found in tier))
        prices = {found: self.dialect.price(found) or self.dialect.price_of("", found, 1) for found in ids}
        if priced := [found for found in ids if prices[found] == stated]:
            ids, meanings = priced, [priced]
        plain = meanings[0][0] if meanings and len(meanings[0]) == 1 else None
        others = ((found, LIKELY) for found in ids if found != plain)
        return Piece(token, self.forks.pick((token, "id"), (plain, PLAIN), *others))

    def pick_profile(self, group: Group) -> Piece:
        """Return a group's profile. One that was never written may be any of the faction's."""
        kinds, token = self.dialect.kinds, group.profile or Token(Is.PROFILE, "?", line=group.line)
        # A rank that several other factions have is none of them in particular.
        ids = kinds.find(token.word) if kinds.one(token.word) else kinds.find_own(token.word)
        if token.text or not kinds.own:
            return self.pick_id(token, [ids] if ids else [], group.price)
        # Each faction lists its officer first, and its rawest soldier last.
        likeliest = kinds.own[:1] if "leader" in map(labels("roles").one, group.roles) else kinds.find(token.word)[:1]
        first, *others = dict.fromkeys([*likeliest, *reversed(kinds.usual), *kinds.own])
        return Piece(token, self.forks.pick((token, "id"), (first, PLAIN), *((other, LIKELY) for other in others)))

    def split_by_guns(self, group: Group) -> None:
        """Make parts of "3 rifles and grenades, 2 SMGs", and of three men's "rifle, rifle, SMG"."""
        guns = [good for good in group.goods if self.dialect.is_main(self.id_of(good)) and not good.each]
        guns = guns[:MOST_GUNS]
        ids = list(map(self.id_of, guns))
        rivals = [
            gun for gun in guns if not gun.count and sum(self.dialect.excludes(self.id_of(gun), one) for one in ids) > 1
        ]
        are_listed = all(one.token.end + 1 != other.token.start for one, other in pairwise(rivals))
        if (
            len(rivals) == group.men > 1
            and are_listed
            and self.forks.pick((rivals[0].token, "one"), (True, PLAIN), (False, FORCED))
        ):
            for gun in rivals:
                gun.count = 1
        counts = [gun.count or 0 for gun in guns]
        if group.count is None and group.men == 1 and min(counts, default=0) > 0 and 1 < max(counts) <= MOST_GUNS:
            group.count = self.forks.pick((guns[0].token, "men"), (sum(counts), LIKELY), (None, FORCED))
        if counts == [1] and not group.parts:
            # "4 commandos with a Sten" have one each.
            return
        common, part = [], None
        for good in group.goods:
            if good in guns and 0 < (good.count or 0) < group.men:
                part = Group(good.token.line, count=good.count, goods=[replace(good, count=None)])
                group.parts.append(part)
            elif part and part.line == good.token.line and not good.each and self.is_of_the_part(good, group):
                part.goods.append(good)
            else:
                common.append(good)
        group.goods = common

    def is_of_the_part(self, good: Good, group: Group) -> bool:
        """Tell whether gear is only for those with the gun before it. A line for each gun leaves little doubt."""
        return self.forks.pick(good.token, (True, PLAIN), (False, LIKELY if good.token.line == group.line else FORCED))

    def pick_copies(self, good: Good, piece: Piece, group: Group, men: int) -> int:
        """Return how many copies the men have among them."""
        count, dialect, fork = good.count, self.dialect, (good.token, "copies")
        if count is not None and count > 1 and count == dialect.markers(piece.id or ""):
            # "Grenades x3" is one option, which brings three markers.
            count = self.forks.pick((good.token, "markers"), (1, PLAIN), (count, FORCED if good.price else LIKELY))
        if piece.id is None:
            # Its number may be a calibre.
            return men
        if men == 1 or good.each:
            return (1 if count is None else count) * men
        if count is None:
            return self.forks.pick(fork, (men, PLAIN), (1, FORCED))
        # Nobody has three rifles, so beside them "3 grenades" are the group's too.
        pools = any(
            (one.count or 0) > 1 and not dialect.stacks(self.id_of(one)) and not one.each for one in group.goods
        )
        if pools:
            return self.forks.pick(fork, (count, PLAIN if count % men == 0 else LIKELY), (count * men, FORCED))
        return self.forks.pick(fork, (count * men, PLAIN), (count, LIKELY if count % men == 0 else FORCED))

    def equip(self, men: list[Man], group: Group) -> None:
        """Give some men the names and the gear of a group or a part."""
        names = group.names * len(men) if len(group.names) == 1 else group.names
        for man, name in zip(men, names, strict=False):
            man.name = name
        own = {good.token for good in group.goods}
        for good in group.goods if men else ():
            meanings = self.dialect.meanings(men[0].profile.id or "", good.token.word)
            piece = self.pick_id(good.token, meanings, good.price)
            copies = self.pick_copies(good, piece, group, len(men))
            if copies + len(men[0].kit) * len(men) > MAX_ENTRIES * len(men):
                raise too_many_goods(good.token.line)
            for man in men[:copies] if self.dialect.is_main(piece.id or "") else ():
                self.put_down_gun(man, piece, own)
            for copy in range(copies):
                men[copy % len(men)].kit.append(piece)

    def put_down_gun(self, man: Man, new: Piece, own: set[Token]) -> None:
        """Take the group's gun from a man whose part has another. He may rather carry both."""
        dialect = self.dialect
        for old in [old for old in man.kit if old.token not in own and dialect.is_main(old.id or "")]:
            clash = dialect.excludes(new.id or "", old.id or "")
            if self.forks.pick((new.token, "instead"), (clash, PLAIN), (not clash, LIKELY)):
                man.kit.remove(old)

    def deal(self, group: Group) -> list[Man]:
        """Return a group's men. Its parts overlap only once everyone is in one."""
        self.split_by_guns(group)
        if group.men > MAX_ENTRIES:
            raise too_many_entries(group.line)
        profile = self.pick_profile(group)
        men, turn = [Man(profile, [group]) for _man in range(group.men)], 0
        self.equip(men, group)
        for part in sorted(group.parts, key=lambda part: part.is_the_rest) if men else ():
            size = max(len(men) - turn, 0) if part.is_the_rest else min(part.men, len(men))
            some = [men[(turn + place) % len(men)] for place in range(size)]
            self.equip(some, part)
            for man in some:
                man.groups.append(part)
            turn += size
        return men

    def lend(self, men: list[Man], tokens: list[Token]) -> None:
        """Give a heading's gear to each man who buys gear, unless he has it, or a gun in its place."""
        dialect = self.dialect
        for token in tokens:
            piece = Piece(token, dialect.goods.one(token.word))
            for man in men:
                is_armed = any(dialect.is_main(old.id or "") for old in man.kit)
                has_it = any(old.id == piece.id for old in man.kit) or (is_armed and dialect.is_main(piece.id or ""))
                if not has_it and (man.kit or dialect.needs_goods(man.profile.id or "")):
                    man.kit.append(piece)

    def deal_all(self, groups: list[Group], lent: list[Token]) -> list[Man]:
        """Return the men of a block. In "Hans and Fritz, rifles", the last one's gear may be everyone's."""
        dealt, last, find = [self.deal(group) for group in groups], groups[-1], self.dialect.kinds.find
        men = [man for own in dealt for man in own]
        bare = [man for man in men if not man.kit and self.dialect.needs_goods(man.profile.id or "")]
        if bare and len(groups) > 1 and last.goods and last.profile:
            are_alike = all([man.profile.id] == find(last.profile.word) for man in bare)
            is_shared = are_alike or all(good.each for good in last.goods)
            if self.forks.pick("shared", (is_shared, PLAIN), (not is_shared, FORCED if is_shared else LIKELY)):
                self.lend(bare, [good.token for good in last.goods])
        self.lend(men, lent)
        return men
