"""Random streams, and that the bout kernels agree however they spend them."""

import re

import numpy as np
import pytest

from fairfight.sim.bout.kernel.merged import merged_kernel
from fairfight.sim.bout.merging import Merged
from fairfight.sim.bout.plain_packing import PackedVolleys, suits_volleys
from fairfight.sim.engine import bout
from fairfight.sim.gamefile.load import load, loads
from fairfight.sim.kernel.compiling import callable_from_python
from fairfight.sim.kernel.luck import LUCK, count_draws, draw
from fairfight.sim.kernel.records import blank
from fairfight.sim.tally import ATTACKS, DEAD, DEALT, WASTED


@callable_from_python
def count_and_draw(luck, threshold, drawn):
    counted = count_draws(luck, len(drawn), threshold)
    for place in range(len(drawn)):
        drawn[place] = draw(luck)
    return counted


def test_draws_are_the_top_bits_of_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # from the seed 1234567
    luck, drawn = blank(LUCK), np.zeros(3, np.int64)
    luck["counter"] = 1234567
    count_and_draw(luck, 0, drawn)
    assert drawn.tolist() == [bits >> 2 << 1 for bits in published]


@pytest.mark.parametrize("draws", [0, 1, 7, 8, 9, 100])
def test_counting_ahead_sees_the_draws_that_then_come(draws):
    drawn = np.zeros(draws, np.int64)
    assert count_and_draw(blank(LUCK), 2**62, drawn) == (drawn >= 2**62).sum()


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
def test_the_three_kernels_agree_on_plain_bouts(setting, target):
    matchup = bout(loads(f"{MIXED}target = '{target}'\n{setting}"), "1 ogre + 3 rat + 1 giant", "2 giant + 3 elf")
    merged, n = Merged(matchup.plan), 10_000
    assert merged.is_small and suits_volleys(matchup.packed)
    tallies, winners = [matchup.empty_tally() for _ in range(3)], np.zeros((3, n), np.int8)
    for player, tally, won in zip(
        (matchup.packed, PackedVolleys(matchup.packed), merged), tallies, winners, strict=True
    ):
        player.play(5, 40, won, tally)
    by_figure, by_volley, by_merging = tallies
    assert by_volley == by_figure and (winners[0] == winners[1]).all()  # draw for draw
    for name in ("results", "rounds", "survivors", "margins", "comebacks", "lead_changes"):
        ours, theirs = getattr(by_merging, name), getattr(by_figure, name)
        assert (abs(ours - theirs) <= 4.5 * np.sqrt(ours + theirs)).all(), name
    variance = sum(tally.squares - tally.squads**2 / n for tally in (by_merging, by_figure))
    assert (abs(by_merging.squads - by_figure.squads) <= 4.5 * np.sqrt(variance)).all()


@pytest.mark.parametrize("setting", ["order = 'cards'", "order = 'simultaneous'"])
def test_a_merged_bout_is_replayed_attack_by_attack_as_it_was_counted(setting):
    matchup = bout(loads(MIXED + setting), "1 ogre + 3 rat", "1 giant + 2 elf")
    assert isinstance(matchup.player, Merged)
    for number in range(25):
        counted, record = matchup.play(1, number, np.zeros(1, np.int8)).squads.sum(axis=0), matchup.record(1, number)
        attacks = [event for event in record.events if event.kind == "attack"]
        rolled = sum(int(damage) for event in attacks for damage in re.findall(r": (\d+) damage", event.text))
        assert (len(attacks), rolled) == (counted[ATTACKS], counted[DEALT] + counted[WASTED])
        lost_in = {event.actor: event.round for event in record.events if event.kind == "lost"}
        assert len(lost_in) == counted[DEAD]
        assert all(
            lost_in.get(who, event.round) >= event.round for event in attacks for who in (event.actor, event.target)
        )


def test_changing_a_stat_compiles_nothing():
    matchup = bout(load("teddies"), "3 naught", "8 commando")
    for variant in (matchup, matchup.changed("naught.armour", 5), matchup.changed("b.commando.count", 12)):
        variant.play(0, 0, np.zeros(1, np.int8))
    assert len(merged_kernel().signatures) == 1
