"""`python -m tests.stores.make NAME` uses the product as players would, and keeps the database and an archive."""

import gzip
import json
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import global_settings, settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.utils import setup_test_environment

from builder.management.backups import back_up, kept_models
from builder.models import Link, Play
from config.server import prepare_database
from rules.edits import Rename, SetPainted
from rules.games import GAMES
from rules.ui.trackers import KINDS_WITHOUT_A_LIST
from rules.warband.edits import SetOwned
from tests.armies import official
from tests.builder.packs.test_packs import new_pack, write
from tests.builder.photos.samples import quartered
from tests.builder.scoresheets.test_scoresheets import missions, rally, tap
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import Player, soup, words
from tests.shared_games import Phone, free_battle
from tests.stores import FOLDER

ACCOUNT = {"username": "anna", "password": "only for this test store"}


def frozen(player, token):
    page = player.post(f"/l/{token}/links/", {"freeze": ""}, follow=True)
    return soup(page).select_one("#frozen-1")["value"].removeprefix("http://testserver")


def lists(player):
    token = player.own(kampfgruppe())
    link = frozen(player, token)
    for op in (SetOwned("germany", "rifle", 6), Rename("Kampfgruppe Müller «Жук»"), Rename("Undone"), "undo"):
        player.edit(token, op)
    for entries in ("m1", ""):
        player.post(f"/l/{token}/photo/?entries={entries}", {"file": SimpleUploadedFile("photo.jpg", quartered())})
    player.edit(token, SetPainted("m1", True))
    player.post(f"/l/{token}/links/", {"reissue": Link.objects.get(kind="edit").pk, "sure": ""})
    player.post(f"/l/{token}/file/", {"pinned": "1", "tags": "club"})
    player.post(f"/l/{token}/copy/")
    # Its frozen link keeps it in the bin for good.
    binned = player.own(kampfgruppe(name="In the bin"))
    frozen(player, binned)
    player.post(f"/l/{binned}/delete/")
    pack = new_pack(player, "warband")
    write(player, pack, "weapons", "smg", price=9)
    earlier = player.get(f"{pack}pack.json").content.decode()
    write(player, pack, "weapons", "rifle", price=7)
    # Replacing a pack keeps the version that it replaces.
    asked = soup(player.post("/packs/", {"file": SimpleUploadedFile("pack.json", earlier.encode())}, follow=True))
    answers = {field["name"]: field.get("value", "") for field in asked.select("main input[type=hidden]")}
    player.post(f"{pack}load/", answers | {"choice": "replace"})
    packed = player.post(f"{pack}start/", {"faction": "germany"}).url.split("/")[2]
    player.edit(packed, Rename("With house pieces"))
    return {
        "/": "Kampfgruppe Müller «Жук»",
        link: "Kampfgruppe Adler",
        f"/l/{token}/history/3/": "Kampfgruppe Müller",
        f"/l/{token}/history/": "Undone",
        f"/l/{token}/photo/?entries=m1": "Replace the photo",
        "/bin/": "In the bin",
        pack: "SMG",
        f"/l/{packed}/edit/": "With house pieces",
    }


def campaign(player):
    band = Campaign(player, maquis(name="Vercors"))
    band.battle(
        {"state_5": "fallen", "opponent": "Oberst Weiss"}, {"soldier_5": 1}, {"experience_1": 2}, {"amount": 30}
    )
    return {f"/l/{band.token}/diary/": "Oberst Weiss", band.path: str(band.treasury)}


def battle(player, opponent):
    token = player.post("/battle/stalingrad/", {"points": 300, "name": "Thursday", "side": "1:ussr"}).url.split("/")[2]
    seat = player.editor(token).select_one("#to-seat")["href"]
    invitation = player.invitation(seat)
    link = player.post(f"{seat}hand-in/", {"list": token, "confirmed": 1}).url
    theirs = opponent.own(official(450) | {"name": "Sixth Army"})
    opponent.post(f"{invitation}hand-in/", {"list": theirs, "confirmed": 1})
    return {link: "Sixth Army"}


def games(player):
    pages = {}
    for content, move, shown in (
        (kampfgruppe(), "m3.wounds:by:-1", "Losses 1/4"),
        (official(650), "turn:by:1", "Turn 2"),
    ):
        path = player.post(f"/l/{player.own(content)}/play/").url
        player.post(f"{path}board/", {"move": move, "key": "first"})
        pages |= {path: shown, f"/follow/{Play.objects.last().follow_token}/": shown}
    return pages


def shared_game(player, opponent):
    page = free_battle(player, opponent)
    mine, theirs = Phone(player, f"{page}play/"), Phone(opponent, f"{page}play/")
    mine.tap("us.points:by:3")
    theirs.tap("us.primary:by:1", "turn:to:2")
    return {mine.path: "Turn 2 · 3–10 VP", f"{mine.path}odds/": "Steiner’s men"}


def other_tables(player):
    scored = missions(player, "destruction", "samples", list_1=player.own(kampfgruppe())).url
    tap(player, scored, "destruction.1.0:to:2")
    return {
        scored: "Bob 43 pts 3 VP",
        rally(player, "paddock", "postal", "season").url: "Ada",
        "/games/": "Ada",
    }


def event(player, opponent):
    evening = Evening(player, name="Club night")
    evening.seat("Odile", player=player)
    evening.seat("Pavel", player=opponent)
    evening.enter("Quentin")
    evening.play_round()
    evening.pair()
    return {
        evening.path: "Quentin",
        f"{evening.path}?round=1": "5–2",
        f"{evening.path}lists/{evening.entry('Pavel').pk}/": "Kampfgruppe Adler",
        evening.desk: "Round 2",
    }


def league(player, opponent):
    season = League(player, name="Winter league")
    rose, simon = season.band("Rose", player=player), season.band("Simon", player=opponent)
    for scores in ((3, 1), (2, 2)):
        season.fight(rose, simon, *scores)
    rose.battle({"state_5": "fallen"}, {"soldier_5": 1})
    season.propose(simon, rose)
    return {season.path: "is dead", season.desk: "Simon", rose.path: "2–2 against Simon"}


def main(name):
    setup_test_environment()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    prepare_database()
    player, member = Player(Client()), Player(Client())
    pages = lists(player) | campaign(player) | battle(player, member) | games(player) | other_tables(player)
    pages |= event(player, member) | shared_game(player, member) | league(player, member)
    Player(Client()).post("/account/use-key/", {"code": player.key()})
    member.post("/account/sign-up/", {**ACCOUNT, "password1": ACCOUNT["password"], "password2": ACCOUNT["password"]})

    unused = [model for model in kept_models() if not model.objects.exists()]
    assert not unused, unused
    assert set(Play.objects.values_list("kind", flat=True)) == {*GAMES, *KINDS_WITHOUT_A_LIST}
    for path, shown in pages.items():
        assert shown in words(player.get(path)), path
    standing = Link.objects.filter(roster__deleted=None, revoked=False)
    manifest = {
        "cookie": player.client.cookies["muster_owner"].value,
        "account": ACCOUNT | {"list": "Sixth Army"},
        "pages": pages,
        "lists": {link.token: player.stored(link.token)["list"] for link in standing.exclude(kind="edit")},
        "edit links": [f"/edit/{link.token}" for link in standing.filter(kind="edit")],
        "revoked": [f"/edit/{link.token}" for link in Link.objects.filter(revoked=True)],
    }
    (FOLDER / "archives" / f"store-{name}.zip").write_bytes(player.get("/account/archive.zip").getvalue())
    back_up(file := settings.DATA_DIR / "store")
    with (FOLDER / f"{name}.json").open("x", encoding="utf-8") as out:
        json.dump(manifest, out, ensure_ascii=False)
    (FOLDER / f"{name}.sqlite3.gz").write_bytes(gzip.compress(file.read_bytes()))


if __name__ == "__main__":
    main(sys.argv[1])
