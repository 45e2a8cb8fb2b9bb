import re
import unicodedata
from collections.abc import Callable

from django.utils.translation import get_language, override
from pydantic import BaseModel, ConfigDict

# The ids that Muster makes up for a pack and its rows.
MADE_UP_ID = re.compile(r"house-[0-9a-f]{8}")
# What Unicode does not take apart, as a plain keyboard types it. static/js/pages/kept_rules.js has the same letters.
AS_TYPED = str.maketrans(
    {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"}
    | dict.fromkeys("’‘ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐–—−", "-")
)


class Text(BaseModel):
    """A catalogue string in both languages. It reads as the active one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    en: str
    fr: str

    @classmethod
    def same(cls, text: str) -> "Text":
        """Build a text that reads the same in both languages."""
        return cls(en=text, fr=text)

    @classmethod
    def worded(cls, wording: Callable[[], object]) -> "Text":
        """Build a text by calling `wording` once in each language, for what is stored and read later."""
        texts = {}
        for language in cls.model_fields:
            with override(language):
                texts[language] = str(wording())
        return cls(**texts)

    def __str__(self) -> str:
        return self.fr if get_language() == "fr" else self.en


def unnamed(row_id: str) -> Text:
    """Name a row that the catalogue lacks: by its id, unless that would mean nothing to a player."""
    if MADE_UP_ID.fullmatch(row_id):
        return Text(en="Deleted house piece", fr="Pièce maison supprimée")
    return Text.same(row_id)


def signed(number: int) -> str:
    """Write a number with its sign, as in "+2" or "−1". Zero has none."""
    return f"{number:+}".replace("-", "−") if number else "0"


def searchable(text: str) -> str:
    """Remove case, accents, ligatures and typographic marks from a text, so that a search ignores them."""
    # An acute accent that stands for an apostrophe would not survive being taken apart.
    apart = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold()
    return "".join(letter for letter in apart if not unicodedata.combining(letter)).translate(AS_TYPED)


def times(count: int, name: str) -> str:
    """Write a name with its count, as in "2 × Rifle". A single one has no count."""
    return f"{count} × {name}" if count > 1 else name
