import os
import random
import re
from itertools import permutations

import pytest

from builder.reading import Reading
from rules.games import GAMES, typed
from tests.builder.exchange.styles import written
from tests.builder.exchange.test_round_trips import read
from tests.seeds import SEED

STYLES = int(os.environ.get("FUZZ_ROUNDS", "20"))
PRICE = re.compile(r"(?<=[(\[])[0-9]+(?=\))|[0-9]+(?= ?(?:pts|points))|(?<== )[0-9]+", re.IGNORECASE)
FACTIONS = [(game, faction.id) for game in GAMES.values() for faction in game.read_fixtures().factions]


def contents(reading):
    entries = [entry.model_dump() for entry in reading.document.entries]
    goods = ([*one.get("gear", ()), *one.get("skills", ()), *filter(None, one.get("slots", ()))] for one in entries)
    return [(one.get("profile") or one["tile"], sorted(own)) for one, own in zip(entries, goods, strict=True)]


@pytest.mark.sampled(4)
@pytest.mark.parametrize(("game", "faction"), FACTIONS, ids=lambda value: getattr(value, "slug", value))
def test_a_legal_list_in_any_style_is_read_rightly_or_carries_a_note(game, faction):
    dice, catalogue, noted = random.Random(f"{SEED} {game.id} {faction}"), game.read_fixtures(), []
    for leaning in list(game.leanings)[:3]:
        empty = typed({"format": 1, "game": game.id, "faction": faction, "budget": dice.choice([200, 250, 300])})
        reading = Reading(game.complete(empty, catalogue, dice.randrange(1000), leaning), catalogue)
        assert reading.sheet.result.legal
        for _style in range(STYLES):
            imported = read((text := written(reading, dice)).encode())
            back = imported.document
            if imported.notes:
                noted.append(f"{text}\n{imported.notes}")
            else:
                assert (contents(Reading(back, catalogue)), back.budget) == (contents(reading), empty.budget), text
    # A reader that put a note on everything would pass the rest.
    assert len(noted) <= STYLES * 3 // 10, "\n\n".join(noted[:4])


@pytest.mark.parametrize("count", ["3", "x3", "3x", "(3)", "three"])
def test_a_count_is_never_dropped_in_silence(count):
    orders = permutations([count, "Schütze", "rifle"])
    lines = (joint.join(order) for order in orders for joint in (" ", ",", ";", " - ", ": ", " | "))
    for line in lines:
        imported = read(f"Germany\nLeutnant: SMG\n{line}".encode())
        assert len(imported.document.members) == 4 or 3 in {remark.line for remark in imported.remarks}, line


def change_a_price(lines, dice):
    priced = [(place, found) for place, line in enumerate(lines) for found in PRICE.finditer(line) if place > 2]
    if not priced:
        return None
    place, found = dice.choice(priced)
    wrong = int(found[0]) + dice.choice([101, 203])
    lines[place] = f"{lines[place][: found.start()]}{wrong}{lines[place][found.end() :]}"
    return place


def double_a_word(lines, dice):
    place = dice.randrange(len(lines) // 2, len(lines))
    words = lines[place].split(" ")
    doubled = dice.choice([index for index, word in enumerate(words) if word.isalpha()] or [None])
    if doubled is None:
        return None
    lines[place] = " ".join([*words[: doubled + 1], *words[doubled:]])
    return place


def move_a_line(lines, dice):
    """Move the title or the total among the members. Moving their gear would make another list."""
    place = dice.randrange(len(lines) // 2, len(lines))
    movable = [index for index, line in enumerate(lines) if line.lower().startswith(("kestrel", "total", "budget"))]
    if not movable:
        return None
    lines.insert(place, lines.pop(dice.choice(movable)))
    return place


def add_a_title(lines, dice):
    lines.insert(0, dice.choice(["Sniper Alley", "Commando Kieffer", "Volga Boys", "The Medic's Men", "Red Guards"]))
    return 0


@pytest.mark.sampled(4)
@pytest.mark.parametrize(("game", "faction"), FACTIONS, ids=lambda value: getattr(value, "slug", value))
def test_a_damaged_list_is_read_rightly_or_has_a_note_on_that_line(game, faction):
    dice, catalogue, damaged = random.Random(f"{SEED} damage {game.id} {faction}"), game.read_fixtures(), 0
    empty = typed({"format": 1, "game": game.id, "faction": faction})
    reading = Reading(game.complete(empty, catalogue, dice.randrange(1000), next(iter(game.leanings))), catalogue)
    for damage in [change_a_price, double_a_word, move_a_line, add_a_title] * (STYLES // 2):
        lines = written(reading, dice).split("\n")
        before = read("\n".join(lines).encode())
        if before.notes or (place := damage(lines, dice)) is None:
            continue
        imported, damaged = read("\n".join(lines).encode()), damaged + 1
        # Gear is noted on its own line, or on that of its member.
        explanation = imported.glosses.get(place + 1)
        is_gear = explanation is not None and explanation.role == "gear"
        owners = [line for line, one in imported.glosses.items() if one.role == "entry" and line <= place]
        noted = {remark.line for remark in imported.remarks} & {place + 1, max(owners) if is_gear else 0}
        is_right = contents(Reading(imported.document, catalogue)) == contents(reading) and damage is not change_a_price
        assert noted or is_right, (damage.__name__, place + 1, "\n".join(lines), imported.notes)
    assert damaged >= STYLES
