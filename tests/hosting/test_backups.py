import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.builder.photos.test_processing import located
from tests.clients import Browser, Editor
from tests.hosting.test_durability import assert_whole, naming
from tests.lists import kampfgruppe
from tests.player import words
from tests.stores import STORES


def assert_all_there(address, manifest):
    player, member = Browser(address), Browser(address)
    player.cookies["muster_owner"] = manifest["cookie"]
    for path, shown in manifest["pages"].items():
        reply = player.ask(path)
        assert (reply.status, shown in words(reply)) == (200, True), path
    bearers = [f"Bearer {path.rpartition('/')[2]}" for path in manifest["edit links"]]
    for token, content in manifest["lists"].items():
        # One of the edit tokens is this list's, and gives its miniatures or boxes too.
        answers = (player.fetch(f"/api/v1/lists/{token}", Authorization=bearer) for bearer in bearers)
        assert content in (json.loads(answer)["list"] for answer in answers)
    assert {player.ask(path).status for path in manifest["edit links"]} == {302}
    assert {player.ask(path).status for path in manifest["revoked"]} == {404}
    member.fetch("/account/sign-in/")
    assert member.submit("/account/sign-in/", manifest["account"]).status == 302
    assert manifest["account"]["list"] in words(member.ask("/"))
    Editor.of_new(address, kampfgruppe()).edit(naming(1, "New"))


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        kept = [name for (name,) in tables if name.startswith(("builder_", "django_session")) or name == "auth_user"]
        # PostgreSQL reorders a JSON column's keys.
        database.text_factory = lambda raw: json.loads(raw) if raw.startswith(b'{"') else raw
        return {name: database.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall() for name in kept}


def assert_games_go_on_and_undo_their_old_taps(address, manifest):
    before_the_tap = {"Losses 1/4": "Losses 0/4", "Turn 2": "Turn 1"}
    games = {path: shown for path, shown in manifest["pages"].items() if path.startswith("/g/")}
    played = {path: shown for path, shown in games.items() if shown in before_the_tap}
    assert len(played) == len(before_the_tap)
    player = Browser(address)
    player.cookies["muster_owner"] = manifest["cookie"]
    for path, shown in played.items():
        player.fetch(path)
        for key, (move, then) in enumerate([("turn:to:3", "Turn 3"), ("undo", shown), ("undo", before_the_tap[shown])]):
            assert then in words(player.submit(f"{path}board/", {"move": move, "key": key})), (path, move)


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.name)
def test_every_releases_database_opens_and_its_games_go_on(install, store):
    site = install("sqlite")
    store.unpack(site.file)
    with site.serving() as server:
        assert_all_there(server.address, store.manifest)
        assert_games_go_on_and_undo_their_old_taps(server.address, store.manifest)


@pytest.mark.parametrize("store", STORES, ids=lambda store: store.name)
def test_from_sqlite_to_postgresql_and_back_nothing_changes(install, store):
    local, hosted = install("sqlite"), install("postgresql")
    for site, source in ((local, store.unpack(local.folder / "old")), (hosted, local.folder / "backup")):
        assert site.run("restore", source).returncode == site.run("backup", "backup").returncode == 0
    assert rows(hosted.folder / "backup") == rows(local.folder / "backup")
    assert (hosted.folder / "backup").stat().st_mode & 0o077 == 0
    with hosted.serving() as server:
        assert_all_there(server.address, store.manifest)


def test_a_photo_goes_through_backups_until_its_list_is_removed(install):
    local, hosted = install("sqlite"), install("postgresql")
    with local.serving() as server:
        editor = Editor.of_new(server.address, kampfgruppe())
        assert editor.browser.upload(f"/l/{editor.token}/photo/", located()).status == 302
        banner = editor.browser.stored(editor.token)["list"]["banner"]
        photo = editor.browser.fetch(f"/l/{editor.token}/photos/{banner}.jpg")
    assert local.run("backup", "backup").returncode == hosted.run("restore", local.folder / "backup").returncode == 0
    assert hosted.run("backup", "backup").returncode == 0
    assert [large for _id, _small, large in rows(hosted.folder / "backup")["builder_photo"]] == [photo]
    assert local.run("remove", editor.token).returncode == local.run("backup", "later").returncode == 0
    assert photo[:100] in (local.folder / "backup").read_bytes()
    assert photo[:100] not in (local.folder / "later").read_bytes()


def test_a_backup_taken_while_players_write_is_whole(site, install):
    stop = threading.Event()

    def write(address):
        while not stop.is_set():
            Editor.of_new(address, kampfgruppe()).edit(naming(1, "Busy"))

    with site.serving(MUSTER_RATE_LIMITS="off") as server, ThreadPoolExecutor() as pool:
        saved, writer = Browser(server.address).save(kampfgruppe()), pool.submit(write, server.address)
        run = site.run("backup", "backup")
        stop.set()
        writer.result()
    assert run.returncode == 0, run.stderr
    copy = install("sqlite")
    assert copy.run("restore", site.folder / "backup").returncode == 0
    assert_whole(copy)
    with copy.serving() as server:
        Editor(Browser(server.address), saved).edit(naming(1, "Restored"))


def test_nothing_is_overwritten_unless_asked(site, install):
    store = STORES[-1]
    backup = store.unpack(site.folder / "backup")
    assert "no Muster database here" in install("postgresql" if site.url else "sqlite").run("backup", "new").stderr
    with site.serving() as server:
        mine = f"SELECT token FROM builder_link WHERE token = '{Browser(server.address).save(kampfgruppe())['id']}'"
    (site.folder / "cut").write_bytes(backup.read_bytes()[:-20_000])
    (site.folder / "empty").touch()
    for arguments, said in {
        ("backup", "backup"): "exists",
        ("restore", "backup"): "add --force",
        ("restore", "cut", "--force"): "damaged",
        ("restore", "empty", "--force"): "not a Muster backup",
    }.items():
        run = site.run(*arguments)
        assert (run.returncode, said in run.stderr) == (2, True), run.stderr
    assert site.sql(mine)
    assert site.run("restore", "backup", "--force").returncode == 0
    assert not site.sql(mine)
    assert [len(rows(path)["builder_roster"]) for path in site.file.parent.glob("backups/before-restore-*")] == [1]
    with site.serving() as server:
        assert_all_there(server.address, store.manifest)


def test_a_backup_replaces_a_damaged_database(install):
    site = install("sqlite")
    STORES[-1].unpack(site.file).write_bytes(b"scribble" * 1000)
    assert "The database cannot be used" in site.run("serve", "--port", 0).stderr
    assert site.run("restore", STORES[-1].unpack(site.folder / "backup"), "--force").returncode == 0
    assert site.sql("SELECT username FROM auth_user") == [("anna",)]
    assert [path.read_bytes()[:8] for path in site.file.parent.glob("*.damaged-*")] == [b"scribble"]


def test_sqlite_is_copied_before_a_migration_and_only_then(install):
    site = install("sqlite")
    STORES[-1].unpack(site.file)
    site.sql("DROP TABLE django_session")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    before = rows(site.file)
    for _start in range(2):
        with site.serving() as server:
            assert Browser(server.address).ask("/healthz").status == 200
    [copy] = site.file.parent.glob("backups/before-upgrade-*")
    assert rows(copy) == before
    assert install("postgresql").run("restore", copy).returncode == 0


def test_a_later_releases_data_is_refused(install):
    site = install("sqlite")
    STORES[-1].unpack(site.file)
    site.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('builder', '9999_later', '2099-01-01')")
    assert "a later version" in site.run("serve", "--port", 0).stderr


def test_a_host_removes_a_list_and_cleans_up(site):
    empty = kampfgruppe(members=[])
    with site.serving() as server:
        browser = Browser(server.address)
        emptied = Editor(browser, browser.save(empty))
        emptied.edit("rename?value=Touched")
        rude, full, untouched = (browser.save(content) for content in (kampfgruppe(), kampfgruppe(), empty))
        site.sql("UPDATE builder_roster SET created = '2020-01-01 00:00:00'")
        young = browser.save(empty)
        assert site.run("remove", f"{rude['pdf_url']}?lang=fr").returncode == 0
        assert "No list has this link" in site.run("remove", rude["id"]).stderr
        assert "would be erased: 1." in site.run("clean", "--dry-run").stdout
        assert "erased: 1." in site.run("clean").stdout
        tokens = [rude["id"], untouched["id"], full["id"], young["id"], emptied.token]
        assert [browser.ask(f"/l/{token}/").status for token in tokens] == [404, 404, 200, 200, 200]
