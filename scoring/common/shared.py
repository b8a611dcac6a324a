"""What many are shown is worked out once, by whoever asks first, while the others wait for it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, cast

Made = TypeVar("Made")
KEPT = 64


@dataclass
class _Kept:
    lock: Lock = field(default_factory=Lock)
    version: object = None
    made: Any = None


@lru_cache(KEPT)
def _place(name: Hashable) -> _Kept:
    return _Kept()


def once(name: Hashable, version: object, make: Callable[[], Made]) -> Made:
    """Only the latest version of each name is kept, in this process. All threads share it."""
    kept = _place(name)
    with kept.lock:
        if kept.version != version:
            kept.made, kept.version = make(), version
        return cast(Made, kept.made)


def forget() -> None:
    _place.cache_clear()
