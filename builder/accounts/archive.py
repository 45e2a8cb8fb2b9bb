"""All that a player has, as one ZIP file that another Muster can load. Its layout is in docs/list-format.md."""

import contextlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, Field

from builder.accounts.services import merged
from builder.lists import ledger
from builder.lists import services as list_services
from builder.lists.belongings import within_limits
from builder.models import Battle, Link, Owner, Revision, Roster, Seat
from builder.packs import services as pack_services
from builder.scoresheets.services import BOARD_KEY
from builder.web import rate_limits
from builder.web.downloads import file_name
from rules import store
from rules.battles import BadTerms
from rules.campaigns import Chronicle
from rules.document import FORMAT, MAX_BYTES, Document, Id, Name, NotAList, Part, at
from rules.games import GAMES, game_of, read_stored, typed, unknown
from rules.play.rally.board import Board

MANIFEST = "muster.json"
MAX_ARCHIVE_BYTES = 20 * 1024 * 1024
# With the count of revisions, this bounds the time that loading takes.
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_REVISIONS = 100_000


class Saved(Part):
    created: AwareDatetime
    # As stored, even if it is damaged.
    document: Annotated[str, Field(max_length=MAX_BYTES)]


class ArchivedList(Part):
    created: AwareDatetime
    deleted: bool = False
    campaign: Chronicle = ()
    revisions: Annotated[tuple[Saved, ...], Field(min_length=1)]


class ArchivedBattle(Part):
    game: Id
    terms: dict[Id, Id]
    documents: tuple[str, str]
    name: Name = ""


class Archive(Part):
    format: int
    belongings: dict[Id, dict[Id, Any]] = {}
    packs: Annotated[tuple[dict[str, Any], ...], Field(max_length=500)] = ()
    lists: Annotated[tuple[ArchivedList, ...], Field(max_length=5000)] = ()
    battles: Annotated[tuple[ArchivedBattle, ...], Field(max_length=1000)] = ()


def archived(roster: Roster) -> ArchivedList:
    rows = roster.revisions.order_by("number").values_list("created", "document")
    revisions = tuple(Saved.model_construct(created=created, document=document) for created, document in rows)
    campaign = ledger.notes_in(roster.lines.order_by("pk"))
    return ArchivedList.model_construct(
        created=roster.created, deleted=roster.deleted is not None, revisions=revisions, campaign=campaign
    )


def title_of(text: str) -> str:
    try:
        return read_stored(text).name
    except NotAList:
        return ""


def pack_up(owner: Owner, rosters: Iterable[Roster]) -> bytes:
    lists = tuple(archived(roster) for roster in rosters)
    battles = []
    for battle in Battle.objects.filter(pk__in=owner.seats.values("battle")).prefetch_related("seats"):
        first, second = (seat.document for seat in battle.seats.all())
        if first and second:
            battles.append(
                ArchivedBattle(game=battle.game, terms=battle.terms, documents=(first, second), name=battle.name)
            )
    own_packs = tuple(pack_services.as_file(own) for own in owner.packs.all())
    archive = Archive.model_construct(
        format=FORMAT, belongings=within_limits(owner.belongings), packs=own_packs, lists=lists, battles=tuple(battles)
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(MANIFEST, archive.model_dump_json())
        # Each list by itself too, for people and other tools.
        for number, kept in enumerate(lists, 1):
            text = kept.revisions[-1].document
            file.writestr(f"lists/{number}-{file_name(title_of(text), 'json')}", text)
    return content.getvalue()


def unpack(raw: bytes) -> Archive:
    if len(raw) > MAX_ARCHIVE_BYTES:
        raise NotAList(_("This archive is too large: the limit is 20 MB."))
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as file:
            # An archive that was unzipped and zipped again has a folder around it.
            name = min((name for name in file.namelist() if name.rpartition("/")[2] == MANIFEST), key=len)
            if file.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            text = file.open(name).read(MAX_UNPACKED_BYTES + 1)
        if len(text) > MAX_UNPACKED_BYTES:
            raise NotAList(_("This archive holds too much to load at once."))
        content = json.loads(text)
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OSError) as error:
        raise NotAList(
            _("This is not a Muster archive, or it is damaged. It should be a ZIP file with muster.json.")
        ) from error
    archive = Archive.read(content)
    if archive.format != FORMAT:
        raise unknown("format", archive.format, [str(FORMAT)])
    if sum(len(kept.revisions) for kept in archive.lists) > MAX_REVISIONS:
        raise NotAList(_("This archive holds too much to load at once."))
    return archive


def last_readable(kept: ArchivedList) -> Document:
    """Damaged revisions come along, but there must be one that can be read."""
    for saved in reversed(kept.revisions[1:]):
        with contextlib.suppress(NotAList):
            return read_stored(saved.document)
    return read_stored(kept.revisions[0].document)


def load_list(kept: ArchivedList, owner: Owner) -> Roster:
    readable = last_readable(kept)
    digest = store.current(game_of(readable)).digest
    deleted = timezone.now() if kept.deleted else None
    # In bulk, which is counted by its bytes alone: an archive may hold more lists than one may create in an hour.
    [roster] = Roster.objects.bulk_create(
        [Roster(owner=owner, created=kept.created, deleted=deleted, words=list_services.search_words(readable))]
    )
    revisions = Revision.objects.bulk_create(
        Revision(
            roster=roster,
            number=number,
            document=saved.document.replace("\0", "\\u0000"),
            catalogue_id=digest,
            created=saved.created,
            # Undoing a campaign's step would charge for it.
            undo_to=None if kept.campaign else number - 1 or None,
        )
        for number, saved in enumerate(kept.revisions, 1)
    )
    ledger.write(roster, kept.campaign, after=None)
    roster.head = revisions[-1]
    roster.save(update_fields=["head"])
    Link.objects.bulk_create(Link(roster=roster, kind=kind) for kind in (Link.Kind.EDIT, Link.Kind.LIVE))
    return roster


def load_battle(kept: ArchivedBattle, owner: Owner) -> None:
    game, documents = GAMES.get(kept.game), [read_stored(text) for text in kept.documents]
    if game is None or game.briefing is None or any(document.game != game.id for document in documents):
        raise unknown("game", kept.game, [row.id for row in GAMES.values() if row.briefing])
    try:
        terms = game.briefing(kept.terms, store.current(game)).terms
    except BadTerms as error:
        raise NotAList(str(error)) from error
    texts = [document.as_text() for document in documents]
    if not any(
        [seat.document for seat in mine.battle.seats.all()] == texts for mine in owner.seats.filter(document__in=texts)
    ):
        battle = Battle.objects.create(game=game.id, terms=terms, name=kept.name, host=owner)
        Seat.objects.bulk_create(
            Seat(battle=battle, side=side, player=owner, document=text) for side, text in enumerate(texts)
        )


def checked_belongings(archive: Archive) -> dict[str, Any]:
    return {
        game: Board.read(owned).as_json()
        if game == BOARD_KEY
        else typed({**owned, "format": FORMAT, "game": game, "faction": ""}).belongings
        for game, owned in archive.belongings.items()
    }


@transaction.atomic
def load(*, archive: Archive, owner: Owner) -> int:
    """All or nothing. Returns how many lists are new: loading an archive twice adds nothing."""
    owner = Owner.objects.select_for_update(no_key=True).get(pk=owner.pk)
    owner.belongings = within_limits(merged(owner.belongings, checked_belongings(archive)))
    owner.save()
    for content in archive.packs:
        game, pack = pack_services.from_content(content)
        if not owner.packs.filter(pack_id=pack.id).exists():
            pack_services.keep(owner=owner, game=game, pack=pack)
    held: set[tuple[datetime, str]] = set(owner.rosters.values_list("created", "head__document"))
    new = [(n, kept) for n, kept in enumerate(archive.lists) if (kept.created, kept.revisions[-1].document) not in held]
    rate_limits.BYTES.spend(sum(rate_limits.weight(saved.document) for _index, kept in new for saved in kept.revisions))
    for index, kept in new:
        try:
            load_list(kept, owner)
        except NotAList as error:
            raise NotAList(at(f"lists[{index}]", str(error))) from error
    for battle in archive.battles:
        load_battle(battle, owner)
    return len(new)
