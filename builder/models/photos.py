"""A photo is stored once, and is there for as long as a list holds it."""

from django.db import models

from builder.models.lists import Roster


class Photo(models.Model):
    # The digest of its two files, which is how a document names it.
    id = models.CharField(max_length=32, primary_key=True)
    # A WebP for pages, and a JPEG for prints and pictures.
    small = models.BinaryField()
    large = models.BinaryField()


class PhotoHold(models.Model):
    """A list's right to show a photo. Naming a photo's id gives none."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="photo_holds", db_index=False)
    photo = models.ForeignKey(Photo, models.PROTECT, related_name="holds")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "photo"], name="one_hold_per_list_and_photo")]
