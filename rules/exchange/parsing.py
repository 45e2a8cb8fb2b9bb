"""From a text or a table to a document: which game, which faction, and what the title says."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, MAX_NAME, NotAList
from rules.exchange.dialect import Dialect, names_of
from rules.exchange.lines import DASH, read_lines, title_parts
from rules.exchange.markup import unmarked
from rules.exchange.outline import Imported, Outline, json_object, on_line
from rules.exchange.spreadsheets import read_spreadsheet
from rules.exchange.syntax import items, split, unquoted
from rules.exchange.words import Lexicon, label_rows, labels
from rules.game import AnyGame
from rules.games import GAMES, dialect_of, typed
from rules.text import Text

CatalogueOf = Callable[[AnyGame], Catalogue]
BUDGET = re.compile(r"(?:budget )?(?:-?[0-9]+ ?/ ?)?([0-9]{1,2}[ ,.]?[0-9]{3}|[0-9]{1,9}) ?(?:pts?|points?)?\.?", re.I)


@cache
def game_names() -> Lexicon:
    def name(game: AnyGame, language: str) -> str:
        with translation.override(language):
            return str(game.name)

    names = {game.id: Text(en=name(game, "en"), fr=name(game, "fr")) for game in GAMES.values()}
    return Lexicon(names, aliases={row["id"]: row["also"] for row in label_rows()["games"]})


def faction_names(catalogues: list[Catalogue]) -> Lexicon:
    rows = (faction for catalogue in catalogues for faction in catalogue.factions)
    aliases: dict[str, list[str]] = {}
    for game in GAMES.values():
        for faction, words in game.fixtures.aliases("factions").items():
            aliases.setdefault(faction, []).extend(words)
    return Lexicon(names_of(rows), aliases=aliases)


def parts_of(title: str, factions: Lexicon) -> list[str]:
    return title_parts(title, factions) or split(title, DASH)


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


def choose(outline: Outline, catalogues: dict[str, Catalogue]) -> tuple[str, Dialect[Any, Any]]:
    """The game and faction that know the most rows."""
    factions = faction_names(list(catalogues.values()))
    faction = named_faction(outline, factions)
    fits = [
        (sum(map(dialect.fields_own, outline.rows)), game_id, dialect)
        for game_id, catalogue in catalogues.items()
        for row in catalogue.factions
        if faction in (None, row.id)
        for dialect in [dialect_of(GAMES[game_id], catalogue, row.id)]
    ]
    most = max(score for score, _game, _dialect in fits)
    best = [(game_id, dialect) for score, game_id, dialect in fits if score == most]
    if not most and not (faction and (outline.said("game") or (len(best) == 1 and not outline.rows))):
        cause = _("No list was found: no line names a profile or a tile that Muster knows for this faction.")
        if faction is None:
            cause = _("No list was found: no line names a faction, a profile or a tile that Muster knows.")
        if faction and outline.rows:
            row = outline.rows[0]
            known = Lexicon(*(dialect.kinds.names for _game, dialect in best))
            cause += " " + on_line(row.line, known.doubt(row.kind))
        raise NotAList(cause)
    if len(best) > 1:
        if faction:
            raise NotAList(_("This could be for either game. Add a line such as “Game: Heroes of Stalingrad”."))
        names = ", ".join(dict.fromkeys(factions.name(dialect.faction) for _game, dialect in best))
        raise NotAList(_("Name the faction on the first line. It could be: %(matches)s.") % {"matches": names})
    if faction is None:
        values = {"faction": factions.name(best[0][1].faction)}
        outline.note(
            outline.rows[0].line, _("No faction is named, so Muster took %(faction)s, which fits best.") % values
        )
    return best[0]


def read_fact(word: str, dialect: Dialect[Any, Any], content: dict[str, Any]) -> bool:
    if (fields := dialect.read_fact(word)) is not None:
        content |= fields
    elif match := BUDGET.fullmatch(word):
        content["budget"] = int(re.sub(r"\D", "", match[1]))
    elif labels("facts").one(word) == "unlimited":
        content["budget"] = None
    elif option := dialect.options.one(word):
        content.setdefault("options", []).append(option)
    else:
        return bool(dialect.factions.find(word) or game_names().find(word))
    return True


def read_title(outline: Outline, dialect: Dialect[Any, Any]) -> dict[str, Any]:
    content: dict[str, Any] = {}
    facts = [(line, word) for line, value in outline.said("facts") for word in items(value)]
    names = outline.said("name")[:1]
    for line, title in outline.said("list"):
        parts = parts_of(title, dialect.factions)
        end = max((index for index, part in enumerate(parts) if dialect.factions.one(part)), default=len(parts))
        # Before the faction, the first part is the name whatever it looks like.
        name = parts[:end][:1] + [part for part in parts[1:end] if not read_fact(part, dialect, content)]
        facts += [(line, part) for part in parts[end + 1 :]]
        if name:
            names.append((line, " - ".join(name)))
    # A bare line above the list is its name.
    first = outline.rows[0] if outline.rows else None
    bare = first and not (first.goods or first.roles or first.data or first.count > 1 or first.name is not None)
    if first and bare and not names and not outline.said("game") and not dialect.fields_own(first):
        parts = split(outline.rows.pop(0).kind, DASH)
        names = [(first.line, parts[0])]
        outline.note(first.line, _("“%(word)s” is taken as the list’s name.") % {"word": parts[0][:MAX_NAME]})
    for line, word in facts:
        if not read_fact(word, dialect, content):
            if names:
                outline.left_out(line, word, dialect.options)
            else:
                names = [(line, word)]
    if names:
        content["name"] = unquoted(names[0][1])
        if len(content["name"]) > MAX_NAME:
            content["name"] = content["name"][:MAX_NAME]
            outline.note(names[0][0], _("The list’s name is cut to 100 characters."))
    for line, text in names[1:] + outline.said("stray"):
        outline.note(line, _("“%(word)s” has no place in the list. It is left out.") % {"word": text[:80]})
    return content


def read_words(text: str, *, catalogue_of: CatalogueOf) -> Imported:
    text = unmarked(text)
    outline = read_spreadsheet(text) or read_lines(text, faction_names([catalogue_of(game) for game in GAMES.values()]))
    chunks = outline.said("data")
    data = json_object(chunks[0][0], "".join(chunk for _line, chunk in chunks)) if chunks else {}
    game_id, dialect = choose(outline, catalogues_for(outline, data, catalogue_of))
    content = read_title(outline, dialect)
    if waived := [(line, word) for line, value in outline.said("waive") for word in items(value)]:
        content["waive"] = [outline.resolve(line, word, dialect.checks) for line, word in waived]
    if notes := outline.said("notes"):
        content["notes"] = "\n".join(note for _line, note in notes)
    fixed = {"format": FORMAT, "game": game_id, "faction": dialect.faction}
    document = typed(dialect.read(outline, content) | data | fixed)
    if len(document.as_text().encode()) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    return Imported(document, outline.notes)
