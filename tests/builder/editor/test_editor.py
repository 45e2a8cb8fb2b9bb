import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from builder import links
from builder import services as list_services
from builder.models import Owner, Revision, Roster
from rules.edits import Move, Rename
from rules.games import typed
from rules.warband.edits import Dismiss, NameMember, Recruit, SetGear
from tests.armies import alliance, tile
from tests.lists import fifteen, kampfgruppe, member, warband
from tests.player import soup, words
from tests.seeds import sample


def members(player, token):
    return player.stored(token)["list"]["members"]


def test_a_starter_is_one_click_from_home_and_is_remembered(player, stranger):
    response = player.post("/new/warband/", {"starter": "japan"}, follow=True)
    assert "196 / 200 Legal" in words(response)
    assert player.client.cookies["muster_owner"]["max-age"] == 400 * 24 * 3600
    assert [link.text.strip() for link in soup(player.get("/")).select(".list-row h3")] == ["Mori’s detachment"]
    assert not soup(stranger.get("/")).select(".list-row")


def test_a_form_sent_twice_makes_one_list(player):
    for faction in ("usa", "usa", "japan"):
        player.post("/new/warband/", {"blank": faction, "key": "k"})
    assert Roster.objects.count() == 2


def test_a_repeated_key_does_nothing(player):
    token = player.own(kampfgruppe())
    for _ in range(2):
        assert player.edit(token, Recruit("schuetze"), base=1, key="k").status_code == 200
    assert len(members(player, token)) == 5


def test_undo_and_redo_walk_the_history_by_appending(player):
    token = player.own(kampfgruppe(name="A"))
    names = []
    for op in [Rename("B"), Rename("C"), "undo", "undo", "undo", "redo", "redo", "undo", Rename("D"), "redo", "undo"]:
        player.edit(token, op)
        names.append(player.stored(token)["list"]["name"])
    assert "".join(names) == "BCBAABCBDDB"
    assert player.stored(token)["revision"] == 10


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        (SetGear("m4", "knife", 1), SetGear("m3", "knife", 1), 200),
        (Recruit("schuetze"), Recruit("sniper"), 200),
        (Move("m1", 1), NameMember("m1", "X"), 200),
        (NameMember("m4", "X"), NameMember("m4", "Y"), 409),
        (SetGear("m4", "knife", 1), Dismiss("m4"), 409),
        (Dismiss("m4"), SetGear("m4", "knife", 1), 409),
        (Rename("X"), Rename("Y"), 409),
        (Rename("X"), "undo", 409),
    ],
    ids=str,
)
def test_a_second_tab_is_refused_only_if_its_target_has_changed(player, first, second, status):
    token = player.own(kampfgruppe())
    player.edit(token, first, base=1)
    response = player.edit(token, second, base=1)
    assert response.status_code == status
    assert ("changed in the meantime" in words(response)) == (status == 409)
    assert player.stored(token)["revision"] == (3 if status == 200 else 2)


def test_a_stale_form_does_not_put_back_the_fields_left_alone(player):
    token = player.own(kampfgruppe(name="Old"))
    player.edit(token, Rename("New"))
    player.edit(token, Recruit("sniper"), base=1, fields={"set:rename": "Old", "with:count": "2"})
    assert (player.stored(token)["list"]["name"], len(members(player, token))) == ("New", 6)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_concurrent_edits_all_land():
    link = list_services.create(document=typed(warband("germany")), owner=None)

    def recruit(number):
        try:
            list_services.edit(roster=link.roster, edits=[Recruit("schuetze")], base=1, key=str(number // 2))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(recruit, range(40)))
    head = links.find(link.token).roster.latest
    assert (head.number, head.document.count("schuetze")) == (21, 20)


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("", {"set:set-budget": "lots"}, "whole number"),
        ("", {"set:set-budget": "10001"}, "0 to 10,000"),
        ("", {"set:rename": "x" * 101}, "at most 100"),
        ("rename?value=a%00", {}, "cannot be stored"),
        ("", {"set:set-stage": "war"}, "one of"),
        ("", {"set:set-year": "-3"}, "at least 0"),
        ("recruit?profile=schuetze&count=199", {}, "at most 200"),
        ("recruit?profile=schuetze&count=99999999999", {}, "1 to 200"),
        ("recruit?profile=ninja", {}, "no such profile"),
        ("set-gear?member=m1&item=grenade&count=49", {}, "at most 50"),
        ("set-gear?member=m1", {}, "required"),
        ("dismiss?member=m9", {}, "no longer in the list"),
        ("waive?code=unknown-id&on=1", {}, "cannot be waived"),
        ("explode", {}, "Unknown change"),
    ],
)
def test_a_bad_edit_says_why_and_changes_nothing(player, op, fields, cause):
    token = player.own(kampfgruppe())
    response = player.edit(token, op, fields=fields)
    assert response.status_code == 422
    assert cause in soup(response).select_one("#refusal").text
    assert player.stored(token)["revision"] == 1


@pytest.mark.parametrize(
    ("typed", "budget"), [("250 pts", 250), ("1 000", 1000), ("1\u202f000 points", 1000), ("1,000", 1000), (" ", None)]
)
def test_a_budget_is_read_as_people_type_it(player, typed, budget):
    token = player.own(kampfgruppe())
    assert player.edit(token, fields={"set:set-budget": typed}).status_code == 200
    assert player.stored(token)["list"].get("budget") == budget


@pytest.mark.seeded
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("content", "opened"), [(fifteen(), "m1"), (alliance(tile("ru-volga")), "/settings")])
def test_no_field_is_refused_in_the_formats_words(player, content, opened, language):
    token = player.own(content)
    fields = {field["name"] for field in player.editor(token, opened).select("[name^='set:']")}
    for field in sample(sorted(fields), 3, language):
        for text in ("\0", "-3", "99999999"):
            reply = soup(player.edit(token, fields={field: text}, **{"Accept-Language": language}))
            assert not re.search(r"value\s?:|\w\.\w|\[|_", reply.select_one("#refusal").text), field
    assert len(fields) > 4


def submit(player, token, query="", **fields):
    """As a browser with no script does."""
    form = {"base": player.stored(token)["revision"], "key": "k", "open": "m4", **fields}
    return player.post(f"/l/{token}/edit/{query}", form)


def test_without_a_script_closing_a_panel_keeps_what_was_typed(player):
    token = player.own(kampfgruppe())
    close = player.editor(token, "m4").select_one("#side > * > .pane #close-panel")
    assert close["form"] == "edit"
    submit(player, token, close["formaction"], **{NameMember("m4", "").field: "Klein"})
    assert members(player, token)[3]["name"] == "Klein"


def test_without_a_script_a_refused_field_comes_back_and_the_others_are_kept(player):
    token = player.own(kampfgruppe(budget=200))
    page = submit(player, token, **{"set:rename": "Adler II", "set:set-budget": "lots", "set:set-year": "1944"})
    stored = player.stored(token)["list"]
    assert (page.status_code, stored["name"], stored["year"], stored["budget"]) == (422, "Adler II", 1944, 200)
    assert soup(page).select_one("#refusal [name='set:set-budget']")["value"] == "lots"


def test_a_reply_leaves_out_what_the_page_already_shows(player):
    token = player.own(fifteen())
    shown = " ".join(part["data-part"] for part in player.editor(token).select("[data-part]"))
    reply = soup(player.edit(token, SetGear("m13", "knife", 1), **{"X-Parts": shown}))
    assert [row.parent["id"] for row in reply.select(".man")] == ["entry-m13"]
    assert len(reply.select("#entries > [id^=entry-][data-keep]")) == 14


def test_the_answer_to_a_purchase_holds_its_own_panel_alone(player):
    token = player.own(fifteen())
    reply = player.edit(token, SetGear("m13", "knife", 1), fields={"open": "m13"}, **{"X-One-Panel": "1"})
    (panel,) = soup(reply).select("[data-panel]")
    assert (panel["data-panel"], panel.select_one("#pick-knife-0")["aria-pressed"]) == ("m13", "true")


def test_every_error_can_be_cleared_from_the_editor(player):
    """By taking off whatever the page shows as held, and removing whoever is no member of the faction."""
    broken = member("schuetze laser sabre", skills=["flying", "trap"], formation_skill="swimming", loader="gone")
    token = player.own(
        warband("germany", "leutnant* smg", broken, "ninja", "red-guard", options=["jetpacks", "commando"])
    )
    assert len(player.stored(token)["result"]["findings"]) >= 10
    for opened in ("m3", "m4"):
        player.edit(token, player.editor(token, opened).select_one("#side > * > .pane #dismiss")["value"])
    for opened in ("m2", "/settings"):
        while held := player.editor(token, opened).select_one("#side > * > .pane [aria-pressed=true]"):
            assert player.edit(token, held["value"]).status_code == 200
    assert player.stored(token)["result"]["legal"]


def test_a_list_whose_faction_has_gone_opens_and_can_take_another(player):
    token = player.own(kampfgruppe())
    revision = Revision.objects.get()
    Revision.objects.update(document=revision.document.replace("germany", "atlantis"))
    assert "The faction “atlantis” is not in the catalogue." in player.editor(token, "m1").text
    player.edit(token, fields={"set:set-faction": "germany"})
    assert player.stored(token)["result"]["legal"]


def test_a_damaged_list_spares_the_others_and_offers_its_data_and_its_last_good_revision(player):
    player.own(kampfgruppe(name="Sound"))
    token = player.own(kampfgruppe(name="Was good"))
    player.edit(token, Rename("Lost"))
    Revision.objects.filter(number=2).update(document='{"format": 1, "ga')
    assert [link.text.strip() for link in soup(player.get("/")).select(".list-row h3")] == [
        "This list is damaged",
        "Sound",
    ]
    assert "last readable version" in words(player.get(f"/l/{token}/edit/"))
    assert player.get(f"/l/{token}/list.json").content == b'{"format": 1, "ga'
    assert {player.get(path).status_code for path in (f"/l/{token}/roster.pdf", f"/api/v1/lists/{token}")} == {409}
    player.post(f"/l/{token}/repair/")
    assert player.stored(token)["list"]["name"] == "Was good"


def test_deleting_can_be_undone(player):
    token = player.own(kampfgruppe())
    assert "“Kampfgruppe Adler” is deleted" in words(player.post(f"/l/{token}/delete/", follow=True))
    assert player.get(f"/l/{token}/").status_code == 404
    player.post(f"/l/{token}/undelete/")
    assert player.get(f"/l/{token}/").status_code == 200


@pytest.mark.parametrize("action", ["edit", "delete", "undelete", "repair"])
@pytest.mark.parametrize("has_lists", [False, True])
def test_an_outsider_is_refused(player, stranger, action, has_lists):
    token = player.own(kampfgruppe())
    if has_lists:
        stranger.own(kampfgruppe())
    assert stranger.post(f"/l/{token}/{action}/", {"op": str(Rename("Mine")), "base": 1}).status_code == 403
    assert stranger.get(f"/l/{token}/edit/").url == f"/l/{token}/#read-only"
    assert player.stored(token)["revision"] == 1


def test_the_edit_link_moves_a_list_and_leaves_no_secret_in_the_address(player, stranger):
    editor = player.post("/new/warband/", {"blank": "usa"}).url
    secret = player.edit_link(editor.split("/")[2])
    assert stranger.get(secret).url == editor
    assert stranger.edit(editor.split("/")[2], Rename("Ours")).status_code == 200
    assert "Ours" in words(player.get("/"))
    assert player.client.cookies["muster_owner"].value not in Owner.objects.values_list("key_hash", flat=True)


def test_forms_need_their_csrf_token(db):
    response = Client(enforce_csrf_checks=True).post("/new/warband/", {"blank": "usa"})
    assert (response.status_code, Roster.objects.count()) == (403, 0)


def test_a_page_makes_at_most_eight_queries(player, django_assert_max_num_queries):
    token = [player.own(fifteen()) for _ in range(10)][-1]
    for path in ("/", f"/l/{token}/", f"/l/{token}/edit/?open=m4", f"/l/{token}/print/", "/rules/warband/usa/"):
        with django_assert_max_num_queries(8):
            assert player.get(path).status_code == 200
