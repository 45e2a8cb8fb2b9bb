"""Gets a PDF from the cache, or else waits for a turn, makes it and caches it."""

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
from builder.pdf.printing import Printable, PrintOptions
from builder.pdf.queue import QUEUE
from builder.web import rate_limits
from rules.store import catalogue_version

PdfAndTitle = tuple[bytes, str]


@dataclass(frozen=True)
class Job:
    """One PDF that has been asked for."""

    link: str
    # All that the print depends on, as values: `printable` may run much later, and must read nothing that can change.
    content: object
    options: PrintOptions
    printable: Callable[[], Printable]
    # Tells whether what is printed is still there. None for what cannot be erased.
    still_exists: Callable[[], bool] | None = None

    @cached_property
    def key(self) -> str:
        """The PDF's name in the cache, which changes with anything that it shows."""
        shown = (self.link, self.content, self.options, catalogue_version(), get_language(), settings.RELEASE)
        return f"{key_prefix(self.link)}-{hashlib.sha256(repr(shown).encode()).hexdigest()}"

    def get_pdf(self, *, in_advance: bool = False) -> PdfAndTitle:
        """Return the PDF, making it if need be. Raise `PdfError` or `OverLimit` if it cannot be made."""
        if cached := self.read_cache():
            return cached
        with QUEUE.turn(self.key, in_advance=in_advance):
            # A request that was ahead in the queue may have made it.
            return self.read_cache() or self.make_pdf()

    def read_cache(self) -> PdfAndTitle | None:
        cached: PdfAndTitle | None = caches["pdf"].get(self.key)
        return cached

    def make_pdf(self) -> PdfAndTitle:
        """Count the PDF against the visitor's rate limit, make it and cache it."""
        printing.POOL.require_open()
        # With the disk full nothing can be counted, and a print is then the best way to keep a list.
        with contextlib.suppress(OperationalError):
            rate_limits.PDFS.spend()
        printable = self.printable()
        made = printable.pdf(self.options, link=self.link), printable.title
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(self.key, made)
        # Asked afterwards: an erasure that is saved any later finds the file, and removes it itself.
        with contextlib.suppress(OSError, DatabaseError):
            if self.still_exists and not self.still_exists():
                caches["pdf"].delete(self.key)
        return made
