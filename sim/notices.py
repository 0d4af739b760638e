"""Words for the designer while they wait. They go to standard error, unless a progress display is listening."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[Callable[[str], None]] = [lambda notice: print(notice, file=sys.stderr, flush=True)]


def tell(notice: str) -> None:
    _listeners[-1](notice)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
