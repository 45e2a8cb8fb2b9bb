"""The last release's data, under today's code."""

import base64
import json
import zlib

import pytest

from tests.clients import Browser, Editor
from tests.player import pdf_pages, words
from tests.stores import Store

RELEASE = Store("0008")


@pytest.fixture
def old_site(install):
    site = install("sqlite")
    RELEASE.unpack(site.file)
    return site


def test_both_builders_build_print_and_share(old_site):
    with old_site.serving() as server:
        player, reader = Browser(server.address), Browser(server.address)
        player.cookies["muster_owner"] = RELEASE.manifest["cookie"]
        for game, edit in (("lotow-ww2", "duplicate?member=m4"), ("heroes-of-stalingrad", "add-tile?tile=ru-volga")):
            token = next(token for token, content in RELEASE.manifest["lists"].items() if content["game"] == game)
            editor = Editor(player, {"id": token, "edit_url": f"/l/{token}/edit/"})
            editor.edit(edit)
            editor.edit("rename?value=Upgraded")
            assert "Upgraded" in words(reader.ask(f"/l/{token}/"))
            assert "upgraded" in pdf_pages(reader.fetch(f"/l/{token}/roster.pdf"))[0].lower()


@pytest.mark.parametrize(("started", "tied"), [("2099-01-01", True), ("2001-01-01", False)])
def test_a_shared_game_is_tied_to_its_match_unless_that_only_inherited_its_number(old_site, started, tied):
    [(token, match)] = old_site.sql(
        "SELECT token, m.id FROM builder_match m JOIN builder_event e ON e.id = event_id WHERE round = 2 LIMIT 1"
    )
    old_site.sql(f"UPDATE builder_play SET meeting = '{token}/{match}', created = '{started} 00:00:00' WHERE side = 1")
    assert old_site.run("manage", "migrate").returncode == 0
    games = "SELECT battle_id IS NOT NULL, match_id FROM builder_play WHERE meeting != '' ORDER BY side"
    assert old_site.sql(games) == [(1, None), (0, match if tied else None)]
    assert old_site.sql("SELECT rounds, lists_shown FROM builder_event ORDER BY id") == [(2, 1), (0, 0)]


def test_a_compressed_verdict_is_unpacked(old_site):
    [(token, stored), *_] = old_site.sql("SELECT token, record FROM builder_link WHERE kind = 'frozen' AND NOT revoked")
    record, finding = json.loads(stored), {"code": "over-budget", "severity": "error", "message": "M", "member": None}
    expected = [*record["en"]["result"]["findings"], finding]
    for page in record.values():
        page["more_findings"] = base64.b64encode(zlib.compress(json.dumps([finding]).encode())).decode()
    as_hex = json.dumps(record).encode().hex()
    old_site.sql(f"UPDATE builder_link SET record = CAST(X'{as_hex}' AS TEXT) WHERE token = '{token}'")
    with old_site.serving() as server:
        assert Browser(server.address).stored(token)["result"]["findings"] == expected
