"""Rolling a rule die by die, for when its outcome table would be too large.

It is a stack machine that works in the book's own working space. Every value is a pair: a number's numerator and
denominator, or where a pool starts and how long it is. `formula/operations.py` says what the operations mean.
"""

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.native import layout as op
from fairfight.sim.native.compiling import compiled
from fairfight.sim.native.luck import Luck, below

Book = NDArray[np.int64]
Facts = NDArray[np.int32]
Answer = tuple[int, int, int]
"""A value's pair, and a trouble or `FINE`."""


@compiled
def run_program(book: Book, rule: int, own: Facts, target: Facts, fight: Facts, luck: Luck) -> int:
    """Returns where the row is."""
    row, width = book[0], book[rule + op.WIDTH]
    registers, top, free = row + op.REGISTERS_AT, row + op.STACK_AT, row + op.POOLS_AT
    at, lists, loops, trouble = rule + op.FIRST_INSTRUCTION, width, 0, op.FINE
    while trouble == op.FINE and book[at] != op.STOP and not luck.troubled_rule:
        code, a, b = book[at], book[at + 1], book[at + 2]
        x, y = book[top], book[top + 1]
        here, at = at, at + 3
        if code <= op.MAX:
            top -= 2
            book[top], book[top + 1], trouble = _of_two_numbers(code, book[top], book[top + 1], x, y)
        elif code <= op.LIKELIHOOD:
            book[top], book[top + 1], trouble = _of_one_number(code, x, y, luck)
        elif code <= op.SORT:
            book[top], book[top + 1], trouble = _of_one_pool(book, code, x, y)
        elif code <= op.TIES:
            top -= 2
            book[top], book[top + 1], trouble = _of_two_pools(book, code, book[top], book[top + 1], x, y, free)
            free += book[top + 1] if op.JOIN <= code <= op.CANCEL else 0
        elif code == op.ONE:
            book[free], book[top], book[top + 1] = x, free, 1
            free += 1
        elif code == op.APPEND:  # whatever was made since the pool below was begun is no longer needed
            top -= 2
            free = _copy(book, x, y, book[top] + book[top + 1])
            book[top + 1] += y
            trouble = op.TOO_MANY_DICE if book[top + 1] > limits.DICE else op.FINE
        elif code == op.RELEASE:
            free = book[registers + a]
        elif code == op.EMPTY:
            top = _push(book, top, free, 0)
        elif code == op.CONSTANT:
            top = _push(book, top, a, b)
        elif code == op.FACT:
            top = _push(book, top, np.int64(own[b] if a == 0 else target[b] if a == 1 else fight[b]), 1)  # type: ignore[arg-type]
        elif code == op.LOAD:
            top = _push(book, top, book[registers + a], book[registers + a + 1])
        elif code == op.STORE:
            book[registers + a], book[registers + a + 1] = x, y
            top -= 2
        elif code == op.JUMP or code == op.JUMP_UNLESS:
            at = rule + b if code == op.JUMP or x == 0 else at
            top -= 2 if code == op.JUMP_UNLESS else 0
            loops += at <= here
            trouble = op.TOO_MANY_ROLLS if loops > 4 * limits.ROLLS else op.FINE
        elif code == op.COUNT_DOWN:
            book[registers + a] -= 1
            at = rule + b if book[registers + a] < 0 else at
        elif code == op.NEXT_DIE and book[registers + a + 1] == 0:
            at = rule + b
        elif code == op.NEXT_DIE:
            top = _push(book, top, book[book[registers + a]], 1)
            book[registers + a] += 1
            book[registers + a + 1] -= 1
        elif code == op.OUTPUT:
            book[row + a] = x
            top -= 2
        elif code == op.OUTPUT_LIST:
            book[row + a], book[row + lists] = lists, y
            lists = _copy(book, x, y, row + lists + 1) - row
            top -= 2
        else:
            trouble = a
        if free > row + op.WORKING_SPACE - 2 * limits.DICE:
            trouble = op.TOO_MANY_DICE
        if trouble != op.FINE:
            luck.troubled_rule, luck.trouble = rule, (here - rule) * 16 + trouble
    if luck.troubled_rule:
        for column in range(width):
            book[row + column] = 0
    return row  # type: ignore[no-any-return]


@compiled
def _push(book: Book, top: int, x: int, y: int) -> int:
    book[top + 2], book[top + 3] = x, y
    return top + 2


@compiled
def _copy(book: Book, start: int, length: int, to: int) -> int:
    """Returns where the copy ends."""
    for item in range(length):
        book[to + item] = book[start + item]
    return to + length


@compiled
def _fraction(top: int, bottom: int) -> Answer:
    if bottom != 1:
        common, rest = abs(top), abs(bottom)
        while rest:
            common, rest = rest, common % rest
        common = common if bottom > 0 else -common
        top, bottom = top // common, bottom // common
    return top, bottom, op.TOO_LARGE if max(abs(top), bottom) > limits.NUMBER else op.FINE


@compiled
def _of_two_numbers(code: int, a: int, a_over: int, b: int, b_over: int) -> Answer:
    left, right = a * b_over, b * a_over
    if code == op.ADD or code == op.SUBTRACT:
        return _fraction(left + right if code == op.ADD else left - right, a_over * b_over)
    if code == op.MULTIPLY:
        return _fraction(a * b, a_over * b_over)
    if code == op.DIVIDE:
        return _fraction(left, right) if b else (0, 1, op.BY_ZERO)
    if code == op.LESS or code == op.EQUAL:
        return int(left < right if code == op.LESS else left == right), 1, op.FINE
    return (a, a_over, op.FINE) if (left < right) == (code == op.MIN) else (b, b_over, op.FINE)


@compiled
def _of_one_number(code: int, a: int, over: int, luck: Luck) -> Answer:
    if code == op.DIE:
        return 1 + below(luck, a), 1, op.FINE
    if code == op.CHANCE:
        return int(below(luck, over) < a), 1, op.FINE
    if code == op.NOT:
        return int(a == 0), 1, op.FINE
    if code == op.FLOOR or code == op.CEIL:
        return a // over if code == op.FLOOR else -(-a // over), 1, op.FINE
    if code == op.ROUND:
        return (2 * a + over) // (2 * over), 1, op.FINE
    if code == op.ABS:
        return abs(a), over, op.FINE
    if code == op.SCORE:
        return a * op.SCORE_STEPS // over, 1, op.FINE
    if code == op.WHOLE:
        return a, over, op.FINE if over == 1 else op.FRACTION
    if code == op.NO_WORD:
        return a, over, op.FINE if a >= -limits.NUMBER else op.A_WORD
    if code == op.FEW_ENOUGH:
        return a, over, op.FINE if a <= limits.DICE else op.TOO_MANY_DICE
    if code == op.FACE_COUNT:
        return a, over, op.FINE if over == 1 and 1 <= a <= limits.FACES else op.BAD_FACES
    return a, over, op.FINE if 0 <= a <= over else op.BAD_CHANCE


@compiled
def _sort(book: Book, start: int, length: int) -> None:
    for unsorted in range(start + 1, start + length):
        die, gap = book[unsorted], unsorted
        while gap > start and book[gap - 1] > die:
            book[gap] = book[gap - 1]
            gap -= 1
        book[gap] = die


@compiled
def _of_one_pool(book: Book, code: int, start: int, length: int) -> Answer:
    if code == op.SUM:
        total = 0
        for die in range(start, start + length):
            total += book[die]
        return total, 1, op.TOO_LARGE if abs(total) > limits.NUMBER else op.FINE
    if code == op.SIZE:
        return length, 1, op.FINE
    _sort(book, start, length)
    if code == op.SORT:
        return start, length, op.FINE
    sets, width, height, alike = 0, 0, 0, 0
    for die in range(start, start + length):
        alike = alike + 1 if die > start and book[die] == book[die - 1] else 1
        sets += alike == 2
        if alike >= max(width, 2):
            width, height = alike, book[die]
    return sets if code == op.SETS else width if code == op.WIDEST else height, 1, op.FINE


@compiled
def _of_two_pools(book: Book, code: int, start: int, length: int, other: int, other_length: int, free: int) -> Answer:
    """A new pool is made at `free`. For `HIGHEST` and `LOWEST`, `other` is how many dice to keep."""
    if code == op.JOIN or code == op.THEN:
        _copy(book, other, other_length, _copy(book, start, length, free))
        return free, length + other_length, op.TOO_MANY_DICE if length + other_length > limits.DICE else op.FINE
    _sort(book, start, length)
    if code == op.HIGHEST or code == op.LOWEST:
        kept = min(other, length)
        return start + length - kept if code == op.HIGHEST else start, kept, op.FINE
    _sort(book, other, other_length)
    found = 0
    if code == op.CANCEL:
        theirs, end = other, other + other_length
        for mine in range(start, start + length):
            while theirs < end and book[theirs] < book[mine]:
                theirs += 1
            if theirs < end and book[theirs] == book[mine]:
                theirs += 1
            else:
                book[free + found] = book[mine]
                found += 1
        return free, found, op.FINE
    for pair in range(1, min(length, other_length) + 1):
        lead = book[start + length - pair] - book[other + other_length - pair]
        found += lead > 0 if code == op.BEATS else lead == 0
    return found, 1, op.FINE
