"""What an army's findings are about, where that is more than the tile at fault."""

from typing import NamedTuple


class InSlot(NamedTuple):
    # The tile's id in the list.
    entry: str
    slot: int
    option: str | None


class OfPlayer(NamedTuple):
    # The player's id is empty outside an alliance.
    player: str
