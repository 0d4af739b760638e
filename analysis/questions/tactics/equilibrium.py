"""Solving a table of leads as a zero-sum game. A lead is the first side's wins less its opponent's."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import LEVEL, level_among, normal_quantile

Numbers = NDArray[np.float64]

RESAMPLES = 200
NO_WORSE = 0.02
"""A lead that is behind another by less than this is as good."""


class Equilibrium(NamedTuple):
    """How often each side plays each tactic, when neither can gain by playing otherwise."""

    first: Numbers
    second: Numbers
    lead: float


def equilibrium(leads: Numbers) -> Equilibrium:
    """The first side picks a row, and makes the most of the lead that it can be sure of."""
    rows, columns = leads.shape
    row, column = leads.min(axis=1).argmax(), leads.max(axis=0).argmin()
    if leads[row].min() == leads[:, column].max():  # neither side needs to mix
        return Equilibrium(np.eye(rows)[row], np.eye(columns)[column], float(leads[row, column]))
    from scipy.optimize import linprog

    solved = linprog(
        [*np.zeros(rows), -1],
        A_ub=np.column_stack([-leads.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[*np.ones(rows), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * rows, (None, None)],
    )
    assert solved.x is not None  # every such game has a solution
    first, second = (np.abs(mix).round(12) for mix in (solved.x[:-1], solved.ineqlin.marginals))
    return Equilibrium(first / first.sum(), second / second.sum(), float(solved.x[-1]))


def convention(leads: Numbers) -> Equilibrium:
    """Among three like teams or more: the tactic for all to play, from which one of them gains least by switching."""
    common = np.eye(len(leads))[(np.where(np.eye(len(leads)), -np.inf, leads).max(axis=0) - leads.diagonal()).argmin()]
    return Equilibrium(common, common, 0.0)


def mixes(
    leads: Numbers, errors: Numbers, seed: int, solve: Callable[[Numbers], Equilibrium] = equilibrium
) -> list[list[Estimate]]:
    """For each side, each tactic's share, with how it varies when the leads are drawn again from their errors."""
    random = np.random.default_rng(seed)
    found, again = solve(leads), [solve(random.normal(leads, errors)) for _ in range(RESAMPLES)]
    shares = []
    for mix, others in ((found.first, [it.first for it in again]), (found.second, [it.second for it in again])):
        low, high = np.quantile(others, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
        ends = zip(mix, np.minimum(low, mix), np.maximum(high, mix), strict=True)
        shares.append([Estimate(*map(float, each)) for each in ends])
    return shares


def dominant(leads: Numbers, errors: Numbers) -> int | None:
    """The row that is as good as every other in every column, and clearly better than each in some column."""
    rows, columns = leads.shape
    reach = normal_quantile(level_among(rows * (rows - 1) // 2 * columns))
    for row in range(rows if rows > 1 else 0):
        gains = np.delete(leads[row] - leads, row, axis=0)
        margins = np.delete(reach * np.hypot(errors[row], errors), row, axis=0)
        if (gains >= -NO_WORSE).all() and (gains > margins).any(axis=1).all():
            return row
    return None
