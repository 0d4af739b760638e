"""Dice for a replay. A kernel settles an attack with one draw, so dice that fit its outcome are rolled afterwards.

They come from a side stream, and are rolled again until they give the outcome that was played. So each way of getting
that outcome is shown as often as it would really come up.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from fairfight.sim.errors import InputError
from fairfight.sim.formula.binder import Binder
from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.syntax import COMPARISONS, Formula, Syntax
from fairfight.sim.formula.terms import Fact, Term, Variable, constant
from fairfight.sim.formula.values import Bound, Kind
from fairfight.sim.gamefile.vocabulary import vocabulary
from fairfight.sim.rules.steps import BoundSteps

TRIES = 3_000
_SIGNS = ("+", "-", "*", "/")
_SPELT_OUT = (*_SIGNS, *COMPARISONS, "and", "or", "not", "if", "min", "max", "floor", "ceil", "round", "abs")


class DiceShown:
    """Explains the outcomes of one list of steps. Keep it for the whole replay: it remembers what it has solved."""

    def __init__(self, steps: BoundSteps, watch: Sequence[str] = ()) -> None:
        self.steps, self.outputs = steps, steps.outputs(watch)
        self.solver = Solver(3_000_000)
        self.leaves: dict[tuple[str, Syntax], Bound] = {}
        game = steps.scope.game
        self.formulas = {name: game.formula(steps.steps.named[name], *steps.key, name) for name in steps.slots}

    def fitting(self, facts: Mapping[Fact, int], outcome: Mapping[int, int], rng: Random) -> str:
        """Such as "hit: rolled 5 against parry 4". `outcome` has the columns of the row that must match.

        It is empty if no dice were rolled, or if they are too many or the outcome too rare to find.
        """
        try:
            for _ in range(TRIES):
                known: dict[Variable, Any] = dict(facts.items())
                lines = [self._roll_step(name, formula, known, rng) for name, formula in self.formulas.items()]
                if all(self.roll(self.outputs[column], known, rng) == value for column, value in outcome.items()):
                    return "; ".join(line for line in lines if line)
        except InputError:
            pass  # a step that the kernel had no need of may have no value
        return ""

    def roll(self, term: Term, known: Mapping[Variable, Any], rng: Random) -> Any:
        spread = self.solver.spread(term, {**dict.fromkeys(term.facts, 0), **known})
        return rng.choices(list(spread), list(spread.values()))[0]

    def _roll_step(self, name: str, formula: Formula, known: dict[Variable, Any], rng: Random) -> str:
        roller = _Roller(self.steps.scope, formula.place, shown=self, known=known, rng=rng)
        value, step = roller.bind(formula.tree), self.steps.scope.steps[name]
        if step.kind is Kind.PACKETS:  # the branch that was taken may be of a plainer kind than the step
            value = Bound(value.packets(), Kind.PACKETS)
        else:
            value = (
                (Bound(constant(()), Kind.POOL) if value.term is constant(0) else value.pool())
                if step.is_pool
                else value.single()
            )
        known[self.steps.slots[name]] = self.roll(value.term, known, rng)
        said = roller.said(formula.tree)
        return f"{name.replace('_', ' ')}: {said}" if said else ""


@dataclass(frozen=True, kw_only=True)
class _Roller(Binder):
    """Rolls each die and stat as it comes to it, so that the formula folds down to its value."""

    shown: DiceShown
    known: dict[Variable, Any]
    rng: Random
    values: dict[Syntax, Bound] = field(default_factory=dict)
    rolled: set[Syntax] = field(default_factory=set)
    """What was rolled here."""
    lucky: set[Syntax] = field(default_factory=set)
    """That, and the earlier steps that were rolled."""

    def bind(self, node: Syntax) -> Bound:
        if node.kind == "call" and node.name in _SPELT_OUT:
            self.values[node] = super().bind(node)
            return self.values[node]
        key = (self.place.key, node)
        if key not in self.shown.leaves:
            leaf = Binder(self.names, self.place).bind(node)
            too_many_to_list = leaf.kind is Kind.POOL and leaf.term.rolls > 5
            self.shown.leaves[key] = leaf.single() if too_many_to_list and not self._step_is_pool() else leaf
        leaf = self.shown.leaves[key]
        self.rolled.update([node] if leaf.term.rolls else [])
        self.lucky.update([node] if leaf.term.rolls or leaf.term.reads != leaf.term.facts else [])
        self.values[node] = replace(leaf, term=constant(self.shown.roll(leaf.term, self.known, self.rng)))
        return self.values[node]

    def _step_is_pool(self) -> bool:
        return self.shown.steps.scope.steps[self.place.key.rsplit(".", 1)[-1]].is_pool

    def said(self, node: Syntax) -> str:
        """What was rolled in this part, or nothing."""
        if node not in self.values or not self.rolled.intersection(node.walk()):
            return ""
        if node.kind == "call" and node.name in ("and", "or", "not", "if"):
            return ", ".join(said for said in map(self.said, node.parts) if said)
        if node.kind == "call" and node.name in COMPARISONS:
            mine, against = node.parts if self.lucky.intersection(node.parts[0].walk()) else node.parts[::-1]
            return f"rolled {self._total(mine)} against {self._total(against)}"
        return f"rolled {self._total(node)}"

    def _total(self, node: Syntax) -> str:
        spelt_out = node.kind == "call" and node.name in _SPELT_OUT and node.name != "if"
        return f"{self._spelt(node)} = {self._value(node)}" if spelt_out else self._spelt(node)

    def _spelt(self, node: Syntax) -> str:
        if node.kind == "call" and node.name == "if":
            return next((self._spelt(part) for part in node.parts[1:] if part in self.values), self._value(node))
        if node.kind == "call" and node.name in _SIGNS and self.lucky.intersection(node.walk()):
            left, right = node.parts
            if node.name in "+-" and right not in self.lucky and self.values[right].term is constant(0):
                return self._spelt(left)
            return f"{self._inner(left, node.name in '*/')} {node.name} {self._inner(right, True)}"
        if (
            node.kind == "call"
            and node.name in ("min", "max", "floor", "ceil", "round", "abs")
            and self.lucky.intersection(node.walk())
        ):
            return f"{node.name}({', '.join(map(self._spelt, node.parts))})"
        if node.kind in ("name", "target") and node not in self.rolled:
            return f"{node.name.replace('_', ' ')} {self._value(node)}"
        return self._value(node)

    def _inner(self, node: Syntax, tight: bool) -> str:
        spelt = self._spelt(node)
        return f"({spelt})" if tight and any(f" {sign} " in spelt for sign in _SIGNS) else spelt

    def _value(self, node: Syntax) -> str:
        bound = self.values[node]
        faces = bound.term.value if isinstance(bound.term.value, tuple) else (bound.term.value,)
        words = vocabulary(self.shown.steps.scope.game)
        shown = [words.spelt(face) if face < -(10**9) else f"{float(face):g}" for face in faces]
        return shown[0] if len(shown) == 1 else f"[{' '.join(reversed(shown))}]"
