"""Sizes are checked as they grow, work comes before the lock, and what is refused still counts."""

import json

import pytest
from django.db import connection

from builder import services
from builder.history import timeline as history
from builder.models import Line, Revision, Roster, Usage
from builder.services import ledger
from rules.document import MAX_BYTES
from rules.edits import Rename, SetNotes
from rules.warband.edits import Recruit
from tests.armies import army
from tests.builder.accounts.test_account import load
from tests.builder.accounts.test_archives import campaigner
from tests.lists import kampfgruppe
from tests.player import soup, words

RECRUIT = "recruit?profile=schuetze"
COIN = {"kind": "coin", "amount": 1}


def watch(monkeypatch, owner, name, note):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments, **more: (note(), real(*arguments, **more))[1])


def test_a_batch_stops_at_the_step_that_outgrows_the_list(player, monkeypatch):
    token, counts, apply = player.own(kampfgruppe()), [], Recruit.apply
    monkeypatch.setattr(Recruit, "apply", lambda edit, *more: (counts.append(edit.count), apply(edit, *more))[1])
    response = player.edit(token, "batch" + f" {RECRUIT}&count=200" * 999)
    assert (response.status_code, "at most 200" in words(response), counts.count(200)) == (422, True, 1)


def test_a_request_has_so_many_steps_however_they_are_sent(player):
    token, batch = player.own(kampfgruppe()), "batch" + " rename?value=A" * 1000
    response = player.edit(token, batch, fields={"set:rename": "B"})
    assert (response.status_code, "too many changes" in words(response), Revision.objects.count()) == (422, True, 1)
    assert player.edit(token, batch).status_code == 200


@pytest.mark.parametrize("op", ["add-tile?tile=a%00b", f"add-tile?tile={'a' * 65}", "add-tile?tile=%ED%A0%80"])
def test_an_id_that_cannot_be_one_is_refused(player, op):
    assert player.edit(player.own(army("ussr")), op).status_code == 422


def test_a_change_is_worked_out_before_its_transaction(player, monkeypatch):
    token, depths = player.own(campaigner([COIN])), []
    for owner, name in (
        (Recruit, "apply"),
        (ledger, "charge_for_changes"),
        (ledger, "split_off_ledger"),
        (services, "search_words"),
    ):
        watch(monkeypatch, owner, name, lambda: depths.append(len(connection.atomic_blocks)))
    player.edit(token, RECRUIT)
    player.edit(token, "undo")
    player.post(f"/l/{token}/history/2/")
    player.save(kampfgruppe())
    assert (set(depths), Revision.objects.count()) == ({len(connection.atomic_blocks)}, 5)


def test_an_edit_that_is_overtaken_is_worked_out_again(player, monkeypatch):
    token, rivals = player.own(kampfgruppe()), [SetNotes("Meanwhile")]

    def overtake():
        if rivals:
            services.edit(roster=Roster.objects.get(), edits=[rivals.pop()], base=1, key=None)

    watch(monkeypatch, Rename, "apply", overtake)
    assert player.edit(token, Rename("Mine")).status_code == 200
    assert [player.stored(token)["list"][name] for name in ("name", "notes")] == ["Mine", "Meanwhile"]


def test_an_edit_that_is_always_overtaken_is_still_stored(player, monkeypatch):
    token, unlocked = player.own(kampfgruppe()), len(connection.atomic_blocks)

    def overtake():
        if len(connection.atomic_blocks) == unlocked:
            roster = Roster.objects.get()
            services.edit(roster=roster, edits=[SetNotes(str(roster.head_id))], base=roster.latest.number, key=None)

    watch(monkeypatch, Rename, "apply", overtake)
    assert (player.edit(token, Rename("Mine")).status_code, player.stored(token)["list"]["name"]) == (200, "Mine")


def test_a_refused_edit_is_counted(player, settings):
    token = player.own(kampfgruppe())
    Usage.objects.all().delete()
    settings.RATE_LIMITS = {"edits": 2}
    assert [player.edit(token, "nonsense").status_code for _ in range(3)] == [422, 422, 429]


def test_an_imported_ledger_is_charged(player, settings):
    settings.RATE_LIMITS = {"bytes": 20_000}
    assert [player.send("lists", campaigner([COIN] * lines)).status_code for lines in (100, 10)] == [429, 201]


def test_a_full_ledger_takes_no_more_lines_and_its_list_still_travels(player, stranger):
    token = player.own(campaigner([COIN] * 4999))
    assert player.edit(token, RECRUIT).status_code == 200
    response = player.edit(token, RECRUIT)
    assert (response.status_code, "ledger and diary are full" in words(response)) == (422, True)
    assert player.edit(token, Rename("Free of charge")).status_code == 200
    assert len(player.stored(token)["list"]["campaign"]) == Line.objects.count() == 5000
    assert stranger.send("check", player.stored(token)["list"]).status_code == 200


@pytest.mark.parametrize(("lines", "text"), [(5001, ""), (300, "é" * 2000)], ids=["many", "long"])
def test_a_ledger_too_large_for_a_list_is_abridged_there_and_whole_in_the_archive(player, stranger, lines, text):
    token = player.own(campaigner([COIN]))
    roster = Roster.objects.get()
    fields = {"battle": 0, "rating": 0, "treasury": 0, "en": text, **COIN}
    Line.objects.bulk_create(Line(roster=roster, **fields) for _ in range(lines))
    exported = player.get(f"/l/{token}/list.json").content
    notes = json.loads(exported)["campaign"]
    assert (len(exported) <= MAX_BYTES, notes[0]["en"]) == (True, "Brought forward")
    assert sum(note["amount"] for note in notes) == lines + 1
    assert stranger.send("check", exported).status_code == 200
    load(stranger, player.get("/account/archive.zip").content)
    assert Line.objects.count() == 2 * (lines + 1)


def test_a_page_shows_so_much_of_a_heap_and_says_what_it_leaves_out(player):
    token = player.import_export(army("ussr", *[{"tile": "ru-volga", "slots": ["ru-grenade"] * 200}] * 6))
    for path, stored in (("", player.get(f"/api/v1/lists/{token}").json()), ("edit/", player.stored(token))):
        page, findings = player.get(f"/l/{token}/{path}"), len(stored["result"]["findings"])
        assert f"Remarks not shown: {findings - 999}." in words(page)
        assert len(soup(page).select(".wells > li")) == 60


def test_the_history_of_a_large_list_has_shorter_pages_and_reads_each_revision_once(player, monkeypatch):
    token, readings = player.own(kampfgruppe(name="0")), []
    for number in range(1, 7):
        player.edit(token, Rename(str(number)))
    roster = Roster.objects.get()
    monkeypatch.setattr(history, "PAGE_SIZE", 2 * len(roster.latest.document))
    watch(monkeypatch, history, "read_as_of", lambda: readings.append(1))
    assert ([moment.number for moment in history.timeline(roster, 7)], len(readings)) == ([7, 6, 5], 4)
    older = soup(player.get(f"/l/{token}/history/")).select_one("a[href*='from=']")["href"]
    assert older.endswith("from=4")
