"""A row's form sends all its fields. Those that the player left alone must not undo what another tab has saved."""

from collections.abc import Iterable
from urllib.parse import parse_qs

from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from builder.packs.reading import BLANK, PackReading
from rules.packs import RowKey
from rules.ui.pack_forms import RowForm, spelled


def as_sent(values: Iterable[object]) -> list[str]:
    """Write a field's values as a browser sends them, in one order and with one kind of line break."""
    texts = ("on" if value is True else str(value) for value in values if value is not None and value is not False)
    return sorted("\n".join(text.splitlines()) for text in texts if text)


def opening_values(form: RowForm) -> dict[str, list[str]]:
    """Return what each field holds for the row as it is stored. The page sends this back as `shown`."""
    return {
        field.html_name: as_sent(field.initial if isinstance(field.initial, list) else [field.initial])
        for field in form
    }


def bind_as_correction(reading: PackReading, key: RowKey, new: RowForm) -> RowForm:
    """Put what was filled in on a new row's form over the row that it turns out to be. Blanks change nothing."""
    typed = {field.html_name: as_sent([field.data]) for field in new if field.data and field.name != "name"}
    stored = {name: values for name, values in opening_values(reading.form(key, prefix=new.prefix)).items() if values}
    return reading.form(key, MultiValueDict(stored | typed), new.prefix)


def bind_row_form(reading: PackReading, key: RowKey, sent: QueryDict, prefix: str | None = None) -> RowForm:
    """Put the fields that the player changed over the row as it now stands.

    A field that was also changed elsewhere gets an error that gives the other value.
    """
    stored = reading.form(key, prefix=prefix)
    if stored.add_prefix("shown") not in sent or not stored.row:
        return reading.form(key, sent, prefix)
    shown = parse_qs(sent.get(stored.add_prefix("shown"), ""))
    data: MultiValueDict[str, str] = MultiValueDict(dict(sent.lists()))
    clashes = []
    for field, (name, now) in zip(stored, opening_values(stored).items(), strict=True):
        before, typed = as_sent(shown.get(name, [])), as_sent(sent.getlist(name))
        if now in (before, typed):
            continue
        if typed != before:
            clashes.append(field.name)
        elif now:
            data.setlist(name, now)
        else:
            data.pop(name, None)
    form = reading.form(key, data, prefix)
    message = _("This became “%(value)s” in another tab or on another device. Save again to keep yours.")
    for name in clashes:
        form.add_error(name, message % {"value": spelled(stored[name]) or BLANK})
    return form
