"""Writes an archive. What is too much for one comes as several parts in one ZIP file."""

import io
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, NamedTuple

from django.utils.encoding import force_bytes

from builder.archive import layout
from builder.archive.battles import battles_of, export_battle
from builder.archive.events import events_of, export_event
from builder.archive.games import export_game
from builder.archive.lists import digests_in, export_list
from builder.archive.photos import export_photos
from builder.models import Owner, Play, Roster
from builder.packs import services as pack_services
from builder.reading import read_if_sound
from builder.services.belongings import within_limits
from builder.web.downloads import file_name

# More than a file's two headers take in a ZIP file.
HEADER_BYTES = 600


class Item(NamedTuple):
    """One element of a section of the manifest, with the files and the number of rows that go with it."""

    section: str
    text: str
    files: Mapping[str, str | bytes] = {}
    rows: dict[str, int] = {}


def items_of(owner: Owner, rosters: Iterable[Roster]) -> Iterator[Item]:
    """Yield each thing after those that it refers to, so that the parts can be loaded one by one."""
    for own in owner.packs.iterator(10):
        yield Item("packs", json.dumps(pack_services.as_file(own), ensure_ascii=False))
    for battle in battles_of(owner).iterator(10):
        yield Item("battles", export_battle(battle, owner).as_text())
    games = list(owner.plays.filter(roster=None).values_list("pk", flat=True))
    for number, roster in enumerate(rosters, 1):
        games += roster.plays.values_list("pk", flat=True)
        packs: dict[str, str] = {}
        for archived in export_list(roster, owner, packs):
            files = {f"packs/{digest}.json": packs[digest] for digest in digests_in(archived.revisions)}
            if archived.ends_here:
                # Each list comes by itself too, for people and other tools.
                document = read_if_sound(roster.latest)
                files[f"lists/{number}-{file_name(document.name if document else '', 'json')}"] = roster.latest.document
            yield Item(
                "lists",
                archived.as_text(),
                files,
                {"revisions": len(archived.revisions), "lines": len(archived.campaign)},
            )
        album, photo_files = export_photos(roster)
        if album.ids:
            yield Item("photos", album.as_text(), photo_files, {"photo_files": len(photo_files)})
    for event in events_of(owner).iterator(10):
        yield Item("events", export_event(event, owner).as_text())
    for pk in sorted(games):
        for game in map(export_game, Play.objects.filter(pk=pk)):
            yield Item("games", game.as_text(), rows={"taps": len(game.taps)})


def parts_of(items: Iterable[Item]) -> Iterator[tuple[list[Item], bool]]:
    """Group the items into parts that are each within the limits. Yield each with whether it is the last."""
    # The margins leave room for the belongings, and for the files that zipping an archive again may add.
    limits = {
        "zipped": layout.MAX_ARCHIVE_BYTES * 0.95,
        "unzipped": layout.MAX_UNPACKED_BYTES * 0.95,
        "files": layout.MAX_FILES * 0.4,
    }
    limits |= layout.MAX_ITEMS | layout.MAX_ROWS
    part, used = list[Item](), Counter[str]()
    for item in items:
        texts = [force_bytes(text) for text in (item.text, *item.files.values())]
        needed = Counter({item.section: 1, "files": len(item.files), "unzipped": sum(map(len, texts)), **item.rows})
        needed["zipped"] = sum(len(zlib.compress(text)) + HEADER_BYTES for text in texts)
        if part and any(used[name] + count > limits[name] for name, count in needed.items()):
            yield part, False
            part, used = [], Counter()
        part.append(item)
        used += needed
    yield part, True


def zip_part(items: list[Item], owner: Owner) -> bytes:
    fields = [f'"format":{layout.FORMAT}', f'"belongings":{json.dumps(within_limits(owner.belongings))}']
    for section in layout.MAX_ITEMS:
        texts = ",".join(item.text for item in items if item.section == section)
        fields.append(f'"{section}":[{texts}]')
    files = {name: text for item in items for name, text in item.files.items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(layout.MANIFEST, "{" + ",".join(fields) + "}")
        for name, text in files.items():
            file.writestr(name, text)
    return content.getvalue()


def write_archive(target: IO[bytes], owner: Owner, rosters: Iterable[Roster]) -> None:
    parts = parts_of(items_of(owner, rosters))
    first, is_last = next(parts)
    if is_last:
        target.write(zip_part(first, owner))
        return
    with zipfile.ZipFile(target, "w") as file:
        file.writestr("part-001.zip", zip_part(first, owner))
        for number, (part, _is_last) in enumerate(parts, 2):
            file.writestr(f"part-{number:03}.zip", zip_part(part, owner))
