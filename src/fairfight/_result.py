"""What questions return."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self

from fairfight._arguments import checked
from fairfight.analysis.answer import Answer, Provenance, Table
from fairfight.sim.errors import InputError, Place

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame
    from typing_extensions import TypeVar

    from fairfight.sim.gamefile.game import Game as InnerGame
    from fairfight.sim.gamefile.game import Value

    Asked = TypeVar("Asked", default=Any)
    """`Game`, which is built on this module and so is not named in it."""
    Reopen = Callable[[InnerGame, Iterable[tuple[str, Value]]], Asked]
else:
    from typing import TypeVar

    Asked = TypeVar("Asked")


class Result(Generic[Asked]):
    """An answer: a sentence, tidy tables and a plot. `print` it, or leave it last in a notebook's cell.

    >>> result = ff.load("snowball").bout("1 expert", "1 kid", n=10_000)
    >>> result.table["win"].round(1).tolist()
    [0.9, 0.1]
    >>> result.provenance.n, result.provenance.seed
    (10000, 0)
    """

    def __init__(self, _answer: object, _reopen: Reopen[Asked] | None = None, /) -> None:
        if not isinstance(_answer, Answer) or _reopen is None:
            raise TypeError("A Result comes from a question, such as Game.bout, or from fairfight.load_result.")
        self._answer, self._reopen = _answer, _reopen
        self._file: Path | None = None
        """The one that it was loaded from."""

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
        return {name: _frame(table) for name, table in self._answer.data.items()}

    @property
    def summary(self) -> dict[str, Any]:
        """What a program most often wants, as at the top of the JSON: a check's `verdict`, a tuning's `fixes`."""
        return deepcopy(dict(self._answer.summary))

    @property
    def notes(self) -> list[str]:
        """What to bear in mind when reading it."""
        return list(self._answer.notes)

    @property
    def provenance(self) -> Provenance:
        """Where it came from: `version`, `game`, `method`, `seed`, `n`, `rulings`, `changes`, `stats`, `question`."""
        return deepcopy(self._answer.provenance)

    @property
    def game(self) -> Asked:
        """The game as it was when this was asked, whatever has become of its file."""
        from fairfight.analysis.provenance import game_of

        with self._unless_damaged():
            return self._reopen(*game_of(self._answer.provenance))

    @checked
    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw it in a new figure, or draw its main panel on `ax`.

        >>> ff.odds("3d6").plot().figure.savefig("3d6.png", dpi=50)
        """
        from fairfight.reports.drawing import plot

        with self._unless_damaged():
            return plot(self._answer, ax)

    @checked
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as .csv (the main table), .xlsx, .json (which `load_result` reads), .png, .svg or .pdf.

        >>> ff.odds("3d6").save("3d6.xlsx")
        """
        from fairfight.reports.export import save

        file = Path(path).expanduser()
        with self._unless_damaged():
            save(self._answer, file)

    def __repr__(self) -> str:
        from fairfight.reports.terminal import as_text

        return as_text(self._answer)

    def _repr_html_(self) -> str:
        from fairfight.reports.notebook import as_html

        with self._unless_damaged():
            return as_html(self._answer)

    def _loaded_from(self, file: Path) -> Self:
        self._file = file
        with self._unless_damaged():
            self._answer.table.flat()
            repr(self)
        return self

    @contextmanager
    def _unless_damaged(self) -> Iterator[None]:
        """A file can be good JSON and still lack a column or a detail, which shows only when that is drawn."""
        try:
            yield
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration) as error:
            if self._file is None:
                raise
            fix = "Ask the question again, and save it anew."
            raise InputError("this saved result is damaged", fix, Place(str(self._file))) from error


class Replay(Result[Asked]):
    """One game, from `Game.replay`. Printed, it is the log; `plot` draws pictures; `table` has a row for each event."""

    @property
    def number(self) -> int:
        """Its place in the run, counted from 0."""
        return int(self._answer.summary["number"])

    @checked
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log (.txt), a sheet (.png, .svg, .pdf), an animation (.gif) or the events (.csv, .xlsx, .json).

        >>> ff.load("snowball").replay("1 expert", "1 kid").save("duel.txt")
        """
        from fairfight.reports.replay import save

        file = Path(path).expanduser()
        with self._unless_damaged():
            save(self._answer, file)

    def __repr__(self) -> str:
        from fairfight.reports.replay.log import as_log

        return as_log(self._answer)

    def _repr_html_(self) -> str:
        from fairfight.reports.notebook import as_player

        with self._unless_damaged():
            return as_player(self._answer)


def result_of(answer: Answer, reopen: Reopen[Asked]) -> Result[Asked]:
    return Replay(answer, reopen) if answer.kind == "replay" else Result(answer, reopen)


def _frame(table: Table) -> DataFrame:
    from pandas import DataFrame

    return DataFrame(table.flat())
