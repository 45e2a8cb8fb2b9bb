"""The secret edit link is shown only when asked for, and no link is revoked in one tap."""

import pytest

from builder.models import Link
from tests.builder.forms.walk import press
from tests.lists import kampfgruppe
from tests.player import soup


def test_only_its_own_page_carries_the_edit_link_and_checks_who_asks(player, stranger):
    saved = player.save(kampfgruppe())
    root = f"/l/{saved['id']}/"
    for one in (player, stranger):
        one.get(saved["edit_url"])
    for page in ("", "edit/", "links/", "history/", "history/1/", "campaign/", "complete/", "packs/", "play/"):
        assert saved["edit_token"] not in stranger.get(root + page).text, page
    asking = soup(stranger.get(f"/l/{saved['id']}/links/")).select_one("#show-edit-link")["href"]
    shown = stranger.get(asking)
    assert soup(shown).select_one("#secret-url")["value"] == saved["edit_url"]
    assert "no-store" in shown["Cache-Control"]
    player.post(f"{root}links/", {"reissue": Link.objects.get(kind="edit").pk, "sure": ""})
    assert stranger.get(asking).status_code == 403


@pytest.mark.parametrize(
    ("action", "kind"), [("revoke", "frozen"), ("reissue", "frozen"), ("reissue", "live"), ("reissue", "edit")]
)
def test_revoking_asks_first(player, action, kind):
    page = f"/l/{player.own(kampfgruppe())}/links/"
    player.post(page, {"freeze": ""})
    target, revoked = Link.objects.get(kind=kind), Link.objects.filter(revoked=True)
    question = press(player, page, f"[name={action}][value='{target.pk}']").send()
    assert not revoked.exists()
    answer = press(player, question, "#sure")
    for _ in range(2):
        assert answer.send(follow=True).status_code == 200
        assert list(revoked.all()) == [target]
    assert Link.objects.filter(kind=kind, revoked=False).count() == (action == "reissue")


def test_freezing_leads_to_one_link_for_each_state_of_the_list(player):
    token = player.own(kampfgruppe())
    page = f"/l/{token}/links/"
    first = player.post(page, {"freeze": ""}).url
    player.edit(token, "dismiss?member=m4")
    second = player.post(page, {"freeze": ""}).url
    player.edit(token, "undo")
    assert player.post(page, {"freeze": ""}).url == first != second
    shown = soup(player.get(page))
    assert len(shown.select(".frozen")) == 2
    assert "121 / 200 pts · Legal" in shown.find(id=first.partition("#")[2]).text
    replaced = player.post(page, {"reissue": first.partition("#link-")[2], "sure": ""}).url
    assert "121 / 200 pts" in soup(player.get(page)).find(id=replaced.partition("#")[2]).text
