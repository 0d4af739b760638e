"""Pushing chance forward round by round, so that the round limit counts, until next to none is left in play."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import tally as measures
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.rules.bout import endings
from fairfight.sim.rules.bout.plan import BoutPlan
from fairfight.sim.shortcuts.exact.figures import FigureStates
from fairfight.sim.shortcuts.exact.plain import Mass, PlainStates
from fairfight.sim.shortcuts.exact.state import Judge, State
from fairfight.sim.shortcuts.exact.tracks import TrackStates
from fairfight.sim.tally import Tally

NEGLIGIBLE = 1e-12


class States(Protocol):
    """The states of a bout, numbered. Their number may grow as rounds are played."""

    def start(self) -> Mass: ...

    def play_round(self, mass: Mass, number: int, totals: Mass) -> Mass:
        """Where the mass is afterwards. What is expected of each squad, but for its losses, is added to `totals`."""

    def stalled(self) -> NDArray[np.bool_]: ...

    def squads(self) -> NDArray[np.int64]:
        """[state; squad; figures in, dead, fled, and the health left to those that are in]"""

    def full_health(self) -> Sequence[float]: ...


def solve(plan: BoutPlan, tally: Tally) -> Tally:
    judge = Judge(plan, by_figure=False)
    states = _quickest_states(judge)
    mass, ended = states.start(), np.zeros(0)
    sides = np.array([[squad.side == side for squad in plan.squads] for side in range(2)], np.int64)
    standing = np.zeros((0, 2), np.int64)
    for number in range(plan.first_round, plan.settings.rounds + 1):
        mass = states.play_round(mass, number, tally.squads)
        if len(standing) < len(mass):
            standing = states.squads()[:, :, 0] @ sides.T
            ended = np.pad(ended, (0, len(mass) - len(ended)))
        before, left = mass.copy(), standing > 0
        end = partial(_end, mass, tally)
        end(0, endings.WIPED_OUT, left[:, 0] & ~left[:, 1])
        end(1, endings.WIPED_OUT, left[:, 1] & ~left[:, 0])
        end(endings.DRAW, endings.BOTH_OUT, ~left[:, 0] & ~left[:, 1])
        end(endings.DRAW, endings.STALEMATE, states.stalled())
        if number == plan.settings.rounds:
            end(endings.DRAW, endings.ROUND_LIMIT, 1.0)
        elif plan.clock and number:
            judge.round = number
            end(endings.DRAW, endings.TIME_CALLED, sum(p for row, p in judge.cell(plan.clock, State(()), 0) if row[0]))
        ended += before - mass
        tally.rounds[number] = (before - mass).sum()
        if mass.sum() < NEGLIGIBLE:
            break
    _add_endings(tally, ended, states, sides)
    total = tally.results.sum()  # short of 1 only by what was left in play
    for chances in (tally.results, tally.rounds, tally.survivors, tally.margins):
        chances /= total
    return tally


def _quickest_states(judge: Judge) -> States:
    if PlainStates.suits(judge):
        return PlainStates(judge)
    if TrackStates.suits(judge):
        try:
            return TrackStates(judge)
        except InputError as error:  # a rule may have no value in some state, which the bout may never reach
            if isinstance(error, TooBigError):
                raise
    return FigureStates(Judge(judge.plan))


def _end(mass: Mass, tally: Tally, winner: int, ending: int, share: Any) -> None:
    ending_here = mass * share
    tally.results[winner, ending] += ending_here.sum()
    mass -= ending_here


def _add_endings(tally: Tally, ended: Mass, states: States, sides: NDArray[np.int64]) -> None:
    """What is left of each side, from the chance that the bout ends in each state."""
    squads = states.squads()
    standing, health = squads[:, :, 0] @ sides.T, squads[:, :, 3] @ sides.T
    tally.squads[:, measures.DEAD], tally.squads[:, measures.FLED] = ended @ squads[:, :, 1], ended @ squads[:, :, 2]
    for side, full in enumerate(states.full_health()):
        won = (standing[:, side] > 0) & (standing[:, 1 - side] == 0)
        np.add.at(tally.survivors[side], (won.astype(int), standing[:, side]), ended)
        if full:
            np.add.at(tally.margins[side], np.minimum(10, 10 * health[won, side] // int(full)), ended[won])


def suits_matrices(plan: BoutPlan) -> bool:
    return plan.is_plain and PlainStates.suits(Judge(plan))


def check_attacks(plan: BoutPlan) -> None:
    """Raise the error of any attack of a plain bout that has no value."""
    judge = Judge(plan)
    for pairing in plan.pairings:
        judge.cell_given(pairing.attack, ())
