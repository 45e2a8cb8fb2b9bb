"""What a heading or a label says of the men after it: "Rifles:", "Bazooka team:", "2 squads, each:"."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from rules.exchange.dialect import AnyDialect
from rules.exchange.drafts import Draft, Good
from rules.exchange.outline import Line, Outline
from rules.exchange.tokens import Token, is_good, is_kind
from rules.exchange.words import key, labels

# "Squad (x5)" counts its men.
MOST_TEAMS = 4


def names_a_team(token: Token) -> bool:
    return token.type == "word" and bool(labels("teams").find(token.text))


def multiplier(label: list[Token]) -> Token | None:
    numbers = (token for token in label if token.type in ("count", "times") and 1 < token.value <= MOST_TEAMS)
    return next(numbers, None) if any(map(names_a_team, label)) else None


def without_multiplier(label: list[Token]) -> list[Token]:
    number = multiplier(label)
    return [token for token in label if token is not number]


def split_label(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Takes "Rifle team:" from before its members. A role, a price or a count of men in it stays with them."""
    kinds = [index for index, token in enumerate(tokens) if is_kind(token)]
    colon = next((index for index in range(kinds[0] if kinds else 0) if tokens[index].is_mark(":")), 0)
    label = tokens[:colon]
    is_gear = len(kinds) > 1 and all(is_good(token) or token.sense in ("with", "noise", "and") for token in label)
    if not label or not (is_gear or any(token.sense == "heading" for token in label)):
        return [], tokens
    theirs = (token for token in without_multiplier(label) if token.type in ("role", "price", "times", "count"))
    return label, [*theirs, *tokens[colon + 1 :]]


@dataclass
class Team:
    line: Line
    # How many drafts stand above its first.
    start: int
    goods: list[Good]
    # "Bazooka team" has one bazooka, but under "Rifles" each man has his own.
    is_named: bool
    number: Token | None
    # As in "2 squads, each:", where 2 can count nothing else.
    surely_repeats: bool

    @classmethod
    def of(cls, label: list[Token], line: Line, start: int) -> Self:
        words = {key(token.text): token.text for token in label if is_good(token) and not token.corrected}
        return cls(
            line,
            start,
            goods=[Good(word, line.number) for word in words.values()],
            is_named=any(token.sense == "heading" for token in label),
            number=multiplier(label),
            surely_repeats=any(token.sense == "each" or key(token.text) in ("of", "de") for token in label),
        )

    def ends_before(self, line: Line) -> bool:
        return line.depth <= self.line.depth if self.line.leads else line.stands_apart

    def equip(self, members: list[Draft], dialect: AnyDialect, outline: Outline) -> None:
        kits = [(one, {found for good in one.goods for found in dialect.goods.find(good.word)}) for one in members]
        fighters = [(one, kit) for one, kit in kits if dialect.needs_goods(dialect.kinds.one(one.kind) or "")]
        for good in self.goods:
            found = dialect.goods.one(good.word) or good.word
            if not members:
                outline.misplaced(self.line.number, good.word)
            elif not self.is_named:
                for member, kit in fighters:
                    if not any(own == found or dialect.excludes(own, found) for own in kit):
                        member.goods.append(good)
            elif all(kit.isdisjoint(dialect.goods.find(good.word)) for _member, kit in kits):
                bare = [member for member, kit in fighters if not any(map(dialect.is_main, kit))]
                (bearer := (bare or members)[0]).goods.append(good)
                if sum(member.men for member in bare) != 1:
                    message = _("“%(word)s” is only in the team’s name. Muster gives it to: %(kind)s.")
                    outline.note(self.line.number, message % {"word": good.word[:80], "kind": bearer.kind[:80]})

    def repeats(self, members: list[Draft], outline: Outline) -> list[Draft]:
        """The men of the other teams like it."""
        if self.number is None or not members:
            return []
        teams, men = self.number.value, sum(member.men for member in members)
        # "Squad x2" may count its men, and "2 squads:" the entries that follow.
        if teams == (men if self.number.type == "times" else len(members)) and not self.surely_repeats:
            message = _("This is counted once, though it could mean %(count)s such teams.")
            outline.note(self.line.number, message % {"count": teams})
            return []
        message = _("This team is counted %(count)s times, which makes %(men)s men.")
        outline.note(self.line.number, message % {"count": teams, "men": men * teams})
        return [member.again(member.line) for _team in range(teams - 1) for member in members]
