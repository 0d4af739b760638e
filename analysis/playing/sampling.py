"""How many games are played, and the one place where they are."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

import numpy as np

from fairfight.analysis.estimates import intervals
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.playing.played import Played
from fairfight.sim import run
from fairfight.sim.errors import InputError
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run import Job, Run, resuming

if TYPE_CHECKING:
    from fairfight.sim.run.cluster import Cluster

FINEST = 1e-6
"""A finer precision would take more games than can be played."""
PILOT_LEVEL = 0.999
BOUTS_BETWEEN_PLAYS, SKIRMISHES_BETWEEN_PLAYS = 20_000, 1_000
CROWD, IN_A_CROWD = 30, 400
"""A skirmish with more figures than this is slow, and gets fewer games."""
DEARNESS = {"script": (1, 1), "random": (5, 1), "expert": (10, 2), "master": (2_500, 40)}
"""By how much each player cuts the usual number of bouts, and of skirmishes."""


class Progress(Protocol):
    def expect(self, games: int) -> None:
        """This many more games are about to be played."""

    def advance(self, games: int) -> None:
        """This many more have been."""


@dataclass(frozen=True)
class Sampling:
    """How a question is to be answered. With neither `n` nor `precision`, the question picks a size that suits it."""

    n: int | None = None
    """Games for each matchup."""
    precision: float | None = None
    """The widest margin allowed on any win rate, as a share."""
    seed: int = 0
    threads: int | None = None
    exact: bool = False
    solves_quick: bool = False
    """Whether a question that solves quick bouts when it has no size does so in spite of one."""
    progress: Progress | None = None
    cluster: Cluster | None = None
    """Games are played there, in place of on `threads`."""

    def __post_init__(self) -> None:
        if self.n is not None and self.precision is not None:
            raise InputError("both a number of games and a precision are given", "Leave one of them out.")
        if self.n is not None and not 1 <= self.n <= run.MOST_GAMES:
            raise InputError(f"{self.n:,} games cannot be played", f"Give from 1 to {run.MOST_GAMES:,}.")
        if self.precision is not None and not FINEST <= self.precision < 0.5:
            fix = "Give it like 0.1%: at least 0.0001%, and under 50%."
            raise InputError(f"{self.precision * 100:g}% cannot be a precision", fix)

    def games(self, matchup: Matchup, among: int = 1) -> int:
        """How many games to play of one among several matchups, in whole samples, knowing nothing of its odds."""
        if self.precision is not None:
            return samples_needed(self.precision) * matchup.games_per_sample
        return whole_samples(self.n or usual_games(matchup, among), matchup)

    def fresh(self, number: int = 1) -> Sampling:
        """The same with other luck, for a check that must not share its games with what it checks."""
        return replace(self, seed=(self.seed + number * 0x5851F42D4C957F2D) % 2**63)


def usual_games(matchup: Matchup, among: int = 1) -> int:
    """Enough to answer in a few seconds. A skirmish costs as much as some hundreds of bouts."""
    sizes: tuple[int, ...]
    if is_skirmish(matchup):
        alone, sizes, in_all = 4_000, (2_000, 1_000, 400), 20_000
    else:
        alone, sizes, in_all = 1_000_000, (100_000, 50_000, 20_000, 10_000), 2_000_000
    size = alone if among == 1 else next((size for size in sizes if size * among <= in_all), sizes[-1])
    players = matchup.game.players.names
    if is_skirmish(matchup):
        return max(100, size // max((DEARNESS[name][1] for name in players), default=1))
    return max(400, size // max([matchup.dearness, *(DEARNESS[name][0] for name in players)]))


def games_between_plays(matchup: Matchup, sampling: Sampling) -> int:
    """For each pair of tactics or of players that a question sets against each other."""
    if sampling.n is not None or sampling.precision is not None:
        return sampling.games(matchup)
    if not is_skirmish(matchup):
        return BOUTS_BETWEEN_PLAYS
    return IN_A_CROWD if sum(side.figures for side in matchup.sides) > CROWD else SKIRMISHES_BETWEEN_PLAYS


def play(jobs: Sequence[Job], sampling: Sampling) -> list[Run]:
    """One run for each job. Every game of every analysis is played through here."""
    for job in jobs:
        run.check(job)
    with resuming.question() as saved, closing(_workers(sampling)) as workers:
        parts = saved.recall(jobs)
        left = [
            (number, job._replace(first=start, count=end - start))
            for number, job in enumerate(jobs)
            for start, end in parts[number].left
        ]
        if sampling.progress:
            sampling.progress.expect(sum(chunk.count * len(chunk.variants) for _, chunk in left))
        for number, chunk, played in run.hand_out(left, workers):
            parts[number] = parts[number].after(chunk, played)
            saved.note(jobs[number], parts[number])
            if sampling.progress:
                sampling.progress.advance(chunk.count * len(chunk.variants))
    return [part.run for part in parts if part.run]


def _workers(sampling: Sampling) -> run.Workers:
    if sampling.cluster is None:
        return run.Threads(sampling.threads)
    from fairfight.sim.run.cluster import ClusterWorkers

    return ClusterWorkers(sampling.cluster)


def measure(matchups: Sequence[Matchup], sampling: Sampling) -> list[Played]:
    """Solve or play each matchup, all on the same luck."""
    if sampling.exact:
        return _solved(matchups, sampling.progress)
    if sampling.precision is not None:
        return _to_precision(matchups, sampling, sampling.precision)
    return _played(matchups, [sampling.games(matchup, len(matchups)) for matchup in matchups], sampling)


def _solved(matchups: Sequence[Matchup], progress: Progress | None) -> list[Played]:
    """A solution is kept as a job of one game, under a seed that no run has."""
    jobs, solved = [Job([matchup], -1, 0, 1) for matchup in matchups], []
    if progress:
        progress.expect(len(matchups))
    with resuming.question() as saved:
        for matchup, job, part in zip(matchups, jobs, saved.recall(jobs), strict=True):
            if (found := part.run) is None:
                found = Run([matchup.exact()], np.zeros(0, np.int64), np.zeros(0, np.int64))
                saved.note(job, part.after(job, found))
            solved.append(Played(matchup, found.tallies[0]))
            if progress:
                progress.advance(1)
    return solved


def _played(matchups: Sequence[Matchup], sizes: Sequence[int], sampling: Sampling) -> list[Played]:
    jobs = [Job([matchup], sampling.seed, 0, size) for matchup, size in zip(matchups, sizes, strict=True)]
    return [Played.of(matchup, done) for matchup, done in zip(matchups, play(jobs, sampling), strict=True)]


def _to_precision(matchups: Sequence[Matchup], sampling: Sampling, precision: float) -> list[Played]:
    """A pilot on other luck fixes each size in advance, so the games that count have no say in when they stop.

    Where the pilot misled, which is rare, the size that is enough for any odds is played.
    """
    pilots = _played(
        matchups, [pilot_samples(precision) * each.games_per_sample for each in matchups], sampling.fresh()
    )
    sizes = [samples_after(pilot.outcomes(), precision) * pilot.matchup.games_per_sample for pilot in pilots]
    played = _played(matchups, sizes, sampling)
    short = [number for number, each in enumerate(played) if each.margin > precision]
    again = [matchups[number] for number in short]
    for number, each in zip(short, _played(again, list(map(sampling.games, again)), sampling), strict=True):
        played[number] = each
    return played


def samples_needed(precision: float, rate: float = 0.5) -> int:
    """Samples that bring the margin within `precision`, for any share no nearer to a half than `rate`."""
    reach = min(0.5, min(rate, 1 - rate) + precision)  # an interval's far end sets its margin
    z = intervals.normal_quantile()
    return _round_up(z**2 * reach * (1 - reach) / precision**2 + 1 / precision)


def pilot_samples(precision: float) -> int:
    return max(50, samples_needed(precision) // 40)


def samples_after(pilot: Sequence[Sequence[int]], precision: float) -> int:
    """Samples enough for the least favourable odds that the pilot allows. It is `Run.samples` for one variant."""
    needed = 0.0
    for outcome in pilot:
        sums = intervals.score_sums(outcome)
        _, low, high = intervals.mean_score(*sums, PILOT_LEVEL)
        spared = max(1.0, 0.8 * intervals.worth(*sums))
        needed = max(needed, samples_needed(precision, min(max(0.5, low), high)) / spared)
    return _round_up(needed)


def _round_up(size: float) -> int:
    """To two digits."""
    step: int = 10 ** max(0, len(str(math.ceil(size))) - 2)
    return math.ceil(size / step) * step


def whole_samples(games: int, matchup: Matchup) -> int:
    return games + -games % matchup.games_per_sample
