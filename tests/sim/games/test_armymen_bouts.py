"""Little Plastic Army Men: the odds that follow from its rules by arithmetic, and the exact values of its bouts."""

import pytest
from judges import assert_known, matchup, mean_of_step, shipped, solved, step_chances

ARMYMEN = shipped("armymen")
HITS_AND_TIES = {
    0: (21162, 4332),
    1: (16941, 4221),
    2: (13035, 3906),
    3: (9604, 3431),
    4: (6748, 2856),
    5: (4501, 2247),
    6: (2835, 1666),
    8: (918, 756),
    10: (210, 252),
    12: (28, 56),
    14: (1, 6),
}
"""By penalty, out of the 46,656 ways that six dice can fall."""


@pytest.mark.parametrize("penalty", HITS_AND_TIES)
def test_hits_and_ties(penalty):
    margins = step_chances(ARMYMEN, "rifle", "rifle", "margin", 4 + penalty)
    hits = sum(chance for margin, chance in margins.items() if margin > 0)
    assert (hits * 6**6, margins[0] * 6**6) == pytest.approx(HITS_AND_TIES[penalty])


@pytest.mark.parametrize(("target", "inches", "penalty"), [("rifle", 6.2, 3), ("rifle[crouching]", 4, 1)])
def test_range_rounds_up_and_crouching_adds_an_inch(target, inches, penalty):
    damage = mean_of_step(ARMYMEN, "rifle", target, "deals", inches)
    assert damage == pytest.approx(2 * HITS_AND_TIES[penalty][0] / 6**6)


def shots_fired(unit, target, inches):
    return solved(matchup(ARMYMEN, f"1 {unit}", f"1 {target}", inches, **{"bout.rounds": 1})).means["attacks 0"]


@pytest.mark.parametrize(
    ("unit", "longest"),
    [("rifle", 18), ("pistol", 18), ("officer", 19), ("explosive", 8), ("tank", 12), ("sniper", 32), ("medic", 4)],
)
def test_nobody_fires_beyond_the_longest_range_with_a_chance(unit, longest):
    assert shots_fired(unit, "rifle[attacks=0]", longest) == pytest.approx(1)
    assert shots_fired(unit, "rifle[attacks=0]", longest + 1) == 0


def test_a_medic_cannot_fire_at_a_crouching_soldier_4_inches_away():
    assert shots_fired("medic", "rifle[crouching]", 4) == 0


@pytest.mark.parametrize(
    ("other", "inches", "wins"),
    [
        ("sniper", 4, 0.598819),
        ("sniper", 8, 0.401973),
        ("sniper", 12, 0.108527),
        ("pistol", 4, 0.499650),
        ("pistol", 8, 0.546421),
        ("explosive", 4, 0.338885),
        ("explosive", 8, 0.996576),
        ("officer", 4, 0.110874),
    ],
)
def test_exact_bouts_of_a_rifle(other, inches, wins):
    assert_known(matchup(ARMYMEN, "1 rifle", f"1 {other}", inches), first=wins)


def test_crouching_helps():
    assert_known(matchup(ARMYMEN, "1 rifle[crouching]", "1 rifle", 6), first=0.650422)


def test_rifles_at_14_inches_mostly_run_out_of_time():
    assert_known(matchup(ARMYMEN, "1 rifle", "1 rifle", 14), bouts=10_000, round_limit=0.877423)
