"""The rules of play, the search and the play aids."""

from collections import Counter

import pytest

from builder.site import search
from builder.site.pages import pages_of
from rules import store
from rules.fixtures.reference import manual
from rules.games import GAMES
from tests.armies import army
from tests.lists import kampfgruppe
from tests.player import pdf_pages, soup, words

SLUGS = [game.slug for game in GAMES.values()]


def found(player, typed, language="en"):
    return [
        link["href"] for link in soup(player.get("/rules/search/", {"q": typed, "lang": language})).select("#found a")
    ]


def test_all_that_the_search_finds_has_its_own_anchor_on_a_page_with_the_box(player):
    ids = {}
    for address in search.titles():
        path, _, anchor = address.partition("#")
        if path not in ids:
            page = soup(player.get(path))
            assert page.select("[data-finds]") or path.startswith("/tables/")
            ids[path] = Counter(element["id"] for element in page.select("[id]"))
        assert not anchor or ids[path][anchor] == 1, address


@pytest.mark.parametrize("slug", SLUGS)
def test_every_cross_reference_leads_somewhere(db, slug):
    targets = (target.partition("#") for rule in manual(slug).rules for target in rule.see)
    assert {f"/rules/{slug}/{page}/{mark}{anchor}" for page, mark, anchor in targets} <= set(search.titles())


def test_every_row_of_the_catalogues_is_found_by_its_name_in_either_language(db):
    tables = [
        "profiles",
        "items",
        "rules",
        "checks",
        "rulings",
        "options",
        "tiles",
        "tile_options",
        "counters",
        "scenarios",
        "set_ups",
        "roll_tables",
        "skill_tables",
    ]
    for game in GAMES.values():
        rows = [row for table in tables for row in getattr(store.current(game), table, ())]
        for row in (*rows, *manual(game.slug).rules):
            for name in {row.name} if isinstance(row.name, str) else {row.name.en, row.name.fr}:
                assert any(str(row.name) in result.entry.name for result in search.search(name).results), name


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ECLAIREUR", "warband/skills/#scout"),
        ("scout", "warband/skills/#scout"),
        ("fusil a lunette", "warband/weapons/#scoped-rifle"),
        ("schutze", "warband/germany/#schuetze"),
        ("mp 40", "warband/weapons/#smg"),
        ("vengez", "warband/playing/#avenge-your-comrades"),
        ("bouclier humain", "warband/playing/#medic-protected"),
        ("wound charts", "warband/playing/#wound-chart"),
        ("long range", "stalingrad/playing/#long-range"),
        ("le joueur seul", "stalingrad/alliances/#lone-player"),
        ("macons du coeur", "stalingrad/scenarios/#scenario-6"),
        ("percee", "stalingrad/scenarios/#set-up-breakthrough"),
        ("supression", "stalingrad/playing/#suppression"),
    ],
)
def test_the_search_ignores_language_accents_case_and_small_slips(player, typed, first):
    assert found(player, typed, "en")[0] == found(player, typed, "fr")[0] == f"/rules/{first}"


def test_one_search_covers_both_games_their_counters_and_the_missions(player):
    assert {"/rules/warband/playing/#ambush", "/rules/stalingrad/scenarios/#set-up-ambush"} <= set(
        found(player, "embuscade")
    )
    assert "/rules/stalingrad/counters/#ru-t-34-76" in found(player, "t34")
    assert any("/counters/#ge-panzer" in address for address in found(player, "panzer 3"))
    assert found(player, "mallettes")[0].startswith("/tables/missions/#")


@pytest.mark.parametrize("typed", ["<b>zzzz</b>", "?!", "\x00", "z" * 5000, "中文"])
def test_a_search_that_finds_nothing_says_so_and_keeps_the_words_as_text(player, typed):
    page = soup(player.get("/rules/search/", {"q": typed}))
    assert "Nothing was found" in page.select_one("#found").text
    assert page.select_one("[name=q]")["value"] == typed[:100].replace("\0", "\N{REPLACEMENT CHARACTER}")
    assert not page.select("#found b, #found a")


def test_a_rule_says_how_sure_it_is_and_where_it_comes_from(player):
    page = soup(player.get("/rules/warband/playing/"))
    chart, ambush = page.select_one("#wound-chart"), page.select_one("#ambush")
    assert chart.select_one(".badge").text == "inferred"
    assert [cell.text for cell in chart.select("tbody tr")[0].select("td")] == [
        "4+",
        "5+",
        "5+",
        "6",
        "6",
        "6/4",
        "6/5",
    ]
    assert (ambush.select(".badge"), ambush.cite.text) == ([], "Embuscade")
    assert "We read a pace as 1”" in page.select_one("#traps .ruling").text


def test_the_index_has_every_page_once_with_a_picture_and_each_faction_in_its_colour(player):
    links = soup(player.get("/rules/")).select(".topic a")
    pages = [f"/rules/{game.slug}/{page.slug}/" for game in GAMES.values() for page in pages_of(game)]
    assert sorted(link["href"] for link in links) == sorted(pages)
    assert all(link.select(".pic") for link in links)
    for game in GAMES.values():
        for faction in store.current(game).factions:
            (link,) = (link for link in links if link["href"] == f"/rules/{game.slug}/{faction.id}/")
            assert (link["class"], link.i["class"][1]) == ([f"wears-{faction.colour}"], f"pic-{faction.emblem}")


@pytest.mark.parametrize("slug", SLUGS)
def test_a_chapters_contents_list_all_its_rules_and_its_own_links_all_land(player, slug):
    for chapter in manual(slug).chapters:
        page = soup(player.get(f"/rules/{slug}/{chapter.id}/"))
        listed = [link["href"] for link in page.select("#contents ul a")]
        assert listed == [f"#{rule['id']}" for rule in page.select(".explained")]
        assert all(page.find(id=link["href"][1:]) for link in page.select("a[href^='#']"))


@pytest.mark.parametrize(
    ("slug", "rule", "boxes"),
    [
        ("warband", "turn", ["Initiative", "Phase de déplacement", "Phase de tir", "Phase de combat"]),
        ("warband", "shot", ["Pour toucher", "Obstacles", "Pour blesser", "La cible est blessée"]),
        ("stalingrad", "turn", ["Phase d’Ordre", "Phase d’Activation", "Phase de Réserve"]),
        ("stalingrad", "fire", ["Lancez", "Retirez", "Comparez", "Manqué", "Touché", "Détruit"]),
    ],
)
def test_a_turn_and_a_shot_are_diagrams_whose_words_read_in_order_and_are_searched(player, slug, rule, boxes):
    page = soup(player.get(f"/rules/{slug}/playing/", {"lang": "fr"}))
    assert [box.text.strip() for box in page.select(f"#{rule} .diagram li b")] == boxes
    assert f"/rules/{slug}/playing/#{rule}" in found(player, " ".join(boxes))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("slug", SLUGS)
def test_a_play_aid_is_one_page(player, slug, language, paper):
    (page,) = pdf_pages(player.get(f"/rules/{slug}/aid/play-aid.pdf", {"lang": language, "paper": paper}).content)
    for rule in manual(slug).rules:
        assert not rule.brief or " ".join(getattr(rule.name, language).split()) in page


def test_the_warbands_aid_has_the_wound_chart_marked_as_inferred(player):
    printed = words(player.get("/rules/warband/aid/print/"))
    assert "Wound chart (inferred)." in printed
    assert "Strength 4 3+ 3+ 4+ 4+ 5+ 5+ 6" in printed


def test_a_roster_includes_the_aid_only_when_asked_and_on_a_page_of_its_own(player):
    token = player.own(kampfgruppe())
    assert soup(player.get(f"/l/{token}/")).select("#print-box [name=aid]")
    assert "Wound chart" not in words(player.get(f"/l/{token}/print/"))
    roster, aid = pdf_pages(player.pdf(token, aid="1", lang="fr", paper="letter"))
    assert ("Adler" in roster, "Tableau des blessures" in roster, "Tableau des blessures" in aid) == (True, False, True)
    cards = player.get(f"/l/{player.own(army('ussr', 'ru-volga'))}/print/", {"aid": "1", "layout": "cards"})
    assert "Suppressive fire" in words(cards)
