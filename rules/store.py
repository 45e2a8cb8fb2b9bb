"""Fixtures go into tables; tables are read once per process into an immutable catalogue."""

from functools import cache, lru_cache
from typing import Any

from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from rules import store
from rules.catalogue import Catalogue
from rules.game import AnyGame
from rules.games import GAMES
from rules.models import Snapshot


def columns(table: type[models.Model]) -> dict[str, str]:
    """A row's field names, mapped to the table's attributes. The two differ for foreign keys."""
    fields = table._meta.concrete_fields
    return {field.name: field.attname for field in fields if field.name not in ("position", "row")}


def read_tables(game: AnyGame) -> Catalogue:
    content: dict[str, Any] = {}
    for name, table in game.tables.items():
        fields = columns(table)
        rows = table._default_manager.order_by("position").values_list(*fields.values())
        content[name] = [dict(zip(fields, row, strict=True)) for row in rows]
    catalogue: Catalogue = game.catalogue.model_validate(content)
    return catalogue


def write_tables(game: AnyGame, catalogue: Catalogue) -> None:
    content = catalogue.model_dump(mode="json")
    for table in reversed(list(game.tables.values())):
        table._default_manager.all().delete()
    for name, table in game.tables.items():
        fields = columns(table)
        table._default_manager.bulk_create(
            table(position=position, **{fields[field]: value for field, value in row.items()})
            for position, row in enumerate(content[name])
        )


@transaction.atomic
def load(game: AnyGame, catalogue: Catalogue) -> None:
    write_tables(game, catalogue)
    Snapshot.objects.get_or_create(
        digest=catalogue.digest, defaults={"game": game.id, "content": catalogue.model_dump_json()}
    )
    current.cache_clear()


def is_loaded(game: AnyGame, catalogue: Catalogue) -> bool:
    """If so, starting writes nothing."""
    try:
        return Snapshot.objects.filter(digest=catalogue.digest).exists() and current(game).digest == catalogue.digest
    except ValueError:
        return False


def load_fixtures() -> None:
    current.cache_clear()
    for game in GAMES.values():
        catalogue = game.read_fixtures()
        if not is_loaded(game, catalogue):
            load(game, catalogue)


@cache
def current(game: AnyGame) -> Catalogue:
    with transaction.atomic():
        return read_tables(game)


@lru_cache(maxsize=16)
def snapshot(digest: str) -> Catalogue:
    row = Snapshot.objects.get(digest=digest)
    catalogue: Catalogue = GAMES[row.game].catalogue.model_validate_json(row.content)
    return catalogue


def at_version(game: AnyGame, digest: str) -> Catalogue:
    return current(game) if current(game).digest == digest else snapshot(digest)


def catalogue_version() -> str:
    """For cache keys, which are made before the document is read and its game is known."""
    return "".join(store.current(game).digest[:16] for game in GAMES.values())


def load_after_migrating(using: str, **_: Any) -> None:
    # After a partial or backward migration, the tables are not those that the fixtures describe.
    executor = MigrationExecutor(connection)
    if using == connection.alias and not executor.migration_plan(executor.loader.graph.leaf_nodes("rules")):
        load_fixtures()
