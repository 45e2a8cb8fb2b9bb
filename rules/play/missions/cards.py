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
    id = "capture"

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.claimable = {self.dial(seat): seat for seat in self.players}

    def markers(self) -> str:
        return _("%(count)s markers, one for each player.") % {"count": len(self.players)}

    def points(self, now: Position, seat: int) -> int:
        return 3 * len(self.claimed(now, seat))

    def claims(self, now: Position) -> list[Claims]:
        pickers = (
            self.picker(now, self.dial(seat), _("%(name)s’s marker") % {"name": name})
            for seat, name in self.names.items()
        )
        return [Claims(_("Captured by"), tuple(pickers))]


class Crossing(Mission):
    id = "crossing"

    def markers(self) -> str:
        return _("No markers.")

    def dials(self) -> dict[str, Dial]:
        return {self.dial(seat): Dial(999) for seat in self.players}

    def points(self, now: Position, seat: int) -> int:
        return now[self.dial(seat)]

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        return Record(total=now.counter(self.dial(seat), _("Rank of the fighter who leaves")))


class Briefcases(Mission):
    id = "briefcases"

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.claimable = {self.dial(number): 0 for number in range(1, len(players))}

    def markers(self) -> str:
        count = len(self.claimable)
        return ngettext("%(count)s briefcase.", "%(count)s briefcases.", count) % {"count": count}

    def points(self, now: Position, seat: int) -> int:
        return 2 * len(self.claimed(now, seat))

    def claims(self, now: Position) -> list[Claims]:
        pickers = (
            self.picker(now, dial, _("Briefcase %(number)s") % {"number": number})
            for number, dial in enumerate(self.claimable, 1)
        )
        return [Claims(_("In whose quarter of the table"), tuple(pickers))]


class Samples(Mission):
    id = "samples"
    secret = True
    # How many markers bear each value.
    STOCK = {0: 4, 1: 3, 2: 2}

    def markers(self) -> str:
        return _("9 markers: four worth 0, three worth 1 and two worth 2.")

    def dials(self) -> dict[str, Dial]:
        return {self.dial(seat, value): Dial(count) for seat in self.players for value, count in self.STOCK.items()}

    def check(self, now: Position, move: Move) -> None:
        for value, count in self.STOCK.items():
            if sum(now[self.dial(seat, value)] for seat in self.players) > count:
                raise Refused(_("Only %(count)s samples are worth %(value)s.") % {"count": count, "value": value})

    def points(self, now: Position, seat: int) -> int:
        return sum(value * now[self.dial(seat, value)] for value in self.STOCK)

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        held = tuple(
            now.counter(self.dial(seat, value), _("Worth %(value)s") % {"value": value}) for value in self.STOCK
        )
        count = sum(counter.value for counter in held)
        text = ngettext("%(count)s sample", "%(count)s samples", count) % {"count": count}
        return Record(text, () if hidden else held)


class Recovery(Mission):
    id = "recovery"

    @property
    def each(self) -> int:
        """The card gives 3 for three players and 2 for four. The 4 for two players is a ruling."""
        return SCATTERED_MARKERS // len(self.players)

    def markers(self) -> str:
        if SCATTERED_MARKERS % len(self.players):
            return _("9 markers: %(count)s for each player, and 1 neutral.") % {"count": self.each}
        return _("9 markers: %(count)s for each player.") % {"count": self.each}

    def dials(self) -> dict[str, Dial]:
        return {self.dial(seat): Dial(self.each) for seat in self.players}

    def points(self, now: Position, seat: int) -> int:
        found = now[self.dial(seat)]
        return 3 if found == self.each else min(found, 1)

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        label = _("Markers recovered, out of %(count)s") % {"count": self.each}
        return Record(steppers=(now.counter(self.dial(seat), label),))


class Destruction(Mission):
    id = "destruction"
    # By the number of players who have destroyed more.
    PRIZES = {0: 3, 1: 1}

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(players)
        self.bands = {seat: player.band for seat, player in self.players.items() if player.band}
        self.costs: dict[str, int] = {}
        for seat, band in self.bands.items():
            for number, member in enumerate(band.members):
                self.claimable[self.dial(seat, number)], self.costs[self.dial(seat, number)] = seat, member.cost

    def markers(self) -> str:
        return _("No markers.")

    def dials(self) -> dict[str, Dial]:
        return super().dials() | {self.dial(seat): Dial(99_999) for seat in self.players}

    def destroyed(self, now: Position, seat: int) -> int:
        return now[self.dial(seat)] + sum(self.costs[dial] for dial in self.claimed(now, seat))

    def points(self, now: Position, seat: int) -> int:
        own = self.destroyed(now, seat)
        ahead = sum(self.destroyed(now, other) > own for other in self.players)
        return self.PRIZES.get(ahead, 0) if own else 0

    def claims(self, now: Position) -> list[Claims]:
        return [
            Claims(
                _("%(band)s (%(name)s): eliminated by") % {"band": band.name, "name": self.names[seat]},
                tuple(
                    self.picker(now, self.dial(seat, number), f"{member.name} · {in_points(member.cost)}")
                    for number, member in enumerate(band.members)
                ),
                collapsed=True,
            )
            for seat, band in self.bands.items()
        ]

    def record(self, now: Position, seat: int, *, hidden: bool) -> Record:
        unlisted = any(other not in self.bands for other in self.players if other != seat)
        typed = now.counter(self.dial(seat), _("Cost of a victim with no list"))
        return Record(in_points(self.destroyed(now, seat)), total=typed if unlisted else None)


def in_points(cost: int) -> str:
    return _("%(cost)s pts") % {"cost": cost}


MISSIONS: dict[str, type[Mission]] = {
    mission.id: mission for mission in (Capture, Crossing, Briefcases, Samples, Recovery, Destruction)
}
