"""What can be told of an attack before any game: what it is worth, and at which ranges."""

import math
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import product

from fairfight.sim import limits
from fairfight.sim.errors import InputError
from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.terms import Term, Variable, constant, from_full_decks, term, truth
from fairfight.sim.native import layout
from fairfight.sim.rules.plan import RANGE
from fairfight.sim.rules.rule import Rule


@lru_cache(maxsize=1024)
def worth(attack: Rule, at_friends: bool, health: int, counters: int, routing: tuple[int, ...]) -> tuple[Rule, float]:
    """A rule whose mean, times the scale, is the harm or help that an attack promises.

    A rout counts as all the target's health, and a counter given as half a point. `routing` are the further columns
    that count as a rout.
    """
    if attack.draws:
        attack = replace(attack, steps=tuple((slot, from_full_decks(rolled)) for slot, rolled in attack.steps))
    outputs = attack.outputs[: layout.GIVES + 2 * counters]
    gives = [term("abs", it) if at_friends else term("max", it, constant(0)) for it in outputs[layout.GIVES :: 2]]
    given = term("min", reduce(_add, gives, constant(0)), constant(1))
    routs = reduce(_either, (truth(attack.outputs[it]) for it in routing), outputs[layout.ROUTS])
    whole = _add(outputs[layout.MENDS], term("multiply", routs, constant(min(health, limits.ATTACKS))))
    if not any(map(attack.gives, (layout.MENDS, layout.ROUTS, *routing, *range(layout.GIVES, len(outputs), 2)))):
        return attack, 1.0
    return Rule.of([_add(term("multiply", _add(outputs[layout.DEALS], whole), constant(2)), given)], attack.steps), 0.5


@lru_cache(maxsize=256)
def ranges(when: Rule, longest: int, highest: tuple[int, ...]) -> tuple[int, int]:
    """The range up to which a `when` is sure to hold, and that past which it cannot, as far as can be told.

    `highest` has the highest value of each of its facts.
    """
    others = {fact: range(most + 1) for fact, most in zip(when.facts, highest, strict=True) if fact != RANGE}
    if RANGE not in when.facts or longest * math.prod(map(len, others.values())) > 1_000:
        return -1, longest
    cases: list[dict[Variable, int]] = [dict(zip(others, values, strict=True)) for values in product(*others.values())]
    try:
        solver = Solver(1_000_000)
        holds = [[solver.value(when.outputs[0], {**it, RANGE: apart}) for it in cases] for apart in range(longest + 1)]
    except InputError:
        return -1, longest
    return [*map(all, holds), False].index(False) - 1, max((n for n, it in enumerate(holds) if any(it)), default=-1)


def _add(one: Term, other: Term) -> Term:
    return term("add", one, other)


def _either(one: Term, other: Term) -> Term:
    return term("max", one, other)
