"""What Muster exports, it imports."""

import pytest
from django.utils import translation
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from builder import exports
from builder.exports.layouts import DISCORD, WHATSAPP, lay_out
from builder.importing import understand, understand_text
from builder.pdf.printing import PrintOptions
from builder.reading import Reading
from rules.exchange.decoding import plain_lines
from rules.exchange.export_reader import read_own_export
from rules.exchange.writing import tidied
from rules.games import GAMES, typed
from tests.lists import loaded, member, warband
from tests.rules.stalingrad.strategies import armies
from tests.rules.warband.strategies import warbands

AWKWARD = ["3 x Bob", "a: b, c", "(leader)", "[12]", "=1+1", "'=1", "USSR", "Rifle", "A - B", '"Doc"', "x 2", "Klein"]
AWKWARD += ["Hans  Otto", "a;b", "{}", "1943", "[b]x[/b]", "**", "\\", "Notes: x", "12 pts", "#1", "« é »", "-", "Name"]
AWKWARD += ["À peindre, grade, armes", "Faction;Nom;Profil", "Klein and Roth", "Three", "Riffle", "with", "Verdict: no"]
AWKWARD += ["Rene\u0301", 'Hans "Doc" Weber', "@all", "a_b_ ~c~ `d`", "http://a.org", "+ Record: x", "∗", "- 1. a"]
names = st.sampled_from(["", *AWKWARD]) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
notes = st.lists(names, max_size=3).map("\n".join)
owned = st.integers(0, 3)


@st.composite
def lists(draw):
    content = draw(warbands() | armies())
    content |= {"name": draw(names), "notes": draw(notes), "budget": draw(st.sampled_from([None, 0, 200, 1943]))}
    content["waive"] = draw(st.lists(st.sampled_from(["over-budget", "unknown-id", "nothing"]), max_size=2))
    for entry in content.get("members", []):
        entry |= {"name": draw(names), "notes": draw(notes)}
        record = {"experience": 3, "injuries": [11, 23], "changes": {"shoot": -1}, "learned": [draw(names).strip()]}
        record |= {"promoted": True, "status": "no-radio", "skill_weapon": "rifle"}
        entry |= draw(st.sampled_from([{}, {"record": record, "found": ["smg", "gone"]}]))
    if "members" in content:
        content["stash"] = draw(st.sampled_from([[], [{"item": "rifle", "paid": 4}, {"item": "gone"}]]))
    for player in content.get("players", []):
        player |= {"name": draw(names), "budget": draw(st.sampled_from([None, 90]))}
    for entry in content.get("tiles", []):
        while entry["slots"][-1:] == [None]:
            entry["slots"].pop()
        entry |= draw(st.sampled_from([{}, {"shares": {"p1": 5, "p2": 15}}, {"lost": {"ru-volga": {"Rifles": 1}}}]))
        entry |= {"notes": draw(notes)}
    if "tiles" in content:
        content["extras"] = [{"unit": draw(names | st.just("A ★")), "orders": draw(owned)} for _ in range(draw(owned))]
        if draw(st.booleans()):
            lost = {"lost": {"T-34/76": 1}}
            content |= {"paid": {"ru-t34": {"count": 1, **lost}}, "set_aside": [{"piece": "ru-t34", **lost}]}
        return content | {"round": draw(st.integers(1, 3)), "boxes": draw(st.none() | st.just({"core": draw(owned)}))}
    return content | {"collection": draw(st.none() | st.just({content["faction"]: {"rifle": draw(owned)}}))}


def reading_of(content):
    _game, document, catalogue = loaded(content)
    return Reading(document, catalogue)


def unordered(document):
    """Words give gear in one order, whatever order it was bought in."""
    content = document.model_dump()
    for man in content.get("members", ()):
        man |= {name: sorted(man[name]) for name in ("gear", "found", "skills")}
    return content


def discord(reading, link):
    return lay_out(exports.write_words(reading), link, DISCORD)


def whatsapp(reading, link):
    return lay_out(exports.write_words(reading), link, WHATSAPP)


EXPORTS = [exports.list_text, exports.list_csv, exports.list_markdown, exports.list_bbcode, discord, whatsapp]


def read(raw):
    return understand(raw, catalogue_of=lambda game: game.read_fixtures())


def pasted(text, choices=None):
    return understand_text(text, catalogue_of=lambda game: game.read_fixtures(), choices=choices)


@pytest.mark.parametrize("export", EXPORTS)
@settings(max_examples=25, phases=[Phase.generate])
@given(content=lists(), language=st.sampled_from(["en", "fr"]))
def test_words_give_back_the_same_list_and_findings(export, content, language):
    reading = reading_of(content)
    with translation.override(language):
        text = export(reading, "https://example.org/l/abc/")
    back = read_own_export(plain_lines(text), catalogue_of=lambda game: game.read_fixtures()).document
    assert pasted(text).document == back
    expected = reading.document if export is exports.list_csv else tidied(reading.document)
    assert unordered(back) == unordered(expected), text
    assert reading.game.check(back, reading.catalogue).as_json() == (
        reading.game.check(expected, reading.catalogue).as_json()
    )


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize(
    "name", ["É", "Müller «le Roux» — №3", "Ивано́в 😀", "山田 太郎", "💀💀💀", "Łódź 🎖 東京", "محمد"]
)
def test_an_export_saved_as_a_file_keeps_names_in_any_script(export, name):
    reading = reading_of(warband("germany", member("schuetze rifle", name=name), name=name))
    back = read(export(reading, "").encode()).document
    assert (back.name, back.members[0].name) == (name, name)


@given(content=lists())
def test_json_gives_back_the_same_list(content):
    assert read(typed(content).as_text().encode()).document.as_json() == content


@settings(max_examples=5)
@given(content=lists(), cards=st.booleans())
def test_a_pdf_gives_back_the_same_list(content, cards):
    reading = reading_of(content)
    pdf = reading.printable.with_attachment(reading.document).pdf(PrintOptions(cards=cards), link=None)
    assert read(pdf).document.as_json() == content


@pytest.mark.parametrize("export", [exports.list_text, exports.list_csv])
def test_every_starter_reads_back_without_a_note(export):
    for game in GAMES.values():
        for starter in game.read_fixtures().starters:
            reading = reading_of({"format": 1, "game": game.id, **starter.content()})
            back = read(export(reading, "").encode())
            assert back.notes == []
            assert Reading(back.document, reading.catalogue).sheet.result.cost == reading.sheet.result.cost


def test_a_loader_who_has_left_is_not_replaced_when_members_are_numbered_again():
    content = warband("germany", member("gefreiter lmg", loader="m2"), member("schuetze rifle", id="m7"))
    gunner, other = read(exports.list_text(reading_of(content), "").encode()).document.members
    assert gunner.loader == "m2" != other.id


def test_long_data_fits_a_spreadsheets_cells():
    collection = {f"club {n}": {f"figure  {m}": 1 for m in range(100)} for n in range(30)}
    text = exports.list_csv(reading_of(warband("germany", collection=collection)), "")
    assert max(map(len, text.splitlines())) < 32_767
    assert read(text.encode()).document.collection == collection
