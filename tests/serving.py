"""The real `serve` command, in a process of its own."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def clean_environment(**variables):
    ours = ("MUSTER_", "DATABASE_URL", "DJANGO_SETTINGS_MODULE", "LC_", "LANG")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | variables


@contextlib.contextmanager
def serving(*flags, **variables):
    """Yields the address that the command prints."""
    with tempfile.TemporaryDirectory() as data:
        process = subprocess.Popen(
            [sys.executable, "manage.py", "serve", "--port", "0", *flags],
            cwd=ROOT,
            env=clean_environment(**{"MUSTER_DATA_DIR": data, **variables}),
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            ready = re.search(r"open (http\S+)/$", process.stdout.readline())
            assert ready, "the server did not start"
            yield ready[1]
        finally:
            process.terminate()
            process.communicate()
