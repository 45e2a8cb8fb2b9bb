"""Who uses a pack's rows. Nothing that is used may go, since only its id would be left to show."""

from builder.packs.reading import PackReading
from rules import store
from rules.catalogue import Catalogue
from rules.document import Document, Pack
from rules.edits import DropPack, UsePack
from rules.games import game_of
from rules.packs import RowKey, rows_of, with_row, with_rows

# Fields that refer to no row, whatever they spell.
NO_REFERENCE = ("id", "name", "notes", "effect", "packs")


def mentioned(content: object) -> set[str]:
    """The ids that a row or a list may refer to, in any field and at any depth."""
    if isinstance(content, dict):
        content = [value for name, value in content.items() if name not in NO_REFERENCE]
    if isinstance(content, list):
        return {name for part in content for name in mentioned(part)}
    return {content} if isinstance(content, str) else set()


def names_in(catalogue: Catalogue) -> dict[tuple[str, str], str]:
    rows = ((table, row) for table in type(catalogue).model_fields for row in getattr(catalogue, table))
    return {(table, row.id): str(row.name) for table, row in rows if hasattr(row, "id") and hasattr(row, "name")}


def vanished(before: Catalogue, after: Catalogue) -> dict[str, str]:
    """By id, the names of the rows that have gone."""
    left = names_in(after)
    return {key[1]: name for key, name in names_in(before).items() if key not in left}


def own_id(key: RowKey) -> str:
    """The id by which others refer to a row. A profile's row has its faction in front."""
    return key[1].rpartition("/")[2]


def users_of(reading: PackReading, key: RowKey) -> list[RowKey]:
    """The other rows of its pack that could not do without it."""
    users = [other for other, row in reading.rows.items() if other != key and own_id(key) in mentioned(row)]
    if not users:
        return []
    without = PackReading(reading.game, with_row(reading.pack, key, None))
    return users if own_id(key) in vanished(reading.catalogue, without.catalogue) else []


def gone_after(edit: UsePack | DropPack, document: Document) -> dict[str, str]:
    game = game_of(document)
    base, after = store.current(game), document.but(packs=edit.packs_after(document))
    return vanished(game.catalogue_for(document, base), game.catalogue_for(after, base))


def used_from(document: Document, pack_id: str) -> list[str]:
    """The names of what a list has from this pack alone."""
    wanted = mentioned(document.as_json())
    return [name for row_id, name in gone_after(DropPack(pack_id), document).items() if row_id in wanted]


def fitted(pack: Pack, document: Document) -> Pack:
    """A new version of one of a list's packs, with the deleted rows that the list still uses, and those they use."""
    rows = rows_of(pack)
    held = {key: row for old in document.packs if old.id == pack.id for key, row in rows_of(old).items()}
    if not (deleted := {key: row for key, row in held.items() if key not in rows}):
        return pack
    gone = gone_after(UsePack(pack), document)
    wanted = mentioned(document.as_json()) | mentioned(list(rows.values()))
    while needed := [key for key in deleted if own_id(key) in wanted and own_id(key) in gone]:
        for key in needed:
            rows[key] = deleted.pop(key)
            wanted |= mentioned(rows[key])
    return with_rows(pack, rows)
