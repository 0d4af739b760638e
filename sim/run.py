"""Playing matchups in chunks on threads. A chunk is (variants, seed, first game, count) in and counts out."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import InputError
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import Tally

CHUNK_SECONDS = 0.05
"""Short enough for Ctrl-C and a progress bar, and long enough to hide the Python around it."""
LARGEST_CHUNK = 250_000
MOST_GAMES = 10**13
MOST_THREADS = 1024

Progress = Callable[[int], None]
"""Told how many more games have been played."""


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
    count: int


def play_chunk(job: Job) -> Run:
    sides, per_sample = len(job.variants[0].sides), job.variants[0].games_per_sample
    bins = per_sample + 1
    run = Run([], *(np.zeros((len(job.variants), rows, bins), np.int64) for rows in (sides + 1, bins)))
    winners = np.empty(job.count, np.int8)
    for number, variant in enumerate(job.variants):
        run.tallies.append(variant.play(job.seed, job.first, winners))
        if per_sample == 1:
            wins = run.tallies[-1].wins
            run.samples[number] = np.stack([job.count - wins, wins], axis=1)
        else:
            for side in range(sides + 1):
                run.samples[number, side] = np.bincount(_wins(winners, side, per_sample), minlength=bins)
        if number == 0:
            run.joint[0] = np.diag(run.samples[0, 0])
            base = _wins(winners, 0, per_sample) * bins if len(job.variants) > 1 else 0
        else:
            run.joint[number] = np.bincount(base + _wins(winners, 0, per_sample), minlength=bins**2).reshape(bins, -1)
    return run


def _wins(winners: NDArray[np.int8], side: int, per_sample: int) -> NDArray[np.int16]:
    won = (winners == side).astype(np.int16)
    return won if per_sample == 1 else won.reshape(-1, per_sample).sum(axis=1, dtype=np.int16)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play(jobs: Sequence[Job], *, threads: int | None = None, progress: Progress | None = None) -> list[Run]:
    """One run for each job. It is the same on any number of threads, since counts add up in any order."""
    threads = cores() if threads is None else threads
    if not 1 <= threads <= MOST_THREADS:
        raise InputError(
            f"{threads} threads cannot be used", f"Give from 1 to {MOST_THREADS}, or leave it out for all cores."
        )
    runs: list[Run] = []
    running: dict[Future[tuple[Run, float]], tuple[int, int]] = {}
    pace = _Pace()

    def collect() -> None:
        for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:  # a timeout lets Windows see Ctrl-C
            (number, games), (run, seconds) = running.pop(future), future.result()
            runs[number] += run
            pace.note(games, seconds)
            if progress:
                progress(games)

    pool = ThreadPoolExecutor(threads, thread_name_prefix="fairfight")
    try:
        for number, job in enumerate(jobs):
            _check(job)
            runs.append(play_chunk(job._replace(count=0)))  # tables and kernels are built here, where Ctrl-C is heard
            for chunk in pace.chunks(job):
                running[pool.submit(_timed, chunk)] = number, chunk.count * len(job.variants)
                while len(running) > threads:
                    collect()
        while running:
            collect()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return runs


def tally(
    matchup: Matchup, n: int, *, seed: int = 0, threads: int | None = None, progress: Progress | None = None
) -> Tally:
    """Games 0 to `n - 1`, with `n` rounded up to whole samples."""
    count = n + -n % matchup.games_per_sample
    return play([Job([matchup], seed, 0, count)], threads=threads, progress=progress)[0].tallies[0]


def _check(job: Job) -> None:
    if not 0 <= job.seed < 2**63:
        raise InputError(f"{job.seed} cannot be a seed", "Give a whole number from 0 up, of at most 18 digits.")
    if not 1 <= job.count <= MOST_GAMES:
        raise InputError(f"{job.count:,} games cannot be played", f"Give from 1 to {MOST_GAMES:,}.")


def _timed(chunk: Job) -> tuple[Run, float]:
    start = time.perf_counter()
    return play_chunk(chunk), time.perf_counter() - start


class _Pace:
    """Sizes chunks by how long the last few took. Sizes change no result."""

    def __init__(self) -> None:
        self.recent: deque[tuple[int, float]] = deque(maxlen=4)

    def note(self, games: int, seconds: float) -> None:
        self.recent.append((games, seconds))

    def chunks(self, job: Job) -> Iterator[Job]:
        per_sample, done, most = job.variants[0].games_per_sample, 0, 64
        while done < job.count:
            games, seconds = map(sum, zip((0, 1e-6), *self.recent, strict=True))
            fitting = min(CHUNK_SECONDS * games / seconds / len(job.variants), most, LARGEST_CHUNK)
            count = min(per_sample * max(1, int(fitting) // per_sample), job.count - done)
            yield job._replace(first=job.first + done, count=count)
            done += count
            most *= 8  # a new job may be far slower than the last, so its chunks start small
