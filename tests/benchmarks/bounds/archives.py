"""Loading an archive, downloading it again, and deleting everything."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

from tests.armies import army
from tests.benchmarks.bounds.measuring import Player, Request
from tests.lists import kampfgruppe, warband

BAND, DATE = json.dumps(kampfgruppe()), "2026-01-01T00:00:00Z"


def zipped(pieces):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file, file.open("muster.json", "w") as manifest:
        for piece in pieces:
            manifest.write(piece.encode())
    return content.getvalue()


def archive_of(count, document=BAND, revisions=1, lines=0):
    saved = [{"created": DATE, "document": document}] * revisions
    one = json.dumps({"created": DATE, "revisions": saved, "campaign": [{"kind": "coin"}] * lines})
    return zipped(['{"format":1,"lists":[', one, *[f",{one}"] * (count - 1), "]}"])


TILES = [{"id": f"own-{n}", "name": "x" * 100, "faction": "ussr"} for n in range(200)]
WITH_PACKS = army("ussr", packs=[{"id": f"p{n}", "name": "P", "tiles": TILES} for n in range(8)])
LONG_BAND = warband("germany", *[{"profile": "schuetze", "notes": "x" * 5000}] * 200)
# Archives are written one at a time, so one crowd of downloads is enough to show that the others wait.
DEAREST = {
    "40 × 5,000 ledger lines": ({"count": 40, "lines": 5000}, 1),
    "5,000 lists of 20 revisions": ({"count": 5000, "revisions": 20}, 1),
    "430 revisions with packs": (
        {"count": 1, "document": json.dumps(WITH_PACKS, separators=(",", ":")), "revisions": 430},
        1,
    ),
    "190 revisions of 1 MB": ({"count": 1, "document": json.dumps(LONG_BAND), "revisions": 190}, 6),
}


def requests(contents, downloads, address):
    player, path = Player(address), "/account/archive.zip"
    player.owns(kampfgruppe())
    yield player.uploads("/account/load/", archive_of(**contents))

    def download(_number):
        other_tab = Player(address)
        other_tab.cookies.update(player.cookies)
        return other_tab.ask(path)

    def all_downloads():
        with ThreadPoolExecutor(downloads) as pool:
            return min(pool.map(download, range(downloads)), key=lambda reply: reply.status)

    yield Request(f"{downloads} downloading", path, all_downloads)
    yield player.posts("/account/erase/", {"sure": "on"})
