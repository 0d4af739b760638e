"""The states of any bout, found as the chance reaches them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.exact.rounds import Rounds
from fairfight.sim.bout.exact.state import DEAD, FLED, IN, Judge, State

Mass = NDArray[np.float64]


class Web:
    """Each state's round is worked out once, as threads to the states that follow it. See `solve.States`."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.rounds = judge, Rounds(judge)
        self._numbers: dict[State, int] = {}
        self._states: list[State] = []
        self._stalled: list[bool] = []
        self._squads: list[list[list[int]]] = []
        self._forget_threads(-1)

    def _forget_threads(self, kind: int) -> None:
        self._kind, self._spun = kind, np.zeros(0, bool)
        self._threads = np.zeros((3, 0))  # from, to, chance
        self._expected = np.zeros((0, *self.judge.totals.shape))

    def _number(self, state: State) -> int:
        if state not in self._numbers:
            self.judge.spend(5 + len(state.figures) / 2)
            self._numbers[state] = len(self._states)
            self._states.append(state)
            self._stalled.append(not self.judge.is_over(state) and self.rounds.is_stalemate(state))
            self._squads.append([_summary(state, squad.figures) for squad in self.judge.plan.squads])
        return self._numbers[state]

    def start(self) -> Mass:
        starts = {self._number(state): chance for state, chance in self.rounds.line_up().items()}
        return np.array(list(starts.values()))

    def play_round(self, mass: Mass, number: int, totals: Mass) -> Mass:
        judge = self.judge
        judge.round = number
        if self.rounds.round_kind() != self._kind:
            self._forget_threads(self.rounds.round_kind())
        more = len(mass) - len(self._spun)
        self._spun, self._expected = np.pad(self._spun, (0, more)), np.pad(self._expected, ((0, more), (0, 0), (0, 0)))
        new: list[tuple[int, int, float]] = []
        for source in np.flatnonzero((mass > 1e-20) & ~self._spun).tolist():
            judge.totals = self._expected[source]
            new += [(source, self._number(after), p) for after, p in self.rounds.play(self._states[source]).items()]
            self._spun[source] = True
        self._threads = np.hstack([self._threads, np.array(new).T]) if new else self._threads
        sources, targets = self._threads[:2].astype(np.int64)
        judge.spend(len(sources) / 100)
        totals += np.tensordot(mass, self._expected, 1)
        return np.bincount(targets, mass[sources] * self._threads[2], len(self._states)).astype(np.float64)

    def stalled(self) -> NDArray[np.bool_]:
        return np.array(self._stalled)

    def squads(self) -> NDArray[np.int64]:
        return np.array(self._squads, np.int64)

    def full_health(self) -> Sequence[float]:
        """0 for a side whose health is rolled."""
        sides = [[squad for squad in self.judge.plan.squads if squad.side == side] for side in range(2)]
        return [
            sum(squad.troop.most_health * len(squad.figures) for squad in squads)
            * all(squad.troop.start.outputs[0].is_constant for squad in squads)
            for squads in sides
        ]


def _summary(state: State, figures: range) -> list[int]:
    squad = state.figures[figures.start : figures.stop]
    statuses = [figure.status for figure in squad]
    return [*map(statuses.count, (IN, DEAD, FLED)), sum(figure.left for figure in squad if figure.status == IN)]
