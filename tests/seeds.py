"""Property tests and samples are seeded, so that a run can be repeated. `make test-fresh` gives them another seed."""

import os
import random

SEED = os.environ.get("TEST_SEED", "")


def sample(items, count, salt=""):
    """Picks `count` of the items by the seed, and keeps their order. Mark the test that calls this as `seeded`."""
    items = list(items)
    places = random.Random(f"{SEED}{salt}").sample(range(len(items)), min(count, len(items)))
    return [items[place] for place in sorted(places)]
