"""Reads a block's tokens from left to right, as groups of men with their names and gear."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.outline import Remark
from rules.exchange.reader.forks import FORCED, LIKELY, PLAIN, Forks
from rules.exchange.reader.lines import MOST_MEN
from rules.exchange.reader.tokens import Is, Token, compiled, letters
from rules.exchange.words import key, labels

# A bare number beside gear is not taken for more copies than this to a man.
MOST_EACH = 3
LONGEST_UNKNOWN_GEAR = 3


@dataclass(eq=False)
class Good:
    token: Token
    count: int | None = None
    price: int | None = None
    # Said to be each man's.
    each: bool = False


@dataclass(eq=False)
class Group:
    """Men of one profile, or a tile. Its parts are some of those men, as in "two with rifles"."""

    line: int
    profile: Token | None = None
    count: int | None = None
    price: int | None = None
    names: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    goods: list[Good] = field(default_factory=list)
    parts: list["Group"] = field(default_factory=list)
    # A part goes on over the lines that are indented further than this.
    depth: int = 1000
    is_the_rest: bool = False

    @property
    def men(self) -> int:
        if self.count is not None:
            return max(self.count, len(self.names))
        return max(len(self.names), sum(part.men for part in self.parts), 1)


class ClauseReader:
    def __init__(self, tokens: list[Token], dialect: AnyDialect, forks: Forks, *, has_prices: bool) -> None:
        self.tokens, self.dialect, self.forks, self.has_prices = tokens, dialect, forks, has_prices
        self.shape, self.has_capitals = letters(tokens), any(token.is_capitalised for token in tokens)
        self.group = self.target = Group(tokens[0].line)
        self.groups = [self.group]
        self.remarks: list[Remark] = []
        # A count that waits for what it counts, the gear that a number would go with, and the line's indent.
        self.count: int | None = None
        self.last: Good | None = None
        self.depth = self.index = 0

    def read(self) -> list[Group]:
        for index, token in enumerate(self.tokens):
            self.index = index
            match token.type:
                case Is.NEW_LINE:
                    self.begin_line(token)
                case Is.COUNT | Is.REST:
                    self.read_count(token)
                case Is.PROFILE:
                    self.read_profile(token)
                case Is.GEAR | Is.NOTHING:
                    self.read_gear(token)
                case Is.GIVEN_NAME:
                    self.add_name(token)
                case Is.NAME | Is.UNKNOWN if self.is_an_unknown_tile():
                    self.read_profile(token)
                case Is.NAME | Is.UNKNOWN:
                    self.read_words(token)
                case Is.TIMES | Is.HEAD_COUNT:
                    self.read_times(token)
                case Is.FIGURE | Is.PRICE:
                    self.read_figure(token)
                case Is.ROLE:
                    self.read_role(token)
                case Is.ASIDE:
                    self.keep_as_note(token)
                case Is.EACH if self.follows("comma") and self.precedes("with"):
                    # As in "four, one with a grenade, all with rifles".
                    self.target = self.group
                case Is.EACH if not self.follows("[amount] [noise open]*"):
                    for good in self.target.goods:
                        good.each = True
                case Is.COMMA | Is.PLUS | Is.AND | Is.TOTAL:
                    self.last = None
        return self.groups

    def follows(self, pattern: str) -> bool:
        """Tell whether the tokens before this one end with a pattern."""
        return compiled(f"({pattern})$").search(self.shape[max(self.index - 30, 0) : self.index]) is not None

    def precedes(self, pattern: str) -> bool:
        """Tell whether the tokens after this one begin with a pattern."""
        return compiled(pattern).match(self.shape[self.index + 1 : self.index + 30]) is not None

    def take_count(self) -> int | None:
        count, self.count = self.count, None
        return count

    def say(self, token: Token, message: str, matches: tuple[str, ...] = ()) -> None:
        word = token.text.strip("()[] ")[:80]
        self.remarks.append(Remark(token.line, message % {"word": word}, token.text, matches))

    def doubt_name(self, token: Token) -> None:
        """Say that words are taken as a name. For a man with no gun, they may be one that Muster does not know."""
        goods = self.dialect.goods
        gear = (found for one in self.tokens if one.type == Is.GEAR for found in goods.find(one.word))
        guns = filter(self.dialect.is_main, goods.names)
        matches = () if any(map(self.dialect.is_main, gear)) else tuple(goods.matches(token.text, guns))
        self.say(token, _("“%(word)s” is taken as a name."), matches)

    def begin_line(self, token: Token) -> None:
        self.depth, self.last, self.count = token.value, None, None
        if token.value <= self.target.depth:
            self.target = self.group

    def begin_part(self, token: Token, count: int | None) -> None:
        self.target, self.last = Group(token.line, count=count, is_the_rest=token.type == Is.REST), None
        if self.follows("new_line [count noise and]*"):
            self.target.depth = self.depth
        self.group.parts.append(self.target)

    def read_count(self, token: Token) -> None:
        has_its_own = self.precedes("[noise men each]* [with nothing] | noise+ count noise* gear")
        # As in "4 Schützen (1 loader)". After "and", the loader is one more man.
        has_its_own |= self.group.men > 1 and self.precedes("noise* role") and not self.follows("[and plus]")
        if token.type == Is.COUNT and self.group.profile and has_its_own and self.are_more_men(token):
            self.begin_group(self.group.profile, token.value)
        elif token.type == Is.REST or (self.group.profile and has_its_own):
            self.begin_part(token, token.value or None)
        else:
            # As in "2 teams of 3".
            self.count = token.value * (self.count or 1)

    def are_more_men(self, token: Token) -> bool:
        """Tell whether "three with rifles" are added. They are some of the group, unless it is armed and too small."""
        if self.group.count is None or token.line != self.group.line:
            return False
        do_not_fit = token.value > self.group.count and bool(self.group.goods)
        return self.forks.pick((token, "more"), (do_not_fit, PLAIN), (not do_not_fit, FORCED))

    def read_profile(self, token: Token) -> None:
        group, find = self.group, self.dialect.kinds.find
        count = self.take_count()
        if group.profile is None:
            group.profile, group.count = token, group.count if count is None else count
            return
        is_same = find(token.word) == find(group.profile.word)
        is_added = count is not None or self.follows("[and plus] [noise name given_name]*")
        if is_same and self.follows("new_line [^new_line gear]*"):
            self.begin_part(token, count)
        elif is_same and not is_added and not group.goods:
            # As in "Lt. Morrison (Lieutenant)".
            return
        elif is_added or not self.dialect.NAMED or self.is_another_man(token):
            self.begin_group(token, count)

    def begin_group(self, profile: Token, count: int | None) -> None:
        self.group = self.target = Group(profile.line, profile, count)
        self.groups.append(self.group)
        self.last = None

    def read_role(self, token: Token) -> None:
        """Read a role. After a heavy weapon, "and loader" is another man."""
        dialect, profile = self.dialect, self.group.profile
        is_added = self.follows("[and plus] [count noise]*") and labels("roles").one(token.text) == "loader"
        gear = (found for good in self.group.goods for found in dialect.goods.find(good.token.word))
        is_added &= any(map(dialect.is_special, gear)) and not self.precedes("[colon noise]* profile")
        if profile and is_added and self.forks.pick(token, (True, PLAIN), (False, LIKELY)):
            self.begin_group(profile, self.take_count())
        self.target.roles.append(token.text)

    def is_another_man(self, token: Token) -> bool:
        """Tell whether a second profile is another man's. It may be his role, as in "Sgt Pike, sniper", or his rank."""
        group, dialect = self.group, self.dialect
        assert group.profile
        is_tied = token.in_brackets or token.line != group.line or self.follows("[profile name]")
        has_rank = all(map(dialect.needs_goods, dialect.kinds.find_own(group.profile.word)))
        is_one_man = is_tied or (has_rank and bool(group.names) and not group.goods)
        plain = "man" if not is_one_man else "role" if has_rank else "rank"
        are_two = not has_rank or self.precedes("name") or (bool(group.goods) and self.precedes("[^profile]* gear"))
        oddities = {"role": FORCED if are_two else LIKELY, "man": FORCED, "rank": FORCED} | {plain: PLAIN}
        way = self.forks.pick((token, "role"), *oddities.items())
        if way == "role":
            group.profile = token
        return way == "man"

    def read_gear(self, token: Token) -> None:
        before = self.tokens[self.index - 1]
        if self.follows("without noise*") or self.precedes("colon nothing") or self.is_before_a_nought():
            return
        if self.last and self.names_it_again(self.last, token):
            # The word with the fewest meanings says which weapon it is.
            self.last.token = min(self.last.token, token, key=lambda one: len(self.dialect.goods.find(one.word)))
            return
        if labels("possessives").find(before.text) and self.is_brought(token):
            return
        if self.target.goods and (self.follows("gear comma? maybe noise*") or self.is_beside_a_gun(token)):
            # As in "SMG or rifle", and "shotgun rifle", whose two words may name one gun.
            kept = self.forks.pick((token, "or"), ("both", PLAIN), ("first", LIKELY), ("second", LIKELY))
            self.target.goods[-1:] = [] if kept == "second" else self.target.goods[-1:]
            self.target.goods += [] if kept == "first" else [Good(token)]
        elif self.is_another_tile(token):
            self.begin_group(token, self.take_count())
        elif self.is_a_name(token):
            self.add_name(token)
        else:
            self.add_gear(token)

    def is_another_tile(self, token: Token) -> bool:
        """Tell whether an option's word opens another tile of that name. A tile left with too many options tells."""
        if not (self.group.profile and token.line == self.group.line and self.dialect.is_own(token.word)):
            return False
        has_options = self.precedes("[colon open plus] count? gear")
        return self.forks.pick((token, "tile"), (False, PLAIN), (True, LIKELY if has_options else FORCED))

    def is_beside_a_gun(self, token: Token) -> bool:
        guns = (self.dialect.goods.one(one.word) or "" for one in (self.tokens[self.index - 1], token))
        return self.follows("gear") and all(map(self.dialect.is_main, guns))

    def names_it_again(self, good: Good, token: Token) -> bool:
        """Tell whether two words name one weapon, as in "mitraillette Sten" and "LMG (MG42)"."""
        first, second = (set(self.dialect.goods.find(one.word)) for one in (good.token, token))
        return bool(first & second) and self.follows("gear open?") and key(good.token.text) != key(token.text)

    def is_before_a_nought(self) -> bool:
        return self.precedes("colon figure") and self.tokens[self.index + 2].value == 0

    def add_gear(self, token: Token) -> None:
        self.last = Good(token, self.take_count(), each=self.follows("each [^new_line profile]*"))
        self.target.goods.append(self.last)

    def is_brought(self, token: Token) -> bool:
        """Tell whether the tile brings it anyway, as in "Mariya and her T-34"."""
        goods = self.dialect.goods
        names = [token.text, *map(goods.name, goods.find(token.word))]
        return not self.dialect.contents(self.profile_word()).isdisjoint(map(key, names))

    def is_a_name(self, token: Token) -> bool:
        """Tell whether a gun's word is a man's name, as in "Sergeant Thompson: rifle"."""
        dialect = self.dialect
        is_placed = self.follows("profile name?") and token.is_capitalised and not self.target.goods
        if not (dialect.NAMED and is_placed) or key(token.text) in dialect.goods.tiers[0]:
            return False
        if self.precedes("(open role close)? (colon [^gear]* gear | with)"):
            return True
        found = dialect.goods.one(token.word) or ""
        later = (other for other in self.tokens[self.index + 1 :] if other.type == Is.GEAR)
        others = [dialect.goods.one(other.word) or "" for other in later]
        # Sergeant Colt has a rifle, Private Garand only a bayonet, and nobody two guns of one kind.
        odd = LIKELY if any(map(dialect.is_main, others)) else PLAIN
        odd = FORCED if any(dialect.excludes(found, other) for other in others) else odd
        return self.forks.pick((token, "name"), (False, odd), (True, PLAIN if odd else FORCED))

    def profile_word(self) -> str:
        """Return the group's profile, even if its names come first."""
        profile = self.group.profile or next((one for one in self.tokens if one.type == Is.PROFILE), None)
        return profile.text if profile else ""

    def is_several(self, group: Group) -> bool:
        return (group.count or 0) > 1 or self.dialect.is_plural(self.profile_word())

    def add_name(self, token: Token) -> None:
        """Add a name. It is more of the last one, as in "Adler, Hans", unless the group is of several men."""
        group = self.target
        group.count = self.take_count() if group.count is None else group.count
        is_listed = self.is_several(group) or self.follows("name and") or self.precedes("(comma name)* and name")
        if group.names and not (is_listed and self.follows("[comma and plus given_name]")):
            group.names[-1] += f" {token.text}"
        else:
            group.names.append(token.text)

    def is_an_unknown_tile(self) -> bool:
        """Tell whether words before the first tile have options of their own, or are listed as it is."""
        is_set_so = self.precedes("[open with colon plus] count? gear | [comma and plus] noise* count? profile")
        return is_set_so and not self.dialect.NAMED and self.group.profile is None

    def read_words(self, token: Token) -> None:
        """Read unknown words as a name, as a note, or as gear that Muster does not know."""
        # Where capitals tell nothing, any word before the colon may be a name.
        is_name = token.type == Is.NAME or (not self.has_capitals and self.precedes("[^gear new_line]* [colon with]"))
        group = self.group
        is_beside = group.profile is None or self.follows("profile ([times amount name stop] | open role close)?")
        is_in_head = self.follows("profile [^gear colon with new_line]*") and not self.target.goods
        opens_a_line = self.follows("new_line") and self.precedes("[^new_line]* gear | new_line | $")
        if self.opens_a_sentence(is_name=is_name) or key(token.text) in self.dialect.contents(self.profile_word()):
            return
        if is_name and opens_a_line and self.is_several(group) and not group.names:
            self.begin_part(token, None)
            self.add_name(token)
        elif is_beside or (is_name and is_in_head and self.dialect.NAMED):
            self.add_name(token)
            if self.dialect.NAMED and not self.is_surely_a_name(token, is_beside=is_beside):
                self.doubt_name(token)
        elif is_name and token.in_brackets and self.is_several(group) and not self.precedes("[^close]* gear"):
            self.add_name(token)
            self.doubt_name(token)
        elif token.in_brackets and is_in_head and not self.precedes("[^close]* gear"):
            self.target.roles.append(token.text)
        elif len(token.text.split()) > LONGEST_UNKNOWN_GEAR - (not is_name):
            self.keep_as_note(token)
        else:
            self.add_gear(token)

    def opens_a_sentence(self, *, is_name: bool) -> bool:
        """Tell whether words only lead up to a profile, as in "There will be a Leutnant". The check notes them."""
        count = next((token.value for token in self.tokens if token.type == Is.COUNT), 0)
        if self.index == 0 and count > 1 and self.precedes("[comma dash]? count profile"):
            # As in "Finally, six Schützen". Several men do not share a name.
            return True
        is_first = self.follows("stop chatter?") or (self.index == 0 and not is_name)
        return is_first and self.precedes("noise* [count noise] profile")

    def is_surely_a_name(self, token: Token, *, is_beside: bool) -> bool:
        # One name for several men may rather say something of them.
        if self.group.men != len(self.group.names) and not self.precedes("[comma and plus] name"):
            return False
        if not is_beside:
            return self.is_several(self.group) or self.precedes("comma? [with colon]")
        is_written_so = token.type == Is.NAME or not self.has_capitals
        return is_written_so and not self.precedes("colon count")

    def keep_as_note(self, token: Token) -> None:
        self.target.notes.append(token.text.strip("()[] "))
        self.say(token, _("“%(word)s” is kept as a note."))

    def read_times(self, token: Token) -> None:
        """Give "x3" to the gear before it, or to the men. Nobody has three bayonets, nor "2 grenades x3"."""
        good, group = self.last, self.target
        found = self.dialect.goods.one(good.token.word) if good else None
        ends_the_line = self.precedes("[open close amount equals colon dash]* (new_line | $)")
        is_of_men = token.type == Is.HEAD_COUNT or self.follows("gear close | price [open close]* | bar")
        if good and found and not is_of_men and ends_the_line and group.count is None and token.line == group.line:
            is_single = not self.dialect.stacks(found) or good.count is not None
            is_of_men = is_single or self.forks.pick((token, "men"), (False, PLAIN), (True, FORCED))
        counted = group if is_of_men or good is None else good
        counted.count = token.value * (1 if counted.count in (None, token.value) else counted.count or 0)

    def read_figure(self, token: Token) -> None:
        """Read a price, or a bare number that may instead count the gear or the men before it."""
        good, group = self.last, self.group
        priced = good or group
        priced.price = priced.price or token.value
        if token.type == Is.PRICE or not 0 < token.value <= MOST_MEN or group.profile is None:
            return
        if good is not None and good.count is None and (found := self.dialect.goods.one(good.token.word)):
            self.read_figure_of_gear(token, good, found)
        elif not group.goods and group.count is None and self.follows("profile [^amount new_line]*"):
            self.read_figure_of_profile(token, group.profile)

    def read_figure_of_profile(self, token: Token, profile: Token) -> None:
        if self.has_prices or self.group.names or self.precedes("close? times"):
            as_a_count, otherwise = FORCED, PLAIN
        elif self.follows("profile") and not self.dialect.is_plural(profile.text):
            # "Schütze 2" may be the second of them.
            as_a_count, otherwise = LIKELY, PLAIN
        else:
            is_his_price = token.value in map(self.dialect.price, self.dialect.kinds.find(profile.word))
            as_a_count, otherwise = PLAIN, LIKELY if is_his_price else FORCED
        self.group.count = self.forks.pick((token, "men"), (None, otherwise), (token.value, as_a_count))

    def read_figure_of_gear(self, token: Token, good: Good, found: str) -> None:
        dialect, group = self.dialect, self.group
        stacks, unit = dialect.stacks(found), dialect.price_of("", found, 1)
        is_price = self.has_prices or (token.value == unit and not stacks)
        ways = [("price", PLAIN)]
        if token.value <= group.men * (MOST_EACH if stacks else 1):
            ways = [("price", PLAIN if is_price else LIKELY), ("copies", FORCED if is_price else PLAIN)]
        # The 4 of "Schütze, rifle (4)" may count the men. One in a weapon's column has no text, and never does.
        may_be_men = group.count is None and token.line == group.line and dialect.NAMED and token.text
        if may_be_men and (self.follows("bar") or not is_price):
            ways.append(("men", LIKELY if self.follows("bar") else FORCED))
        if stacks and token.value == 2 * unit:
            ways.append(("two", LIKELY))
        way = self.forks.pick((token, "figure"), *ways)
        good.count = {"copies": token.value, "two": 2}.get(way)
        group.count = token.value if way == "men" else group.count
