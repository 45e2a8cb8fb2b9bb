"""Bounded PDF work: a few worker processes, started on demand, killed at a time limit and recycled."""

import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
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
    def __init__(self, static_dir: Path) -> None:
        # -P keeps the script's own folder off the import path.
        command = [sys.executable, "-P", str(WORKER), str(static_dir)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.jobs = 0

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
        self, static_dir: Path, *, size: int = 2, waiting: int = 4, seconds: float = 60, jobs_each: int = 100
    ) -> None:
        self.static_dir, self.seconds, self.jobs_each = static_dir, seconds, jobs_each
        # Fewer than the server's threads, so that pages still answer under a flood of PDFs.
        self.admitted = threading.BoundedSemaphore(size + waiting)
        self.working = threading.BoundedSemaphore(size)
        self.idle: list[Worker] = []
        self.lock = threading.Lock()
        atexit.register(self.stop)

    def print(self, html: str, attached: str = "") -> bytes:
        """`attached` is a list in JSON, for the PDF to carry."""
        self.admit()
        try:
            with self.working:
                return self.run(html, attached)
        finally:
            self.admitted.release()

    def admit(self) -> None:
        if not self.admitted.acquire(blocking=False):
            raise PdfError(_("Muster is making many PDFs at the moment. Try again in a few seconds."))

    def require_room(self) -> None:
        """Lets a request that would be refused be refused before its page is drawn."""
        self.admit()
        self.admitted.release()

    def run(self, html: str, attached: str) -> bytes:
        worker = self.take()
        try:
            pdf = worker.print(html, attached, self.seconds)
        except BaseException:
            worker.stop()
            raise
        if worker.jobs < self.jobs_each:
            with self.lock:
                self.idle.append(worker)
        else:
            worker.stop()
        return pdf

    def take(self) -> Worker:
        with self.lock:
            while self.idle:
                worker = self.idle.pop()
                if worker.process.poll() is None:
                    return worker
                worker.stop()
        return Worker(self.static_dir)

    def stop(self) -> None:
        with self.lock:
            while self.idle:
                self.idle.pop().stop()
