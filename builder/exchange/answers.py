"""A text on the import page, with what the player has said of its lines. Both travel in the page's form."""

import contextlib
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Annotated, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from builder.web.requests import whole_number
from rules.document import MAX_ENTRIES
from rules.exchange.outline import MAX_LINES, MAX_NOTES, Choice, Choices, Remark, Role


class Answer(BaseModel):
    """What the player has said of one line."""

    role: Role | None = None
    reading: str = ""
    count: Annotated[int, Field(ge=1, le=MAX_ENTRIES)] | None = None
    # The digests of the doubts that he has dismissed. Any other doubt on the line is still open.
    dismissed: tuple[str, ...] = ()
    # The line as it was before a button replaced one of its words.
    typed: str = ""
    # The doubts that only the uploaded file could raise, such as a sheet left unread. Its text is all that taps read.
    file_doubts: tuple[str, ...] = ()

    def undone(self) -> "Answer":
        return Answer(file_doubts=self.file_doubts)

    @property
    def choice(self) -> Choice:
        return Choice(role=self.role, reading=self.reading, count=self.count)


ANSWERS = TypeAdapter(dict[int, Answer])


@dataclass(frozen=True)
class AnsweredText:
    text: str
    # By line number, from 1.
    answers: dict[int, Answer]

    @classmethod
    def from_form(cls, text: str, answers: str) -> Self:
        try:
            return cls(text, ANSWERS.validate_json(answers))
        except ValidationError:
            return cls(text, {})

    @property
    def answers_json(self) -> str:
        return ANSWERS.dump_json(self.answers, exclude_defaults=True).decode()

    @property
    def choices(self) -> Choices:
        return {number: answer.choice for number, answer in self.answers.items() if answer.choice != Choice()}

    @property
    def file_remarks(self) -> list[Remark]:
        return [Remark(number, doubt) for number, answer in self.answers.items() for doubt in answer.file_doubts]

    def after_edit(self, text: str, taps: list[str]) -> "AnsweredText":
        """Return the edited text, with the answers and the taps of the lines that did not change.

        A tap is "lines:action:value". Its lines, such as "3,5", are numbered as the page showed them.
        """
        new_numbers = unchanged_lines(self.text, text) if self.answers or taps else {}
        answers = {new_numbers[number]: answer for number, answer in self.answers.items() if number in new_numbers}
        edited = AnsweredText(text, answers)
        for tap in taps:
            # A tap that no button sends changes nothing.
            with contextlib.suppress(KeyError, ValueError):
                numbers, action, value = tap.split(":", 2)
                for number in numbers.split(",")[:MAX_NOTES]:
                    edited = edited.after_tap(new_numbers[whole_number(number)], action, value)
        return edited

    def after_tap(self, number: int, action: str, value: str) -> "AnsweredText":
        lines = self.text.split("\n")
        line, answer = lines[number - 1], self.answers.get(number, Answer())
        said = answer.model_dump()
        match action:
            case "undo":
                lines[number - 1] = answer.typed or line
                said = answer.undone().model_dump()
            case "word":
                right, wrong = value.split("\t", 1)
                lines[number - 1] = replace_word(line, wrong, right)
                said["typed"] = answer.typed or line
            case "role":
                said |= {"role": value, "reading": "", "count": None}
            case "reading" | "count":
                said[action] = value
            case "dismiss":
                said["dismissed"] = (*answer.dismissed, *value.split())
            case _:
                return self
        return AnsweredText("\n".join(lines), self.answers | {number: Answer.model_validate(said)})


def replace_word(line: str, wrong: str, right: str) -> str:
    """Replace a word where it stands alone, so that the "GI" of "GIRAUD" is left as it is."""
    # Gear that is left out takes its count with it.
    count = "" if right else r"(?:(?<=[,:+] )[0-9] ?[x×]? )?"
    found = list(re.finditer(rf"{count}(?<![^\W\d]){re.escape(wrong)}(?![^\W\d])", line))
    # An earlier one may be part of a known name, as in "Panzergrenadier 1 with Panzergrenadier".
    return line[: found[-1].start()] + right + line[found[-1].end() :] if found else line.replace(wrong, right, 1)


def unchanged_lines(before: str, after: str) -> dict[int, int]:
    """Map the old number of each line that an edit left as it was to its new number."""
    old, new = before.split("\n")[:MAX_LINES], after.split("\n")[:MAX_LINES]
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    moved = {block.a + step: block.b + step for block in blocks for step in range(1, block.size + 1)}
    # With most of its lines gone, it is another list, which may share a line such as "sniper".
    kept = sum(bool(old[number - 1].strip()) for number in moved)
    return moved if 2 * kept >= sum(bool(line.strip()) for line in old) else {}
