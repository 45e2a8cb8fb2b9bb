"""Every word that one faction's lists can hold, for finding them in running text."""

from functools import cache

from rules.common.text import searchable
from rules.exchange.words import Lexicon, key, label_rows, labels

# How alike a near miss must be, for one word and for several.
ALIKE, ALIKE_OF_SEVERAL = 0.78, 0.85
# A shorter word is too near too many names.
SHORTEST_MISSPELT = 5
# As "krasno" is.
SHORTENED, ALIKE_IF_SHORTENED = 6, 0.8
# These join words only within a name that has them, such as "Support Group (Volga)".
RARE_JOINTS = frozenset("(/×&")


@cache
def number_words() -> dict[str, int]:
    """Spelt in full, since a stem would take "Si" for "six"."""
    rows = label_rows()["numbers"]
    return {searchable(word): int(row["id"]) for row in rows for word in (row["en"], row["fr"], *row.get("also", ()))}


def find_alike(stem: str, stems: list[str]) -> list[tuple[float, str]]:
    """Return the stems that this one may be a misspelling of, each with how alike they are."""
    # Imported late, since an idle server has no use for it.
    from rapidfuzz import fuzz, process

    found = process.extract(stem, stems, scorer=fuzz.ratio, score_cutoff=100 * ALIKE)
    return [(score / 100, known) for known, score, _place in found]


class Vocabulary:
    def __init__(self, kinds: Lexicon, goods: Lexicon, factions: Lexicon) -> None:
        # By a word's stem: "profile", "gear", "role", "faction", or an id of the `senses` in fixtures/labels.yaml.
        self.senses = dict.fromkeys(factions.spellings, "faction")
        self.senses |= {stem: found[0] for stem, found in labels("senses").spellings.items()}
        self.senses |= dict.fromkeys(labels("roles").spellings, "role")
        self.senses |= dict.fromkeys(goods.spellings, "gear") | dict.fromkeys(kinds.spellings, "profile")
        self.goods = goods.spellings
        self.pieces = sorted(
            (stem for stem in kinds.spellings | goods.spellings if len(stem) >= SHORTEST_MISSPELT), key=len
        )
        names = (text for lexicon in (kinds, goods) for name in lexicon.names.values() for text in (name.en, name.fr))
        jointed = (name for name in (*names, "n/a", "w/o") if RARE_JOINTS.intersection(name.replace(" and ", "&")))
        self.jointed = set(map(key, jointed))

    def nearest(self, stem: str) -> tuple[float, str]:
        """Return how alike the piece's name is that is most like this word, from 0 to 1, and that name."""
        found = [(ratio, known) for ratio, known in find_alike(stem, self.pieces) if abs(len(known) - len(stem)) < 3]
        found = [(ratio, known) for ratio, known in found if known[0] == stem[0] or known[-3:] == stem[-3:]]
        longer = (known for known in self.pieces if known.startswith(stem) and len(known) > SHORTENED + 2)
        if len(stem) >= SHORTENED and (known := next(longer, "")):
            found.append((ALIKE_IF_SHORTENED, known))
        return max(found, default=(0, ""))

    def near_miss(self, runs: list[tuple[int, str]], first_end: int) -> tuple[int, str]:
        """Return where the run of words ends that is most like a piece's name, and that name's stem."""
        found = [(0.0, 0, "")]
        for end, stem in runs:
            ratio, known = self.nearest(stem) if len(stem) > 3 else (0, "")
            # A known word beside a short name is no misspelling.
            if ratio >= ALIKE if end == first_end else ratio >= ALIKE_OF_SEVERAL and known not in stem:
                found.append((ratio, end, known))
        return max(found)[1:]
