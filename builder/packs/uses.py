"""Who uses a pack's rows. Nothing that is used may go, since only its id would be left to show."""

from collections.abc import Iterable

from builder.packs.merging import states_of, take_rows, with_states
from builder.packs.reading import PackReading
from rules import store
from rules.catalogue import Catalogue
from rules.document import Document, Pack
from rules.edits import DropPack
from rules.game import AnyGame, with_packs
from rules.games import game_of
from rules.packs import RowKey, rows_of, with_row

# Fields that refer to no row, whatever they spell.
NO_REFERENCE = ("id", "name", "notes", "effect", "packs")


def ids_mentioned(content: object) -> set[str]:
    """The ids that a row or a list may refer to, in any field and at any depth."""
    if isinstance(content, dict):
        content = [value for name, value in content.items() if name not in NO_REFERENCE]
    if isinstance(content, list):
        return {name for part in content for name in ids_mentioned(part)}
    return {content} if isinstance(content, str) else set()


def names_in(catalogue: Catalogue) -> dict[tuple[str, str], str]:
    rows = ((table, row) for table in type(catalogue).model_fields for row in getattr(catalogue, table))
    return {(table, row.id): str(row.name) for table, row in rows if hasattr(row, "id") and hasattr(row, "name")}


def rows_gone(before: Catalogue, after: Catalogue) -> dict[str, str]:
    """By id, the names of the rows that have gone."""
    left = names_in(after)
    return {key[1]: name for key, name in names_in(before).items() if key not in left}


def own_id(key: RowKey) -> str:
    """The id by which others refer to a row. A profile's row has its faction in front."""
    return key[1].rpartition("/")[2]


def users_of(reading: PackReading, key: RowKey) -> list[RowKey]:
    """The other rows of its pack that could not do without it."""
    users = [other for other, row in reading.rows.items() if other != key and own_id(key) in ids_mentioned(row)]
    if not users:
        return []
    without = PackReading(reading.game, with_row(reading.pack, key, None))
    return users if own_id(key) in rows_gone(reading.catalogue, without.catalogue) else []


def used_from(document: Document, pack_id: str) -> list[str]:
    """The names of what a list has from this pack alone."""
    game = game_of(document)
    base, after = store.current(game), document.but(packs=DropPack(pack_id).packs_after(document))
    gone = rows_gone(game.catalogue_for(document, base), game.catalogue_for(after, base))
    wanted = ids_mentioned(document.as_json())
    return [name for row_id, name in gone.items() if row_id in wanted]


def with_used_rows(game: AnyGame, pack: Pack, source: Pack, document: Document | None = None) -> Pack:
    """Return the pack with the pieces of `source` that it lacks, and that its rows or the list use."""
    rows = rows_of(pack)
    lacking = {key: row for key, row in rows_of(source).items() if key not in rows}
    if not lacking:
        return pack
    wanted = ids_mentioned(list(rows.values())) | ids_mentioned(document.as_json() if document else None)
    if not any(own_id(key) in wanted for key in lacking):
        return pack
    with_both = with_packs(game, store.current(game), (source.as_text(), pack.as_text()))
    gone = rows_gone(with_both, PackReading(game, pack).catalogue)
    states, restored = states_of(source), {}
    while needed := [key for key in lacking if own_id(key) in wanted and own_id(key) in gone]:
        for key in needed:
            restored[key] = states[key]
            wanted |= ids_mentioned(lacking.pop(key))
    return with_states(pack, restored)


def merge_rows(game: AnyGame, mine: Pack, other: Pack, take: Iterable[RowKey], overrule: Iterable[RowKey] = ()) -> Pack:
    """Take rows from the other copy, as `take_rows` does, along with the pieces of either copy that are still used."""
    merged = take_rows(mine, other, take, overrule)
    return with_used_rows(game, with_used_rows(game, merged, other), mine)
