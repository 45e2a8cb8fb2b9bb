"""Bringing the database up to this release."""

import contextlib
import gc
from collections.abc import Iterator

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from builder.management.backups import migrations_of, safety_copy
from rules import store
from rules.games import GAMES

# Any number would do: "Muster" in ASCII.
ADVISORY_LOCK = 0x4D7573746572


@contextlib.contextmanager
def startup_lock() -> Iterator[None]:
    """Waits for any other process that is starting. Both kinds of lock die with their process."""
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()


def upgrade() -> None:
    """Migrates, and loads the catalogues. The caller holds the lock from `startup_lock`."""
    done, pending = migrations_of(connection)
    if pending:
        if done and connection.vendor == "sqlite":
            safety_copy("upgrade")
        print(f"Applying {len(pending)} migrations.", flush=True)
        # A server starts with the collector off, and would keep for good all that migrating leaves behind.
        gc.enable()
        call_command("migrate", verbosity=0, interactive=False)
        gc.collect()
    store.load_fixtures()
    for game in GAMES.values():
        # Read now, before a later release that shares the database can load its own.
        store.current(game)
