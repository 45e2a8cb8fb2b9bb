import gc
from collections import defaultdict

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, is_hypothesis_test, settings

from rules import store
from tests.player import Player
from tests.seeds import SEED, sample
from tests.serving import serving

settings.register_profile(
    "seeded",
    derandomize=not SEED,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps a sample of each `sampled` test's cases, and marks the tests that `make test-fresh` runs."""
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sampled"):
            cases[item.function].append(item)
        # The seed also picks the pages whose contrast a browser test measures.
        if item.get_closest_marker("sampled") or is_hypothesis_test(item.function) or "open_tab" in item.fixturenames:
            item.add_marker(pytest.mark.seeded)
    left_out = set()
    for function, all_cases in cases.items():
        (count,) = all_cases[0].get_closest_marker("sampled").args
        left_out |= set(all_cases) - set(sample(all_cases, count, function.__name__))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    # All that is imported lives for good. As in the server, the collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def site():
    """The address of a real server with the default settings, which tests share."""
    with serving() as address:
        yield address


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture
def player(db):
    return Player(Client())


@pytest.fixture
def stranger(db):
    return Player(Client())


@pytest.fixture
def started(db):
    """As a server is once it has started: every game's catalogue is read."""
    store.catalogue_version()


@pytest.fixture
def django_assert_max_num_queries(started, django_assert_max_num_queries):
    """A count is of a running server, whichever tests ran before."""
    return django_assert_max_num_queries


@pytest.fixture
def django_assert_num_queries(started, django_assert_num_queries):
    return django_assert_num_queries
