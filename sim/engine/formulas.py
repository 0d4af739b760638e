"""Settling a formula: one draw from its table of outcomes, or else its program rolled die by die.

Each gives a row of numbers (see `native/layout.py`). Read it before settling another, since programs all leave theirs
in the same place. A formula that has no value, as after a division by 0, gives zeros and is noted in the scratch space.
"""

import numpy as np

from fairfight.sim.engine import events
from fairfight.sim.engine.chance import pick_row
from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.interpreter import run_program
from fairfight.sim.engine.reading import find_cell, heed_trouble, take_census
from fairfight.sim.engine.space.measuring import gap, set_range
from fairfight.sim.engine.space.nearby import nearest_enemy
from fairfight.sim.engine.state import Piece
from fairfight.sim.native import layout
from fairfight.sim.native.compiling import apart, compiled, inlined
from fairfight.sim.native.luck import Luck
from fairfight.sim.native.records import Array


@inlined
def roll(fight: Fight, formula: int, piece: Piece, target: Piece) -> Array[int]:
    if fight.rules.reads_range:
        set_range(fight, gap(fight, piece, target))
    return settle(fight, formula, piece, target, fight.state.luck)


@inlined
def roll_alone(fight: Fight, formula: int, piece: Piece, luck: Luck) -> Array[int]:
    """With no target, `range` is the distance to the nearest enemy."""
    row = fight.rules.formulas[formula]
    return fight.rules.formulas[formula + row :] if row > layout.PROGRAM else _roll_alone(fight, formula, piece, luck)


@compiled
def _roll_alone(fight: Fight, formula: int, piece: Piece, luck: Luck) -> Array[int]:
    face_nearest(fight, formula, piece)
    return settle(fight, formula, piece, piece, luck)


@inlined
def reads_range(fight: Fight, formula: int) -> bool:
    """Or might."""
    table = fight.rules.formulas[formula:]
    return not is_table(fight, formula) or (
        table[layout.FACTS_READ] > 0 and table[layout.FIRST_FACT] == layout.THE_RANGE
    )


@inlined
def face_nearest(fight: Fight, formula: int, piece: Piece) -> None:
    """Set the range for a formula with no target. A log has the range of every roll."""
    if fight.rules.reads_nearest and formula and (reads_range(fight, formula) or events.is_logging(fight)):
        set_range(fight, nearest_enemy(fight, piece))


@inlined
def settle(fight: Fight, formula: int, piece: Piece, target: Piece, luck: Luck) -> Array[int]:
    """At the range that has been set."""
    numbers = fight.rules.formulas
    if numbers[formula] == layout.PROGRAM:
        return run_program(fight, formula, piece, target, luck)
    cell = find_cell(fight, formula, piece, target)
    heed_trouble(fight, formula, cell)
    return numbers[pick_row(fight, cell, luck) :]


@inlined
def note_roll(fight: Fight, what: int, piece: Piece, target: Piece, a: int, row: Array[int]) -> None:
    """With all that its formula could read, and its outcome, so that dice can be found to fit."""
    events.note_facts(fight, what, piece, target, a, row)
    if fight.rules.has_special and events.is_logging(fight):
        _note_censuses(fight, piece, target)


@apart
def _note_censuses(fight: Fight, piece: Piece, target: Piece) -> None:
    numbers, count = fight.log[min(fight.noted, len(fight.log)) - 1].numbers, len(fight.rules.special.censuses)
    for number in range(2 * count):
        whose, other = (piece, target) if number < count else (target, piece)
        numbers[events.first_counted(fight) + number] = take_census(fight, number % count, whose, other)


@inlined
def is_table(fight: Fight, formula: int) -> bool:
    return fight.rules.formulas[formula] != layout.PROGRAM


@inlined
def is_idle(fight: Fight, formula: int, piece: Piece, target: Piece) -> bool:
    """Whether no outcome can change anything. A program might, for all that can be told."""
    return (
        is_table(fight, formula) and fight.rules.formulas[find_cell(fight, formula, piece, target) + layout.IDLE] != 0
    )


@inlined
def mean_of(fight: Fight, formula: int, piece: Piece, target: Piece) -> float:
    """Of its first output, such as an attack's damage. It uses none of the game's luck."""
    if is_table(fight, formula):
        return fight.rules.formulas[find_cell(fight, formula, piece, target) + layout.MEAN] / layout.MEAN_STEPS
    return _mean_of_program(fight, formula, piece, target)


@apart
def _mean_of_program(fight: Fight, formula: int, piece: Piece, target: Piece) -> float:
    fight.scratch.luck.counter, total = np.uint64(formula), 0
    for _ in range(16):
        total += run_program(fight, formula, piece, target, fight.scratch.luck)[0]
    return total / 16
