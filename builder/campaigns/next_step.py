"""What a campaign asks its player next."""

from contextlib import nullcontext
from typing import Any

from django.http import QueryDict

from builder import services as list_services
from builder.campaigns import founding, games, leagues
from builder.campaigns import services as campaign_services
from builder.events import services as event_services
from builder.models import Roster
from builder.play.services import casualties_of
from builder.reading import Reading
from builder.services.conflicts import ChangesSince
from rules.document import Pack
from rules.play.campaigns import NO_GAME


def list_league_packs(roster: Roster) -> list[Pack]:
    """List the packs of the leagues that a band plays in."""
    entries = roster.entries.filter(event__deleted=None).select_related("event")
    formats = (event_services.Format(entry.event) for entry in entries)
    return [pack for terms in formats if terms.takes_bands for pack in terms.embedded]


class NextStep:
    """The forms of the steps that a band may take, filled in from a game or a league's result where there is one.

    The first form is the sequence's own. The others, such as a discharge, may be taken at any time.
    """

    def __init__(self, roster: Roster, reading: Reading, posted: QueryDict, game_token: str | None) -> None:
        campaigning, document = reading.game.campaigning, reading.document
        assert campaigning, "only a game with campaigns has steps"
        self.roster = roster
        self.battle = campaigning.battles(document)
        kinds = [reading.game.step_forms[slug] for slug in campaigning.steps(document)]

        self.result = leagues.choose_result(leagues.waiting_for(roster, document), game_token)
        self.games = []
        if kinds[0].reads_play:
            self.games = games.games_since_last_battle(roster, self.result.play if self.result else None)
        self.game = games.choose_game(self.games, document, game_token)

        casualties = casualties_of(self.game) if self.game else NO_GAME
        packs = list_league_packs(roster)
        self.forms: list[Any] = []
        for kind in kinds:
            answers = posted if kind.slug == posted.get("step") else None
            self.forms.append(kind(document, reading.catalogue, casualties, answers, packs))
        if self.battle is None:
            self.forms[0].obstacles += founding.list_league_obstacles(roster, document)
        if self.result and kinds[0].reads_play:
            self.forms[0].fill_in(outcome=self.result.outcome, opponent=self.result.opponent)

    def take(self, *, base: int, match: int, key: str | None) -> bool:
        """Take the posted step, and return whether its form was valid. `base` is the revision that the page showed."""
        if list_services.key_was_used(self.roster, key):
            return True
        if ChangesSince(self.roster, base, None).by_others:
            raise list_services.Stale
        form = next((form for form in self.forms if form.is_valid()), None)
        if form is None:
            return False
        next_battle = (self.battle or 0) + 1
        with leagues.recording_battle(self.roster, next_battle, match) if form.reads_play else nullcontext():
            campaign_services.take_step(roster=self.roster, step=form.take, base=self.roster.latest.number, key=key)
        leagues.tell_opponents(self.roster)
        return True
