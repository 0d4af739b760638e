"""Keeping outcome tables from one matchup to the next. Drawn lists need thousands of small ones, and a sweep must not
keep as many large ones, so what is kept is limited by its size."""

from collections import OrderedDict
from threading import Lock

from fairfight.sim.errors import TooBigError
from fairfight.sim.rules.outcome_table import OutcomeTable, Slot, write_table
from fairfight.sim.rules.rule import Rule

MOST_BYTES = 100_000_000
RULE_BYTES = 10_000
"""About what a table's rule takes."""


class _KeptTables:
    def __init__(self) -> None:
        self._tables, self._bytes = OrderedDict[tuple[Rule, tuple[Slot, ...]], OutcomeTable | None](), 0
        self._lock = Lock()

    def __call__(self, rule: Rule, slots: tuple[Slot, ...]) -> OutcomeTable | None:
        """None if it would take too long to write."""
        with self._lock:
            if (key := (rule, slots)) not in self._tables:
                try:
                    self._tables[key] = write_table(rule, slots)
                except TooBigError:
                    self._tables[key] = None
                self._bytes += _size(self._tables[key])
            self._tables.move_to_end(key)
            table = self._tables[key]
            while self._bytes > MOST_BYTES and self._tables:
                self._bytes -= _size(self._tables.popitem(last=False)[1])
            return table


def _size(table: OutcomeTable | None) -> int:
    return RULE_BYTES + (table.numbers.nbytes if table else 0)


table_if_small = _KeptTables()
