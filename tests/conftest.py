import pytest
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, is_hypothesis_test, settings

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
