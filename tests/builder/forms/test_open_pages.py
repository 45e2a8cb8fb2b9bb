"""A page that was opened before something changed elsewhere."""

import pytest
from django.urls import resolve

from builder.models import Link, Owner, OwnPack
from tests.armies import official
from tests.builder.forms import cases
from tests.builder.forms.walk import press
from tests.player import words

OURS = "http://testserver"


@pytest.mark.parametrize(
    ("origin", "status"),
    [(OURS, 302), ("http://testserver:81", 403), ("https://example.org", 403), ("null", 403), (None, 403)],
)
def test_a_form_outlives_signing_in_if_the_browser_vouches_for_it(player, origin, status):
    form = cases.start_pack(player)
    answer = form.send(cases.signed_up(player).client.cookies, **({"Origin": origin} if origin else {}))
    assert (answer.status_code, OwnPack.objects.exclude(owner__user=None).count()) == (status, status == 302)


def test_an_account_form_never_acts_on_an_account_that_it_did_not_show(player):
    form = press(player, "/account/", "[action*='erase/'] button", {"sure": "on"})
    answer = form.send(cases.signed_up(player).client.cookies, Origin=OURS)
    assert (answer.status_code, "out of date" in words(answer)) == (403, True)
    assert Owner.objects.get().user


def test_a_reissued_share_link_leads_editors_on_and_nobody_else(player, stranger):
    form = cases.reissue_share_link(player)
    old = form.action.removesuffix("links/")
    edit = press(player, f"{old}edit/", "#edit button", {"set:rename": "Kept"})
    form.send()
    new = Link.objects.get(kind="live", revoked=False).token
    assert player.get(f"{old}history/?from=1").url == f"/l/{new}/history/?from=1"
    assert edit.send(follow=True).status_code == 200
    assert player.stored(new)["list"]["name"] == "Kept"
    cases.mine(stranger)
    for page in ("", "edit/", "list.json", "qr.svg", "links/"):
        assert stranger.get(old + page).status_code == 404
    assert player.get(old).status_code == 404
    player.post(f"/l/{new}/delete/")
    assert player.get(f"{old}edit/", follow=True).status_code == 404


@pytest.mark.parametrize("action", ["hand-in", "build"])
def test_a_seats_page_outlives_the_reissue_of_a_list_that_it_offers(player, stranger, action):
    seat, token = cases.invitation(), player.own(official(650))
    player.post(f"/l/{token}/links/", {"reissue": Link.objects.get(token=token).pk, "sure": ""})
    cases.mine(stranger)
    form = {"list": token, "confirmed": 1}
    assert stranger.post(f"{seat}{action}/", form).status_code == 404
    assert player.get(f"{seat}hand-in/?list={token}").status_code == 200
    landing = player.post(f"{seat}{action}/", form).url
    assert resolve(landing).url_name == {"hand-in": "battle", "build": "editor"}[action]
