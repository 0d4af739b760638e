"""A round as a list of steps, each of which can be taken from any state."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain, product
from typing import Any, cast

from fairfight.sim.formula.terms import constant
from fairfight.sim.native import layout
from fairfight.sim.rules.rule import Rule
from fairfight.sim.shortcuts.exact import activation
from fairfight.sim.shortcuts.exact.aiming import can_aim
from fairfight.sim.shortcuts.exact.attacks import apply, columns_given
from fairfight.sim.shortcuts.exact.order import orders
from fairfight.sim.shortcuts.exact.state import DEAD, FLED, IN, Bands, Chances, Figure, Judge, State, then

Step = tuple[str, Any]
"""The name of a method of `Rounds`, and what it is given."""
Agenda = tuple[Step, ...]
Sequels = list[tuple[Agenda, Chances]]
"""What can follow a step: any further steps that it brings, and the states that go on to them."""

WHOLE_ROUND: Agenda = (("_begin_round", None),)
MORE_WORK = 4
"""How many times the usual work is allowed where a round must remember more: a coin, who holds fire, or losses."""
_ON_ITSELF = (layout.SUFFERS, layout.HEALS, layout.FLEES, layout.ANSWERED)
_GONE = {status: Figure(status) for status in (DEAD, FLED)}


class Rounds:
    def __init__(self, judge: Judge) -> None:
        plan, settings = judge.plan, judge.settings
        self.judge, self.plan, self._lengths = judge, plan, {(): 0, WHOLE_ROUND: 10**9}
        starts = [squad.troop.turn_start for squad in plan.squads if squad.troop.turn_start]
        pairings, attacks = plan.pairings, [it.attack for it in plan.pairings]
        self._prepares_first = settings.moves or bool(columns_given(starts) - {layout.SKIPS})
        """If not, the start of an activation changes nothing that another figure can see, and may wait."""
        self._needs_coin = (
            bool(settings.moves and starts)
            or any(weapon.aims_at_friends for squad in plan.squads for weapon in squad.troop.weapons)
            or any(k in _ON_ITSELF or k in range(layout.GAINS, k + 1, 2) for k in columns_given(attacks))
        )
        """If not, each side changes only its enemies, so it makes no difference which is settled first."""
        has_bands = settings.order == "simultaneous" or (settings.order, settings.ties) == ("initiative", "together")
        closes_to_aim = settings.moves and any(it.aim.outputs[0].facts for it in pairings)
        if plan.reads_new_losses_early or closes_to_aim or (has_bands and (self._prepares_first or self._needs_coin)):
            judge.budget *= MORE_WORK

    def line_up(self) -> Chances:
        lines: dict[tuple[Figure, ...], float] = {(): 1.0}
        for squad in self.plan.squads:
            ammo, first = tuple(weapon.ammo or -1 for weapon in squad.troop.weapons), squad.figures.start
            cell = self.judge.cell(squad.troop.start, State(()), first)
            starts = {Figure(IN, row[0], row[0], row[1:], (0,) * len(ammo), ammo): chance for row, chance in cell}
            for _ in squad.figures:
                self.judge.spend(len(lines) * len(starts) * (1 + squad.figures.stop / 20))
                longer: dict[tuple[Figure, ...], float] = defaultdict(float)
                for (line, chance), (figure, share) in product(lines.items(), starts.items()):
                    own = sorted((*line[first:], figure)) if self.plan.is_interchangeable else (*line[first:], figure)
                    longer[(*line[:first], *own)] += chance * share
                lines = longer
        return {State(line): chance for line, chance in lines.items()}

    def take(self, state: State, step: Step) -> Sequels:
        """Adds what it expects to happen to the judge's totals."""
        return cast(Sequels, getattr(self, step[0])(state, step[1]))

    def length(self, agenda: Agenda) -> int:
        """Each step that is taken makes this less."""
        if agenda not in self._lengths:
            sizes = [len(go) for name, go in agenda if name == "_begin_go"]
            sizes += [2 * len(go) + 2 for name, band in agenda if name == "_begin_band" for go in band]
            self._lengths[agenda] = len(agenda) + len(sizes) + sum(sizes)
        return self._lengths[agenda]

    def _begin_round(self, state: State, _: None) -> Sequels:
        lost = self.judge.losses(state) if self.plan.reads("new_losses") else (0, 0)
        begun = state._replace(order=(), earlier_losses=lost if self.plan.reads_new_losses_early else (0, 0))
        ways = {state.order: 1.0} if state.order else orders(self.judge, state)
        self.judge.spend(len(ways) * len(self.plan.goes))
        return [(self._agenda(bands, lost), {begun: chance}) for bands, chance in ways.items()]

    def _agenda(self, bands: Bands, lost: tuple[int, ...]) -> Agenda:
        goes = [tuple(self.plan.goes[go] for go in band) for band in bands]
        steps: list[Step] = [("_begin_band", band) if len(band) > 1 else ("_begin_go", band[0]) for band in goes]
        if self.plan.settings.order == "strikes":
            steps.append(("_trade_strikes", bands))
        if self.judge.round and any(squad.troop.round_end for squad in self.plan.squads):
            steps.append(("_end_round", lost))
        return (*steps, ("_put_away", bands if self.plan.settings.order_lasts else ()))

    def _begin_band(self, state: State, band: tuple[range, ...]) -> Sequels:
        """Goes that are played together. A coin picks which side is settled first."""
        judge, goes = self.judge, [go for go in band if any(map(state.is_in, go))]
        if len(goes) < 2 or judge.is_over(state):
            return [(tuple(("_begin_go", go) for go in goes), {state: 1.0})]
        state = self._together(state, True)
        sides: list[list[tuple[int, ...]]] = [[], []]
        for go in goes:
            state, acting = activation.who_acts(judge, state, go)
            sides[judge.squad(go.start).side].append(acting)
        coin = [sides[0] + sides[1], sides[1] + sides[0]][: 1 + (self._needs_coin and all(sides))]
        return [(self._band_agenda(order), {state: 1 / len(coin)}) for order in coin]

    def _band_agenda(self, goes: list[tuple[int, ...]]) -> Agenda:
        apart, shares_out = self._prepares_first, self.plan.settings.aim == "all_first"
        steps: list[Step] = [("_act", (activation.prepare, it)) for acting in goes for it in acting if apart]
        for acting in goes:
            attacks = [("_act", (activation.reload_and_attack if apart else activation.activate, it)) for it in acting]
            steps += [("_share_out", acting), *attacks, ("_share_out", ())] if shares_out else attacks
        return (*steps, ("_end_band", None))

    def _end_band(self, state: State, _: None) -> Sequels:
        return [((), {self._together(state, False): 1.0})]

    def _begin_go(self, state: State, go: range) -> Sequels:
        """Where figures need not keep their numbers through the round, states that will play out alike merge here."""
        if self.judge.is_over(state):
            return [((), {state: 1.0})]
        if self.plan.settings.goes_by != "figure" and self.plan.settings.order != "strikes":
            state = self._tidied(state)
        begun, acting = activation.begin_go(self.judge, state, go)
        steps = [("_act", (activation.activate, figure)) for figure in acting]
        return [((*steps, ("_share_out", ())) if begun.queue else tuple(steps), {begun: 1.0})]

    def _share_out(self, state: State, acting: tuple[int, ...]) -> Sequels:
        return [((), {activation.share_out(self.judge, state._replace(queue=()), acting): 1.0})]

    def _act(self, state: State, doing: tuple[Callable[..., Chances], int]) -> Sequels:
        self.judge.spend(4)
        return [((), doing[0](self.judge, state, 1.0, doing[1]))]

    def _put_away(self, state: State, order: Bands) -> Sequels:
        return [((), {self._tidied(state)._replace(order=order, earlier_losses=(0, 0)): 1.0})]

    def _trade_strikes(self, state: State, bands: Bands) -> Sequels:
        chances: Chances = {state: 1.0}
        while any(figure.strikes[0] for going in chances for figure in going.figures):
            for figure in chain.from_iterable(self.plan.goes[go] for (go,) in bands):
                self.judge.spend(len(chances) * self.judge.bulk)
                chances = then(chances, partial(activation.next_strike, self.judge, figure=figure))
        return [((), chances)]

    def _end_round(self, state: State, lost: tuple[int, ...]) -> Sequels:
        judge = self.judge
        if judge.is_over(state):
            return [((), {state: 1.0})]
        frozen = self._together(state._replace(earlier_losses=lost), True)
        chances: Chances = {frozen: 1.0}
        for figure in filter(state.is_in, range(len(state.figures))):
            if rule := judge.squad(figure).troop.round_end:
                rows = dict(judge.cell(rule, frozen, figure))
                chances = then(chances, partial(self._upkeep, rows=rows, figure=figure))
        return [((), then(chances, lambda after, share: {self._together(after, False): share}))]

    def _upkeep(self, state: State, chance: float, rows: dict[tuple[int, ...], float], figure: int) -> Chances:
        return then(rows, lambda row, share: apply(self.judge, state, chance * share, row, figure, None, figure))

    def _together(self, state: State, together: bool) -> State:
        """The health that a figure began with is kept only if something reads it."""
        self.judge.spend(len(state.figures))
        keeps = self.plan.reads("health_left")
        figures = (
            it._replace(began=(it.left * keeps, it.counters, it.advanced) if together and it.status == IN else None)
            for it in state.figures
        )
        return state._replace(figures=tuple(figures), together=together)

    def _tidied(self, state: State) -> State:
        """One state for all that will play out alike: what is out is forgotten, and moved to the front."""
        settings = self.plan.settings
        figures = [figure if figure.status == IN else _GONE[figure.status] for figure in state.figures]
        self.judge.spend(2 + len(figures) / 5)
        if not settings.activations and not (settings.goes_by == "figure" and settings.order_lasts):
            for squad in self.plan.squads:
                own = slice(squad.figures.start, squad.figures.stop)
                figures[own] = sorted(
                    figures[own], key=lambda it: (-it.status, it if self.plan.is_interchangeable else ())
                )
        return State(tuple(figures), *state[1:])

    def is_stalemate(self, state: State) -> bool:
        """No figure has a step, a move, an attack or an answer that could change anything."""
        if not self.plan.looks_for_stalemates:
            return False
        state = state._replace(earlier_losses=self.judge.losses(state))
        lively = any(self._is_lively(state, figure) for figure in range(len(state.figures)) if state.is_in(figure))
        self.judge.answering = 0
        return not lively

    def _is_lively(self, state: State, figure: int) -> bool:
        judge, squad = self.judge, self.judge.squad(figure)

        def changes(rule: Rule | None, target: int | None = None) -> bool:
            cell = judge.cell(rule, state, figure, target) if rule else ()
            return any(value for row, _ in cell for k, value in enumerate(row) if rule and k not in rule.harmless)

        judge.answering = 0
        upkeep = changes(squad.troop.turn_start) or changes(squad.troop.round_end)
        if upkeep or (changes(squad.move) and activation.gap_to_close(judge, state, figure) > 0):
            return True
        for weapon, profile in enumerate(squad.troop.weapons):
            for judge.answering in range((1 + self.plan.has_answers) if state.figures[figure].ammo[weapon] else 0):
                needs_reach = not judge.answering or profile.answer.outputs[2] is constant(1)
                for target in range(len(state.figures)) if judge.answering or changes(profile.attacks) else ():
                    aimable = can_aim(judge, state, figure, weapon, target, needs_reach)
                    if aimable and changes(squad.pairings[weapon][self.plan.squad_of[target]].attack, target):
                        return True
        return False
