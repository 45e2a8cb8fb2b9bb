"""Takes a text apart into lines, without their bullets and markup. Those about the whole list go to the outline."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules.document import NotAList
from rules.exchange.cells import SAME_COLUMN, note_struck_words
from rules.exchange.markup import undecorated
from rules.exchange.outline import MAX_LINES, Outline, Role, json_object, on_line
from rules.exchange.reader.tokens import JOINTS, Is, Token, compiled, exact_pieces, letters
from rules.exchange.syntax import EMPTY_SLOT, TIME_STAMP, in_points, last_group, tidy
from rules.exchange.words import labels

# "1/" numbers a line, but "183 / 200" is a total.
BULLET = re.compile(
    r"#?[0-9]{1,2} ?(?:[-–]|à|to) ?[0-9]{1,2}(?: ?[.):/]| [-–])\s*(?=[^\W\d]|[0-9] ?[x× ])"
    r"|(?:[-*+.o]|[0-9]{1,3} ?(?:[.)]|/(?! +[0-9]{3}))|[0-9]{1,3} [-–]|[a-z]\)|[IVX]{1,4}\.)\s+"
    r"|(?:[•·▪◦‣–—→☐☑✓✔■□]|[0-9]\ufe0f?\u20e3)\s*|-(?=[^\W\d])"
)
# As in "Schützen 1-4" and "n° 1 à 4".
RANGE = re.compile(r"(?<=[^\W\d] )(?:#|n° ?)?([0-9]{1,2})(?:[-–]| (?:à|to) )([0-9]{1,2})(?= ?[:,(]|$)")
LEADING_NUMBER = re.compile(r"([0-9]{1,3})(?: ?[,|]\s*|\s+)(?![x×*] |pts|points)", re.IGNORECASE)
STRUCK = re.compile(r"~~([^\s~][^~]{0,300})~~|\[s\](.{1,300}?)\[/s\]|^// ?(.*)", re.IGNORECASE)
QUOTE_TAG = re.compile(r"\[(/?)quote[^\]]{0,200}\]", re.IGNORECASE)
LINK = re.compile(r"<?https?://\S+")
# A bare number is a count up to the first of these, and a price up to the second.
MOST_MEN, HIGHEST_PRICE = 12, 120
# With blank lines and notes.
MOST_WRITTEN = 5 * MAX_LINES
# In tokens. Some patterns are slow on more.
LONGEST_SHAPE = 120
# These may be a member's, which only his neighbours tell.
OF_EITHER = ("name", "facts", "totals")
OF_A_MEMBER = ("profile", "name", "count", "gear", "roles", "points")


class Cell(NamedTuple):
    column: str
    text: str
    title: str = ""


@dataclass(eq=False)
class Line:
    number: int
    text: str
    # Its indent, and one more for a bullet.
    depth: int = 0
    # Set off as headings are, or ending with a colon.
    announces: bool = False
    # The numbers that stood before it, as 3, 4 and 5 do in "3-5)".
    places: range = range(0)
    # Whether all of it is struck out or follows a "//", and else any words of it that are.
    is_struck: bool = False
    struck: str = ""
    # Between a forum's quotation tags, or after a ">".
    is_quoted: bool = False
    # What follows its ">", which may be a note.
    marked: str = ""
    names_the_faction: bool = False
    # Talk that shares its line with a member.
    is_aside: bool = False
    # What the player says that it is.
    chosen: Role | None = None
    cells: list[Cell] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    below: "Line | None" = None
    # A blank line is above it.
    stands_apart: bool = False

    @cached_property
    def shape(self) -> str:
        """The letters of its first tokens, without punctuation and little words."""
        return letters(token for token in self.tokens[:LONGEST_SHAPE] if token.type not in JOINTS)

    def is_shaped(self, pattern: str) -> bool:
        return compiled(pattern).fullmatch(self.shape) is not None

    def opens_with(self, *types: Is) -> bool:
        return self.shape.startswith(types)

    def has(self, *types: Is) -> bool:
        return any(token.type in types for token in self.tokens)

    def spells(self, *types: Is) -> bool:
        """Tell whether it names a piece with no misspelling."""
        return bool(exact_pieces(self.tokens, *types))

    @cached_property
    def label(self) -> str | None:
        """The id of the label in a line such as "Club: Le Mans"."""
        label, colon, _value = self.text.partition(":")
        # "A:" letters a line, though it has the stem of "À :".
        if not colon or not label[:1].isalpha() or label.strip() in "Aa":
            return None
        found = (labels(section).one(label.partition("(")[0]) for section in ("lines", "fields", "columns", "roles"))
        return next(filter(None, found), None)

    @property
    def value(self) -> str:
        return self.text.partition(":")[2].strip()


def as_a_count(numbers: re.Match[str]) -> str:
    men = int(numbers[2]) - int(numbers[1]) + 1
    return f"x{men}" if 1 < men < MOST_MEN else numbers[0]


def with_tabs(text: str) -> str:
    """Put a tab between cells that have no header, however they were saved or aligned."""
    # A spreadsheet pads its short rows.
    text = re.sub(r"(?<![;,])[;,]{2,}$", "", text)
    if re.fullmatch(r'"[^"]*"(?:[,;]"[^"]*")+', text):
        return "\t".join(text.split('"')[1::2])
    if re.search(r"[^\W\d],[0-9]+(?:,|$)", text) and ", " not in text:
        text = text.replace(",", "\t")
    return text if '"' in text else re.sub(r"(?<! );(?! )|(?<! ) {3,}", "\t", text)


def plain_line(number: int, written: str) -> Line:
    """Take the indent, the markup, the bullet and any JSON off a line."""
    line = Line(number, "", depth=len(written[: len(written) - len(written.lstrip())].expandtabs(4)))
    text = TIME_STAMP.sub("", written.strip())
    if not text.startswith(">") and (struck := " ".join(map("".join, STRUCK.findall(text)))):
        kept = STRUCK.sub("", text)
        line.is_struck = not any(map(str.isalpha, kept))
        text, line.struck = (struck, "") if line.is_struck else (kept, struck)
    if text.startswith(">"):
        line.marked, line.is_quoted, line.depth = text[1:].strip(), True, line.depth + 1
    text, line.announces = undecorated(text.lstrip("> ").replace("`", ""))
    if bullet := BULLET.match(text):
        text, line.depth = text[bullet.end() :], line.depth + 1
        if numbers := [int(one) for one in re.findall("[0-9]+", bullet[0])]:
            line.places = range(min(numbers), max(numbers) + 1)
    if (
        text.endswith("}")
        and not line.marked
        and labels("lines").one(text.partition(":")[0]) not in ("data", "player", "notes")
    ):
        text, data = last_group(text, "{")
        line.data = json_object(number, data) if data else {}
    text = with_tabs(text)
    text = re.sub(r"\b(\w{1,30})['’]s loader", r"loads for \1", RANGE.sub(as_a_count, text))
    line.text = "ditto" if text in ('"', "”", "〃", "''") else re.sub(r"[^\S\t]+", " ", text).strip()
    line.announces |= line.text.endswith(":")
    return line


def cells_in(text: str) -> list[Cell]:
    """Return the cells of a line such as "Profile: Schütze | Count: 4 | Gear: rifle". Any other line has none."""
    fields = [part.partition(":") for part in re.split(r"[|;\t]| [-–/] ", text)] if len(text) < 500 else []
    cells = [Cell(labels("columns").one(label) or "", value.strip()) for label, _colon, value in fields]
    cells = [cell._replace(column=SAME_COLUMN.get(cell.column, cell.column)) for cell in cells]
    return cells if len(cells) > 1 and all(cell.text and cell.column in OF_A_MEMBER for cell in cells) else []


def too_many_lines(number: int) -> NotAList:
    return NotAList(on_line(number, _("This has too many lines to be a list.")))


class Lines:
    """Collects the lines that the rules will read."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.lines: list[Line] = []

    def add(self, line: Line) -> None:
        line.chosen = self.outline.role_chosen(line.number)
        self.lines.append(line)
        if len(self.lines) > MAX_LINES:
            raise too_many_lines(line.number)

    def add_text(self, number: int, written: str, *, is_quoted: bool = False, announces: bool = False) -> None:
        """Add a line of text, unless it says nothing or its label tells all."""
        if number > MOST_WRITTEN:
            raise too_many_lines(number)
        line, outline = plain_line(number, written), self.outline
        line.is_quoted |= is_quoted
        line.announces |= announces
        is_empty_slot = line.depth and line.text in ("-", EMPTY_SLOT)
        has_words = any(map(str.isalnum, line.text)) and not LINK.fullmatch(line.text)
        if not (has_words or is_empty_slot or line.marked):
            return
        is_free = not line.is_quoted and outline.role_chosen(number) is None
        if is_free and line.label == "notes" and written[0].isspace() and self.lines:
            self.lines[-1].notes.append(written.partition(":")[2].strip())
            outline.gloss(number, _("A note on the one above"))
        elif is_free and line.label in labels("lines").names and line.label not in OF_EITHER:
            is_exact = line.label in ("notes", "data")
            value = written.partition(":")[2].strip() if is_exact else in_points(tidy(line.value))
            if value or line.label == "notes":
                outline.say(line.label, number, value)
            outline.gloss(number, labels("lines").name(line.label))
        else:
            line.text, line.cells = in_points(line.text), cells_in(line.text)
            self.add(line)
        if line.struck:
            note_struck_words(outline, number, line.struck)

    def settle_leading_numbers(self) -> None:
        """Take off the numbers of lines that begin 1, 2, 3, 4. Where lines begin with prices, say so."""
        numbered = [(line, match) for line in self.lines if (match := LEADING_NUMBER.match(line.text))]
        numbers = [int(match[1]) for _line, match in numbered]
        counts_up = len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1))
        prices = sum(MOST_MEN < number <= HIGHEST_PRICE for number in numbers)
        for line, match in numbered if counts_up or (prices > 1 and 3 * prices >= len(numbers)) else ():
            rest = line.text[match.end() :]
            if labels("senses").one(re.split(r"\W", rest)[0]) not in ("left", "men"):
                line.text = rest if counts_up else f"{rest} = {match[1]} pts"


def read_lines(text: str, outline: Outline) -> list[Line]:
    found, quotations = Lines(outline), 0
    for number, written in enumerate(text.split("\n"), 1):
        tags = QUOTE_TAG.findall(written)
        if written.strip():
            found.add_text(number, written, is_quoted=bool(quotations or tags))
        quotations = max(quotations + tags.count("") - tags.count("/"), 0)
    found.settle_leading_numbers()
    return found.lines
