"""Fights of two to four sides whose odds are made up from a seed, and in which any change moves any outcome."""

import random
from dataclasses import replace

import numpy as np
from stand_ins import ATTACKS, Scenery, SeatDecides, Side, Squad, Tally, loads

TEAMS, UNITS = ("red", "blue", "green", "gold"), ("ant", "bee", "cat", "doe")
GAME = loads(
    """
format = 1
units = { ant = { skill = 1 }, bee = { skill = 4 }, cat = { skill = 4 }, doe = { skill = 4 } }
attack.deals = "d6 >= skill + wet + dark"
rulings = { wet = { default = 0, choices = [0, 1] }, dark = { default = 0, choices = [0, 1, 2] } }
"""
)


class MadeUp(SeatDecides):
    """Each change does nothing, or moves a part of one outcome to another. The last outcome is a draw.

    Two sides may be a bout, which can be solved.
    """

    games_per_sample = 1

    def __init__(self, seed, teams=2, is_bout=False, changes=()):
        self.recipe = {"seed": seed, "teams": teams, "is_bout": is_bout}
        self.game, self.changes, self.is_bout = GAME, dict(changes), is_bout
        counts = [self.changes.get(f"{letter}.{unit}.count", 2) for letter, unit in zip("abcd", UNITS, strict=True)]
        self.sides = tuple(Side((Squad(UNITS[k], UNITS[k], counts[k]),), TEAMS[k]) for k in range(teams))
        luck = random.Random(seed)
        weights = [luck.choice([0, 1, 4, 4, 4, 5, 12]) for _ in range(teams)] + [luck.choice([0, 0, 2, 9])]
        self.shares = np.array(weights if any(weights) else [*weights[:-1], 1], float)
        self.shares /= self.shares.sum()
        for path, value in sorted(self.changes.items()):
            luck = random.Random(f"{seed} {path}")
            source, goal = luck.sample(range(teams + 1), 2)
            part = random.Random(f"{seed} {path} {value}").choice([0, 0.03, 0.5, 1]) * (luck.random() < 0.7)
            moved = part * self.shares[source]
            self.shares[source] -= moved
            self.shares[goal] += moved

    def changed(self, path, value):
        return MadeUp(**self.recipe, changes=self.changes | {path: value})

    def tally(self, wins, exact=False):
        teams, games = len(self.sides), wins.sum()
        tally = Tally.empty(sides=teams, endings=2, rounds=9, figures=2, squads=teams, exact=exact)
        tally.results[:-1, 0] = tally.margins[:, 10] = tally.survivors[:, 1, 2] = wins[:-1]
        tally.results[-1, 1], tally.survivors[:, 0, 0] = wins[-1], games - wins[:-1]
        tally.rounds[3] = tally.lead_changes[0] = tally.squads[:, ATTACKS] = tally.squares[:, ATTACKS] = games
        extra = {"seats": wins[:-1], "falls": np.zeros((6, 8), int), "attack_squares": np.array([teams**2 * games])}
        return replace(tally, extra={} if self.is_bout else extra)

    def play(self, seed, first, winners):
        luck = np.random.Generator(np.random.PCG64(seed).advance(first)).random(len(winners))
        winners[:] = np.searchsorted(self.shares.cumsum()[:-1], luck, "right")
        return self.tally(np.bincount(winners, minlength=len(self.shares)))

    def exact(self):
        return self.tally(self.shares, exact=True)

    def scenery(self):
        return Scenery(8, 6, False)

    def setup(self):
        return {"sides": [side.name for side in self.sides]} if self.is_bout else {"scenario": "yard"}
