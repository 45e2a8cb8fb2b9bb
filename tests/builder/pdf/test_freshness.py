"""What the cache gives is what would be made now."""

import pytest
from django.core.cache import caches

from builder.models import Line
from builder.pdf import printing
from builder.pdf.queue import QUEUE
from rules.warband.edits import Recruit
from tests.campaigns import Campaign, maquis


@pytest.fixture
def fresh(player, monkeypatch):
    monkeypatch.setattr(printing.POOL, "print", lambda html, attached: f"%PDF{html}{attached}".encode())

    def checked(token):
        served = player.pdf(token)
        caches["pdf"].clear()
        assert served == player.pdf(token)
        return served

    return checked


def test_a_band_that_is_back_where_it_was_prints_with_its_new_ledger(player, fresh):
    campaign = Campaign(player, maquis())
    campaign.edit(Recruit("ffi"))
    seen = {fresh(campaign.token)}
    for _ in range(2):
        campaign.step("adjust", amount=-10, reason="A fine")
        campaign.step("adjust", amount=10, reason="Paid back")
        seen.add(fresh(campaign.token))
    campaign.edit("undo")
    campaign.edit("redo")
    fresh(campaign.token)
    assert len(seen) == 3


def test_a_pdf_that_waited_shows_the_ledger_as_it_was_asked_for(player, fresh, monkeypatch):
    token, turn = Campaign(player, maquis()).token, QUEUE.turn
    monkeypatch.setattr(QUEUE, "turn", lambda key, **options: Line.objects.update(en="Later") and turn(key, **options))
    assert b"Later" not in player.pdf(token)
    assert b"Later" in fresh(token)
