"""Every write to a list. Each is worked out first, then stored in one transaction under a lock on the roster's row."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from django.db import transaction
from django.utils.translation import gettext as _

from builder.models import Grant, Link, Owner, Revision, Roster
from builder.reading import Reading, last_good, readable, recently_read
from builder.services import belongings, ledger
from builder.services.conflicts import collide
from builder.services.locks import TURN, hold_owner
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
# A change is worked out again whenever another to the same list overtakes it.
MOST_TRIES = 50
# After a few such tries a quick one is worked out under the lock, or a crowd could overtake it for ever.
PATIENT_TRIES = 2


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("That was changed in another tab or on another device, so your change was not made. Here is the latest.")
        )


def search_words(document: Document) -> str:
    factions = (row.name for row in store.current(game_of(document)).factions if row.id == document.faction)
    names = [document.name, *(text for name in factions for text in (name.en, name.fr))]
    return searchable(" ".join(names + [getattr(entry, "name", "") for entry in document.entries]))


@dataclass(frozen=True)
class Pending:
    """A revision that is worked out, and only has to be stored."""

    text: str
    words: str
    catalogue: str
    notes: ledger.Notes
    undo_to: int | None
    redo_to: int | None


def worked_out(
    roster: Roster,
    document: Document,
    *,
    undo_to: int | None,
    redo_to: int | None = None,
    notes: ledger.Notes | None = None,
) -> Pending:
    """What follows the roster's head. A campaign's ledger follows it too, unless the caller brings the `notes`."""
    if roster.head is None:
        document, notes = ledger.opened(roster, document)
    elif notes is None and game_of(document).campaigning:
        document, notes = ledger.charged(roster, document, readable(roster.head) or document)
    text = document.as_text()
    if len(text.encode()) > MAX_BYTES:
        raise NotAList(_("The list is too large: the limit is 1 MB."))
    return Pending(text, search_words(document), store.current(game_of(document)).digest, notes or (), undo_to, redo_to)


def append(roster: Roster, pending: Pending, key: str | None) -> Revision:
    """The one way to a new revision. The roster is locked, and its head is the one that `pending` follows."""
    ledger.write(roster, pending.notes, after=roster.head.number if roster.head else None)
    roster.head = add_revision(
        roster, pending.text, catalogue_id=pending.catalogue, key=key, undo_to=pending.undo_to, redo_to=pending.redo_to
    )
    roster.words = pending.words
    roster.save(update_fields=["head", "words"])
    return roster.head


def revise(roster: Roster, plan: Callable[[Roster], Pending | None], key: str | None = None) -> Revision:
    """Stores what `plan` makes of the list as it stands. It runs before the lock, which on SQLite is everyone's."""
    for tries in range(1, MOST_TRIES + 1):
        seen, refusal, pending, start = roster.latest, None, None, time.thread_time()
        try:
            pending = plan(roster)
        except (Refused, NotAList) as error:
            refusal = error
        insists = tries >= PATIENT_TRIES and time.thread_time() - start < TURN
        with transaction.atomic():
            roster = locked(roster)
            if already_done(roster, key):
                return roster.latest
            if roster.head_id == seen.pk:
                if refusal:
                    raise refusal
                return append(roster, pending, key) if pending else seen
            if insists:
                return append(roster, pending, key) if (pending := plan(roster)) else roster.latest
    raise Stale


def locked(roster: Roster) -> Roster:
    # A new head takes a second query: on PostgreSQL, a join would not see one written while we waited for the lock.
    # `no_key` lets others insert rows that refer to this one, which could otherwise deadlock with a visitor's counts.
    fresh = Roster.objects.select_for_update(no_key=True).get(pk=roster.pk)
    if fresh.head_id is None:
        raise Roster.DoesNotExist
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


def create(*, document: Document, owner: Owner | None, key: str | None = None) -> Link:
    """Returns the list's live link. An owner who repeats a key gets the list that it made the first time."""
    pending = worked_out(Roster(), document, undo_to=None)
    with transaction.atomic():
        if link := made_with(owner=owner, key=key):
            return link
        roster = rate_limits.create_counted(Roster(owner=owner))
        rate_limits.LISTS.spend()
        append(roster, pending, key)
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
                belongings.echo(roster, type(document).read(document.without_belongings().as_json() | owned))


def copied(document: Document, owner: Owner, *, own: bool) -> Document:
    """What any copy holds: no campaign and, unless the list is his `own`, the copier's miniatures or boxes."""
    document = ledger.continued(document, None)
    if own:
        return document
    owned = belongings.seed(owner, document.game, document.faction)
    return type(document).read(document.without_belongings().as_json() | owned)


def copy(*, document: Document, title: str, owner: Owner, key: str | None, own: bool = False) -> Link:
    pattern = _("%(name)s (copy)")
    room = MAX_NAME - len(pattern % {"name": ""})
    band = copied(document, owner, own=own)
    return create(document=band.but(name=pattern % {"name": title[:room]}), owner=owner, key=key)


def unchecked(reading: Reading, edits: Sequence[AnyEdit]) -> Document:
    """A reading keeps its catalogue, which takes a while to find for a list with large packs."""
    document = before = reading.document
    with within_format():
        for edit in edits:
            if document.packs is not reading.document.packs:
                reading = Reading(document)
            document = applied(edit, document, reading.catalogue)
    require_within_limits(document, before)
    return document


def edited(document: Document, edits: Sequence[AnyEdit]) -> Document:
    changed = unchecked(Reading(document), edits)
    # Read back, so that the editor keeps to the format's limits.
    return type(document).read(changed.as_json()) if differ(document, changed) else document


def differ(one: object, other: object) -> bool:
    """Whether they say different things. What an edit left alone is the same object, and is not walked."""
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

    def plan(roster: Roster) -> Pending | None:
        head, meant = roster.latest, edits
        document = recently_read(head.document)
        if base != head.number:
            seen = roster.revisions.filter(number=base).first()
            moved = belongings.changed_since(roster, base)
            if seen is None or (moved and any(isinstance(edit, Batch) for edit in edits)):
                raise Stale
            then = Reading(before := read_stored(seen.document))
            # A form sends all its fields. Those that the player left alone must not undo another tab's work.
            meant = [edit for edit in edits if differ(before, unchecked(then, [edit]))]
            if moved and collide(before, edited(before, meant), document):
                raise Stale
        changed = edited(document, meant)
        return worked_out(roster, changed, undo_to=head.number) if differ(document, changed) else None

    return revise(roster, plan, key)


def edit_latest(*, roster: Roster, edit_of: Callable[[Document], AnyEdit]) -> Revision:
    """For an edit that depends on the list as it stands, not on what a page showed."""

    def plan(roster: Roster) -> Pending | None:
        document = recently_read(roster.latest.document)
        changed = edited(document, [edit_of(document)])
        return worked_out(roster, changed, undo_to=roster.latest.number) if differ(document, changed) else None

    return revise(roster, plan)


def step(*, roster: Roster, direction: Literal["undo", "redo"], base: int, key: str | None) -> Revision:
    def plan(roster: Roster) -> Pending | None:
        head = roster.latest
        if belongings.changed_since(roster, base):
            raise Stale
        number = head.undo_to if direction == "undo" else head.redo_to
        if number is None:
            return None
        target = roster.revisions.get(number=number)
        undo_to, redo_to = (target.undo_to, head.number) if direction == "undo" else (head.number, target.redo_to)
        document = read_stored(target.document)
        document = belongings.with_echoes(roster, document, number, readable(head) or document)
        return worked_out(roster, document, undo_to=undo_to, redo_to=redo_to)

    return revise(roster, plan, key)


def replacement(roster: Roster, document: Document) -> Pending | None:
    before = readable(roster.latest)
    if (good := before or (last_good(roster) or (None, None))[1]) and good.game != document.game:
        raise NotAList(_("game: a saved list cannot change its game."))
    if before is None:
        return worked_out(roster, document, undo_to=None)
    document = ledger.continued(document, before)
    return worked_out(roster, document, undo_to=roster.latest.number) if differ(before, document) else None


def replace(*, roster: Roster, document: Document, base: int, key: str | None = None) -> Revision:
    """Replace the list. It keeps its miniatures or boxes if `document` leaves them out, as most readings do."""

    def plan(roster: Roster) -> Pending | None:
        if base != roster.latest.number:
            raise Stale
        before = readable(roster.latest)
        require_within_limits(document, before)
        owned = before.belongings if before and before.game == document.game else {}
        left_out = {name: counts for name, counts in owned.items() if name not in document.model_fields_set}
        return replacement(roster, document.but(**left_out))

    return revise(roster, plan, key)


def brought_back(roster: Roster, number: int) -> Document:
    document = read_stored(roster.revisions.get(number=number).document)
    return belongings.with_echoes(roster, document, number, readable(roster.latest) or document)


def restore(*, roster: Roster, number: int, still_meant: Callable[[Roster], bool] | None = None) -> None:
    def plan(roster: Roster) -> Pending | None:
        if still_meant and not still_meant(roster):
            raise Stale
        return replacement(roster, brought_back(roster, number))

    revise(roster, plan)


def repair(*, roster: Roster) -> None:
    def plan(roster: Roster) -> Pending | None:
        if (found := last_good(roster)) and found[0] != roster.head:
            return worked_out(roster, found[1], undo_to=found[0].undo_to)
        return None

    revise(roster, plan)


@transaction.atomic
def grant(*, owner: Owner, link: Link) -> None:
    hold_owner(owner)
    Grant.objects.get_or_create(owner=owner, link=link)
