import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.models import Roster
from tests.lists import kampfgruppe, member, warband

pytestmark = pytest.mark.postgres


def put(player, saved, content, **headers):
    headers = {"Authorization": f"Bearer {saved['edit_token']}", "If-Match": '"1"', **headers}
    return player.send(f"lists/{saved['id']}", content, "put", **{name: v for name, v in headers.items() if v})


def test_check_follows_the_contract_and_the_language(player):
    band = warband("germany", "leutnant* smg", "schuetze rifle", member("gefreiter lmg", name="Weber"))
    assert player.send("check", band, **{"Accept-Language": "fr-FR,fr"}).json() == {
        "legal": False,
        "cost": 95,
        "upkeep": 2,
        "findings": [
            {
                "code": "loader",
                "severity": "error",
                "message": "Weber a besoin d’un servant pour la mitrailleuse LMG.",
                "member": "m3",
            }
        ],
    }
    assert not Roster.objects.exists()


def test_a_saved_list_comes_back_as_it_went(player, stranger):
    saved = player.save(kampfgruppe())
    assert set(saved) == {"id", "revision", "edit_token", "share_url", "edit_url", "pdf_url"}
    assert stranger.stored(saved["id"]) == {
        "revision": 1,
        "list": kampfgruppe(),
        "result": player.send("check", kampfgruppe()).json(),
    }
    for name in ("share_url", "pdf_url"):
        assert saved[name].startswith("http://testserver/")
        assert stranger.get(saved[name]).status_code == 200


def test_missing_ids_are_assigned_around_those_given(player):
    band = warband("germany") | {"members": [{"profile": "schuetze"}, {"id": "m1", "profile": "schuetze"}]}
    assert [m["id"] for m in player.stored(player.save(band)["id"])["list"]["members"]] == ["m2", "m1"]


def test_put_replaces_once_and_an_unchanged_list_makes_no_revision(player):
    saved = player.save(kampfgruppe())
    assert put(player, saved, kampfgruppe()).json() == {"revision": 1}
    assert put(player, saved, kampfgruppe(name="B")).json() == {"revision": 2}
    assert put(player, saved, kampfgruppe(name="C")).status_code == 412
    assert player.stored(saved["id"])["list"]["name"] == "B"


def test_put_needs_this_lists_edit_token_and_a_revision(player):
    saved, other = player.save(kampfgruppe()), player.save(kampfgruppe())
    attempts = [
        ({"Authorization": None}, 401),
        ({"Authorization": f"Bearer {saved['id']}"}, 403),
        ({"Authorization": f"Bearer {other['edit_token']}"}, 403),
        ({"Authorization": "Bearer é\0"}, 403),
        ({"If-Match": None}, 428),
        ({"If-Match": '"x"'}, 412),
    ]
    for headers, status in attempts:
        response = put(player, saved, kampfgruppe(name="B"), **headers)
        assert (response.status_code, set(response.json())) == (status, {"error"})
    assert player.stored(saved["id"])["revision"] == player.stored(other["id"])["revision"] == 1


def with_member(**fields):
    return warband("germany", {"profile": "schuetze", **fields})


UNREADABLE = [
    (b"", "empty"),
    (b'{"format": 1,', "line 1, column 14"),
    (b"\xff\xfe\xfd", "UTF-8"),
    (b"[]", "JSON object"),
    (b"[" * 100_000, "nested"),
    (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
    (b'{"format": 1, "format": 1}', "format: this field is given twice"),
    ({"game": "lotow-ww2"}, "format: this field is required"),
    (kampfgruppe(format=2), "format: “2” is unknown"),
    (kampfgruppe(format=True), "format: this must be a whole number"),
    (kampfgruppe(game=["chess"]), "game:"),
    (warband("mars"), "faction: “mars” is unknown"),
    (kampfgruppe(colour="red"), "colour: there is no such field"),
    (kampfgruppe(budget="200"), "budget: this must be a whole number"),
    (kampfgruppe(budget=float("nan")), "budget:"),
    (kampfgruppe(budget=-1), "budget: this must be at least 0"),
    (kampfgruppe(budget=10_001), "budget: this must be at most 10000"),
    (kampfgruppe(stage="war"), "stage: this must be one of: 'founding', 'campaign'"),
    (kampfgruppe(name="x" * 101), "name: this may have at most 100"),
    (kampfgruppe(name="a\0b"), "name: this holds a character"),
    (kampfgruppe(name="\ud800"), "name: this holds a character"),
    (kampfgruppe(**{"\ud800": 1}), "character"),
    (kampfgruppe(waive=["x"] * 201), "waive: this may have at most 200"),
    (kampfgruppe(options="commando"), "options: this must be an array"),
    (warband("germany", *["schuetze"] * 201), "members: this may have at most 200"),
    (warband("germany", {"id": "a", "profile": "x"}, {"id": "a", "profile": "x"}), "members[1].id: the id “a”"),
    (warband("germany", {"name": "x"}), "members[0].profile: this field is required"),
    (with_member(gear=["rifle"] * 51), "members[0].gear: this may have at most 50"),
    (with_member(gear=[1]), "members[0].gear[0]: this must be text"),
    (with_member(id="x" * 65), "members[0].id:"),
    (with_member(notes="x" * 5001), "members[0].notes:"),
    (with_member(leader="yes"), "members[0].leader:"),
    (b" " * 1_100_000, "1 MB"),
    (b" " * 3_000_000, "1 MB"),
]


@pytest.mark.parametrize(("content", "cause"), UNREADABLE, ids=[cause for _, cause in UNREADABLE])
@pytest.mark.parametrize("path", ["check", "lists"])
def test_what_is_no_list_gets_a_4xx_that_names_the_cause(player, path, content, cause):
    response = player.send(path, content)
    assert response.status_code in (400, 413)
    assert cause in response.json()["error"]
    assert not Roster.objects.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_makes_no_difference(player, encoding):
    assert player.send("check", json.dumps(kampfgruppe()).encode(encoding)).json()["legal"]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


@given(field=st.sampled_from(["id", "profile", "name", "gear", "skills", "loader", "formation_skill"]), value=ANYTHING)
def test_whatever_is_saved_also_opens(player, field, value):
    response = player.send("lists", with_member(**{field: value}))
    assert response.status_code in (201, 400)
    if response.status_code == 201:
        assert player.get(response.json()["edit_url"], follow=True).status_code == 200


def test_unknown_addresses_answer_in_json(player):
    for path in ("lists/nope", "lists/%00", "nope"):
        response = player.get(f"/api/v1/{path}")
        assert (response.status_code, set(response.json())) == (404, {"error"})


def test_the_openapi_description_has_each_call_and_its_body(player):
    description = player.get("/api/v1/openapi.json").json()
    paths = description["paths"]
    assert set(paths["/api/v1/lists/{id}"]) == {"get", "put"}
    assert "#/components/schemas/List" in json.dumps(paths["/api/v1/check"]["post"]["requestBody"])
    assert "formation_skill" in json.dumps(description["components"]["schemas"]["List"])
    assert {parameter["name"] for parameter in paths["/api/v1/lists/{id}"]["put"]["parameters"]} == {"id", "If-Match"}


def test_healthz_asks_the_database(player, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert player.get("/healthz").status_code == 200
