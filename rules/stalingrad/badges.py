"""The optional badge rule."""

from collections.abc import Iterable

from rules.stalingrad.catalogue import Tile
from rules.stalingrad.stock import Stock


def closed_circles(tiles: Iterable[Tile], stock: Stock) -> list[list[Tile]]:
    """The groups of tiles that badges link, less those that a neutral tile opens. The largest comes first.

    Only the first tile bought needs no link, so an order of purchase exists if there is at most one such group.
    """
    circles: list[tuple[set[str], list[Tile]]] = []
    for tile in tiles:
        if tile.badges is None:
            continue
        linked = [circle for circle in circles if not circle[0].isdisjoint(tile.badges)]
        circles = [circle for circle in circles if circle[0].isdisjoint(tile.badges)]
        members = [other for circle in linked for other in circle[1]]
        circles.append((set(tile.badges).union(*(circle[0] for circle in linked)), [*members, tile]))
    neutral = {badge.id for badge in stock.badges.values() if badge.neutral}
    return sorted((members for badges, members in circles if badges.isdisjoint(neutral)), key=len, reverse=True)
