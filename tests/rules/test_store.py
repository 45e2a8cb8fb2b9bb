import io
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import call_command
from fontTools.ttLib import TTFont

from rules import store
from rules.games import GAMES
from rules.models import Snapshot
from rules.warband.game import WARBAND
from rules.warband.models import Item
from tests.lists import kampfgruppe

ROOT = Path(__file__).parents[2]


@pytest.fixture
def changed_catalogue(db):
    yield
    store.current.cache_clear()


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@pytest.mark.postgres
def test_the_tables_and_the_snapshot_hold_the_fixtures_exactly(db, game):
    catalogue = game.read_fixtures()
    assert store.read_tables(game).model_dump() == catalogue.model_dump()
    assert store.read_tables(game).digest == catalogue.digest
    assert game.catalogue.model_validate_json(Snapshot.objects.get(digest=catalogue.digest).content) == catalogue


@pytest.mark.postgres
def test_a_new_catalogue_reprices_lists_and_the_old_one_is_kept(player, changed_catalogue):
    token = player.own(kampfgruppe())
    before = player.stored(token)["result"]["cost"]
    player.get(f"/l/{token}/")
    Item.objects.filter(id="lmg").update(price=27)
    store.load(WARBAND, store.read_tables(WARBAND))
    assert player.stored(token)["result"]["cost"] == before + 2
    assert f"{before + 2} / 200" in player.get(f"/l/{token}/").text
    assert Snapshot.objects.filter(game=WARBAND.id).count() == 2


def test_the_rulings_document_is_up_to_date():
    written = io.StringIO()
    call_command("rulings", stdout=written)
    assert (ROOT / "docs/rulings.md").read_text(encoding="utf-8") == written.getvalue()


def test_the_text_font_has_every_character_that_we_write():
    fonts = [ROOT / f"static/fonts/{family}/regular.woff2" for family in ("pt-serif", "noto-sans-symbols-2")]
    glyphs = {glyph for font in fonts for glyph in TTFont(font).getBestCmap()}
    files = [*settings.FIXTURES_DIR.rglob("*.yaml"), *ROOT.glob("locale/**/*.po"), *ROOT.glob("templates/**/*.html")]
    written = {character for file in files for character in file.read_text(encoding="utf-8")}
    assert {character for character in written if ord(character) not in glyphs} == {"\n"}
