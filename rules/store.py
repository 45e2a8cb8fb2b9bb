"""Fixtures go into tables; tables are read once per process into an immutable catalogue."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from rules.catalogue import Catalogue
from rules.fixtures import BadFixtures, describe_fault
from rules.fixtures.checks import find_all_faults
from rules.game import AnyGame
from rules.games import GAMES
from rules.models import ListTable, RowTable, Snapshot, Table


class ListField(NamedTuple):
    """A row's field that is a list, and the table that holds its entries, in the order of their keys."""

    table: type[models.Model]
    owner: str
    # With one column, an entry is its value. With more, it is a dictionary.
    columns: list[str]


class RowRefused(Exception):
    """The database refused one row of the fixtures."""

    def __init__(self, table: str, position: int, cause: Exception) -> None:
        super().__init__(f"{table}[{position}]: {cause}")
        self.table, self.position, self.cause = table, position, cause


def map_columns(table: type[models.Model]) -> dict[str, str]:
    """Map a row's field names to the table's attributes. The two differ for foreign keys."""
    fields = table._meta.concrete_fields
    return {field.name: field.attname for field in fields if field.name not in ("position", "row")}


def find_list_fields(table: type[Table]) -> dict[str, ListField]:
    """Find the fields of a table's rows that are lists, each with the table that holds its entries."""
    found = {}
    for field in table._meta.many_to_many:
        links: Any = field.remote_field.through
        found[field.name] = ListField(links, f"{field.m2m_field_name()}_id", [f"{field.m2m_reverse_field_name()}_id"])
    for relation in table._meta.get_fields():
        if isinstance(entries := relation.related_model, type) and issubclass(entries, ListTable):
            found[relation.name] = ListField(
                entries, "owner_id", [c for c in map_columns(entries) if c not in ("id", "owner")]
            )
    return found


def read_table(table: type[Table]) -> list[dict[str, Any]]:
    """Read a table's rows in order, each as a dictionary with its lists filled in."""
    fields = map_columns(table)
    lists = find_list_fields(table)
    rows: dict[object, dict[str, Any]] = {}
    for key, *values in table._default_manager.order_by("position").values_list("pk", *fields.values()):
        # A null stands for the field's default.
        rows[key] = {name: value for name, value in zip(fields, values, strict=True) if value is not None}
        rows[key] |= {name: [] for name in lists}
    for name, (entries, owner, names) in lists.items():
        for key, *values in entries._default_manager.order_by("pk").values_list(owner, *names):
            rows[key][name].append(values[0] if len(names) == 1 else dict(zip(names, values, strict=True)))
    return [table.to_row(row) for row in rows.values()]


def read_tables(game: AnyGame) -> Catalogue:
    """Read a game's whole catalogue from the database."""
    content = {name: read_table(game.tables[name]) for name in game.catalogue.model_fields}
    catalogue: Catalogue = game.catalogue.model_validate(content)
    return catalogue


def build_records(table: type[Table], position: int, row: dict[str, Any]) -> list[models.Model]:
    """Build the unsaved database records for one catalogue row: the row, then the entries of its lists."""
    fields = table.from_row(row)
    relations = table.relations()
    record = table(position=position)
    for name, attribute in map_columns(table).items():
        value = fields[name]
        if name in relations and not value:
            value = None
        setattr(record, attribute, value)
    if isinstance(record, RowTable):
        record.row = position + 1
    built: list[models.Model] = [record]
    for name, (entry_table, owner, names) in find_list_fields(table).items():
        for entry in fields[name]:
            values = {names[0]: entry} if len(names) == 1 else entry
            columns = map_columns(entry_table)
            values = {columns.get(field, field): value for field, value in values.items()}
            built.append(entry_table(**{owner: record.pk}, **values))
    return built


@transaction.atomic
def insert(some: list[models.Model]) -> None:
    """Insert records of several tables, in one transaction."""
    for table in dict.fromkeys(type(record) for record in some):
        table._default_manager.bulk_create(record for record in some if type(record) is table)


def write_table(name: str, table: type[Table], catalogue: Catalogue) -> None:
    """Write one of the catalogue's tables. Raises `RowRefused` with the row that the database refuses."""
    rows = [build_records(table, n, row.model_dump(mode="json")) for n, row in enumerate(getattr(catalogue, name))]
    try:
        insert([record for row in rows for record in row])
    except (IntegrityError, DataError):
        # Insert the rows again one by one, to find which was refused.
        for position, row in enumerate(rows):
            try:
                insert(row)
            except (IntegrityError, DataError) as error:
                raise RowRefused(name, position, error) from error
        raise


@transaction.atomic
def load(game: AnyGame, catalogue: Catalogue) -> None:
    """Replace the content of a game's tables with this catalogue, and keep a snapshot of it."""
    for table in reversed(list(game.tables.values())):
        table._default_manager.all().delete()
    for name, table in game.tables.items():
        write_table(name, table, catalogue)
    fields = {"game": game.id, "content": catalogue.model_dump_json(), "version": catalogue.version()}
    Snapshot.objects.get_or_create(digest=catalogue.digest, defaults=fields)
    current.cache_clear()


def is_loaded(game: AnyGame, catalogue: Catalogue) -> bool:
    """Tell whether the tables and a snapshot already hold this catalogue, so that nothing need be written."""
    try:
        return Snapshot.objects.filter(digest=catalogue.digest).exists() and current(game).digest == catalogue.digest
    except ValueError:
        return False


def load_fixtures() -> None:
    """Load the fixtures if they have changed. Raises `BadFixtures`, which names each fault's file and row."""
    if found := find_all_faults():
        raise BadFixtures(*found)
    current.cache_clear()
    for game in GAMES.values():
        catalogue = game.read_fixtures()
        try:
            if not is_loaded(game, catalogue):
                load(game, catalogue)
        except RowRefused as error:
            row = game.fixtures.rows()[error.table][error.position]
            raise BadFixtures(describe_fault(error.table, row, str(error.cause).partition("\n")[0])) from error


def load_after_migrating(using: str, **_: Any) -> None:
    """Load the fixtures once the main database is fully migrated."""
    # After a partial or backward migration, the tables are not those that the fixtures describe.
    executor = MigrationExecutor(connection)
    if using == connection.alias and not executor.migration_plan(executor.loader.graph.leaf_nodes("rules")):
        load_fixtures()


@cache
def current(game: AnyGame) -> Catalogue:
    """Return the game's catalogue as it is loaded today. It is read once per process."""
    with transaction.atomic():
        return read_tables(game)


@lru_cache(maxsize=16)
def read_snapshot(digest: str) -> Catalogue:
    """Read an earlier catalogue from the snapshot with this digest."""
    row = Snapshot.objects.get(digest=digest)
    catalogue: Catalogue = GAMES[row.game].catalogue.from_snapshot(row.content, row.version)
    return catalogue


def at_version(game: AnyGame, digest: str) -> Catalogue:
    """Return the game's catalogue that has this digest: today's, or an earlier one."""
    return current(game) if current(game).digest == digest else read_snapshot(digest)


def catalogue_version() -> str:
    """Return a string that changes whenever any game's catalogue does, for cache keys."""
    return "".join(current(game).digest[:16] for game in GAMES.values())
