"""From a backup into the database, of either kind."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone

from builder.management.backups import (
    copy_rows,
    copy_sqlite,
    kept_models,
    migrate,
    migrations_of,
    open_sqlite,
    safety_copy,
)
from builder.management.database import startup_lock, upgrade
from builder.models import Owner, Roster
from rules import store


@contextlib.contextmanager
def up_to_date_copy(path: Path) -> Iterator[str]:
    """Opens a copy, so that the backup itself is never changed. Yields its connection's name."""
    if not path.is_file():
        raise CommandError(f"{path}: there is no such file.")
    refusal = f"{path} is not a Muster backup, or it is damaged. Nothing was changed."
    with tempfile.TemporaryDirectory() as folder, open_sqlite(copy := Path(folder, "copy")) as file:
        try:
            with contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
                if source.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                    raise CommandError(refusal)
                source.execute("SELECT 1 FROM builder_roster")
                copy_sqlite(source, copy)
            migrate(file, migrations_of(file)[1])
        except (sqlite3.DatabaseError, DatabaseError) as error:
            raise CommandError(f"{refusal} ({error})") from error
        yield file.alias


def is_damaged() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            return bool(cursor.fetchone() != ("ok",))
    except OperationalError:
        raise
    except DatabaseError:
        return True


def set_aside() -> None:
    connection.close()
    name = connection.settings_dict["NAME"]
    aside = f"{name}.damaged-{timezone.now():%Y%m%d-%H%M%S}"
    for suffix in ("", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{name}{suffix}").rename(aside + suffix)
    print(f"The damaged database is kept as {aside}.")


@transaction.atomic
def replace_everything(source: str) -> None:
    kept, operations = kept_models(), connection.ops
    tables = [model._meta.db_table for model in kept]
    operations.execute_sql_flush(operations.sql_flush(no_style(), tables, allow_cascade=True))
    copy_rows(kept, source, connection.alias)
    with connection.cursor() as cursor:
        for statement in operations.sequence_reset_sql(no_style(), kept):
            cursor.execute(statement)
    store.load_fixtures()


def restore(path: Path, *, overwrite: bool) -> int:
    """Replaces all the data with a backup's, or changes nothing. Returns the number of lists."""
    with up_to_date_copy(path) as source, startup_lock():
        if connection.vendor == "sqlite" and is_damaged():
            if not overwrite:
                raise CommandError("The database is damaged. To set it aside and restore, add --force.")
            set_aside()
        upgrade()
        if Roster.objects.exists() or Owner.objects.exists():
            if not overwrite:
                raise CommandError("This database already holds players' data. To replace it all, add --force.")
            safety_copy("restore")
        replace_everything(source)
        return Roster.objects.count()
