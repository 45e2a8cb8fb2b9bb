"""How a battle ended, and the words for it."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from rules.stalingrad.play.terms import Battle

# Nobody wins on turn 1: what would win then does so in this turn, if it still holds.
FIRST_DECISIVE_TURN = 2


@dataclass(frozen=True, slots=True)
class Verdict:
    turn: int
    # "us", "them" or "draw", or "nobody" if the players stopped before the battle was decided.
    winner: str
    reason: str
    # A round's winner has not won the battle yet.
    extent: Literal["", "minor", "major", "round"] = ""


@dataclass(frozen=True, slots=True)
class Ending:
    """A verdict as one side's board shows it."""

    headline: str
    won: bool
    lines: tuple[str, ...]


def announce_verdict(verdict: Verdict, battle: Battle) -> str:
    """Say in one sentence who won, and when."""
    if verdict.winner == "nobody":
        return _("The battle is over.")
    if verdict.winner == "draw":
        return _("A draw after turn %(turn)s.") % {"turn": verdict.turn}
    sentences = {
        "": _("Victory after turn %(turn)s: %(side)s."),
        "minor": _("Minor victory after turn %(turn)s: %(side)s."),
        "major": _("Major victory after turn %(turn)s: %(side)s."),
        "round": _("Round won after turn %(turn)s: %(side)s."),
    }
    return sentences[verdict.extent] % {"turn": verdict.turn, "side": battle.names[verdict.winner]}


def describe_ending(verdict: Verdict, battle: Battle) -> Ending:
    """Word a verdict for our side: the outcome, its cause, and what comes next."""
    headlines = {
        "us": {"": _("Victory"), "minor": _("Minor victory"), "major": _("Major victory"), "round": _("Round won")},
        "them": {"": _("Defeat"), "minor": _("Minor defeat"), "major": _("Major defeat"), "round": _("Round lost")},
        "draw": {"": _("Drawn battle")},
        "nobody": {"": _("The game is over")},
    }
    lines = [verdict.reason]
    if verdict.extent == "round" and battle.scenario:
        following = {"round": battle.round + 1, "side": battle.names[verdict.winner]}
        lines += [_("Defender in round %(round)s: %(side)s.") % following, str(battle.scenario.reinforcements or "")]
    return Ending(headlines[verdict.winner][verdict.extent], verdict.winner == "us", tuple(filter(None, lines)))
