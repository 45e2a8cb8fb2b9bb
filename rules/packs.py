"""What a game offers for packs, and what can be done with any pack, whatever its sections."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from rules.document import Pack, Part
from rules.edits import C

# A row's section and id.
RowKey = tuple[str, str]
Rows = dict[RowKey, dict[str, Any]]


@dataclass(frozen=True)
class PackSupport(Generic[C]):
    """What a game needs for packs: their format, how to apply one to a catalogue, and their forms."""

    format: type[Pack]
    applied: Callable[[C, Any], C]
    # Subclasses of `rules.ui.pack_forms.RowForm`, one for each section.
    forms: tuple[Any, ...]


def read_changes(patch: Part, *names: str) -> dict[str, Any]:
    """Return the named fields that a pack's row changes. A null changes nothing; a field in `cleared` is blanked."""
    blanked = {name: None for name in names if name in getattr(patch, "cleared", ())}
    return blanked | {name: value for name in names if (value := getattr(patch, name)) is not None}


def rows_of(pack: Pack) -> Rows:
    """Return all of a pack's rows, by section and id."""
    sections = {name: rows for name, rows in pack.as_json().items() if isinstance(rows, list)}
    return {(section, row["id"]): row for section, rows in sections.items() for row in rows}


def with_rows(pack: Pack, rows: Rows) -> Pack:
    """Return the pack with these rows and no others. Raises `NotAList` if they are too many."""
    content: dict[str, Any] = {name: [] if isinstance(value, list) else value for name, value in pack.as_json().items()}
    for (section, _id), row in rows.items():
        content.setdefault(section, []).append(row)
    return pack.read(content)


def with_row(pack: Pack, key: RowKey, row: dict[str, Any] | None) -> Pack:
    """Return the pack with one row added or replaced. An empty row is removed instead."""
    rows = rows_of(pack) | {key: {"id": key[1], **row} if row else {}}
    return with_rows(pack, {name: kept for name, kept in rows.items() if kept})


def alike(one: Pack, other: Pack) -> bool:
    """Tell whether two packs have the same name and rows, in whatever order."""
    return (one.name, rows_of(one)) == (other.name, rows_of(other))
