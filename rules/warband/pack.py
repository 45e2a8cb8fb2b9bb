"""A pack of warband profiles and weapons, and what it does to a catalogue."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from rules.common.text import Text
from rules.document import Id, Ids, Name, Pack, Part, Points, Small, Some
from rules.packs import read_changes
from rules.warband.campaign.tables import Tables
from rules.warband.catalogue import Allowance, Item, Profile, WarbandCatalogue, WoundRow, WoundScores
from rules.warband.fixtures import STATS

Figure = Annotated[Id, Field(max_length=12)]
INCHES = re.compile(r"""(?<=[0-9½])(?:\s*(?:["”“″'’′]|(?:inch(?:es)?|ins?|pouces?|po|ps?)\b\.?))+""", re.IGNORECASE)
STRENGTH = re.compile(r"^(?:strength|str|s|force|for|f)[\s.:]*(?=[-+]?[0-9])", re.IGNORECASE)


def strip_inches(typed: str) -> str:
    """Remove the unit from a typed range. It is added wherever the range is printed."""
    return INCHES.sub("", typed).strip()


def strip_strength_label(typed: str) -> str:
    """Remove a label such as "S" or "Force" from a typed Strength."""
    return STRENGTH.sub("", typed.strip())


class ProfileRow(Part):
    """A new or corrected profile. Its id is `<faction>/<profile>`, or `/<profile>` if every faction has it."""

    id: Id
    name: Name | None = None
    rank: Id | None = None
    price: Points | None = None
    shoot: Small | None = None
    fight: Small | None = None
    strength: Small | None = None
    grit: Small | None = None
    attacks: Small | None = None
    wounds: Small | None = None
    pluck: Small | None = None
    fame: Small | None = None
    fortune: Small | None = None
    buys: Ids | None = None
    # For a new profile, this replaces the faction in its id.
    faction: Id | None = None
    cleared: Some[Literal["fame", "fortune"]] = ()


class WeaponRow(Part):
    """A new or corrected weapon. A new one needs a name, and is open to heroes and soldiers."""

    id: Id
    name: Name | None = None
    kind: Literal["individual", "handgun", "melee", "thrown", "heavy", "single-use"] | None = None
    price: Points | None = None
    move: Literal["", "none", "half", "all"] | None = None
    range: Figure | None = None
    strength: Figure | None = None
    shots: Figure | None = None
    crewed: StrictBool | None = None
    # This names the only faction that may buy a new weapon. Heavy weapons are open to all.
    faction: Id | None = None


class ChartRow(Part):
    """A row of the wound chart. Its id is the Strength."""

    id: Literal["1", "2", "3", "4", "5", "6", "7"]
    scores: WoundScores


class WarbandPack(Pack):
    profiles: Some[ProfileRow] = ()
    weapons: Some[WeaponRow] = ()
    wound_chart: Some[ChartRow] = ()
    campaign_tables: Some[Tables] = ()

    @property
    def is_house_rule(self) -> bool:
        """Whether the pack can change a cost or a verdict. A wound chart and campaign tables alone cannot."""
        return not (self.wound_chart or self.campaign_tables) or bool(self.profiles or self.weapons)


def pack_id_of(profile: Profile) -> str:
    """Return the id under which a pack's row corrects this profile."""
    return f"{profile.faction or ''}/{profile.id}"


def build_profile(row: ProfileRow, old: Profile | None, base: WarbandCatalogue) -> Profile | None:
    """Build the profile that a pack's row adds or corrects. Return None for a new one with no name."""
    faction, _slash, name = row.id.rpartition("/")
    blank = {"id": name, "faction": row.faction or faction or None, "rank": "soldier", "price": 0}
    fields = dict(old) if old else blank | dict.fromkeys(STATS[:-2], 1)
    fields |= read_changes(row, "price", "buys", *STATS)
    fields |= {"name": Text.same(row.name)} if row.name else {}
    fields |= {"rank": row.rank} if any(rank.id == row.rank for rank in base.ranks) else {}
    return Profile.model_validate(fields) if "name" in fields else None


def build_weapon(row: WeaponRow, old: Item | None, base: WarbandCatalogue) -> Item | None:
    """Build the weapon that a pack's row adds or corrects. Return None for a new one with no name."""
    if old is None and not row.name:
        return None
    fields: dict[str, Any] = old.model_dump() if old else {"id": row.id, "kind": "individual", "price": 0}
    if old is None or row.kind not in (None, old.kind):
        # It takes after the first weapon of its kind in what the form does not ask: upkeep, uses, close combat.
        model = next(item for item in base.items if item.kind == (row.kind or "individual"))
        fields |= {name: getattr(model, name) for name in ("kind", "tags", "melee")}
        fields["uses"] = min(model.uses, 1)
        fields["upkeep"] = model.upkeep if model.kind == "heavy" else 0
    fields |= read_changes(row, "price", "move", "range", "strength", "shots")
    fields |= {
        "range": strip_inches(fields.get("range", "")),
        "strength": strip_strength_label(fields.get("strength", "")),
    }
    if row.name:
        fields |= {"name": Text.same(row.name), "in_text": Text(en=row.name, fr=f"l’arme « {row.name} »")}
    item = Item.model_validate(fields)
    if row.crewed is None:
        return item
    plain = {name: tuple(tag for tag in getattr(item, name) if tag != "crewed") for name in ("tags", "rules")}
    added = ("crewed",) if row.crewed else ()
    return Item.model_validate(fields | {name: tags + added for name, tags in plain.items()})


def apply_pack(base: WarbandCatalogue, pack: WarbandPack) -> WarbandCatalogue:
    """Return the catalogue with a pack's profiles, weapons and wound chart added or corrected."""
    profiles = {pack_id_of(row): row for row in base.profiles}
    items = {row.id: row for row in base.items}
    allowances = list(base.allowances)
    for row in pack.profiles:
        if profile := build_profile(row, profiles.get(row.id), base):
            profiles[row.id] = profile
    for weapon in pack.weapons:
        # An id that is also a skill's would be mistaken for it.
        taken = any(rule.id == weapon.id for rule in base.rules)
        if not taken and (item := build_weapon(weapon, items.get(weapon.id), base)):
            if weapon.id not in items and item.kind != "heavy":
                allowances.append(Allowance(faction=weapon.faction or None, who=("hero", "soldier"), what=(item.id,)))
            items[item.id] = item
    chart = {row.id: row for row in base.wound_chart}
    chart |= {row.id: WoundRow(id=row.id, scores=row.scores) for row in pack.wound_chart}
    # A name that a pack gives holds for every faction.
    renamed = {weapon.id for weapon in pack.weapons if weapon.name}
    return base.with_rows(
        item_names=[row for row in base.item_names if row.item not in renamed],
        profiles=profiles.values(),
        items=items.values(),
        allowances=allowances,
        wound_chart=chart.values(),
    )
