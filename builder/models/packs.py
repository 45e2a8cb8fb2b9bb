"""A player's own packs."""

from django.db import models
from django.utils import timezone

from builder.models.owners import Owner


class OwnPack(models.Model):
    """A player's own pack. A list that uses it holds a copy of its own."""

    owner = models.ForeignKey(Owner, models.CASCADE, related_name="packs")
    game = models.CharField(max_length=64)
    pack_id = models.CharField(max_length=64)
    content = models.TextField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["owner", "pack_id"], name="one_pack_per_owner_and_id")]


class PackVersion(models.Model):
    """What a pack held before some of its rows were deleted, or overwritten by another version's."""

    pack = models.ForeignKey(OwnPack, models.CASCADE, related_name="versions")
    content = models.TextField()
    replaced = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
