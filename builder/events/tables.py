"""The round that the organiser can still change, as his desk shows it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from builder.events.board import Board
from builder.events.services import drafts
from builder.events.services.actions import Action, allowed_actions
from builder.models import Entry
from rules.events.names import name_key
from rules.events.pairing import Pair


@dataclass(frozen=True)
class Table:
    first: Entry
    second: Entry | None
    # It is a rematch, or a second bye.
    is_repeat: bool


@dataclass(frozen=True)
class OpenRound:
    """The draft, or the latest published round."""

    board: Board
    number: int
    pairs: list[Pair]
    # The tables that can no longer change.
    fixed: list[Pair]

    @property
    def tables(self) -> list[Table]:
        met, entries = self.board.pairs_met_before(self.number), self.board.entries
        return [
            Table(entries[first], entries.get(second or 0), frozenset((first, second)) in met)
            for first, second in self.pairs
        ]

    def players_outside(self, pairs: list[Pair]) -> list[Entry]:
        ids = self.board.playing - {player for pair in pairs for player in pair}
        return sorted((self.board.entries[pk] for pk in ids), key=lambda entry: (name_key(entry.name), entry.pk))

    @cached_property
    def free(self) -> list[Entry]:
        """Those who play in the event, but have neither a table nor the bye."""
        return self.players_outside(self.pairs)

    @cached_property
    def movable(self) -> list[Entry]:
        return self.players_outside(self.fixed)

    @cached_property
    def waiting(self) -> list[Entry]:
        """Those with no opponent: first whoever has no table, then whoever has the bye or faces one who has left."""
        games = [pair for pair in self.pairs if pair in self.fixed or {*pair} <= self.board.playing]
        return sorted(self.players_outside(games), key=lambda entry: entry not in self.free)

    @cached_property
    def suggested(self) -> list[Entry]:
        """The two whom the form offers to pair."""
        return list(dict.fromkeys([*self.waiting, *self.movable]))[:2]

    @property
    def fingerprint(self) -> str:
        return drafts.fingerprint_of(self.pairs, self.board.playing)


def draft_round(board: Board) -> OpenRound | None:
    pairs = drafts.read_draft(board.event, board.playing)
    return None if pairs is None else OpenRound(board, board.event.rounds + 1, pairs, fixed=[])


def latest_round(board: Board) -> OpenRound | None:
    """Return the latest published round, if it is the one that the board shows."""
    if not board.number or board.number != board.event.rounds:
        return None
    pairs = [(match.first_id, match.second_id) for match in board.tables]
    fixed = [
        (match.first_id, match.second_id)
        for match in board.tables
        if Action.CALL_OFF not in allowed_actions(match, None)
    ]
    return OpenRound(board, board.number, pairs, fixed)
