"""The forms that write an army pack."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.document import MAX_BUDGET, MAX_NAME, MAX_NOTE
from rules.edits import typed_text
from rules.stalingrad.catalogue import ArmyCatalogue, Piece
from rules.stalingrad.faces import stripe
from rules.stalingrad.pack import MOST_SLOTS, PIECE_FIELDS
from rules.stalingrad.stock import stock_of
from rules.stalingrad.ui.counter_form import CounterForm
from rules.stalingrad.ui.pages import listed_option, listed_tile
from rules.ui.pack_forms import RowForm, number, points

Choices = dict[str, list[tuple[str, str]]]
Originals = dict[str, tuple[str, dict[str, Any]]]
SIZES = [("small", pgettext_lazy("opening", "Small")), ("large", pgettext_lazy("opening", "Large"))]
COLOURS = [
    ("", "–"),
    *zip(
        ("olive", "grey", "white", "black", "red", "yellow", "green", "sky", "blue"),
        (_("Olive"), _("Grey"), _("White"), _("Black"), _("Red"), _("Yellow"), _("Green"), _("Light blue"), _("Blue")),
        strict=True,
    ),
]
UNIT_LINE = re.compile(r"(?:([0-9]{1,3})\s*(?:x\s|×)\s*)?(.+)", re.IGNORECASE)


def named(rows: Any) -> list[tuple[str, str]]:
    return [(row.id, str(row.name)) for row in rows]


class FactionForm(RowForm):
    section, title, adding = "factions", _("Armies"), _("Add an army")


class BandForm(RowForm):
    section, title, adding = "bands", _("Bands"), _("Add a band")

    colour_1 = forms.ChoiceField(label=_("Colour"), choices=COLOURS, required=False)
    colour_2 = forms.ChoiceField(label=_("Second colour"), choices=COLOURS, required=False)
    colour_3 = forms.ChoiceField(label=_("Third colour"), choices=COLOURS, required=False)
    pattern = forms.ChoiceField(
        label=_("Pattern"),
        choices=[("solid", _("None")), ("double", _("Bars")), ("dashed", _("Hatching")), ("dotted", _("Dots"))],
    )

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {**row, **{f"colour_{place}": colour for place, colour in enumerate(row.get("colours", ()), 1)}}

    def to_row(self) -> dict[str, Any]:
        row = super().to_row()
        colours = [colour for place in (1, 2, 3) if (colour := row.pop(f"colour_{place}"))]
        return row | {"colours": colours}

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        stock = stock_of(catalogue)
        return {"stripe": stripe(stock, row_id)} if row_id in stock.bands else {}


class PieceForm(RowForm):
    faction = forms.ChoiceField(label=_("Faction"))
    cost = points(_("Cost"))
    break_point = number(_("Break point"))
    victory_points = number(_("Victory points"), most=MAX_BUDGET, initial=None, hint=_("Empty for our estimate"))
    units = forms.CharField(
        label=_("Units"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One to a line, as in “2 x Fire Team”"),
    )
    armour = forms.BooleanField(label=_("Has armoured vehicles"), required=False)

    def choices(self) -> Choices:
        return {"faction": named(self.catalogue.factions)}

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {**row, "units": "\n".join(f"{count} x {name}" for name, count in (row.get("units") or {}).items())}

    def clean_units(self) -> dict[str, int]:
        lines = (UNIT_LINE.fullmatch(line.strip()) for line in self.cleaned_data["units"].splitlines())
        units: dict[str, int] = {}
        for line in filter(None, lines):
            units[line[2]] = units.get(line[2], 0) + int(line[1] or 1)
        if len(units) > 20 or any(count > 20 or len(name) > MAX_NAME for name, count in units.items()):
            raise forms.ValidationError(_("A piece has at most 20 kinds of unit, 20 of each, with short names."))
        return units

    @staticmethod
    def labelled_row(piece: Piece, catalogue: ArmyCatalogue, *fields: str) -> tuple[str, dict[str, Any]]:
        row = piece.model_dump(mode="json", include={*PIECE_FIELDS, *fields})
        return f"{catalogue.faction_name(piece.faction)} · {piece.name}", row | {
            "units": stock_of(catalogue).units[piece.id]
        }


class TileForm(PieceForm):
    section, title, adding = "tiles", _("Tiles"), _("Add a tile")
    field_order = ["name", "faction", "kind", "cost", "orders"]

    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("platoon", _("Platoon")), ("hero", _("Hero")), ("command", _("Command"))]
    )
    orders = number(_("Orders"))
    badges = forms.CharField(
        label=_("Badges"), required=False, help_text=_("Separated by commas; “Neutral” is one. Empty if unknown")
    )
    no_badge = forms.BooleanField(label=_("Has no badge at all"), required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        bands = [("", "–"), *named(self.catalogue.bands)]
        for n in range(MOST_SLOTS):
            self.fields[f"size_{n}"] = forms.ChoiceField(label=_("Size"), choices=[("", "–"), *SIZES], required=False)
            for place, label in enumerate((_("Band"), _("Second band"), _("Third band"))):
                self.fields[f"band_{n}_{place}"] = forms.ChoiceField(label=label, choices=bands, required=False)
            self.add_doubts(n)
            self.fields[f"order_{n}"] = forms.BooleanField(
                label=_("Brings an order while it is filled"), required=False
            )
        names = {badge.id: str(badge.name) for badge in self.catalogue.badges}
        self.initial["badges"] = ", ".join(names.get(badge, badge) for badge in self.initial.get("badges") or ())

    def add_doubts(self, n: int) -> None:
        """A tick for each of an opening's “?” bands. One that was ruled out stays on offer."""
        stock = stock_of(self.catalogue)
        ours = [
            band for slot in (self.original or {}).get("slots", ())[n : n + 1] for band in slot["unconfirmed_bands"]
        ]
        slot = stock.slot(self.row.get("id", ""), n)
        doubted = list(slot.unconfirmed_bands if slot else ()) if "id" in self.row else ours
        if bands := dict.fromkeys(ours + doubted):
            self.initial[f"doubts_{n}"] = doubted
            self.fields[f"doubts_{n}"] = forms.MultipleChoiceField(
                label=_("Unconfirmed bands: untick those that your tile does not have"),
                choices=[(band, _("%(band)s?") % {"band": stock.band_name(band)}) for band in bands],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = []
        for n in range(MOST_SLOTS):
            names = (f"size_{n}", *(f"band_{n}_{place}" for place in range(3)), f"doubts_{n}", f"order_{n}")
            fields = [self[name] for name in names if name in self.fields]
            groups.append((_("Opening %(number)s") % {"number": n + 1}, fields))
        return groups

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        initial = super().from_row(row) | {"no_badge": row.get("badges") == []}
        for n, slot in enumerate(row.get("slots") or ()):
            initial |= {f"size_{n}": slot["size"], f"order_{n}": slot.get("order_while_filled", False)}
            initial |= {f"band_{n}_{place}": band for place, band in enumerate(slot["bands"])}
        return initial

    def clean_badges(self) -> list[str] | None:
        known = {text.casefold(): row.id for row in self.catalogue.badges for text in (row.name.en, row.name.fr)}
        typed = filter(None, map(str.strip, self.cleaned_data["badges"].split(",")))
        return [known.get(name.casefold(), name[:64]) for name in typed] or None

    def clean(self) -> None:
        fields, slots = self.cleaned_data, []
        if fields.pop("no_badge", False):
            if fields.get("badges"):
                self.add_error("badges", _("Empty this field, or untick “Has no badge at all”."))
            fields["badges"] = []
        for n in range(MOST_SLOTS):
            bands = [band for place in range(3) if (band := fields.pop(f"band_{n}_{place}", ""))]
            size = fields.pop(f"size_{n}", "")
            order = fields.pop(f"order_{n}", False)
            doubts = [band for band in fields.pop(f"doubts_{n}", ()) if band not in bands]
            if bool(size) != bool(bands):
                self.add_error(f"size_{n}", _("An opening needs both a size and a band."))
            elif size:
                sure = list(dict.fromkeys(bands))
                slots.append({"size": size, "bands": sure, "unconfirmed_bands": doubts, "order_while_filled": order})
        fields["slots"] = slots

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> Originals:
        found = {tile.id: cls.labelled_row(tile, catalogue, "kind", "orders", "badges") for tile in catalogue.tiles}
        for name, (_label, row) in found.items():
            slots = stock_of(catalogue).slots[name]
            row["slots"] = [slot.model_dump(mode="json", exclude={"tile"}) for slot in slots]
        return found

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        stock = stock_of(catalogue)
        return {"tile": listed_tile(stock.tiles[row_id], stock)} if row_id in stock.tiles else {}


class OptionForm(PieceForm):
    section, title, adding = "options", _("Options"), _("Add an option")
    field_order = ["name", "faction", "size", "band", "cost"]

    size = forms.ChoiceField(label=_("Size"), choices=SIZES)
    band = forms.ChoiceField(label=_("Band"))
    markers = number(_("Markers"))
    special_orders = number(_("Special orders"))
    bluff_orders = number(_("Bluff orders"))
    copies = number(_("Copies"), initial=None, hint=_("Empty for one, or for what the boxes hold"))
    effect = forms.CharField(
        label=_("What it does"), required=False, max_length=MAX_NOTE, widget=forms.Textarea({"rows": 2})
    )

    def choices(self) -> Choices:
        return super().choices() | {"band": named(self.catalogue.bands)}

    def clean_effect(self) -> str:
        return typed_text(self.cleaned_data["effect"])

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> Originals:
        fields = ("size", "band", "markers", "special_orders", "bluff_orders")
        found = {option.id: cls.labelled_row(option, catalogue, *fields) for option in catalogue.tile_options}
        effects = stock_of(catalogue).effects
        for option in catalogue.tile_options:
            found[option.id][1]["effect"] = typed_text(str(effects[option.effect].text)) if option.effect else ""
        return found

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        stock = stock_of(catalogue)
        if (option := stock.options.get(row_id)) is None:
            return {}
        return {
            "option": listed_option(option, [tile for tile in catalogue.tiles if tile.faction == option.faction], stock)
        }


FORMS = (TileForm, OptionForm, CounterForm, BandForm, FactionForm)
