"""The book: every rule that a matchup needs, in the one array that its kernel reads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.errors import TooBigError
from fairfight.sim.formula.terms import Fact
from fairfight.sim.native import layout
from fairfight.sim.rules import table
from fairfight.sim.rules.program import Program, write_program
from fairfight.sim.rules.rule import Rule
from fairfight.sim.rules.table import Slot, Table, write_table

WORK = 8 * table.WORK
"""What all of a book's tables may cost. Rules that come after that are rolled die by die."""

_no_tables = ContextVar("no_tables", default=False)


@contextmanager
def die_by_die() -> Iterator[None]:
    """Books begun inside this block hold only programs, so that the interpreter can be compared with the tables."""
    token = _no_tables.set(True)
    try:
        yield
    finally:
        _no_tables.reset(token)


class Book:
    """`slot_of` says where the engine keeps each fact."""

    def __init__(self, slot_of: Callable[[Fact], Slot]) -> None:
        self._slot_of = slot_of
        self._starts: dict[Rule, int] = {}
        self._pages: dict[int, Table | Program] = {}
        self._length = 1
        self._work_left = 0.0 if _no_tables.get() else float(WORK)
        self._numbers: NDArray[np.int64] | None = None

    def add(self, rule: Rule | None) -> int:
        """Returns where the rule starts, which is how a kernel names it; 0 for no rule."""
        if rule is None:
            return 0
        if rule not in self._starts:
            slots = tuple(map(self._slot_of, rule.facts))
            written = _table_if_small(rule, slots) if self._work_left > 0 else None
            self._work_left -= written.work if written else table.WORK
            if written and len(written.troubles) == 1 and not rule.facts:
                raise written.troubles[0]
            page = written or write_program(rule, slots)
            self._starts[rule], self._pages[self._length] = self._length, page
            self._length += len(page.numbers)
            self._numbers = None
        return self._starts[rule]

    @property
    def facts(self) -> frozenset[Fact]:
        """All that its rules read."""
        return frozenset(fact for rule in self._starts for fact in rule.facts)

    @property
    def has_programs(self) -> bool:
        return any(isinstance(page, Program) for page in self._pages.values())

    def only_cell(self, rule: Rule) -> int:
        """Where the one cell is of a table that reads no facts."""
        table = self._pages[self._starts[rule]].numbers
        return self._starts[rule] + int(table[table[layout.INDEX]])

    def means_along(self, rule: int, fact: Fact) -> NDArray[np.int64] | None:
        """See `table.means_along`. None for a program too."""
        page = self._pages[rule]
        return None if isinstance(page, Program) else table.means_along(page.numbers, fact.about, self._slot_of(fact))

    def outcomes(self, cell: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The thresholds and the rows of the cell that is at this place."""
        numbers = self._pages_joined()[cell:]
        count, width, rest = numbers[layout.OUTCOMES], numbers[layout.WIDTH], numbers[layout.THRESHOLDS :]
        return rest[:count], rest[count : count + count * width].reshape(count, width)

    def numbers(self) -> NDArray[np.int64]:
        """For one call of a kernel. Tables are shared and read-only; programs need working space of their own."""
        if self.has_programs:
            return np.concatenate([self._pages_joined(), np.zeros(layout.WORKING_SPACE, np.int64)])
        return self._pages_joined()

    def _pages_joined(self) -> NDArray[np.int64]:
        if self._numbers is None:
            numbers = np.concatenate([np.array([self._length]), *(page.numbers for page in self._pages.values())])
            numbers.flags.writeable = False
            self._numbers = numbers
        return self._numbers

    def raise_trouble(self, luck: Any) -> None:
        """After a kernel has run: raise the error of the rule, if any, that had no value."""
        if start := int(luck["troubled_rule"]):
            page, trouble = self._pages[start], int(luck["trouble"])
            raise page.error(trouble) if isinstance(page, Program) else page.troubles[trouble - 1]


@lru_cache(maxsize=1024)
def _table_if_small(rule: Rule, slots: tuple[Slot, ...]) -> Table | None:
    try:
        return write_table(rule, slots)
    except TooBigError:
        return None
