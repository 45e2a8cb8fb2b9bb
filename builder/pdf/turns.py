"""Who may wait for a PDF, and whose turn it is."""

import contextlib
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass

from django.utils.translation import gettext as _

from builder.web.threads import WAITING


class PdfError(Exception):
    """No PDF could be made. The message says why, in the active language."""


class Busy(PdfError):
    def __init__(self) -> None:
        super().__init__(_("Muster is making many PDFs at the moment. Try again in a few seconds."))


@dataclass(frozen=True)
class Asker:
    visitor: str = ""
    # One of those who share the visitor's address.
    player: str = ""
    # When he stops waiting, on the monotonic clock.
    until: float | None = None

    @property
    def patience(self) -> float | None:
        return None if self.until is None else max(0, self.until - time.monotonic())


ASKER: ContextVar[Asker] = ContextVar("asker", default=Asker())  # noqa: B039


class Places:
    """A visitor may hold twice as many as he leaves free, so that a newcomer finds one."""

    def __init__(self, count: int = 240, seconds: float = 130) -> None:
        self.count, self.seconds = count, seconds
        self.held = Counter[str]()
        self.lock = threading.Lock()

    @contextlib.contextmanager
    def take(self, visitor: str, player: str, *, wanted: int = 1, in_advance: bool = False) -> Iterator[None]:
        """Every turn taken inside is this player's. What is only made in advance leaves most places to downloads."""
        with self.lock:
            free = self.count - self.held.total()
            if wanted > free or self.held[visitor] >= free * (0.25 if in_advance else 2):
                raise Busy
            self.held[visitor] += wanted
        before = ASKER.set(Asker(visitor, player, time.monotonic() + self.seconds))
        try:
            yield
        finally:
            ASKER.reset(before)
            with self.lock:
                self.held -= Counter({visitor: wanted})


class Turns:
    """A semaphore that goes round the visitors who wait, and for each of them round his players."""

    def __init__(self, count: int) -> None:
        self.free = count
        # At both levels, whoever is next comes first.
        self.waiting: dict[str, dict[str, deque[threading.Event]]] = {}
        self.lock = threading.Lock()

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        asker, called = ASKER.get(), threading.Event()
        with self.lock:
            self.waiting.setdefault(asker.visitor, {}).setdefault(asker.player, deque()).append(called)
            self.call_next()
        try:
            if not called.is_set():
                with WAITING.aside():
                    if not called.wait(asker.patience):
                        raise Busy
            yield
        finally:
            with self.lock:
                if called.is_set():
                    self.free += 1
                    self.call_next()
                else:
                    self.leave(asker.visitor, asker.player, called)

    def call_next(self) -> None:
        """Like `leave`, it needs the lock."""
        if self.free and self.waiting:
            visitor = next(iter(self.waiting))
            players = self.waiting[visitor] = self.waiting.pop(visitor)
            player = next(iter(players))
            line = players[player] = players.pop(player)
            self.free -= 1
            line[0].set()
            self.leave(visitor, player, line[0])

    def leave(self, visitor: str, player: str, called: threading.Event) -> None:
        players = self.waiting[visitor]
        players[player].remove(called)
        if not players[player]:
            del players[player]
        if not players:
            del self.waiting[visitor]
