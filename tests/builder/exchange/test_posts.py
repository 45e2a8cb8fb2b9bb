"""A list's texts for chats and forums: their markup, their length, and what they leave to their link."""

import re
from typing import Literal, get_args, get_origin

import pytest
from django.utils import translation

from builder import exports
from builder.exports.posts import PLACES, length_of
from rules.document import NotAList, Part
from rules.exchange.details import bare_type, field_types
from rules.exchange.words import labels
from rules.games import GAMES
from tests.armies import army
from tests.builder.exchange.test_round_trips import pasted, reading_of
from tests.lists import kampfgruppe, member, warband
from tests.player import soup

TEXTS = ["list.txt", "list.md", "list.bbcode", "discord.txt", "whatsapp.txt", "forum.txt"]
PACK = {"id": "club", "name": "Club", "weapons": [{"id": "smg", "price": 9}]}
JSON = re.compile(r'[{}]|\\+"|\\u[0-9a-f]{4}|@"')


def second_round():
    content = army("ussr", "ru-volga ru-hmg-group", "ru-tania gone", round=2, name='The "Volga" 👨‍🚒\u00a0!')
    content["players"] = [{"id": "p2", "name": "Anna", "faction": "ussr"}, {"id": "p3", "faction": "ussr"}]
    content["tiles"][0] |= {"player": "p2", "lost": {"ru-volga": {"Rifles": 1}}, "notes": "Two  \n lines "}
    content["tiles"][1] |= {"player": "p3"}
    content["paid"] = {"ru-volga": {"count": 1, "lost": {"Rifles": 1}}, "ru-t34": {"count": 1}}
    return content | {"set_aside": [{"piece": "ru-t34", "lost": {"T-34/76": 1}, "player": "p3"}]}


def crowd():
    return warband(
        "germany", *(member("schuetze rifle grenade", name=f"💀 Man_{n}", notes="A note") for n in range(50))
    )


def imported(player, text):
    return player.send("import", text.encode()).json()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("path", TEXTS)
def test_a_later_rounds_army_is_all_words_and_needs_no_link(player, path, language):
    content = second_round()
    text = player.get(f"/l/{player.own(content)}/{path}?lang={language}").text
    assert not JSON.search(text), text
    back = pasted(text).document.as_json()
    assert (back["name"], back["paid"]) == ('The "Volga" 👨‍🚒 !', content["paid"])
    assert (back["tiles"][0]["lost"], back["tiles"][1]["slots"]) == (content["tiles"][0]["lost"], ["gone"])
    assert back["set_aside"] == [content["set_aside"][0] | {"player": back["tiles"][1]["player"]}]


@pytest.mark.parametrize("path", TEXTS)
def test_a_pack_comes_by_the_link_and_is_missed_without_it(player, stranger, path):
    text = stranger.get(f"/l/{player.own(kampfgruppe(packs=[PACK]))}/{path}").text
    assert not JSON.search(text), text
    assert imported(stranger, text)["list"]["packs"] == [PACK]
    assert any("this is left out: house pieces" in note for note in pasted(text).notes)


def test_a_corrected_text_wins_over_its_link_and_keeps_the_pack(player):
    text = player.get(f"/l/{player.own(kampfgruppe(packs=[PACK]))}/list.txt").text
    answer = imported(player, text.replace("Leutnant Adler", "Leutnant Falke"))
    assert (answer["list"]["members"][0]["name"], answer["list"]["packs"]) == ("Falke", [PACK])
    assert "now differs" in answer["notes"][-1]


def test_a_long_list_is_shortened_and_imports_whole_or_not_at_all(player, stranger):
    token = player.own(crowd())
    text = player.get(f"/l/{token}/discord.txt").text
    assert 1900 < length_of(text) <= 2000
    assert f"Shortened: {text.count('Schütze')} of 50" in text
    assert text.endswith(f"/l/{token}/\n")
    assert imported(stranger, text)["list"] == player.stored(token)["list"]
    with pytest.raises(NotAList, match="shortened"):
        pasted(text)
    assert stranger.send("import", text.replace(token, "gone").encode()).status_code == 400


@pytest.mark.parametrize("place", PLACES)
def test_a_players_words_make_no_mention_link_or_markup(player, place):
    words = "@everyone <@12> https://a.org [x](y) [b]c[/b] *d* _e_ ~f~ `g` :smile:"
    token = player.own(warband("germany", member("leutnant*", name=words, notes=f"# {words}"), name=words))
    text = player.get(f"/l/{token}/{place}.txt").text
    title, *lines, _link = text.splitlines()
    theirs = "\n".join([title[3:-4], *lines])
    assert not re.search(r"@\w|<@|://|a\.org|\]\(|:smile", theirs)
    signs = {"discord": r"(?<!\\)[*_~`]|> #", "whatsapp": "[*_~`]", "forum": r"\[/?b\]"}
    assert not re.search(signs[place], theirs)
    back = pasted(text).document
    assert (back.name, back.members[0].name, back.members[0].notes) == (words, words, f"# {words}")


def test_both_pages_hold_the_posts_and_no_post_holds_what_the_player_owns(player):
    token = player.own(kampfgruppe(collection={"germany": {"rifle": 1}}))
    assert "+ Miniatures: Germany (Rifle: 1)" in player.get(f"/l/{token}/list.txt").text
    for page in ("", "links/"):
        buttons = soup(player.get(f"/l/{token}/{page}")).select("#posts a")
        assert len(buttons) == len(PLACES)
        for button in buttons:
            assert button["data-copy-text"] == player.get(button["href"]).text
            assert "iniature" not in button["data-copy-text"]


@pytest.mark.parametrize("export", [exports.list_text, exports.list_csv])
def test_no_photo_or_paint_is_named(export):
    photo = "ab" * 16
    text = export(reading_of(warband("germany", member("leutnant*", photo=photo, painted=True), banner=photo)), "")
    assert photo not in text
    assert "painted" not in text.lower()


def test_a_part_that_is_nought_is_left_out_of_the_totals():
    text = exports.list_text(reading_of(army("ussr", "ru-volga", options=["tournament"])), "")
    assert re.search(r"Orders \d/4", text)
    assert "Of which" not in text


@pytest.mark.parametrize("export", [exports.list_text, exports.list_csv])
@pytest.mark.parametrize("unknown", ["riffle", "old-rifle", "schuetze-2", "two", "none", "with", "Rifle"])
def test_an_unknown_id_is_not_taken_for_a_known_word(export, unknown):
    men = [{"profile": unknown, "name": "Klein", "gear": [unknown] * 2}, {"profile": unknown, "gear": ["smg", unknown]}]
    back = pasted(export(reading_of(warband("germany") | {"members": men}), "")).document
    assert [(man.profile, man.name, set(man.gear)) for man in back.members] == [
        (man["profile"], man.get("name", ""), set(man["gear"])) for man in men
    ]


def test_a_text_of_an_earlier_release_still_reads():
    text = 'Germany - 0/200 pts\n\nLeutnant (leader): @"gone" [30] {"found":["smg"]}\n\nVerdict: Legal\n'
    back = pasted(text + 'Game: warband\nData: {"stash":[{"item":"rifle"}]}\n').document
    assert (back.members[0].gear, back.members[0].found, back.stash[0].item) == (("gone",), ("smg",), "rifle")


@pytest.mark.parametrize(
    "line", ["+ Record: experience many", "+ Record: colour 3", "+ Boxes: (", "+ Record: promoted 7"]
)
def test_a_damaged_line_is_refused_by_its_number(line):
    title, gap, first, *rest = exports.list_text(reading_of(kampfgruppe()), "").split("\n")
    with pytest.raises(NotAList, match="Line 4: This line is damaged"):
        pasted("\n".join([title, gap, first, line, *rest]))


def names_in(hint):
    """The fields and fixed values within a type."""
    hint = bare_type(hint)
    if get_origin(hint) is Literal:
        return set(filter(None, get_args(hint)))
    if isinstance(hint, type) and issubclass(hint, Part):
        inner = field_types(hint)
        return set(inner).union(*(names_in(inner[name]) for name in inner.keys() - {"packs", "standing", "campaign"}))
    return set().union(*map(names_in, get_args(hint))) if get_origin(hint) in (tuple, dict) else set()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_field_has_words(language):
    on_usual_lines = """format game faction name notes id members tiles profile leader gear formation_skill tile slots
        stage founding round players extras unit orders photo banner painted"""
    names = set().union(*(names_in(game.document) for game in GAMES.values())) - set(on_usual_lines.split())
    with translation.override(language):
        assert {name for name in names if labels("details").one(labels("details").name(name)) != name} == set()
