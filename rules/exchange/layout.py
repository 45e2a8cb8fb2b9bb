"""Takes a text apart into lines: those about the whole list, notes, and the rest with their indents."""

import re
import statistics
from itertools import pairwise

from django.utils.translation import gettext as _

from rules.exchange.markup import undecorated
from rules.exchange.outline import Line, Outline, json_object
from rules.exchange.readings import MOST_MEN
from rules.exchange.syntax import EMPTY_SLOT, in_points, last_group, tidy
from rules.exchange.talk import field_of
from rules.exchange.titles import is_title, title_parts
from rules.exchange.tokens import FEW
from rules.exchange.words import Lexicon, labels

# "1/" numbers a line, but "183 / 200" is a total.
BULLET = re.compile(
    r"(?:[-*+.>o]|[0-9]{1,3} ?(?:[.)]|/(?! +[0-9]{3}))|[0-9]{1,3} [-–]|[a-z]\))\s+|[•·▪◦‣–—→☐☑✓✔■□]\s*|-(?=[^\W\d])"
)
# As in "[12/03, 18:42] Ann: ", before each message copied from a chat.
SENDER = re.compile(r"\[?(?:[0-9][0-9/., ]{3,14})?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AP]M)?\]?(?: -)? [^:]{1,30}: ")
LEADING_NUMBER = re.compile(r"([0-9]{1,3})\s+(?![x×*] |pts|points)", re.IGNORECASE)
STRUCK = re.compile(r"~~[^\s~].*~~|\[s\].*\[/s\]", re.IGNORECASE)
LINK = re.compile(r"<?https?://\S+")
# A title is looked for this near either end.
TITLE_WITHIN, LONGEST_TITLE = 30, 2000
# These may be a member's, which only his neighbours tell.
OF_EITHER = ("name", "facts", "totals")


def read_label(outline: Outline, number: int, line: str, *, leave: tuple[str, ...] = ()) -> bool:
    """Takes a line that is about the whole list, or that says nothing."""
    label, colon, value = line.partition(":")
    if LINK.fullmatch(line) or not any(character.isalnum() for character in line):
        return True
    found = labels("lines").one(label) if colon and label[:1].isalpha() else None
    if found is None or found in leave:
        return False
    if value.strip() or found == "notes":
        outline.say(found, number, value.strip() if found == "notes" else tidy(value))
    outline.explicit.add(number)
    outline.gloss(number, labels("lines").name(found))
    return True


def is_export(text: str) -> bool:
    names = labels("lines").names["verdict"].model_dump().values()
    return re.search(rf"^(?:{'|'.join(names)})\s?:", text, re.MULTILINE) is not None


def line_of(number: int, written: str) -> Line | None:
    text, announces = undecorated(SENDER.sub("", written.strip(), 1))
    depth = len(written[: len(written) - len(written.lstrip())].expandtabs(4))
    if bullet := BULLET.match(text):
        text, depth = text[bullet.end() :], depth + 1
    if bullet and text.strip() in ("-", EMPTY_SLOT):
        return Line(number, EMPTY_SLOT, depth)
    text, data = last_group(text.strip(), "{") if text.rstrip().endswith("}") else (text, "")
    text = re.sub(r"[^\S\t]+", " ", text).strip()
    line = Line(number, text, depth, announces or text.endswith(":"), data=json_object(number, data) if data else {})
    line.struck = STRUCK.fullmatch(written.strip(" \t-*•")) is not None
    return line if text else None


def settle_leading_numbers(lines: list[Line]) -> None:
    """Lines that begin 1, 2, 3, 4 are numbered, and those that mostly begin with a large number are priced."""
    numbered = [(line, match) for line in lines if (match := LEADING_NUMBER.match(line.text))]
    numbers = [int(match[1]) for _line, match in numbered]
    counts_up = len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1))
    priced = len(numbers) > 2 and statistics.median(numbers) > MOST_MEN
    for line, match in numbered if counts_up or priced else ():
        if counts_up or int(match[1]) > FEW:
            line.text = line.text[match.end() :] + ("" if counts_up else f" = {match[1]} pts")


def settle_labels(outline: Outline, factions: Lexicon) -> None:
    for number, value in outline.labelled.pop("army", []):
        # A misspelt faction is better refused than taken as a name.
        is_name = not title_parts(value, factions) and not factions.resembles(value)
        outline.say("name" if is_name else "faction", number, value)
    for number, value in list(outline.said("faction")):
        if not factions.find(value) and title_parts(value, factions):
            # As in "Army: USSR, 200 pts".
            outline.said("faction").remove((number, value))
            outline.say("list", number, value)


def take_title(outline: Outline, factions: Lexicon) -> None:
    lines = outline.lines
    for line in [] if outline.said("list") else (*lines[:TITLE_WITHIN], *lines[TITLE_WITHIN:][-TITLE_WITHIN:]):
        if (
            len(line.text) < LONGEST_TITLE
            and not field_of(line.text)
            and is_title(tidy(line.text), factions, first=line is lines[0])
        ):
            outline.say("list", line.number, tidy(line.text.replace("\t", " - ")))
            lines.remove(line)
            return


def read_lines(text: str, factions: Lexicon, *, marks_are_bullets: bool = False) -> Outline:
    outline, leave, quoted = Outline(), () if is_export(text) else OF_EITHER, False
    note = _("A note on the one above")
    for number, written in enumerate(text.split("\n"), 1):
        if not (stripped := written.strip()):
            continue
        # A list that is quoted from its first line on has no notes.
        quoted = stripped.startswith(">") and (quoted or not outline.lines)
        last = outline.lines[-1] if outline.lines else None
        if stripped.startswith(">") and last and not (quoted or marks_are_bullets):
            last.notes.append(stripped[1:].strip())
            outline.gloss(number, note)
        elif written[0].isspace() and last and labels("lines").one(stripped.partition(":")[0]) == "notes" and leave:
            last.notes.append(stripped.partition(":")[2].strip())
            outline.gloss(number, note)
        elif stripped.lstrip("- ") != EMPTY_SLOT and read_label(outline, number, stripped, leave=leave):
            continue
        elif (line := line_of(number, written.lstrip("> ") if quoted else written)) and (
            line.text == EMPTY_SLOT or not read_label(outline, number, line.text, leave=leave)
        ):
            outline.take(line)
    for line in () if outline.exported else outline.lines:
        line.text = in_points(line.text)
    settle_labels(outline, factions)
    take_title(outline, factions)
    if not outline.exported:
        settle_leading_numbers(outline.lines)
        for line, below in pairwise(outline.lines):
            line.leads, below.stands_apart = below.depth > line.depth, below.number > line.number + 1
    return outline
