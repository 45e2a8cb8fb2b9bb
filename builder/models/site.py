"""What the processes of one site share."""

from django.db import models


class Usage(models.Model):
    """How much of one limit one visitor has used, until a Unix time."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.BigIntegerField()
    until = models.BigIntegerField()


class LastForm(models.Model):
    """The last form that a browser sent, and where it led. A repeat is answered from here until a Unix time."""

    # Both are digests.
    browser = models.CharField(max_length=64, primary_key=True)
    content = models.CharField(max_length=64)
    location = models.TextField()
    until = models.BigIntegerField(db_index=True)


class SiteKey(models.Model):
    """One row. Processes that share a database must sign sessions alike, whatever their own data folders hold."""

    value = models.TextField()
