"""Bout speed beside the three baselines, and peak memory against the number of bouts."""

import math
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from baselines import compiled_c, plain_python, vectorised_numpy
from memory import with_peak_memory

import fairfight as ff
from fairfight.sim import run
from fairfight.sim.loading import load
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.engines import bout

EXACT = 0.368801
REPEATS = 5


def speeds(ways: dict[str, tuple[Callable[[int], int], int]]) -> dict[str, float]:
    """Bouts a second at each way's best. The ways take turns, so that a busy moment slows them all."""
    best = dict.fromkeys(ways, 0.0)
    for _ in range(REPEATS):
        for name, (play, n) in ways.items():
            start = time.perf_counter()
            wins = play(n)
            best[name] = max(best[name], n / (time.perf_counter() - start))
            if abs(wins / n - EXACT) > 5 * math.sqrt(EXACT * (1 - EXACT) / n):
                sys.exit(f"{name} is wrong: the naughts won {wins / n:.4f}")
    return best


def compare_speeds() -> None:
    matchup = bout(load("teddies"), "3 naught", "8 commando")
    assert isinstance(matchup, Bout)

    def as_usual(n: int) -> int:
        return int(run.tally(matchup, n, threads=1).wins[0])

    def figure_by_figure(n: int) -> int:
        tally = matchup.empty_tally()
        matchup.arena.play(0, 0, np.empty(n, np.int8), tally)
        return int(tally.wins[0])

    as_usual(1), figure_by_figure(1)
    with tempfile.TemporaryDirectory() as folder:
        rates = speeds(
            {
                "plain Python": (plain_python, 20_000),
                "NumPy": (vectorised_numpy, 1_000_000),
                "C, die by die": (compiled_c(Path(folder)), 2_000_000),
                "fairfight, one core": (as_usual, 6_000_000),
                "fairfight, figure by figure": (figure_by_figure, 200_000),
            }
        )
    print('"3 naught" against "8 commando"')
    for name, rate in rates.items():
        print(f"  {name:28} {rate:12,.0f} bouts/s {rate / rates['plain Python']:7.1f} times plain Python")


def ask(n: int) -> None:
    ff.load("teddies").bout("3 naught", "8 commando", n=n, progress=False)


def compare_memory() -> None:
    (_, small), (_, large) = (with_peak_memory(ask, n) for n in (10**6, 10**9))
    print(f"Peak memory at a billion bouts is {large / small:.3f} times that at a million.")


def main() -> None:
    compare_speeds()
    compare_memory()
