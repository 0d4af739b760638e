"""One round, from any state."""

from collections import defaultdict
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.bout.exact.activation import activate, begin_go, gap_to_close, next_strike
from fairfight.sim.bout.exact.aiming import can_aim
from fairfight.sim.bout.exact.attacks import apply
from fairfight.sim.bout.exact.order import orders
from fairfight.sim.bout.exact.state import IN, Bands, Chances, Figure, Judge, State, then
from fairfight.sim.formula.terms import constant
from fairfight.sim.kernel import layout
from fairfight.sim.rules.rule import Rule


class Rounds:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.plan = judge, judge.plan
        self._activations: dict[tuple[State, int, int], tuple[Chances, NDArray[np.float64]]] = {}

    def line_up(self) -> Chances:
        lines: dict[tuple[Figure, ...], float] = {(): 1.0}
        for number, squad in enumerate(self.plan.squads):
            ammo = tuple(arm.ammo or -1 for arm in squad.troop.arms)
            cell = self.judge.cell(squad.troop.start, State(()), squad.figures.start)
            starts = {Figure(IN, row[0], row[0], row[1:], (0,) * len(ammo), ammo): chance for row, chance in cell}
            for _ in squad.figures:
                self.judge.spend(len(lines) * len(starts) * (1 + squad.figures.stop / 20))
                longer: dict[tuple[Figure, ...], float] = defaultdict(float)
                for line, chance in lines.items():
                    for figure, share in starts.items():
                        first = self.plan.squads[number].figures.start
                        joined = (*line[first:], figure)
                        longer[(*line[:first], *(sorted(joined) if self.plan.is_interchangeable else joined))] += (
                            chance * share
                        )
                lines = longer
        return {State(line): chance for line, chance in lines.items()}

    def play(self, state: State) -> Chances:
        """Adds what it expects to happen to the judge's totals."""
        judge, lasts = self.judge, self.plan.settings.order_lasts

        def in_order(bands: Bands, chance: float) -> Chances:
            chances: Chances = {state._replace(order=()): chance}
            for band in bands:
                chances = self._play_band(chances, band)
            if self.plan.settings.order == "strikes":
                chances = self._trade_strikes(chances, bands)
            if judge.round and any(squad.troop.round_end for squad in self.plan.squads):
                chances = then(chances, partial(self._end_round, began=state))
            return then(chances, lambda after, share: {self._tidied(after, bands if lasts else ()): share})

        return then({state.order: 1.0} if state.order else orders(judge, state), in_order)

    def _play_band(self, chances: Chances, band: tuple[int, ...]) -> Chances:
        goes = [self.plan.goes[go] for go in band]

        def begin(state: State, chance: float) -> Chances:
            together = sum(any(map(state.is_in, go)) for go in goes) > 1 and not self.judge.is_over(state)
            return {_together(state, True) if together else state: chance}

        chances = then(chances, begin) if len(band) > 1 else chances
        for go in goes:
            chances = self._play_go(chances, go)
        return then(chances, lambda state, chance: {_together(state, False): chance}) if len(band) > 1 else chances

    def _play_go(self, chances: Chances, go: range) -> Chances:
        by_acting: dict[tuple[int, ...], dict[State, float]] = defaultdict(lambda: defaultdict(float))
        for state, chance in chances.items():
            begun, acting = (state, ()) if self.judge.is_over(state) else begin_go(self.judge, state, go)
            by_acting[acting][begun] += chance
        played: dict[State, float] = defaultdict(float)
        for acting, going in by_acting.items():
            for figure in acting:
                going = then(going, partial(self._activate, figure=figure))
            for state, chance in going.items():
                played[state._replace(queue=()) if state.queue else state] += chance
        return played

    def _activate(self, state: State, chance: float, figure: int) -> Chances:
        """Many rounds pass through the same activation, so each is worked out once."""
        judge, key = self.judge, (state, figure, self.round_kind())
        known = self._activations.get(key)
        if known is None:
            totals, judge.totals = judge.totals, np.zeros_like(judge.totals)
            known = self._activations[key] = activate(judge, state, 1.0, figure), judge.totals
            judge.totals = totals
        judge.spend((1 + len(known[0])) * (1 + len(state.figures) / 10))
        judge.totals += chance * known[1]
        return {after: chance * share for after, share in known[0].items()}

    def round_kind(self) -> int:
        """The same for all rounds that are played alike."""
        return self.judge.round if self.plan.reads("round") else min(self.judge.round, 1)

    def _trade_strikes(self, chances: Chances, bands: Bands) -> Chances:
        while any(figure.strikes[0] for state in chances for figure in state.figures):
            for figure in chain.from_iterable(self.plan.goes[go] for (go,) in bands):
                self.judge.spend(len(chances))
                chances = then(chances, partial(next_strike, self.judge, figure=figure))
        return chances

    def _end_round(self, state: State, chance: float, began: State) -> Chances:
        judge = self.judge
        if judge.is_over(state):
            return {state: chance}
        first, second = (judge.standing(began, side) - judge.standing(state, side) for side in range(2))
        judge.new_losses, frozen = (first, second), _together(state, True)
        chances: Chances = {frozen: chance}
        for figure in filter(state.is_in, range(len(state.figures))):
            if rule := judge.squad(figure).troop.round_end:
                rows = dict(judge.cell(rule, frozen, figure))
                chances = then(chances, partial(self._upkeep, rows=rows, figure=figure))
        judge.new_losses = (0, 0)
        return then(chances, lambda after, share: {_together(after, False): share})

    def _upkeep(self, state: State, chance: float, rows: dict[tuple[int, ...], float], figure: int) -> Chances:
        return then(rows, lambda row, share: apply(self.judge, state, chance * share, row, figure, None, figure))

    def _tidied(self, state: State, order: Bands) -> State:
        """One state for all that will play out alike: what is out is forgotten, and moved to the front."""
        settings = self.plan.settings
        figures = [figure if figure.status == IN else Figure(figure.status) for figure in state.figures]
        self.judge.spend(2 + len(figures) / 5)
        if not settings.activations and not (settings.goes_by == "figure" and settings.order_lasts):
            for squad in self.plan.squads:
                own = slice(squad.figures.start, squad.figures.stop)
                figures[own] = sorted(figures[own], key=_like_by_like if self.plan.is_interchangeable else _out_first)
        return State(tuple(figures), order, waited_longest=state.waited_longest)

    def is_stalemate(self, state: State) -> bool:
        """No figure has a step, a move, an attack or an answer that could change anything."""
        if self.plan.reads("round"):
            return False
        lively = any(self._is_lively(state, figure) for figure in range(len(state.figures)) if state.is_in(figure))
        self.judge.answering = 0
        return not lively

    def _is_lively(self, state: State, figure: int) -> bool:
        judge, squad = self.judge, self.judge.squad(figure)

        def changes(rule: Rule | None, target: int | None = None) -> bool:
            cell = judge.cell(rule, state, figure, target) if rule else ()
            return any(
                value for row, _ in cell for column, value in enumerate(row) if rule and column not in rule.harmless
            )

        judge.answering = 0
        if changes(squad.troop.turn_start) or changes(squad.troop.round_end):
            return True
        if changes(squad.move) and gap_to_close(judge, state, figure) > 0:
            return True
        has_answers = any(rule.gives(layout.ANSWERED) for rule in self.plan.effects)
        for arm, weapon in enumerate(squad.troop.arms):
            for judge.answering in range((1 + has_answers) if state.figures[figure].ammo[arm] else 0):
                needs_reach = not judge.answering or weapon.answer.outputs[2] is constant(1)
                for target in range(len(state.figures)) if judge.answering or changes(weapon.attacks) else ():
                    aimable = can_aim(judge, state, figure, arm, target, needs_reach)
                    if aimable and changes(squad.pairings[arm][self.plan.squad_of[target]].attack, target):
                        return True
        return False


def _together(state: State, together: bool) -> State:
    if state.together == together:
        return state
    figures = (
        figure._replace(
            began=(figure.left, figure.counters, figure.advanced) if together and figure.status == IN else None
        )
        for figure in state.figures
    )
    return state._replace(figures=tuple(figures), together=together)


def _out_first(figure: Figure) -> int:
    return -figure.status


def _like_by_like(figure: Figure) -> tuple[int, Figure]:
    return -figure.status, figure
