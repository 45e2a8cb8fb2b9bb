"""Standings, and the pairing of rounds from them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder.events.formats import Format
from builder.events.services import MOST_ROUNDS, Refused, lock_event, mark_changed, require_running
from builder.events.services.actions import Action, require_action
from builder.models import Entry, Event, Match
from builder.web import rate_limits
from rules.events import pairing
from rules.events.standings import Outcome, PlayerStanding, ladder, standings


def standings_of(entries: Sequence[Entry], matches: Sequence[Match]) -> list[PlayerStanding]:
    players = [entry.pk for entry in entries if entry.admitted]
    # The two are read without a lock, so a match may name a player who came or went in between.
    known = {*players, None}
    over = (one for one in matches if one.confirmed and one.first_id in known and one.second_id in known)
    return standings(players, (Outcome(one.first_id, one.second_id, one.scores or (0, 0), one.winner) for one in over))


def ranking_of(
    event: Event, entries: Sequence[Entry], matches: Sequence[Match]
) -> list[tuple[PlayerStanding, int | None]]:
    """The standings in the event's own order, with the ratings of a league's bands."""
    rows, terms = standings_of(entries, matches), Format(event)
    ratings = {entry.pk: terms.rating_of(entry) for entry in entries if entry.admitted and event.is_league}
    return [(row, ratings.get(row.player)) for row in (ladder(rows, ratings) if event.is_league else rows)]


def require_next_round(event: Event, matches: Sequence[Match]) -> None:
    """Refuse unless the event is ready for another round."""
    if event.pairing == Event.Pairing.LEAGUE:
        raise Refused(_("A league has no rounds: its players arrange their own battles."))
    require_running(event)
    if not all(match.confirmed for match in matches):
        raise Refused(_("A result is still missing, or not confirmed."))
    if event.rounds >= MOST_ROUNDS:
        raise Refused(_("An event has at most %(most)s rounds.") % {"most": MOST_ROUNDS})


def next_pairs(event: Event) -> list[pairing.Pair]:
    matches, entries = list(event.matches.all()), list(event.entries.defer("document"))
    playing = {entry.pk: entry for entry in entries if entry.admitted and not entry.dropped}
    require_next_round(event, matches)
    if len(playing) < 2:
        raise Refused(_("A round needs at least two players whose lists are in."))
    past = [(match.first_id, match.second_id) for match in matches]
    if event.pairing == Event.Pairing.ROUND_ROBIN:
        if pairs := pairing.round_robin(list(playing), past, event.rounds):
            return pairs
        raise Refused(_("Everyone has met everyone: the round robin is over."))
    terms = Format(event)
    contenders = [
        pairing.Contender(row.player, row.points, terms.side_of(playing[row.player]))
        for row in standings_of(entries, matches)
        if row.player in playing
    ]
    planned = event.planned_rounds or 0
    # Axis against Allies is not given up for the sake of rounds that nobody has planned.
    unplanned = 0 if event.opposes_sides else None
    return pairing.swiss(
        contenders,
        past,
        seed=f"{event.organiser_token} {event.rounds}",
        rounds_after=planned - event.rounds - 1 if planned > event.rounds else unplanned,
        sides_first=event.opposes_sides,
    )


def create_match(event: Event, number: int, table: int, pair: pairing.Pair) -> Match:
    first, second = pair
    state = Match.State.READY if second else Match.State.BYE
    return rate_limits.create_counted(
        Match(event=event, round=number, table=table, first_id=first, second_id=second, state=state)
    )


@contextmanager
def lock_with_next_pairs(event: Event) -> Iterator[tuple[Event, list[pairing.Pair]]]:
    """Lock the event, and yield it with the pairs of the round after `event.rounds`."""
    # The search is slow, so it is done before the lock is taken, and again only if something changed meanwhile.
    pairs = next_pairs(event)
    with lock_event(event) as fresh:
        if fresh.rounds != event.rounds:
            raise Refused(_("This round has just been paired."))
        yield fresh, pairs if fresh.version == event.version else next_pairs(fresh)


def publish_pairs(event: Event, pairs: Sequence[pairing.Pair]) -> list[Match]:
    """Make these pairs the next round of a locked event. This closes entries and shows the lists."""
    number = event.rounds + 1
    event.round_rows.update_or_create(number=number, defaults={"published": True, "draft": []})
    matches = [create_match(event, number, table, pair) for table, pair in enumerate(pairs, 1)]
    mark_changed(event, rounds=number, closed=True, lists_shown=True)
    return matches


def pair_round(*, event: Event) -> list[Match]:
    """Pair the round after `event.rounds` and publish it at once, in place of any draft."""
    with lock_with_next_pairs(event) as (event, pairs):
        return publish_pairs(event, pairs)


def require_unplayed(matches: QuerySet[Match]) -> None:
    for match in matches:
        require_action(match, None, Action.CALL_OFF)


def unpair(*, event: Event, number: int) -> None:
    """Takes back the latest round, if it is still `number`."""
    with lock_event(event) as event:
        if number and number == event.rounds:
            require_unplayed(matches := event.matches.filter(round=number))
            matches.delete()
            event.round_rows.filter(number__gte=number).delete()
            mark_changed(event, rounds=number - 1)
