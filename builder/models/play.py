"""A game is a set-up that never changes, and append-only taps."""

from django.db import models
from django.utils import timezone

from builder.models.tokens import play_token
from rules.models import Snapshot


class Play(models.Model):
    # The player's address, which gives no right by itself, and the opponent's.
    token = models.CharField(max_length=64, unique=True, default=play_token)
    follow_token = models.CharField(max_length=64, unique=True, default=play_token)
    owner = models.ForeignKey("builder.Owner", models.CASCADE, related_name="plays")
    roster = models.ForeignKey("builder.Roster", models.CASCADE, null=True, related_name="plays")
    kind = models.CharField(max_length=64)
    # JSON: the `terms`, and if there is one, the `list` as it stood and the ids that it plays `without`.
    setup = models.TextField()
    catalogue = models.ForeignKey(Snapshot, models.PROTECT, null=True, related_name="+", db_index=False)
    # The one-use key of the request that started it.
    key = models.CharField(max_length=64, blank=True)
    # What the taps add up to, written with each of them, so that a long game is as quick as a short one.
    state = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)
    # The number of the tap that an undo would take back.
    undoable = models.PositiveIntegerField(null=True)
    # The two sides of a shared game hold the same random text here. Each side outlives the other.
    meeting = models.CharField(max_length=100, blank=True, default="", db_index=True)
    side = models.PositiveSmallIntegerField(default=0)
    # What a shared game is played for, while that exists.
    match = models.ForeignKey("builder.Match", models.SET_NULL, null=True, related_name="plays")
    battle = models.ForeignKey("builder.Battle", models.SET_NULL, null=True, related_name="plays")
    created = models.DateTimeField(default=timezone.now)


class Tap(models.Model):
    play = models.ForeignKey(Play, models.CASCADE, related_name="taps", db_index=False)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64)
    move = models.CharField(max_length=80)
    # The dials that it changed, as they were: null for one that was at its start.
    before = models.JSONField()
    # What was undoable before it.
    previous = models.PositiveIntegerField(null=True)
    # In a shared game, the turn in which it was made.
    turn = models.PositiveSmallIntegerField(null=True)
    # Why it did not count, as the player was told. A refused tap has no move.
    refusal = models.TextField(blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["play", "number"], name="one_tap_per_number"),
            models.UniqueConstraint(fields=["play", "key"], name="one_tap_per_key"),
        ]
