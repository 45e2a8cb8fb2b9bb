"""Miniatures, boxes and their shortages are for a list's editors only."""

import json
import re

import pytest
from django.utils import translation

from builder import links
from builder.exports.pages import sheet_html
from builder.models import Entry, Link, Revision, Seat
from builder.pdf.attachments import attached_list
from builder.reading import read
from rules.warband.edits import SetOwned
from tests.armies import army
from tests.builder.forms.walk import browser, press
from tests.campaigns import Campaign, maquis
from tests.events import Evening
from tests.leagues import League
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup
from tests.shared_games import GERMANS, Phone

pytestmark = pytest.mark.django_db

MINIATURES = {"germany": {"rifle": 1}}
BAND = kampfgruppe(collection=MINIATURES)
SHORT_ARMY = army("ussr", "ru-volga", boxes={"core": 0})
# It would be short of a tile if it were judged with the usual one box of each.
RICH_ARMY = army("ussr", *["ru-volga"] * 3, boxes={"core": 5})
TELLING = re.compile(r"collection|boxes\b|Miniatures|None left|not-enough-copies|missing-miniatures|\d warning")
EXPORTS = ("print/", "list.json", "list.txt", "list.md", "list.bbcode", "list.csv")
each_list = pytest.mark.parametrize("content", [BAND, SHORT_ARMY, RICH_ARMY], ids=["band", "short", "rich"])


def told(visitor, *paths):
    """Returns the addresses whose answers speak of miniatures, boxes or shortages."""
    found = []
    for path in paths:
        response = visitor.get(path)
        assert response.status_code == 200, path
        if response["Content-Type"] == "application/pdf":
            text = " ".join(pdf_pages(response.content))
            text += attached_list(response.content).decode() if "roster" in path else ""
        else:
            text = soup(response).get_text(" ")
        if TELLING.search(text):
            found.append(path)
    return found


def outputs(token):
    pages = ("", "roster.pdf", "line-up/", f"odds/?against={token}", *EXPORTS)
    return [f"/api/v1/lists/{token}", *(f"/l/{token}/{page}" for page in pages)]


def freeze(player, token):
    player.post(f"/l/{token}/links/", {"freeze": ""})
    return Link.objects.get(kind="frozen")


def exported(player, token):
    return player.get(f"/l/{token}/list.json").json()


@each_list
def test_no_output_tells_a_stranger_even_after_the_editor_has_printed(player, stranger, content):
    token = player.own(content)
    player.pdf(token)
    assert told(player, f"/l/{token}/list.json")
    frozen = freeze(player, token).token
    assert told(stranger, *outputs(token), *outputs(frozen), f"/l/{token}/compare/?with={frozen}") == []
    result = stranger.get(f"/api/v1/lists/{token}").json()["result"]
    assert (result["legal"], result["findings"]) == (player.send("check", content).json()["legal"], [])


@pytest.mark.parametrize("content", [BAND, SHORT_ARMY])
def test_an_editor_gets_them_in_every_export(player, content):
    paths = [f"/l/{player.own(content)}/{page}" for page in EXPORTS]
    assert told(player, *paths) == paths


def test_an_editors_pdf_of_a_list_with_no_boxes_recorded_is_not_a_strangers(player, stranger):
    path = f"/l/{player.own(army('ussr', *['ru-volga'] * 3))}/roster.pdf"
    assert (told(player, path), told(stranger, path)) == ([path], [])


@pytest.mark.parametrize("content", [BAND, SHORT_ARMY])
def test_a_link_that_was_frozen_with_its_shortages_keeps_the_rest_of_its_verdict(player, stranger, content):
    token = player.own(content | {"budget": 10})
    frozen = freeze(player, token)
    for language in frozen.record:
        with translation.override(language):
            reading = read(links.find(token).shows)
            frozen.record[language] = sheet_html(reading) | {"result": reading.sheet.result.as_json()}
    frozen.record["en"]["result"]["findings"][0]["message"] = "As it was said that day."
    frozen.save()
    assert TELLING.search(frozen.record["en"]["top"])
    assert told(stranger, *outputs(frozen.token)) == []
    assert not re.search("Figurines|boîtes", stranger.get(f"/l/{frozen.token}/?lang=fr").text)
    page = stranger.get(f"/l/{frozen.token}/").text
    assert "As it was said that day." in page and "Not legal" in page


def test_only_an_editor_downloads_a_damaged_list(player, stranger):
    path = f"/l/{player.own(BAND)}/list.json"
    Revision.objects.update(document=json.dumps(BAND)[:-1])
    refused = stranger.get(path)
    assert told(player, path) and refused.status_code == 409 and "Download" not in refused.text


def test_a_diary_and_a_followed_game_do_not_tell(player, stranger):
    campaign = Campaign(player, maquis(collection={"resistance": {"pistol": 1}}))
    follow = soup(player.get(campaign.play())).select_one("#follow-url")["value"]
    assert told(stranger, f"/l/{campaign.token}/diary/", follow) == []


@pytest.mark.parametrize("content", [SHORT_ARMY, RICH_ARMY])
def test_a_battle_does_not_tell(player, stranger, content):
    seat = player.post("/battle/stalingrad/", {"points": 200, "side": "0"}).url
    player.post(f"{seat}hand-in/", {"list": player.own(content), "confirmed": 1})
    invitation = f"/join/{Seat.objects.get(side=1).token}/"
    page = stranger.post(f"{invitation}hand-in/", {"list": stranger.own(GERMANS), "confirmed": 1}).url
    assert "boxes" not in Seat.objects.get(side=0).document
    # As earlier releases stored it.
    Seat.objects.filter(side=0).update(document=json.dumps(content))
    game = Phone(stranger, f"{page}play/").path
    assert told(stranger, page, f"{page}print/", f"{page}briefing.pdf", game, f"{game}odds/") == []


@pytest.mark.parametrize("content", [SHORT_ARMY, RICH_ARMY])
def test_an_event_does_not_tell(stranger, content):
    evening = Evening(game="heroes-of-stalingrad", budget=250)
    evening.seat("Ada", content)
    evening.seat("Bob", GERMANS)
    evening.pair()
    entry = evening.entry("Ada")
    assert "boxes" not in entry.document
    Entry.objects.filter(pk=entry.pk).update(document=json.dumps(content))
    assert told(stranger, f"/api/v1/{evening.api}", evening.path, f"{evening.path}lists/{entry.pk}/") == []
    assert told(evening.organiser, evening.desk) == []


def test_a_league_does_not_tell_of_a_live_band():
    league = League()
    league.band("Ada", maquis(collection={"resistance": {"pistol": 1}}))
    assert told(league.organiser, f"{league.path}lists/{league.entry('Ada').pk}/") == []


def test_the_api_gives_them_with_the_edit_token_and_a_put_without_them_keeps_them(player):
    saved, other = player.save(BAND), player.save(BAND)
    path, bearer = f"lists/{saved['id']}", {"Authorization": f"Bearer {saved['edit_token']}"}

    def fetch(**headers):
        return player.get(f"/api/v1/{path}", headers=headers).json()

    def put(content):
        assert player.send(path, content, "put", **bearer, **{"If-Match": str(fetch()["revision"])}).status_code == 200
        return fetch(**bearer)["list"].get("collection")

    assert fetch(Authorization=f"Bearer {other['edit_token']}") == fetch()
    assert {finding["code"] for finding in fetch(**bearer)["result"]["findings"]} == {"missing-miniatures"}
    assert put(fetch()["list"] | {"name": "Later"}) == MINIATURES
    assert put(BAND | {"collection": {"germany": {"smg": 2}}}) == {"germany": {"smg": 2}}
    assert put(BAND | {"collection": None}) is None


def imported(player, file, **ticked):
    preview = press(player, "/import/", "#read", file=file).send()
    saved = press(player, preview, "#save", ticked).send()
    player.client.cookies.update(saved.cookies)
    return exported(player, saved.url.split("/")[2]), bool(soup(preview).select("[name=mine]"))


@pytest.mark.parametrize("export", ["list.json", "list.txt", "list.csv"])
def test_an_export_brings_them_back_to_its_player_and_to_nobody_that_he_sends_it_to(player, stranger, export):
    file = player.get(f"/l/{player.own(BAND)}/{export}").content
    (own, asked), (sent, friend_is_asked) = imported(player, file), imported(stranger, file)
    assert (own["collection"], asked) == (MINIATURES, False)
    assert ("collection" in sent, friend_is_asked) == (False, True)
    assert imported(browser(), file, mine="on")[0]["collection"] == MINIATURES


def test_the_list_inside_an_editors_own_pdf_holds_none_of_them(player):
    assert "collection" not in json.loads(attached_list(player.pdf(player.own(BAND))))


def test_they_are_still_known_as_his_once_the_list_is_erased(player):
    token = player.post("/new/warband/", {"blank": "germany"}).url.split("/")[2]
    player.edit(token, SetOwned("germany", "rifle", 1))
    file = player.get(f"/l/{token}/list.json").content
    for action in ("delete", "erase"):
        player.post(f"/l/{token}/{action}/")
    assert imported(player, file)[0]["collection"] == MINIATURES


def test_a_text_that_is_corrected_to_hold_some_is_shown_again_before_it_is_saved(player):
    preview = press(player, "/import/", "#read", {"text": json.dumps(kampfgruppe())}).send()
    assert soup(press(player, preview, "#save", {"text": json.dumps(BAND)}).send()).select("[name=mine]")


@pytest.mark.parametrize("action", ["copy", "variant"])
def test_a_copy_of_his_own_list_keeps_them(player, action):
    copy = player.post(f"/l/{player.own(BAND)}/{action}/").url.split("/")[2]
    assert exported(player, copy)["collection"] == MINIATURES
