"""Monsters on one core, against one plain-Python bout (baselines.py) timed in the same run."""

import time
from collections.abc import Callable

import numpy as np
from baselines import plain_python

from fairfight.sim.engine import bout, engine_of, skirmish
from fairfight.sim.gamefile.load import load
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import Tally

ACTIVATIONS_A_BOUT = 22.5
MOST_FOR_TEN_TIMES_THE_FIGHTERS = 25


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def timed(matchup: Matchup, games: int) -> tuple[Tally, float]:
    winners = np.empty(games, np.int8)
    return matchup.play(0, 0, winners), best_seconds(lambda: matchup.play(0, 0, winners))


def seconds_a_round(matchup: Matchup, games: int) -> float:
    tally, seconds = timed(matchup, games)
    return seconds / float(tally.rounds @ np.arange(len(tally.rounds)))


def main() -> bool:
    """Print the ratios, and return whether they meet their targets."""
    game, plain = load("monsters"), best_seconds(lambda: plain_python(10_000)) / 10_000
    _, seconds = timed(bout(game, "gravelgut", "zipwing"), 40_000)
    print(f"gravelgut against zipwing: {plain * 40_000 / seconds:.1f} bouts in the time of one plain-Python bout")

    rates = {}
    for tactic in engine_of(game).tactics(game):
        tally, seconds = timed(skirmish(game, tactics=[tactic]), 8_000)
        rates[tactic] = tally.extra["activations"][0] * plain / seconds
        print(f"street, {tactic}: {rates[tactic]:.0f} activations a plain-Python bout (target {ACTIVATIONS_A_BOUT})")

    small = large = skirmish(game)
    for side, team in zip("ab", small.sides, strict=True):
        for squad in team.squads:
            large = large.changed(f"{side}.{squad.unit}.count", 10 * squad.count)
    growth = seconds_a_round(large, 1_000) / seconds_a_round(small, 10_000)
    print(f"ten times the fighters: {growth:.1f} times the cost a round (at most {MOST_FOR_TEN_TIMES_THE_FIGHTERS})")
    return min(rates.values()) >= ACTIVATIONS_A_BOUT and growth <= MOST_FOR_TEN_TIMES_THE_FIGHTERS


if __name__ == "__main__":
    raise SystemExit(0 if main() else 1)
