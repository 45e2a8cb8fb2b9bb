"""Reads the YAML files in fixtures/. A file maps the names of tables to their rows."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, get_args

import yaml
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from pydantic import ValidationError

from rules.catalogue import Row
from rules.edits import C

Tables = TypeVar("Tables", bound=Row)
Rows = dict[str, list[dict[str, Any]]]
# Every row is stamped with its file and line, under a key that no field can have.
PLACE = "@"
# Aliases stay out of the catalogue: they change no verdict, and an old list is exported with today's.
NOT_IN_CATALOGUE = (PLACE, "aliases")


class BadFixtures(ImproperlyConfigured):
    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Reference(NamedTuple):
    """Words in a row that must each be one of the `known`."""

    table: str
    position: int
    field: str
    words: Iterable[str | None]
    known: Collection[str]


@dataclass(frozen=True)
class Fixtures(Generic[C]):
    rows: Callable[[], Rows]
    # Those that the models' own relations cannot state.
    references: Callable[[C], Iterable[Reference]]

    def aliases(self, table: str) -> dict[str, list[str]]:
        """What players type for each id, beyond its name."""
        found: dict[str, list[str]] = {}
        for row in self.rows()[table]:
            found.setdefault(row["id"], []).extend(map(str, row.get("aliases", ())))
        return found


NO_FIXTURES: Fixtures[Any] = Fixtures(dict, lambda catalogue: ())


def fault(table: str, row: dict[str, Any], cause: str) -> str:
    name = row.get("id") or row.get("code") or row.get("tile") or row.get("piece")
    return f"{row[PLACE]}: {table}{f' “{name}”' if name else ''}: {cause}"


def unknown(word: object, known: Collection[str]) -> str:
    nearest = get_close_matches(str(word), sorted(known), n=1, cutoff=0)
    return f"“{word}” is unknown." + (f" Did you mean “{nearest[0]}”?" if nearest else "")


def read(path: Path) -> Rows:
    """A file's tables, each row stamped with its place. Keys that begin with a dot only hold YAML anchors."""
    name = f"fixtures/{path.relative_to(settings.FIXTURES_DIR).as_posix()}"
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(path.read_text(encoding="utf-8-sig"))
    try:
        root = loader.get_single_node()
        content = root and loader.construct_document(root)
    except yaml.YAMLError as error:
        raise BadFixtures(f"{name}: this is not valid YAML: {' '.join(str(error).split())}") from error
    if root is None or not isinstance(content, dict):
        raise BadFixtures(f"{name}: this must map the names of tables to their rows.")
    tables: Rows = {}
    for key, node in root.value:
        table, place = key.value, f"{name}:{key.start_mark.line + 1}"
        if table.startswith("."):
            continue
        if table in tables:
            raise BadFixtures(f"{place}: {table} is given twice.")
        if not isinstance(rows := content.get(table), list) or not all(isinstance(row, dict) for row in rows):
            raise BadFixtures(f"{place}: {table} must be a list of rows.")
        lines = (row_node.start_mark.line + 1 for row_node in node.value)
        tables[table] = [row | {PLACE: f"{name}:{line}"} for row, line in zip(rows, lines, strict=False)]
        for row in tables[table]:
            if not isinstance(row.get("aliases", []), list):
                raise BadFixtures(fault(table, row, "aliases: this must be a list."))
    return tables


def files(folder: str) -> list[Path]:
    return sorted((settings.FIXTURES_DIR / folder).glob("*.yaml"))


def merge(parts: Iterable[Rows]) -> Rows:
    merged: Rows = {}
    for part in parts:
        for table, rows in part.items():
            merged.setdefault(table, []).extend(rows)
    return merged


def required(table: str, row: dict[str, Any], field: str) -> Any:
    if field not in row:
        raise BadFixtures(fault(table, row, f"{field}: this field is required."))
    return row[field]


def heading_rows(file: Rows, table: str, path: Path) -> list[dict[str, Any]]:
    """The rows that the rest of a faction's or a box's file belongs to."""
    if not file.get(table):
        raise BadFixtures(f"fixtures/{path.relative_to(settings.FIXTURES_DIR).as_posix()}: {table} is missing.")
    for row in file[table]:
        required(table, row, "id")
    return file[table]


def fields_of(row: dict[str, Any], without: tuple[str, ...] = NOT_IN_CATALOGUE) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name not in without}


def misshapen(error: ValidationError, rows: Rows, catalogue: type[Row]) -> Iterator[str]:
    for detail in error.errors():
        table, *rest = detail["loc"]
        if not rest:
            some = rows.get(str(table))
            yield (
                f"{some[0][PLACE]}: {unknown(table, catalogue.model_fields)}" if some else f"{table}: {detail['msg']}."
            )
            continue
        position, *path = rest
        cause = f"{'.'.join(map(str, path))}: {detail['msg']}."
        if detail["type"] == "extra_forbidden" and len(path) == 1:
            row_class = get_args(catalogue.model_fields[str(table)].annotation)[0]
            cause = f"the field {unknown(path[0], row_class.model_fields)}"
        yield fault(str(table), rows[str(table)][int(position)], cause)


def validated(rows: Rows, tables: type[Tables], without: tuple[str, ...]) -> Tables:
    try:
        return tables.model_validate({name: [fields_of(row, without) for row in some] for name, some in rows.items()})
    except ValidationError as error:
        raise BadFixtures(*dict.fromkeys(misshapen(error, rows, tables))) from error


def catalogue_from(rows: Rows, catalogue: type[C]) -> C:
    return validated(rows, catalogue, NOT_IN_CATALOGUE)
