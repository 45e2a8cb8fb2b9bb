"""The reasons for which a PDF is not made."""

from django.utils.translation import gettext as _


class PdfError(Exception):
    """No PDF could be made. The message says why, in the active language."""


class Busy(PdfError):
    def __init__(self) -> None:
        super().__init__(_("Muster is making many PDFs at the moment. Try again in a few seconds."))


class TooLarge(PdfError):
    def __init__(self) -> None:
        super().__init__(_("This is too long for a PDF. Print it from your browser instead."))
