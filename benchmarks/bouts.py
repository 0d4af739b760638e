"""Bout speed beside the three baselines, and peak memory against the number of bouts."""

import itertools
import math
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from baselines import compiled_c, plain_python, vectorised_numpy
from memory import with_peak_memory

import fairfight as ff
from fairfight.sim import run
from fairfight.sim.loading import load
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.engines import bout
from fairfight.sim.matchups.matchup import Matchup

EXACT = 0.368801
REPEATS = 5
SIDES = "3 naught", "8 commando"
STUN = Path(__file__).with_name("stun.toml")


def speeds(ways: dict[str, tuple[Callable[[int], int], int, float]]) -> dict[str, float]:
    """Bouts a second at each way's best. The ways take turns, so that a busy moment slows them all."""
    best = dict.fromkeys(ways, 0.0)
    for _ in range(REPEATS):
        for name, (play, n, exact) in ways.items():
            start = time.perf_counter()
            wins = play(n)
            best[name] = max(best[name], n / (time.perf_counter() - start))
            if abs(wins / n - exact) > 5 * math.sqrt(exact * (1 - exact) / n):
                sys.exit(f"{name} is wrong: the naughts won {wins / n:.4f}")
    return best


def compare_speeds() -> None:
    matchup, stunning, seeds = bout(load("teddies"), *SIDES), bout(load(STUN), *SIDES), itertools.count()
    assert isinstance(matchup, Bout)
    with_stun = float(stunning.exact().wins[0])

    def played(fight: Matchup, n: int) -> int:
        return int(run.tally(fight, n, seed=next(seeds), threads=1).wins[0])

    def figure_by_figure(n: int) -> int:
        tally = matchup.empty_tally()
        matchup.arena.play(0, 0, np.empty(n, np.int8), tally)
        return int(tally.wins[0])

    played(matchup, 1), played(stunning, 1), figure_by_figure(1)
    with tempfile.TemporaryDirectory() as folder:
        rates = speeds(
            {
                "plain Python": (plain_python, 20_000, EXACT),
                "NumPy": (vectorised_numpy, 1_000_000, EXACT),
                "C, die by die": (compiled_c(Path(folder)), 2_000_000, EXACT),
                "fairfight, one core": (partial(played, matchup), 6_000_000, EXACT),
                "fairfight, figure by figure": (figure_by_figure, 200_000, EXACT),
                "with a stun counter, afresh": (lambda n: played(bout(stunning.game, *SIDES), n), 10**6, with_stun),
                "with a stun counter, again": (partial(played, stunning), 10**6, with_stun),
            }
        )
    print('"3 naught" against "8 commando"')
    for name, rate in rates.items():
        print(f"  {name:28} {rate:12,.0f} bouts/s {rate / rates['plain Python']:7.1f} times plain Python")


def ask(game: str | Path, n: int) -> None:
    ff.load(game).bout(*SIDES, n=n, progress=False)


def compare_memory() -> None:
    for name, game, few in (("Plain", "teddies", 10**6), ("With a stun counter", STUN, 10**5)):
        (_, small), (_, large) = (with_peak_memory(ask, game, n) for n in (few, 1000 * few))
        print(f"{name}, peak memory at {1000 * few:,} bouts is {large / small:.3f} times that at {few:,}.")


def main() -> None:
    compare_speeds()
    compare_memory()
