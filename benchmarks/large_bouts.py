"""Larger and more varied bouts, beside die-by-die C written for each, and at ten times the figures.

The Teddies fight is about the largest whose volleys are merged, so it is also timed on the kernel that takes over."""

import copy
import math
import re
from pathlib import Path

from die_by_die import check_alike, compiled, timed_c, timed_play

from fairfight.sim.loading import load
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.engines import bout
from fairfight.sim.shortcuts.merging import Merged
from fairfight.sim.shortcuts.packing import Volleys
from fairfight.sim.tally import ATTACKS

BOUTS = 200_000
REPEATS = 5
FIGHTS = {
    "teddies": ("18 trooper + 9 commando + 3 naught", "20 trooper + 7 commando + 3 naught", None),
    "armymen": ("5 rifle", "5 pistol", 6),
}


def unmerged(matchup: Bout) -> Bout:
    """The same bout, to be played as if it were too large to merge."""
    twin = copy.copy(matchup)
    twin.quickest = Volleys(twin.packed)
    return twin


def compare(program: Path, game: str) -> None:
    """Each at its best. They take turns, so that a busy moment slows them all."""
    first, second, distance = FIGHTS[game]
    usual = bout(load(game), first, second, distance)
    tenfold = bout(load(game), re.sub(r"\d+", r"\g<0>0", first), re.sub(r"\d+", r"\g<0>0", second), distance)
    assert isinstance(usual, Bout)
    ways = {"fairfight, one core": usual}
    if isinstance(usual.quickest, Merged):
        ways["fairfight, not merged"] = unmerged(usual)
    ours, theirs, larger = dict.fromkeys(ways, math.inf), math.inf, math.inf
    for _ in range(REPEATS):
        in_c = timed_c(program, game, BOUTS)
        for name, matchup in ways.items():
            seconds, tally = timed_play(matchup, BOUTS)
            check_alike(game, tally, in_c)
            ours[name] = min(ours[name], seconds)
        larger_seconds, larger_tally = timed_play(tenfold, BOUTS // 10)
        theirs, larger = min(theirs, in_c.seconds), min(larger, larger_seconds)
    attacks, larger_attacks = (each.squads[:, ATTACKS].sum() for each in (tally, larger_tally))
    print(f'{game}: "{first}" against "{second}"')
    print(f"  {'C, die by die':28} {BOUTS / theirs:12,.0f} bouts/s")
    for name, seconds in ours.items():
        print(f"  {name:28} {BOUTS / seconds:12,.0f} bouts/s {theirs / seconds:7.2f} times C")
    ratio = larger / larger_attacks / (min(ours.values()) / attacks)
    print(f"  At ten times the figures, an attack takes {ratio:.2f} times as long.")


def main() -> None:
    with compiled(Path(__file__).with_suffix(".c")) as program:
        for game in FIGHTS:
            compare(program, game)
