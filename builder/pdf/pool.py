"""Bounded PDF work: a few worker processes, started on demand, killed at a time limit, recycled and retired."""

import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from django.utils.translation import gettext as _

WORKER = Path(__file__).with_name("worker.py")
INSTALL_PANGO = (
    "brew install pango"
    if sys.platform == "darwin"
    else ("sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0")
)


class PdfError(Exception):
    """No PDF could be made. The message says why, in the active language."""


class Worker:
    def __init__(self, static_dir: Path, *, rehearse: bool = False) -> None:
        # -P keeps the script's own folder off the import path.
        command = [sys.executable, "-P", str(WORKER), str(static_dir)]
        if rehearse:
            command.append("--rehearse")
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.jobs = 0
        self.kept_until = 0.0

    def print(self, html: str, attached: str, seconds: float) -> bytes:
        assert self.process.stdin and self.process.stdout
        self.jobs += 1
        limit = threading.Timer(seconds, self.process.kill)
        limit.start()
        try:
            pickle.dump((html, attached), self.process.stdin)
            self.process.stdin.flush()
            pdf: bytes | None = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise PdfError(_("This PDF took too long to make, or failed.")) from error
        finally:
            limit.cancel()
        if pdf is None:
            message = _("PDFs need the Pango library, which is not installed. To install it: %(command)s")
            raise PdfError(message % {"command": INSTALL_PANGO})
        return pdf

    def stop(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError, ValueError):
            self.process.communicate()


class Pool:
    def __init__(
        self,
        static_dir: Path,
        *,
        size: int = 2,
        waiting: int = 4,
        seconds: float = 60,
        jobs_each: int = 100,
        idle_seconds: float = 300,
    ) -> None:
        self.static_dir, self.seconds, self.jobs_each, self.idle_seconds = static_dir, seconds, jobs_each, idle_seconds
        # Fewer than the server's threads, so that pages still answer under a flood of PDFs.
        self.admitted = threading.BoundedSemaphore(size + waiting)
        self.working = threading.BoundedSemaphore(size)
        # The one used last comes last.
        self.idle: list[Worker] = []
        self.busy = 0
        self.sweeper: threading.Timer | None = None
        self.lock = threading.Lock()
        atexit.register(self.stop)

    def print(self, html: str, attached: str = "") -> bytes:
        """`attached` is a list in JSON, for the PDF to carry."""
        with self.place(), self.working:
            return self.run(html, attached)

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, for a thread that waits for a PDF."""
        if not self.admitted.acquire(blocking=False):
            raise PdfError(_("Muster is making many PDFs at the moment. Try again in a few seconds."))
        try:
            yield
        finally:
            self.admitted.release()

    def require_room(self) -> None:
        """Lets a request that would be refused be refused before its page is drawn."""
        with self.place():
            pass

    def warm_up(self) -> None:
        """Starts a worker if there is none, without waiting for it, or else keeps one from being stopped."""
        with self.lock:
            if not self.busy:
                self.rest(self.living() or Worker(self.static_dir, rehearse=True))

    def run(self, html: str, attached: str) -> bytes:
        with self.lock:
            worker = self.living() or Worker(self.static_dir)
            self.busy += 1
        reusable = False
        try:
            pdf = worker.print(html, attached, self.seconds)
            reusable = worker.jobs < self.jobs_each
            return pdf
        finally:
            with self.lock:
                self.busy -= 1
                if reusable:
                    self.rest(worker)
            if not reusable:
                worker.stop()

    def living(self) -> Worker | None:
        """Takes an idle worker. Like `rest` and `sweep_later`, it needs the lock."""
        while self.idle:
            worker = self.idle.pop()
            if worker.process.poll() is None:
                return worker
            worker.stop()
        return None

    def rest(self, worker: Worker) -> None:
        worker.kept_until = time.monotonic() + self.idle_seconds
        self.idle.append(worker)
        if self.sweeper is None:
            self.sweep_later()

    def sweep_later(self) -> None:
        self.sweeper = threading.Timer(self.idle[0].kept_until - time.monotonic(), self.sweep)
        self.sweeper.daemon = True
        self.sweeper.start()

    def sweep(self) -> None:
        """Gives back the memory of the workers that nobody has wanted for a while."""
        with self.lock:
            while self.idle and self.idle[0].kept_until <= time.monotonic():
                self.idle.pop(0).stop()
            self.sweeper = None
            if self.idle:
                self.sweep_later()

    def stop(self) -> None:
        with self.lock:
            if self.sweeper:
                self.sweeper.cancel()
                self.sweeper = None
            while self.idle:
                self.idle.pop().stop()
