"""Fair costs: those at which armies of equal points are most nearly even.

The first army's log odds of being the winner are `slope * log(its points / the other's points) + seat`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import LEVEL
from fairfight.analysis.questions.cost.arena import Arena, Costs, Pair, head_counts, spent
from fairfight.sim.errors import InputError, Place

Numbers = NDArray[np.float64]

WAVES = ((3, 16, 0.8), (3, 16, 0.35), (3, 16, 0.2), (20, 120, 0.15))
"""Pairs of armies for each unit, the fewest pairs in all, and how far their points may differ, as a logarithm.
Each wave is drawn at the costs that the earlier ones gave, and the fit that counts is to the last alone."""
PRIOR_SPREAD = 5.0
"""Of a logarithm. It does nothing but keep the cost of a useless or unbeatable unit finite."""


@dataclass(frozen=True)
class Fit:
    logs: Numbers
    """Of each unit's cost, on no scale in particular, then of the slope; and last, the seat term itself."""
    spread: Numbers
    """Their covariance. Pairs of armies are the sample, so it covers what the model misses as well as the dice."""
    pairs: int

    def costs(self, anchor: Numbers, scale: float) -> Costs:
        """Scaled so that the units weighted by `anchor` have a geometric mean of `scale`."""
        costs: Costs = scale * np.exp(self.logs[:-2] - anchor @ self.logs[:-2])
        return costs

    def estimates(self, anchor: Numbers, scale: float, level: float = LEVEL) -> list[Estimate]:
        from scipy.special import stdtrit

        contrast = np.eye(len(anchor)) - anchor
        errors = np.sqrt(np.maximum(0, np.diag(contrast @ self.spread[:-2, :-2] @ contrast.T)))
        reach = np.exp(np.minimum(10, errors * stdtrit(self.pairs - len(self.logs), (1 + level) / 2)))
        costs = self.costs(anchor, scale)
        return [Estimate(*map(float, parts)) for parts in zip(costs, costs / reach, costs * reach, strict=True)]

    @property
    def seat_matters(self) -> bool:
        return bool(abs(self.logs[-1]) > 0.1 + 2 * np.sqrt(self.spread[-1, -1]))


def fit_costs(arena: Arena, budget_at: Callable[[Costs], float]) -> tuple[Fit, set[Pair]]:
    """With every pair of armies that it saw. `budget_at` gives the size of an army, for costs on any scale."""
    units = len(arena.units)
    fit = Fit(np.array([*np.zeros(units), np.log(3), 0]), np.zeros((units + 2, units + 2)), 0)
    pairs: list[Pair] = []
    counts = np.zeros((0, 3), np.int64)
    for wave, (each, fewest, apart) in enumerate(WAVES):
        costs = np.exp(fit.logs[:-2])
        drawn = [
            _near_pair(arena, costs, budget_at(costs), at % units, apart) for at in range(max(fewest, each * units))
        ]
        pairs, counts = pairs + drawn, np.concatenate([counts, arena.counts(drawn)])
        if not counts[:, :2].any():
            fix = "See why with bout, or try another --range."
            raise InputError("no army ever beat another, so there is nothing to price", fix, Place(arena.game.id))
        start = len(pairs) - len(drawn) if wave == len(WAVES) - 1 else 0
        fit = fitted(pairs[start:], counts[start:], fit.logs)
    return fit, set(pairs)


def _near_pair(arena: Arena, costs: Costs, budget: float, lead: int, apart: float) -> Pair:
    one = arena.random_army(costs, budget * np.exp(arena.random.uniform(-0.2, 0.2)), lead=lead)
    others = [unit for unit in range(len(costs)) if unit != lead] if arena.random.random() < 0.5 else None
    other = arena.random_army(costs, spent(one, costs) * np.exp(arena.random.uniform(-apart, apart) + 0.03), others)
    return (one, other) if arena.random.random() < 0.5 else (other, one)


def fitted(pairs: Sequence[Pair], counts: NDArray[np.int64], start: Numbers) -> Fit:
    """By quasi-likelihood, with a jackknife's covariance. A pair weighs as much as the share of it that was decided."""
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    first, second = (head_counts(armies, len(start) - 2) for armies in zip(*pairs, strict=True))
    won, lost = (counts[:, :2] / counts.sum(axis=1, keepdims=True)).T

    def log_odds(logs: Numbers) -> tuple[Numbers, Numbers]:
        """For each pair, and how they move with each of `logs`."""
        ours, theirs, slope = first * np.exp(logs[:-2]), second * np.exp(logs[:-2]), np.exp(logs[-2])
        edge = slope * np.log(ours.sum(axis=1) / theirs.sum(axis=1))
        shares = ours / ours.sum(axis=1, keepdims=True) - theirs / theirs.sum(axis=1, keepdims=True)
        return edge + logs[-1], np.column_stack([slope * shares, edge, np.ones(len(edge))])

    def misfit(logs: Numbers) -> tuple[float, Numbers]:
        odds, moves = log_odds(logs)
        loss = -won @ log_expit(odds) - lost @ log_expit(-odds) + logs @ logs / (2 * PRIOR_SPREAD**2)
        return float(loss), ((won + lost) * expit(odds) - won) @ moves + logs / PRIOR_SPREAD**2

    bounds = [(-12.0, 12.0)] * (len(start) - 2) + [(-1.0, 5.0), (-10.0, 10.0)]
    logs = minimize(misfit, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-13}).x
    odds, moves = log_odds(logs)
    weights = (won + lost) * expit(odds) * expit(-odds)
    inverse = np.linalg.inv((moves.T * weights) @ moves + np.eye(len(logs)) / PRIOR_SPREAD**2)
    leverage = weights * ((moves @ inverse) * moves).sum(axis=1)
    influence = (moves @ inverse).T * ((won - (won + lost) * expit(odds)) / (1 - leverage))
    unknown = inverse @ inverse / PRIOR_SPREAD**2  # what only the prior holds in place
    return Fit(logs, influence @ influence.T + unknown, len(pairs))
