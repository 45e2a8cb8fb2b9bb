"""Paddock: a vehicle's three gauges."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import HIGHEST_BASE
from rules.play.rally.module import Fault, Module, missing, own, pay, setting_up
from rules.play.tracker import Counter, Dial, Picker, Position

PRESETS = ((7, 5, 5), (5, 6, 6), (6, 5, 6), (6, 4, 7), (7, 6, 4), (7, 4, 6))
FREE_BUILD_FUNDS = 150
LEVEL_PRICE = 100
MOST_BELOW, MOST_ABOVE = 1, 2


@dataclass(frozen=True, slots=True)
class Vehicle:
    gauges: list[Counter]
    # Only while one is to be chosen.
    presets: Picker | None


class Paddock(Module):
    id = part = "paddock"

    @property
    def bases(self) -> dict[str, int]:
        return {f"gauge{number}": base or 0 for number, base in enumerate(self.board.bases, 1)}

    def faults(self) -> Iterator[Fault]:
        return (missing("bases", index) for index, base in enumerate(self.board.bases) if base is None)

    def player_dials(self) -> dict[str, Dial]:
        gauges = {gauge: Dial(HIGHEST_BASE + MOST_ABOVE + 1, base) for gauge, base in self.bases.items()}
        return gauges if self.plan.free_build else gauges | {"preset": Dial(len(PRESETS))}

    def choosing_presets(self, now: Position) -> bool:
        return setting_up(now) and not self.plan.free_build

    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        value = now[own(seat, part)]
        if part == "preset":
            if not setting_up(now):
                raise Refused(_("The rally has started: only a Paddock card can change this vehicle."))
            levels = PRESETS[value - 1] if value else tuple(self.bases.values())
            now.update({own(seat, gauge): level for gauge, level in zip(self.bases, levels, strict=True)})
            return
        if self.choosing_presets(now):
            raise Refused(_("This game uses the presets. Choose one."))
        least = self.bases[part] - MOST_BELOW
        most = self.bases[part] + MOST_ABOVE
        # A preset may lie outside the range that the entered base gives, and can still be brought towards it.
        if not min(least, was) <= value <= max(most, was):
            raise Refused(_("This gauge goes from %(least)s to %(most)s.") % {"least": least, "most": most})
        pay(now, seat, (value - was) * LEVEL_PRICE)

    def to_do(self, now: Position) -> Iterator[str]:
        if self.plan.free_build:
            return
        late = [name for seat, name in self.names.items() if not now[own(seat, "preset")]]
        if late:
            yield _("Choose a preset for %(names)s.") % {"names": ", ".join(late)}

    def for_player(self, now: Position, seat: int) -> Vehicle:
        names = self.board.gauge_names()
        gauges = [now.counter(own(seat, gauge), name) for gauge, name in zip(self.bases, names, strict=True)]
        if not self.choosing_presets(now):
            return Vehicle(gauges, None)
        options = enumerate([_("To be chosen"), *(" · ".join(map(str, preset)) for preset in PRESETS)])
        return Vehicle(gauges, Picker(now.counter(own(seat, "preset"), _("Preset")), tuple(options)))
