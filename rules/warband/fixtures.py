"""Turns the readable files in fixtures/warband/ into the catalogue's flat rows."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from rules import fixtures
from rules.fixtures import BadFixtures, Fixtures, Reference, Rows, describe_fault
from rules.warband.catalogue import WarbandCatalogue

STATS = ("shoot", "fight", "strength", "grit", "attacks", "wounds", "pluck", "fame", "fortune")
STAT_LINE = re.compile(r"(?:[0-9]+\+? +){6}[0-9]+(?: +[0-9]+ +[0-9]+)?")
# What rulings may be about, besides rows.
TOPICS = ("weapons", "flee", "campaign", "odds")


def expand_stats(profile: dict[str, Any]) -> dict[str, Any]:
    """Replace a profile row's line of `stats` with one field for each stat."""
    if not STAT_LINE.fullmatch(line := str(fixtures.require_field("profiles", profile, "stats"))):
        raise BadFixtures(
            describe_fault("profiles", profile, "stats: give seven figures, as in 4+ 5+ 3 3 1 1 3, or nine.")
        )
    figures = [int(figure.rstrip("+")) for figure in line.split()]
    return {key: value for key, value in profile.items() if key != "stats"} | dict(zip(STATS, figures, strict=False))


def read_faction_file(path: Path, common: Rows) -> Rows:
    """Read one faction's file. A row belongs to each faction in the file, unless it names one of them."""
    file = fixtures.read(path)
    heads = fixtures.require_heading_rows(file, "factions", path)
    factions = [faction["id"] for faction in heads]
    rows: Rows = {"factions": heads, "options": [row | {"factions": factions} for row in file.get("options", [])]}
    for table, content in file.items():
        if table in rows:
            continue
        for row in content:
            if row.get("faction", factions[0]) not in factions:
                raise BadFixtures(
                    describe_fault(table, row, f"faction: {fixtures.describe_unknown(row['faction'], factions)}")
                )
        if table in WarbandCatalogue.model_fields and "faction" not in WarbandCatalogue.row_class(table).model_fields:
            # Its own items, rules, checks and rulings join the common ones.
            rows[table] = content
        else:
            rows[table] = [
                row | {"faction": one} for one in factions for row in content if row.get("faction", one) == one
            ]
    # One starter may go without an id, and takes its faction's.
    rows["starters"] = [{"id": starter["faction"]} | starter for starter in rows.get("starters", [])]
    for head in heads:
        if all(starter["faction"] != head["id"] for starter in rows["starters"]):
            raise BadFixtures(
                describe_fault("factions", head, "it has no row under `starters`, for the home page to offer.")
            )
    # A faction's limit need only say how it differs from the common limit of the same code.
    usual = {limit.get("code"): limit for limit in common["limits"]}
    rows["limits"] = [usual.get(limit.get("code"), {}) | limit for limit in rows.get("limits", [])]
    return rows


@cache
def read_rows() -> Rows:
    """Read all the warband fixtures into flat rows, once per process."""
    common = fixtures.merge(map(fixtures.read, fixtures.list_files("warband")))
    rows = fixtures.merge(
        [common, *(read_faction_file(path, common) for path in fixtures.list_files("warband/factions"))]
    )
    return rows | {"profiles": [expand_stats(profile) for profile in rows["profiles"]]}


def list_references(catalogue: WarbandCatalogue) -> Iterator[Reference]:
    """List the tags and ids that each field may name, where that is narrower than its table's relation."""
    goods = catalogue.goods_tags
    everyone = {profile.id for profile in catalogue.profiles}
    items = {item.id for item in catalogue.items}
    rules = {rule.id for rule in catalogue.rules}

    def profiles(*factions: str | None) -> set[str]:
        """Return the ids of these factions' profiles, or of all profiles if no faction is given."""
        return {row.id for row in catalogue.profiles if row.faction in (None, *factions)} if any(factions) else everyone

    def members(faction: str | None) -> frozenset[str]:
        """Return the tags that can pick out this faction's members."""
        return (catalogue.member_tags - everyone) | profiles(faction)

    for n, allowance in enumerate(catalogue.allowances):
        yield Reference("allowances", n, "who", allowance.who, members(allowance.faction))
        yield Reference("allowances", n, "unless", allowance.unless, members(allowance.faction))
        yield Reference("allowances", n, "what", allowance.what, goods)
        yield Reference("allowances", n, "but", allowance.but, goods)
        yield Reference("allowances", n, "needs_profile", [allowance.needs_profile], profiles(allowance.faction))
    for n, grant in enumerate(catalogue.grants):
        yield Reference("grants", n, "who", grant.who, members(grant.faction))
    for n, modifier in enumerate(catalogue.price_modifiers):
        yield Reference("price_modifiers", n, "who", modifier.who, members(modifier.faction))
        yield Reference("price_modifiers", n, "what", modifier.what, goods)
    for n, limit in enumerate(catalogue.limits):
        yield Reference("limits", n, "what", limit.what, goods if limit.counts == "gear" else members(limit.faction))
    for n, row in enumerate(catalogue.dice_modifiers):
        yield Reference("dice_modifiers", n, "who", row.who, members(None))
        yield Reference("dice_modifiers", n, "unless", row.unless, members(None))
        yield Reference("dice_modifiers", n, "weapons", row.weapons, goods)
    for n, item in enumerate(catalogue.items):
        yield Reference("items", n, "not_with", item.not_with, goods)
    for n, option in enumerate(catalogue.options):
        yield Reference("options", n, "bars", option.bars, profiles(*option.factions))
    topics = {*TOPICS, *catalogue.check_by_code, *catalogue.faction_ids, *everyone, *items}
    for n, ruling in enumerate(catalogue.rulings):
        yield Reference("rulings", n, "about", ruling.about, topics)
    for n, starter in enumerate(catalogue.starters):
        for member in starter.document.get("members", ()):
            yield Reference("starters", n, "profile", [member["profile"]], profiles(starter.faction))
            yield Reference("starters", n, "gear", set(member.get("gear", ())), items)
            yield Reference("starters", n, "skills", {*member.get("skills", ()), member.get("formation_skill")}, rules)


FIXTURES = Fixtures(read_rows, list_references)
