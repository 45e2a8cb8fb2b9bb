"""One form for all the rows of a kind that lack figures, such as an army's counters."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from builder.links.header import Header
from builder.packs.reading import PackReading
from builder.packs.typed_rows import bind_as_correction, bind_row_form, opening_values
from rules.document import NotAList, Pack
from rules.edits import Refused
from rules.game import AnyGame
from rules.packs import RowKey
from rules.sheet import Sheet
from rules.ui.pack_forms import RowForm

# Django takes at most 1,000 fields in a request, and one row sends up to 40 or so.
MOST_ROWS = 24
# These tie a new row to the pieces that bring it, so they are sent but not shown.
NAMING = ("name", "faction")


class RowChange(NamedTuple):
    """A row to write, and the stored row that it was worked out from."""

    row: dict[str, Any]
    before: dict[str, Any] | None = None


class RowOnPage(NamedTuple):
    """One of the page's rows, with its form."""

    key: RowKey
    form: RowForm

    @property
    def title(self) -> str:
        """The row's name."""
        return str(self.form.row.get("name") or self.form["name"].value() or "")

    @property
    def shown(self) -> str:
        """What its fields held when the page was drawn."""
        return urlencode(opening_values(self.form), doseq=True)

    @property
    def is_changed(self) -> bool:
        """Whether the player has filled in or changed any figure."""
        return any(name not in NAMING for name in self.form.changed_data)


def open_row(reading: PackReading, key: RowKey, prefix: str, naming: dict[str, str]) -> RowOnPage:
    """Open a row's form. A new row is given the name under which the list knows it."""
    form = reading.form(key, prefix=prefix)
    if not form.row:
        form.initial.update(naming)
    return RowOnPage(key, form)


def bind_row(reading: PackReading, key: RowKey, prefix: str, sent: QueryDict) -> RowOnPage:
    """Put what was sent in a row's form. A new row with a known name is the row of that name."""
    row = RowOnPage(key, bind_row_form(reading, key, sent, prefix))
    if row.form.is_valid() and row.is_changed and (namesake := row.form.row_to_correct()):
        key = (key[0], namesake)
        return RowOnPage(key, bind_as_correction(reading, key, row.form))
    return row


def list_changes(reading: PackReading, rows: list[RowOnPage]) -> dict[RowKey, RowChange]:
    """Work out what to write for each row. One that was left alone stays as it is stored, or stays out of the pack."""
    changes = {}
    for row in rows:
        before = reading.rows.get(row.key)
        changes[row.key] = RowChange(row.form.to_store() if row.is_changed else before or {}, before)
    return changes


def ask_for_figures(
    request: HttpRequest,
    *,
    game: AnyGame,
    section: str,
    sheets: Sequence[Sheet],
    find_pack: Callable[[list[RowKey]], Pack],
    save: Callable[[Mapping[RowKey, RowChange]], None],
    back: str,
    header: Header | None = None,
) -> HttpResponse:
    """Show the form for the figures that these sheets lack, or save it and go `back`. A list's page has a `header`."""
    kind = next((kind for kind in game.packing.forms if kind.section == section and kind.adding), None)
    if kind is None:
        raise Http404
    unknown = {row_id: naming for sheet in sheets for row_id, naming in kind.list_unknown(sheet).items()}
    # A post names its own rows, since the list may have changed while the player was typing.
    ids = [row_id[:64] for row_id in request.POST.getlist("row")] if request.method == "POST" else list(unknown)
    keys = [(section, row_id) for row_id in ids[:MOST_ROWS]]
    if not keys:
        return redirect(back)
    reading = PackReading(game, find_pack(keys))
    context: dict[str, Any] = {"has_more": len(unknown) > MOST_ROWS, "naming": NAMING, "pack": reading.pack}
    if request.method != "POST":
        rows = [open_row(reading, key, f"r{place}", unknown[key[1]]) for place, key in enumerate(keys)]
    else:
        rows = [bind_row(reading, key, f"r{place}", request.POST) for place, key in enumerate(keys)]
        try:
            if not all(row.form.is_valid() for row in rows):
                raise Refused(_("Nothing was saved yet. Check the fields that are marked below."))
            save(list_changes(reading, rows))
            return redirect(back)
        except (Refused, NotAList) as error:
            context["refusal"] = str(error)
    context |= {"rows": rows, "back": back, "header": header}
    return render(request, "packs/unknown_rows.html", context, status=400 if "refusal" in context else 200)
