"""Season: the period of the year, and each turn's weather."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import DIE, Weather
from rules.play.rally.module import Module, is_setting_up
from rules.play.tracker import Counter, Dial, Position

PENALTIES = {"fuel": Weather.FUEL, "mechanics": Weather.MECHANICS, "transport": Weather.TRANSPORT}
LONGEST_DRIVE = 30


def periods() -> dict[int, str]:
    """Map each roll of the die to the two months that it stands for."""
    names = (_("Jan–Feb"), _("Mar–Apr"), _("May–Jun"), _("Jul–Aug"), _("Sep–Oct"), _("Nov–Dec"))
    return dict(zip(DIE, names, strict=True))


def penalty_names() -> dict[Weather, str]:
    """Map each weather penalty to its name."""
    return {Weather.FUEL: _("Fuel"), Weather.MECHANICS: _("Mechanics"), Weather.TRANSPORT: _("Transport")}


def face_name(face: int) -> str:
    """Name the penalties on one face of the weather die."""
    return " + ".join(name for penalty, name in penalty_names().items() if face & penalty) or _("No penalty")


@dataclass(frozen=True, slots=True)
class WeatherView:
    period: str
    # This die gives the first period while setting up, and the weather after that.
    die: Counter
    # The face that was rolled is not among the board's figures.
    unknown: bool
    penalties: list[Counter]
    effects: list[str]
    # This is None except in weather that makes tiles dearer.
    tiles: Counter | None
    station: Counter
    extra_fuel: int
    extra_mechanics: int


class Season(Module):
    id = part = "season"

    def table_dials(self) -> dict[str, Dial]:
        """Add the period, the weather and its penalties, the tiles crossed and the Weather Station card."""
        switches = dict.fromkeys([*PENALTIES, "station"], Dial(1))
        return {"period": Dial(max(DIE)), "weather": Dial(max(DIE)), "tiles": Dial(LONGEST_DRIVE), **switches}

    def find_penalties(self, now: Position) -> int | None:
        """Return this turn's weather penalties, or None if the board's figures lack the face that was rolled."""
        return self.board.find_weather(now["period"], now["weather"]) if now["weather"] else 0

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Set the penalties from a weather roll.

        The period can be set only before the start, and the rest only after.
        """
        if part == "period" and not is_setting_up(now):
            raise Refused(_("The rally has started: the period now follows the turns."))
        if part != "period" and is_setting_up(now):
            raise Refused(_("Start the rally first."))
        if part == "weather":
            now.update(
                {dial: int(bool((self.find_penalties(now) or 0) & penalty)) for dial, penalty in PENALTIES.items()}
            )

    def to_do(self, now: Position) -> Iterator[str]:
        """Ask for the roll that gives the first period."""
        if not now["period"]:
            yield _("Roll for the first period.")

    def end_turn(self, now: Position) -> None:
        """Go on to the next period, and clear the weather."""
        following = now["period"] % len(DIE) + 1
        now.update(dict.fromkeys(self.table_dials(), 0), period=following)

    def for_table(self, now: Position) -> WeatherView:
        """Show the period, the weather, and what it adds to a drive."""
        effects = {
            "fuel": _("Each tile costs 1 more fuel."),
            "mechanics": _("Each tile costs 1 more mechanics."),
            "transport": _("No transport by sea or air."),
        }
        exposed = 0 if now["station"] else now["tiles"]
        die = (
            ("period", _("Roll for the first period")) if is_setting_up(now) else ("weather", _("Roll for the weather"))
        )
        return WeatherView(
            period=periods().get(now["period"], ""),
            die=now.counter(*die),
            unknown=self.find_penalties(now) is None,
            penalties=[now.counter(dial, penalty_names()[penalty]) for dial, penalty in PENALTIES.items()],
            effects=[effect for dial, effect in effects.items() if now[dial]],
            tiles=now.counter("tiles", _("Tiles crossed")) if now["fuel"] or now["mechanics"] else None,
            station=now.counter("station", _("Weather Station card")),
            extra_fuel=exposed if now["fuel"] else 0,
            extra_mechanics=exposed if now["mechanics"] else 0,
        )
