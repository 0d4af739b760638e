"""Armies, how they are drawn at random, and their bouts."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.matchups.fighters import bought
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.sim.gamefile.game import Game
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run import Job

Army = tuple[tuple[int, int], ...]
"""Each squad's unit, by its place in `Arena.units`, and its head count, in the order listed."""
Pair = tuple[Army, Army]
Costs = NDArray[np.float64]

MOST_FIGURES = 100
MOST_KINDS = 3
USUAL_GAMES = 400
"""For each bout. Armies differ by far more than the luck in this many games."""
BATCH = 200
"""Bouts set up at once, which bounds the memory that their solved dice take."""


class Arena:
    """No two bouts played here share any luck, so each is fresh evidence on whatever was chosen before it."""

    def __init__(self, game: Game, units: Sequence[str], sampling: Sampling, range: float | None) -> None:
        self.game, self.units, self.sampling, self.range = game, list(units), sampling, range
        self.labels = [game.label(unit) for unit in units]
        self.random = np.random.default_rng(abs(sampling.seed))
        self.games = sampling.n or USUAL_GAMES
        self.n = 0

    def side(self, army: Army) -> Side:
        return Side(tuple(Squad(self.units[unit], self.labels[unit], count) for unit, count in army))

    def bout(self, first: Army, second: Army) -> Matchup:
        return engine_of(self.game).bout(self.game, (self.side(first), self.side(second)), self.range)

    def counts(self, pairs: Sequence[Pair], times: int = 1) -> NDArray[np.int64]:
        """[pair; the first army's wins, the second's, and draws], in `times` the usual number of games."""
        games, counts = self.games * times, []
        for start in range(0, len(pairs), BATCH):
            bouts = [self.bout(*pair) for pair in pairs[start : start + BATCH]]
            jobs = [Job([bout], self.sampling.seed, self.n + at * games, games) for at, bout in enumerate(bouts)]
            self.n += len(jobs) * games
            runs = zip(bouts, play(jobs, self.sampling), strict=True)
            counts += [Played.of(bout, run).tally.wins for bout, run in runs]
        return np.array(counts, np.int64).reshape(-1, 3)

    def both_seats(self, pairs: Sequence[Pair], times: int = 1) -> NDArray[np.int64]:
        """The same, with each army named first in half of the games."""
        turned = [(second, first) for first, second in pairs]
        return self.counts(pairs, times) + self.counts(turned, times)[:, [1, 0, 2]]

    def random_army(
        self, costs: Costs, budget: float, among: Sequence[int] | None = None, lead: int | None = None
    ) -> Army:
        """Up to three kinds of unit, one of them `lead` if it is given, with what is left spent as far as it goes."""
        costs = np.maximum(costs, budget / MOST_FIGURES)
        among = range(len(costs)) if among is None else among
        affordable = [unit for unit in among if costs[unit] <= budget * (1 + 1e-9)] or [int(np.argmin(costs))]
        others = [int(unit) for unit in self.random.permutation(affordable) if unit != lead]
        kinds = (others if lead is None else [lead, *others])[: self.random.integers(MOST_KINDS) + 1]
        shares = self.random.dirichlet(np.full(len(kinds), 2.0))
        counts = {unit: int(budget * share / costs[unit]) for unit, share in zip(kinds, shares, strict=True)}
        if not counts[kinds[0]]:
            counts = dict.fromkeys(kinds, 0) | {kinds[0]: 1}
        for unit in sorted(kinds, key=lambda unit: -float(costs[unit])):
            counts[unit] += max(0, bought(budget - spent(tuple(counts.items()), costs), costs[unit]))
        return tuple((int(unit), counts[unit]) for unit in self.random.permutation(kinds) if counts[unit])


def spent(army: Army, costs: Costs) -> float:
    return float(sum(costs[unit] * count for unit, count in army))


def head_counts(armies: Sequence[Army], units: int) -> NDArray[np.float64]:
    """[army; unit]"""
    counts = np.zeros((len(armies), units))
    for row, army in zip(counts, armies, strict=True):
        for unit, count in army:
            row[unit] = count
    return counts
