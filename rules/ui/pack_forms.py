"""The base of the forms that write a pack."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from rules.catalogue import Catalogue
from rules.document import MAX_BUDGET, MAX_NAME

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def number(label: "StrOrPromise", *, most: int = 20, initial: int | None = 0, hint: "StrOrPromise" = "") -> Any:
    """A field for a small figure. It is optional if `initial` is None."""
    required = initial is not None
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, initial=initial, required=required, help_text=hint
    )


def points(label: "StrOrPromise") -> Any:
    return number(label, most=MAX_BUDGET)


class RowForm(forms.Form):
    """One row of a pack. Subclasses say which of the pack's arrays it goes in."""

    section: ClassVar[str]
    title: ClassVar["StrOrPromise"]
    adding: ClassVar["StrOrPromise"]

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)

    def __init__(self, catalogue: Catalogue, row: Mapping[str, Any], data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial=self.from_row(row), label_suffix="")
        self.catalogue: Any = catalogue
        for name, choices in self.choices().items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def choices(self) -> dict[str, list[tuple[str, str]]]:
        return {}

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Fields that go together under a title of their own."""
        return []

    @property
    def loose_fields(self) -> list[forms.BoundField]:
        grouped = {field.name for _title, fields in self.groups for field in fields}
        return [field for field in self if field.name not in grouped]

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return dict(row)

    def to_row(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    @classmethod
    def originals(cls, catalogue: Any) -> dict[str, tuple[str, dict[str, Any]]]:
        """The catalogue's rows that this form can correct: by id, a label and what the form would make of it."""
        return {}

    @classmethod
    def preview(cls, catalogue: Any, row_id: str) -> dict[str, Any]:
        """The context for the game's pack_preview.html."""
        return {}
