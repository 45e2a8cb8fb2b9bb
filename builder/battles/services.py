"""A battle between two lists, each hidden until both are in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.battles.matchup import BattleSide, Matchup, matchup_of
from builder.models import Battle, Link, Owner, Play, Roster, Seat, new_token
from builder.play import services as play_services
from builder.reading import Reading
from builder.reading.overview import Allowance, overviews, read_title_only
from builder.services.locks import lock_owner
from builder.web import rate_limits
from rules import edits, store
from rules.document import Document
from rules.game import AnyGame
from rules.games import read_stored
from rules.play.battles import Briefing
from rules.sheet import Heading

RECENT_BATTLES = 12
# A battle that is played without phones never says that it is over.
LEFT_AFTER = timedelta(days=14)


class Refused(Exception):
    """A change to a battle is not allowed. The message says why, in the active language."""


class WouldBeFinal(Exception):
    """The other army is in, and the player was counting on being able to withdraw."""


@transaction.atomic
def open_battle(*, game: AnyGame, briefing: Briefing, name: str, side: int, host: Owner, key: str | None) -> Seat:
    """Create a battle with its two seats.

    Returns the host's own seat. A host who repeats a key gets the battle that it opened the first time.
    """
    lock_owner(host)
    if key and (opened := Seat.objects.filter(battle__host=host, battle__key=key, side=side).first()):
        return opened
    battle = Battle(game=game.id, terms=briefing.terms, name=name, host=host, key=key or "", language=get_language())
    rate_limits.create_counted(battle)
    seats = [Seat.objects.create(battle=battle, side=n, player=host if n == side else None) for n in range(2)]
    return seats[side]


@transaction.atomic
def open_scenario(
    *, game: AnyGame, briefing: Briefing, armies: Sequence[Document], sides: Sequence[int], host: Owner, key: str | None
) -> Seat:
    """Create a battle in which the host takes these sides, with the scenario's armies in if it gives them.

    Returns his first seat.
    """
    texts = [army.without_belongings().as_text() for army in armies]
    mine = open_battle(game=game, briefing=briefing, name="", side=sides[0], host=host, key=key)
    mine.battle.seats.filter(side__in=sides).update(player=host)
    for side, text in enumerate(texts):
        if mine.battle.seats.filter(side=side, document="").update(document=text):
            rate_limits.BYTES.spend(rate_limits.row_bytes(text))
    return mine


def lock_battle(seat: Seat, player: Owner) -> tuple[Matchup, BattleSide]:
    """Lock the battle and return it as it stands now, with the seat's side.

    Raise `Refused` if the seat is someone else's.
    """
    # A sign-up in another tab may have just changed his key.
    player = lock_owner(player)
    matchup = matchup_of(Battle.objects.select_for_update(no_key=True).get(pk=seat.battle_id), player.key_hash)
    camp = matchup.camps[seat.side]
    if camp.barred and camp.opponents:
        raise Refused(_("Your opponent has taken this side."))
    if camp.barred:
        raise Refused(_("Someone has taken this seat. If that was you, use your key or ask the host to free it."))
    return matchup, camp


@transaction.atomic
def take_seat(*, seat: Seat, player: Owner) -> BattleSide:
    """Makes a free seat the player's, unless he has the other."""
    matchup, camp = lock_battle(seat, player)
    if matchup.is_open(camp) and not camp.opponents:
        Seat.objects.filter(pk=seat.pk).update(player=player)
    return camp


@transaction.atomic
def build_side(*, seat: Seat, faction: str, game: AnyGame, owner: Owner, key: str | None) -> Link:
    """Take the seat, and start an empty army for it."""
    content = {"faction": faction, "budget": take_seat(seat=seat, player=owner).side.budget}
    return tie_to_seat(list_services.begin(game=game, content=content, owner=owner, key=key), seat)


def copy_for_side(*, seat: Seat, original: Reading, owner: Owner, key: str | None, own: bool) -> Link:
    """Take the seat, and copy a list under the side's terms, so that the editor judges it as the battle will."""
    title = original.sheet.heading.title
    with transaction.atomic():
        document = take_seat(seat=seat, player=owner).judged(original).document
        return tie_to_seat(list_services.copy(document=document, title=title, owner=owner, key=key, own=own), seat)


def tie_to_seat(link: Link, seat: Seat) -> Link:
    Roster.objects.filter(pk=link.roster_id).update(seat=seat)
    return link


@transaction.atomic
def hand_in(*, seat: Seat, document: Document, player: Owner, may_be_final: bool = True) -> None:
    """Store an army in a seat, face down."""
    matchup, camp = lock_battle(seat, player)
    text = document.without_belongings().as_text()
    if camp.seat.document == text:
        return
    if camp.seat.document:
        raise Refused(_("This side already has its army."))
    if camp.side.faction not in ("", document.faction):
        raise Refused(_("This side takes an army of its own faction: %(side)s.") % {"side": camp.side.name})
    scenarios = matchup.game.scenarios
    if matchup.briefing.scenario and scenarios and not scenarios.is_for_round(document, matchup.battle.terms):
        raise Refused(_("This army is for another round."))
    if matchup.facing(camp).seat.document and not may_be_final:
        raise WouldBeFinal
    rate_limits.BYTES.spend(rate_limits.row_bytes(text))
    Seat.objects.filter(pk=seat.pk).update(document=text, player=None if camp.opponents else player)


@transaction.atomic
def withdraw(*, seat: Seat, player: Owner) -> None:
    matchup, camp = lock_battle(seat, player)
    if matchup.ready:
        raise Refused(_("Both armies are in, so neither can be withdrawn."))
    if camp.seat.document and not camp.holds_my_army:
        raise Refused(_("Only the player who handed in this army can withdraw it, from the same browser or account."))
    Seat.objects.filter(pk=seat.pk).update(document="")


@transaction.atomic
def free_seat(*, battle: Battle, by: Owner) -> None:
    """Free the guest's seat, and withdraw his army unseen. If the host does it, the old invitation stops working."""
    lock_owner(by)
    matchup = matchup_of(Battle.objects.select_for_update(no_key=True).get(pk=battle.pk), by.key_hash)
    if matchup.ready:
        raise Refused(_("Both armies are in, so neither can be withdrawn."))
    if matchup.freeable:
        seat = matchup.freeable.seat
        token = new_token() if matchup.hosts else seat.token
        Seat.objects.filter(pk=seat.pk).update(player=None, document="", token=token)
        # The editor of an army that was started for the seat links to it.
        Roster.objects.filter(seat=seat).update(seat=None)


def start_game(matchup: Matchup) -> list[Play]:
    if not matchup.can_start:
        raise edits.Refused(_("To play on two phones, each player hands in his list from his own."))
    battle, digest = matchup.battle, store.current(matchup.game).digest
    parties = [
        play_services.Party(camp.seat.player, camp.reading.document, digest)
        for camp in matchup.camps
        if camp.seat.player
    ]
    return play_services.start_shared(venue=battle, parties=parties, agreed=battle.terms)


def game_at_seat(seat: Seat) -> Play:
    """Return a seat's side of the battle's game, which is started if need be. Raises `edits.Refused`."""
    return play_services.side_at(seat.battle, seat.side) or start_game(matchup_of(seat.battle, None))[seat.side]


@dataclass(frozen=True)
class BattleSummary:
    """A battle as a page that lists battles shows it."""

    matchup: Matchup
    camp: BattleSide
    # For their names and colours. Until his army is in, it is the last list that he has worked on for the battle.
    army: Heading | None
    enemy: Heading | None
    # His side of its game, once that has started.
    game: play_services.GameSummary | None

    @property
    def state(self) -> str:
        if self.game:
            return _("In play") if self.game.in_play else _("Finished")
        return self.matchup.state_for(self.camp)

    @property
    def address(self) -> str:
        """The battle's page once his army is in, and his seat's until then."""
        seat = self.camp.seat
        if seat.document:
            return reverse("battle", args=[self.matchup.battle.token])
        return reverse("seat", args=[seat.token])


def drafts_among(lists: QuerySet[Link]) -> QuerySet[Link]:
    """Return the lists that were started for a seat which is still empty."""
    return lists.filter(roster__deleted=None, roster__seat__document="")


def recent_battles(*, visitor: str, lists: QuerySet[Link]) -> list[BattleSummary]:
    """Return the latest battles in which the visitor has a seat, or is building an army for an empty one."""
    drafts = drafts_among(lists)
    seated = Seat.objects.filter(player__key_hash=visitor).values("battle")
    battles = Battle.objects.filter(Q(pk__in=seated) | Q(pk__in=drafts.values("roster__seat__battle")))
    return summarise_battles(battles, visitor, drafts, RECENT_BATTLES, play_services.games_of(visitor, lists))


def waiting_battles(*, visitor: str, lists: QuerySet[Link], most: int) -> list[BattleSummary]:
    """Return the recent battles that lack the visitor's army, or have both armies and no game yet."""
    opponent_is_awaited = Exists(Seat.objects.filter(battle=OuterRef("battle"), document=""))
    seats = Seat.objects.filter(Q(document="") | ~opponent_is_awaited, player__key_hash=visitor)
    battles = Battle.objects.filter(pk__in=seats.values("battle"), plays=None, created__gte=timezone.now() - LEFT_AFTER)
    return summarise_battles(battles, visitor, drafts_among(lists), most, Play.objects.none())


def summarise_battles(
    battles: QuerySet[Battle], visitor: str, drafts: QuerySet[Link], most: int, plays: QuerySet[Play]
) -> list[BattleSummary]:
    """Return the latest of these battles, as the visitor sees them. Their games are looked for among `plays`."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    recent = battles.order_by("-created").prefetch_related(seats)[:most]
    if not recent:
        return []
    drafts = drafts.filter(roster__seat__battle__in=[battle.pk for battle in recent])
    heads = {draft.seat: draft.head for draft in reversed(overviews(drafts))}
    plays = plays.filter(battle__in=[battle.pk for battle in recent])
    games = {game.play.battle_id: game for game in play_services.summarise_games(plays)}
    found, allowance = [], Allowance()

    def heading(camp: BattleSide) -> Heading:
        text = camp.seat.document
        return (Reading(read_stored(text)) if allowance.affords(text) else read_title_only(text)).sheet.heading

    for battle in recent:
        matchup = Matchup(battle, list(battle.seats.all()), visitor)
        drafted_for = (camp for camp in matchup.camps if camp.seat.pk in heads and not camp.barred)
        if camp := matchup.own or next(drafted_for, None):
            army = heading(camp) if camp.seat.document else heads.get(camp.seat.pk)
            enemy = heading(matchup.facing(camp)) if matchup.ready else None
            found.append(BattleSummary(matchup, camp, army, enemy, games.get(battle.pk)))
    return found
