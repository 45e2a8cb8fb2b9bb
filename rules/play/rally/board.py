"""The figures that only the players' own board shows. Muster has none of them, and None stands for one not entered."""

from enum import IntFlag
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from rules.document import Name, Part

DIE = range(1, 7)
PLAYER_COUNTS = range(2, 7)
MOST_MONEY = 9999
HIGHEST_BASE = 20
LONGEST_TRACK = 60


class Weather(IntFlag):
    FUEL = 1
    MECHANICS = 2
    TRANSPORT = 4


Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]
Base = Annotated[int, Field(ge=1, le=HIGHEST_BASE)] | None
Face = Annotated[int, Field(ge=0, lt=sum(Weather))] | None
Space = Annotated[int, Field(ge=1, le=LONGEST_TRACK)] | None
# These are the prices of reaching each level of influence, from 1 to 6.
Prices = Annotated[tuple[Money | None, ...], Field(min_length=6, max_length=6)]


class Board(Part):
    funds: Money | None = None
    gauges: tuple[Name, Name, Name] = ("", "", "")
    bases: tuple[Base, Base, Base] = (None, None, None)
    # The penalties for each roll of the die, period after period.
    weather: Annotated[tuple[Face, ...], Field(min_length=36, max_length=36)] = (None,) * 36
    colours: tuple[Name, Name, Name, Name] = ("", "", "", "")
    first_influence: Annotated[int, Field(ge=0, lt=max(DIE))] | None = None
    diplomacy_prices: Prices = (None,) * 6
    # The one price that the rules' text gives, in its example.
    politic_prices: Prices = (None, None, None, 30, None, None)
    track: Annotated[tuple[Money, ...], Field(max_length=LONGEST_TRACK)] = ()
    # The track's starting space, for each number of players.
    starts: tuple[Space, Space, Space, Space, Space] = (None, None, None, None, None)

    def gauge_names(self) -> list[str]:
        """List the three gauges' names, with a numbered name for any left blank."""
        return [name or _("Gauge %(number)s") % {"number": number} for number, name in enumerate(self.gauges, 1)]

    def colour_names(self) -> dict[int, str]:
        """Map each city colour's number to its name, with a numbered name for any left blank."""
        return {n: name or _("Colour %(number)s") % {"number": n} for n, name in enumerate(self.colours, 1)}

    def find_weather(self, period: int, roll: int) -> int | None:
        """Return the weather's penalties for a period and a roll, or None if they were not entered."""
        return self.weather[(period - 1) * len(DIE) + roll - 1]
