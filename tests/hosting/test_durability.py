"""No acknowledged edit is lost, and none is half saved."""

import http.client
import json
import random
import resource
import secrets
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients import Browser, Editor
from tests.lists import kampfgruppe, warband

EDITORS, EDITS_EACH, KILLS = 50, 2, 3


def naming(member, name):
    return f"name-member?member=m{member}&value={name}"


def history(site):
    return [json.loads(text) for (text,) in site.sql("SELECT document FROM builder_revision")]


def assert_whole(site):
    """Every list's head is its last revision, with none missing before it."""
    broken = """SELECT roster.id FROM builder_roster roster LEFT JOIN builder_revision head ON head.id = roster.head_id
        WHERE COALESCE(head.number, -1) <> (SELECT COUNT(*) FROM builder_revision WHERE roster_id = roster.id)"""
    assert site.sql(broken) == []


@pytest.mark.parametrize(("kind", "together"), [("sqlite", False), ("sqlite", True), ("postgresql", True)])
def test_fifty_editors_on_two_processes_with_one_list_or_one_each(install, kind, together):
    site = install(kind, ready=True)
    band, start = warband("germany", *["schuetze rifle"] * (EDITORS if together else 1)), threading.Barrier(EDITORS)
    with site.serving() as one, site.serving() as other:
        shared = Browser(one.address).save(band)

        def work(number):
            browser = Browser((one, other)[number % 2].address)
            editor = Editor(browser, shared if together else browser.save(band))
            start.wait(timeout=120)
            names = [f"Hans{number}x{turn}" for turn in range(EDITS_EACH)]
            statuses = [editor.send(naming(number + 1 if together else 1, name)).status for name in names]
            assert statuses == [200] * EDITS_EACH
            return editor.token, names

        with ThreadPoolExecutor(EDITORS) as pool:
            done = list(pool.map(work, range(EDITORS)))
        ever = {man.get("name") for document in history(site) for man in document["members"]}
        for number, (token, names) in enumerate(done):
            assert ever >= set(names)
            assert Browser(one.address).stored(token)["list"]["members"][number * together]["name"] == names[-1]
    assert_whole(site)


def test_killed_in_mid_write(site):
    dice, acknowledged, tokens = random.Random(7), [], []

    def write(address, started):
        try:
            editor = Editor.of_new(address, kampfgruppe())
            tokens.append(editor.token)
            while True:
                editor.edit(naming(1, name := secrets.token_hex(6)))
                acknowledged.append(name)
                started.set()
        except (OSError, http.client.HTTPException):
            return

    for _ in range(KILLS):
        with site.serving() as server, ThreadPoolExecutor(4) as pool:
            started = threading.Event()
            writers = [pool.submit(write, server.address, started) for _ in range(4)]
            started.wait(timeout=60)
            time.sleep(dice.uniform(0.02, 0.2))
            server.process.kill()
            for writer in writers:
                writer.result()

    assert len(acknowledged) >= KILLS
    assert {document["members"][0]["name"] for document in history(site)} >= set(acknowledged)
    assert_whole(site)
    with site.serving() as server:
        reader = Browser(server.address)
        every = [token for (token,) in site.sql("SELECT token FROM builder_link WHERE kind = 'live'")]
        assert set(every) >= set(tokens)
        assert {reader.ask(f"/l/{token}/").status for token in every} == {200}


def assert_recovers(site, editor, key):
    assert editor.send(naming(1, "After"), key=key).status == 200
    stored = editor.browser.stored(editor.token)
    assert (stored["revision"], stored["list"]["members"][0]["name"]) == (2, "After")
    assert editor.browser.ask("/healthz").status == 200
    assert_whole(site)


def test_the_database_stops_and_comes_back(install, postgres):
    site = install("postgresql", ready=True)
    with site.serving() as server:
        editor = Editor.of_new(server.address, kampfgruppe())
        postgres.stop()
        try:
            # All at once, since each waits a while for a connection.
            with ThreadPoolExecutor(5) as pool:
                paths = ("/healthz", editor.path, f"/api/v1/lists/{editor.token}")
                asked = [pool.submit(Browser(server.address).ask, path) for path in paths]
                asked.append(pool.submit(editor.send, naming(1, "After"), key="once"))
            health, *replies = (reply.result() for reply in asked)
            assert all(reply.status == 503 and "cannot reach its database" in reply.text for reply in replies)
            assert health.status == 503
        finally:
            postgres.start()
        assert_recovers(site, editor, "once")


def fill_disk(site, server):
    """Returns how to make room again."""
    if site.url:
        # PostgreSQL's own error for a full disk, raised by the last write of an edit.
        site.sql("""CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room AFTER UPDATE ON builder_roster EXECUTE FUNCTION no_room()""")
        return lambda: site.sql("DROP FUNCTION no_room CASCADE")
    # The kernel lets SQLite write one more page, and refuses the next.
    room = site.file.with_name("muster.sqlite3-wal").stat().st_size + 5000
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    return lambda: resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def test_the_disk_fills_and_is_emptied(site):
    with site.serving() as server:
        editor = Editor.of_new(server.address, kampfgruppe())
        make_room = fill_disk(site, server)
        for reply in (
            editor.send(naming(1, "After"), key="once"),
            editor.browser.ask("/api/v1/lists", json.dumps(kampfgruppe())),
        ):
            assert (reply.status, "is full" in reply.text) == (503, True)
        assert history(site) == [kampfgruppe()]
        assert editor.browser.ask(f"/l/{editor.token}/").status == 200
        make_room()
        assert_recovers(site, editor, "once")
