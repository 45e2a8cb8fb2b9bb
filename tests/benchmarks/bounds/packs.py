"""A player with as many packs as an archive brings, each as large as may be."""

import re

from tests.benchmarks.bounds import heavy
from tests.benchmarks.bounds.archives import zipped
from tests.benchmarks.bounds.measuring import Player, done, found_in, went_to
from tests.benchmarks.bounds.site import signing_up

GAME = heavy.heaped_tiles(tiles=0)["game"]


def file_of(pack):
    return heavy.text({"format": 1, "game": GAME, "pack": pack})


def requests(address):
    player = Player(address)
    root = f"/l/{player.owns(heavy.army_with_packs(2))}/"
    heaped = f"/l/{player.owns(heavy.heaped_tiles())}/"
    files = ",".join(file_of(heavy.army_pack(f"p{n % 10}") | {"id": f"p{n}"}) for n in range(500))
    yield player.uploads("/account/load/", zipped(['{"format":1,"lists":[],"packs":[', files, "]}"]))
    own = re.findall(r'href="(/packs/\d+/)">p0<', (yield player.gets("/packs/")).text)[0]
    for page in ("", "pack.json", "rows/tiles/?id=tp0-0", "rows/bands/?id=p0-0"):
        yield player.gets(own + page)
    for page in ("edit/", "packs/", "packs/rows/counters/?id=p0-0"):
        yield player.gets(root + page)
    yield player.gets("/event/stalingrad/")
    yield player.posts(f"{root}packs/", {"use": "p0"})
    yield player.posts(f"{root}packs/", {"drop": "p3"})
    yield player.posts(f"{heaped}packs/rows/factions/", {"name": "Italy"})
    yield player.posts(f"{heaped}packs/", {"use": "p0"})
    yield player.posts(f"{root}packs/rows/factions/?id=p0-1", {"name": "Italy"})

    other = heavy.army_pack("p0", cost=3)
    compared = yield player.uploads("/packs/", file_of(other).encode(), 200)
    own = found_in(compared, r"(/packs/\d+/)load/")
    choice = {"other": heavy.text(other), "seen": found_in(compared, r'name="seen" value="(\w+)"')}
    yield player.posts(f"{own}load/", choice | {"choice": "replace"})
    yield player.posts(f"{own}rows/factions/?id=p0-0", {"name": "Romania"})
    yield player.posts(f"{own}rows/bands/?id=p0-0", {"remove": ""}, 400)
    yield player.posts(own, {"name": "Renamed"})
    yield player.gets(went_to((yield player.posts(f"{own}start/", {"faction": "ussr"}))))
    done(player.posts(own, {"erase": "", "sure": ""}))
    yield player.gets("/account/archive.zip")
    yield signing_up(player)
    yield player.posts("/account/erase/", {"sure": "on"})
