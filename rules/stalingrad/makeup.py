"""What an army is made of."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rules.stalingrad.catalogue import Ability
from rules.stalingrad.counters import CounterView, format_bonus
from rules.stalingrad.piece_views import CounterStack

PRINTED_IN_A_ROW = 6
ARMS = (
    (_("Infantry"), ("officer", "character", "infantry")),
    (_("Weapons"), ("weapon",)),
    (_("Vehicles"), ("vehicle",)),
    (_("Aircraft"), ("aircraft",)),
    (_("Other units"), (None,)),
)


class UnitGroup(NamedTuple):
    """The army's units of one broad kind, such as infantry or vehicles."""

    name: str
    total: int
    units: tuple[CounterStack, ...]


@dataclass(frozen=True, slots=True)
class MakeUp:
    """An army's surviving units by kind, and those that can harm a heavy vehicle."""

    arms: tuple[UnitGroup, ...]
    # Each comes with its bonus against a heavy vehicle, the best first.
    tank_hunters: tuple[tuple[CounterStack, str], ...]
    # These units' value against a heavy vehicle is unknown.
    untried: tuple[CounterStack, ...]

    @property
    def units(self) -> list[CounterStack]:
        """All the surviving units, group after group."""
        return [unit for arm in self.arms for unit in arm.units]

    @property
    def is_incomplete(self) -> bool:
        """Whether any of these units has a figure that is unknown."""
        return any(unit.counter.incomplete for unit in self.units)

    @property
    def abilities(self) -> list[tuple[Ability, str]]:
        """Each ability that these units are known to have, with their names."""
        names: dict[Ability, dict[str, None]] = {}
        for unit in self.units:
            for ability in unit.counter.abilities:
                doubt = f" ({ability.doubt})" if ability.sure == "inferred" else ""
                names.setdefault(ability.row, {})[unit.name + doubt] = None
        return [(ability, ", ".join(own)) for ability, own in names.items()]

    @property
    def rows(self) -> list[tuple[CounterStack | None, ...]]:
        """The units in rows of equal length, since a fixed table is much the quickest layout to print."""
        return list(zip_longest(*[iter(self.units)] * PRINTED_IN_A_ROW))


def build_make_up(units: Iterable[CounterStack]) -> MakeUp:
    """Group an army's surviving units by kind, and find those that can harm a heavy vehicle."""
    counts = Counter[CounterView]()
    for unit in units:
        counts[unit.counter] += unit.alive
    standing = [CounterStack(counter, count) for counter, count in (+counts).items()]
    arms = []
    for name, kinds in ARMS:
        if own := tuple(unit for kind in kinds for unit in standing if unit.counter.row.kind == kind):
            arms.append(UnitGroup(str(name), sum(unit.count for unit in own), own))
    against = [(unit, unit.counter.against_tanks) for unit in standing]
    hunters = sorted(((unit, value) for unit, value in against if isinstance(value, int)), key=lambda pair: -pair[1])
    return MakeUp(
        tuple(arms),
        tuple((unit, format_bonus(value)) for unit, value in hunters),
        tuple(unit for unit, value in against if value is None),
    )
