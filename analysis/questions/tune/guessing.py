"""Guessing which candidates are worth trying, on scales along which the effects of steps roughly add up."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.matchups.targets import Band
from fairfight.analysis.playing.played import Played

Scores = NDArray[np.float64]
"""One for each band of each target: the log odds of a share, or the log of a length."""

CENTRING = 0.1
"""How much being in the middle of a band counts, beside being in it."""
_LEAST = {"win": 1e-12, "draws": 1e-3}


def score(band: Band, played: Played) -> float:
    """Where a side never won or never lost, the winner's strength still tells which way is closer."""
    share = played.figure(band.measure).value
    if band.measure != "win" or share not in (0, 1):
        return _scaled(band, share)
    margins = played.tally.margins[:1] if share else played.tally.margins[1:]
    strength = float((margins @ np.arange(11)).sum() / max(margins.sum(), 1e-12))
    edge = _scaled(band, 0.5 / (played.n + 1) if played.n else 0) - strength / 2
    return -edge if share else edge


def _scaled(band: Band, value: float) -> float:
    if band.measure == "rounds":
        return math.log(max(value, 0.1))
    share = min(max(value, _LEAST[band.measure]), 1 - _LEAST[band.measure])
    return math.log(share / (1 - share))


class Bullseye:
    def __init__(self, bands: Sequence[Band]) -> None:
        self.low = np.array([_scaled(band, band.low) if band.low else -np.inf for band in bands])
        self.high = np.array([np.inf if band.high is None else _scaled(band, band.high) for band in bands])
        self._closed = np.isfinite(self.low) & np.isfinite(self.high)
        self._middle = (self.low[self._closed] + self.high[self._closed]) / 2

    def distance(self, scores: Scores) -> float:
        outside = np.abs(scores - np.clip(scores, self.low, self.high)).sum()
        return round(float(outside + CENTRING * np.abs(scores[self._closed] - self._middle).sum()), 9)
