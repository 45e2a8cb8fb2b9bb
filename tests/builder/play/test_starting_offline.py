from builder.models import Play
from tests.lists import kampfgruppe, warband
from tests.player import soup

CHOSEN = "c" * 32


def start(player, token, **fields):
    return player.client.post(f"/l/{token}/play/", {"token": CHOSEN, **fields}, headers={"X-Script": "1"})


def test_the_ready_board_stores_nothing_and_is_for_editors(player, stranger):
    token = player.own(kampfgruppe())
    response = player.get(f"/l/{token}/play/ready/")
    assert (soup(response).select_one("#tally").text, response["X-Version"]) == ("Losses 0/4", "1")
    assert not Play.objects.exists()
    assert stranger.get(f"/l/{token}/play/ready/").status_code == 403
    assert player.get(f"/l/{player.own(warband('germany'))}/play/ready/").status_code == 204


def test_a_game_starts_once_from_the_revision_that_its_page_had(player):
    token = player.own(kampfgruppe())
    player.edit(token, "dismiss?member=m4")
    assert [start(player, token, revision=1).status_code for _sending in range(2)] == [204, 204]
    assert Play.objects.count() == 1
    assert soup(player.get(f"/g/{CHOSEN}/")).select_one("#tally").text == "Losses 0/4"


def test_another_players_token_is_refused(player, stranger):
    start(player, player.own(kampfgruppe()))
    assert start(stranger, stranger.own(kampfgruppe())).status_code == 422
    assert stranger.get(f"/g/{CHOSEN}/").status_code == 403
