"""Asking for a roll as the page does, and reading its chance."""

from fractions import Fraction

from rules.odds.questions import answer
from tests.lists import loaded


def cast(content, opposing=None):
    game, document, catalogue = loaded(content)
    enemy = opposing and loaded(opposing)[1]
    return game.odds(document, game.catalogue_for(document, catalogue), enemy and (enemy, catalogue))


def actions(content, counter=None, entry=None):
    actors = cast(content).actors
    actor = next(one for one in actors if counter in (None, *one.counters) and entry in (None, one.entry))
    return {action.key: action for action in actor.actions()}


def roll(action, answers=""):
    """`answers` is written `grit=4 cover=3`."""
    return answer(action, dict(pair.split("=") for pair in answers.split()))


def chance(action, answers=""):
    verdict = roll(action, answers).verdict
    return Fraction(verdict.exact.removeprefix("exactly ") or {"0%": 0, "100%": 1}[verdict.figure])


def agrees(exact, trials):
    """Whether what the dice gave is within four and a half standard errors of a chance."""
    return abs(sum(trials) / len(trials) - exact) <= 4.5 * float(exact * (1 - exact) / len(trials)) ** 0.5
