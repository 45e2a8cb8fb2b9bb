"""Each PDF is made, and counted, once: a later request finds it in the cache, or waits for the one who is making it."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError, OperationalError
from django.utils.functional import cached_property
from django.utils.translation import get_language

from builder.pdf import printing
from builder.pdf.cache import shelf
from builder.pdf.printing import Printable, PrintOptions
from builder.web import rate_limits
from builder.web.threads import WAITING
from rules.store import catalogue_version

# A PDF and its title.
Made = tuple[bytes, str]

UNDER_WAY: dict[str, Future[Made]] = {}
LOCK = threading.Lock()
# A request holds its content while it waits, so a large one takes a place more for each of these.
PLACE_BYTES = 200_000


@dataclass(frozen=True)
class Job:
    link: str
    # All that the print depends on, as values: `printable` may run much later, and must read nothing that can change.
    content: object
    options: PrintOptions
    printable: Callable[[], Printable]
    # Whether what is printed is still there. None for what cannot be erased.
    stands: Callable[[], bool] | None = None

    @cached_property
    def key(self) -> str:
        shown = (self.link, self.content, self.options, catalogue_version(), get_language(), settings.RELEASE)
        return f"{shelf(self.link)}-{hashlib.sha256(repr(shown).encode()).hexdigest()}"

    def result(self, player: str = "", *, in_advance: bool = False) -> Made:
        """Raises `PdfError` or `OverLimit`. `player` tells apart those who share an address."""
        if made := self.cached():
            return made
        visitor, wanted = rate_limits.VISITOR.get() or "", 1 + len(repr(self.content)) // PLACE_BYTES
        with printing.POOL.places.take(visitor, player or self.link, wanted=wanted, in_advance=in_advance):
            return self.lead_or_join()

    def lead_or_join(self) -> Made:
        while (made := self.cached()) is None:
            mine = Future[Made]()
            with LOCK:
                first = UNDER_WAY.setdefault(self.key, mine)
            if first is mine:
                return self.lead(mine)
            # The first to ask may be over his own rate limit, which is no reason to refuse this visitor.
            with WAITING.aside(), contextlib.suppress(rate_limits.OverLimit):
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
        # With the disk full nothing can be counted, and a print is then the best way to keep a list.
        with contextlib.suppress(OperationalError):
            rate_limits.PDFS.spend()
        with printing.POOL.drawing.turn():
            printing.POOL.require_open()
            printed = self.printable()
        made = printed.pdf(self.options, link=self.link), printed.title
        # A full disk must not cost the player a PDF that is already made.
        with contextlib.suppress(OSError):
            caches["pdf"].set(self.key, made)
        # Asked afterwards: an erasure that is saved any later finds the file, and removes it itself.
        with contextlib.suppress(OSError, DatabaseError):
            if self.stands and not self.stands():
                caches["pdf"].delete(self.key)
        return made
