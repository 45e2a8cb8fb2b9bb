"""One search over every rule page, in both languages at once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from builder.site.pages import pages_of
from rules.common.text import searchable
from rules.games import GAMES
from rules.play.booklets import mission_cards, rally_modules
from rules.store import catalogue_version
from rules.ui.pages import Entry

MOST_CHARACTERS = 100
MOST_WORDS = 8
MOST_RESULTS = 30
# Letters and digits part, so that T34 is T-34.
WORD = re.compile(r"[^\W\d_]+|\d+")
PLURAL = re.compile(r"(?<=\w{3})[sx]$")
NUMERALS = {"ii": "2", "iii": "3"}
SMALL_WORDS = frozenset(("a", "an", "the", "of", "to", "d", "de", "des", "du", "l", "la", "le", "les", "un", "une"))


@dataclass(frozen=True)
class SearchResult:
    address: str
    place: str
    entry: Entry


@dataclass(frozen=True)
class Indexed:
    """One thing that the search can find. Its words are in both languages, each after a space."""

    by_language: dict[str, SearchResult]
    names: tuple[str, ...]
    aliases: tuple[str, ...]
    everything: str

    def rank(self, words: list[str]) -> tuple[int, int] | None:
        """Return how well it matches, lowest first: the very name, a name that begins with the words, one that has
        them, then the text.
        """
        phrase, sought = "".join(f" {word}" for word in words), [f" {word}" for word in words]
        if not all(word in self.everything for word in sought):
            return None
        tests = (
            lambda name: name == phrase,
            lambda name: all(f"{word} " in f"{name} " for word in sought),
            lambda name: all(word in name for word in sought),
        )
        for level, test in enumerate(tests):
            for lesser, names in enumerate((self.names, self.aliases)):
                if fitting := list(filter(test, names)):
                    return 2 * level + lesser, min(map(len, fitting))
        named = sum(any(word in name for name in self.names) for word in sought)
        return 2 * len(tests) + (phrase not in self.everything), -named


@dataclass(frozen=True)
class Found:
    results: list[SearchResult]
    count: int
    # Nothing had the words as typed, and these have the nearest ones.
    guessed: bool = False


def words_of(text: str) -> list[str]:
    words = WORD.findall(searchable(text))
    telling = [word for word in words if word not in SMALL_WORDS] or words
    return [NUMERALS.get(word) or PLURAL.sub("", word) for word in telling]


def spaced(text: str) -> str:
    return "".join(f" {word}" for word in words_of(text))


def all_results() -> Iterator[SearchResult]:
    for game in GAMES.values():
        for page in pages_of(game):
            address = reverse("rule-page", args=[game.slug, page.slug])
            entries = list(page.entries())
            if all(entry.anchor for entry in entries):
                entries.insert(0, Entry("", page.title))
            for entry in entries:
                if entry.anchor:
                    yield SearchResult(f"{address}#{entry.anchor}", f"{game.name} · {page.title}", entry)
                else:
                    yield SearchResult(address, str(game.name), entry)
    for name, booklet in (("missions", mission_cards()), ("rally", rally_modules())):
        for chapter in booklet.chapters.values():
            entry = Entry("", str(chapter.name), " ".join(map(str, (chapter.text, chapter.setup, *chapter.rules))))
            yield SearchResult(f"{reverse(name)}#chapter-{chapter.id}", f"{_('Games')} · {booklet.name}", entry)


@lru_cache(1)
def index(version: str) -> list[Indexed]:
    by_address: dict[str, dict[str, SearchResult]] = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            for result in all_results():
                by_address.setdefault(result.address, {})[language] = result
    indexed = []
    for results in by_address.values():
        names = tuple({spaced(result.entry.name) for result in results.values()})
        aliases = tuple({spaced(alias) for result in results.values() for alias in result.entry.aliases})
        rest = (spaced(f"{result.entry.text} {result.place}") for result in results.values())
        indexed.append(Indexed(results, names, aliases, "".join((*names, *aliases, *rest))))
    return indexed


@lru_cache(1)
def vocabulary(version: str) -> list[str]:
    return sorted({word for one in index(version) for name in (*one.names, *one.aliases) for word in name.split()})


def matching(words: list[str], version: str) -> list[SearchResult]:
    ranked = [(rank, one) for one in index(version) if (rank := one.rank(words)) is not None]
    return [one.by_language[get_language()] for _rank, one in sorted(ranked, key=lambda pair: pair[0])]


def search(typed: str) -> Found:
    words, version = words_of(typed[:MOST_CHARACTERS])[:MOST_WORDS], catalogue_version()
    if not words:
        return Found([], 0)
    if results := matching(words, version):
        return Found(results[:MOST_RESULTS], len(results))
    nearest = [next(iter(get_close_matches(word, vocabulary(version), 1, 0.8)), word) for word in words]
    results = matching(nearest, version)
    return Found(results[:MOST_RESULTS], len(results), guessed=True)


def titles() -> dict[str, str]:
    """By address, the name of all that the search finds."""
    results = (one.by_language[get_language()] for one in index(catalogue_version()))
    return {result.address: result.entry.name for result in results}
