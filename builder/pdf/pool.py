"""Bounded PDF work: a few worker processes, started on demand, killed at a time limit, recycled and retired."""

import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.utils.translation import gettext as _

from builder.pdf.effort import effort
from builder.pdf.pango import how_to_install
from builder.pdf.parts import MOST_AT_ONCE, in_parts
from builder.pdf.turns import Busy, PdfError, Places, Turns

__all__ = ["PdfError", "Pool"]

WORKER = Path(__file__).with_name("worker.py")
# About two seconds' work.
LONG_JOB = 120_000
TIMES_LONGER_IN_PARTS = 3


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
            raise PdfError(message % {"command": how_to_install()})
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
        seconds: float = 60,
        jobs_each: int = 100,
        idle_seconds: float = 300,
    ) -> None:
        self.static_dir, self.seconds, self.jobs_each, self.idle_seconds = static_dir, seconds, jobs_each, idle_seconds
        self.places = Places()
        # Templates are filled in the server's own process, where they compete with edits.
        self.drawing = Turns(1)
        self.working = Turns(size)
        # One worker is kept for ordinary prints.
        self.working_long = Turns(max(1, size - 1))
        # The one used last comes last.
        self.idle: list[Worker] = []
        self.busy: set[Worker] = set()
        self.closed = False
        self.sweeper: threading.Timer | None = None
        self.lock = threading.Lock()
        atexit.register(self.close)

    def print(self, html: str, attached: str = "") -> bytes:
        """`attached` is a list in JSON, for the PDF to carry."""
        long = (cost := effort(html)) > LONG_JOB
        with self.working_long.turn() if long else contextlib.nullcontext(), self.working.turn():
            # A worker never gives back the memory that a long job took.
            if cost > MOST_AT_ONCE:
                until = time.monotonic() + self.seconds * TIMES_LONGER_IN_PARTS
                return in_parts(html, attached, lambda part: self.run(part, "", until, retire=True))
            return self.run(html, attached, time.monotonic() + self.seconds, retire=long)

    def require_open(self) -> None:
        if self.closed:
            raise PdfError(_("Muster is stopping or restarting. Try again in a moment."))

    def warm_up(self) -> None:
        """Starts a worker if there is none, without waiting for it, or else keeps one from being stopped."""
        with self.lock:
            if not self.busy and not self.closed:
                self.rest(self.living() or Worker(self.static_dir, rehearse=True))

    def run(self, html: str, attached: str, until: float, *, retire: bool) -> bytes:
        with self.lock:
            self.require_open()
            try:
                worker = self.living() or Worker(self.static_dir)
            except OSError as error:
                raise Busy from error
            self.busy.add(worker)
        reusable = False
        try:
            pdf = worker.print(html, attached, until - time.monotonic())
            reusable = worker.jobs < self.jobs_each and not retire
            return pdf
        except PdfError:
            self.require_open()
            raise
        finally:
            with self.lock:
                self.busy.remove(worker)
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

    def close(self) -> None:
        """Stops the busy workers too, and for good. Whoever waits is told so at once."""
        with self.lock:
            self.closed = True
            for worker in self.busy:
                worker.process.kill()
        self.stop()
