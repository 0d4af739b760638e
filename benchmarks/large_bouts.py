"""Bouts that are too large or too varied to merge, beside die-by-die C written for each, and at ten times the figures.

python benchmarks/large_bouts.py
"""

import math
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from fairfight.sim import run
from fairfight.sim.engine import bout
from fairfight.sim.gamefile.load import load
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import ATTACKS, Tally

BOUTS = 200_000
REPEATS = 5
FIGHTS = {
    "teddies": ("18 trooper + 9 commando + 3 naught", "20 trooper + 7 commando + 3 naught", None),
    "armymen": ("5 rifle", "5 pistol", 6),
}


def timed_play(matchup: Matchup, n: int) -> tuple[float, Tally]:
    start = time.process_time()
    tally = run.tally(matchup, n, threads=1)
    return time.process_time() - start, tally


def timed_c(program: Path, game: str) -> tuple[float, list[int]]:
    seconds, *counts = subprocess.check_output([program, game, str(BOUTS)]).split()
    return float(seconds), list(map(int, counts))


def check_alike(game: str, tally: Tally, wins: int, rounds: int) -> None:
    share, lengths = tally.wins[0] / BOUTS, np.arange(len(tally.rounds))
    length = tally.rounds @ lengths / BOUTS
    for name, ours, theirs, variance in (
        ("wins", share, wins / BOUTS, share * (1 - share)),
        ("rounds", length, rounds / BOUTS, tally.rounds @ lengths**2 / BOUTS - length**2),
    ):
        if abs(ours - theirs) > 5 * math.sqrt(2 * variance / BOUTS):
            sys.exit(f"{game}: the {name} differ: {ours:.4f} in fairfight and {theirs:.4f} in C")


def compare(program: Path, game: str) -> None:
    """Each at its best. They take turns, so that a busy moment slows them all."""
    first, second, distance = FIGHTS[game]
    usual = bout(load(game), first, second, distance)
    tenfold = bout(load(game), re.sub(r"\d+", r"\g<0>0", first), re.sub(r"\d+", r"\g<0>0", second), distance)
    ours = theirs = larger = math.inf
    for _ in range(REPEATS):
        (seconds, tally), (c_seconds, counts) = timed_play(usual, BOUTS), timed_c(program, game)
        check_alike(game, tally, *counts)
        larger_seconds, larger_tally = timed_play(tenfold, BOUTS // 10)
        ours, theirs, larger = min(ours, seconds), min(theirs, c_seconds), min(larger, larger_seconds)
    attacks, larger_attacks = (each.squads[:, ATTACKS].sum() for each in (tally, larger_tally))
    print(f'{game}: "{first}" against "{second}"')
    print(f"  {'C, die by die':28} {BOUTS / theirs:12,.0f} bouts/s")
    print(f"  {'fairfight, one core':28} {BOUTS / ours:12,.0f} bouts/s {theirs / ours:7.2f} times C")
    print(
        f"  At ten times the figures, an attack takes {larger / larger_attacks / (ours / attacks):.2f} times as long."
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "large_bouts"
        subprocess.run(["cc", "-O3", "-march=native", Path(__file__).with_suffix(".c"), "-o", program], check=True)
        for game in FIGHTS:
            compare(program, game)


if __name__ == "__main__":
    main()
