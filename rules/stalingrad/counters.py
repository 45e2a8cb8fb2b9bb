"""Turns counters' figures into what pages and prints show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from rules.common.caches import cache_per_owner
from rules.stalingrad.catalogue import Ability, Attack, Certainty, CombatValue, Counter, RollChange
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
    "flame": gettext_lazy("Flame template"),
}
SNIPER_RESULTS = {
    "nothing": gettext_lazy("No effect"),
    "suppressed": gettext_lazy("Suppressed"),
    "hit": gettext_lazy("One hit"),
    "both": gettext_lazy("Hit, Suppressed"),
}
DOUBTS = {"one": gettext_lazy("one source"), "inferred": gettext_lazy("inferred")}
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


class AbilityView(NamedTuple):
    """An ability that a counter has, with the number on its icon."""

    row: Ability
    value: int | None
    # How sure we are that the counter has it.
    sure: Certainty

    @property
    def name(self) -> str:
        """Its name, followed by its number if it has one."""
        return str(self.row.name) if self.value is None else f"{self.row.name}\N{NO-BREAK SPACE}{self.value}"

    @property
    def doubt(self) -> str:
        """How sure we are in words, or "" if there is no doubt."""
        return str(DOUBTS.get(self.sure, ""))

    @property
    def label(self) -> str:
        """Its name for print, where a question mark follows one that is inferred."""
        return f"{self.name}\N{NO-BREAK SPACE}(?)" if self.sure == "inferred" else self.name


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
    abilities: tuple[AbilityView, ...] = field(compare=False)
    note: str = field(compare=False)

    def find_ability(self, change: RollChange) -> AbilityView | None:
        """Return its ability that changes the odds in this way, or None if it is not known to have one."""
        return next((one for one in self.abilities if one.row.in_rolls == change), None)

    @property
    def main_attack(self) -> Attack:
        """The attack that it fires with. A flamer's is that of its template."""
        return self.row.attack_with("flame") if self.find_ability("flame") else self.row.firing

    @property
    def ability_labels(self) -> str:
        """The names of its abilities on one line, for print."""
        return ", ".join(one.label for one in self.abilities)

    @property
    def sniper_table(self) -> list[tuple[int, str]]:
        """Each score on its tile's sniper table, with its result. It is empty if there is no such table."""
        results = (str(SNIPER_RESULTS[result]) if result else UNKNOWN for result in self.row.sniper_table)
        return list(enumerate(results, 1))

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def values(self) -> tuple[str, ...]:
        """Its move, its defence and the three combat values that it fires with, as they are printed."""
        bonuses = map(format_bonus, self.main_attack.values)
        return format_figure(self.row.move), format_figure(self.row.defence), *bonuses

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
        return UNKNOWN in (*self.values, self.limit) or None in self.row.sniper_table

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
        if self.find_ability("flame"):
            return self.main_attack.vs_heavy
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
    abilities = tuple(
        AbilityView(piece_index.abilities[one.ability], one.value, one.sure)
        for one in row.abilities
        if one.ability in piece_index.abilities
    )
    others = [attack for attack in row.attacks if attack is not row.firing and attack.weapon != "flame"]
    attacks = [format_attack(attack) for attack in (row.firing, *others)]
    if any(one.row.in_rolls == "flame" for one in abilities):
        attacks[:1] = [format_attack(row.attack_with("flame")), attacks[0]._replace(name=_("On the counter"))]
    return CounterView(
        key=blake2b(f"{get_language()} {colour} {row.model_dump_json()}".encode(), digest_size=5).hexdigest(),
        row=row,
        full_name=f"{row.name} ({piece_index.band_name(row.band)})" if row.band else row.name,
        kind=str(VEHICLE_CLASSES.get(row.vehicle_class) or KINDS.get(row.kind or "") or ""),
        picture=row.picture or PICTURES.get(row.kind or "", "person"),
        colour=colour,
        attacks=tuple(attacks),
        abilities=abilities,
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
