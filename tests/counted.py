"""A matchup whose tallies show exactly which games were played, and that can be made slow or interrupted."""

import os
import time
from pathlib import Path

import numpy as np
from stand_ins import duel_text

from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.loading import loads
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.tally import Tally

GAME = loads(duel_text({"kid": 4}))
NUMBERS = 6_000


class Counted(Matchup):
    """Side `a` wins the games whose number, plus the seed, `every` divides. `extra["plays"]` counts plays by number.

    Each game takes `seconds`. Setting it up adds the process's id to the file `log`, if there is one.
    """

    endings = ("won",)
    sides = (Side((Squad("kid", "kid", 1),), "red"), Side((Squad("kid", "kid", 1),), "blue"))

    def __init__(self, every=2, seconds=0.0, games_per_sample=1, log=None, game=GAME):
        self.every, self.seconds, self.games_per_sample, self.log = every, seconds, games_per_sample, log
        self.game = game

    def play(self, seed, first, winners):
        assert first % self.games_per_sample == len(winners) % self.games_per_sample == 0
        if self.log and not len(winners):
            with Path(self.log).open("a") as log:
                print(os.getpid(), file=log)
        time.sleep(self.seconds * len(winners))
        numbers = np.arange(first, first + len(winners))
        winners[:] = (numbers + seed) % self.every != 0
        tally = Tally.empty(sides=2, endings=1, rounds=1, figures=1, squads=2)
        tally.results[:2, 0] = np.bincount(winners, minlength=2)
        tally.extra = {"plays": np.bincount(numbers, minlength=NUMBERS)}
        return tally

    def changed(self, path, value):
        return type(self)(**vars(self) | {path: value})

    def setup(self):
        return {}

    def conventions(self):
        return ""

    def record(self, seed, number):
        raise NotImplementedError


class Fatal(Counted):
    """It ends the process that plays it, as running out of memory would."""

    def play(self, seed, first, winners):
        os._exit(1)


class Watcher:
    """A progress display that calls `act` once, when more than `after` games have been played."""

    def __init__(self, after=float("inf"), act=None):
        self.expected, self.played, self.after, self.act = 0, 0, after, act or press_ctrl_c

    def expect(self, games):
        self.expected += games

    def advance(self, games):
        self.played += games
        if self.played > self.after:
            self.after = float("inf")
            self.act()


def press_ctrl_c():
    raise KeyboardInterrupt


def played_once_each(run, first, count):
    expected = [int(first <= number < first + count) for number in range(NUMBERS)]
    return all(tally.extra["plays"].tolist() == expected for tally in run.tallies)


def same(runs, others):
    def counts(run):
        return run.tallies, run.samples.tolist(), run.joint.tolist()

    return list(map(counts, runs)) == list(map(counts, others))
