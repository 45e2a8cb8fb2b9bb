"""Whom lists belong to."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Owner(models.Model):
    """A browser, of whose cookie only the hash is kept, or an account."""

    key_hash = models.CharField(max_length=64, unique=True)
    # With an account, no cookie has this hash: the session holds it.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="owner")
    # The code that opens all that is his in another browser. None until he asks for it.
    key = models.CharField(max_length=32, null=True, blank=True, unique=True)
    # By game, the fields that seed his new lists: the boxes and miniatures that he owns. Under `rally`, his board.
    belongings = models.JSONField(default=dict)
    created = models.DateTimeField(default=timezone.now)


class KeyUse(models.Model):
    """A browser has used an owner's key. It is that owner until it signs out, or the key is replaced elsewhere."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="key_uses")
    browser_hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser_hash", "owner"], name="one_use_per_browser_and_key")]
