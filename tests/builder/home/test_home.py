import pytest

from builder.models import Owner, Roster
from rules import store
from rules.games import GAMES
from tests.armies import army
from tests.lists import fifteen, kampfgruppe, warband
from tests.player import soup


@pytest.mark.parametrize(
    ("content", "colour", "line"),
    [
        (kampfgruppe(), "field-grey", "1 hero, 3 soldiers · LMG"),
        (fifteen(), "field-grey", "3 heroes, 10 soldiers, 2 specialists · LMG"),
        (warband("ussr"), "brick", "Nobody recruited yet"),
        (army("ussr", "ru-volga ru-hmg-group"), "brick", "1 tile, 7 units"),
    ],
)
def test_a_list_wears_its_colour_and_says_what_it_is_made_of(player, content, colour, line):
    token = player.own(content)
    entry = soup(player.get("/")).select_one(f".list-row.wears-{colour}")
    assert entry.select_one(".composition").text == line
    assert entry.select(f"[formaction='/l/{token}/copy/']")
    assert entry.select(f"[href='/l/{token}/compare/']")


def test_only_a_newcomer_is_welcomed(player, stranger):
    player.own(kampfgruppe())
    assert [soup(one.get("/")).h1.text for one in (player, stranger)] == ["My lists", "Muster your troops"]


def test_a_full_page_takes_few_queries(player, django_assert_max_num_queries):
    for _ in range(31):
        player.own(kampfgruppe())
    with django_assert_max_num_queries(8):
        page = soup(player.get("/"))
    assert len(page.select(".list-row")) == 30
    assert len(soup(player.get(page.select_one("[rel=next]")["href"])).select(".list-row")) == 1


def test_a_newcomer_sees_a_real_roster_and_a_real_tile(player):
    page = soup(player.get("/"))
    assert "Adler" in page.select_one(".sample .sample-roster").text
    assert page.select(".sample .cardboard .counter")


def test_every_ready_made_list_but_a_scenarios_has_a_preview_that_stores_nothing(player):
    addresses = [link["href"] for link in soup(player.get("/new/")).select(".starter")]
    assert sorted(addresses) == sorted(
        f"/new/{game.slug}/{starter.id}/"
        for game in GAMES.values()
        for starter in store.current(game).starters
        if not getattr(starter, "scenario", None)
    )
    previews = [soup(player.get(address)) for address in addresses]
    assert (Roster.objects.count(), Owner.objects.count()) == (0, 0)
    take = previews[-1].select_one("[name=starter]")
    token = player.post(take.find_parent("form")["action"], {"starter": take["value"]}).url.split("/")[2]
    assert player.stored(token)["list"]["name"] == previews[-1].h1.text
    assert player.get("/new/warband/atlantis/").status_code == 404
