"""On two phones, taps arrive in any order, and each counts in the turn in which it was made."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import Play, Tap
from builder.play import services
from tests.builder.forms.walk import browser
from tests.player import words
from tests.shared_games import Phone, free_battle, warband_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def page(player, guest):
    return free_battle(player, guest)


@pytest.fixture
def guest():
    return browser()


@pytest.fixture
def phones(player, guest, page):
    """Two armies in turn 4, which is the first to be judged."""
    soviet, german = Phone(player, f"{page}play/"), Phone(guest, f"{page}play/")
    german.tap("turn:to:4", turn=1)
    return soviet, german


def verdict(phone):
    """The alert that ends the game, and its result."""
    ending = re.search(r"(Victory|A draw|The battle|The band|The enemy)[^.]*", phone.read("#alerts"))
    return ending[0] if ending else "", phone.read("#result b")


def undoable(phone):
    return json.loads(phone.find("#board")[0]["data-undoable"])


def test_a_late_next_turn_winds_nobody_back_and_judges_nothing_again(phones):
    soviet, german = phones
    soviet.tap("us.points:by:8", turn=4)
    german.tap("us.points:by:6", "turn:to:5", turn=4)
    german.tap("us.points:by:30", "turn:to:6", turn=5)
    assert soviet.tap("turn:to:5", turn=4).status_code == 200
    assert german.read("#tally") == "Turn 6 · 36–8 VP"
    soviet.tap("turn:to:6", turn=5)
    assert verdict(soviet) == verdict(german) == ("", "")


def test_a_late_loss_gives_the_victory_on_the_score_of_its_turn(page, phones):
    soviet, german = phones
    tracker = services.tracker_of(soviet.row)
    worth = sum(piece.view.victory_points for piece in tracker.pieces if piece.view.break_point)
    german.tap(f"us.points:to:{36 - worth}", "turn:to:5", turn=4)
    german.tap("us.points:by:3", turn=5)
    soviet.tap(*(f"{dial}:to:0" for platoon in tracker.platoons for dial in platoon.units), turn=4)
    soviet.tap("us.points:by:50", turn=5)
    assert verdict(german) == ("Victory after turn 4: Germany", "36 – 0")
    assert verdict(soviet) == ("Victory after turn 4: Opponent", "0 – 36")
    assert "First side 0 – 36 Second side" in words(browser().get(page))


def test_a_late_tap_takes_a_verdict_away_and_its_undo_gives_it_back(phones):
    soviet, german = phones
    german.tap("us.points:by:36", "turn:to:5", turn=4)
    soviet.tap("us.points:by:36", turn=4)
    assert verdict(german) == ("", "")
    soviet.tap("undo", turn=5)
    assert verdict(german) == ("Victory after turn 4: Germany", "36 – 0")


def test_a_slip_is_corrected_by_stepping_back_or_by_a_tap_that_names_no_turn(phones):
    soviet, german = phones
    german.tap("us.points:by:36", "turn:to:5", turn=4)
    german.tap("us.points:by:1")
    assert verdict(german)[1] == "37 – 0"
    soviet.tap("turn:to:4", turn=5)
    german.tap("us.points:by:-30", "turn:to:5", turn=4)
    assert (soviet.read("#tally"), verdict(soviet)) == ("Turn 5 · 0–7 VP", ("", ""))


def test_a_step_back_counts_once_and_not_after_the_game_has_moved_on(phones):
    soviet, german = phones
    for phone in phones:
        phone.tap("turn:to:3", turn=4)
    assert soviet.read("#turn b") == "3"
    soviet.tap("undo")
    german.tap("turn:to:5", turn=4)
    assert "already reached turn 5" in soviet.tap("turn:to:3", turn=4).text


def test_undo_goes_past_a_turn_that_the_opponent_has_moved_and_says_so_beforehand(phones):
    soviet, german = phones
    soviet.tap("us.points:by:5", "turn:to:5", turn=4)
    assert undoable(soviet)[0]["before"] == {"turn": 4, "initiative": 0}
    german.tap("turn:to:5", turn=4)
    german.tap("turn:to:7", turn=5)
    assert [(tap["before"], tap["first"]) for tap in undoable(soviet)] == [({}, False), ({"us.points": 0}, True)]
    soviet.tap("undo", "undo")
    assert german.read("#tally") == "Turn 7 · 0–0 VP"


def test_a_tap_that_the_opponent_had_made_first_can_be_undone(phones):
    soviet, german = phones
    german.tap("over:to:1", turn=4)
    soviet.tap("over:to:1", turn=4, key="second")
    assert soviet.tap("undo:second").status_code == 200
    assert verdict(german) == ("The battle is over", "0 – 0")


def test_undo_cannot_give_one_objective_to_both(phones):
    soviet, german = phones
    soviet.tap("us.primary:by:1", "us.primary:by:-1", turn=4)
    german.tap("us.primary:by:1", turn=4)
    assert [tap["before"] for tap in undoable(soviet)] == [{}]
    assert "only 1, for both sides" in soviet.tap("undo").text
    assert german.read("#tally") == "Turn 4 · 10–0 VP"


def test_a_late_initiative_is_that_of_its_turn_and_yields_to_a_later_one(phones):
    soviet, german = phones
    german.tap("turn:to:5", turn=4)
    assert soviet.find("#score-1 .badge")
    soviet.tap("initiative:to:1", turn=4)
    assert german.find("#score-1 .badge")
    german.tap("turn:to:6", turn=5)
    soviet.tap("undo")
    assert german.find("#score-1 .badge")
    german.tap("initiative:to:0", turn=6)
    soviet.tap("initiative:to:0", turn=4)
    assert soviet.find("#score-1 .badge")


def test_a_late_ending_ends_the_battle_in_its_turn(phones):
    soviet, german = phones
    german.tap("us.points:by:6", "turn:to:5", turn=4)
    german.tap("us.points:by:40", "turn:to:6", turn=5)
    german.tap("over:to:1", turn=6)
    soviet.tap("over:to:1", turn=4)
    assert verdict(german) == ("The battle is over", "6 – 0")
    soviet.tap("undo")
    assert verdict(german) == ("Victory after turn 6: Germany", "46 – 0")


def test_the_band_that_fled_in_the_earlier_turn_loses(player):
    _evening, start = warband_match(player, guest := browser())
    ada, bob = Phone(player, start), Phone(guest, start)
    bob.tap("turn:to:2", turn=1)
    bob.tap("fled:to:1", turn=2)
    ada.tap("fled:to:1", turn=1)
    assert (verdict(ada), verdict(bob)) == (("The band has fled", "0 – 1"), ("The enemy has fled", "1 – 0"))
    ada.tap("fled:to:0", turn=2)
    bob.tap("fled:to:1", turn=2)
    assert "The enemy has fled" in ada.tap("undo").text


@pytest.mark.parametrize("turn", ["0", "9", "-1", "four", "9" * 5000], ids=lambda text: text[:6])
def test_a_turn_that_the_game_cannot_have_is_refused(phones, turn):
    answer = phones[0].tap("us.points:by:1", turn=turn)
    assert (answer.status_code, "Reload the page" in answer.text) == (422, True)


def test_an_archive_keeps_each_taps_turn_and_each_refusal(phones):
    soviet, german = phones
    german.tap("us.points:by:36", "turn:to:5", turn=4)
    german.tap("us.points:by:2", turn=5)
    german.tap("us.points:by:-99", turn=5)
    archive = SimpleUploadedFile("muster.zip", b"".join(german.player.get("/account/archive.zip")))
    browser().post("/account/load/", {"file": archive})
    copy = Play.objects.exclude(meeting=soviet.row.meeting).get()
    kept = [list(play.taps.order_by("number").values_list("key", "turn", "refusal")) for play in (copy, german.row)]
    assert kept[0] == kept[1]
    assert (copy.state, services.result_of(copy).ours) == (german.row.state, 36)


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ({"turn": 5}, ("", "")),
        ({"turn": 6, "judged": 4}, ("Victory after turn 4: Germany", "40 – 0")),
        ({"turn": 5, "over": 1}, ("The battle is over", "40 – 0")),
        ({"turn": 8, "over": 1, "judged": 8}, ("Victory after turn 8: Germany", "40 – 0")),
    ],
)
def test_a_game_stored_without_turns_keeps_its_verdict_and_its_undo(phones, stored, expected):
    soviet, german = phones
    Play.objects.filter(pk=soviet.row.pk).update(state=stored | {"them.points": 40})
    Play.objects.filter(pk=german.row.pk).update(state=stored | {"us.points": 40})
    Tap.objects.update(move="us.points:by:40", before={"us.points": None})
    Tap.objects.update(turn=None)
    assert verdict(german) == expected
    soviet.tap("initiative:to:1")
    assert verdict(german) == expected
    german.tap("undo")
    assert "Victory" not in verdict(german)[0]
    assert german.read("#tally") == f"Turn {stored['turn']} · 0–0 VP"


def test_a_next_turn_stored_without_its_turn_can_be_undone(phones):
    soviet, german = phones
    Play.objects.update(state={"turn": 4})
    Tap.objects.update(before={"turn": 3}, turn=None)
    german.tap("undo")
    assert soviet.read("#turn b") == "3"
