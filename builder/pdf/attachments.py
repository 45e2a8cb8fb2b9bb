"""Takes the list out of an uploaded PDF, in a process that can be stopped."""

from pathlib import Path

from django.utils.translation import gettext as _

from builder.web.isolated import read_in_subprocess
from rules.document import NotAList

EXTRACTOR = Path(__file__).with_name("extractor.py")


def attached_list(pdf: bytes) -> bytes:
    """Return the JSON that a Muster PDF carries, or raise `NotAList`."""
    run = read_in_subprocess(EXTRACTOR, pdf)
    if run.returncode:
        raise NotAList(_("This PDF cannot be read: it is damaged, or locked by a password."))
    if not run.stdout:
        raise NotAList(_("This PDF carries no list. Use the PDF as Muster made it, not a reprint or a scan."))
    return run.stdout
