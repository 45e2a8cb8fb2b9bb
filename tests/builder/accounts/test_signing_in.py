import re
import smtplib
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.utils import timezone

from tests.builder.accounts.test_account import PASSWORD, sign_up
from tests.player import Player, soup, words

pytestmark = pytest.mark.postgres
NEW = {"new_password1": "y" + PASSWORD, "new_password2": "y" + PASSWORD}


def at(address):
    return Player(Client(REMOTE_ADDR=address))


def attempt(player, password=PASSWORD, name="anna"):
    return player.post("/account/sign-in/", {"username": name, "password": password}).status_code


def besiege(settings, name="anna"):
    """Guesses from many networks, the owner's first. Returns how many were heard."""
    networks = ["127.0.0.1", *(f"192.0.2.{n}" for n in range(7))]
    tries = range(settings.RATE_LIMITS["tries"] + 1)
    return [attempt(at(network), "wrong", name) for network in networks for _ in tries].count(200)


@pytest.fixture
def mail_set_up(settings):
    settings.MAIL_IS_SET_UP, settings.BASE_URL = True, "http://testserver"


@pytest.mark.parametrize("typed", ["Émile.B", "émile.b", " ÉMILE.B ", "emile@example.org", "Emile@Example.ORG"])
def test_a_name_or_an_address_signs_in_whatever_its_case(player, stranger, typed):
    sign_up(player, "Émile.B", email="emile@example.org")
    assert (attempt(stranger, "wrong", typed), attempt(stranger, name=typed)) == (200, 302)


@pytest.mark.parametrize("typed", ["ann.", ".*", "(", "ann", "@", "a\0", "ß" * 254, "a" * 5000, ""], ids=range(9))
def test_no_other_name_does(player, stranger, typed):
    sign_up(player)
    assert attempt(stranger, name=typed) == 200


@pytest.mark.parametrize(
    "taken",
    [{"username": "émile"}, {"username": "E\u0301MILE"}, {"username": "e@example.org"}, {"email": "E@example.org"}],
)
def test_a_name_or_an_address_is_one_accounts_whatever_its_case(player, stranger, taken):
    sign_up(player, "Émile", email="e@example.org")
    form = {"username": "boris", "password1": "x" + PASSWORD, "password2": "x" + PASSWORD} | taken
    assert "An account already has this" in words(stranger.post("/account/sign-up/", form))
    sign_up(stranger, "boris")
    changes = [one.post("/account/", {"email": "E@example.org"}).status_code for one in (stranger, player)]
    assert changes == [400, 302]


def test_use_renews_a_sign_in(player, monkeypatch):
    sign_up(player)
    start = timezone.now()
    for days, signed_in in ((80, True), (160, True), (251, False)):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        page = player.get("/")
        assert ("Signed in as anna" in words(page)) == signed_in
        if signed_in:
            assert page.cookies["sessionid"]["max-age"] == 90 * 24 * 3600
            assert Session.objects.get().expire_date == start + timedelta(days=days + 90)


def test_the_password_tells_apart_accounts_with_one_address(player, stranger):
    sign_up(stranger, "boris", email="home@example.org", password1="x" + PASSWORD, password2="x" + PASSWORD)
    sign_up(at("127.0.0.1"))
    User.objects.update(email="home@example.org")
    assert attempt(player, name="home@example.org") == 302
    assert soup(player.get("/account/")).select_one("h2.plain").text == "anna"


@pytest.mark.parametrize("name", ["anna", "nobody"])
def test_guessing_is_slow_from_any_number_of_networks_and_under_any_spelling(player, settings, name):
    sign_up(player)
    assert besiege(settings, name) == settings.RATE_LIMITS["guesses"]
    assert attempt(at("198.51.100.1"), name=name.upper()) == 429


def test_one_network_cannot_bar_a_new_device_elsewhere(player, stranger, settings):
    sign_up(player)
    heard = [attempt(stranger, "wrong") for _ in range(settings.RATE_LIMITS["guesses"] + 1)].count(200)
    assert (heard, attempt(at("192.0.2.1"))) == (settings.RATE_LIMITS["tries"], 302)


def test_a_siege_bars_neither_a_session_nor_a_known_browser(player, stranger, settings):
    sign_up(player)
    del player.client.cookies["muster_known"]
    attempt(stranger)
    stranger.post("/account/sign-out/")
    besiege(settings)
    assert {attempt(stranger) for _ in range(settings.RATE_LIMITS["tries"] + 1)} == {302}
    assert player.post("/account/password/", {"old_password": PASSWORD, **NEW}).status_code == 302


def test_a_known_browser_guesses_slowly_too_and_is_known_to_its_own_account_only(player, stranger, settings):
    sign_up(player)
    sign_up(stranger, "boris")
    changes = [player.post("/account/password/", {"old_password": "wrong", **NEW}).status_code for _ in range(11)]
    assert changes == [200] * 10 + [429]
    besiege(settings)
    assert attempt(stranger) == 429


def test_a_reset_says_that_it_is_done_and_lets_the_owner_in(player, stranger, settings, mail_set_up, mailoutbox):
    sign_up(player, email="anna@example.org")
    besiege(settings)
    stranger.post("/account/forgotten/", {"email": "anna@example.org"})
    form = stranger.get(re.search(r"http://testserver\S+", mailoutbox[0].body)[0]).url
    assert "Your password is changed" in words(stranger.post(form, NEW, follow=True))
    besiege(settings)
    assert attempt(stranger, "y" + PASSWORD) == 302


@pytest.mark.parametrize(
    ("step", "error", "address"),
    [
        ("open", ConnectionRefusedError(), "anna@example.org"),
        ("open", TimeoutError(), "nobody@example.org"),
        ("send_messages", smtplib.SMTPDataError(554, "no"), "anna@example.org"),
    ],
)
def test_a_mail_that_fails_is_not_said_to_be_on_its_way(player, mail_set_up, monkeypatch, step, error, address):
    def fail(*_):
        raise error

    sign_up(player, email="anna@example.org")
    monkeypatch.setattr(EmailBackend, step, fail)
    for _ in range(6):
        page = player.post("/account/forgotten/", {"email": address})
        assert (page.status_code, "could not be sent" in words(page)) == (503, True)
    assert soup(page).select_one("[name=email]")["value"] == address
