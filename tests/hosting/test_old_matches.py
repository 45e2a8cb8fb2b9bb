"""A release stored a match's state as several flags."""

from tests.stores import STORES

OLD_MATCHES = """
from django.db import connection
from django.db.migrations.loader import MigrationLoader

apps = MigrationLoader(connection).project_state(("builder", "0021_draft_rounds")).apps
Event, Entry, Match = (apps.get_model("builder", name) for name in ("Event", "Entry", "Match"))
event = Event.objects.create(name="Winter", game="lotow-ww2", pairing="league", budget=200)
ada, boris = (Entry.objects.create(event=event, player=name) for name in ("Ada", "Boris"))
for fields in (
    {"first_score": 3, "second_score": 1, "confirmed": True},
    {"first_score": 0, "second_score": 1, "reporter": ada},
    {"first_score": 1, "second_score": 1, "reporter": ada, "disputed": "0–1"},
    {"proposer": ada},
    {},
    {"second": None},
):
    Match.objects.create(**{"event": event, "first": ada, "second": boris, **fields})
"""


def test_a_releases_matches_get_their_states_winners_and_dates(install):
    site = install("sqlite")
    next(store for store in STORES if store.name == "0014").unpack(site.file)
    site.sql("UPDATE builder_play SET match_id = 3, created = '2026-05-01 20:00:00' WHERE id = 1")
    site.sql("UPDATE builder_match SET confirmed = 0, reporter_id = 4, first_score = 0 WHERE id = 5")
    site.sql("UPDATE builder_match SET confirmed = 0, reporter_id = 4, disputed = '0–1' WHERE id = 6")
    assert site.run("manage", "migrate").returncode == 0
    assert site.sql("SELECT state, winner, fought = created FROM builder_match ORDER BY id") == [
        ("confirmed", "first", True),
        ("bye", "", None),
        ("playing", "", False),
        ("bye", "", None),
        ("reported", "second", True),
        ("disputed", "draw", True),
        ("proposed", "", None),
    ]
    assert site.sql("SELECT fought FROM builder_match WHERE id = 3") == [("2026-05-01 20:00:00",)]


def test_postgresql_gives_stored_matches_their_states(install):
    site = install("postgresql")
    assert site.run("manage", "migrate", "builder", "0021").returncode == 0
    filled = site.run("manage", "shell", "-c", OLD_MATCHES)
    assert filled.returncode == 0, filled.stderr
    assert site.run("manage", "migrate").returncode == 0
    assert site.sql("SELECT state, winner, fought = created FROM builder_match ORDER BY id") == [
        ("confirmed", "first", True),
        ("reported", "second", True),
        ("disputed", "draw", True),
        ("proposed", "", None),
        ("ready", "", None),
        ("bye", "", None),
    ]
