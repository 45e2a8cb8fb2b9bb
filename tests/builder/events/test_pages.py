import csv
import logging
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from builder.events.urls import urlpatterns
from builder.models import Entry, Event, Match
from builder.pdf.printing import POOL
from config.logs import MaskingFormatter
from rules.edits import Rename
from tests.armies import official
from tests.builder.forms import cases
from tests.builder.forms.walk import browser, press, takes_posts
from tests.builder.packs.workshop import new_pack, write
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words

pytestmark = pytest.mark.django_db
PUBLIC = {"event", "event-csv", "round-sheet", "event-picture", "plan-event", "time"}


def stored():
    return [list(model.objects.values()) for model in (Event, Entry, Match)]


@pytest.mark.parametrize("route", [one for one in urlpatterns if one.name not in PUBLIC], ids=lambda one: one.name)
def test_an_outsider_is_refused(route):
    evening = Evening()
    ada = evening.seat("Ada")
    evening.fill(1)
    number = evening.entry("Player 0").pk if route.name == "entry-list" else evening.pair()[0]["id"]
    # He knows the public address, and runs an event of his own.
    outsider = Evening().organiser
    values = {"token": evening.made["id"], "number": number}
    path = "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(values[found[1]]), str(route.pattern))
    before = stored()
    for visitor in (browser(), outsider, *[ada] * ("/desk/" in path or route.name == "entry-list")):
        answer = visitor.post(path, {"first": 1, "second": 0, "sure": 1}) if takes_posts(route) else visitor.get(path)
        assert answer.status_code == (403 if path.startswith("/e/") else 404)
    assert stored() == before


def test_public_pages_and_logs_hold_no_secret(stranger):
    evening = Evening()
    ada = evening.seat("Ada")
    pages = "".join(
        one.get(evening.path + rest).text for one in (ada, stranger) for rest in ("", "?screen", "standings.csv")
    )
    line = logging.makeLogRecord({"msg": f"{evening.made['join_url']} {evening.made['organiser_url']}"})
    for secret in (evening.made["join_token"], evening.made["organiser_token"], "Kampfgruppe", "Germany"):
        assert secret not in pages + MaskingFormatter().format(line)
    assert "no-store" in evening.organiser.get(evening.desk)["Cache-Control"]
    assert evening.organiser.get(evening.made["organiser_url"]).url == evening.desk
    assert evening.row.organisers.count() == 1


def test_the_deadline_is_in_the_organisers_zone(player, stranger):
    year = timezone.now().year + 1
    typed = {"name": "Thursday", "deadline": f"{year}-07-01T20:00", "zone": "Europe/Paris"}
    for wrong in ({"zone": ""}, {"deadline": "2001-01-01T20:00"}, {"deadline": "0001-01-01T00:00"}, {"budget": "x"}):
        answer = press(player, "/event/warband/", "#create", typed | wrong).send()
        assert (answer.status_code, soup(answer).select_one("[name=name]")["value"]) == (400, "Thursday")
    page = press(player, "/event/warband/", "#create", typed).send(follow=True)
    assert Event.objects.get().deadline == datetime(year, 7, 1, 18, tzinfo=UTC)
    assert "8 p.m. (Europe/Paris)" in words(page)
    form = press(stranger, soup(page).select_one("#join-url")["value"], "#join", {"player": "Ada"})
    Event.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    assert form.send().status_code == 409
    page.client.post(
        f"{page.wsgi_request.path}entries/", {"open": "", "csrfmiddlewaretoken": page.client.cookies["csrftoken"].value}
    )
    assert form.send().status_code == 302


def test_a_list_is_built_under_the_events_pack_and_house_rules(player, stranger):
    write(player, new_pack(player, "warband"), "weapons", "smg", price=77)
    pack = soup(player.get("/event/warband/")).select("[name=pack] option")[1]["value"]
    typed = {"name": "Thursday", "budget": 300, "pack": pack, "waive": "too-many-heroes"}
    press(player, "/event/warband/", "#create", typed).send()
    event = Event.objects.get()
    choice = stranger.post(f"/enter/{event.join_token}/", {"player": "Ada"}).url
    editor = press(stranger, choice, "[name=faction][value=germany]").send().url
    built = stranger.stored(editor.split("/")[2])["list"]
    assert (built["budget"], built["waive"], built["packs"][0]["id"]) == (300, ["too-many-heroes"], pack)
    assert stranger.get(soup(stranger.get(editor)).select_one("#to-event")["href"]).status_code == 200
    stranger.post(f"/e/{event.token}/hand-in/", {"list": stranger.own(kampfgruppe())})
    assert "77" in words(stranger.get(f"/e/{event.token}/lists/{Entry.objects.get().pk}/"))


def test_an_illegal_list_is_shown_fixes_that_mend_a_copy():
    evening = Evening(budget=80)
    ada = evening.join("Ada")
    token = ada.own(kampfgruppe(waive=["over-budget"]))
    page = ada.post(f"{evening.path}hand-in/", {"list": token}).url
    assert "not legal for this event" in words(ada.get(page))
    for _ in range(5):
        if soup(ada.get(page)).select("[name=fix]"):
            page = press(ada, page, "[name=fix]").send().url
    press(ada, page, "[name=confirmed].primary").send()
    assert (evening.entry("Ada").admitted, ada.stored(token)["revision"]) == (True, 1)
    assert len(soup(ada.get(f"{evening.path}list/")).select(".offers li")) == 2


def test_the_organiser_admits_the_illegal_list_that_he_saw(stranger):
    evening = Evening(budget=60)
    ada = evening.seat("Ada")
    stale = press(evening.organiser, evening.desk, "[name=admit]")
    ada.post(f"{evening.path}hand-in/", {"list": ada.own(kampfgruppe(name="Swapped")), "confirmed": 1})
    assert (stale.send().status_code, evening.points()) == (409, {})
    press(evening.organiser, evening.desk, "[name=admit]").send()
    assert "Ada Not legal" in words(stranger.get(evening.path))


def test_an_entry_is_fixed_and_replaced_only_until_round_one(stranger):
    evening = Evening()
    ada = evening.seat("Ada")
    evening.fill(1)
    page, token = f"{evening.path}lists/{evening.entry('Ada').pk}/", ada.own(kampfgruppe(name="Second"))
    ada.post(f"{evening.path}hand-in/", {"list": token})
    ada.edit(token, Rename("Third"))
    assert ("Second" in words(ada.get(page)), stranger.get(page).status_code) == (True, 403)
    evening.pair()
    press(evening.organiser, evening.desk, "[name=open]").send()
    assert ada.post(f"{evening.path}hand-in/", {"list": token}).status_code == 409
    assert "Second" in words(stranger.get(page))
    evening.seat("Late")
    assert "Late" in evening.points()


def test_the_organiser_enters_a_link_a_text_or_a_ready_made_list(stranger):
    evening, saved = Evening(), stranger.save(kampfgruppe())
    evening.join("Dan")
    page, text = f"{evening.desk}add/", stranger.get(f"/l/{saved['id']}/list.txt").text
    starter = soup(evening.organiser.get(page)).select("option")[1]["value"]
    for typed in ({"player": "Ada", "text": saved["share_url"]}, {"player": "Bob", "text": text}):
        assert press(evening.organiser, page, "#add", typed).send().status_code == 302
    press(evening.organiser, f"{page}?entry={evening.entry('Dan').pk}", "#add", {"chosen": starter}).send()
    for wrong in ("", "/l/nothing/", "just words", stranger.save(official(450))["share_url"]):
        answer = press(evening.organiser, page, "#add", {"player": "Eve", "text": wrong}).send()
        assert (answer.status_code, "Eve" in answer.text) == (400, True)
    assert set(evening.points()) == {"Ada", "Bob", "Dan"}


def test_one_player_reports_and_the_other_confirms():
    evening = Evening()
    ada, bob = evening.seat("Ada"), evening.seat("Bob")
    path = f"{evening.path}matches/{evening.pair()[0]['id']}/"
    press(evening.organiser, evening.desk, "[name=open]").send()
    cid = evening.seat("Cid")
    assert cid.post(path, {"first": 1, "second": 0}).status_code == 403
    for player, first in ((ada, 5), (ada, 5), (bob, 6), (bob, "x")):
        player.post(path, {"first": first, "second": 2})
        assert sum(evening.points().values()) == 0
    for page in (ada.get(evening.path), evening.organiser.get(evening.desk)):
        assert "Ada says: “Ada 5–2 Bob”" in words(page)
        assert "Bob says: “Ada 6–2 Bob”" in words(page)
    press(ada, evening.path, ".claim button").send()
    assert (Match.objects.get().scores, sum(evening.points().values())) == ((6, 2), 3)
    assert bob.post(path, {"first": 0, "second": 2}).status_code == 409
    press(evening.organiser, evening.desk, "[id^=draw-wins]").send()
    assert evening.points() == {"Ada": 1, "Bob": 1, "Cid": 0}


def test_swapping_and_taking_back():
    evening = Evening()
    evening.fill(3)
    game, bye = evening.pair()
    (one, two), (three, _) = game["entries"], bye["entries"]
    assert evening.organiser.post(f"{evening.desk}swap/", {"one": one, "other": two}).status_code == 409
    evening.organiser.post(f"{evening.desk}swap/", {"one": one, "other": three})
    now = evening.shown()["rounds"][0]["matches"]
    assert [match["entries"] for match in now] == [[three, two], [one, None]]
    assert evening.score(game, 1, 0).status_code == 404
    evening.score(now[0], 1, 0)
    assert evening.organiser.post(f"{evening.desk}unpair/", {"round": 1, "sure": ""}).status_code == 409
    for button in ("[name=clear]", "#unpair"):
        before = evening.row.version
        question = press(evening.organiser, evening.desk, button).send()
        assert evening.row.version == before
        press(evening.organiser, question, "#sure").send()
    assert (evening.shown()["rounds"], sum(evening.points().values())) == ([], 0)


def test_the_page_is_sent_again_only_when_it_has_changed(stranger, django_assert_num_queries):
    evening = Evening()
    seen = soup(stranger.get(evening.path)).select_one("#live")["data-seen"]
    with django_assert_num_queries(2):
        assert [stranger.get(evening.path, {"seen": one}).status_code for one in (seen, "")] == [204, 200]
    evening.enter("<b>=Ada")
    assert "<b>=Ada" in words(stranger.get(evening.path, {"seen": seen}))


def test_the_csv_holds_no_formula(stranger):
    evening = Evening()
    evening.enter("=1+1")
    evening.enter("Bob")
    evening.play_round()
    rows = list(csv.reader(stranger.get(f"{evening.path}standings.csv").content.decode("utf-8-sig").splitlines()))
    assert {row[1] for row in rows[1:]} == {"'=1+1", "Bob"}
    assert [row[2:9] for row in rows[1:]] == [["Germany", *"3100", "0", "3"], ["Germany", *"0001", "3", "-3"]]


def test_one_pdf_has_all_the_lists_each_printed_by_itself(monkeypatch):
    evening, jobs, print_one = Evening(), [], POOL.print
    assert evening.organiser.get(f"{evening.desk}lists.pdf").status_code == 409
    evening.fill(3)
    monkeypatch.setattr(POOL, "print", lambda *job: jobs.append(1) or print_one(*job))
    text = " ".join(pdf_pages(evening.organiser.get(f"{evening.desk}lists.pdf", {"appendix": "0"}).content))
    assert (re.findall(r"PLAYER(\d+)·", text.upper().replace(" ", "")), jobs) == ([*map(str, range(3))], [1] * 3)
    assert words(evening.organiser.get(f"{evening.desk}print/")).count("Kampfgruppe Adler") == 3


def test_a_leavers_name_goes_and_the_results_stand(stranger):
    evening, alone = Evening(), Evening()
    ada = evening.seat("Ada", kampfgruppe(name="Ada’s own"))
    evening.seat("Bob")
    alone.join("Ada", ada)
    evening.play_round()
    before = evening.shown()["standings"]
    assert "Ada" in words(stranger.get(evening.path))
    for leaver in (ada, evening.organiser, alone.organiser):
        press(leaver, "/account/", "[action*='erase/'] button", {"sure": "on"}).send()
    assert (evening.shown()["standings"], set(evening.points())) == (before, {"A former player", "Bob"})
    assert not re.search(r"Ada\b", str(stored()) + stranger.get(evening.path).text)
    assert Event.objects.get() == evening.row


def test_signing_in_keeps_his_events(player):
    run, entered = Evening(player, name="Run by him"), Evening(name="Entered by him")
    entered.seat("Ada", player=player)
    member = cases.signed_up(player)
    assert all(name in words(member.get("/club/")) for name in ("Run by him", "Entered by him"))
    assert (member.get(run.desk).status_code, "Your list is in" in words(member.get(entered.path))) == (200, True)
    assert Entry.objects.get().owner.user
