"""What a game offers for its rule pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class Page:
    """A rule page. Its context is computed only when it is shown."""

    slug: str
    title: str
    template: str
    context: Callable[[], Mapping[str, Any]] = dict
    # Lists start from it, so the home page links to it.
    featured: bool = False
