"""A backup is a Muster database in one SQLite file, whichever database it came from.

So it needs no format of its own: restoring one migrates it as any older database is migrated.
"""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from django.apps import apps as todays_apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.migration import Migration
from django.utils import timezone

BATCH = 200
# The rest of these apps is rebuilt from the fixtures and the models.
KEPT_ELSEWHERE = ("rules.snapshot", "auth.user", "sessions.session")
SHORT_LIVED = ("builder.receipt", "builder.lastform")


def kept_models(apps: Apps = todays_apps) -> list[type[models.Model]]:
    return [
        model
        for model in apps.get_models()
        if (model._meta.app_label == "builder" or model._meta.label_lower in KEPT_ELSEWHERE)
        and model._meta.label_lower not in SHORT_LIVED
    ]


@contextlib.contextmanager
def open_sqlite(path: Path) -> Iterator[BaseDatabaseWrapper]:
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    alias = str(path)
    connections.settings[alias] = connections.configure_settings(described)["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def migrations_of(database: BaseDatabaseWrapper) -> tuple[list[Migration], list[Migration]]:
    """The migrations that a database has had, and those that it lacks, in order."""
    executor = MigrationExecutor(database)
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.graph.nodes.keys():
        raise CommandError("This data was written by a later version of Muster. Install that version to open it.")
    plan = [migration for migration, _backwards in executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True)]
    done = [migration for migration in plan if (migration.app_label, migration.name) in loader.applied_migrations]
    return done, [migration for migration in plan if migration not in done]


def migrate(database: BaseDatabaseWrapper, migrations: list[Migration]) -> Apps:
    plan = [(migration, False) for migration in migrations]
    return MigrationExecutor(database).migrate(None, plan=plan).apps


def copy_rows(kept: list[type[models.Model]], source: str, target: str) -> None:
    """Copy these tables' rows from one database to another.

    Call it inside a transaction on the target, at whose end references are checked.
    """
    for model in kept:
        rows = model._base_manager.using(source).iterator(chunk_size=BATCH)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.using(target).bulk_create(batch)


def copy_sqlite(source: sqlite3.Connection, path: Path) -> None:
    with contextlib.closing(sqlite3.connect(path)) as target:
        source.backup(target)
        # One file, with no log beside it.
        target.execute("PRAGMA journal_mode=DELETE")


def back_up(path: Path) -> None:
    """Copy the data at one instant to a file, without stopping writers. The file appears whole or not at all."""
    unborn = connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()
    if unborn or not (applied := migrations_of(connection)[0]):
        raise CommandError("There is no Muster database here. Set MUSTER_DATA_DIR or DATABASE_URL as for the server.")
    if path.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise CommandError(f"{path} is the database itself. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".muster-") as folder:
        unfinished = Path(folder, "unfinished")
        # It holds every edit link.
        unfinished.touch(mode=0o600)
        if connection.vendor == "sqlite":
            copy_sqlite(connection.connection, unfinished)
        else:
            with open_sqlite(unfinished) as file:
                kept = kept_models(migrate(file, applied))
                with transaction.atomic(), transaction.atomic(file.alias), connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    copy_rows(kept, connection.alias, file.alias)
        unfinished.replace(path)


def safety_copy(occasion: str) -> None:
    """Back the data up into the data folder, before it is migrated or replaced."""
    path: Path = settings.DATA_DIR / "backups" / f"before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    path.parent.mkdir(exist_ok=True, mode=0o700)
    back_up(path)
    print(f"The data as it was is kept in {path}.", flush=True)
