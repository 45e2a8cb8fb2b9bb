"""Counters as they are drawn, and spelled out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner
from rules.stalingrad.catalogue import Attack, Certainty, CombatValue, Counter
from rules.stalingrad.stock import Stock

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
    "one": gettext_lazy("These figures rest on one reading of the cardboard."),
    "inferred": gettext_lazy("These figures are inferred, and unconfirmed."),
    "entered": gettext_lazy("A player entered these figures."),
    "unknown": gettext_lazy("We have none of its figures."),
}
PIPS = {"several": "●●", "one": "●○", "inferred": "○○", "entered": "", "unknown": ""}


class AttackLine(NamedTuple):
    name: str
    # Against infantry, light vehicles and heavy vehicles.
    values: tuple[str, ...]
    inferred: bool


@dataclass(frozen=True, slots=True)
class CounterFace:
    # A digest of the rest, which tells a counter from a pack's version of it, on one page.
    key: str
    row: Counter = field(compare=False)
    # With its band, where two platoons each have a counter of that name.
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
        """Move, defence and the three values that it fires with."""
        return figure(self.row.move), figure(self.row.defence), *map(bonus, self.row.firing.values)

    @property
    def line(self) -> str:
        return "{} {} | {} {} {}".format(*self.values)

    @property
    def limit(self) -> str:
        """Its range, where it has one, or may have."""
        return "" if self.row.range == "none" else figure(self.row.range)

    @property
    def incomplete(self) -> bool:
        return UNKNOWN in (*self.values, self.limit)

    @property
    def sure(self) -> Certainty | str:
        """Of the least sure figure that it shows."""
        return "inferred" if self.row.firing.inferred else self.row.sure or "unknown"

    @property
    def pips(self) -> str:
        return PIPS[self.sure]

    @property
    def certainty(self) -> str:
        return str(CERTAINTIES[self.row.sure or "unknown"])

    @property
    def lines(self) -> Iterator[tuple[str, str]]:
        row, unknown = self.row, _("Unknown")
        yield _("Move"), unknown if row.move is None else squares(row.move)
        defence = unknown if row.defence is None else str(row.defence)
        if row.side_defence is not None or row.rear_defence is not None:
            sides = {"front": figure(row.defence), "side": figure(row.side_defence), "rear": figure(row.rear_defence)}
            defence = _("%(front)s front, %(side)s side, %(rear)s rear") % sides
        yield _("Defence"), defence
        yield _("Range"), unknown if row.range is None else _("No limit") if row.range == "none" else squares(row.range)

    @property
    def against_tanks(self) -> CombatValue:
        """Its best bonus against a heavy vehicle, ready to fire."""
        values = [attack.vs_heavy for attack in self.row.attacks if attack.weapon not in ("packed", "reduced")]
        return max((value for value in values if isinstance(value, int)), default=self.row.firing.vs_heavy)


def figure(value: int | str | None) -> str:
    return UNKNOWN if value is None else str(value)


def bonus(value: CombatValue) -> str:
    return f"{value:+}".replace("-", "−") if isinstance(value, int) else figure(value)


def squares(count: int) -> str:
    return ngettext("%(count)s square", "%(count)s squares", count) % {"count": count}


def attack_line(attack: Attack) -> AttackLine:
    return AttackLine(str(WEAPONS[attack.weapon]) or _("Firing"), tuple(map(bonus, attack.values)), attack.inferred)


def drawn_counter(stock: Stock, row: Counter) -> CounterFace:
    colour = stock.colour(row.faction)
    others = [attack for attack in row.attacks if attack is not row.firing]
    return CounterFace(
        key=blake2b(f"{get_language()} {colour} {row.model_dump_json()}".encode(), digest_size=5).hexdigest(),
        row=row,
        full_name=f"{row.name} ({stock.band_name(row.band)})" if row.band else row.name,
        kind=str(VEHICLE_CLASSES.get(row.vehicle_class) or KINDS.get(row.kind or "") or ""),
        picture=row.picture or PICTURES.get(row.kind or "", "person"),
        colour=colour,
        attacks=tuple(map(attack_line, [row.firing, *others])),
        note=str(row.note or ""),
    )


@cache_per_owner(lru_cache(512))
def counter_face_in(stock: Stock, faction: str, name: str, bands: tuple[str, ...], language: str) -> CounterFace:
    return drawn_counter(stock, stock.counter(faction, name, bands))


def counter_face(stock: Stock, faction: str, name: str, bands: tuple[str, ...] = ()) -> CounterFace:
    return counter_face_in(stock, faction, name, bands, get_language())
