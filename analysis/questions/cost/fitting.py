"""Fair costs: those at which armies of equal points are most nearly even.

The first army's log odds of being the winner are `slope * log(its points / the other's points) + seat`. With several
missions, each has its own seat term, and a term for how much better each unit does there than on average. Those
cancel out over the missions, and take up most of what would otherwise be noise.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import LEVEL
from fairfight.analysis.lists.arena import Counts
from fairfight.analysis.lists.armies import Costs, Pair, contents

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Numbers = NDArray[np.float64]

PRIOR_SPREAD = 5.0
"""Of a logarithm. It does nothing but keep the cost of a useless or unbeatable unit finite."""
HELD_WITHIN = 0.01
LEAST_POINTS = 1e-6
BLOCK = 1000
"""Pairs whose leverage is worked out at once."""


@dataclass
class Evidence:
    """Pairs of armies, with the mission that each played and how it went."""

    pairs: list[Pair] = field(default_factory=list)
    missions: list[int] = field(default_factory=list)
    counts: Counts = field(default_factory=lambda: np.zeros((0, 3), np.int64))

    def __add__(self, other: Evidence) -> Evidence:
        counts = np.concatenate([self.counts, other.counts])
        return Evidence(self.pairs + other.pairs, self.missions + other.missions, counts)

    def contents(self, items: int) -> tuple[csr_array, csr_array]:
        """[pair; item], for the first armies and for the second."""
        first, second = (as_matrix([contents(pair[seat]) for pair in self.pairs], items) for seat in (0, 1))
        return first, second


def as_matrix(rows: Sequence[Mapping[int, float]], columns: int) -> csr_array:
    from scipy.sparse import csr_array

    cells = np.array([(at, *cell) for at, row in enumerate(rows) for cell in row.items()], float).reshape(-1, 3)
    return csr_array((cells[:, 2], (cells[:, 0].astype(int), cells[:, 1].astype(int))), (len(rows), columns))


@dataclass(frozen=True)
class Fit:
    logs: Numbers
    """Of each unit's cost, on no scale in particular; then what each extra adds, on that scale and not as a logarithm,
    since it may be nothing or less; then the slope's logarithm; and last, the seats and missions' terms."""
    spread: Numbers
    """Their covariance. Pairs of armies are the sample, so it covers what the model misses as well as the dice."""
    pairs: int
    extras: int = 0
    terms: int = 1

    @classmethod
    def guessed(cls, costs: Costs, units: int, missions: int) -> Fit:
        """Before any games, from costs of which those of units come first."""
        logs, terms = np.log(costs[:units]), missions + missions * units * (missions > 1)
        guess = np.array([*(logs - logs.mean()), *costs[units:] / np.exp(logs.mean()), np.log(3), *np.zeros(terms)])
        return cls(guess, np.zeros((len(guess), len(guess))), 0, len(costs) - units, terms)

    @property
    def units(self) -> int:
        return len(self.logs) - self.extras - self.terms - 1

    @property
    def slope(self) -> float:
        return float(np.exp(self.logs[-self.terms - 1]))

    @property
    def worths(self) -> Costs:
        """Of every item, on no scale in particular."""
        return np.concatenate([np.exp(self.logs[: self.units]), self.logs[self.units :][: self.extras]])

    @property
    def paces(self) -> Numbers:
        """How fast each of those moves with its own figure in `logs`."""
        return np.concatenate([np.exp(self.logs[: self.units]), np.ones(self.extras)])

    def with_extras(self, more: int) -> Fit:
        """To start another fit from."""
        logs = np.insert(self.logs, self.units + self.extras, np.zeros(more))
        return replace(self, logs=logs, extras=self.extras + more)

    def estimates(self, anchor: Numbers, scale: float, level: float = LEVEL) -> list[Estimate]:
        """Of every item, scaled so that the units weighted by `anchor` have a geometric mean of `scale`."""
        from scipy.special import stdtrit

        units, items = self.units, self.units + self.extras
        follows = np.concatenate([np.ones(units), self.logs[units:items]])
        contrast = np.eye(items) - np.outer(follows, np.pad(anchor, (0, self.extras)))
        errors = np.sqrt(np.maximum(0, ((contrast @ self.spread[:items, :items]) * contrast).sum(axis=1)))
        reach = errors * stdtrit(max(1, self.pairs - len(self.logs)), (1 + level) / 2)
        factor = scale / np.exp(anchor @ self.logs[:units])
        costs, times = factor * self.worths, np.exp(np.minimum(10, reach[:units]))
        lows = [*costs[:units] / times, *(costs - factor * reach)[units:]]
        highs = [*costs[:units] * times, *(costs + factor * reach)[units:]]
        return [Estimate(*map(float, parts)) for parts in zip(costs, lows, highs, strict=True)]

    @property
    def seat_matters(self) -> bool:
        return bool(abs(self.logs[-1]) > 0.1 + 2 * np.sqrt(self.spread[-1, -1]))


class Model:
    """It is fitted by quasi-likelihood. A pair weighs as much as the share of its games that were decided."""

    def __init__(
        self,
        evidence: Evidence,
        start: Fit,
        held: Sequence[tuple[Numbers, float]] = (),
        armies: tuple[csr_array, csr_array] | None = None,
    ) -> None:
        """Each of `held` is a weighted sum of the units' logarithms that no game can show, with the value to keep it
        at. `armies` are the evidence's contents, where those have more columns than there are items."""
        self.start = start
        self.first, self.second = armies or evidence.contents(start.units + start.extras)
        self._terms = self._of_missions(np.array(evidence.missions, int))
        self._won, self._lost = (evidence.counts[:, :2] / evidence.counts.sum(axis=1, keepdims=True)).T
        self._firmness, self._centre = np.eye(len(start.logs)) / PRIOR_SPREAD**2, np.zeros(len(start.logs))
        for weights, value in held:
            along = np.pad(weights, (0, len(start.logs) - len(weights)))
            self._firmness += np.outer(along, along) / HELD_WITHIN**2
            self._centre += along * value / HELD_WITHIN**2

    def _of_missions(self, played: NDArray[np.int64]) -> csr_array:
        """[pair; term]"""
        from scipy.sparse import csr_array, hstack

        units = self.start.units
        missions = max(1, self.start.terms // (1 + units))
        first, second, seats = self.first[:, :units], self.second[:, :units], np.eye(missions)[played]
        apart = (first - second) * (2 / (first + second).sum(axis=1))[:, None]
        quirks = [apart * (seat - 1 / missions)[:, None] for seat in seats.T if missions > 1]
        return csr_array(hstack([csr_array(seats), *quirks]))

    def _points(self, fit: Fit) -> tuple[Numbers, Numbers]:
        worths = fit.worths
        return np.maximum(self.first @ worths, LEAST_POINTS), np.maximum(self.second @ worths, LEAST_POINTS)

    def _edge(self, fit: Fit) -> Numbers:
        ours, theirs = self._points(fit)
        edge: Numbers = fit.slope * np.log(ours / theirs)
        return edge

    def _odds(self, fit: Fit) -> Numbers:
        odds: Numbers = self._edge(fit) + self._terms @ fit.logs[-fit.terms :]
        return odds

    def gains(self, fit: Fit, first: csr_array, second: csr_array) -> csr_array:
        """How the log odds move with the worth of each column."""
        ours, theirs = (fit.slope / points[:, None] for points in self._points(fit))
        gains: csr_array = (first * ours - second * theirs).tocsr()
        return gains

    def moves(self, fit: Fit) -> csr_array:
        """How they move with each of the fit's `logs`."""
        from scipy.sparse import csr_array, hstack

        items = self.gains(fit, self.first, self.second) * fit.paces
        return csr_array(hstack([items, csr_array(self._edge(fit)[:, None]), self._terms]))

    def surprises(self, fit: Fit) -> tuple[Numbers, Numbers]:
        """How much more the first army won than the fit says; and each pair's weight."""
        from scipy.special import expit

        chance, decided = expit(self._odds(fit)), self._won + self._lost
        return self._won - decided * chance, decided * chance * (1 - chance)

    def inverse(self, fit: Fit) -> Numbers:
        moves, weights = self.moves(fit), self.surprises(fit)[1]
        inverse: Numbers = np.linalg.inv((moves.T @ (moves * weights[:, None])).toarray() + self._firmness)
        return inverse

    def _misfit(self, logs: Numbers) -> tuple[float, Numbers]:
        from scipy.special import log_expit

        odds, pull = self._odds(fit := replace(self.start, logs=logs)), self._firmness @ logs - self._centre
        loss = -self._won @ log_expit(odds) - self._lost @ log_expit(-odds) + logs @ (pull - self._centre) / 2
        (ours, theirs), surprises = self._points(fit), self.surprises(fit)[0]
        items = (surprises / ours) @ self.first - (surprises / theirs) @ self.second
        gains = fit.slope * fit.paces * items, [surprises @ self._edge(fit)], surprises @ self._terms
        return float(loss), pull - np.concatenate(gains)

    def fitted(self) -> Fit:
        """With a jackknife's covariance."""
        from scipy.optimize import minimize

        start = self.start
        bounds = [(-12.0, 12.0)] * (start.units + start.extras) + [(-1.0, 5.0), *[(-10.0, 10.0)] * start.terms]
        logs = minimize(self._misfit, start.logs, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-13}).x
        fit = replace(start, logs=logs, pairs=len(self._won))
        moves, inverse, (surprises, weights) = self.moves(fit), self.inverse(fit), self.surprises(fit)
        blocks = (moves[at : at + BLOCK] for at in range(0, fit.pairs, BLOCK))
        leverage = weights * np.concatenate([(block * (block @ inverse)).sum(axis=1) for block in blocks])
        influence = moves * (surprises / (1 - leverage))[:, None]
        unknown = np.eye(len(logs)) / PRIOR_SPREAD**2  # what only the prior holds in place
        return replace(fit, spread=inverse @ ((influence.T @ influence).toarray() + unknown) @ inverse)
