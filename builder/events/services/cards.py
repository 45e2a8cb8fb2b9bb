"""A match as one party sees it: what is stored, what comes next, and what he may do.

The phone, the desk and a game's result box all draw this, so they cannot disagree.
"""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from builder.campaigns import services as campaign_services
from builder.events.services.actions import Action, State, allowed_actions, can_answer
from builder.models import Entry, Match
from builder.play import services as play_services
from rules.events.results import DRAW, FIRST, SECOND, MatchResult


def describe_result(match: Match, result: MatchResult) -> str:
    """Put a result in words that name its players."""
    assert match.second
    if result.scores:
        return f"{match.first.name} {result.code} {match.second.name}"
    if result.winner == DRAW:
        return _("Draw")
    winner = match.first if result.winner == FIRST else match.second
    return _("%(name)s wins") % {"name": winner.name}


@dataclass(frozen=True)
class Claim:
    """What one player says in a dispute."""

    author: Entry
    code: str
    words: str


@dataclass
class MatchCard:
    match: Match
    # None for the organiser.
    viewer: Entry | None = None

    @cached_property
    def may(self) -> set[Action]:
        return allowed_actions(self.match, self.viewer)

    @property
    def opponent(self) -> Entry | None:
        return self.match.opponent_of(self.viewer) if self.viewer else None

    @property
    def stored(self) -> str:
        """The stored result in words, if there is one that nobody disputes."""
        return describe_result(self.match, self.match.result) if self.match.result and not self.claims else ""

    @property
    def choices(self) -> list[tuple[str, str]]:
        """The three results of one tap, each with its code."""
        match = self.match
        if self.viewer is None:
            return [(code, describe_result(match, MatchResult(code))) for code in (FIRST, DRAW, SECOND)]
        won, lost = (FIRST, SECOND) if self.viewer.pk == match.first_id else (SECOND, FIRST)
        return [(won, _("I won")), (DRAW, _("Draw")), (lost, _("I lost"))]

    @cached_property
    def played(self) -> tuple[str, str] | None:
        """The code of a finished game's result and its button's label, if the viewer may still give it."""
        if Action.REPORT not in self.may or self.match.state not in Match.BEGUN:
            return None
        result = play_services.match_result_at(self.match)
        if result is None or (result == self.match.result and not self.claims):
            return None
        words = {"result": describe_result(self.match, result)}
        if self.viewer is None:
            return result.code, _("Take the game’s result: %(result)s") % words
        if Action.CONFIRM in self.may and self.match.result and not result.agrees_with(self.match.result):
            return result.code, _("Dispute it with the game’s result: %(result)s") % words
        return result.code, _("Report the game’s result: %(result)s") % words

    @cached_property
    def is_settled_by_game(self) -> bool:
        """Whether a finished game's result only waits for this player's word, with no other result against it."""
        if self.match.state == State.PLAYING:
            return self.played is not None
        if self.match.state != State.REPORTED or Action.CONFIRM not in self.may:
            return False
        result = play_services.match_result_at(self.match)
        return bool(result and self.match.result and result.agrees_with(self.match.result))

    @cached_property
    def unready(self) -> list[Entry]:
        """The players whose bands cannot start a league's agreed battle yet."""
        if self.match.round or self.match.state != State.READY or Action.REPORT not in self.may:
            return []
        sides = (self.match.first, self.match.second)
        return [side for side in sides if side and campaign_services.must_get_ready(side)]

    @cached_property
    def claims(self) -> list[Claim]:
        """Both players' results in a dispute, in the table's order, whoever spoke last."""
        match = self.match
        latest, earlier = match.result, match.disputed_result
        if not (latest and earlier and match.second):
            return []
        results = (latest, earlier) if match.reporter_id == match.first_id else (earlier, latest)
        return [
            Claim(author, result.code, describe_result(match, result))
            for author, result in zip((match.first, match.second), results, strict=True)
        ]

    @property
    def status(self) -> str:
        """Says where the match stands, and who acts next."""
        if self.match.state == State.BYE:
            return _("You have the bye, which counts as a win.")
        if self.match.state == State.CONFIRMED:
            return "✓ " + _("Confirmed")
        return self.tell_player(self.viewer) if self.viewer else self.tell_organiser()

    def tell_organiser(self) -> str:
        match = self.match
        assert match.second
        if self.claims:
            return _("The players disagree. You decide.")
        if match.result:
            reporter = match.first if match.reporter_id == match.first_id else match.second
            if can_answer(match.opponent_of(reporter)):
                return _("Reported by %(name)s.") % {"name": reporter.name}
            return _("Reported by %(name)s. Only you can confirm it.") % {"name": reporter.name}
        if self.played:
            return _("The game on two phones is over.")
        if gone := next((side for side in (match.first, match.second) if not side.plays), None):
            return _("%(name)s has left the event.") % {"name": gone.name}
        states: dict[str, str] = {State.PROPOSED: _("Proposed"), State.PLAYING: _("Game begun on two phones.")}
        return states.get(match.state, "")

    def tell_player(self, viewer: Entry) -> str:
        match, opponent = self.match, self.opponent
        assert opponent
        named = {"name": opponent.name}
        if not viewer.plays:
            return _("You have left the event, so this match is for the organiser to settle.")
        if self.claims:
            return _("You disagree. See the organiser, who decides.")
        if Action.CONFIRM in self.may:
            return _("%(name)s reports this result.") % named
        if match.result and can_answer(opponent):
            return _("Waiting for your opponent to confirm.")
        if match.result:
            return _("%(name)s cannot confirm from a phone. Ask the organiser to confirm.") % named
        if not opponent.plays:
            return _("%(name)s has left the event.") % named
        if Action.ACCEPT in self.may:
            return _("%(name)s proposes a battle.") % named
        if match.state == State.PROPOSED:
            return _("Waiting for %(name)s to accept your battle.") % named
        return _("It counts once your opponent confirms it.") if self.played else ""
