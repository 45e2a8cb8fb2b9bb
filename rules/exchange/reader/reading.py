"""The general reader's steps, in order: from a text or a table that is not Muster's own to a list."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, NotAList
from rules.exchange.decoding import too_large
from rules.exchange.dialect import AnyDialect
from rules.exchange.markup import unmarked
from rules.exchange.outline import Choices, Imported, Outline, on_line
from rules.exchange.reader.check import LineCheck, check_list
from rules.exchange.reader.choosing import Chooser
from rules.exchange.reader.explaining import explain_entries, note_guesses, write_rows
from rules.exchange.reader.factions import (
    SAMPLE_LENGTH,
    SAMPLE_LINES,
    catalogues_for,
    choose_faction,
    faction_names,
    no_list,
)
from rules.exchange.reader.line_reader import LineReader
from rules.exchange.reader.line_rules import apply_rules
from rules.exchange.reader.lines import Line, read_lines
from rules.exchange.reader.rows import row_tokens
from rules.exchange.reader.scanning import scan
from rules.exchange.reader.tables import read_table
from rules.exchange.reader.talk import split_off_talk
from rules.exchange.reader.titles import Title
from rules.exchange.reader.tokens import Is, count_idle_words, exact_pieces, find, find_all, of_type
from rules.exchange.words import key
from rules.game import AnyGame
from rules.games import GAMES, dialect_of, typed

CatalogueOf = Callable[[AnyGame], Catalogue]
# Reading word by word is slow.
MAX_SCANNED = 40_000


def first_member(lines: list[Line], dialects: list[AnyDialect]) -> Line | None:
    """Return the first line that lists a profile or a tile, and does not only speak of one."""
    for line in lines[:SAMPLE_LINES]:
        for tokens in (scan(line.text[:SAMPLE_LENGTH], dialect.vocabulary) for dialect in dialects):
            if exact_pieces(tokens, Is.PROFILE) and count_idle_words(tokens) < 2 and not of_type(tokens, Is.CHATTER):
                return line
    return None


def take_apart(written: str, outline: Outline, catalogues: dict[str, Catalogue]) -> list[Line]:
    """Return the lines of a text or a table. A quoted list is counted only if the text has none of its own."""
    dialects = [dialect_of(GAMES[game], one, one.factions[0].id) for game, one in catalogues.items()]
    # Text copied from a PDF or on a Mac may have its accents apart from their letters.
    text = unicodedata.normalize("NFC", unmarked(written))
    factions = faction_names(list(catalogues.values()))
    lines = read_table(text, outline, lambda word: any(one.goods.find(word) for one in dialects), factions)
    if lines is not None:
        return lines
    lines = read_lines(text, outline)
    quoted = first_member([line for line in lines if line.is_quoted], dialects)
    if quoted and not first_member([line for line in lines if not line.is_quoted], dialects):
        outline.note(quoted.number, _("This is quoted, but it is counted."))
        for line in lines:
            line.is_quoted, line.marked = False, ""
    return lines


def drop_gear_labels(lines: list[Line]) -> None:
    """Take an unknown word such as "Wargear:" for a label, and no name, if it opens the gear under several members."""
    under_a_member = (line.below for line in lines if line.below and line.has(Is.PROFILE) and not line.has(Is.GEAR))
    labels = [line.tokens[0] for line in under_a_member if find(line.tokens, "^[word] colon [^profile]*$")]
    counts = Counter(token.text for token in labels)
    for token in labels:
        token.type = Is.NOISE if counts[token.text] > 1 else token.type


def name_officers(line: Line, dialect: AnyDialect) -> None:
    """Take the officer in "Feldkommando (Hoth)" for a name. Alone, he stands for his tile."""
    for found in find_all(line.tokens, "profile open? [word]? profile"):
        tile, officer = line.tokens[found.start()], line.tokens[found.end() - 1]
        if key(officer.text) != key(tile.text) and key(officer.text) in dialect.contents(tile.word):
            officer.type = Is.NAME


def scan_lines(lines: list[Line], outline: Outline, dialect: AnyDialect) -> list[Line]:
    """Give each line its tokens and its neighbours. Talk beside a member becomes a line of its own."""
    scanned, size, is_first = list[Line](), 0, True
    for line in lines:
        # A note may be long, and only its start tells that it is one.
        line.text = line.text[:SAMPLE_LENGTH] if line.marked else line.text
        size += len(line.text) + sum(len(cell.text) for cell in line.cells)
        if size > MAX_SCANNED:
            raise NotAList(on_line(line.number, _("This has too many words to be a list.")))
        own = row_tokens(line, dialect, outline) if line.cells else scan(line.text, dialect.vocabulary)
        line.tokens = [replace(token, line=line.number) for token in own]
        name_officers(line, dialect)
        scanned += split_off_talk(line, is_first=is_first)
        is_first &= not line.spells(Is.PROFILE)
    for line, below in pairwise(scanned):
        line.below, below.stands_apart = below, below.number > line.number + 1
    drop_gear_labels(scanned)
    return scanned


def read_words(written: str, *, catalogue_of: CatalogueOf, choices: Choices | None = None) -> Imported:
    """Read a text or a table. `choices` holds what the player said of some of its lines."""
    outline, catalogues = Outline(choices=choices or {}), {game.id: catalogue_of(game) for game in GAMES.values()}
    lines = take_apart(written, outline, catalogues)
    data = outline.read_data()
    own = [line for line in lines if line.chosen != "nothing" and (line.chosen or not line.is_quoted)]
    game_id, dialect = choose_faction(own, outline, catalogues_for(outline, data, catalogues))

    reader = LineReader(scan_lines(lines, outline, dialect), outline, dialect)
    rules = apply_rules(reader)
    has_a_piece = reader.blocks or any(line.spells(Is.PROFILE) for line in reader.lines)
    if not (has_a_piece or choices or outline.said("game") or all(line.names_the_faction for line in own)):
        raise no_list(own, outline, [dialect])
    title = Title(outline, dialect)
    content = title.read() | outline.read_footer(dialect.checks)

    checks = {line.number: LineCheck(line, dialect) for block in reader.blocks for line in block.lines}
    chooser = Chooser(reader.blocks, checks, dialect, outline.choices)
    totals = [total for total in reader.totals if total.whole]
    by_total = any(chooser.follow_the_total(total.value or 0) for total in totals or title.totals()[:1])
    for block, decision in zip(reader.blocks, chooser.decisions, strict=True):
        write_rows(outline, block, decision.taken, dialect)
    fields = dialect.read(outline, content) | data | {"format": FORMAT, "game": game_id, "faction": dialect.faction}
    document = typed(fields)
    if len(document.as_text().encode()) > MAX_BYTES:
        raise too_large()
    sheet = GAMES[game_id].sheet(document, dialect.catalogue)
    if "budget" not in data:
        document = title.with_budget(document, sheet.heading.cost, totals)

    entries = explain_entries(outline, reader.lines, chooser.decisions, sheet.listings(), dialect)
    report = check_list(reader.lines, checks, entries, title.totals() + reader.totals, dialect)
    note_guesses(outline, rules, chooser.decisions, report, by_total=by_total)
    remarks = tuple(sorted(outline.remarks, key=lambda remark: remark.line))
    return Imported(document, remarks, written, outline.glosses, takes_choices=True)
