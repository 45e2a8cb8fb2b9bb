import random

import pytest

from rules.edits import Refused
from rules.play.tracker import Move, PastTap
from tests.armies import army
from tests.lists import kampfgruppe, warband
from tests.tabletop import Tabletop

SOVIETS, GERMANS = army("ussr", "ru-volga ru-hmg-group"), army("germany", "ge-pzgr-1 ge-1-pzgr")
SMOKERS = warband("germany", "schuetze smoke-grenade", "schuetze rifle")


class TwoPhones:
    def __init__(self, trackers):
        self.trackers, self.states, self.taps = trackers, [{}, {}], [[], []]

    def tap(self, side, move, turn):
        tracker, was = self.trackers[side], self.states[side]
        if move == "undo":
            state = tracker.after_undo(was, self.taps[side].pop())
        else:
            state = tracker.after(was, Move.parse(move), turn)
            before = {dial: was.get(dial) for dial in {*was, *state} if was.get(dial) != state.get(dial)}
            self.taps[side].append(PastTap(move, turn, before))
        self.states[side] = state
        self.states[1 - side] = self.trackers[1 - side].after_theirs(self.states[1 - side], tracker, state)

    def view(self, side):
        return self.trackers[side].view(self.trackers[side].position(self.states[side]), follower=False)

    def result(self, side):
        return self.trackers[side].result(self.trackers[side].position(self.states[side]))


def trackers_of(*lists):
    sides = zip(lists, "01", ("us", "them"), strict=True)
    return [Tabletop(content, side=side, initiative=first, points="200").tracker for content, side, first in sides]


def uncontested_moves(tracker, side):
    """Each side has its own kind of objective, and only the first sets the initiative or gives up."""
    if hasattr(tracker, "platoons"):
        losses = [f"{dial}:by:-1" for platoon in tracker.platoons for dial in platoon.units]
        objective = ("us.primary", "us.secondary")[side]
        scores = [f"{objective}:by:1", f"{objective}:by:-1", "us.points:by:9", "us.points:by:14", "us.points:by:-5"]
        return [*losses, *scores * 2, *([] if side else ["initiative:to:0", "initiative:to:1", "over:to:1"])]
    spent = [dial for man in tracker.fighters.values() for dial in (man.wounds, *(one.dial for one in man.supplies))]
    return [*(f"{dial}:by:{step}" for dial in spent for step in (-1, 1)), *([] if side else ["fled:to:1"])]


def play_on_a_good_link(game, dice):
    """Returns each phone's taps. A phone may not yet show a turn that the other has moved on to."""
    made, shown = [[], []], [1, 1]
    for _ in range(50):
        side = dice.randrange(2)
        if dice.random() < 0.5:
            shown[side] = game.view(side).turn.value
        move = dice.choice(uncontested_moves(game.trackers[side], side))
        move = dice.choices([move, f"turn:to:{shown[side] + 1}", "undo"], [7, 2, bool(game.taps[side])])[0]
        try:
            game.tap(side, move, shown[side])
        except Refused:
            continue
        made[side].append((move, shown[side]))
        if move == "undo" or move.startswith("turn"):
            shown[side] = game.view(side).turn.value
    return made


@pytest.mark.seeded
@pytest.mark.parametrize("lists", [(SOVIETS, GERMANS), (SMOKERS, kampfgruppe())], ids=["armies", "warbands"])
def test_the_order_in_which_two_phones_are_heard_changes_nothing(lists):
    trackers, dice, ended = trackers_of(*lists), random.Random(24), []
    for _game in range(20):
        made = play_on_a_good_link(expected := TwoPhones(trackers), dice)
        ended.append(bool(expected.result(0)))
        order = [side for side, taps in enumerate(made) for _tap in taps]
        for arrivals in (order, order[::-1], dice.sample(order, len(order))):
            game, waiting = TwoPhones(trackers), [iter(taps) for taps in made]
            for side in arrivals:
                game.tap(side, *next(waiting[side]))
            for side in (0, 1):
                assert (game.view(side), game.result(side)) == (expected.view(side), expected.result(side))
    assert set(ended) == {True, False}


def test_late_smoke_began_in_the_turn_in_which_it_was_tapped():
    game = TwoPhones(trackers_of(SMOKERS, kampfgruppe()))
    (grenade,) = game.trackers[0].timers.clouds
    game.tap(1, "turn:to:2", 1)
    game.tap(0, f"{grenade}:by:-1", 1)
    assert [timer.until for timer in game.view(0).timers] == ["ends with this turn"]
    game.tap(1, "turn:to:3", 2)
    assert game.view(0).timers == ()
