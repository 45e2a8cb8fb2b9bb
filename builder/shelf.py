"""Lists as they stand among "my lists"."""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from builder.models import Link
from builder.reading import read
from rules.game import AnyGame
from rules.sheet import Heading

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shelved:
    token: str
    changed: datetime
    seat: int | None
    # Both None if the list is damaged.
    game: AnyGame | None = None
    head: Heading | None = None


def shelved(link: Link) -> Shelved:
    revision = link.roster.latest
    try:
        reading = read(revision)
        return Shelved(link.token, revision.created, link.roster.seat_id, reading.game, reading.sheet.heading)
    except Exception:
        # Whatever is wrong with one list, the others must still show.
        logger.exception("List %s cannot be read", link.roster_id)
        return Shelved(link.token, revision.created, link.roster.seat_id)


def shelf(links: QuerySet[Link]) -> list[Shelved]:
    return [shelved(link) for link in links.select_related("roster__head").order_by("-roster__head__created")]
