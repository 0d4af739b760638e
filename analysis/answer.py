"""What every question returns: pure data, which a terminal, a notebook, a sheet or a plot can show unaided."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple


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


Cell = Estimate | str | int | float | bool | None
Kind = Literal["text", "count", "number", "share", "points"]
"""A `share` is from 0 to 1 and shown as a percentage; `points` is a difference of two shares, shown with its sign."""


@dataclass(frozen=True)
class Column:
    """A column whose cells are `Estimate`s is exported as three: `NAME`, `NAME_low` and `NAME_high`."""

    name: str
    kind: Kind = "text"
    title: str = ""
    """The heading for people, where that is not the name with spaces for its underscores."""
    shown: bool = True
    """False keeps it for exports and plots."""

    @property
    def heading(self) -> str:
        return self.title or self.name.replace("_", " ")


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

    def column(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]

    def __getitem__(self, name: str) -> list[Any]:
        """The cells of one column."""
        index = list(self.columns).index(self.column(name))
        return [row[index] for row in self.rows]

    def records(self) -> list[dict[str, Any]]:
        """Each row's cells by their columns' names."""
        return [{column.name: cell for column, cell in zip(self.columns, row, strict=True)} for row in self.rows]

    def has_intervals(self, name: str) -> bool:
        return any(isinstance(cell, Estimate) for cell in self[name])

    def flat(self) -> dict[str, list[Any]]:
        """Column by column, with the ends of intervals in columns of their own."""
        flat: dict[str, list[Any]] = {}
        for name in (column.name for column in self.columns):
            if self.has_intervals(name):
                parts = zip(*(cell if isinstance(cell, Estimate) else (cell,) * 3 for cell in self[name]), strict=True)
                flat.update(zip((name, f"{name}_low", f"{name}_high"), map(list, parts), strict=True))
            else:
                flat[name] = self[name]
        return flat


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
    """The whole game file, with the changes to its stats made."""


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
