"""The optional badge rule."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.stalingrad.catalogue import Tile
from rules.stalingrad.piece_index import PieceIndex


class LinkedTiles(NamedTuple):
    """Tiles that shared badges link to each other, with all the badges that they bear."""

    badges: set[str]
    tiles: list[Tile]


def group_by_badges(tiles: Iterable[Tile], piece_index: PieceIndex) -> list[list[Tile]]:
    """Group the tiles that badges link, the largest group first, and leave out any group with a neutral badge.

    Only the first tile bought needs no link, so an order of purchase exists if there is at most one such group.
    """
    groups: list[LinkedTiles] = []
    for tile in tiles:
        if tile.badges is None:
            continue
        merged = LinkedTiles(set(tile.badges), [])
        apart = []
        for group in groups:
            if group.badges.isdisjoint(tile.badges):
                apart.append(group)
            else:
                merged.badges.update(group.badges)
                merged.tiles.extend(group.tiles)
        merged.tiles.append(tile)
        groups = [*apart, merged]
    neutral = {badge.id for badge in piece_index.badges.values() if badge.neutral}
    closed = [group.tiles for group in groups if group.badges.isdisjoint(neutral)]
    return sorted(closed, key=len, reverse=True)
