"""What the processes of one site share."""

from django.db import models


class Usage(models.Model):
    """How much of one limit one visitor has used, until a Unix time."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField()
    until = models.BigIntegerField()


class Receipt(models.Model):
    """A form that is being acted on or, once it has an answer, was. It counts until a Unix time."""

    key = models.CharField(max_length=64, primary_key=True)
    # Tells the request that acts from its repeats.
    turn = models.CharField(max_length=32)
    sender = models.CharField(max_length=64, db_index=True)
    answer = models.BinaryField(default=b"")
    until = models.BigIntegerField(db_index=True)


class SiteKey(models.Model):
    """One row. Processes that share a database must sign sessions alike, whatever their own data folders hold."""

    value = models.TextField()
