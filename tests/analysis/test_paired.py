"""Differences on the same luck, and many of them at once."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from stand_ins import SeatDecides

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.differences import Difference, paired, real_among, unpaired
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.playing.shifts import shifts


def test_one_game_a_sample_is_mcnemars_test_and_bonett_and_prices_interval():
    change, p = paired(np.array([[50, 20], [8, 22]]))
    assert p == pytest.approx(stats.chi2.sf((abs(20 - 8) - 1) ** 2 / 28, 1))
    gained, lost = 21 / 102, 9 / 102
    reach = 1.959964 * ((gained + lost - (gained - lost) ** 2) / 102) ** 0.5
    assert change == pytest.approx((0.12, gained - lost - reach, gained - lost + reach))


def test_two_seatings_that_always_agree_are_worth_one_game():
    doubled = paired(np.array([[50, 0, 20], [0, 0, 0], [8, 0, 22]]))
    assert doubled == paired(np.array([[50, 20], [8, 22]]))


def test_seeing_no_change_is_not_certainty():
    change, p = paired(np.diag([400, 600]))
    assert (change.value, p) == (0, 1)
    assert change.high == -change.low == pytest.approx(3 / 1000, rel=0.1)


@pytest.mark.parametrize(("gains", "losses"), [(0.3, 0.3), (0.02, 0.02), (0.05, 0), (0.2, 0.1), (0.9, 0.02)])
def test_the_interval_covers_and_the_test_keeps_its_level(gains, losses):
    n, covered, alarms = 60, 0.0, 0.0
    counts = [(up, down, n - up - down) for up in range(n + 1) for down in range(n + 1 - up)]
    chances = stats.multinomial.pmf(counts, n, [gains, losses, 1 - gains - losses])
    for (up, down, same), chance in zip(counts, chances, strict=True):
        change, p = paired(np.array([[same, up], [down, 0]]))
        covered += chance * (change.low <= gains - losses <= change.high)
        alarms += chance * (p <= 0.05)
    assert covered >= 0.93
    assert alarms <= 0.05 or gains != losses


@given(st.lists(st.integers(0, 50), min_size=9, max_size=9).filter(any))
def test_swapping_the_versions_negates_the_difference(counts):
    joint = np.reshape(counts, (3, 3))
    (value, low, high), p = paired(joint)
    assert -1 <= low <= value <= high <= 1
    assert paired(joint.T).change == pytest.approx((-value, -high, -low))
    assert paired(joint.T).p == pytest.approx(p)


def test_holms_method_steps_down_and_leaves_exact_differences_out_of_the_count():
    tested = [Difference(Estimate(0.1, 0.01, 0.2), p) for p in (0.04, 0.012, 0.016, 0.03)]
    exact = [unpaired(Estimate.exactly(0.5), Estimate.exactly(after)) for after in (0.5 + 1e-13, 0.6)]
    assert real_among([*tested, *exact]) == [False, True, True, False, False, True]  # 0.012 * 4, 0.016 * 3, 0.03 * 2


def test_unpaired_margins_add_as_squares():
    assert unpaired(Estimate(1, 0.7, 1.3), Estimate(2, 1.6, 2.4)).change == pytest.approx((1, 0.5, 1.5))


def test_a_difference_is_low_when_the_new_figure_is_low_and_the_old_one_high():
    """Down it reaches 3 and 4 together, and up 12 and 5."""
    assert unpaired(Estimate(10, 5, 14), Estimate(20, 17, 32)).change == pytest.approx((10, 10 - 5, 10 + 13))


def test_variants_are_paired_over_whole_samples():
    base = SeatDecides(0.6, 0.5)
    variants = [base.changed("skill", 0.5 + step / 100) for step in range(12)]
    found = shifts(base, variants, Sampling(n=8000))
    assert found[0].is_nothing
    for step, shift in enumerate(found):
        change = shift.of().change
        assert abs(change.value - 0.4 * step / 100) <= 2 * change.margin < shift.after.win().margin * 2
