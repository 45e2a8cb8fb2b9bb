"""Heavy requests: each is charged for the processor's time that it took, and the heaviest kind take turns."""

import ctypes
import gc
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from cachetools import TTLCache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from builder.web.errors import temporary_error_response
from builder.web.rate_limits import HOUR, VISITOR, WORK, OverLimit

# Less than this rounds to no second at all.
HEAVY_SECONDS = 0.5


def give_back_memory() -> None:
    """A pack's catalogue is a cycle, which would stay for hours; and glibc keeps what is freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def count_work(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Whatever the route, and whether it was refused or not. Only those who were charged cost a query afterwards."""
    charged: TTLCache[str | None, bool] = TTLCache(10_000, HOUR)
    lock = threading.Lock()

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with lock:
            known = VISITOR.get() in charged
        try:
            if known:
                # With the disk full, lists can still be read.
                with suppress(DatabaseError, InterfaceError):
                    WORK.require_some_left()
        except OverLimit as error:
            return temporary_error_response(request, error) or respond(request)
        start = time.thread_time()
        response = respond(request)
        if (seconds := time.thread_time() - start) >= HEAVY_SECONDS:
            give_back_memory()
            with lock:
                charged[VISITOR.get()] = True
            with suppress(DatabaseError, InterfaceError):
                WORK.spend(max(round(seconds), 1), done=True)
        return response

    return middleware


class Turns:
    """One at a time in each process, which bounds its memory. Few may wait, since each holds a server's thread."""

    def __init__(self, *, places: int, each: int, patience: float) -> None:
        self.places, self.each, self.patience = places, each, patience
        self.present: Counter[str | None] = Counter()
        self.door, self.turn = threading.Lock(), threading.Lock()

    @contextmanager
    def taken(self) -> Iterator[None]:
        visitor, busy = VISITOR.get(), OverLimit(_("Muster is busy with other archives."), 10)
        with self.door:
            if self.present.total() >= self.places or self.present[visitor] >= self.each:
                raise busy
            self.present[visitor] += 1
        try:
            if not self.turn.acquire(timeout=self.patience):
                raise busy
            try:
                yield
            finally:
                self.turn.release()
        finally:
            with self.door:
                self.present -= Counter([visitor])
