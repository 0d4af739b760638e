"""Intervals for shares and means. docs/statistics.md gives the methods."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist, fmean

from fairfight.analysis.answer import Estimate

LEVEL = 0.95
FEW = 20
"""With fewer wins or losses than this, Wilson's interval covers too seldom."""
IMAGINED = 2
"""Samples imagined at each extreme when a spread is estimated, so that seeing no spread does not pass for certainty."""


def normal_quantile(level: float = LEVEL) -> float:
    """How many standard errors a two-sided interval reaches."""
    return NormalDist().inv_cdf((1 + level) / 2)


def level_among(intervals: int) -> float:
    """The level at which so many intervals all hold together at `LEVEL`, by Bonferroni's bound."""
    return 1 - (1 - LEVEL) / max(1, intervals)


def share(count: float, n: float, level: float = LEVEL) -> Estimate:
    """The chance of what happened `count` times in `n` independent tries. Neither need be whole."""
    if count > n / 2:
        _, low, high = share(max(n - count, 0), n, level)
        return Estimate(count / n, min(1 - high, count / n), max(1 - low, count / n))
    low, high = _clopper_pearson(count, n, level) if count < FEW else _wilson(count, n, level)
    return Estimate(count / n, low, high)


def _wilson(count: float, n: float, level: float) -> tuple[float, float]:
    z = normal_quantile(level)
    middle, reach = count + z**2 / 2, z * math.sqrt(count * (n - count) / n + z**2 / 4)
    return (middle - reach) / (n + z**2), (middle + reach) / (n + z**2)


def _clopper_pearson(count: float, n: float, level: float) -> tuple[float, float]:
    """Between whole counts, the ends are interpolated. Importing scipy for this would outlast a bout."""
    whole, part, tail = int(count), count % 1, (1 - level) / 2
    low = (1 - part) * _rate_at(whole - 1, n, 1 - tail) + (part and part * _rate_at(whole, n, 1 - tail))
    high = (1 - part) * _rate_at(whole, n, tail) + (part and part * _rate_at(whole + 1, n, tail))
    return low, high


@lru_cache(maxsize=4096)
def _rate_at(most: int, n: float, chance: float) -> float:
    """The rate at which `n` tries give at most `most` successes with this chance."""
    if not 0 <= most < n:
        return float(most >= 0)
    low, high = 0.0, min(1.0, 10 * FEW / n)
    for _ in range(48):
        rate = (low + high) / 2
        term = total = math.exp(n * math.log1p(-rate))
        for count in range(most):
            term *= (n - count) / (count + 1) * rate / (1 - rate)
            total += term
        low, high = (rate, high) if total > chance else (low, rate)
    return (low + high) / 2


def worth(total: float, squares: float, n: float) -> float:
    """How many all-or-nothing tries one sample is worth, where each of `n` samples scores from 0 to 1."""
    rate = total / n
    imagined = IMAGINED * (rate**2 + (1 - rate) ** 2)
    return max(1.0, (total * (1 - rate) + imagined) / (max(squares - total * rate, 0) + imagined))


def score_sums(samples: Sequence[int]) -> tuple[float, float, float]:
    """The total, sum of squares and number of scores, where `samples[k]` samples won `k` of their games."""
    scores = [(won / (len(samples) - 1), int(count)) for won, count in enumerate(samples)]
    return sum(s * count for s, count in scores), sum(s * s * count for s, count in scores), int(sum(samples))


def mean_score(total: float, squares: float, n: float, level: float = LEVEL) -> Estimate:
    """The mean of `n` independent scores from 0 to 1, such as the share of a seat-swapped pair that a side won."""
    tries = worth(total, squares, n)
    _, low, high = share(total * tries, n * tries, level)
    return Estimate(total / n, min(low, total / n), max(high, total / n))


def mean(total: float, squares: float, n: float, bounds: tuple[float, float] = (0, math.inf)) -> Estimate:
    """The mean of `n` independent whole numbers, by Student's t. One more is imagined to have differed by 1."""
    value, freedom = total / n, max(n - 1, 0.5)
    reach = _students_t(freedom) * math.sqrt((max(squares - total * value, 0) + 1) / freedom / n)
    return Estimate(value, min(value, max(bounds[0], value - reach)), max(value, min(bounds[1], value + reach)))


def _students_t(freedom: float) -> float:
    """By the Cornish-Fisher series, which is within 1% from 2 degrees of freedom up, and needs no scipy."""
    z = normal_quantile()
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def averaged(estimates: Sequence[Estimate], weights: Sequence[float] | None = None) -> Estimate:
    """Of figures that share their luck. The ends of their intervals are averaged too, which errs wide."""
    return Estimate(*(fmean(parts, weights) for parts in zip(*estimates, strict=True)))
