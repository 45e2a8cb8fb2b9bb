"""A league as its page shows it: the ladder, the plot of ratings and the shared diary. It holds no band's link."""

from collections import defaultdict
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import F, QuerySet
from django.utils.functional import cached_property

from builder.events.board import Board
from builder.events.board import StandingsLine as Rung
from builder.models import Entry, Line, Match

BATTLES_A_PAGE = 20
MOST_FALLEN = 50
# As many as the stylesheet can tell apart.
MOST_PLOTTED = 8
WIDTH, HEIGHT = 300, 110


@dataclass(frozen=True)
class Plot:
    # Each band's points, as SVG wants them.
    curves: list[tuple[Entry, str]]
    top: int
    bottom: int
    last_battle: int


@dataclass(frozen=True)
class Ladder:
    board: Board
    page_number: int = 1

    @cached_property
    def bands(self) -> dict[int, Entry]:
        """The entries that have a live band, by roster, the best first."""
        return {line.entry.band.pk: line.entry for line in self.board.lines if line.entry.band}

    @property
    def rungs(self) -> list[tuple[Rung, str]]:
        """The lines of the standings, each with its band's name."""
        terms = self.board.format
        return [
            (line, terms.reading_of(line.entry).document.name if line.entry.has_list else "")
            for line in self.board.lines
        ]

    @cached_property
    def players(self) -> list[Entry]:
        return [entry for entry in self.board.entries.values() if entry.plays]

    @property
    def to_come(self) -> list[Match]:
        return [match for match in self.board.matches if not match.confirmed]

    @cached_property
    def plot(self) -> Plot | None:
        ratings: dict[int, dict[int, int]] = {roster: {} for roster in list(self.bands)[:MOST_PLOTTED]}
        tallies = Line.objects.filter(roster__in=list(ratings), kind="tally", undone=False).order_by("pk")
        for roster, battle, rating in tallies.values_list("roster", "battle", "rating"):
            ratings[roster][battle] = rating
        if not (last := max((battle for some in ratings.values() for battle in some), default=0)):
            return None
        figures = [rating for some in ratings.values() for rating in some.values()]
        bottom = min(figures)
        top = max(*figures, bottom + 1)

        def points(some: dict[int, int]) -> str:
            places = [f"{n * WIDTH / last:.0f},{(top - some[n]) * HEIGHT / (top - bottom):.0f}" for n in sorted(some)]
            # The first one twice, so that a band with no battle yet is a dot.
            return " ".join([places[0], *places])

        return Plot([(self.bands[pk], points(some)) for pk, some in ratings.items() if some], top, bottom, last)

    @property
    def losses(self) -> QuerySet[Line]:
        """The diary lines of the men that each band has lost since its player joined."""
        lines = Line.objects.filter(roster__in=list(self.bands), kind="fallen", undone=False)
        return lines.filter(roster__entries__event=self.board.event, created__gte=F("roster__entries__created"))

    @property
    def fallen(self) -> list[tuple[Entry, Line]]:
        return [(self.bands[line.roster_id], line) for line in self.losses.order_by("-pk")[:MOST_FALLEN]]

    @cached_property
    def page(self) -> "Page[Match]":
        fought = [match for match in self.board.matches if match.confirmed]
        fought.sort(key=lambda match: match.fought_order, reverse=True)
        return Paginator(fought, BATTLES_A_PAGE).get_page(self.page_number)

    @property
    def diary(self) -> list[tuple[Match, list[tuple[Entry, Line]]]]:
        """The battles of this page, each with its fallen.

        Worded from the matches, since a band's own diary may name a player who has left.
        """
        fought_in = {
            (entry.roster_id, battle): match.pk
            for match in self.page
            for entry, battle in ((match.first, match.first_battle), (match.second, match.second_battle))
            if entry and battle
        }
        losses = defaultdict(list)
        for line in self.losses.filter(battle__in={battle for _roster, battle in fought_in}).order_by("pk"):
            losses[fought_in.get((line.roster_id, line.battle))].append((self.bands[line.roster_id], line))
        return [(match, losses[match.pk]) for match in self.page]
