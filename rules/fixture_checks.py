"""Cross-checks the fixtures, so that a mistyped id is named when Muster starts, and not met by a player."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.core import checks

from rules.catalogue import Catalogue
from rules.document import FORMAT, NotAList
from rules.fixtures import BadFixtures, Reference, Rows, fault, unknown
from rules.game import AnyGame
from rules.games import GAMES, typed
from rules.reference import manual, manual_faults, manual_rows


def as_words(value: Any) -> list[Any]:
    return list(value) if isinstance(value, tuple) else [value]


def model_references(game: AnyGame, catalogue: Catalogue) -> Iterator[Reference]:
    """What the tables' own relations and choices demand."""
    names = {model: table for table, model in game.tables.items()}
    for table in type(catalogue).model_fields:
        model = game.tables[table]
        ids = {field: {row.id for row in getattr(catalogue, names[to])} for field, to in model.relations().items()}
        for field, known in (ids | model.choices()).items():
            for position, row in enumerate(getattr(catalogue, table)):
                yield Reference(table, position, field, as_words(getattr(row, field)), known)
    for position, starter in enumerate(catalogue.starters):
        yield Reference(
            "starters", position, "options", starter.document.get("options", ()), [o.id for o in catalogue.options]
        )


def unknown_words(game: AnyGame, catalogue: Catalogue, rows: Rows) -> Iterator[str]:
    # The game's own references come first, as they are the narrower.
    reported = set()
    for table, position, field, words, known in (
        *game.fixtures.references(catalogue),
        *model_references(game, catalogue),
    ):
        for word in words:
            if word and word not in known and (table, position, field, word) not in reported:
                reported.add((table, position, field, word))
                yield fault(table, rows[table][position], f"{field}: {unknown(word, known)}")


def repeated_ids(rows: Rows) -> Iterator[str]:
    # Tiles and options are looked up together.
    pieces = [*rows.get("tiles", ()), *rows.get("tile_options", ())]
    for table, some in (rows | {"tiles": pieces, "tile_options": []}).items():
        # A profile's id need only be unique within its faction.
        keys = [(row.get("id"), row.get("faction") if table == "profiles" else None) for row in some]
        counts = Counter(keys)
        yield from (
            fault(table, row, "this id is used twice.")
            for row, key in zip(some, keys, strict=True)
            if key[0] and counts[key] > 1
        )


def unreadable_starters(game: AnyGame, catalogue: Catalogue, rows: Rows) -> Iterator[str]:
    for starter, row in zip(catalogue.starters, rows["starters"], strict=True):
        try:
            typed({"format": FORMAT, "game": game.id, **starter.content()})
        except NotAList as error:
            yield fault("starters", row, f"document: {error}")


def unmatched_rules(game: AnyGame, catalogue: Catalogue, rows: Rows) -> Iterator[str]:
    """Every validator needs a row, and every row a validator or a limit."""
    declared = {code: rule.validator.__name__ for rule in game.rulebook.rules for code in rule.codes}
    for code, validator in declared.items():
        if code not in catalogue.check_by_code:
            cause = unknown(code, catalogue.check_by_code)
            yield f"fixtures/{game.slug}/checks.yaml: the validator `{validator}` needs a row: {cause}"
    applied = {*declared, *(limit["code"] for limit in rows.get("limits", ()))}
    for row in rows["checks"]:
        if row["id"] not in applied:
            yield fault("checks", row, f"no validator or limit applies it: {unknown(row['id'], applied)}")


def shortages_as_errors(game: AnyGame, catalogue: Catalogue, rows: Rows) -> Iterator[str]:
    """What a player owns is hidden from others, so it must never decide whether his list is legal."""
    for check, row in zip(catalogue.checks, rows["checks"], strict=True):
        if check.id in game.shortages and check.severity != "warning":
            yield fault("checks", row, "severity: this must be a warning, since only a list’s editors see it.")


def faults(game: AnyGame) -> list[str]:
    try:
        rows, catalogue = game.fixtures.rows(), game.read_fixtures()
        manual(game.slug)
    except BadFixtures as error:
        return list(error.faults)
    # A starter's ids are looked up only once it is known to be a list.
    ids = list(unreadable_starters(game, catalogue, rows)) or unknown_words(game, catalogue, rows)
    in_manual = [
        *repeated_ids(manual_rows(game.slug)),
        *manual_faults(game.slug, [ruling.id for ruling in catalogue.rulings], game.charts),
    ]
    in_checks = [*unmatched_rules(game, catalogue, rows), *shortages_as_errors(game, catalogue, rows)]
    return list(dict.fromkeys([*repeated_ids(rows), *ids, *in_checks, *in_manual]))


def check_fixtures(**_: Any) -> list[checks.CheckMessage]:
    return [checks.Error(message, id="rules.E001") for game in GAMES.values() for message in faults(game)]
