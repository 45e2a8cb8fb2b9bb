"""Paddock: a vehicle's three gauges."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import HIGHEST_BASE
from rules.play.rally.module import Fault, Module, is_setting_up, pay, player_dial, report_missing
from rules.play.tracker import Counter, Dial, Picker, Position

PRESETS = ((7, 5, 5), (5, 6, 6), (6, 5, 6), (6, 4, 7), (7, 6, 4), (7, 4, 6))
FREE_BUILD_FUNDS = 150
LEVEL_PRICE = 100
MOST_BELOW, MOST_ABOVE = 1, 2


@dataclass(frozen=True, slots=True)
class Vehicle:
    gauges: list[Counter]
    # This is None except while a preset is to be chosen.
    presets: Picker | None


class Paddock(Module):
    id = part = "paddock"

    @property
    def bases(self) -> dict[str, int]:
        """The base level of each gauge, by the name of its dial."""
        return {f"gauge{number}": base or 0 for number, base in enumerate(self.board.bases, 1)}

    def faults(self) -> Iterator[Fault]:
        """Report each gauge whose base level was not entered."""
        return (report_missing("bases", index) for index, base in enumerate(self.board.bases) if base is None)

    def player_dials(self) -> dict[str, Dial]:
        """Give each player three gauges and, unless vehicles are built freely, a choice of preset."""
        gauges = {gauge: Dial(HIGHEST_BASE + MOST_ABOVE + 1, base) for gauge, base in self.bases.items()}
        return gauges if self.plan.free_build else gauges | {"preset": Dial(len(PRESETS))}

    def choosing_presets(self, now: Position) -> bool:
        """Tell whether the players are still choosing their vehicles from the presets."""
        return is_setting_up(now) and not self.plan.free_build

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Set the gauges from a chosen preset, or charge or refund a change of one gauge."""
        value = now[player_dial(seat, part)]
        if part == "preset":
            if not is_setting_up(now):
                raise Refused(_("The rally has started: only a Paddock card can change this vehicle."))
            levels = PRESETS[value - 1] if value else tuple(self.bases.values())
            now.update({player_dial(seat, gauge): level for gauge, level in zip(self.bases, levels, strict=True)})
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
        """Ask for a preset from each player who has not chosen one."""
        if self.plan.free_build:
            return
        late = [name for seat, name in self.names.items() if not now[player_dial(seat, "preset")]]
        if late:
            yield _("Choose a preset for %(names)s.") % {"names": ", ".join(late)}

    def for_player(self, now: Position, seat: int) -> Vehicle:
        """Show a player's gauges, with the presets while they are being chosen."""
        names = self.board.gauge_names()
        gauges = [now.counter(player_dial(seat, gauge), name) for gauge, name in zip(self.bases, names, strict=True)]
        if not self.choosing_presets(now):
            return Vehicle(gauges, None)
        options = enumerate([_("To be chosen"), *(" · ".join(map(str, preset)) for preset in PRESETS)])
        return Vehicle(gauges, Picker(now.counter(player_dial(seat, "preset"), _("Preset")), tuple(options)))
