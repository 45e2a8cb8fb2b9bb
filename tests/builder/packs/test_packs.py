import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.models import OwnPack
from builder.packs.services import pack_of
from rules.games import GAMES
from tests.armies import army
from tests.builder.packs.workshop import form_fields, new_pack, with_pack, write
from tests.lists import kampfgruppe, member, warband
from tests.player import pdf_pages, soup, words
from tests.seeds import sample


@pytest.mark.seeded
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_saving_a_piece_unchanged_corrects_nothing(player, game):
    pack = new_pack(player, game.slug)
    for form in game.packing.forms:
        for row_id in sample(form.originals(game.read_fixtures()), 4):
            assert write(player, pack, form.section, row_id).status_code == 302
    assert not any(rows for rows in pack_of(OwnPack.objects.get()).as_json().values() if isinstance(rows, list))


def test_a_correction_holds_what_differs_and_affects_only_the_lists_that_use_it(player, stranger):
    pack, content = new_pack(player, "stalingrad"), army("germany", "ge-pzgr-1 ge-panzer-3", "ge-pzgr-2 ge-panzer-1")
    write(player, pack, "tiles", "ge-pzgr-1", cost=80, band_0_1="generic", victory_points=9)
    assert set(with_pack(content)["packs"][0]["tiles"][0]) == {"id", "cost", "slots", "victory_points"}
    plain, packed = player.own(content), player.own(content)
    player.post(f"/l/{packed}/packs/", {"use": OwnPack.objects.get().pack_id})
    assert [player.stored(token)["result"]["legal"] for token in (plain, packed)] == [False, True]
    assert stranger.stored(packed)["result"]["packs"] == ["My house pieces"]
    assert "80 pts □□□ 9 VP" in pdf_pages(stranger.pdf(packed))[0]

    write(player, pack, "tiles", "ge-pzgr-1", cost=70)
    assert player.stored(packed)["result"]["cost"] == 250
    assert "Your pack has changed" in words(player.get(f"/l/{packed}/packs/"))
    player.post(f"/l/{packed}/packs/", {"use": OwnPack.objects.get().pack_id})
    assert player.stored(packed)["result"]["cost"] == 240


def test_a_whole_new_army_is_completed_and_travels_to_someone_without_the_pack(player, stranger):
    pack = new_pack(player, "stalingrad")
    write(player, pack, "factions", "romania", name="Romania")
    write(
        player,
        pack,
        "tiles",
        name="Dorobanți",
        faction="romania",
        cost=40,
        units="3 x Rifles",
        size_0="large",
        band_0_0="generic",
    )
    write(player, pack, "options", name="R-2", faction="romania", size="large", cost=35, units="R-2", effect="Slow.")
    token = player.post(f"{pack}start/", {"faction": "romania"}).url.split("/")[2]
    player.post(f"/l/{token}/complete/", {"seed": 0, "base": 1})
    frozen = soup(player.post(f"/l/{token}/links/", {"freeze": ""}, follow=True)).select_one("#frozen-1")["value"]
    player.post(pack, {"erase": "", "sure": ""})
    copy = stranger.post(f"{frozen}copy/").url.split("/")[2]
    texts = [words(stranger.get(f"/l/{copy}/{path}")) for path in ("", "edit/", "print/", "list.txt")]
    for text in [*texts, words(stranger.get(frozen)), words(stranger.get("/")), *pdf_pages(stranger.pdf(copy))]:
        assert "75/250" in text.replace(" ", "")
        assert "House pieces: My house pieces" in text
    assert stranger.send("check", stranger.get(f"/l/{copy}/list.json").content).json()["cost"] == 75


def test_warband_profiles_and_weapons_are_added_and_repriced(player):
    pack = new_pack(player, "warband")
    write(player, pack, "profiles", "major", name="Major", faction="germany", rank="senior", price=40, buys=["pistol"])
    write(player, pack, "profiles", "germany/schuetze", price=11)
    write(player, pack, "weapons", "lmg", price=20)
    write(player, pack, "weapons", "mg42", name="MG 42", kind="heavy", price=28, crewed="on")
    assert player.send("check", with_pack(kampfgruppe())).json()["cost"] == 121 - 2 - 5
    band = warband("germany", "major pistol", member("leutnant* mg42", name="Adler"), "schuetze rifle")
    result = player.send("check", with_pack(band)).json()
    assert (result["cost"], result["upkeep"]) == (120, 2)
    assert [finding["message"] for finding in result["findings"]] == [
        "Major #1 outranks Adler, and will not serve under him.",
        "Adler’s MG 42 needs a loader.",
    ]


def test_a_pack_exports_and_imports(player, stranger):
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "lmg", price=20)
    file = player.get(f"{pack}pack.json").content
    theirs = stranger.post("/packs/", {"file": SimpleUploadedFile("p.json", b"\xef\xbb\xbf" + file)}).url
    assert stranger.get(f"{theirs}pack.json").content == file


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not valid JSON"),
        (b'{"format": 1}', "not a Muster pack"),
        (b'{"format": 1, "game": "chess", "pack": {}}', "game:"),
        (
            b'{"format": 1, "game": "lotow-ww2", "pack": {"id": "a", "name": "", "weapons": [{"id": 1}]}}',
            "weapons[0].id",
        ),
    ],
)
def test_a_bad_pack_names_the_cause(player, content, cause):
    response = player.post("/packs/", {"file": SimpleUploadedFile("p.json", content)})
    assert (response.status_code, cause in words(response)) == (400, True)


def test_a_bad_row_keeps_what_was_typed(player):
    response = write(player, new_pack(player, "stalingrad"), "tiles", name="<b id=evil>", size_0="large")
    assert (response.status_code, form_fields(response)["name"]) == (400, "<b id=evil>")
    assert "needs both a size and a band" in words(response)


ODD_ROWS = [
    army("ussr", "ru-volga x - - ru-t34", "x y", "y") | {"packs": [{"id": "p", "name": "", **rows}]}
    for rows in (
        {"tiles": [{"id": "x"}, {"id": "ru-t34", "name": "A", "faction": "ussr"}], "options": [{"id": "ru-volga"}]},
        {
            "tiles": [
                {"id": "x", "name": "", "faction": "", "badges": [""], "slots": [{"size": "small", "bands": ["?"]}]}
            ]
        },
        {"options": [{"id": "x", "name": "<i>", "faction": "ussr", "band": "?", "copies": 0, "units": {"": 0}}]},
    )
] + [
    warband("germany", "x* heavy x scout", "schuetze x weapon") | {"packs": [{"id": "p", "name": "", **rows}]}
    for rows in (
        {"profiles": [{"id": "x", "name": "X", "rank": "?", "buys": ["?", "scout"]}, {"id": "usa/gone", "price": 1}]},
        {"weapons": [{"id": name, "name": "%s", "kind": "thrown"} for name in ("x", "heavy", "scout", "weapon", "")]},
        {"weapons": [{"id": name, "kind": "heavy", "crewed": True} for name in ("knife", "rifle", "bayonet")]},
    )
]


@pytest.mark.parametrize("content", ODD_ROWS)
def test_no_pack_can_break_a_list(player, content):
    token = player.own(content)
    for path in ("", "print/", "complete/", "edit/?open=m1", "edit/?open=t1/slot/0", "edit/?open=t2"):
        assert player.get(f"/l/{token}/{path}").status_code == 200


@pytest.mark.parametrize(
    ("method", "path"), [("get", ""), ("post", ""), ("get", "pack.json"), ("post", "start/"), ("post", "rows/tiles/")]
)
def test_an_outsider_is_refused(player, stranger, method, path):
    assert getattr(stranger, method)(new_pack(player, "stalingrad") + path).status_code == 404


@pytest.mark.parametrize("form", ["list.json", "roster.pdf", "list.txt", "list.csv"])
def test_a_list_with_a_pack_imports_whole_for_someone_who_lacks_it(player, stranger, form):
    write(player, new_pack(player, "warband"), "weapons", "mg42", name="MG 42", kind="heavy", price=28)
    token = player.own(with_pack(warband("germany", "leutnant* mg42")))
    imported = stranger.send("import", stranger.get(f"/l/{token}/{form}").content).json()["list"]
    assert stranger.send("check", imported).json() == player.stored(token)["result"]


def test_a_pack_is_renamed_and_its_rows_and_itself_removed(player):
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "smg", price=9)
    player.post(pack, {"name": "Club rules"})
    assert (
        player.get(f"{pack}pack.json").json()["pack"].items()
        >= {"name": "Club rules", "weapons": [{"id": "smg", "price": 9}]}.items()
    )
    player.post(f"{pack}rows/weapons/?id=smg", {"remove": ""})
    assert player.get(f"{pack}pack.json").json()["pack"]["weapons"] == []
    player.post(pack, {"erase": "", "sure": ""})
    assert player.get(pack).status_code == 404


def test_the_wound_chart_is_corrected_as_a_player_types_it_and_never_added_to(player):
    pack = new_pack(player, "warband")
    assert write(player, pack, "wound_chart", "4", scores="3 3 4").status_code == 400
    assert write(player, pack, "wound_chart", "4", scores="2+, 3+, 3+, 4+, 5+, 6+ / 4+, –").status_code == 302
    assert pack_of(OwnPack.objects.get()).as_json()["wound_chart"] == [{"id": "4", "scores": "2 3 3 4 5 6/4 -"}]
    assert player.get(f"{pack}rows/wound_chart/").status_code == 404
