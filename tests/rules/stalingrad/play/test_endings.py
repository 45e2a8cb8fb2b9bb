"""Every ending of every scenario and set-up, with one army and with two."""

import pytest

from rules.edits import Refused
from rules.games import GAMES
from rules.play.tracker import Move, PastTap
from tests.armies import army, tile
from tests.lists import loaded, sheet
from tests.tabletop import Tabletop

# Eight units.
SOVIETS = army("ussr", "ru-volga ru-hmg-group", extras=[{"unit": "DP 28"}])
GERMANS = army("germany", "ge-pzgr-1")
GAME = GAMES[SOVIETS["game"]]
CATALOGUE = GAME.read_fixtures()
BATTLES = [*(f"scenario-{row.id}" for row in CATALOGUE.scenarios), *(row.id for row in CATALOGUE.set_ups)]


class TwoArmies:
    """The Soviets are side 0, and the Germans attack wherever the players choose."""

    def __init__(self, battle, first=SOVIETS, **agreed):
        named = {"scenario": battle[9:]} if battle.startswith("scenario-") else {"set_up": battle}
        sheets = sheet(first), sheet(GERMANS)
        terms = [GAME.tracker.shared_terms(sheets[0], {"attacker": "1", **named, **agreed}, side) for side in (0, 1)]
        self.trackers = [GAME.tracker.build(*pair) for pair in zip(sheets, terms, strict=True)]
        self.states, self.taps = [{}, {}], [[], []]

    def store(self, side, state):
        self.states[side] = state
        self.states[1 - side] = self.trackers[1 - side].after_theirs(self.states[1 - side], self.trackers[side], state)

    def tap(self, *moves, side=0, turn=None):
        tracker = self.trackers[side]
        for text in moves:
            was, move = tracker.position(self.states[side]).state, Move.parse(text)
            played = tracker.find_turn(was, move, turn)
            state = tracker.after(was, move, played)
            before = {dial: was.get(dial) for dial in {*was, *state} if was.get(dial) != state.get(dial)}
            self.taps[side].append(PastTap(text, played, before))
            self.store(side, state)
        return self.view()

    def undo(self, side=0):
        self.store(side, self.trackers[side].after_undo(self.states[side], self.taps[side].pop()))
        return self.view()

    def view(self, side=0):
        return self.trackers[side].view(self.trackers[side].position(self.states[side]), follower=False)

    def scores(self, side=0):
        result = self.trackers[side].result(self.trackers[side].position(self.states[side]))
        return result and (result.ours, result.theirs)

    def wipe_out(self, side, turn=None):
        return self.tap(*(f"{dial}:to:0" for dial in self.trackers[side].unit_dials), side=side, turn=turn)


def headline(view):
    return view.verdict.headline if view.verdict else ""


def end(turn):
    return f"turn:to:{turn} over:to:1"


def taken_first(battle, turns):
    return [
        (battle, 1, "turn:to:3 place1:to:1 turn:to:4", "Victory", 3),
        (battle, 1, f"turn:to:{turns} place1:to:2 over:to:1", "Defeat", turns),
        (battle, 1, "place1:to:1 turn:to:2 turn:to:3", "Victory", 2),
        (battle, 1, f"place1:to:1 turn:to:2 place1:to:0 {end(turns)}", "Drawn battle", turns),
    ]


def besieged(battle):
    return [
        (battle, 1, "turn:to:3 place1:to:2 turn:to:4", "Defeat", 3),
        (battle, 1, f"place1:to:1 {end(8)}", "Victory", 8),
    ]


# The battle, its round, the Soviets' taps, what their board says after the last, and the deciding turn.
ENDINGS = [
    *taken_first("scenario-1", 6),
    *taken_first("scenario-2", 6),
    ("scenario-3", 1, "turn:to:4 deed1:to:1", "Victory", 4),
    ("scenario-3", 1, "turn:to:2 setback:to:1", "Defeat", 2),
    ("scenario-3", 1, end(6), "Defeat", 6),
    ("scenario-4", 1, f"place1:to:2 turn:to:5 place1:to:1 {end(6)}", "Victory", 6),
    ("scenario-4", 1, f"place1:to:2 {end(6)}", "Defeat", 6),
    ("scenario-4", 1, "place1:to:2 turn:to:6 place1:to:0 over:to:1", "Drawn battle", 6),
    ("scenario-5", 1, "place1:to:1 turn:to:4 place3:to:1 turn:to:5", "Victory", 4),
    ("scenario-5", 1, "place1:to:1 place2:to:2 turn:to:8 place3:to:2 over:to:1", "Defeat", 8),
    ("scenario-5", 1, f"place1:to:1 {end(8)}", "Drawn battle", 8),
    ("scenario-6", 1, "turn:to:5 deed1:to:1", "Defeat", 5),
    ("scenario-6", 1, "deed1:to:1 turn:to:2", "Defeat", 2),
    ("scenario-6", 1, end(6), "Victory", 6),
    ("scenario-7", 1, f"place4:to:1 {end(8)}", "Victory", 8),
    ("scenario-7", 1, f"place1:to:2 place2:to:2 place3:to:1 {end(8)}", "Defeat", 8),
    ("scenario-7", 1, f"place1:to:2 place2:to:2 place3:to:1 place4:to:1 {end(8)}", "Drawn battle", 8),
    ("scenario-8", 1, "place1:to:1 turn:to:6 turn:to:7", "Round won", 6),
    ("scenario-8", 1, "turn:to:9 place1:to:2 turn:to:10", "Round lost", 9),
    ("scenario-8", 2, f"place1:to:2 {end(6)}", "Round lost", 6),
    ("scenario-8", 2, f"place1:to:1 {end(6)}", "Victory", 6),
    ("scenario-8", 2, end(6), "Victory", 6),
    ("scenario-8", 3, f"place1:to:2 {end(6)}", "Defeat", 6),
    ("scenario-8", 3, f"place1:to:1 {end(6)}", "Victory", 6),
    ("scenario-8", 3, end(6), "Victory", 6),
    ("clash", 1, "us.points:to:35 turn:to:5", "Victory", 4),
    ("clash", 1, "turn:to:5 us.points:to:40 turn:to:7", "Victory", 6),
    ("clash", 1, f"us.points:to:1 {end(8)}", "Victory", 8),
    ("clash", 1, f"t1.u0:to:0 t1.u1:to:0 t1.u2:to:0 {end(8)}", "Defeat", 8),
    ("clash", 1, end(8), "Drawn battle", 8),
    *besieged("attack-defence"),
    *besieged("breakthrough"),
    ("destruction", 1, "turn:to:3 deed2:to:1 turn:to:5 deed1:to:1", "Defeat", 5),
    ("destruction", 1, f"deed1:to:1 {end(8)}", "Victory", 8),
    ("ambush", 1, end(8), "Major defeat", 8),
    ("ambush", 1, f"escaped:to:1 {end(8)}", "Minor defeat", 8),
    ("ambush", 1, f"escaped:to:2 {end(8)}", "Drawn battle", 8),
    ("ambush", 1, f"escaped:to:3 {end(8)}", "Minor victory", 8),
    ("ambush", 1, f"escaped:to:4 {end(8)}", "Minor victory", 8),
    ("ambush", 1, f"escaped:to:5 {end(8)}", "Major victory", 8),
    ("ambush", 1, "turn:to:4 escaped:to:7 x1:to:0", "Major victory", 4),
]
OPPOSITES = [("Victory", "Defeat"), ("Round won", "Round lost"), ("Drawn battle", "Drawn battle")]
OPPOSITES += [(f"{extent} victory", f"{extent} defeat") for extent in ("Minor", "Major")]
OPPOSITE = dict(OPPOSITES) | {other: one for one, other in OPPOSITES}


def test_the_endings_cover_every_battle():
    assert {row[0] for row in ENDINGS} == set(BATTLES)
    assert sum(unit.value for platoon in Tabletop(SOVIETS).view().platoons for unit in platoon.units) == 8


@pytest.mark.parametrize(("battle", "round_number", "moves", "expected", "turn"), ENDINGS)
def test_each_ending_comes_with_its_last_tap_and_goes_with_its_undo(battle, round_number, moves, expected, turn):
    soviets, (*earlier, last) = SOVIETS | {"round": round_number}, moves.split()
    pair = TwoArmies(battle, soviets)
    for game in (Tabletop(soviets, battle=battle, attacker="them"), pair):
        assert [headline(game.tap(move)) for move in earlier] == [""] * len(earlier)
        view = game.tap(last)
        assert (headline(view), f"after turn {turn}" in view.alerts[0]) == (expected, True)
        assert bool(view.scores) == (battle == "clash")
    assert pair.trackers[0].describe_progress(pair.trackers[0].position(pair.states[0])) == view.alerts[0]
    assert headline(pair.view(1)) == OPPOSITE[expected]
    ours, theirs = pair.scores()
    assert (ours > theirs, pair.scores(1)) == (view.verdict.won, (theirs, ours))
    assert (headline(pair.undo()), headline(pair.view(1)), pair.scores()) == ("", "", None)


@pytest.mark.parametrize("battle", BATTLES)
@pytest.mark.parametrize("side", [0, 1])
def test_an_army_with_no_unit_left_has_lost_whatever_its_points_but_not_on_turn_1(battle, side):
    game = TwoArmies(battle)
    game.tap("us.points:to:99", side=side)
    assert (headline(game.wipe_out(side)), game.scores()) == ("", None)
    assert (game.tap("over:to:1").verdict.lines, game.scores()) == (("Nobody wins on turn 1.",), (0, 0))
    game.tap("over:to:0", "turn:to:2")
    lost, won = game.scores(side)
    assert (lost, won > 0, game.view(1 - side).verdict.won, game.view(side).verdict.won) == (0, True, True, False)
    assert game.scores(1 - side) == (won, 0)


@pytest.mark.parametrize("battle", BATTLES)
def test_with_one_army_the_player_says_what_became_of_the_other(battle):
    for move, won in (("destroyed:to:1", True), ("concedes1:to:1", True), ("concedes0:to:1", False)):
        game = Tabletop(SOVIETS, battle=battle)
        assert game.tap(move).alerts == ("Nobody wins on turn 1.",)
        assert game.tap("turn:to:2").verdict.won is won
    game = Tabletop(SOVIETS, battle=battle)
    game.tap("us.points:to:99", "turn:to:5", *(f"{dial}:to:0" for dial in game.tracker.unit_dials))
    assert headline(game.view()) == "Defeat"


@pytest.mark.parametrize(("turn", "expected"), [(2, "Victory"), (3, "Drawn battle"), (4, "Defeat")])
def test_of_two_destroyed_armies_the_first_has_lost(turn, expected):
    game = TwoArmies("clash")
    game.tap("turn:to:4")
    game.wipe_out(0, turn=3)
    assert headline(game.wipe_out(1, turn=turn)) == expected


def test_a_late_mark_counts_in_its_turn_and_a_correction_in_the_deciding_one():
    game = TwoArmies("scenario-2")
    game.tap("turn:to:5")
    game.tap("place1:to:1", turn=4)
    assert game.tap("place1:to:2", side=1, turn=3).alerts == ("Victory after turn 3: Germany.",)
    assert "after turn 4" in game.tap("place1:to:0").alerts[0]
    # The Germans' mark has been overwritten, so their undo has nothing to take back.
    assert "after turn 4" in game.undo(side=1).alerts[0]


def test_the_charges_are_not_laid_in_one_turn():
    game = TwoArmies("destruction")
    game.tap("turn:to:3", "deed1:to:1")
    with pytest.raises(Refused, match="Only one"):
        game.tap("deed2:to:1", side=1)


def test_the_defender_brings_out_only_the_units_that_he_has():
    game = TwoArmies("ambush")
    with pytest.raises(Refused, match="Only your opponent"):
        game.tap("escaped:by:1", side=1)
    with pytest.raises(Refused, match="more units than he has"):
        game.tap("x1:to:0", "escaped:to:8")
    alone = Tabletop(GERMANS, battle="ambush")
    view = alone.tap("troops:to:10", "turn:to:3", "escaped:to:3", "destroyed:to:1")
    assert (headline(view), view.verdict.lines) == ("Minor defeat", ("Units brought out: 3 of 10.",))


@pytest.mark.parametrize(
    ("number", "turns", "cards", "initiative"),
    [(1, 6, 2, None), (2, 6, 3, None), (3, 6, 3, 0), (4, 6, 4, None), (5, 8, 4, 1), (6, 6, 4, 1), (7, 8, 4, None)],
)
@pytest.mark.parametrize("drawn", [0, 1])
def test_a_scenario_loads_its_terms(number, turns, cards, initiative, drawn):
    game = TwoArmies(f"scenario-{number}", initiative=str(drawn))
    holder = drawn if initiative is None else initiative
    assert [game.view(side).initiative.value for side in (holder, 1 - holder)] == [1, 0]
    assert (game.view().turn.most, f"Cards in hand: {cards}." in game.view().notices[0].text) == (turns, True)


@pytest.mark.parametrize(("battle", "turn"), [("scenario-5", 2), ("scenario-6", 3)])
def test_reinforcements_are_announced_on_their_turn(battle, turn):
    game = Tabletop(army("ussr", "ru-volga", tile("ru-siberian", reinforcement=True)), battle=battle)
    views = {number: game.tap(f"turn:to:{number}") for number in range(1, 7)}
    told = {number: one.text for number, view in views.items() for one in view.notices if one.title == "Reinforcements"}
    assert list(told) == [turn]
    assert views[1].platoons[1].name in told[turn]
    assert [platoon.owner for platoon in views[1].platoons] == ["", f"Reinforcements, turn {turn}"]


def test_a_special_rule_is_shown_until_it_is_met():
    game = TwoArmies("scenario-7")
    (notice,) = game.tap("turn:to:3").notices
    assert "Neither T-34" in notice.text
    game.tap(f"{notice.until.id}:to:1", "turn:to:4")
    assert game.view(1).notices == ()


def test_a_game_on_a_catalogue_with_no_objectives_keeps_its_points():
    scenarios = [row.model_copy(update={"objective": None}) for row in CATALOGUE.scenarios]
    earlier = GAME.sheet(loaded(SOVIETS)[1], CATALOGUE.with_rows(objectives=(), scenarios=scenarios))
    tracker = GAME.tracker.build(earlier, {"battle": "scenario-8", "points": "250", "initiative": "us"})
    view = tracker.view(tracker.position({"turn": 4, "us.points": 7}), follower=False)
    assert (view.tally, view.turn.most, view.goal) == ("Turn 4 · 7–0 VP", 6, None)


REINFORCED = army(
    "ussr", "ru-volga", tile("ru-siberian ru-at-rifle-group ru-siberian-support ru-ammo", reinforcement=True)
)


@pytest.mark.parametrize(("battle", "arrival"), [("scenario-5", 2), ("scenario-6", 3)])
def test_reinforcements_bring_nothing_before_they_arrive(battle, arrival):
    alone, whole = (Tabletop(one).view().orders for one in (army("ussr", "ru-volga"), REINFORCED))
    assert alone != whole
    for game in (Tabletop(REINFORCED, battle=battle), TwoArmies(battle, REINFORCED)):
        platoon = game.view().platoons[1]
        moves = [f"{platoon.units[1].id}:by:-1", f"{platoon.pieces[-1].markers.id}:by:-1"]
        for turn in range(1, arrival):
            assert game.tap(f"turn:to:{turn}").orders == alone
            for move in moves:
                with pytest.raises(Refused, match=f"only arrive on turn {arrival}"):
                    game.tap(move)
        assert game.tap(f"turn:to:{arrival}", *moves).orders == alone
        assert game.tap(f"turn:to:{arrival + 1}").orders == whole


@pytest.mark.parametrize(("turn", "expected"), [(1, "Defeat"), (2, "Defeat"), (3, "")])
def test_reinforcements_save_an_army_only_once_they_have_arrived(turn, expected):
    for game in (Tabletop(REINFORCED, battle="scenario-6"), TwoArmies("scenario-6", REINFORCED)):
        game.tap(f"turn:to:{turn}", *(f"{unit.id}:to:0" for unit in game.view().platoons[0].units))
        assert headline(game.tap("turn:to:4")) == expected
