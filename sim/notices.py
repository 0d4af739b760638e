"""Words for the designer while they wait. They go to standard error, unless a progress display is listening."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO


def in_notebook() -> bool:
    return type(sys.stderr).__module__.startswith("ipykernel")


def stream() -> TextIO:
    """Standard error, but for a notebook, which paints that red as if something were wrong."""
    return sys.stdout if in_notebook() else sys.stderr


_listeners: list[Callable[[str], None]] = [lambda notice: print(notice, file=stream(), flush=True)]


def tell(notice: str) -> None:
    _listeners[-1](notice)


@contextmanager
def listening(listener: Callable[[str], None]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
