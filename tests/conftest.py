from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, is_hypothesis_test, settings

from builder.web import work
from rules import store
from tests.player import Player
from tests.seeds import SEED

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
    """Marks the tests that `make test-fresh` and `make test-postgres` run."""
    for item in items:
        if is_hypothesis_test(item.function):
            item.add_marker(pytest.mark.seeded)
        if "db" in item.fixturenames and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.django_db)


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def processor(monkeypatch):
    """Work takes no time unless a test adds to `seconds`, so a slow machine changes no answer and no query count."""
    clock = SimpleNamespace(seconds=0, thread_time=lambda: clock.seconds)
    monkeypatch.setattr(work, "time", clock)
    return clock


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
