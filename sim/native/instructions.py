"""What compiled code can do that Python has no words for. `emitting.py` has the machine's side of each."""

from typing import Never, Self

import numpy as np

from fairfight.sim.native.records import Array, Float32, Int8, Int32, Record

STEP, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
"""The constants of SplitMix64 (see `luck.py`)."""


class Eight:
    """Eight float32 numbers that are worked on side by side, in one instruction where the processor has it.

    They take `+`, `-`, `*` and `abs`, and `a <= b` gives a mask with a bit for each place where it holds. The compiler
    does not find this by itself for loops as short as ours.
    """

    def _with(self, other: "Eight | float") -> Self:
        _only_compiled()

    __add__ = __sub__ = __mul__ = _with

    def __abs__(self) -> Self:
        _only_compiled()

    def __le__(self, other: "Eight") -> int:
        _only_compiled()


def eight(given: Array[Float32] | float) -> Eight:
    """From an array of that length, or one number eight times."""
    _only_compiled()


def smaller(one: Eight, other: Eight | float) -> Eight:
    _only_compiled()


def larger(one: Eight, other: Eight | float) -> Eight:
    _only_compiled()


def root(numbers: Eight) -> Eight:
    _only_compiled()


def least(numbers: Eight) -> float:
    _only_compiled()


def total(numbers: Eight) -> float:
    """Added in the same order on every processor."""
    _only_compiled()


def put(array: Array[Float32], numbers: Eight) -> None:
    """Into its first eight places."""
    _only_compiled()


def sharing_bits(array: Array[Int32], bits: int) -> int:
    """A mask of the places in an array of eight that have any of these bits."""
    _only_compiled()


def bytes_between(array: Array[Int8], low: int, high: int) -> int:
    """A mask of the places in an array of 64 that are from `low` to `high`. All are read as from 0 to 255."""
    _only_compiled()


def lowest_bit(mask: int) -> int:
    """Its place, from 0."""
    _only_compiled()


def highest_bit(mask: int) -> int:
    _only_compiled()


def count_eight(counter: np.uint64, draws: int, threshold: int) -> int:
    """How many of a stream's next draws, up to eight, reach a threshold: `luck.draw` side by side."""
    _only_compiled()


def clear(start: Record, size: int) -> None:
    """Set so many bytes to 0."""
    _only_compiled()


def copy_bytes(to: Record, source: Record, size: int) -> None:
    _only_compiled()


def _only_compiled() -> Never:
    raise TypeError("only compiled code can do this")
