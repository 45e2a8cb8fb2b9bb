"""The odds page: one action's answer, and all that a script needs to show any other with no network.

The page holds every answer for its list. Each line of an answer is a function of a few totals, which the server
tabulates. odds.js adds up the options that are picked, and looks the line up.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from rules.odds.questions import Action, Actor, OddsParticipants, Question, answer, chosen
from rules.odds.tables import Tables

# Far above what a legal list needs. Past these a page holds no more men or counters, and links to them instead.
MOST_CELLS, MOST_ACTIONS, MOST_ACTORS = 30_000, 150, 80
MOST_ACTIONS_EACH = 16


class Asked(NamedTuple):
    question: Question
    applies: bool
    # None until it is answered.
    value: str | None


def find_actor(actors: list[Actor], entry: str, counter: str) -> Actor | None:
    """Return the first actor with this entry and counter. Either name may be left out."""
    return next((one for one in actors if entry in ("", one.entry) and counter in ("", *one.counters)), None)


class Screen:
    def __init__(self, participants: OddsParticipants, actor: Actor, query: Mapping[str, str]) -> None:
        self.participants, self.actor, self.tables = participants, actor, Tables()
        self.held: dict[Actor, list[Action]] = {}
        self.places: dict[Action, int] = {}
        for one in dict.fromkeys([actor, *participants.actors[:MOST_ACTORS]]):
            self.hold(one)
            if self.tables.size > MOST_CELLS or len(self.places) > MOST_ACTIONS:
                break
        self.own = self.held[actor]
        self.action = next((one for one in self.own if one.key == query.get("do")), self.own[0])
        self.target = {str(place): one for place, one in enumerate(participants.targets)}.get(query.get("target", ""))
        answers = {**query, **dict(self.target.answers if self.target else ())}
        self.picks, self.answer = chosen(self.action.questions, answers), answer(self.action, answers)

    def hold(self, actor: Actor) -> None:
        self.held[actor] = actions = list(actor.actions()[:MOST_ACTIONS_EACH])
        new = [action for action in actions if action not in self.places]
        self.places |= {action: place for place, action in enumerate(new, len(self.places))}
        self.tables.add(new)

    @property
    def buttons(self) -> Iterator[tuple[Action, bool]]:
        """Every action, and whether it is this actor's. His come first."""
        return ((action, place < len(self.own)) for action, place in self.places.items())

    @cached_property
    def questions(self) -> dict[Question, int]:
        every = (question for action in (self.action, *self.places) for question in action.questions)
        return {question: place for place, question in enumerate(dict.fromkeys(every))}

    @property
    def asked(self) -> Iterator[Asked]:
        for question in self.questions:
            pick = self.picks.get(question)
            yield Asked(question, question in self.picks, pick.value if pick else None)

    @property
    def data(self) -> dict[str, Any]:
        """For `static/js/odds.js`. Actions and questions are in the page's order, and are named by their places."""
        tables = self.tables.worked_out()
        lines = {line: place for place, line in enumerate(tables)}
        return {
            "shown": self.participants.actors.index(self.actor),
            "actors": [
                {
                    "entry": actor.entry,
                    "counters": actor.counters,
                    "actions": [self.places[action] for action in self.held.get(actor, ())],
                }
                for actor in self.participants.actors
            ],
            "actions": [
                {
                    "key": action.key,
                    "questions": [self.questions[question] for question in action.questions],
                    "lines": [lines[line] for line in action.lines],
                    "caveat": action.caveat,
                    "source": action.source,
                    "notes": action.notes,
                    "see": action.see,
                }
                for action in self.places
            ],
            "questions": [
                {
                    "name": question.name,
                    "usual": question.default,
                    "when": question.when,
                    "prompt": question.prompt,
                    "isSwitch": question.is_switch,
                    "options": [one._asdict() for one in question.options],
                }
                for question in self.questions
            ],
            "targets": [dict(target.answers) for target in self.participants.targets],
            "tables": [table._asdict() for table in tables.values()],
        }
