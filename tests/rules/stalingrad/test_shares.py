"""An ally is held to his own share by the pickers, the fixes and completion. A tournament's orders read as one."""

import pytest

from rules.games import typed
from rules.stalingrad.force import Force
from rules.stalingrad.game import STALINGRAD
from tests.armies import CATALOGUE, alliance, army, tile
from tests.rules.stalingrad.test_editing import sheet
from tests.rules.stalingrad.test_editor import offered, open_editor

# The first player has spent 160 of his 200, and the second 25.
FIRST = tile("ru-volga ru-hmg-group ru-mortar-group ru-veteran", player="p1")
ALLIES = alliance(FIRST, tile("ru-tania", player="p2"), budget=400)


def test_an_option_beyond_a_players_share_is_dear():
    panel = open_editor(ALLIES, "t1/slot/3").open_panel.panel
    assert panel.buyer == "Player 1 · 160/200"
    assert [offered(panel)[option].dear for option in ("ru-t60", "ru-fire-group")] == [False, True]


def test_a_tile_is_dear_only_to_the_player_who_cannot_pay_for_it():
    pickers = open_editor(ALLIES, "/recruit").pickers
    choices = [{offer.choice.key: offer.choice for group in one.groups for offer in group.offers} for one in pickers]
    assert [(his["ru-koulikov"].dear, his["ru-siberian"].dear) for his in choices] == [(False, True), (False, False)]


def test_pooled_points_leave_only_the_alliances_limit():
    panel = open_editor(ALLIES | {"options": ["pooled-points"]}, "t1/slot/3").open_panel.panel
    assert not offered(panel)["ru-fire-group"].dear


def test_fixes_spare_the_ally_who_keeps_to_his_share():
    document = typed(alliance(FIRST, tile("ru-siberian ru-flamer-group - ru-m1937", player="p2"), budget=250))
    result = STALINGRAD.check(document, CATALOGUE)
    fixes = {finding.code: found for finding, found in STALINGRAD.fixes(document, CATALOGUE, result)}
    assert fixes["over-budget"]
    assert all(document.tiles[-1] in fix.document.tiles for fix in fixes["over-budget"])


def test_a_misfit_is_swapped_for_what_its_player_can_afford():
    tiles = tile("ru-siberian - - - ru-flamer-group", player="p1"), tile("ru-tania", player="p2")
    players = [{"id": "p1", "faction": "ussr", "budget": 100}, {"id": "p2", "faction": "ussr"}]
    document = typed(alliance(*tiles, players=players))
    result = STALINGRAD.check(document, CATALOGUE)
    fixes = {finding.code: found for finding, found in STALINGRAD.fixes(document, CATALOGUE, result)}
    assert "ru-sharpshooters" in [fix.document.tiles[0].option_at(3) for fix in fixes["slot-band"]]


@pytest.mark.parametrize("options", [[], ["pooled-points"]])
def test_completion_serves_both_allies(options):
    content = alliance(budget=400, options=options)
    completed = Force(STALINGRAD.complete(typed(content), CATALOGUE, 1, "balanced"), CATALOGUE)
    assert completed.cost == 400
    assert all(150 <= ally.cost <= (ally.budget or 250) for ally in completed.allies.values())


@pytest.mark.parametrize(
    ("platoon", "waive", "texts"),
    [
        ("ru-volga ru-hmg-group", [], ["4/4", "1"]),
        ("ru-volga ru-hmg-group ru-mortar-group", [], ["5/4", "1"]),
        ("ru-volga ru-hmg-group ru-mortar-group", ["too-many-orders"], ["4", "1"]),
    ],
)
def test_a_tournaments_orders_are_shown_against_its_own_limit(platoon, waive, texts):
    content = army("ussr", platoon, "ru-field-command ru-battle-plan", options=["tournament"], waive=waive)
    head = sheet(typed(content)).heading
    assert [gauge.text for gauge in head.gauges[:2]] == texts
    assert any(gauge.over for gauge in head.gauges) != head.legal
