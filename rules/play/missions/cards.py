"""The six missions' markers and scoring. Their summaries are in fixtures/missions/."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.edits import Refused
from rules.play.missions.mission import Claims, Mission, Record
from rules.play.missions.plan import Player
from rules.play.tracker import Dial, Move, Position

SCATTERED_MARKERS = 9


class Capture(Mission):
    """Each player has a marker, and scores for each opponent's marker that he captures."""

    id = "capture"

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.claimable = {self.name_dial(seat): seat for seat in self.players}

    def markers(self) -> str:
        """Say that each player has one marker."""
        return _("%(count)s markers, one for each player.") % {"count": len(self.players)}

    def points(self, now: Position, seat: int) -> int:
        """Score 3 for each marker that the player has captured."""
        return 3 * len(self.list_claimed(now, seat))

    def claims(self, now: Position) -> list[Claims]:
        """List each player's marker, with a menu for who captured it."""
        pickers = (
            self.build_picker(now, self.name_dial(seat), _("%(name)s’s marker") % {"name": name})
            for seat, name in self.names.items()
        )
        return [Claims(_("Captured by"), tuple(pickers))]


class Crossing(Mission):
    """A player scores the rank of each fighter who leaves the table."""

    id = "crossing"

    def markers(self) -> str:
        """Say that the mission needs no markers."""
        return _("No markers.")

    def dials(self) -> dict[str, Dial]:
        """Give each player a dial for the ranks of his fighters who left the table."""
        return {self.name_dial(seat): Dial(999) for seat in self.players}

    def points(self, now: Position, seat: int) -> int:
        """Score the total rank of the player's fighters who left the table."""
        return now[self.name_dial(seat)]

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        """Show the player's total, to which he adds each leaving fighter's rank."""
        return Record(total=now.counter(self.name_dial(seat), _("Rank of the fighter who leaves")))


class Briefcases(Mission):
    """A player scores for each briefcase in his quarter of the table."""

    id = "briefcases"

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.claimable = {self.name_dial(number): 0 for number in range(1, len(players))}

    def markers(self) -> str:
        """Say how many briefcases there are: one fewer than the players."""
        count = len(self.claimable)
        return ngettext("%(count)s briefcase.", "%(count)s briefcases.", count) % {"count": count}

    def points(self, now: Position, seat: int) -> int:
        """Score 2 for each briefcase in the player's quarter of the table."""
        return 2 * len(self.list_claimed(now, seat))

    def claims(self, now: Position) -> list[Claims]:
        """List each briefcase, with a menu for whose quarter it is in."""
        pickers = (
            self.build_picker(now, dial, _("Briefcase %(number)s") % {"number": number})
            for number, dial in enumerate(self.claimable, 1)
        )
        return [Claims(_("In whose quarter of the table"), tuple(pickers))]


class Samples(Mission):
    """A player scores the secret values of the samples that he holds."""

    id = "samples"
    secret = True
    # How many markers bear each value.
    STOCK = {0: 4, 1: 3, 2: 2}

    def markers(self) -> str:
        """Say how many samples there are of each value."""
        return _("9 markers: four worth 0, three worth 1 and two worth 2.")

    def dials(self) -> dict[str, Dial]:
        """Give each player a dial for each value of sample."""
        return {
            self.name_dial(seat, value): Dial(count) for seat in self.players for value, count in self.STOCK.items()
        }

    def check(self, now: Position, move: Move) -> None:
        """Refuse a tap that would hand out more samples of one value than there are."""
        for value, count in self.STOCK.items():
            if sum(now[self.name_dial(seat, value)] for seat in self.players) > count:
                raise Refused(_("Only %(count)s samples are worth %(value)s.") % {"count": count, "value": value})

    def points(self, now: Position, seat: int) -> int:
        """Score the total value of the player's samples."""
        return sum(value * now[self.name_dial(seat, value)] for value in self.STOCK)

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        """Show how many samples the player holds, and their values unless they are `hidden`."""
        held = tuple(
            now.counter(self.name_dial(seat, value), _("Worth %(value)s") % {"value": value}) for value in self.STOCK
        )
        count = sum(counter.value for counter in held)
        text = ngettext("%(count)s sample", "%(count)s samples", count) % {"count": count}
        return Record(text, () if hidden else held)


class Recovery(Mission):
    """A player scores for recovering his markers, and most for all of them."""

    id = "recovery"

    @property
    def each(self) -> int:
        """The number of markers a player has.

        The card gives 3 for three players and 2 for four; 4 for two is a ruling.
        """
        return SCATTERED_MARKERS // len(self.players)

    def markers(self) -> str:
        """Say how the nine markers are shared among the players."""
        if SCATTERED_MARKERS % len(self.players):
            return _("9 markers: %(count)s for each player, and 1 neutral.") % {"count": self.each}
        return _("9 markers: %(count)s for each player.") % {"count": self.each}

    def dials(self) -> dict[str, Dial]:
        """Give each player a dial for the markers that he has recovered."""
        return {self.name_dial(seat): Dial(self.each) for seat in self.players}

    def points(self, now: Position, seat: int) -> int:
        """Score 3 if the player has recovered all his markers, and 1 if he has recovered some."""
        found = now[self.name_dial(seat)]
        return 3 if found == self.each else min(found, 1)

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        """Show how many of his markers the player has recovered."""
        label = _("Markers recovered, out of %(count)s") % {"count": self.each}
        return Record(steppers=(now.counter(self.name_dial(seat), label),))


class Destruction(Mission):
    """The players who eliminate the most points' worth of enemies score."""

    id = "destruction"
    # The prize depends on the number of players who have destroyed more.
    PRIZES = {0: 3, 1: 1}

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.bands = {seat: player.band for seat, player in self.players.items() if player.band}
        self.costs: dict[str, int] = {}
        for seat, band in self.bands.items():
            for number, member in enumerate(band.members):
                self.claimable[self.name_dial(seat, number)], self.costs[self.name_dial(seat, number)] = (
                    seat,
                    member.cost,
                )

    def markers(self) -> str:
        """Say that the mission needs no markers."""
        return _("No markers.")

    def dials(self) -> dict[str, Dial]:
        """Give a dial to each listed member, and one to each player for victims with no list."""
        return super().dials() | {self.name_dial(seat): Dial(99_999) for seat in self.players}

    def count_victims(self, now: Position, seat: int, cost: int) -> None:
        """Add the victims' cost to the player's total."""
        now[self.name_dial(seat)] += cost

    def destroyed(self, now: Position, seat: int) -> int:
        """Add up the cost of the enemies that a player has eliminated."""
        return now[self.name_dial(seat)] + sum(self.costs[dial] for dial in self.list_claimed(now, seat))

    def points(self, now: Position, seat: int) -> int:
        """Score 3 for the player who has destroyed the most, and 1 for the second."""
        own = self.destroyed(now, seat)
        ahead = sum(self.destroyed(now, other) > own for other in self.players)
        return self.PRIZES.get(ahead, 0) if own else 0

    def claims(self, now: Position) -> list[Claims]:
        """List each band's members, with a menu for who eliminated each."""
        return [
            Claims(
                _("%(band)s (%(name)s): eliminated by") % {"band": band.name, "name": self.names[seat]},
                tuple(
                    self.build_picker(
                        now, self.name_dial(seat, number), f"{member.name} · {format_points(member.cost)}"
                    )
                    for number, member in enumerate(band.members)
                ),
                collapsed=True,
            )
            for seat, band in self.bands.items()
        ]

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        """Show the cost that the player has destroyed, with a field for victims who have no list."""
        unlisted = any(other not in self.bands for other in self.players if other != seat)
        typed = now.counter(self.name_dial(seat), _("Cost of a victim with no list"))
        return Record(format_points(self.destroyed(now, seat)), total=typed if unlisted else None)


def format_points(cost: int) -> str:
    """Write a cost as in "45 pts"."""
    return _("%(cost)s pts") % {"cost": cost}


MISSIONS: dict[str, type[Mission]] = {
    mission.id: mission for mission in (Capture, Crossing, Briefcases, Samples, Recovery, Destruction)
}
