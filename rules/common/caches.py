"""Caches for what is worked out from players' lists and packs. A count would not bound these, so each has a size."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import FIFOCache, cached

Function = TypeVar("Function", bound=Callable[..., Any])


def make_key(*arguments: Hashable) -> Hashable:
    """Make a cache key that is hashed only once. A frozenset keeps its hash, and a tuple does not."""
    return frozenset([arguments])


def sized_cache(capacity: int, size: Callable[..., int]) -> Callable[[Function], Function]:
    """Return a decorator that caches results up to a total size. `size` weighs a result and its arguments."""

    def decorator(function: Function) -> Function:
        """Wrap a function so that its results are cached by size."""

        # First in, first out: an LRU cache would compare each key three times.
        @cached(FIFOCache(capacity, getsizeof=itemgetter(0)), key=make_key, lock=Lock())
        def weighed(*arguments: Any) -> tuple[int, Any]:
            """Call the function, and return the result's size with the result."""
            result = function(*arguments)
            return size(result, *arguments), result

        return cast(Function, wraps(function)(lambda *arguments: weighed(*arguments)[1]))

    return decorator


def cache_per_owner(cache: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Return a decorator that keeps a separate cache on each first argument.

    One shared cache would keep every pack's catalogue alive.
    """

    def decorator(function: Function) -> Function:
        """Wrap a function so that each first argument keeps its own cache of it."""
        name = f"cache of {function.__module__}.{function.__name__}"

        @wraps(function)
        def call(owner: object, *arguments: Any) -> Any:
            """Call the function through its owner's cache, which is made on first use."""
            if name not in (attributes := owner.__dict__):
                attributes[name] = cache(partial(function, owner))
            return attributes[name](*arguments)

        return cast(Function, call)

    return decorator
