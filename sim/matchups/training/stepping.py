"""Moving a network's weights along their slopes."""

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.players.expert import cues as c

Numbers = NDArray[np.float32]
SPREAD, NAMED_SPREAD = 0.3, 0.1
"""Of the first weights: for the cues that every game has, and for those of its own things."""


def begin(weights: Numbers, scales: Numbers) -> None:
    """With no output yet, an expert starts out as its mentor. `scales` says how large each cue is."""
    spreads = np.where(np.arange(weights.shape[1]) < len(c.CUES), SPREAD, NAMED_SPREAD)
    weights[:] = np.random.default_rng(0).uniform(-1, 1, weights.shape) * (spreads / scales)[..., None]
    weights[:, c.OUTPUT] = 0


class Stepper:
    """Adam (Kingma and Ba, 2015), with longer steps for smaller cues."""

    MEMORY, LONG_MEMORY = 0.9, 0.995

    def __init__(self, weights: Numbers, scales: Numbers) -> None:
        self._weights, self._lengths = weights, 1 / scales[..., None]
        self._mean, self._square, self._faded = np.zeros_like(weights), np.zeros_like(weights), np.ones(2)

    def step(self, slopes: Numbers, pace: float, first_skill: int) -> None:
        self._faded *= self.MEMORY, self.LONG_MEMORY
        seen, long_seen = (1 - self._faded).tolist()
        self._mean += (1 - self.MEMORY) * (slopes - self._mean)
        self._square += (1 - self.LONG_MEMORY) * (slopes * slopes - self._square)
        noise = np.sqrt(self._square / long_seen)
        noise += 0.03 * noise.mean(axis=(1, 2), keepdims=True) + 1e-9  # or a rare cue would be thrown about
        self._weights[first_skill:] += (pace / seen * self._lengths * self._mean / noise)[first_skill:]
