"""Another version of a pack, or another request, never erases a row unasked."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from builder import services as list_services
from builder.models import Owner, OwnPack
from builder.packs import services as pack_services
from rules.edits import Refused
from rules.games import GAMES, typed
from rules.packs import rows_of
from tests.builder.packs.workshop import answer, new_pack, rows, upload, with_pack, write
from tests.lists import warband
from tests.player import soup, words


@pytest.fixture(params=[("warband", "weapons", "price"), ("stalingrad", "options", "cost")], ids=lambda one: one[0])
def versions(request, player):
    """A pack, an older file of it, and a way to read any pack's prices."""
    game, section, price = request.param
    pack = new_pack(player, game)
    write(player, pack, section, "dropped", name="Dropped", **{price: 1})
    write(player, pack, section, "repriced", name="Repriced", **{price: 2})
    older = player.get(f"{pack}pack.json").content
    player.post(f"{pack}rows/{section}/?id=dropped", {"remove": ""})
    write(player, pack, section, "repriced", **{price: 3})
    write(player, pack, section, "newer", name="Newer", **{price: 4})
    return pack, older, lambda pack: {name: row[price] for name, row in rows(player, pack, section).items()}


def test_an_older_file_changes_nothing_and_shows_what_differs(player, versions):
    pack, older, prices = versions
    page = soup(upload(player, older))
    assert [page.select_one(f"#{name} b").text for name in ("lost", "changed", "added")] == [
        "Newer",
        "Repriced",
        "Dropped",
    ]
    assert "3 → 2" in page.select_one("#changed").text
    assert prices(pack) == {"repriced": 3, "newer": 4}


@pytest.mark.parametrize(
    ("choice", "ticked", "outcome"),
    [
        ("merge", (), {"repriced": 3, "newer": 4}),
        ("merge", ("dropped", "repriced"), {"dropped": 1, "repriced": 2, "newer": 4}),
        ("merge", ("newer",), {"repriced": 3}),
        ("replace", (), {"dropped": 1, "repriced": 2}),
    ],
)
def test_the_player_chooses_and_may_send_his_choice_twice(player, versions, choice, ticked, outcome):
    pack, older, prices = versions
    page = upload(player, older)
    take = [tick["value"] for tick in soup(page).select("[name=take]") if tick["value"].endswith(ticked)]
    assert [answer(player, page, choice, take=take).url.partition("?")[0] for _ in range(2)] == [pack, pack]
    assert prices(pack) == outcome


def test_both_versions_can_be_kept(player, versions):
    pack, older, prices = versions
    page = upload(player, older)
    (second,) = {answer(player, page, "both").url for _ in range(2)}
    assert (prices(pack), prices(second)) == ({"repriced": 3, "newer": 4}, {"dropped": 1, "repriced": 2})


def test_replacing_erases_nothing_that_the_player_was_not_shown(player):
    pack = new_pack(player, "warband")
    older = player.get(f"{pack}pack.json").content
    write(player, pack, "weapons", "lmg", price=20)
    page = upload(player, older)
    write(player, pack, "weapons", "mg42", name="MG 42")
    refused = answer(player, page, "replace")
    assert (refused.status_code, "MG 42" in words(refused)) == (409, True)
    assert set(rows(player, pack, "weapons")) == {"lmg", "mg42"}


def test_the_same_version_asks_nothing(player, versions):
    pack = versions[0]
    assert upload(player, player.get(f"{pack}pack.json").content).url == pack


def test_keeping_a_lists_older_copy_asks_too(player):
    pack = new_pack(player, "warband")
    token = player.own(with_pack(warband("germany")))
    write(player, pack, "weapons", "mg42", name="MG 42")
    page = player.post(f"/l/{token}/packs/", {"keep": OwnPack.objects.get().pack_id})
    assert "MG 42" in soup(page).select_one("#lost").text
    assert set(rows(player, pack, "weapons")) == {"mg42"}


def test_a_pack_of_the_other_game_with_the_same_id_is_kept_apart(player):
    for game in [*GAMES, *GAMES]:
        upload(player, b'{"format": 1, "game": "%s", "pack": {"id": "club", "name": "Club"}}' % game.encode())
    assert [own.game for own in OwnPack.objects.all()] == list(GAMES)


@pytest.fixture
def own(db):
    game = GAMES["lotow-ww2"]
    return pack_services.keep(owner=Owner.objects.create(key_hash="k"), game=game, pack=pack_services.new_pack(game))


def test_a_save_does_not_bring_back_an_erased_pack(own):
    OwnPack.objects.all().delete()
    pack_services.rename(own=own, name="Club")
    pack_services.set_row(own=own, key=("weapons", "lmg"), row={"price": 1})
    assert not OwnPack.objects.exists()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_renames_and_saves_at_once_lose_no_row(own):
    roster = list_services.create(document=typed(with_pack(warband("germany"))), owner=own.owner).roster

    def send(number):
        key, row = ("weapons", f"w{number}"), {"name": "Gun"}
        try:
            if number % 3 == 0:
                pack_services.rename(own=own, name="Club")
            elif number % 3 == 1:
                pack_services.set_row(own=own, key=key, row=row)
            else:
                pack_services.correct_list(roster=roster, owner=own.owner, changes={key: pack_services.RowChange(row)})
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, range(45)))
    pack = pack_services.pack_of(OwnPack.objects.get())
    assert (pack.name, len(rows_of(pack))) == ("Club", 30)


def test_a_row_that_is_overtaken_while_it_is_being_saved_is_refused(own):
    key = ("weapons", "lmg")
    pack_services.set_row(own=own, key=key, row={"price": 1}, before=None)
    with pytest.raises(Refused, match="another tab"):
        pack_services.set_row(own=own, key=key, row={"shots": "2"}, before=None)
    assert rows_of(pack_services.pack_of(OwnPack.objects.get())) == {key: {"id": "lmg", "price": 1}}


def test_a_past_that_names_no_row_does_no_harm(player):
    file = b'{"format": 1, "game": "lotow-ww2", "pack": {"id": "club", "name": "%s", "past": %s}}'
    pack = upload(player, file % (b"Club", b"{}")).url
    odd = b'{"name": ["00000000"], "name/": [], "name/x": ["00000000"], "nowhere/": ["12345678"], "": []}'
    answer(player, upload(player, file % (b"Ours", odd)), "merge", take=["name/", "name/x", "nowhere/"])
    assert soup(player.get(pack)).h1.text == "Ours"
    assert "past.weapons/lmg[0]" in words(upload(player, file % (b"Club", b'{"weapons/lmg": ["?"]}')))
