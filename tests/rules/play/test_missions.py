import random

import pytest
from django.utils import translation

from rules.edits import Refused
from rules.play.booklets import mission_cards
from rules.play.missions.cards import MISSIONS
from rules.play.missions.plan import MissionPlan, Player, dealt, fielded
from rules.play.missions.tracker import MissionTracker
from tests.armies import army
from tests.lists import kampfgruppe, sheet, warband
from tests.tabletop import PlannedTabletop


def tracker(*missions, players=3, band=None):
    """The band is the first player's."""
    seated = [Player(name=name) for name in ("Ada", "Bob", "Cy", "Dee")[:players]]
    seated[0] = seated[0].but(band=band and fielded(lambda: sheet(band)))
    return PlannedTabletop(MissionTracker, MissionPlan(players=seated, missions=missions))


def test_every_card_has_its_rule():
    assert list(mission_cards().chapters) == list(MISSIONS)


@pytest.mark.parametrize(
    ("mission", "players", "markers"),
    [
        ("capture", 3, "3 markers, one for each player."),
        ("crossing", 2, "No markers."),
        ("briefcases", 2, "1 briefcase."),
        ("briefcases", 4, "3 briefcases."),
        ("samples", 2, "9 markers: four worth 0, three worth 1 and two worth 2."),
        ("recovery", 2, "9 markers: 4 for each player, and 1 neutral."),
        ("recovery", 3, "9 markers: 3 for each player."),
        ("recovery", 4, "9 markers: 2 for each player, and 1 neutral."),
    ],
)
def test_the_markers_follow_the_number_of_players(mission, players, markers):
    assert tracker(mission, players=players).view().panels[0].markers == markers


def test_a_captured_marker_gives_three_points_once_and_never_to_its_owner():
    game = tracker("capture")
    assert game.tap("capture.2:to:1", "capture.3:to:1").totals == [6, 0, 0]
    assert game.tap("capture.3:to:2").totals == [3, 3, 0]
    with pytest.raises(Refused, match="only against his opponents"):
        game.tap("capture.1:to:1")


def test_a_crossing_gives_the_rank_entered():
    assert tracker("crossing").tap("crossing.2:by:3", "crossing.2:by:1", "crossing.3:by:2").totals == [0, 4, 2]


def test_each_briefcase_in_a_quarter_gives_two_points():
    game = tracker("briefcases")
    assert game.tap("briefcases.1:to:3", "briefcases.2:to:3").totals == [0, 0, 4]
    with pytest.raises(Refused, match="no counter"):
        game.tap("briefcases.3:to:1")


@pytest.mark.parametrize(("value", "stock"), [(0, 4), (1, 3), (2, 2)])
def test_samples_give_their_values_and_run_out(value, stock):
    game = tracker("samples")
    assert game.tap(f"samples.1.{value}:to:{stock - 1}", f"samples.2.{value}:by:1").totals[:2] == [
        value * (stock - 1),
        value,
    ]
    with pytest.raises(Refused, match=f"Only {stock} samples are worth {value}"):
        game.tap(f"samples.3.{value}:by:1")


def test_a_follower_learns_nothing_of_the_samples_values_until_the_end():
    poor, rich = tracker("samples", "capture"), tracker("samples", "capture")
    poor.tap("samples.2.0:to:2", "capture.2:to:1")
    rich.tap("samples.2.2:to:2", "capture.2:to:1")
    assert poor.view(follower=True) == rich.view(follower=True)
    rich.tap("over:to:1")
    assert rich.view(follower=True).tally == "Bob wins, with 4 VP"


@pytest.mark.parametrize(("players", "points"), [(2, [0, 1, 1, 1, 3]), (3, [0, 1, 1, 3]), (4, [0, 1, 3])])
def test_recovery_gives_three_points_for_all_and_one_for_some(players, points):
    game = tracker("recovery", players=players)
    assert [game.tap(f"recovery.1:to:{found}").totals[0] for found in range(len(points))] == points
    with pytest.raises(Refused):
        game.tap("recovery.1:by:1")


@pytest.mark.parametrize(
    ("destroyed", "points"),
    [
        ((50, 80, 20, 10), [1, 3, 0, 0]),
        ((80, 80, 20, 0), [3, 3, 0, 0]),
        ((80, 20, 20, 5), [3, 1, 1, 0]),
        ((10, 0, 0, 0), [3, 0, 0, 0]),
        ((0, 0, 0, 0), [0, 0, 0, 0]),
    ],
)
def test_destruction_rewards_the_first_two_totals(destroyed, points):
    moves = [f"destruction.{seat}:to:{cost}" for seat, cost in enumerate(destroyed, 1)]
    assert tracker("destruction", players=4).tap(*moves).totals == points


def test_destruction_totals_the_real_costs_of_a_warband():
    game = tracker("destruction", band=kampfgruppe())
    view = game.tap(*(f"destruction.1.{member}:to:2" for member in range(4)), "destruction.3:by:120")
    assert [score.record.text for score in view.panels[0].scores] == ["0 pts", "121 pts", "120 pts"]
    assert view.totals == [0, 3, 1]
    assert game.tap("destruction.1.3:to:3").totals == [0, 1, 3]
    with pytest.raises(Refused, match="only against his opponents"):
        game.tap("destruction.1.0:to:1")


def test_a_warband_is_kept_in_both_languages():
    band = warband("germany", "medic")
    (member,) = fielded(lambda: sheet(band)).members
    with translation.override("fr"):
        assert str(member.name) == f"1. {sheet(band).cards[0].title}" != member.name.en


@pytest.mark.parametrize(("content", "cause"), [(army("germany"), "is an army"), (warband("ussr"), "nobody to field")])
def test_only_a_warband_with_members_is_fielded(content, cause):
    with pytest.raises(Refused, match=cause):
        fielded(lambda: sheet(content))


def test_the_ranking_adds_the_missions_and_shares_a_place():
    view = tracker("capture", "crossing").tap("capture.1:to:3", "crossing.2:by:3", "crossing.1:by:1")
    assert [(one.place, one.name, one.points) for one in view.ranking] == [(1, "Bob", 3), (1, "Cy", 3), (3, "Ada", 1)]
    assert view.tally == "Tied, at 3 VP"


def test_a_draw_adds_other_cards_to_those_picked():
    hands = {dealt(["samples"], 2, random.Random(seed)) for seed in range(100)}
    assert all(len(hand) == 3 and "samples" in hand for hand in hands)
    assert {card for hand in hands for card in hand} == set(MISSIONS)
