import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.db import OperationalError, connection
from django.db.models import F
from django.urls import resolve

from builder.management.backups import kept_models
from builder.models import LastForm, OwnPack, Roster, Usage
from builder.web import forms
from tests.builder.forms import cases
from tests.builder.forms.cases import CASES, NO_FORM
from tests.builder.forms.walk import browser, press, routes, takes_posts
from tests.player import words

pytestmark = pytest.mark.postgres
# These start a session. A repeat that has missed its cookie signs in again, or is asked to.
SIGNING_IN = ("sign_up", "sign_in", "change_password")
# One mechanism serves every form, so a few are enough for the race.
AT_ONCE = ("first_list", "join_event", "start_pack", "adjust_treasury", "claim_seat", "load_archive", "sign_up")


def everything():
    tables = {model: list(model.objects.order_by("pk").values()) for model in kept_models() if model is not Usage}
    return tables | {"mail": list(mail.outbox)}


def counts():
    return [model.objects.count() for model in kept_models() if model not in (Usage, Session)] + [len(mail.outbox)]


def growth(since):
    return [now - before for now, before in zip(counts(), since, strict=True)]


def landing(response):
    return response.status_code, response.get("Location")


def test_every_route_that_takes_a_post_has_a_case(db):
    assert {route.name for route in routes() if takes_posts(route)} == {c.route for c in CASES.values()} | set(NO_FORM)


@pytest.mark.parametrize("name", CASES)
def test_a_repeat_changes_nothing_and_lands_where_the_first_did(player, name):
    form = CASES[name](player)
    assert resolve(urlsplit(form.action).path).url_name == CASES[name].route
    before, first = everything(), form.send()
    after = everything()
    assert (first.status_code, after != before) == (302, True), words(first)
    # The browser may or may not have taken the first answer's cookies.
    for cookies in (first.client.cookies,) if name in SIGNING_IN else (form.cookies, first.client.cookies):
        again = form.send(cookies)
        assert (landing(again), everything()) == (landing(first), after)
    assert again.client.get(again.url, follow=True).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_forms_sent_at_the_same_instant_act_once():
    start = threading.Barrier(3)

    def send(form):
        try:
            connection.ensure_connection()
            start.wait()
            return landing(form.send())
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        for name in AT_ONCE:
            case = CASES[name]
            alone, form, before = case(browser()), case(browser()), counts()
            alone.send()
            expected, before = growth(before), counts()
            first, *others = pool.map(send, [form] * 3)
            assert (first[0], others, growth(before)) == (302, [first, first], expected), name


def test_a_doubled_sign_up_ends_signed_in_with_his_lists(player):
    form = cases.sign_up(player)
    form.send()
    client = form.send().client
    assert player.name in words(client.get("/account/"))
    assert Roster.objects.get().links.get(kind="live").token in client.get("/").text


def test_a_form_is_meant_again_after_another_or_from_a_new_page(player):
    delete = cases.delete(player)
    delete.send()
    press(player, "/bin/", "[formaction$='undelete/']").send()
    delete.send()
    assert Roster.objects.get().deleted
    for _ in range(2):
        cases.start_pack(player).send()
    assert OwnPack.objects.count() == 2


def test_another_browser_gets_nothing_from_the_same_form(player, stranger):
    form = cases.sign_up(player)
    form.send()
    stranger.get("/")
    answer = form.send(stranger.client.cookies)
    assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_a_first_list_is_the_browsers_even_if_its_answer_is_lost(player):
    cases.first_list(player).send()
    assert Roster.objects.get().links.get(kind="live").token in player.get("/").text


def test_a_doubled_sign_in_ends_signed_in_and_a_doubled_password_change_ends_with_the_new_one(player, stranger):
    form = cases.sign_in(stranger)
    assert [form.send().client.get("/account/password/").status_code for _ in range(2)] == [200, 200]
    form = cases.change_password(player)
    form.send()
    assert form.send().url.startswith("/account/sign-in/")
    typed = {"username": player.name, "password": cases.NEW_PASSWORD["new_password1"]}
    assert browser().post("/account/sign-in/", typed).status_code == 302


def test_a_form_is_remembered_for_a_while_and_without_any_cookie(player):
    answer = cases.sign_up(player).send()
    stored = str(list(LastForm.objects.values()))
    assert not any(answer.cookies[name].value in stored for name in ("muster_owner", "sessionid"))
    LastForm.objects.update(until=F("until") - forms.REMEMBERED_SECONDS)
    cases.first_list(browser()).send()
    assert LastForm.objects.count() == 1


def test_a_refused_form_is_judged_again(player, settings):
    form, settings.RATE_LIMITS = cases.first_list(player), {"lists": 0}
    assert (form.send().status_code, LastForm.objects.count()) == (429, 0)
    settings.RATE_LIMITS = {}
    assert form.send().status_code == 302


def test_a_form_that_could_not_be_remembered_still_makes_one_row(player, monkeypatch):
    def fail(*_arguments):
        raise OperationalError

    form = cases.variant(player)
    monkeypatch.setattr(forms, "remember_form", fail)
    first = form.send()
    assert (form.send().url, Roster.objects.count()) == (first.url, 2)
