"""The first-come queue in which requests wait for a PDF worker."""

import contextlib
import threading
from collections.abc import Iterator

from django.db import connections

from builder.pdf.errors import Busy

WORKERS = 2
# Each waiting request holds one of the server's threads, so config/server.py runs this many more.
PLACES = 64
MAX_WAIT_SECONDS = 130


class Queue:
    def __init__(self) -> None:
        # One entry for each request, in order of arrival: the key of its PDF, and a ticket of its own.
        self.requests: list[tuple[str, object]] = []
        self.changed = threading.Condition()

    @contextlib.contextmanager
    def turn(self, key: str, *, in_advance: bool = False) -> Iterator[None]:
        """Wait for a turn to make the PDF that `key` names. Raise `Busy` if the queue is full or the wait too long.

        A PDF that is only made `in_advance` never waits, which leaves the places to downloads.
        """
        ticket = object()
        with self.changed:
            if len(self.requests) >= PLACES:
                raise Busy
            self.requests.append((key, ticket))
            must_wait = not self.may_start(ticket)
        try:
            if must_wait and in_advance:
                raise Busy
            if must_wait:
                # Those who edit need the database's connections meanwhile.
                connections.close_all()
            with self.changed:
                if not self.changed.wait_for(lambda: self.may_start(ticket), MAX_WAIT_SECONDS):
                    raise Busy
            yield
        finally:
            with self.changed:
                self.requests.remove((key, ticket))
                self.changed.notify_all()

    def may_start(self, ticket: object) -> bool:
        """Tell whether a ticket's turn has come. Requests for one PDF go one by one, so only the first makes it."""
        first_for_each_pdf: dict[str, object] = {}
        for key, other in self.requests:
            first_for_each_pdf.setdefault(key, other)
        return ticket in list(first_for_each_pdf.values())[:WORKERS]


QUEUE = Queue()
