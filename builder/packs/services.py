"""A player's own packs."""

import json
import secrets
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from builder.models import Owner, OwnPack
from builder.web import rate_limits
from rules import store
from rules.catalogue import Catalogue
from rules.document import FORMAT, MAX_BYTES, NotAList, Pack, at, decode
from rules.game import AnyGame, with_packs
from rules.games import GAMES, unknown
from rules.ui.pack_forms import RowForm

# A list embeds its packs, and must keep room for itself.
MAX_PACK_BYTES = MAX_BYTES // 4


def pack_of(own: OwnPack) -> Pack:
    return GAMES[own.game].packing.format.model_validate_json(own.content)


def catalogue_with(game: AnyGame, pack: Pack) -> Catalogue:
    catalogue: Catalogue = with_packs(game, store.current(game), (pack.as_text(),))
    return catalogue


def held_size(owner: Owner, pack_id: str) -> int:
    """The size of the owner's version of a pack. With none it is the limit, as a new row is counted by itself."""
    held = owner.packs.filter(pack_id=pack_id).first()
    return len(held.content) if held else MAX_PACK_BYTES


def keep(*, owner: Owner, game: AnyGame, pack: Pack) -> OwnPack:
    """A pack with the same id is replaced: that is how a friend's corrections arrive."""
    if len(pack.as_text().encode()) > MAX_PACK_BYTES:
        raise NotAList(_("This pack is too large: the limit is 256 KB."))
    fields = {"game": game.id, "content": pack.as_text()}
    rate_limits.BYTES.spend(max(len(fields["content"]) - held_size(owner, pack.id), 0))
    return OwnPack.objects.update_or_create(owner=owner, pack_id=pack.id, defaults=fields)[0]


def new_id() -> str:
    return f"house-{secrets.token_hex(4)}"


def rows_of(pack: Pack, section: str) -> dict[str, dict[str, Any]]:
    return {row["id"]: row for row in pack.as_json().get(section, [])}


def with_row(pack: Pack, section: str, row_id: str, row: dict[str, Any] | None) -> Pack:
    rows = rows_of(pack, section) | {row_id: row and {"id": row_id, **row}}
    return pack.read(pack.as_json() | {section: [row for row in rows.values() if row]})


def corrected(form: RowForm, original: dict[str, Any] | None) -> dict[str, Any]:
    """A correction holds only what differs, so that the rest still follows the catalogue."""
    row = {name: value for name, value in form.to_row().items() if value is not None}
    return row if original is None else {name: value for name, value in row.items() if value != original.get(name, "")}


@transaction.atomic
def set_row(*, own: OwnPack, section: str, row_id: str, row: dict[str, Any] | None) -> None:
    own = OwnPack.objects.select_for_update(no_key=True).get(pk=own.pk)
    keep(owner=own.owner, game=GAMES[own.game], pack=with_row(pack_of(own), section, row_id, row))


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
