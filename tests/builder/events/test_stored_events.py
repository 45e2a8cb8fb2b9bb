"""Events that an earlier release stored."""

import sqlite3
from contextlib import closing

from tests.serving import muster
from tests.stores import Store

# Makes round robins of the store's two events: the first still lacks a result, and in the second all have met.
AS_ROUND_ROBINS = """
    update builder_event set pairing = 'round-robin' where id = 1;
    update builder_event set pairing = 'round-robin', rounds = 1 where id = 2;
    delete from builder_match where event_id = 2 and not confirmed;
    update builder_match set round = 1 where event_id = 2;
"""


def test_rounds_get_their_rows_and_only_a_finished_round_robin_is_over(tmp_path):
    database = Store("0014").unpack(tmp_path / "data" / "muster.sqlite3")
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(AS_ROUND_ROBINS)
    assert muster("manage", "migrate", folder=tmp_path).returncode == 0
    with closing(sqlite3.connect(database)) as connection:
        endings = connection.execute("select ending from builder_event order by id").fetchall()
        rounds = connection.execute("select event_id, number, published from builder_round order by 1, 2").fetchall()
    assert endings == [("",), ("played",)]
    assert rounds == [(1, 1, 1), (1, 2, 1), (2, 1, 1)]
