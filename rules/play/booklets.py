"""The words of the rule sets that have no lists, and so no catalogue: their summaries and their rulings."""

from dataclasses import dataclass
from functools import cache

from rules import fixtures
from rules.catalogue import Described, Ruling
from rules.common.text import Text


class Chapter(Described):
    """A mission or a module. Its `text` says in one line what it is about."""

    setup: Text
    rules: tuple[Text, ...]


@dataclass(frozen=True)
class Booklet:
    name: Text
    text: Text
    chapters: dict[str, Chapter]
    rulings: tuple[Ruling, ...]

    def rulings_about(self, *chapters: str) -> list[Ruling]:
        """List the rulings that touch any of these chapters."""
        return [ruling for ruling in self.rulings if set(chapters).intersection(ruling.about)]


@cache
def read_booklet(folder: str) -> Booklet:
    """Read a booklet from its folder of fixtures, once per process."""
    tables = fixtures.merge(map(fixtures.read, fixtures.list_files(folder)))
    rows = {table: list(map(fixtures.strip_row, some)) for table, some in tables.items()}
    cover = Described(**rows["cover"][0])
    chapters = {row["id"]: Chapter(**row) for row in rows["chapters"]}
    return Booklet(cover.name, cover.text, chapters, tuple(Ruling(**row) for row in rows["rulings"]))


def mission_cards() -> Booklet:
    """Return the booklet of the skirmish missions."""
    return read_booklet("missions")


def rally_modules() -> Booklet:
    """Return the booklet of the rally's modules."""
    return read_booklet("rally")
