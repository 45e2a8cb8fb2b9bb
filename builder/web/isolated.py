"""Reads a player's file in a process that can be stopped, since a small file may unpack to gigabytes."""

import subprocess
import sys
import threading
from pathlib import Path

from django.utils.translation import gettext as _

from rules.document import MAX_BYTES, NotAList

SECONDS = 10.0
READERS = threading.BoundedSemaphore(2)


def read_in_subprocess(script: Path, raw: bytes) -> subprocess.CompletedProcess[bytes]:
    """Run a script with the file as its input. Its argument is the most bytes to write: one more than a list has."""
    if not READERS.acquire(timeout=3):
        raise NotAList(_("Muster is reading many files at the moment. Try again in a few seconds."))
    try:
        command = [sys.executable, "-P", str(script), str(MAX_BYTES + 1)]
        return subprocess.run(command, input=raw, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise NotAList(_("This file took too long to read.")) from error
    finally:
        READERS.release()
