"""A request that only waits does not count among the server's threads."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from django.db import connections


class Waiting:
    def __init__(self) -> None:
        # Set by the server, which then runs that many threads more.
        self.on_change: Callable[[int], None] | None = None
        self.count = 0
        self.lock = threading.Lock()

    @contextlib.contextmanager
    def aside(self) -> Iterator[None]:
        """Not for use inside a transaction, since the database's connection is given up too."""
        if self.on_change:
            connections.close_all()
        try:
            self.add(1)
            yield
        finally:
            self.add(-1)

    def add(self, change: int) -> None:
        with self.lock:
            self.count += change
            if self.on_change:
                self.on_change(self.count)


WAITING = Waiting()
