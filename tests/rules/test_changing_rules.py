"""Lists stored under one release's rules, opened under the next's."""

import json
import sqlite3
from contextlib import closing

import pytest

from rules import store
from rules.catalogue import Check
from rules.common.text import Text
from rules.findings import breach, say
from rules.games import GAMES
from rules.models import Snapshot
from rules.warband.checks import RULEBOOK
from rules.warband.game import WARBAND
from tests.armies import army
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words
from tests.stores import STORES

CATALOGUE = WARBAND.read_fixtures()
FILES = ("", "print/", "list.txt", "list.md", "list.bbcode", "list.csv", "list.json")


@pytest.fixture(autouse=True)
def rules_of_its_own(monkeypatch):
    for game in GAMES.values():
        monkeypatch.setattr(game.rulebook, "rules", list(game.rulebook.rules))
    yield
    store.current.cache_clear()
    store.read_snapshot.cache_clear()


def freeze(player, token):
    page = player.post(f"/l/{token}/links/", {"freeze": ""}, follow=True)
    return soup(page).select_one("#frozen-1")["value"].split("/")[-2]


def everything_at(player, frozen):
    """Its page and its files, in both languages."""
    shown = {"api": player.stored(frozen)}
    for language in ("en", "fr"):
        for file in FILES:
            response = player.get(f"/l/{frozen}/{file}", {"lang": language})
            assert response.status_code == 200
            shown[language, file] = response.content if file else words(response)
    return shown


def add_rule():
    @RULEBOOK.rule("five-men")
    def five_men(force):
        if len(force.fighters) < 5:
            yield breach(say("Bring five men."))

    row = Check(id="five-men", name=Text.same("Five men"), text=Text.same("At least five."))
    store.load(WARBAND, CATALOGUE.with_rows(checks=[*CATALOGUE.checks, row]))


def drop_rules(game, code):
    game.rulebook.rules[:] = [rule for rule in game.rulebook.rules if code not in rule.codes]


def test_a_new_rule_judges_the_live_list_but_not_its_past(player):
    token = player.own(kampfgruppe())
    frozen = freeze(player, token)
    before = everything_at(player, frozen)
    add_rule()

    assert [finding["code"] for finding in player.stored(token)["result"]["findings"]] == ["five-men"]
    for page in ("edit/", ""):
        assert {"Bring five men.", "Legal → Not legal"} <= set(soup(player.get(f"/l/{token}/{page}")).stripped_strings)
    assert "Not legal" in words(player.get("/"))
    assert "damaged" not in words(player.get("/"))
    assert "Not legal" in words(player.get(f"/l/{token}/history/1/"))
    for page in ("history/", "history/1/?then"):
        assert "Legal" in (past := soup(player.get(f"/l/{token}/{page}")).main.text)
        assert "Not legal" not in past
    assert everything_at(player, frozen) == before
    assert "121 / 200 pts LEGAL" in pdf_pages(player.pdf(frozen))[0]


@pytest.mark.parametrize(("blames_a_member", "fixes"), [(False, []), (True, ["Remove Schütze #4 (−21)"])])
def test_a_rule_needs_no_subject_and_no_remedy(player, blames_a_member, fixes):
    @RULEBOOK.rule("unknown-id")
    def no_bayonets(force):
        if any("bayonet" in member.gear for member in force.document.members):
            yield breach(say("No bayonets."), member="m4" if blames_a_member else None)

    assert "No bayonets." in player.editor(player.own(kampfgruppe()), "m4").text
    assert [fix["label"] for fix in player.send("fixes", kampfgruppe()).json()["fixes"]] == fixes


def test_a_removed_rule_frees_the_live_list_and_stays_on_the_frozen_one(player):
    content = kampfgruppe(waive=["loader"])
    content["members"][0]["leader"] = False
    token = player.own(content)
    frozen = freeze(player, token)
    before = everything_at(player, frozen)
    for code in ("leader", "loader"):
        drop_rules(WARBAND, code)
    store.load(WARBAND, CATALOGUE.with_rows(checks=[c for c in CATALOGUE.checks if c.id not in ("leader", "loader")]))

    assert player.stored(token)["result"]["findings"] == []
    assert {player.get(f"/l/{token}/{page}").status_code for page in ("", "edit/", "history/", "history/1/")} == {200}
    assert everything_at(player, frozen) == before
    assert "NOT LEGAL" in pdf_pages(player.pdf(frozen))[0]


@pytest.mark.parametrize(
    ("content", "code"), [(kampfgruppe(budget=100), "over-budget"), (army("ussr", "ru-volga ru-t34"), "slot-band")]
)
def test_a_corrected_validator_changes_no_frozen_verdict(player, content, code):
    token = player.own(content)
    frozen = freeze(player, token)
    drop_rules(GAMES[content["game"]], code)

    assert (player.stored(token)["result"]["legal"], player.stored(frozen)["result"]["legal"]) == (True, False)
    for file in FILES[:-1]:
        assert "Not legal" in player.get(f"/l/{frozen}/{file}").text
        assert "Non valide" in player.get(f"/l/{frozen}/{file}", {"lang": "fr"}).text
    assert "NOT LEGAL" in pdf_pages(player.pdf(frozen))[0]


def test_a_snapshot_from_before_a_field_was_renamed_is_upgraded(player, monkeypatch):
    def rename_cost_to_price(content):
        for item in content["items"]:
            item["price"] = item.pop("cost")

    token = player.own(kampfgruppe())
    frozen = freeze(player, token)
    before, old = everything_at(player, frozen), CATALOGUE.model_dump(mode="json")
    for item in old["items"]:
        item["cost"] = item.pop("price")
    Snapshot.objects.filter(digest=CATALOGUE.digest).update(content=json.dumps(old))
    monkeypatch.setattr(WARBAND.catalogue, "UPGRADES", (*WARBAND.catalogue.UPGRADES, rename_cost_to_price))
    dearer = [
        item.model_copy(update={"price": item.price + 1}) if item.id == "lmg" else item for item in CATALOGUE.items
    ]
    store.load(WARBAND, newer := CATALOGUE.with_rows(items=dearer))

    assert everything_at(player, frozen) == before
    assert "LMG 25 → 26" in player.editor(token).text
    assert store.read_snapshot(newer.digest) == newer


@pytest.mark.parametrize("released", STORES, ids=lambda released: released.name)
def test_every_released_snapshot_can_be_read(released, tmp_path):
    """If this fails, the catalogue's shape has changed, and needs an entry in its UPGRADES."""
    with closing(sqlite3.connect(released.unpack(tmp_path / "store"))) as database:
        database.row_factory = sqlite3.Row
        rows = [{"version": 1} | dict(row) for row in database.execute("SELECT * FROM rules_snapshot")]
    read = {row["game"]: GAMES[row["game"]].catalogue.from_snapshot(row["content"], row["version"]) for row in rows}
    assert {game: "germany" in catalogue.faction_ids for game, catalogue in read.items()} == dict.fromkeys(GAMES, True)
    (army,) = (catalogue for game, catalogue in read.items() if game != WARBAND.id)
    assert [size.primary_count for size in army.battle_sizes] == [1, 1, 2, 3]
