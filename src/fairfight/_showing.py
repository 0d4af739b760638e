"""What a designer shows to other people: one game played out, and a report on paper."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from fairfight._result import Result
from fairfight._sampling import SamplingOptions, one_question, read_count, read_sampling
from fairfight.sim.errors import InputError, unknown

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
        from html import escape

        from fairfight.reports.notebook import as_html

        log = f"<details><summary>The log</summary><pre>{escape(repr(self))}</pre></details>"
        return as_html(replace(self._answer, tables={})) + log


@dataclass(frozen=True)
class Report:
    """A PDF that has been written. Printed, it gives the verdict."""

    path: Path
    verdict: str
    """In a few words, as on page one."""
    reason: str
    results: Mapping[str, list[Result]] = field(repr=False)
    """The answers that it was written from, by subject: "targets", "findings", "fixes", "matrix" and so on."""

    def __repr__(self) -> str:
        from fairfight.reports.layout import printable

        return printable(f"{self.verdict}. {self.reason}")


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
    from fairfight.analysis.questions.replay import Wanted, replay

    if sampling.get("exact") or sampling.get("precision"):
        raise InputError("a replay is one game, so it is neither exact nor precise", "Leave that option out.")
    matchup = game._matchup(first, second, range=range, tactics=tactics, swap_seats=swap_seats)
    start = read_count(number, "the number of a game")
    return Replay(replay(matchup, read_sampling(sampling), start, Wanted(winner or None, ending or None, like or None)))


def report(
    game: Game,
    path: str | os.PathLike[str] | None = None,
    *,
    quick: bool = False,
    against: Game | str | os.PathLike[str] | None = None,
    paper: str = "a4",
    **sampling: Unpack[SamplingOptions],
) -> Report:
    """Write a balance report as a PDF, or `against` an older version a change report. `paper` is "a4" or "letter".

    Without a `path`, it is NAME-report.pdf in the current folder. A `quick` one plays fewer games, of fewer matchups.

    >>> old = ff.new("before.toml")
    >>> old.changed({"knight.health": 5}).report("change.pdf", against=old, quick=True).path.name
    'change.pdf'
    """
    from fairfight._game import load
    from fairfight.analysis.dossier import balance, change
    from fairfight.analysis.dossier.gathering import FULL, QUICK, Dossier, gather
    from fairfight.analysis.dossier.verdict import verdict
    from fairfight.analysis.files import write_whole
    from fairfight.reports.export import check_output
    from fairfight.reports.pdf import PAPERS

    if paper.casefold() not in PAPERS:
        raise unknown("paper size called", paper, PAPERS)
    file = Path(f"{Path(game._inner.id).stem}-report.pdf" if path is None else path).expanduser()
    check_output(file, ["pdf"])
    old = load(against) if isinstance(against, str | os.PathLike) else against
    how = read_sampling(sampling)
    if how.n or how.precision or how.exact:
        raise InputError("a report chooses its own sample sizes", "Leave that option out, or ask for a quick one.")
    dossier = Dossier(game._inner, old._inner if old else None, how.seed, QUICK if quick else FULL)
    with one_question():
        writing = gather(dossier, change.SUBJECTS if old else balance.SUBJECTS, how)

    from fairfight.reports.pdf.document import as_pdf  # it loads matplotlib

    write_whole(file, as_pdf(dossier, paper.casefold(), writing))
    results = {subject: list(map(Result, answers)) for subject, answers in dossier.answers.items()}
    return Report(file, *verdict(dossier)[:2], results)
