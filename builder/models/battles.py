"""A battle between two lists."""

from django.db import models
from django.utils import timezone

from builder.models.owners import Owner
from builder.models.tokens import new_token


class Battle(models.Model):
    token = models.CharField(max_length=64, unique=True, default=new_token)
    host = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="battles")
    game = models.CharField(max_length=64)
    terms = models.JSONField()
    created = models.DateTimeField(default=timezone.now)


class Seat(models.Model):
    """One side of a battle. Its token is the invitation to hand in an army."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Owner, models.SET_NULL, null=True, related_name="seats")
    # The army as it was handed in, so that nobody changes his after seeing the other's. Empty until then.
    document = models.TextField(blank=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["battle", "side"], name="one_seat_per_side")]
