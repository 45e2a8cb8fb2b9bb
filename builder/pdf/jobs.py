"""Gets a PDF or a picture from the cache, or else waits for a turn, makes it and caches it."""

import contextlib
import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, OperationalError
from django.utils.functional import cached_property
from django.utils.translation import get_language

from builder.pdf import printing
from builder.pdf.cache import key_prefix
from builder.pdf.queue import QUEUE
from builder.web import rate_limits
from rules.store import catalogue_version

FileAndTitle = tuple[bytes, str]


@dataclass(frozen=True)
class Job:
    """One PDF or picture that has been asked for."""

    # The address that it belongs to, or that address's token.
    link: str
    # All that the file depends on, as values: `make` may run much later, and must read nothing that can change.
    content: object
    make: Callable[[], FileAndTitle]
    # Tells whether what is printed is still there. None for what cannot be erased.
    still_exists: Callable[[], bool] | None = None

    @cached_property
    def key(self) -> str:
        """The file's name in the cache, which changes with anything that it shows."""
        shown = (self.link, self.content, catalogue_version(), get_language(), settings.RELEASE)
        return f"{key_prefix(self.link)}-{hashlib.sha256(repr(shown).encode()).hexdigest()}"

    def get_file(self, *, in_advance: bool = False) -> FileAndTitle:
        """Return the file, making it if need be. Raise `PdfError` or `OverLimit` if it cannot be made."""
        if cached := self.read_cache():
            return cached
        with QUEUE.turn(self.key, in_advance=in_advance):
            # A request that was ahead in the queue may have made it.
            return self.read_cache() or self.make_file()

    def read_cache(self) -> FileAndTitle | None:
        cached: FileAndTitle | None = caches["pdf"].get(self.key)
        return cached

    def make_file(self) -> FileAndTitle:
        """Count the file against the visitor's rate limit, make it and cache it."""
        printing.POOL.require_open()
        # With the disk full nothing can be counted, and a print is then the best way to keep a list.
        with contextlib.suppress(OperationalError):
            rate_limits.PDFS.spend()
        made = self.make()
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(self.key, made)
        # Asked afterwards: an erasure that is saved any later finds the file, and removes it itself.
        with contextlib.suppress(OSError, DatabaseError):
            if self.still_exists and not self.still_exists():
                caches["pdf"].delete(self.key)
        return made
