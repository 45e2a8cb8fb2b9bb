import pytest

from rules import store
from rules.games import typed
from rules.warband.campaign.report import list_boxes
from rules.warband.campaign.tables import Tables
from rules.warband.force import Force
from rules.warband.game import WARBAND
from tests.lists import member, warband


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("thresholds", "counted_from", "now", "expected"),
    [
        ((5,), 8, 11, "oon.|."),
        ((5,), 8, 13, "oonn|n"),
        ((5,), 8, 14, "oonn|nn...|."),
        ((2, 9, 12), 9, 11, "on|."),
        ((2, 9), 9, 12, "nn"),
        (None, None, 12, "nn"),
        ((5,), 8, 9999, ""),
    ],
)
def test_boxes_run_from_the_last_advance_to_the_next(thresholds, counted_from, now, expected):
    """He went in with 10. A box is old, new or empty, and follows a bar if it earns an advance."""
    band = typed(warband("germany", member("leutnant*", record={"experience": 10, "counted_from": counted_from})))
    (man,) = Force(band, store.current(WARBAND)).fighters
    boxes = list_boxes(man, now, thresholds and Tables(id="club", hero_advances=thresholds))
    signs = {"old": "o", "new": "n", "empty": "."}
    assert "".join("|" * box.earns_advance + signs[box.state] for box in boxes) == expected
