"""Tells which of two copies of a pack has the newer state of each row, and takes rows from one into the other.

Every state of a row has a stamp, and a pack's `past` lists the stamps of the states that each row has replaced.
A state is newer than those in its past. When neither of two states is newer, only the player can choose.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules.document import MAX_PAST_ROWS, MAX_PAST_STATES, Pack
from rules.packs import RowKey, rows_of, with_rows

# A pack's name is merged as if it were a row.
NAME: RowKey = ("name", "")
# What a row's first state replaced.
NO_STAMP = "00000000"


class RowState(NamedTuple):
    # None for a row that was deleted, or that this copy has never had.
    content: dict[str, Any] | None = None
    # The state that it directly replaced comes first.
    past: tuple[str, ...] = ()

    @property
    def parent(self) -> str:
        return self.past[0] if self.past else NO_STAMP

    @property
    def stamp(self) -> str:
        """The parent is in it, so that going back to an old figure makes a new state."""
        text = json.dumps([self.parent, self.content], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[: len(NO_STAMP)]

    def follows(self, other: "RowState") -> bool:
        return other == UNKNOWN or other.stamp in self.past

    def is_newer_than(self, other: "RowState") -> bool:
        return self.follows(other) and not other.follows(self)

    def change_to(self, content: dict[str, Any] | None) -> "RowState":
        if self == UNKNOWN:
            return RowState(content)
        return RowState(content, (self.stamp, *self.past)[:MAX_PAST_STATES])

    def supersede(self, loser: "RowState") -> "RowState":
        """Return this state, marked as newer than `loser`.

        It keeps its stamp if it can, so that later changes to the copy that it came from are still newer than it.
        """
        if self.is_newer_than(loser):
            return self
        parent = self.stamp if loser.follows(self) else self.parent
        past = dict.fromkeys((parent, loser.stamp, *self.past, *loser.past))
        return RowState(self.content, tuple(past)[:MAX_PAST_STATES])


UNKNOWN = RowState()
States = dict[RowKey, RowState]


def key_as_text(key: RowKey) -> str:
    return "/".join(key)


def key_from_text(text: str) -> RowKey:
    section, _slash, row_id = text.partition("/")
    return section, row_id


def states_of(pack: Pack) -> States:
    contents = {NAME: {"name": pack.name}} | rows_of(pack)
    pasts = {key_from_text(text): past for text, past in pack.past.items() if "/" in text}
    return {key: RowState(contents.get(key), pasts.get(key, ())) for key in contents | pasts}


def with_states(pack: Pack, changes: Mapping[RowKey, RowState]) -> Pack:
    """Return the pack with these rows in these states. Raises `NotAList` if the rows are too many or unsound."""
    if not changes:
        return pack
    states = states_of(pack) | dict(changes)
    rows = {key: state.content for key, state in states.items() if state.content}
    name = rows.pop(NAME)["name"]
    pasts = [(key_as_text(key), state.past) for key, state in states.items() if state.past]
    if pasts:
        pack = pack.but(past=dict(pasts[:MAX_PAST_ROWS]))
    return with_rows(pack.but(name=name), rows)


def edit_row(pack: Pack, key: RowKey, row: dict[str, Any] | None) -> Pack:
    """Write a row as a player's own change. An empty row is deleted."""
    content = row if key == NAME else {"id": key[1], **row} if row else None
    state = states_of(pack).get(key, UNKNOWN)
    return pack if state.content == content else with_states(pack, {key: state.change_to(content)})


class Comparison(NamedTuple):
    """The rows in which the other copy is newer, and those that both copies have changed."""

    newer: list[RowKey]
    conflicts: list[RowKey]


def compare(mine: Pack, other: Pack) -> Comparison:
    comparison = Comparison([], [])
    my_states = states_of(mine)
    for key, theirs in states_of(other).items():
        ours = my_states.get(key, UNKNOWN)
        if theirs == ours:
            continue
        if theirs.is_newer_than(ours):
            comparison.newer.append(key)
        elif theirs.content != ours.content and not ours.is_newer_than(theirs):
            comparison.conflicts.append(key)
    return comparison


def take_rows(mine: Pack, other: Pack, take: Iterable[RowKey], overrule: Iterable[RowKey] = ()) -> Pack:
    """Take some rows from the other copy. Those to `overrule` stay, and count as newer than the other's from now on."""
    my_states, their_states = states_of(mine), states_of(other)
    changes = {key: my_states[key].supersede(their_states[key]) for key in overrule}
    for key in take:
        ours, theirs = my_states.get(key, UNKNOWN), their_states.get(key, UNKNOWN)
        if theirs != ours:
            changes[key] = theirs.supersede(ours)
    return with_states(mine, changes)
