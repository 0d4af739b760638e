"""The exact odds of a bout's first go, and of one attack made again and again, where there are special rules."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.engine.fight import Fight
from fairfight.sim.engine.state import ABSENT, DOWN, IN, OUT
from fairfight.sim.formula.solver import Solver
from fairfight.sim.matchups.following import by_squad
from fairfight.sim.matchups.solving import NEGLIGIBLE, Ways
from fairfight.sim.native.records import as_rows
from fairfight.sim.players import playing
from fairfight.sim.players.following import every_way
from fairfight.sim.rules import vocabulary as v
from fairfight.sim.rules.bout.packing import PackedBout
from fairfight.sim.rules.outcomes import Cell, Outcomes
from fairfight.sim.rules.rule import Rule

WORK = 3_000_000


class FirstGo(NamedTuple):
    outcomes: Mapping[tuple[int, ...], float]
    """The second side's health lost, its figures slain and fled, and the first side's figures that are not in."""
    measures: NDArray[np.float64]
    """By squad."""
    counters: Mapping[tuple[str, str], float]


def first_go(packed: PackedBout) -> FirstGo:
    """With all that comes before it in the first round. A figure that is down counts as slain."""
    ways, plan, outcomes = Ways(packed, every_way.FIRST_GO), packed.plan, defaultdict[tuple[int, ...], float](float)
    given = [[n for it in plan.rosters if it.team == side and not it.is_reserve for n in it.pieces] for side in (0, 1)]
    counters = defaultdict[tuple[str, str], float](float)
    for fight, chance in ways.fights(ways.push_on()[1]):
        own, theirs = ([fight.pieces[number] for number in numbers] for numbers in given)
        facts = [_facts(fight, number) for number in given[1]]
        fled = sum(it.state == OUT and it.has_fled for it in theirs)
        slain, lost = (
            sum(it.state in (OUT, DOWN) for it in theirs) - fled,
            sum(it.state not in (IN, ABSENT) for it in own),
        )
        outcomes[sum(it[v.HEALTH][0] - it[v.HEALTH_LEFT][0] for it in facts), slain, fled, lost] += chance
        for way, numbers in zip(("gains", "gives"), given, strict=True):
            for fact, (name, row) in enumerate(plan.game.file.counters.items(), v.FIRST_COUNTER):
                holders = {(n, plan.squad_of[n], 0, 0)[v.HOLDERS.index(row.held_by)]: n for n in numbers}
                if change := sum(now - first for now, first in (_facts(fight, n)[fact] for n in holders.values())):
                    counters[way, name] += chance * change
    return FirstGo(outcomes, by_squad(plan, ways.expected()), counters)


def _facts(fight: Fight, piece: int) -> list[tuple[int, int]]:
    """Each as it is now, and as it was at first."""
    return [(now, first) for now, _, first in as_rows(fight.pieces[piece : piece + 1])[0][-1].tolist()]


class Drill:
    """One figure attacks another, as the first go begins. Nothing happens to the attacker."""

    def __init__(self, packed: PackedBout, piece: int, weapon: int, target: int) -> None:
        self._packed, self._attack = packed, (piece, weapon, target)
        self._ways = Ways(packed, every_way.ONE_ATTACK, self._attack)
        self._starts = self._ways.push_on()[0]

    @property
    def _likeliest(self) -> Fight:
        return next(self._ways.fights(self._starts == self._starts.max()))[0]

    @cached_property
    def is_possible(self) -> bool:
        return bool(self._starts.any()) and playing.could_attack(self._likeliest, *self._attack)

    def cell(self, rule: Rule) -> Cell:
        """Cards are drawn as if from whole decks."""
        fight, (piece, _, target) = self._likeliest, self._attack
        facts = {it: playing.fact_between(fight, piece, target, *self._packed.slot_of(it)[:2]) for it in rule.facts}
        return Outcomes(rule, Solver(WORK)).given(facts)

    def to_kill(self, most: int) -> tuple[dict[int, float], bool]:
        """The chance of needing each number of attacks, and whether `when` can bar the second."""
        needed, bars = {}, False
        for attacks in range(1, most + 1):
            resting, ended = self._ways.push_on()
            fights = self._ways.fights(ended)
            if out := sum(chance for fight, chance in fights if fight.pieces[self._attack[2]].state != IN):
                needed[attacks] = out
            if attacks == 1:
                bars = not all(playing.could_attack(fight, *self._attack) for fight, _ in self._ways.fights(resting))
            if resting.sum() < NEGLIGIBLE:
                break
        return needed, bars
