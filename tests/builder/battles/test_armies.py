import pytest

from builder.models import Battle
from rules.edits import Rename
from rules.stalingrad.edits import SetBoxes
from tests.armies import alliance, army, official, tile
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words

PLAN = "/battle/stalingrad/?points=400&set_up=attack-defence"


def token_of(response):
    return response.url.split("/")[2]


def test_the_roster_holds_what_a_player_needs(player):
    (page,) = pdf_pages(player.pdf(player.own(official(650))))
    for expected in (
        "650 / 650 pts",
        "Volga Rifle Battalion ★",
        "55 pts □□□ ~5 VP",
        "Plain, Volga",
        "□ 10 × Fire Team",
        "□ 3 × Veteran",
        "□ 7 × Numbered",
        "Ammo. Spend a marker",
    ):
        assert expected in page


def test_no_tile_is_split_between_pages(player):
    content = army("ussr", *["ru-volga ru-hmg-group - - ru-t34"] * 20, budget=None, boxes={"core": 20})
    pages = pdf_pages(player.pdf(player.own(content), appendix="0"))
    assert len(pages) > 1
    assert all(page.count("Volga Rifle Battalion") == page.count("Plain, Volga") for page in pages)


def test_markup_stays_text(player):
    evil = '"><b id=evil>/slot/0'
    players = [{"id": evil, "name": evil, "faction": evil}, {"faction": "ussr"}]
    tiles = [{"id": evil, "tile": "ru-volga", "slots": [evil], "player": evil}, {"tile": evil, "slots": [evil]}]
    token = player.own(alliance(*tiles, players=players))
    pages = [soup(player.get(f"/l/{token}/{path}")) for path in ("", "print/")]
    for page in [*pages, *(player.editor(token, evil + part) for part in ("", "/slot/0", "/move/0"))]:
        assert not page.select("#evil")
        assert "<b id=evil>" in page.text


def test_every_error_can_be_cleared_from_the_editor(player):
    token = player.own(army("ussr", "ru-volga laser ge-ammo - - - ru-t34", "ufo"))
    player.edit(token, player.editor(token, "t2").select_one("#dismiss")["value"])
    while opening := player.editor(token).select_one(".opening.at-fault"):
        player.edit(token, player.editor(token, opening["data-open"]).select_one("#empty")["value"])
    assert player.stored(token)["result"]["legal"]


def test_my_boxes_seed_my_next_army_and_leave_the_others_alone(player):
    first, second = (token_of(player.post("/new/stalingrad/", {"blank": "ussr"})) for _ in range(2))
    player.edit(first, SetBoxes("battle-pack", 0))
    third = token_of(player.post("/new/stalingrad/", {"blank": "germany", "budget": "500"}))
    assert player.stored(third)["list"]["boxes"] == player.stored(first)["list"]["boxes"]
    assert (player.stored(third)["list"]["budget"], player.stored(third)["list"]["boxes"]["battle-pack"]) == (500, 0)
    assert "boxes" not in player.stored(second)["list"]


def test_the_scenarios_open_their_armies(player):
    buttons = soup(player.get("/rules/stalingrad/scenarios/")).select("[name=starter]")
    opened = [player.stored(token_of(player.post("/new/stalingrad/", {"starter": b["value"]}))) for b in buttons]
    assert [stored["result"]["cost"] for stored in opened] == [45, 75, 530, 450, 650, 625]
    assert "DP 28" in opened[0]["list"]["notes"]


def test_an_army_page_makes_at_most_eight_queries(player, django_assert_max_num_queries):
    token = token_of(player.post(PLAN, {"side": "0:ussr"}))
    for path in ("/", f"/l/{token}/", f"/l/{token}/edit/", f"/b/{Battle.objects.get().token}/"):
        with django_assert_max_num_queries(8):
            assert player.get(path).status_code == 200


@pytest.fixture
def battle(player):
    """The host's list and seat, and the invitation."""
    token = token_of(player.post(PLAN, {"side": "1:ussr"}))
    player.edit(token, Rename("Secret Soviets"))
    seat = player.editor(token).select_one("#to-seat")["href"]
    return token, seat, soup(player.get(seat)).select_one("#invitation-url")["value"]


def test_neither_army_shows_until_both_are_in(player, stranger, battle):
    token, seat, invitation = battle
    assert player.stored(token)["list"]["budget"] == 300
    link = player.post(f"{seat}hand-in/", {"list": token}).url
    theirs = token_of(stranger.post(f"{invitation}build/", {"faction": "germany"}))
    assert stranger.stored(theirs)["list"]["budget"] == 400
    for path in (link, f"{link}print/", invitation):
        assert "Secret" not in stranger.get(path).text
    assert "Secret" not in " ".join(pdf_pages(stranger.get(f"{link}briefing.pdf").content))

    player.edit(token, Rename("Too late"))
    assert stranger.post(f"{invitation}hand-in/", {"list": theirs}).url == link
    printed = " ".join(pdf_pages(stranger.get(f"{link}briefing.pdf").content))
    for text in (words(stranger.get(link)), printed):
        assert all(name in text for name in ("Secret Soviets", "German army", "0 / 300 pts", "How it ends"))
    assert not any(secret in stranger.get(link).text for secret in (token, seat, invitation))


def test_an_invitation_works_once(player, stranger, battle):
    _, _, invitation = battle
    for name, status in (("First", 302), ("First", 302), ("Second", 409)):
        assert (
            stranger.post(f"{invitation}hand-in/", {"list": stranger.own(army("ussr", name=name))}).status_code
            == status
        )
    assert stranger.get(invitation).url == f"/b/{Battle.objects.get().token}/"


def test_only_ones_own_army_of_that_game_is_handed_in(player, stranger, battle):
    token, _, invitation = battle
    assert stranger.post(f"{invitation}hand-in/", {"list": token}).status_code == 403
    assert stranger.post(f"{invitation}hand-in/", {"list": stranger.own(kampfgruppe())}).status_code == 400
    assert "/join/" not in stranger.get(f"/b/{Battle.objects.get().token}/").text


def test_an_army_is_judged_at_its_sides_budget(player, stranger, battle):
    _, seat, invitation = battle
    player.post(f"{seat}hand-in/", {"list": player.own(official(650) | {"waive": ["over-budget"]})})
    link = stranger.post(f"{invitation}hand-in/", {"list": stranger.own(official(450))}).url
    assert "350 over its side’s 300 points" in words(player.get(link))
    assert "450 / 400 pts Not legal" in words(player.get(link))


def test_a_plan_sent_twice_opens_one_battle_and_bad_terms_none(player):
    for _ in range(2):
        player.post(PLAN, {"side": "0:ussr", "key": "k"})
    assert "from 150 to 10,000" in words(player.post("/battle/stalingrad/?points=9", {"side": "0"}))
    assert player.post(PLAN, {"side": "0:mars"}).status_code == player.get("/battle/warband/").status_code == 404
    assert Battle.objects.count() == 1


def test_an_alliance_shows_each_players_total_everywhere(player):
    token = player.own(alliance(tile("ru-volga", player="p1"), tile("ru-tania", player="p2")))
    texts = [words(player.get(f"/l/{token}/{path}")) for path in ("", "edit/", "list.txt")]
    assert all("55/125" in text and "25/125" in text for text in [*texts, *pdf_pages(player.pdf(token))])
