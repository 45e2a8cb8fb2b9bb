"""The snapshots, and what the games' catalogue tables are made of.

A table's fields have the names of its rows' fields, in `rules.catalogue` or the game's own. `rules.store` copies
one to the other.
"""

from typing import Any, get_args

from django.db import models
from django.db.models import Q

from rules.catalogue import CheckSeverity
from rules.fixtures.pictures import Emblem, FactionColour


class Snapshot(models.Model):
    """A game's whole catalogue as it was once loaded. Revisions point here, so a row is never changed or removed."""

    digest = models.CharField(primary_key=True, max_length=64)
    game = models.CharField(max_length=64)
    content = models.TextField()
    version = models.PositiveSmallIntegerField(
        db_default=1, help_text="Of the content's shape: see Catalogue.UPGRADES."
    )
    created = models.DateTimeField(auto_now_add=True)


def translated(help_text: str = "", *, null: bool = False) -> Any:
    """Declare a field that holds a text in both languages, as `{"en": …, "fr": …}`."""
    return models.JSONField(null=null, help_text=help_text)


def number(help_text: str = "", *, null: bool = False) -> Any:
    """Declare a field that holds a small whole number, zero or more."""
    return models.PositiveSmallIntegerField(null=null, help_text=help_text)


def flag(help_text: str) -> Any:
    """Declare a true-or-false field."""
    return models.BooleanField(help_text=help_text)


def choice(literal: Any, help_text: str = "", **options: Any) -> Any:
    """Declare a text field whose values are those of a `Literal` type."""
    values = get_args(literal)
    choices = [(value, value) for value in values if value]
    return models.CharField(
        max_length=max(16, *map(len, values)), choices=choices, blank="" in values, help_text=help_text, **options
    )


def refers_to(table: type[models.Model] | str, help_text: str = "", *, null: bool = False) -> Any:
    """Declare a foreign key to another catalogue table."""
    return models.ForeignKey(table, models.CASCADE, null=null, related_name="+", db_index=False, help_text=help_text)


def some_of(table: type[models.Model] | str, help_text: str, **options: Any) -> Any:
    """Declare a field that lists rows of another catalogue table."""
    return models.ManyToManyField(table, related_name="+", blank=True, help_text=help_text, **options)


def listed_in(table: type[models.Model], field: str) -> Any:
    """Declare the foreign key from an entry to the row that lists it under `field`."""
    return models.ForeignKey(table, models.CASCADE, related_name=field, db_index=False)


def holds(name: str, condition: Q) -> models.CheckConstraint:
    """Declare a named constraint that every row must meet."""
    return models.CheckConstraint(condition=condition, name=f"%(class)s_{name}")


def among(field: str, literal: Any) -> models.CheckConstraint:
    """Declare a constraint that a field's value is one of a `Literal` type's."""
    return holds(f"{field}_is_known", Q(**{f"{field}__in": get_args(literal)}))


def unique(*fields: str) -> models.UniqueConstraint:
    """Declare a constraint that no two rows agree on all these fields."""
    return models.UniqueConstraint(fields=fields, name=f"one_%(class)s_per_{'_and_'.join(fields)}")


def both_or_neither(one: str, other: str) -> models.CheckConstraint:
    """Declare a constraint that two fields are both given or both null."""
    neither = Q(**{f"{one}__isnull": True, f"{other}__isnull": True})
    return holds(f"{one}_goes_with_{other}", neither | Q(**{f"{one}__isnull": False, f"{other}__isnull": False}))


class Table(models.Model):
    """The base of every catalogue table. It keeps the rows in the order of the fixtures."""

    position = models.PositiveIntegerField(help_text="The row's place in the fixtures, from 0.")

    class Meta:
        abstract = True

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Convert a catalogue row to this table's fields. Override it, and `to_row`, where the two differ."""
        return row

    @classmethod
    def to_row(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Convert this table's fields to a catalogue row."""
        return fields

    @classmethod
    def relations(cls) -> dict[str, Any]:
        """Map each field that refers to other rows to the table that holds them."""
        fields = (*cls._meta.concrete_fields, *cls._meta.many_to_many)
        return {field.name: field.related_model for field in fields if field.is_relation}

    @classmethod
    def choices(cls) -> dict[str, list[str]]:
        """Map each field that has fixed choices to its allowed values."""
        return {
            field.name: [value for value, _ in field.flatchoices]
            for field in cls._meta.concrete_fields
            if field.choices
        }


class ListTable(models.Model):
    """The entries of a list that another table's row holds. Its `owner` is `listed_in` that table."""

    class Meta:
        abstract = True


class RowTable(Table):
    """The base of tables whose rows have no id of their own."""

    row = models.BigAutoField(primary_key=True)

    class Meta:
        abstract = True


class IdTable(Table):
    id = models.CharField(primary_key=True, max_length=64)

    class Meta:
        abstract = True


class NamedTable(IdTable):
    name = translated()

    class Meta:
        abstract = True


class DescribedTable(NamedTable):
    text = translated("A summary, in our own words.")

    class Meta:
        abstract = True


class AnyFactionTable(DescribedTable):
    colour = choice(FactionColour, "Its lists wear it.", default="olive")
    emblem = choice(Emblem, default="shield")

    class Meta:
        abstract = True


class CheckTable(DescribedTable):
    severity = choice(CheckSeverity, "An error makes a list illegal, and a warning does not.")
    waivable = flag("A house rule may waive it.")

    class Meta:
        abstract = True
        constraints = [among("severity", CheckSeverity)]


class TopicTable(ListTable):
    topic = models.CharField(
        max_length=64, help_text="What shows the ruling: a check's or a piece's id, or a page's topic."
    )

    class Meta:
        abstract = True
        constraints = [unique("owner", "topic")]


class StarterTable(DescribedTable):
    document = models.JSONField(help_text="The list's own fields, as in the list format.")

    class Meta:
        abstract = True
