import io
import json
import re
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from builder.models import Battle, Owner, OwnPack, Revision, Roster
from rules.edits import Rename
from rules.warband.edits import SetOwned
from tests.armies import army
from tests.builder.forms.walk import press
from tests.lists import kampfgruppe
from tests.player import Player, soup, words

PASSWORD = "a long wait on the Volga"


def sign_up(player, name="anna", **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    assert player.post("/account/sign-up/", form).status_code == 302


def sign_in(player, password=PASSWORD):
    return player.post("/account/sign-in/", {"username": "anna", "password": password}).status_code == 302


def bring_along(player):
    assert press(player, "/account/bring-along/", "#bring").send().status_code == 302


def titles(player, **query):
    return [title.text.strip() for title in soup(player.get("/", query)).select("[aria-labelledby=mine] h3")]


def start(player, name):
    token = player.post("/new/warband/", {"starter": "germany"}).url.split("/")[2]
    player.edit(token, Rename(name))
    return token


def load(player, content):
    return player.post("/account/load/", {"file": SimpleUploadedFile("a.zip", content)}, follow=True)


def report(response):
    """What the page says was loaded, by outcome."""
    return {line["id"]: ", ".join(list(line.stripped_strings)[1:]) for line in soup(response).select("#report p[id]")}


def zipped(manifest, name="muster.json"):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, manifest if isinstance(manifest, str) else json.dumps(manifest))
    return content.getvalue()


def test_bringing_along_moves_the_browsers_lists_and_collection(player, stranger):
    start(player, "Laptop")
    sign_up(player)
    phone = start(stranger, "Phone")
    stranger.edit(phone, SetOwned("germany", "rifle", 6))
    stranger.own(kampfgruppe(name="Lent"))
    stranger.post("/packs/", {"game": "warband"})
    assert sign_in(stranger)
    bring_along(stranger)
    assert titles(player) == titles(stranger) == ["Lent", "Phone", "Laptop"]
    assert player.stored(start(player, "Next"))["list"]["collection"] == {"germany": {"rifle": 6}}
    assert OwnPack.objects.get().owner.user.username == "anna"
    stranger.post("/account/sign-out/")
    assert (titles(stranger), stranger.edit(phone).status_code) == ([], 403)


def test_changing_the_password_signs_other_devices_out(player, stranger):
    sign_up(player)
    token = start(player, "Mine")
    sign_in(stranger)
    player.post(
        "/account/password/",
        {"old_password": PASSWORD, "new_password1": "x" + PASSWORD, "new_password2": "x" + PASSWORD},
    )
    assert (player.edit(token).status_code, stranger.edit(token).status_code) == (200, 403)
    assert stranger.get("/account/password/").url.startswith("/account/sign-in/")


def test_a_reset_by_mail_where_the_host_has_set_it_up(player, stranger, settings, mailoutbox):
    sign_up(player, email="anna@example.org")
    assert stranger.get("/account/forgotten/").status_code == 404
    settings.MAIL_IS_SET_UP, settings.BASE_URL = True, "http://testserver"
    stranger.post("/account/forgotten/", {"email": "anna@example.org"}, follow=True)
    form = stranger.get(re.search(r"http://testserver\S+", mailoutbox[0].body)[0]).url
    stranger.post(form, {"new_password1": "y" + PASSWORD, "new_password2": "y" + PASSWORD})
    assert (sign_in(stranger), sign_in(stranger, "y" + PASSWORD)) == (False, True)


@pytest.mark.postgres
def test_my_lists_have_search_and_paging(player):
    for number in range(32):
        player.own(kampfgruppe(name=f"Été {number}") if number % 2 else army("ussr", name=f"Winter {number}"))
    assert (len(titles(player)), titles(player, page=2)) == (30, ["Été 1", "Winter 0"])
    assert titles(player, q="ETE 13") == titles(player, q="weber allemagne 13") == ["Été 13"]
    assert titles(player, q="%\0") == []


def test_a_page_makes_at_most_eight_queries_when_signed_in(player, django_assert_max_num_queries):
    sign_up(player)
    token = player.own(kampfgruppe())
    for path in ("/", "/bin/", "/packs/", *(f"/l/{token}/{page}" for page in ("", "edit/", "history/", "links/"))):
        with django_assert_max_num_queries(8):
            assert player.get(path).status_code == 200


@pytest.fixture
def full_life(player):
    token = start(player, "Kept")
    player.edit(token, SetOwned("germany", "rifle", 6))
    player.post(f"/l/{start(player, 'Binned')}/delete/")
    player.post("/packs/", {"game": "stalingrad"})
    seat = player.post("/battle/stalingrad/", {"side": "0"}).url
    invitation = player.invitation(seat)
    for url in (seat, invitation):
        player.post(f"{url}hand-in/", {"list": player.own(army("ussr", "ru-volga"))})
    return token


def test_an_archive_moves_everything_and_loads_once(player, stranger, full_life):
    content = player.get("/account/archive.zip").content
    assert not any(link.encode() in zipfile.ZipFile(io.BytesIO(content)).read("muster.json") for link in [full_life])
    assert report(load(stranger, content))["added"].startswith("4 lists, 1 battle, 1 pack")
    assert report(load(stranger, content)) == {"held": "4 lists, 1 battle, 1 pack"}
    manifests = (
        zipfile.ZipFile(io.BytesIO(p.get("/account/archive.zip").content)).read("muster.json")
        for p in (player, stranger)
    )
    assert len(set(manifests)) == 1
    assert (titles(stranger), Battle.objects.count()) == (titles(player), 2)
    assert "Binned" in words(stranger.get("/bin/"))


def test_deleting_everything_leaves_nothing_of_mine_and_all_of_others(player, stranger, full_life):
    theirs = start(stranger, "Theirs")
    player.get(stranger.edit_link(theirs))
    sign_up(player)
    assert player.post("/account/erase/").status_code == 400
    player.post("/account/erase/", {"sure": "on"})
    assert [model.objects.count() for model in (User, OwnPack, Battle, Owner, Roster, Revision)] == [0, 0, 0, 1, 1, 2]
    assert titles(stranger) == ["Theirs"]


def test_an_outsider_downloads_and_erases_nothing(full_life):
    outsider = Player(Client())
    assert "Nothing to download" in words(outsider.get("/account/archive.zip"))
    assert "Nothing was deleted" in words(outsider.post("/account/erase/", {"sure": "on"}))
    assert Roster.objects.count() == 4


def saved(*documents):
    revisions = [{"created": "2026-01-01T00:00:00Z", "document": document} for document in documents]
    return {"created": "2026-01-01T00:00:00Z", "revisions": revisions}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"hello", "not a Muster archive"),
        (zipped({}, "other.json"), "not a Muster archive"),
        (zipped("[" * 100_000), "not a Muster archive"),
        (zipped({"format": 1})[:-30], "not a Muster archive"),
        (zipped(" " * 101 * 1024 * 1024), "too much"),
        (zipped({"format": 9}), "format:"),
        (zipped({"format": 1, "belongings": {"lotow-ww2": {"collection": 3}}}), "collection:"),
        (zipped({"format": 1, "lists": [saved(json.dumps(kampfgruppe())), saved("{")]}), "lists[1]:"),
    ],
    ids=range(8),
)
def test_a_bad_archive_names_the_cause_and_loads_nothing(player, content, cause):
    response = load(player, content)
    assert (response.status_code, cause in words(response), Roster.objects.count()) == (400, True, 0)


def test_an_archive_that_was_zipped_again_in_a_folder_loads(player):
    load(player, zipped({"format": 1, "lists": [saved(json.dumps(kampfgruppe()))]}, "muster-2026/muster.json"))
    assert titles(player) == ["Kampfgruppe Adler"]
