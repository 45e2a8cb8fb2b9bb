"""Waitress, kept within the files that the system lets it open, and with threads to spare for those who wait."""

import contextlib
import errno
import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from django.db import connections
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask, ThreadedTaskDispatcher

THREADS = 12
# A browser holds up to six connections.
MAX_CONNECTIONS = 500
WANTED_FILES = 4096
# For the database, the PDF workers and the files being served.
RESERVED_FILES = 64
# A connection that has just been opened, or answered, is about to be used.
IDLE_SECONDS = 1

logger = logging.getLogger(__name__)


def raise_file_limit() -> int:
    """As far as is needed and allowed. Returns how many files may then be open."""
    if sys.platform == "win32":
        # No such limit, but `select` watches no more sockets than this.
        return 512
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, allowed = (WANTED_FILES if limit == resource.RLIM_INFINITY else limit for limit in (soft, hard))
    if now < WANTED_FILES:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(allowed, WANTED_FILES), hard))
            return min(allowed, WANTED_FILES)
    return now


def connections_within(files: int) -> int:
    """A third is left over, since a large request or reply takes a temporary file too."""
    return max(8, min(MAX_CONNECTIONS, (files - RESERVED_FILES) * 2 // 3))


class Refusal(ErrorTask):
    """Waitress refuses a huge body before Django, and so before the player's language, is reached."""

    def execute(self) -> None:
        request: Any = self.request
        if request.error.code == 413:
            request.error.body = (
                "Too large: the limit for a file is 20 MB.\nTrop gros : la limite pour un fichier est de 20 Mo."
            )
        super().execute()


class Channel(HTTPChannel):
    error_task_class = Refusal


class Threads(ThreadedTaskDispatcher):
    def __init__(self) -> None:
        super().__init__()
        self.stopping = False
        # These end whatever a request may be waiting for.
        self.before_stopping: list[Callable[[], None]] = []

    def make_up_for(self, waiting: int) -> None:
        if not self.stopping:
            self.set_thread_count(THREADS + waiting)

    def handler_thread(self, thread_no: int) -> None:
        try:
            super().handler_thread(thread_no)
        finally:
            connections.close_all()

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        self.stopping = True
        for end in self.before_stopping:
            end()
        return super().shutdown(cancel_pending, timeout)


class Server(TcpWSGIServer):
    """When it is full, it closes the connection that has been idle longest. Waitress would stop answering."""

    channel_class = Channel
    paused_until = next_warning = 0.0

    def __init__(self, application: Any, listener: socket.socket, **options: Any) -> None:
        self.most, self.threads = connections_within(raise_file_limit()), Threads()
        self.threads.make_up_for(0)
        super().__init__(
            application,
            _sock=listener,
            dispatcher=self.threads,
            # At the default of 8 KB a read, a large upload takes thousands of turns round the loop.
            adj=Adjustments(connection_limit=sys.maxsize, asyncore_use_poll=True, recv_bytes=2**18, **options),
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            bind_socket=False,
        )

    def readable(self) -> bool:
        channels: Any = self.active_channels
        if full := len(channels) >= self.most:
            idle = [one for one in channels.values() if not one.requests and not one.total_outbufs_len]
            oldest = min(idle, key=lambda one: one.last_activity, default=None)
            if oldest and oldest.last_activity < time.time() - IDLE_SECONDS:
                oldest.will_close = True
        return super().readable() and not full and time.monotonic() >= self.paused_until

    def accept(self) -> Any:
        try:
            return super().accept()
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENFILE):
                raise
        now = time.monotonic()
        self.paused_until = now + 0.5
        if now >= self.next_warning:
            self.next_warning = now + 600
            logger.warning("Too many open files: new connections must wait. Raise the limit with ulimit -n.")
        return None
