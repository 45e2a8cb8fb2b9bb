"""Tells which game and faction a text is for, before its lines are read."""

import re
from typing import Any

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.document import FORMAT, NotAList
from rules.exchange.dialect import AnyDialect, names_of
from rules.exchange.outline import Outline, Tie, on_line
from rules.exchange.reader.lines import Line
from rules.exchange.reader.scanning import scan
from rules.exchange.reader.table_header import MAY_SAY_WHO, no_profile_column
from rules.exchange.reader.tables import is_a_sum
from rules.exchange.reader.titles import faction_in, game_names, is_title
from rules.exchange.reader.tokens import PIECES, Is, of_type
from rules.exchange.syntax import masked
from rules.exchange.vocabulary import SHORTEST_MISSPELT, find_alike
from rules.exchange.words import Lexicon, key
from rules.games import GAMES, dialect_of, typed

# How much of a list is read to tell its faction.
SAMPLE_LINES, SAMPLE_LENGTH = 30, 200
ENEMY = re.compile(r"\b(?:against|versus|vs|facing|contre|face à|face aux|affronte\w*)\b(?:\W+\w+){1,3}", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]+")


def faction_names(catalogues: list[Catalogue]) -> Lexicon:
    rows = (faction for catalogue in catalogues for faction in catalogue.factions)
    aliases: dict[str, list[str]] = {}
    for game in GAMES.values():
        for faction, words in game.fixtures.aliases("factions").items():
            aliases.setdefault(faction, []).extend(words)
    return Lexicon(names_of(rows), aliases=aliases)


def catalogues_for(outline: Outline, data: dict[str, Any], catalogues: dict[str, Catalogue]) -> dict[str, Catalogue]:
    """Return the games that the list may be for, each with the house pieces that the list carries."""
    games = list(GAMES)
    for line, word in outline.said("game"):
        if (game_id := game_names().one(word)) not in GAMES:
            raise NotAList(on_line(line, game_names().doubt(word)))
        games = [str(game_id)]
    found, errors = {}, []
    for game in map(GAMES.__getitem__, games):
        try:
            bare = typed({"faction": "", **data, "format": FORMAT, "game": game.id})
            found[game.id] = game.catalogue_for(bare, catalogues[game.id])
        except NotAList as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


def find_title(lines: list[Line], outline: Outline, factions: Lexicon) -> None:
    """Find the title that names the faction, near either end of the text or after a label."""
    for number, value in outline.labelled.pop("army", []):
        # A misspelt faction is better refused than taken as a name.
        outline.say("faction" if faction_in(value, factions) or factions.resembles(value) else "name", number, value)
    for number, value in outline.labelled.pop("faction", []):
        # As in "Army: USSR, 200 pts".
        outline.say("list" if faction_in(value, factions) not in (value, None) else "faction", number, value)
    titles = list(outline.said("list"))
    for line in [] if titles else (*lines[:SAMPLE_LINES], *lines[SAMPLE_LINES:][-SAMPLE_LINES:]):
        may_be = line.chosen in (None, "title") and not line.label and not is_a_sum(line.text.partition(",")[0])
        if may_be and is_title(line.text, factions, is_first=line is lines[0]):
            line.names_the_faction, titles = True, [(line.number, line.text)]
            break
    for number, title in titles:
        if part := faction_in(title, factions):
            outline.say("faction", number, part)


def named_faction(outline: Outline, factions: Lexicon) -> str | None:
    chosen = None
    for line, word in sorted(outline.said("faction")):
        if (found := factions.one(word)) not in factions.names:
            raise NotAList(on_line(line, factions.doubt(word)))
        if chosen not in (None, found):
            values = {"one": factions.name(chosen), "other": factions.name(found)}
            raise NotAList(on_line(line, _("A list has one faction, but this names %(one)s and %(other)s.") % values))
        chosen = found
    return chosen


def mentioned_factions(lines: list[Line], outline: Outline, factions: Lexicon) -> set[str]:
    """Return the factions in "Here is my German warband", or below a table. They only break a tie."""
    texts = [line.text or " ".join(cell.text for cell in line.cells) for line in lines[:6]]
    texts += [text for label in ("list", "header", "player") for _line, text in outline.said(label)[:10]]
    words = [word for text in texts for word in WORD.findall(ENEMY.sub("", text[:300])) if word[2:] or word.isupper()]
    phrases = (" ".join(words[start : start + length]) for start in range(len(words)) for length in (1, 2, 3))
    return {found for phrase in phrases for found in factions.find(phrase)}


def fit(lines: list[Line], dialect: AnyDialect) -> int:
    """Score a faction by the lines that name its own profiles or tiles. A near miss counts half."""
    # A list in one paragraph may begin far into its line.
    score, length = 0, SAMPLE_LENGTH * max(SAMPLE_LINES // (len(lines) + 4), 1)
    for line in lines[:SAMPLE_LINES]:
        text = ", ".join(cell.text for cell in line.cells if cell.column in MAY_SAY_WHO) or line.text
        profiles = of_type(scan(text[:length], dialect.vocabulary), Is.PROFILE)
        own = [1 if token.corrected else 2 for token in profiles if dialect.is_own(token.word)]
        score += sum(own) or 2 * dialect.is_own(text)
    return score


def names_a_gun(lines: list[Line], dialect: AnyDialect) -> bool:
    tokens = (token for line in lines[:SAMPLE_LINES] for token in scan(line.text[:SAMPLE_LENGTH], dialect.vocabulary))
    return any(dialect.is_main(dialect.goods.one(token.word) or "") for token in of_type(tokens, Is.GEAR))


def no_list(lines: list[Line], outline: Outline, dialects: list[AnyDialect]) -> NotAList:
    columns = {cell.column for line in lines for cell in line.cells}
    if outline.said("header") and columns and "profile" not in columns:
        return no_profile_column(outline.said("header")[0][0])
    if not outline.said("faction"):
        return NotAList(_("No list was found: no line names a faction, a profile or a tile that Muster knows."))
    cause = _("No list was found: no line names a profile or a tile that Muster knows for this faction.")
    for line in [line for line in lines if not line.names_the_faction][:1]:
        word = next((cell.text for cell in line.cells if cell.column == "profile"), line.text.partition(":")[0])
        cause += " " + on_line(line.number, Lexicon(*(dialect.kinds.names for dialect in dialects)).doubt(word))
    return NotAList(cause)


def is_misspelt_faction(word: str, dialect: AnyDialect) -> bool:
    """Tell whether a word is as like the list's faction as any piece, as "Résistanse" is and "Résistent" is not."""
    stem = key(word)
    # The first letter tells "Germny" from "Herman".
    own = [one for one, found in dialect.factions.spellings.items() if dialect.faction in found and one[0] == stem[:1]]
    ratio = max(find_alike(stem, own), default=(0, ""))[0]
    is_unknown = len(stem) >= SHORTEST_MISSPELT and stem not in dialect.vocabulary.senses
    return is_unknown and ratio > 0 and ratio >= dialect.vocabulary.nearest(stem)[0]


def mend_title(line: Line, outline: Outline, dialect: AnyDialect) -> bool:
    """Tell whether a first line names the faction after all, in a misspelling or as "Résistants" does."""
    name = dialect.factions.name(dialect.faction)
    for word in WORD.finditer(masked(line.text[:SAMPLE_LENGTH].replace("(", " "))):
        before, after = line.text[: word.start()], line.text[word.end() :]
        if not is_misspelt_faction(word[0], dialect) or not is_title(
            before + name + after, dialect.factions, is_first=False
        ):
            continue
        # A first word such as "Germania" is the list's name, unless it would be read as a member.
        pieces = of_type(scan(line.text, dialect.vocabulary), *PIECES)
        if [piece.text for piece in pieces] == [word[0]] or (WORD.search(before) and not pieces):
            line.text, line.names_the_faction = before + name + after, True
            outline.note(line.number, _("“%(word)s” is read as %(name)s.") % {"word": word[0], "name": name})
            return True
    return dialect.factions.resembles(line.text) and dialect.factions.nearest(line.text)[:1] == [name]


def choose_faction(lines: list[Line], outline: Outline, catalogues: dict[str, Catalogue]) -> tuple[str, AnyDialect]:
    """Return the game and the faction that know the most lines."""
    factions = faction_names(list(catalogues.values()))
    find_title(lines, outline, factions)
    faction = named_faction(outline, factions)
    mentioned = set() if faction else mentioned_factions(lines, outline, factions)
    others = [line for line in lines if not line.names_the_faction]
    fits = [
        ((fit(others, dialect), row.id in mentioned), game_id, dialect)
        for game_id, catalogue in catalogues.items()
        for row in catalogue.factions
        if faction in (None, row.id)
        for dialect in [dialect_of(GAMES[game_id], catalogue, row.id)]
    ]
    most = max(score for score, _game, _dialect in fits)
    best = [(game_id, dialect) for score, game_id, dialect in fits if score == most]
    if faction and not most[0]:
        # "5 soldiers with rifles" names no profile, but only a warband's men have guns.
        best = [(game_id, dialect) for game_id, dialect in best if names_a_gun(others, dialect)] or best
    if not most[0] and not (faction and (outline.said("game") or len(best) == 1)):
        raise no_list(lines, outline, [dialect for _game, dialect in best])
    names = dict.fromkeys(factions.name(dialect.faction) for _game, dialect in best)
    if len(best) > 1 and len(names) == 1:
        message = _("This could be for either game. Add a line such as “Game: Heroes of Stalingrad”.")
        raise Tie(message, "game", (game_names().name(game_id) for game_id, _dialect in best))
    if len(best) > 1:
        message = _("Name the faction. It could be: %(matches)s.")
        raise Tie(message % {"matches": ", ".join(names)}, "faction", names)
    dialect = best[0][1]
    if faction is None and not (most[1] or mend_title(lines[0], outline, dialect)):
        message = _("No faction is named, so Muster took %(faction)s, which fits best.")
        outline.note(lines[0].number, message % {"faction": factions.name(dialect.faction)}, minor=True)
    return best[0]
