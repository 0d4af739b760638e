"""Playing matchups in chunks. A chunk is (variants, seed, first game, count) in and counts out.

Counts add up in any order, so no result depends on how the games were cut into chunks, or on where those were played.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import InputError
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import Tally

FIRST_STEP = 8
LARGEST_STEP = 250_000
"""Samples in one call of a kernel. Memory grows with this, and not with the number of games."""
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
    count: int  # type: ignore[assignment]  # it hides tuple.count


class Turn(NamedTuple):
    """What a worker made of a chunk in the time it was given."""

    run: Run
    games: int
    """Of each variant, from the chunk's first."""
    seconds: float


class Workers(Protocol):
    """Where chunks are played: on threads, or on a cluster."""

    @property
    def seconds(self) -> float:
        """How long a turn lasts."""

    def room(self) -> int:
        """How many chunks to keep handed out. It is asked several times a second, and raises if all is lost."""

    def submit(self, number: int, chunk: Job, seconds: float) -> Future[Turn]:
        """Start on a chunk of the job with this number."""

    def result(self, future: Future[Turn]) -> Turn | None:
        """None if the chunk was lost, and is to be played again."""

    def close(self) -> None:
        """Give up what is still handed out."""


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


def take_turn(chunk: Job, seconds: float) -> Turn:
    """Play as much of a chunk as fits in about this time, in steps that are sized by how long the last one took."""
    per_sample, start = chunk.variants[0].games_per_sample, time.perf_counter()
    done = min(chunk.count, FIRST_STEP * per_sample)
    run = play_chunk(chunk._replace(count=done))
    while (spent := time.perf_counter() - start + 1e-6) < 0.9 * seconds and done < chunk.count:
        samples = min(int(done / per_sample * min(seconds / spent - 1, 256)) + 1, LARGEST_STEP)
        step = min(samples * per_sample, chunk.count - done)
        run += play_chunk(chunk._replace(first=chunk.first + done, count=step))
        done += step
    return Turn(run, done, spent)


def set_up(matchup: Matchup) -> None:
    """Build its tables, and load or compile its kernel."""
    matchup.play(0, 0, np.empty(0, np.int8))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """The workers of this process."""

    seconds = 0.05
    """Short enough for Ctrl-C and a progress bar, and long enough to hide the Python around it."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = cores() if threads is None else threads
        if not 1 <= self._threads <= MOST_THREADS:
            fix = f"Give from 1 to {MOST_THREADS}, or leave it out for all cores."
            raise InputError(f"{threads} threads cannot be used", fix)
        self._pool = ThreadPoolExecutor(self._threads, thread_name_prefix="fairfight")
        self._ready: set[int] = set()

    def room(self) -> int:
        return 2 * self._threads

    def submit(self, number: int, chunk: Job, seconds: float) -> Future[Turn]:
        if number not in self._ready:
            for variant in chunk.variants:
                set_up(variant)  # here, where Ctrl-C is heard
            self._ready.add(number)
        return self._pool.submit(take_turn, chunk, seconds)

    def result(self, future: Future[Turn]) -> Turn:
        return future.result()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class _Waiting(NamedTuple):
    number: int
    chunk: Job
    seconds: float | None = None
    """How long it will take, once some of it has been played."""


def hand_out(chunks: Iterable[tuple[int, Job]], workers: Workers) -> Generator[tuple[int, Job, Run], None, None]:
    """Play chunks, each with its job's number, and give each piece of them as it is finished.

    A worker hands back what it had no time for. That goes to the front of the queue, cut up if workers would be idle.
    """
    waiting = deque(_Waiting(number, chunk) for number, chunk in chunks)
    running: dict[Future[Turn], _Waiting] = {}
    while waiting or running:
        room = workers.room()
        while waiting and len(running) < room:
            idle, entry, seconds = room - len(running) - len(waiting), waiting.popleft(), workers.seconds
            if idle > 0 and entry.seconds is None:
                seconds /= 50  # only to learn whether it is worth sharing out
            elif idle > 0 and entry.seconds:
                entry, *others = _cut(entry, min(idle + 1, int(20 * entry.seconds / seconds)))
                waiting += others
            running[workers.submit(entry.number, entry.chunk, seconds)] = entry
        for future in wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done:  # a timeout lets Windows see Ctrl-C
            number, chunk, _ = entry = running.pop(future)
            if (turn := workers.result(future)) is None:
                waiting.appendleft(entry)
                continue
            if left := chunk.count - turn.games:
                rest = chunk._replace(first=chunk.first + turn.games, count=left)
                waiting.appendleft(_Waiting(number, rest, turn.seconds * left / turn.games))
            yield number, chunk._replace(count=turn.games), turn.run


def _cut(entry: _Waiting, pieces: int) -> list[_Waiting]:
    """Into even pieces of whole samples."""
    number, chunk, seconds = entry
    per_sample = chunk.variants[0].games_per_sample
    samples = chunk.count // per_sample
    pieces = max(1, min(pieces, samples))
    edges = [samples * piece // pieces * per_sample for piece in range(pieces)] + [chunk.count]
    return [
        _Waiting(number, chunk._replace(first=chunk.first + start, count=end - start), seconds and seconds / pieces)
        for start, end in pairwise(edges)
    ]


def play(jobs: Sequence[Job], *, threads: int | None = None, progress: Progress | None = None) -> list[Run]:
    """One run for each job, played on this machine."""
    for job in jobs:
        check(job)
    runs: dict[int, Run] = {}
    with closing(Threads(threads)) as workers:
        for number, chunk, run in hand_out(enumerate(jobs), workers):
            if number in runs:
                run += runs[number]
            runs[number] = run
            if progress:
                progress(chunk.count * len(chunk.variants))
    return [runs[number] for number in range(len(jobs))]


def tally(
    matchup: Matchup, n: int, *, seed: int = 0, threads: int | None = None, progress: Progress | None = None
) -> Tally:
    """Games 0 to `n - 1`, with `n` rounded up to whole samples."""
    count = n + -n % matchup.games_per_sample
    return play([Job([matchup], seed, 0, count)], threads=threads, progress=progress)[0].tallies[0]


def check(job: Job) -> None:
    if not 0 <= job.seed < 2**63:
        raise InputError(f"{job.seed} cannot be a seed", "Give a whole number from 0 up, of at most 18 digits.")
    if not 1 <= job.count <= MOST_GAMES:
        raise InputError(f"{job.count:,} games cannot be played", f"Give from 1 to {MOST_GAMES:,}.")
