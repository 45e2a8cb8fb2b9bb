import io
import json
import secrets
import zipfile

import pytest
from django.contrib.auth.models import User

from builder import archive
from builder.accounts import services as account_services
from builder.models import Owner, Play
from builder.pdf import printing
from builder.pdf.errors import PdfError
from builder.scoresheets import services
from rules.document import NotAList
from rules.play.booklets import mission_cards
from tests.armies import army
from tests.builder.accounts.test_account import zipped
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words
from tests.rallies import BOARD, board_answers


def missions(player, *picked, **answers):
    form = {"players": 3, "name-1": "Ada", "name-2": "Bob", "missions": picked, "draw": 0}
    return player.post("/tables/missions/", form | {name.replace("_", "-"): value for name, value in answers.items()})


def rally(player, *modules, changes=()):
    form = {"players": 2, "name-1": "Ada", "modules": modules, "build": "free", **board_answers(), **dict(changes)}
    return player.post("/tables/rally/", form)


def tap(player, path, *moves):
    for move in moves:
        assert player.post(f"{path}board/", {"move": move, "key": secrets.token_hex(8)}).status_code == 200


def follow_link(path):
    return f"/follow/{Play.objects.get(token=path.split('/')[2]).follow_token}/"


def test_looking_creates_nothing_and_a_game_is_its_owners_alone(player, stranger):
    assert soup(player.get("/")).select_one(".masthead a[href='/games/']")
    assert {player.get(path).status_code for path in ("/games/", "/tables/missions/", "/tables/rally/")} == {200}
    assert not Owner.objects.exists()
    paths = [missions(player, "capture").url, rally(player, "postal").url]
    assert [link["href"] for link in soup(player.get("/games/")).select("#in-play .shortcut")] == paths[::-1]
    assert "Ada" not in words(stranger.get("/games/"))
    for path in paths:
        assert stranger.post(f"{path}board/", {"move": "undo", "key": "k"}).status_code == 403
        assert not soup(stranger.get(follow_link(path))).select("[data-move], .amount")


def test_a_form_sent_twice_draws_once(player):
    (path,) = {missions(player, draw=2, key="k").url for _ in range(2)}
    assert len(soup(player.get(path)).select(".mission")) == 2


def test_a_warband_is_picked_or_pasted_and_its_link_stays_out_of_the_game(player, stranger):
    mine, theirs = player.own(kampfgruppe()), stranger.own(kampfgruppe(name="Visitors"))
    player.own(army("germany"))
    assert [option["value"] for option in soup(player.get("/tables/missions/")).select("#id_list-1 option")] == [
        "",
        mine,
    ]
    path = missions(player, "destruction", list_1=mine, link_2=f" http://testserver/l/{theirs}/?lang=fr ").url
    stranger.edit(theirs, "remove?entry=m4")
    tap(player, path, *(f"destruction.2.{member}:to:1" for member in range(4)))
    page = stranger.get(follow_link(path))
    assert "Ada 121 pts 3 VP" in words(page)
    assert "Visitors (Bob)" in words(page)
    assert mine not in page.text
    assert theirs not in page.text


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"missions": []}, "Tick a mission"),
        ({"draw": 6}, "Cards left in the deck: 5"),
        ({"players": 5}, "not one of the available choices"),
        ({"name_3": "ada"}, "Another player has this name"),
        ({"name_3": "x" * 31}, "at most 30 characters"),
        ({"link_2": "my band"}, "not a list’s share link"),
        ({"link_2": "http://testserver/l/unknown/"}, "No list on this site"),
        ({"list_2": "unknown"}, "no longer among yours"),
    ],
)
def test_a_wrong_mission_form_says_why_and_keeps_what_was_typed(player, answers, cause):
    response = missions(player, "capture", **answers)
    assert (response.status_code, Play.objects.count()) == (422, 0)
    assert cause in words(response)
    assert soup(response).select_one("#id_name-2")["value"] == "Bob"


def test_the_samples_values_reach_no_page_of_the_follower_until_the_end(player, stranger):
    path = missions(player, "samples").url
    follow = follow_link(path)

    def seen():
        return [stranger.get(follow + page).text for page in ("", "board/", "print/")]

    tap(player, path, "samples.2.0:to:2")
    worthless = seen()
    Play.objects.update(state={"samples.2.2": 2})
    assert seen() == worthless
    assert "Bob leads, with 4 VP" in words(player.get(path))
    tap(player, path, "over:to:1")
    assert all("Bob wins, with 4 VP" in page for page in seen())


def test_the_boards_figures_are_entered_once_and_old_games_keep_theirs(player, stranger):
    path = rally(player, "postal").url
    form = soup(player.get("/tables/rally/"))
    shown = {field["name"]: field["value"] for field in form.select("input[value]")}
    shown |= {option.parent["name"]: option["value"] for option in form.select("option[selected]")}
    assert board_answers().items() <= shown.items()
    assert not soup(stranger.get("/tables/rally/")).select_one("#id_funds").get("value")
    rally(player, "postal", changes={"funds": 500, "track": "0 F, 10F; 20 f"})
    assert services.stored_board(Owner.objects.get()) == BOARD.but(funds=500, track=(0, 10, 20))
    assert "Ada 200 F" in words(player.get(path))


@pytest.mark.parametrize(
    ("modules", "changes", "cause"),
    [
        ((), {}, "Tick at least one module"),
        (("diplomacy", "real-politic"), {}, "Tick only one of them"),
        (("paddock",), {"bases-1": ""}, "Copy this figure"),
        (("postal",), {"funds": "-5"}, "greater than or equal to 0"),
        (("patronage",), {"track": "0 ten 20"}, "“ten” is not a whole amount"),
        (("patronage",), {"track": "5 " * 61}, "at most 60 spaces"),
        (("patronage",), {"starts-0": "8"}, "before the last space"),
    ],
)
def test_a_wrong_rally_form_says_why_and_keeps_what_was_typed(player, modules, changes, cause):
    response = rally(player, *modules, changes=changes)
    assert (response.status_code, Owner.objects.count()) == (422, 0)
    assert cause in words(response)
    assert soup(response).select_one("#id_gauges-0")["value"] == "Tank"
    assert tuple(box["value"] for box in soup(response).select(":checked[name=modules]")) == modules


def test_the_board_follows_its_owner_into_an_account_and_an_archive(player):
    rally(player, "postal")
    browser, owner = Owner.objects.get(), account_services.owner_of_account(User.objects.create(username="ada"))
    account_services.bring_along(giver=browser, taker=owner)
    owner.refresh_from_db()
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(archive.pack_up(owner, []))).read("muster.json"))
    other = Owner.objects.create(key_hash="other")
    archive.load(archive=archive.unpack(zipped(manifest)), owner=other)
    other.refresh_from_db()
    assert services.stored_board(other) == BOARD
    manifest["belongings"]["rally"]["funds"] = -1
    with pytest.raises(NotAList, match="funds"):
        archive.load(archive=archive.unpack(zipped(manifest)), owner=other)


@pytest.mark.parametrize("query", [{"lang": "en"}, {"lang": "fr", "paper": "letter"}])
def test_the_six_cards_print_on_one_page(player, query):
    (page,) = pdf_pages(player.get("/tables/missions/cards.pdf", query).content)
    assert all(getattr(card.name, query["lang"]) in page for card in mission_cards().chapters.values())


def test_a_sheet_prints_the_game_as_it_stands_and_names_stay_text(player):
    path = rally(player, "paddock", changes={"name-2": "<i>Bob</i>"}).url
    sheet = soup(player.get(path)).select_one("#print-sheet")["href"]
    assert "Tank 6" in pdf_pages(player.get(sheet).content)[0]
    tap(player, path, "p1.gauge1:by:2")
    (page,) = pdf_pages(player.get(sheet).content)
    assert all(text in page for text in ("Tank 8", "150 F", "<i>Bob</i>"))
    assert not soup(player.get(path)).select("i")


def test_with_no_pdf_the_print_ready_page_is_offered(player, monkeypatch):
    def fail(*arguments):
        raise PdfError("Busy")

    monkeypatch.setattr(printing.POOL, "print", fail)
    sheet = f"{follow_link(missions(player, 'capture').url)}sheet.pdf"
    for address in (sheet, "/tables/missions/cards.pdf?paper=letter"):
        way_on = soup(player.get(address)).find("a", string="Open the print-ready page")["href"]
        assert "20 cm from your corner" in words(player.get(way_on))


def test_a_lists_game_has_no_such_sheet(player):
    path = player.post(f"/l/{player.own(kampfgruppe())}/play/").url
    assert player.get(f"{follow_link(path)}sheet.pdf").status_code == 404
