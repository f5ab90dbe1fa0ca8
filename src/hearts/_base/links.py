"""Frees a long chain of objects without deep recursion.

Python frees a chain by recursing along it. That overflows a small stack, such as a browser worker's under Pyodide.
"""

from __future__ import annotations

import threading
from typing import ClassVar, Generic, TypeVar, final

T = TypeVar("T")


@final
class Link(Generic[T]):
    """A reference at which the recursion stops. Its target is queued, and freed by a loop at the top of the stack."""

    __slots__ = ("target",)
    # These are not globals, because those may be gone when Python exits.
    _queue: ClassVar[list[object]] = []
    _freeing: ClassVar[threading.Lock] = threading.Lock()

    def __init__(self, target: T) -> None:
        self.target: T = target

    def __del__(self) -> None:
        self._queue.append(self.target)
        del self.target
        if self._freeing.acquire(blocking=False):
            try:
                while self._queue:
                    self._queue.pop()
            finally:
                self._freeing.release()
