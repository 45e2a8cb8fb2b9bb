import gc
import json
import random
import re

import pytest
from django.conf import settings as defaults
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client

from builder.models import Revision, Roster, Usage
from builder.pdf.cache import CappedFileCache
from builder.web import rate_limits
from config import environment
from rules.edits import Rename
from rules.warband.faction_index import FactionIndex
from tests.builder.accounts.test_account import load
from tests.clients import Browser
from tests.lists import kampfgruppe, member, warband
from tests.player import Player, words
from tests.serving import ROOT, serving

BAND = kampfgruppe()


def from_address(address):
    return Player(Client(REMOTE_ADDR=address))


def sign_in(player, name):
    return player.post("/account/sign-in/", {"username": name, "password": "wrong"})


def reset(player, email):
    return player.post("/account/forgotten/", {"email": email})


def tap(player, token, n):
    return player.post(player.post(f"/l/{token}/play/").url + "board/", {"move": "fled:to:1", "key": n})


ACTIONS = [
    ("lists", lambda player, token, n: player.send("lists", BAND)),
    ("lists", lambda player, token, n: player.post("/new/warband/", {"blank": "germany"})),
    ("lists", lambda player, token, n: player.post(f"/l/{token}/copy/")),
    ("edits", lambda player, token, n: player.edit(token, Rename(f"Take {n}"))),
    ("edits", tap),
    ("imports", lambda player, token, n: player.send("import", BAND)),
    ("imports", lambda player, token, n: player.post("/import/", {"text": json.dumps(BAND)})),
    ("imports", lambda player, token, n: load(player, player.get("/account/archive.zip").content)),
    ("downloads", lambda player, token, n: player.get("/account/archive.zip")),
    ("advice", lambda player, token, n: player.send("fixes", BAND)),
    ("advice", lambda player, token, n: player.send("complete", BAND)),
    ("advice", lambda player, token, n: player.get(f"/l/{token}/complete/")),
    ("pdfs", lambda player, token, n: player.get(f"/l/{player.save(BAND)['id']}/roster.pdf")),
    ("sign-ups", lambda player, token, n: player.post("/account/sign-up/", {"username": f"anna{n}"})),
    ("sign-ins", lambda player, token, n: sign_in(player, f"anna{n}")),
    ("guesses", lambda player, token, n: sign_in(from_address(f"192.0.2.{n}"), "anna" + " " * n)),
    ("resets", lambda player, token, n: reset(player, f"anna{n}@example.org")),
    ("mails", lambda player, token, n: reset(from_address(f"192.0.2.{n}"), "Anna@example.org")),
]


@pytest.mark.parametrize(("name", "action"), ACTIONS)
@pytest.mark.postgres
def test_past_a_limit_comes_a_429_until_its_period_ends(player, settings, name, action):
    token = player.own(BAND)
    Usage.objects.all().delete()
    settings.RATE_LIMITS, settings.MAIL_IS_SET_UP = {name: 2}, True
    assert all(action(player, token, n).status_code < 400 for n in range(2))
    refused = action(player, token, 2)
    assert (refused.status_code, "Try again in 60 minutes" in refused.text) == (429, True)
    assert 0 < int(refused["Retry-After"]) <= 3600
    Usage.objects.update(until=F("until") - 3600)
    assert action(player, token, 3).status_code < 400


@pytest.mark.postgres
def test_a_refused_write_saves_nothing_and_reading_goes_on(player, settings):
    token = player.own(BAND)
    player.pdf(token)
    settings.RATE_LIMITS = {"bytes": 10_000, "pdfs": 0}
    assert player.send("lists", warband("germany", *[member("schuetze", notes="x" * 2000)] * 6)).status_code == 429
    assert (Roster.objects.count(), Revision.objects.count()) == (1, 1)
    assert player.pdf(token).startswith(b"%PDF")
    assert player.edit(token, Rename("A small one fits")).status_code == 200


@pytest.mark.parametrize(
    "write",
    [
        lambda player, token, archive: player.post(f"/l/{token}/links/", {"freeze": ""}),
        lambda player, token, archive: player.post(f"/l/{token}/play/"),
        lambda player, token, archive: player.post("/packs/", {"game": "warband"}),
        lambda player, token, archive: player.post("/battle/stalingrad/", {"side": "0:ussr"}),
        lambda player, token, archive: player.post("/event/warband/", {"name": "T", "budget": 200, "pairing": "swiss"}),
        lambda player, token, archive: player.post(f"/l/{token}/edit/", {"op": "rename?value=A", "base": 1}),
        lambda player, token, archive: load(player, archive),
    ],
)
@pytest.mark.postgres
def test_every_kind_of_write_counts_its_bytes(player, stranger, settings, write):
    token = player.own(BAND)
    stranger.own(kampfgruppe(name="Another"))
    settings.RATE_LIMITS = {"bytes": 0}
    assert "stored all that it may" in words(write(player, token, stranger.get("/account/archive.zip").content))


def test_visitors_are_told_apart_by_address_or_ipv6_network(db, settings):
    settings.RATE_LIMITS = {"lists": 1}
    addresses = ["192.0.2.1", "192.0.2.2", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"]
    statuses = [from_address(address).send("lists", BAND).status_code for address in addresses]
    assert statuses == [201, 201, 429, 201, 429, 201]


def test_a_forwarded_address_is_not_believed_by_default_and_a_huge_body_is_refused():
    with serving(MUSTER_RATE_LIMITS="lists=1") as address:
        browser, body = Browser(address), json.dumps(BAND)
        statuses = [browser.ask("/api/v1/lists", body, **{"X-Forwarded-For": f"192.0.2.{n}"}).status for n in (1, 2)]
        assert statuses == [201, 429]
        for path in ("/import/", "/account/load/"):
            reply = browser.upload(f"{path}?lang=fr", b"PK" + bytes(30 * 2**20))
            assert (reply.status, "20 Mo" in words(reply).replace("\xa0", " ")) == (413, True)


def test_the_setting(monkeypatch):
    for text, wanted in {
        "": {"a": 1, "b": 2},
        "OFF": {},
        "a=5": {"a": 5, "b": 2},
        "a=0, b=7": {"a": 0, "b": 7},
    }.items():
        monkeypatch.setenv("MUSTER_RATE_LIMITS", text)
        assert environment.rate_limits({"a": 1, "b": 2}) == wanted
    for text in ("c=1", "a=many", "no"):
        monkeypatch.setenv("MUSTER_RATE_LIMITS", text)
        with pytest.raises(ImproperlyConfigured, match="Limits: a, b"):
            environment.rate_limits({"a": 1, "b": 2})


def test_the_guide_states_every_limit():
    rows = re.findall(r"^\| `([\w-]+)` .*\| ([\d,]+) an? (hour|day)", (ROOT / "docs/hosting.md").read_text(), re.M)
    periods = {"hour": rate_limits.HOUR, "day": rate_limits.DAY}
    stated = {name: (int(figure.replace(",", "")), periods[period]) for name, figure, period in rows}
    declared = [limit for limit in vars(rate_limits).values() if isinstance(limit, rate_limits.RateLimit)]
    assert stated == {limit.name: (defaults.RATE_LIMITS[limit.name], limit.seconds) for limit in declared}


def test_the_pdf_cache_keeps_to_its_size(tmp_path):
    cache = CappedFileCache(tmp_path, {"OPTIONS": {"MAX_BYTES": 5000}})
    for number in range(20):
        cache.set(str(number), random.Random(number).randbytes(1000))
    assert 4000 < sum(path.stat().st_size for path in tmp_path.iterdir()) < 6500
    assert (cache.has_key("19"), cache.has_key("0")) == (True, False)


def test_packs_catalogues_do_not_pile_up_in_memory(player):
    for number in range(70):
        pack = {"id": "p", "name": "P", "weapons": [{"id": "smg", "price": number}]}
        player.send("check", kampfgruppe(packs=[pack]))
    gc.collect()
    assert 0 < sum(type(thing) is FactionIndex for thing in gc.get_objects()) < 60
