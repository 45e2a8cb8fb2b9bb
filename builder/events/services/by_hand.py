"""The organiser's own changes to the tables of the draft, or of the round under way."""

from django.utils.translation import gettext as _

from builder.events.services import Refused, lock_event, mark_changed, require_running
from builder.events.services.drafts import playing_in, read_draft, store_draft
from builder.events.services.rounds import create_match, require_unplayed
from builder.models import Event
from rules.events import seating
from rules.events.seating import Seating


def read_seating(event: Event, number: int, playing: set[int]) -> Seating:
    """Return the tables of round `number`, which must be the draft or the latest round."""
    require_running(event)
    if number == event.rounds + 1 and (draft := read_draft(event, playing)) is not None:
        return dict(enumerate(draft, 1))
    if number and number == event.rounds:
        return {match.table: (match.first_id, match.second_id) for match in event.matches.filter(round=number)}
    raise Refused(_("The tables or the players have just changed. Look at them again."))


def store_seating(event: Event, number: int, old: Seating, new: Seating) -> None:
    """Store a round's tables in a locked event. A changed match is a new one, so no old page can score it."""
    if number > event.rounds:
        store_draft(event, new.values())
        return
    if all(second is None for _first, second in new.values()):
        raise Refused(_("A round needs at least one table with two players."))
    changed = {table for table in {*old, *new} if old.get(table) != new.get(table)}
    require_unplayed(matches := event.matches.filter(round=number, table__in=changed))
    matches.delete()
    for table in sorted(changed & {*new}):
        create_match(event, number, table, new[table])
    mark_changed(event)


def require_two_players(one: int, other: int | None, playing: set[int]) -> None:
    if one == other or one not in playing or (other is not None and other not in playing):
        raise Refused(_("A match needs two players who are in the event."))


def pair(*, event: Event, number: int, one: int, other: int | None) -> None:
    """Seat two entries together in a round or, with no `other`, give one the bye."""
    with lock_event(event) as event:
        playing = playing_in(event)
        require_two_players(one, other, playing)
        old = read_seating(event, number, playing)
        store_seating(event, number, old, seating.pair_by_hand(old, one, other, playing))


def swap(*, event: Event, number: int, one: int, other: int) -> None:
    """Make two entries change places in a round."""
    with lock_event(event) as event:
        playing = playing_in(event)
        old = read_seating(event, number, playing)
        if not other or seating.table_of(old, one) == seating.table_of(old, other):
            raise Refused(_("Choose two players from different tables."))
        require_two_players(one, other, playing)
        store_seating(event, number, old, seating.swap(old, one, other))
