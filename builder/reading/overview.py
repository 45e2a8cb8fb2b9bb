"""Lists as they stand among "my lists"."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder.models import Link
from builder.reading import Reading, catalogue_changes_since, read
from rules.document import MAX_BYTES
from rules.game import AnyGame
from rules.games import read_stored
from rules.sheet import Heading

logger = logging.getLogger(__name__)

# Hundreds of usual lists, or two of the largest.
MOST_JUDGED_BYTES = 2 * MAX_BYTES
# A list under a battle's or an event's terms.
Terms = Callable[[Reading], Reading]


class Allowance:
    """What one page may spend on verdicts. A list that no longer fits is only named."""

    def __init__(self) -> None:
        self.left = MOST_JUDGED_BYTES

    def affords(self, document: str) -> bool:
        fits = len(document) <= self.left
        self.left -= len(document) if fits else 0
        return fits


def read_title_only(text: str) -> Reading:
    """Read a stored list without its entries and packs, which is quick and still gives its name and its colours."""
    return Reading(read_stored(text).with_entries(()).but(packs=()))


@dataclass(frozen=True)
class Overview:
    """A list's name, points and verdict, for a page that shows many lists."""

    token: str
    changed: datetime
    seat: int | None
    # Both None if the list is damaged.
    game: AnyGame | None = None
    head: Heading | None = None
    # If not, `head` is its cover's, with no points or verdict to show.
    judged: bool = False
    composition: str = ""
    drifted: bool = False
    # What the list says of itself, such as "Round 2", whatever the terms make of it.
    facts: tuple[str, ...] = ()

    @property
    def points(self) -> str:
        return self.head.points if self.head and self.judged else _("Open it to see its points")

    @property
    def fitness(self) -> tuple[bool, int]:
        """A key to sort by: what is legal comes first, nearest to its points."""
        return (not self.head.legal, abs(self.head.left or 0)) if self.head and self.judged else (True, MAX_BYTES)


def overview(link: Link, allowance: Allowance, under: tuple[AnyGame, Terms] | None = None) -> Overview:
    revision = link.shows
    known = link.token, revision.created, link.roster.seat_id
    try:
        if not allowance.affords(text := revision.document):
            return Overview(*known, (named := read_title_only(text)).game, named.sheet.heading)
        own = read(revision)
        shown = under[1](own) if under and under[0] is own.game else own
        drifted = shown is own and bool(catalogue_changes_since(revision, own))
        facts = own.sheet.heading.facts
        return Overview(*known, own.game, shown.sheet.heading, True, shown.sheet.composition, drifted, facts)
    except DatabaseError:
        raise
    except Exception:
        # Whatever is wrong with one list, the others must still show.
        logger.exception("List %s cannot be read", link.roster_id)
        return Overview(*known)


def overviews(
    links: QuerySet[Link], start: int = 0, count: int = 100, under: tuple[AnyGame, Terms] | None = None
) -> list[Overview]:
    """One page of lists, the most recently changed first. Only a few are in memory at a time."""
    ordered, allowance = links.select_related("roster__head").order_by("-roster__head__created", "-pk"), Allowance()
    return [overview(link, allowance, under) for link in ordered[start : start + count].iterator(chunk_size=16)]


def lists_to_choose_from(links: QuerySet[Link], game: AnyGame, terms: Terms = lambda own: own) -> list[Overview]:
    """Return overviews of the lists that are for this game, judged under these terms."""
    of_game = links.filter(roster__deleted=None, roster__head__catalogue__game=game.id)
    # A damaged list has no game.
    return [one for one in overviews(of_game, under=(game, terms)) if one.game is game]
