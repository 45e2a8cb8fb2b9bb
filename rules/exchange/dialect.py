"""What a game must say for its lists to be written as words, and read back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic

from django.utils.functional import cached_property

from rules.catalogue import Named
from rules.common.text import Text
from rules.document import Part
from rules.edits import C, D
from rules.exchange.outline import Outline, Row
from rules.exchange.syntax import is_quoted, split
from rules.exchange.vocabulary import Vocabulary
from rules.exchange.words import Lexicon, key, labels
from rules.fixtures import Fixtures

LONGEST_PROFILE = 8


def names_of(rows: Iterable[Named]) -> dict[str, Text]:
    return {row.id: row.name for row in rows}


def rest_of(part: Part, *written: str) -> dict[str, Any]:
    """The fields that have no readable form, whatever they are. Photos and paint stay with their owner."""
    return part.model_dump(mode="json", exclude={*written, "photo", "banner", "painted"}, exclude_defaults=True)


def role_of(text: str) -> tuple[str | None, str]:
    """Reads “leader”, “loader: Klein” and “loads for Weber”."""
    label, *value = split(text, "[:=]", 1)
    words = label.split(" ")
    for length in range(min(len(words), 3), 0, -1):
        if words[length - 1][:1].isalpha() and (role := labels("roles").one(" ".join(words[:length]))):
            return role, " ".join(words[length:] + value)
    return None, text


def is_nothing(word: str) -> bool:
    return not word.strip("-–—_./ ") or labels("senses").one(word) == "nothing"


class Dialect(ABC, Generic[D, C]):
    # The labels of a table's columns, before those that all games have.
    COLUMNS: ClassVar[tuple[str, ...]]
    # Whether its entries have names of their own.
    NAMED: ClassVar[bool]
    # The fields that are too much for words, and that a text leaves to its link.
    LINKED: ClassVar[tuple[str, ...]] = ("packs",)
    # Profiles or tiles, and gear or options.
    kinds: Lexicon
    goods: Lexicon

    def __init__(self, catalogue: C, faction: str, fixtures: Fixtures[C]) -> None:
        self.catalogue, self.faction = catalogue, faction
        self.factions = Lexicon(names_of(catalogue.factions), aliases=fixtures.aliases("factions"))
        self.options = Lexicon(names_of(catalogue.options), aliases=fixtures.aliases("options"))
        self.checks = Lexicon(names_of(catalogue.checks))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.kinds, self.goods, self.factions)

    @cached_property
    def terms(self) -> Lexicon:
        terms = Lexicon(self.kinds.names, self.goods.names)
        terms.foreign = self.kinds.foreign | self.goods.foreign
        terms.bringers = self.goods.bringers
        return terms

    @property
    def lexicons(self) -> list[Lexicon]:
        """All that names the ids in a list's details."""
        return [self.kinds, self.goods, self.factions]

    def renumbered(self, document: D) -> D:
        """Return the list with the ids that reading its words would give, where other fields refer to them."""
        return document

    @abstractmethod
    def is_own(self, word: str) -> bool:
        """Whether the word names one of this faction's own profiles or tiles."""

    @abstractmethod
    def price(self, kind: str) -> int:
        """Of a bare profile or tile, by its id. What is unknown costs nothing."""

    @abstractmethod
    def price_of(self, kind: str, good: str, copies: int) -> int:
        """What one entry pays for so many copies. With no `kind`, the usual price."""

    def split_head(self, head: str) -> tuple[str, str] | None:
        """Split a profile from the name after it, as Muster writes them. The longest profile wins."""
        words = split(head, " ")
        for length in range(min(len(words), LONGEST_PROFILE), 0, -1):
            kind = words[:length]
            whole = length == 1 or all(key(word) and not is_quoted(word.lstrip("@")) for word in kind)
            if whole and (self.kinds.find(" ".join(kind)) or is_quoted(kind[0])):
                return " ".join(kind), " ".join(words[length:])
        return None

    def goods_for(self, kind: str) -> Lexicon:
        return self.goods

    def suits(self, kind: str, good: str) -> bool:
        """Whether this could be what a word of several meanings stands for."""
        return True

    def misfits(self, kind: str, goods: Iterable[str]) -> list[str]:
        """Return those of these options that a tile has no slot left for."""
        return []

    def meanings(self, kind: str, word: str) -> list[list[str]]:
        """Return all that a word could mean on this profile or tile, the likeliest first."""
        tiers = self.goods_for(kind).find_all(word)
        suiting = [[found for found in tier if self.suits(kind, found)] for tier in tiers]
        return list(filter(None, suiting)) or tiers[:1]

    def own_instead(self, kind: str, good: str) -> list[str] | None:
        """For another army's option, the names of those that this tile could take in its place. Otherwise None."""
        return None

    def contents(self, kind: str) -> set[str]:
        """The keys of the names of what a tile or a profile brings, which a player may repeat beside it."""
        return set()

    def stacks(self, good: str) -> bool:
        """Whether one entry may well have several."""
        return False

    def is_main(self, good: str) -> bool:
        """Whether an entry is known by it, and has no other of the sort."""
        return False

    def needs_goods(self, kind: str) -> bool:
        """Whether nobody would field it bare."""
        return False

    def excludes(self, good: str, other: str) -> bool:
        return False

    def is_special(self, kind: str) -> bool:
        """Whether a list seldom has two of this profile, tile or gear."""
        return False

    def is_plural(self, word: str) -> bool:
        """Whether the word names several members."""
        return False

    def markers(self, good: str) -> int:
        """How many markers one copy of an option brings."""
        return 0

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


AnyDialect = Dialect[Any, Any]
