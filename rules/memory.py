"""Caches of what is worked out from lists, with one cap on their size.

Each is capped by count, which is enough for lists of a usual size. What larger ones leave behind grows with their text,
so all the caches are emptied once enough such text has been read.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")
USUAL_LIST_BYTES = 6000
EXCESS_BYTES = 500_000
# However small a pack is, it makes a catalogue of its own, which takes as much memory as a list of this size.
CATALOGUE_AS_LIST_BYTES = 16_000

caches: list["_lru_cache_wrapper[Any]"] = []
excess = 0


def remembered(count: int) -> Callable[[Callable[..., T]], "_lru_cache_wrapper[T]"]:
    def decorator(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        caches.append(cached := lru_cache(maxsize=count)(function))
        return cached

    return decorator


def forget() -> None:
    global excess
    excess = 0
    for cached in caches:
        cached.cache_clear()


def make_room(list_bytes: int) -> None:
    global excess
    if excess > EXCESS_BYTES and list_bytes > USUAL_LIST_BYTES:
        forget()
    excess += max(list_bytes - USUAL_LIST_BYTES, 0)
