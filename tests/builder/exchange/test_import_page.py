import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.exchange.answers import Answer, AnsweredText
from tests.builder.exchange.test_other_sources import workbook
from tests.builder.forms.walk import press
from tests.lists import member, warband
from tests.player import soup, words

BAND = "Germany\nLeutnant (leader): SMG\nGefreiter: rifle\nSchütze: rifle\nSchütze: rifle"
MISPRICED = BAND.replace("SMG", "SMG [99]")


def read(player, text):
    return press(player, "/import/", "#read", {"text": text}).send()


def tap(player, page, button, **typed):
    return press(player, page, button, typed).send()


def said(page, selector):
    return [" ".join(found.text.split()) for found in soup(page).select(selector)]


def box(page):
    return soup(page).textarea.text.removeprefix("\n")


def saved(player, page):
    answer = tap(player, page, "#save")
    player.client.cookies.update(answer.cookies)
    return player.stored(answer.url.split("/")[2])["list"]


def profiles(player, page):
    return [man["profile"] for man in saved(player, page)["members"]]


def test_choices_outlast_further_taps_and_an_edit_of_other_lines(player):
    page = tap(player, tap(player, read(player, BAND), "#line-3-nothing"), "#line-5-nothing")
    assert box(page) == BAND
    page = tap(player, page, "#read", text=BAND.replace("Germany\n", "Germany\n\nSniper\n").replace("\n", "\r\n"))
    assert said(page, "li:has(.undo) .number") == ["5", "7"]
    assert profiles(player, page) == ["sniper", "leutnant", "schuetze"]


def test_an_edited_line_is_read_afresh_and_a_tap_follows_its_line(player):
    page = tap(player, read(player, BAND), "#line-3-nothing")
    page = tap(player, page, "#line-5-nothing", text=BAND.replace("Gefreiter: rifle", "\nGefreiter: SMG"))
    assert said(page, "li:has(.undo) .number") == ["6"]
    assert profiles(player, page) == ["leutnant", "gefreiter", "schuetze"]


@pytest.mark.parametrize(
    ("text", "answer", "meaning"),
    [
        ("Sergeant: SMG", "Free France", "Sergeant (leader) with SMG"),
        ("Profile;Gear\nSergeant;SMG", "USA", "Sergeant (leader) with SMG"),
        ("Germany\nSniper Alley\nSteiner", "Heroes of Stalingrad", "Steiner"),
    ],
)
def test_a_tie_between_factions_or_games_is_settled_with_a_tap(player, text, answer, meaning):
    button = soup(player.post("/import/", {"text": text})).find("button", string=answer)
    assert meaning in words(player.post("/import/", {"text": text, button["name"]: button["value"]}))


def test_one_tap_mends_a_word_on_every_line_that_doubts_it(player):
    text = "Germany\nLeutnant: SMG\n2 Landser: rifle\n1 Landser: SMG\n> a true Landser"
    tap = soup(player.post("/import/", {"text": text})).find("button", value=re.compile(":word:Schütze"))["value"]
    mended = soup(player.post("/import/", {"text": text, "shown": text, "tap": tap}))
    assert mended.textarea.text.strip() == text.replace("Landser:", "Schütze:")


def test_another_list_takes_none_of_the_last_ones_answers():
    ignored = AnsweredText("USSR\nSerzhant: SMG\nsniper\n4 Red Guards: rifle", {3: Answer(role="nothing")})
    assert ignored.after_edit("Japan\nChu I: sabre\nsniper", []).answers == {}


def test_a_choice_and_a_replaced_word_are_taken_back(player):
    text = BAND.replace("SMG", "MG")
    page = tap(player, tap(player, read(player, text), "#line-2 [value*=':word:LMG']"), "#line-3-nothing")
    assert box(page) == BAND.replace("SMG", "LMG")
    page = tap(player, tap(player, page, "#line-2-undo"), "#line-3-undo")
    assert (box(page), said(page, ".undo")) == (text, [])
    assert len(profiles(player, page)) == 4


def test_one_unknown_word_is_left_out_with_a_tap(player):
    page = read(player, BAND.replace("(leader): SMG", "ZIVKO (leader): SMG, IV"))
    page = tap(player, page, "#line-2 [value^='2:word:\t']")
    assert box(page) == BAND.replace("(leader): SMG", "ZIVKO (leader): SMG, ")
    assert said(page, "#outcome") == ["Every word was understood."]


def test_a_list_is_not_stamped_legal_until_its_doubts_are_closed(player):
    page = read(player, MISPRICED)
    assert (said(page, ".stamp"), said(page, "#outcome")) == (["To check"] * 2, ["1 line to check."])
    page = tap(player, page, "#line-2-dismiss")
    assert (said(page, ".stamp"), said(page, "#outcome")) == (["Legal"] * 2, ["Nothing is left to check."])
    assert said(read(player, BAND), "#outcome") == ["Every word was understood."]


def test_a_dismissed_doubt_opens_again_when_it_says_something_else(player):
    page = tap(player, read(player, f"{BAND}\nTotal: 500 pts"), "#line-6-dismiss")
    assert said(page, ".doubtful .number") == []
    assert said(tap(player, page, "#line-3-nothing"), ".doubtful .number") == ["6"]


def test_a_tap_that_leaves_no_list_is_not_taken(player):
    page = tap(player, read(player, "Germany\nLeutnant: SMG"), "#line-2-nothing")
    assert "That choice was not taken." in words(page)
    assert profiles(player, page) == ["leutnant"]


def test_choices_outlast_a_refused_edit(player):
    page = tap(player, read(player, BAND), "#line-3-nothing")
    refused = tap(player, page, "#read", text=f"Game: chess\n{BAND}")
    assert (refused.status_code, box(refused)) == (400, f"Game: chess\n{BAND}")
    assert len(profiles(player, tap(player, refused, "#read", text=BAND))) == 3
    assert len(profiles(player, tap(player, refused, "[name=forget]", text=BAND))) == 4


def test_only_what_was_shown_is_saved(player):
    for change in ({"text": f"{BAND}\nSniper"}, {"tap": "3:role:nothing"}):
        assert "Not saved yet" in words(tap(player, read(player, BAND), "#save", **change))


def test_the_lines_of_a_file_take_taps(player):
    table = "Faction;Name;Profile\nUSSR;Ivanov;Serzhant\nUSSR;Léonid;Red Guard"
    page = player.post("/import/", {"file": SimpleUploadedFile("list.csv", table.encode())})
    assert profiles(player, tap(player, page, "#line-3-nothing")) == ["serzhant"]


def test_a_refused_file_leaves_what_was_typed(player):
    page = player.post("/import/", {"text": BAND, "file": SimpleUploadedFile("scan.pdf", b"%PDF-1.4")})
    assert (page.status_code, box(page)) == (400, BAND)


def test_a_strangers_painted_ticks_are_not_counted(player, stranger):
    token = player.own(warband("germany", member("leutnant*", painted=True)))
    text = json.dumps(player.stored(token)["list"])
    assert ["painted" in said(read(one, text), ".sheet-top")[0].lower() for one in (player, stranger)] == [True, False]


@pytest.mark.parametrize(
    "damaged", ["x", "0:role:title", "9:role:title", "1:role:king", "1:count:0", "1:count:201", "1:word:a", "1:eat:"]
)
def test_a_tap_that_no_button_sends_changes_nothing(damaged):
    text = AnsweredText(BAND, {1: Answer(role="nothing")})
    assert text.after_edit(BAND, [damaged]) == text


@pytest.mark.parametrize("damaged", ["", "[", '{"1": {"count": -1}}', '{"one": {}}'])
def test_damaged_answers_are_dropped_and_the_text_is_kept(damaged):
    assert AnsweredText.from_form(BAND, damaged) == AnsweredText(BAND, {})


def test_a_doubt_about_a_workbook_outlasts_a_tap_on_its_lines(player):
    rows = [["Faction", "Profile"], ["Germany", "Leutnant"], ["Germany", "Gefreiter"]]
    page = player.post("/import/", {"file": SimpleUploadedFile("list.xlsx", workbook(rows, rows))})
    assert said(page, ".undo") == []
    page = tap(player, page, "#line-3-nothing")
    assert said(page, "#line-1 .doubt") == ["This workbook has 2 sheets. Only sheet 1 was read."]
    page = tap(player, page, "#line-1-dismiss")
    assert said(page, "#line-1 .doubt") == []
    assert len(said(tap(player, page, "#line-1-undo"), "#line-1 .doubt")) == 1
    assert profiles(player, page) == ["leutnant"]


@pytest.mark.parametrize(("asked", "ending"), [("/e/abc/list/", "/e/abc/list/"), ("//example.org/", "/edit/")])
def test_a_saved_list_goes_back_to_the_page_of_this_site_that_asked_for_it(player, asked, ending):
    page = press(player, f"/import/?next={asked}", "#read", {"text": BAND}).send()
    assert tap(player, tap(player, page, "#line-3-nothing"), "#save").url.endswith(ending)


def test_a_word_far_into_a_long_line_may_be_left_out(player):
    page = read(player, f"{BAND}\nSchütze: rifle{', grenade' * 30}, banana")
    assert "Leave out “banana”" in said(page, "#line-6 button")


def test_gear_that_is_left_out_takes_its_count_with_it():
    typed = AnsweredText("3 Schützen: rifle, 2 pineapples", {})
    assert typed.after_tap(1, "word", "\tpineapples").text == "3 Schützen: rifle, "
