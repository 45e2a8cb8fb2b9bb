from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from builder.models import Link, Revision, Roster
from builder.services.bin import empty_bin
from rules import store
from rules.edits import Move, Rename, SetBudget, Waive
from rules.stalingrad.edits import SetSlot
from rules.stalingrad.game import STALINGRAD
from rules.warband.edits import Dismiss, Duplicate, SetGear
from rules.warband.game import WARBAND
from tests.armies import army
from tests.builder.accounts.test_archives import campaigner
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words


def timeline(player, token, **query):
    return [line.text for line in soup(player.get(f"/l/{token}/history/", query)).select(".timeline li > span > span")]


def links_page(player, token, **form):
    page = soup(
        player.post(f"/l/{token}/links/", form | {"sure": ""}, follow=True)
        if form
        else player.get(f"/l/{token}/links/")
    )
    return {field["id"]: field["value"] for field in page.select(".copy input")}


def standing(kind):
    return Link.objects.get(kind=kind, revoked=False).pk


def test_the_timeline_is_in_plain_words(player):
    token = player.own(kampfgruppe())
    for op in (
        Duplicate("m3"),
        SetGear("m1", "rifle", 1, "smg"),
        Dismiss("m5"),
        Move("m1", 1),
        SetBudget(250),
        Waive("leader", True),
    ):
        player.edit(token, op)
    assert timeline(player, token) == [
        "+ Waived rule: The leader",
        "Budget 200 → 250",
        "Reordered",
        "− Schütze with Rifle, 18",
        "Leutnant Adler: + Rifle, − SMG (−2)",
        "+ Schütze with Rifle, 18",
        "Created",
    ]


@pytest.mark.postgres
def test_any_revision_can_be_viewed_and_restored_and_that_undone(player):
    token = player.own(army("ussr", "ru-volga"))
    for number in range(25):
        player.edit(token, SetSlot("t1", 3, "ru-t34" if number % 2 else "ru-t60"))
    assert (len(timeline(player, token)), timeline(player, token, **{"from": 6})[-1]) == (20, "Created")
    assert "120 / 250 pts" in words(player.get(f"/l/{token}/history/3/"))
    player.post(f"/l/{token}/history/1/")
    assert (player.stored(token)["revision"], player.stored(token)["result"]["cost"]) == (27, 55)
    player.edit(token, "undo")
    assert player.stored(token)["result"]["cost"] == 95
    assert player.get(f"/l/{token}/history/{10**30}/").status_code == 404


def test_a_damaged_revision_spares_the_timeline(player):
    token = player.own(kampfgruppe())
    player.edit(token, Rename("B"))
    Revision.objects.filter(number=1).update(document="{")
    assert timeline(player, token) == ["Repaired", "This version cannot be read."]
    assert player.post(f"/l/{token}/history/1/").status_code == 409


def test_a_damaged_campaign_is_previewed_and_restored_with_its_treasury(player):
    token = player.own(campaigner([{"kind": "coin", "amount": 7}]))
    before = player.stored(token)["list"]
    player.edit(token, Rename("B"))
    Revision.objects.filter(number=2).update(document="{")
    shown = soup(player.get(f"/l/{token}/history/1/")).select_one("[name=shown]")["value"]
    assert player.post(f"/l/{token}/history/1/", {"shown": shown}).status_code == 302
    after = player.stored(token)["list"]
    assert after.pop("standing")["funds"] == before.pop("standing")["funds"]
    assert after == before


def test_the_bin_keeps_a_list_for_thirty_days(player):
    recent, old, frozen = (player.own(kampfgruppe(name=name)) for name in ("Recent", "Old", "Frozen"))
    link = links_page(player, frozen, freeze="")["frozen-1"]
    for token, days in ((recent, 29), (old, 31), (frozen, 31)):
        player.post(f"/l/{token}/delete/")
        Roster.objects.filter(links__token=token).update(deleted=timezone.now() - timedelta(days=days))
    empty_bin()
    assert Roster.objects.count() == 2
    assert "Frozen" in words(player.get(link))
    assert len(soup(player.get("/bin/")).select(".binned")) == 2
    player.post(f"/l/{recent}/undelete/")
    for token in (recent, frozen):
        player.post(f"/l/{token}/erase/", {"frozen": standing("frozen")})
    assert (player.get(f"/l/{recent}/").status_code, player.get(link).status_code) == (200, 404)


@pytest.fixture
def update_catalogue(db):
    def update(game, **tables):
        store.load(game, game.read_fixtures().with_rows(**tables))

    yield update
    store.current.cache_clear()


def repriced(rows, name, **changes):
    return [row.model_copy(update=changes) if row.id == name else row for row in rows]


def test_a_catalogue_update_is_reported_on_the_live_list_and_spares_the_frozen_one(player, stranger, update_catalogue):
    token = player.own(kampfgruppe(budget=121))
    frozen = links_page(player, token, freeze="")["frozen-1"]
    before = [words(stranger.get(frozen, {"lang": language})) for language in ("en", "fr")]
    items = repriced(WARBAND.read_fixtures().items, "lmg", price=28)
    profiles = [
        profile.model_copy(update={"buys": tuple(item for item in profile.buys if item != "bayonet")})
        for profile in WARBAND.read_fixtures().profiles
    ]
    update_catalogue(WARBAND, items=[item for item in items if item.id != "bayonet"], profiles=profiles)

    for page in (player.editor(token), soup(stranger.get(f"/l/{token}/"))):
        assert [line.text for line in page.select(".drift li")] == [
            "LMG 25 → 28",
            "Bayonet is no longer in the catalogue",
            "Total 121 → 123: now 2 over",
            "Legal → Not legal",
        ]
    assert "catalogue update" in words(player.get("/"))
    assert "bayonet" in player.stored(token)["list"]["members"][3]["gear"]
    player.edit(token, Rename("Later"))
    assert "Catalogue update: LMG 25 → 28" in timeline(player, token)
    player.post(f"/l/{token}/delete/")
    assert [words(stranger.get(frozen, {"lang": language})) for language in ("en", "fr")] == before
    assert "121 / 121 pts LEGAL" in pdf_pages(stranger.get(f"{frozen}roster.pdf").content)[0]
    assert token not in stranger.get(frozen).text


def test_an_update_that_does_not_touch_a_list_says_nothing(player, update_catalogue):
    touched, spared = player.own(army("ussr", "ru-volga - - - ru-t34")), player.own(army("ussr", "ru-volga"))
    update_catalogue(STALINGRAD, tile_options=repriced(STALINGRAD.read_fixtures().tile_options, "ru-t34", cost=70))
    assert "T-34/76 65 → 70" in player.editor(touched).text
    assert not player.editor(spared).select(".drift")


def test_a_frozen_link_gives_no_right_and_can_be_reissued_and_revoked(player):
    token = player.own(kampfgruppe())
    first = links_page(player, token, freeze="")["frozen-1"]
    assert "frozen-2" not in links_page(player, token, freeze="")
    assert player.post(f"{first}edit/", {"op": str(Rename("X")), "base": 1}).status_code == 403
    player.edit(token, Rename("Later"))
    second = links_page(player, token, reissue=standing("frozen"))["frozen-1"]
    assert (player.get(first).status_code, "Kampfgruppe Adler" in words(player.get(second))) == (404, True)
    links_page(player, token, revoke=standing("frozen"))
    assert player.get(second).status_code == 404


def test_reissuing_the_share_link_and_the_edit_link(player, stranger):
    saved = player.save(kampfgruppe())
    for browser in (player, stranger):
        browser.get(saved["edit_url"])
    links_page(player, saved["id"], reissue=standing("edit"))
    secret = player.edit_link(saved["id"])
    assert (stranger.edit(saved["id"]).status_code, player.edit(saved["id"]).status_code) == (403, 200)
    assert (stranger.get(saved["edit_url"]).status_code, stranger.get(secret).status_code) == (404, 302)
    fresh = links_page(player, saved["id"], reissue=standing("live"))
    assert (Client().get(saved["pdf_url"]).status_code, Client().get(fresh["share-url"]).status_code) == (404, 200)


def test_nobody_reissues_another_lists_link(player, stranger):
    token = player.own(kampfgruppe())
    target = standing("live")
    links_page(stranger, stranger.own(kampfgruppe()), reissue=target)
    assert player.get(f"/l/{token}/").status_code == 200


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("get", "history/"),
        ("post", "erase/"),
        *((m, p) for m in ("get", "post") for p in ("history/1/", "links/", "packs/")),
    ],
)
def test_an_outsider_is_refused(player, stranger, method, path):
    assert getattr(stranger, method)(f"/l/{player.own(kampfgruppe())}/{path}").status_code == 403
