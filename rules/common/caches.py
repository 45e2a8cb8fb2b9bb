"""Caches for what is worked out from players' lists and packs. A count would not bound these, so each has a size."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import FIFOCache, cached

Function = TypeVar("Function", bound=Callable[..., Any])


def hashed(*arguments: Hashable) -> Hashable:
    """A frozenset keeps its hash. A tuple of thousands of pieces would be hashed many times, with the cache locked."""
    return frozenset([arguments])


def sized_cache(capacity: int, size: Callable[..., int]) -> Callable[[Function], Function]:
    """`size` is given a result, then the arguments that it is kept under."""

    def decorator(function: Function) -> Function:
        # First in, first out: an LRU cache would compare each key three times.
        @cached(FIFOCache(capacity, getsizeof=itemgetter(0)), key=hashed, lock=Lock())
        def weighed(*arguments: Any) -> tuple[int, Any]:
            result = function(*arguments)
            return size(result, *arguments), result

        return cast(Function, wraps(function)(lambda *arguments: weighed(*arguments)[1]))

    return decorator


def cache_per_owner(cache: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """A cache for each first argument, kept on it. One shared cache would keep every pack's catalogue alive."""

    def decorator(function: Function) -> Function:
        name = f"cache of {function.__module__}.{function.__name__}"

        @wraps(function)
        def call(owner: object, *arguments: Any) -> Any:
            if name not in (attributes := owner.__dict__):
                attributes[name] = cache(partial(function, owner))
            return attributes[name](*arguments)

        return cast(Function, call)

    return decorator
