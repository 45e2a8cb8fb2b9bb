from tests.lists import kampfgruppe
from tests.rules.play.test_shared import SMOKERS, TwoPhones
from tests.tabletop import Tabletop


def playing(mission):
    sides = zip((SMOKERS, kampfgruppe()), "01", strict=True)
    return TwoPhones([Tabletop(content, side=side, mission=mission).tracker for content, side in sides])


def points(game, side):
    return [score.points for score in game.view(side).mission.scores]


def test_two_phones_keep_one_score_sheet_and_end_on_its_points():
    game = playing("capture")
    game.tap(1, "capture.1:to:2", 1)
    assert points(game, 0) == points(game, 1) == [0, 3]
    assert game.result(0) is None
    game.tap(0, "over:to:1", 1)
    assert [(game.result(side).ours, game.result(side).theirs) for side in (0, 1)] == [(0, 3), (3, 0)]
    assert [game.view(side).ending.outcome for side in (0, 1)] == ["lost", "won"]
    game.tap(0, "undo", 1)
    assert (game.result(0), game.result(1)) == (None, None)


def test_a_band_that_flees_loses_whatever_the_missions_points():
    game = playing("capture")
    game.tap(1, "capture.1:to:2", 1)
    game.tap(1, "fled:to:1", 1)
    assert game.result(0).ours > game.result(0).theirs


def test_each_bands_losses_count_for_the_other_on_both_phones():
    game = playing("destruction")
    game.tap(0, f"{game.trackers[0].fighters[1].wounds}:to:0", 1)
    assert points(game, 0) == points(game, 1) == [0, 3]


def test_the_opponents_samples_are_secret_until_the_end():
    game = playing("samples")
    game.tap(1, "samples.2.2:by:1", 1)
    assert (points(game, 0), points(game, 1)) == ([0, None], [None, 2])
    game.tap(1, "over:to:1", 1)
    assert points(game, 0) == points(game, 1) == [0, 2]
