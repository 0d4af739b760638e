"""Games and matchups whose odds are known without playing them."""

import json

import numpy as np

import fairfight as ff
from fairfight.sim.gamefile.sides import Side, Squad
from fairfight.sim.loading import loads
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.scenery import Feature, Scenery
from fairfight.sim.tally import ATTACKS, DEAD, Tally

AWKWARD_NAMES = ("$5 bear_1 $", "_x", "Bär", "=1+1", "[bold]red[/bold]", "<b>&amp;", "a very long name " * 5 + "indeed")


def duel_text(units, order="simultaneous"):
    """Each unit kills with one hit, on a d6 of at least its number."""
    rows = "\n".join(f"{json.dumps(name)} = {{ skill = {skill} }}" for name, skill in units.items())
    return f'format = 1\n[units]\n{rows}\n[attack]\ndeals = "d6 >= skill"\n[bout]\norder = "{order}"\n'


def duel(units, order="simultaneous"):
    return ff.Game(loads(duel_text(units, order)))


class SeatDecides(Matchup):
    """A skirmish in which, on the same luck, the first seat wins with chance `seat`, and else the first team with
    chance `skill`. So over both seatings the first team wins seat / 2 + (1 - seat) * skill."""

    endings = ("took the flag", "dusk")
    games_per_sample = 2

    def __init__(self, seat, skill, names=("red (rush)", "blue (guard)")):
        self.seat, self.skill, self.game = seat, skill, loads(duel_text({"kid": 4}))
        self.sides = tuple(Side((Squad("kid", "kid", 2),), name) for name in names)

    def play(self, seed, first, winners):
        tally = Tally.empty(sides=2, endings=2, rounds=9, figures=2, squads=2)
        luck = np.random.Generator(np.random.PCG64(seed).advance(first)).random((len(winners) // 2, 2)).repeat(2, 0)
        turned = np.arange(len(winners)) % 2
        winners[:] = np.where(luck[:, 0] < self.seat, turned, luck[:, 1] >= self.skill)
        wins = np.bincount(winners, minlength=2)
        tally.results[:2, 0] = tally.margins[:, 10] = tally.survivors[:, 1, 2] = wins
        tally.survivors[:, 0, 0] = wins[::-1]
        tally.squads[:, DEAD], tally.squares[:, DEAD] = 2 * wins[::-1], 4 * wins[::-1]
        tally.squads[:, ATTACKS], tally.squares[:, ATTACKS] = 3 * len(winners), 9 * len(winners)
        tally.rounds[3] = tally.lead_changes[0] = len(winners)
        falls = np.zeros((6, 8), np.int64)
        falls[1, 6] = 2 * len(winners)
        seats = np.bincount(winners ^ turned, minlength=2)
        tally.extra = {"seats": seats, "falls": falls, "attack_squares": np.array([36 * len(winners)])}
        return tally

    def scenery(self):
        flag = Feature("flag", "disc", ((1, 1),), 0.5, ("base",), seat=0)
        fence = Feature("_fence $", "wall", ((4, 1), (4, 5)), effects=("blocks",))
        return Scenery(8, 6, False, (flag, fence, Feature("ice", "box", ((5, 3), (7, 5)), effects=("slows",))))

    def changed(self, path, value):
        return SeatDecides(**{"seat": self.seat, "skill": self.skill, path: value})

    def setup(self):
        return {"scenario": "yard"}

    def conventions(self):
        return "Seats are swapped."

    def record(self, seed, number):
        raise NotImplementedError
