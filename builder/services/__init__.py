"""Every write to a list. Each is worked out first, then stored in one transaction under a lock on the roster's row."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from builder.models import Grant, Link, Owner, Revision, Roster
from builder.reading import Reading, last_sound_revision, read_if_sound, recently_read
from builder.services import belongings, ledger, photos, variants
from builder.services.conflicts import ChangesSince, changed_parts
from builder.services.locks import lock_owner
from builder.services.revisions import add_revision
from builder.web import rate_limits
from rules import store
from rules.common.text import searchable
from rules.document import FORMAT, MAX_BYTES, MAX_NAME, Document, NotAList, Part, within_format
from rules.edits import AnyEdit, Batch, Refused, applied
from rules.game import AnyGame
from rules.games import game_of, read_stored, typed
from rules.sizes import require_within_limits

# Of an owner's other lists of a faction, the last changed: it bounds the work of one edit.
MOST_LISTS_TOLD = 20


class Stale(Refused):
    """The list has changed since the page was shown, in a way that the edit would overwrite."""

    def __init__(self) -> None:
        super().__init__(_("That has changed in the meantime, so your change was not made. Here is the latest."))


def search_words(document: Document) -> str:
    factions = (row.name for row in store.current(game_of(document)).factions if row.id == document.faction)
    names = [document.name, *(text for name in factions for text in (name.en, name.fr))]
    return searchable(" ".join(names + [getattr(entry, "name", "") for entry in document.entries]))


@dataclass(frozen=True)
class PreparedRevision:
    """A revision that is worked out, and only has to be stored."""

    text: str
    words: str
    in_campaign: bool
    catalogue: str
    notes: ledger.Notes
    undo_to: int | None
    redo_to: int | None
    photo_ids: frozenset[str]
    erases_photos: bool


def prepare_revision(
    roster: Roster,
    document: Document,
    *,
    undo_to: int | None,
    redo_to: int | None = None,
    notes: ledger.Notes | None = None,
    going_back: bool = False,
) -> PreparedRevision:
    """Prepare the revision that follows the roster's head.

    A campaign's ledger lines are worked out too, unless the caller brings the `notes`. A revision that is
    `going_back` to an earlier one erases no photo, so that it can be undone.
    """
    before = read_if_sound(roster.head) if roster.head else None
    document = photos.with_usable_photos(roster, document, before)
    erases_photos = before is not None and not going_back and photos.removes_a_photo(before, document)
    if roster.head is None:
        document, notes = ledger.split_off_ledger(roster, document)
    elif notes is None and game_of(document).campaigning:
        document, notes = ledger.charge_for_changes(roster, document, before or document)
    text = document.as_text()
    if len(text.encode()) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    digest = store.current(game_of(document)).digest
    return PreparedRevision(
        text,
        search_words(document),
        ledger.in_campaign(document),
        digest,
        notes or (),
        undo_to,
        redo_to,
        document.photos,
        erases_photos,
    )


def store_revision(roster: Roster, pending: PreparedRevision, key: str | None) -> Revision:
    """Store a prepared revision as the new head of a locked roster.

    Every revision that a player makes is stored here.
    """
    ledger.write(roster, pending.notes, after=roster.head.number if roster.head else None)
    roster.head = add_revision(
        roster, pending.text, catalogue_id=pending.catalogue, key=key, undo_to=pending.undo_to, redo_to=pending.redo_to
    )
    roster.words = pending.words
    roster.in_campaign = pending.in_campaign
    roster.language = roster.language or get_language()
    roster.save(update_fields=["head", "words", "in_campaign", "language"])
    if pending.erases_photos:
        photos.erase_unused(roster)
    return roster.head


def revise(roster: Roster, plan: Callable[[Roster], PreparedRevision | None], key: str | None = None) -> Revision:
    """Call `plan` on the list as it stands, and store the revision that it prepares.

    It runs before the lock, which on SQLite is everyone's. If another change gets in first, it runs again locked.
    """
    seen, prepared, refusal = roster.latest, None, None
    try:
        prepared = plan(roster)
    except (Refused, NotAList) as error:
        # It is raised later, since a retry of what was already done is no error.
        refusal = error
    with transaction.atomic():
        roster = lock_roster(roster)
        if key_was_used(roster, key):
            return roster.latest
        if roster.head_id != seen.pk:
            prepared = plan(roster)
        elif refusal:
            raise refusal
        return store_revision(roster, prepared, key) if prepared else roster.latest


def lock_roster(roster: Roster) -> Roster:
    """Lock the list's row and return a fresh copy."""
    # A new head takes a second query: on PostgreSQL, a join would not see one written while we waited for the lock.
    # `no_key` lets others insert rows that refer to this one, which could otherwise deadlock with a visitor's counts.
    fresh = Roster.objects.select_for_update(no_key=True).get(pk=roster.pk)
    if fresh.head_id is None:
        raise Roster.DoesNotExist
    if fresh.head_id == roster.head_id:
        fresh.head = roster.head
    return fresh


def key_was_used(roster: Roster, key: str | None) -> bool:
    return key is not None and Revision.objects.filter(roster=roster.pk, key=key).exists()


def list_made_with_key(*, owner: Owner | None, key: str | None) -> Link | None:
    """Return the list that this key has made already, if any.

    The owner's row stays locked, so that a repeat waits its turn.
    """
    if owner:
        lock_owner(owner)
    if owner is None or key is None:
        return None
    made = Roster.objects.filter(owner=owner, deleted=None, revisions__number=1, revisions__key=key)
    return Link.objects.filter(roster__in=made, kind=Link.Kind.LIVE, revoked=False).first()


def create(*, document: Document, owner: Owner | None, key: str | None = None) -> Link:
    """Store a new list.

    Returns the list's live link. An owner who repeats a key gets the list that it made the first time.
    """
    pending = prepare_revision(Roster(owner=owner), document, undo_to=None)
    with transaction.atomic():
        if link := list_made_with_key(owner=owner, key=key):
            return link
        return store_list(Roster(owner=owner), pending, key)


def store_list(roster: Roster, pending: PreparedRevision, key: str | None) -> Link:
    """Save a new roster with its first revision and its links, and return the live link."""
    rate_limits.create_counted(roster)
    rate_limits.LISTS.spend()
    store_revision(roster, pending, key)
    photos.hold(roster, pending.photo_ids)
    Link.objects.create(roster=roster, kind=Link.Kind.EDIT)
    return Link.objects.create(roster=roster, kind=Link.Kind.LIVE)


def begin(*, game: AnyGame, content: dict[str, Any], owner: Owner, key: str | None) -> Link:
    """Start a new list that holds its owner's miniatures or boxes."""
    owned = belongings.starting_belongings(owner, game.id, content.get("faction", ""))
    document = typed({"format": FORMAT, "game": game.id, **owned, **content})
    return create(document=document, owner=owner, key=key)


def remember_belongings(*, owner: Owner, before: Document, after: Document, roster: Roster) -> None:
    """Keeps what an edit of `roster` changed of the boxes or miniatures, for the owner's next list and his others."""
    if roster.owner_id not in (None, owner.pk):
        # A friend's list holds the friend's belongings.
        return
    with transaction.atomic():
        owner = lock_owner(owner)
        known = owner.belongings.get(after.game, {})
        known = belongings.merge_changes(known, before.belongings, after.belongings)
        owner.belongings[after.game] = belongings.trim_to_fit(after.game, known, after.belongings)
        owner.save(update_fields=["belongings"])
    old, new = (belongings.belongings_of_faction(document, after.faction) for document in (before, after))
    if old != new:
        # The text only narrows the search. `sync_belongings` reads each list.
        others = owner.rosters.filter(deleted=None, head__document__contains=f'"faction":{json.dumps(after.faction)}')
        others = others.filter(head__document__contains=f'"game":{json.dumps(after.game)}').exclude(pk=roster.pk)
        for other in others.order_by("-head__created")[:MOST_LISTS_TOLD]:
            with suppress(Roster.DoesNotExist):
                sync_belongings(other, after.faction, old, new)


@transaction.atomic
def sync_belongings(roster: Roster, faction: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Brings a change in a faction's belongings to a list of that faction. A damaged or full list is left alone."""
    roster = lock_roster(roster)
    if (document := read_if_sound(roster.latest)) and document.faction == faction:
        owned = belongings.merge_changes(document.belongings, old, new)
        if owned != document.belongings:
            with suppress(NotAList):
                belongings.add_sync_revision(
                    roster, type(document).read(document.without_belongings().as_json() | owned)
                )


def document_for_copy(document: Document, owner: Owner, *, own: bool) -> Document:
    """Return what a copy of a list holds: no campaign and, unless the list is his `own`, no paint and the copier's
    miniatures or boxes.
    """
    document = ledger.with_campaign_of(document, None)
    if own:
        return document
    owned = belongings.starting_belongings(owner, document.game, document.faction)
    return type(document).read(document.without_belongings().without_paint().as_json() | owned)


def copy(
    *, document: Document, title: str, owner: Owner, key: str | None, own: bool = False, original: Link | None = None
) -> Link:
    """Store a copy of a list, named after it. Given the link that it came from, it is a numbered variant of that."""
    document = document_for_copy(document, owner, own=own)
    if original is None:
        pattern = _("%(name)s (copy)")
        room = MAX_NAME - len(pattern % {"name": ""})
        return create(document=document.but(name=pattern % {"name": title[:room]}), owner=owner, key=key)

    def prepare(number: int) -> PreparedRevision:
        name = variants.variant_name(title, original.roster, number)
        return prepare_revision(Roster(owner=owner), document.but(name=name), undo_to=None)

    expected = variants.next_number(owner, original.roster)
    pending = prepare(expected)
    with transaction.atomic():
        # This locks the owner, so two variants that are asked for at once get different numbers.
        if made := list_made_with_key(owner=owner, key=key):
            return made
        number = variants.next_number(owner, original.roster)
        if number != expected:
            pending = prepare(number)
        # None if the original has been erased meanwhile.
        tie = Link.objects.select_for_update(no_key=True).filter(pk=original.pk).only("pk").first()
        return store_list(Roster(owner=owner, original=tie, variant_number=number), pending, key)


def apply_edits(reading: Reading, edits: Sequence[AnyEdit]) -> Document:
    """Return the document after these edits, within the limits on size. It is not read back against the format."""
    document = before = reading.document
    with within_format():
        for edit in edits:
            if document.packs is not reading.document.packs:
                reading = Reading(document)
            document = applied(edit, document, reading.catalogue)
    require_within_limits(document, before)
    return document


def apply_and_validate(document: Document, edits: Sequence[AnyEdit]) -> Document:
    """Return the document after these edits, read back against the format."""
    changed = apply_edits(Reading(document), edits)
    # Read back, so that the editor keeps to the format's limits.
    return type(document).read(changed.as_json()) if differ(document, changed) else document


def differ(one: object, other: object) -> bool:
    """Whether two documents, or two of their parts, say different things.

    What an edit left alone is the same object, and is not walked.
    """
    if one is other:
        return False
    if isinstance(one, Part) and isinstance(other, Part):
        names = type(one).model_fields
        return type(one) is not type(other) or any(differ(getattr(one, name), getattr(other, name)) for name in names)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) != len(other) or any(map(differ, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() != other.keys() or any(differ(value, other[name]) for name, value in one.items())
    return one != other


def edit(*, roster: Roster, edits: Sequence[AnyEdit], base: int, key: str | None) -> Revision:
    """Applies edits that were made while looking at revision `base`."""

    def plan(roster: Roster) -> PreparedRevision | None:
        head, meant = roster.latest, edits
        document = recently_read(head.document)
        since = ChangesSince(roster, base, key)
        if since.is_overtaken:
            return None
        if base != head.number:
            if not roster.revisions.filter(number=base).exists():
                raise Stale
            if since.by_others and any(isinstance(edit, Batch) for edit in edits):
                raise Stale
            seen = Reading(since.document_at(since.last_seen))
            # A form sends all its fields. Those that the player left alone must not undo another tab's work.
            meant = [edit for edit in edits if differ(seen.document, apply_edits(seen, [edit]))]
            if since.by_others:
                mine = changed_parts(seen.document, apply_and_validate(seen.document, meant))
                if mine & since.parts_changed_by_others():
                    raise Stale
        changed = apply_and_validate(document, meant)
        return prepare_revision(roster, changed, undo_to=head.number) if differ(document, changed) else None

    return revise(roster, plan, key)


def edit_latest(*, roster: Roster, edit_of: Callable[[Document], AnyEdit], is_final: bool = False) -> Revision:
    """Apply an edit that depends on the list as it stands, not on what a page showed. A final one has no Undo."""

    def plan(roster: Roster) -> PreparedRevision | None:
        document = recently_read(roster.latest.document)
        changed = apply_and_validate(document, [edit_of(document)])
        undo_to = None if is_final else roster.latest.number
        return prepare_revision(roster, changed, undo_to=undo_to) if differ(document, changed) else None

    return revise(roster, plan)


def step(
    *, roster: Roster, direction: Literal["undo", "redo"], base: int, key: str | None, undoes: str | None = None
) -> Revision:
    """Undo or redo, by storing an earlier revision's document as a new revision.

    `undoes` is the key of the tap that the page showed being taken back. If that tap changed nothing, nor does this.
    """

    def plan(roster: Roster) -> PreparedRevision | None:
        head = roster.latest
        since = ChangesSince(roster, base, key)
        if since.is_overtaken or (undoes and not key_was_used(roster, undoes)):
            return None
        if since.by_others:
            raise Stale
        number = head.undo_to if direction == "undo" else head.redo_to
        if number is None:
            return None
        target = roster.revisions.get(number=number)
        undo_to, redo_to = (target.undo_to, head.number) if direction == "undo" else (head.number, target.redo_to)
        document = read_stored(target.document)
        document = belongings.with_synced_belongings(roster, document, number, read_if_sound(head) or document)
        return prepare_revision(roster, document, undo_to=undo_to, redo_to=redo_to, going_back=True)

    return revise(roster, plan, key)


def prepare_replacement(roster: Roster, document: Document, *, going_back: bool = False) -> PreparedRevision | None:
    before = read_if_sound(roster.latest)
    previous = before
    if previous is None and (found := last_sound_revision(roster)):
        _revision, previous = found
    if previous and previous.game != document.game:
        raise NotAList(_("game: a saved list cannot change its game."))
    if before is None:
        return prepare_revision(roster, document, undo_to=None)
    document = ledger.with_campaign_of(document, before)
    if not differ(before, document):
        return None
    return prepare_revision(roster, document, undo_to=roster.latest.number, going_back=going_back)


def replace(*, roster: Roster, document: Document, base: int, key: str | None = None) -> Revision:
    """Replace the list. It keeps its miniatures or boxes if `document` leaves them out, as most readings do."""

    def plan(roster: Roster) -> PreparedRevision | None:
        if base != roster.latest.number:
            raise Stale
        before = read_if_sound(roster.latest)
        require_within_limits(document, before)
        owned = before.belongings if before and before.game == document.game else {}
        left_out = {name: counts for name, counts in owned.items() if name not in document.model_fields_set}
        return prepare_replacement(roster, document.but(**left_out))

    return revise(roster, plan, key)


def restored_document(roster: Roster, number: int) -> Document:
    document = read_stored(roster.revisions.get(number=number).document)
    return belongings.with_synced_belongings(roster, document, number, read_if_sound(roster.latest) or document)


def restore(*, roster: Roster, number: int, still_meant: Callable[[Roster], bool] | None = None) -> None:
    """Store an earlier revision's document as the list's new head."""

    def plan(roster: Roster) -> PreparedRevision | None:
        if still_meant and not still_meant(roster):
            raise Stale
        return prepare_replacement(roster, restored_document(roster, number), going_back=True)

    revise(roster, plan)


def repair(*, roster: Roster) -> None:
    """Give a damaged list its last sound revision back."""

    def plan(roster: Roster) -> PreparedRevision | None:
        if (found := last_sound_revision(roster)) and found[0] != roster.head:
            return prepare_revision(roster, found[1], undo_to=found[0].undo_to)
        return None

    revise(roster, plan)


@transaction.atomic
def grant(*, owner: Owner, link: Link) -> None:
    """Give an owner the right that an edit link holds."""
    lock_owner(owner)
    Grant.objects.get_or_create(owner=owner, link=link)
