"""Where armies are drawn at random and fight: in bouts, or in whole games of some scenarios."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.lists.armies import MOST_FIGURES, Army, Catalogue, Costs, Pair, Pick, spent
from fairfight.analysis.lists.drawing import Drawer
from fairfight.analysis.lists.rules import musters
from fairfight.analysis.matchups.fighters import bought
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Progress, Sampling, play
from fairfight.sim.errors import InputError
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.matchups.skirmish import Skirmish
from fairfight.sim.run import Job

Counts = NDArray[np.int64]
"""[pair; the first army's wins, the second's, and draws]"""

MOST_KINDS = 3
USUAL_BOUTS, USUAL_GAMES = 400, 80
"""For each pair of armies. Pairs differ by more than the luck in this many, and setting one up costs far more."""
BATCH = 100
"""Fights set up at once, which bounds the memory that their solved dice take."""


class _Foreseen:
    def __init__(self, progress: Progress, games: int) -> None:
        self._progress, self._left = progress, games
        progress.expect(games + 1)

    def expect(self, games: int) -> None:
        """They are among those that were foreseen."""

    def advance(self, games: int) -> None:
        self._progress.advance(games := min(games, self._left))
        self._left -= games

    def finish(self) -> None:
        self._progress.advance(self._left + 1)


class Arena:
    """Bouts between any mix of units. No two share any luck, so each is fresh evidence on what was chosen before it."""

    missions: Sequence[str] = ()
    """The scenarios that are played in place of bouts."""

    def __init__(self, catalogue: Catalogue, sampling: Sampling, range: float | None = None) -> None:
        if sampling.exact or sampling.precision is not None:
            fix = "Give -n for each pair of armies, or nothing."
            raise InputError("armies are judged by games played, in a fixed number", fix)
        self.catalogue, self.game, self.sampling, self.range = catalogue, catalogue.game, sampling, range
        self.random = np.random.default_rng(abs(sampling.seed))
        self.usual_games = USUAL_GAMES if self.missions else USUAL_BOUTS
        self.games = sampling.n or self.usual_games
        self.n = 0
        self._foreseen: _Foreseen | None = None
        self.fight = lru_cache(maxsize=BATCH)(self._fight)
        """In a small game the same armies often meet again."""

    def _fight(self, first: Army, second: Army, mission: int = 0) -> Matchup:
        engine, catalogue = engine_of(self.game), self.catalogue
        if not self.missions:
            return engine.bout(self.game, (catalogue.gathered(first), catalogue.gathered(second)), self.range)
        lists = catalogue.side(first), catalogue.side(second)
        return Skirmish(self.game, self.missions[mission], lists=lists)

    @contextmanager
    def foreseeing(self, pairs: int) -> Iterator[None]:
        """One stretch of progress for about so many pairs, in place of one for each batch, so that it has an end."""
        if progress := self.sampling.progress:
            self._foreseen = _Foreseen(progress, pairs * self.games)
        yield
        if self._foreseen:
            self._foreseen.finish()
        self._foreseen = None

    def conventions(self) -> str:
        """Of each mission, as it is played with its own armies; or else of a bout."""
        if not self.missions:
            return self.fight((Pick(0, 1),), (Pick(len(self.catalogue.units) > 1, 1),)).conventions()
        return " ".join(engine_of(self.game).skirmish(self.game, it, None, True).conventions() for it in self.missions)

    def counts(self, pairs: Sequence[Pair], times: int = 1, missions: Sequence[int] = ()) -> Counts:
        """In `times` the usual number of games. `missions` has one for each pair, where there are any."""
        games, counts, missions = self.games * times, [], missions or [0] * len(pairs)
        games += games % 2 * bool(self.missions)  # each team has each seat
        sampling = replace(self.sampling, progress=self._foreseen or self.sampling.progress)
        for start in range(0, len(pairs), BATCH):
            fights = [self.fight(*pairs[at], missions[at]) for at in range(start, min(start + BATCH, len(pairs)))]
            jobs = [Job([fight], self.sampling.seed, self.n + at * games, games) for at, fight in enumerate(fights)]
            self.n += len(jobs) * games
            runs = zip(fights, play(jobs, sampling), strict=True)
            counts += [Played.of(fight, run).tally.wins for fight, run in runs]
        return np.array(counts, np.int64).reshape(-1, 3)

    def both_seats(self, pairs: Sequence[Pair], times: int = 1) -> Counts:
        """The same over every mission, with each army named first in half of the games."""
        turned, total = [(second, first) for first, second in pairs], np.zeros((len(pairs), 3), np.int64)
        for missions in ([mission] * len(pairs) for mission in range(len(self.missions) or 1)):
            total += self.counts(pairs, times, missions) + self.counts(turned, times, missions)[:, [1, 0, 2]]
        return total

    def random_army(self, costs: Costs, budget: float, having: int | None = None, lacking: int | None = None) -> Army:
        """With the one item and without the other, if it can be."""
        return self.mix(costs, budget, [unit for unit in range(len(costs)) if unit != lacking], having)

    def mix(self, costs: Costs, budget: float, among: Sequence[int], lead: int | None = None) -> Army:
        """Up to three kinds of unit, one of them `lead` if it is given, with what is left spent as far as it goes."""
        costs = np.maximum(costs, budget / MOST_FIGURES)
        affordable = [unit for unit in among if costs[unit] <= budget * (1 + 1e-9)] or [int(np.argmin(costs))]
        others = [int(unit) for unit in self.random.permutation(affordable) if unit != lead]
        kinds = (others if lead is None else [lead, *others])[: self.random.integers(MOST_KINDS) + 1]
        shares = self.random.dirichlet(np.full(len(kinds), 2.0))
        counts = {unit: int(budget * share / costs[unit]) for unit, share in zip(kinds, shares, strict=True)}
        if not counts[kinds[0]]:
            counts = dict.fromkeys(kinds, 0) | {kinds[0]: 1}
        for unit in sorted(kinds, key=lambda unit: -float(costs[unit])):
            left = budget - spent([Pick(*each) for each in counts.items()], costs)
            counts[unit] += max(0, bought(left, costs[unit]))
        return tuple(Pick(int(unit), counts[unit]) for unit in self.random.permutation(kinds) if counts[unit])


class ListArena(Arena):
    """Every army is a legal list of one faction."""

    def __init__(
        self, catalogue: Catalogue, sampling: Sampling, missions: Sequence[str] = (), range: float | None = None
    ) -> None:
        self.missions, self.musters, self.chance = missions, musters(catalogue), Random(sampling.seed)
        super().__init__(catalogue, sampling, range)
        self._drawers: tuple[bytes, list[Drawer]] = b"", []
        self._factions_with: dict[int | None, list[int]] = {}
        for faction, muster in enumerate(self.musters):
            for item in (None, *muster.items):
                self._factions_with.setdefault(item, []).append(faction)

    def drawers(self, costs: Costs) -> list[Drawer]:
        """One for each faction."""
        if costs.tobytes() != self._drawers[0]:
            self._drawers = costs.tobytes(), [Drawer(muster, costs, self.chance) for muster in self.musters]
        return self._drawers[1]

    def random_army(self, costs: Costs, budget: float, having: int | None = None, lacking: int | None = None) -> Army:
        drawer = self.drawers(costs)[self.chance.choice(self._factions_with.get(having) or self._factions_with[None])]
        return self.shuffled(drawer.draw(budget, having, () if lacking is None else [lacking]))

    def shuffled(self, army: Army) -> Army:
        """So that no unit always starts in the same place, or acts first."""
        return tuple(self.chance.sample(army, len(army)))
