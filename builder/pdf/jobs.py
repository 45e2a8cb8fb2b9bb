"""Each PDF is made, and counted, once: a later request finds it in the cache, or waits for the one who is making it."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.core.cache import caches
from django.db import OperationalError
from django.utils.translation import get_language

from builder.pdf import printing
from builder.pdf.cache import shelf
from builder.pdf.printing import Printable, PrintOptions
from builder.web import rate_limits
from rules.store import catalogue_version

# A PDF and its title.
Made = tuple[bytes, str]

UNDER_WAY: dict[str, Future[Made]] = {}
LOCK = threading.Lock()


@dataclass(frozen=True)
class Job:
    link: str
    # All that the print depends on.
    content: object
    options: PrintOptions
    printable: Callable[[], Printable]

    @cached_property
    def key(self) -> str:
        shown = (self.link, self.content, self.options, catalogue_version(), get_language(), settings.RELEASE)
        return f"{shelf(self.link)}-{hashlib.sha256(repr(shown).encode()).hexdigest()}"

    def result(self) -> Made:
        """Raises `PdfError` or `OverLimit`."""
        while (made := self.cached()) is None:
            mine = Future[Made]()
            with LOCK:
                first = UNDER_WAY.setdefault(self.key, mine)
            if first is mine:
                return self.lead(mine)
            # The first to ask may be over his own rate limit, which is no reason to refuse this visitor.
            with printing.POOL.place(), contextlib.suppress(rate_limits.OverLimit):
                return first.result()
        return made

    def cached(self) -> Made | None:
        made: Made | None = caches["pdf"].get(self.key)
        return made

    def lead(self, outcome: Future[Made]) -> Made:
        try:
            try:
                # Another may have finished since the cache was read.
                made = self.cached() or self.make()
            finally:
                with LOCK:
                    del UNDER_WAY[self.key]
        except BaseException as error:
            outcome.set_exception(error)
            raise
        outcome.set_result(made)
        return made

    def make(self) -> Made:
        printing.POOL.require_room()
        # With the disk full nothing can be counted, and a print is then the best way to keep a list.
        with contextlib.suppress(OperationalError):
            rate_limits.PDFS.spend()
        printed = self.printable()
        made = printed.pdf(self.options, link=self.link), printed.title
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(self.key, made)
        return made
