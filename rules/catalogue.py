"""What every game's catalogue has: immutable rows, a content hash, and the texts of its checks and rulings."""

import hashlib
import json
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Literal, Self, get_args

from django.utils.functional import cached_property
from pydantic import BaseModel, ConfigDict

from rules.common.text import Text, unnamed

CheckSeverity = Literal["error", "warning"]


class CatalogueRow(BaseModel):
    """One row of a catalogue table. The table's model says what each field means."""

    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(cached_property,))


class Identified(CatalogueRow):
    id: str


class Named(Identified):
    name: Text


class Described(Named):
    text: Text


class AnyFaction(Described):
    colour: str = "olive"
    emblem: str = "shield"

    @property
    def untitled(self) -> Text:
        """The title of its lists that have no name."""
        return self.name


class Check(Described):
    """A finding code, and the rule behind it."""

    severity: CheckSeverity = "error"
    waivable: bool = True


class Ruling(Described):
    """Our reading where the sources are silent or unreadable. `about` names the checks and pieces that it touches."""

    about: tuple[str, ...] = ()


class Starter(Described):
    """A ready-made list that the home page offers."""

    faction: str
    document: dict[str, Any]

    @property
    def suits_any_game(self) -> bool:
        """Whether it is offered to whoever starts a list. One that is made for a scenario is not."""
        return True

    def content(self) -> dict[str, Any]:
        """Return the fields of a new list made from this starter, in the active language."""
        return {"name": str(self.name), "faction": self.faction, **self.document}


class Catalogue(CatalogueRow):
    """A game's rules as immutable rows. Each field is one table."""

    # Each function takes a snapshot's JSON from one version to the next, in place. Append one when a field is renamed,
    # removed or added with no default, and never change those that are there.
    UPGRADES: ClassVar[tuple[Callable[[dict[str, Any]], None], ...]] = ()

    factions: tuple[AnyFaction, ...]
    options: tuple[Described, ...]
    checks: tuple[Check, ...]
    rulings: tuple[Ruling, ...]
    starters: tuple[Starter, ...]

    @classmethod
    def version(cls) -> int:
        """Return the version of the snapshots that today's code writes."""
        return 1 + len(cls.UPGRADES)

    @classmethod
    def row_class(cls, table: str) -> type[CatalogueRow]:
        """Return the class of one table's rows."""
        row: type[CatalogueRow] = get_args(cls.model_fields[table].annotation)[0]
        return row

    @classmethod
    def from_snapshot(cls, text: str, version: int) -> Self:
        """Read a catalogue from a snapshot's JSON, upgrading it if it is of an older version."""
        content = json.loads(text)
        for upgrade in cls.UPGRADES[version - 1 :]:
            upgrade(content)
        return cls.model_validate(content)

    @cached_property
    def digest(self) -> str:
        """A hash of the whole catalogue, by which revisions name their snapshot."""
        # Sorted, since PostgreSQL gives a JSON column's keys back in an order of its own.
        return hashlib.sha256(json.dumps(self.model_dump(mode="json"), sort_keys=True).encode()).hexdigest()

    @cached_property
    def size(self) -> int:
        """The length of its JSON, for caches. It is capped so that any catalogue fits in them."""
        return min(len(self.model_dump_json()), 1_600_000)

    @cached_property
    def check_by_code(self) -> dict[str, Check]:
        return {check.id: check for check in self.checks}

    @cached_property
    def faction_ids(self) -> frozenset[str]:
        return frozenset(faction.id for faction in self.factions)

    def with_rows(self, **tables: Iterable[CatalogueRow]) -> Self:
        """Return a copy in which the named tables hold other rows."""
        rows = {name: getattr(self, name) for name in type(self).model_fields}
        return type(self)(**(rows | {name: tuple(changed) for name, changed in tables.items()}))

    def faction_name(self, faction: str) -> str:
        """Return a faction's name in the active language, even if the catalogue no longer has it."""
        return str(next((row.name for row in self.factions if row.id == faction), None) or unnamed(faction))

    def rulings_about(self, subject: str) -> list[Ruling]:
        """List the rulings that touch a check, a piece or a topic."""
        return [ruling for ruling in self.rulings if subject in ruling.about]

    # A catalogue is part of many cache keys, where comparing every row would cost more than the cache saves.
    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.digest == other.digest
