"""Three bouts with abilities, beside die-by-die C written for each: a 5e party, squads with keywords, and decks.

A matchup may grow quicker as it is played, so its first bouts are timed apart from later ones. No bout is played twice.
"""

import math
from functools import reduce
from operator import iadd
from pathlib import Path

from die_by_die import check_alike, compiled, timed_c, timed_play

from fairfight.sim import run
from fairfight.sim.loading import load
from fairfight.sim.matchups.engines import bout, named_matchup
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.tally import Tally

EXAMPLES = Path(__file__).parents[1] / "examples"
FIGHTS = {
    "party": ("adventuring_day.toml", ("1 fighter + 1 rogue + 1 cleric + 1 wizard", "8 orc + 3 ogre")),
    "firefight": ("squads.toml", None),
    "duel": ("dungeon.toml", None),
}
"""Each one's file, and its sides unless it is a matchup of that file."""
BOUTS = 1_000_000
FIRST_SECONDS, REPEAT_SECONDS = 10, 1.5
REPEATS = 5


def fresh_matchup(fight: str) -> Matchup:
    """With its tables set up, and no bout played."""
    file, sides = FIGHTS[fight]
    game = load(str(EXAMPLES / file))
    matchup = bout(game, *sides) if sides else named_matchup(game, fight)
    run.set_up(matchup)
    return matchup


def first_bouts(matchup: Matchup) -> tuple[int, float, Tally]:
    """`BOUTS`, or as many as fit in `FIRST_SECONDS`, with their time. Batches grow, so that few are needed."""
    played, seconds, tallies, batch = 0, 0.0, [], 1_000
    while batch > 0:
        taken, tally = timed_play(matchup, batch, first=played)
        played, seconds = played + batch, seconds + taken
        tallies.append(tally)
        batch = min(4 * played, BOUTS - played, int((FIRST_SECONDS - seconds) * batch / taken))
    return played, seconds, reduce(iadd, tallies)


def compare(program: Path, fight: str) -> None:
    """The repeats take turns with C, so that a busy moment slows both."""
    matchup = fresh_matchup(fight)
    first, first_seconds, first_tally = first_bouts(matchup)
    later = min(BOUTS, math.ceil(REPEAT_SECONDS * first / first_seconds))
    runs_in_c, repeats = [], []
    for seed in range(1, REPEATS + 1):
        runs_in_c.append(timed_c(program, fight, BOUTS))
        repeats.append(timed_play(matchup, later, seed=seed))
    in_c = min(runs_in_c, key=lambda it: it.seconds)
    times, tallies = zip(*repeats, strict=True)
    check_alike(fight, first_tally, in_c)
    check_alike(fight, reduce(iadd, tallies), in_c)

    sides = " against ".join(f'"{side.name}"' for side in matchup.sides)
    print(f"{fight}: {sides}. The first side wins {in_c.wins / BOUTS:.0%}.")
    print(f"  {'C, die by die':36} {BOUTS / in_c.seconds:12,.0f} bouts/s")
    for name, pace in (
        (f"fairfight, its first {first:,}", first / first_seconds),
        (f"fairfight, later, best of {REPEATS}", later / min(times)),
    ):
        print(f"  {name:36} {pace:12,.0f} bouts/s {BOUTS / in_c.seconds / pace:8.2f} times C's time", flush=True)


def main() -> None:
    with compiled(Path(__file__).with_suffix(".c")) as program:
        for fight in FIGHTS:
            compare(program, fight)
