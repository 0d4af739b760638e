"""A matchup's tally, read as estimates."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates import intervals
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.rules.vocabulary import THOUSANDTHS
from fairfight.sim.run import Run
from fairfight.sim.tally import Counts, Tally

Measure = Literal["win", "draws", "rounds"]
"""The first side's wins, the draws, or the mean length, as a game file's bands name them."""
MEASURES: tuple[Measure, ...] = ("win", "draws", "rounds")
OWN = "measures."
"""Before the name of a designer's own measure, where it stands among those."""


@dataclass(frozen=True)
class Played:
    """Games that share their luck are not independent. Wins are counted sample by sample, and give intervals to match;
    for all else, the games of a sample count as only one, which errs on the wide side."""

    matchup: Matchup
    tally: Tally
    samples: Counts | None = None
    """[side, or last the draws; how many of a sample's games it won]. None if the tally is exact."""

    @classmethod
    def of(cls, matchup: Matchup, run: Run, variant: int = 0) -> Played:
        return cls(matchup, run.tallies[variant], run.samples[variant])

    @property
    def n(self) -> int | None:
        return None if self.samples is None else self.tally.games

    def outcomes(self) -> list[list[int]]:
        return [] if self.samples is None else list(self.samples.tolist())

    def win(self, side: int = 0, level: float = intervals.LEVEL) -> Estimate:
        if self.samples is None:
            return self.share(self.tally.wins[side])
        return intervals.mean_score(*intervals.score_sums(self.samples[side].tolist()), level)

    @property
    def draw(self) -> Estimate:
        return self.win(len(self.matchup.sides))

    @property
    def first_move(self) -> Estimate | None:
        """The share of the wins that goes to whoever moves first."""
        return self._first_of("first_move")

    @property
    def first_seat(self) -> Estimate | None:
        return self._first_of("seats")

    def _first_of(self, name: str) -> Estimate | None:
        wins = self.tally.extra.get(name)
        return self.share(wins[0], wins.sum()) if wins is not None and wins.any() else None

    @property
    def margin(self) -> float:
        """The widest, among the sides' wins and the draws."""
        return max(self.win(side).margin for side in range(len(self.matchup.sides) + 1))

    @property
    def rounds(self) -> Estimate:
        """The mean length."""
        return self.mean_of(self.tally.rounds)

    def takes(self, measure: str) -> bool:
        return measure in MEASURES or any(OWN + row.name == measure for row in self.matchup.measure_rows)

    def sums(self, measure: str) -> tuple[float, float, bool]:
        """Of a designer's own measure: its total, its sum of squares, and whether it is a share."""
        rows, extra = self.matchup.measure_rows, self.tally.extra
        place = [OWN + row.name for row in rows].index(measure)
        total, squares = float(extra["measures"][place]), float(extra["measure_squares"][place])
        return total / THOUSANDTHS, squares / THOUSANDTHS**2, rows[place].is_a_share

    def figure(self, measure: str) -> Estimate:
        if measure not in MEASURES:
            total, squares, is_a_share = self.sums(measure)
            return self.share(total) if is_a_share else self.mean(total, squares, bounds=(-math.inf, math.inf))
        return self.win() if measure == "win" else self.draw if measure == "draws" else self.rounds

    def share(self, count: float, among: float | None = None) -> Estimate:
        """Of all games, or of those `among` which it was counted."""
        among = float(self.tally.results.sum() if among is None else among)
        if self.samples is None:
            return Estimate.exactly(min(1.0, max(0.0, count / among)))
        together = self.matchup.games_per_sample
        return intervals.share(float(count) / together, among / together)

    def mean(
        self, total: float, squares: float, among: float | None = None, bounds: tuple[float, float] = (0, math.inf)
    ) -> Estimate:
        """Of a whole number that each game has, from its sum and its sum of squares."""
        among = float(self.tally.results.sum() if among is None else among)
        if self.samples is None:
            return Estimate.exactly(total / among)
        together = self.matchup.games_per_sample
        return intervals.mean(float(total) / together, float(squares) / together, among / together, bounds)

    def mean_of(self, counts: Counts, bounds: tuple[float, float] = (0, math.inf)) -> Estimate:
        """Where `counts[k]` games had the number `k`."""
        values = np.arange(len(counts), dtype=float)
        return self.mean(float(counts @ values), float(counts @ values**2), counts.sum(), bounds)

    def mean_share(self, total: float, squares: float, most: int, among: int | None = None) -> Estimate:
        """Of a number from 0 to `most` that each game has, such as a squad's dead, as a share of `most`."""
        if self.samples is None:
            return self.share(total / most)
        together = self.matchup.games_per_sample
        sums = float(total) / most, float(squares) / most**2, among or self.tally.games
        return intervals.mean_score(sums[0] / together, sums[1] / together, sums[2] / together)
