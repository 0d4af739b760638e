"""Sharing out a report's games. Work is counted from what happens in them, so the clock never changes a result."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from fairfight.analysis.estimates.intervals import normal_quantile
from fairfight.analysis.matchups.facts import fights_of, is_skirmish
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.quick import is_quick
from fairfight.analysis.playing.sampling import DEARNESS, Progress, Sampling, measure
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.tally import ATTACKS

PILOT_BOUTS, PILOT_SKIRMISHES = 200, 24
SKIRMISH_WORK, PLAIN_WORK = 2.7, 0.15
"""A unit of work is a figure's round or an attack in a bout. These are what one is in other kinds of matchup."""
SPECIAL_WORK = 4
"""How many times as much again it is where abilities or decks are in play."""
SETTING_UP = 12_000
"""The work of making a table ready, for each pair of its squads."""
COARSER = 8
"""The margin that is worth playing variants of a skirmish for, as against those of a bout."""
FEWEST_GAMES = 100
PRECISIONS = (0.001, 0.0015, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1)
STEPS = 1_000
"""In a whole report's progress."""
WRITING = 0.25
"""Its stretch of the bar, beside that of all the gathering."""


class Budget:
    """Each subject in turn is offered its share of what is left. What it does not need goes to those after it."""

    def __init__(self, work: float, finest: float, shares: float, sampling: Sampling) -> None:
        """`finest` is the margin beyond which more games are wasted, and `shares` the sum of all the subjects'."""
        self._left, self._finest, self._shares = work, finest, shares
        self._bar = _Bar(sampling.progress, shares * (1 + WRITING))
        self._writing = shares * WRITING
        self._offered = self._each = 0.0
        self._pilots: dict[Matchup, Played] = {}
        self.sampling = replace(sampling, progress=self._bar)
        """With no size, for what is solved or sizes itself."""

    def begin(self, share: float) -> None:
        self._offered, self._each = self._left * share / self._shares, 0.0
        self._shares -= share
        self._bar.begin(share)

    def pay(self, games: int) -> None:
        """For an answer's games, and not for those just played, which are fewer after an interrupted run."""
        self._left = max(0.0, self._left - games * self._each)

    def wind_up(self) -> Progress:
        """The rest of the bar, for writing the report."""
        self._bar.begin(self._writing)
        return self._bar

    def games(self, matchups: Sequence[Matchup], times: float) -> Sampling:
        """As many games as can be afforded, if each matchup is to be played this many `times`.

        What is quick to solve still is, so that it has one figure throughout the report.
        """
        self._try(matchups)
        finest = self._finest * (COARSER if any(map(is_skirmish, matchups)) else 1)
        useful = (normal_quantile() / finest) ** 2 / 4
        games = min(self._offered / self._each / len(matchups) / times, useful)
        step = 10 ** math.floor(math.log10(games := max(games, FEWEST_GAMES))) // 2
        self._bar.hoped = games * len(matchups) * times
        return replace(self.sampling, n=int(games // step * step), solves_quick=True)

    def variants(self, table: Matchup, part: float = 1) -> int:
        """How many versions of a skirmish one `part` in so many can set up and play a few times. At least two."""
        self._try([table])
        each = sum(SETTING_UP * sum(len(side.squads) for side in it.sides) ** 2 for it in fights_of(table))
        return max(2, int(self._offered / part / (each + FEWEST_GAMES * self._each)))

    def precision(self, matchups: Sequence[Matchup], times: float = 1) -> Sampling:
        """The one margin that all can afford, which gives a close fight many games and a foregone one few."""
        pilots = self._try(matchups)
        work = times * sum(_work(each) * each.matchup.games_per_sample * _doubt(each) for each in pilots)
        margin = max(self._finest, normal_quantile() * math.sqrt(work / max(self._offered, 1)))
        self._bar.hoped = work / self._each * (normal_quantile() / margin) ** 2
        return replace(self.sampling, precision=next((each for each in PRECISIONS if each >= margin), PRECISIONS[-1]))

    def solved_or(self, sized: Sampling, matchups: Sequence[Matchup]) -> Sampling:
        """Solving, where that is quicker than playing."""
        return replace(self.sampling, exact=True) if all(map(is_quick, matchups)) else sized

    def _try(self, matchups: Sequence[Matchup]) -> list[Played]:
        """A few games on other luck."""
        quiet = replace(self.sampling.fresh(7), progress=None)
        for matchup in (it for it in matchups if it not in self._pilots):
            n = PILOT_SKIRMISHES if is_skirmish(matchup) else PILOT_BOUTS
            [self._pilots[matchup]] = measure([matchup], replace(quiet, n=n))
        pilots = [self._pilots[matchup] for matchup in matchups]
        self._each = fmean(map(_work, pilots))
        return pilots


def _work(pilot: Played) -> float:
    """In one game."""
    tally, matchup = pilot.tally, pilot.matchup
    rounds = float(tally.rounds @ np.arange(len(tally.rounds)))
    deeds = (rounds * sum(side.figures for side in matchup.sides) + tally.squads[:, ATTACKS].sum()) / tally.games
    deeds *= SPECIAL_WORK if matchup.ability_rows or matchup.whole_game.special.decks else 1
    deeds *= max((DEARNESS[name][0] for name in matchup.game.players.names), default=1)
    return 2 + float(deeds) * (SKIRMISH_WORK if is_skirmish(matchup) else PLAIN_WORK if is_quick(matchup) else 1)


def _doubt(pilot: Played) -> float:
    """The variance of its least sure result, which a pilot cannot show to be nothing."""
    shares = pilot.tally.wins / pilot.tally.games
    return max(0.04, float((shares * (1 - shares)).max()))


class _Bar:
    """One bar for the whole report, on which each subject has a stretch, however many runs it makes."""

    def __init__(self, progress: Progress | None, shares: float) -> None:
        self._progress, self._scale = progress, STEPS / shares
        self._start = self._length = self.hoped = 0.0
        self._played = self._expected = self._shown = 0
        if progress:
            progress.expect(STEPS)

    def begin(self, share: float) -> None:
        self._start, self._length = self._start + self._length, share * self._scale
        self._played = self._expected = 0
        self.hoped = 0.0
        self.advance(0)

    def expect(self, games: int) -> None:
        self._expected += games

    def advance(self, games: int) -> None:
        self._played += games
        reached = round(self._start + self._length * self._played / max(1, self.hoped, self._expected))
        if self._progress:
            self._progress.advance(max(0, reached - self._shown))
        self._shown = max(self._shown, reached)
