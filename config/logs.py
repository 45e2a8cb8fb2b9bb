import logging
import re

EDIT_SECRET = re.compile(r"(/edit/|/join/|/enter/|/organise/|/reset/[\w-]+/)[\w-]+")


class MaskingFormatter(logging.Formatter):
    """Hides the secrets in addresses, so that reading a log gives no right to edit a list."""

    def format(self, record: logging.LogRecord) -> str:
        return EDIT_SECRET.sub(r"\1***", super().format(record))


def is_news(record: logging.LogRecord) -> bool:
    """Whether to log a failed request. A 503 is a busy moment, or has had its cause logged already."""
    return getattr(record, "status_code", None) != 503
