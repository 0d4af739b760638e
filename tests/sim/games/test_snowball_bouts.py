"""Woking Snowball Fight: the odds that follow from its rules by arithmetic, and the exact values of its bouts."""

import pytest
from judges import assert_known, matchup, mean_of_step, shipped

SNOWBALL = shipped("snowball")


@pytest.mark.parametrize(
    ("thrower", "in_the_open", "in_cover"),
    [
        ("kid", [1 / 4, 0, 0], [0, 0, 0]),
        ("regular", [1 / 2, 1 / 3, 1 / 6], [1 / 3, 1 / 6, 0]),
        ("regular[marksman]", [2 / 3, 1 / 2, 1 / 3], [1 / 2, 1 / 3, 1 / 6]),
        ("expert", [5 / 8, 1 / 2, 3 / 8], [1 / 2, 3 / 8, 1 / 4]),
    ],
)
def test_chance_to_hit(thrower, in_the_open, in_cover):
    for target, chances in (("kid", in_the_open), ("kid[cover]", in_cover)):
        found = [mean_of_step(SNOWBALL, thrower, target, "deals", sticks) for sticks in (1, 2, 3)]
        assert found == pytest.approx(chances)


def test_a_six_can_always_hit():
    assert mean_of_step(SNOWBALL, "regular", "kid[cover]", "deals", 3, six_always_hits=True) == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("other", "sticks", "wins"),
    [
        ("kid", 1, 20975 / 24334),
        ("kid", 2, 1),
        ("kid", 3, 1),
        ("regular", 1, 0.620164),
        ("regular", 2, 0.6875),
        ("regular", 3, 0.807389),
    ],
)
def test_exact_bouts_of_an_expert(other, sticks, wins):
    assert_known(matchup(SNOWBALL, "1 expert", f"1 {other}", sticks), first=wins)


def test_the_first_throw_is_worth_having():
    assert_known(matchup(SNOWBALL, "1 expert", "1 kid", **{"bout.first": "listed"}), first=0.904085)
    assert_known(matchup(SNOWBALL, "1 kid", "1 expert", **{"bout.first": "listed"}), second=0.819841)


def test_simultaneous_throws_can_put_both_out():
    assert_known(matchup(SNOWBALL, "1 expert", "1 kid", turn_order="simultaneous"), first=0.819841, both_out=0.084244)


@pytest.mark.parametrize(("unit", "sticks"), [("kid", 2), ("expert", 4)])
def test_out_of_range_is_a_draw(unit, sticks):
    assert_known(matchup(SNOWBALL, f"1 {unit}", f"1 {unit}", sticks), stalemate=1)


@pytest.mark.parametrize(("thrower", "fingers", "hits"), [("kid", "once", 3 / 4), ("regular", "cumulative", 3)])
def test_frozen_fingers_end_a_throwers_hits(thrower, fingers, hits):
    # A kid has three throws at 1/4. A regular has three each at 1/2, 1/3 and 1/6.
    fight = matchup(SNOWBALL, f"1 {thrower}", "1 kid[attacks=0, health=10]", frozen_fingers=fingers)
    assert_known(fight, dealt=[hits], stalemate=1)


@pytest.mark.parametrize(("dice", "turns", "longest"), [("d8", 3.245018, 8), ("2d6", 5.628487, 12)])
def test_home_time(dice, turns, longest):
    fight = matchup(SNOWBALL, "1 kid[health=13]", "1 kid[health=13]", home_time=dice)
    assert_known(fight, rounds=turns, time_called=1)
    assert fight.exact().rounds.nonzero()[0].max() == longest
