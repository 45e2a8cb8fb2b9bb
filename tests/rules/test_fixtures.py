"""Mistakes that someone adding a faction, a box or a rule might make, and what he is told."""

import re
import shutil

import pytest
from django.core import checks
from django.db import IntegrityError, transaction

from rules import store
from rules.fixtures import BadFixtures, read_catalogue, reference
from rules.games import GAMES
from rules.stalingrad import models as army_models
from rules.warband import models as warband_models
from rules.warband.game import WARBAND
from tests.lists import check
from tests.player import words
from tests.serving import ROOT

GERMANY, GEAR, CHECKS = "warband/factions/1-germany.yaml", "warband/gear.yaml", "warband/checks.yaml"
PLAYING = "warband/reference/1-playing.yaml"
SNIPERS = "stalingrad/boxes/3-duel-of-snipers.yaml"


def forget():
    store.current.cache_clear()
    read_catalogue.cache_clear()
    reference.manual.cache_clear()
    reference.read_manual_rows.cache_clear()
    for game in GAMES.values():
        game.fixtures.rows.cache_clear()


@pytest.fixture
def folder(settings, tmp_path):
    settings.FIXTURES_DIR = shutil.copytree(settings.FIXTURES_DIR, tmp_path / "fixtures")
    forget()
    yield settings.FIXTURES_DIR
    forget()


def mistype(path, right, wrong):
    text = path.read_text(encoding="utf-8")
    assert right in text
    path.write_text(text.replace(right, wrong, 1), encoding="utf-8")


def complaints():
    return [error.msg for error in checks.run_checks(tags=["fixtures"])]


def test_the_fixtures_are_sound():
    assert complaints() == []


def test_a_shortage_cannot_be_made_to_decide_legality(folder):
    mistype(folder / CHECKS, "possédées}\n    severity: warning", "possédées}\n    severity: error")
    (said,) = complaints()
    assert "“missing-miniatures”: severity: this must be a warning" in said


@pytest.mark.parametrize(
    ("file", "right", "wrong", "said"),
    [
        (GERMANY, "buys: [pistol,", "buys: [lgm,", "profiles “sniper”: buys: “lgm” is unknown. Did you mean “lmg”?"),
        (
            PLAYING,
            "section: moving",
            "section: movin",
            "rules “move”: section: “movin” is unknown. Did you mean “moving”?",
        ),
        (PLAYING, "chart: wounds", "chart: wound", "chart: “wound” is unknown. Did you mean “wounds”?"),
        (PLAYING, "sure: printed", "sur: printed", "rules “table”: the field “sur” is unknown. Did you mean “sure”?"),
        (PLAYING, "- id: jams", "- id: shot", "rules “shot”: this id is used twice."),
        (GERMANY, "has: [knife]", "has: [knif]", "profiles “gefreiter”: has: “knif” is unknown. Did you mean “knife”?"),
        (
            GERMANY,
            "[stealthy,",
            "[stealty,",
            "profiles “sniper”: rules: “stealty” is unknown. Did you mean “stealthy”?",
        ),
        (GERMANY, "rank: corporal", "rank: caporal", "rank: “caporal” is unknown. Did you mean “corporal”?"),
        (GERMANY, "who: [hero]", "who: [heros]", "allowances: who: “heros” is unknown. Did you mean “hero”?"),
        (GERMANY, "needs_profile: gefreiter", "needs_profile: commando", "needs_profile: “commando” is unknown."),
        (GERMANY, "gear: [lmg]", "gear: [lgm]", "starters “germany”: gear: “lgm” is unknown. Did you mean “lmg”?"),
        (GERMANY, "leader: true", "leeder: true", "starters “germany”: document: members[0].leeder"),
        (GERMANY, "starters:", ".starters:", "factions “germany”: it has no row under `starters`"),
        (GERMANY, "allowances:", "allowance:", "“allowance” is unknown. Did you mean “allowances”?"),
        (GERMANY, "has: [knife]", "hass: [knife]", "the field “hass” is unknown. Did you mean “has”?"),
        (GERMANY, "price: 14", "price: dear", "profiles “gefreiter”: price: Input should be a valid integer"),
        (GERMANY, "3 3 1 1 3,", "3 3 1 3,", "profiles “schuetze”: stats: give seven figures"),
        (GERMANY, "id: feldwebel", "id: leutnant", "profiles “leutnant”: this id is used twice."),
        (
            GERMANY,
            "{who: [hero]",
            "{faction: germny, who: [hero]",
            "faction: “germny” is unknown. Did you mean “germany”?",
        ),
        (GERMANY, "has: [knife]", "has: [knife", "this is not valid YAML"),
        (GERMANY, "limits:", "allowances:", "allowances is given twice."),
        (GEAR, "option:scenario-equipment", "option:scenario", "Did you mean “option:scenario-equipment”?"),
        (
            CHECKS,
            "id: unarmed",
            "id: unarmd",
            "the validator `check_everyone_is_armed` needs a row: “unarmed” is unknown. Did you mean “unarmd”?",
        ),
        (CHECKS, "id: unarmed", "id: unarmd", "checks “unarmd”: no validator or limit applies it"),
        (
            SNIPERS,
            "bands: [sniper]",
            "bands: [snipr]",
            "slots “ru-zaytsev”: bands: “snipr” is unknown. Did you mean “sniper”?",
        ),
        (
            SNIPERS,
            "kind: aircraft",
            "kind: aircraf",
            "tile_options “ru-lagg-3”: kind: “aircraf” is unknown. Did you mean “aircraft”?",
        ),
        (SNIPERS, "id: ru-heroic", "id: ru-zaytsev", "this id is used twice."),
        (SNIPERS, "units: {Vasily: 1}", "units: Vasily", "tiles “ru-zaytsev”: units: this must map"),
        (SNIPERS, "boxes:", ".boxes:", "boxes is missing."),
    ],
)
def test_a_mistake_is_named_with_its_file_and_row(folder, file, right, wrong, said):
    mistype(folder / file, right, wrong)
    assert [one for one in complaints() if one.startswith(f"fixtures/{file}:") and said in one], complaints()
    with pytest.raises(BadFixtures):
        store.load_fixtures()


def test_the_line_is_the_rows_first(folder):
    mistype(folder / GERMANY, "has: [knife]", "has: [knif]")
    [said] = complaints()
    assert "{id: gefreiter," in (folder / GERMANY).read_text(encoding="utf-8").splitlines()[int(said.split(":")[1]) - 1]


@pytest.mark.parametrize(
    ("right", "wrong", "constraint"),
    [
        ("last_year: 1945", "last_year: 1941", "years_are_in_order"),
        ("buys: [pistol,", "buys: [knife,", "rules_profile_buys"),
    ],
)
def test_a_row_that_breaks_a_constraint_is_named_and_nothing_is_loaded(db, folder, right, wrong, constraint):
    before = store.read_tables(WARBAND)
    mistype(folder / GERMANY, right, wrong)
    with pytest.raises(BadFixtures, match=f"fixtures/{GERMANY}:.*{constraint}"):
        store.load_fixtures()
    assert store.read_tables(WARBAND) == before


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("table", "change"),
    [
        (warband_models.Profile, {"shoot": 7}),
        (warband_models.Item, {"move": "some"}),
        (warband_models.Limit, {"least": 99}),
        (warband_models.Grant, {"item": None, "rule": None}),
        (warband_models.Allowance, {"needs_count": 1}),
        (army_models.Slot, {"size": "huge"}),
        (army_models.OrderKind, {"free": 99}),
        (army_models.Hand, {"players": 1}),
    ],
)
def test_the_tables_refuse_what_the_game_cannot_mean(db, table, change):
    with pytest.raises(IntegrityError), transaction.atomic():
        table.objects.update(**change)


def test_the_tables_can_be_asked_about_the_game(db):
    sabres = warband_models.Profile.objects.filter(buys="sabre")
    assert set(sabres.values_list("faction", flat=True)) == {"japan"}
    assert set(army_models.Slot.objects.filter(bands="volga").values_list("tile", flat=True)) == {"ru-volga"}


def test_the_manuals_faction_takes_one_file(player, folder):
    manual = (ROOT / "docs/adding-rules.md").read_text(encoding="utf-8")
    faction, box = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[:2]
    (folder / "warband/factions/7-example.yaml").write_text(faction, encoding="utf-8")
    (folder / "stalingrad/boxes/5-example.yaml").write_text(box, encoding="utf-8")
    store.load_fixtures()

    token = player.post("/new/warband/", {"starter": "ruritania"}).url.split("/")[2]
    assert (check(player.stored(token)["list"]).legal, player.get("/rules/warband/ruritania/").status_code) == (
        True,
        200,
    )
    typed = player.send("import", "Ruritanian\nCapt: rifle").json()
    assert (typed["list"]["faction"], typed["list"]["members"][0]["profile"]) == ("ruritania", "captain")
    assert "Militia Company" in words(player.get("/rules/stalingrad/ussr/"))
