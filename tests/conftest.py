import pytest
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.player import Player

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks every test that uses the database, so that `make test-postgres` finds it."""
    for item in items:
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
