"""A lock that every process of one site sees, and that dies with its process."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import DatabaseError, InterfaceError, connection
from filelock import FileLock


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """Wait until nobody else holds this name. It takes no transaction, so other writers go on meanwhile."""
    number = int(hashlib.sha256(name.encode()).hexdigest()[:15], 16)
    with file_lock(number) if connection.vendor == "sqlite" else advisory_lock(number):
        yield


@contextmanager
def file_lock(number: int) -> Iterator[None]:
    # A fixed set of files needs no cleaning. Two names seldom share one, and then they only take turns.
    folder = Path(f"{connection.settings_dict['NAME']}.locks")
    with FileLock(folder / str(number % 1024)):
        yield


@contextmanager
def advisory_lock(number: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [number])
    try:
        yield
    finally:
        # A connection that is lost has lost its lock too.
        with suppress(DatabaseError, InterfaceError), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
