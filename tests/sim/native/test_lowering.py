"""Records, arrays and calls, as compiled code sees them."""

import ctypes
import math
from typing import Annotated

import numpy as np
import pytest
from numba.core.errors import NumbaError

from fairfight.sim.native import records
from fairfight.sim.native.compiling import PARTS, apart, entry, inlined
from fairfight.sim.native.instructions import highest_bit, lowest_bit
from fairfight.sim.native.linking import object_code
from fairfight.sim.native.records import TAIL, Array, Float32, Frozen, Int8, Int32, Record, Room, record, size_of


@record
class Weapon(Frozen):
    damage: Int8
    reach: Float32


@record
class Figure(Record):
    health: Int32
    is_out: bool
    walked: float
    cards: Annotated[Array[int], 3]


@record
class Hero(Figure):
    counters: Annotated[Array[Int32], TAIL]


@record
class Band(Record):
    figures: Array[Figure]
    heroes: Array[Hero]


@apart
def after_a_hit(health: int, weapon: Weapon) -> tuple[int, bool]:
    return health - weapon.damage, health <= weapon.damage


@inlined
def hit(figure: Figure, weapon: Weapon) -> None:
    figure.health, figure.is_out = after_a_hit(figure.health, weapon)
    figure.walked += weapon.reach
    figure.cards[2] = figure.health * 2**32


@entry
def hit_some(figures: Array[Figure], start: int, stop: int, weapon: Weapon) -> int:
    for figure in figures[start:stop]:
        hit(figure, weapon)
    return len(figures[start:])


@entry
def copy_first(figures: Array[Figure], health: int) -> int:
    figures[0].health = health
    figures[1] = figures[0]
    figures[0].health = 0
    return figures[1].health


@entry
def write_both(one: Figure, other: Figure) -> int:
    one.health = 1
    other.health = 2
    return one.health


@entry
def sum_rows(rows: Array[Array[int]], sums: Array[float]) -> None:
    for row in range(len(rows)):
        for number in rows[row]:
            sums[row] += number


@entry
def count_on(band: Band, counters: int) -> None:
    for number in range(len(band.heroes)):
        band.heroes[number].health = -1
        for counter in range(counters):
            band.heroes[number].counters[counter] = 10 * number + counter


@entry
def is_odd(number: int) -> bool:
    return number & 1 == 1


@entry
def span_of_bits(mask: int) -> int:
    return 100 * highest_bit(mask) + lowest_bit(mask)


def test_fields_of_every_width_are_read_and_written_in_just_the_slice():
    figures = Band(figures=[Figure(health=health) for health in (9, 5, 2, 9)]).figures
    assert hit_some(figures, 1, 3, Weapon(damage=3, reach=1.5)) == 3
    assert [(it.health, it.is_out, it.walked, it.cards[:]) for it in figures] == [
        (9, False, 0, [0, 0, 0]),
        (2, False, 1.5, [0, 0, 2**33]),
        (-1, True, 1.5, [0, 0, -(2**32)]),
        (9, False, 0, [0, 0, 0]),
    ]


def test_a_small_number_keeps_its_sign():
    figures = Band(figures=[Figure(health=-5)]).figures
    hit_some(figures, 0, 1, Weapon(damage=-2))
    assert figures[0].cards[2] == -3 * 2**32


def test_a_record_that_is_assigned_is_copied():
    assert copy_first([Figure(), Figure()], 7) == 7


def test_two_arguments_may_be_one_record():
    assert (write_both(Figure(), Figure()), write_both(both := Figure(), both)) == (1, 2)


def test_a_row_of_a_numpy_array_knows_its_length():
    sum_rows(np.arange(6).reshape(2, 3), sums := np.zeros(2))
    assert sums.tolist() == [3, 12]


def test_each_records_tail_lies_before_the_next_record():
    room = Room(size_of(Band))
    shares = room.reserve(Band, heroes=(2, 3))
    room.hand_out(band := room.open(Band), shares)
    count_on(band, 3)
    tails = [list((ctypes.c_int32 * 3).from_address(records.address_of(it) + size_of(Hero))) for it in band.heroes]
    assert (tails, [it.health for it in band.heroes]) == ([[0, 1, 2], [10, 11, 12]], [-1, -1])


def test_a_truth_comes_back_as_one():
    assert [is_odd(number) for number in range(5)] == [False, True, False, True, False]


def test_the_ends_of_a_mask_are_found():
    assert [span_of_bits(mask) for mask in (1, 0b10100, 2**62 + 2)] == [0, 402, 6201]


def blunt(weapon: Weapon) -> None:
    weapon.damage = 0


def misspell(figure: Figure) -> int:
    return figure.helth


def exponent(number: float) -> int:
    return math.frexp(number)[1]


@pytest.mark.parametrize(
    ("function", "message"), [(blunt, "is frozen"), (misspell, "helth"), (exponent, "numba_frexp")]
)
def test_a_mistake_is_found_when_it_is_compiled(function, message):
    with pytest.raises((TypeError, NumbaError), match=message):
        object_code([function], PARTS | {function: ""}, False)
