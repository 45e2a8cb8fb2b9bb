"""A scenario that is played in rounds. Each round is a battle, whose armies start as the last one left them."""

from django.db import transaction

from builder import links
from builder import services as list_services
from builder.battles import services as battle_services
from builder.battles.matchup import Matchup
from builder.models import Battle, Link, Seat
from builder.play import services as play_services
from builder.services.locks import lock_owner
from builder.web import rate_limits
from rules import store
from rules.play.scenarios import NextRound


def key_after(battle: Battle) -> str:
    """Return the one-use key of the round that follows, so that both players open the same one."""
    return f"after-{battle.token}"


def find_next_seat(seat: Seat) -> Seat | None:
    """Return the same player's seat in the next round, if either player has opened it."""
    return Seat.objects.filter(player=seat.player_id, side=seat.side, battle__key=key_after(seat.battle)).first()


def list_ways_on(matchup: Matchup) -> list[NextRound]:
    """List the ways in which the visitor may go on to another round, while both players have their game."""
    plays = list(matchup.battle.plays.all())
    return play_services.list_next_rounds(plays[0]) if matchup.own and matchup.can_start and len(plays) == 2 else []


def open_next_round(matchup: Matchup, way: NextRound) -> None:
    """Open the next round for the same players, and give each a list of his army with its losses."""
    game, battle = matchup.game, matchup.battle
    assert game.briefing
    assert game.scenarios
    briefing, key = game.briefing(way.terms, store.current(game)), key_after(battle)
    armies = []
    for camp, play in zip(matchup.camps, battle.plays.order_by("side"), strict=True):
        tracker, budget = play_services.tracker_of(play), briefing.sides[play.side].budget or 0
        army = game.scenarios.carry_over(camp.reading.document, camp.reading.catalogue, tracker, play.state, budget)
        armies.append(list_services.document_for_copy(army, play.owner, own=False))
    players = [seat.player for seat in matchup.seats if seat.player]
    with transaction.atomic():
        for player in sorted(players, key=lambda player: player.pk):
            lock_owner(player)
        if find_next_seat(matchup.seats[0]):
            return
        following = Battle(game=game.id, terms=briefing.terms, name=battle.name, key=key, language=battle.language)
        following.host = battle.host
        rate_limits.create_counted(following)
        for side, (player, army) in enumerate(zip(players, armies, strict=True)):
            seat = Seat.objects.create(battle=following, side=side, player=player)
            battle_services.tie_to_seat(list_services.create(document=army, owner=player), seat)


def find_draft(seat: Seat) -> Link | None:
    """Return the list that is being built for a seat which is still empty."""
    return battle_services.drafts_among(links.usable(Link.Kind.LIVE)).filter(roster__seat=seat).first()
