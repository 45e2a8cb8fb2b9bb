"""The round in play, as the top of an event's pages shows it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from builder.events.formats import Format
from builder.events.services import MOST_MINUTES
from builder.models import Event, Match, Round
from rules.events.scenarios import RoundScenario

FIRST_MINUTES = 60


@dataclass(frozen=True)
class CurrentRound:
    """An event's latest published round. It is read anew for each page, since its clock moves with no write."""

    event: Event
    most_minutes = MOST_MINUTES

    @cached_property
    def row(self) -> Round | None:
        return self.event.round_rows.filter(number=self.event.rounds).first() if self.event.rounds else None

    @cached_property
    def next_row(self) -> Round | None:
        """The round that the organiser has paired and not yet published."""
        return self.event.round_rows.filter(number=self.event.rounds + 1).first()

    @cached_property
    def scenario(self) -> RoundScenario | None:
        return Format(self.event).scenarios.get(self.row.scenario) if self.row and self.row.scenario else None

    @cached_property
    def is_being_played(self) -> bool:
        unfinished = self.event.matches.filter(round=self.event.rounds).exclude(state__in=Match.SETTLED)
        return not self.event.is_over and unfinished.exists()

    @property
    def timed(self) -> Round | None:
        """The round, if it has a clock to show. That goes once every table has its result."""
        return self.row if self.row and self.row.clock_ends and self.is_being_played else None

    @property
    def usual_minutes(self) -> int:
        """The time that the organiser last gave to a round."""
        return self.event.round_rows.exclude(minutes=None).values_list("minutes", flat=True).last() or FIRST_MINUTES
