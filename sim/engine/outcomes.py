"""Settling a rule: one draw from its outcome table, or else its program rolled die by die.

`own`, `target` and `fight` are arrays of facts. Each engine chooses their slots when it writes its book.
"""

from typing import Any

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

from fairfight.sim.engine.interpreter import run_program
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import OVERLOADED, inlined
from fairfight.sim.native.luck import Luck, draw

Book = NDArray[np.int64]
Facts = NDArray[np.int32]


@inlined
def settle(book: Book, rule: int, own: Facts, target: Facts, fight: Facts, luck: Luck) -> int:
    """Roll a rule, and return where in the book the row of its outcome is.

    Read the row before settling another rule: programs all leave theirs in the same place. A rule that has no value
    (a division by 0, say) gives a row of zeros and is noted in `luck`, for the kernel to stop on after this game.
    """
    if not is_table(book, rule):
        return _roll_die_by_die(book, rule, own, target, fight, luck)
    cell = find_cell(book, rule, own, target, fight)
    if book[cell + layout.TROUBLE]:
        luck.troubled_rule, luck.trouble = rule, book[cell + layout.TROUBLE]
    return draw_row(book, cell, luck)


def is_table(book: Book, rule: int) -> bool:
    """Or else it is a program."""
    return bool(book[rule] == layout.TABLE)


@overload(is_table, jit_options=OVERLOADED)  # type: ignore[untyped-decorator]
def _always_where_read_only(book, rule) -> Any:  # type: ignore[no-untyped-def]
    """A book without programs is read-only, which is another type to numba."""
    return (lambda book, rule: book[rule] == layout.TABLE) if book.mutable else (lambda book, rule: True)


@inlined
def find_cell(book: Book, rule: int, own: Facts, target: Facts, fight: Facts) -> int:
    """Where a table keeps the outcomes for these facts."""
    place = rule + book[rule + layout.INDEX]
    for read in range(book[rule + layout.FACTS_READ]):
        at = rule + layout.FIRST_FACT + 3 * read
        about, slot = book[at], book[at + 1]
        value = own[slot] if about == 0 else target[slot] if about == 1 else fight[slot]
        place += book[rule + book[at + 2] + value]
    return rule + book[place]  # type: ignore[no-any-return]


@inlined
def draw_row(book: Book, cell: int, luck: Luck) -> int:
    """Outcomes are sorted by harm, so a luckier draw never deals less: variants stay comparable on the same luck."""
    outcomes, thresholds = book[cell + layout.OUTCOMES], cell + layout.THRESHOLDS
    chosen, left = 0, outcomes
    if outcomes > 1:
        lot = draw(luck)
        while left > 1:
            half = left >> 1
            chosen += half & (book[thresholds + chosen + half - 1] - 1 - lot) >> 63  # if reached, with no branch
            left -= half
    return thresholds + outcomes + chosen * book[cell + layout.WIDTH]  # type: ignore[no-any-return]


@inlined
def is_idle(book: Book, rule: int, own: Facts, target: Facts, fight: Facts) -> bool:
    """Whether no outcome can change anything. A program might, for all that can be told."""
    return bool(is_table(book, rule) and book[find_cell(book, rule, own, target, fight) + layout.IDLE])


@inlined
def mean_output(book: Book, rule: int, own: Facts, target: Facts, fight: Facts, luck: Luck) -> float:
    """The mean of a rule's first output: an attack's damage. For a program, of 16 rolls that leave `luck` as it was."""
    if is_table(book, rule):
        return book[find_cell(book, rule, own, target, fight) + layout.MEAN] / layout.MEAN_STEPS  # type: ignore[no-any-return]
    counter, total = luck.counter, 0
    luck.counter = np.uint64(rule)
    for _ in range(16):
        total += book[_roll_die_by_die(book, rule, own, target, fight, luck)]
    luck.counter = counter
    return total / 16


def _roll_die_by_die(book: Book, rule: int, own: Facts, target: Facts, fight: Facts, luck: Luck) -> int:
    return run_program(book, rule, own, target, fight, luck)


@overload(_roll_die_by_die, jit_options=OVERLOADED)  # type: ignore[untyped-decorator]
def _only_where_needed(book, rule, own, target, fight, luck) -> Any:  # type: ignore[no-untyped-def]
    """The kernel for a read-only book is spared the interpreter."""
    if book.mutable:
        return lambda book, rule, own, target, fight, luck: run_program(book, rule, own, target, fight, luck)
    return lambda book, rule, own, target, fight, luck: 0
