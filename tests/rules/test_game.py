"""What someone who adds a game must give, and what stops him if he does not."""

from dataclasses import replace

import pytest
from django.core import checks

from rules import store
from rules.fixtures import BadFixtures
from rules.game import Game
from rules.games import GAMES, dialect_of
from rules.stalingrad.game import STALINGRAD
from rules.ui.trackers import find_tracker_kind
from rules.warband.game import WARBAND
from tests.lists import kampfgruppe, loaded, sheet


@pytest.fixture
def third_game(monkeypatch):
    """A copy of the warband game, registered in GAMES and nowhere else."""
    game = replace(WARBAND, id="third")
    monkeypatch.setitem(GAMES, game.id, game)
    return game


@pytest.mark.parametrize("field", ["dialect", "tracker", "fixtures", "rulebook"])
def test_a_game_cannot_be_declared_without_a_part_that_pages_need(field):
    with pytest.raises(TypeError, match=field):
        Game(**{name: value for name, value in vars(WARBAND).items() if name != field})


def test_a_game_takes_keywords_only():
    with pytest.raises(TypeError, match="positional"):
        Game(*vars(WARBAND).values())


def test_a_registered_game_can_be_exported_and_played(third_game):
    _game, document, catalogue = loaded(kampfgruppe())
    rows = dialect_of(third_game, catalogue, "germany").rows(document)
    assert [row.name for row in rows] == ["Adler", "Weber", "Klein", ""]
    kind = find_tracker_kind("third")
    assert kind.build(sheet(kampfgruppe()), {}).title == "Kampfgruppe Adler"
    assert kind.templates.board == "warband/play/board.html"


def test_games_that_share_one_table_fail_the_system_check(monkeypatch):
    tables = {**STALINGRAD.tables, "rulings": WARBAND.tables["rulings"]}
    monkeypatch.setitem(GAMES, STALINGRAD.id, replace(STALINGRAD, tables=tables))
    (error,) = checks.run_checks(tags=["fixtures"])
    assert error.is_serious()
    assert "“lotow-ww2” and “heroes-of-stalingrad” share the table `rulings`" in error.msg


@pytest.mark.django_db
def test_a_game_that_shares_tables_is_never_loaded(third_game):
    with pytest.raises(BadFixtures, match="share the table"):
        store.load_fixtures()
