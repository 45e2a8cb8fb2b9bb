"""What the processes of one site share."""

from django.db import models


class Usage(models.Model):
    """How much of one limit one visitor has used, until a Unix time."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField()
    until = models.BigIntegerField()


class SiteKey(models.Model):
    """One row. Processes that share a database must sign sessions alike, whatever their own data folders hold."""

    value = models.TextField()
