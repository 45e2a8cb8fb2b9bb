"""Every writer takes its locks in one order: owners, battles, events, lists, packs, games, links, the counts, photos.

SQLite has one lock for all, so only PostgreSQL needs this. There, a row is locked to keep other writers of it waiting.
That still lets them insert rows that refer to it, so one who has reached the counts never waits for its holder.
"""

import time
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from builder.models import Owner

# In seconds: a long job's transactions, and the pause between them, which outlasts SQLite's sleeps between two tries.
TURN, PAUSE = 0.15, 0.11


def lock_rows(*tables: QuerySet[Any], to_erase: bool = False) -> None:
    """Lock these rows until the transaction ends.

    `to_erase` also keeps out new references to them, and must be the last lock taken.
    """
    for rows in tables:
        list(rows.select_for_update(no_key=not to_erase, of=["self"]).order_by("pk").values_list("pk", flat=True))


def lock_owner(owner: Owner) -> Owner:
    """Lock the owner's row and return a fresh copy.

    Raise `DoesNotExist` if he has been erased, or has joined another owner.
    """
    return Owner.objects.select_for_update(no_key=True).get(pk=owner.pk)


def let_others_write() -> None:
    """Pause between two transactions of a long job, so that SQLite's other writers get in."""
    if connection.vendor == "sqlite":
        time.sleep(PAUSE)
