"""The dearest lists and packs that the limits allow. A `seed` makes each one different, so that no cache helps."""

import json
import random

from rules.warband.game import WARBAND
from tests.armies import CATALOGUE, army
from tests.lists import warband

LIST, PACK, PLAYED = 1_030_000, 255_000, 180_000
ITEMS, OPTIONS = [row.id for row in WARBAND.read_fixtures().items], [row.id for row in CATALOGUE.tile_options]


def text(content):
    return json.dumps(content, separators=(",", ":"))


def laden_band(seed=1, men=200, gear=50):
    dice = random.Random(seed)
    return warband("germany", *({"profile": "schuetze", "gear": dice.choices(ITEMS, k=gear)} for _ in range(men)))


def heaped_tiles(seed=1, tiles=200, options=200):
    dice = random.Random(seed)
    return army("ussr", *({"tile": "ru-volga", "slots": dice.choices(OPTIONS, k=options)} for _ in range(tiles)))


def filled(content, size=LIST):
    """With notes of many lines on every entry, up to a size."""
    entries, dice = content.get("members") or content["tiles"], random.Random(1)
    room = min((size - len(text(content))) // len(entries) - 15, 5000)
    for entry in entries:
        lines = "a\n" * min(room // 6, 60)
        entry["notes"] = lines + dice.randbytes(max(room - len(lines) * 3 // 2, 0) // 9 * 4 + 1).hex(" ", 4)[:-2]
    return content


def campaigner(seed=1):
    ledger = {"stage": "campaign", "budget": None, "standing": {}, "campaign": [{"kind": "coin"}] * 4990}
    return filled(laden_band(seed) | ledger)


def heaped_army(seed=1):
    return filled(heaped_tiles(seed))


def army_pack(name, cost=1):
    """Every section is full, and every row refers to others."""
    ids = [f"{name}-{n}" for n in range(200)]
    slot, units = {"size": "small", "bands": ids[:1]}, {f"Squad of {one}": 20 for one in ids[:17]}
    pieces = [{"name": one, "faction": "ussr", "cost": cost, "units": units} for one in ids]
    return {
        "id": name,
        "name": name,
        "factions": [{"id": one, "name": f"{one} {cost}"} for one in ids],
        "bands": [{"id": one, "name": f"{one} {cost}"} for one in ids],
        "tiles": [piece | {"id": f"t{piece['name']}", "slots": [slot] * 5} for piece in pieces],
        "options": [piece | {"id": f"o{piece['name']}", "band": ids[0], "effect": "Fires twice."} for piece in pieces],
        "counters": [{"id": one, "name": one, "faction": "ussr", "move": cost} for one in ids],
    }


def band_pack(name, price=1):
    ids = [f"{name}-{n}" for n in range(200)]
    return {
        "id": name,
        "name": name,
        "profiles": [{"id": f"germany/{one}", "name": one, "price": price, "buys": ids[:45]} for one in ids],
        "weapons": [{"id": one, "name": one, "price": price, "range": "24", "strength": "3"} for one in ids],
    }


def army_with_packs(seed=1):
    tiles = ({"tile": f"tp0-{n}", "slots": [f"op1-{n}"] * 5} for n in range(200))
    return army("ussr", *tiles, packs=[army_pack(f"p{n}", seed) for n in range(4)])


def band_with_packs(seed=1):
    men = ({"profile": f"p0-{n}", "gear": [f"p{m}-{n}" for m in range(4)]} for n in range(200))
    return warband("germany", *men, packs=[band_pack(f"p{n}", seed) for n in range(10)])


def printable_band():
    return filled(laden_band(gear=6))


def playable_band():
    return filled(laden_band(gear=6), PLAYED)


def printable_army():
    return filled(heaped_tiles(options=6))


def playable_army():
    """With nearly 2,000 dials."""
    return filled(heaped_tiles(tiles=52, options=6), PLAYED)
