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

from rules.odds.dice import format_percent

Said = TypeVar("Said", covariant=True)
ON = "1"


class Option(NamedTuple):
    """One answer to a question, with what it adds to each total."""

    value: str
    label: str
    adds: tuple[tuple[str, int], ...]
    # Why there is no roll, if this rules one out.
    bars: str


def make_option(value: object, label: object = None, /, *, bars: str = "", **adds: int) -> Option:
    """Build an answer to a question. The other keywords say what it adds to each total."""
    return Option(str(value), str(value if label is None else label), tuple(adds.items()), bars)


@dataclass(frozen=True)
class Question:
    """Something to ask before a roll. Questions of one name share their answer, from one action to the next."""

    name: str
    label: str
    options: tuple[Option, ...]
    # The default is None for a figure that we do not know, and so never assume.
    default: str | None = None
    # It is asked only when an earlier question has one of these values.
    when: tuple[str, tuple[str, ...]] | None = None
    is_switch: bool = False

    @property
    def prompt(self) -> str:
        """The sentence shown in place of the odds while this question is unanswered."""
        return _("To see the roll, choose: %(question)s") % {"question": self.label}


def make_switch(name: str, label: str, /, **adds: int) -> Question:
    """Build a yes-or-no question that adds to these totals when it is ticked."""
    return Question(name, label, (make_option(""), make_option(ON, label, bars="", **adds)), "", is_switch=True)


class RollSummary(NamedTuple):
    """The headline of an answer: the chance, what it is the chance of, and any details."""

    figure: str
    caption: str
    exact: str = ""
    detail: str = ""


def summarise_chance(chance: Fraction, caption: str, *details: str) -> RollSummary:
    """Build the headline for a chance, as a percentage and as an exact fraction."""
    exact = _("exactly %(fraction)s") % {"fraction": chance} if 0 < chance < 1 else ""
    return RollSummary(format_percent(chance), caption, exact, " · ".join(details))


@dataclass(frozen=True)
class AnswerLine(Generic[Said]):
    """One line of an answer, as a function of some totals.

    `words` takes what is `given`, then the totals that it `reads`, in any combination. An empty step is skipped.
    """

    words: Callable[..., Said]
    reads: tuple[str, ...] = ()
    given: tuple[Hashable, ...] = ()

    def evaluate(self, totals: Mapping[str, int]) -> Said:
        """Work out the line for these totals."""
        return self.words(*self.given, *(totals[name] for name in self.reads))


@dataclass(frozen=True)
class Action:
    """One thing that a man or a counter can roll for, with its questions and the lines of its answer."""

    key: str
    verb: str
    name: str
    picture: str
    questions: tuple[Question, ...]
    verdict: AnswerLine[RollSummary]
    steps: tuple[AnswerLine[str], ...]
    # How sure the chance is. It is always shown with it.
    caveat: str
    notes: tuple[str, ...]
    # The ids of the rules in the game's manual that explain it.
    see: tuple[str, ...]
    # Where its figures come from. It is shown to those who ask for sources.
    source: str = ""

    @property
    def lines(self) -> tuple[AnswerLine[RollSummary | str], ...]:
        """The headline, then each step."""
        return (self.verdict, *self.steps)


@dataclass(frozen=True)
class Actor:
    """A man, or one kind of counter on a tile."""

    entry: str
    # The names that an address may give a counter. A man has none.
    counters: tuple[str, ...]
    title: str
    subtitle: str
    # The actions are listed only on demand, since a page leaves out most of a very long list.
    actions: Callable[[], Sequence[Action]] = field(compare=False)


class Target(NamedTuple):
    """An enemy, and the answers that picking him gives. An empty one is unknown, and is asked for."""

    name: str
    figures: str
    answers: tuple[tuple[str, str], ...]


class OddsParticipants(NamedTuple):
    """Who in a list can roll, and which enemies they can target."""

    actors: list[Actor]
    targets: list[Target]


def chosen(questions: Iterable[Question], answers: Mapping[str, str]) -> dict[Question, Option | None]:
    """Map each question that applies to its chosen option, or to None if it is still to be answered."""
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
    """Add up what the chosen options give to each total."""
    totals = Counter[str]()
    for one in filter(None, options):
        totals.update(dict(one.adds))
    return totals


class Answer(NamedTuple):
    verdict: RollSummary
    steps: list[str]


def answer(action: Action, answers: Mapping[str, str]) -> Answer:
    """Work out an action's chance and steps from the player's answers, or say what keeps it from being rolled."""
    picks = chosen(action.questions, answers)
    for question, pick in picks.items():
        if pick is None or pick.bars:
            return Answer(RollSummary("–", pick.bars) if pick else RollSummary("?", question.prompt), [])
    totals = totals_of(picks.values())
    return Answer(action.verdict.evaluate(totals), [text for step in action.steps if (text := step.evaluate(totals))])
