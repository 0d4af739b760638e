"""A round as a list of steps, each of which can be taken from any state."""

from collections import defaultdict
from functools import partial
from itertools import chain
from typing import Any

from fairfight.sim.formula.terms import constant
from fairfight.sim.native import layout
from fairfight.sim.rules.rule import Rule
from fairfight.sim.shortcuts.exact.activation import activate, begin_go, gap_to_close, next_strike
from fairfight.sim.shortcuts.exact.aiming import can_aim
from fairfight.sim.shortcuts.exact.attacks import apply
from fairfight.sim.shortcuts.exact.order import orders
from fairfight.sim.shortcuts.exact.state import DEAD, FLED, IN, Bands, Chances, Figure, Judge, State, then

Step = tuple[str, Any]
"""The name of a method of `Rounds`, and what it is given."""
Agenda = tuple[Step, ...]
Sequels = list[tuple[Agenda, Chances]]
"""What can follow a step: any further steps that it brings, and the states that go on to them."""

WHOLE_ROUND: Agenda = (("_begin_round", None),)
_GONE = {status: Figure(status) for status in (DEAD, FLED)}


class Rounds:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.plan = judge, judge.plan
        self._lengths = {(): 0, WHOLE_ROUND: 10**9}

    def line_up(self) -> Chances:
        lines: dict[tuple[Figure, ...], float] = {(): 1.0}
        for number, squad in enumerate(self.plan.squads):
            ammo = tuple(arm.ammo or -1 for arm in squad.troop.weapons)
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

    def take(self, state: State, step: Step) -> Sequels:
        """Adds what it expects to happen to the judge's totals."""
        sequels: Sequels = getattr(self, step[0])(state, step[1])
        return sequels

    def length(self, agenda: Agenda) -> int:
        """Each step that is taken makes this less."""
        if agenda not in self._lengths:
            self._lengths[agenda] = len(agenda) + sum(1 + len(go) for name, go in agenda if name == "_begin_go")
        return self._lengths[agenda]

    def _begin_round(self, state: State, _: None) -> Sequels:
        judge, begun = self.judge, state._replace(order=())
        standing = [judge.standing(state, side) if self.plan.reads("new_losses") else 0 for side in range(2)]
        ways = {state.order: 1.0} if state.order else orders(judge, state)
        judge.spend(len(ways) * len(self.plan.goes))
        return [(self._agenda(bands, tuple(standing)), {begun: chance}) for bands, chance in ways.items()]

    def _agenda(self, bands: Bands, standing: tuple[int, ...]) -> Agenda:
        settings = self.plan.settings
        steps: list[Step] = []
        for band in bands:
            goes = [("_begin_go", self.plan.goes[go]) for go in band]
            steps += [("_begin_band", band), *goes, ("_end_band", None)] if len(band) > 1 else goes
        if settings.order == "strikes":
            steps.append(("_trade_strikes", bands))
        if self.judge.round and any(squad.troop.round_end for squad in self.plan.squads):
            steps.append(("_end_round", standing))
        return (*steps, ("_put_away", bands if settings.order_lasts else ()))

    def _begin_band(self, state: State, band: tuple[int, ...]) -> Sequels:
        goes_in = sum(any(map(state.is_in, self.plan.goes[go])) for go in band)
        return [((), {self._together(state, goes_in > 1 and not self.judge.is_over(state)): 1.0})]

    def _end_band(self, state: State, _: None) -> Sequels:
        return [((), {self._together(state, False): 1.0})]

    def _begin_go(self, state: State, go: range) -> Sequels:
        """Where figures need not keep their numbers through the round, states that will play out alike merge here."""
        if self.judge.is_over(state):
            return [((), {state: 1.0})]
        if not state.together and self.plan.settings.goes_by != "figure" and self.plan.settings.order != "strikes":
            state = self._tidied(state, ())
        begun, acting = begin_go(self.judge, state, go)
        steps = [("_activate", figure) for figure in acting]
        return [((*steps, ("_end_go", None)) if begun.queue else tuple(steps), {begun: 1.0})]

    def _end_go(self, state: State, _: None) -> Sequels:
        return [((), {state._replace(queue=()): 1.0})]

    def _activate(self, state: State, figure: int) -> Sequels:
        self.judge.spend(4)
        return [((), activate(self.judge, state, 1.0, figure))]

    def _put_away(self, state: State, order: Bands) -> Sequels:
        return [((), {self._tidied(state, order): 1.0})]

    def _trade_strikes(self, state: State, bands: Bands) -> Sequels:
        chances: Chances = {state: 1.0}
        while any(figure.strikes[0] for going in chances for figure in going.figures):
            for figure in chain.from_iterable(self.plan.goes[go] for (go,) in bands):
                self.judge.spend(len(chances) * self.judge.bulk)
                chances = then(chances, partial(next_strike, self.judge, figure=figure))
        return [((), chances)]

    def _end_round(self, state: State, began_with: tuple[int, int]) -> Sequels:
        judge = self.judge
        if judge.is_over(state):
            return [((), {state: 1.0})]
        first, second = (began_with[side] - judge.standing(state, side) for side in range(2))
        judge.new_losses, frozen = (first, second), self._together(state, True)
        chances: Chances = {frozen: 1.0}
        for figure in filter(state.is_in, range(len(state.figures))):
            if rule := judge.squad(figure).troop.round_end:
                rows = dict(judge.cell(rule, frozen, figure))
                chances = then(chances, partial(self._upkeep, rows=rows, figure=figure))
        judge.new_losses = (0, 0)
        return [((), then(chances, lambda after, share: {self._together(after, False): share}))]

    def _upkeep(self, state: State, chance: float, rows: dict[tuple[int, ...], float], figure: int) -> Chances:
        return then(rows, lambda row, share: apply(self.judge, state, chance * share, row, figure, None, figure))

    def _together(self, state: State, together: bool) -> State:
        """The health that a figure began with is kept only if something reads it."""
        if state.together == together:
            return state
        self.judge.spend(len(state.figures))
        keeps = self.plan.reads("health_left")
        figures = (
            figure._replace(
                began=(figure.left * keeps, figure.counters, figure.advanced)
                if together and figure.status == IN
                else None
            )
            for figure in state.figures
        )
        return state._replace(figures=tuple(figures), together=together)

    def _tidied(self, state: State, order: Bands) -> State:
        """One state for all that will play out alike: what is out is forgotten, and moved to the front."""
        settings = self.plan.settings
        figures = [figure if figure.status == IN else _GONE[figure.status] for figure in state.figures]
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
        for arm, weapon in enumerate(squad.troop.weapons):
            for judge.answering in range((1 + has_answers) if state.figures[figure].ammo[arm] else 0):
                needs_reach = not judge.answering or weapon.answer.outputs[2] is constant(1)
                for target in range(len(state.figures)) if judge.answering or changes(weapon.attacks) else ():
                    aimable = can_aim(judge, state, figure, arm, target, needs_reach)
                    if aimable and changes(squad.pairings[arm][self.plan.squad_of[target]].attack, target):
                        return True
        return False


def _out_first(figure: Figure) -> int:
    return -figure.status


def _like_by_like(figure: Figure) -> tuple[int, Figure]:
    return -figure.status, figure
