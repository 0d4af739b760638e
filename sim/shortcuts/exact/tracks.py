"""The states of a bout whose sides each fall in one fixed order, but which is not plain.

Its rules may read head counts, deal packets and hurt the attacker, and a side may roll as one. A state is still just a
rung of each side (see `rungs.py`), so an attack is worked out for all states at once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.formula.terms import Fact
from fairfight.sim.native import layout
from fairfight.sim.rules.outcomes import Cell
from fairfight.sim.rules.rule import Rule
from fairfight.sim.shortcuts.damage_track import track_length
from fairfight.sim.shortcuts.exact.attacks import packets_of
from fairfight.sim.shortcuts.exact.order import orders_of_sides
from fairfight.sim.shortcuts.exact.plain import EXPECTED, Mass, PairsOfRungs
from fairfight.sim.shortcuts.exact.state import Bands, Judge

MOST_STATES = 100_000
_BLOWS = (layout.DEALS, layout.DEALS_PACKETS)
_BACKLASH = (layout.SUFFERS, layout.SUFFERS_PACKETS)

Places = NDArray[np.int64]


class _Threads(NamedTuple):
    """One attack by a squad, from each state in which it can be made."""

    sources: Places
    targets: Places
    chances: Mass
    expected: Mass
    """[state; each of `EXPECTED`]"""
    attacks: Places
    """[state]: how many the squad makes in its go, while any enemy is left."""


class TrackStates(PairsOfRungs):
    """See `solve.States`."""

    @staticmethod
    def suits(judge: Judge) -> bool:
        plan, settings = judge.plan, judge.settings
        columns = {column for rule in plan.effects for column in range(len(rule.outputs)) if rule.gives(column)}
        if not (
            plan.falls_in_order
            and settings.order == "alternate"
            and columns <= {*_BLOWS, *_BACKLASH}
            and all(fact.name in ("allies", "enemies") for fact in plan.facts)
            and track_length(plan, 0) * track_length(plan, 1) <= MOST_STATES
        ):
            return False
        healths = [[squad.troop.most_health for squad in plan.squads if squad.side == side] for side in range(2)]
        as_listed = "weakest" not in settings.target or all(side == sorted(side) for side in healths)
        lone_attacker_is_in_front = settings.rolls == "side" and as_listed and max(s.volley for s in plan.squads) <= 1
        return lone_attacker_is_in_front or columns.isdisjoint(_BACKLASH)

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge, orders_of_sides(judge.settings.order, judge.settings.first))
        self._rungs = np.indices(self.shape).reshape(2, -1)
        self._in = self.standing[0][self._rungs[0]] + self.standing[1][self._rungs[1]]
        """[state; squad]"""
        self._lively = np.zeros(len(self._in), bool)
        self._threads = {n: self._attack(n) for n, squad in enumerate(self.plan.squads) if squad.volley}

    def _attack(self, number: int) -> _Threads:
        squad = self.plan.squads[number]
        own, enemy = self._rungs[squad.side], self._rungs[1 - squad.side]
        expected, threads = np.zeros((len(own), 3)), []
        for target, pairing in squad.pairings[0].items():
            facing = np.flatnonzero((self._in[:, number] > 0) & (self._in[:, target] > 0))
            for cell, states in self._cells(pairing.attack, squad.side, facing):
                self._lively[states] |= any(any(row) for row, _ in cell)
                states = states[self.fronts[1 - squad.side][enemy[states]] == target]
                for row, chance in cell:
                    self.judge.spend(12 + len(states) / 50)
                    dealt = self._fall(1 - squad.side, enemy[states], packets_of(row, layout.DEALS))
                    suffered = self._fall(squad.side, own[states], packets_of(row, layout.SUFFERS))
                    first, second = (dealt, suffered) if squad.side else (suffered, dealt)
                    threads.append((states, states + first * self.shape[1] + second, np.full(len(states), chance)))
                    expected[states] += chance * np.stack([np.ones(len(states)), dealt, row[layout.DEALS] - dealt], 1)
        sources, targets, chances = map(np.concatenate, zip(*threads, strict=True))
        attacks = self._attackers(number) * squad.volley * (self.lefts[1 - squad.side][enemy] > 0)
        return _Threads(sources, targets, chances, expected, attacks)

    def _attackers(self, number: int) -> Places:
        standing: Places = self._in[:, number]
        side = self.plan.squads[number].side
        if self.plan.settings.rolls == "figure":
            return standing
        ahead = [n for n in range(number) if self.plan.squads[n].side == side and self.plan.settings.rolls == "side"]
        return np.minimum(standing, 1) * ~self._in[:, ahead].any(axis=1)  # type: ignore[no-any-return]

    def _cells(self, rule: Rule, side: int, states: Places) -> list[tuple[Cell, Places]]:
        """Each cell of the rule, with the states in which it is the one rolled."""
        heads = [self._in[states] @ self._counted(fact, side) for fact in rule.facts]
        self.judge.spend(len(states) * (1 + len(heads)) / 4)
        found: dict[int, tuple[Cell, list[int]]] = {}
        for state, *values in np.stack([states, *heads], 1).tolist():
            cell = self.judge.cell_given(rule, values)
            found.setdefault(id(cell), (cell, []))[1].append(state)
        return [(cell, np.array(alike)) for cell, alike in found.values()]

    def _counted(self, fact: Fact, side: int) -> NDArray[Any]:
        sides = np.array([squad.side for squad in self.plan.squads])
        return (sides == side ^ (fact.name == "enemies")) & self.plan.counted(fact.tag)  # type: ignore[no-any-return]

    def _fall(self, side: int, rungs: Places, packets: tuple[int, ...]) -> Places:
        """How many rungs the packets take."""
        now = rungs
        for damage in packets:
            most = self.shape[side] - 1 - now if self.plan.settings.excess == "spills" else self.lefts[side][now]
            now = now + np.minimum(damage, most)
        return now - rungs

    def _in_order(self, mass: Mass, bands: Bands, totals: Mass) -> Mass:
        mass = mass.ravel()
        for (side,) in bands:
            done = np.zeros_like(mass)  # a side that rolls as one has no second roll when its leader falls
            for squad, threads in self._threads.items():
                for made in range(threads.attacks.max() if self.plan.squads[squad].side == side else 0):
                    self.judge.spend(10 + len(threads.sources) / 150)
                    firing = mass * (threads.attacks > made)
                    totals[squad, EXPECTED] += firing @ threads.expected
                    fired = np.bincount(threads.targets, firing[threads.sources] * threads.chances, len(mass))
                    mass = mass * (threads.attacks <= made)
                    if self.plan.settings.rolls == "side" and made + 1 == self.plan.squads[squad].volley:
                        done += fired
                    else:
                        mass += fired
            mass = mass + done
        return mass.reshape(self.shape)

    def stalled(self) -> NDArray[np.bool_]:
        return np.tile(~self._lively, len(self.lasting))
