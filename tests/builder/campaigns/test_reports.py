"""A sequence ends on a report, which anyone with the share link can read."""

import json
import sqlite3
from contextlib import closing

import pytest
from django.test import Client

from builder.models import Link, Roster
from builder.pdf import printing
from builder.services import ledger
from builder.services.revisions import add_revision
from tests.builder.forms.walk import press
from tests.campaigns import Campaign, maquis
from tests.lists import member, warband
from tests.player import soup
from tests.stores import STORES

pytestmark = pytest.mark.django_db


def section():
    men = [member("schuetze rifle", name=name) for name in ("Weber", "Klein", "Vogel")]
    return warband("germany", member("leutnant* smg", name="Adler"), *men)


def fight(campaign):
    """Win a battle in which Klein dies, Adler gains 3 experience and the band earns 27."""
    campaign.battle(
        result={"outcome": "won", "opponent": "Orlov <b>", "state_3": "fallen"},
        fates={"soldier_3": 1},
        advances={"everyone": 1, "experience_1": 2},
        income={"amount": 27},
    )


@pytest.fixture
def band(player):
    campaign = Campaign(player, section())
    fight(campaign)
    return campaign


def texts(page, selector):
    return [" ".join(found.text.split()) for found in page.select(selector)]


def report(campaign, battle=1, **query):
    return Client().get(f"/l/{campaign.token}/reports/{battle}/", query)


def test_a_stranger_reads_the_result_the_sums_the_fallen_and_the_experience(band):
    page = soup(report(band))
    assert texts(page, "h1") == ["Victory against Orlov <b>"]
    assert texts(page, "#report dd") == ["+27", str(band.treasury), f"{4 * 5 + 8} → {3 * 5 + 8 + 3 + 1 + 1}"]
    assert texts(page, ".report-fallen li") == ["Klein (Schütze) is dead."]
    assert texts(page, ".report-men li") == ["Adler 8 → 11", "Weber 0 → 1", "Vogel 0 → 1"]
    assert [len(man.select(".is-new")) for man in page.select(".report-men li")] == [3, 1, 1]
    assert not page.select("form[action*=campaign], #tabs")


def test_a_report_stays_as_it_was_through_recruits_and_later_battles(band):
    before = texts(soup(report(band)), "#report")
    band.edit("recruit?profile=schuetze")
    assert len(band.band["members"]) == 4
    band.battle(result={"outcome": "lost"}, advances={"everyone": 2})
    assert texts(soup(report(band)), "#report") == before
    assert texts(soup(report(band, 2)), "h1") == ["Defeat"]
    assert texts(band.page(), "#record .report-figures dd") == ["1", "0", "1"]
    assert len(soup(Client().get(f"/l/{band.token}/diary/")).select(".to-report")) == 2


def test_a_battle_has_no_report_until_its_sequence_ends_nor_once_it_is_undone(band):
    assert [report(band, battle).status_code for battle in (0, 1, 2, 10**30)] == [404, 200, 404, 404]
    press(band.player, band.path, "#undo-entry button").send()
    assert report(band).status_code == 404
    press(band.player, band.path, "#undo-sequence button").send()
    assert Client().get(f"/l/{band.token}/reports/1/picture.jpg").status_code == 404
    band.battle(result={"outcome": "drawn"})
    assert texts(soup(report(band)), "h1, .report-fallen li") == ["Draw"]


def test_only_the_live_share_link_opens_a_report(band):
    band.player.post(f"/l/{band.token}/links/", {"freeze": 1})
    others = Link.objects.exclude(kind=Link.Kind.LIVE)
    assert [Client().get(f"/l/{link.token}/reports/1/").status_code for link in others] == [404, 404]


def test_the_page_leads_with_the_report_between_battles_and_with_the_step_during_one(band):
    page = band.page()
    assert [part["id"] for part in page.select("#report, #next-step, #undo-entry")] == [
        *("report", "next-step", "undo-entry")
    ]
    assert page.select_one("button#go-on")["form"] == f"step-{band.next_step}"
    assert texts(page, "#spend") == [f"Spend {band.treasury} pts"]
    assert page.select_one("#copy-report")["data-copy-text"] == f"http://testserver/l/{band.token}/reports/1/"
    band.step(band.next_step)
    assert [part["id"] for part in band.page().select("#report, #next-step, #record")] == ["next-step", "record"]


def test_an_imported_campaign_reports_what_its_diary_holds(band):
    exported = band.player.get(f"/l/{band.token}/list.json").json()
    imported = Campaign(band.player, exported)
    parts = "h1, #report dd, .report-fallen li"
    assert texts(soup(report(imported)), parts) == texts(soup(report(band)), parts)


def test_a_chat_gets_a_whole_preview_whose_picture_follows_a_correction(band, monkeypatch):
    monkeypatch.setattr(printing.POOL, "draw", str.encode)

    def tags():
        return {tag["property"]: tag["content"] for tag in soup(report(band)).select("meta[property]")}

    first = tags()
    assert first["og:title"].endswith("Battle 1 · Victory against Orlov <b>")
    assert first["og:description"].startswith("Income +27")
    drawn = soup(Client().get(first["og:image"]))
    assert texts(drawn, "h1, h2") == [
        "Victory against Orlov <b>",
        "Klein (Schütze) is dead.",
        "Adler",
        "Weber",
        "Vogel",
    ]
    band.edit("set-record?member=m2&figure=experience&value=2")
    assert tags()["og:image"] != first["og:image"]


def copy_stored_campaign(player, released, folder):
    """Put a release's campaign, with its revisions and lines, in place of a new list's. Return its token."""
    old_token = next(path.split("/")[2] for path in released.manifest["pages"] if path.endswith("/diary/"))
    with closing(sqlite3.connect(released.unpack(folder / "store"))) as old:
        old.row_factory = sqlite3.Row
        of_roster = "roster_id = (SELECT roster_id FROM builder_link WHERE token = ?) ORDER BY id"
        revisions = old.execute(f"SELECT * FROM builder_revision WHERE {of_roster}", [old_token]).fetchall()
        lines = old.execute(f"SELECT * FROM builder_line WHERE {of_roster}", [old_token]).fetchall()
    token = player.own(json.loads(revisions[0]["document"]))
    roster = Roster.objects.get()
    for row in revisions[1:]:
        roster.head = add_revision(roster, row["document"], catalogue_id=roster.head.catalogue_id)
    roster.save()
    for row in lines:
        roster.lines.create(**{name: row[name] for name in (*ledger.FIELDS, "after", "undone")})
    return token


@pytest.mark.parametrize("released", STORES, ids=lambda released: released.name)
def test_a_battle_stored_by_a_release_has_its_report(player, released, tmp_path):
    page = soup(Client().get(f"/l/{copy_stored_campaign(player, released, tmp_path)}/reports/1/"))
    assert texts(page, "h1, #report dd") == ["Victory against Oberst Weiss", "+30", "202", "33 → 30"]
    assert [line.replace(" (Résistant)", "") for line in texts(page, ".report-fallen li")] == ["Résistant #5 is dead."]
    assert texts(page, ".report-men li")[:2] == ["Mistral 8 → 10", "Free French instructor #2 0"]


def test_an_advance_that_is_due_has_its_button_and_then_shows_what_it_gave(player):
    band = Campaign(player, section())
    band.step("tables", tables="house")
    band.step("camp")
    band.step("result", outcome="won")
    band.step("rewards", experience_1=6, amount=12)
    page = band.page()
    assert texts(page, "#report h2 small") == ["Muster’s house tables, not the game’s"]
    adler, weber = page.select(".report-men li")[:2]
    assert [len(adler.select(kind)) for kind in (".is-new", ".is-empty", ".is-goal")] == [6, 4, 2]
    assert [len(weber.select(kind)) for kind in (".is-new", ".is-empty", "a")] == [1, 3, 0]
    assert page.select_one(f"{adler.a['href']} #step-improve")
    assert texts(soup(report(band)), ".report-men .badge") == ["Advance due"]
    assert band.send("improve", roll_1=8).url == f"{band.path}#due"
    page = band.page()
    assert texts(page, ".report-who small, .report-men a, #due") == ["Grit 4 → 5"]


def test_the_button_to_spend_leaves_the_upkeep(player):
    band = Campaign(player, maquis())
    band.battle(income={"amount": 20})
    (offer,) = texts(band.page(), "#spend")
    before = band.treasury
    band.step(band.next_step)
    assert band.treasury < before
    assert offer == f"Spend {band.treasury} pts"


def test_waiting_advances_come_before_the_next_battle(player):
    band = Campaign(player, section() | {"budget": 300})
    band.step("tables", tables="house")
    band.step(band.next_step)
    band.step("result", kills_2=5)
    band.step("rewards")
    page = band.page()
    assert page.select_one("#go-on")["href"] == "#due"
    assert (len(page.select("#due button.primary")), page.select("#next-step .primary")) == (1, [])
    assert texts(page, "#due .sourcing") == ["Unconfirmed: check your rulebook."]


def test_an_income_of_nothing_is_explained(player):
    band = Campaign(player, section())
    band.step("tables", tables="house")
    band.step(band.next_step)
    band.step("result", outcome="lost", state_1="fallen")
    band.step("fates", hero_1=44)
    assert "No income die" in texts(band.page(), "#next-step")[0]
    band.step("rewards")
    assert "No income die" in texts(band.page(), "#news")[0]


def test_a_battle_entered_by_hand_has_no_result_until_he_chooses_and_no_key_reminder(band):
    assert band.page().select("#key-offer")
    band.step(band.next_step)
    assert band.page().select_one("[name=outcome] [selected]")["value"] == ""
    assert not band.page().select("#key-offer")
    assert band.send("result", outcome="").status_code == 400


def test_a_game_stops_offering_the_sequence_once_its_battle_is_entered(band):
    band.step(band.next_step)
    game = band.play("routed:to:1")
    assert soup(band.player.get(game)).select("#to-sequence")
    band.step("result")
    assert [link["id"] for link in soup(band.player.get(game)).select("#ending a")] == ["to-campaign"]
