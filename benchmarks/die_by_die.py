"""Timing fairfight beside a C program that plays the same fights die by die, and checking that the two agree."""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fairfight.sim import run
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.tally import Tally

COMPILER = ("cc", "-O3", "-march=native", "-Wall", "-Wextra")


class PlayedInC(NamedTuple):
    bouts: int
    seconds: float
    wins: int
    rounds: int


@contextmanager
def compiled(source: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / source.stem
        subprocess.run([*COMPILER, source, "-o", program], check=True)
        yield program


def timed_c(program: Path, fight: str, bouts: int) -> PlayedInC:
    seconds, wins, rounds = subprocess.check_output([program, fight, str(bouts)]).split()
    return PlayedInC(bouts, float(seconds), int(wins), int(rounds))


def timed_play(matchup: Matchup, bouts: int, *, seed: int = 0, first: int = 0) -> tuple[float, Tally]:
    """On one core, numbered from `first`."""
    start = time.process_time()
    [played] = run.play([run.Job([matchup], seed, first, bouts)], threads=1)
    return time.process_time() - start, played.tallies[0]


def check_alike(fight: str, tally: Tally, in_c: PlayedInC) -> None:
    """Stop if the first side's share of wins, or the mean length, differs by five standard errors."""
    bouts, lengths = tally.rounds.sum(), np.arange(len(tally.rounds))
    share, length = tally.wins[0] / bouts, tally.rounds @ lengths / bouts
    for name, ours, theirs, variance in (
        ("wins", share, in_c.wins / in_c.bouts, share * (1 - share)),
        ("rounds", length, in_c.rounds / in_c.bouts, tally.rounds @ lengths**2 / bouts - length**2),
    ):
        if abs(ours - theirs) > 5 * math.sqrt(variance / bouts + variance / in_c.bouts):
            sys.exit(f"{fight}: the {name} differ: {ours:.4f} in fairfight and {theirs:.4f} in C")
