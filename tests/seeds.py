"""Property tests are seeded, so that a run can be repeated. `make test-fresh` gives them another seed."""

import os

SEED = os.environ.get("TEST_SEED", "")
