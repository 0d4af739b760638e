"""What a designer shows to other people: one game played out, and a report on paper."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from fairfight._result import Result
from fairfight._sampling import SamplingOptions, read_count, read_sampling
from fairfight.sim.errors import InputError

if TYPE_CHECKING:
    from fairfight._game import Game


class Replay(Result):
    """One game. Printed, it is the log; `plot` draws a sheet of pictures; `table` has a row for each event."""

    @property
    def number(self) -> int:
        """Its place in the run, counted from 0."""
        return int(self._answer.summary["number"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log (.txt), a sheet (.png, .svg, .pdf), an animation (.gif) or the events (.csv, .xlsx, .json)."""
        from fairfight.reports.replay import save

        save(self._answer, Path(path).expanduser())

    def __repr__(self) -> str:
        from fairfight.reports.replay.log import as_log

        return as_log(self._answer)

    def _repr_html_(self) -> str:
        from dataclasses import replace
        from html import escape

        from fairfight.reports.notebook import as_html

        log = f"<details><summary>The log</summary><pre>{escape(repr(self))}</pre></details>"
        return as_html(replace(self._answer, tables={})) + log


def replay(
    game: Game,
    first: str | None = None,
    second: str | None = None,
    *,
    number: int | str = 0,
    winner: str | None = None,
    ending: str | None = None,
    like: str | None = None,
    range: float | None = None,
    tactics: str | Sequence[str] | None = None,
    swap_seats: bool = True,
    **sampling: Unpack[SamplingOptions],
) -> Replay:
    """One game of a run, event by event: of two sides, a scenario, or else the game's first scenario.

    With `winner` (a side, or "draw"), `ending` or `like` ("typical", "close", "blowout", "comeback"), it is the first
    such game from `number` on, among at most `n`.

    >>> upset = ff.load("snowball").replay("1 expert", "1 kid", winner="kid")
    >>> "1 kid wins" in upset.headline
    True
    >>> upset.save("upset.txt")
    """
    from fairfight.analysis.replay import Wanted, replay

    if sampling.get("exact") or sampling.get("precision"):
        raise InputError("a replay is one game, so it is neither exact nor precise", "Leave that option out.")
    matchup = game._matchup(first, second, range=range, tactics=tactics, swap_seats=swap_seats)
    start = read_count(number, "the number of a game")
    return Replay(replay(matchup, read_sampling(sampling), start, Wanted(winner or None, ending or None, like or None)))
