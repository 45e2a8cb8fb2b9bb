"""A campaign's ledger and diary."""

from django.db import models
from django.utils import timezone

from builder.models.lists import Roster
from rules.common.text import Text


class Line(models.Model):
    """A campaign's ledger and diary, append-only. The treasury is the sum of the amounts."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="lines", db_index=False)
    kind = models.CharField(max_length=16)
    battle = models.PositiveIntegerField()
    en = models.TextField(blank=True)
    fr = models.TextField(blank=True)
    amount = models.IntegerField()
    rating = models.IntegerField()
    treasury = models.IntegerField()
    # The number of the revision that it was written on top of. None if it was imported.
    after = models.PositiveIntegerField(null=True)
    # Of a sequence that was undone. Its amounts still add up to nothing, with the line that reverses them.
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["roster", "kind"])]

    def __str__(self) -> str:
        return str(Text(en=self.en, fr=self.fr))
