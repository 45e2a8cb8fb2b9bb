"""Takes the list out of an uploaded PDF, in a process that can be stopped."""

import subprocess
import sys
import threading
from pathlib import Path

from django.utils.translation import gettext as _

from rules.document import MAX_BYTES, NotAList

EXTRACTOR = Path(__file__).with_name("extractor.py")
SECONDS = 10.0
READERS = threading.BoundedSemaphore(2)


def attached_list(pdf: bytes) -> bytes:
    if not READERS.acquire(timeout=3):
        raise NotAList(_("Muster is reading many PDFs at the moment. Try again in a few seconds."))
    try:
        command = [sys.executable, "-P", str(EXTRACTOR), str(MAX_BYTES + 1)]
        run = subprocess.run(command, input=pdf, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise NotAList(_("This PDF took too long to read.")) from error
    finally:
        READERS.release()
    if run.returncode:
        raise NotAList(_("This PDF cannot be read: it is damaged, or locked by a password."))
    if not run.stdout:
        raise NotAList(_("This PDF carries no list. Use the PDF as Muster made it, not a reprint or a scan."))
    return run.stdout
