"""The one type that every question returns."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from fairfight._game import Game
    from fairfight.analysis.answer import Answer, Provenance, Table


class Result:
    """An answer: a sentence, tidy tables and a plot. `print` it, or leave it last in a notebook's cell.

    >>> result = ff.load("snowball").bout("1 expert", "1 kid", n=10_000)
    >>> result.table["win"].round(1).tolist()
    [0.9, 0.1]
    >>> result.provenance.n, result.provenance.seed
    (10000, 0)
    """

    def __init__(self, answer: Answer) -> None:
        self._answer = answer

    @property
    def headline(self) -> str:
        """The answer in a sentence."""
        return self._answer.headline

    @property
    def table(self) -> DataFrame:
        """The main table. An estimate `x` has its 95% interval in `x_low` and `x_high`."""
        return _frame(self._answer.table)

    @property
    def tables(self) -> dict[str, DataFrame]:
        """Every table by its name, the main one first."""
        return {name: _frame(table) for name, table in self._answer.tables.items()}

    @property
    def notes(self) -> list[str]:
        """What to bear in mind when reading it."""
        return list(self._answer.notes)

    @property
    def provenance(self) -> Provenance:
        """Where it came from: `version`, `game`, `method`, `seed`, `n`, `rulings`, `changes`, `stats`, `question`."""
        from copy import deepcopy

        return deepcopy(self._answer.provenance)

    @property
    def game(self) -> Game:
        """The game as it was when this was asked, whatever has become of its file."""
        from fairfight._game import Game
        from fairfight.analysis.provenance import game_of

        return Game(*game_of(self._answer.provenance))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw it in a new figure, or draw its main panel on `ax`."""
        from fairfight.reports.drawing import plot

        return plot(self._answer, ax)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as .csv (the main table), .xlsx, .json (which `load_result` reads), .png, .svg or .pdf."""
        from fairfight.reports.export import save

        save(self._answer, Path(path).expanduser())

    def __repr__(self) -> str:
        from fairfight.reports.terminal import as_text

        return as_text(self._answer)

    def _repr_html_(self) -> str:
        from fairfight.reports.notebook import as_html

        return as_html(self._answer)


def load_result(path: str | os.PathLike[str]) -> Result:
    """Read a result that was saved as .json.

    >>> ff.load("snowball").bout("1 expert", "1 kid", n=1000, seed=7).save("duel.json")
    >>> ff.load_result("duel.json").provenance.seed
    7
    """
    from fairfight.analysis.saving import load_answer

    return Result(load_answer(Path(path).expanduser()))


def _frame(table: Table) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(table.flat())
