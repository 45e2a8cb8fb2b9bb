from rules.stalingrad.edits import SetBoxes
from tests.armies import alliance, army, official, tile
from tests.player import pdf_pages, soup, words


def token_of(response):
    return response.url.split("/")[2]


def test_the_roster_holds_what_a_player_needs(player):
    (page,) = pdf_pages(player.pdf(player.own(official(650))))
    for expected in (
        "650 / 650 pts",
        "Volga Rifle Battalion ★",
        "55 pts □□□ about 5 VP",
        "Plain, Volga",
        "□ 10 × Fire Team",
        "□ 3 × Veteran",
        "□ 7 × Numbered",
        "Ammo. Spend a marker",
    ):
        assert expected in page


def test_the_largest_official_army_takes_one_page_in_french_too(player):
    assert len(pdf_pages(player.pdf(player.own(official(650)), lang="fr"))) == 1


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
    while opening := player.editor(token).select_one(".well.at-fault"):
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
    previews = soup(player.get("/rules/stalingrad/scenarios/")).select("a[href^='/new/stalingrad/']")
    buttons = [soup(player.get(link["href"])).select_one("[name=starter]") for link in previews]
    opened = [player.stored(token_of(player.post("/new/stalingrad/", {"starter": b["value"]}))) for b in buttons]
    assert [stored["result"]["cost"] for stored in opened] == [45, 75, 530, 450, 650, 625]
    assert "DP 28" in opened[0]["list"]["notes"]


def test_an_alliance_shows_each_players_total_everywhere(player):
    token = player.own(alliance(tile("ru-volga", player="p1"), tile("ru-tania", player="p2")))
    texts = [words(player.get(f"/l/{token}/{path}")) for path in ("", "edit/", "list.txt")]
    assert all("55/125" in text and "25/125" in text for text in [*texts, *pdf_pages(player.pdf(token))])
