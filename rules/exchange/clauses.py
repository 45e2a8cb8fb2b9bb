"""From one line's tokens to the members or tiles that it names, or to the gear that it adds to the one above."""

from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.drafts import Draft, Figure, Good, Part
from rules.exchange.outline import Remark
from rules.exchange.syntax import EMPTY_SLOT
from rules.exchange.tokens import Token, is_good, is_kind
from rules.exchange.vocabulary import Meaning
from rules.exchange.words import Lexicon, key, labels

GRAMMAR = ("with", "and", "without", "nothing", "each", "rest", "ditto", "total")
DASHES = "-–—"
LONGEST_NAME, LONGEST_UNKNOWN_GOOD = 4, 3


def divides(token: Token) -> bool:
    return token.type == "mark" or token.sense == "and"


def as_word(token: Token) -> Token:
    return replace(token, type="word", meaning=Meaning(), corrected="")


def segments(tokens: list[Token]) -> list[list[Token]]:
    """A second profile after a separator begins another entry."""
    found: list[list[Token]] = [[]]
    has_kind = False
    for token, after in zip_longest(tokens, tokens[1:]):
        sure = not token.corrected or (bool(found[-1]) and found[-1][-1].type == "count")
        # Of a tile and an option of one name, only the tile has options.
        equipped = after is not None and after.sense == "with" and has_kind and divides(found[-1][-1])
        if is_kind(token) and has_kind and (equipped or (sure and not token.meaning.good)) and token.bracket is None:
            start = len(own := found[-1])
            while start and (own[start - 1].type == "count" or own[start - 1].sense == "noise"):
                start -= 1
            if start < len(own) or (divides(own[-1]) and not own[-1].is_mark(":")) or is_good(own[-1]):
                found[-1:] = [own[:start], own[start:]]
        has_kind = has_kind or (is_kind(token) and not token.corrected)
        found[-1].append(token)
    return found


def corrected(token: Token, lexicon: Lexicon, line: int) -> tuple[str, Remark | None]:
    """The word to look up, and for a near miss, what to say of it."""
    if not token.corrected:
        return token.text, None
    found = lexicon.find(token.corrected)
    if len(found) != 1:
        return token.text, None
    message = _("“%(word)s” is read as %(name)s.") % {"word": token.text[:80], "name": lexicon.name(found[0])}
    matches = dict.fromkeys([lexicon.name(found[0]), *lexicon.nearest(token.text)])
    return lexicon.spelling(found[0]), Remark(line, message, token.text, tuple(matches)[:3], minor=True)


class Clause:
    """Reads one entry's tokens. Its head runs up to the colon, "with" or bracket that opens its goods."""

    def __init__(self, tokens: list[Token], text: str, line: int, dialect: AnyDialect, *, goods_only: bool) -> None:
        self.text, self.line, self.dialect, self.goods_only = text, line, dialect, goods_only
        self.each = self.names_a_role = False
        self.part: Part | None = None
        self.draft, self.one_case = Draft(line), text.isupper() or text.islower()
        kinds = [] if goods_only else [token for token in tokens if is_kind(token)]
        self.kind = min(kinds, key=lambda token: bool(token.corrected), default=None)
        tokens = self.without_contents(self.without_comments(tokens))
        self.gear_brackets = {token.bracket for token in tokens if is_good(token) and token is not self.kind} - {None}
        self.opening = None if goods_only else self.opening_of(tokens)
        self.tokens = self.phrased([self.in_place(token, tokens) for token in tokens])

    def without_comments(self, tokens: list[Token]) -> list[Token]:
        """A remark in brackets buys nothing, whatever gear it mentions. It is kept as a note."""
        kept: list[Token] = []
        for bracket, group in groupby(tokens, lambda token: token.bracket):
            run = list(group)
            idle = sum(token.type == "word" and token.sense in ("", "chatter") and not token.cased for token in run)
            known = sum(token.type == "term" for token in run)
            is_a_make = kept and is_good(kept[-1]) and any(labels("makes").find(token.text) for token in run)
            if bracket is not None and (idle > max(known, 1) or is_a_make) and self.kind not in run:
                self.keep_as_note(self.text[run[0].start : run[-1].end].strip("()[] "))
                run = [token for token in run if token.sense == "leader"]
            kept += run
        return [token for before, token in zip([None, *kept], kept, strict=False) if not self.repeats(before, token)]

    def without_contents(self, tokens: list[Token]) -> list[Token]:
        """In "Mariya and her T-34", the tank is the one that her tile brings."""
        goods, kept = self.dialect.goods, tokens[:1]
        for before, token in pairwise(tokens):
            owned = is_good(token) and token is not self.kind and labels("possessives").find(before.text)
            contents = self.dialect.contents(self.kind.corrected or self.kind.text) if owned and self.kind else set()
            if not contents or contents.isdisjoint(map(key, [token.text, *map(goods.name, goods.find(token.text))])):
                kept.append(token)
        return kept

    def repeats(self, before: Token | None, token: Token) -> bool:
        """One weapon under two names, as in "mitraillette Sten"."""
        if before is None or not (is_good(before) and is_good(token)) or self.is_beside_kind(before):
            return False
        same = self.dialect.goods.find(before.corrected or before.text) == self.dialect.goods.find(token.text)
        return same and key(before.text) != key(token.text)

    def is_beside_kind(self, token: Token) -> bool:
        """And so may be a name."""
        return (
            self.kind is not None
            and token.cased
            and 0 < token.start - self.kind.end < 3
            and self.text[self.kind.end] != ":"
        )

    def keep_as_note(self, comment: str) -> None:
        self.draft.notes.append(comment)
        self.say(_("“%(word)s” is kept as a note."), comment)

    def opening_of(self, tokens: list[Token]) -> int | None:
        after = (token for token in tokens if self.kind is None or token.start > self.kind.start)
        for token in after:
            if token.is_mark(":") and self.is_before_a_price(token, tokens):
                return None
            if token.is_mark(":") or token.sense == "with" or token.bracket in self.gear_brackets:
                return token.start
            if self.kind is None and (token.is_mark(f"{DASHES}\t|") or (is_good(token) and not token.corrected)):
                return None if is_good(token) else token.start
        return None

    def is_before_a_price(self, colon: Token, tokens: list[Token]) -> bool:
        """Tell whether a colon only sets off the price, as in "Schütze, Kar98k : 18 pts"."""
        after = [token for token in tokens if token.start > colon.start and token.type != "mark"]
        return self.kind is not None and bool(after) and all(token.value or token.sense for token in after)

    def in_head(self, token: Token) -> bool:
        return self.opening is not None and token.start < self.opening

    def in_place(self, token: Token, tokens: list[Token]) -> Token:
        """A known word can be a name, as Sergeant Thompson's is."""
        if token is self.kind or token.type not in ("term", "word"):
            return token
        if token.type == "word":
            plain = token.sense in ("with", "and") or not (token.cased and self.dialect.NAMED) or token is tokens[0]
            return token if plain or token.sense in ("heading", "total") else as_word(token)
        if not token.meaning.good:
            repeats = self.kind and self.dialect.kinds.find(token.text) == self.dialect.kinds.find(self.kind.text)
            if token.corrected or self.goods_only:
                return as_word(token)
            if not repeats:
                self.draft.other_kinds.append(token.text)
                self.names_a_role = not any(is_good(one) for one in tokens if one.start < token.start)
            return replace(token, type="word", meaning=Meaning(sense="noise"))
        is_its_name = key(token.text) in self.dialect.goods.tiers[0]
        named = self.dialect.NAMED and token.cased and self.in_head(token) and token.bracket is None
        return as_word(token) if named and not is_its_name else token

    def phrased(self, tokens: list[Token]) -> list[Token]:
        """Joins unknown words that follow one another, without the little words around them."""
        idle = ("noise", "heading") if self.kind else ("noise",)
        phrases = []
        for is_word, group in groupby(tokens, lambda token: token.type == "word" and token.sense not in GRAMMAR):
            run = list(group)
            while is_word and run and run[-1].sense in idle:
                run.pop()
            while is_word and run and run[0].sense in idle and not labels("particles").find(run[0].text):
                run.pop(0)
            if is_word and run:
                start, end = run[0].start, run[-1].end
                run = [Token("word", self.text[start:end], start, end, bracket=run[0].bracket)]
            phrases += run
        return phrases

    def say(self, message: str, word: str) -> None:
        self.draft.remarks.append(Remark(self.line, message % {"word": word[:80]}))

    def read(self) -> Draft:
        draft, count, negated = self.draft, None, False
        # What a number would now go with.
        last: Draft | Good | None = None
        names, asides = list[Token](), list[Token]()
        for index, token in enumerate(self.tokens):
            if self.opens_a_part(index):
                self.part, last = Part(token.value if token.type == "count" else None, (self.line, token.start)), None
            elif token.type == "count":
                # As in "2 teams of 3".
                count = token.value * (count if count and not draft.kind and not draft.goods else 1)
            elif token.type in ("times", "price", "figure", "men"):
                self.attach(index, last)
            elif token.type == "role":
                draft.roles.append(token.text)
            elif token.sense in ("without", "each", "total"):
                negated, last = token.sense == "without", None if token.sense == "total" else last
                is_of_a_price = any(one.type in ("price", "figure") for one in self.tokens[max(index - 2, 0) : index])
                self.each |= token.sense == "each" and not is_of_a_price
            elif token.sense == "nothing" or self.is_empty_slot(index):
                draft.goods.append(Good(EMPTY_SLOT, self.line))
            elif token.is_mark(",;+&") or token.sense == "and":
                last = last if last is draft and not draft.goods and draft.figure is None else None
            elif token.type not in ("term", "word") or token.sense:
                continue
            elif token is self.kind:
                draft.kind, remark = corrected(token, self.dialect.kinds, self.line)
                draft.remarks += filter(None, [remark])
                draft.count, count, last = draft.count if count is None else count, None, draft
            elif negated and is_good(token):
                negated = False
            elif (
                token.type == "word"
                and token.bracket is not None
                and token.bracket not in self.gear_brackets
                and not draft.goods
                and not self.goods_only
            ):
                asides.append(token)
            elif token.type == "word" and self.is_name(index, names):
                names.append(token)
                draft.count, count, last = draft.count if count is None else count, None, draft
            else:
                last, count = self.add_good(index, count), None
        for good in draft.goods:
            good.each = self.each
        sizes = [part.size for part in draft.parts]
        if sizes and all(sizes) and draft.count is None and not draft.figure and (self.kind or draft.goods[0].part):
            draft.count = sum(filter(None, sizes))
        self.name(names, asides)
        if self.names_a_role and self.dialect.needs_goods(self.dialect.kinds.one(draft.kind) or ""):
            # In "Cpl Jones (medic)", the rank is only a manner of speaking.
            draft.kind, draft.other_kinds[0] = draft.other_kinds[0], draft.kind
        return draft

    def opens_a_part(self, index: int) -> bool:
        """As "one with" and "the rest with" do."""
        token, after = self.tokens[index], self.tokens[index + 1 : index + 2]
        if self.goods_only or not after or (self.kind and not self.draft.kind):
            return False
        return token.sense == "rest" or (token.type == "count" and after[0].sense == "with")

    def is_empty_slot(self, index: int) -> bool:
        before, after = self.tokens[index - 1], self.tokens[index + 1 : index + 2]
        alone = before.is_mark(",;:") if index else len(self.tokens) == 1 or self.goods_only
        return self.tokens[index].is_mark(DASHES) and alone and all(token.is_mark(",;[") for token in after)

    def attach(self, index: int, last: Draft | Good | None) -> None:
        """Give a number to the piece before it."""
        token = self.tokens[index]
        if token.type in ("times", "men"):
            owner = self.draft if last is None or self.counts_the_men(index, last) else last
            owner.count = token.value * (1 if owner.count in (None, token.value) else owner.count or 0)
            if isinstance(owner, Good):
                owner.count_follows = True
        elif last is not None and last.figure is None:
            is_set_off = token.bracket is not None or self.tokens[index - 1].type == "mark"
            last.figure = Figure(token.value, token.type == "price", is_set_off)

    def counts_the_men(self, index: int, last: Draft | Good) -> bool:
        """Tell whether a count after gear is of the men. Nobody has three bayonets, nor "2 grenades x3"."""
        found = self.dialect.goods.one(last.word) if isinstance(last, Good) else None
        if self.tokens[index].type == "men" or not (found and self.kind and self.draft.count is None):
            return self.tokens[index].type == "men"
        is_last = all(one.is_mark(")]") for one in self.tokens[index + 1 :])
        is_single = not self.dialect.stacks(found) or last.count is not None
        return is_last and is_single

    def is_name(self, index: int, names: list[Token]) -> bool:
        token, before, later = self.tokens[index], self.tokens[:index], self.tokens[index + 1 :]
        if self.draft.goods and not (self.kind and token.start < self.kind.start):
            return False
        if self.kind is None or token.start < self.kind.start or self.in_head(token):
            return self.kind is not None or self.in_head(token)
        if self.opening is not None:
            return False
        since = [one for one in before if one.start > self.kind.start and one.bracket is None]
        if not any(map(divides, since)):
            return True
        if not (token.cased or self.one_case) or not self.dialect.NAMED:
            return False
        if names:
            listed = any(one.sense == "and" or one.is_mark("&") for one in (*before[-1:], *later[:3]))
            listed |= self.draft.count is None and self.dialect.is_plural(self.kind.text)
            return len(names) < (self.draft.count or 0) or (listed and token.cased)
        if token.cased and (any(map(is_good, later)) or before[-1].is_mark(f"{DASHES}\t")):
            self.say(_("“%(word)s” is taken as a name."), token.text)
            return True
        return False

    def add_good(self, index: int, count: int | None) -> Good | None:
        token = self.tokens[index]
        if token.type == "word" and len(token.text.split()) > (LONGEST_UNKNOWN_GOOD if token.cased else 2):
            self.keep_as_note(token.text)
            return None
        word, remark = corrected(token, self.dialect.goods, self.line)
        good = Good(word, self.line, count, part=self.part, remark=remark)
        beside = self.kind is not None and index and self.tokens[index - 1].type in ("term", "word")
        if (
            self.dialect.NAMED
            and beside
            and token.cased
            and not self.draft.goods
            and count is None
            and not self.tokens[index - 1].sense
        ):
            good.or_name = "" if key(token.text) in self.dialect.goods.tiers[0] else token.text
        self.draft.goods.append(good)
        return good

    def name(self, names: list[Token], asides: list[Token]) -> None:
        draft, contents = self.draft, self.dialect.contents(self.draft.kind)
        names, asides = ([token for token in some if key(token.text) not in contents] for some in (names, asides))
        if self.dialect.NAMED and asides and not names and all(one.cased for one in asides):
            if len(asides) == 1 or len(asides) != (draft.count or len(asides)):
                self.say(_("“%(word)s” is taken as a name."), asides[0].text)
            names, asides = asides, []
        draft.roles += [token.text for token in asides]
        joined = any(
            token.sense == "and" or token.is_mark("&")
            for token in self.tokens
            if names and names[0].start < token.start < names[-1].start
        )
        is_pair = draft.count == 2 or self.dialect.is_plural(draft.kind)
        if len(names) == 2 and not joined and not is_pair and names[0].bracket is None:
            # As in "Adler, Hans", or a name on each side of the profile.
            draft.names = [f"{names[0].text} {names[1].text}"]
            self.say(_("“%(word)s” is taken as a name."), draft.names[0])
            return
        draft.names = [token.text for token in names]
        for text in draft.names if self.kind and self.dialect.NAMED else ():
            words = [word for word in text.split() if not labels("particles").find(word)]
            odd = (
                len(words) > 2 if self.one_case else len(words) > LONGEST_NAME or any(word.islower() for word in words)
            )
            if (odd and text[0] not in '"“«') or len(names) < draft.men:
                self.say(_("“%(word)s” is taken as a name."), text)


def drafts_of(
    tokens: list[Token], text: str, line: int, dialect: AnyDialect, *, goods_only: bool = False
) -> list[Draft]:
    """A draft with no `kind` holds goods or names for some other line."""
    parts = [tokens] if goods_only else segments(tokens)
    drafts = [Clause(part, text, line, dialect, goods_only=goods_only).read() for part in parts]
    for part, draft in zip(parts, drafts[1:], strict=False):
        is_added = part[-1].sense == "and" or part[-1].is_mark("&+;")
        draft.may_be_a_role = dialect.NAMED and draft.count is None and not draft.names and not is_added
    return drafts
