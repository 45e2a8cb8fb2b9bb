"""Patronage: a track on which markers leap over each other. Its spaces are numbered from 1."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.edits import Refused
from rules.play.rally.board import LONGEST_TRACK, PLAYER_COUNTS
from rules.play.rally.module import Action, Fault, Module, earn, player_dial, report_missing
from rules.play.tracker import Dial, Position

DANDY_SPACES = 2


@dataclass(frozen=True, slots=True)
class Space:
    amount: int
    holders: dict[int, str]
    start: bool


@dataclass(frozen=True, slots=True)
class Patron:
    space: int
    # The amount is None on the starting space.
    amount: int | None
    dandy: int = DANDY_SPACES


class Patronage(Module):
    id = part = "patronage"

    @property
    def start(self) -> int:
        """The starting space for this number of players, or 0 if it was not entered."""
        return self.board.starts[PLAYER_COUNTS.index(len(self.names))] or 0

    def faults(self) -> Iterator[Fault]:
        """Report a missing track, or a starting space that is missing or too far along it."""
        place = PLAYER_COUNTS.index(len(self.names))
        spaces = len(self.board.track)
        if not spaces:
            yield report_missing("track")
        if not self.start:
            yield report_missing("starts", place)
        elif 0 < spaces <= self.start:
            message = _("The start must come before the last space, which is number %(last)s.") % {"last": spaces}
            yield Fault(message, "starts", place)

    def player_dials(self) -> dict[str, Dial]:
        """Give each player a marker on the track, and buttons to advance it and to cash in."""
        return {"patron": Dial(len(self.board.track), self.start), "court": Action(LONGEST_TRACK), "cash": Action(1)}

    def holders(self, now: Position, space: int) -> dict[int, str]:
        """Map the seats whose markers are on a space to their players' names."""
        return {seat: name for seat, name in self.names.items() if now[player_dial(seat, "patron")] == space}

    def react_to_move(self, now: Position, seat: int, part: str, was: int) -> None:
        """Advance a player's marker over the occupied spaces, or pay him and send it back to the start."""
        marker = player_dial(seat, "patron")
        if part == "court":
            ahead = range(now[marker] + 1, len(self.board.track) + 1)
            if not (free := [space for space in ahead if not self.holders(now, space)]):
                raise Refused(_("There is no free space further along the track."))
            now[marker] = free[: now[player_dial(seat, part)]][-1]
        elif part == "cash":
            if (amount := self.for_player(now, seat).amount) is None:
                raise Refused(_("This marker is on the starting space: there is nothing to cash in."))
            earn(now, seat, amount)
            now[marker] = self.start
        else:
            raise Refused(_("Only assistants and the Dandy card move this marker."))

    def for_table(self, now: Position) -> list[Space]:
        """Show the track from its starting space, with the markers on it."""
        spaces = list(enumerate(self.board.track, 1))[self.start - 1 :]
        return [Space(amount, self.holders(now, space), space == self.start) for space, amount in spaces]

    def for_player(self, now: Position, seat: int) -> Patron:
        """Show a player's space, and what he would get by cashing in."""
        space = now[player_dial(seat, "patron")]
        return Patron(space, None if space == self.start else self.board.track[space - 1])
