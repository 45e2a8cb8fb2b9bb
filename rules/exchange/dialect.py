"""What a game must say for its lists to be written as words, and read back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic

from django.utils.translation import gettext as _

from rules.catalogue import Named
from rules.document import MAX_ENTRIES, NotAList, Part
from rules.edits import C, D
from rules.exchange.outline import Outline, Row, on_line
from rules.exchange.syntax import counted, split
from rules.exchange.words import Lexicon, labels
from rules.fixtures import Fixtures
from rules.text import Text


def names_of(rows: Iterable[Named]) -> dict[str, Text]:
    return {row.id: row.name for row in rows}


def rest_of(part: Part, *written: str) -> dict[str, Any]:
    """The fields that have no readable form, whatever they are: a new field needs no code here."""
    return part.model_dump(mode="json", exclude=set(written), exclude_defaults=True)


def role_of(text: str) -> tuple[str | None, str]:
    """Reads “leader”, “loader: Klein” and “loads for Weber”."""
    label, *value = split(text, "[:=]", 1)
    words = label.split(" ")
    for length in range(min(len(words), 2), 0, -1):
        if words[length - 1][:1].isalpha() and (role := labels("roles").one(" ".join(words[:length]))):
            return role, " ".join(words[length:] + value)
    return None, text


def goods_of(row: Row, lexicon: Lexicon) -> list[str]:
    """The row's gear or options, one word for each copy. A name is tried whole before it is split."""
    goods: list[str] = []
    for phrase in row.goods:
        parts = [phrase]
        if not lexicon.find(phrase) and not lexicon.find(counted(phrase)[1]):
            parts = [""]
            for word in split(phrase, " "):
                if word == "/" or labels("fillers").one(word) == "and":
                    parts.append("")
                else:
                    parts[-1] = f"{parts[-1]} {word}".strip()
        for part in filter(None, parts):
            count, word = (1, part) if lexicon.find(part) else counted(part)
            goods += [word] * count
            if len(goods) > MAX_ENTRIES:
                raise NotAList(on_line(row.line, _("That is more than a member or a tile can hold.")))
    return goods


def is_nothing(word: str) -> bool:
    return not word.strip("-–—_./ ") or labels("fillers").one(word) == "nothing"


class Dialect(ABC, Generic[D, C]):
    # The labels of a table's columns, before those that all games have.
    COLUMNS: ClassVar[tuple[str, ...]]
    # Profiles or tiles.
    kinds: Lexicon

    def __init__(self, catalogue: C, faction: str, fixtures: Fixtures[C]) -> None:
        self.catalogue, self.faction = catalogue, faction
        self.factions = Lexicon(names_of(catalogue.factions), aliases=fixtures.aliases("factions"))
        self.options = Lexicon(names_of(catalogue.options))
        self.checks = Lexicon(names_of(catalogue.checks))

    @abstractmethod
    def fields_own(self, row: Row) -> bool:
        """Whether the row names one of this faction's own profiles or tiles."""

    @abstractmethod
    def read_fact(self, word: str) -> dict[str, Any] | None:
        """The fields that a part of the title line sets, if it is one of this game's."""

    @abstractmethod
    def read(self, outline: Outline, content: dict[str, Any]) -> dict[str, Any]:
        """The whole list, given what its title says."""

    @abstractmethod
    def facts(self, document: D) -> tuple[list[str], set[str]]:
        """This game's parts of the title line, and the fields that they and the `preamble` stand for."""

    @abstractmethod
    def rows(self, document: D) -> list[Row]:
        """A row of words for each member or tile."""

    def preamble(self, document: D) -> list[str]:
        return []

    def head(self, row: Row) -> str:
        """A row's kind and name, as a line of text begins."""
        return row.kind
