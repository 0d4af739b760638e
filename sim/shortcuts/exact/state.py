"""The states of a bout, and what its rules give in each."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from fairfight.sim.errors import TooBigError
from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.terms import OWN, TARGET, Fact
from fairfight.sim.rules.bout.plan import BoutPlan, Contingent
from fairfight.sim.rules.outcomes import Cell, Outcomes
from fairfight.sim.rules.plan import CLOSED
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.vocabulary import HEAD_COUNTS
from fairfight.sim.tally import MEASURES

IN, DEAD, FLED = range(3)
WORK = 800_000
"""What one answer may cost: under two seconds. A unit is about one figure looked at, or one outcome applied to it."""
CROWD = 200
"""More figures than this are only ever solved if next to nothing is left to chance, so they are given up on sooner.
That does not hold where a side is one number and not a list of figures."""
DICE_WORK = 6_000_000


class Figure(NamedTuple):
    status: int
    left: int = 0
    health: int = 0
    counters: tuple[int, ...] = ()
    wait: tuple[int, ...] = ()
    ammo: tuple[int, ...] = ()
    """Attacks left with each weapon, or -1 for no limit."""
    advanced: int = 0
    began: "tuple[int, tuple[int, ...], int] | None" = None
    """While sides act together: its health left and counters as it reads them, and its advance as enemies see it."""
    strikes: tuple[int, int] = (0, 0)
    """Attacks left to make this round, and with which weapon."""
    holds_fire: bool = False
    """It skips this activation, or has moved and may not attack."""


Bands = tuple[tuple[int, ...], ...]
"""Goes in order. Those in one band are played together."""


class State(NamedTuple):
    figures: tuple[Figure, ...]
    order: Bands = ()
    together: bool = False
    waited_longest: tuple[int, ...] = (0, 0)
    queue: tuple[int, ...] = ()
    """The targets of a go's attacks, the next one first."""
    earlier_losses: tuple[int, ...] = (0, 0)
    """Each side's before this round, kept only while something may read `new_losses`."""

    def with_figure(self, number: int, **changes: Any) -> "State":
        figures = list(self.figures)
        figures[number] = figures[number]._replace(**changes)
        return State(tuple(figures), *self[1:])

    def with_pair(self, one: int, first: Figure, other: int, second: Figure) -> "State":
        figures = list(self.figures)
        figures[one], figures[other] = first, second
        return tuple.__new__(State, (tuple(figures), *self[1:]))  # twice as quick as calling the class

    def is_in(self, number: int) -> bool:
        return self.figures[number].status == IN

    def can_act(self, number: int) -> bool:
        return self.figures[number].began is not None if self.together else self.figures[number].status == IN


Thing = TypeVar("Thing")
Chances = Mapping[State, float]


def then(chances: Mapping[Thing, float], step: Callable[[Thing, float], Mapping[Any, float]]) -> dict[Any, float]:
    """`step` is given each thing with its chance, and shares that chance out among what follows."""
    following: dict[Any, float] = defaultdict(float)
    for thing, chance in chances.items():
        for outcome, share in step(thing, chance).items():
            following[outcome] += share
    return following


class Judge:
    """Reads states for the solver, keeps its running totals, and stops it when it has done too much."""

    def __init__(self, plan: BoutPlan, by_figure: bool = True) -> None:
        self.plan, self.settings = plan, plan.settings
        self.round, self.answering = 1, 0
        self.totals = np.zeros((len(plan.squads), len(MEASURES)))
        self.work, self.budget = 0.0, WORK / 4 if by_figure and len(plan.squad_of) > CROWD else WORK
        self.bulk = 1 + len(plan.squad_of) / 12
        """How much dearer a state is to copy or compare than one of very few figures."""
        self.aims: dict[tuple[Any, ...], dict[int, float]] = {}
        self.exchanges: dict[tuple[Any, ...], Any] = {}
        self._solver = Solver(DICE_WORK)
        self._outcomes: dict[Rule, Outcomes] = {}
        self._cells: dict[tuple[int, ...], Cell] = {}
        self._rules: list[Rule] = []
        self._counted = cache(plan.counted)

    def spend(self, work: float) -> None:
        self.work += work
        if self.work > self.budget:
            fix = "Leave out --exact to simulate it, or try smaller sides."
            raise TooBigError("this bout can go too many ways to be solved exactly", fix)

    def round_kind(self) -> int:
        """The same for all rounds that are played alike."""
        return self.round if self.plan.reads("round") else min(self.round, 1)

    @cached_property
    def exchanges_are_private(self) -> bool:
        """Whether an attack and its answers read and change only the two figures that trade them."""
        plan = self.plan
        answers = (weapon.answer for squad in plan.squads for weapon in squad.troop.weapons)
        return not (
            any(map(plan.reads, (*HEAD_COUNTS, "place")))
            or any(rule.lists for rule in plan.effects)
            or any(CLOSED in rule.facts for rule in answers)
            or self.settings.excess == "spills"
        )

    @cached_property
    def aims_read_only_targets(self) -> bool:
        aims = (pairing.aim for squad in self.plan.squads for aimed in squad.pairings for pairing in aimed.values())
        facts = {fact for aim in aims for fact in aim.facts} - {CLOSED}
        return all(fact.about == TARGET and fact.name not in (*HEAD_COUNTS, "place") for fact in facts)

    def squad(self, figure: int) -> Contingent:
        return self.plan.squads[self.plan.squad_of[figure]]

    def enemies(self, figure: int) -> range:
        return self.plan.sides[1 - self.squad(figure).side]

    def losses(self, state: State) -> tuple[int, ...]:
        return tuple(len(side) - sum(map(state.can_act, side)) for side in self.plan.sides)

    def is_over(self, state: State) -> bool:
        if state.together:
            return False
        split = self.plan.sides[1].start  # those that are out tend to be listed first
        if state.figures[split - 1].status == IN == state.figures[-1].status:
            return False
        return not all(any(map(state.is_in, side)) for side in self.plan.sides)

    def count(self, figure: int, measure: int, amount: float) -> None:
        self.totals[self.plan.squad_of[figure], measure] += amount

    def closed(self, state: State, figure: int, target: int | None) -> int:
        """With no target, toward the nearest enemy."""
        if not self.settings.moves:
            return 0
        others = [target] if target is not None else filter(state.can_act, self.enemies(figure))
        ahead = max((it.began[2] if it.began else it.advanced for it in (state.figures[n] for n in others)), default=0)
        return min(state.figures[figure].advanced + ahead, math.ceil(self.settings.range))

    def cell(self, rule: Rule, state: State, figure: int, target: int | None = None) -> Cell:
        return self.cell_given(rule, [self._fact(fact, state, figure, target) for fact in rule.facts])

    def cell_given(self, rule: Rule, values: Sequence[int]) -> Cell:
        """`values` are those of `rule.facts`."""
        key = (id(rule), *values)
        if key not in self._cells:
            self.spend(5 + 3 * len(values))
            self._rules.append(rule)  # so that its id stays its own
            if rule not in self._outcomes:
                self._outcomes[rule] = Outcomes(rule, self._solver)
            self._cells[key] = self._outcomes[rule].given(dict(zip(rule.facts, values, strict=True)))
        return self._cells[key]

    def _fact(self, fact: Fact, state: State, figure: int, target: int | None) -> int:
        if fact == CLOSED:
            return self.closed(state, figure, target)
        if fact.name in ("round", "answering"):
            return self.round if fact.name == "round" else self.answering
        number = target if fact.about == TARGET and target is not None else figure
        squad = self.squad(number)
        if fact.name == "new_losses":
            return self.losses(state)[squad.side] - state.earlier_losses[squad.side]
        if fact.name in HEAD_COUNTS:
            return self._heads(state, self.plan.sides[squad.side ^ (fact.name == "enemies")], self._counted(fact.tag))
        if fact.name == "place":
            alike = [other.squad.unit == squad.squad.unit for other in self.plan.squads]
            return self._heads(state, range(self.plan.sides[squad.side].start, number + 1), alike)
        who = state.figures[number]
        left, counters = who.began[:2] if fact.about == OWN and who.began else (who.left, who.counters)
        if fact.name == "counter":
            return counters[list(self.plan.game.file.counters).index(fact.tag)]
        return left if fact.name == "health_left" else who.health

    def _heads(self, state: State, figures: range, squads: list[bool]) -> int:
        self.spend(len(figures) / 10)
        return sum(squads[self.plan.squad_of[figure]] and state.can_act(figure) for figure in figures)
