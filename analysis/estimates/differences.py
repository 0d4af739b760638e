"""Differences between two variants, and which of many differences are real."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fairfight.analysis.answer import ROUNDING, Estimate
from fairfight.analysis.estimates import intervals
from fairfight.sim.tally import Counts

FALSE_ALARMS = 0.05
"""The chance that luck alone passes for a real difference anywhere in one answer."""


class Difference(NamedTuple):
    change: Estimate
    p: float
    """The chance of a change this large by luck alone."""


def paired(joint: Counts) -> Difference:
    """The change in the first side's win rate, from one variant's `Run.joint`. The sample is the unit.

    One sample is imagined at each extreme, so that seeing no change does not pass for certainty. With one game to a
    sample, this is Bonett and Price's interval and McNemar's test with a continuity correction.
    """
    before, after = np.indices(joint.shape)
    gains, n = (after - before) / (len(joint) - 1), int(joint.sum())
    total, moved, squares = (float((joint * each).sum()) for each in (gains, abs(gains), gains**2))
    value, middle = total / n, total / (n + 2)
    reach = intervals.normal_quantile() * math.sqrt(((squares + 2) / (n + 2) - middle**2) / (n + 2))
    change = Estimate(value, max(-1.0, min(value, middle - reach)), min(1.0, max(value, middle + reach)))
    return Difference(change, _p((abs(total) - squares / moved) / math.sqrt(squares)) if moved else 1.0)


def unpaired(before: Estimate, after: Estimate) -> Difference:
    """From two intervals alone, by Newcombe's method. It errs wide for figures that were found on the same luck."""
    value = after.value - before.value
    down = math.hypot(after.value - after.low, before.high - before.value)
    up = math.hypot(after.high - after.value, before.value - before.low)
    if not down and not up:
        real = abs(value) > ROUNDING
        return Difference(Estimate.exactly(value if real else 0), float(not real))
    reach = max(down if value > 0 else up, ROUNDING)
    return Difference(Estimate(value, value - down, value + up), _p(intervals.normal_quantile() * abs(value) / reach))


def _p(errors: float) -> float:
    return math.erfc(max(errors, 0) / math.sqrt(2))


def holm(chances: Sequence[float]) -> list[float]:
    """Each p-value, corrected for being one of these."""
    corrected, highest = [1.0] * len(chances), 0.0
    for rank, place in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[place] = highest = min(1.0, max(highest, chances[place] * (len(chances) - rank)))
    return corrected


def real_among(differences: Sequence[Difference]) -> list[bool]:
    """Which are more than luck. An exact difference is no test, and is not counted as one."""
    corrected = iter(holm([p for change, p in differences if change.margin]))
    return [
        next(corrected) <= FALSE_ALARMS and not change.low <= 0 <= change.high if change.margin else p == 0
        for change, p in differences
    ]
