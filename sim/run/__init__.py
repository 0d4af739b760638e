"""Playing matchups in chunks, on threads or on a cluster, and going on after an interruption."""

from collections.abc import Sequence
from contextlib import closing

from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run.chunks import MOST_GAMES, Job, Run, check, set_up
from fairfight.sim.run.threads import Threads
from fairfight.sim.run.workers import Workers, hand_out
from fairfight.sim.tally import Tally

__all__ = ["MOST_GAMES", "Job", "Run", "Threads", "Workers", "check", "hand_out", "play", "set_up", "tally"]


def play(jobs: Sequence[Job], *, threads: int | None = None) -> list[Run]:
    """One run for each job, played on this machine, with no progress shown and no parts kept."""
    for job in jobs:
        check(job)
    runs: dict[int, Run] = {}
    with closing(Threads(threads)) as workers:
        for number, _, run in hand_out(enumerate(jobs), workers):
            if number in runs:
                run += runs[number]
            runs[number] = run
    return [runs[number] for number in range(len(jobs))]


def tally(matchup: Matchup, n: int, *, seed: int = 0, threads: int | None = None) -> Tally:
    """Games 0 to `n - 1`, with `n` rounded up to whole samples."""
    count = n + -n % matchup.games_per_sample
    return play([Job([matchup], seed, 0, count)], threads=threads)[0].tallies[0]
