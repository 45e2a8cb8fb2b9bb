import pytest

from rules.edits import Refused
from rules.play.booklets import rally_modules
from rules.play.rally.board import Board
from rules.play.rally.module import RallyPlan
from rules.play.rally.tracker import MODULES, RallyTracker, faults
from tests.rallies import BOARD
from tests.tabletop import PlannedTabletop

START = "turn:by:1"


def plan(*modules, players=("Ada", "Bob"), board=BOARD, **fields):
    return RallyPlan(players=players, modules=modules, board=board, **fields)


class Rally(PlannedTabletop):
    def __init__(self, *modules, **fields):
        super().__init__(RallyTracker, plan(*modules, **fields))

    @property
    def purse(self):
        return self.view().crews[0].purse

    def first(self, part):
        """Of the first player."""
        return self.view().crews[0].parts[part]

    def gauges(self):
        return tuple(gauge.value for gauge in self.first("paddock").gauges)

    def refuses(self, move, cause):
        with pytest.raises(Refused, match=cause):
            self.tap(move)


def test_every_module_has_its_summary():
    assert list(rally_modules().chapters) == list(MODULES)


def test_a_purse_takes_and_pays_but_never_owes():
    rally = Rally("postal")
    rally.tap("p1.earn:to:70", "p1.earn:to:70", "p1.pay:to:300")
    assert [crew.purse for crew in rally.view().crews] == [40, 200]
    rally.refuses("p1.pay:to:41", r"costs 41\sF, and the purse holds only 40\sF")


@pytest.mark.parametrize(("levels", "purse"), [(0, 350), (1, 250), (2, 150), (-1, 450)])
def test_a_free_build_has_150_more_and_pays_100_a_level(levels, purse):
    rally = Rally("paddock", free_build=True)
    rally.tap(f"p1.gauge1:by:{levels}")
    assert (rally.gauges(), rally.purse) == ((6 + levels, 5, 5), purse)


def test_a_gauge_is_held_by_its_range_and_by_the_purse():
    rally = Rally("paddock", free_build=True)
    rally.refuses("p1.gauge1:by:3", "from 5 to 8")
    rally.refuses("p1.gauge1:by:-2", "from 5 to 8")
    rally.tap("p1.gauge1:by:2")
    rally.refuses("p1.gauge2:by:2", "purse holds only 150")


@pytest.mark.parametrize(
    ("preset", "gauges"), list(enumerate([(7, 5, 5), (5, 6, 6), (6, 5, 6), (6, 4, 7), (7, 6, 4), (7, 4, 6)], 1))
)
def test_a_preset_sets_the_gauges_for_nothing(preset, gauges):
    rally = Rally("paddock")
    rally.tap(f"p1.preset:to:{preset}")
    assert (rally.gauges(), rally.purse) == (gauges, 200)


def test_a_preset_is_chosen_before_the_start_and_changed_by_a_card_after():
    rally = Rally("paddock")
    rally.refuses("p1.gauge1:by:1", "uses the presets")
    rally.tap("p1.preset:to:1")
    rally.refuses(START, "Choose a preset for Bob")
    rally.tap("p2.preset:to:2", START, "p1.gauge3:by:1")
    assert (rally.gauges(), rally.purse) == ((7, 5, 6), 100)
    rally.refuses("p1.preset:to:3", "only a Paddock card")


def test_a_six_starts_in_november_and_each_turn_moves_on_and_clears_the_sky():
    rally = Rally("season")
    rally.refuses(START, "Roll for the first period")
    assert rally.tap("period:to:6", START, "weather:to:2").parts["season"].period == "Nov–Dec"
    sky = rally.tap(START).parts["season"]
    assert (sky.period, sky.effects, sky.die.value) == ("Jan–Feb", [], 0)
    rally.refuses("period:to:3", "follows the turns")
    rally.refuses("turn:by:-1", "undo")


@pytest.mark.parametrize(
    ("roll", "fuel", "mechanics", "grounded"),
    [(1, 0, 0, False), (2, 3, 0, False), (3, 0, 3, False), (4, 0, 0, True), (5, 3, 3, False)],
)
def test_the_roll_reads_the_boards_penalties_and_a_station_spares_the_tiles(roll, fuel, mechanics, grounded):
    rally = Rally("season")
    sky = rally.tap("period:to:6", START, f"weather:to:{roll}", "tiles:to:3").parts["season"]
    assert (sky.extra_fuel, sky.extra_mechanics) == (fuel, mechanics)
    sky = rally.tap("station:to:1").parts["season"]
    assert (sky.extra_fuel, sky.extra_mechanics) == (0, 0)
    assert ("No transport by sea or air." in sky.effects) == grounded


def test_a_face_that_was_not_entered_is_left_to_the_players():
    rally = Rally("season")
    sky = rally.tap("period:to:6", START, "weather:to:5", "weather:to:6").parts["season"]
    assert (sky.unknown, sky.effects) == (True, [])
    assert rally.tap("fuel:to:1").parts["season"].effects == ["Each tile costs 1 more fuel."]


def test_a_vehicle_holds_one_parcel_which_pays_30_in_a_city_of_its_colour():
    rally = Rally("postal")
    rally.tap("p1.parcel:to:2")
    rally.refuses("p1.express:to:1", "Start the rally")
    rally.tap(START)
    rally.refuses("p1.parcel:to:3", "Deliver this one first")
    rally.refuses("p1.deliver:to:1", "choose the colour of the city")
    rally.tap("p1.city:to:1")
    rally.refuses("p1.deliver:to:1", "another colour")
    rally.tap("p1.city:to:2", "p1.deliver:to:1")
    assert (rally.purse, rally.first("postal").parcel.chosen) == (230, "No parcel")
    rally.refuses("p1.deliver:to:1", "no parcel")


def test_an_express_delivery_suits_any_city():
    rally = Rally("postal")
    rally.tap(START, "p1.parcel:to:2", "p1.city:to:1", "p1.express:to:1")
    assert rally.purse == 230


def test_influence_3_against_a_roll_of_5_pays_40():
    rally = Rally("diplomacy", board=BOARD.but(first_influence=3))
    rally.tap(START, "p1.city:to:1", "p1.roll:to:3")
    assert rally.first("influence").bribe == 0
    rally.refuses("p1.bribe:to:1", "No bribe")
    rally.tap("p1.roll:to:5")
    assert rally.first("influence").bribe == 40
    rally.tap("p1.bribe:to:1", "p1.city:to:2")
    assert (rally.purse, rally.first("influence").bribe) == (160, None)


def test_influence_is_bought_colour_by_colour_at_the_boards_prices():
    rally = Rally("diplomacy")
    rally.tap(START, "p1.influence1:by:1", "p1.influence1:by:1", "p1.influence3:by:1")
    assert [track.counter.value for track in rally.first("influence").tracks] == [4, 2, 3, 2]
    assert rally.purse == 200 - 15 - 25 - 15
    rally.refuses("p1.influence1:by:1", "no price for level 5")
    rally.refuses("p1.influence1:by:-1", "never sold back")


def test_real_politic_starts_with_six_points_and_one_on_each_track():
    rally = Rally("real-politic")
    rally.refuses("p1.influence1:by:-1", "from 1 to 6")
    rally.tap("p1.influence1:by:1", "p1.influence2:by:1")
    rally.refuses("p1.influence3:by:1", "All 6 starting points")
    rally.refuses(START, "Roll for the tension. Place the starting influence of Bob")
    assert rally.purse == 200


@pytest.mark.parametrize(("choice", "spent"), [("p1.bribe:to:1", 20), ("p1.influence1:by:1", 30), ("tension:by:-1", 0)])
def test_tension_4_against_influence_3_pays_20_or_buys_a_level_or_negotiates(choice, spent):
    rally = Rally("real-politic", board=BOARD.but(politic_prices=Board().politic_prices))
    rally.tap("tension:to:4", "p1.influence1:to:3", "p2.influence2:to:3", START, "p1.city:to:1")
    assert rally.first("influence").bribe == 20
    rally.tap(choice)
    assert (rally.purse, bool(rally.first("influence").bribe)) == (200 - spent, False)


def test_tension_moves_by_one_and_for_everyone():
    rally = Rally("real-politic")
    rally.tap("tension:to:1", "p1.influence1:to:3", "p2.influence1:to:3", START, "p2.city:to:4")
    rally.refuses("tension:by:-1", "between 1 and 6")
    rally.refuses("tension:by:2", "by 1 at a time")
    assert rally.tap("tension:by:1", "tension:by:1").crews[1].parts["influence"].bribe == 40


def test_four_assistants_skip_occupied_spaces_and_the_marker_is_cashed_in():
    rally = Rally("patronage", players=("Ada", "Bob", "Cy"))
    rally.tap(START, "p2.court:to:2", "p3.court:to:2", *["p1.court:to:1"] * 4)
    assert [crew.parts["patronage"].space for crew in rally.view().crews] == [7, 3, 4]
    rally.tap("p1.cash:to:1")
    assert (rally.purse, rally.first("patronage").space) == (220, 1)
    rally.refuses("p1.cash:to:1", "nothing to cash in")


def test_the_track_starts_by_the_number_of_players_and_ends_on_its_last_free_space():
    rally = Rally("patronage")
    assert rally.first("patronage").space == 2
    rally.tap(START, "p2.court:to:9", "p1.court:to:9")
    assert [crew.parts["patronage"].space for crew in rally.view().crews] == [7, 8]
    rally.refuses("p1.court:to:1", "no free space")
    rally.refuses("p1.patron:to:8", "Only assistants")


@pytest.mark.parametrize(
    ("module", "wanted"),
    [
        ("paddock", [("bases", 0), ("bases", 1), ("bases", 2)]),
        ("season", []),
        ("postal", []),
        ("diplomacy", [("first_influence", None)]),
        ("real-politic", [("politic_prices", 1), ("politic_prices", 2)]),
        ("patronage", [("track", None), ("starts", 0)]),
    ],
)
def test_no_lost_figure_is_invented(module, wanted):
    assert [(fault.field, fault.index) for fault in faults(plan(module, board=Board()))] == [("funds", None), *wanted]
    assert not list(faults(plan(module)))
