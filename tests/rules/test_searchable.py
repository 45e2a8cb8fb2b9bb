from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from builder.models import Roster
from rules.common.text import searchable
from tests.lists import kampfgruppe


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Cœur", "coeur"),
        ("ŒIL", "oeil"),
        ("L’Étang", "l'etang"),
        ("L´Étang", "l'etang"),
        ("Lætitia", "laetitia"),
        ("Straße", "strasse"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("T\N{NON-BREAKING HYPHEN}34", "t-34"),
        ("1942–43", "1942-43"),
        ("“Tex”", '"tex"'),
        ("1ᵉʳ\N{NO-BREAK SPACE}RCP", "1er rcp"),
        ("Ёлка", "елка"),
    ],
)
def test_a_text_is_searched_as_a_plain_keyboard_types_it(written, typed):
    assert searchable(written) == searchable(typed) == typed


def test_a_list_stored_with_its_ligatures_is_still_found(player):
    player.own(kampfgruppe())
    Roster.objects.update(words="cœur de l’etang")
    migration = import_module("builder.migrations.0015_plain_search_words")
    migration.fold_search_words(apps, SimpleNamespace(connection=connection))
    assert "Kampfgruppe Adler" in player.get("/", {"q": "Cœur l'étang"}).text
