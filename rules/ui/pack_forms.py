"""The base of the forms that write a pack."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.catalogue import Catalogue
from rules.common.text import Text, unnamed
from rules.document import MAX_BUDGET, MAX_NAME
from rules.exchange.words import key

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def number_field(label: "StrOrPromise", *, most: int = 20, initial: int | None = 0, hint: "StrOrPromise" = "") -> Any:
    """Build a form field for a small figure. It is optional if `initial` is None."""
    required = initial is not None
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, initial=initial, required=required, help_text=hint
    )


def points_field(label: "StrOrPromise") -> Any:
    """Build a form field for a price in points."""
    return number_field(label, most=MAX_BUDGET)


def spelled(field: forms.BoundField) -> str:
    """Spell out a field's initial value as the form words it. Return "" if it is blank or unticked."""
    value = field.initial
    if value is None or value is False or value == "":
        return ""
    if value is True:
        return str(_("Yes"))
    if isinstance(field.field, forms.ChoiceField):
        labels: dict[str, Any] = dict(field.field.widget.choices)
        return ", ".join(
            str(labels.get(one) or unnamed(one)) for one in (value if isinstance(value, list) else [value])
        )
    return ", ".join(str(value).splitlines())


def name_key(name: str) -> str:
    """Reduce a name to what all its spellings share, whatever their case, accents, punctuation or plural."""
    return key(name) or name


def index_by_name(rows: Iterable[Any]) -> dict[str, Any]:
    """Index catalogue rows by the `name_key` of their name in each language. Of two namesakes, the first is kept."""
    found: dict[str, Any] = {}
    for row in rows:
        for name in (row.name.en, row.name.fr) if isinstance(row.name, Text) else (row.name,):
            found.setdefault(name_key(name), row)
    return found


class RowForm(forms.Form):
    """Edits one row of a pack. Subclasses say which of the pack's sections it goes in."""

    section: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    # This labels the button that adds a row. It is empty where rows can only be corrected.
    adding: ClassVar["StrOrPromise"]

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)

    def __init__(
        self,
        catalogue: Catalogue,
        row: Mapping[str, Any],
        data: Mapping[str, Any] | None = None,
        original: Mapping[str, Any] | None = None,
    ) -> None:
        """Open the form on a pack's `row`. If that corrects a catalogue row, `original` is one of `originals`."""
        self.original = original
        self.row = {**(original or {}), **dict.fromkeys(row.get("cleared", ()))}
        self.row |= {name: value for name, value in row.items() if value is not None}
        super().__init__(data, initial=self.from_row(self.row), label_suffix="")
        self.catalogue: Any = catalogue
        for name, choices in self.choices().items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def choices(self) -> dict[str, list[tuple[str, str]]]:
        """Return the choices that depend on the catalogue, by field name."""
        return {}

    def list_rivals(self) -> Iterable[Any]:
        """List the catalogue's rows that players could not tell from the typed one, if it had their name."""
        return ()

    def find_namesake(self) -> Any:
        """Return the rival that has the name which was just typed, or None. A row may keep the name that it has."""
        name = self.cleaned_data.get("name")
        if self.original is not None or name is None or name_key(name) == name_key(self.row.get("name", "")):
            return None
        return index_by_name(self.list_rivals()).get(name_key(name))

    def row_to_correct(self) -> str | None:
        """Return the id of the row that this new one is saved over, where a known name means the known thing."""
        return None

    def clean(self) -> None:
        """Refuse to make a second thing under a name that is taken."""
        if (namesake := self.find_namesake()) and not self.row_to_correct():
            message = _("“%(name)s” already exists. Choose another name, or go back and edit that one.")
            self.add_error("name", message % {"name": namesake.name})

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Fields that go together under a title of their own."""
        return []

    @property
    def loose_fields(self) -> list[forms.BoundField]:
        """The fields that belong to no group."""
        grouped = {field.name for _title, fields in self.groups for field in fields}
        return [field for field in self if field.name not in grouped]

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Convert a pack's row to the form's initial values."""
        return dict(row)

    def to_row(self) -> dict[str, Any]:
        """Convert what was typed to a pack's row."""
        return dict(self.cleaned_data)

    def to_store(self) -> dict[str, Any]:
        """Return the row to save. A correction holds only what differs, so the rest still follows the catalogue."""
        typed = self.to_row()
        row = {name: value for name, value in typed.items() if value is not None}
        if self.original is None:
            return row
        row = {name: value for name, value in row.items() if value != self.original.get(name, "")}
        cleared = [name for name, value in typed.items() if value is None and self.original.get(name) is not None]
        return row | {"cleared": cleared} if cleared else row

    def facts(self) -> dict[str, str]:
        """Describe the row in words, by the label of each field or group."""
        facts = {str(field.label): spelled(field) for field in self.loose_fields}
        for title, fields in self.groups:
            parts = (str(field.label) if field.initial is True else spelled(field) for field in fields)
            facts[title] = " · ".join(filter(None, parts))
        return facts

    @classmethod
    def originals(cls, catalogue: Any) -> dict[str, tuple[str, dict[str, Any]]]:
        """Return the catalogue's rows that this form can correct, by id, each with its label and its values."""
        return {}

    @classmethod
    def list_unknown(cls, sheet: Any) -> dict[str, dict[str, str]]:
        """Return by id the rows that a list uses and that lack figures, each with the values that name a new one."""
        return {}

    @classmethod
    def preview(cls, catalogue: Any, row_id: str) -> dict[str, Any]:
        """Return the context that the game's pack_preview.html needs to draw one row."""
        return {}
