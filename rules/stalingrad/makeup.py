"""What an army is made of."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rules.stalingrad.counters import CounterFace, bonus
from rules.stalingrad.faces import Counters

PRINTED_IN_A_ROW = 6
ARMS = (
    (_("Infantry"), ("officer", "character", "infantry")),
    (_("Weapons"), ("weapon",)),
    (_("Vehicles"), ("vehicle",)),
    (_("Aircraft"), ("aircraft",)),
    (_("Other units"), (None,)),
)


class Arm(NamedTuple):
    name: str
    total: int
    units: tuple[Counters, ...]


@dataclass(frozen=True, slots=True)
class MakeUp:
    arms: tuple[Arm, ...]
    # With their bonus against a heavy vehicle, the best first.
    tank_hunters: tuple[tuple[Counters, str], ...]
    # Those of which we cannot say.
    untried: tuple[Counters, ...]

    @property
    def units(self) -> list[Counters]:
        return [unit for arm in self.arms for unit in arm.units]

    @property
    def rows(self) -> list[tuple[Counters | None, ...]]:
        """For print, where a fixed table is much the quickest layout."""
        return list(zip_longest(*[iter(self.units)] * PRINTED_IN_A_ROW))


def make_up(units: Iterable[Counters]) -> MakeUp:
    """Destroyed units are left out."""
    counts = Counter[CounterFace]()
    for unit in units:
        counts[unit.face] += unit.alive
    standing = [Counters(face, count) for face, count in (+counts).items()]
    arms = []
    for name, kinds in ARMS:
        if own := tuple(unit for kind in kinds for unit in standing if unit.face.row.kind == kind):
            arms.append(Arm(str(name), sum(unit.count for unit in own), own))
    against = [(unit, unit.face.against_tanks) for unit in standing]
    hunters = sorted(((unit, value) for unit, value in against if isinstance(value, int)), key=lambda pair: -pair[1])
    return MakeUp(
        tuple(arms),
        tuple((unit, bonus(value)) for unit, value in hunters),
        tuple(unit for unit, value in against if value is None),
    )
