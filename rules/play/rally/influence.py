"""Diplomacy and Real Politic: influence in each colour of city, and the bribe for what it lacks."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import DIE
from rules.play.rally.module import Action, Fault, Module, city_of, missing, own, pay, setting_up
from rules.play.tracker import Counter, Dial, Position

BRIBE_A_LEVEL = 20
STARTING_POINTS = 6


def bribe(needed: int, influence: int) -> int:
    return max(needed - influence, 0) * BRIBE_A_LEVEL


@dataclass(frozen=True, slots=True)
class Track:
    counter: Counter
    # Of the next level, if it is for sale.
    price: int | None


@dataclass(frozen=True, slots=True)
class Standing:
    tracks: list[Track]
    # The starting points that are still to be placed, while they are being shared out.
    spare: int | None
    die: Counter | None
    # None until the city, and what it takes to leave, are known.
    bribe: int | None


class Influence(Module):
    part = "influence"
    uses_cities = True
    # The board's field that holds its prices.
    price_list: str

    @property
    @abstractmethod
    def first_level(self) -> int: ...

    @abstractmethod
    def needed(self, now: Position, seat: int) -> int:
        """The influence that leaving a city takes, or 0 if it is not known yet."""

    @property
    def prices(self) -> dict[int, int]:
        listed = zip(DIE, getattr(self.board, self.price_list), strict=True)
        return {level: price for level, price in listed if price is not None}

    @property
    def tracks(self) -> dict[str, str]:
        return {f"influence{colour}": name for colour, name in self.board.colour_names().items()}

    def faults(self) -> Iterator[Fault]:
        """A board may stop short of 6, but has a price for every level up to its last."""
        levels = range(self.first_level + 1, max([self.first_level + 1, *self.prices]) + 1)
        return (missing(self.price_list, level - 1) for level in levels if level not in self.prices)

    def player_dials(self) -> dict[str, Dial]:
        return {**dict.fromkeys(self.tracks, Dial(max(DIE), self.first_level, self.first_level)), "bribe": Action(1)}

    def owed(self, now: Position, seat: int) -> int:
        return bribe(self.needed(now, seat), now[own(seat, f"influence{city_of(now, seat)}")])

    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        if part in self.tracks:
            self.buy(now, seat, was, now[own(seat, part)])
        elif part == "bribe":
            if not (owed := self.owed(now, seat)):
                raise Refused(_("No bribe is due."))
            pay(now, seat, owed)
            now[own(seat, "city")] = 0
            self.change_city(now, seat)

    def buy(self, now: Position, seat: int, was: int, wanted: int) -> None:
        if setting_up(now):
            raise Refused(_("Start the rally first."))
        if wanted < was:
            raise Refused(_("Influence is never sold back."))
        for level in range(was + 1, wanted + 1):
            if level not in self.prices:
                raise Refused(_("Your board’s figures give no price for level %(level)s.") % {"level": level})
            pay(now, seat, self.prices[level])

    def spare(self, now: Position, seat: int) -> int | None:
        return None

    def die(self, now: Position, seat: int) -> Counter | None:
        return None

    def for_player(self, now: Position, seat: int) -> Standing:
        counters = [now.counter(own(seat, track), name) for track, name in self.tracks.items()]
        tracks = [Track(one, None if setting_up(now) else self.prices.get(one.value + 1)) for one in counters]
        known = now[own(seat, "city")] and self.needed(now, seat)
        return Standing(tracks, self.spare(now, seat), self.die(now, seat), self.owed(now, seat) if known else None)


class Diplomacy(Influence):
    id = "diplomacy"
    price_list = "diplomacy_prices"

    @property
    def first_level(self) -> int:
        return self.board.first_influence or 0

    def faults(self) -> Iterator[Fault]:
        return iter([missing("first_influence")]) if self.board.first_influence is None else super().faults()

    def player_dials(self) -> dict[str, Dial]:
        return super().player_dials() | {"roll": Dial(max(DIE))}

    def needed(self, now: Position, seat: int) -> int:
        return now[own(seat, "roll")]

    def change_city(self, now: Position, seat: int) -> None:
        now[own(seat, "roll")] = 0

    def end_turn(self, now: Position) -> None:
        now.update({own(seat, "roll"): 0 for seat in self.names})

    def die(self, now: Position, seat: int) -> Counter | None:
        return now.counter(own(seat, "roll"), _("Roll to leave")) if now[own(seat, "city")] else None


class RealPolitic(Influence):
    id = "real-politic"
    price_list = "politic_prices"
    first_level = 1

    def table_dials(self) -> dict[str, Dial]:
        return {"tension": Dial(max(DIE))}

    def needed(self, now: Position, seat: int) -> int:
        return now["tension"]

    def spare(self, now: Position, seat: int) -> int | None:
        return STARTING_POINTS - sum(now[own(seat, track)] for track in self.tracks) if setting_up(now) else None

    def settle(self, now: Position, seat: int, part: str, was: int) -> None:
        spare = self.spare(now, seat) if part in self.tracks else None
        if part == "tension" and not setting_up(now) and (not now[part] or abs(now[part] - was) > 1):
            raise Refused(_("Tension moves by 1 at a time, between 1 and 6."))
        if spare is None:
            super().settle(now, seat, part, was)
        elif spare < 0:
            raise Refused(_("All 6 starting points are placed. Take one off another colour first."))

    def to_do(self, now: Position) -> Iterator[str]:
        if not now["tension"]:
            yield _("Roll for the tension.")
        if late := [name for seat, name in self.names.items() if self.spare(now, seat)]:
            yield _("Place the starting influence of %(names)s.") % {"names": ", ".join(late)}

    def for_table(self, now: Position) -> Counter:
        return now.counter("tension", _("Roll for the tension") if setting_up(now) else _("Diplomatic tension"))
