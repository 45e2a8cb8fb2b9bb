"""From a text or a table to a document: which game and faction it is for, and the reader's steps in order."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, NotAList
from rules.exchange.clauses import is_kind
from rules.exchange.dialect import Dialect, names_of
from rules.exchange.gathering import Gathering
from rules.exchange.layout import is_export, read_lines
from rules.exchange.markup import unmarked
from rules.exchange.misspelt_titles import mend_title
from rules.exchange.outline import Choices, Imported, Line, Outline, json_object, on_line
from rules.exchange.quoting import marks_are_bullets
from rules.exchange.reckoning import Reckoning
from rules.exchange.spreadsheets import read_spreadsheet
from rules.exchange.syntax import items
from rules.exchange.table_header import no_profile_column
from rules.exchange.titles import Title, game_names, parts_of
from rules.exchange.tokens import scan
from rules.exchange.words import Lexicon
from rules.game import AnyGame
from rules.games import GAMES, dialect_of, typed

CatalogueOf = Callable[[AnyGame], Catalogue]
# How much of a list is read to tell its faction.
SAMPLE_LINES, SAMPLE_LENGTH = 30, 200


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
    """As in "Here is my German warband". It may be the enemy, so this only breaks a tie."""
    about = (text for _line, text in outline.said("list") + outline.said("comment"))
    texts = [*(line.text for line in outline.lines[:6]), *islice(about, 6)]
    words = [word for text in texts for word in re.findall(r"[^\W\d_]+", text[:300]) if len(word) > 2 or word.isupper()]
    phrases = (" ".join(words[start : start + length]) for start in range(len(words)) for length in (1, 2, 3))
    return {found for phrase in phrases for found in factions.find(phrase)}


def fit(lines: list[Line], dialect: Dialect[Any, Any]) -> int:
    """A line that names one of the faction's own profiles or tiles counts double what a near miss does."""
    # A list in one paragraph may begin far into its line.
    score, length = 0, SAMPLE_LENGTH * max(SAMPLE_LINES // (len(lines) + 4), 1)
    for line in lines[:SAMPLE_LINES]:
        text = ", ".join(cell.text for cell in line.cells if cell.column in ("profile", "name")) or line.text
        kinds = filter(is_kind, scan(text[:length], dialect.vocabulary))
        own = [1 if token.corrected else 2 for token in kinds if dialect.is_own(token.corrected or token.text)]
        score += sum(own) or 2 * dialect.is_own(text)
    return score


def no_list(outline: Outline, faction: str | None, dialects: list[Dialect[Any, Any]]) -> NotAList:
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


def choose(outline: Outline, catalogues: dict[str, Catalogue]) -> tuple[str, Dialect[Any, Any]]:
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
    if faction is None and not most[1] and not mend_title(outline, best[0][1]):
        message = _("No faction is named, so Muster took %(faction)s, which fits best.")
        outline.note(outline.lines[0].number, message % {"faction": factions.name(best[0][1].faction)})
    return best[0]


def outline_of(text: str, catalogues: list[Catalogue]) -> Outline:
    def dialects() -> Iterator[Dialect[Any, Any]]:
        return (dialect_of(game, one, one.factions[0].id) for game, one in zip(GAMES.values(), catalogues, strict=True))

    def is_a_good(word: str) -> bool:
        return any(dialect.goods.find(word) for dialect in dialects())

    factions = faction_names(catalogues)
    if table := read_spreadsheet(text, is_a_good, factions):
        return table
    if is_export(text):
        return read_lines(text, factions)
    # Text copied from a PDF or on a Mac may have its accents apart from their letters.
    text = unicodedata.normalize("NFC", text)
    bullets = marks_are_bullets(text, (dialect.vocabulary for dialect in dialects()))
    return read_lines(text, factions, marks_are_bullets=bullets)


def read_words(written: str, *, catalogue_of: CatalogueOf, choices: Choices | None = None) -> Imported:
    """Read a text or a table."""
    text = unmarked(written)
    outline = outline_of(text, [catalogue_of(game) for game in GAMES.values()])
    outline.choices = choices or {}
    for line in [line for line in outline.lines if line.number in outline.choices]:
        if outline.choices[line.number].role == "nothing":
            outline.lines.remove(line)
            outline.pass_over(line.number)
    chunks = outline.said("data")
    data = json_object(chunks[0][0], "".join(chunk for _line, chunk in chunks)) if chunks else {}
    game_id, dialect = choose(outline, catalogues_for(outline, data, catalogue_of))
    gathering, title = Gathering(outline, dialect), Title(outline, dialect)
    gathering.run()
    if outline.lines and not gathering.drafts and not outline.said("game"):
        raise no_list(outline, dialect.faction, [dialect])
    content = title.read()
    if waived := [(line, word) for line, value in outline.said("waive") for word in items(value)]:
        content["waive"] = [outline.resolve(line, word, dialect.checks) for line, word in waived]
    if notes := outline.said("notes"):
        content["notes"] = "\n".join(note for _line, note in notes)
    reckoning = Reckoning(outline, gathering.drafts, title.tallies(len(gathering.drafts)) + gathering.tallies, dialect)
    reckoning.write_rows()
    document = typed(
        dialect.read(outline, content) | data | {"format": FORMAT, "game": game_id, "faction": dialect.faction}
    )
    if len(document.as_text().encode()) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    sheet = GAMES[game_id].sheet(document, dialect.catalogue)
    if "budget" not in data and title.gives_only_the_cost(sheet.heading.cost):
        bare = typed({field: value for field, value in document.as_json().items() if field != "budget"})
        document = bare if sheet.heading.cost <= (bare.budget or 0) else document
    totals = [tally.figure for tally in gathering.tallies if tally.is_total_of(len(gathering.drafts))]
    if "budget" not in data and (budget := title.budget_for(sheet.heading.cost, document.budget, totals)):
        document = typed(document.as_json() | budget)
        reckoning.tallies = title.tallies(len(gathering.drafts)) + gathering.tallies
    reckoning.check(sheet.listings(), sheet.heading.cost)
    remarks = tuple(sorted(outline.remarks, key=lambda remark: remark.line))
    return Imported(document, remarks, written, outline.glosses, takes_choices=not outline.exported)
