"""Turns counters' figures into what pages and prints show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner
from rules.stalingrad.catalogue import Attack, Certainty, CombatValue, Counter
from rules.stalingrad.piece_index import PieceIndex

UNKNOWN = "?"
KINDS = {
    "officer": gettext_lazy("Officer"),
    "infantry": gettext_lazy("Infantry"),
    "character": gettext_lazy("Character"),
    "weapon": gettext_lazy("Heavy weapon"),
    "vehicle": gettext_lazy("Vehicle"),
    "aircraft": gettext_lazy("Aircraft"),
}
VEHICLE_CLASSES = {"light": gettext_lazy("Light vehicle"), "heavy": gettext_lazy("Heavy vehicle")}
PICTURES = {
    "officer": "rank-3",
    "infantry": "lee-enfield",
    "character": "star-medal",
    "weapon": "machine-gun",
    "vehicle": "tank",
    "aircraft": "airplane",
}
WEAPONS = {
    "own": "",
    "main-gun": gettext_lazy("Main gun"),
    "machine-gun": gettext_lazy("Machine gun"),
    "packed": gettext_lazy("Packed side, not firing"),
    "reduced": gettext_lazy("Reduced side"),
}
CERTAINTIES = {
    "several": gettext_lazy("Several sources agree on these figures."),
    "one": gettext_lazy("Figures from one source."),
    "inferred": gettext_lazy("Inferred figures."),
    "entered": gettext_lazy("Figures entered by a player."),
    "unknown": gettext_lazy("Figures unknown."),
}
PIPS = {"several": "●●", "one": "●○", "inferred": "○○", "entered": "", "unknown": ""}


class AttackLine(NamedTuple):
    name: str
    # The values are against infantry, light vehicles and heavy vehicles.
    values: tuple[str, ...]
    inferred: bool


@dataclass(frozen=True, slots=True)
class CounterView:
    """A counter as it is shown. Two are equal if they have the same figures, colour and language."""

    # The key is a digest of the other fields, which tells a counter from a pack's version of it.
    key: str
    row: Counter = field(compare=False)
    # The full name adds the band, where two platoons each have a counter of that name.
    full_name: str = field(compare=False)
    kind: str = field(compare=False)
    picture: str = field(compare=False)
    colour: str = field(compare=False)
    attacks: tuple[AttackLine, ...] = field(compare=False)
    note: str = field(compare=False)

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def values(self) -> tuple[str, ...]:
        """Its move, its defence and the three combat values that it fires with, as they are printed."""
        return format_figure(self.row.move), format_figure(self.row.defence), *map(format_bonus, self.row.firing.values)

    @property
    def line(self) -> str:
        """Its five values on one line, for print."""
        return "{} {} | {} {} {}".format(*self.values)

    @property
    def limit(self) -> str:
        """Its range as it is printed, or "" if it has no limit."""
        return "" if self.row.range == "none" else format_figure(self.row.range)

    @property
    def incomplete(self) -> bool:
        """Whether any figure that it shows is unknown."""
        return UNKNOWN in (*self.values, self.limit)

    @property
    def sure(self) -> Certainty | str:
        """How sure we are of the least sure figure that it shows."""
        return "inferred" if self.row.firing.inferred else self.row.sure or "unknown"

    @property
    def pips(self) -> str:
        """The dots that show how sure its figures are."""
        return PIPS[self.sure]

    @property
    def is_sourced(self) -> bool:
        """Whether its figures come from a source, and are not inferred, unknown or a player's."""
        return self.row.sure in ("several", "one")

    @property
    def certainty(self) -> str:
        """The sentence that says how sure its figures are."""
        return str(CERTAINTIES[self.row.sure or "unknown"])

    @property
    def lines(self) -> Iterator[tuple[str, str]]:
        """Its move, defence and range spelled out, each with its label."""
        row, unknown = self.row, _("Unknown")
        yield _("Move"), unknown if row.move is None else format_squares(row.move)
        defence = unknown if row.defence is None else str(row.defence)
        if row.side_defence is not None or row.rear_defence is not None:
            sides = {
                "front": format_figure(row.defence),
                "side": format_figure(row.side_defence),
                "rear": format_figure(row.rear_defence),
            }
            defence = _("%(front)s front, %(side)s side, %(rear)s rear") % sides
        yield _("Defence"), defence
        yield (
            _("Range"),
            unknown if row.range is None else _("No limit") if row.range == "none" else format_squares(row.range),
        )

    @property
    def against_tanks(self) -> CombatValue:
        """Its best bonus against a heavy vehicle, ready to fire."""
        values = [attack.vs_heavy for attack in self.row.attacks if attack.weapon not in ("packed", "reduced")]
        return max((value for value in values if isinstance(value, int)), default=self.row.firing.vs_heavy)


def format_figure(value: int | str | None) -> str:
    """Write a figure, or "?" if it is unknown."""
    return UNKNOWN if value is None else str(value)


def format_bonus(value: CombatValue) -> str:
    """Write a combat value with its sign, as in "+2", or as "X" or "?"."""
    return f"{value:+}".replace("-", "−") if isinstance(value, int) else format_figure(value)


def format_squares(count: int) -> str:
    """Write a distance, as in "3 squares"."""
    return ngettext("%(count)s square", "%(count)s squares", count) % {"count": count}


def format_attack(attack: Attack) -> AttackLine:
    """Write an attack's name and its three combat values."""
    return AttackLine(
        str(WEAPONS[attack.weapon]) or _("Firing"), tuple(map(format_bonus, attack.values)), attack.inferred
    )


def build_counter_view(piece_index: PieceIndex, row: Counter) -> CounterView:
    """Turn a counter's row into what is shown of it, in the active language."""
    colour = piece_index.colour(row.faction)
    others = [attack for attack in row.attacks if attack is not row.firing]
    return CounterView(
        key=blake2b(f"{get_language()} {colour} {row.model_dump_json()}".encode(), digest_size=5).hexdigest(),
        row=row,
        full_name=f"{row.name} ({piece_index.band_name(row.band)})" if row.band else row.name,
        kind=str(VEHICLE_CLASSES.get(row.vehicle_class) or KINDS.get(row.kind or "") or ""),
        picture=row.picture or PICTURES.get(row.kind or "", "person"),
        colour=colour,
        attacks=tuple(map(format_attack, [row.firing, *others])),
        note=str(row.note or ""),
    )


@cache_per_owner(lru_cache(512))
def cached_counter_view(
    piece_index: PieceIndex, faction: str, name: str, bands: tuple[str, ...], language: str
) -> CounterView:
    """Find a counter and build its view. The result is cached for each language."""
    return build_counter_view(piece_index, piece_index.counter(faction, name, bands))


def view_counter(piece_index: PieceIndex, faction: str, name: str, bands: tuple[str, ...] = ()) -> CounterView:
    """Return the view of a faction's counter with this name, preferring the one that has any of these bands."""
    return cached_counter_view(piece_index, faction, name, bands, get_language())
