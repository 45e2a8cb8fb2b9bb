"""Real exports, damaged at random, sent to the readers. `FUZZ_ROUNDS` makes it a long run."""

import os
import random
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.armies import official
from tests.builder.exchange.test_importing import SCRAPS
from tests.builder.exchange.test_round_trips import read
from tests.lists import fifteen
from tests.seeds import SEED

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "10"))
PIECES = [scrap.encode(errors="surrogatepass") for scrap in SCRAPS] + [b"\0", b"\xff", b"\xef\xbb\xbf", b"9" * 5000]


def damaged(raw, dice):
    for _ in range(dice.randint(1, 6)):
        start, elsewhere = dice.randrange(len(raw) + 1), dice.randrange(len(raw) + 1)
        end = start + dice.choice([0, 1, 4, 40, 400])
        patch = dice.choice(
            [b"", dice.choice(PIECES), dice.randbytes(2), raw[elsewhere : elsewhere + 60], raw[start:end] * 9]
        )
        raw = raw[:start] + patch + raw[end:]
    return raw


@pytest.mark.seeded
@pytest.mark.parametrize("file", ["list.txt", "list.csv", "list.md", "list.json"])
@pytest.mark.parametrize("content", [fifteen(), official(650)], ids=["warband", "army"])
def test_a_damaged_file_is_read_or_refused(player, settings, content, file):
    settings.RATE_LIMITS, dice, token = {}, random.Random(f"{SEED}{file}"), player.own(content)
    originals = [player.get(f"/l/{token}/{file}", {"lang": language}).content for language in ("en", "fr")]
    statuses = Counter()
    # Any damage breaks most JSON, so the undamaged files go too.
    for raw in originals + [damaged(dice.choice(originals), dice) for _ in range(ROUNDS)]:
        statuses[player.post("/import/", {"file": SimpleUploadedFile(file, raw)}).status_code] += 1
    assert set(statuses) <= {200, 400}
    assert statuses[200] >= len(originals) + (0 if file == "list.json" else ROUNDS // 10)
    for raw in originals:
        assert len(read(raw).document.entries) == len(content.get("members") or content["tiles"])
