"""Records, as Python sees them."""

import gc
import weakref
from typing import Annotated

import numpy as np
import pytest

from fairfight.sim.native.records import (
    TAIL,
    Array,
    Int8,
    Int32,
    Record,
    Room,
    address_of,
    columns,
    fields_of,
    record,
    size_of,
)


@record
class Figure(Record):
    rank: Int8
    health: int
    ammo: Int32


@record
class Hero(Figure):
    counters: Annotated[Array[Int32], TAIL]


@record
class Squad(Record):
    is_out: bool
    leaders: Annotated[Array[Figure], 2]
    figures: Array[Figure]
    heroes: Array[Hero]
    rolls: Array[int]
    grid: Array[Array[int]]


def test_numbers_are_aligned_in_records_within_records():
    assert (Figure.health.offset, size_of(Figure), Squad.leaders.offset) == (8, 24, 8)


def test_fields_that_are_not_given_are_0_and_inherited_ones_come_first():
    squad = Squad(leaders=[Figure(health=3)])
    assert ([it.health for it in squad.leaders], squad.is_out, len(squad.figures)) == ([3, 0], False, 0)
    assert list(fields_of(Hero)) == ["rank", "health", "ammo", "counters"]


def test_a_misspelt_field_is_refused():
    with pytest.raises(KeyError, match="helth"):
        Figure(helth=3)


def test_a_numpy_array_is_shared_and_a_list_is_copied():
    rolls, figure = np.arange(4), Figure(health=3)
    squad = Squad(rolls=rolls, figures=[figure])
    squad.rolls[1:][0], squad.figures[0].health = 9, 2
    assert (rolls.tolist(), figure.health, squad.figures[0].health) == ([0, 9, 2, 3], 3, 2)


def test_a_record_keeps_its_arrays_alive_and_no_longer():
    rolls = np.arange(4)
    watched, squad = weakref.ref(rolls), Squad(rolls=rolls)
    del rolls
    gc.collect()
    assert watched() is not None
    del squad
    gc.collect()
    assert watched() is None


def test_python_cannot_read_past_an_array():
    with pytest.raises(IndexError):
        Squad(rolls=[1, 2]).rolls[2]


@pytest.mark.parametrize("rolls", [np.zeros(4, np.int32), np.zeros(4, np.int64)[::2]])
def test_an_array_that_lies_otherwise_in_memory_is_refused(rolls):
    with pytest.raises(TypeError, match="does not lie in memory"):
        Squad(rolls=rolls)


def test_records_can_be_filled_and_read_a_column_at_a_time():
    figures = columns(Figure, 3)
    figures["health"] = 4, 5, 6
    squad = Squad(figures=figures)
    squad.figures[2].ammo = 7
    assert [it.health for it in squad.figures] == [4, 5, 6]
    assert figures["ammo"].tolist() == [0, 0, 7]


def test_a_room_gives_each_array_its_own_aligned_share_with_space_for_tails():
    room = Room(size_of(Squad))
    shares = room.reserve(Squad, heroes=(2, 3), rolls=5, grid=(2, 4))
    room.hand_out(squad := room.open(Squad), shares)
    assert (squad.heroes.stride, squad.grid.stride, list(squad.rolls)) == (40, 32, [0] * 5)
    free = address_of(squad) + size_of(Squad)
    for array in (squad.heroes, squad.rolls, squad.grid):
        assert (array.address >= free, array.address % 64) == (True, 0)
        free = array.address + len(array) * array.stride
    assert free == address_of(squad) + room.size
