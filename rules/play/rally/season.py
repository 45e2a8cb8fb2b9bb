"""Season: the period of the year, and each turn's weather."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import DIE, Weather
from rules.play.rally.module import Module, setting_up
from rules.play.tracker import Counter, Dial, Position

PENALTIES = {"fuel": Weather.FUEL, "mechanics": Weather.MECHANICS, "transport": Weather.TRANSPORT}
LONGEST_DRIVE = 30


def periods() -> dict[int, str]:
    names = (_("Jan–Feb"), _("Mar–Apr"), _("May–Jun"), _("Jul–Aug"), _("Sep–Oct"), _("Nov–Dec"))
    return dict(zip(DIE, names, strict=True))


def penalty_names() -> dict[Weather, str]:
    return {Weather.FUEL: _("Fuel"), Weather.MECHANICS: _("Mechanics"), Weather.TRANSPORT: _("Transport")}


def face_name(face: int) -> str:
    return " + ".join(name for penalty, name in penalty_names().items() if face & penalty) or _("No penalty")


@dataclass(frozen=True, slots=True)
class Sky:
    period: str
    # For the first period while setting up, and then for the weather.
    die: Counter
    # The face that was rolled is not among the board's figures.
    unknown: bool
    penalties: list[Counter]
    effects: list[str]
    # Only in weather that makes tiles dearer.
    tiles: Counter | None
    station: Counter
    extra_fuel: int
    extra_mechanics: int


class Season(Module):
    id = part = "season"

    def table_dials(self) -> dict[str, Dial]:
        switches = dict.fromkeys([*PENALTIES, "station"], Dial(1))
        return {"period": Dial(max(DIE)), "weather": Dial(max(DIE)), "tiles": Dial(LONGEST_DRIVE), **switches}

    def face(self, now: Position) -> int | None:
        return self.board.face(now["period"], now["weather"]) if now["weather"] else 0

    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        if part == "period" and not setting_up(now):
            raise Refused(_("The rally has started: the period now follows the turns."))
        if part != "period" and setting_up(now):
            raise Refused(_("Start the rally first."))
        if part == "weather":
            now.update({dial: int(bool((self.face(now) or 0) & penalty)) for dial, penalty in PENALTIES.items()})

    def to_do(self, now: Position) -> Iterator[str]:
        if not now["period"]:
            yield _("Roll for the first period.")

    def end_turn(self, now: Position) -> None:
        following = now["period"] % len(DIE) + 1
        now.update(dict.fromkeys(self.table_dials(), 0), period=following)

    def for_table(self, now: Position) -> Sky:
        effects = {
            "fuel": _("Each tile costs 1 more fuel."),
            "mechanics": _("Each tile costs 1 more mechanics."),
            "transport": _("No transport by sea or air."),
        }
        exposed = 0 if now["station"] else now["tiles"]
        die = ("period", _("Roll for the first period")) if setting_up(now) else ("weather", _("Roll for the weather"))
        return Sky(
            period=periods().get(now["period"], ""),
            die=now.counter(*die),
            unknown=self.face(now) is None,
            penalties=[now.counter(dial, penalty_names()[penalty]) for dial, penalty in PENALTIES.items()],
            effects=[effect for dial, effect in effects.items() if now[dial]],
            tiles=now.counter("tiles", _("Tiles crossed")) if now["fuel"] or now["mechanics"] else None,
            station=now.counter("station", _("Weather Station card")),
            extra_fuel=exposed if now["fuel"] else 0,
            extra_mechanics=exposed if now["mechanics"] else 0,
        )
