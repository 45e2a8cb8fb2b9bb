"""The next round, while only the organiser sees it."""

import hashlib
from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from builder.events.services import Refused, lock_event, mark_changed
from builder.events.services.rounds import lock_with_next_pairs, publish_pairs, require_next_round
from builder.models import Event
from rules.events.pairing import Pair
from rules.events.seating import reseat


def playing_in(event: Event) -> set[int]:
    return set(event.entries.filter(admitted=True, dropped=False).values_list("pk", flat=True))


def read_draft(event: Event, playing: Collection[int]) -> list[Pair] | None:
    """Return the next round's tables, if it has been drawn. They follow who has come or gone since."""
    stored = event.round_rows.filter(number=event.rounds + 1).values_list("draft", flat=True).first()
    if not stored:
        return None
    pairs = [(first, second) for first, second in stored]
    unseated = sorted({*playing} - {player for pair in pairs for player in pair})
    # A round robin leaves out, on purpose, those who have nobody new to meet.
    return reseat(pairs, playing, unseated if event.pairing == Event.Pairing.SWISS else ())


def store_draft(event: Event, pairs: Iterable[Pair]) -> None:
    """Store the next round's tables in a locked event, with the byes last."""
    draft = sorted(pairs, key=lambda pair: pair[1] is None)
    event.round_rows.update_or_create(number=event.rounds + 1, defaults={"draft": draft})
    mark_changed(event)


def fingerprint_of(pairs: list[Pair], playing: Collection[int]) -> str:
    """Return a text that changes with a draft's tables, and with who is left out of them."""
    return hashlib.sha256(repr((pairs, sorted(playing))).encode()).hexdigest()[:16]


def draw(*, event: Event) -> None:
    """Pair the next round without publishing it. A draft that is already there stays as it is."""
    with lock_with_next_pairs(event) as (event, pairs):
        if read_draft(event, ()) is None:
            store_draft(event, pairs)


def discard(*, event: Event, number: int) -> None:
    """Forget the draft, if it is still that of round `number`."""
    with lock_event(event) as event:
        if event.round_rows.filter(number=number, published=False).update(draft=[]):
            mark_changed(event)


def publish(*, event: Event, number: int, seen: str) -> None:
    """Publish the draft of round `number`. `seen` is the fingerprint of the tables that the organiser was shown."""
    with lock_event(event) as event:
        if 0 < number <= event.rounds:
            return
        playing = playing_in(event)
        pairs = read_draft(event, playing)
        if pairs is None or number != event.rounds + 1 or seen != fingerprint_of(pairs, playing):
            raise Refused(_("The tables or the players have just changed. Look at them again."))
        require_next_round(event, list(event.matches.all()))
        if all(second is None for _first, second in pairs):
            raise Refused(_("A round needs at least one table with two players."))
        publish_pairs(event, pairs)
