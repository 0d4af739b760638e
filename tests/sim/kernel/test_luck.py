"""Random streams, and that the two bout kernels spend them alike."""

import numpy as np
import pytest

from fairfight.sim.engine import bout
from fairfight.sim.gamefile.load import load, loads
from fairfight.sim.kernel.compiling import callable_from_python
from fairfight.sim.kernel.luck import count_draws, draw, new_luck


@callable_from_python
def count_and_draw(luck, threshold, drawn):
    counted = count_draws(luck, len(drawn), threshold)
    for place in range(len(drawn)):
        drawn[place] = draw(luck)
    return counted


def test_draws_are_the_top_bits_of_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # from the seed 1234567
    luck, drawn = new_luck(), np.zeros(3, np.int64)
    luck["counter"] = 1234567
    count_and_draw(luck, 0, drawn)
    assert drawn.tolist() == [bits >> 2 << 1 for bits in published]


@pytest.mark.parametrize("draws", [0, 1, 7, 8, 9, 100])
def test_counting_ahead_sees_the_draws_that_then_come(draws):
    drawn = np.zeros(draws, np.int64)
    assert count_and_draw(new_luck(), 2**62, drawn) == (drawn >= 2**62).sum()


MIXED = """format = 1
[units]
ogre = { health = 7, attacks = 3, damage = 2, cards = 1 }
elf  = { health = 2, damage = "d3", cards = 3 }
rat  = { health = 1, damage = 1, cards = 2 }
giant = { health = 4, damage = 4, cards = 1 }
[attack]
deals = "if(d6 >= 4, damage, 0)"
[bout]
cards = "cards"
"""


@pytest.mark.parametrize("target", ["weakest", "most_hurt", "listed"])
@pytest.mark.parametrize(
    "setting",
    ["order = 'cards'", "order = 'simultaneous'", "first = 'coin_each_round'", "first = 'listed'\nrounds = 3", ""],
)
def test_the_volley_kernel_plays_the_very_bouts_that_are_replayed(setting, target):
    matchup = bout(
        loads(f"{MIXED}target = '{target}'\n{setting}"), "2 ogre + 3 rat + 1 giant", "2 giant + 5 elf + 11 rat"
    )
    assert matchup._volleys is not None
    by_volley, by_figure = np.zeros((2, 3000), np.int8)
    assert matchup.play(5, 40, by_volley) == matchup.play_figures(matchup.packed.new_fight(), 5, 40, by_figure)
    assert (by_volley == by_figure).all()


def test_changing_a_stat_compiles_nothing():
    from fairfight.sim.bout.kernel.volleys import volley_kernel

    matchup = bout(load("teddies"), "3 naught", "8 commando")
    for variant in (matchup, matchup.changed("naught.armour", 5), matchup.changed("b.commando.count", 30)):
        variant.play(0, 0, np.zeros(1, np.int8))
    assert len(volley_kernel().signatures) == 1
