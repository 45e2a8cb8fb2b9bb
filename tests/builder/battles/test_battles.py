import io
import json
import zipfile

import pytest
from django.test import Client

from builder.accounts.services import erase_everything
from builder.models import Battle, Seat
from rules.edits import Rename
from tests.armies import alliance, army, official, tile
from tests.lists import kampfgruppe
from tests.player import Player, pdf_pages, soup, words

PLANNER = "/battle/stalingrad/"
TERMS = {"points": "400", "set_up": "attack-defence"}
# 275 points, with a platoon's worth to spare on a 300-point side.
HEAVY = ("ru-volga",) * 5
BOXES = {"core": 5}


def token_of(response):
    return response.url.split("/")[2]


def soviets(name="Secret Soviets"):
    return army("ussr", "ru-volga", name=name)


def germans(name="Secret Germans"):
    return army("germany", "ge-steiner", name=name)


def press(visitor, page, selector):
    """Sends a button's form as a browser would, and returns the page that follows."""
    button = soup(page).select_one(selector)
    form = button.find_parent("form")
    fields = {field["name"]: field.get("value", "") for field in [*form.select("input"), button] if field.get("name")}
    return visitor.post(button.get("formaction", form["action"]), fields, follow=True)


def shelf(visitor):
    return [" ".join(card.get_text(" ").split()) for card in soup(visitor.get("/games/")).select("#battles + ul > li")]


def handed_in():
    return [bool(seat.document) for seat in Seat.objects.order_by("side")]


class Table:
    """A battle whose host defends with 300 points against 400."""

    def __init__(self, host, **terms):
        self.seat = host.post(PLANNER, {**TERMS, "side": "1", **terms}).url
        self.invitation = host.invitation(self.seat)
        self.link = f"/b/{Battle.objects.latest('pk').token}/"


@pytest.fixture
def table(player):
    return Table(player)


def hand_in(visitor, seat, content):
    return visitor.post(f"{seat}hand-in/", {"list": visitor.own(content)}, follow=True)


def test_neither_army_shows_until_both_are_in(player, stranger, table):
    token = player.own(soviets())
    assert player.post(f"{table.seat}hand-in/", {"list": token}).url == table.link
    theirs = stranger.own(germans())
    stranger.post(f"{table.invitation}accept/")
    for path in (
        "/",
        "/games/",
        table.link,
        f"{table.link}print/",
        table.invitation,
        f"{table.invitation}hand-in/?list={theirs}",
    ):
        assert "Soviets" not in stranger.get(path).text
    assert "Secret" not in " ".join(pdf_pages(stranger.get(f"{table.link}briefing.pdf").content))

    player.edit(token, Rename("Too late"))
    assert stranger.post(f"{table.invitation}hand-in/", {"list": theirs}).url == table.link
    page, pdf = stranger.get(table.link), stranger.get(f"{table.link}briefing.pdf").content
    for text in (words(page), " ".join(pdf_pages(pdf))):
        assert all(name in text for name in ("Secret Soviets", "Secret Germans", "55 / 300 pts", "How it ends"))
    assert not any(secret in page.text for secret in (token, "/join/"))


def test_a_side_is_built_at_its_own_points(player, stranger):
    token = token_of(player.post(PLANNER, {**TERMS, "side": "1:ussr"}))
    seat = player.editor(token).select_one("#to-seat")["href"]
    invitation = player.invitation(seat)
    theirs = token_of(stranger.post(f"{invitation}build/", {"faction": "germany"}))
    assert (player.stored(token)["list"]["budget"], stranger.stored(theirs)["list"]["budget"]) == (300, 400)
    assert stranger.editor(theirs).select_one("#to-seat").text.strip() == "Hand it in"


def test_a_seat_holds_one_army(stranger, table):
    for name, status in (("First", 200), ("First", 200), ("Second", 409)):
        assert hand_in(stranger, table.invitation, germans(name)).status_code == status
    assert stranger.get(table.invitation).url == table.link


def test_only_ones_own_army_of_that_game_is_handed_in(player, stranger, table):
    for action in ("hand-in/", "build/"):
        assert stranger.post(table.invitation + action, {"list": player.own(soviets())}).status_code == 403
        assert stranger.post(table.invitation + action, {"list": stranger.own(kampfgruppe())}).status_code == 400
    assert stranger.get(f"{table.invitation}hand-in/").status_code == 404
    assert "/join/" not in stranger.get(table.link).text


def test_an_army_can_be_withdrawn_until_the_other_is_in(player, stranger, table):
    page = hand_in(player, table.seat, soviets("First thoughts"))
    assert "Hand in your army" in words(press(player, page, "#withdraw"))
    assert handed_in() == [False, False]
    page = hand_in(player, table.seat, soviets("Second thoughts"))
    hand_in(stranger, table.invitation, germans())

    refusal = press(player, page, "#withdraw")
    assert (refusal.status_code, "neither can be withdrawn" in words(refusal)) == (409, True)
    assert stranger.post(f"{table.invitation}withdraw/").status_code == 409
    assert "Second thoughts" in words(stranger.get(table.link))
    assert not soup(player.get(table.link)).select("#withdraw")


def test_nobody_else_withdraws_an_army(player, stranger, table):
    hand_in(stranger, table.invitation, germans())
    for other in (player, Player(Client())):
        assert other.post(f"{table.invitation}withdraw/").status_code == 409
        assert "Secret" not in other.get(table.link).text + other.get("/games/").text
    assert handed_in() == [True, False]


def test_the_editor_says_that_changes_do_not_reach_an_army_handed_in(player, stranger, table):
    token = token_of(player.post(f"{table.seat}build/", {"list": player.own(soviets())}))
    player.post(f"{table.seat}hand-in/", {"list": token})
    assert player.editor(token).select_one("#to-battle")["href"] == table.link
    hand_in(stranger, table.invitation, germans())
    assert not player.editor(token).select("#to-battle, #to-seat")


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (army("ussr"), "needs at least one tile"),
        (official(650), "350 over the budget of 300"),
        (official(650) | {"waive": ["over-budget"]}, "350 over the budget of 300"),
        (official(650) | {"budget": None}, "350 over the budget of 300"),
        (army("ussr", "ge-steiner"), "is from another army"),
    ],
)
def test_an_illegal_army_goes_in_only_once_confirmed(player, stranger, table, content, fault):
    question = hand_in(player, table.seat, content)
    assert "not legal for this battle" in words(question)
    assert fault in words(question)
    assert handed_in() == [False, False]
    press(player, question, "[name=confirmed]")
    assert fault in words(hand_in(stranger, table.invitation, germans()))


def test_a_list_that_changed_since_the_question_is_asked_about_again(player, table):
    token = player.own(army("ussr"))
    question = player.post(f"{table.seat}hand-in/", {"list": token}, follow=True)
    player.edit(token, Rename("Changed"))
    assert "Changed" in words(press(player, question, "[name=confirmed]"))
    assert handed_in() == [False, False]


def test_a_player_is_asked_before_the_hand_in_that_is_final(player, stranger, table):
    player.own(soviets())
    stale = player.get(table.seat)
    hand_in(stranger, table.invitation, germans())
    question = press(player, stale, "button[name=list]")
    assert ("this is final" in words(question), handed_in()) == (True, [True, False])
    assert "Secret Germans" in words(press(player, question, "[name=confirmed]"))


def test_an_illegal_list_is_mended_as_a_copy_at_its_sides_points(player, table):
    token = player.own(official(650))
    question = player.post(f"{table.seat}hand-in/", {"list": token}, follow=True)
    copy = press(player, question, "#mend").request["PATH_INFO"].split("/")[2]
    assert [player.stored(one)["list"]["budget"] for one in (token, copy)] == [650, 300]
    assert player.editor(copy).select_one("#to-seat")["href"] == table.seat


def test_a_mended_copy_gives_allies_no_limits_and_is_judged_as_the_battle_will(player, table):
    tiles = [tile("ru-volga", player="p2" if n else "p1") for n in range(6)]
    token = player.own(alliance(*tiles, boxes={"core": 6}, budget=600))
    question = player.post(f"{table.seat}hand-in/", {"list": token}, follow=True)
    copy = press(player, question, "#mend").request["PATH_INFO"].split("/")[2]
    stored = player.stored(copy)
    assert [ally.get("budget") for ally in stored["list"]["players"]] == [None, None]
    assert [finding["code"] for finding in stored["result"]["findings"]] == ["over-budget"]
    player.edit(copy, "remove?entry=t6")
    assert player.stored(copy)["result"]["findings"] == []


@pytest.mark.parametrize("panel", ["/recruit", "/settings"])
def test_a_side_is_not_offered_an_option_that_sets_another_budget(player, table, panel):
    side = token_of(player.post(f"{table.seat}build/", {"faction": "ussr"}))
    pages = [player.editor(token, panel) for token in (side, player.own(army("ussr")))]
    assert [bool(page.select("[value*=tournament]")) for page in pages] == [False, True]


@pytest.mark.parametrize(
    "content",
    [
        army("ussr", *HEAVY, boxes=BOXES, budget=250),
        army("ussr", *HEAVY, boxes=BOXES, budget=1000),
        army("ussr", *HEAVY, boxes=BOXES, budget=None),
        army("ussr", *HEAVY, boxes=BOXES, options=["tournament"]),
        alliance(*(tile(name, player="p2" if n else "p1") for n, name in enumerate(HEAVY)), boxes=BOXES),
    ],
)
def test_an_army_is_judged_by_the_battles_budget_wherever_it_shows(player, stranger, table, content):
    token = player.own(content)
    pages = [player.get(table.seat), player.get(f"{table.seat}hand-in/", {"list": token})]
    pages.append(player.post(f"{table.seat}hand-in/", {"list": token}, follow=True))
    pages += [hand_in(stranger, table.invitation, germans()), player.get(f"{table.link}print/")]
    for text in map(words, pages):
        assert "275 / 300 pts" in text
        assert "not legal" not in text.lower()


def test_a_battle_opens_on_the_terms_that_are_posted(player):
    player.post(f"{PLANNER}?points=250&set_up=clash&hard=1", {**TERMS, "side": "0"})
    player.post(f"{PLANNER}?points=300&set_up=ambush", {"side": "0"})
    assert [battle.terms for battle in Battle.objects.order_by("pk")] == [
        {"points": "400", "set_up": "attack-defence", "hard": ""},
        {"points": "300", "set_up": "ambush", "hard": ""},
    ]


def test_terms_without_a_side_are_only_shown(player):
    assert "400 points" in words(player.post(PLANNER, TERMS, follow=True))
    assert not Battle.objects.exists()


@pytest.mark.parametrize("side", ["0", "0:ussr"])
def test_a_plan_sent_twice_opens_one_battle(player, side):
    assert len({player.post(PLANNER, {**TERMS, "side": side, "key": "k"}).url for _ in range(2)}) == 1
    assert Battle.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"points": "9", "name": "Thursday"}, "from 150 to 10,000"),
        ({"points": "400", "name": "x" * 101}, "at most 100"),
    ],
)
def test_bad_terms_open_nothing_and_stay_as_typed(player, typed, message):
    page = player.post(PLANNER, {**typed, "side": "0"})
    assert (page.status_code, message in words(page), Battle.objects.count()) == (400, True, 0)
    assert {name: soup(page).select_one(f"input[name={name}]")["value"] for name in typed} == typed


def test_an_unknown_side_faction_or_game_opens_nothing(player):
    for path, side in ((PLANNER, "2"), (PLANNER, "0:mars"), ("/battle/warband/", "0")):
        assert player.post(path, {"side": side}).status_code == 404
    assert not Battle.objects.exists()


def test_a_host_is_warned_off_his_opponents_seat(player, stranger, table):
    token = player.own(soviets())
    for path in (table.invitation, f"{table.invitation}hand-in/?list={token}"):
        assert soup(player.get(path)).select_one("#wrong-seat a")["href"] == table.seat
    assert not soup(player.get(table.seat)).select("#wrong-seat")
    assert not soup(stranger.get(table.invitation)).select("#wrong-seat")
    assert "has taken this seat" in words(stranger.get(table.seat))


def test_a_host_can_take_back_an_army_from_his_opponents_seat(player, stranger, table):
    press(player, hand_in(player, table.invitation, germans("By mistake")), "#withdraw")
    assert soup(stranger.get(table.invitation)).select("#accept")
    hand_in(player, table.invitation, germans())
    assert "Secret Germans" in words(hand_in(player, table.seat, soviets()))


def test_a_host_cannot_fill_a_seat_that_his_guest_has_taken_up(player, stranger, table):
    stranger.post(f"{table.invitation}accept/")
    assert not soup(player.get(table.invitation)).select("#both-sides")
    assert hand_in(player, table.invitation, germans()).status_code == 409
    assert player.post(f"{table.invitation}build/", {"faction": "germany"}).status_code == 409


def test_battles_with_the_same_terms_are_told_apart(player):
    for token in ("abcd" * 5, "efgh" * 5):
        Table(player)
        Battle.objects.filter(pk=Battle.objects.latest("pk").pk).update(token=token)
    named = Table(player, name="<b>Boris</b>, Thursday")
    hand_in(player, named.seat, soviets())
    third, second, first = shelf(player)
    assert ("ABCD" in first, "EFGH" in second) == (True, True)
    assert all(part in third for part in ("<b>Boris</b>, Thursday", "400 points", "Defender · Secret Soviets"))
    assert "<b>Boris</b>, Thursday" in pdf_pages(player.get(f"{named.link}briefing.pdf").content)[0]


@pytest.mark.parametrize(("action", "fields"), [("accept/", {}), ("build/", {"faction": "germany"})])
def test_a_guests_battle_is_listed_before_he_hands_in(player, stranger, table, action, fields):
    hand_in(player, table.seat, soviets())
    assert "Invitation pending" in shelf(player)[0]
    stranger.post(table.invitation + action, fields)
    (card,) = shelf(stranger)
    assert all(part in card for part in ("Attacker", "You are the guest", "Your army is not in yet"))
    assert table.invitation.endswith(soup(stranger.get("/games/")).select_one("#battles + ul a")["href"])
    assert "Waiting for your opponent’s army" in shelf(player)[0]
    hand_in(stranger, table.invitation, germans())
    assert "Secret Germans against Secret Soviets" in shelf(stranger)[0]


def test_a_draft_lists_its_battle_though_its_seat_was_never_taken_up(stranger, table):
    stranger.post(f"{table.invitation}build/", {"faction": "germany"})
    Seat.objects.filter(side=0).update(player=None)
    assert "German army" in shelf(stranger)[0]


def test_a_guest_who_erases_everything_before_handing_in_only_frees_his_seat(stranger, table):
    stranger.post(f"{table.invitation}accept/")
    erase_everything(owner=Seat.objects.get(side=0).player)
    assert soup(Player(Client()).get(table.invitation)).select("#accept")


def test_a_battles_name_is_in_the_archive(player, stranger):
    table = Table(player, name="Thursday")
    hand_in(player, table.seat, soviets())
    hand_in(stranger, table.invitation, germans())
    archive = zipfile.ZipFile(io.BytesIO(stranger.get("/account/archive.zip").content))
    assert [battle["name"] for battle in json.loads(archive.read("muster.json"))["battles"]] == ["Thursday"]


def test_a_battles_pages_make_at_most_eight_queries(player, django_assert_max_num_queries):
    for table in [Table(player) for _ in range(3)]:
        token = token_of(player.post(f"{table.seat}build/", {"faction": "ussr"}))
    for path in ("/", f"/l/{token}/", f"/l/{token}/edit/", table.seat, table.link):
        player.get(path)
        with django_assert_max_num_queries(8):
            assert player.get(path).status_code == 200
