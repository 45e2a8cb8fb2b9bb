"""Turns the readable files in fixtures/warband/ into the catalogue's flat rows."""

from functools import cache
from typing import Any

from rules import fixtures
from rules.fixtures import Rows
from rules.warband.catalogue import WarbandCatalogue

STATS = ("shoot", "fight", "strength", "grit", "attacks", "wounds", "pluck", "fame", "fortune")


def with_stats(profile: dict[str, Any]) -> dict[str, Any]:
    figures = [int(figure.rstrip("+")) for figure in profile["stats"].split()]
    return {key: value for key, value in profile.items() if key != "stats"} | dict(zip(STATS, figures, strict=False))


def faction_rows(file: Rows, common: Rows) -> Rows:
    factions = [faction["id"] for faction in file["factions"]]
    rows = {
        table: [
            row | {"faction": faction}
            for faction in factions
            for row in content
            if row.get("faction", faction) == faction
        ]
        for table, content in file.items()
    }
    rows["factions"] = file["factions"]
    rows["options"] = [option | {"factions": factions} for option in file.get("options", [])]
    rows["starters"] = [starter | {"id": starter["faction"]} for starter in rows["starters"]]
    # A faction's limit need only say how it differs from the common limit of the same code.
    usual = {limit["code"]: limit for limit in common["limits"]}
    rows["limits"] = [usual.get(limit["code"], {}) | limit for limit in rows.get("limits", [])]
    return rows


@cache
def read_fixtures() -> WarbandCatalogue:
    common = fixtures.merge([fixtures.read(path) for path in fixtures.files("warband")])
    factions = [faction_rows(fixtures.read(path), common) for path in fixtures.files("warband/factions")]
    rows = fixtures.merge([common, *factions])
    rows["profiles"] = [with_stats(profile) for profile in rows["profiles"]]
    return WarbandCatalogue.model_validate(rows)
