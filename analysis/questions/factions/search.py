"""Searching for each faction's best lists. Each in turn answers the others' best so far, until none gains.

Every faction meets every other equally often, with a mix of its lists. That is a zero-sum polymatrix game, whose
equilibrium one linear program finds (Cai and Daskalakis); and adding best answers to it is the double oracle method.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fairfight.analysis.answer import ROUNDING
from fairfight.analysis.lists.armies import Army, Costs, spent
from fairfight.analysis.questions.factions.hunch import Hunch
from fairfight.analysis.questions.factions.meetings import Field, Meeting, Meetings, Numbers

MOST_ROUNDS = 6
GAIN = 0.02
"""In score. An answer that gains less is kept, but calls for no other."""
LEAST_SHARE = 0.05
MOST_SPARE = 1
"""Lists that a faction keeps, though its mix has no place for them."""
TRIALS, BATCH = 1.5, 12
"""For each answer, so many lists are tried for each thing that the faction can buy, and more for several missions;
and so many of them before the hunch is made anew."""


class Turn(NamedTuple):
    """A list that gained on those before it. A faction's first is in round 0."""

    round: int
    army: Army


class Search:
    """It runs as it is made. `known` are lists to start from, where these costs allow them."""

    def __init__(self, meetings: Meetings, costs: Costs, known: Sequence[Army] = (), rounds: int = MOST_ROUNDS) -> None:
        self.meetings, self.costs, self._known = meetings, costs, list(known)
        self.drawers, self.turns = meetings.arena.drawers(costs), list[Turn]()
        self.mix = {army: 1.0 for army in known if spent(army, costs) <= meetings.budget + ROUNDING}
        """Each list that is kept, with its share of its faction's games."""
        for faction in meetings.factions:
            if not self.lists(faction):
                self._open(faction)
        self._solve()
        self.is_settled = self._answer_in_turn(rounds)

    def lists(self, faction: int) -> list[Army]:
        return [army for army in self.mix if self.meetings.faction(army) == faction]

    def good(self, faction: int) -> Field:
        """Its mix, the most used first."""
        shares = {army: self.mix[army] for army in sorted(self.lists(faction), key=lambda army: -self.mix[army])}
        shares = {army: share for army, share in shares.items() if share >= min(LEAST_SHARE, max(shares.values()))}
        return {army: share / sum(shares.values()) for army, share in shares.items()}

    def field(self, faction: int) -> Field:
        others = [self.good(other) for other in self.meetings.factions if other != faction]
        return {army: share / len(others) for mix in others for army, share in mix.items()}

    def _open(self, faction: int) -> None:
        """With its best against typical lists."""
        best, *_ = self._tried(faction, self.meetings.typical_field(faction))
        self.mix[best] = 1.0
        self.turns.append(Turn(0, best))

    def _tried(self, faction: int, field: Field) -> list[Army]:
        """Legal lists, the most promising first, once some have been tried against the field."""
        meetings, drawer = self.meetings, self.drawers[faction]
        known = [army for army in (*self._known, *self.mix) if meetings.faction(army) == faction]
        hunch = Hunch(meetings, faction, field)
        armies = hunch.climbed(drawer, meetings.budget, known) or [tuple(sorted(drawer.draw(meetings.budget)))]
        trials = min(TRIALS * len(drawer.muster.items) + 3 * len(meetings.parts), 2 * (len(armies) - 1))
        for _ in range(math.ceil(trials / BATCH)):
            tried = hunch.worth_trying(armies, BATCH, meetings.arena.random)
            against = meetings.spread_over(field, BATCH)
            meetings.play([Meeting(army, *each) for army, each in zip(tried, against, strict=True)])
            hunch = Hunch(meetings, faction, field)
            armies = list(dict.fromkeys([*hunch.climbed(drawer, meetings.budget, [*known, *armies[:3]]), *armies[:20]]))
            armies = [armies[at] for at in np.argsort(-hunch.strengths(armies).round(9), kind="stable")]
        return armies

    def _answer_in_turn(self, rounds: int) -> bool:
        """Whether it came to an end: every faction has looked for an answer to the last gain, and found none."""
        factions, idle = self.meetings.factions, 0
        for turn in range(rounds * len(factions)):
            idle = 0 if self._answer(turn % len(factions), 1 + turn // len(factions)) > GAIN else idle + 1
            if idle == len(factions):
                return True
        return False

    def _answer(self, faction: int, round: int) -> float:
        """What it gains by the best new list that it finds."""
        field, own = self.field(faction), self.lists(faction)
        armies = self._tried(faction, field)
        if (army := next((it for it in armies if it not in own), None)) is None:
            return 0
        chances = np.array(list(field.values()))
        found = np.reshape(
            self.meetings.matches([(it, other) for it in (army, *own) for other in field]), (-1, len(field))
        )
        gain = float(found[0] @ chances - (found[1:] @ chances).max())
        if gain > 0:
            self.mix[army] = 0.0
            self.turns.append(Turn(round, army))
            self._solve()
        return gain

    def _solve(self) -> None:
        armies, meetings = list(self.mix), self.meetings
        factions, leads = np.array(list(map(meetings.faction, armies))), np.zeros((len(armies), len(armies)))
        places = [
            (one, other) for one, other in combinations(range(len(armies)), 2) if factions[one] != factions[other]
        ]
        for (one, other), score in zip(
            places, meetings.matches([(armies[i], armies[j]) for i, j in places]), strict=True
        ):
            leads[one, other], leads[other, one] = 2 * score - 1, 1 - 2 * score
        self.mix = dict(zip(armies, mixes_within(leads, factions).tolist(), strict=True))
        for faction in meetings.factions:
            for army in [it for it in self.lists(faction) if not self.mix[it]][:-MOST_SPARE]:
                del self.mix[army]


def mixes_within(leads: Numbers, factions: Numbers) -> Numbers:
    """Each list's share of its faction's games, when no faction can gain by another mix."""
    from scipy.optimize import linprog

    belongs = (factions[:, None] == np.unique(factions)).astype(float)
    lists, count = belongs.shape
    solved = linprog(
        [*np.zeros(lists), *np.ones(count)],
        A_ub=np.hstack([leads, -belongs]),
        b_ub=np.zeros(lists),
        A_eq=np.hstack([belongs.T, np.zeros((count, count))]),
        b_eq=np.ones(count),
        bounds=[*[(0, 1)] * lists, *[(None, None)] * count],
    )
    assert solved.x is not None  # every such game has a solution
    shares: Numbers = np.abs(solved.x[:lists]).round(9)
    return shares
