import json
import secrets
from urllib.parse import parse_qsl, urlsplit

import pytest

from builder.models import Link, Owner, Play, Tap
from builder.play import services, taps
from rules.play.tracker import Dial, Tracker, TrackerKind, TrackerTemplates, View
from rules.ui.trackers import KINDS_WITHOUT_A_LIST
from tests.armies import army, official
from tests.campaigns import Campaign, maquis
from tests.lists import fifteen, kampfgruppe, member, warband
from tests.player import soup, words


class Game:
    def __init__(self, player, content):
        self.player, self.token = player, player.own(content)
        self.path = player.post(f"/l/{self.token}/play/").url
        self.follow = f"/follow/{self.row.follow_token}/"

    @property
    def row(self):
        return Play.objects.get(token=self.path.split("/")[2])

    def tap(self, move, key=None):
        return self.player.post(f"{self.path}board/", {"move": move, "key": key or secrets.token_hex(8)})


@pytest.fixture
def game(player):
    return Game(player, kampfgruppe())


def test_opening_creates_nothing_and_a_repeated_start_makes_one_game(player):
    lobby = f"/l/{player.own(kampfgruppe())}/play/"
    assert "Start a game" in words(player.get(lobby))
    assert not Play.objects.exists()
    (path,) = {player.post(lobby, {"key": "k"}).url for _ in range(2)}
    assert soup(player.get(lobby)).select_one("a:-soup-contains('Go on')")["href"] == path


def test_the_game_and_the_list_leave_each_other_alone(player, game):
    game.tap("m3.wounds:by:-1")
    assert player.stored(game.token)["revision"] == 1
    player.edit(game.token, "remove?entry=m4")
    assert "Losses 1/4" in words(player.get(game.path))


def test_a_key_counts_once_and_undo_is_appended(game):
    for key in "aab":
        game.tap("m1.wounds:by:-1", key)
    assert game.row.state == {"m1.wounds": 0}
    assert game.tap("undo:a").status_code == 422
    game.tap("undo:b", "c")
    game.tap("undo:b", "c")
    assert game.row.state == {"m1.wounds": 1}
    game.tap("undo")
    assert (game.row.state, Tap.objects.filter(refusal="").count()) == ({}, 4)
    assert "nothing to undo" in words(game.tap("undo"))


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("move", "key", "cause"),
    [
        ("", "k", "Unknown change"),
        ("m1.wounds:by:" + "9" * 5000, "k", "Unknown change"),
        ("m1.wounds\0:by:1", "k", "Unknown change"),
        ("m9.wounds:by:1", "k", "no counter called “m9.wounds”"),
        ("m1.wounds:by:1", "k", "from 0 to 2"),
        ("m1.wounds:by:-1", "\0", "needs a key"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_tap_names_its_cause(game, move, key, cause):
    response = game.tap(move, key)
    assert (response.status_code, game.row.state, Tap.objects.filter(refusal="").count()) == (422, {}, 0)
    assert cause in response.text


@pytest.mark.parametrize(
    ("content", "terms", "cause"),
    [
        (warband("germany"), {}, "nobody to field"),
        (army("ussr"), {}, "no tile"),
        (army("ussr", "ru-volga"), {"points": "many"}, "army points"),
        (army("ussr", "ru-volga"), {"battle": "chess"}, "“Battle” cannot take"),
        (army("ussr", *["ru-volga ru-hmg-group"] * 200), {}, "too large"),
    ],
)
def test_a_bad_start_names_its_cause(player, content, terms, cause):
    response = player.post(f"/l/{player.import_export(content)}/play/", terms)
    assert (response.status_code, Play.objects.count()) == (422, 0)
    assert cause in words(response)


def test_a_key_that_was_refused_never_counts_and_hears_the_same_refusal(game):
    refusal = game.tap("m1.wounds:by:1", "stalled")
    game.tap("m1.wounds:by:-1")
    late = game.tap("m1.wounds:by:1", "stalled")
    assert (late.status_code, late.text, game.row.state) == (422, refusal.text, {"m1.wounds": 1})
    game.tap("undo")
    assert game.row.state == {}


def test_taps_are_bounded(game, monkeypatch):
    monkeypatch.setattr(taps, "MAX_TAPS", 1)
    assert [game.tap("m1.wounds:by:-1").status_code for _ in range(2)] == [200, 422]


def test_a_31st_game_leaves_the_first_within_reach(player, game):
    lobby = f"/l/{game.token}/play/"
    for _ in range(30):
        player.post(lobby)
    assert soup(player.get(lobby)).select_one("[rel=next]")["href"] == "?page=2"
    assert soup(player.get(f"{lobby}?page=7")).select_one(".rows a")["href"] == game.path
    assert player.get(game.path).status_code == 200


def test_an_outsider_is_refused(stranger, game):
    stranger.own(kampfgruppe())
    lobby, board, tap = f"/l/{game.token}/play/", f"{game.path}board/", {"move": "fled:to:1", "key": "k"}
    refused = [*map(stranger.get, (lobby, game.path, board)), stranger.post(lobby), stranger.post(board, tap)]
    assert {response.status_code for response in refused} == {403}
    assert stranger.post(f"{game.follow}board/", tap).status_code == 405
    swapped = (game.follow.replace("follow", "g"), game.path.replace("/g/", "/follow/"))
    assert {stranger.get(path + end).status_code for path in swapped for end in ("", "board/")} == {404}
    assert game.row.version == 0


def test_a_game_goes_with_the_right_to_edit_and_with_its_list(player, game):
    Link.objects.filter(kind="edit").update(revoked=True)
    assert game.tap("fled:to:1").status_code == 403
    Link.objects.update(revoked=False)
    player.post(f"/l/{game.token}/delete/")
    assert [player.get(path).status_code for path in (game.path, game.follow)] == [404, 404]


def test_the_follow_link_gives_nothing_away(player, stranger):
    band = warband("japan", member("noto-hei", skills=["trap"], name="<b>Ito</b>", notes="behind the well"))
    trap, decoy = Game(player, band), Game(player, band)
    trap.tap("m1.s0:by:-1")
    decoy.tap("m1.s1:by:-1")
    page, other = (stranger.get(game.follow) for game in (trap, decoy))
    assert page.text.replace(trap.follow, decoy.follow) == other.text
    assert "Traps / Decoys 3 /4" in words(page)
    secrets_ = [*Link.objects.values_list("token", flat=True), trap.row.token, "data-move", "well", "<b>Ito"]
    assert [secret for secret in secrets_ if secret in page.text] == []
    assert "noindex" in page["X-Robots-Tag"]
    assert [stranger.get(f"{trap.follow}board/", {"since": n}).status_code for n in (0, 1)] == [200, 204]


@pytest.mark.parametrize("content", [fifteen(), official(650)], ids=["warband", "army"])
def test_pages_make_few_queries(player, content, django_assert_max_num_queries):
    game = Game(player, content)
    for path in (f"/l/{game.token}/play/", game.path, game.follow):
        with django_assert_max_num_queries(8):
            assert player.get(path).status_code == 200
    with django_assert_max_num_queries(13):
        assert game.tap("turn:by:1" if "tiles" in content else "fled:to:1").status_code == 200


def test_a_campaigns_game_leads_back_to_the_campaign(player):
    token = Campaign(player, maquis()).token
    for page in (player.get(f"/l/{token}/play/"), player.post(f"/l/{token}/play/", follow=True)):
        assert soup(page).select_one(f"a[href='/l/{token}/campaign/']")


def test_the_board_says_what_each_undo_would_restore(game):
    for move, key in (("m1.wounds:by:-1", "a"), ("fled:to:1", "b"), ("undo", "c")):
        game.tap(move, key)
    board = soup(game.tap("m1.wounds:by:-1", "d")).select_one("#board")
    assert json.loads(board["data-undoable"]) == [
        {"key": "d", "before": {"m1.wounds": 1}, "first": False},
        {"key": "a", "before": {"m1.wounds": 2}, "first": True},
    ]


@pytest.mark.parametrize("content", [fifteen(), official(650)], ids=["warband", "army"])
def test_every_man_weapon_and_counter_leads_to_its_odds(player, content):
    game = Game(player, content)
    page = soup(player.get(game.path))
    queries = [dict(parse_qsl(urlsplit(link["href"]).query)) for link in page.select("a[href*='&entry=']")]
    held = json.loads(soup(player.get(page.select_one("#to-odds")["href"])).select_one("#outcomes").text)
    assert len(queries) >= len(page.select(".fighter, .unit")) > 0
    for query in queries:
        own = (one for one in held["actors"] if one["entry"] == query["entry"])
        actor = next(one for one in own if "counter" not in query or query["counter"] in one["counters"])
        assert query.get("do") in (None, *(held["actions"][place]["key"] for place in actor["actions"]))
        assert query["back"] == game.path


def test_every_summary_leads_to_its_place_in_the_rules(player):
    links = soup(player.get(Game(player, fifteen()).path)).select(".about a")
    places = [link["href"].split("#") for link in links]
    pages = {path: soup(player.get(path)) for path in dict(places)}
    assert len(places) > 10
    assert [place for path, place in places if place and not pages[path].find(id=place)] == []


def test_signing_up_keeps_the_games_in_play(player, game):
    player.post("/account/sign-up/", {"username": "jean", "password1": "vercors-44", "password2": "vercors-44"})
    assert game.row.owner.user.username == "jean"
    assert player.get(game.path).status_code == 200


class Tally(Tracker):
    def __init__(self, sheet, terms):
        super().__init__(terms["title"], "")
        self.dials["score"] = Dial(9)

    def react_to_move(self, now, move, was):
        """Nothing follows from a point."""

    def view(self, now, *, follower):
        return View(f"Score {now['score']}", ())


def test_a_table_needs_no_list(player, stranger, monkeypatch):
    kind = TrackerKind(build=Tally, templates=TrackerTemplates(board="play/plain_http.html"))
    monkeypatch.setitem(KINDS_WITHOUT_A_LIST, "tally", kind)
    player.own(kampfgruppe())
    path = f"/g/{services.start(kind='tally', terms={'title': 'Darts'}, owner=Owner.objects.get()).token}/"
    player.post(f"{path}board/", {"move": "score:by:3", "key": "k"})
    assert "Score 3" in words(player.get(path))
    assert stranger.get(path).status_code == 403


def test_the_manifests_icons_exist(player):
    icons = player.get("/manifest.webmanifest").json()["icons"]
    assert {player.get(icon["src"])["Content-Type"] for icon in icons} == {"image/png"}


def test_an_armys_battles_are_offered_by_their_own_names(player):
    lobby = player.get(f"/l/{player.own(official(650))}/play/")
    assert "Clash Attack and defence" in words(lobby)
    assert "Scenario 1: " in words(lobby)


def test_a_lists_games_say_how_each_army_ended(player):
    lobby = f"/l/{player.own(official(650))}/play/"
    path = player.post(lobby, {"battle": "scenario-6"}).url
    for key, move in enumerate(("turn:to:6", "over:to:1")):
        player.post(f"{path}board/", {"move": move, "key": key})
    assert "Victory · Turn 6" in words(player.get(lobby))
