"""Whatever a player may store comes back from his archive, and loading one holds nobody up."""

import io
import json
import random
import zipfile

import pytest
from django.db.models import Sum
from django.db.models.functions import Length

from builder import archive, services
from builder.archive import layout, list_loader, lists, views
from builder.models import Battle, Line, Link, Owner, PackSet, Revision, Roster, Seat, Usage
from builder.models.pack_sets import join_packs, split_packs
from builder.packs import services as pack_services
from builder.web import downloads, rate_limits
from rules.edits import DropPack, Rename, SetNotes, UsePack
from rules.games import game_of, typed
from tests.armies import army
from tests.builder.accounts.test_account import load, report, saved, titles, zipped
from tests.lists import kampfgruppe
from tests.player import words
from tests.seeds import SEED

BAND = json.dumps(kampfgruppe())
AWKWARD = ['"packs":[{', '"packs":[]', '"kind"', "document", "\\", "\n", "\x01", "é", "🎲", "PK\x01\x02", " "]


def noise(dice, length):
    return "".join(dice.choice([*AWKWARD, dice.randbytes(20).hex()]) for _ in range(length))[:length]


def house_pack(dice, rows):
    options = [{"id": f"own-{n}", "name": dice.randbytes(40).hex(), "faction": "ussr"} for n in range(rows)]
    return {"id": f"house-{dice.randrange(9)}", "name": noise(dice, 30), "tiles": options}


def campaigner(lines, **fields):
    return kampfgruppe(stage="campaign", budget=None, standing={}, campaign=lines, **fields)


def change(roster, edit):
    roster.refresh_from_db()
    services.edit(roster=roster, edits=[edit], base=roster.latest.number, key=None)


def new_list(owner, content):
    return services.create(document=typed(content), owner=owner).roster


def live_a_life(owner, dice):
    for _ in range(dice.randint(2, 5)):
        if dice.random() < 0.4:
            lines = [{"kind": "coin", "amount": n, "en": noise(dice, 40)} for n in range(dice.randrange(12))]
            roster, edits = new_list(owner, campaigner(lines)), []
        else:
            roster = new_list(owner, army("ussr", "ru-volga", packs=[house_pack(dice, 20)]))
            other = typed(army("ussr", packs=[house_pack(dice, dice.randrange(60))]))
            pack_services.keep(owner=owner, game=game_of(other), pack=other.packs[0])
            edits = [UsePack(other.packs[0]), DropPack(other.packs[0].id)]
        for _ in range(dice.randrange(14)):
            change(roster, dice.choice([*edits, Rename(noise(dice, 50)), SetNotes(noise(dice, 2000))]))
        if dice.random() < 0.3:
            damaged = roster.revisions.filter(number__gte=dice.randint(1, 9))
            damaged.update(document='{"packs":[{"id":"cut sh', packs=None)
        if dice.random() < 0.3:
            Roster.objects.filter(pk=roster.pk).update(deleted=roster.created)
    for name in dice.sample(["Monday", "Rematch", "Third", "Fourth"], dice.randrange(5)):
        battle = Battle.objects.create(game="heroes-of-stalingrad", terms={}, name=name, host=owner)
        for side in (0, 1):
            Seat.objects.create(battle=battle, side=side, player=owner, document=typed(army("ussr")).as_text())


def possessions(owner):
    lists = [
        (
            roster.created,
            roster.deleted is None,
            roster.links.count(),
            roster.latest.number,
            [(one.number, one.created, one.document, one.undo_to) for one in roster.revisions.order_by("number")],
            list(
                roster.lines.order_by("pk").values_list(
                    "kind", "battle", "en", "fr", "amount", "after", "undone", "created"
                )
            ),
        )
        for roster in owner.rosters.order_by("created")
    ]
    seats = sorted(owner.seats.values_list("battle__name", "side", "document"))
    return lists, seats, list(owner.packs.values_list("pack_id", "content"))


def parts_of(content):
    file = zipfile.ZipFile(io.BytesIO(content))
    return [content] if layout.MANIFEST in file.namelist() else [file.read(name) for name in file.namelist()]


def load_all(parts, owner):
    return sum(archive.load(archive=archive.unpack(part), owner=owner) for part in parts)


@pytest.fixture
def owners(db):
    return [Owner.objects.create(key_hash=name) for name in ("here", "there")]


@pytest.mark.postgres
@pytest.mark.seeded
@pytest.mark.parametrize("number", range(6))
def test_whatever_a_player_stores_comes_back_from_his_archive(owners, monkeypatch, number):
    """The archive's limits are brought down to the size of a test, each in its turn, so that all of them are met."""
    (here, there), dice = owners, random.Random(f"{SEED} {number}")
    live_a_life(here, dice)
    limits = [
        {},
        {"MAX_ARCHIVE_BYTES": 60_000},
        {"MAX_UNPACKED_BYTES": 60_000},
        {"MAX_FILES": 8},
        {"MAX_ROWS": layout.MAX_ROWS | {"revisions": 7, "lines": 14}},
        {"MAX_ITEMS": dict.fromkeys(layout.MAX_ITEMS, 1)},
    ]
    for name, value in limits[number % len(limits)].items():
        monkeypatch.setattr(layout, name, value)
    monkeypatch.setattr(lists, "SEGMENT_BYTES", 3000 if number % len(limits) else 10**6)
    monkeypatch.setattr(list_loader, "REVISIONS_PER_WRITE", dice.choice([1, 3, 200]))

    parts = parts_of(archive.pack_up(here, here.rosters.all()))
    assert load_all(parts, there) == here.rosters.count()
    assert possessions(there) == possessions(here)
    assert load_all(parts, there) == 0
    assert possessions(there) == possessions(here)


def test_a_pack_is_stored_once_in_the_database_and_in_the_archive(owners):
    here, there = owners
    content = army("ussr", "ru-volga", packs=[house_pack(random.Random(1), 200)])
    roster, size = new_list(here, content), len(json.dumps(content["packs"]))
    for number in range(20):
        change(roster, Rename(f"Take {number}"))
    packed = archive.pack_up(here, here.rosters.all())
    assert sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(packed)).filelist) < 2.5 * size
    load_all([packed], there)
    assert PackSet.objects.count() == 2
    assert Revision.objects.aggregate(size=Sum(Length("document")))["size"] < size / 2
    assert json.loads(there.rosters.get().latest.document)["packs"] == content["packs"]
    Roster.objects.all().delete()
    assert not PackSet.objects.exists()


def test_revisions_that_hold_their_own_packs_as_in_format_1_load_and_share_them(player):
    texts = [typed(army("ussr", name=name, packs=[house_pack(random.Random(1), 5)])).as_text() for name in "AB"]
    load(player, zipped({"format": 1, "lists": [saved(*texts)]}))
    assert ([one.document for one in Revision.objects.order_by("number")], PackSet.objects.count()) == (texts, 1)
    for number, text in enumerate(texts, 1):
        Revision.objects.filter(number=number).update(document=text, packs=None)
    PackSet.objects.all().delete()
    token = Link.objects.get(kind="live").token
    player.edit(token, Rename("C"))
    player.edit(token, "undo")
    assert player.stored(token)["list"] == json.loads(texts[1])
    names = zipfile.ZipFile(io.BytesIO(player.get("/account/archive.zip").content)).namelist()
    assert sum(name.startswith("packs/") for name in names) == 1


@pytest.mark.parametrize("text", ['"packs":[]"packs":[{}]', '{"packs":[{"a":"]"}],"b":1}', '{"packs":[{', ""])
def test_any_text_is_joined_again_exactly(text):
    assert join_packs(*split_packs(text)) == text


def test_parts_say_how_to_load_them_and_a_list_shows_once_it_is_whole(player, stranger, monkeypatch):
    token = player.own(kampfgruppe())
    player.edit(token, Rename("Long"))
    monkeypatch.setitem(layout.MAX_ITEMS, "lists", 1)
    monkeypatch.setattr(lists, "SEGMENT_BYTES", 1)
    monkeypatch.setattr(downloads, "HELD_IN_MEMORY", 0)
    content = player.get("/account/archive.zip").getvalue()
    first, second = parts_of(content)
    assert "comes in parts" in words(load(stranger, content))
    assert "parts in order" in words(load(stranger, second))
    assert "Now load the next part" in words(load(stranger, first))
    assert (titles(stranger), "Adler" in words(stranger.get("/bin/"))) == ([], False)
    assert report(load(stranger, second)) == {"added": "1 list"}
    assert titles(stranger) == ["Long"]


@pytest.mark.parametrize("turns", range(1, 7))
def test_a_load_that_is_cut_off_is_finished_by_the_next(owners, monkeypatch, turns):
    here, there = owners
    roster = new_list(here, campaigner([{"kind": "coin", "amount": n} for n in range(5)]))
    for name in "ABCD":
        change(roster, Rename(name))
    monkeypatch.setattr(list_loader, "REVISIONS_PER_WRITE", 2)
    monkeypatch.setattr(list_loader, "LINES_PER_WRITE", 2)
    parts, left = [archive.pack_up(here, here.rosters.all())], iter(range(turns - 1))
    with monkeypatch.context() as dying:
        dying.setattr(archive, "TURN", -1)
        dying.setattr(archive, "let_others_write", lambda: next(left))
        with pytest.raises(StopIteration):
            archive.load(archive=archive.unpack(parts[0]), owner=there)
    assert not Link.objects.filter(roster__owner=there).exists()
    assert load_all(parts, there) == 1
    assert possessions(there) == possessions(here)


def test_two_processes_do_not_both_load_an_archive(owners, monkeypatch):
    content, write_in_turns = zipped({"format": 1, "lists": [saved(BAND)]}), archive.write_in_turns

    def overtaken(plans, owner, loaded_rows):
        monkeypatch.setattr(archive, "write_in_turns", write_in_turns)
        load_all([content], owner)
        write_in_turns(plans, owner, loaded_rows)

    monkeypatch.setattr(archive, "write_in_turns", overtaken)
    with pytest.raises(rate_limits.OverLimit):
        load_all([content], owners[0])
    assert Roster.objects.count() == 1


def dated(text):
    return saved(BAND) | {"created": text}


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ([dated("0001-01-01T00:00:00+14:00")], "lists[0]: created:"),
        ([saved(BAND) | {"revisions": [{"created": "9999-12-31T23:59:59-14:00", "document": BAND}]}], "created:"),
        ([saved(BAND, json.dumps(army("ussr")), BAND)], "cannot change its game"),
        ([saved(BAND) | {"game": "heroes-of-stalingrad"}], "cannot change its game"),
        ([saved("{") | {"game": "chess"}], "game:"),
        ([saved()], "revisions:"),
        ([saved(BAND, "\0" * 200_000)], "too large"),
        ([saved(BAND, "x" * 8 * 2**20)], "too much"),
        ([saved(BAND) | {"revisions": [saved(BAND)["revisions"][0] | {"packs": "0" * 64}]}], "damaged"),
        ([saved(BAND) | {"campaign": [{"kind": "coin"}] * 5000}] * 41, "too much"),
        ([saved(BAND) | {"campaign": [{"kind": "coin"}] * 20_001}], "campaign:"),
        ([saved(BAND) | {"campaign": [{"kind": "battle", "after": 1}]}], "campaign:"),
        ([saved(BAND) | {"revisions": [saved(BAND)["revisions"][0] | {"undo_to": 1}]}], "revisions:"),
        ([saved(BAND) | {"deleted": [{}] * 800_000}], "too much"),
    ],
    ids=range(14),
)
def test_a_bad_list_refuses_the_whole_archive(player, lists, cause):
    response = load(player, zipped({"format": 1, "lists": lists}))
    assert (response.status_code, cause in words(response), Roster.objects.count()) == (400, True, 0)


def test_a_file_just_past_its_limit_gets_a_413(player):
    assert [load(player, bytes(20 * 2**20 + more)).status_code for more in (0, 1)] == [400, 413]
    for path in ("/packs/", "/import/"):
        assert player.post(path, {"file": io.BytesIO(b"{" * (2**20 + 1))}).status_code == 413


def test_an_archive_is_charged_for_its_ledgers_before_any_is_stored(player, settings):
    content = zipped({"format": 1, "lists": [saved(BAND) | {"campaign": [{"kind": "coin", "en": "x" * 100}] * 500}]})
    settings.RATE_LIMITS = {"bytes": 200_000}
    assert (load(player, content).status_code, Roster.objects.count()) == (429, 0)
    settings.RATE_LIMITS = {"bytes": 210_000}
    assert (load(player, content).status_code, Line.objects.count()) == (200, 500)
    assert Usage.objects.get().used > 200_000


def test_archives_take_turns_and_few_may_wait(player, monkeypatch):
    player.own(kampfgruppe())
    turns = views.WRITING_ARCHIVES
    monkeypatch.setattr(turns, "patience", 0)
    with turns.taken():
        assert player.get("/account/archive.zip").status_code == 429
    monkeypatch.setattr(turns, "each", 1)
    assert [player.get("/account/archive.zip").status_code for _ in range(2)] == [200, 200]
    monkeypatch.setattr(turns, "places", 0)
    assert player.get("/account/archive.zip").status_code == 429
