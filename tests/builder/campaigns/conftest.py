import pytest

from tests.campaigns import Campaign, maquis


@pytest.fixture
def campaign(player):
    return Campaign(player, maquis())
