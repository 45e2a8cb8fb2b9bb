"""A player's own packs, and the copies of them that his lists hold."""

import hashlib
import json
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from builder.lists import services as list_services
from builder.lists.locks import hold_owner
from builder.lists.reading import read
from builder.models import Owner, OwnPack, Roster
from builder.packs import uses
from builder.packs.reading import PackReading
from builder.web import rate_limits
from rules.document import FORMAT, MAX_BYTES, MAX_NAME, Document, NotAList, Pack, at, decode
from rules.edits import DropPack, Refused, UsePack
from rules.game import AnyGame
from rules.games import GAMES, unknown
from rules.packs import RowKey, alike, rows_of, with_row, with_rows

# A list embeds its packs, and must keep room for itself.
MAX_PACK_BYTES = MAX_BYTES // 4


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
    if len((text := pack.as_text()).encode()) > MAX_PACK_BYTES:
        raise NotAList(_("This pack is too large: the limit is 256 KB."))
    return text


def keep(*, owner: Owner, game: AnyGame, pack: Pack) -> OwnPack:
    """Gives the owner a pack. If he has a version of it already, that one is returned untouched."""
    fields = {"game": game.id, "content": text_to_store(pack)}
    own = OwnPack.objects.get_or_create(owner=owner, pack_id=pack.id, defaults=fields)[0]
    if own.game != game.id:
        return keep(owner=owner, game=game, pack=pack.but(id=f"house-{digest(pack.id)[:8]}"))
    return own


@transaction.atomic
def change(own: OwnPack, changed: Callable[[Pack], Pack]) -> None:
    """The one way to alter a pack: `changed` is given it as it stands, under a lock. An erased pack stays erased."""
    if fresh := OwnPack.objects.select_for_update(no_key=True).filter(pk=own.pk).first():
        text = text_to_store(changed(pack_of(fresh)))
        rate_limits.BYTES.spend(max(len(text) - len(fresh.content), 0))
        fresh.content = text
        fresh.save(update_fields=["content"])


def rename(*, own: OwnPack, name: str) -> None:
    change(own, lambda pack: pack.but(name=name or pack.name))


def set_row(*, own: OwnPack, key: RowKey, row: dict[str, Any]) -> None:
    change(own, lambda pack: with_row(pack, key, row))


def remove_row(*, own: OwnPack, key: RowKey) -> None:
    def without(pack: Pack) -> Pack:
        if uses.users_of(PackReading(GAMES[own.game], pack), key):
            raise Refused(_("This cannot be deleted while other pieces use it."))
        return with_row(pack, key, None)

    change(own, without)


def take_version(*, own: OwnPack, other: Pack, seen: str, rows: Collection[RowKey] | None) -> None:
    """Takes another version whole, or else what is new in it and these `rows`.

    `seen` is the digest of the pack that the player compared it with. Raises `Refused` if that has changed since.
    """

    def taken(pack: Pack) -> Pack:
        outcome = other.but(id=pack.id)
        if rows is not None:
            mine = rows_of(pack)
            theirs = {key: row for key, row in rows_of(other).items() if key in rows or key not in mine}
            outcome = with_rows(pack, mine | theirs)
        if seen != digest(pack.as_text()) and not alike(outcome, pack):
            raise Refused(
                _("Your pack has changed in the meantime, so nothing was loaded. Here is how they differ now.")
            )
        return outcome

    change(own, taken)


def keep_beside(*, own: OwnPack, other: Pack, key: str) -> OwnPack:
    """Keeps another version as a pack of its own. The same `key` gives the same pack."""
    pattern = _("%(name)s (copy)")
    name = pattern % {"name": other.name[: MAX_NAME - len(pattern % {"name": ""})]}
    return keep(owner=own.owner, game=GAMES[own.game], pack=other.but(id=f"house-{digest(key)[:8]}", name=name))


class Title(NamedTuple):
    number: int
    game: AnyGame
    id: str
    name: str


def titles_of(packs: QuerySet[OwnPack]) -> list[Title]:
    """Only a few are in memory at a time, since a player may have hundreds."""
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


def updates_for(document: Document, key_hash: str | None) -> list[Pack]:
    """Those of a list's packs that the player has another version of, as the list would take them."""
    if not document.packs:
        return []
    held = {pack.id: pack for pack in document.packs}
    own_packs = packs_for(document, key_hash).filter(pack_id__in=held)
    updates = []
    for pack in (pack_of(own) for own in own_packs if own.content != held[own.pack_id].as_text()):
        # One that the list has no room for is still announced. Taking it says why it cannot be.
        with suppress(NotAList):
            pack = uses.fitted(pack, document)
        if not alike(pack, held[pack.id]):
            updates.append(pack)
    return updates


def use(*, roster: Roster, pack: Pack) -> None:
    list_services.edit_latest(roster=roster, edit_of=lambda document: UsePack(uses.fitted(pack, document)))


def pack_to_correct(document: Document, key_hash: str | None, key: RowKey) -> Pack:
    """Where a row written from a list goes: in the list's pack, as the player has it.

    A list with no pack takes one of his that holds only that kind of row, so as not to gain other house rules.
    """
    mine = packs_for(document, key_hash)
    # The last pack has the last word.
    if held := [pack for pack in document.packs if key in rows_of(pack)] or list(document.packs):
        return pack_among(mine, held[-1].id) or held[-1]
    for own in mine.iterator(chunk_size=16):
        if {name for name, rows in json.loads(own.content).items() if rows} <= {"id", "name", key[0]}:
            return pack_of(own)
    return new_pack(GAMES[document.game])


def correct_list(*, roster: Roster, owner: Owner, key: RowKey, row: dict[str, Any]) -> None:
    """Writes a row in the owner's pack, and brings the list up to date with that pack."""
    document = read(roster.latest).document
    pack = pack_to_correct(document, owner.key_hash, key)
    if not row and key not in rows_of(pack):
        return
    with transaction.atomic():
        hold_owner(owner)
        own = keep(owner=owner, game=GAMES[document.game], pack=pack)
        set_row(own=own, key=key, row=row)

    def taking(latest: Document) -> UsePack:
        # Read at each try, so that a row saved from another tab is not left out.
        own.refresh_from_db()
        return UsePack(uses.fitted(pack_of(own), latest))

    list_services.edit_latest(roster=roster, edit_of=taking)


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
