"""What a game asks before a roll, and what it answers.

Each option adds to named totals, and each line of the answer is a function of a few totals. So a page can hold every
answer, and a script find the right one by adding up.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from rules.odds.dice import percent

Said = TypeVar("Said", covariant=True)
ON = "1"


class Option(NamedTuple):
    value: str
    label: str
    adds: tuple[tuple[str, int], ...]
    # Why there is no roll, if this rules one out.
    bars: str


def option(value: object, label: object = None, /, *, bars: str = "", **adds: int) -> Option:
    return Option(str(value), str(value if label is None else label), tuple(adds.items()), bars)


@dataclass(frozen=True)
class Question:
    """Questions of one name share their answer, from one action to the next."""

    name: str
    label: str
    options: tuple[Option, ...]
    # None for a figure that we do not know, and so never assume.
    default: str | None = None
    # It is asked only when an earlier question has one of these values.
    when: tuple[str, tuple[str, ...]] | None = None
    is_switch: bool = False

    @property
    def prompt(self) -> str:
        return _("To see the roll, choose: %(question)s") % {"question": self.label}


def switch(name: str, label: str, /, **adds: int) -> Question:
    return Question(name, label, (option(""), option(ON, label, bars="", **adds)), "", is_switch=True)


class Verdict(NamedTuple):
    figure: str
    caption: str
    exact: str = ""
    detail: str = ""


def verdict(chance: Fraction, caption: str, *details: str) -> Verdict:
    exact = _("exactly %(fraction)s") % {"fraction": chance} if 0 < chance < 1 else ""
    return Verdict(percent(chance), caption, exact, " · ".join(details))


@dataclass(frozen=True)
class Line(Generic[Said]):
    """`words` takes what is `given`, then the totals that it `reads`, in any combination. An empty step is skipped."""

    words: Callable[..., Said]
    reads: tuple[str, ...] = ()
    given: tuple[Hashable, ...] = ()

    def said(self, totals: Mapping[str, int]) -> Said:
        return self.words(*self.given, *(totals[name] for name in self.reads))


@dataclass(frozen=True)
class Action:
    key: str
    verb: str
    name: str
    picture: str
    questions: tuple[Question, ...]
    verdict: Line[Verdict]
    steps: tuple[Line[str], ...]
    # How sure the chance is. It is always shown with it.
    caveat: str
    notes: tuple[str, ...]
    # The ids of the rules in the game's manual that explain it.
    see: tuple[str, ...]

    @property
    def lines(self) -> tuple[Line[Verdict | str], ...]:
        return (self.verdict, *self.steps)


@dataclass(frozen=True)
class Actor:
    """A man, or one kind of counter on a tile."""

    entry: str
    # The names that an address may give a counter. A man has none.
    counters: tuple[str, ...]
    title: str
    subtitle: str
    # Put off, since a page leaves out most of a very long list.
    actions: Callable[[], Sequence[Action]] = field(compare=False)


class Target(NamedTuple):
    """An enemy, and the answers that picking him gives. An empty one is unknown, and is asked for."""

    name: str
    figures: str
    answers: tuple[tuple[str, str], ...]


class Cast(NamedTuple):
    actors: list[Actor]
    targets: list[Target]


def chosen(questions: Iterable[Question], answers: Mapping[str, str]) -> dict[Question, Option | None]:
    """The questions that apply, each with its option. None stands for one that is still to be answered."""
    found: dict[Question, Option | None] = {}
    values: dict[str, str | None] = {}
    for question in questions:
        if question.when is None or values.get(question.when[0]) in question.when[1]:
            value = answers.get(question.name, question.default)
            otherwise = question.options[0] if question.is_switch else None
            found[question] = pick = next((one for one in question.options if one.value == value), otherwise)
            values[question.name] = pick.value if pick else None
    return found


def totals_of(options: Iterable[Option | None]) -> Counter[str]:
    totals = Counter[str]()
    for one in filter(None, options):
        totals.update(dict(one.adds))
    return totals


class Answer(NamedTuple):
    verdict: Verdict
    steps: list[str]


def answer(action: Action, answers: Mapping[str, str]) -> Answer:
    picks = chosen(action.questions, answers)
    for question, pick in picks.items():
        if pick is None or pick.bars:
            return Answer(Verdict("–", pick.bars) if pick else Verdict("?", question.prompt), [])
    totals = totals_of(picks.values())
    return Answer(action.verdict.said(totals), [text for step in action.steps if (text := step.said(totals))])
