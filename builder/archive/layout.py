"""What an archive holds, and how much of it. The writer and the reader keep to the same figures.

See docs/list-format.md.
"""

import tempfile
from collections import Counter
from datetime import UTC, datetime
from typing import IO, Annotated, Any

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import AfterValidator, AwareDatetime, Field

from rules.document import MAX_BYTES, Id, Name, NotAList, Part

MANIFEST = "muster.json"
PACKS_FOLDER = "packs/"
FORMATS = (1, 2)
MAX_ARCHIVE_BYTES = 20 * 2**20
# The manifest, and each list's packs.
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_FILES = 25_000
MOST = {"lists": 5000, "revisions": 100_000, "lines": 200_000, "packs": 500, "battles": 1000, "events": 500}
# A field that each of these has once. Counting it in the bytes is far quicker than reading them.
MARKS = {"lists": b'"revisions"', "revisions": b'"document"', "lines": b'"kind"'}
# One campaign's. They are above what it may grow to, since ledgers once had no limit.
MAX_LEDGER_LINES, MAX_LEDGER_BYTES = 20_000, 7 * 2**20


class TooMuch(NotAList):
    def __init__(self) -> None:
        super().__init__(_("This archive holds too much to load at once."))


def in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError
    return moment.astimezone(UTC)


Moment = Annotated[AwareDatetime, AfterValidator(in_utc)]
# As stored, even if it is damaged.
StoredText = Annotated[str, Field(max_length=MAX_BYTES)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Saved(Part):
    created: Moment
    document: StoredText
    # Names the file in `packs/` that fills the document's empty `packs`.
    packs: Digest | None = None


class Stretch(Part):
    """Where some revisions lie in a history that runs over several parts."""

    # Of the list's very last document.
    latest: Digest
    before: Annotated[int, Field(ge=0, le=10**9)]
    last: bool


class ListHeading(Part):
    """A list's fields other than its `revisions` and its `campaign`."""

    created: Moment
    deleted: bool = False
    # Given when the revisions may not say.
    game: Id | None = None
    stretch: Stretch | None = None


class ArchivedBattle(Part):
    game: Id
    terms: dict[Id, Id]
    documents: tuple[StoredText, StoredText]
    name: Name = ""


class Heading(Part):
    """The manifest's fields other than its `packs`, `battles`, `events` and `lists`."""

    format: int
    belongings: dict[Id, dict[Id, Any]] = {}


def marks_in(content: bytes) -> Counter[str]:
    return Counter({name: content.count(mark) for name, mark in MARKS.items()})


def too_many(counts: Counter[str]) -> bool:
    return any(count > MOST[name] for name, count in counts.items())


def scratch_file() -> IO[bytes]:
    """In the data folder once it is large, since the system's temporary folder may be memory."""
    return tempfile.SpooledTemporaryFile(2**20, dir=str(settings.DATA_DIR) if settings.DATA_DIR.is_dir() else None)
