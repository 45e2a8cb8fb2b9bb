import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.edits import Refused
from tests.armies import army, official, tile
from tests.tabletop import Tabletop

GRENADIERS = army("germany", "ge-pzgr-1 ge-1-pzgr - ge-ammo", "ge-feldkommando")


def destroy(game, *names):
    units = {counter.label: counter.id for counter in game.view().platoons[0].units}
    return game.tap(*(f"{units[name]}:by:-1" for name in names))


def losses(view):
    return [piece.losses for piece in view.platoons[0].pieces]


def test_the_booklets_example_of_a_break():
    """The Fire Group is on the tile and on the option. It goes to the option, which breaks: an order and 5 VP."""
    game = Tabletop(GRENADIERS)
    before = destroy(game, "MG 34")
    assert (before.orders[0][1], before.scores[1].total) == (4, 0)
    after = destroy(game, "Fire Group")
    assert losses(after) == [0, 2, 0]
    assert [piece.broken for piece in after.platoons[0].pieces] == [False, True, False]
    assert (after.orders[0][1], after.scores[1].total) == (3, 5)


def test_a_broken_tile_keeps_its_options_and_a_side_with_no_order_is_warned():
    view = destroy(Tabletop(army("ussr", "ru-volga - - ru-grenade ru-t34")), "Lt. Youri", "Fire Team", "Fire Team")
    own, grenades, tank = view.platoons[0].pieces
    assert (own.broken, tank.broken, grenades.markers.value) == (True, False, 3)
    assert "No order is left" in view.alerts[0]
    assert "nobody wins on turn 1" in view.alerts[0]


@pytest.mark.parametrize(
    ("faction", "piece", "destroyed", "broken", "orders"),
    [
        ("ussr", "ru-volga", ["Lt. Youri"], False, 0),
        ("ussr", "ru-volga", ["Frontovik", "Fire Team", "Fire Team"], True, 1),
        ("germany", "ge-feldkommando", ["H. Hoth"], False, 0),
        ("germany", "ge-pzgr-1 ge-1-pzgr", ["Olt. Vollrath"], False, 1),
        ("germany", "ge-pzgr-3", ["Von Scheele"], False, 0),
    ],
)
def test_a_tiles_orders_go_with_its_officer_and_not_with_its_break(faction, piece, destroyed, broken, orders):
    view = destroy(Tabletop(army(faction, piece)), *destroyed)
    own = view.platoons[0].pieces[0]
    assert (own.broken, view.orders[0][1], bool(own.stars)) == (broken, orders, broken)


def test_a_unit_that_the_scenario_gives_takes_its_order_with_it():
    game = Tabletop(army("ussr", "ru-siberian", extras=[{"unit": "DP 28", "orders": 1}]))
    (gun,) = game.view().platoons[-1].units
    assert (gun.label, game.view().orders[0][1]) == ("DP 28 ★", 2)
    assert game.tap(f"{gun.id}:by:-1").orders[0][1] == 1


def test_the_tile_takes_a_loss_once_the_option_has_no_such_unit_and_gives_it_back_first():
    game = Tabletop(GRENADIERS)
    assert losses(destroy(game, "MG 34", "MG 34")) == [1, 1, 0]
    assert losses(game.tap("t1.u2:by:1")) == [0, 1, 0]


def test_the_player_chooses_among_options():
    game = Tabletop(army("ussr", "ru-volga ru-hmg-group ru-mortar-group"))
    view = destroy(game, "Fire Team")
    ((move, label),) = view.platoons[0].pieces[1].shifts
    assert (losses(view), label) == ([0, 1, 0], "Move Fire Team to Mortar Group")
    assert losses(game.tap(move)) == [0, 0, 1]
    with pytest.raises(Refused, match="cannot go"):
        game.tap(move)


def test_an_estimate_gives_way_to_the_printed_figure():
    game = Tabletop(GRENADIERS)
    worth = destroy(game, "MG 34", "Fire Group").platoons[0].pieces[1].worth
    view = game.tap(f"{worth.id}:by:1")
    assert "estimate" in worth.label
    assert (view.scores[1].total, view.platoons[0].pieces[1].worth.label) == (6, "VP to the enemy")


def test_a_piece_with_no_break_point_never_breaks():
    view = destroy(Tabletop(army("germany", "ge-feldkommando")), "H. Hoth")
    assert (view.scores[1].total, view.platoons[0].pieces[0].broken) == (0, False)
    assert "No unit is left" in view.alerts[0]


def test_losses_of_an_earlier_round_stay_and_score_nothing():
    game = Tabletop(army("germany", tile("ge-pzgr-1 ge-1-pzgr", lost={"ge-1-pzgr": {"Fire Group": 2}}), round=2))
    view = game.view()
    assert (losses(view), view.orders[0][1], view.scores[1].total) == ([0, 2], 2, 0)


def test_the_initiative_changes_sides_each_turn():
    game = Tabletop(GRENADIERS, initiative="them")
    assert [game.tap("turn:by:1").scores[0].initiative for _ in range(3)] == [True, False, True]


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [
        (35, 0, "Victory after turn 4: Germany."),
        (35, 36, "Victory after turn 4: Opponent."),
        (34, 0, "Victory after turn 8: Germany."),
        (40, 40, "A draw after turn 8."),
    ],
)
def test_a_free_battle_is_judged_after_turns_4_and_8(ours, theirs, verdict):
    game = Tabletop(GRENADIERS)
    assert game.tap(f"us.points:to:{ours}", f"them.points:to:{theirs}", *["turn:by:1"] * 3).alerts == ()
    assert game.tap(*["turn:by:1"] * 4, "over:to:1").alerts == (verdict,)


def test_objectives_win_after_turn_6_and_going_back_reopens_the_battle():
    game = Tabletop(GRENADIERS, points="150")
    view = game.tap("turn:to:5", "us.primary:by:1", "us.secondary:to:2", "us.points:by:10", "turn:by:1")
    assert (view.scores[0].total, view.alerts, view.judgement) == (30, (), "It takes 30 VP to win after turn 6.")
    assert game.tap("turn:by:1").alerts == ("Victory after turn 6: Germany.",)
    assert game.tap("turn:by:-1").alerts == ()


@given(st.data())
def test_no_moves_can_make_the_units_and_the_losses_disagree(data):
    game = Tabletop(official(650))
    whole = sum(unit.value for platoon in game.view().platoons for unit in platoon.units)
    moves = st.tuples(st.sampled_from(list(game.tracker.dials)), st.sampled_from(["by:-1", "by:1", "to:0", "to:2"]))
    for move in data.draw(st.lists(moves, min_size=30, max_size=60)):
        try:
            platoons = game.tap(":".join(move)).platoons
        except Refused:
            continue
        assert (
            sum(u.value for p in platoons for u in p.units) + sum(x.losses for p in platoons for x in p.pieces) == whole
        )


def test_the_verdict_follows_a_corrected_score():
    game = Tabletop(GRENADIERS)
    assert game.tap("us.points:to:35", "turn:to:5").alerts == ("Victory after turn 4: Germany.",)
    assert game.tap("them.points:to:36").alerts == ("Victory after turn 4: Opponent.",)
    assert game.tap("us.points:to:30", "them.points:to:31").alerts == ()
    assert game.tap("turn:to:8", "over:to:1").alerts == ("Victory after turn 8: Opponent.",)
    assert game.tap("us.points:by:1").alerts == ("A draw after turn 8.",)
    assert destroy(game, "MG 34", "Fire Group").alerts == ("Victory after turn 8: Opponent.",)
    assert game.tap("us.primary:by:1").alerts == ("Victory after turn 8: Germany.",)
    assert game.tap("over:to:0").alerts == ()


@pytest.mark.parametrize(("points", "primary", "secondary"), [(150, 1, 2), (250, 1, 3), (350, 2, 4), (500, 3, 6)])
def test_the_two_sides_share_the_objectives_on_the_table(points, primary, secondary):
    for kind, count in (("primary", primary), ("secondary", secondary)):
        game = Tabletop(GRENADIERS, points=str(points))
        game.tap(f"us.{kind}:to:{count - 1}", f"them.{kind}:by:1")
        for side in ("us", "them"):
            with pytest.raises(Refused, match=f"only {count}"):
                game.tap(f"{side}.{kind}:by:1")


def test_a_game_stored_with_too_many_objectives_and_a_wrong_winner_can_be_put_right():
    game = Tabletop(GRENADIERS, points="250")
    game.state = {"us.primary": 3, "turn": 5, "judged": 4, "winner": 2}
    assert game.view().alerts == ("Victory after turn 4: Germany.",)
    assert game.tap("us.primary:by:-1", "us.primary:by:-1").scores[0].total == 15
