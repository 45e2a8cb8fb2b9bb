"""An archive brings what is newer, overwrites nothing, and the page says which it did."""

import io
import json
import secrets
import zipfile

import pytest

from builder import archive
from builder.archive import list_loader
from builder.campaigns.services import undo_sequence
from builder.events.services import results
from builder.models import Battle, Entry, Event, Link, Owner, OwnPack, Play, Roster
from builder.packs import services as pack_services
from builder.play.services import tracker_of
from rules.document import NotAList
from rules.edits import Rename
from rules.events.results import MatchResult
from tests.builder.accounts.test_account import load, report, start, titles, zipped
from tests.builder.accounts.test_archives import parts_of
from tests.builder.forms.walk import browser
from tests.builder.scoresheets.test_scoresheets import rally
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import soup, words
from tests.shared_games import GERMANS, SOVIETS, Phone, free_battle, warband_match
from tests.stores import FOLDER

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def download(player):
    return player.get("/account/archive.zip").getvalue()


def manifest(player):
    return zipfile.ZipFile(io.BytesIO(download(player))).read("muster.json").decode()


def last_list():
    return Link.objects.filter(kind="live").latest("pk").token


def standings(player, event):
    return player.get(f"/e/{event.token}/standings.csv").text


def tap(player, play, move):
    assert player.post(f"/g/{play.token}/board/", {"move": move, "key": secrets.token_hex(8)}).status_code == 200


@pytest.fixture
def evening():
    evening = Evening()
    evening.fill(4)
    evening.play_round()
    return evening


def test_a_newer_archive_brings_an_events_rounds_and_corrections_and_an_older_one_nothing(evening, stranger):
    older = download(evening.organiser)
    assert report(load(stranger, older)) == {"added": "1 event"}
    copy = Event.objects.latest("pk")
    assert report(load(stranger, download(evening.organiser))) == {"held": "1 event"}
    evening.score({"id": evening.row.matches.first().pk}, 0, 9)
    evening.enter("Late", token="organiser_token")
    evening.play_round()
    newer = download(evening.organiser)
    assert report(load(stranger, newer)) == {"updated": "1 event"}
    for content in (older, newer):
        for loader in (stranger, evening.organiser):
            assert report(load(loader, content)) == {"held": "1 event"}
    assert standings(stranger, copy) == standings(stranger, evening.row)
    assert (Event.objects.count(), copy.entries.count(), copy.matches.count()) == (2, 5, 5)


def test_a_copy_that_was_played_on_is_never_overwritten(evening, stranger):
    load(stranger, download(evening.organiser))
    copy = Event.objects.latest("pk")
    results.report(match=copy.matches.first(), by=None, result=MatchResult.from_scores(1, 8))
    before = standings(stranger, copy)
    evening.play_round()
    newer = download(evening.organiser)
    assert [report(load(stranger, newer)) for _ in range(2)] == [{"copied": "1 event"}, {"held": "1 event"}]
    assert standings(stranger, copy) == before
    assert standings(stranger, Event.objects.latest("pk")) == standings(stranger, evening.row)


def test_a_players_archive_alters_neither_the_event_nor_the_organisers_copy(player, stranger):
    evening, _start = warband_match(player)
    load(stranger, download(evening.organiser))
    events = list(Event.objects.all())
    content = json.loads(manifest(player))
    content["events"][0]["matches"][0] |= {"first_score": 9, "second_score": 0, "confirmed": True}
    content["events"][0]["age"][0] += 1
    for loader in (player, evening.organiser, stranger):
        assert "1 event" in report(load(loader, zipped(content)))["copied"]
    assert [event.matches.get().scores for event in events] == [None, None]


def test_an_unconfirmed_result_travels_with_its_two_players_and_the_organiser_only(player, stranger):
    evening = Evening()
    players = {name: evening.seat(name) for name in ("Ada", "Bob", "Cy", "Di")}
    evening.pair()
    match, other = evening.row.matches.all()
    results.report(match=match, by=match.second, result=MatchResult.from_scores(71, 3))
    assert '"first_score":71' not in manifest(players[other.first.player])
    for author, loader in ((evening.organiser, player), (players[match.first.player], stranger)):
        load(loader, download(author))
        copy = Event.objects.latest("pk").matches.first()
        assert (copy.scores, copy.confirmed, copy.reporter.player) == ((71, 3), False, match.second.player)


def test_a_binned_event_whose_lists_were_shown_stays_so(evening, stranger):
    evening.row.matches.all().delete()
    Event.objects.update(rounds=0, deleted=evening.row.created)
    load(stranger, download(evening.organiser))
    assert list(Event.objects.exclude(deleted=None).values_list("rounds", "lists_shown")) == [(0, True)] * 2


def test_a_seat_that_was_handed_over_brings_no_band_and_no_secret(player):
    league = League()
    league.band("Ada", maquis(collection={"france": {"rifle": 7}})).battle()
    heir = browser()
    start(heir, "His own")
    entry = league.entry("Ada")
    Entry.objects.update(band_owner=entry.owner, owner=Owner.objects.latest("pk"), claim_token="secret-claim")
    Owner.objects.filter(pk=Owner.objects.latest("pk").pk).update(key="secret-key")
    content = json.loads(text := manifest(heir))
    (seat,) = content["events"][0]["entries"]
    assert (seat["own"], seat["band"], len(content["lists"]), "secret-" in text) == (True, None, 1, False)
    assert json.loads(seat["list"]).keys() & {"members", "collection", "campaign"} == {"members"}


def test_a_result_that_a_band_has_taken_since_does_not_wait_again_in_the_copy(stranger):
    league = League()
    ada, boris = league.band("Ada"), league.band("Boris")
    league.fight(ada, boris, 1, 0)
    load(stranger, download(ada.player))
    ada.battle()
    assert report(load(stranger, download(ada.player))) == {"updated": "1 list, 1 event"}
    assert Event.objects.latest("pk").matches.get().first_battle == 1


def test_a_list_is_brought_up_to_date_unless_it_was_changed_here_too(player, stranger):
    token = start(player, "One")
    older = download(player)
    load(stranger, older)
    copy = last_list()
    player.edit(token, Rename("Two"))
    assert report(load(stranger, download(player))) == {"updated": "1 list"}
    assert (report(load(stranger, older)), titles(stranger, q="two")) == ({"held": "1 list"}, ["Two"])
    stranger.edit(copy, "undo")
    player.edit(token, Rename("Three"))
    assert [report(load(stranger, download(player))) for _ in range(2)] == [{"copied": "1 list"}, {"held": "1 list"}]
    assert sorted(titles(stranger)) == ["One", "Three"]


def test_an_update_too_large_for_one_transaction_comes_as_a_copy(player, stranger, monkeypatch):
    token = start(player, "One")
    load(stranger, download(player))
    player.edit(token, Rename("Two"))
    monkeypatch.setattr(list_loader, "MAX_UPDATE_BYTES", 0)
    assert report(load(stranger, download(player))) == {"copied": "1 list"}


def test_a_history_keeps_its_ledger_lines_and_a_battle_can_still_be_undone(player, stranger):
    campaign = Campaign(player, maquis())
    campaign.battle()
    load(stranger, download(player))
    original, copy = Roster.objects.order_by("pk")
    undo_sequence(roster=original, battle=1)
    campaign.battle()
    assert report(load(stranger, download(player))) == {"updated": "1 list"}
    pages = [(player, campaign.token), (stranger, last_list())]
    here, there = ([one.text for one in soup(who.get(f"/l/{at}/history/")).select(".timeline li")] for who, at in pages)
    assert here == there
    assert any("Undone" in line for line in there)
    for roster in (original, copy):
        undo_sequence(roster=roster, battle=1)
    assert player.stored(campaign.token)["list"] == stranger.stored(last_list())["list"]


@pytest.mark.parametrize("kind", ["list", "score sheet"])
def test_a_game_comes_with_its_taps_and_takes_newer_ones(player, stranger, kind):
    player.post(f"/l/{player.own(kampfgruppe())}/play/") if kind == "list" else rally(player, "postal")
    play = Play.objects.get()
    dial = next(name for name, dial in tracker_of(play).dials.items() if dial.start < dial.most - 2)
    tap(player, play, f"{dial}:by:1")
    assert "1 game" in report(load(stranger, older := download(player)))["added"]
    copy = Play.objects.latest("pk")
    tap(player, play, f"{dial}:by:1")
    assert report(load(stranger, download(player)))["updated"] == "1 game or score sheet"
    assert report(load(stranger, older)).keys() == {"held"}
    tap(player, play, "undo")
    tap(stranger, copy, "undo")
    assert len({json.dumps(one.state, sort_keys=True) for one in Play.objects.all()}) == 1
    assert report(load(stranger, download(player)))["copied"] == "1 game or score sheet"
    assert (Play.objects.count(), copy.taps.count()) == (3, 3)


@pytest.mark.parametrize("place", ["battle", "match"])
def test_his_side_of_a_shared_game_opens_from_the_copy_of_its_table(player, stranger, place):
    guest = browser()
    path = f"{free_battle(player, guest)}play/" if place == "battle" else warband_match(player, guest)[1]
    phone = Phone(guest, path)
    phone.tap("turn:to:2")
    assert report(load(guest, download(guest))).keys() == {"held"}
    load(stranger, download(guest))
    phone.tap("turn:to:3")
    assert report(load(stranger, download(guest)))["updated"] == "1 game or score sheet"
    copy = Play.objects.latest("pk")
    if place == "battle":
        path = path.replace(phone.row.battle.token, copy.battle.token)
    else:
        path = f"/e/{copy.match.event.token}/matches/{copy.match.pk}/play/"
    there = Phone(stranger, path)
    assert (there.row, there.read("#tally"), Play.objects.count()) == (copy, phone.read("#tally"), 3)
    there.tap("turn:to:4")
    assert (there.row.state["turn"], phone.row.state["turn"]) == (4, 3)


@pytest.mark.parametrize("damage", [{"setup": "{"}, {"setup": "{}"}, {"kind": "rally"}, {"version": 0}, {"list": None}])
def test_a_damaged_game_is_refused(player, damage):
    player.post(f"/l/{player.own(kampfgruppe())}/play/")
    tap(player, Play.objects.get(), "turn:by:1")
    content = json.loads(manifest(player))
    content["games"][0] |= damage
    with pytest.raises(NotAList, match=r"games\[0\]"):
        archive.unpack(zipped(content))


def test_a_waiting_battle_travels_without_the_hidden_army_and_gets_it_once_shown(player, stranger):
    seat = player.post("/battle/stalingrad/", {"points": 200, "side": "0"}).url
    invitation, guest = player.invitation(seat), browser()
    guest.post(f"{invitation}hand-in/", {"list": guest.own(GERMANS | {"boxes": {"core": 3}}), "confirmed": 1})
    assert ("Steiner" in manifest(player), "Steiner" in json.loads(manifest(guest))["battles"][0]["documents"][1]) == (
        False,
        True,
    )
    assert report(load(stranger, download(player))) == {"added": "1 battle"}
    assert "Your army is not in yet" in words(stranger.get("/games/"))
    player.post(f"{seat}hand-in/", {"list": player.own(SOVIETS), "confirmed": 1})
    assert report(load(stranger, download(player))) == {"added": "1 list", "updated": "1 battle"}
    theirs = json.loads(Battle.objects.latest("pk").seats.get(side=1).document)
    assert (theirs["name"], "boxes" in theirs) == (GERMANS["name"], False)


def test_a_newer_pack_is_taken_in(player, stranger):
    player.post("/packs/", {"game": "stalingrad"})
    older = download(player)
    load(stranger, older)
    original, copy = OwnPack.objects.all()
    pack_services.set_row(
        own=original, key=("tiles", "own-1"), row={"id": "own-1", "name": "Sappers", "faction": "ussr"}
    )
    assert report(load(stranger, download(player))) == {"updated": "1 pack"}
    assert report(load(stranger, older)) == {"held": "1 pack"}
    assert "Sappers" in OwnPack.objects.get(pk=copy.pk).content


def test_the_page_says_when_his_own_count_of_boxes_is_kept(player):
    contents = [zipped({"format": 3, "belongings": {"heroes-of-stalingrad": {"boxes": {"core": n}}}}) for n in (1, 2)]
    assert [list(report(load(player, content))) for content in contents] == [["added"], ["different"]]
    assert Owner.objects.get().belongings["heroes-of-stalingrad"]["boxes"] == {"core": 1}


def released(name):
    return (FOLDER / "archives" / f"{name}.zip").read_bytes()


def test_the_released_formats_load_and_bring_each_other_up_to_date(player):
    assert report(load(player, released("format-1")))["added"].startswith("5 lists, 1 battle, 1 pack")
    assert report(load(player, released("format-2")))["added"] == "1 list, 1 event"
    assert report(load(player, released("format-2-later")))["updated"] == "2 lists, 1 event"
    for content in (released("format-1"), released("format-2"), released("format-2-later"), download(player)):
        assert report(load(player, content)).keys() == {"held"}
    assert [match.scores for match in Event.objects.get().matches.all()] == [(5, 2)] * 4
    assert {"Renamed", "With a pack"} < set(titles(player))


def test_a_released_archive_of_format_3_loads_whole_and_once(player):
    added = report(load(player, released("store-0014")))["added"]
    assert added.startswith("11 lists, 5 games or score sheets, 2 battles, 2 events, 1 pack")
    assert report(load(player, released("store-0014"))).keys() == {"held"}


def test_a_released_archive_in_parts_gives_what_it_gives_whole(player, stranger):
    load(player, released("format-2-later"))
    for part in parts_of(released("format-2-parts")) * 2:
        assert load(stranger, part).status_code == 200
    whole, in_parts = (
        [(one.latest.number, one.latest.document, one.lines.count()) for one in owner.rosters.order_by("created")]
        for owner in Owner.objects.order_by("pk")
    )
    assert (in_parts, len(whole), Event.objects.count()) == (whole, 6, 2)
