"""Skirmishes on one core, measured in plain-Python bouts of the same run: `python benchmarks/skirmishes.py`."""

import time
from collections.abc import Callable

import numpy as np
from baselines import plain_python

from fairfight.sim.engine import engine_of, skirmish
from fairfight.sim.gamefile.load import load, shipped
from fairfight.sim.matchup import Matchup
from fairfight.sim.tally import Tally

REPEATS = 5
BOUTS = 4_000
SECONDS = 0.15
"""For one repeat of one matchup."""


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cost(matchup: Matchup) -> tuple[float, Tally]:
    """What some games cost in plain-Python bouts, and their tally. Both are timed turn about, and the best kept."""

    def play(games: int) -> Tally:
        return matchup.play(0, 0, np.empty(games, np.int8))

    play(0)
    games = max(12, round(12 * SECONDS / max(seconds(lambda: play(12)), 1e-3)))
    times = [(seconds(lambda: play(games)), seconds(lambda: plain_python(BOUTS))) for _ in range(REPEATS)]
    ours, theirs = map(min, zip(*times, strict=True))
    return ours / theirs * BOUTS, play(games)


def cost_of_a_round(matchup: Matchup) -> float:
    bouts, tally = cost(matchup)
    return bouts / float(tally.rounds @ np.arange(len(tally.rounds)))


def ten_times_the_figures(matchup: Matchup) -> Matchup:
    """On the same table, against the same towers and donuts."""
    for unit, count in (("trooper", 120), ("commando", 80), ("naught", 30)):
        matchup = matchup.changed(f"{unit}.count", count)
    return matchup


def main() -> None:
    quiet = load("teddies").changed("random_events", False)
    bouts, tally = cost(skirmish(quiet))
    print(f"teddies without events: a game costs {bouts / tally.games:.1f} plain-Python bouts (target: at most 15)")
    for game in map(load, shipped()):
        if engine_of(game).scenarios(game):
            bouts, tally = cost(skirmish(game))
            speed, decided = tally.extra["activations"][0] / bouts, 1 - tally.wins[-1] / tally.games
            print(f"{game.id}: {speed:.0f} activations a bout (target: at least 45); {decided:.0%} decided")
    for tactic in ("rush", "brawl"):
        usual = skirmish(quiet, tactics=[tactic])
        growth = cost_of_a_round(ten_times_the_figures(usual)) / cost_of_a_round(usual)
        print(f"teddies, {tactic}, ten times the figures: a round costs {growth:.1f} times (target: at most 25)")


if __name__ == "__main__":
    main()
