from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from builder.models import Link, Owner, Revision, Roster
from builder.variants import services
from rules.document import MAX_NAME
from rules.edits import Rename
from tests.armies import army
from tests.campaigns import Campaign, maquis
from tests.lists import kampfgruppe, warband
from tests.player import soup, words

pytestmark = pytest.mark.postgres


def vary(player, token, language="en", **form):
    response = player.post(f"/l/{token}/variant/", form, headers={"Accept-Language": language})
    assert (
        name(player, response.url.split("/")[2])
        in soup(player.get(response.url)).select_one(".banner:not([hidden])").text
    )
    return response.url.split("/")[2]


def name(player, token):
    return player.stored(token)["list"]["name"]


def compare(player, token, other=""):
    return soup(player.get(f"/l/{token}/compare/", {"with": other}))


def texts(page, selector):
    return [" ".join(found.text.split()) for found in page.select(selector)]


def test_a_variant_takes_the_next_free_number_in_either_language(player, stranger):
    token = player.own(kampfgruppe())
    second = vary(player, token)
    third = vary(player, second, "fr")
    assert [name(player, one) for one in (second, third, vary(player, third), vary(player, token))] == [
        "Kampfgruppe Adler, variant 2",
        "Kampfgruppe Adler, variante 3",
        "Kampfgruppe Adler, variant 4",
        "Kampfgruppe Adler, variant 5",
    ]
    assert player.stored(second)["list"]["members"] == player.stored(token)["list"]["members"]
    assert soup(player.get(f"/l/{second}/")).h1.text == "Kampfgruppe Adler, variant\N{NO-BREAK SPACE}2"


def test_a_strangers_first_copy_keeps_the_plain_name(player, stranger):
    token = player.own(kampfgruppe())
    first = vary(stranger, token)
    assert [name(stranger, one) for one in (first, vary(stranger, token), vary(stranger, first))] == [
        "Kampfgruppe Adler",
        "Kampfgruppe Adler, variant 2",
        "Kampfgruppe Adler, variant 3",
    ]


@pytest.mark.parametrize("title", ["", "x" * MAX_NAME, "(a+ [b"])
def test_any_name_has_numbered_variants(player, title):
    second = vary(player, player.own(kampfgruppe(name=title)))
    assert name(player, second).endswith(", variant 2")
    assert name(player, vary(player, second)) == name(player, second).removesuffix("2") + "3"
    assert name(player, second).count("variant") == 1


def test_sent_twice_it_makes_one_variant_by_either_address(player):
    token = player.own(kampfgruppe())
    assert vary(player, token, key="once") in player.post(f"/l/{token}/copy/", {"key": "once"}).url
    assert Roster.objects.count() == 2
    assert player.post(f"/l/{token}/copy/").url.endswith("/edit/?variant=1")
    assert player.get(f"/l/{token}/variant/").status_code == 405


def rivals(player, token):
    return [link["href"].split("/")[2] for link in compare(player, token).select(".rival h2 a")]


def test_the_original_is_found_by_id_whatever_the_names(player):
    twins = [player.own(kampfgruppe(name="")) for _ in range(3)]
    variants = [vary(player, one) for one in twins]
    assert all(name(player, one).endswith(", variant 2") for one in variants)
    player.edit(variants[1], Rename("Something else"))
    for pair in zip(twins, variants, strict=True):
        assert rivals(player, pair[0]) == rivals(player, pair[1]) == list(pair)
    assert rivals(player, player.own(kampfgruppe(name=""))) == []


def reissue(player, token):
    player.post(f"/l/{token}/links/", {"reissue": Link.objects.get(token=token).pk, "sure": ""})
    return Link.objects.get(roster__links__token=token, kind="live", revoked=False).token


def test_a_strangers_copy_loses_its_original_with_the_link_that_he_had(player, stranger):
    token = player.own(kampfgruppe())
    own, his = vary(player, token), vary(stranger, token)
    assert rivals(stranger, his) == [token, his]
    new = reissue(player, token)
    assert rivals(player, own) == [new, own]
    assert (rivals(stranger, his), new in stranger.get(f"/l/{his}/compare/").text) == ([], False)
    assert his not in player.get(f"/l/{new}/compare/").text


def test_the_copy_of_a_frozen_link_never_follows_the_live_list(player, stranger):
    token = player.own(kampfgruppe())
    player.post(f"/l/{token}/links/", {"freeze": ""})
    his = vary(stranger, Link.objects.get(kind="frozen").token)
    player.edit(token, Rename("Secret"))
    page = stranger.get(f"/l/{his}/compare/")
    assert texts(soup(page), ".rival h2") == ["Kampfgruppe Adler", "Kampfgruppe Adler"]
    assert ("Secret" in page.text, token in page.text) == (False, False)


def test_neither_a_reader_nor_a_guest_of_a_variant_learns_of_its_original(player, stranger):
    token = player.own(kampfgruppe())
    second = vary(player, token)
    assert token not in stranger.get(f"/l/{second}/compare/").text
    stranger.get(player.edit_link(second))
    assert stranger.edit(second).status_code == 200
    assert token not in stranger.get(f"/l/{second}/compare/").text


def test_a_variant_outlives_its_original(player):
    token = player.own(kampfgruppe())
    second = vary(player, token)
    for step in ("delete", "erase"):
        player.post(f"/l/{token}/{step}/")
        assert rivals(player, second) == []
    assert Roster.objects.get().original is None
    assert name(player, vary(player, second)) == "Kampfgruppe Adler, variant 3"


def test_an_archive_keeps_the_tie(player, stranger):
    twins = [player.own(kampfgruppe()) for _ in range(3)]
    vary(player, twins[1])
    stranger.post("/account/load/", {"file": SimpleUploadedFile("a.zip", player.get("/account/archive.zip").content)})
    *_, original, _last_twin, variant = Link.objects.filter(kind="live").order_by("pk").values_list("token", flat=True)
    assert rivals(stranger, variant) == [original, variant]
    assert name(stranger, vary(stranger, original)).endswith(", variant 3")


def test_variants_stored_earlier_are_tied_where_their_name_leaves_no_doubt(player, stranger):
    stranger.own(kampfgruppe(name="Alone"))
    Roster.objects.update(owner=Owner.objects.get())
    titles = ("Alone", "Twin", "Twin", "Alone, variante 2", "Twin, variant 2")
    alone, _, _, sure, doubtful = (player.own(kampfgruppe(name=title)) for title in titles)
    campaign = Campaign(player, maquis())
    Roster.objects.filter(owner=None).update(owner=Owner.objects.latest("pk"), in_campaign=False)
    migration = import_module("builder.migrations.0017_describe_stored_lists")
    migration.describe_lists(apps, SimpleNamespace(connection=connection))
    assert (rivals(player, sure), rivals(player, doubtful)) == ([alone, sure], [])
    assert Roster.objects.get(in_campaign=True).links.filter(token=campaign.token).exists()


def test_a_variant_meets_its_original_unasked_however_old(player, monkeypatch):
    monkeypatch.setattr(services, "MOST_OFFERED", 2)
    token = player.own(kampfgruppe())
    second = vary(player, token)
    for title in ("Old", "Recent", "Latest"):
        player.own(warband("usa", name=title))
    player.own(army("ussr", name="Another game"))
    for one in (token, second):
        assert texts(compare(player, one), ".rival h2") == ["Kampfgruppe Adler", "Kampfgruppe Adler, variant 2"]
    assert texts(compare(player, second), ".candidates b") == ["Kampfgruppe Adler", "Latest", "Recent"]


def test_a_pasted_share_link_is_compared_and_its_text_stays_text(player, stranger):
    token, theirs = player.own(kampfgruppe()), stranger.save(warband("usa", "lieutenant* smg", name="<b>Baker</b>"))
    for pasted in (f" {theirs['share_url']} ", theirs["share_url"].rstrip("/"), theirs["share_url"] + "edit/?open=m1"):
        page = compare(player, token, pasted)
        assert texts(page, ".rival h2") == ["Kampfgruppe Adler", "<b>Baker</b>"]
    assert [link["href"] for link in page.select(".rival a")] == [f"/l/{token}/edit/", f"/l/{theirs['id']}/"]


def test_a_frozen_link_is_compared_as_it_was(player):
    token = player.own(kampfgruppe())
    player.post(f"/l/{token}/links/", {"freeze": ""})
    player.edit(token, fields={"set:rename": "Since"})
    page = compare(player, token, Link.objects.get(kind="frozen").token)
    assert texts(page, ".rival h2") == ["Since", "Kampfgruppe Adler"]


def test_a_reader_is_offered_none_of_the_authors_lists(player, stranger):
    token = player.own(kampfgruppe())
    vary(player, token)
    said = words(stranger.get(f"/l/{token}/compare/"))
    assert "You have no other list for this game" in said
    assert "variant 2" not in said


def test_what_cannot_be_compared_says_why(player):
    saved, deleted = player.save(kampfgruppe()), player.own(kampfgruppe())
    player.post(f"/l/{deleted}/delete/")
    damaged = player.own(kampfgruppe(name="Broken"))
    Revision.objects.filter(document__contains="Broken").update(document="{")
    for other, why in [
        (player.own(army("ussr")), "another game (Heroes of Stalingrad)"),
        (saved["share_url"], "this very list"),
        (damaged, "damaged"),
        *((wrong, "not the share link") for wrong in (deleted, saved["edit_url"], saved["id"][:-1], "\0 é /l/")),
    ]:
        page = compare(player, saved["id"], other)
        assert why in page.select_one("#refusal").text
        assert not page.select(".rival")
