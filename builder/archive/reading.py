"""Reads an archive and checks all of it, before anything is stored."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import ijson
from django.utils.translation import gettext as _

from builder.archive import layout
from builder.archive.battles import ArchivedBattle, check_battle
from builder.archive.events import ArchivedEvent, check_event
from builder.archive.games import ArchivedGame, check_game
from builder.archive.layout import MANIFEST, TooMuch
from builder.archive.lists import ArchivedList, check_list, digests_in
from builder.archive.photos import ArchivedPhotos, file_names
from builder.models.pack_sets import FIELD, GAP, digest_of, split_packs
from builder.packs import services as pack_services
from builder.photos.services import PreparedPhoto, is_as_stored
from builder.scoresheets.services import BOARD_KEY
from builder.services.belongings import within_limits
from rules.document import FORMAT, MAX_BYTES, Id, NotAList, Pack, Part, at
from rules.game import AnyGame
from rules.games import typed, unknown
from rules.play.rally.board import Board

# In characters. A document of the largest size, all in six-character escapes, fits.
MAX_STRING = 7 * MAX_BYTES
# In one item, such as a list with its history. Three bytes of JSON can make an object of a hundred.
MAX_TOKENS = 1_500_000
Tokens = Iterator[tuple[str, Any]]


class Heading(Part):
    """The manifest's fields other than its sections."""

    format: int
    belongings: dict[Id, dict[Id, Any]] = {}


def tokens_in(text: IO[str]) -> Tokens:
    found = ijson.sendable_list()
    parser, unparsed = ijson.basic_parse_coro(found, use_float=True), 0
    while block := text.read(2**18):
        parser.send(block.encode())
        # The parser reads an unfinished string again with each block.
        unparsed = 0 if found else unparsed + len(block)
        if unparsed > MAX_STRING:
            raise TooMuch
        yield from found
        found.clear()
    parser.close()


def build_value(first: tuple[str, Any], tokens: Tokens) -> Any:
    """Return the JSON value that starts with the `first` token."""
    builder, depth = ijson.ObjectBuilder(), 0
    for kind, value in islice(chain([first], tokens), MAX_TOKENS):
        builder.event(kind, value)
        depth += (kind in ("start_map", "start_array")) - (kind in ("end_map", "end_array"))
        if depth == 0:
            return builder.value
    raise TooMuch


def fields_in(tokens: Tokens) -> Iterator[tuple[str, Any]]:
    """Yield the manifest's fields by name. A section comes once for each of its items."""
    if next(tokens, None) != ("start_map", None):
        raise ValueError("the manifest is not an object")
    for name in (value for kind, value in tokens if kind == "map_key"):
        first = next(tokens)
        if name in layout.MAX_ITEMS and first[0] == "start_array":
            while (first := next(tokens))[0] != "end_array":
                yield name, build_value(first, tokens)
        else:
            yield name, build_value(first, tokens)


def open_member(file: zipfile.ZipFile, name: str) -> IO[bytes]:
    # With other methods, reading a few bytes may unpack any amount.
    if file.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    return file.open(name)


class Archive:
    """The checked content of an archive, or of one of its parts."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self.packs: list[tuple[AnyGame, Pack]] = []
        self.battles: list[ArchivedBattle] = []
        self.lists: list[ArchivedList] = []
        self.events: list[ArchivedEvent] = []
        self.games: list[ArchivedGame] = []
        self.albums: list[ArchivedPhotos] = []
        self.photos: dict[str, PreparedPhoto] = {}
        self.belongings: dict[str, Any] = {}
        # The text of the packs that revisions name, by digest.
        self.pack_sets: dict[str, str] = {}
        self.counts = Counter[str]()

        # An archive that was unzipped and zipped again has a folder around it.
        names = [name for name in file.namelist() if name.rpartition("/")[2] == MANIFEST]
        if not names and any(name.endswith(".zip") for name in file.namelist()):
            raise NotAList(_("This archive comes in parts. Unzip it, then load the ZIP files inside, in order."))
        manifest = min(names, key=len)
        self.file, self.folder = file, manifest.removesuffix(MANIFEST)
        self.count(bytes=file.getinfo(manifest).file_size)
        with open_member(file, manifest) as start:
            encoding = json.detect_encoding(start.read(4))
        with io.TextIOWrapper(open_member(file, manifest), encoding, newline="") as text:
            self.read_manifest(text)

    def count(self, **amounts: int) -> None:
        self.counts.update(amounts)
        limits = layout.MAX_ITEMS | layout.MAX_ROWS | {"bytes": layout.MAX_UNPACKED_BYTES}
        if any(self.counts[name] > limits[name] for name in amounts):
            raise TooMuch

    def read_manifest(self, text: IO[str]) -> None:
        heading: dict[str, Any] = {}
        for name, content in fields_in(tokens_in(text)):
            if name in layout.MAX_ITEMS:
                self.count(**{name: 1})
                try:
                    self.read_item(name, content)
                except TooMuch:
                    raise
                except NotAList as error:
                    raise NotAList(at(f"{name}[{self.counts[name] - 1}]", str(error))) from error
            elif name == "format" and content not in range(1, layout.FORMAT + 1):
                raise unknown(name, content, [str(known) for known in range(1, layout.FORMAT + 1)])
            elif name in heading:
                raise ValueError("a field is repeated")
            else:
                heading[name] = content
                # An unknown field is refused at once, so that many of them cannot fill the memory.
                Heading.read({"format": layout.FORMAT, name: content})
        for game, owned in within_limits(Heading.read(heading).belongings).items():
            if game == BOARD_KEY:
                self.belongings[game] = Board.read(owned).as_json()
            else:
                self.belongings[game] = typed({**owned, "format": FORMAT, "game": game, "faction": ""}).belongings

    def read_item(self, section: str, content: object) -> None:
        if section == "packs":
            game, pack = pack_services.from_content(content if isinstance(content, dict) else {})
            # This refuses a pack that is too large.
            pack_services.text_to_store(pack)
            self.packs.append((game, pack))
        elif section == "battles":
            self.battles.append(check_battle(content))
        elif section == "events":
            self.events.append(check_event(content))
        elif section == "games":
            self.games.append(check_game(content))
            self.count(taps=len(self.games[-1].taps))
        elif section == "photos":
            self.albums.append(ArchivedPhotos.read(content))
            for photo_id in self.albums[-1].ids:
                self.read_photo(photo_id)
        else:
            archived = ArchivedList.read(content)
            self.count(revisions=len(archived.revisions), lines=len(archived.campaign))
            for digest in digests_in(archived.revisions):
                self.read_pack_set(digest)
            self.lists.append(check_list(archived, self.pack_sets))

    def read_photo(self, photo_id: str) -> None:
        if photo_id in self.photos:
            return
        files = []
        for name in file_names(photo_id):
            with open_member(self.file, self.folder + name) as member:
                files.append(member.read(MAX_BYTES))
        photo = PreparedPhoto(*files)
        self.count(bytes=photo.size, photo_files=len(files))
        if photo.id != photo_id or not is_as_stored(photo):
            raise ValueError("a photo has been altered")
        self.photos[photo_id] = photo

    def read_pack_set(self, digest: str) -> None:
        if digest not in self.pack_sets:
            with open_member(self.file, f"{self.folder}packs/{digest}.json") as member:
                text = member.read(MAX_BYTES + 1).decode()
            if digest_of(text) != digest or split_packs(FIELD + text) != (GAP, text):
                raise ValueError("a file of packs has been altered")
            self.pack_sets[digest] = text
        # It counts for each list that holds it, since each stores its own.
        self.count(bytes=len(self.pack_sets[digest].encode()))
