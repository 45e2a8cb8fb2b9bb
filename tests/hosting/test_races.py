"""Erasing and signing up while the same player's other tabs write. Nobody gets a 5xx, and no edit is lost."""

import itertools
import json
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from rules.edits import Rename
from rules.warband.edits import SetOwned
from tests.clients import Browser

ROUNDS = 2
PASSWORD = "a long wait on the Volga"


class Table:
    """A player with two lists and a game, and a friend who may edit the first."""

    def __init__(self, address):
        self.me, self.friend = Browser(address), Browser(address)
        self.me.fetch("/")
        self.list, self.other = (self.made("/new/warband/", starter="germany").removesuffix("edit/") for _ in "ab")
        self.game = self.made(f"{self.list}play/")
        secret = self.me.ask(f"{self.list}links/secret/").text.split(f"{address}/edit/")[1].split('"')[0]
        self.edit_link = f"/edit/{secret}"
        self.friend.fetch(self.friend.ask(self.edit_link).headers["Location"])
        self.saved = []

    def made(self, path, **form):
        return urlsplit(self.me.submit(path, form).headers["Location"]).path

    def edit(self, tab, path, op):
        stored = tab.ask(f"/api/v1/lists/{path.split('/')[2]}")
        if stored.status != 200:
            return stored
        return tab.submit(f"{path}edit/", {"op": op, "base": json.loads(stored.text)["revision"]})

    def rename(self, tab, _turn):
        reply = self.edit(tab, self.list, Rename(name := secrets.token_hex(8)))
        if reply.status == 302:
            self.saved.append(name)
        return reply

    def writers(self):
        def posting(path, **form):
            return lambda tab, _turn: tab.submit(path, form | {"key": secrets.token_hex(8)})

        return [
            (self.me, self.rename),
            (self.me, lambda tab, turn: self.edit(tab, self.other, SetOwned("germany", "rifle", turn % 9))),
            (self.me, posting(f"{self.game}board/", move="fled:to:1")),
            (self.me, posting("/new/warband/", blank="germany")),
            (self.me, posting("/battle/stalingrad/", side="0:ussr")),
            (self.me, posting("/packs/", game="warband")),
            (self.me, lambda tab, _turn: tab.ask(self.edit_link)),
            (self.friend, self.rename),
            (self.friend, posting(f"{self.list}play/")),
        ]

    def amid_writes(self, act):
        """Returns all the statuses, the act's first."""
        writers, done = self.writers(), threading.Event()
        under_way = threading.Barrier(len(writers) + 1, timeout=60)

        def keep_writing(browser, write):
            tab = Browser(browser.address)
            tab.cookies.update(browser.cookies)
            statuses = [write(tab, 0).status]
            under_way.wait()
            turns = itertools.takewhile(lambda _turn: not done.is_set(), itertools.count(1))
            return statuses + [write(tab, turn).status for turn in turns]

        with ThreadPoolExecutor(len(writers)) as pool:
            tabs = [pool.submit(keep_writing, *writer) for writer in writers]
            try:
                under_way.wait()
                own = act(self).status
            finally:
                done.set()
        return [own, *(status for tab in tabs for status in tab.result())]


def sign_up(table):
    form = {"username": secrets.token_hex(8), "password1": PASSWORD, "password2": PASSWORD}
    return table.me.submit("/account/sign-up/", form)


def erase_everything(table):
    return table.me.submit("/account/erase/", {"sure": "on"})


def erase_list(table):
    table.me.submit(f"{table.list}delete/", {})
    return table.me.submit(f"{table.list}erase/", {"sure": "on"})


@pytest.mark.parametrize("act", [sign_up, erase_everything, erase_list])
def test_amid_the_writes_of_other_tabs(site, act):
    with site.serving() as server:
        for turn in range(ROUNDS):
            table = Table(server.address)
            if act is not sign_up and turn % 2:
                sign_up(table)
            statuses = table.amid_writes(act)
            assert (statuses[0], max(statuses) < 500) == (302, True)
            kept = site.sql(f"SELECT 1 FROM builder_link WHERE token = '{table.list.split('/')[2]}'")
            assert bool(kept) == (act is sign_up)
            if kept:
                history = "".join(text for (text,) in site.sql("SELECT document FROM builder_revision"))
                assert all(name in history for name in table.saved)
                assert table.me.ask(f"{table.list}edit/").status == 200
        assert site.sql("SELECT id FROM builder_roster WHERE owner_id IS NULL") == []
