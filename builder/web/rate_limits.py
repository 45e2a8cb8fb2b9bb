"""What one visitor may do in a while. Counts are rows in the database, so every process sees the same ones."""

import ipaddress
import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from django.db import connection, models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from builder.models import Usage

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Row = TypeVar("Row", bound=models.Model)

HOUR, DAY = 3600, 86400
# What a row and its indexes take, beside its text.
ROW_BYTES = 300
# Outside a request there is no visitor, and nothing is counted.
VISITOR: ContextVar[str | None] = ContextVar("visitor", default=None)
# One statement, so that no two processes can both take the last unit. The ORM has no conditional upsert.
SPEND = """
    INSERT INTO builder_usage (key, used, until) VALUES (%(key)s, %(amount)s, %(until)s)
    ON CONFLICT (key) DO UPDATE SET
        used = excluded.used + CASE WHEN builder_usage.until > %(now)s THEN builder_usage.used ELSE 0 END,
        until = CASE WHEN builder_usage.until > %(now)s THEN builder_usage.until ELSE excluded.until END
    WHERE builder_usage.until <= %(now)s OR builder_usage.used + excluded.used <= %(most)s
"""


class OverLimit(Exception):
    def __init__(self, cause: object, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        if minutes > 90:
            wait = _("Try again in %(hours)s hours.") % {"hours": math.ceil(minutes / 60)}
        else:
            wait = ngettext("Try again in %(count)s minute.", "Try again in %(count)s minutes.", minutes)
            wait %= {"count": minutes}
        super().__init__(f"{cause} {wait}")
        self.seconds = seconds


@dataclass(frozen=True)
class RateLimit:
    """How much of one thing a visitor may do in a period.

    Its figure is in `settings.RATE_LIMITS`, and a period starts with its first use.
    """

    name: str
    seconds: int
    cause: "StrOrPromise"

    def spend(self, amount: int = 1, *, by: str | None = None) -> None:
        """Count an amount, or raise `OverLimit` and count nothing. `by` names whom to count, if not the visitor."""
        most, visitor = settings.RATE_LIMITS.get(self.name), VISITOR.get()
        if most is None or visitor is None:
            return
        key, now = self.key(by), int(time.time())
        if amount <= most:
            with connection.cursor() as cursor:
                cursor.execute(
                    SPEND, {"key": key, "amount": amount, "most": most, "now": now, "until": now + self.seconds}
                )
                if cursor.rowcount:
                    return
        until = Usage.objects.filter(key=key, until__gt=now).values_list("until", flat=True).first()
        raise OverLimit(self.cause, until - now if until else self.seconds)

    def refund(self, *, by: str | None = None) -> None:
        Usage.objects.filter(key=self.key(by), used__gt=0).update(used=models.F("used") - 1)

    def key(self, by: str | None) -> str:
        # Hashed, so that the database keeps nobody's address.
        return salted_hmac(self.name, (VISITOR.get() or "") if by is None else by).hexdigest()


LISTS = RateLimit("lists", HOUR, gettext_lazy("Too many lists have been created from your network."))
EDITS = RateLimit("edits", HOUR, gettext_lazy("Too many changes have come from your network."))
BYTES = RateLimit("bytes", DAY, gettext_lazy("Your network has stored all that it may in a day."))
IMPORTS = RateLimit("imports", HOUR, gettext_lazy("Too many imports have come from your network."))
ADVICE = RateLimit("advice", HOUR, gettext_lazy("Your network has asked for too many fixes and completions."))
PDFS = RateLimit("pdfs", HOUR, gettext_lazy("Your network has asked for too many new PDFs."))
PHOTOS = RateLimit("photos", HOUR, gettext_lazy("Too many photos have come from your network."))
SIGN_UPS = RateLimit("sign-ups", HOUR, gettext_lazy("There have been too many sign-ups from your network."))
SIGN_INS = RateLimit("sign-ins", HOUR, gettext_lazy("There have been too many attempts to sign in from your network."))
GUESSES = RateLimit("guesses", HOUR, gettext_lazy("There have been too many attempts to sign in to this account."))
TRIES = RateLimit("tries", HOUR, gettext_lazy("Too many wrong passwords have been tried from here for this account."))
RESETS = RateLimit("resets", HOUR, gettext_lazy("Your network has asked for too many password resets."))
MAILS = RateLimit("mails", HOUR, gettext_lazy("Too many password resets have been asked for this e-mail address."))
DOWNLOADS = RateLimit("downloads", HOUR, gettext_lazy("Your network has downloaded too many archives."))


def network_of(address: str) -> str:
    """Whom to count for an address: itself, or for IPv6 its /64, which one subscriber has whole."""
    if ":" not in address:
        return address
    try:
        parsed = ipaddress.IPv6Address(address.strip("[]"))
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@contextmanager
def counting_for(address: str) -> Iterator[None]:
    """Count the limits against this address while the block runs."""
    before = VISITOR.set(network_of(address))
    try:
        yield
    finally:
        VISITOR.reset(before)


@contextmanager
def paid_in_advance(size: int) -> Iterator[None]:
    """Charges for all that the block will store, so that no limit can stop it halfway."""
    if size:
        BYTES.spend(size)
    before = VISITOR.set(None)
    try:
        yield
    finally:
        VISITOR.reset(before)


def row_bytes(*values: object) -> int:
    """Estimate the bytes that a row with these values takes in the database."""
    texts = (json.dumps(value) if isinstance(value, dict) else value for value in values)
    return ROW_BYTES + sum(len(text.encode()) for text in texts if isinstance(text, str))


def create_counted(row: Row) -> Row:
    """Save a new row, and count its bytes against the visitor. A refusal rolls back the whole transaction.

    Count any other limit after this, so that no two transactions lock the counts in opposite orders.
    """
    BYTES.spend(row_bytes(*vars(row).values()))
    row.save(force_insert=True)
    return row


def forget_past_counts() -> None:
    Usage.objects.filter(until__lte=time.time()).delete()
