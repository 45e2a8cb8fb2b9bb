"""The forms that write an army pack."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.document import MAX_BUDGET, MAX_NAME, MAX_NOTE
from rules.edits import clean_typed_text
from rules.exchange.syntax import counted, tidy
from rules.stalingrad.catalogue import ArmyCatalogue, Piece
from rules.stalingrad.pack import MOST_SLOTS, PIECE_FIELDS
from rules.stalingrad.piece_index import index_pieces
from rules.stalingrad.piece_views import build_stripe
from rules.stalingrad.ui.army_form import ScenarioArmyForm
from rules.stalingrad.ui.counter_form import CounterForm, index_unit_names
from rules.stalingrad.ui.pages import describe_option, describe_tile
from rules.ui.pack_forms import RowForm, index_by_name, name_key, number_field, points_field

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
MOST_UNITS = 20
# A number that starts a name is a calibre, as in "8 cm Mortar", and no count.
CALIBRE = re.compile(r"[0-9]+ (?:cm|mm|pdr|pounder|inch)\b", re.IGNORECASE)


def read_unit(line: str, known: Mapping[str, str]) -> tuple[int, str]:
    """Split "2 x Fire Team", "2 Fire Team" or "Fire Team x2" into a count and a name. "51 Mortar" is only a name."""
    count, name = counted(line)
    if name_key(line) in known:
        return 1, line
    if name_key(name) in known:
        return count, name
    is_calibre = CALIBRE.match(line) or (count > MOST_UNITS and line == f"{count} {name}")
    return (1, line) if is_calibre else (count, name)


def list_choices(rows: Any) -> list[tuple[str, str]]:
    """List rows as the choices of a menu, by id and name."""
    return [(row.id, str(row.name)) for row in rows]


class FactionForm(RowForm):
    section, title, adding = "factions", _("Armies"), _("Add an army")

    def list_rivals(self) -> Iterable[Any]:
        """List the armies."""
        return list(self.catalogue.factions)


class BandForm(RowForm):
    section, title, adding = "bands", _("Bands"), _("Add a band")

    colour_1 = forms.ChoiceField(label=_("Colour"), choices=COLOURS, required=False)
    colour_2 = forms.ChoiceField(label=_("Second colour"), choices=COLOURS, required=False)
    colour_3 = forms.ChoiceField(label=_("Third colour"), choices=COLOURS, required=False)
    pattern = forms.ChoiceField(
        label=_("Pattern"),
        choices=[("solid", _("None")), ("double", _("Bars")), ("dashed", _("Hatching")), ("dotted", _("Dots"))],
    )

    def list_rivals(self) -> Iterable[Any]:
        """List the bands."""
        return list(self.catalogue.bands)

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Spread a band's colours over the three menus."""
        return {**row, **{f"colour_{place}": colour for place, colour in enumerate(row.get("colours", ()), 1)}}

    def to_row(self) -> dict[str, Any]:
        """Gather the three menus into the band's list of colours."""
        row = super().to_row()
        colours = [colour for place in (1, 2, 3) if (colour := row.pop(f"colour_{place}"))]
        return row | {"colours": colours}

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this band's stripe."""
        piece_index = index_pieces(catalogue)
        return {"stripe": build_stripe(piece_index, row_id)} if row_id in piece_index.bands else {}


class PieceForm(RowForm):
    faction = forms.ChoiceField(label=_("Faction"))
    cost = points_field(_("Cost"))
    break_point = number_field(_("Break point"))
    victory_points = number_field(
        _("Victory points"), most=MAX_BUDGET, initial=None, hint=_("Leave empty for an estimate")
    )
    units = forms.CharField(
        label=_("Units"),
        required=False,
        max_length=MAX_NOTE,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One to a line, as in “2 x Fire Team”"),
    )
    armour = forms.BooleanField(label=_("Has armoured vehicles"), required=False)

    def choices(self) -> Choices:
        """List the factions that a piece can belong to."""
        return {"faction": list_choices(self.catalogue.factions)}

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Write a piece's units as lines of text, for the form."""
        return {**row, "units": "\n".join(f"{count} x {name}" for name, count in (row.get("units") or {}).items())}

    def clean_units(self) -> dict[str, int]:
        """Read lines such as "2 x Fire Team" into a count for each unit."""
        known = index_unit_names(self.catalogue, self.cleaned_data.get("faction", ""), self.row.get("id", ""))
        units: dict[str, int] = {}
        for line in filter(None, map(tidy, self.cleaned_data["units"].splitlines())):
            count, name = read_unit(line, known)
            name = known.setdefault(name_key(name), name)
            units[name] = units.get(name, 0) + count
        if len(units) > MOST_UNITS or any(count > MOST_UNITS or len(name) > MAX_NAME for name, count in units.items()):
            raise forms.ValidationError(_("A piece has at most 20 kinds of unit, 20 of each, with short names."))
        return units

    @staticmethod
    def describe_original(piece: Piece, catalogue: ArmyCatalogue, *fields: str) -> tuple[str, dict[str, Any]]:
        """Return a catalogue piece's label, and its values as a pack's row would give them."""
        row = piece.model_dump(mode="json", include={*PIECE_FIELDS, *fields})
        return f"{catalogue.faction_name(piece.faction)} · {piece.name}", row | {
            "units": index_pieces(catalogue).units[piece.id]
        }


class TileForm(PieceForm):
    section, title, adding = "tiles", _("Tiles"), _("Add a tile")
    field_order = ["name", "faction", "kind", "cost", "orders"]

    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("platoon", _("Platoon")), ("hero", _("Hero")), ("command", _("Command"))]
    )
    orders = number_field(_("Orders"))
    badges = forms.CharField(
        label=_("Badges"), required=False, help_text=_("Separated by commas; “Neutral” is one. Empty if unknown")
    )
    no_badge = forms.BooleanField(label=_("Has no badge at all"), required=False)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        bands = [("", "–"), *list_choices(self.catalogue.bands)]
        for n in range(MOST_SLOTS):
            self.fields[f"size_{n}"] = forms.ChoiceField(label=_("Size"), choices=[("", "–"), *SIZES], required=False)
            for place, label in enumerate((_("Band"), _("Second band"), _("Third band"))):
                self.fields[f"band_{n}_{place}"] = forms.ChoiceField(label=label, choices=bands, required=False)
            self.add_unconfirmed_bands(n)
            self.fields[f"order_{n}"] = forms.BooleanField(
                label=_("Brings an order while it is filled"), required=False
            )
        names = {badge.id: str(badge.name) for badge in self.catalogue.badges}
        self.initial["badges"] = ", ".join(names.get(badge, badge) for badge in self.initial.get("badges") or ())

    def add_unconfirmed_bands(self, n: int) -> None:
        """Add a checkbox for each of a slot's unconfirmed bands. One that was ruled out stays on offer."""
        piece_index = index_pieces(self.catalogue)
        ours = [
            band for slot in (self.original or {}).get("slots", ())[n : n + 1] for band in slot["unconfirmed_bands"]
        ]
        slot = piece_index.slot(self.row.get("id", ""), n)
        doubted = list(slot.unconfirmed_bands if slot else ()) if "id" in self.row else ours
        if bands := dict.fromkeys(ours + doubted):
            self.initial[f"doubts_{n}"] = doubted
            self.fields[f"doubts_{n}"] = forms.MultipleChoiceField(
                label=_("Unconfirmed bands: untick those that your tile does not have"),
                choices=[(band, _("%(band)s?") % {"band": piece_index.band_name(band)}) for band in bands],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """The fields of each slot, under its number."""
        groups = []
        for n in range(MOST_SLOTS):
            names = (f"size_{n}", *(f"band_{n}_{place}" for place in range(3)), f"doubts_{n}", f"order_{n}")
            fields = [self[name] for name in names if name in self.fields]
            groups.append((_("Opening %(number)s") % {"number": n + 1}, fields))
        return groups

    def from_row(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Spread a tile's slots over the form's numbered fields."""
        initial = super().from_row(row) | {"no_badge": row.get("badges") == []}
        for n, slot in enumerate(row.get("slots") or ()):
            initial |= {f"size_{n}": slot["size"], f"order_{n}": slot.get("order_while_filled", False)}
            initial |= {f"band_{n}_{place}": band for place, band in enumerate(slot["bands"])}
        return initial

    def clean_badges(self) -> list[str] | None:
        """Read the typed badges as ids, or as None if the field is empty."""
        known, badges = index_by_name(self.catalogue.badges), []
        for name in filter(None, map(str.strip, self.cleaned_data["badges"].split(","))):
            badge = known.get(name_key(name))
            badges.append(badge.id if badge else name[:64])
        return list(dict.fromkeys(badges)) or None

    def list_rivals(self) -> Iterable[Any]:
        """List the faction's tiles."""
        return [tile for tile in self.catalogue.tiles if tile.faction == self.cleaned_data.get("faction")]

    def clean(self) -> None:
        """Gather the slots' fields into a list, and refuse a slot that has a size or a band but not both."""
        super().clean()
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
        """Return the catalogue's tiles by id, each with its label, its figures and its slots."""
        found = {
            tile.id: cls.describe_original(tile, catalogue, "kind", "orders", "badges") for tile in catalogue.tiles
        }
        for name, (_label, row) in found.items():
            slots = index_pieces(catalogue).slots[name]
            row["slots"] = [slot.model_dump(mode="json", exclude={"tile"}) for slot in slots]
        return found

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this tile."""
        piece_index = index_pieces(catalogue)
        return {"tile": describe_tile(piece_index.tiles[row_id], piece_index)} if row_id in piece_index.tiles else {}


class OptionForm(PieceForm):
    section, title, adding = "options", _("Options"), _("Add an option")
    field_order = ["name", "faction", "size", "band", "cost"]

    size = forms.ChoiceField(label=_("Size"), choices=SIZES)
    band = forms.ChoiceField(label=_("Band"))
    markers = number_field(_("Markers"))
    special_orders = number_field(_("Special orders"))
    bluff_orders = number_field(_("Bluff orders"))
    copies = number_field(_("Copies"), initial=None, hint=_("Empty for one, or for what the boxes hold"))
    effect = forms.CharField(
        label=_("What it does"), required=False, max_length=MAX_NOTE, widget=forms.Textarea({"rows": 2})
    )

    def choices(self) -> Choices:
        """List the factions and the bands that an option can have."""
        return super().choices() | {"band": list_choices(self.catalogue.bands)}

    def list_rivals(self) -> Iterable[Any]:
        """List the faction's options of the same band. The boxes have namesakes that only their band tells apart."""
        typed = self.cleaned_data.get("faction"), self.cleaned_data.get("band")
        return [option for option in self.catalogue.tile_options if (option.faction, option.band) == typed]

    def clean_effect(self) -> str:
        """Trim the typed effect, and tidy its line breaks."""
        return clean_typed_text(self.cleaned_data["effect"])

    @classmethod
    def originals(cls, catalogue: ArmyCatalogue) -> Originals:
        """Return the catalogue's options by id, each with its label, its figures and its effect."""
        fields = ("size", "band", "markers", "special_orders", "bluff_orders")
        found = {option.id: cls.describe_original(option, catalogue, *fields) for option in catalogue.tile_options}
        effects = index_pieces(catalogue).effects
        for option in catalogue.tile_options:
            found[option.id][1]["effect"] = clean_typed_text(str(effects[option.effect].text)) if option.effect else ""
        return found

    @classmethod
    def preview(cls, catalogue: ArmyCatalogue, row_id: str) -> dict[str, Any]:
        """Return the context that draws this option, with the tiles that take it."""
        piece_index = index_pieces(catalogue)
        if (option := piece_index.options.get(row_id)) is None:
            return {}
        return {
            "option": describe_option(
                option, [tile for tile in catalogue.tiles if tile.faction == option.faction], piece_index
            )
        }


FORMS = (TileForm, OptionForm, CounterForm, BandForm, FactionForm, ScenarioArmyForm)
