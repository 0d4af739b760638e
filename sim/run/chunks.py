"""A chunk is (variants, seed, first game, count) in and counts out.

Counts add up in any order, so no result depends on how the games were cut into chunks, or on where those were played.
"""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import InputError
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.tally import Tally

FIRST_STEP = 8
"""Samples that are played to learn the pace."""
LARGEST_STEP = 500_000
"""Samples in one call of a kernel. Memory grows with this, and not with the number of games."""
MOST_GAMES = 10**13
MOST_SET_UP = 128
"""Matchups that keep their tables, which can take a megabyte or more each."""

_set_up: WeakValueDictionary[int, Matchup] = WeakValueDictionary()
_lock = threading.Lock()


@dataclass
class Run:
    """Variants of a matchup, played over the same game numbers."""

    tallies: list[Tally]
    samples: NDArray[np.int64]
    """[variant; side, or last the draws; how many of a sample's games it won]: how often that happened."""
    joint: NDArray[np.int64]
    """[variant; games of a sample that side `a` won in variant 0; those it won in this variant]."""

    def __iadd__(self, other: "Run") -> Self:
        for mine, theirs in zip(self.tallies, other.tallies, strict=True):
            mine += theirs
        self.samples += other.samples
        self.joint += other.joint
        return self


class Job(NamedTuple):
    """`first` and `count` are games, and whole samples of them. The variants have the same number of sides."""

    variants: Sequence[Matchup]
    seed: int
    first: int
    count: int  # type: ignore[assignment]  # it hides tuple.count


class Turn(NamedTuple):
    """What a worker made of a chunk in the time it was given."""

    run: Run
    games: int
    """Of each variant, from the chunk's first."""
    seconds: float


def check(job: Job) -> None:
    if not 0 <= job.seed < 2**63:
        raise InputError(f"{job.seed} cannot be a seed", "Give a whole number from 0 up, of at most 18 digits.")
    if not 1 <= job.count <= MOST_GAMES:
        raise InputError(f"{job.count:,} games cannot be played", f"Give from 1 to {MOST_GAMES:,}.")


def set_up(matchup: Matchup) -> None:
    """Build its tables, and load or compile its kernel. The matchup that was set up longest ago makes room."""
    matchup.play(0, 0, np.empty(0, np.int8))
    with _lock:
        _set_up.pop(id(matchup), None)
        _set_up[id(matchup)] = matchup
        if len(_set_up) > MOST_SET_UP:
            oldest = next(_set_up.values())
            _set_up.pop(id(oldest)).shed()


def play_chunk(job: Job) -> Run:
    sides, per_sample = len(job.variants[0].sides), job.variants[0].games_per_sample
    bins = per_sample + 1
    run = Run([], *(np.zeros((len(job.variants), rows, bins), np.int64) for rows in (sides + 1, bins)))
    winners = np.empty(job.count, np.int8)
    for number, variant in enumerate(job.variants):
        run.tallies.append(variant.play(job.seed, job.first, winners))
        if per_sample == 1:
            wins = run.tallies[-1].wins
            run.samples[number, :, 0], run.samples[number, :, 1] = job.count - wins, wins
        else:
            for side in range(sides + 1):
                run.samples[number, side] = np.bincount(_wins(winners, side, per_sample), minlength=bins)
        if number == 0:
            run.joint[0] = np.diag(run.samples[0, 0])
            base = _wins(winners, 0, per_sample) if len(job.variants) > 1 else winners
        else:
            run.joint[number] = _joint(base, _wins(winners, 0, per_sample), bins)
    return run


def _wins(winners: NDArray[np.int8], side: int, per_sample: int) -> NDArray[np.int8]:
    won: NDArray[np.int8] = (winners == side).view(np.int8)
    return won if per_sample == 1 else won.reshape(-1, per_sample).sum(axis=1, dtype=np.int8)


def _joint(base: NDArray[np.int8], wins: NDArray[np.int8], bins: int) -> NDArray[np.int64]:
    if bins > 2:
        return np.bincount(base.astype(np.intp) * bins + wins, minlength=bins**2).reshape(bins, bins)
    before, after, both = (np.count_nonzero(won) for won in (base, wins, base & wins))  # far quicker than bincount
    return np.array([[len(base) - before - after + both, after - both], [before - both, both]])


def take_turn(chunk: Job, seconds: float, pace: float | None = None) -> Turn:
    """Play as much of a chunk as fits in about this time. `pace` is the seconds that a game took in an earlier turn.

    Each call of a kernel has Python round it, during which other threads wait, so a turn makes as few as it can.
    """
    per_sample, start = chunk.variants[0].games_per_sample, time.perf_counter()

    def step(games: float, done: int) -> Job:
        samples = min(int(games / per_sample) + 1, LARGEST_STEP)
        return chunk._replace(first=chunk.first + done, count=min(samples * per_sample, chunk.count - done))

    first = step(seconds / pace if pace else (FIRST_STEP - 1) * per_sample, 0)
    run, done = play_chunk(first), first.count
    while (spent := time.perf_counter() - start + 1e-6) < 0.6 * seconds and done < chunk.count:
        more = step(done * min(seconds / spent - 1, 256), done)
        run += play_chunk(more)
        done += more.count
    return Turn(run, done, spent)
