import os
import random

import pytest

from builder.reading import Reading
from rules.games import GAMES, typed
from tests.builder.exchange.styles import written
from tests.builder.exchange.test_round_trips import read
from tests.seeds import SEED

STYLES = int(os.environ.get("FUZZ_ROUNDS", "20"))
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
