"""A player's key: a code that opens all that is his in another browser, at any address of this Muster."""

import re
import secrets

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.db import transaction

from builder.models import KeyUse, Owner
from builder.services.locks import lock_owner

# Crockford's alphabet, which has no letter that looks like a digit. Twenty of them make 100 random bits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH, GROUP = 20, 4
LOOKALIKES = str.maketrans("OIL", "011")


def new_key() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def format_key(key: str) -> str:
    return "-".join(key[start : start + GROUP] for start in range(0, len(key), GROUP))


def read_key(typed: str) -> str:
    """Return the key in a typed code, or in the link of a QR code, which ends with it."""
    code = typed.rpartition("#")[2].upper().translate(LOOKALIKES)
    return re.sub("[^0-9A-Z]", "", code)


def key_of(owner: Owner) -> str:
    """Return the owner's key. It is made the first time that it is asked for."""
    Owner.objects.filter(pk=owner.pk, key=None).update(key=new_key())
    return str(Owner.objects.get(pk=owner.pk).key)


@transaction.atomic
def reissue_key(*, owner: Owner, browser_hash: str | None) -> None:
    """Replace his key, and shut out every browser but the one that asks. An account's password still works."""
    owner = lock_owner(owner)
    owner.key = new_key()
    owner.key_uses.exclude(browser_hash=browser_hash or "").delete()
    if owner.user_id is None and owner.key_hash != browser_hash:
        # The browser that he started in may be the one that he has lost.
        owner.key_hash = secrets.token_hex(32)
    owner.save(update_fields=["key", "key_hash"])


class PasswordRules(MinimumLengthValidator):
    """Django's rule of minimum length, which also ends an account's key whenever its password changes."""

    def password_changed(self, password: str, user: User) -> None:
        # Whoever knew the old password may have taken the key.
        Owner.objects.filter(user=user).update(key=None)
        KeyUse.objects.filter(owner__user=user).delete()
