"""Lists as people type and save them, with the right answers in tests/imports/expected.json."""

import json
import unicodedata
from pathlib import Path

import pytest

from rules.exchange.outline import Choice
from tests.builder.exchange.test_round_trips import pasted, read, reading_of
from tests.seeds import sample

FOLDER = Path(__file__).parents[2] / "imports"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def cost_of(imported):
    return reading_of(imported.document.as_json()).sheet.result.cost


def doubts(imported):
    """Few people mark their leader."""
    return [note for note in imported.notes if "No leader is marked" not in note]


def test_every_file_has_its_answer():
    assert {path.name for path in FOLDER.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("name", EXPECTED)
def test_it_reads_rightly(name):
    imported, expected = read((FOLDER / name).read_bytes()), dict(EXPECTED[name])
    named = expected.pop("notes_name", [])
    found = {"faction": imported.document.faction, "count": len(imported.document.entries), "cost": cost_of(imported)}
    assert {field: found[field] for field in expected} == expected, imported.notes
    assert all(word in " ".join(imported.notes) for word in named), imported.notes
    assert bool(doubts(imported)) == bool(named), imported.notes


# Model-written and model-labelled, without sight of the reader.
WRITTEN = FOLDER.parent / "cases/written"
ANSWERS = json.loads((WRITTEN / "expected.json").read_text("utf-8"))
# It has no name, and its first line is taken as one.
HEADLINES = {"107-phone-notes-soviets.txt": "Soviets for thurs"}
# Prose is left for a tap. These lines hold members.
PROSE = {
    "122-newsletter-free-french.txt": 5,
    "136-courriel-anglais.txt": 3,
}


BLIND = FOLDER.parent / "cases/blind"
BLIND_ANSWERS = json.loads((BLIND / "expected.json").read_text("utf-8"))
# It has a profile that Muster does not know.
TAPS = {"04.txt": {3: Choice("entry")}}


@pytest.mark.parametrize("name", BLIND_ANSWERS)
def test_a_blind_trials_lists(name):
    """They too are model-written and model-labelled."""
    imported = read((BLIND / name).read_bytes())
    if name in TAPS:
        assert TAPS[name].keys() <= {remark.line for remark in imported.remarks}
        imported = pasted(imported.text, TAPS[name])
    if name == "04.txt":
        corporal = next(other for other in imported.glosses[3].others if other.meaning == "Corporal with Rifle")
        imported = pasted(imported.text, {3: Choice("entry", corporal.key)})
    found = {"faction": imported.document.faction, "count": len(imported.document.entries), "cost": cost_of(imported)}
    assert found == {field: BLIND_ANSWERS[name][field] for field in found}, imported.notes


def purchases(document):
    force = reading_of(document.as_json()).sheet.force
    if hasattr(document, "tiles"):
        return [" ".join([one.tile, *sorted(filter(None, one.slots))]) for one in document.tiles]
    kits = ((man.member, man.kit) for man in force.fighters)
    return [" ".join([man.profile, *sorted([*kit.purchases, *kit.unknown_gear, *man.skills])]) for man, kit in kits]


@pytest.mark.parametrize(("name", "line"), PROSE.items())
def test_prose_is_noted_and_mended_by_a_tap(name, line):
    text = (WRITTEN / name).read_text("utf-8")
    assert line in {remark.line for remark in pasted(text).remarks}
    assert purchases(pasted(text, {line: Choice("entry")}).document) == ANSWERS[name]["entries"]


@pytest.mark.parametrize("name", [name for name in ANSWERS if name not in PROSE])
def test_lists_written_as_players_would(name):
    imported, answer = read((WRITTEN / name).read_bytes()), ANSWERS[name]
    assert (imported.document.faction, cost_of(imported)) == (answer["faction"], answer["cost"])
    assert len(imported.document.entries) == len(answer["entries"])
    if "name" in answer:
        assert imported.document.name.casefold() == HEADLINES.get(name, answer["name"]).casefold()
    if answer.get("names"):
        assert [man.name for man in imported.document.members if man.name] == answer["names"]
    if "budget" in answer:
        assert imported.document.budget == answer["budget"]
    assert any("but Muster counts" in note for note in imported.notes) == answer.get("wrong_sum", False), imported.notes
    assert purchases(imported.document) == answer["entries"]


@pytest.mark.parametrize("number", [105, 108, 109, 110, 112, 119, 120, 121, 123, 125, 126, 163])
def test_a_right_list_has_no_needless_note(number):
    assert doubts(read(next(WRITTEN.glob(f"{number}-*")).read_bytes())) == []


@pytest.mark.seeded
def test_accents_apart_from_their_letters_make_no_difference():
    for name in sample(ANSWERS, 15):
        text = (WRITTEN / name).read_text("utf-8")
        if (apart := unicodedata.normalize("NFD", text)) != text:
            found = unicodedata.normalize("NFC", pasted(apart).document.as_text())
            assert found == pasted(text).document.as_text(), name
