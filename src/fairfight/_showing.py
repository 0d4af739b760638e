"""What a designer shows to other people: one game played out, and a report on paper."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, Self

from fairfight import _warning
from fairfight._arguments import checked
from fairfight._loaded import Loaded, seated
from fairfight._result import Asked, Replay, Result
from fairfight._sampling import read_count, sampling
from fairfight.sim.errors import InputError, unknown


@dataclass(frozen=True)
class Report(Generic[Asked]):
    """A PDF or a web page that `Game.report` has written. Printed, it gives the verdict."""

    path: Path
    verdict: str
    """In a few words, as on page one."""
    reason: str
    results: Mapping[str, list[Result[Asked]]] = field(repr=False)
    """The answers that it was written from, by subject: "targets", "findings", "fixes", "matrix" and so on."""

    def __repr__(self) -> str:
        from fairfight.reports.layout import printable

        return printable(f"{self.verdict}. {self.reason}")


class Showing(Loaded):
    """`replay` and `report` of `Game`."""

    @checked
    @seated
    def replay(
        self,
        first: str | None = None,
        second: str | None = None,
        *,
        number: int = 0,
        winner: str | None = None,
        ending: str | None = None,
        like: str | None = None,
        range: float | None = None,
        scenario: str | None = None,
        tactics: str | Sequence[str] | None = None,
        keep_seats: bool = False,
        players: str | Sequence[str] | None = None,
        n: float | str | None = None,
        seed: int = 0,
        progress: bool = True,
    ) -> Replay[Self]:
        """One game of a run, event by event: of two sides, a scenario, or else the game's first scenario.

        With `winner` (a side, or "draw"), `ending` or `like` ("typical", "close", "blowout", "comeback"), it is the
        first such game from `number` on, among at most `n`.

        >>> upset = ff.load("snowball").replay("1 expert", "1 kid", winner="kid")
        >>> upset.summary["winner"]
        '1 kid'
        >>> upset.save("upset.txt")
        """
        from fairfight.analysis.questions.replay import Wanted, replay

        matchup = self._matchup(first, second, range=range, scenario=scenario, tactics=tactics, keep_seats=keep_seats)
        start = read_count(number, "the number of a game")
        wanted = Wanted(winner or None, ending or None, like or None)
        if n is not None and not any(wanted):
            cause = "no game is searched for, so the number of games is not used"
            _warning.tell([InputError(cause, "Give a winner, an ending or what it is to be like.")])
        with sampling(n=n, seed=seed, progress=progress) as how:
            return Replay(self._with_changes(replay(matchup, how, start, wanted)), self._of)

    @checked
    @seated
    def report(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        quick: bool = False,
        against: Self | str | os.PathLike[str] | None = None,
        paper: str = "a4",
        sections: str | Sequence[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        note: str | None = None,
        players: str | Sequence[str] | None = None,
        seed: int = 0,
        threads: int | None = None,
        cluster: object = None,
        progress: bool = True,
    ) -> Report[Self]:
        """Write a balance report, or `against` an older version a change report, as .pdf or .html.

        Without a `path`, it is NAME-report.pdf in the current folder. A `quick` one plays fewer games and matchups.
        `sections` are those that follow page one, in order, in place of those that suit the game. `title`, `author`
        and `note` head page one. `paper` is "a4" or "letter".

        >>> old = ff.new("before.toml")
        >>> old.changed({"knight.health": 5}).report("change.pdf", against=old, quick=True).path.name
        'change.pdf'
        """
        from fairfight.analysis.files import unwritable, write_whole
        from fairfight.analysis.matchups.choosing import names_in
        from fairfight.analysis.report import balance, change
        from fairfight.analysis.report.gathering import FULL, QUICK, ReportAnswers, gather
        from fairfight.analysis.report.outline import outline
        from fairfight.analysis.report.titles import with_titles
        from fairfight.analysis.report.verdict import verdict
        from fairfight.reports.document.cover import Cover
        from fairfight.reports.export import check_output
        from fairfight.reports.pdf import PAPERS

        if paper.casefold() not in PAPERS:
            raise unknown("paper size called", paper, PAPERS)
        file = Path(f"{Path(self._inner.id).stem}-report.pdf" if path is None else path).expanduser()
        check_output(file, ["pdf", "html"])
        cover, is_a_page = Cover(title or "", author or "", note or ""), file.suffix.lower() == ".html"
        if is_a_page and paper.casefold() != "a4":
            _warning.tell([InputError("a web page has no paper size", "Leave it out, or write a PDF.")])
        old = self._load(against) if isinstance(against, str | os.PathLike) else against
        old = old and old._played_by(players)
        chosen = outline(self._inner, None if sections is None else names_in(sections), is_a_change=bool(old))
        with sampling(seed=seed, threads=threads, cluster=cluster, progress=progress) as how:
            games = with_titles(self._inner), with_titles(old._inner) if old else None
            answers = ReportAnswers(*games, how.seed, QUICK if quick else FULL, chosen)
            writing = gather(answers, change.SUBJECTS if old else balance.SUBJECTS, how)

        from fairfight.reports.document.contents import contents  # it loads matplotlib
        from fairfight.reports.html.page import as_page
        from fairfight.reports.pdf.typesetting import typeset

        said = contents(answers, cover, writing, is_chosen=sections is not None, is_a_page=is_a_page)
        try:
            written = as_page(said).encode() if is_a_page else typeset(said, paper.casefold())
        except OSError as error:  # its fonts are gathered in a temporary folder
            raise unwritable(file, error) from None
        write_whole(file, written)
        writing.advance(2)
        results = {subject: list(map(self._as_result, own)) for subject, own in answers.answers.items()}
        return Report(file, *verdict(answers)[:2], results)
