"""The states of a bout whose sides each fall in one fixed order, but which is not plain.

Its rules may read head counts, deal packets and hurt the attacker, and a side may roll as one. A state is still just a
box of each side's damage track, so an attack is worked out for all states at once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.formula.terms import TARGET, Fact
from fairfight.sim.native import layout
from fairfight.sim.rules.outcomes import Cell
from fairfight.sim.rules.rule import Rule
from fairfight.sim.shortcuts.damage_track import track_length
from fairfight.sim.shortcuts.exact.attacks import columns_given, packets_of
from fairfight.sim.shortcuts.exact.order import orders_of_sides
from fairfight.sim.shortcuts.exact.plain import EXPECTED, Mass, TwoTracks
from fairfight.sim.shortcuts.exact.state import Bands, Judge

MOST_STATES = 100_000
_DEALT = (layout.DEALS, layout.DEALS_PACKETS)
_SUFFERED = (layout.SUFFERS, layout.SUFFERS_PACKETS)

Places = NDArray[np.int64]


class _Attack(NamedTuple):
    """One attack by a squad, from each state in which it can be made."""

    sources: Places
    targets: Places
    chances: Mass
    expected: Mass
    """[state; each of `EXPECTED`]"""
    in_a_go: Places
    """[state]: how many the squad makes in its go, while any enemy is left."""


class TrackStates(TwoTracks):
    """See `solve.States`."""

    @staticmethod
    def suits(judge: Judge) -> bool:
        plan, settings, columns = judge.plan, judge.settings, columns_given(judge.plan.effects)
        if not (
            plan.falls_in_order
            and settings.order == "alternate"
            and columns <= {*_DEALT, *_SUFFERED}
            and all(fact.name in ("allies", "enemies") for fact in plan.facts)
            and track_length(plan, 0) * track_length(plan, 1) <= MOST_STATES
        ):
            return False
        healths = [[squad.troop.most_health for squad in plan.squads if squad.side == side] for side in range(2)]
        as_listed = "weakest" not in settings.target or all(side == sorted(side) for side in healths)
        lone_attacker_is_in_front = settings.rolls == "side" and as_listed and max(s.volley for s in plan.squads) <= 1
        return lone_attacker_is_in_front or columns.isdisjoint(_SUFFERED)

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge, orders_of_sides(judge.settings.order, judge.settings.first))
        self._boxes = np.indices(self.shape).reshape(2, -1)
        self._in = self.standing[0][self._boxes[0]] + self.standing[1][self._boxes[1]]
        """[state; squad]"""
        self._lively = np.zeros(len(self._in), bool)
        self._attacks = {n: self._attack(n) for n, squad in enumerate(self.plan.squads) if squad.volley}

    def _attack(self, number: int) -> _Attack:
        squad = self.plan.squads[number]
        own, enemy = self._boxes[squad.side], self._boxes[1 - squad.side]
        expected, outcomes = np.zeros((len(own), 3)), []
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
                    outcomes.append((states, states + first * self.shape[1] + second, np.full(len(states), chance)))
                    expected[states] += chance * np.stack([np.ones(len(states)), dealt, row[layout.DEALS] - dealt], 1)
        sources, targets, chances = map(np.concatenate, zip(*outcomes, strict=True))
        attacks = self._attackers(number) * squad.volley * (self.lefts[1 - squad.side][enemy] > 0)
        return _Attack(sources, targets, chances, expected, attacks)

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
        counted = side ^ (fact.name == "enemies") ^ (fact.about == TARGET)
        return np.array([it.side == counted for it in self.plan.squads] & np.array(self.plan.counted(fact.tag)))

    def _fall(self, side: int, boxes: Places, packets: tuple[int, ...]) -> Places:
        """How many boxes the packets take."""
        now = boxes
        for damage in packets:
            most = self.shape[side] - 1 - now if self.plan.settings.excess == "spills" else self.lefts[side][now]
            now = now + np.minimum(damage, most)
        return now - boxes

    def _in_order(self, mass: Mass, bands: Bands, totals: Mass) -> Mass:
        mass = mass.ravel()
        for (side,) in bands:
            done = np.zeros_like(mass)  # a side that rolls as one has no second roll when its leader falls
            for squad, attack in self._attacks.items():
                for made in range(attack.in_a_go.max() if self.plan.squads[squad].side == side else 0):
                    self.judge.spend(10 + len(attack.sources) / 150)
                    firing = mass * (attack.in_a_go > made)
                    totals[squad, EXPECTED] += firing @ attack.expected
                    fired = np.bincount(attack.targets, firing[attack.sources] * attack.chances, len(mass))
                    mass = mass * (attack.in_a_go <= made)
                    if self.plan.settings.rolls == "side" and made + 1 == self.plan.squads[squad].volley:
                        done += fired
                    else:
                        mass += fired
            mass = mass + done
        return mass.reshape(self.shape)

    def stalled(self) -> NDArray[np.bool_]:
        return np.tile(~self._lively, len(self.lasting))
