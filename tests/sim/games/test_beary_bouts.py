"""Beary Simple Wargame: the odds that follow from its rules by arithmetic, and the exact values of its bouts."""

import pytest
from judges import assert_known, matchup, mean_of_step, shipped

BEARY = shipped("beary")


def out_of_36(attacker, target, **rulings):
    return [36 * mean_of_step(BEARY, attacker, target, step, **rulings) for step in ("routs", "scares", "answered")]


@pytest.mark.parametrize(
    ("attacker", "target", "runs_scared_tie"),
    [
        ("horse[scared]", "foot", [0, 6, 4]),
        ("horse", "foot", [1, 9, 5]),
        ("foot", "foot", [3, 12, 6]),
        ("foot", "horse", [6, 15, 5]),
        ("foot", "horse[scared]", [10, 16, 4]),
    ],
)
def test_results_at_each_net_modifier(attacker, target, runs_scared_tie):
    assert out_of_36(attacker, target) == pytest.approx(runs_scared_tie)


def test_an_advantage_can_be_plus_two():
    assert out_of_36("foot", "horse", advantage="plus_two") == pytest.approx([10, 16, 4])


def test_a_matchup_can_count_only_in_attack():
    assert out_of_36("horse", "foot", matchup_applies="attack_only") == pytest.approx([3, 12, 6])


@pytest.mark.parametrize(
    ("first", "second", "at_range_6"),
    [("foot", "horse", 0.887478), ("horse", "cannon", 0.823909), ("cannon", "foot", 0.918105)],
)
def test_exact_bouts(first, second, at_range_6):
    assert_known(matchup(BEARY, f"1 {first}", f"1 {second}", 1), first=0.884)
    assert_known(matchup(BEARY, f"1 {first}", f"1 {second}", 6), first=at_range_6)
