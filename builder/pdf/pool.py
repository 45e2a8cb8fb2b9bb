"""The PDF worker processes. Each is started on demand, killed at a time limit, and stopped when it is old or unused."""

import atexit
import contextlib
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from django.utils.translation import gettext as _

from builder.pdf.errors import Busy, PdfError
from builder.pdf.pango import how_to_install, worker_environment

WORKER = Path(__file__).with_name("worker.py")
# The name of a method of the worker's `Renderer`, then its arguments.
Task = tuple[str, ...]


class Worker:
    """One process that runs worker.py."""

    def __init__(self, static_dir: Path, *, preload: bool = False) -> None:
        # -P keeps the script's own folder off the import path.
        command = [sys.executable, "-P", str(WORKER), str(static_dir)]
        if preload:
            command.append("--preload")
        environment = worker_environment()
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self.jobs = 0

    def run(self, task: Task, seconds: float) -> bytes:
        """Send a task to the process and return its file. Kill the process if that takes more than `seconds`."""
        assert self.process.stdin and self.process.stdout
        self.jobs += 1
        limit = threading.Timer(seconds, self.process.kill)
        limit.start()
        try:
            pickle.dump(task, self.process.stdin)
            self.process.stdin.flush()
            made: bytes | None = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise PdfError(_("This PDF took too long to make, or failed.")) from error
        finally:
            limit.cancel()
        if made is None:
            message = _("PDFs need the Pango library, which is not installed. To install it: %(command)s")
            raise PdfError(message % {"command": how_to_install()})
        return made

    def stop(self) -> None:
        self.process.kill()
        with contextlib.suppress(OSError, ValueError):
            self.process.communicate()


class Pool:
    """Keeps workers between jobs. It is the queue that limits how many run at once."""

    def __init__(
        self, static_dir: Path, *, seconds: float = 60, jobs_each: int = 100, idle_seconds: float = 300
    ) -> None:
        self.static_dir = static_dir
        self.seconds = seconds
        self.jobs_each = jobs_each
        self.idle_seconds = idle_seconds
        # Each idle worker has a timer that will stop it. The worker that was used last comes last.
        self.idle: dict[Worker, threading.Timer] = {}
        self.busy: set[Worker] = set()
        self.closed = False
        self.lock = threading.RLock()
        atexit.register(self.close)

    def print(self, html: str, attached: str = "") -> bytes:
        """Turn a page into a PDF. `attached` is a list in JSON, for the PDF to carry."""
        return self.run(("print", html, attached))

    def draw(self, html: str) -> bytes:
        """Turn a poster's page into a JPEG."""
        return self.run(("draw", html))

    def run(self, task: Task) -> bytes:
        """Have an idle worker, or else a new one, do a task."""
        with self.lock:
            self.require_open()
            try:
                worker = self.take_idle_worker() or Worker(self.static_dir)
            except OSError as error:
                raise Busy from error
            self.busy.add(worker)
        reusable = False
        try:
            made = worker.run(task, self.seconds)
            reusable = worker.jobs < self.jobs_each
            return made
        except PdfError:
            # If the server's stopping killed the worker, that is the cause to give.
            self.require_open()
            raise
        finally:
            with self.lock:
                self.busy.remove(worker)
                if reusable:
                    self.keep_idle(worker)
            if not reusable:
                worker.stop()

    def require_open(self) -> None:
        """Raise `PdfError` if the server is stopping."""
        if self.closed:
            raise PdfError(_("Muster is stopping or restarting. Try again in a moment."))

    def warm_up(self) -> None:
        """Start a worker if there is none, without waiting for it, or else keep an idle one for longer."""
        with self.lock:
            if not self.busy and not self.closed:
                self.keep_idle(self.take_idle_worker() or Worker(self.static_dir, preload=True))

    def take_idle_worker(self) -> Worker | None:
        """Take the idle worker that was used last, and discard any that has died. The caller holds the lock."""
        while self.idle:
            worker, timer = self.idle.popitem()
            timer.cancel()
            if worker.process.poll() is None:
                return worker
            worker.stop()
        return None

    def keep_idle(self, worker: Worker) -> None:
        """Keep a worker for the next job, for `idle_seconds` at most. The caller holds the lock."""
        timer = threading.Timer(self.idle_seconds, self.stop_if_idle, [worker])
        timer.daemon = True
        self.idle[worker] = timer
        timer.start()

    def stop_if_idle(self, worker: Worker) -> None:
        """Stop a worker to give back its memory, unless a job has just taken it."""
        with self.lock:
            if timer := self.idle.pop(worker, None):
                timer.cancel()
                worker.stop()

    def close(self) -> None:
        """Stop every worker, busy or not, and refuse all later jobs."""
        with self.lock:
            self.closed = True
            for worker in self.busy:
                worker.process.kill()
            for worker in list(self.idle):
                self.stop_if_idle(worker)
