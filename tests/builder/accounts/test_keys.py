"""Who a browser is taken to be: its own owner, a key's, or an account's."""

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from builder.models import Owner
from tests.builder.accounts.test_account import PASSWORD, bring_along, sign_in, sign_up, start, titles
from tests.builder.forms.walk import browser, press
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.player import soup, words


def use(player, key):
    return player.post("/account/use-key/", {"code": key})


def reissue(player):
    assert player.post("/account/key/", {"sure": ""}).status_code == 302
    return player.key()


def come_by_password(guest, laptop):
    sign_up(guest)
    return laptop.post("/account/sign-in/", {"username": "anna", "password": PASSWORD})


def come_by_key(guest, laptop):
    return use(laptop, guest.key())


@pytest.mark.parametrize("come", [come_by_password, come_by_key])
@pytest.mark.parametrize("organiser_has_moved", [False, True])
def test_a_guest_on_the_organisers_laptop_takes_nothing(player, stranger, come, organiser_has_moved):
    laptop, guest = player, stranger
    start(laptop, "Organiser’s band")
    evening = Evening(laptop)
    evening.seat("Ada")
    if organiser_has_moved:
        use(laptop := browser(), player.key())
    start(guest, "Guest’s band")

    offer = words(laptop.get(come(guest, laptop).url))
    assert ("Organiser’s band" in offer, "Thursday" in offer, "Guest’s band" in offer) == (True, True, False)
    hidden_list = f"{evening.path}lists/{evening.entry('Ada').pk}/"
    assert titles(laptop) == ["Guest’s band"]
    assert [one.get(page).status_code for one in (laptop, guest) for page in (evening.desk, hidden_list)] == [403] * 4
    laptop.post("/account/sign-out/")
    guest.post("/account/erase/", {"sure": "on"})
    assert (titles(laptop), laptop.get(evening.desk).status_code) == (["Organiser’s band"], 200)


def test_a_guests_open_page_never_acts_on_whoever_is_there_after_him(player, stranger):
    start(player, "Organiser’s band")
    start(stranger, "Guest’s band")
    use(player, stranger.key())
    page = soup(player.get("/account/"))
    reissue(stranger)
    assert player.get(page.select_one("#archive")["href"]).status_code == 403
    assert player.post(page.select_one("[action*='erase/']")["action"], {"sure": "on"}).status_code == 403
    assert titles(player) == ["Organiser’s band"]


def test_a_key_opens_a_campaign_a_seat_and_a_desk_and_both_browsers_go_on(player, stranger):
    league = League(player)
    band = league.band("Ada", player=player)
    refused = stranger.get(band.path)
    way_in = soup(refused).select_one("a[href^='/account/use-key/']")["href"]
    assert (refused.status_code, stranger.post(way_in, {"code": player.key()}).url) == (403, band.path)
    for one in (player, stranger):
        assert [one.get(page).status_code for page in (band.path, league.desk)] == [200, 200]
        assert soup(one.get(league.path)).select_one("#to-campaign")
    start(stranger, "On the phone")
    assert "On the phone" in titles(player)


@pytest.mark.parametrize(
    "typing",
    [
        str.lower,
        lambda key: f" {key.replace('-', ' ')} ",
        lambda key: key.replace("0", "O").replace("1", "l"),
        lambda key: f"http://192.168.1.20:8000/account/use-key/#{key}",
    ],
)
def test_a_key_is_read_as_people_type_it(player, stranger, typing):
    start(player, "Mine")
    Owner.objects.update(key="0123456789ABCDEFGHJK")
    use(stranger, typing(player.key()))
    assert titles(stranger) == ["Mine"]


def test_wrong_keys_are_explained_kept_in_the_form_and_limited(player, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign-ins": 2}
    short, unknown, third = (use(player, code) for code in ("ABCD", "A" * 20, "B" * 20))
    assert ("five groups" in words(short), "Unknown key" in words(unknown), third.status_code) == (True, True, 429)
    assert soup(unknown).select_one("[name=code]")["value"] == "A" * 20


def test_a_key_is_one_long_random_and_on_no_other_page(player, stranger):
    band = Campaign(player, maquis())
    start(stranger, "Other")
    key = player.key()
    assert (player.key(), len(key), stranger.key() != key) == (key, 24, True)
    assert "no-store" in player.get("/account/key/")["Cache-Control"]
    assert not any(key[:9] in player.get(page).text for page in ("/", "/account/", band.path))


@pytest.mark.parametrize("from_first_browser", [True, False])
def test_reissuing_a_key_shuts_out_every_other_browser(player, stranger, from_first_browser):
    start(player, "Mine")
    old, thief = player.key(), browser()
    use(stranger, old)
    use(thief, old)
    asking, other = (player, stranger) if from_first_browser else (stranger, player)
    assert soup(asking.post("/account/key/")).select_one("#sure") and asking.key() == old
    new = reissue(asking)
    assert [titles(one) for one in (asking, other, thief)] == [["Mine"], [], []]
    assert (use(thief, old).status_code, use(other, new).status_code, titles(other)) == (400, 302, ["Mine"])


def test_a_reissue_whose_answer_is_lost_shuts_nobody_out_of_everything(player, stranger):
    start(player, "Mine")
    use(stranger, player.key())
    press(stranger, stranger.post("/account/key/"), "#sure").send()
    assert (titles(player), titles(stranger)) == ([], ["Mine"])


def test_a_key_outlives_signing_up_but_not_a_new_password(player, stranger):
    start(player, "Mine")
    use(stranger, player.key())
    sign_up(player)
    assert titles(stranger) == ["Mine"]
    assert stranger.get("/account/password/").url.startswith("/account/sign-in/")
    user = User.objects.get()
    user.set_password("x" + PASSWORD)
    user.save()
    assert titles(stranger) == []


def test_signing_out_of_an_account_leaves_no_key_to_it(player, stranger):
    start(player, "Mine")
    sign_up(player)
    use(stranger, player.key())
    sign_in(stranger)
    stranger.post("/account/sign-out/")
    assert titles(stranger) == []


def test_what_a_browser_holds_can_join_a_key_later(player, stranger):
    start(player, "Old phone")
    start(stranger, "New phone")
    use(stranger, player.key())
    assert soup(stranger.get("/")).select_one("a[href='/account/bring-along/']")
    bring_along(stranger)
    assert titles(player) == titles(stranger) == ["New phone", "Old phone"]


def test_a_desk_is_never_brought_along_in_one_tap(player, stranger):
    evening = Evening(player)
    come_by_password(stranger, player)
    assert soup(player.get(evening.desk)).select_one("#hidden-owner")
    question = press(player, "/account/bring-along/", "#bring").send()
    assert stranger.get(evening.desk).status_code == 403
    press(player, question, "#sure").send()
    assert stranger.get(evening.desk).status_code == 200


def test_an_offer_moves_only_what_it_named(player, stranger):
    start(player, "Named")
    come_by_password(stranger, player)
    offer = press(player, "/account/bring-along/", "#bring", {"owner": "0"})
    assert (offer.send().status_code, titles(player)) == (200, [])


def test_the_key_is_offered_when_it_matters_until_he_has_seen_it(player):
    league = League(player)
    band = league.band("Ada", player=player)
    pages = (band.path, league.path, league.desk)
    assert all(soup(player.get(page)).select_one("#key-offer") for page in pages)
    player.key()
    assert not any(soup(player.get(page)).select_one("#key-offer") for page in pages)


@pytest.mark.parametrize("name", ["zoe", "MAQUIS éoz", "thursday"])
def test_the_host_finds_a_player_by_name_and_hands_his_things_back(player, stranger, name):
    band = League(player).band("Zoé", player=player)
    start(browser(), "Someone else’s")
    found = call_command("find", name)
    assert (found.count("Player "), "Maquis éoz" in found, "Plays as Zoé in Thursday" in found) == (1, True, True)
    use(stranger, call_command("key", found.split()[1].rstrip(":")).split()[0])
    assert stranger.get(band.path).status_code == 200


def test_the_hosts_commands_say_when_there_is_nobody(db):
    for command in (("find", "nobody"), ("key", "7")):
        with pytest.raises(CommandError, match=r"Nobody|No player"):
            call_command(*command)
