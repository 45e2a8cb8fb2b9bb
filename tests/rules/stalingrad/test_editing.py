import pytest

from rules import edits as common
from rules.games import typed
from rules.play.battles import BadTerms
from rules.stalingrad import edits
from rules.stalingrad.battles import build_briefing
from rules.stalingrad.game import STALINGRAD
from rules.stalingrad.ui.settings import build_army_settings
from tests.armies import CATALOGUE, MADE_UP, alliance, army, official, tile


def after(content, *changes):
    document = typed(content)
    for change in changes:
        document = common.parse(str(change), {}, STALINGRAD.edits).apply(document, MADE_UP)
    return document


def sheet(document):
    return STALINGRAD.sheet(document, MADE_UP)


def test_options_swap_and_take_their_losses_along():
    lost = {"ru-t34": {"T-34/76": 1}}
    content = army("ussr", tile("ru-volga - - - ru-t34", lost=lost), "ru-mariya - ru-t60")
    first, second = after(content, edits.MoveOption("t1", 3, "t2", 1)).tiles
    assert (first.slots, first.lost) == ((None, None, None, "ru-t60"), None)
    assert (second.slots, second.lost) == ((None, "ru-t34"), lost)
    (same, _) = after(content, edits.MoveOption("t1", 3, "t1", 0)).tiles
    assert (same.slots, same.lost) == (("ru-t34",), lost)


def test_the_next_round_keeps_the_losses_and_raises_the_budget():
    struck = [edits.SetLosses("t5", "ru-hmg-group", unit, 1) for unit in ("Fire Team", "HMG 1910")]
    carried = sheet(after(official(650), *struck, edits.NextRound(2, 200)))
    assert (carried.heading.points, carried.heading.facts) == ("650 / 850 pts", ("Round 2",))
    assert carried.heading.gauges[-1].count == sheet(typed(official(650))).heading.gauges[-1].count - 2
    assert [view.name for view in carried.pieces if view.broken] == ["HMG Group"]
    assert "HMG 1910" not in carried.units
    with pytest.raises(common.Refused):
        after(official(650), edits.NextRound(2, 100), edits.NextRound(2, 100))


def test_two_copies_of_an_option_share_their_losses():
    content = army("ussr", tile("ru-sasha ru-nkvd-hmg ru-nkvd-hmg", lost={"ru-nkvd-hmg": {"HMG 1910 (NKVD)": 1}}))
    assert [view.losses for view in sheet(typed(content)).pieces] == [0, 1, 0]


def test_an_alliance_is_made_shared_and_dissolved():
    steps = [
        edits.AddAlly(),
        edits.AddTile("ru-siberian", "p2"),
        edits.AddTile("stavka"),
        edits.SetSlot("t3", 0, "ru-artillery"),
    ]
    allied = after(army("ussr", "ru-volga", budget=251), *steps)
    assert allied.tiles[2].shares == {"p1": 28, "p2": 27}
    assert [total.gauge.text for total in sheet(allied).ally_totals] == ["83/125", "72/125"]
    assert sheet(allied).result.legal
    alone = edits.RemoveAlly("p1").apply(allied, MADE_UP)
    assert (alone.players, len(alone.tiles), sheet(alone).result.legal) == ((), 3, True)


@pytest.mark.parametrize(
    ("shares", "edit", "expected"),
    [
        ((12, 5, 3), edits.RemoveAlly("p3"), {"p1": 15, "p2": 5}),
        ((12, 5, 3), edits.RemoveAlly("p1"), {"p2": 17, "p3": 3}),
        ((12, 5, 3), edits.AddAlly(), {"p1": 12, "p2": 5, "p3": 3, "p4": 0}),
        ((7, 7, 6), edits.RemoveAlly("p3"), {"p1": 10, "p2": 10}),
        ((7, 7, 6), edits.AddAlly(), {"p1": 5, "p2": 5, "p3": 5, "p4": 5}),
    ],
)
def test_agreed_shares_outlast_a_change_of_allies_and_even_ones_stay_even(shares, edit, expected):
    command = {"tile": "stavka", "shares": dict(zip(("p1", "p2", "p3"), shares, strict=True))}
    assert after(alliance(command, factions=("ussr",) * 3), edit).tiles[0].shares == expected


def test_an_alliance_has_a_faction_for_each_player_and_wears_the_firsts():
    content = alliance(factions=("ussr", "germany", "germany"))
    assert build_army_settings(sheet(typed(content)).force).common.factions == ()
    for edit in (edits.SetAllyFaction("p1", "germany"), edits.RemoveAlly("p1")):
        assert after(content, edit).faction == "germany"


def test_a_tournament_shows_its_own_budget_and_keeps_the_players():
    for on, expected in ((True, (250, "Tournament")), (False, (400, ""))):
        document = after(army("ussr", budget=400, options=["tournament"]), common.SetOption("tournament", on))
        shown = build_army_settings(sheet(document).force).common
        assert (shown.budget, shown.budget_set_by) == expected


def test_an_emptied_count_is_zero():
    content = alliance(tile("stavka", shares={"p1": 5, "p2": 15}), boxes={"core": 2})
    document = typed(content)
    for name in (edits.SetBoxes("core", None).field, edits.SetShare("t1", "p1", None).field):
        document = common.parse(name.removeprefix("set:"), {"value": " "}, STALINGRAD.edits).apply(document, MADE_UP)
    assert (document.boxes, document.tiles[0].shares) == ({"core": 0}, {"p1": 0, "p2": 15})


def test_a_tile_keeps_its_notes():
    steps = [edits.SetTileNotes("t1", " Left flank\r\nTurn 3 "), edits.SetSlot("t1", 2, "ru-ammo")]
    assert after(army("ussr", "ru-volga"), *steps).tiles[0].notes == "Left flank\nTurn 3"


def test_a_scenarios_unit_can_be_given_up():
    assert after(army("ussr", extras=[{"unit": "DP 28"}]), edits.RemoveExtra("DP 28")).extras == ()


def test_hands_and_the_deck():
    mixed = ("germany", "ussr")
    assert sheet(typed(alliance(factions=mixed))).hand == "Each player holds 3 cards, from one deck (Germany or USSR)."
    assert sheet(typed(alliance("stavka", factions=(*mixed, "ussr")))).hand.endswith("2 cards, from one deck (USSR).")


@pytest.mark.parametrize(
    ("set_up", "hard", "budgets"),
    [
        ("clash", "1", (255, 255)),
        ("attack-defence", "", (255, 191)),
        ("destruction", "1", (255, 127)),
        ("breakthrough", "", (255, 191)),
        ("ambush", "", (127, 255)),
        ("ambush", "1", (191, 255)),
    ],
)
def test_each_sides_budget(set_up, hard, budgets):
    sides = build_briefing({"points": "255", "set_up": set_up, "hard": hard}, CATALOGUE).sides
    assert tuple(side.budget for side in sides) == budgets


@pytest.mark.parametrize(
    ("points", "needed"), [(150, 25), (249, 25), (250, 35), (349, 35), (350, 40), (499, 40), (500, 50)]
)
def test_a_battles_size(points, needed):
    assert dict(build_briefing({"points": str(points)}, CATALOGUE).facts)["To win after turn 4"] == f"{needed} VP"


@pytest.mark.parametrize("terms", [{"points": "149"}, {"points": "²"}, {"points": "10001"}, {"set_up": "picnic"}])
def test_bad_terms_are_refused(terms):
    with pytest.raises(BadTerms):
        build_briefing(terms, CATALOGUE)
