"""The snapshots, and the abstract tables that match the rows in `rules.catalogue`."""

from typing import Any

from django.db import models


class Snapshot(models.Model):
    """A game's whole catalogue as it was once loaded. Revisions point here, so a row is never changed or removed."""

    digest = models.CharField(primary_key=True, max_length=64)
    game = models.CharField(max_length=64)
    content = models.TextField()
    created = models.DateTimeField(auto_now_add=True)


def refers_to(table: type[models.Model], *, null: bool = False) -> Any:
    return models.ForeignKey(table, models.CASCADE, null=null, related_name="+")


class Table(models.Model):
    position = models.PositiveIntegerField()

    class Meta:
        abstract = True


class RowTable(Table):
    """For rows with no id of their own."""

    row = models.BigAutoField(primary_key=True)

    class Meta:
        abstract = True


class NamedTable(Table):
    id = models.CharField(primary_key=True, max_length=64)
    name = models.JSONField()

    class Meta:
        abstract = True


class DescribedTable(NamedTable):
    text = models.JSONField()

    class Meta:
        abstract = True


class CheckTable(DescribedTable):
    severity = models.CharField(max_length=16)
    waivable = models.BooleanField()

    class Meta:
        abstract = True


class RulingTable(DescribedTable):
    about = models.JSONField()

    class Meta:
        abstract = True


class StarterTable(DescribedTable):
    document = models.JSONField()

    class Meta:
        abstract = True
