"""A crowded store, a long history and a large list, each against the usual."""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import UNLIMITED, report
from tests.clients import Browser, Editor
from tests.hosting.postgres import execute
from tests.lists import fifteen
from tests.serving import serving

LISTS, REVISIONS, ROUNDS = 100_000, 5000, 100
PAGES = ("", "edit/", "history/", "history/2/", "links/", "play/", "list.json", "roster.pdf")
FIRST = 1_000_000
NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT {} UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
# Each of the crowd has an owner, a copy of the first revision and its two links.
CROWD = """
    INSERT INTO builder_owner (id, key_hash, belongings, created) {n} SELECT n, 'o' || n, '{{}}', created {each};
    INSERT INTO builder_roster (id, owner_id, head_id, words, created) {n} SELECT n, n, n, 'adler', created {each};
    INSERT INTO builder_revision (id, roster_id, number, document, catalogue_id, created)
        {n} SELECT n, n, 1, document, catalogue_id, created {each};
    INSERT INTO builder_link (token, roster_id, kind, revoked, created)
        {n} SELECT 'l' || n, n, 'live', false, created {each};
    INSERT INTO builder_link (token, roster_id, kind, revoked, created)
        {n} SELECT 'e' || n, n, 'edit', false, created {each};
""".format(n=NUMBERS.format(FIRST, FIRST + LISTS - 1), each="FROM numbers, builder_revision first WHERE first.id = 1")
# Put under the first list's own revisions, so that its history page tells the same changes as the other's.
HISTORY = f"""
    UPDATE builder_revision SET number = number + {REVISIONS} WHERE roster_id = 1;
    INSERT INTO builder_revision (roster_id, number, document, catalogue_id, created) {NUMBERS.format(1, REVISIONS)}
        SELECT 1, n, document, catalogue_id, created FROM numbers, builder_revision first WHERE first.id = 1;
"""


def renamer(address, content):
    editor = Editor.of_new(address, content)
    editor.rename = lambda: editor.edit(f"name-member?member=m3&value=Hans{editor.base}", "m3")
    for _ in range(25):
        editor.rename()
    return editor


def tasks_of(editor, pages):
    paths = {page or "share page": f"/l/{editor.token}/{page}" for page in pages}
    paths |= {"my lists": "/", "search": "/?q=adler", "bin": "/bin/", "games": "/games/", "club": "/club/"}
    return {name: partial(editor.browser.fetch, path) for name, path in paths.items()} | {"an edit": editor.rename}


def compare(usual, strained, target):
    for name in usual:
        report({"": (usual[name], None), name: (strained[name], target)}, ROUNDS)


def measure_crowd(title, new_database):
    print(f"{title}: a list of {REVISIONS:,} revisions among {LISTS:,} lists, against a near-empty store")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(DATABASE_URL=new_database(), **UNLIMITED) as quiet,
        serving(DATABASE_URL=(url := new_database()), MUSTER_DATA_DIR=folder, **UNLIMITED) as crowded,
    ):
        usual, strained = renamer(quiet, fifteen()), renamer(crowded, fifteen())
        if url:
            execute(url, f"{HISTORY} {CROWD}")
            execute(url, "VACUUM ANALYZE")
        else:
            with closing(sqlite3.connect(Path(folder, "muster.sqlite3"))) as database:
                database.executescript(f"BEGIN; {HISTORY} {CROWD} COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")
        # Or the first pages would be timed while the disk is still busy.
        os.sync()
        for editor in (usual, strained):
            editor.browser.connection.close()
            editor.read(editor.browser.fetch(editor.path))
        compare(tasks_of(usual, PAGES), tasks_of(strained, PAGES), 1.2)


def measure_large_list(address):
    print("150 members, against 15")
    band = fifteen()
    many = [
        man | {"id": f"m{n + 1}", "name": f"{man['name']} {n}"} | ({"loader": f"m{n + 2}"} if man.get("loader") else {})
        for n, man in enumerate(band["members"] * 10)
    ]
    sizes = []
    for content in (band, band | {"members": many, "budget": 5000}):
        editor, body = renamer(address, content), json.dumps(content)
        check = partial(Browser(address).fetch, "/api/v1/check", body)
        sizes.append(tasks_of(editor, ("", "edit/", "print/", "history/")) | {"check": check})
    compare(*sizes, 10)
