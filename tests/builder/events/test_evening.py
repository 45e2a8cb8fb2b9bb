"""An event's facts, its rounds' scenarios and clocks, and its end."""

import csv
import json
from datetime import date, timedelta

import pytest
from django.utils import timezone

from builder.events.formats import Format
from builder.models import Event, Owner, Play, Round
from tests.armies import official
from tests.builder.accounts.test_account import load
from tests.builder.events.test_archives import archive_of
from tests.builder.forms.walk import press
from tests.events import Evening
from tests.lists import kampfgruppe, warband
from tests.player import soup, words

pytestmark = pytest.mark.django_db


def text(response, selector):
    return [" ".join(one.text.split()) for one in soup(response).select(selector)]


def podium(response):
    places = soup(response).select("#podium li")
    return {int(place["value"]): sorted(name.text.strip() for name in place.select("b")) for place in places}


def at_desk(evening, button, **typed):
    return press(evening.organiser, evening.desk, button, typed).send()


def test_the_facts_are_on_the_invitation_the_preview_and_club(player, stranger):
    typed = {"name": "Thursday", "date": "2031-03-06", "place": "The <Mill>", "description": "Bring dice.\nAnd tape."}
    press(player, "/event/warband/", "#create", typed | {"planned_rounds": 3, "opposes_sides": "on"}).send()
    event = Event.objects.get()
    invitation = stranger.get(f"/enter/{event.join_token}/")
    for fact in ("March 6, 2031", "The <Mill>", "Bring dice.", "3 rounds", "Axis against Allies"):
        assert fact in words(invitation)
    assert (
        soup(invitation).select_one("[property='og:description']")["content"].startswith("March 6, 2031 · The <Mill>")
    )
    assert "March 6, 2031" in words(player.get("/club/"))
    press(player, f"/e/{event.token}/desk/settings/", "#save", {"place": ""}).send()
    event.refresh_from_db()
    assert (event.date, event.place, event.planned_rounds, event.opposes_sides) == (date(2031, 3, 6), "", 3, True)


def test_axis_meets_allies():
    evening = Evening()
    Event.objects.update(opposes_sides=True)
    soviets = warband("ussr", "leytenant pistol leader")
    for number in range(6):
        evening.seat(f"Player {number}", soviets if number < 3 else kampfgruppe())
    evening.row.entries.update(admitted=True)
    terms = Format(evening.row)
    sides = {entry.pk: terms.side_of(entry) for entry in evening.row.entries.all()}
    for _round in range(3):
        assert all({sides[one] for one in match["entries"]} == {"axis", "allies"} for match in evening.play_round())


def test_the_last_result_ends_the_evening_and_can_be_corrected(stranger):
    evening = Evening(planned_rounds=1)
    phones = {name: evening.seat(name) for name in ("Ada", "Boris")}
    (match,) = evening.pair()
    first, second = (evening.row.entries.get(pk=one).player for one in match["entries"])
    assert podium(stranger.get(evening.path)) == {}
    evening.score(match, 5, 2)
    pages = [stranger.get(evening.path), stranger.get(f"{evening.path}?screen"), evening.organiser.get(evening.desk)]
    for page in (*pages, *(phone.get(evening.path) for phone in phones.values())):
        assert (text(page, "#podium h2"), podium(page)) == ([f"{first} wins"], {1: [first], 2: [second]})
    assert text(phones[second].get(evening.path), "#my-place") == ["Your final place: 2 of 2"]
    assert (evening.call("rounds").status_code, evening.shown()["over"]) == (409, True)
    assert "Finished" in words(evening.organiser.get("/club/"))
    assert not soup(evening.organiser.get("/")).select(".carry-on")

    evening.score(match, 2, 5)
    assert podium(stranger.get(evening.path)) == {1: [second], 2: [first]}
    evening.score(match, 3, 3)
    page = stranger.get(evening.path)
    assert (text(page, "#podium h2"), podium(page)) == (["Ada and Boris share first place"], {1: ["Ada", "Boris"]})
    evening.organiser.post(f"{evening.desk}matches/{match['id']}/", {"clear": "", "sure": 1})
    assert (evening.row.ending, podium(stranger.get(evening.path))) == ("", {})


def test_one_more_round_can_follow_the_last_but_none_is_unplanned():
    evening = Evening(planned_rounds=1)
    evening.fill(4)
    evening.play_round()
    at_desk(evening, "#resume")
    assert (evening.row.ending, evening.row.planned_rounds) == ("", 2)
    evening.play_round()
    assert evening.row.ending == "played"
    answer = press(evening.organiser, f"{evening.desk}settings/", "#save", {"planned_rounds": 1}).send()
    assert (answer.status_code, text(answer, ".errorlist")) == (400, ["Round 2 has already been paired."])


def test_a_round_robin_ends_when_all_have_met_and_a_bye_is_no_win(stranger):
    evening = Evening(pairing="round-robin")
    evening.fill(3)
    for _round in range(3):
        assert not evening.row.is_over
        evening.play_round()
    page = stranger.get(evening.path)
    assert podium(page)
    assert text(page, ".standings .byes") == ["1 bye"] * 3
    assert [sum(map(int, record.split("-"))) for record in text(page, ".standings td:nth-child(3)")] == [2] * 3
    rows = list(csv.DictReader(stranger.get(f"{evening.path}standings.csv").text.splitlines()))
    assert [(int(row["Wins"]) + int(row["Defeats"]), row["Byes"]) for row in rows] == [(2, "1")] * 3
    assert all(int(row["Points"]) == 3 * int(row["Wins"]) + 3 for row in rows)
    evening.enter("Latecomer", token="organiser_token")
    assert not evening.row.is_over


def test_the_organiser_ends_an_event_and_resumes_it(stranger):
    evening = Evening()
    evening.fill(4)
    evening.play_round()
    one, other = evening.row.entries.all()[:2]
    at_desk(evening, "#end")
    by_hand = evening.organiser.post(f"{evening.desk}by-hand/", {"round": 1, "one": one.pk, "other": other.pk})
    assert "This event is over." in words(by_hand)
    assert [len(names) for names in podium(stranger.get(evening.path)).values()] == [2, 2]
    assert not soup(evening.organiser.get(evening.desk)).select("#pair")
    assert evening.call("rounds").status_code == 409
    at_desk(evening, "#resume")
    assert podium(stranger.get(evening.path)) == {}
    assert evening.call("rounds").status_code == 201


def test_a_league_ends_with_a_podium_and_takes_no_new_battle():
    evening = Evening(pairing="league")
    ada, _boris = evening.seat("Ada"), evening.seat("Boris")
    proposal = press(ada, evening.path, ".proposing button")
    press(evening.organiser, evening.desk, "[action$='desk/battles/'] button").send()
    (match,) = evening.shown()["matches"]
    evening.score(match, 4, 1)
    at_desk(evening, "#end")
    page = ada.get(evening.path)
    assert text(page, "#podium h2") == [f"{evening.row.entries.get(pk=match['entries'][0]).player} wins"]
    assert not soup(page).select(".proposing")
    assert (proposal.send().status_code, evening.row.is_open) == (409, False)


def test_the_clock_is_on_every_screen_until_the_last_result(stranger):
    evening = Evening()
    ada, _boris = evening.seat("Ada"), evening.seat("Boris")
    (match,) = evening.pair()

    def clocks():
        pages = [(stranger, f"{evening.path}?screen"), (ada, evening.path), (ada, "/")]
        pages += [(evening.organiser, evening.desk), (evening.organiser, "/")]
        return [text(visitor.get(path), ".clock") for visitor, path in pages]

    assert clocks() == [[]] * 5
    assert {at_desk(evening, "#start-clock", minutes=wrong).status_code for wrong in ("", "0", "601", "x")} == {409}
    at_desk(evening, "#start-clock", minutes=75)
    assert clocks() == [["75 min left"]] * 5
    Round.objects.update(clock_ends=timezone.now() + timedelta(minutes=40, seconds=50))
    assert clocks() == [["41 min left"]] * 5
    Round.objects.update(clock_ends=timezone.now() - timedelta(seconds=1))
    assert clocks() == [["Time is up"]] * 5
    evening.score(match, 1, 0)
    assert clocks() == [[]] * 5
    evening.pair()
    assert soup(evening.organiser.get(evening.desk)).select_one("#minutes")["value"] == "75"


@pytest.mark.parametrize(
    ("game", "scenario", "name", "term"),
    [("lotow-ww2", "capture", "Capture", "mission"), ("heroes-of-stalingrad", "scenario-2", "Scenario 2", "battle")],
)
def test_a_rounds_games_are_played_for_its_scenario(game, scenario, name, term):
    content = kampfgruppe() if term == "mission" else official(650)
    evening = Evening(game=game, budget=650)
    ada, _boris = evening.seat("Ada", content), evening.seat("Boris", content)
    at_desk(evening, "#pair")
    assert at_desk(evening, "#choose-scenario-1", scenario="nowhere").status_code == 409
    at_desk(evening, "#choose-scenario-1", scenario=scenario)
    assert not soup(ada.get(evening.path)).select("#now")
    at_desk(evening, "#publish")
    assert text(ada.get(evening.path), "#now b")[0].startswith(name)
    board = ada.post(f"{evening.path}matches/{evening.row.matches.get().pk}/play/", {}).url
    assert [json.loads(play.setup)["terms"][term] for play in Play.objects.all()] == [scenario] * 2
    at_desk(evening, "#start-clock", minutes=50)
    assert text(ada.get(board), ".clock") == ["50 min left"]


def test_an_archive_keeps_the_facts_the_rounds_and_the_ending(stranger):
    evening = Evening(planned_rounds=3)
    Event.objects.update(date=date(2031, 3, 6), place="The Mill", description="Bring dice.", opposes_sides=True)
    evening.fill(2)
    evening.play_round()
    evening.pair()
    at_desk(evening, "#choose-scenario-2", scenario="capture")
    at_desk(evening, "#start-clock", minutes=45)
    at_desk(evening, "[id^=first-wins]")
    at_desk(evening, "#end")
    load(stranger, archive_of(Owner.objects.get()))
    facts = Event.objects.values("date", "place", "description", "planned_rounds", "opposes_sides", "ending")
    assert facts[0] == facts[1]
    fields = ("number", "published", "scenario", "minutes", "clock_ends")
    original, copy = (list(event.round_rows.values(*fields)) for event in Event.objects.all())
    assert (copy, copy[1]["scenario"]) == (original, "capture")
