"""What a game offers for its rule pages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rules.catalogue import Described


class Topic(Enum):
    """The groups of a game's rule pages, in the order in which they are shown."""

    PLAYING = auto()
    FACTIONS = auto()
    REFERENCE = auto()
    LISTS = auto()


@dataclass(frozen=True)
class Entry:
    """Something on a rule page that the search finds, in the active language."""

    anchor: str
    name: str
    text: str = ""
    aliases: Sequence[str] = ()
    # How sure it is, where it is less than sure.
    doubt: str = ""

    @classmethod
    def of(cls, row: Described, prefix: str = "", doubt: str = "") -> "Entry":
        """Build the search entry for a catalogue row."""
        return cls(prefix + row.id, str(row.name), str(row.text), doubt=doubt)


@dataclass(frozen=True)
class Page:
    """A rule page. Its context is computed only when it is shown, and its entries when they are first searched."""

    slug: str
    title: str
    template: str
    context: Callable[[], Mapping[str, Any]] = dict
    entries: Callable[[], Iterable[Entry]] = tuple
    topic: Topic = Topic.REFERENCE
    # A silhouette, or a faction's emblem with its colour.
    picture: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Chart:
    """A table of figures that goes with a rule. Each row begins with its heading."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
