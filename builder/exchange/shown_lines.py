"""Each line of an imported text as the page shows it: what Muster made of it, its doubts, and the player's answer."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from builder.exchange.answers import Answer
from rules.exchange.outline import Imported, LineExplanation, Remark, Role
from rules.game import AnyGame

# A longer line is cut where it is shown. Past so many lines, only those with a doubt or an answer are shown.
LONGEST_LINE, LONGEST_DOUBTED_LINE, MOST_LINES = 200, 2000, 600
HIGHEST_COUNT_OFFERED = 20
# Further matches of a word go in a menu.
MOST_BUTTONS = 3


class DoubtfulWord(NamedTuple):
    """A word, and each name that could stand in its place, with the tap that writes it there."""

    text: str
    nearest: list[tuple[str, str]]
    others: list[tuple[str, str]]
    # Empty if the word is all that its line says.
    leave_out: str


@dataclass(frozen=True)
class ShownLine:
    number: int
    text: str
    explanation: LineExplanation | None
    # Those that the player has not dismissed.
    doubts: list[Remark]
    answer: Answer | None
    # By doubtful word, all the lines that doubt it.
    lines_doubting: dict[str, list[int]]

    @property
    def is_passed_over(self) -> bool:
        return self.explanation is None or self.explanation.passed_over

    @property
    def doubt_digests(self) -> str:
        return " ".join(map(digest, self.doubts))

    @cached_property
    def doubtful_words(self) -> list[DoubtfulWord]:
        """List the words that a tap may replace. It does so on every line that doubts that word."""
        words = []
        for doubt in (doubt for doubt in self.doubts if doubt.word and doubt.word in self.text):
            numbers = ",".join(map(str, dict.fromkeys(self.lines_doubting[doubt.word])))
            taps = [(match, f"{numbers}:word:{match}\t{doubt.word}") for match in doubt.matches]
            leave_out = f"{numbers}:word:\t{doubt.word}" if has_words(self.text.replace(doubt.word, "", 1)) else ""
            words.append(DoubtfulWord(doubt.word, taps[:MOST_BUTTONS], taps[MOST_BUTTONS:], leave_out))
        return words

    @property
    def counts(self) -> list[int]:
        if self.explanation is None or self.explanation.count is None:
            return []
        return sorted({self.explanation.count, *range(1, HIGHEST_COUNT_OFFERED + 1)})


def role_labels(game: AnyGame) -> list[tuple[Role, str]]:
    return [
        ("title", _("Title")),
        ("entry", str(game.entry_label)),
        ("gear", str(game.gear_label)),
        ("nothing", _("Ignore this line")),
    ]


def has_words(text: str) -> bool:
    return any(sign.isalnum() for sign in text)


def digest(doubt: Remark) -> str:
    return hashlib.sha256(doubt.message.encode()).hexdigest()[:12]


def shown_lines(imported: Imported, answers: dict[int, Answer]) -> list[ShownLine]:
    texts = imported.text.split("\n")
    answers = {number: answer for number, answer in answers.items() if answer != answer.undone()}
    doubts, lines_doubting = defaultdict(list), defaultdict(list)
    for remark in imported.remarks:
        # A doubt about the whole file has no line of its own.
        number = remark.line if 1 <= remark.line <= len(texts) else 1
        if digest(remark) not in answers.get(number, Answer()).dismissed:
            doubts[number].append(remark)
            lines_doubting[remark.word].append(number)
    lines: list[ShownLine] = []
    for number, whole_text in enumerate(texts, 1):
        text = whole_text[: LONGEST_DOUBTED_LINE if number in doubts else LONGEST_LINE]
        if number in doubts or number in answers or (has_words(text) and len(lines) < MOST_LINES):
            explanation = imported.glosses.get(number)
            lines.append(ShownLine(number, text, explanation, doubts[number], answers.get(number), lines_doubting))
    return lines
