"""What a player owns is written into each of his lists, since whatever changes a result is in the document.

A revision that only brings such news from another list is a *sync*. Nobody made it here, so it is no step of undo,
is not in the history, and does not make a page stale.
"""

from typing import Any

from django.db.models import Q, QuerySet

from builder.models import Owner, Revision, Roster
from builder.services.revisions import add_revision
from rules import store
from rules.document import MAX_BYTES, MAX_ENTRIES, Document
from rules.games import GAMES

# The start of a sync revision's key. A request's key is a hash, so it never starts so.
SYNC = "echo:"
# Counts remembered for one game, so that they always fit in a new list.
MOST_COUNTS = 1000


def merge_changes(own: dict[str, Any], before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """Return the counts `own` with what changed from `before` to `after`, and with what only `after` knows."""
    result = after | {name: value for name, value in own.items() if name in after or name not in before}
    for name in before.keys() | after.keys():
        old, new = before.get(name), after.get(name)
        if isinstance(old, dict) or isinstance(new, dict):
            result[name] = merge_changes(own.get(name) or {}, old or {}, new or {})
            # Having said nothing is not the same as owning nothing.
            if new is None and not result[name]:
                del result[name]
        elif new is not None and new != old:
            result[name] = new
    return result


def trim_to_fit(game_id: str, owned: dict[str, Any], first: dict[str, Any], most: int = MAX_ENTRIES) -> dict[str, Any]:
    """One game's belongings, cut to what a list can hold. What `first` names stays, then the catalogue's own pieces."""
    game, room = GAMES[game_id], MOST_COUNTS
    catalogue = store.current(game)
    known = {getattr(row, "id", None) for table in game.tables for row in getattr(catalogue, table)}

    def cut(counts: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
        nonlocal room
        kept = {}
        for name in sorted(counts, key=lambda name: (name not in wanted, name not in known))[:most]:
            if room > 0:
                room -= 1
                value = counts[name]
                kept[name] = cut(value, wanted.get(name) or {}) if isinstance(value, dict) else value
        return {name: kept[name] for name in counts if name in kept}

    return cut(owned, first)


def within_limits(remembered: dict[str, Any]) -> dict[str, Any]:
    """An owner's belongings, after a merge that may have made them more than a list or an archive accepts."""
    return {game: trim_to_fit(game, owned, {}) if game in GAMES else owned for game, owned in remembered.items()}


def starting_belongings(owner: Owner, game_id: str, faction: str) -> dict[str, Any]:
    """The fields that an owner's new list starts with. They leave room for him to record more."""
    owned = owner.belongings.get(game_id, {})
    return trim_to_fit(game_id, owned, {field: {faction: {}} for field in owned}, most=MAX_ENTRIES * 3 // 4)


def belongings_of_faction(document: Document, faction: str) -> dict[str, Any]:
    """The belongings that are counted by faction, for this one."""
    counted = ((field, owned.get(faction)) for field, owned in document.belongings.items())
    return {field: {faction: counts} for field, counts in counted if isinstance(counts, dict)}


def add_sync_revision(roster: Roster, document: Document) -> None:
    """Add a revision that only changes the belongings of a locked roster.

    It keeps the head's date, undo and catalogue.
    """
    head, text = roster.latest, document.as_text()
    if len(text.encode()) <= MAX_BYTES:
        roster.head = add_revision(
            roster,
            text,
            catalogue_id=head.catalogue_id,
            key=f"{SYNC}{head.number + 1}",
            undo_to=head.undo_to,
            redo_to=head.redo_to,
            created=head.created,
        )
        roster.save(update_fields=["head"])


def own_revisions(roster: Roster) -> QuerySet[Revision]:
    """Return the revisions that a player made in this list, the latest first. Sync revisions are left out."""
    return roster.revisions.filter(Q(key=None) | ~Q(key__startswith=SYNC)).order_by("-number")


def last_own_revision(roster: Roster) -> Revision:
    head = roster.latest
    return own_revisions(roster)[:1].get() if (head.key or "").startswith(SYNC) else head


def with_synced_belongings(roster: Roster, document: Document, since: int, latest: Document) -> Document:
    """Return a document that dates from revision `since`, with the latest belongings if a sync has come after it."""
    if document.belongings == latest.belongings:
        return document
    if not roster.revisions.filter(number__gt=since, key__startswith=SYNC).exists():
        return document
    return document.but(**latest.belongings)
