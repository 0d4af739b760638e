"""An answer's tables and small print as plain text, ready for a terminal, a web page or paper."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from fairfight.analysis.answer import Answer, Cell, Estimate, Provenance, Table
from fairfight.analysis.naming import for_people
from fairfight.analysis.wording import counted, written
from fairfight.sim.formula.syntax import plain_name

_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Laid(NamedTuple):
    """A table in words."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    """For each column: whether it holds figures, and so is set to the right."""


def printable(text: str) -> str:
    """With control characters spelt out, so that a name cannot act on a terminal or break a file."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def laid_out(table: Table) -> Laid:
    if table.grid:
        return _grid(table, *table.grid)
    columns = [column for column in table.columns if column.shown]
    cells = ([printable(written(cell, column.kind)) for cell in table[column.name]] for column in columns)
    return Laid(
        printable(table.title),
        [printable(column.heading) for column in columns],
        [list(row) for row in zip(*cells, strict=True)],
        [column.kind != "text" for column in columns],
    )


def shown_tables(answer: Answer) -> list[Laid]:
    return [laid_out(table) for table in for_people(answer).tables.values() if table.shown and table.rows]


def _grid(table: Table, down: str, across: str, inside: str) -> Laid:
    """Cells leave their intervals out: the answer's notes give the widest."""
    rows, columns = ([printable(written(cell)) for cell in table[name]] for name in (down, across))
    widest = max((cell.margin for cell in table[inside] if isinstance(cell, Estimate)), default=0)
    words = (written(_widened(cell, widest), table.column(inside).kind, interval=False) for cell in table[inside])
    cells = dict(zip(zip(rows, columns, strict=True), words, strict=True))
    headings = list(dict.fromkeys(columns))
    lines = [[row, *(cells.get((row, column), "-") for column in headings)] for row in dict.fromkeys(rows)]
    corner = printable(table.column(down).heading)
    return Laid(printable(table.title), [corner, *headings], lines, [False, *(True for _ in headings)])


def _widened(cell: Cell, margin: float) -> Cell:
    """So that all of a grid's cells have as many digits. What never or always happened keeps its own bound."""
    if not isinstance(cell, Estimate) or cell.value in (0, 1):
        return cell
    return Estimate(cell.value, cell.value - margin, cell.value + margin)


def method_line(origin: Provenance) -> str:
    if origin.method == "simulated":
        return f"{counted(origin.n or 0, 'game')} simulated with seed {origin.seed}; intervals are 95%."
    return "Solved exactly." if origin.method == "exact" else ""


def small_print(origin: Provenance) -> list[str]:
    """How the answer was reached."""
    if not origin.method:
        return []
    changes = {path: value for path, value in origin.changes.items() if path not in origin.rulings}
    varied = set(map(plain_name, origin.question.get("vary", ())))
    rulings = {name: value for name, value in origin.rulings.items() if name not in varied}
    lines = [
        f"{origin.title}. {method_line(origin)}" if origin.title else method_line(origin),
        origin.conventions,
        f"Rulings: {settings(rulings)}." if rulings else "",
        f"Changed from the file: {settings(changes)}." if changes else "",
    ]
    return [printable(line) for line in lines if line]


def settings(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in values.items())
