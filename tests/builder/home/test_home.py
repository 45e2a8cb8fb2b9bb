import pytest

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
    entry = soup(player.get("/")).select_one(f".shelved.wears-{colour}")
    assert entry.select_one(".composition").text == line
    assert entry.select(f"[formaction='/l/{token}/variant/']")
    assert entry.select(f"[href='/l/{token}/compare/']")


def test_only_a_newcomer_is_welcomed(player, stranger):
    player.own(kampfgruppe())
    assert [soup(one.get("/")).h1.text for one in (player, stranger)] == ["My lists", "Muster your troops"]


def test_a_full_page_takes_few_queries(player, django_assert_max_num_queries):
    for _ in range(13):
        player.own(kampfgruppe())
    with django_assert_max_num_queries(8):
        page = soup(player.get("/"))
    assert len(page.select(".shelved")) == 12
    assert len(soup(player.get(page.select_one("[rel=next]")["href"].replace("?", "/?"))).select(".shelved")) == 1
