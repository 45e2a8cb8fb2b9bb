"""Every write to a list. Each is one transaction, under a lock on the roster's row."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from django.db import transaction
from django.utils.translation import gettext as _

from builder.lists import belongings, ledger
from builder.lists.conflicts import collide
from builder.lists.locks import hold_owner
from builder.lists.reading import recently_read
from builder.models import Grant, Link, Owner, Revision, Roster
from rules import store
from rules.document import FORMAT, MAX_BYTES, MAX_NAME, Document, NotAList, within_format
from rules.edits import AnyEdit, Batch, Refused
from rules.game import AnyGame
from rules.games import game_of, read_stored, typed
from rules.text import searchable

# Of an owner's other lists of a faction, the last changed: it bounds the work of one edit.
MOST_LISTS_TOLD = 20


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("That was changed in another tab or on another device, so your change was not made. Here is the latest.")
        )


def search_words(document: Document) -> str:
    factions = (row.name for row in store.current(game_of(document)).factions if row.id == document.faction)
    names = [document.name, *(text for name in factions for text in (name.en, name.fr))]
    return searchable(" ".join(names + [getattr(entry, "name", "") for entry in document.entries]))


def readable(revision: Revision) -> Document | None:
    try:
        return recently_read(revision.document)
    except NotAList:
        return None


def append(
    roster: Roster,
    document: Document,
    *,
    key: str | None = None,
    undo_to: int | None,
    redo_to: int | None = None,
    settled: bool = False,
) -> Revision:
    """The one way to a new revision. A campaign's ledger follows it, unless the caller has `settled` that."""
    if roster.head is None:
        document = ledger.opened(roster, document)
    elif not settled and game_of(document).campaigning:
        document = ledger.charged(roster, document, readable(roster.head) or document)
    text = document.as_text()
    if len(text.encode()) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    roster.head = Revision.objects.create(
        roster=roster,
        number=roster.head.number + 1 if roster.head else 1,
        document=text,
        catalogue_id=store.current(game_of(document)).digest,
        key=key,
        undo_to=undo_to,
        redo_to=redo_to,
    )
    roster.words = search_words(document)
    roster.save(update_fields=["head", "words"])
    return roster.head


def locked(roster: Roster) -> Roster:
    # A new head takes a second query: on PostgreSQL, a join would not see one written while we waited for the lock.
    # `no_key` lets others insert rows that refer to this one, which could otherwise deadlock with a visitor's counts.
    fresh = Roster.objects.select_for_update(no_key=True).get(pk=roster.pk)
    if fresh.head_id == roster.head_id:
        fresh.head = roster.head
    return fresh


def already_done(roster: Roster, key: str | None) -> bool:
    return key is not None and Revision.objects.filter(roster=roster.pk, key=key).exists()


def made_with(*, owner: Owner | None, key: str | None) -> Link | None:
    """The list that this key has made already. The owner's row stays locked, so that a repeat waits its turn."""
    if owner:
        hold_owner(owner)
    if owner is None or key is None:
        return None
    made = Roster.objects.filter(owner=owner, deleted=None, revisions__number=1, revisions__key=key)
    return Link.objects.filter(roster__in=made, kind=Link.Kind.LIVE, revoked=False).first()


@transaction.atomic
def create(*, document: Document, owner: Owner | None, key: str | None = None) -> Link:
    """Returns the list's live link. An owner who repeats a key gets the list that it made the first time."""
    if link := made_with(owner=owner, key=key):
        return link
    roster = Roster.objects.create(owner=owner)
    append(roster, document, key=key, undo_to=None)
    Link.objects.create(roster=roster, kind=Link.Kind.EDIT)
    return Link.objects.create(roster=roster, kind=Link.Kind.LIVE)


def begin(*, game: AnyGame, content: dict[str, Any], owner: Owner, key: str | None) -> Link:
    """A new list, seeded with what its owner has."""
    owned = belongings.seed(owner, game.id, content.get("faction", ""))
    document = typed({"format": FORMAT, "game": game.id, **owned, **content})
    return create(document=document, owner=owner, key=key)


def remember_belongings(*, owner: Owner, before: Document, after: Document, roster: Roster) -> None:
    """Keeps what an edit of `roster` changed of the boxes or miniatures, for the owner's next list and his others."""
    if roster.owner_id not in (None, owner.pk):
        # A friend's list holds the friend's belongings.
        return
    with transaction.atomic():
        owner = hold_owner(owner)
        known = owner.belongings.get(after.game, {})
        known = belongings.merged(known, before.belongings, after.belongings)
        owner.belongings[after.game] = belongings.trimmed(after.game, known, after.belongings)
        owner.save(update_fields=["belongings"])
    old, new = (belongings.of_faction(document, after.faction) for document in (before, after))
    if old != new:
        # The text only narrows the search. `tell` reads each list.
        others = owner.rosters.filter(deleted=None, head__document__contains=f'"faction":{json.dumps(after.faction)}')
        others = others.filter(head__document__contains=f'"game":{json.dumps(after.game)}').exclude(pk=roster.pk)
        for other in others.order_by("-head__created")[:MOST_LISTS_TOLD]:
            with suppress(Roster.DoesNotExist):
                tell(other, after.faction, old, new)


@transaction.atomic
def tell(roster: Roster, faction: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Brings a change in a faction's belongings to a list of that faction. A damaged or full list is left alone."""
    roster = locked(roster)
    if (document := readable(roster.latest)) and document.faction == faction:
        owned = belongings.merged(document.belongings, old, new)
        if owned != document.belongings:
            with suppress(NotAList):
                belongings.echo(roster, type(document).read(document.lacking(*document.BELONGINGS).as_json() | owned))


def copied(document: Document, owner: Owner, *, own: bool) -> Document:
    """What any copy holds: no campaign and, unless the list is his `own`, the copier's miniatures or boxes."""
    document = ledger.continued(document, None)
    if own:
        return document
    owned = belongings.seed(owner, document.game, document.faction)
    return type(document).read(document.lacking(*document.BELONGINGS).as_json() | owned)


def copy(*, document: Document, title: str, owner: Owner, key: str | None, own: bool = False) -> Link:
    pattern = _("%(name)s (copy)")
    room = MAX_NAME - len(pattern % {"name": ""})
    band = copied(document, owner, own=own)
    return create(document=band.but(name=pattern % {"name": title[:room]}), owner=owner, key=key)


def edited(document: Document, edits: Sequence[AnyEdit]) -> Document:
    game = game_of(document)
    with within_format():
        for edit in edits:
            document = edit.apply(document, game.catalogue_for(document, store.current(game)))
    # Read back, so that the editor keeps to the format's limits.
    return type(document).read(document.as_json())


def differ(one: Document, other: Document) -> bool:
    return one.model_dump() != other.model_dump()


@transaction.atomic
def edit(*, roster: Roster, edits: Sequence[AnyEdit], base: int, key: str | None) -> Revision:
    """Applies edits that were made while looking at revision `base`."""
    roster = locked(roster)
    head = roster.latest
    if already_done(roster, key):
        return head
    document = recently_read(head.document)
    if base != head.number:
        seen = roster.revisions.filter(number=base).first()
        moved = belongings.changed_since(roster, base)
        if seen is None or (moved and any(isinstance(edit, Batch) for edit in edits)):
            raise Stale
        before = read_stored(seen.document)
        # A form sends all its fields. Those that the player left alone must not undo another tab's work.
        edits = [edit for edit in edits if differ(before, edited(before, [edit]))]
        if moved and collide(before, edited(before, edits), document):
            raise Stale
    changed = edited(document, edits)
    return append(roster, changed, key=key, undo_to=head.number) if differ(document, changed) else head


@transaction.atomic
def step(*, roster: Roster, direction: Literal["undo", "redo"], base: int, key: str | None) -> Revision:
    roster = locked(roster)
    head = roster.latest
    if already_done(roster, key):
        return head
    if belongings.changed_since(roster, base):
        raise Stale
    number = head.undo_to if direction == "undo" else head.redo_to
    if number is None:
        return head
    target = roster.revisions.get(number=number)
    undo_to, redo_to = (target.undo_to, head.number) if direction == "undo" else (head.number, target.redo_to)
    document = read_stored(target.document)
    document = belongings.with_echoes(roster, document, number, readable(head) or document)
    return append(roster, document, key=key, undo_to=undo_to, redo_to=redo_to)


@transaction.atomic
def replace(*, roster: Roster, document: Document, base: int, key: str | None = None) -> Revision:
    roster = locked(roster)
    head = roster.latest
    if already_done(roster, key):
        return head
    if base != head.number:
        raise Stale
    try:
        before = read_stored(head.document)
    except NotAList:
        return append(roster, document, undo_to=None)
    if before.game != document.game:
        raise NotAList(_("game: a saved list cannot change its game."))
    document = ledger.continued(document, before)
    return append(roster, document, key=key, undo_to=head.number) if differ(before, document) else head


def brought_back(roster: Roster, number: int) -> Document:
    document = read_stored(roster.revisions.get(number=number).document)
    return belongings.with_echoes(roster, document, number, readable(roster.latest) or document)


@transaction.atomic
def restore(*, roster: Roster, number: int) -> None:
    roster = locked(roster)
    replace(roster=roster, document=brought_back(roster, number), base=roster.latest.number)


def last_good(roster: Roster) -> tuple[Revision, Document] | None:
    for revision in roster.revisions.order_by("-number").iterator(chunk_size=20):
        if document := readable(revision):
            return revision, document
    return None


@transaction.atomic
def repair(*, roster: Roster) -> None:
    roster = locked(roster)
    if (found := last_good(roster)) and found[0] != roster.head:
        append(roster, found[1], undo_to=found[0].undo_to)


@transaction.atomic
def grant(*, owner: Owner, link: Link) -> None:
    hold_owner(owner)
    Grant.objects.get_or_create(owner=owner, link=link)
