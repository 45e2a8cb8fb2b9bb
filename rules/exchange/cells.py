"""From a row of cells to a draft."""

import re
from itertools import permutations

from django.utils.translation import gettext as _

from rules.common.text import searchable
from rules.document import NotAList
from rules.exchange.clauses import drafts_of
from rules.exchange.dialect import AnyDialect, is_nothing, role_of
from rules.exchange.drafts import Draft, Figure, Good
from rules.exchange.outline import Cell, Line, Remark, on_line
from rules.exchange.syntax import EMPTY_SLOT, counted, in_points, is_quoted, items, last_group, split, tidy
from rules.exchange.tokens import Token, scan
from rules.exchange.vocabulary import number_words
from rules.exchange.words import key, labels, literal

NUMBER = re.compile(r"[x×]? ?([0-9]{1,6})(?:[.,]0+)? ?(?:[x×]|pts?\.?|points?)?", re.IGNORECASE)
LONGEST_PROFILE = 8


def number_in(cell: str) -> int | None:
    return int(match[1]) if (match := NUMBER.fullmatch(in_points(cell))) else number_words().get(searchable(cell))


def parted(head: str, dialect: AnyDialect) -> tuple[str, str] | None:
    """A profile, then a name, as Muster writes them. The longest profile wins."""
    words = split(head, " ")
    for length in range(min(len(words), LONGEST_PROFILE), 0, -1):
        kind = words[:length]
        whole = length == 1 or all(key(word) and not is_quoted(word.lstrip("@")) for word in kind)
        if whole and (dialect.kinds.find(" ".join(kind)) or is_quoted(kind[0])):
            return " ".join(kind), " ".join(words[length:])
    return None


def tokens_of(line: Line, dialect: AnyDialect) -> list[Token]:
    """Return a row's pieces and figures, for the check."""
    tokens = []
    for cell in line.cells:
        if cell.column == "points" and (price := number_in(cell.text)):
            tokens.append(Token("price", cell.text, 0, 0, value=price))
        elif cell.column in ("profile", "gear") or (cell.column == "ticks" and ticked(cell, line.number).goods):
            tokens += scan(cell.title if cell.column == "ticks" else in_points(cell.text), dialect.vocabulary)
    return tokens


def goods_in(cell: str, line: int, dialect: AnyDialect) -> Draft:
    """A name is tried whole before it is read word by word, since a house piece's may hold anything."""
    draft = Draft(line)
    for written in items(cell):
        item = written if dialect.goods.find(written) else in_points(written)
        count, word = (None, item) if dialect.goods.find(item) else counted(item)
        if (dialect.goods.find(word) or is_quoted(word)) and not item.endswith(f"({count})"):
            draft.goods.append(Good(word, line, None if word == item else count))
        elif is_nothing(item):
            draft.goods.append(Good(EMPTY_SLOT, line))
        else:
            draft.extend(drafts_of(scan(item, dialect.vocabulary), item, line, dialect, goods_only=True)[0])
    draft.more_lines = []
    return draft


def without_category(cells: list[Cell]) -> list[Cell]:
    """Where the Type column only says "Tile" or "Option", move the piece beside it to the column that this names."""
    heads = [cell for cell in cells if cell.column in ("profile", "name")]
    for category, piece in permutations(heads, 2) if len(heads) == 2 else ():
        column = labels("columns").one(category.text) if category.column == "profile" else None
        others = [cell for cell in cells if cell not in heads]
        if column in ("profile", "tile"):
            return [Cell("profile", piece.text), *others]
        if column in ("gear", "slots"):
            counts = [cell for cell in others if cell.column == "count"]
            copies = "".join(f"{number_in(cell.text) or cell.text} x " for cell in counts[:1])
            return [Cell("gear", copies + piece.text), *(cell for cell in others if cell not in counts)]
    return cells


def head_of(line: Line, dialect: AnyDialect) -> Draft:
    """With both Grade and Type, the profile is in whichever names one."""
    texts = [tidy(cell.text) for cell in line.cells if cell.column == "profile"]
    found = []
    for text in texts:
        if dialect.kinds.find(text) or literal(text) or is_quoted(text):
            found.append(Draft(line.number, text))
        elif labels("senses").one(text) != "heading" or len(texts) == 1:
            found.append(drafts_of(scan(text, dialect.vocabulary), text, line.number, dialect)[0])
            if not found[-1].kind:
                found[-1] = Draft(line.number, text)
    found.sort(key=lambda draft: (not dialect.is_own(draft.kind), not dialect.kinds.find(draft.kind)))
    for other in found[1:]:
        if dialect.kinds.find(other.kind) != dialect.kinds.find(found[0].kind):
            message = _("“%(word)s” has no place in the list. It is left out.") % {"word": other.kind[:80]}
            found[0].remarks.append(Remark(line.number, message))
    return found[0] if found else Draft(line.number)


def ticked(cell: Cell, line: int) -> Draft:
    """A cell under a weapon's name holds a tick, a count or a price."""
    number, answer = number_in(cell.text), labels("answers").one(cell.text)
    if answer == "no" or is_nothing(cell.text):
        return Draft(line)
    good = Good(cell.title, line, each=number is None)
    if number is not None and number > 1:
        good.figure = Figure(number, is_price=not cell.text.isdigit())
    elif number is None and answer is None and any(sign.isalnum() for sign in cell.text):
        values = {"word": cell.text[:80], "name": cell.title}
        good.remark = Remark(line, _("“%(word)s” is read as %(name)s.") % values)
    good.count = 1 if number == 1 else good.count
    return Draft(line, goods=[good])


def is_gear(cell: Cell, dialect: AnyDialect) -> bool:
    """Whatever its column is called."""
    draft = goods_in(cell.text, 0, dialect)
    return bool(draft.goods) and all(good.word == EMPTY_SLOT or dialect.goods.find(good.word) for good in draft.goods)


def unread_titles(line: Line, kind: str, dialect: AnyDialect) -> list[str]:
    """Of the unknown columns, those that hold neither gear nor the profile's own price."""
    prices = {dialect.price(found) for found in dialect.kinds.find(kind)}
    unknown = (cell for cell in line.cells if cell.column == "unknown")
    return [cell.title for cell in unknown if number_in(cell.text) not in prices and not is_gear(cell, dialect)]


def draft_of(line: Line, dialect: AnyDialect) -> Draft:
    draft, number = head_of(line, dialect), line.number
    for cell in line.cells:
        text = tidy(cell.text)
        if cell.column == "name":
            bare, roles = last_group(text, "(")
            if roles and all(role_of(role)[0] for role in items(roles[1:-1])):
                text, draft.roles = bare, draft.roles + items(roles[1:-1])
            names = split(text, rf"[,;&/]| (?:{'|'.join(labels('senses').names['and'].model_dump().values())}) ")
            several = len(names) > 1 and any(
                one.column == "count" and number_in(one.text) == len(names) for one in line.cells
            )
            draft.names = names if several else [text]
        elif cell.column == "gear" or (cell.column == "unknown" and is_gear(cell, dialect)):
            draft.extend(goods_in(cell.text, number, dialect))
        elif cell.column == "ticks":
            draft.extend(ticked(cell, number))
        elif cell.column == "roles":
            draft.roles += items(text)
        elif cell.column == "count":
            if (count := number_in(text)) is None:
                raise NotAList(on_line(number, _("“%(word)s” is not a quantity.") % {"word": text[:80]}))
            draft.count = count * (draft.count or 1)
        elif cell.column in ("leader", "loader", "player"):
            answer = labels("answers").one(text) if cell.column != "player" else None
            if answer != "no" and text != "-":
                draft.roles.append(cell.column if answer else f"{cell.column}: {text}")
    for given in (tidy(cell.text) for cell in line.cells if cell.column == "given-name"):
        draft.names[:1] = [" ".join([given, *draft.names[:1]])]
    if any(role_of(note) == ("leader", "") for note in line.notes):
        draft.roles.append("leader")
    draft.more_lines = []
    return draft
