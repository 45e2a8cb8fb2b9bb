"""The strict reader of Muster's own exports, of any release. Their words mean exactly what they say.

A plain edit by hand still reads. If any line could mean something else, the whole text is left to the general reader.
"""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, MAX_ENTRIES
from rules.exchange.decoding import too_large
from rules.exchange.details import entry_model, read_fields
from rules.exchange.dialect import AnyDialect, names_of
from rules.exchange.export_lines import Export, NotAnExport, WrittenEntry, split_export
from rules.exchange.outline import Imported, Outline, Row, describe_listings, too_many_entries, too_many_goods
from rules.exchange.reader.check import wrong_figure
from rules.exchange.reader.line_rules import MENTIONS
from rules.exchange.reader.scanning import scan
from rules.exchange.reader.titles import game_names
from rules.exchange.reader.tokens import exact_pieces
from rules.exchange.syntax import EMPTY_SLOT, PLAIN, counted, is_quoted, items, masked, split, unquoted
from rules.exchange.words import Lexicon, labels
from rules.game import AnyGame
from rules.games import GAMES, dialect_of, typed
from rules.sheet import Sheet

Fields = dict[str, Any]
POINTS = re.compile(r"(-?[0-9]{1,9})(?: ?/ ?([0-9]{1,9}))?(?: pts)?")
# How much of a greeting is searched for the name of a piece.
LONGEST_TALK = 1000


def find_game(outline: Outline) -> AnyGame:
    """Return the game that the export names."""
    named = {game_names().one(word) for _line, word in outline.said("game")}
    if len(named) != 1 or not named <= GAMES.keys():
        raise NotAnExport
    return GAMES[str(named.pop())]


def split_title(export: Export, catalogue: Catalogue) -> tuple[str, str, list[str]]:
    """Return the title's name, its faction's id, and the parts after the faction."""
    factions = Lexicon(names_of(catalogue.factions))
    parts = split(export.outline.said("list")[0][1], " - ")
    # The last, since a list may be named after a faction.
    place = max((place for place, part in enumerate(parts) if factions.one(part) in factions.names), default=None)
    if place is None:
        raise NotAnExport
    name, faction = " - ".join(parts[:place]), str(factions.one(parts[place]))
    if re.search("^>|:", masked(name)) or any(factions.one(word) != faction for word in export.factions):
        raise NotAnExport
    return unquoted(name), faction, parts[place + 1 :]


def read_facts(parts: list[str], dialect: AnyDialect) -> tuple[Fields, int | None]:
    """Return the fields that the title's last parts give, and the cost that they state."""
    content: Fields = {}
    cost = None
    for part in parts:
        if fields := dialect.read_fact(part):
            content |= fields
        elif points := POINTS.fullmatch(part):
            cost = int(points[1])
            content |= {"budget": int(points[2])} if points[2] else {}
        elif labels("facts").one(part) == "unlimited":
            content["budget"] = None
        elif option := dialect.options.one(part):
            content.setdefault("options", []).append(option)
        else:
            raise NotAnExport
    if "budget" not in content:
        raise NotAnExport
    return content, cost


def read_goods(entry: WrittenEntry, lexicon: Lexicon, *, may_be_unknown: bool) -> list[str]:
    """Return one word for each copy of an entry's gear or options."""
    goods: list[str] = []
    for item in items(entry.goods):
        # The whole is tried first, since a house piece's name may begin with a number.
        count, word = counted(item) if item[0].isdigit() and not lexicon.find(item) else (1, item)
        if not (may_be_unknown or lexicon.find(word) or is_quoted(word) or word == EMPTY_SLOT):
            raise NotAnExport
        if len(goods) + count > MAX_ENTRIES:
            raise too_many_goods(entry.line)
        goods += [word] * count
    return goods


def piece_named_in(text: str, dialect: AnyDialect) -> str | None:
    """Return the first words of a text that name a profile, a tile, gear or an option."""
    return next((token.text for token in exact_pieces(scan(text[:LONGEST_TALK], dialect.vocabulary))), None)


def is_plain(row: Row, dialect: AnyDialect) -> bool:
    """Tell whether a line that was typed in, with no price to confirm it, can mean only one thing."""
    name = row.name or ""
    if row.count > 1:
        return not name and len(set(row.goods)) == len(row.goods)
    return (
        not name
        or is_quoted(name)
        or bool(PLAIN.fullmatch(name) and name.istitle() and not piece_named_in(name, dialect))
    )


def read_row(entry: WrittenEntry, dialect: AnyDialect, *, may_be_unknown: bool) -> Row:
    """Turn an entry's words into a row."""
    count, head = counted(entry.head) if entry.name is None else (1, entry.head)
    count = count if entry.count is None else entry.count
    kind, name = (dialect.split_head(head) or (head, "")) if entry.name is None else (head, entry.name)
    is_known = may_be_unknown or dialect.kinds.find(kind) or is_quoted(kind)
    # A lexicon would find a word between the marks that strike it out.
    is_struck = re.search("~|\u0336", masked(f"{kind}, {entry.goods}")) or "[s]" in entry.goods
    if count < 1 or is_struck or not is_known or (name and not dialect.NAMED):
        raise NotAnExport
    goods = read_goods(entry, dialect.goods_for(dialect.kinds.one(kind) or ""), may_be_unknown=may_be_unknown)
    row = Row(kind, name, count, items(entry.roles), goods, entry.notes, dict(entry.data), entry.line)
    if entry.price is None and entry.name is None and not is_plain(row, dialect):
        raise NotAnExport
    return row


def read_rows(export: Export, game: AnyGame, dialect: AnyDialect) -> None:
    """Give the outline a row for each entry."""
    outline, men = export.outline, 0
    # Without its pack, a house piece is unknown. And a misspelt word is no reason to lose what only this reader takes.
    has_details = export.details or any(entry.details or entry.data for entry in export.entries)
    keeps_unknown = bool(has_details or outline.said("packs") or outline.said("data"))
    for entry in export.entries:
        row = read_row(entry, dialect, may_be_unknown=keeps_unknown and entry.price is not None)
        row.data |= read_fields(entry.details, entry_model(game.document), dialect, outline)
        outline.rows.append(row)
        men += row.count
        if men > MAX_ENTRIES:
            raise too_many_entries(entry.line)


def pass_over_talk(export: Export, dialect: AnyDialect) -> None:
    """Pass over what was written around the export, with a note where it names a piece."""
    for line, text in export.talk.items():
        export.outline.pass_over(line)
        if word := piece_named_in(text, dialect):
            export.outline.note(line, MENTIONS % {"word": word[:80]})


def check_price(outline: Outline, line: int, stated: int | None, cost: int) -> None:
    """Note a stated price that is not ours."""
    if stated is not None and stated != cost:
        outline.remark(wrong_figure(line, stated, [cost]))


def check_prices(export: Export, sheet: Sheet, stated_cost: int | None) -> None:
    """Say what each entry's line bought, and hold every stated price against the finished list."""
    outline, listings = export.outline, iter(sheet.listings())
    for entry, row in zip(export.entries, outline.rows, strict=True):
        own = list(islice(listings, row.count))
        cost = sum(listing.cost for listing in own)
        outline.gloss(entry.line, describe_listings(own), cost)
        check_price(outline, entry.line, entry.price, cost)
    title_line = outline.said("list")[0][0]
    outline.gloss(title_line, _("Title"))
    check_price(outline, title_line, stated_cost, sheet.heading.cost)
    for line, words in outline.said("totals"):
        if total := POINTS.fullmatch(words):
            check_price(outline, line, int(total[1]), sheet.heading.cost)


def read_export(
    export: Export, text: str, catalogue_of: Callable[[AnyGame], Catalogue], linked: Fields | None
) -> Imported:
    """Build the list of an export that has been taken apart."""
    outline, game = export.outline, find_game(export.outline)
    data = outline.read_data() | (linked or {}) | {"format": FORMAT, "game": game.id}
    catalogue = game.catalogue_for(typed({"faction": ""} | data), catalogue_of(game))
    name, faction, facts = split_title(export, catalogue)
    dialect = dialect_of(game, catalogue, faction)
    content, stated_cost = read_facts(facts, dialect)
    content |= {"name": name} if name else {}
    read_rows(export, game, dialect)
    data |= read_fields(export.details, game.document, dialect, outline, has_link=linked is not None)
    document = typed(dialect.read(outline, content | outline.read_footer(dialect.checks)) | data | {"faction": faction})
    if len(document.as_text().encode()) > MAX_BYTES:
        raise too_large()
    check_prices(export, game.sheet(document, catalogue), stated_cost)
    pass_over_talk(export, dialect)
    return Imported(document, tuple(sorted(outline.remarks, key=lambda remark: remark.line)), text, outline.glosses)


def read_own_export(
    text: str, *, catalogue_of: Callable[[AnyGame], Catalogue], linked: Fields | None = None
) -> Imported | None:
    """Read one of Muster's exports, or return None. `linked` holds the fields that it left to its link."""
    try:
        return read_export(split_export(text), text, catalogue_of, linked)
    except NotAnExport:
        return None
