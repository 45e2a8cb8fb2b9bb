"""Every word that one faction's lists can hold, for finding them in running text."""

from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from rules.common.text import searchable
from rules.exchange.words import Lexicon, key, label_rows, labels

# A shorter word is too near too many names.
SHORTEST_MISSPELT = 5
# As "krasno" is.
SHORTENED, ALIKE_IF_SHORTENED = 6, 0.8
# These join words only within a name that has them, such as "Support Group (Volga)".
RARE_JOINTS = frozenset("(/×&")


class Meaning(NamedTuple):
    kind: bool = False
    good: bool = False
    # An id of the `senses` or `roles` in fixtures/labels.yaml.
    sense: str = ""


@cache
def number_words() -> dict[str, int]:
    """Spelt in full, since a stem would take "Si" for "six"."""
    rows = label_rows()["numbers"]
    return {searchable(word): int(row["id"]) for row in rows for word in (row["en"], row["fr"], *row.get("also", ()))}


class Vocabulary:
    def __init__(self, kinds: Lexicon, goods: Lexicon) -> None:
        senses = {**labels("senses").spellings, **labels("teams").spellings, **labels("roles").spellings}
        self.meanings = {stem: Meaning(sense=found[0]) for stem, found in senses.items()}
        self.alike: dict[int, list[str]] = defaultdict(list)
        for stem in {**kinds.spellings, **goods.spellings}:
            self.meanings[stem] = Meaning(stem in kinds.spellings, stem in goods.spellings)
            if len(stem) >= SHORTEST_MISSPELT:
                self.alike[len(stem)].append(stem)
        self.long = [stem for length, stems in self.alike.items() if length > SHORTENED + 2 for stem in stems]
        names = (text for lexicon in (kinds, goods) for name in lexicon.names.values() for text in (name.en, name.fr))
        jointed = (name for name in (*names, "n/a", "w/o") if RARE_JOINTS.intersection(name.replace(" and ", "&")))
        self.jointed = set(map(key, jointed))

    def nearest(self, stem: str) -> tuple[float, str]:
        """The known word most like this one, and how alike they are, from 0 to 1."""
        shortened = [known for known in self.long if known.startswith(stem)] if len(stem) >= SHORTENED else []
        lengths = range(len(stem) - 2, len(stem) + 3)
        near = (
            known for n in lengths for known in self.alike.get(n, ()) if known[0] == stem[0] or known[-3:] == stem[-3:]
        )
        guesses = [(SequenceMatcher(None, stem, known).ratio(), known) for known in near]
        return max(
            [*guesses, *((ALIKE_IF_SHORTENED, known) for known in sorted(shortened, key=len)[:1])], default=(0, "")
        )
