"""The states of a plain bout (see `BoutPlan.is_plain`), which are solved with matrices and far faster.

A state is a box of each side's damage track, and a volley moves the enemy along its track.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally
from fairfight.sim.native import layout
from fairfight.sim.shortcuts.damage_track import damage_track, track_length
from fairfight.sim.shortcuts.exact.order import Orders, orders
from fairfight.sim.shortcuts.exact.state import IN, Bands, Figure, Judge, State

Mass = NDArray[np.float64]

MOST_WORK = 2e9
"""Multiplications in one round."""
MOST_NUMBERS = 20e6
EXPECTED = slice(tally.ATTACKS, tally.WASTED + 1)
"""Attacks, damage dealt and damage wasted."""


class TwoTracks(ABC):
    """States that are a box of each side's damage track, and the order of goes if that lasts."""

    def __init__(self, judge: Judge, orders: Orders) -> None:
        self.judge, self.plan, self.orders = judge, judge.plan, orders
        self.fronts, self.lefts, self.standing, self.health = zip(
            *(damage_track(self.plan, side) for side in range(2)), strict=True
        )
        self.shape = (len(self.fronts[0]), len(self.fronts[1]))
        self.lasting = list(orders) if self.plan.settings.order_lasts else [None]

    def start(self) -> Mass:
        mass = np.zeros((len(self.lasting), *self.shape))
        mass[:, 0, 0] = [self.orders[order] if order else 1.0 for order in self.lasting]
        return mass.ravel()

    def play_round(self, mass: Mass, number: int, totals: Mass) -> Mass:
        after = []
        for before, lasting in zip(mass.reshape(-1, *self.shape), self.lasting, strict=True):
            ways = {lasting: 1.0} if lasting else self.orders
            after.append(sum(self._in_order(before * chance, bands, totals) for bands, chance in ways.items()))
        ended_on = np.array(after)
        for side in range(2):  # what a squad takes is the fall in its health
            fallen = (mass.reshape(ended_on.shape) - ended_on).sum(axis=(0, 2 - side))
            totals[:, tally.TAKEN] += fallen @ self.health[side]
        return ended_on.ravel()

    @abstractmethod
    def _in_order(self, mass: Mass, bands: Bands, totals: Mass) -> Mass:
        """One round. `mass` is [the first side's box; the second's]."""

    def _by_state(self, first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.int64]:
        """[state; ...], from the sum of something about each side's box."""
        both = (first[:, None] + second[None, :]).reshape(-1, *first.shape[1:])
        return np.concatenate([both] * len(self.lasting))

    def squads(self) -> NDArray[np.int64]:
        standing, health = self._by_state(*self.standing), self._by_state(*self.health)
        dead = np.array([len(squad.figures) for squad in self.plan.squads]) - standing
        return np.stack([standing, dead, np.zeros_like(dead), health], axis=2)

    def full_health(self) -> Sequence[float]:
        return [size - 1 for size in self.shape]


class PlainStates(TwoTracks):
    """See `solve.States`."""

    @staticmethod
    def suits(judge: Judge) -> bool:
        plan = judge.plan
        if not plan.is_plain or plan.settings.order == "initiative":  # a side's roll changes with who leads it
            return False
        if plan.settings.order == "cards" and len(plan.squads) > 5:
            return False
        boxes = [track_length(plan, side) for side in range(2)]
        kept = sum(len(squad.figures) * boxes[1 - squad.side] ** 2 for squad in plan.squads)
        orderings = math.factorial(len(plan.goes))
        work = math.prod(boxes) * sum(boxes) * orderings * len(plan.squads)
        return kept <= MOST_NUMBERS and work <= MOST_WORK and kept * max(boxes) <= 10 * MOST_WORK

    def __init__(self, judge: Judge) -> None:
        everyone = State((Figure(IN),) * len(judge.plan.squad_of))
        super().__init__(judge, orders(judge, everyone))  # a squad that is out does nothing in its place
        self.volleys = [self._volleys(number) for number in range(len(self.plan.squads))]
        self._strengths = [_runs(self.standing[it.side][:, number]) for number, it in enumerate(self.plan.squads)]

    def _volleys(self, number: int) -> Mass:
        """[how many of the squad are in; box before; box after, and then each of `EXPECTED`]"""
        squad = self.plan.squads[number]
        fronts, lefts = self.fronts[1 - squad.side], self.lefts[1 - squad.side]
        size = len(fronts)
        attack, expected = np.eye(size), np.zeros((size, 3))
        for box in range(size - 1) if any(squad.pairings) else ():
            attack[box, box], rule = 0, squad.pairings[0][int(fronts[box])].attack
            for row, chance in self.judge.cell(rule, State(()), squad.figures.start):
                lost = min(row[layout.DEALS], lefts[box])
                attack[box, box + lost] += chance
                expected[box] += chance * np.array([1, lost, row[layout.DEALS] - lost])
        # Carrying what is expected in extra columns lets one matrix power give both.
        step = np.linalg.matrix_power(np.block([[attack, expected], [np.zeros((3, size)), np.eye(3)]]), squad.volley)
        volleys = [np.eye(size + 3)]
        for _ in squad.figures:
            volleys.append(volleys[-1] @ step)
        return np.array(volleys)[:, :size]

    def _in_order(self, mass: Mass, bands: Bands, totals: Mass) -> Mass:
        if len(bands[0]) > 1:
            return self._at_once(mass, totals)
        for (go,) in bands:
            for squad in dict.fromkeys(self.plan.squad_of[figure] for figure in self.plan.goes[go]):
                turned = self.plan.squads[squad].side == 1
                mass = self._fire(mass.T, squad, totals).T if turned else self._fire(mass, squad, totals)
        return mass

    def _fire(self, mass: Mass, squad: int, totals: Mass) -> Mass:
        """`mass` is [the squad's side's box; the enemy's box]."""
        volleys, size = self.volleys[squad], mass.shape[1]
        after = np.empty((len(mass), volleys.shape[2]))
        for count, boxes in self._strengths[squad]:
            np.dot(mass[boxes], volleys[count], out=after[boxes])
        totals[squad, EXPECTED] += after[:, size:].sum(axis=0)
        return after[:, :size]

    def _at_once(self, mass: Mass, totals: Mass) -> Mass:
        """Each side fires with the figures that it had when the round began."""
        after = np.zeros_like(mass)
        firsts, seconds = (self._whole_volleys(side, mass.T if side else mass, totals) for side in range(2))
        hit_first = np.array([moves for _, moves in seconds])
        run_of = np.repeat(np.arange(len(seconds)), [boxes.stop - boxes.start for boxes, _ in seconds])
        for own, hit_second in firsts:
            if mass[own].any():
                after += np.einsum("ab,bac->cb", mass[own], hit_first[run_of, own]) @ hit_second
        self.judge.spend(len(firsts) * len(seconds) * (1 + mass.size / 2000) / 4)
        return after

    def _whole_volleys(self, side: int, mass: Mass, totals: Mass) -> list[tuple[slice, Mass]]:
        """For each run of boxes with the same head counts, how all the side's squads move the enemy."""
        whole = []
        for _, boxes in _runs(self.standing[side].sum(axis=1)):
            moves, enemy = np.eye(mass.shape[1]), mass[boxes].sum(axis=0)
            for squad in np.flatnonzero(self.standing[side][boxes.start]):
                move, expected = np.hsplit(self.volleys[squad][self.standing[side][boxes.start, squad]], [len(moves)])
                totals[squad, EXPECTED] += enemy @ moves @ expected
                moves = moves @ move
            whole.append((boxes, moves))
        return whole

    def stalled(self) -> NDArray[np.bool_]:
        return self._stalled

    @cached_property
    def _stalled(self) -> NDArray[np.bool_]:
        harmless = np.ones(self.shape, bool)
        for number, squad in enumerate(self.plan.squads):
            if not squad.figures:
                continue
            fronts = self.fronts[1 - squad.side]
            _, dealt, _ = self.volleys[number][1, :, len(fronts) :].T
            harmed = np.array([dealt[fronts == enemy].any() for enemy in range(len(self.plan.squads))])
            threatens = np.outer(self.standing[squad.side][:, number] > 0, (self.standing[1 - squad.side] > 0) @ harmed)
            harmless &= ~(threatens.T if squad.side else threatens)
        return np.tile(harmless.ravel(), len(self.lasting))


def _runs(counts: NDArray[np.int64]) -> list[tuple[int, slice]]:
    """Each value, with the run of places that have it."""
    starts = [0, *(np.flatnonzero(np.diff(counts)) + 1).tolist(), len(counts)]
    return [(int(counts[start]), slice(start, end)) for start, end in pairwise(starts)]
