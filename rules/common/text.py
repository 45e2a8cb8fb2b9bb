import re
import unicodedata
from collections.abc import Callable

from django.utils.translation import get_language, override
from pydantic import BaseModel, ConfigDict

# The ids that Muster makes up for a pack and its rows.
MADE_UP_ID = re.compile(r"house-[0-9a-f]{8}")


class Text(BaseModel):
    """A catalogue string in both languages. It reads as the active one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    en: str
    fr: str

    @classmethod
    def same(cls, text: str) -> "Text":
        return cls(en=text, fr=text)

    @classmethod
    def worded(cls, wording: Callable[[], object]) -> "Text":
        """In both languages, for what is stored and read later."""
        texts = {}
        for language in cls.model_fields:
            with override(language):
                texts[language] = str(wording())
        return cls(**texts)

    def __str__(self) -> str:
        return self.fr if get_language() == "fr" else self.en


def unnamed(row_id: str) -> Text:
    """What to call a row that the catalogue lacks: its id, unless that would mean nothing to a player."""
    if MADE_UP_ID.fullmatch(row_id):
        return Text(en="Deleted house piece", fr="Pièce maison supprimée")
    return Text.same(row_id)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def searchable(text: str) -> str:
    """For searching: without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def times(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name
