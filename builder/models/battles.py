"""A battle between two lists."""

from django.db import models
from django.utils import timezone

from builder.models.owners import Owner
from builder.models.tokens import new_token
from rules.document import MAX_NAME


class Battle(models.Model):
    token = models.CharField(max_length=64, unique=True, default=new_token)
    host = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="battles")
    game = models.CharField(max_length=64)
    terms = models.JSONField()
    # What the host calls it, if anything.
    name = models.CharField(max_length=MAX_NAME, blank=True, default="")
    # The one-use key of the request that opened it.
    key = models.CharField(max_length=64, blank=True, default="")
    created = models.DateTimeField(default=timezone.now)
    # Its maker's language, for its preview. Earlier releases did not store it.
    language = models.CharField(max_length=8, blank=True, db_default="", default="")

    @property
    def mark(self) -> str:
        """Tells two battles apart when nothing else does, and is the same for both players."""
        return self.token[:4].upper()

    @property
    def settled(self) -> bool:
        """Both armies are in, and neither can be withdrawn."""
        return not self.seats.filter(document="").exists()


class Seat(models.Model):
    """One side of a battle. Its token is the invitation to hand in an army."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    # Whoever has taken it up. Nobody, if the other side's player has filled it himself.
    player = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="seats")
    # The army as it was handed in, so that nobody changes his after seeing the other's. Empty until then.
    document = models.TextField(blank=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_seat_per_side")]
