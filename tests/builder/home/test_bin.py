"""Whose list it is: removing, deleting and erasing."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from builder import links
from builder.models import Link, Revision, Roster
from builder.services.bin import empty_bin
from builder.sharing.services import freeze
from rules.edits import Rename
from tests.lists import kampfgruppe
from tests.player import Player, soup, words

pytestmark = pytest.mark.postgres


@pytest.fixture
def token(player):
    token = player.post("/new/warband/", {"blank": "germany"}).url.split("/")[2]
    player.edit(token, Rename("Adler"))
    return token


@pytest.fixture
def friend(token):
    friend = Player(Client())
    assert friend.get(reverse("edit-link", args=[secret()])).status_code == 302
    return friend


def secret():
    return links.usable(Link.Kind.EDIT).get().token


def frozen():
    return freeze(roster=Roster.objects.get())


def press(player, page, selector):
    """Sends the form of a button, as a browser would."""
    button = soup(page).select_one(selector)
    form = button.find_parent("form")
    fields = {}
    for field in [*form.select("input[type=hidden]"), *([button] if button.get("name") else [])]:
        fields.setdefault(field["name"], []).append(field.get("value", ""))
    return player.post(button.get("formaction") or form["action"], fields, follow=True)


def test_a_shared_list_is_marked_for_the_friend_alone(player, friend, token):
    player.get(reverse("edit-link", args=[secret()]))
    assert ["Shared with you" in words(one.get("/")) for one in (player, friend)] == [False, True]
    assert ["Remove from my lists" in one.editor(token).text for one in (player, friend)] == [False, True]
    Revision.objects.update(document="{")
    assert ["Delete the list" in one.editor(token).text for one in (player, friend)] == [True, False]


@pytest.mark.parametrize("form", [{}, {"remove": ""}])
def test_removing_takes_it_off_his_page_only_and_can_be_undone(player, friend, token, form):
    home = friend.post(f"/l/{token}/delete/", form, follow=True)
    assert "“Adler” is no longer among your lists" in words(home)
    assert (soup(home).select(".list-row"), friend.edit(token).status_code) == ([], 403)
    assert "The bin is empty" in words(friend.get("/bin/"))
    assert "Adler" in words(player.get("/"))
    assert secret() not in home.text
    assert friend.post(f"/l/{token}/delete/", {"remove": ""}).status_code == 302
    assert "Shared with you" in words(press(friend, home, ".banner button"))


def test_a_receipt_serves_nobody_else_and_dies_with_the_edit_link(player, friend, stranger, token):
    stranger.post("/new/warband/", {"blank": "usa"})
    home = friend.post(f"/l/{token}/delete/", follow=True)
    assert press(stranger, home, ".banner button").status_code == 403
    assert "no longer among" not in words(stranger.get(home.redirect_chain[0][0]))
    player.post(f"/l/{token}/links/", {"reissue": links.find(token).roster.links.get(kind="edit").pk, "sure": ""})
    assert press(friend, home, ".banner button").status_code == 403


@pytest.mark.parametrize("action", ["erase", "undelete", "revoke"])
def test_the_bin_is_the_owners(player, friend, token, action):
    link = frozen()
    player.post(f"/l/{token}/delete/")
    assert "The bin is empty" in words(friend.get("/bin/"))
    assert friend.post(f"/l/{token}/{action}/", {"frozen": link.pk, "sure": ""}).status_code == 403
    assert (Roster.objects.get().deleted is not None, friend.get(f"/l/{link.token}/").status_code) == (True, 200)


def test_the_edit_token_changes_a_list_through_the_api_but_never_deletes_or_revives_it(player, friend, token):
    def send(method, revision):
        headers = {"Authorization": f"Bearer {secret()}", "If-Match": f'"{revision}"'}
        return friend.send(f"lists/{token}", kampfgruppe(), method, **headers).status_code

    friend.post(f"/l/{token}/delete/")
    assert (send("put", 2), send("delete", 3)) == (200, 405)
    player.post(f"/l/{token}/delete/")
    assert send("put", 3) == 403


def test_a_list_with_no_owner_is_its_link_holders(player):
    token = player.own(kampfgruppe())
    assert "Shared with you" not in words(player.get("/"))
    player.post(f"/l/{token}/delete/")
    press(player, player.get(f"/l/{token}/erase/"), "main button")
    assert not Roster.objects.exists()


def test_erasing_first_names_every_frozen_link_that_will_die(player, token):
    first = frozen()
    player.post(f"/l/{token}/delete/")
    assert player.post(f"/l/{token}/erase/").status_code == 409
    asked = player.get(soup(player.get("/bin/")).select_one(".binned a.button")["href"])
    other_tab = player.get(f"/l/{token}/erase/")
    assert first.token in words(asked)

    player.post(f"/l/{token}/undelete/")
    assert "The bin is empty" in words(press(player, asked, "main button"))
    player.edit(token, Rename("Later"))
    second = frozen()
    player.post(f"/l/{token}/delete/")
    again = press(player, other_tab, "main button")
    assert (again.status_code, first.token in words(again), second.token in words(again)) == (409, True, True)
    press(player, again, "main button")
    assert (Roster.objects.count(), player.get(f"/l/{first.token}/").status_code) == (0, 404)


def test_a_frozen_link_is_revoked_from_the_bin_and_its_list_stays(player, token):
    link = frozen()
    Roster.objects.update(deleted=timezone.now() - timedelta(days=90))
    question = press(player, player.get("/bin/"), "[name=frozen]")
    assert player.get(f"/l/{link.token}/").status_code == 200
    page = press(player, question, "#sure")
    empty_bin()
    assert (player.get(f"/l/{link.token}/").status_code, link.token in page.text) == (404, False)
    assert "Adler" in words(player.get("/bin/"))


def test_nobody_revokes_another_lists_link(token, stranger):
    link = frozen()
    stranger.post(f"/l/{stranger.own(kampfgruppe())}/revoke/", {"frozen": link.pk})
    assert stranger.get(f"/l/{link.token}/").status_code == 200


@pytest.mark.parametrize("action", ["revoke", "reissue"])
def test_only_the_owner_ends_a_frozen_link_where_there_is_one(player, friend, token, action):
    link, page = frozen(), f"/l/{token}/links/"
    form = {action: link.pk, "sure": ""}
    button = f"[name={action}][value='{link.pk}']"
    assert [bool(soup(one.get(page)).select(button)) for one in (player, friend)] == [True, False]
    assert (friend.post(page, form).status_code, friend.get(f"/l/{link.token}/").status_code) == (403, 200)
    Roster.objects.update(owner=None)
    assert (friend.post(page, form).status_code, friend.get(f"/l/{link.token}/").status_code) == (302, 404)
