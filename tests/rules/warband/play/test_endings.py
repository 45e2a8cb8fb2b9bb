import pytest

from rules.edits import Refused
from tests.lists import kampfgruppe, warband
from tests.tabletop import Tabletop

WIPE_OUT = [f"m{number}.wounds:to:0" for number in range(1, 5)]


@pytest.mark.parametrize(
    ("mission", "taps", "outcome", "verdict"),
    [
        ("", WIPE_OUT, "lost", "Defeat"),
        ("", ["fled:to:1"], "lost", "Defeat"),
        ("", ["routed:to:1"], "won", "Victory"),
        ("", ["fled:to:1", "enemy.beaten:to:1"], "won", "Victory"),
        ("", [*WIPE_OUT, "enemy.beaten:to:1"], "drawn", "Draw"),
        ("", ["over:to:1"], "", "The game is over"),
        ("capture", ["over:to:1"], "drawn", "Draw"),
        ("capture", ["capture.2:to:1", "over:to:1"], "won", "Victory"),
        ("capture", ["capture.2:to:1", *WIPE_OUT, "over:to:1"], "lost", "Defeat"),
        # The fourth man costs 12 + 6 + 1 + 2.
        ("destruction", ["m4.wounds:to:0", "destruction.1:by:20", "over:to:1"], "lost", "Defeat"),
        ("destruction", ["m4.wounds:to:0", "destruction.1:by:22", "over:to:1"], "won", "Victory"),
    ],
)
def test_the_board_and_the_campaign_get_the_same_ending(mission, taps, outcome, verdict):
    game = Tabletop(kampfgruppe(), mission=mission)
    assert game.view().ending is None
    assert game.tap(*taps).ending.verdict == verdict
    assert (game.casualties().outcome, game.casualties().wiped_out) == (outcome, WIPE_OUT[0] in taps)


def test_nobody_flees_from_a_band_that_is_wiped_out():
    with pytest.raises(Refused, match="out of action"):
        Tabletop(kampfgruppe()).tap(*WIPE_OUT, "routed:to:1")


def test_a_mass_attack_spares_the_test_to_flee_while_it_runs():
    game = Tabletop(warband("ussr", "commissar*", *["red-guard"] * 3))
    view = game.tap("m1.attack:to:1", "m3.wounds:to:0", "m4.wounds:to:0", "turn:to:3")
    assert view.alerts == ("No test to flee during the mass attack, to the end of turn 3.",)
    assert view.flee_from is None
    assert game.tap("turn:to:4").alerts == ("Test to flee, on Pluck 5 (Commissar #1).",)


@pytest.mark.parametrize("silenced", ["m2.wounds:to:0", "m2.s1.playing:to:0", "m2.s1:by:1"])
def test_the_piper_adds_one_from_his_call_until_he_stops(silenced):
    game = Tabletop(warband("britain", "lieutenant*", "piper", "commando", "commando"))
    plain = ("Test to flee, on Pluck 4 (Lieutenant #1).",)
    assert game.tap("m3.wounds:to:0", "m4.wounds:to:0").alerts == plain
    view = game.tap("m2.s1:by:-1")
    assert view.alerts == ("Test to flee, on Pluck 5 (Lieutenant #1). That includes the piper’s +1.",)
    assert [timer.counter.id for timer in view.timers] == ["m2.s1.playing"]
    assert game.tap(silenced).alerts == plain


def test_the_alert_recalls_the_testers_true_grit():
    (alert,) = Tabletop(warband("germany", "leutnant*", "schuetze")).tap("m2.wounds:to:0").alerts
    assert "True Grit: Re-rolls" in alert
