"""Every formula that a matchup needs, as a table of outcomes or a program, in the one array that the engine reads."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray

from fairfight.sim import limits
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.formula.terms import Fact
from fairfight.sim.native import layout
from fairfight.sim.rules import outcome_table
from fairfight.sim.rules.kept_tables import table_if_small
from fairfight.sim.rules.outcome_table import OutcomeTable, Slot
from fairfight.sim.rules.program import Program, write_program
from fairfight.sim.rules.rule import Rule

WORK = 8 * outcome_table.WORK
"""What all of a matchup's tables may cost. Rules that come after that are rolled die by die."""
FEW_CASES = 2_000
"""Past this, a table of a rule without dice takes longer to write than it saves, unless players weigh it."""


_no_tables = ContextVar("no_tables", default=False)


@contextmanager
def die_by_die() -> Iterator[None]:
    """Matchups packed inside this block have only programs, so that the interpreter can be compared with the tables."""
    token = _no_tables.set(True)
    try:
        yield
    finally:
        _no_tables.reset(token)


class CompiledFormulas:
    """`slot_of` says where the engine keeps each fact. No player weighs the odds of the rules in `unweighed`."""

    def __init__(self, slot_of: Callable[[Fact], Slot], unweighed: Collection[Rule] = ()) -> None:
        self._slot_of, self._unweighed = slot_of, unweighed
        self._starts: dict[Rule, int] = {}
        self._pages: dict[int, OutcomeTable | Program] = {}
        self._length = 1
        self._work_left = 0.0 if _no_tables.get() else float(WORK)
        self._numbers: NDArray[np.int64] | None = None

    def add(self, rule: Rule | None, as_table: bool = False) -> int:
        """Returns where the rule starts, which is how the engine names it; 0 for no rule.

        One that must be a table raises `TooBigError` if it cannot be.
        """
        if rule is None:
            return 0
        if rule not in self._starts or (as_table and isinstance(self._pages[self._starts[rule]], Program)):
            slots = tuple(map(self._slot_of, rule.facts))
            is_hopeless = rule.draws or any(slot.highest >= limits.NUMBER for slot in slots)
            if rule in self._unweighed and not (as_table or rule.rolls_dice):
                is_hopeless = is_hopeless or math.prod(slot.highest + 1 for slot in slots) > FEW_CASES
            written = table_if_small(rule, slots) if (as_table or self._work_left > 0) and not is_hopeless else None
            if as_table and not written:
                raise TooBigError("this rule cannot be made a table of outcomes")
            self._work_left -= written.work if written else 0 if is_hopeless else outcome_table.WORK
            if written and len(written.troubles) == 1 and not rule.facts:
                raise written.troubles[0]
            page = written or write_program(rule, slots)
            self._starts[rule], self._pages[self._length] = self._length, page
            self._length += len(page.numbers)
            self._numbers = None
        return self._starts[rule]

    @property
    def numbers(self) -> NDArray[np.int64]:
        if self._numbers is None:
            self._numbers = np.concatenate([np.array([0]), *(page.numbers for page in self._pages.values())])
        return self._numbers

    @property
    def longest_list(self) -> int:
        """Of packets. At least 1."""
        pages = [self._pages[start] for rule, start in self._starts.items() if rule.lists]
        return max([1, *(limits.DICE if isinstance(page, Program) else page.longest_list for page in pages)])

    def is_table(self, formula: int) -> bool:
        return not isinstance(self._pages[formula], Program)

    def cells(self, rule: Rule) -> list[int]:
        """A table's, for each case that it tells apart, lowest first. Empty for a program, or if any has trouble."""
        page = self._pages[self._starts[rule]]
        if isinstance(page, Program) or page.troubles:
            return []
        reads = page.numbers[layout.FIRST_FACT :][: 3 * page.numbers[layout.FACTS_READ]].reshape(-1, 3).tolist()
        steps, starts = [0], {(source, position): at for source, position, at in reads}
        for slot in map(self._slot_of, rule.facts):
            if at := starts.pop(slot[:2], 0):
                own = list(dict.fromkeys(page.numbers[at:][: slot.highest + 1].tolist()))
                steps = np.add.outer(steps, own).ravel().tolist()
        return [self._starts[rule] + cell for cell in page.numbers[page.numbers[layout.INDEX] :][steps].tolist()]

    def is_never_idle(self, rule: Rule) -> bool:
        cells = self.cells(rule)
        return bool(cells) and not self.numbers[np.array(cells) + layout.IDLE].any()

    def misses_below(self, rule: Rule) -> int:
        """A lower draw gives a row of zeros, whatever the facts."""
        cells = [self.outcomes(cell) for cell in set(self.cells(rule))]
        is_blank = [len(rows) > 1 and not np.delete(rows[0], list(rule.lists)).any() for _, rows in cells]
        return int(min(thresholds[0] for thresholds, _ in cells)) if cells and all(is_blank) else 0

    def outcomes(self, cell: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Its thresholds and its rows."""
        numbers = self.numbers[cell:]
        count, width, rest = numbers[layout.OUTCOMES], numbers[layout.WIDTH], numbers[layout.THRESHOLDS :]
        return rest[:count], rest[count : count + count * width].reshape(count, width)

    def means_along(self, formula: int, fact: Fact) -> NDArray[np.int64] | None:
        """See `outcome_table.means_along`. None for a program too."""
        page = self._pages[formula]
        return None if isinstance(page, Program) else outcome_table.means_along(page.numbers, self._slot_of(fact))

    def last_told_apart(self, fact: Fact) -> int:
        """The value of a fact past which no formula can tell one from another."""
        slot, last = self._slot_of(fact), 0
        for page in (self._pages[start] for rule, start in self._starts.items() if fact in rule.facts):
            if isinstance(page, Program):
                return slot.highest
            reads = page.numbers[layout.FIRST_FACT :][: 3 * page.numbers[layout.FACTS_READ]].reshape(-1, 3)
            for _, _, at in reads[(reads[:, 0] == slot.source) & (reads[:, 1] == slot.position)]:
                last = max(last, 1 + np.flatnonzero(np.diff(page.numbers[at:][: slot.highest + 1])).max())
        return int(last)

    def error(self, formula: int, trouble: int) -> InputError:
        """For one that had no value in play."""
        page = self._pages[formula]
        return page.error(trouble) if isinstance(page, Program) else page.troubles[trouble - 1]
