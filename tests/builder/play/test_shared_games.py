import random
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.accounts.services import erase_everything
from builder.models import Link, Play
from builder.play import services, taps
from rules.edits import Refused, Rename
from tests.builder.forms.cases import PASSWORD
from tests.builder.forms.walk import browser, press
from tests.events import Evening
from tests.player import soup, words
from tests.shared_games import GERMANS, SOVIETS, Phone, free_battle, warband_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def battle(player):
    page = free_battle(player, guest := browser())
    return page, Phone(player, f"{page}play/"), Phone(guest, f"{page}play/")


@pytest.fixture
def match(player):
    evening, start = warband_match(player, bob := browser())
    return evening, Phone(player, start), Phone(bob, start)


def wipe_out(phone):
    """Returns what the army's pieces are worth."""
    tracker = services.tracker_of(phone.row)
    phone.tap(*(f"{dial}:to:0" for platoon in tracker.platoons for dial in platoon.units))
    return sum(piece.view.victory_points for piece in tracker.pieces if piece.view.break_point)


def test_broken_pieces_score_for_the_enemy_and_the_battle_shows_its_result(battle):
    page, soviet, german = battle
    assert Phone(soviet.player, f"{page}play/").path == soviet.path
    assert Play.objects.count() == 2
    assert german.player.get(f"{german.path}board/?since=0").status_code == 204
    assert (worth := wipe_out(soviet)) > 0
    assert "Broken" in words(german.player.get(f"{german.path}board/?since=0"))
    german.tap("us.primary:by:1")
    assert (soviet.read("#tally"), german.read("#tally")) == (
        f"Turn 1 · 0–{worth + 10} VP",
        f"Turn 1 · {worth + 10}–0 VP",
    )
    assert "only 1, for both sides" in soviet.tap("us.primary:by:1").text
    assert not soviet.find("#result")
    soviet.tap("turn:to:8", "over:to:1")
    assert f"Steiner’s men {worth + 10} – 0 Volga Guards" in german.read("#result")
    assert f"First side 0 – {worth + 10} Second side" in words(browser().get(page))


def test_an_ambushs_page_says_how_great_the_victory_was(player):
    page = free_battle(player, guest := browser(), set_up="ambush", points=400)
    Phone(guest, f"{page}play/").tap("turn:to:8", "over:to:1")
    assert "Major victory · Attacker 1 – 0 Defender" in words(browser().get(page))


def test_nobody_taps_for_the_other(battle, match):
    for (_place, one, other), theirs in ((battle, ("them.points", "them.primary", "us.broken")), (match, ("routed",))):
        for dial in theirs:
            assert "Only your opponent" in one.tap(f"{dial}:by:1").text
            assert not one.find(f"[data-move^='{dial}']")
        assert one.find("#enemy article")
        assert not one.find("#enemy [data-move], #enemy [data-dial], #enemy [data-counted]")
        assert one.player.post(f"{other.path}board/", {"move": "turn:to:2", "key": "k"}).status_code == 403
        page = one.player.get(one.path)
        assert other.row.token not in page.text
        assert max(Counter(tag["id"] for tag in soup(page).select("[id]")).values()) == 1
        other.tap("turn:to:2")
        assert "nothing to undo" in one.tap("undo").text


def test_an_outsider_is_refused(player):
    page, (evening, start) = free_battle(player, browser()), warband_match(player)
    evening.organiser.post(f"{evening.desk}entries/", {"open": "1"})
    for outsider in (browser(), evening.organiser, evening.join("Carl")):
        assert not soup(outsider.get(page)).select("#play")
        assert [outsider.post(path).status_code for path in (f"{page}play/", start)] == [403, 403]
    assert not Play.objects.exists()
    game = Phone(player, start).path
    assert {browser().get(game + rest).status_code for rest in ("", "board/", "odds/")} == {403}


def test_it_needs_two_browsers_and_two_lists(player):
    evening = Evening()
    evening.seat("Ada", player=player)
    evening.fill(1)
    start = f"{evening.path}matches/{evening.pair()[0]['id']}/play/"
    assert not soup(player.get(evening.path)).select("[id^=play-]")
    for path in (start, f"{free_battle(player, player)}play/"):
        answer = player.post(path)
        assert (answer.status_code, "each player hands in his list" in words(answer)) == (409, True)


def test_the_turn_is_both_players_and_no_old_tap_winds_it_back(battle):
    _page, soviet, german = battle
    soviet.tap("turn:to:2")
    german.tap("turn:to:2")
    assert (soviet.read("#score-2 .badge"), german.read("#score-1 .badge")) == ("Initiative", "Initiative")
    german.tap("turn:to:3", "turn:to:4")
    assert "already reached turn 4" in soviet.tap("turn:to:2").text
    assert (soviet.tap("undo").status_code, soviet.read("#turn b")) == (200, "4")
    german.tap("undo")
    assert soviet.read("#turn b") == "3"


@pytest.mark.seeded
def test_both_phones_always_show_the_same_game(battle):
    dice, plays = random.Random(17), [phone.row for phone in battle[1:]]
    for key in range(300):
        play = dice.choice(plays)
        tracker = services.tracker_of(play)
        dial = dice.choice([*sorted(tracker.dials.keys() - tracker.hidden_dials), *["turn", "us.points"] * 8])
        try:
            taps.store_tap(play=play, move=dice.choice([f"{dial}:by:1"] * 3 + [f"{dial}:by:-1", "undo"]), key=str(key))
        except Refused:
            continue
        rows = list(Play.objects.order_by("side"))
        one, other = (services.view_of(row, follower=False) for row in rows)
        assert [(s.total, s.initiative) for s in one.scores] == [(s.total, s.initiative) for s in other.scores[::-1]]
        assert (one.turn, one.over) == (other.turn, other.over)
        assert bool(services.result_of(rows[0])) == bool(services.result_of(rows[1]))


def test_a_warband_match_proposes_its_result_and_the_band_that_fled_loses(match):
    evening, ada, bob = match
    ada.tap("m3.wounds:by:-1")
    bob.tap("m3.wounds:by:-1", "m4.wounds:by:-1")
    assert "Losses 2/4" in ada.read("#enemy")
    ada.tap("fled:to:1")
    assert "The enemy has fled." in bob.read("#alerts")
    assert bob.tap("fled:to:1").status_code == 422
    press(ada.player, ada.path, "[id^=played]").send()
    assert evening.points() == {"Ada": 0, "Bob": 0}
    press(bob.player, bob.path, "[name=confirm]").send()
    assert evening.points() == {"Ada": 0, "Bob": 3}
    assert sorted(evening.row.matches.get().scores) == [0, 1]


def armies_match():
    evening = Evening(game=SOVIETS["game"], budget=250)
    ada, bob = evening.seat("Ada", SOVIETS), evening.seat("Bob", GERMANS)
    evening.row.entries.update(admitted=True)
    start = f"{evening.path}matches/{evening.pair()[0]['id']}/play/"
    return evening, (Phone(ada, start), Phone(bob, start))


def test_an_event_proposes_the_defeat_of_an_army_with_no_unit_left_whatever_its_points():
    evening, phones = armies_match()
    phones[0].tap("us.primary:by:1", "us.points:by:80", "turn:to:3")
    worth = wipe_out(phones[0])
    assert [phone.read("#result h2") for phone in phones] == ["Defeat", "Victory"]
    assert f"0 – {worth}" in phones[0].read("#result")
    for phone in phones:
        press(phone.player, phone.path, ".answers button").send()
    assert evening.points() == {"Ada": 0, "Bob": 3}


def test_a_band_that_is_wiped_out_loses_its_match_whatever_it_killed(match):
    evening, ada, bob = match
    bob.tap(*(f"m{number}.wounds:to:0" for number in (2, 3, 4)))
    ada.tap(*(f"m{number}.wounds:to:0" for number in (1, 2, 3, 4)))
    assert [side.read("#ending h2") for side in (ada, bob)] == ["Defeat", "Victory"]
    for side in (ada, bob):
        press(side.player, side.path, ".answers button").send()
    assert evening.points() == {"Ada": 0, "Bob": 3}


def test_an_armies_match_is_a_clash_at_the_events_points():
    evening, phones = armies_match()
    phones[1].tap("us.primary:by:1", "us.points:by:20", "turn:to:5")
    assert "35 – 0" in phones[1].read("#result")
    for phone in phones:
        press(phone.player, phone.path, ".answers button").send()
    assert evening.points() == {"Ada": 0, "Bob": 3}


def test_the_odds_read_both_lists_as_handed_in(match):
    _evening, ada, bob = match
    for phone, link in zip((ada, bob), Link.objects.filter(kind="live").order_by("pk"), strict=True):
        assert phone.player.edit(link.token, Rename("Changed since")).status_code == 200
    page = ada.player.get(ada.find("#to-odds")[0]["href"])
    assert soup(page).select_one("#enemy legend").text == "Bob’s band"
    assert "Changed since" not in page.text


@pytest.mark.parametrize("place", ["battle", "match"])
def test_a_game_outlives_signing_in_an_archive_and_the_opponent(place, request):
    _where, stays, leaves = request.getfixturevalue(place)
    leaves.player.post("/account/sign-up/", {"username": "bob", "password1": PASSWORD, "password2": PASSWORD})
    assert leaves.row.owner.user
    leaves.tap("us.points:by:5", "fled:to:1", "turn:to:2")
    archive = SimpleUploadedFile("muster.zip", b"".join(leaves.player.get("/account/archive.zip")))
    assert browser().post("/account/load/", {"file": archive}).status_code == 302
    before, name = stays.read("#tally, #alerts, #result b"), services.tracker_of(leaves.row).title
    erase_everything(owner=leaves.row.owner)
    assert stays.read("#tally, #alerts, #result b") == before
    assert name not in stays.read("main")
    assert stays.tap("turn:to:3").status_code == stays.player.get(f"{stays.path}odds/").status_code == 200
    # The other is the copy that the archive gave.
    assert Play.objects.count() == 2


def test_a_match_that_inherits_a_number_inherits_no_game(match):
    evening, ada, bob = match
    bob.tap("fled:to:1")
    old = evening.row.matches.get()
    number = old.pk
    old.delete()
    # A restore resets the sequences, so the next match may take the number of one that was deleted.
    evening.organiser.post(f"{evening.desk}entries/", {"open": ""})
    cleo = evening.seat("Cleo")
    evening.row.matches.create(pk=number, round=1, first=evening.entry("Cleo"), second=evening.entry("Bob"))
    assert not soup(cleo.get(evening.path)).select("[id^=played]")
    assert Phone(cleo, f"{evening.path}matches/{number}/play/").row.state == {}
    assert ada.find("#result") and ada.find("#no-match") and not ada.find(".answers")
