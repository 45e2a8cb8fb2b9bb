import pytest

from builder.site.hubs import GAMES_A_PAGE
from tests.builder.scoresheets.test_scoresheets import missions
from tests.events import Evening
from tests.lists import kampfgruppe
from tests.player import soup, words


def addresses(page, selector):
    return [link["href"] for link in page.select(selector)]


def test_the_masthead_marks_the_section_of_each_page(player):
    pages = {
        "Lists": ["/", "/bin/", "/import/"],
        "Games": ["/games/", "/battle/stalingrad/", "/tables/rally/"],
        "Club": ["/club/", "/event/warband/", Evening(player).desk],
        "Rules": ["/rules/", "/rules/search/"],
        "Account": ["/account/"],
    }
    for section, paths in pages.items():
        for path in paths:
            (current,) = soup(player.get(path)).select(".masthead [aria-current]")
            assert (current.text.strip(), current["aria-current"]) == (section, "page" if path == paths[0] else "true")


@pytest.mark.parametrize(
    ("path", "empty", "last"),
    [("/games/", "No game in play", "/tables/rally/"), ("/club/", "No event yet", "/event/stalingrad/")],
)
def test_a_newcomer_is_told_what_comes_next(player, path, empty, last):
    page = player.get(path)
    assert empty in words(page)
    links = addresses(soup(page), "main a:not([rel=nofollow])")
    assert links[-1] == last
    assert {player.get(link).status_code for link in links} == {200}


def test_every_game_can_be_reached(player):
    first = player.post(f"/l/{player.own(kampfgruppe())}/play/").url
    others = [missions(player, "capture", key=f"k{number}").url for number in range(GAMES_A_PAGE)]
    page = soup(player.get("/games/"))
    assert addresses(page, "#in-play a") == others[::-1]
    assert addresses(soup(player.get("/games/" + page.select_one("[rel=next]")["href"])), "#in-play a") == [first]


def test_the_club_leads_an_organiser_to_the_desk_and_a_player_to_the_event(player):
    evening = Evening()
    evening.join("Ada", player)
    assert addresses(soup(evening.organiser.get("/club/")), ".shortcut") == [evening.desk]
    assert addresses(soup(player.get("/club/")), ".shortcut") == [evening.path]
