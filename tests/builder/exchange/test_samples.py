"""Lists as people type and save them, with the right answers in tests/imports/expected.json."""

import json
from pathlib import Path

import pytest

from tests.builder.exchange.test_round_trips import read, reading_of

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
