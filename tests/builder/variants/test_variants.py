import pytest

from builder.models import Link, Revision, Roster
from builder.variants import services
from rules.document import MAX_NAME
from tests.armies import army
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
    assert name(stranger, vary(stranger, token)) == "Kampfgruppe Adler, variant 2"


@pytest.mark.parametrize("title", ["", "x" * MAX_NAME, "(a+ [b", "x" * 70 + ", variant " + "9" * 20])
def test_any_name_has_numbered_variants(player, title):
    second = vary(player, player.own(kampfgruppe(name=title)))
    assert name(player, second).endswith(", variant 2")
    assert name(player, vary(player, second)) == name(player, second).removesuffix("2") + "3"
    assert name(player, second).count("variant") == 1


def test_sent_twice_it_makes_one_variant_which_is_not_the_pages_copy(player):
    token = player.own(kampfgruppe())
    assert vary(player, token, key="once") == vary(player, token, key="once")
    assert Roster.objects.count() == 2
    player.post(f"/l/{token}/copy/", {"key": "once"})
    assert Roster.objects.count() == 3
    assert player.get(f"/l/{token}/variant/").status_code == 405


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
