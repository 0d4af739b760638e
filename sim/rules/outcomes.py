"""The exact outcomes of a rule."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from operator import or_
from typing import Any

from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.formula.solver import Known, Solver, Spread
from fairfight.sim.formula.terms import Fact, Term, Variable, outermost, read, replaced
from fairfight.sim.rules.rule import Rule

Row = tuple[Any, ...]
Cell = tuple[tuple[Row, float], ...]
"""Each row that can come up, with its chance, from the least harmful to the most."""
Ways = Mapping[tuple[Any, ...], float]
"""The chance of each set of values of the steps that are still needed."""


class PartValues:
    """Works out the dice-free parts of rules."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._troubles: dict[str, InputError] = {}

    def value(self, part: Term, facts: Mapping[Any, int]) -> Any:
        """An error is kept as the value: it only matters if the dice lead to this part."""
        try:
            return self.solver.value(part, facts)
        except TooBigError:
            raise
        except InputError as error:
            return self._troubles.setdefault(str(error), error)


class Outcomes:
    """Solves a rule for any facts.

    Facts matter only through the rule's dice-free parts, such as `max(0, range - accuracy)`. So the dice are solved
    once for each different set of those parts' values, however many facts lead to it.
    """

    def __init__(self, rule: Rule, solver: Solver) -> None:
        self.solver = solver
        found = (part for whole in rule.terms for part in outermost(whole, _is_dice_free_part))
        self.parts = tuple(dict.fromkeys(found))
        self._part_slots = [-2 - number for number in range(len(self.parts))]
        swaps = {part: read(slot) for part, slot in zip(self.parts, self._part_slots, strict=True)}
        self._dice = Rule(
            tuple((slot, replaced(rolled, swaps)) for slot, rolled in rule.steps),
            tuple(replaced(output, swaps) for output in rule.outputs),
        )
        self.cells: dict[tuple[Any, ...], Cell] = {}
        self._part_values = PartValues(solver)
        self._needed = [self._dice.read_by_later(step) for step in range(len(rule.steps))]
        so_far = accumulate((rolled.reads for _, rolled in self._dice.steps), or_)
        self._read_so_far = [[slot for slot in self._part_slots if slot in reads] for reads in so_far]
        self._rolled: dict[tuple[Any, ...], tuple[list[Variable], Ways]] = {}
        self._paid_for: set[tuple[Any, ...]] = set()

    def given(self, facts: Mapping[Fact, int]) -> Cell:
        return self.cell(tuple(self._part_values.value(part, facts) for part in self.parts))

    def cell(self, part_values: tuple[Any, ...]) -> Cell:
        if part_values not in self.cells:
            self.cells[part_values] = self._solve(dict(zip(self._part_slots, part_values, strict=True)))
        return self.cells[part_values]

    def _solve(self, parts: dict[Variable, Any]) -> Cell:
        """Roll step after step. Cells that agree on the parts that have been read so far share the work."""
        held: list[Variable] = []
        ways: Ways = {(): 1.0}
        for step, slots in enumerate(self._read_so_far):
            key = (step, *(parts[slot] for slot in slots))
            held, ways = self._rolled.get(key) or self._roll(step, parts, held, ways)
            if len(slots) < len(parts):
                self._rolled[key] = held, ways
        return self._rows(parts, held, ways)

    def _roll(
        self, step: int, parts: dict[Variable, Any], held: list[Variable], ways: Ways
    ) -> tuple[list[Variable], Ways]:
        """Each value is forgotten as soon as nothing later reads it."""
        slot, rolled = self._dice.steps[step]
        keep = [position for position, earlier in enumerate(held) if earlier in self._needed[step]]
        following: dict[tuple[Any, ...], float] = defaultdict(float)
        is_a_pool = {slot: type(value) is tuple for slot, value in zip(held, next(iter(ways)), strict=True)}
        solve = self._read_off if not rolled.rolls and any(map(is_a_pool.get, rolled.reads)) else self.solver.spread
        for values, chance in ways.items():
            spread = solve(rolled, parts | dict(zip(held, values, strict=True)))
            self.solver.spend(6 + len(spread))
            kept = tuple(values[position] for position in keep)
            for value, share in spread.items():
                following[(*kept, value)] += chance * share
        return [*(held[position] for position in keep), slot], following

    def _read_off(self, step: Term, known: Known) -> Spread:
        """A step that only reads a pool, such as a count of its hits. Its work counts once in each rule."""
        key = (step, *[known[variable] for variable in step.reads])
        spread, work = _read_off(*key)
        if key not in self._paid_for:
            self._paid_for.add(key)
            self.solver.spend(work)
        return spread

    def _rows(self, parts: dict[Variable, Any], held: list[Variable], ways: Ways) -> Cell:
        rows: dict[Row, float] = defaultdict(float)
        varying = [(column, output) for column, output in enumerate(self._dice.outputs) if not output.is_constant]
        row = [output.value for output in self._dice.outputs]
        for values, chance in ways.items():
            known = parts | dict(zip(held, values, strict=True))
            self.solver.spend(6 + 3 * len(varying))
            for column, output in varying:
                row[column] = self.solver.value(output, known)
            rows[tuple(row)] += chance
        return tuple(sorted(rows.items()))


@lru_cache(maxsize=32_768)
def _read_off(step: Term, *values: Any) -> tuple[Spread, float]:
    """It is kept, since most attacks of a game read their pools alike. Alone it does twice the work that it would."""
    solver = Solver(math.inf)
    return {solver.value(step, dict(zip(step.reads, values, strict=True))): 1.0}, solver.spent / 2


def _is_dice_free_part(part: Term) -> bool:
    return bool(part.reads) and not part.rolls and all(isinstance(variable, Fact) for variable in part.reads)
