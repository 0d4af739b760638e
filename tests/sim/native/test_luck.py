"""Random streams."""

import numpy as np
import pytest

from fairfight.sim.native.compiling import entry
from fairfight.sim.native.luck import Luck, count_draws, draw
from fairfight.sim.native.records import Array


@entry
def count_and_draw(luck: Luck, threshold: int, drawn: Array[int]) -> int:
    counted = count_draws(luck, len(drawn), threshold)
    for place in range(len(drawn)):
        drawn[place] = draw(luck)
    return counted


def test_draws_are_the_top_bits_of_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # from the seed 1234567
    drawn = np.zeros(3, np.int64)
    count_and_draw(Luck(counter=1234567), 0, drawn)
    assert drawn.tolist() == [bits >> 2 << 1 for bits in published]


@pytest.mark.parametrize("draws", [0, 1, 7, 8, 9, 100])
def test_counting_ahead_sees_the_draws_that_then_come(draws):
    drawn = np.zeros(draws, np.int64)
    assert count_and_draw(Luck(), 2**62, drawn) == (drawn >= 2**62).sum()
