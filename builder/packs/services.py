"""A player's own packs, and the copies of them that his lists hold."""

import hashlib
import json
import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder import services as list_services
from builder.models import Owner, OwnPack, PackVersion, Roster
from builder.packs import uses
from builder.packs.merging import NAME, compare, edit_row, states_of, with_states
from builder.packs.reading import PackReading
from builder.packs.unknown_form import RowChange as RowChange
from builder.packs.unknown_form import ask_for_figures as ask_for_figures
from builder.reading import read
from builder.services.locks import lock_owner
from builder.web import rate_limits
from rules.document import FORMAT, MAX_BYTES, MAX_NAME, Document, NotAList, Pack, at, decode
from rules.edits import DropPack, Refused, UsePack
from rules.game import AnyGame
from rules.games import GAMES, game_of, unknown
from rules.packs import RowKey, alike, rows_of

# A list embeds its packs, and must keep room for itself.
MAX_PACK_BYTES = MAX_BYTES // 4
# How many earlier versions of a pack can be restored.
MOST_VERSIONS = 10
# How many of a player's packs are read for his own figures.
MOST_SEARCHED = 10


def pack_of(own: OwnPack) -> Pack:
    return GAMES[own.game].packing.format.model_validate_json(own.content)


def reading_of(own: OwnPack) -> PackReading:
    return PackReading(GAMES[own.game], pack_of(own))


def new_id() -> str:
    return f"house-{secrets.token_hex(4)}"


def new_pack(game: AnyGame) -> Pack:
    return game.packing.format(id=new_id(), name=_("My house pieces"))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def text_to_store(pack: Pack) -> str:
    text = pack.as_text()
    if len(text.encode()) > MAX_PACK_BYTES and pack.past:
        # A full pack gives up its past before any row. Its player is then asked about the rows that differ.
        text = pack.lacking("past").as_text()
    if len(text.encode()) > MAX_PACK_BYTES:
        raise NotAList(_("This pack is too large: the limit is 256 KB."))
    return text


def keep(*, owner: Owner, game: AnyGame, pack: Pack) -> OwnPack:
    """Gives the owner a pack. If he has a version of it already, that one is returned untouched."""
    fields = {"game": game.id, "content": text_to_store(pack)}
    with transaction.atomic():
        own, is_new = OwnPack.objects.get_or_create(owner=owner, pack_id=pack.id, defaults=fields)
        if is_new:
            rate_limits.BYTES.spend(rate_limits.row_bytes(own.content))
    if own.game != game.id:
        return keep(owner=owner, game=game, pack=pack.but(id=f"house-{digest(pack.id)[:8]}"))
    return own


@transaction.atomic
def change(own: OwnPack, changed: Callable[[Pack], Pack], *, undoable: bool = False) -> int | None:
    """The one way to alter a pack: `changed` is given it as it stands, under a lock. An erased pack stays erased.

    An `undoable` change keeps the version that it replaces, and returns that version's number.
    """
    fresh = OwnPack.objects.select_for_update(no_key=True).filter(pk=own.pk).first()
    if fresh is None:
        return None
    before = pack_of(fresh)
    after = changed(before)
    if after == before:
        return None
    old_text, fresh.content = fresh.content, text_to_store(after)
    rate_limits.BYTES.spend(max(len(fresh.content) - len(old_text), 0))
    fresh.save(update_fields=["content"])
    if not undoable or alike(before, after):
        return None
    version = rate_limits.create_counted(PackVersion(pack=fresh, content=old_text))
    too_old = list(fresh.versions.values_list("pk", flat=True)[MOST_VERSIONS:])
    fresh.versions.filter(pk__in=too_old).delete()
    return version.pk


def rename(*, own: OwnPack, name: str) -> None:
    change(own, lambda pack: edit_row(pack, NAME, {"name": name or pack.name}))


def write_row(pack: Pack, key: RowKey, row: dict[str, Any], before: dict[str, Any] | None) -> Pack:
    """Write a row that was worked out from the row `before`. Raises `Refused` if another request got there first."""
    written = edit_row(pack, key, row)
    if rows_of(pack).get(key) != before and not alike(written, pack):
        raise Refused(_("This piece was being saved in another tab or on another device. Save it again."))
    return written


def set_row(*, own: OwnPack, key: RowKey, row: dict[str, Any], before: dict[str, Any] | None = None) -> None:
    change(own, lambda pack: write_row(pack, key, row, before))


def remove_row(*, own: OwnPack, key: RowKey) -> int | None:
    def without(pack: Pack) -> Pack:
        if uses.users_of(PackReading(GAMES[own.game], pack), key):
            raise Refused(_("This cannot be deleted while other pieces use it."))
        return edit_row(pack, key, None)

    return change(own, without, undoable=True)


def merge(game: AnyGame, mine: Pack, other: Pack, chosen: Collection[RowKey] = ()) -> Pack:
    """Take the rows that are newer in the other version, and those that the player has `chosen`."""
    return uses.merge_rows(game, mine, other, [*compare(mine, other).newer, *chosen])


def take_version(*, own: OwnPack, other: Pack, seen: str, rows: Collection[RowKey] | None) -> int | None:
    """Take another version whole, or else what is newer in it and these `rows`.

    `seen` is the digest of the pack that the player compared it with. Raises `Refused` if that has changed since.
    """

    def taken(pack: Pack) -> Pack:
        outcome = other.but(id=pack.id) if rows is None else merge(GAMES[own.game], pack, other, rows)
        if seen != digest(pack.as_text()) and not alike(outcome, pack):
            raise Refused(
                _("Your pack has changed in the meantime, so nothing was loaded. Here is how they differ now.")
            )
        return outcome

    return change(own, taken, undoable=True)


def restore(*, own: OwnPack, version: PackVersion | None) -> int | None:
    """Bring back an earlier version just as it was, so that the rows it lacks do not count as deleted."""
    if version is None:
        raise Refused(_("This version is no longer kept."))
    earlier = GAMES[own.game].packing.format.model_validate_json(version.content)
    return change(own, lambda pack: earlier.but(id=pack.id), undoable=True)


def take_in(*, owner: Owner, game: AnyGame, pack: Pack) -> OwnPack:
    """Give the owner a version of a pack when there is nobody to ask, and return the pack that now holds it.

    It is merged into his own version, from which it deletes no row. If both have changed one row, or they do not fit in
    one pack, it is kept as a second pack. Taking in the same version again adds nothing.
    """
    own = keep(owner=owner, game=game, pack=pack)
    arriving = states_of(pack)

    def merged(mine: Pack) -> Pack:
        comparison = compare(mine, pack)
        if any(arriving[key].content for key in comparison.conflicts):
            raise Refused
        return uses.merge_rows(game, mine, pack, [key for key in comparison.newer if arriving[key].content])

    try:
        change(own, merged, undoable=True)
    except (Refused, NotAList):
        return keep_beside(own=own, other=pack, key=pack.as_text())
    own.refresh_from_db()
    return own


def keep_beside(*, own: OwnPack, other: Pack, key: str) -> OwnPack:
    """Keeps another version as a pack of its own. The same `key` gives the same pack."""
    pattern = _("%(name)s (copy)")
    name = pattern % {"name": other.name[: MAX_NAME - len(pattern % {"name": ""})]}
    copy = other.but(id=f"house-{digest(key)[:8]}", name=name)
    return keep(owner=own.owner, game=GAMES[own.game], pack=copy)


class Title(NamedTuple):
    number: int
    game: AnyGame
    id: str
    name: str


def titles_of(packs: QuerySet[OwnPack]) -> list[Title]:
    """Return the number, game, id and name of each pack. Only a few packs are in memory at a time."""
    return [
        Title(own.pk, GAMES[own.game], own.pack_id, json.loads(own.content)["name"])
        for own in packs.iterator(chunk_size=16)
    ]


def pack_among(packs: QuerySet[OwnPack], pack_id: str) -> Pack | None:
    own = packs.filter(pack_id=pack_id).first() if pack_id and "\0" not in pack_id else None
    return pack_of(own) if own else None


def packs_for(document: Document, key_hash: str | None) -> QuerySet[OwnPack]:
    """A player's packs for a list's game."""
    return OwnPack.objects.filter(owner__key_hash=key_hash or "", game=document.game)


class Update(NamedTuple):
    """What a player's own version of a pack offers to the copy that a list holds."""

    game: AnyGame
    held: Pack
    # His pack, with the pieces that he has deleted and the list still uses.
    offered: Pack
    merged: Pack
    conflicts: list[RowKey]

    @property
    def is_due(self) -> bool:
        return bool(self.conflicts) or not alike(self.merged, self.held)

    @property
    def seen(self) -> str:
        """Ties the player's choices to the two versions that he was shown."""
        return digest(self.held.as_text() + self.offered.as_text())


def plan_update(document: Document, held: Pack, pack: Pack) -> Update:
    """Work out what the player's version of a pack would change in a list's copy.

    Raises `NotAList` if the rows of both versions do not fit in one pack.
    """
    game = game_of(document)
    offered = uses.with_used_rows(game, pack, held, document)
    return Update(game, held, offered, merge(game, held, offered), compare(held, offered).conflicts)


def other_versions(document: Document, key_hash: str | None) -> Iterator[tuple[Pack, Pack]]:
    """Yield each of a list's packs that the player has another version of, with that version."""
    held = {pack.id: pack for pack in document.packs}
    for own in packs_for(document, key_hash).filter(pack_id__in=held):
        if own.content != held[own.pack_id].as_text():
            yield held[own.pack_id], pack_of(own)


def updates_for(document: Document, key_hash: str | None) -> list[Pack]:
    """Return the player's packs that have something newer than a list's copy, or something to choose."""
    updates = []
    for held, pack in other_versions(document, key_hash):
        try:
            is_due = plan_update(document, held, pack).is_due
        except NotAList:
            # One that the list has no room for is still announced. Taking it says why it cannot be.
            is_due = True
        if is_due:
            updates.append(pack)
    return updates


def use(*, roster: Roster, pack: Pack, seen: Collection[str] = (), chosen: Collection[RowKey] = ()) -> None:
    """Add a pack to a list, or merge it into the list's copy.

    Rows that both have changed stay as the list has them, unless they are `chosen`. The player must have `seen` them.
    """

    def using(document: Document) -> UsePack:
        held = next((one for one in document.packs if one.id == pack.id), None)
        if held is None:
            return UsePack(pack)
        update = plan_update(document, held, pack)
        if (update.conflicts or chosen) and update.seen not in seen:
            raise Refused(_("The list and your pack have both changed. Choose what to take below, then update."))
        take = [*compare(held, update.offered).newer, *chosen]
        return UsePack(uses.merge_rows(update.game, held, update.offered, take, overrule=update.conflicts))

    list_services.edit_latest(roster=roster, edit_of=using)


def take_rows_if_newer(game: AnyGame, mine: Pack, other: Pack, keys: Collection[RowKey]) -> Pack:
    newer = [key for key in compare(mine, other).newer if key in keys]
    return uses.merge_rows(game, mine, other, newer) if newer else mine


def pack_to_correct(document: Document, key_hash: str | None, keys: Sequence[RowKey]) -> Pack:
    """Return the pack that rows of one kind go in, from a list: the list's copy, with the player's rows if newer.

    A list with no pack starts an empty copy of one of his that holds only that kind of row, so that updating it brings
    no other kind of house rule.
    """
    game, mine = game_of(document), packs_for(document, key_hash)
    # The last pack has the last word.
    if held := [pack for pack in document.packs if rows_of(pack).keys() & keys] or list(document.packs):
        copy, pack = held[-1], pack_among(mine, held[-1].id)
    elif pack := pack_of_one_kind(mine, keys[0][0]):
        copy = with_states(game.packing.format(id=pack.id, name=pack.name), {NAME: states_of(pack)[NAME]})
    else:
        return new_pack(game)
    return take_rows_if_newer(game, copy, pack, rows_of(pack).keys() & keys) if pack else copy


def pack_of_one_kind(packs: QuerySet[OwnPack], section: str) -> Pack | None:
    for own in packs.iterator(chunk_size=16):
        if {name for name, rows in json.loads(own.content).items() if rows} <= {*Pack.model_fields, section}:
            return pack_of(own)
    return None


def packs_holding(game: AnyGame, key_hash: str | None, section: str) -> list[Pack]:
    """Return the latest few of a player's packs that have rows in a section, the oldest first."""
    packs = OwnPack.objects.filter(owner__key_hash=key_hash or "", game=game.id, content__contains=f'"{section}":[{{')
    return [pack_of(own) for own in packs.order_by("-pk")[:MOST_SEARCHED]][::-1]


def own_pack_to_correct(game: AnyGame, key_hash: str | None, keys: Sequence[RowKey]) -> Pack:
    """Return the player's pack that rows of one kind go in, when they are for no list."""
    packs = packs_holding(game, key_hash, keys[0][0])
    holding = [pack for pack in packs if rows_of(pack).keys() & keys] or packs
    return holding[-1] if holding else new_pack(game)


@transaction.atomic
def correct_own(*, owner: Owner, game: AnyGame, changes: Mapping[RowKey, RowChange]) -> None:
    """Write rows of one kind in the owner's pack, which is made if he has none."""

    def writing(pack: Pack) -> Pack:
        for key, (row, before) in changes.items():
            pack = write_row(pack, key, row, before)
        return pack

    if any(one.row for one in changes.values()):
        owner = lock_owner(owner)
        change(keep(owner=owner, game=game, pack=own_pack_to_correct(game, owner.key_hash, list(changes))), writing)


def correct_list(*, roster: Roster, owner: Owner, changes: Mapping[RowKey, RowChange]) -> None:
    """Write rows in a list's copy of a pack, then in the owner's pack. If the list refuses one, none is in either."""
    listed, keys = read(roster.latest), list(changes)
    written = pack_to_correct(listed.document, owner.key_hash, keys)
    if not any(one.row for one in changes.values()) and not rows_of(written).keys() & keys:
        return

    def writing(document: Document) -> UsePack:
        nonlocal written
        written = pack_to_correct(document, owner.key_hash, keys)
        for key, (row, before) in changes.items():
            written = write_row(written, key, row, before)
        return UsePack(written)

    list_services.edit_latest(roster=roster, edit_of=writing)
    # If his own pack has no room for the rows, the list has them all the same.
    with suppress(NotAList), transaction.atomic():
        lock_owner(owner)
        own = keep(owner=owner, game=listed.game, pack=written)
        change(own, lambda pack: take_rows_if_newer(listed.game, pack, written, keys))


def drop(*, roster: Roster, pack_id: str) -> None:
    def dropping(document: Document) -> DropPack:
        if names := uses.used_from(document, pack_id):
            message = _("This list still uses %(names)s from this pack. Take that out of the list first.")
            raise Refused(message % {"names": ", ".join(names)})
        return DropPack(pack_id)

    list_services.edit_latest(roster=roster, edit_of=dropping)


def as_file(own: OwnPack) -> dict[str, Any]:
    return {"format": FORMAT, "game": own.game, "pack": json.loads(own.content)}


def from_content(content: dict[str, Any]) -> tuple[AnyGame, Pack]:
    if "pack" not in content:
        raise NotAList(_("This is not a Muster pack: it has no “pack” field."))
    if content.get("format") != FORMAT:
        raise unknown("format", content.get("format"), [str(FORMAT)])
    if not isinstance(game := content.get("game"), str) or game not in GAMES:
        raise unknown("game", game, list(GAMES))
    try:
        return GAMES[game], GAMES[game].packing.format.read(content["pack"])
    except NotAList as error:
        raise NotAList(at("pack", str(error))) from error


def from_file(raw: bytes) -> tuple[AnyGame, Pack]:
    return from_content(decode(raw))
