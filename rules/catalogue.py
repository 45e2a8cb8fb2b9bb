"""What every game's catalogue has: immutable rows, a content hash, and the texts of its checks and rulings."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from rules.text import Text


class Row(BaseModel):
    """One row of a catalogue table. Its fields have the names of the table's columns."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Row):
    id: str
    name: Text


class Described(Named):
    text: Text


class Check(Described):
    """A finding code, and the rule behind it."""

    severity: Literal["error", "warning"] = "error"
    waivable: bool = True


class Ruling(Described):
    """Our reading where the sources are silent or unreadable. `about` names the checks and pieces that it touches."""

    about: tuple[str, ...] = ()


class Starter(Described):
    faction: str
    document: dict[str, Any]

    def content(self) -> dict[str, Any]:
        """The new list's fields, in the active language."""
        return {"name": str(self.name), "faction": self.faction, **self.document}


class Catalogue(Row):
    factions: tuple[Described, ...]
    options: tuple[Described, ...]
    checks: tuple[Check, ...]
    rulings: tuple[Ruling, ...]
    starters: tuple[Starter, ...]

    @cached_property
    def digest(self) -> str:
        # Sorted, since PostgreSQL gives a JSON column's keys back in an order of its own.
        return hashlib.sha256(json.dumps(self.model_dump(mode="json"), sort_keys=True).encode()).hexdigest()

    @cached_property
    def check_by_code(self) -> dict[str, Check]:
        return {check.id: check for check in self.checks}

    def with_rows(self, **tables: Iterable[Row]) -> Self:
        rows = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**(rows | {name: tuple(changed) for name, changed in tables.items()}))

    def faction_name(self, faction: str) -> str:
        return next((str(row.name) for row in self.factions if row.id == faction), faction)

    def rulings_about(self, subject: str) -> list[Ruling]:
        return [ruling for ruling in self.rulings if subject in ruling.about]

    # A catalogue is part of many cache keys, where comparing every row would cost more than the cache saves.
    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.digest == other.digest
