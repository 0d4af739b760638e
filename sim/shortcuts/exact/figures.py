"""The states of any bout, found as the chance reaches them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.shortcuts.exact.plain import Mass
from fairfight.sim.shortcuts.exact.rounds import WHOLE_ROUND, Agenda, Rounds, Step
from fairfight.sim.shortcuts.exact.state import DEAD, FLED, IN, Judge, State

Ways = list[tuple[Agenda, list[int], list[float]]]
"""What can follow a step: the further steps that it brings, and then the states, by number, with their chances."""

NEGLIGIBLE = 1e-20


class _Layer:
    """The positions that are equally far from the end of a round, and the chances of going from each to the next."""

    def __init__(self, measures: int) -> None:
        self.unexplored: list[int] = []
        self.sources, self.targets, self.chances = np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
        self.counting, self.expected = np.zeros(0, np.int64), np.zeros((0, measures))


class FigureStates:
    """See `solve.States`.

    A position is a state with what is left of the round. The chance of each position that can follow it is worked out
    once, and from then on a round only multiplies by those chances.
    """

    def __init__(self, judge: Judge) -> None:
        self.judge, self.rounds = judge, Rounds(judge)
        self._state_numbers: dict[State, int] = {}
        self._states: list[State] = []
        self._between_rounds: dict[int, int] = {}
        """The states that a round can end in, with their places in the mass."""
        self._stalled: list[bool] = []
        self._squads: list[list[list[int]]] = []
        self._forget_positions(-1)

    def _forget_positions(self, kind: int) -> None:
        self._kind = kind
        self._positions: list[tuple[int, Agenda]] = []
        self._position_numbers: dict[Agenda, dict[int, int]] = defaultdict(dict)
        self._layers: dict[int, _Layer] = defaultdict(lambda: _Layer(self.judge.totals.size))
        self._steps: dict[tuple[int, Step], tuple[Ways, Mass | None]] = {}
        self._starts: list[int] = []
        self._ends: list[int] = []

    def start(self) -> Mass:
        chances = self.rounds.line_up()
        for state in chances:
            self._note_ending(self._number(state))
        return np.array(list(chances.values()))

    def play_round(self, mass: Mass, number: int, totals: Mass) -> Mass:
        self.judge.round = number
        if self.judge.round_kind() != self._kind:
            self._forget_positions(self.judge.round_kind())
        self._starts += self._positions_of(list(self._between_rounds)[len(self._starts) :], WHOLE_ROUND)
        flow = np.zeros(len(self._positions))
        flow[self._starts] = mass
        distance = self.rounds.length(WHOLE_ROUND)
        while distance:
            layer = self._layers[distance]
            flow = self._explore(layer, flow)
            self.judge.spend(6 + len(layer.sources) / 250)
            np.add.at(flow, layer.targets, flow[layer.sources] * layer.chances)
            if len(layer.counting):
                totals += (flow[layer.counting] @ layer.expected).reshape(totals.shape)
            distance = max((nearer for nearer in self._layers if nearer < distance), default=0)
        self._ends += self._positions_of(list(self._between_rounds)[len(self._ends) :], ())
        return np.pad(flow, (0, len(self._positions) - len(flow)))[self._ends]

    def _explore(self, layer: _Layer, flow: Mass) -> Mass:
        """Work out the layer's positions that chance has now reached. Returns `flow`, with room for any new ones."""
        reached = flow[layer.unexplored] > NEGLIGIBLE if layer.unexplored else np.zeros(0, bool)
        if not reached.any():
            return flow
        found, layer.unexplored = (np.array(layer.unexplored)[which].tolist() for which in (reached, ~reached))
        sources: list[int] = []
        targets: list[int] = []
        chances: list[float] = []
        counting = {}
        for position in found:
            state, agenda = self._positions[position]
            ways, expected = self._step(state, agenda[0])
            for further, states, shares in ways:
                self.judge.spend(2 + len(states) / 8)
                sources += [position] * len(states)
                targets += self._positions_of(states, further + agenda[1:])
                chances += shares
            if expected is not None:
                counting[position] = expected
        layer.sources, layer.targets = np.append(layer.sources, sources), np.append(layer.targets, targets)
        layer.chances = np.append(layer.chances, chances)
        if counting:
            layer.counting = np.append(layer.counting, list(counting))
            layer.expected = np.vstack([layer.expected, np.array(list(counting.values()))])
        return np.pad(flow, (0, len(self._positions) - len(flow)))

    def _step(self, state: int, step: Step) -> tuple[Ways, Mass | None]:
        """With what it is expected to add to the totals, if anything."""
        if (state, step) not in self._steps:
            self.judge.totals = totals = np.zeros(self.judge.totals.shape)
            ways = [
                (further, list(map(self._number, chances)), list(chances.values()))
                for further, chances in self.rounds.take(self._states[state], step)
            ]
            self.judge.spend((2 + sum(len(way[1]) for way in ways) / 2) * self.judge.bulk)
            self._steps[state, step] = ways, totals.ravel() if np.count_nonzero(totals) else None
        return self._steps[state, step]

    def _number(self, state: State) -> int:
        number = self._state_numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number

    def _positions_of(self, states: list[int], agenda: Agenda) -> list[int]:
        numbers = self._position_numbers[agenda]
        for state in states:
            if state not in numbers:
                numbers[state] = len(self._positions)
                self._positions.append((state, agenda))
                if agenda:
                    self._layers[self.rounds.length(agenda)].unexplored.append(numbers[state])
                else:
                    self._note_ending(state)
        return [numbers[state] for state in states]

    def _note_ending(self, number: int) -> None:
        if number not in self._between_rounds:
            state = self._states[number]
            self.judge.spend(15 * self.judge.bulk)
            self._between_rounds[number] = len(self._between_rounds)
            self._stalled.append(not self.judge.is_over(state) and self.rounds.is_stalemate(state))
            self._squads.append([_summary(state, squad.figures) for squad in self.judge.plan.squads])

    def stalled(self) -> NDArray[np.bool_]:
        return np.array(self._stalled)

    def squads(self) -> NDArray[np.int64]:
        return np.array(self._squads, np.int64)

    def full_health(self) -> Sequence[float]:
        """0 for a side whose health is rolled."""
        sides = [[squad for squad in self.judge.plan.squads if squad.side == side] for side in range(2)]
        fixed = [all(squad.troop.start.outputs[0].is_constant for squad in squads) for squads in sides]
        return [fixed[n] * sum(it.troop.most_health * len(it.figures) for it in sides[n]) for n in range(2)]


def _summary(state: State, figures: range) -> list[int]:
    squad = state.figures[figures.start : figures.stop]
    statuses = [figure.status for figure in squad]
    return [*map(statuses.count, (IN, DEAD, FLED)), sum(figure.left for figure in squad if figure.status == IN)]
