"""The limits of an archive, and the types that its sections share. See docs/list-format.md."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, Field, StrictInt

from builder.web.rate_limits import OverLimit
from rules.document import MAX_BYTES, NotAList, at
from rules.games import read_stored

MANIFEST = "muster.json"
FORMAT = 3
MAX_ARCHIVE_BYTES = 20 * 2**20
# For the manifest and each list's packs together.
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_FILES = 25_000
MAX_ITEMS = {"packs": 500, "battles": 1000, "lists": 5000, "events": 500, "games": 5000, "photos": 5000}
MAX_ROWS = {"revisions": 100_000, "lines": 200_000, "taps": 200_000, "photo_files": 2000}
# The start of the `key` of a row that was loaded from an archive. No request's key starts so.
LOADED = "archive:"


def in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(in_utc)]
Number = Annotated[StrictInt, Field(ge=0, le=10**9)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
# Empty where an earlier release did not store it.
Language = Literal["", "en", "fr"]
# A document as it was stored, even if it is damaged.
StoredText = Annotated[str, Field(max_length=MAX_BYTES)]


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    # The owner has another version, which could not be replaced without a loss. He now has both.
    COPIED = "copied"
    # The owner has the same version, or a newer one.
    HELD = "held"
    # Both have counted some miniatures or boxes, and the owner keeps his own figures.
    DIFFERENT = "different"
    # The rest of a list's history is in the archive's next part.
    UNFINISHED = "unfinished"


class Plan(NamedTuple):
    """What loading one item will do, the bytes that it is charged for, and the short writes that do it."""

    # None if only its write can tell.
    outcome: Outcome | None
    size: int = 0
    writes: Sequence[Callable[[], object]] = ()


class TooMuch(NotAList):
    def __init__(self) -> None:
        super().__init__(_("This archive holds too much to load at once."))


class OutOfOrder(NotAList):
    def __init__(self) -> None:
        super().__init__(_("This part of an archive follows another. Load the parts in order."))


class Invalid(NotAList):
    def __init__(self, field: str) -> None:
        super().__init__(at(field, _("this value is not valid.")))


class ChangedMeanwhile(OverLimit):
    def __init__(self) -> None:
        super().__init__(_("Something changed while the archive was loading, so part of it is not loaded yet."), 1)


def without_belongings(text: str) -> str:
    """Return another player's list without his miniatures and boxes, which only its editors may see."""
    try:
        document = read_stored(text)
    except NotAList:
        return text
    return document.lacking(*document.BELONGINGS).as_text()
