"""Checks an archive from end to end, with no database, and lays its content out on disk in small portions."""

import io
import json
import pickle
import weakref
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import IO, Any, NamedTuple, Self

from django.utils.translation import gettext as _

from builder.archive import layout
from builder.archive.events import checked_event, event_identity
from builder.archive.json_stream import JsonStream
from builder.archive.layout import MANIFEST, ArchivedBattle, Heading, ListHeading, Saved, TooMuch
from builder.lists.belongings import within_limits
from builder.lists.services import search_words
from builder.models.pack_sets import digest_of, joined, parted
from builder.packs import services as pack_services
from builder.scoresheets.services import BOARD_KEY
from builder.web.rate_limits import weight
from rules import store
from rules.battles import BadTerms
from rules.campaigns import LogLine
from rules.document import FORMAT, MAX_BYTES, Document, NotAList, at, printable
from rules.games import GAMES, read_stored, typed, unknown
from rules.play.rally.board import Board

# What one statement stores.
PORTION_ROWS, PORTION_BYTES = 200, 2**20
FILE_MARK = b"PK\x01\x02"


class Row(NamedTuple):
    """A revision. `packs` is a digest."""

    created: datetime
    text: str
    packs: str | None


class Put(NamedTuple):
    """Something that is put by: what tells it from its like, what storing it costs, and its place on the shelf."""

    identity: str
    weight: int
    place: int


@dataclass
class CheckedList:
    heading: ListHeading = field(init=False)
    game: str = ""
    # The digest of its last document.
    latest: str = ""
    weight: int = 0
    # Places on the shelf.
    words: int = 0
    revisions: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except TooMuch:
        raise
    except NotAList as error:
        raise NotAList(at(place, str(error))) from error


def no_such_field(name: str) -> NotAList:
    return NotAList(at(printable(name), _("there is no such field.")))


def game_named(text: str) -> str | None:
    with suppress(ValueError, RecursionError):
        if isinstance(content := json.loads(text), dict) and isinstance(game := content.get("game"), str):
            return game
    return None


def battle_identity(name: str, documents: Iterable[str]) -> str:
    return digest_of("\0".join([name, *documents]))


def checked_battle(content: object) -> ArchivedBattle:
    kept = ArchivedBattle.read(content)
    game, documents = GAMES.get(kept.game), [read_stored(text) for text in kept.documents]
    if game is None or game.briefing is None or any(document.game != game.id for document in documents):
        raise unknown("game", kept.game, [row.id for row in GAMES.values() if row.briefing])
    try:
        terms = game.briefing(kept.terms, store.current(game)).terms
    except BadTerms as error:
        raise NotAList(str(error)) from error
    return kept.but(terms=terms, documents=tuple(document.as_text() for document in documents))


def checked_belongings(belongings: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        game: Board.read(owned).as_json()
        if game == BOARD_KEY
        else typed({**owned, "format": FORMAT, "game": game, "faction": ""}).belongings
        for game, owned in within_limits(belongings).items()
    }


class Archive:
    """One that is sound. Only its table of contents is in memory: the rest is on its shelf, a scratch file."""

    def __init__(self, manifest: IO[str], size: int, packs_file: Callable[[str], bytes]) -> None:
        self.shelf = layout.scratch_file()
        weakref.finalize(self, self.shelf.close)
        self.size, self.counts = size, Counter[str]()
        self.packs: list[Put] = []
        self.battles: list[Put] = []
        self.events: list[Put] = []
        self.lists: list[CheckedList] = []
        self.pack_sets: dict[str, int] = {}

        stream, given = JsonStream(manifest), {}
        sections: dict[str, Callable[[JsonStream], None]] = {
            "packs": self.read_pack,
            "battles": self.read_battle,
            "events": self.read_event,
            "lists": partial(self.read_list, packs_file),
        }
        for name in stream.fields():
            if name in sections:
                for index in self.counted(stream, name):
                    with within(f"{name}[{index}]"):
                        sections[name](stream)
            elif name not in Heading.model_fields:
                raise no_such_field(name)
            else:
                given[name] = stream.value()
                if name == "format" and given[name] not in layout.FORMATS:
                    raise unknown(name, given[name], [str(known) for known in layout.FORMATS])
        stream.expect("")
        self.belongings = checked_belongings(Heading.read(given).belongings)

    @classmethod
    def read(cls, manifest: object) -> Self:
        """From a manifest that is decoded already, and names no other file."""
        return cls(io.StringIO(json.dumps(manifest)), 0, dict[str, bytes]().__getitem__)

    def put(self, thing: object) -> int:
        place = self.shelf.seek(0, io.SEEK_END)
        pickle.dump(thing, self.shelf)
        return place

    def get(self, place: int) -> Any:
        # Only what `put` wrote is ever unpickled.
        self.shelf.seek(place)
        return pickle.load(self.shelf)

    def in_portions(self, weighed: Iterable[tuple[object, int]], kept: CheckedList) -> list[int]:
        places, portion, size = [], [], 0
        for row, cost in weighed:
            portion.append(row)
            size += cost
            kept.weight += cost
            if len(portion) >= PORTION_ROWS or size >= PORTION_BYTES:
                places.append(self.put(portion))
                portion, size = [], 0
        return [*places, self.put(portion)] if portion else places

    def counted(self, stream: JsonStream, kind: str) -> Iterator[int]:
        for index in stream.items():
            self.counts[kind] += 1
            if self.counts[kind] > layout.MOST[kind]:
                raise TooMuch
            yield index

    def read_pack(self, stream: JsonStream) -> None:
        game, pack = pack_services.from_content(content if isinstance(content := stream.value(), dict) else {})
        self.packs.append(Put(pack.id, weight(pack_services.text_to_store(pack)), self.put((game.id, pack))))

    def read_battle(self, stream: JsonStream) -> None:
        battle = checked_battle(stream.value())
        cost = weight(battle.terms, battle.name) + sum(map(weight, battle.documents))
        self.battles.append(Put(battle_identity(battle.name, battle.documents), cost, self.put(battle)))

    def read_event(self, stream: JsonStream) -> None:
        event = checked_event(stream.value())
        self.events.append(Put(event_identity(event), event.weight, self.put(event)))

    def read_list(self, packs_file: Callable[[str], bytes], stream: JsonStream) -> None:
        kept, given, history = CheckedList(), {}, History(self, packs_file)
        for name in stream.fields():
            if name == "revisions":
                kept.revisions = self.in_portions(history.rows(stream), kept)
            elif name == "campaign":
                kept.lines = self.in_portions(self.lines(stream), kept)
            elif name in ListHeading.model_fields:
                given[name] = stream.value()
            else:
                raise no_such_field(name)
        kept.heading = heading = ListHeading.read(given)
        if not kept.revisions:
            raise NotAList(at("revisions", _("this field is required.")))
        # Damaged revisions come along, but something must tell the list's game.
        document = history.last_readable(required=heading.game is None)
        kept.game = document.game if document else heading.game or ""
        if kept.game not in GAMES:
            raise unknown("game", kept.game, list(GAMES))
        if heading.game not in (None, kept.game):
            raise NotAList(_("game: a saved list cannot change its game."))
        words = search_words(document) if document else ""
        kept.words, kept.latest = (
            self.put(words),
            heading.stretch.latest if heading.stretch else digest_of(history.last),
        )
        # Its own row, and its two links.
        kept.weight += weight(words) + 2 * weight()
        self.lists.append(kept)

    def lines(self, stream: JsonStream) -> Iterator[tuple[LogLine, int]]:
        size = 0
        for index in self.counted(stream, "lines"):
            with within(f"campaign[{index}]"):
                line = LogLine.read(stream.value())
            size += len(line.as_text().encode())
            if index >= layout.MAX_LEDGER_LINES or size > layout.MAX_LEDGER_BYTES:
                raise TooMuch
            yield line, weight(line.en, line.fr)


class History:
    """Reads one list's revisions."""

    def __init__(self, archive: Archive, packs_file: Callable[[str], bytes]) -> None:
        self.archive, self.packs_file = archive, packs_file
        self.held: set[str] = set()
        self.last = self.first_readable = ""
        self.document: Document | None = None

    def packs_named(self, digest: str) -> str:
        if digest in self.archive.pack_sets:
            return str(self.archive.get(self.archive.pack_sets[digest]))
        if digest_of(text := self.packs_file(digest).decode()) != digest:
            raise ValueError("a file of packs has been altered")
        return text

    def rows(self, stream: JsonStream) -> Iterator[tuple[Row, int]]:
        archive = self.archive
        for index in archive.counted(stream, "revisions"):
            with within(f"revisions[{index}]"):
                saved = Saved.read(stream.value())
                text = joined(saved.document, self.packs_named(saved.packs) if saved.packs else "")
                self.last = text.replace("\0", "\\u0000")
                if len(self.last.encode()) > MAX_BYTES:
                    raise NotAList(_("The list is too large: the limit is 1 MB."))
                rest, packs = parted(self.last)
                self.require_one_game(rest)
            digest, cost = digest_of(packs) if packs else None, weight(rest)
            if digest and digest not in self.held:
                self.held.add(digest)
                cost += weight(packs)
                archive.size += len(packs.encode()) if saved.packs else 0
                if archive.size > layout.MAX_UNPACKED_BYTES:
                    raise TooMuch
                if digest not in archive.pack_sets:
                    archive.pack_sets[digest] = archive.put(packs)
            yield Row(saved.created, rest, digest), cost

    def require_one_game(self, rest: str) -> None:
        if self.document and game_named(rest) == self.document.game:
            return
        try:
            document = read_stored(self.last)
        except NotAList:
            return
        if self.document and document.game != self.document.game:
            raise NotAList(_("game: a saved list cannot change its game."))
        self.document, self.first_readable = document, self.last

    def last_readable(self, *, required: bool) -> Document | None:
        try:
            return self.document if self.document and self.last == self.first_readable else read_stored(self.last)
        except NotAList:
            if required and self.document is None:
                raise
            return self.document


def opened(file: zipfile.ZipFile, name: str) -> IO[bytes]:
    if file.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    return file.open(name)


def require_few_rows(file: zipfile.ZipFile, name: str) -> None:
    """Refuses at a glance what reading would take seconds to refuse."""
    if file.getinfo(name).file_size > layout.MAX_UNPACKED_BYTES:
        raise TooMuch
    counts = Counter[str]()
    with opened(file, name) as manifest:
        while block := manifest.read(2**20):
            counts += layout.marks_in(block)
            if layout.too_many(counts):
                raise TooMuch


def read_zip(file: zipfile.ZipFile) -> Archive:
    # An archive that was unzipped and zipped again has a folder around it.
    names = [name for name in file.namelist() if name.rpartition("/")[2] == MANIFEST]
    if not names and any(name.endswith(".zip") for name in file.namelist()):
        raise NotAList(_("This archive comes in parts. Unzip it, then load the ZIP files inside, in order."))
    name = min(names, key=len)
    require_few_rows(file, name)

    def packs_file(digest: str) -> bytes:
        with opened(file, f"{name.removesuffix(MANIFEST)}{layout.PACKS_FOLDER}{digest}.json") as packs:
            return packs.read(MAX_BYTES + 1)

    with opened(file, name) as manifest:
        encoding = json.detect_encoding(manifest.read(4))
    with io.TextIOWrapper(opened(file, name), encoding, newline="") as text:
        return Archive(text, file.getinfo(name).file_size, packs_file)


def unpack(raw: bytes) -> Archive:
    if len(raw) > layout.MAX_ARCHIVE_BYTES:
        raise NotAList(
            _("This archive is too large: the limit is 20 MB. If it holds other ZIP files, load those, in order.")
        )
    if raw.count(FILE_MARK) > layout.MAX_FILES:
        raise TooMuch
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as file:
            return read_zip(file)
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, RuntimeError, EOFError) as error:
        raise NotAList(
            _("This is not a Muster archive, or it is damaged. It should be a ZIP file with muster.json.")
        ) from error
