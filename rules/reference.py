"""How each game is played, in our own words, from fixtures/<game>/reference/.

It changes no verdict, so it stays out of the catalogue: an old list is played by today's explanations.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Literal

from rules import fixtures
from rules.catalogue import Described, Named, Row
from rules.fixtures import Rows, fault, unknown
from rules.text import Text

# It is in a text that we have; several sources agree; one says so; we inferred it; no source settles it.
Sureness = Literal["printed", "several", "one", "inferred", "unknown"]


class Section(Named):
    chapter: str
    # Where the play aid prints its rules' briefs.
    aid_column: Literal[1, 2] | None = None


class PlayRule(Described):
    """Its id is its anchor, on its chapter's page."""

    section: str
    sure: Sureness
    source: str
    # In a French source, the heading that it is under.
    heading: str = ""
    steps: tuple[Text, ...] = ()
    # One of the game's `charts`.
    chart: str = ""
    # Its words on the play aid.
    brief: Text | None = None
    # Rule pages, each as `page` or `page#anchor`.
    see: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    # What players may search for, beyond its own words.
    aliases: tuple[str, ...] = ()


class Manual(Row):
    sources: tuple[Named, ...] = ()
    # Each is a rule page, whose address is its id.
    chapters: tuple[Described, ...] = ()
    sections: tuple[Section, ...] = ()
    rules: tuple[PlayRule, ...] = ()

    def rules_in(self, section: Section) -> list[PlayRule]:
        return [rule for rule in self.rules if rule.section == section.id]

    def chapter_of(self, rule: PlayRule) -> str:
        return next(section.chapter for section in self.sections if section.id == rule.section)

    def sections_in(self, chapter: Described) -> list[Section]:
        return [section for section in self.sections if section.chapter == chapter.id]


@cache
def manual_rows(slug: str) -> Rows:
    return fixtures.merge(map(fixtures.read, fixtures.files(f"{slug}/reference")))


@cache
def manual(slug: str) -> Manual:
    """Raises `BadFixtures`."""
    return fixtures.validated(manual_rows(slug), Manual, without=(fixtures.PLACE,))


def manual_faults(slug: str, rulings: Collection[str], charts: Collection[str]) -> Iterator[str]:
    book, rows = manual(slug), manual_rows(slug)
    for table, field, known in (
        ("sections", "chapter", [row.id for row in book.chapters]),
        ("rules", "section", [row.id for row in book.sections]),
        ("rules", "source", [row.id for row in book.sources]),
        ("rules", "rulings", rulings),
        ("rules", "chart", charts),
    ):
        for row in rows.get(table, ()):
            words = row.get(field, [])
            for word in words if isinstance(words, list) else [words]:
                if word not in known:
                    yield fault(table, row, f"{field}: {unknown(word, known)}")
