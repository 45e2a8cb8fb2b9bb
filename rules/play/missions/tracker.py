"""The score sheet of a skirmish with mission cards."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.catalogue import Ruling
from rules.play.booklets import Chapter, mission_cards
from rules.play.missions.cards import MISSIONS
from rules.play.missions.mission import Claims, Mission, Record
from rules.play.missions.plan import MissionPlan
from rules.play.seating import player_name
from rules.play.tracker import Counter, Dial, Move, Position, Terms, Tracker, View


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    # The points are None while they are a secret.
    points: int | None
    record: Record


@dataclass(frozen=True, slots=True)
class Panel:
    chapter: Chapter
    markers: str
    rulings: list[Ruling]
    claims: list[Claims]
    scores: list[Score]


@dataclass(frozen=True, slots=True)
class RankedPlayer:
    place: int
    name: str
    band: str
    points: int


@dataclass(frozen=True)
class MissionView(View):
    ranking: list[RankedPlayer]
    # The totals are in the order of the seats.
    totals: list[int]
    panels: list[Panel]
    over: Counter
    # The ranking leaves some points out.
    partial: bool


class MissionTracker(Tracker):
    kind = "missions"

    def __init__(self, terms: Terms) -> None:
        plan = MissionPlan.from_terms(terms)
        self.booklet = mission_cards()
        self.players = dict(enumerate(plan.players, 1))
        self.names = {seat: player_name(seat, player.name) for seat, player in self.players.items()}
        super().__init__(" · ".join(self.names.values()), str(self.booklet.name))
        self.missions = {name: MISSIONS[name](plan.players) for name in plan.missions}
        self.dials["over"] = Dial(1)
        for mission in self.missions.values():
            self.dials |= mission.dials()

    def react_to_move(self, now: Position, move: Move, was: int) -> None:
        """Let the mission that owns the dial refuse the tap."""
        if mission := self.missions.get(move.dial.partition(".")[0]):
            mission.check(now, move)

    def build_panel(self, now: Position, mission: Mission, *, hidden: bool) -> Panel:
        """Build one mission's part of the score sheet. If `hidden`, it shows no points."""
        scores = [
            Score(name, None if hidden else mission.points(now, seat), mission.record(now, seat, hidden=hidden))
            for seat, name in self.names.items()
        ]
        chapter = self.booklet.chapters[mission.id]
        rulings = self.booklet.rulings_about(mission.id)
        return Panel(chapter, mission.markers(), rulings, mission.claims(now), scores)

    def rank_players(self, totals: dict[int, int]) -> list[RankedPlayer]:
        """Rank the players by their totals. Equal totals share a place."""
        standings = (
            RankedPlayer(
                place=1 + sum(other > totals[seat] for other in totals.values()),
                name=self.names[seat],
                band=str(player.band.name) if player.band else "",
                points=totals[seat],
            )
            for seat, player in self.players.items()
        )
        return sorted(standings, key=lambda standing: standing.place)

    def view(self, now: Position, *, follower: bool) -> MissionView:
        """Build the score sheet. Followers see no secret points until the game is over."""
        hidden = {name for name, mission in self.missions.items() if mission.secret and follower and not now["over"]}
        panels = [self.build_panel(now, mission, hidden=name in hidden) for name, mission in self.missions.items()]
        # The totals come from the panels, so that the ranking can give away nothing that they hide.
        totals = {seat: sum(panel.scores[seat - 1].points or 0 for panel in panels) for seat in self.players}
        ranking = self.rank_players(totals)
        over = now.counter("over", _("The game is over"))
        tally = describe_lead(ranking, over=bool(over.value))
        return MissionView(tally, (), ranking, list(totals.values()), panels, over, bool(hidden))


def describe_lead(ranking: list[RankedPlayer], *, over: bool) -> str:
    """Say who leads or has won, or that the game is tied."""
    first, second, *_others = ranking
    values = {"name": first.name, "points": first.points}
    if second.place == 1:
        return (_("A draw, at %(points)s VP") if over else _("Tied, at %(points)s VP")) % values
    return (_("%(name)s wins, with %(points)s VP") if over else _("%(name)s leads, with %(points)s VP")) % values
