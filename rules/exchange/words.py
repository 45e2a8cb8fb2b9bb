"""From the words that players type to ids, and back."""

import difflib
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules import fixtures
from rules.common.text import Text, searchable
from rules.exchange.syntax import MONEY, PLAIN, compact, counted, is_quoted, quoted, unquoted

LONGEST_WORD = 250
# So many that are like nothing known are talk, and get no far-fetched match.
SEVERAL_WORDS = 4
# A name such as "Support Group (Volga)", which needs no quotes among goods.
QUALIFIED = re.compile(rf"{PLAIN.pattern} \([\w -]+\)")
# "Tex" and "Max" are no plurals, though "aux" is.
PLURAL = re.compile(r"..+s|...+x|.[^aeio]x")


@lru_cache(8192)
def stemmed(text: str) -> str:
    words = re.findall(r"[^\W_]+", searchable(text).replace("&", " and "))
    return "".join(word[:-1] if PLURAL.fullmatch(word) else word for word in words)


def key(text: str) -> str:
    """What is left of a word without its case, accents, punctuation and plural."""
    return stemmed(text[:LONGEST_WORD])


def model_of(unit: str) -> str:
    """Return the key of a unit's first two words, which is the same for "Panzer IV" and "Panzer IV Ausf. F"."""
    return key(" ".join(unit.split()[:2]))


@cache
def label_rows() -> dict[str, Any]:
    return fixtures.read(settings.FIXTURES_DIR / "labels.yaml")


def literal(word: str) -> str | None:
    """The id in a word of the form `@"id"`, or None for any other word."""
    return unquoted(word[1:]) if word.startswith("@") and is_quoted(word[1:]) else None


class Lexicon:
    """Ids by name. Each group of names is searched before the next, and within a group names before aliases."""

    def __init__(self, *groups: Mapping[str, Text], aliases: Mapping[str, Iterable[str]] | None = None) -> None:
        self.names = {found: name for group in reversed(groups) for found, name in group.items()}
        # What to offer for a word that is like none of them.
        self.usual: list[str] = []
        # What the player may pick from in place of an unknown word, where they are few enough to list.
        self.own: list[str] = []
        # Another army's, which are offered last.
        self.foreign: set[str] = set()
        # By a unit's model, the names of the pieces that bring it.
        self.bringers: dict[str, list[str]] = {}
        self.tiers: list[dict[str, list[str]]] = []
        for group in groups:
            self.add({found: (name.en, name.fr) for found, name in group.items()})
            self.add(
                {
                    found: (found, name.en.partition(" (")[0], *(aliases or {}).get(found, ()))
                    for found, name in group.items()
                }
            )

    def add(self, spellings: Mapping[str, Iterable[str]]) -> None:
        tier: dict[str, list[str]] = {}
        for found, words in spellings.items():
            for word in dict.fromkeys(filter(None, map(key, words))):
                tier.setdefault(word, []).append(found)
        self.tiers.append(tier)

    def find(self, word: str) -> list[str]:
        if (exact := literal(word)) is not None:
            return [exact]
        wanted = key(unquoted(word))
        return next((tier[wanted] for tier in self.tiers if wanted in tier), [])

    def find_own(self, word: str) -> list[str]:
        return [found for found in self.find(word) if found not in self.foreign]

    def one(self, word: str) -> str | None:
        found = self.find(word)
        return found[0] if len(found) == 1 else None

    def name(self, found: str) -> str:
        return str(self.names.get(found, found))

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        return {spelling: found for tier in reversed(self.tiers) for spelling, found in tier.items()}

    def nearest(self, word: str) -> list[str]:
        if bringers := self.bringers.get(model_of(word)):
            return list(dict.fromkeys(bringers))[:3]
        known, wanted = self.spellings, key(word)[:40]
        close = difflib.get_close_matches(wanted, known, n=5, cutoff=0.61)
        close += [spelling for spelling in known if len(wanted) > 3 and wanted in spelling]
        close = [spelling for spelling in close if not (self.own and self.foreign.issuperset(known[spelling]))]
        if self.usual and (not close or labels("senses").one(word) in ("heading", "men")):
            return [self.name(found) for found in self.usual[:3]]
        if not close and len(word.split()) < SEVERAL_WORDS:
            own = [spelling for spelling, ids in known.items() if not self.foreign.issuperset(ids)]
            close = difflib.get_close_matches(wanted, own, n=3, cutoff=0.3)
        ids = sorted((found for spelling in close for found in known[spelling]), key=self.foreign.__contains__)
        return list(dict.fromkeys(map(self.name, ids)))[:3]

    def resembles(self, word: str) -> bool:
        return bool(difflib.get_close_matches(key(word)[:40], self.spellings, n=1, cutoff=0.75))

    def find_all(self, word: str) -> list[list[str]]:
        """All that a word could mean, the likeliest first."""
        wanted = key(unquoted(word))
        return [self.find(word)] if literal(word) else [tier[wanted] for tier in self.tiers if wanted in tier]

    def matches(self, word: str, choices: Iterable[str] = ()) -> list[str]:
        """The names that could be meant by a word that is ambiguous or unknown. Any of the ids in `choices` could."""
        known = [self.name(found) for found in self.find_own(word) if found in self.names]
        return known or list(dict.fromkeys([*self.nearest(word), *map(self.name, [*choices, *self.own])]))

    def spelling(self, found: str, *, brackets: bool = False, starts_line: bool = False) -> str:
        """The most readable word that reads back as this id."""
        if found in self.names:
            for word in (self.name(found), found):
                if self.find(word) == [found]:
                    if brackets and (QUALIFIED.fullmatch(word) or PLAIN.fullmatch(word)):
                        return word
                    # A house piece may be named like a quantity or a line's label.
                    misleads = counted(word)[1] != word or (starts_line and labels("lines").find(word))
                    return compact(word) if misleads else quoted(word.replace(" / ", "/"))
        # An unknown id is read as it stands, unless it would pass for a known word.
        word = compact(found)
        is_taken = self.find(word) or labels("senses").find(word) or MONEY.search(word)
        return word if PLAIN.fullmatch(found) and not is_taken else f"@{word}"

    def doubt(self, word: str) -> str:
        """Why a word was not understood."""
        values = {"word": unquoted(word)[:80]}
        if found := self.find_own(word):
            values["matches"] = ", ".join(map(self.name, found))
            return _("“%(word)s” is ambiguous. It could be: %(matches)s.") % values
        if model_of(word) in self.bringers:
            values["matches"] = ", ".join(self.nearest(word))
            return _("“%(word)s” is not bought alone. It comes with: %(matches)s.") % values
        if nearest := self.nearest(word):
            return _("“%(word)s” is unknown. Nearest: %(matches)s.") % (values | {"matches": ", ".join(nearest)})
        return _("“%(word)s” is unknown.") % values


@cache
def labels(section: str) -> Lexicon:
    rows = label_rows()[section]
    names = {row["id"]: Text(en=row["en"], fr=row["fr"]) for row in rows}
    return Lexicon(names, aliases={row["id"]: row.get("also", ()) for row in rows})


def labelled(section: str, label: str, value: str) -> str:
    return _("%(field)s: %(cause)s") % {"field": labels(section).name(label), "cause": value}
