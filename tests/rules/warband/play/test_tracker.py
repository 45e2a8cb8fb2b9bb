import pytest

from rules.edits import Refused
from tests.lists import kampfgruppe, member, warband
from tests.tabletop import Tabletop


def fall(game, *numbers):
    return game.tap(*(f"m{number}.wounds:to:0" for number in numbers))


def supplies(man):
    return {counter.label: counter.value for counter in man.supplies}


@pytest.mark.parametrize(
    ("faction", "man", "expected"),
    [
        ("germany", "leutnant grenade grenade", {"Fame": 1, "Fortune": 2, "Grenade": 2}),
        ("germany", "schuetze grenade-rifle", {"Grenade rifle": 3}),
        ("germany", "medic", {"Fortune": 1, "Treatments": 3}),
        ("britain", "piper", {"Fortune": 1, "Yee Haw!": 1}),
        ("japan", member("noto-hei", skills=["trap"]), {"Traps": 2, "Decoys": 2}),
    ],
)
def test_limited_uses_have_counters(faction, man, expected):
    assert supplies(Tabletop(warband(faction, man)).view().men[0]) == expected


def test_a_counter_keeps_to_its_range():
    game = Tabletop(warband("japan", "joto-hei mortar"))
    game.tap(*["m1.s0:by:-1"] * 3)
    with pytest.raises(Refused, match="from 0 to 3"):
        game.tap("m1.s0:by:-1")


@pytest.mark.parametrize(
    ("faction", "first", "second", "soldier", "alert"),
    [
        ("usa", "lieutenant*", "sniper", "second-class", "on Pluck 4 (Lieutenant #1)"),
        ("ussr", "leytenant*", "commissar", "red-guard", "on Pluck 5 (Commissar #2)"),
        ("ussr", "leytenant*", "sniper", "red-guard", "on Pluck 3 (Leytenant #1)"),
        ("resistance", "commandant*", "instructor", "ffi", "on Pluck 4"),
    ],
)
def test_the_band_tests_at_half_its_men_rounded_up(faction, first, second, soldier, alert):
    game = Tabletop(warband(faction, first, second, *[soldier] * 3))
    assert fall(game, 3, 4).alerts == ()
    assert alert in fall(game, 5).alerts[0]


def test_the_japanese_never_test():
    view = fall(Tabletop(warband("japan", "chu-i*", "joto-hei", "joto-hei")), 2, 3)
    assert (view.alerts, view.flee) == ((), "This band never tests to flee.")


def test_the_fallen_lend_no_pluck():
    game = Tabletop(warband("ussr", "leytenant*", "commissar", "sniper", "red-guard"))
    assert "Pluck 3 (Leytenant #1)" in fall(game, 2, 4).alerts[0]
    assert "With no leader" in fall(game, 1).alerts[0]
    assert fall(game, 3).alerts == ("The whole band is out of action.",)


def test_a_gun_is_silent_until_another_loads_it():
    game = Tabletop(kampfgruppe())
    assert "no loader" in fall(game, 3).alerts[0]
    game.tap("g0.loader:to:0")
    for unfit in (2, 3):
        with pytest.raises(Refused, match="cannot serve"):
            game.tap(f"g0.loader:to:{unfit}")
    assert game.tap("g0.loader:to:4").alerts == ()


def test_a_loader_who_takes_up_the_gun_needs_a_loader():
    game = Tabletop(kampfgruppe())
    assert "no gunner" in fall(game, 2).alerts[0]
    (alert,) = game.tap("g0.gunner:to:3").alerts
    assert "no loader" in alert


def test_a_follower_cannot_tell_a_trap_from_a_decoy():
    trap, decoy = (Tabletop(warband("japan", member("noto-hei", skills=["trap"]))) for _ in range(2))
    assert trap.tap("m1.s0:by:-1") != decoy.tap("m1.s1:by:-1")
    assert trap.view(follower=True) == decoy.view(follower=True)
    assert supplies(trap.view(follower=True).men[0]) == {"Traps / Decoys": 3}


def test_casualties_remember_a_man_who_got_back_up_but_not_a_slip():
    game = Tabletop(kampfgruppe())
    game.tap("m1.wounds:by:-1", "m2.wounds:by:-1", "m2.wounds:by:1", "m3.wounds:by:-1", "m3.wounds:to:1")
    game.tap("m4.s0:by:-1", "m4.wounds:by:-1", "fled:to:1")
    assert vars(game.casualties()) == {
        "left_out": (),
        "outcome": "lost",
        "wiped_out": False,
        "taken_up": {},
        "fallen": ("m4",),
        "wounded": ("m1", "m3", "m4"),
        "fled": True,
        "enemy_fled": False,
        "spent": {"m4": ("grenade",)},
        "kills": {},
        "treated": (),
    }


def field_hospital():
    return Tabletop(warband("germany", "leutnant*", "medic", *["schuetze rifle"] * 4))


def test_kills_are_counted_for_each_man():
    game = field_hospital()
    game.tap("m1.kills:by:1", "m1.kills:by:1", "m3.kills:by:1", "m4.kills:by:1", "m4.kills:by:-1")
    assert game.casualties().kills == {"m1": 2, "m3": 1}


def test_a_treatment_is_the_medics_to_spend_on_a_fallen_man():
    game = field_hospital()
    with pytest.raises(Refused, match="out of action"):
        game.tap("m3.treated:to:1")
    fall(game, 3, 4, 5, 6)
    assert supplies(game.tap("m3.treated:to:1", "m4.treated:to:1", "m5.treated:to:1").men[1])["Treatments"] == 0
    with pytest.raises(Refused, match="No medic"):
        game.tap("m6.treated:to:1")
    assert supplies(game.tap("m5.treated:to:0").men[1])["Treatments"] == 1
    fall(game, 2)
    with pytest.raises(Refused, match="No medic"):
        game.tap("m6.treated:to:1")


@pytest.mark.parametrize(
    ("moves", "fallen", "treated"),
    [
        ("treated:to:1", True, True),
        ("treated:to:1 wounds:to:1", False, True),
        ("treated:to:1 wounds:to:1 wounds:to:0", True, False),
        ("treated:to:1 wounds:to:1 wounds:to:0 treated:to:1", True, True),
        ("wounds:to:1", False, True),
        ("wounds:by:1", False, False),
    ],
)
def test_a_man_counts_as_treated_until_he_falls_again(moves, fallen, treated):
    game = field_hospital()
    game.tap("m3.wounds:to:0", *(f"m3.{move}" for move in moves.split()))
    assert ("m3" in game.casualties().fallen, "m3" in game.casualties().treated) == (fallen, treated)


def timers(view):
    return [f"{timer.counter.label} {timer.until}" for timer in view.timers]


def test_smoke_lasts_its_turn_and_the_next():
    game = Tabletop(warband("germany", "schuetze smoke-grenade smoke-grenade"))
    assert timers(game.tap("turn:to:2", "m1.s0:by:-1")) == ["Smoke (Schütze #1) to the end of turn 3"]
    assert [timer.until for timer in game.tap("turn:to:3", "m1.s0:by:-1", "m1.wounds:to:0").timers] == [
        "ends with this turn",
        "to the end of turn 4",
    ]
    assert [len(game.tap(f"turn:to:{turn}").timers) for turn in (4, 5, 3)] == [1, 0, 2]
    assert len(game.tap("m1.s0:by:1").timers) == 1
    assert game.tap("m1.s0.since0:to:0").timers == ()
    with pytest.raises(Refused, match="only end it"):
        game.tap("m1.s0.since0:to:3")


def test_a_mass_attack_costs_fame_and_lasts_three_turns_while_he_stands():
    game = Tabletop(warband("ussr", "leytenant*", "commissar"))
    assert game.view().men[0].attack is None
    view = game.tap("turn:to:2", "m2.attack:to:1")
    assert (timers(view), supplies(view.men[1])["Fame"]) == (["Mass Attack (Commissar #2) to the end of turn 4"], 0)
    with pytest.raises(Refused, match="under way"):
        game.tap("m2.attack:to:1")
    assert fall(game, 2).timers == ()
    assert [len(game.tap("m2.wounds:to:1", f"turn:to:{turn}").timers) for turn in (4, 5)] == [1, 0]
    with pytest.raises(Refused, match="1 Fame"):
        game.tap("m2.attack:to:1")


def test_only_one_side_flees():
    game = Tabletop(kampfgruppe())
    assert game.tap("fled:to:1", "routed:to:1").alerts == ("The enemy has fled.",)
    assert game.tap("fled:to:1").alerts == ("The band has fled.",)
    assert (game.casualties().fled, game.casualties().enemy_fled) == (True, False)


def test_a_row_leads_with_the_longest_range():
    (man,) = Tabletop(warband("germany", "leutnant knife grenade pistol rifle binoculars")).view().men
    assert [arm.action for arm in man.arms] == ["shoot-rifle", "shoot-pistol", "throw-grenade", "fight-knife"]


def test_a_weapons_note_applies_its_bearers_skills():
    record = {"skills": ["pugilist", "strongman", "trick-shooter"], "skill_weapon": "rifle"}
    band = warband("germany", member("leutnant rifle smg", record=record), "schuetze rifle smg")
    notes = [arm.note for man in Tabletop(band).view().men for arm in man.arms]
    assert [(note.name, note.figures[-1][1]) for note in notes] == [
        ("Rifle (Trick Shooter, Strongman)", "0 / +1"),
        ("SMG (Pugilist)", "0 / 0"),
        ("Rifle", "−1 / +1"),
        ("SMG", "−1 / −1"),
    ]
