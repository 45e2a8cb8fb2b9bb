"""Lets the heaviest requests, such as loading an archive or a photo, run one at a time."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from builder.web.rate_limits import VISITOR, OverLimit


class Turns:
    """One at a time in each process, which bounds its memory. Few may wait, since each holds a server's thread."""

    def __init__(self, *, places: int, each: int, patience: float, cause: object) -> None:
        self.cause = cause
        self.places, self.each, self.patience = places, each, patience
        self.present: Counter[str | None] = Counter()
        self.door, self.turn = threading.Lock(), threading.Lock()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Wait for the turn and hold it. Raise `OverLimit` if too many are waiting, or after `patience` seconds."""
        visitor, busy = VISITOR.get(), OverLimit(self.cause, 10)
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
