"""The real `muster` command, in a process of its own."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
MUSTER = [sys.executable, "-c", "import sys, config.cli; sys.exit(config.cli.main())"]


def clean_environment(**variables):
    ours = ("MUSTER_", "DATABASE_URL", "DJANGO_SETTINGS_MODULE", "LC_", "LANG", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | variables


def muster(*arguments, folder, **variables):
    environment = clean_environment(**{"PYTHONPATH": str(ROOT), "MUSTER_DATA_DIR": str(folder / "data"), **variables})
    return subprocess.run([*MUSTER, *map(str, arguments)], cwd=folder, env=environment, capture_output=True, text=True)


def eventually(holds):
    """Waits for another thread or process. The limit only keeps a failing test from hanging."""
    limit = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < limit, "it never came about"
        time.sleep(0.005)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Server:
    def __init__(self, *flags, port=0, command=(sys.executable, "manage.py"), folder=ROOT, log=None, **variables):
        arguments, self.said = [*command, "serve", "--port", str(port), *flags], ""
        variables.setdefault("MUSTER_PDF_WARM_UP", "0")
        self.process = subprocess.Popen(
            arguments, cwd=folder, env=clean_environment(**variables), stdout=subprocess.PIPE, stderr=log, text=True
        )

    def wait(self):
        """Returns the address that the command prints."""
        for line in self.process.stdout:
            self.said += line
            if ready := re.search(r"open (http\S+)/$", line):
                self.address = ready[1]
                return self.address
        raise AssertionError(f"The server did not start. {self.said}")

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.communicate()


@contextlib.contextmanager
def serving(*flags, **variables):
    with tempfile.TemporaryDirectory() as data, Server(*flags, **{"MUSTER_DATA_DIR": data, **variables}) as server:
        yield server.wait()
