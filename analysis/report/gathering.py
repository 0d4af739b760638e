"""Asking, in turn, each question that applies to a game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.sampling import Progress, Sampling
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.questions.findings import Finding
from fairfight.analysis.questions.tune import Effort
from fairfight.analysis.report.budget import Budget
from fairfight.analysis.report.outline import BALANCE, CHANGE, Section
from fairfight.sim import notices, run
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Game


class Depth(NamedTuple):
    """How much a report asks."""

    work: float
    """In the units of `budget`."""
    finest: float
    """The narrowest margin that is worth playing for."""
    scenarios: int
    """Those that are looked into. Any with a target is played, and so is each that a party faces."""
    tables: int
    """Those that rulings are tried on."""
    studied: int
    """Bouts that get their own range curve, stat weights and head counts."""
    units: int
    """The most in a matrix or a list of costs."""
    effort: Effort
    thorough: bool
    """Whether to train players, to price units on the table, and to search for the best army and stronger tactics."""


QUICK = Depth(4e7, 0.005, scenarios=1, tables=1, studied=1, units=40, effort=Effort(4, 3, width=60), thorough=False)
FULL = Depth(2e9, 0.001, scenarios=4, tables=3, studied=3, units=60, effort=Effort(), thorough=True)


@dataclass
class ReportAnswers:
    """The answers that a report is written from."""

    game: Game
    old: Game | None
    seed: int
    depth: Depth
    sections: Sequence[Section]
    answers: dict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    """By subject. One that has a matchup of its own is named in its `details`."""
    left_out: list[str] = field(default_factory=list)
    """What applies but is not there, and why."""
    findings: list[Finding] = field(default_factory=list)
    by_experts: dict[str, Shift] = field(default_factory=dict)
    """Fights that have been played by scripts and then by experts, by name."""

    @cached_property
    def named(self) -> list[Target]:
        """The file's matchups. Every subject plays these same ones, so that each is set up once."""
        return fixtures.played_by_people(self.game)

    @cached_property
    def unnamed(self) -> list[Target]:
        """The scenarios and runs that no matchup plays."""
        return fixtures.scenarios(self.game)

    def __getitem__(self, subject: str) -> list[Answer]:
        return self.answers.get(subject, [])

    def first(self, subject: str) -> Answer | None:
        return next(iter(self[subject]), None)


class Subject(NamedTuple):
    name: str
    share: float
    """Of the budget and of the progress bar."""
    ask: Callable[[ReportAnswers, Budget], Iterator[Answer]]
    vital: bool = False
    """Whether there can be no report without it."""
    applies: Callable[[ReportAnswers], object] = lambda report: True
    """If not, its share goes to the others from the start."""


def gather(report: ReportAnswers, subjects: Sequence[Subject], sampling: Sampling) -> Progress:
    """Fill in the answers, and give what is left of the progress bar."""
    run.check(run.Job([], sampling.seed, 0, 1))
    unwanted = {name for it in (*BALANCE, *CHANGE) if it not in report.sections for name in it.subjects}
    subjects = [it for it in subjects if it.name not in unwanted and it.applies(report)]
    budget = Budget(report.depth.work, report.depth.finest, sum(it.share for it in subjects), sampling)
    for subject in subjects:
        budget.begin(subject.share)
        try:
            for answer in subject.ask(report, budget):
                report.answers[subject.name].append(answer)
                budget.pay(answer.provenance.n or 0)
        except InputError as error:
            if subject.vital:
                raise
            why = f"{error.place.heading()}: {error.cause}" if error.place.key else error.cause
            report.left_out.append(f"The {subject.name} could not be worked out: {why}.")
            notices.tell(f"Warning: {report.left_out[-1]}")
    return budget.wind_up()


def named(answer: Answer, name: str) -> Answer:
    return replace(answer, details={**answer.details, "name": name})
