"""What every question returns: pure data, which a terminal, a notebook, a sheet or a plot can show unaided."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

ROUNDING = 1e-9
"""Exact figures that are nearer than this are the same."""


class Estimate(NamedTuple):
    """A figure with its 95% interval. An exact figure has an interval of no width."""

    value: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> Estimate:
        return cls(float(value), float(value), float(value))

    @property
    def margin(self) -> float:
        """How far the further end of the interval is."""
        return max(self.high - self.value, self.value - self.low)

    def exceeds(self, other: Estimate, by: float = 0) -> bool:
        """Whether its whole interval is above the other's, by more than this."""
        return self.low > other.high + by + ROUNDING

    def times(self, factor: float) -> Estimate:
        ends = self.low * factor, self.high * factor
        return Estimate(self.value * factor, min(ends), max(ends))

    def rounded(self, decimals: int) -> Estimate:
        """Only an exact figure is rounded, since an interval sets its own digits."""
        return self if self.margin else Estimate.exactly(round(self.value, decimals))


Cell = Estimate | str | int | float | bool | None
Kind = Literal["text", "count", "number", "chance", "amount", "share", "points"]
"""The last three are estimates: an `amount` of anything, a `share` from 0 to 1, and `points`, which is a difference of
two shares. A `number` and a `chance` are an amount and a share that never have an interval."""


@dataclass(frozen=True)
class Column:
    """A column of estimates is exported as three, whatever is in it: `NAME`, `NAME_low` and `NAME_high`."""

    name: str
    kind: Kind = "text"
    title: str = ""
    """The heading for people, where that is not the name with spaces for its underscores."""
    shown: bool = True
    """False keeps it for exports and plots."""

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("_", " ")

    @property
    def flat_names(self) -> tuple[str, ...]:
        is_estimate = self.kind in ("amount", "share", "points")
        return (self.name, f"{self.name}_low", f"{self.name}_high") if is_estimate else (self.name,)


@dataclass(frozen=True)
class Table:
    """Tidy rows of plain Python values, one cell for each column. None is a cell that does not apply."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    shown: bool = True
    """False keeps it for exports and plots."""
    grid: tuple[str, str, str] | None = None
    """For a table best read as a grid: the columns that go down it, across it, and in its cells."""
    view: bool = False
    """True if it only sets out another table for reading. It is no part of the answer's data, and may change."""

    def column(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]

    def __getitem__(self, name: str) -> list[Any]:
        """The cells of one column."""
        index = list(self.columns).index(self.column(name))
        return [row[index] for row in self.rows]

    def records(self) -> list[dict[str, Any]]:
        """Each row's cells by their columns' names."""
        return [{column.name: cell for column, cell in zip(self.columns, row, strict=True)} for row in self.rows]

    def flat(self) -> dict[str, list[Any]]:
        """Column by column, with the ends of intervals in columns of their own."""
        return {
            name: [cell[part] if isinstance(cell, Estimate) else cell for cell in self[column.name]]
            for column in self.columns
            for part, name in enumerate(column.flat_names)
        }


@dataclass(frozen=True)
class Provenance:
    """All that is needed to ask the same question again."""

    version: str
    game: str = ""
    """A shipped game's name, or the file's path."""
    title: str = ""
    method: str = ""
    """`simulated` or `exact`, or nothing where no odds were worked out."""
    seed: int | None = None
    n: int | None = None
    """Games played, in all."""
    rulings: Mapping[str, Any] = field(default_factory=dict)
    changes: Mapping[str, Any] = field(default_factory=dict)
    stats: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Of the units involved."""
    conventions: str = ""
    question: Mapping[str, Any] = field(default_factory=dict)
    """The arguments: sides, range, scenario, what was varied."""
    game_tables: Mapping[str, Any] = field(default_factory=dict)
    """The whole game file, with the changes to its stats made. Its keys are plain names."""
    spellings: Sequence[Sequence[str | int]] = ()
    """Each of those keys that was typed otherwise: its path, and last what was typed."""


@dataclass(frozen=True)
class Answer:
    kind: str
    """Also the name of the module in `reports/plots` that draws it."""
    headline: str
    tables: Mapping[str, Table]
    """The main one comes first."""
    provenance: Provenance
    notes: Sequence[str] = ()
    summary: Mapping[str, Any] = field(default_factory=dict)
    """Keys for scripts, which stand at the top level of its JSON."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else its plot needs, as JSON values."""

    @property
    def table(self) -> Table:
        return next(iter(self.tables.values()))

    @property
    def data(self) -> dict[str, Table]:
        """The tables that scripts can rely on, which docs/results.md lists."""
        return {name: table for name, table in self.tables.items() if not table.view}
