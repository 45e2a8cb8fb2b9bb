"""The part of a panel that shows a figure's photo and its tick for paint, in every game."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.document import Figure
from rules.edits import SetPainted, join_ids


class Looks(NamedTuple):
    """How a member, a row or a tile looks on the table."""

    # The ids, as `join_ids` writes them.
    entries: str
    photo: str
    painted: bool
    # The silhouette that stands in for the photo.
    picture: str

    @property
    def edit(self) -> str:
        """The edit that a tap on the tick sends."""
        return str(SetPainted(self.entries, not self.painted))

    @property
    def opposite(self) -> str:
        """The edit that a second tap sends."""
        return str(SetPainted(self.entries, self.painted))


def build_looks(figure: Figure, ids: Iterable[str], picture: str) -> Looks:
    """Describe the entries with these ids, which all look like `figure`."""
    return Looks(join_ids(ids), figure.photo or "", figure.painted, picture)
