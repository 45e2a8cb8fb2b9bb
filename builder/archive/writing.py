"""Writes an archive to disk, a row at a time. What is too much for one comes as several parts in one ZIP file."""

import json
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import IO, NamedTuple

from builder.archive import layout
from builder.archive.events import archived
from builder.archive.layout import ArchivedBattle, ListHeading, Saved, Stretch
from builder.events.services import events_of
from builder.lists import ledger
from builder.lists import services as list_services
from builder.lists.belongings import within_limits
from builder.models import Battle, Owner, Roster
from builder.models.pack_sets import digest_of, packs_text, parted
from builder.packs import services as pack_services
from builder.web.downloads import file_name
from rules.document import NotAList
from rules.games import read_stored

# More than a file's two headers take in a ZIP, or a list's fields around its revisions.
WRAPPING = 1000
# Zipping an archive again may double its files, and a compressor holds some of its output back.
FILES_SHARE, BYTES_SHARE = 0.4, 0.95


class Addition(NamedTuple):
    """What must go into one part together."""

    text: bytes
    counts: Counter[str]
    # The size of the files that go with it.
    beside: int = 0


class Volume:
    """One archive that Muster can load."""

    def __init__(self, files: ExitStack) -> None:
        self.file, self.manifest = (
            files.enter_context(layout.scratch_file()),
            files.enter_context(layout.scratch_file()),
        )
        self.zip = files.enter_context(zipfile.ZipFile(self.file, "w", zipfile.ZIP_DEFLATED))
        # A ZIP takes one file at a time, so the manifest goes in last. This tells how large it will be there.
        self.gauge, self.compressed = zlib.compressobj(), 0
        self.size, self.counts, self.format = 0, Counter[str](), 1
        self.section = ""
        self.pack_sets: set[str] = set()

    def has_room(self, addition: Addition) -> bool:
        more, files = len(addition.text) + addition.beside + WRAPPING, len(self.zip.filelist)
        zipped = self.file.tell() + self.compressed + files * WRAPPING // 2
        return not self.section or (
            zipped + more <= layout.MAX_ARCHIVE_BYTES * BYTES_SHARE
            and self.size + more <= layout.MAX_UNPACKED_BYTES * BYTES_SHARE
            and files < layout.MAX_FILES * FILES_SHARE
            and not layout.too_many(self.counts + addition.counts)
        )

    def write(self, text: bytes) -> None:
        self.manifest.write(text)
        self.size += len(text)
        self.compressed += len(self.gauge.compress(text))

    def begin_item(self, section: str) -> None:
        self.write(b"," if section == self.section else f'{"]" if self.section else ""},"{section}":['.encode())
        self.section = section

    def add(self, addition: Addition) -> None:
        self.write(addition.text)
        self.counts += addition.counts

    def hold_packs(self, digest: str, packs: str) -> None:
        """Once for each list that holds them, as the reader counts."""
        self.size += len(packs.encode())
        self.format = 2
        if digest not in self.pack_sets:
            self.pack_sets.add(digest)
            self.zip.writestr(f"{layout.PACKS_FOLDER}{digest}.json", packs)

    def close(self) -> IO[bytes]:
        self.manifest.write(b"]}" if self.section else b"}")
        self.manifest.seek(0)
        with self.zip.open(layout.MANIFEST, "w") as entry:
            entry.write(b'{"format":%d' % self.format)
            shutil.copyfileobj(self.manifest, entry)
        self.zip.close()
        self.manifest.close()
        self.file.seek(0)
        return self.file


def addition_of(text: str, beside: int = 0, **counts: int) -> Addition:
    content = text.encode()
    return Addition(content, layout.marks_in(content) + Counter(counts), beside)


def compact(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


def ledger_of(roster: Roster) -> str:
    """The lines that go with its head: others may be written meanwhile."""
    lines = roster.lines.exclude(after__gte=roster.latest.number).order_by("pk")
    notes = ledger.abridged(ledger.notes_in(lines), most=layout.MAX_LEDGER_LINES, room=layout.MAX_LEDGER_BYTES)
    return ",".join(note.as_text() for note in notes)


def history_of(roster: Roster) -> Iterator[tuple[Saved, str, bool]]:
    """Each revision without its packs, those, and whether it is the head."""
    head = roster.latest
    earlier = roster.revisions.filter(number__lt=head.number).order_by("number")
    rows = earlier.values_list("number", "created", "document", "packs").iterator(chunk_size=10)
    for number, created, text, digest in chain(rows, [(head.number, head.created, head.document, None)]):
        rest, packs = (text, packs_text(digest)) if digest else parted(text)
        named = {"packs": digest or digest_of(packs)} if packs else {}
        yield Saved.model_construct(None, created=created, document=rest, **named), packs, number == head.number


class Writer:
    def __init__(self, files: ExitStack, target: IO[bytes]) -> None:
        self.files, self.target = files, target
        self.own_files = files.enter_context(ExitStack())
        self.volume = Volume(self.own_files)
        self.parts: zipfile.ZipFile | None = None

    def end_part(self) -> None:
        self.parts = self.parts or self.files.enter_context(zipfile.ZipFile(self.target, "w"))
        with self.parts.open(f"part-{len(self.parts.filelist) + 1:03}.zip", "w") as entry:
            shutil.copyfileobj(self.volume.close(), entry)
        self.own_files.close()
        self.volume = Volume(self.own_files)

    def finish(self) -> None:
        if self.parts:
            self.end_part()
        else:
            shutil.copyfileobj(self.volume.close(), self.target)

    def add(self, section: str, text: str) -> None:
        addition = addition_of(text, 0, **{section: 1})
        if not self.volume.has_room(addition):
            self.end_part()
        self.volume.begin_item(section)
        self.volume.add(addition)

    def end_list(self, heading: ListHeading) -> None:
        if heading.game:
            self.volume.format = 2
        self.volume.write(b"," + heading.as_text().encode().removeprefix(b"{"))

    def add_list(self, roster: Roster, number: int) -> None:
        latest, title = roster.latest.document, ""
        heading = ListHeading.model_construct(created=roster.created, deleted=roster.deleted is not None)
        try:
            document = read_stored(latest)
            title, game = document.name, document.game
        except NotAList:
            good = list_services.last_good(roster)
            game = good[1].game if good else roster.latest.catalogue.game
            heading = heading.but(game=game)

        def stretched(*, last: bool) -> ListHeading:
            return heading.but(game=game, stretch=Stretch(latest=digest_of(latest), before=before, last=last))

        # The revisions in earlier parts, and the packs that it has in this one.
        before, held = 0, set[str]()
        for index, (saved, packs, is_head) in enumerate(history_of(roster)):
            text, beside = saved.as_text(), len(packs.encode()) if saved.packs not in held else 0
            if is_head:
                text, beside = f'{text}],"campaign":[{ledger_of(roster)}]', beside + len(latest.encode())
            addition = addition_of(text, beside, lists=int(index == 0))
            if not self.volume.has_room(addition):
                if index:
                    self.volume.write(b"]")
                    self.end_list(stretched(last=False))
                self.end_part()
                before, held, addition = index, set(), addition_of(text, lists=1)
            if index == before:
                self.volume.begin_item("lists")
            self.volume.write(b'{"revisions":[' if index == before else b",")
            self.volume.add(addition)
            if saved.packs and saved.packs not in held:
                held.add(saved.packs)
                self.volume.hold_packs(saved.packs, packs)
        self.end_list(stretched(last=True) if before else heading)
        # Each list by itself too, for people and other tools.
        self.volume.zip.writestr(f"lists/{number}-{file_name(title, 'json')}", latest)


def packed(owner: Owner, rosters: Iterable[Roster]) -> IO[bytes]:
    """An open scratch file, which is gone once it is closed."""
    with ExitStack() as on_failure, ExitStack() as files:
        writer = Writer(files, on_failure.enter_context(layout.scratch_file()))
        writer.volume.add(addition_of(f',"belongings":{compact(within_limits(owner.belongings))}'))
        for own in owner.packs.iterator(chunk_size=10):
            writer.add("packs", compact(pack_services.as_file(own)))
        battles = Battle.objects.filter(pk__in=owner.seats.values("battle")).order_by("pk")
        for battle in battles.prefetch_related("seats").iterator(chunk_size=10):
            first, second = (seat.document for seat in battle.seats.all())
            if first and second:
                kept = ArchivedBattle(game=battle.game, terms=battle.terms, documents=(first, second), name=battle.name)
                writer.add("battles", kept.as_text())
        for event in events_of(owner).order_by("pk").iterator(chunk_size=10):
            writer.add("events", archived(event, owner).as_text())
            writer.volume.format = 2
        for number, roster in enumerate(rosters, 1):
            writer.add_list(roster, number)
        writer.finish()
        files.close()
        on_failure.pop_all()
    writer.target.seek(0)
    return writer.target


def pack_up(owner: Owner, rosters: Iterable[Roster]) -> bytes:
    with packed(owner, rosters) as file:
        return file.read()
