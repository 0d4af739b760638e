"""Tiny Teddies: the odds that follow from its rules by arithmetic, and the exact values of its bouts."""

import pytest
from judges import assert_known, assert_means, matchup, mean_of_step, shipped, solved

from fairfight.sim.errors import TooBigError

TEDDIES = shipped("teddies")
INJURES = {
    "trooper": {"trooper": 4 / 9, "naught": 1 / 12, "commando": 1 / 6, "tower": 5 / 36},
    "naught": {"trooper": 1 / 2, "naught": 3 / 16, "commando": 5 / 24, "donut": 5 / 16},
    "commando": {"trooper": 9 / 16, "naught": 15 / 64, "commando": 5 / 16, "bomb": 21 / 64},
}


@pytest.mark.parametrize("attacker", INJURES)
def test_chance_that_one_attack_injures(attacker):
    found = {target: mean_of_step(TEDDIES, attacker, target, "deals") for target in INJURES[attacker]}
    assert found == pytest.approx(INJURES[attacker])


@pytest.mark.parametrize(
    ("first", "second", "wins"),
    [
        ("3 naught", "8 commando", 0.368801),
        ("3 naught", "6 commando", 0.776112),
        ("3 naught", "12 trooper", 0.987131),
        ("8 commando", "12 trooper", 0.876597),
        ("1 naught", "1 commando", 0.968537),
    ],
)
def test_exact_bouts(first, second, wins):
    assert_known(matchup(TEDDIES, first, second), first=wins)


def test_commandos_act_before_naughts_two_times_in_three():
    certain = "[fight=9, damage=9, health=1]"
    assert_means(solved(matchup(TEDDIES, "1 commando" + certain, "1 naught" + certain)), first=2 / 3)


def test_a_naught_dies_on_its_third_injury():
    fight = matchup(TEDDIES, "1 trooper[fight=9, damage=9]", "1 naught[attacks=0]")
    assert_means(solved(fight), first=1, rounds=3)


def test_a_naught_can_lose_its_legs_to_hits_alone():
    # A trooper hits half the time, and injures one time in 12: two waits of 2 rounds, and one of 12.
    fight = matchup(TEDDIES, "1 trooper", "1 naught[attacks=0]", naught_loses_leg_on="hit")
    assert solved(fight).means["rounds"] == pytest.approx(2 + 2 + 12, abs=1e-4)


def test_ten_times_the_armies_is_solved_and_a_hundred_times_is_refused():
    assert_means(solved(matchup(TEDDIES, "30 naught", "80 commando")), first=0.029154)
    with pytest.raises(TooBigError, match="too many ways"):
        matchup(TEDDIES, "300 naught", "800 commando").exact()
