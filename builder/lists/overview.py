"""Lists as they stand among "my lists"."""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.db import DatabaseError
from django.db.models import QuerySet

from builder.lists.reading import Reading, drift_since, read
from builder.models import Link
from rules.game import AnyGame
from rules.sheet import Heading
from rules.text import searchable

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Overview:
    token: str
    changed: datetime
    seat: int | None
    # Both None if the list is damaged.
    game: AnyGame | None = None
    head: Heading | None = None
    composition: str = ""
    drifted: bool = False
    reading: Reading | None = None


def overview(link: Link) -> Overview:
    revision = link.roster.latest
    try:
        reading = read(revision)
        return Overview(
            link.token,
            revision.created,
            link.roster.seat_id,
            reading.game,
            reading.sheet.heading,
            reading.sheet.composition,
            drifted=bool(drift_since(revision, reading)),
            reading=reading,
        )
    except DatabaseError:
        raise
    except Exception:
        # Whatever is wrong with one list, the others must still show.
        logger.exception("List %s cannot be read", link.roster_id)
        return Overview(link.token, revision.created, link.roster.seat_id)


def overviews(links: QuerySet[Link], start: int = 0, count: int = 100) -> list[Overview]:
    """One page of lists, the most recently changed first."""
    ordered = links.select_related("roster__head").order_by("-roster__head__created", "-pk")
    return [overview(link) for link in ordered[start : start + count]]


def matching(links: QuerySet[Link], search: str) -> QuerySet[Link]:
    for word in searchable(search).split()[:8]:
        links = links.filter(roster__words__contains=word)
    return links
