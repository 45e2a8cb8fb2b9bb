"""Reads a list that is written a line for each member or tile."""

import re

from rules.exchange.outline import Outline, Row, json_object
from rules.exchange.syntax import counted, items, last_group, masked, split, tidy
from rules.exchange.words import Lexicon, labels

DASH = r" [-–—|·] "
BULLET = re.compile(r"(?:[-*•·–—]|[0-9]{1,3}[.)]) ")
COST = re.compile(
    r"(?:\[[0-9 ]{1,6}(?:pts?|points?)?\]|(?:[-–—=:,] ?|\()?\b[0-9]{1,5} ?(?:pts?|points?)\)?|= ?[0-9]+)$", re.I
)
POINTS_LAST = re.compile(r"[0-9]\s?/\s?[0-9]+\spts$|[0-9]\spts - \w+ \w+$")
LINK = re.compile(r"<?https?://\S+")


def read_label(outline: Outline, number: int, line: str) -> bool:
    """Takes a line that is about the whole list, or that says nothing."""
    label, colon, value = line.partition(":")
    if not any(character.isalnum() for character in line) or LINK.fullmatch(line):
        return True
    found = labels("lines").one(label) if colon and label[:1].isalpha() else None
    if found:
        outline.say(found, number, value.strip() if found == "notes" else tidy(value))
    return found is not None


def title_parts(line: str, factions: Lexicon) -> list[str] | None:
    """The parts of a title line, or None if none of them is a faction."""
    for text, separator in ((line, DASH), (re.sub(r"[()]", ",", line), rf"{DASH}|[,;:–—]| (?=[0-9])|-(?=[0-9])")):
        parts = [part for part in split(text, separator) if part]
        if any(factions.find(part) for part in parts if not part.startswith('"')):
            return parts
    return None


def is_title(line: str, factions: Lexicon, *, first: bool) -> bool:
    """Whether the line is the list's title: it names a faction, or ends with points as an export's does."""
    if first and POINTS_LAST.search(line[-40:]) and len(split(line, DASH)) > 1 and ":" not in masked(line):
        return True
    parts = title_parts(line, factions)
    return parts is not None and (":" not in masked(line) or (first and line[-1:].isdigit()) or len(parts) == 1)


def without_cost(text: str) -> str:
    """The line without its stated cost, since costs are worked out again."""
    match = COST.search(text, max(len(text) - 30, 0))
    return text[: match.start()].strip() if match and match.start() else text


def row_of(number: int, line: str) -> Row:
    line, data = last_group(line, "{")
    line = without_cost(line)
    head, *goods = split(line, ":" if ":" in masked(line) else DASH, 1)
    head, roles = last_group(without_cost(head), "(")
    count, head = counted(head)
    if not roles and (start := masked(head).find("(")) > 0:
        # As in "Leutnant (leader) Adler".
        before, roles = last_group(head[: head.find(")", start) + 1], "(")
        head = tidy(before + head[start + len(roles) :]) if roles else head
    if re.fullmatch(r"\([x×] ?[0-9]{1,3}\)", roles):
        count, roles = count * int(roles[2:-1]), ""
    return Row(
        head,
        count=count,
        roles=items(roles[1:-1]),
        goods=items("".join(goods)),
        data=json_object(number, data) if data else {},
        line=number,
    )


def read_lines(text: str, factions: Lexicon) -> Outline:
    outline = Outline()
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        line = line[match.end() :].strip() if (match := BULLET.match(line)) else line
        if line.startswith(">") and outline.rows:
            outline.rows[-1].notes.append(line[1:].strip())
        elif read_label(outline, number, line):
            continue
        elif not outline.said("list") and is_title(tidy(line), factions, first=not outline.rows):
            outline.say("list", number, tidy(line))
        else:
            outline.add(row_of(number, tidy(line)))
    return outline
