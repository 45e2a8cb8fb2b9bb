"""A battle as one visitor may see it: which side is his, and which armies show."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from builder.models import Battle, Seat
from builder.reading import Reading
from rules import store
from rules.game import AnyGame
from rules.games import GAMES, read_stored
from rules.play.battles import Briefing, Side


@dataclass(frozen=True)
class BattleSide:
    """One seat of a battle, as one visitor sees it."""

    seat: Seat
    side: Side
    # The visitor has taken up this seat, or the other.
    mine: bool
    facing_me: bool

    @property
    def opponents(self) -> bool:
        return self.facing_me and not self.mine

    @property
    def barred(self) -> bool:
        """Whether someone else has accepted this seat. It is his until he or the host frees it."""
        return self.seat.player_id is not None and not self.mine

    @property
    def holds_my_army(self) -> bool:
        return bool(self.seat.document) and (self.mine or (self.opponents and not self.barred))

    def judged(self, own: Reading) -> Reading:
        """Return a list under this side's terms, in place of its own."""
        assert own.game.for_battle, "only a game with battles has an army for a seat"
        return Reading(own.game.for_battle(own.document, own.catalogue, self.side.budget))

    @cached_property
    def reading(self) -> Reading:
        return self.judged(Reading(read_stored(self.seat.document))).public


@dataclass(frozen=True)
class Matchup:
    """A battle and its two seats, as one visitor sees them."""

    battle: Battle
    # With their players.
    seats: list[Seat]
    # The hash of his key.
    visitor: str | None

    @property
    def game(self) -> AnyGame:
        return GAMES[self.battle.game]

    @cached_property
    def briefing(self) -> Briefing:
        assert self.game.briefing, "only a game with briefings opens a battle"
        return self.game.briefing(self.battle.terms, store.current(self.game))

    @property
    def title(self) -> str:
        return self.battle.name or self.briefing.title

    @cached_property
    def camps(self) -> list[BattleSide]:
        mine = [seat.player is not None and seat.player.key_hash == self.visitor for seat in self.seats]
        return [BattleSide(seat, self.briefing.sides[n], mine[n], mine[1 - n]) for n, seat in enumerate(self.seats)]

    @property
    def ready(self) -> bool:
        return all(seat.document for seat in self.seats)

    @property
    def on_one_phone(self) -> bool:
        """Whether one player has taken both seats."""
        first, second = (seat.player_id for seat in self.seats)
        return first is not None and first == second

    @property
    def can_start(self) -> bool:
        """Whether each seat has its army and its player."""
        return self.ready and all(seat.player_id for seat in self.seats)

    @property
    def seating(self) -> str:
        """Which seats have a player and an army. A page that waits for the opponent reloads when this changes."""
        return "".join(f"{seat.player_id is not None:d}{bool(seat.document):d}" for seat in self.seats)

    def is_open(self, camp: BattleSide) -> bool:
        """Tell whether a seat waits for a player. One that the host has filled himself does not, but in a scenario."""
        return camp.seat.player_id is None and (not camp.seat.document or self.briefing.gives_armies)

    @property
    def own(self) -> BattleSide | None:
        return next((camp for camp in self.camps if camp.mine), None)

    def facing(self, camp: BattleSide) -> BattleSide:
        return self.camps[1 - camp.seat.side]

    @property
    def hosts(self) -> bool:
        return self.own is not None and self.own.seat.player_id == self.battle.host_id

    @property
    def freeable(self) -> BattleSide | None:
        """The guest's seat, if the visitor is its player or the host, until both armies are in."""
        if self.own is None or self.ready:
            return None
        guest = self.facing(self.own) if self.hosts else self.own
        return guest if guest.seat.player_id not in (None, self.battle.host_id) else None

    @property
    def invited(self) -> BattleSide | None:
        """The seat that the visitor may offer to someone: as the host, the other one, while it is free."""
        if self.own is None or not self.hosts:
            return None
        other = self.facing(self.own)
        return other if self.is_open(other) else None

    def state_for(self, camp: BattleSide) -> str:
        if self.ready and not self.invited:
            return _("Ready to play")
        if not camp.seat.document:
            return _("Your army is not in yet")
        if self.facing(camp).seat.player_id is None:
            return _("Invitation pending")
        return _("Waiting for your opponent’s army")


def matchup_of(battle: Battle, visitor: str | None) -> Matchup:
    return Matchup(battle, list(battle.seats.select_related("player")), visitor)
