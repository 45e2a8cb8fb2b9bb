import pytest

from builder.models import Play
from tests.armies import army
from tests.lists import kampfgruppe, member, warband
from tests.player import soup


def start(player, content, **fields):
    return player.post(f"/l/{player.own(content)}/play/", fields).url


def tap(player, game, *moves):
    for key, move in enumerate(moves):
        response = player.post(f"{game}board/", {"move": move, "key": key})
        assert response.status_code == 200
    return soup(response)


def words(page, selector):
    return " ".join(page.select_one(selector).text.split())


@pytest.mark.parametrize("has_opponent", [False, True])
@pytest.mark.parametrize(
    ("content", "name"),
    [
        (kampfgruppe(), "LMG"),
        (warband("resistance", "commandant*", "instructor", "ffi rifle"), "Bren"),
        (
            warband(
                "resistance", "commandant*", "ffi automatic-rifle", "ffi rifle",
                standing={"delivered": {"m2": {"automatic-rifle": 1}, "m3": {"rifle": 1}}},
            ),
            "Automatic rifle",
        ),
    ],
)  # fmt: skip
def test_a_gun_that_is_taken_up_is_on_the_new_gunners_row_and_in_his_odds(player, content, name, has_opponent):
    game = start(player, content, against=player.own(kampfgruppe()) if has_opponent else "")
    board = tap(player, game, "m2.wounds:to:0")
    move = board.select_one("#sheet-3 .take-up button")["data-move"]
    board = soup(player.post(f"{game}board/", {"move": move, "key": "taken"}))
    assert words(board, "#man-3 .armed").startswith(name)
    assert name not in words(board, "#man-2 .armed")
    odds = soup(player.get(board.select_one("#sheet-3 .rolls")["href"]))
    assert name in words(odds, "#actions [aria-pressed=true]")


def test_the_opponents_list_gives_the_odds_their_targets(player, stranger):
    enemy = stranger.own(warband("ussr", member("leytenant*", name="Ivan")))
    game = start(player, kampfgruppe(), against=f" http://testserver/l/{enemy}/ ")
    page = soup(player.get(game))
    assert words(soup(player.get(page.select_one("#to-odds")["href"])), "#targets") == "Ivan Grit 4"
    assert enemy not in stranger.get(f"/follow/{Play.objects.get().follow_token}/").text


def test_a_wrong_link_starts_nothing_and_loses_nothing(player):
    token = player.own(kampfgruppe())
    for link, said in (("nonsense!", "not the share link"), (player.own(army("ussr", "ru-volga")), "another game")):
        page = soup(player.post(f"/l/{token}/play/", {"against": link, "mission": "capture"}))
        assert said in words(page, "#problem")
        assert page.select_one("#against")["value"] == link
        assert page.select_one("[name=mission] [selected]")["value"] == "capture"
    assert not Play.objects.exists()


def test_a_follower_sees_the_missions_secret_only_at_the_end(player, stranger):
    game = start(player, kampfgruppe(), mission="samples")
    follow = f"/follow/{Play.objects.get().follow_token}/"
    assert "2 VP" in words(tap(player, game, "samples.1.2:by:1"), "#mission")
    assert "VP" not in words(soup(stranger.get(follow)), "#mission .scores")
    player.post(f"{game}board/", {"move": "over:to:1", "key": "end"})
    page = soup(stranger.get(follow))
    assert "Victory Kampfgruppe Adler wins, with 2 VP" in words(page, "#ending")
    assert not page.select("#ending a")


def test_the_ending_leads_to_the_campaign_with_this_game(player):
    game = start(player, kampfgruppe(standing={"phase": "result"}))
    board = tap(player, game, "m1.kills:by:1", "routed:to:1")
    assert words(board, "#ending").startswith("Victory The enemy has fled. Turn 1 · Losses 0/4 · Kills 1")
    address = board.select_one("#to-sequence")["href"]
    assert address.endswith(f"/campaign/?game={Play.objects.get().token}")
    assert player.get(address).status_code == 200
