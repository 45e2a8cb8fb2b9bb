"""Diplomacy and Real Politic: influence in each colour of city, and the bribe for what it lacks."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import DIE
from rules.play.rally.module import Action, Fault, Module, is_setting_up, pay, player_dial, report_missing, require_city
from rules.play.tracker import Counter, Dial, Position

BRIBE_A_LEVEL = 20
STARTING_POINTS = 6


def price_bribe(needed: int, influence: int) -> int:
    """Return the bribe that makes up for a player's missing levels of influence."""
    return max(needed - influence, 0) * BRIBE_A_LEVEL


@dataclass(frozen=True, slots=True)
class Track:
    counter: Counter
    # This is the price of the next level, if it is for sale.
    price: int | None


@dataclass(frozen=True, slots=True)
class InfluenceView:
    """What the board shows of one player's influence."""

    tracks: list[Track]
    # The starting points that are still to be placed, while they are being shared out.
    spare: int | None
    die: Counter | None
    # The bribe is None until the city, and what it takes to leave, are known.
    bribe: int | None


class Influence(Module):
    part = "influence"
    uses_cities = True
    # The board's field that holds its prices.
    price_list: str

    @property
    @abstractmethod
    def first_level(self) -> int:
        """The level of influence that every player starts with."""

    @abstractmethod
    def needed(self, now: Position, seat: int) -> int:
        """Return the influence that it takes to leave a city, or 0 if that is not known yet."""

    @property
    def prices(self) -> dict[int, int]:
        """The price of each level of influence that the board gives one for."""
        listed = zip(DIE, getattr(self.board, self.price_list), strict=True)
        return {level: price for level, price in listed if price is not None}

    @property
    def tracks(self) -> dict[str, str]:
        """The name of each influence dial, with the name of its colour."""
        return {f"influence{colour}": name for colour, name in self.board.colour_names().items()}

    def faults(self) -> Iterator[Fault]:
        """Report each missing price. A board may stop short of level 6, but needs every price up to its last."""
        levels = range(self.first_level + 1, max([self.first_level + 1, *self.prices]) + 1)
        return (report_missing(self.price_list, level - 1) for level in levels if level not in self.prices)

    def player_dials(self) -> dict[str, Dial]:
        """Give each player a level of influence in each colour, and a button to pay a bribe."""
        return {**dict.fromkeys(self.tracks, Dial(max(DIE), self.first_level, self.first_level)), "bribe": Action(1)}

    def owed(self, now: Position, seat: int) -> int:
        """Return the bribe that a player must pay to leave the city where he stands."""
        return price_bribe(self.needed(now, seat), now[player_dial(seat, f"influence{require_city(now, seat)}")])

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Charge for influence that is bought, or pay a bribe and leave the city."""
        if part in self.tracks:
            self.buy(now, seat, was, now[player_dial(seat, part)])
        elif part == "bribe":
            if not (owed := self.owed(now, seat)):
                raise Refused(_("No bribe is due."))
            pay(now, seat, owed)
            now[player_dial(seat, "city")] = 0
            self.change_city(now, seat)

    def buy(self, now: Position, seat: int, was: int, wanted: int) -> None:
        """Charge a player for raising his influence from `was` to `wanted`. Raises `Refused` if he cannot."""
        if is_setting_up(now):
            raise Refused(_("Start the rally first."))
        if wanted < was:
            raise Refused(_("Influence is never sold back."))
        for level in range(was + 1, wanted + 1):
            if level not in self.prices:
                raise Refused(_("Your board’s figures give no price for level %(level)s.") % {"level": level})
            pay(now, seat, self.prices[level])

    def spare(self, now: Position, seat: int) -> int | None:
        """Return the starting points that a player has still to place, or None if there are none to share out."""
        return None

    def die(self, now: Position, seat: int) -> Counter | None:
        """Return the die that a player rolls to leave a city, or None if he rolls none."""
        return None

    def for_player(self, now: Position, seat: int) -> InfluenceView:
        """Show a player's influence in each colour, and any bribe that he owes."""
        counters = [now.counter(player_dial(seat, track), name) for track, name in self.tracks.items()]
        tracks = [Track(one, None if is_setting_up(now) else self.prices.get(one.value + 1)) for one in counters]
        known = now[player_dial(seat, "city")] and self.needed(now, seat)
        return InfluenceView(
            tracks, self.spare(now, seat), self.die(now, seat), self.owed(now, seat) if known else None
        )


class Diplomacy(Influence):
    id = "diplomacy"
    price_list = "diplomacy_prices"

    @property
    def first_level(self) -> int:
        """The level of influence that the board says every player starts with."""
        return self.board.first_influence or 0

    def faults(self) -> Iterator[Fault]:
        """Report a missing starting level, or else any missing price."""
        return iter([report_missing("first_influence")]) if self.board.first_influence is None else super().faults()

    def player_dials(self) -> dict[str, Dial]:
        """Give each player the dials of influence, and his roll to leave a city."""
        return super().player_dials() | {"roll": Dial(max(DIE))}

    def needed(self, now: Position, seat: int) -> int:
        """Return the player's roll, which is the influence that he needs to leave the city."""
        return now[player_dial(seat, "roll")]

    def change_city(self, now: Position, seat: int) -> None:
        """Clear the player's roll, which was for the city that he has left."""
        now[player_dial(seat, "roll")] = 0

    def end_turn(self, now: Position) -> None:
        """Clear every player's roll."""
        now.update({player_dial(seat, "roll"): 0 for seat in self.names})

    def die(self, now: Position, seat: int) -> Counter | None:
        """Return the player's roll to leave a city, or None while he is on the road."""
        return now.counter(player_dial(seat, "roll"), _("Roll to leave")) if now[player_dial(seat, "city")] else None


class RealPolitic(Influence):
    id = "real-politic"
    price_list = "politic_prices"
    first_level = 1

    def table_dials(self) -> dict[str, Dial]:
        """Add the diplomatic tension, which all the players share."""
        return {"tension": Dial(max(DIE))}

    def needed(self, now: Position, seat: int) -> int:
        """Return the tension, which is the influence that anyone needs to leave a city."""
        return now["tension"]

    def spare(self, now: Position, seat: int) -> int | None:
        """Return the starting points that a player has still to place, or None once the rally has started."""
        return (
            STARTING_POINTS - sum(now[player_dial(seat, track)] for track in self.tracks)
            if is_setting_up(now)
            else None
        )

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Keep the tension moving one step at a time, and make the starting points free to place."""
        spare = self.spare(now, seat) if part in self.tracks else None
        if part == "tension" and not is_setting_up(now) and (not now[part] or abs(now[part] - was) > 1):
            raise Refused(_("Tension moves by 1 at a time, between 1 and 6."))
        if spare is None:
            super().react_to_move(now, seat, part, was)
        elif spare < 0:
            raise Refused(_("All 6 starting points are placed. Take one off another colour first."))

    def to_do(self, now: Position) -> Iterator[str]:
        """Ask for the tension's roll, and for any starting influence that is not placed."""
        if not now["tension"]:
            yield _("Roll for the tension.")
        if late := [name for seat, name in self.names.items() if self.spare(now, seat)]:
            yield _("Place the starting influence of %(names)s.") % {"names": ", ".join(late)}

    def for_table(self, now: Position) -> Counter:
        """Show the diplomatic tension."""
        return now.counter("tension", _("Roll for the tension") if is_setting_up(now) else _("Diplomatic tension"))
