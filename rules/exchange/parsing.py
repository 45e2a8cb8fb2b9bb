"""From a text or a table to a document: which game and faction it is for, and the reader's steps in order."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, Document, NotAList
from rules.exchange.check import LineCheck, Total, check_list
from rules.exchange.choosing import Chooser
from rules.exchange.decoding import too_large
from rules.exchange.dialect import AnyDialect, names_of
from rules.exchange.explaining import explain_entries, note_guesses
from rules.exchange.layout import read_lines
from rules.exchange.line_reader import LineReader
from rules.exchange.line_rules import apply_rules
from rules.exchange.markup import unmarked
from rules.exchange.misspelt_titles import mend_title
from rules.exchange.outline import Choices, Imported, Line, Outline, on_line
from rules.exchange.quoting import Quotes, find_quotes
from rules.exchange.spreadsheets import read_spreadsheet
from rules.exchange.table_header import no_profile_column
from rules.exchange.titles import Title, game_names, parts_of
from rules.exchange.tokens import exact_terms, is_kind, scan
from rules.exchange.words import Lexicon
from rules.game import AnyGame
from rules.games import GAMES, dialect_of, typed

CatalogueOf = Callable[[AnyGame], Catalogue]
# How much of a list is read to tell its faction.
SAMPLE_LINES, SAMPLE_LENGTH = 30, 200
ENEMY = re.compile(r"\b(?:against|versus|vs|facing|contre|face à|face aux|affronte\w*)\b(?:\W+\w+){1,3}", re.IGNORECASE)


def faction_names(catalogues: list[Catalogue]) -> Lexicon:
    rows = (faction for catalogue in catalogues for faction in catalogue.factions)
    aliases: dict[str, list[str]] = {}
    for game in GAMES.values():
        for faction, words in game.fixtures.aliases("factions").items():
            aliases.setdefault(faction, []).extend(words)
    return Lexicon(names_of(rows), aliases=aliases)


def catalogues_for(outline: Outline, data: dict[str, Any], catalogue_of: CatalogueOf) -> dict[str, Catalogue]:
    """The games that the list may be for, each with the house pieces that the list carries."""
    games = list(GAMES)
    for line, word in outline.said("game"):
        if (game_id := game_names().one(word)) not in GAMES:
            raise NotAList(on_line(line, game_names().doubt(word)))
        games = [str(game_id)]
    found, errors = {}, []
    for game in map(GAMES.__getitem__, games):
        try:
            bare = typed({"faction": "", **data, "format": FORMAT, "game": game.id})
            found[game.id] = game.catalogue_for(bare, catalogue_of(game))
        except NotAList as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


def named_faction(outline: Outline, factions: Lexicon) -> str | None:
    named = []
    for line, title in outline.said("list"):
        # The last, since a list may be named after a faction.
        parts = [part for part in parts_of(title, factions) if factions.one(part)]
        named += [(line, part) for part in parts[-1:]]
    chosen = None
    for line, word in named + outline.said("faction"):
        if (found := factions.one(word)) not in factions.names:
            raise NotAList(on_line(line, factions.doubt(word)))
        if chosen not in (None, found):
            values = {"one": factions.name(chosen), "other": factions.name(found)}
            raise NotAList(on_line(line, _("A list has one faction, but this names %(one)s and %(other)s.") % values))
        chosen = found
    return chosen


def mentioned_factions(outline: Outline, factions: Lexicon) -> set[str]:
    """As in "Here is my German warband". This only breaks a tie."""
    about = (text for _line, text in outline.said("list") + outline.said("comment"))
    texts = [*(line.text for line in outline.lines[:6]), *islice(about, 6)]
    texts = [ENEMY.sub("", text[:300]) for text in texts]
    words = [word for text in texts for word in re.findall(r"[^\W\d_]+", text) if len(word) > 2 or word.isupper()]
    phrases = (" ".join(words[start : start + length]) for start in range(len(words)) for length in (1, 2, 3))
    return {found for phrase in phrases for found in factions.find(phrase)}


def fit(lines: list[Line], dialect: AnyDialect) -> int:
    """A line that names one of the faction's own profiles or tiles counts double what a near miss does."""
    # A list in one paragraph may begin far into its line.
    score, length = 0, SAMPLE_LENGTH * max(SAMPLE_LINES // (len(lines) + 4), 1)
    for line in lines[:SAMPLE_LINES]:
        text = ", ".join(cell.text for cell in line.cells if cell.column in ("profile", "name")) or line.text
        kinds = filter(is_kind, scan(text[:length], dialect.vocabulary))
        own = [1 if token.corrected else 2 for token in kinds if dialect.is_own(token.corrected or token.text)]
        score += sum(own) or 2 * dialect.is_own(text)
    return score


def no_list(outline: Outline, faction: str | None, dialects: list[AnyDialect]) -> NotAList:
    columns = {cell.column for line in outline.lines for cell in line.cells}
    if outline.said("header") and columns and "profile" not in columns:
        return no_profile_column(outline.said("header")[0][0])
    if faction is None:
        return NotAList(_("No list was found: no line names a faction, a profile or a tile that Muster knows."))
    cause = _("No list was found: no line names a profile or a tile that Muster knows for this faction.")
    for line in outline.lines[:1]:
        word = next((cell.text for cell in line.cells if cell.column == "profile"), line.text.partition(":")[0])
        cause += " " + on_line(line.number, Lexicon(*(dialect.kinds.names for dialect in dialects)).doubt(word))
    return NotAList(cause)


def opens_with_its_people(outline: Outline, dialect: AnyDialect) -> bool:
    """Tell whether the first line is a profile that bears the faction's name, as "Résistants" is."""
    first, factions = outline.lines[0].text, dialect.factions
    is_like_it = factions.resembles(first) and factions.nearest(first)[0] == factions.name(dialect.faction)
    return is_like_it and dialect.is_own(first)


def choose(outline: Outline, catalogues: dict[str, Catalogue]) -> tuple[str, AnyDialect]:
    """The game and faction that know the most lines."""
    factions = faction_names(list(catalogues.values()))
    faction = named_faction(outline, factions)
    mentioned = set() if faction else mentioned_factions(outline, factions)
    fits = [
        ((fit(outline.lines, dialect), row.id in mentioned), game_id, dialect)
        for game_id, catalogue in catalogues.items()
        for row in catalogue.factions
        if faction in (None, row.id)
        for dialect in [dialect_of(GAMES[game_id], catalogue, row.id)]
    ]
    most = max(score for score, _game, _dialect in fits)
    best = [(game_id, dialect) for score, game_id, dialect in fits if score == most]
    if not most[0] and not (faction and (outline.said("game") or (len(best) == 1 and not outline.lines))):
        raise no_list(outline, faction, [dialect for _game, dialect in best])
    if len(best) > 1:
        if faction:
            raise NotAList(_("This could be for either game. Add a line such as “Game: Heroes of Stalingrad”."))
        names = ", ".join(dict.fromkeys(factions.name(dialect.faction) for _game, dialect in best))
        raise NotAList(_("Name the faction on the first line. It could be: %(matches)s.") % {"matches": names})
    dialect = best[0][1]
    if faction is None and not (most[1] or mend_title(outline, dialect) or opens_with_its_people(outline, dialect)):
        message = _("No faction is named, so Muster took %(faction)s, which fits best.")
        outline.note(outline.lines[0].number, message % {"faction": factions.name(dialect.faction)}, minor=True)
    return best[0]


def outline_of(written: str, catalogues: list[Catalogue], choices: Choices) -> Outline:
    @cache
    def dialects() -> list[AnyDialect]:
        return [dialect_of(game, one, one.factions[0].id) for game, one in zip(GAMES.values(), catalogues, strict=True)]

    def is_a_good(word: str) -> bool:
        return any(dialect.goods.find(word) for dialect in dialects())

    text, factions = unmarked(written), faction_names(catalogues)
    outline = read_spreadsheet(text, is_a_good, factions, choices)
    if outline is None:
        # Text copied from a PDF or on a Mac may have its accents apart from their letters.
        text, written = unicodedata.normalize("NFC", text), unicodedata.normalize("NFC", written)
        has_quotes = ">" in written or "[quote" in written.lower()
        quotes = find_quotes(written, [dialect.vocabulary for dialect in dialects()]) if has_quotes else Quotes()
        outline = read_lines(text, factions, quotes, choices)
    outline.other_lines += [line for line in outline.lines if outline.role_chosen(line.number) == "nothing"]
    outline.lines = [line for line in outline.lines if outline.role_chosen(line.number) != "nothing"]
    return outline


def with_budget(document: Document, title: Title, cost: int, totals: list[Total]) -> Document:
    """Return the list with the budget that its cost shows the title or the total to mean."""
    if title.gives_only_the_cost(cost):
        bare = typed({field: value for field, value in document.as_json().items() if field != "budget"})
        document = bare if cost <= (bare.budget or 0) else document
    budget = title.budget_for(cost, document.budget, totals)
    return typed(document.as_json() | budget) if budget else document


def read_words(written: str, *, catalogue_of: CatalogueOf, choices: Choices | None = None) -> Imported:
    """Read a text or a table that is not Muster's own. `choices` holds what the player said of some of its lines."""
    outline = outline_of(written, [catalogue_of(game) for game in GAMES.values()], choices or {})
    data = outline.read_data()
    game_id, dialect = choose(outline, catalogues_for(outline, data, catalogue_of))

    reader, title = LineReader(outline, dialect), Title(outline, dialect)
    rules = apply_rules(reader)
    content = title.read() | outline.read_footer(dialect.checks)
    described = {line for draft in reader.drafts for line in (draft.line, *draft.more_lines)}
    passed_over = {line for line, explanation in outline.glosses.items() if explanation.role == "nothing"}
    checks = {line.number: LineCheck(line, dialect) for line in reader.lines if line.number in described | passed_over}

    chooser = Chooser(outline, reader.drafts, checks, dialect)
    totals = [total for total in reader.totals if total.whole and not total.counts]
    by_total = any(chooser.follow_the_total(total.value or 0) for total in totals[-1:] or title.totals()[:1])
    chooser.write_rows()
    fields = dialect.read(outline, content) | data | {"format": FORMAT, "game": game_id, "faction": dialect.faction}
    document = typed(fields)
    if len(document.as_text().encode()) > MAX_BYTES:
        raise too_large()
    sheet = GAMES[game_id].sheet(document, dialect.catalogue)
    if "budget" not in data:
        document = with_budget(document, title, sheet.heading.cost, totals)

    entries = explain_entries(outline, chooser.decisions, sheet.listings(), dialect)
    report = check_list(reader.lines, checks, entries, title.totals() + reader.totals, dialect)
    note_guesses(outline, rules, chooser.decisions, report, by_total=by_total)
    remarks = tuple(sorted(outline.remarks, key=lambda remark: remark.line))
    if not document.entries and outline.lines and not (outline.said("game") or choices or has_a_piece(reader)):
        raise no_list(outline, dialect.faction, [dialect])
    return Imported(document, remarks, written, outline.glosses, takes_choices=True)


def has_a_piece(reader: LineReader) -> bool:
    """Tell whether some line names a profile or a tile, so that a tap can make a list of the text."""
    return any(is_kind(token) for line in reader.lines for token in exact_terms(line.tokens))
