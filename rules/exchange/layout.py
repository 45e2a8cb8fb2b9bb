"""Takes a text apart into lines: those about the whole list, notes, and the rest with their indents."""

import re
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from rules.exchange.check import MOST_MEN
from rules.exchange.markup import undecorated
from rules.exchange.outline import Choices, Line, LineExplanation, Outline, json_object
from rules.exchange.quoting import Quotes
from rules.exchange.syntax import EMPTY_SLOT, in_points, last_group, tidy
from rules.exchange.talk import field_of
from rules.exchange.titles import is_title, title_parts
from rules.exchange.words import Lexicon, labels

# "1/" numbers a line, but "183 / 200" is a total.
BULLET = re.compile(
    r"#?[0-9]{1,2} ?(?:[-–]|à|to) ?[0-9]{1,2}(?: ?[.):/]| [-–])\s*(?=[^\W\d]|[0-9] ?[x× ])"
    r"|(?:[-*+.>o]|[0-9]{1,3} ?(?:[.)]|/(?! +[0-9]{3}))|[0-9]{1,3} [-–]|[a-z]\))\s+"
    r"|(?:[•·▪◦‣–—→☐☑✓✔■□]|[0-9]\ufe0f?\u20e3)\s*|-(?=[^\W\d])"
)
# As in "[12/03, 18:42] Ann: ", before each message copied from a chat.
SENDER = re.compile(r"\[?(?:[0-9][0-9/., ]{3,14})?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AP]M)?\]?(?: -)? [^:]{1,30}: ")
LEADING_NUMBER = re.compile(r"([0-9]{1,3})\s+(?![x×*] |pts|points)", re.IGNORECASE)
STRUCK = re.compile(r"~~[^\s~].*~~|\[s\].*\[/s\]", re.IGNORECASE)
DITTO_MARK = re.compile(r"^ *(?:[\"”〃]|'') *$")
# A spreadsheet pads its short rows, as in "My list;;;".
EMPTY_CELLS = re.compile(r"(?<![;,])[;,]{2,}$")
QUOTE_MARKS = re.compile(r"^\s*(?:> ?)+")
LINK = re.compile(r"<?https?://\S+")
# A title is looked for this near either end.
TITLE_WITHIN, LONGEST_TITLE = 30, 2000
HIGHEST_PRICE = 120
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
    text = re.sub(r"[^\S\t]+", " ", EMPTY_CELLS.sub("", text)).strip()
    line = Line(number, text, depth, announces or text.endswith(":"), data=json_object(number, data) if data else {})
    if bullet and (numbers := re.findall("[0-9]+", bullet[0])):
        line.places = range(min(map(int, numbers)), max(map(int, numbers)) + 1)
    line.struck = STRUCK.fullmatch(written.strip(" \t-*•")) is not None
    return line if text else None


def settle_leading_numbers(lines: list[Line]) -> None:
    """Take off the numbers of lines that begin 1, 2, 3, 4. Where lines begin with prices, move those to the end."""
    numbered = [(line, match) for line in lines if (match := LEADING_NUMBER.match(line.text))]
    numbers = [int(match[1]) for _line, match in numbered]
    counts_up = len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1))
    prices = sum(MOST_MEN < number <= HIGHEST_PRICE for number in numbers)
    priced = prices > 1 and 3 * prices >= len(numbers)
    for line, match in numbered if counts_up or priced else ():
        is_spare = labels("senses").one(re.split(r"\W", line.text[match.end() :])[0]) in ("left", "men")
        if not is_spare:
            line.text = line.text[match.end() :] + ("" if counts_up else f" = {match[1]} pts")


def settle_cells(outline: Outline, factions: Lexicon) -> None:
    """Make plain lines of cells that were pasted with no header, and have a column of counts."""
    for line in outline.lines:
        cells = [cell.strip() for cell in re.split(r"[\t;|]", line.text.strip("|"))]
        counts = [place for place, cell in enumerate(cells[:-1]) if re.fullmatch("[1-9]|1[0-2]", cell)]
        if len(cells) < 3 or not counts or not cells[counts[0] + 1][:1].isalpha():
            continue
        if counts[0] == 0 or factions.find(cells[0]):
            if counts[0]:
                outline.say("comment", line.number, cells[0])
            line.text = f"{cells[counts[0]]} x " + "\t".join(cells[counts[0] + 1 :])
        elif counts[0] == 1:
            line.text = "\t".join([f"{cells[0]} x{cells[1]}", *cells[2:]])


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
    """Find the line that names the faction. It is needed before the others can be read."""
    lines = outline.lines
    for line in [] if outline.said("list") else (*lines[:TITLE_WITHIN], *lines[TITLE_WITHIN:][-TITLE_WITHIN:]):
        may_be = len(line.text) < LONGEST_TITLE and outline.role_chosen(line.number) in (None, "title")
        if may_be and not field_of(line.text) and is_title(tidy(line.text), factions, first=line is lines[0]):
            outline.say("list", line.number, tidy(line.text.replace("\t", " - ")))
            line.is_title = True
            lines.remove(line)
            outline.other_lines.append(line)
            return


def take_line(outline: Outline, number: int, written: str, leave: tuple[str, ...]) -> Line | None:
    """Take a line as a label, or else as a line for the rules to read."""
    is_chosen = outline.role_chosen(number) is not None
    written = "ditto" if DITTO_MARK.match(written) else written
    if (
        not is_chosen
        and written.strip("- ") != EMPTY_SLOT
        and read_label(outline, number, written.strip(), leave=leave)
    ):
        return None
    line = line_of(number, written)
    if line and (is_chosen or line.text == EMPTY_SLOT or not read_label(outline, number, line.text, leave=leave)):
        outline.take(line)
        return line
    return None


def note_in(written: str, *, marks_are_notes: bool) -> str | None:
    """Return the note that a line makes on the one above, if it is one."""
    label, _colon, value = written.strip().partition(":")
    if label.startswith(">") and marks_are_notes:
        return written.strip()[1:].strip()
    return value.strip() if written[0].isspace() and labels("lines").one(label) == "notes" else None


def take_lines(outline: Outline, text: str, quotes: Quotes) -> None:
    leave = () if is_export(text) else OF_EITHER
    a_note = LineExplanation(_("A note on the one above"))
    for number, written in enumerate(text.split("\n"), 1):
        if not written.strip():
            continue
        is_quoted, is_chosen = number in quotes.lines, outline.role_chosen(number) is not None
        note = note_in(written, marks_are_notes=not quotes.are_bullets)
        written = QUOTE_MARKS.sub("", written) if is_quoted else written
        if note is not None and outline.lines and not (is_quoted or is_chosen):
            outline.lines[-1].notes.append(note)
            outline.glosses[number] = a_note
        elif is_quoted and quotes.are_anothers and not is_chosen:
            if line := line_of(number, written):
                outline.take(replace(line, is_anothers=True))
        elif line := take_line(outline, number, written, leave):
            line.quoted = is_quoted


def read_lines(text: str, factions: Lexicon, quotes: Quotes, choices: Choices) -> Outline:
    outline = Outline(choices=choices)
    take_lines(outline, text, quotes)
    for line in outline.lines:
        line.text = in_points(line.text)
    settle_labels(outline, factions)
    settle_cells(outline, factions)
    take_title(outline, factions)
    settle_leading_numbers(outline.lines)
    for line, below in pairwise(outline.lines):
        line.leads, below.stands_apart = below.depth > line.depth, below.number > line.number + 1
    return outline
