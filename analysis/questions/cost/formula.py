"""A formula over the stats that comes near the fair costs, for units that are not yet designed.

Its terms are stats, tags, and products of two, added one at a time while each helps. Its error is measured on units
that were left out of the whole of that, the choice of terms included.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations_with_replacement

import numpy as np

from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.estimates import intervals
from fairfight.analysis.lists.armies import Costs
from fairfight.analysis.questions.cost.fitting import Numbers
from fairfight.sim.errors import InputError
from fairfight.sim.formula.syntax import parse, plain_mean
from fairfight.sim.gamefile.game import ANALYSIS_STATS, Game
from fairfight.sim.gamefile.sides import Squad
from fairfight.sim.rules.names import Fighter, Scope
from fairfight.sim.rules.settings import number_stat

FEWEST_UNITS, MOST_TERMS, MOST_STATS, FOLDS = 5, 6, 24, 12
HELPS = 0.8
"""A term must cut the squared error on left-out units to this share."""
MEAN = "mean_"
"""Before the name of a stat that is dice."""


def price_formula(game: Game, units: Sequence[str], fair: Costs) -> dict[str, Table]:
    """Nothing, for too few units."""
    stats = _stats(game, units)
    if len(units) < FEWEST_UNITS or not stats:
        return {}
    products = combinations_with_replacement(stats, 2)
    terms = stats | {f"{one} * {other}": stats[one] * stats[other] for one, other in products}
    names, columns = ["", *terms], np.column_stack([np.ones(len(units)), *terms.values()]) / fair[:, None]
    chosen, weights = _fitted(columns)
    weights = np.array([float(f"{weight:.3g}") for weight in weights])
    left_out, folds = np.zeros(len(units)), np.argsort(np.argsort(fair, kind="stable")) % FOLDS
    for fold in set(folds.tolist()):
        own, theirs = _fitted(columns[folds != fold])
        left_out[folds == fold] = columns[folds == fold][:, own] @ theirs
    parts = (f"{weight:+g}" + f" * {names[at]}" * bool(at) for at, weight in zip(chosen, weights, strict=True))
    text = (
        " ".join(f"{part[0]} {part[1:]}" for part in parts).removeprefix("+ ").replace("- ", "-", int(weights[0] < 0))
    )
    flat = np.array([np.median(np.delete(fair, at)) / cost for at, cost in enumerate(fair)])
    summary = [
        Column("formula", title="cost ="),
        Column("error", "share", "mean error on a new unit"),
        Column("flat_error", "share", "with one cost for all"),
        Column("units", "count", shown=False),
    ]
    each = zip(units, fair, fair * (columns[:, chosen] @ weights), fair * left_out, strict=True)
    return {
        "formula": Table("A formula for new units", summary, [(text, _error(left_out), _error(flat), len(units))]),
        "by_formula": Table(
            "Each unit by that formula",
            [Column("unit"), *(Column(name, "number") for name in ("fair_cost", "by_formula", "if_left_out"))],
            [(game.label(unit), *(round(float(cost), 2) for cost in costs)) for unit, *costs in each],
            shown=False,
        ),
    }


def _error(ratios: Numbers) -> Estimate:
    errors = 100 * np.abs(ratios - 1)
    return intervals.mean(float(errors.sum()), float(errors @ errors), len(errors)).times(0.01)


def _fitted(columns: Numbers) -> tuple[list[int], Numbers]:
    """Each row has been divided by its cost, so errors are relative. The first column is the constant's."""
    chosen = [0]
    error = _left_out_error(columns[:, chosen])
    while len(chosen) <= min(MOST_TERMS, len(columns) // 3):
        errors = [_left_out_error(columns[:, [*chosen, at]]) for at in range(columns.shape[1])]
        if min(errors) >= HELPS * error - 1e-9:
            break
        error = min(errors)
        chosen.append(next(at for at, it in enumerate(errors) if it <= error * 1.0001))
    return chosen, np.linalg.lstsq(columns[:, chosen], np.ones(len(columns)))[0].astype(float)


def _left_out_error(columns: Numbers) -> float:
    basis, steps = np.linalg.qr(columns)
    leverage = (basis**2).sum(axis=1)
    if leverage.max() > 0.999 or abs(steps[-1, -1]) <= 1e-9 * np.linalg.norm(columns[:, -1]):
        return math.inf
    return float((((1 - basis @ basis.sum(axis=0)) / (1 - leverage)) ** 2).sum())


def _stats(game: Game, units: Sequence[str]) -> dict[str, Numbers]:
    """Those that every unit has, and in which they differ."""
    scopes, found = [Scope(game, Fighter(Squad(unit, unit, 1))) for unit in units], dict[str, Numbers]()
    for stat in sorted((game.stat_names | game.tags) - {*ANALYSIS_STATS, *game.file.counters}):
        try:
            found[stat] = np.array([float(number_stat(it, stat, low=-math.inf, whole=False)) for it in scopes])
        except InputError:
            with suppress(KeyError, TypeError):
                means = (plain_mean(parse(game.stats(unit)[stat]).tree) for unit in units)
                found[MEAN + stat] = np.array([float(mean) for mean in means])  # type: ignore[arg-type]
    varied = [name for name, values in found.items() if np.ptp(values)]
    varied.sort(key=lambda name: -len(set(found[name].tolist())))
    return {name: found[name] for name in varied[:MOST_STATS]}
