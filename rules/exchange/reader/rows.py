"""Turns a table's row into the tokens that a line of text would have."""

import re

from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.cells import number_in
from rules.exchange.dialect import AnyDialect, is_nothing, role_of
from rules.exchange.outline import Outline, on_line
from rules.exchange.reader.lines import Cell, Line
from rules.exchange.reader.scanning import scan
from rules.exchange.reader.table_header import MAY_SAY_WHO
from rules.exchange.reader.tokens import AMOUNTS, PIECES, Is, Token, find, of_type
from rules.exchange.syntax import in_points, is_quoted, items, last_group, split, tidy
from rules.exchange.words import labels


def is_a_category(cell: Cell) -> bool:
    """Tell whether a Type column or a Role column only says "Hero", "Model" or "Option"."""
    is_a_type = cell.column == "profile" or (cell.column == "roles" and not role_of(cell.text)[0])
    return is_a_type and bool(labels("columns").one(cell.text) or labels("senses").one(cell.text))


def with_a_profile(cells: list[Cell], dialect: AnyDialect) -> list[Cell]:
    """Return a row's cells without its category. If that leaves no profile, a cell that names a piece serves."""
    kept = [cell for cell in cells if dialect.kinds.find(cell.text) or not is_a_category(cell)]
    if any(cell.column == "profile" for cell in kept):
        return kept
    for cell in (cell for cell in kept if cell.column in MAY_SAY_WHO):
        if dialect.kinds.find(cell.text) or (kept != cells and dialect.goods.find(cell.text)):
            return [Cell("profile", cell.text), *(other for other in kept if other is not cell)]
    return cells


def head_tokens(line: Line, dialect: AnyDialect, outline: Outline) -> list[Token]:
    """Return who the row is. With both Grade and Type, his profile is in whichever names one."""
    texts = [tidy(cell.text) for cell in line.cells if cell.column == "profile"]
    tokens: list[Token] = []
    for text in sorted(texts, key=lambda text: not dialect.is_own(text)):
        # A cell is tried whole first, since a house piece's name may hold anything.
        own = [] if dialect.kinds.find(text) or is_quoted(text) else scan(text, dialect.vocabulary)
        if not tokens:
            tokens = own if of_type(own, *PIECES) else [Token(Is.PROFILE, text)]
        elif dialect.kinds.find(text):
            tokens.append(Token(Is.PROFILE, text))
        else:
            outline.misplaced(line.number, text)
    return tokens


def name_tokens(line: Line, dialect: AnyDialect, count: int | None, *, has_profile: bool) -> list[Token]:
    """Return a row's names and the roles beside them. The Name column may hold the profile."""
    parts = (cell.text for column in ("given-name", "name") for cell in line.cells if cell.column == column)
    text = tidy(" ".join(parts))
    if not has_profile and of_type(tokens := scan(text, dialect.vocabulary), Is.PROFILE):
        return tokens
    bare, brackets = last_group(text, "(")
    roles = items(brackets[1:-1])
    if not all(role_of(role)[0] for role in roles):
        bare, roles = text, []
    names = split(bare, "[,;&/]| (?:and|et) ")
    names = names if len(names) == count else [bare]
    return [Token(Is.GIVEN_NAME, name) for name in names if name] + [Token(Is.ROLE, role) for role in roles]


def gear_tokens(text: str, dialect: AnyDialect) -> list[Token]:
    tokens = []
    for item in items(text):
        is_whole = dialect.goods.find(item) or is_quoted(item)
        own = [Token(Is.GEAR, item)] if is_whole else scan(in_points(item), dialect.vocabulary)
        has_a_meaning = find(own, "[piece word role nothing ditto number aside]")
        tokens += [Token(Is.COMMA), *(own if has_a_meaning else [Token(Is.UNKNOWN, item)])]
    for token in of_type(tokens, Is.PROFILE):
        token.type = Is.GEAR if dialect.goods.find(token.word) else Is.UNKNOWN
    return tokens


def tick_tokens(cell: Cell) -> list[Token]:
    """Read a cell under a weapon's name, which holds a tick, a count or a price."""
    number, answer = number_in(cell.text), labels("answers").one(cell.text)
    if answer == "no" or is_nothing(cell.text):
        return []
    if number is not None:
        figure = Is.TIMES if number == 1 or "x" in cell.text else Is.FIGURE if cell.text.isdigit() else Is.PRICE
        return [Token(Is.GEAR, cell.title), Token(figure, value=number, in_brackets=True), Token(Is.COMMA)]
    is_tick = answer or not any(map(str.isalnum, cell.text))
    return [Token(Is.GEAR, cell.title) if is_tick else Token(Is.GEAR, cell.text, corrected=cell.title), Token(Is.COMMA)]


def cell_tokens(cell: Cell, dialect: AnyDialect) -> list[Token]:
    """Return the gear, the roles or the price in a cell. An unknown column is read only if it holds gear."""
    text = tidy(cell.text)
    answer = labels("answers").one(text) if cell.column != "player" else None
    match cell.column:
        case "gear":
            return gear_tokens(cell.text, dialect)
        case "unknown" if find(tokens := gear_tokens(cell.text, dialect), "^(comma count? [gear nothing] times?)+$"):
            return tokens
        case "ticks":
            return tick_tokens(cell)
        case "roles":
            return [Token(Is.ROLE, role) for role in items(text)]
        case "leader" | "loader" | "player" if answer != "no" and text != "-":
            return [Token(Is.ROLE, cell.column if answer else f"{cell.column}: {text}")]
        case "points" if price := number_in(text):
            return [Token(Is.BAR), Token(Is.PRICE, text, value=price)]
        case "points":
            return [Token(Is.BAR), *of_type(scan(in_points(text), dialect.vocabulary), *AMOUNTS, *PIECES)]
    return []


def read_count(line: Line) -> int | None:
    count = None
    for cell in (cell for cell in line.cells if cell.column == "count"):
        if (number := number_in(cell.text)) is None:
            raise NotAList(on_line(line.number, _("“%(word)s” is not a quantity.") % {"word": cell.text[:80]}))
        count = number * (count or 1)
    return count


def is_a_role(note: str) -> bool:
    """Tell whether a note only says "leader", "loader" or "loads for Weber"."""
    role, who = role_of(note)
    return (role in ("leader", "loader") and not who) or role == "serves"


def row_tokens(line: Line, dialect: AnyDialect, outline: Outline) -> list[Token]:
    line.cells = with_a_profile(line.cells, dialect)
    count, head = read_count(line), head_tokens(line, dialect, outline)
    tokens = [Token(Is.COUNT, value=count)] if count is not None else []
    tokens += [*head, *name_tokens(line, dialect, count, has_profile=bool(head)), Token(Is.COLON)]
    tokens += [Token(Is.ROLE, note) for note in line.notes if is_a_role(note)]
    prices = {dialect.price(found) for token in head for found in dialect.kinds.find(token.word)}
    # Beside rolls such as "4+", a column with a title such as "F" holds one of the profile's figures.
    has_rolls = any(re.fullmatch(r"[2-6]\+", cell.text) for cell in line.cells)
    for cell in sorted(line.cells, key=lambda cell: cell.column == "points"):
        tokens += (own := cell_tokens(cell, dialect))
        is_known = own or number_in(cell.text) in prices or (has_rolls and len(cell.title) < 3)
        if cell.column == "unknown" and not is_known:
            outline.left_out(outline.said("header")[0][0], cell.title, labels("columns"))
    return tokens
