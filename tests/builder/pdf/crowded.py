"""Lists with more to say than their cards can hold."""

import io

from PIL import Image

from tests.armies import alliance, tile
from tests.lists import fifteen, loaded

# A poker sleeve, in millimetres, is 63.5 × 88, and three rows on Letter paper may take 85 each.
TALLEST = 82


def crowded_band():
    catalogue = loaded(fifteen())[2]
    items = [item.id for item in catalogue.items]
    waived = [check.id for check in catalogue.checks if check.waivable]
    band = fifteen(name="W" * 100, waive=waived, stash=[{"item": item} for item in items], notes="Short list note")
    names = ["W" * 100, "Wolfeschlegel " * 7, "Щ" * 100, "Jean-Baptiste de la Tour d’Auvergne", "i\u2028" * 50]
    for number, man in enumerate(band["members"][:10]):
        man["name"], man["notes"] = names[number % 5], f"{'MW' * 30} End{number}x"
        man["gear"] += items[number : number * 3]
    return band


def crowded_army():
    army = alliance(tile("ru-volga" + " ru-hmg-group ru-grenade" * 15), "ru-volga ru-hmg-group", name="W" * 100)
    for player, letter in zip(army["players"], "WM", strict=True):
        player["name"] = letter * 100
    return army


def noisy_jpeg(size=(720, 900)):
    """A photo that compresses badly."""
    Image.effect_noise(size, 60).convert("RGB").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def with_photo(content, photo_id):
    """The list with this photo as its banner, and on every entry."""
    entries = "members" if "members" in content else "tiles"
    return content | {"banner": photo_id, entries: [entry | {"photo": photo_id} for entry in content[entries]]}
