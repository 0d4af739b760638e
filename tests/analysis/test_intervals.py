"""Intervals against scipy, and their coverage worked out from the binomial and multinomial."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from fairfight.analysis.estimates import intervals
from fairfight.analysis.playing.sampling import pilot_samples, samples_after, samples_needed


def ends(n):
    return np.array([intervals.share(count, n)[1:] for count in range(n + 1)]).T


def coverage(n, rates):
    low, high = ends(n)
    first, last = np.searchsorted(high, rates, "left"), np.searchsorted(low, rates, "right") - 1
    return stats.binom.cdf(last, n, rates) - stats.binom.cdf(first - 1, n, rates)


@pytest.mark.parametrize(("count", "n"), [(0, 1), (1, 1), (0, 15_000), (3, 10), (19, 200), (195, 200), (7, 10**12)])
def test_few_wins_or_losses_get_clopper_pearson(count, n):
    low = stats.beta.ppf(0.025, count, n - count + 1) if count else 0
    high = stats.beta.ppf(0.975, count + 1, n - count) if count < n else 1
    assert intervals.share(count, n) == pytest.approx((count / n, low, high), rel=1e-6, abs=0)


@pytest.mark.parametrize(("count", "n"), [(20, 200), (74, 200), (368_801, 10**6)])
def test_many_get_wilson(count, n):
    assert intervals.share(count, n)[1:] == pytest.approx(
        tuple(stats.binomtest(count, n).proportion_ci(method="wilson"))
    )


@pytest.mark.parametrize("n", [1, 2, 5, 17, 39, 40, 41, 42, 45, 50, 57, 64, 80, 100, 200, 1000, 15_000])
def test_intervals_cover_93_percent_at_every_rate(n):
    """Coverage is at its lowest just outside the end of an interval, so those rates stand for all."""
    edges = ends(n).ravel()
    rates = np.clip(np.concatenate([edges - 1e-11, edges + 1e-11]), 0, 1)
    assert coverage(n, rates).min() >= 0.93


@pytest.mark.parametrize("precision", [0.1, 0.03])
def test_a_precision_is_met_and_still_covers_93_percent(precision):
    """Over every result of the pilot. A run that falls short and is played again is counted as a miss."""
    pilot, rates = pilot_samples(precision), np.linspace(0.0005, 0.9995, 1000)
    sizes = np.array([samples_after([[pilot - k, k], [k, pilot - k]], precision) for k in range(pilot + 1)])
    covered = np.zeros_like(rates)
    for n in np.unique(sizes).tolist():
        chosen = stats.binom.pmf(np.flatnonzero(sizes == n)[:, None], pilot, rates).sum(axis=0)
        wide = [count for count in range(n + 1) if intervals.share(count, n).margin > precision]
        short = stats.binom.pmf(np.array(wide)[:, None], n, rates).sum(axis=0)
        covered += chosen * (coverage(n, rates) - short)
    assert covered.min() >= 0.93


@pytest.mark.parametrize("precision", [0.4, 0.2, 0.1, 0.05, 0.01])
def test_the_largest_size_meets_the_precision_whatever_happens(precision):
    n = samples_needed(precision)
    assert max(intervals.share(count, n).margin for count in range(n + 1)) <= precision


@pytest.mark.parametrize("n", [10, 40, 120])
def test_seat_swapped_pairs_cover_93_percent_however_their_games_are_linked(n):
    """Pitfall 15. A pair is won twice, once or never, with any chances."""
    seen = np.array([(n - once - twice, once, twice) for once in range(n + 1) for twice in range(n + 1 - once)])
    _, low, high = np.array([intervals.mean_score(*intervals.score_sums(each)) for each in seen.tolist()]).T
    for once in (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 1):
        for twice in (1 - once) * np.array([0, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5]):
            chances = stats.multinomial.pmf(seen, n, [1 - once - twice, once, twice])
            rate = once / 2 + twice
            assert chances[(low <= rate) & (rate <= high)].sum() >= 0.93, (once, twice)


def test_pairs_that_always_agree_count_as_one_game_and_pairs_that_split_as_more_than_two():
    assert intervals.mean_score(*intervals.score_sums([600, 0, 400])) == pytest.approx(intervals.share(400, 1000))
    assert intervals.mean_score(*intervals.score_sums([50, 900, 50])).margin < intervals.share(1000, 2000).margin / 2


def test_a_mean_has_students_interval():
    values = np.random.default_rng(0).integers(0, 20, 30)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert intervals.mean(values.sum(), (values**2).sum(), 30)[1:] == pytest.approx(tuple(expected), abs=0.005)


def test_a_few_equal_numbers_are_not_certainty():
    assert intervals.mean(3 * 5, 3 * 25, 3).margin > 1


@given(st.lists(st.integers(0, 10**9), min_size=2, max_size=7).filter(any))
def test_an_interval_holds_its_estimate_and_stays_a_share(samples):
    value, low, high = intervals.mean_score(*intervals.score_sums(samples))
    assert 0 <= low <= value <= high <= 1
    assert low < high
