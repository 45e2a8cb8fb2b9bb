"""Whether an edit made on an old revision can still be applied: yes, if nobody has changed what it changes."""

from rules.document import Document


def changed_parts(before: Document, after: Document) -> set[tuple[str, ...]]:
    """Return which of the list's fields and entries differ, and whether their order does.

    Adding an entry changes none of these.
    """
    old, new = before.model_dump(), after.model_dump()
    old_entries = {entry["id"]: entry for entry in old.pop(before.ENTRIES)}
    new_entries = {entry["id"]: entry for entry in new.pop(after.ENTRIES)}
    changed: set[tuple[str, ...]] = {("field", name) for name in old if old[name] != new.get(name)}
    changed |= {("entry", name) for name, entry in old_entries.items() if entry != new_entries.get(name)}
    if [name for name in old_entries if name in new_entries] != [name for name in new_entries if name in old_entries]:
        changed.add(("order",))
    return changed


def changes_collide(base: Document, mine: Document, theirs: Document) -> bool:
    """Whether two edits of one revision have changed the same part."""
    return not changed_parts(base, mine).isdisjoint(changed_parts(base, theirs))
