"""What each dice-free operation gives, exactly.

A number is an int or a Fraction. A pool is a sorted tuple, and packets are a tuple in the order dealt. A word is a
whole number below every legal one, so that it can only equal itself.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from fairfight.sim import limits
from fairfight.sim.native.layout import SCORE_STEPS

Number = int | Fraction
Pool = tuple[int, ...]

FIRST_WORD = -2 * limits.NUMBER


class Trouble(NamedTuple):
    """Why a formula has no value."""

    cause: str
    fix: str


TOO_LARGE = Trouble("a number here gets too large or too fine", f"Keep numbers within {limits.NUMBER:,}.")
BY_ZERO = Trouble("this can divide by 0", "Guard it with if(...), or divide by max(1, ...).")
FRACTION = Trouble(
    "this can be a fraction, but must be a whole number", "Wrap it in floor(...), ceil(...) or round(...)."
)
A_WORD = Trouble("this can be a word, but must be a number", "Test for the word first, with if(...).")
TOO_MANY_DICE = Trouble(f"this can be more than {limits.DICE:,} dice", "Use fewer: that is the limit.")
BAD_FACES = Trouble(f"a die must have from 1 to {limits.FACES:,} faces", "Write one such as d6.")
BAD_CHANCE = Trouble("a chance must be from 0 to 1", "Write it like chance(60%) or chance(0.6).")
NO_ROW = Trouble("this can look up a value that the table does not cover", 'Add a key for it, or one called "else".')
ENDLESS = Trouble("this can go on rolling for ever, or nearly", "Leave some faces that end the rolling.")
TOO_MANY_ROLLS = Trouble(f"this can take more than {limits.ROLLS:,} rolls", "Use fewer: that is the limit.")
TROUBLES = (TOO_LARGE, BY_ZERO, FRACTION, A_WORD, TOO_MANY_DICE, BAD_FACES, BAD_CHANCE, NO_ROW, ENDLESS, TOO_MANY_ROLLS)


class Undefined(Exception):
    """An operation has no value. Its caller knows where the formula is."""

    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


def require(holds: bool, trouble: Trouble) -> None:
    if not holds:
        raise Undefined(trouble)


def checked(value: Number) -> Number:
    """The number as an int where it is whole, provided that the kernels can hold it too."""
    if abs(value.numerator) > limits.NUMBER or value.denominator > limits.NUMBER:
        raise Undefined(TOO_LARGE)
    return value.numerator if value.denominator == 1 else value


def _divide(top: Number, bottom: Number) -> Number:
    require(bottom != 0, BY_ZERO)
    return checked(Fraction(top) / bottom)


def _only_if(test: Callable[[Number], bool], trouble: Trouble) -> Callable[[Number], Number]:
    def check(value: Number) -> Number:
        require(test(value), trouble)
        return value

    return check


def _strung(first: Pool, second: Pool) -> Pool:
    require(len(first) + len(second) <= limits.DICE, TOO_MANY_DICE)
    return first + second


def _pairs(first: Pool, second: Pool) -> Iterator[tuple[int, int]]:
    return zip(reversed(first), reversed(second), strict=False)


def _best_set(pool: Pool) -> tuple[int, int]:
    return max(((width, face) for face, width in Counter(pool).items() if width > 1), default=(0, 0))


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda a, b: checked(a + b),
    "subtract": lambda a, b: checked(a - b),
    "multiply": lambda a, b: checked(a * b),
    "divide": _divide,
    "less": lambda a, b: int(a < b),
    "equal": lambda a, b: int(a == b),
    "min": min,
    "max": max,
    "not": lambda a: int(a == 0),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda a: (2 * a + 1) // 2,
    "abs": abs,
    "score": lambda a: math.floor(a * SCORE_STEPS),
    # Checks, which give back their value.
    "whole": _only_if(lambda a: a.denominator == 1, FRACTION),
    "no_word": _only_if(lambda a: a >= -limits.NUMBER, A_WORD),
    "few_enough": _only_if(lambda a: a <= limits.DICE, TOO_MANY_DICE),
    "face_count": _only_if(lambda a: a.denominator == 1 and 1 <= a <= limits.FACES, BAD_FACES),
    "likelihood": _only_if(lambda a: 0 <= a <= 1, BAD_CHANCE),
    # Pools and packets.
    "one": lambda a: (a,),
    "sum": lambda pool: checked(sum(pool)),
    "size": len,
    "sets": lambda pool: sum(width > 1 for width in Counter(pool).values()),
    "width": lambda pool: _best_set(pool)[0],
    "height": lambda pool: _best_set(pool)[1],
    "highest": lambda pool, kept: pool[max(0, len(pool) - kept) :],
    "lowest": lambda pool, kept: pool[:kept],
    "join": lambda a, b: tuple(sorted(_strung(a, b))),
    "then": _strung,
    "cancel": lambda a, b: tuple(sorted((Counter(a) - Counter(b)).elements())),
    "beats": lambda a, b: sum(mine > theirs for mine, theirs in _pairs(a, b)),
    "ties": lambda a, b: sum(mine == theirs for mine, theirs in _pairs(a, b)),
}
