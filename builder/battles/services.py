"""A battle between two lists, each hidden until both are in."""

from dataclasses import dataclass
from functools import cached_property

from django.db import transaction

from builder.lists import services as list_services
from builder.lists.reading import Reading
from builder.models import Battle, Link, Owner, Roster, Seat
from builder.web import rate_limits
from rules import store
from rules.battles import Briefing, Side
from rules.document import Document
from rules.game import AnyGame
from rules.games import GAMES, read_stored


def briefing_of(battle: Battle) -> Briefing:
    game = GAMES[battle.game]
    assert game.briefing, "only a game with briefings opens a battle"
    return game.briefing(battle.terms, store.current(game))


@dataclass(frozen=True)
class Camp:
    seat: Seat
    side: Side

    @cached_property
    def reading(self) -> Reading:
        """The army, judged at its side's budget in place of its own."""
        return Reading(read_stored(self.seat.document).but(budget=self.side.budget))

    @property
    def excess(self) -> int:
        """The points over its side's budget, which a waiver or a tournament's budget could hide."""
        return max(self.reading.sheet.heading.cost - self.side.budget, 0)


def camps(battle: Battle, briefing: Briefing) -> list[Camp]:
    return [Camp(seat, briefing.sides[seat.side]) for seat in battle.seats.all()]


@transaction.atomic
def open_battle(*, game: AnyGame, briefing: Briefing, side: int, host: Owner) -> Seat:
    """Returns the host's own seat."""
    battle = Battle.objects.create(game=game.id, terms=briefing.terms, host=host)
    seats = [Seat.objects.create(battle=battle, side=n, player=host if n == side else None) for n in range(2)]
    return seats[side]


@transaction.atomic
def build_side(*, seat: Seat, faction: str, owner: Owner, key: str | None) -> Link:
    content = {"faction": faction, "budget": briefing_of(seat.battle).sides[seat.side].budget}
    link = list_services.begin(game=GAMES[seat.battle.game], content=content, owner=owner, key=key)
    Roster.objects.filter(pk=link.roster_id).update(seat=seat)
    return link


def hand_in(*, seat: Seat, document: Document, player: Owner) -> bool:
    """Puts an army in a seat. Returns False if the seat already has one."""
    rate_limits.BYTES.spend(rate_limits.weight(document.as_text()))
    return bool(Seat.objects.filter(pk=seat.pk, document="").update(document=document.as_text(), player=player))
