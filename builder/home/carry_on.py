"""What a player is in the middle of, for the top of the home page."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, Model, OuterRef
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from builder import links
from builder.battles.services import BattleSummary, waiting_battles
from builder.campaigns.services import CampaignSummary, running_campaigns
from builder.events.services import agenda
from builder.models import Entry, Event, Filing, Match, Organiser, Owner, Play, Seat
from builder.play.services import GameSummary, games_in_play
from builder.web.owners import key_hash

MOST_ROWS = 5
MOST_OF_A_KIND = 2
# Only reading a game tells whether it is over.
MOST_GAMES_READ = 6
EVENT_COLOUR = "horizon-blue"


@dataclass(frozen=True)
class Shortcut:
    """One thing to carry on with. The whole row is a link, and `action` says what it does."""

    title: str
    detail: str
    action: str
    address: str
    picture: str
    colour: str
    # When the clock of an event's round runs out.
    clock_ends: datetime | None = None


def game_row(game: GameSummary) -> Shortcut:
    address = reverse("game", args=[game.play.token])
    picture, colour = (game.heading.emblem, game.heading.colour) if game.heading else ("crosshair", "olive")
    return Shortcut(game.title, game.progress, _("Resume"), address, picture, colour)


def campaign_row(campaign: CampaignSummary) -> Shortcut:
    detail = _("Campaign · %(step)s") % {"step": campaign.next_step}
    address = reverse("campaign", args=[campaign.token])
    return Shortcut(campaign.heading.title, detail, _("Go on"), address, "treasure-map", campaign.heading.colour)


def event_row(event: Event, page: str, *facts: str, clock_ends: datetime | None = None) -> Shortcut:
    address = reverse(page, args=[event.token])
    return Shortcut(event.name, " · ".join(facts), _("Open"), address, "medal", EVENT_COLOUR, clock_ends)


def table_row(match: Match, opponent: Entry, clock_ends: datetime | None) -> Shortcut:
    against = _("against %(opponent)s") % {"opponent": opponent.name}
    if match.round is None:
        stage = _("Proposed battle") if match.state == match.State.PROPOSED else _("League battle")
        return event_row(match.event, "event", stage, against)
    round_name = _("Round %(number)s") % {"number": match.round}
    table_name = _("Table %(number)s") % {"number": match.table}
    return event_row(match.event, "event", round_name, table_name, against, clock_ends=clock_ends)


def desk_row(event: Event, clock_ends: datetime | None) -> Shortcut:
    if not event.rounds:
        return event_row(event, "desk", _("Organiser’s desk"))
    round_name = _("Round %(number)s") % {"number": event.rounds}
    return event_row(event, "desk", _("Organiser’s desk"), round_name, clock_ends=clock_ends)


def entry_row(event: Event) -> Shortcut:
    return event_row(event, "event", _("Your list is not in yet."))


def battle_row(battle: BattleSummary) -> Shortcut:
    colour = battle.army.colour if battle.army else "olive"
    return Shortcut(battle.matchup.title, battle.state, _("Open"), battle.address, "binoculars", colour)


def choose_rows(kinds: list[list[Shortcut]]) -> list[Shortcut]:
    """Keep the first row of every kind before the second of any, so that no kind crowds another out."""
    firsts = [row for rows in kinds for row in rows[:1]]
    others = [row for rows in kinds for row in rows[1:MOST_OF_A_KIND]]
    chosen = (firsts + others)[:MOST_ROWS]
    return [row for rows in kinds for row in rows if row in chosen]


def kinds_held(visitor: str) -> set[type[Model]]:
    """Return the tables in which the visitor has any row. For one who only builds lists, this saves five queries."""
    checks: dict[type[Model], Exists] = {
        Play: Exists(Play.objects.filter(owner=OuterRef("pk"))),
        Entry: Exists(Entry.objects.filter(owner=OuterRef("pk"))),
        Organiser: Exists(Organiser.objects.filter(owner=OuterRef("pk"))),
        Seat: Exists(Seat.objects.filter(player=OuterRef("pk"))),
    }
    answers = Owner.objects.filter(key_hash=visitor).values_list(*checks.values()).first() or ()
    return {table for table, has_rows in zip(checks, answers, strict=False) if has_rows}


def carry_on(request: HttpRequest) -> list[Shortcut]:
    """Return the rows that `home/carry_on.html` shows. It reads them from `carry_on` in its context."""
    visitor = key_hash(request)
    if visitor is None:
        return []
    put_away = Filing.objects.filter(owner__key_hash=visitor, put_away=True).values("roster")
    lists = links.editable_by(request).exclude(roster__in=put_away)
    holds = kinds_held(visitor)
    games = games_in_play(visitor, lists, MOST_GAMES_READ) if Play in holds else []
    campaigns = running_campaigns(lists, MOST_OF_A_KIND)
    tables = agenda.matches_to_play(visitor, MOST_OF_A_KIND) if Entry in holds else []
    entries = agenda.events_lacking_list(visitor, MOST_OF_A_KIND) if Entry in holds else []
    desks = agenda.events_to_run(visitor, MOST_OF_A_KIND) if Organiser in holds else []
    battles = waiting_battles(visitor=visitor, lists=lists, most=MOST_OF_A_KIND) if Seat in holds else []
    return choose_rows(
        [
            [game_row(game) for game in games],
            [campaign_row(campaign) for campaign in campaigns],
            [table_row(*table) for table in tables] + [entry_row(event) for event in entries],
            [desk_row(*desk) for desk in desks],
            [battle_row(battle) for battle in battles],
        ]
    )
