"""What a grid of wins says of its units: which are never worth taking, and which beat each other in a circle."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.answer import Column, Estimate, Table
from fairfight.analysis.estimates.intervals import level_among, normal_quantile

CLEAR = 0.1
"""To count as beating another, a unit's wins must surely pass its losses by this much."""
NO_WORSE = 0.03
"""A lead that is behind another by less than this is as good."""
NO_DEARER = 1.03
MOST_CYCLES = 8


class Rivalries:
    """From a table with a name, `win` and `loss` for every pair, in both orders. Seats are averaged."""

    def __init__(self, grid: Table) -> None:
        self.names = list(grid[grid.columns[0].name][:: (count := math.isqrt(len(grid.rows)))])
        wins, losses = (np.array(grid[name], float).reshape(count, count, 3) for name in ("win", "loss"))
        self._wins = (wins + losses.transpose(1, 0, 2)) / 2
        self.lead: NDArray[np.float64] = self._wins[..., 0] - self._wins[..., 0].T
        as_many = normal_quantile(level_among(count * (count - 1) // 2)) / normal_quantile()
        widths = (self._wins[..., 2] - self._wins[..., 1]) / 2
        self._margin = (widths + widths.T) * as_many
        self.beats = self.lead - self._margin > CLEAR

    def win(self, unit: int, against: int) -> Estimate:
        return Estimate(*map(float, self._wins[unit, against]))

    def dominated(
        self, title: str, spent: Sequence[float] | None = None, stand_ins: Sequence[Sequence[bool]] = ()
    ) -> Table:
        """Each unit that another beats, while doing as well as it against everyone else. The mildest such is named.

        Whole figures leave points unspent, so an army that has `spent` more than another cannot dominate it. Nor
        can one that is not among its `stand_ins`, where those are given.
        """
        rows, points = [], np.ones(len(self.names)) if spent is None else np.array(spent)
        for unit, name in enumerate(self.names):
            as_good = (self.lead >= self.lead[unit] - NO_WORSE).all(axis=1) & (points <= points[unit] * NO_DEARER)
            as_good &= np.array(stand_ins[unit] if stand_ins else True)
            if betters := [int(other) for other in np.flatnonzero(as_good & self.beats[:, unit])]:
                mildest = min(betters, key=lambda other: float(self.lead[other].sum()))
                rows.append((name, self.names[mildest], self.win(unit, mildest), len(betters)))
        columns = [
            Column("unit"),
            Column("by", title="outdone by"),
            Column("win", "share", "wins against it"),
            Column("betters", "count", "units that outdo it"),
        ]
        return Table(title, columns, sorted(rows, key=lambda row: -row[3]))

    def cycles(self, title: str) -> Table:
        """The circles of three whose weakest link is strongest."""
        found = []
        for first, *others in combinations(range(len(self.names)), 3):
            for second, third in permutations(others):
                links = (first, second), (second, third), (third, first)
                if all(self.beats[link] for link in links):
                    found.append((min(self.lead[link] for link in links), links))
        rows = [
            (*(self.names[unit] for unit, _ in links), min(self.win(*link) for link in links))
            for _, links in sorted(found, reverse=True)[:MOST_CYCLES]
        ]
        columns = [
            Column("first", title="this"),
            Column("second", title="beats this"),
            Column("third", title="which beats this, which beats the first"),
            Column("win", "share", "least win rate"),
        ]
        return Table(title + (f": the clearest of {len(found)}" if len(found) > len(rows) else ""), columns, rows)
