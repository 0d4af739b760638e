"""Writing a rule as an outcome table, in the form that `native/layout.py` describes."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.formula.solver import Solver
from fairfight.sim.formula.terms import Fact, Term, read
from fairfight.sim.native import layout
from fairfight.sim.native.layout import CERTAIN
from fairfight.sim.rules.outcomes import Cell, Outcomes, PartValues, Row
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.vocabulary import FIRST_COUNTER, LAST_BIT

WORK = 1_000_000
"""What one table may cost: about half a second."""
FEW = 64
"""So many cases of a part are quicker to try than to sort."""

Cases = dict[Fact, Sequence[int]]


class Slot(NamedTuple):
    """Where the engine keeps a fact, and its highest value. The lowest is 0."""

    source: int
    position: int
    highest: int

    @property
    def is_a_counter(self) -> bool:
        return self.source in (layout.OF_PIECE, layout.OF_TARGET) and self.position >= FIRST_COUNTER

    @property
    def reading_order(self) -> tuple[bool, bool]:
        return self.is_a_counter, self.source != layout.THE_RANGE


SlotOf = Callable[[Fact], Slot]


class OutcomeTable(NamedTuple):
    numbers: NDArray[np.int64]
    troubles: tuple[InputError, ...]
    """A cell's trouble is a place in this list, counted from 1."""
    work: float
    longest_list: int


def write_table(rule: Rule, slots: Sequence[Slot]) -> OutcomeTable:
    """`slots` are those of `rule.facts`. Raises `TooBigError` if the table would take too long."""
    outcomes = Outcomes(rule, Solver(WORK))
    cases, case_of = _cases(outcomes, rule, slots)
    values, grids = _part_values(outcomes, cases)
    kinds, grids = _merge_like_values(grids, list(map(len, cases.values())))
    kinds = [kind[which] for kind, which in zip(kinds, case_of, strict=True)]
    shape = [int(kind.max()) + 1 for kind in kinds]
    outcomes.solver.spend(math.prod(shape) * (1 + len(grids)) / 2)
    distinct, which = _distinct(grids, shape)

    telling = [axis for axis, size in enumerate(shape) if size > 1]  # a kernel need not read the other facts
    numbers = _heading([slots[axis] for axis in telling])
    for nth, axis in enumerate(sorted(telling, key=lambda axis: slots[axis].reading_order)):
        at = layout.FIRST_FACT + 3 * nth
        numbers[at : at + 3] = slots[axis].source, slots[axis].position, len(numbers)
        numbers += (kinds[axis] * math.prod(shape[axis + 1 :])).tolist()
    troubles: list[InputError] = []
    starts = []
    for key in distinct:
        starts.append(len(numbers))
        numbers += _cell(outcomes, rule, tuple(known[k] for known, k in zip(values, key, strict=True)), troubles)
    numbers[layout.INDEX] = len(numbers)
    if len(starts) == 1 and numbers[starts[0] + layout.OUTCOMES] == 1 and not troubles:
        numbers[0] = starts[0] + layout.THRESHOLDS + 1
    lists = (row[column] for cell in outcomes.cells.values() for row, _ in cell for column in rule.lists)
    table = np.concatenate([np.array(numbers, np.int64), np.array(starts, np.int64)[which]])
    return OutcomeTable(table, tuple(troubles), outcomes.solver.spent, max(map(len, lists), default=0))


def _heading(read: Sequence[Slot]) -> list[int]:
    own, targets = (
        counters_among(it for it in read if it.source == whose) for whose in (layout.OF_PIECE, layout.OF_TARGET)
    )
    return [layout.TABLE, len(read), 0, sum(not it.is_a_counter for it in read), own, targets, *[0] * (3 * len(read))]


def counters_among(slots: Iterable[Slot]) -> int:
    return sum({1 << min(slot.position, LAST_BIT) for slot in slots if slot.is_a_counter})


@lru_cache(maxsize=1024)
def possible_rows(rule: Rule, slots: tuple[Slot, ...]) -> frozenset[Row]:
    """All that it can give, and perhaps more. Raises `TooBigError` as `write_table` does."""
    outcomes, rows = Outcomes(rule, Solver(WORK)), set[Row]()
    values, _ = _part_values(outcomes, _cases(outcomes, rule, slots)[0])
    outcomes.solver.spend(30 * math.prod(map(len, values)))
    for case in product(*values):
        try:
            rows.update(row for row, _ in outcomes.cell(case))
        except TooBigError:
            raise
        except InputError:  # the table says so, if the case ever comes about
            continue
    return frozenset(rows)


def means_along(numbers: NDArray[np.int64], slot: Slot) -> NDArray[np.int64] | None:
    """A table's means: a row for each value of one fact, and a column for each case of the rest. None if unread."""
    reads = numbers[layout.FIRST_FACT :][: 3 * numbers[layout.FACTS_READ]].reshape(-1, 3)
    for _, _, start in reads[(reads[:, 0] == slot.source) & (reads[:, 1] == slot.position)]:
        steps = numbers[start:][: slot.highest + 1]
        stride, index = steps[steps > 0].min(), numbers[numbers[layout.INDEX] :]
        cells = index.reshape(-1, steps.max() // stride + 1, stride)[:, steps // stride]
        return numbers[cells + layout.MEAN].swapaxes(0, 1).reshape(len(steps), -1)
    return None


def _cases(outcomes: Outcomes, rule: Rule, slots: Sequence[Slot]) -> tuple[Cases, list[NDArray[np.int64]]]:
    """The values of each fact that need trying, and which of those stands for each of its values.

    Where a part reads many facts, one that is only read as in `range <= 1` is tried once for each answer to that.
    """
    cases: Cases = {fact: range(slot.highest + 1) for fact, slot in zip(rule.facts, slots, strict=True)}
    case_of = {fact: np.arange(len(values)) for fact, values in cases.items()}
    tangled = (it.facts for it in outcomes.parts if math.prod(len(cases[fact]) for fact in it.facts) > FEW)
    for fact in sorted({fact for facts in tangled if len(facts) > 1 for fact in facts if len(cases[fact]) > 2}):
        uses = dict.fromkeys(use for part in outcomes.parts for use in _uses_of(part, fact))
        if read(fact) not in uses:
            tried = [_over_facts(use, ((fact, cases[fact]),)) for use in uses]
            outcomes.solver.spend(sum(work for _, _, work in tried))
            first: dict[tuple[int, ...], int] = {}
            answers = zip(*(grid.tolist() for _, grid, _ in tried), strict=True)
            examples, case_of[fact] = np.unique(
                [first.setdefault(answer, value) for value, answer in enumerate(answers)], return_inverse=True
            )
            cases[fact] = tuple(examples.tolist())
    return cases, list(case_of.values())


@lru_cache(maxsize=1024)
def _uses_of(part: Term, fact: Fact) -> tuple[Term, ...]:
    """Its largest pieces that read this fact alone."""
    if fact not in part.reads or (len(part.reads) == 1 and not part.rolls):
        return (part,) * (fact in part.reads)
    return tuple(dict.fromkeys(use for inner in part.parts for use in _uses_of(inner, fact)))


def _part_values(outcomes: Outcomes, cases: Cases) -> tuple[list[list[Any]], list[NDArray[np.int64]]]:
    """For each dice-free part, its different values, and which of them it has in each case of its facts."""
    if len(cases) > 30:
        raise TooBigError("this rule reads too many things to be a table")
    values, grids = [], []
    for part in outcomes.parts:
        found, grid, work = _over_facts(part, tuple((fact, them) for fact, them in cases.items() if fact in part.reads))
        outcomes.solver.spend(work)
        values.append(found)
        grids.append(grid.reshape([len(them) if fact in part.reads else 1 for fact, them in cases.items()]))
    return values, grids


@lru_cache(maxsize=128)
def _over_facts(
    part: Term, cases: tuple[tuple[Fact, Sequence[int]], ...]
) -> tuple[list[Any], NDArray[np.int64], float]:
    """It is kept, since many attacks share a part, such as the penalty for range. Its work counts for each of them."""
    facts, tried = zip(*cases, strict=True)
    parts, seen = PartValues(Solver(WORK)), dict[Any, int]()
    parts.solver.spend(4 * math.prod(map(len, tried)))
    grid = [
        seen.setdefault(parts.value(part, dict(zip(facts, values, strict=True))), len(seen))
        for values in product(*tried)
    ]
    return list(seen), np.array(grid, np.int64), parts.solver.spent


def _merge_like_values(
    grids: list[NDArray[np.int64]], sizes: list[int]
) -> tuple[list[NDArray[np.int64]], list[NDArray[np.int64]]]:
    """Values of a fact that no part tells apart are one kind. Returns each value's kind, and the grids by kind."""
    kinds = []
    for axis, size in enumerate(sizes):
        slices = [np.moveaxis(grid, axis, 0).reshape(size, -1) for grid in grids if grid.shape[axis] == size]
        first: dict[bytes, int] = {}
        likes = [first.setdefault(row.tobytes(), value) for value, row in enumerate(np.hstack(slices))]
        examples, kind = np.unique(likes, return_inverse=True)
        grids = [grid.take(examples, axis) if grid.shape[axis] == size else grid for grid in grids]
        kinds.append(kind.ravel())
    return kinds, grids


def _distinct(grids: list[NDArray[np.int64]], shape: list[int]) -> tuple[list[list[int]], NDArray[np.int64]]:
    """The different sets of the grids' values, in order, and which of them each place of the shape has."""
    keys, most = np.zeros([1] * len(shape), np.int64), 1
    for grid in grids:
        if most > 2**32:
            keys = np.unique(keys, return_inverse=True)[1].reshape(keys.shape)
            most = keys.size
        count = int(grid.max()) + 1
        keys, most = keys * count + grid, most * count
    _, examples, which = np.unique(np.broadcast_to(keys, shape).ravel(), return_index=True, return_inverse=True)
    columns = [np.broadcast_to(grid, shape).flat[examples].tolist() for grid in grids]
    return [[column[row] for column in columns] for row in range(len(examples))], which


def _cell(outcomes: Outcomes, rule: Rule, part_values: tuple[Any, ...], troubles: list[InputError]) -> list[int]:
    width = len(rule.outputs)
    outcomes.solver.spend(30)
    try:
        cell = outcomes.cell(part_values)
    except TooBigError:
        raise
    except InputError as error:  # these facts may never come about
        troubles.append(error)
        return [1, width, len(troubles), 0, 1, CERTAIN, *[0] * width]
    outcomes.solver.spend(len(cell) * width / 4)
    idle = not any(value for row, _ in cell for column, value in enumerate(row) if column not in rule.harmless)
    mean = min(CERTAIN, max(-CERTAIN, round(layout.MEAN_STEPS * sum(row[0] * chance for row, chance in cell))))
    mean = mean or int(any(row[0] > 0 for row, _ in cell))
    return [len(cell), width, 0, idle, mean, *_thresholds(cell), *_rows(cell, rule)]


def _thresholds(cell: Cell) -> list[int]:
    """A draw picks the first outcome whose threshold is above it."""
    running = list(accumulate(chance for _, chance in cell))
    return [min(CERTAIN, int(total / running[-1] * 2**63)) for total in running]


def _rows(cell: Cell, rule: Rule) -> list[int]:
    rows: list[int] = []
    lists: list[int] = []
    for row, _ in cell:
        start = len(rows)
        rows += row
        for column in sorted(rule.lists):
            rows[start + column] = len(cell) * len(row) - start + len(lists)
            lists += [len(row[column]), *row[column]]
    return rows + lists
