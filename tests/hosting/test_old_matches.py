"""A release stored a match's state as several flags."""

from tests.stores import STORES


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
