import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.db import OperationalError, connection
from django.db.models import F
from django.urls import resolve

from builder.management.backups import kept_models
from builder.models import OwnPack, Receipt, Roster, Usage
from builder.web import repeats
from tests.builder.forms import cases
from tests.builder.forms.cases import CASES, NO_FORM
from tests.builder.forms.walk import browser, press, routes, takes_posts
from tests.player import words


def everything():
    tables = {model: list(model.objects.order_by("pk").values()) for model in kept_models() if model is not Usage}
    return tables | {"mail": list(mail.outbox)}


def counts():
    return [model.objects.count() for model in kept_models() if model is not Usage] + [len(mail.outbox)]


def growth(since):
    return [now - before for now, before in zip(counts(), since, strict=True)]


def landing(response):
    cookies = {name: sorted(cookie.OutputString().split("; ")) for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), cookies


def test_every_route_that_takes_a_post_has_a_case(db):
    assert {route.name for route in routes() if takes_posts(route)} == {c.route for c in CASES.values()} | set(NO_FORM)


@pytest.mark.parametrize("name", CASES)
def test_a_repeat_changes_nothing_and_lands_where_the_first_did(player, name):
    form = CASES[name](player)
    assert resolve(urlsplit(form.action).path).url_name == CASES[name].route
    before, first = everything(), form.send()
    after = everything()
    assert (first.status_code, after != before or "muster_keys" in first.cookies) == (302, True), words(first)
    # The browser may or may not have taken the first answer's cookies.
    for cookies in (form.cookies, first.client.cookies):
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
        for name, case in CASES.items():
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


def test_a_receipt_gives_no_cookie_away_and_expires(player):
    cookie = cases.first_list(player).send().cookies["muster_owner"].value
    receipt = Receipt.objects.get()
    assert cookie.encode() not in bytes(receipt.answer)
    Receipt.objects.update(until=F("until") - repeats.KEPT)
    cases.first_list(browser()).send()
    assert Receipt.objects.get() != receipt


def test_a_refused_form_is_judged_again(player, settings):
    form, settings.RATE_LIMITS = cases.first_list(player), {"lists": 0}
    assert (form.send().status_code, Receipt.objects.count()) == (429, 0)
    settings.RATE_LIMITS = {}
    assert form.send().status_code == 302


def test_a_receipt_that_was_never_settled_is_waited_out(player, monkeypatch):
    def fail(*_arguments):
        raise OperationalError

    form = cases.variant(player)
    monkeypatch.setattr(repeats, "settle", fail)
    first = form.send()
    monkeypatch.setattr(repeats.time, "sleep", lambda _pause: Receipt.objects.update(until=0))
    assert (form.send().url, Roster.objects.count()) == (first.url, 2)
