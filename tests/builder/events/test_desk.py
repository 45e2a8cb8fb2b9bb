"""What a new organiser meets at his desk, and what the room is told meanwhile."""

import pytest

from builder.models import Match
from tests.builder.events.test_evening import podium, text
from tests.builder.events.test_pairings import drafted, on_desk, published, push
from tests.builder.forms.walk import press
from tests.events import Evening
from tests.player import soup, words
from tests.shared_games import Phone

pytestmark = pytest.mark.django_db


def two_phones(**fields):
    """Return an evening with one match, and its first and second players."""
    evening = Evening(**fields)
    phones = {name: evening.seat(name) for name in ("Ada", "Bob")}
    evening.pair()
    match = Match.objects.get()
    return evening, match, phones[match.first.player], phones[match.second.player]


def call_off_and_end(evening):
    question = push(evening, "#end")
    assert not evening.row.is_over
    press(evening.organiser, question, "#sure").send()
    return question


@pytest.mark.parametrize("state", ["playing", "reported", "disputed"])
def test_an_event_cannot_end_while_a_begun_match_has_no_final_result(state):
    evening, match, first, second = two_phones()
    if state == "playing":
        Phone(first, f"{evening.path}matches/{match.pk}/play/")
    for phone in {"playing": [], "reported": [first], "disputed": [first, second]}[state]:
        press(phone, evening.path, ".outcomes button").send()
    assert (on_desk(evening, "#end"), len(on_desk(evening, "#awaited a"))) == ([], 1)
    for posted in ({}, {"sure": ""}):
        assert evening.organiser.post(f"{evening.desk}ending/", posted).status_code == 409
    assert (evening.row.is_over, Match.objects.get().state) == (False, state)


def test_ending_calls_off_an_unplayed_round_with_its_bye_and_a_cleared_result_takes_the_podium_away(stranger):
    evening = Evening()
    evening.fill(3)
    played = evening.play_round()[0]
    points = evening.points()
    evening.pair()
    unplayed = Match.objects.get(state="ready")
    assert f"{unplayed.first.name} – {unplayed.second.name}" in words(call_off_and_end(evening))
    assert (evening.row.ending, evening.row.rounds, evening.points()) == ("declared", 1, points)
    evening.organiser.post(f"{evening.desk}matches/{played['id']}/", {"clear": "", "sure": ""})
    assert podium(stranger.get(evening.path)) == {}


@pytest.mark.parametrize("fields", [{"planned_rounds": 3}, {"pairing": "round-robin"}])
def test_only_the_last_round_leads_to_the_podium(fields):
    evening = Evening(**fields)
    evening.fill(4)
    for after in ("next round", "next round", "podium"):
        matches = evening.pair()
        assert f"2 results to come before the {after}." in on_desk(evening, "#tables > .quiet")
        for match in matches:
            evening.score(match, 1, 0)


def test_play_goes_on_in_one_tap_after_a_last_round_that_was_cut_short():
    evening = Evening(planned_rounds=1)
    evening.fill(4)
    evening.score(evening.pair()[0], 1, 0)
    call_off_and_end(evening)
    assert on_desk(evening, "#resume") == ["Play one more round"]
    push(evening, "#resume")
    assert on_desk(evening, "#pair") == ["Pair round 2"]


@pytest.mark.parametrize("button", ["#publish", "#by-hand", "#swap", "#discard", "#start-clock"])
def test_the_scenario_goes_with_the_button_that_is_pressed(button):
    evening = Evening()
    evening.fill(4)
    push(evening, "#pair")
    if button == "#start-clock":
        push(evening, "#publish")
    form = press(evening.organiser, evening.desk, button)
    assert form.fields["scenario"] == [""]
    form.fields["scenario"] = ["capture"]
    form.send()
    assert evening.row.round_rows.get().scenario == "capture"


@pytest.mark.parametrize(("players", "dropped", "late"), [(4, 1, 0), (5, 1, 0), (6, 2, 0), (4, 1, 1), (5, 0, 1)])
def test_a_draft_leaves_nobody_out_when_players_come_or_go(players, dropped, late):
    evening = Evening()
    playing = set(evening.fill(players))
    push(evening, "#pair")
    tables = drafted(evening)
    for leaver, _opponent in tables[:dropped]:
        push(evening, f"#entry-{leaver} [name=drop]")
        playing.remove(leaver)
    if late:
        playing.add(evening.enter("Late").json()["id"])
    push(evening, "#publish")
    seats = [player for pair in published(evening) for player in pair]
    assert (sorted(filter(None, seats)), seats.count(None)) == (sorted(playing), len(playing) % 2)
    assert {pair for pair in tables[dropped:] if pair[1]} <= set(published(evening))


@pytest.mark.parametrize("last_to_speak", [0, 1])
@pytest.mark.parametrize("winner", ["first", "second"])
def test_a_dispute_shows_two_claims_and_the_organiser_takes_either(stranger, last_to_speak, winner):
    evening, match, *phones = two_phones()
    for phone, shown in ((phones[1 - last_to_speak], "to confirm"), (phones[last_to_speak], "disputed")):
        press(phone, evening.path, ".outcomes button").send()
        assert text(stranger.get(f"{evening.path}?screen"), ".tables td:nth-child(3)") == [shown]
    claims = [f"{side.name} says: “{side.name} wins”" for side in (match.first, match.second)]
    for page in (evening.organiser.get(evening.desk), *(phone.get(evening.path) for phone in phones)):
        assert (text(page, ".claim p"), text(page, ".stored-result, .match .primary")) == (claims, [])
    assert all("See the organiser" in words(phone.get(evening.path)) for phone in phones)
    push(evening, f".claim [value={winner}]")
    assert evening.points()[getattr(match, winner).name] == 3


def test_the_desk_hears_that_a_game_has_ended_and_takes_its_result():
    evening, match, first, _second = two_phones()
    phone = Phone(first, f"{evening.path}matches/{match.pk}/play/")
    seen = {"seen": soup(evening.organiser.get(evening.desk)).select_one("#live")["data-seen"]}
    assert evening.organiser.get(evening.desk, seen).status_code == 204
    phone.tap("fled:to:1")
    page = evening.organiser.get(evening.desk, seen)
    assert (text(page, ".match-status"), text(page, ".match [name=stop]")) == (["The game on two phones is over."], [])
    push(evening, "[id^=played]")
    assert evening.points() == {match.first.name: 0, match.second.name: 3}


@pytest.mark.parametrize("players", [2, 3])
def test_a_latecomer_is_told_the_truth_and_is_seated_by_name(players):
    evening = Evening()
    evening.fill(players)
    evening.pair()
    bye = Match.objects.filter(state="bye").first()
    push(evening, "[name=open]")
    late = evening.join("Félix")
    picker = late.get(soup(late.get(evening.path)).select_one("#choose")["href"])
    review = press(late, picker, "[name=starter]").send(follow=True)
    assert all("you cannot replace it" in words(page) and "hidden" not in words(page) for page in (picker, review))
    press(late, review, "[name=confirmed]").send()
    assert on_desk(evening, "#seat") == [f"Félix plays {bye.first.name}" if bye else "Félix gets the bye"]
    push(evening, "#seat")
    assert published(evening)[-1] == (evening.entry("Félix").pk, bye and bye.first_id)


def test_both_pickers_offer_every_ready_made_warband():
    evening = Evening()
    ada = evening.join("Ada")
    picker = ada.get(soup(ada.get(evening.path)).select_one("#choose")["href"])
    adding = evening.organiser.get(soup(evening.organiser.get(evening.desk)).select_one("#add")["href"])
    assert len(text(picker, "[name=starter]")) == len(text(adding, "[name=chosen] option")[1:]) == 21


def test_the_desk_counts_its_players_and_keeps_the_key_below_the_round():
    evening = Evening()
    evening.fill(2)
    assert on_desk(evening, "#players h2") == ["Players 2"]
    evening.join("Ada")
    assert on_desk(evening, "#players h2") == ["Players 3 · 2 can play"]
    assert on_desk(evening, "#players ~ .box #key-offer span") == ["Your key opens this desk in any other browser."]


def test_a_result_to_come_has_room_on_paper_and_says_what_breaks_ties(stranger):
    evening, match, first, _second = two_phones()
    for page in (first.get(evening.path), evening.organiser.get(evening.desk)):
        assert any("Only victory points" in line for line in text(page, ".quiet:not(details *)"))
    assert len(text(stranger.get(f"{evening.path}sheet/"), ".to-write")) == 2
    evening.score({"id": match.pk}, 5, 2)
    assert text(stranger.get(f"{evening.path}sheet/"), ".tables td:nth-child(3)") == ["5–2"]
