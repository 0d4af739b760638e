"""The subjects of a change report, which sets a game against an older version of itself."""

from collections.abc import Iterator, Sequence

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.matchups.targets import targets
from fairfight.analysis.questions import overview
from fairfight.analysis.questions.check.question import check
from fairfight.analysis.questions.compare import Versions, compare, usual_versions, versions_of
from fairfight.analysis.report import balance
from fairfight.analysis.report.budget import Budget
from fairfight.analysis.report.gathering import ReportAnswers, Subject, named


def old_units(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    assert report.old
    yield overview.show(report.old)


def old_targets(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    assert report.old
    if targets(report.old):
        yield check(report.old, budget.sampling)


def shifts(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Bouts apart from skirmishes, since they can be played far more often."""
    assert report.old
    among, notes = usual_versions(report.old, report.game, budget.sampling)
    report.left_out += notes
    for name, skirmishes, part in (("In bouts", False, 4), ("On the table", True, 4 / 3)):
        if alike := [each for each in among if is_skirmish(each.old) == skirmishes]:
            yield named(_compared(report, budget, alike, part), name)


def pairs(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Each unit whose stats differ against the others, where that is not among the shifts already."""
    old, new = report.old, report.game
    assert old
    edited = [unit for unit in new.file.units if unit in old.file.units and old.stats(unit) != new.stats(unit)]
    seen = [each.new.matchup.sides for each in usual_versions(old, new, budget.sampling)[0]]
    every = fixtures.pairs(new, edited or None)
    unseen = (it for it in every if it.matchup.sides not in seen and it.matchup.sides[::-1] not in seen)
    if among := list(versions_of(old, unseen)):
        yield _compared(report, budget, among, 1)


def _compared(report: ReportAnswers, budget: Budget, among: Sequence[Versions], part: float) -> Answer:
    """On one `part` in so many of what is offered."""
    assert report.old
    return compare(report.old, report.game, budget.games([each.new.matchup for each in among], 2 * part), among)


SUBJECTS = (
    Subject("units", 0.1, balance.units, vital=True),
    Subject("old units", 0.1, old_units, vital=True),
    Subject("shifts", 5, shifts, vital=True),
    Subject("pairs of units", 2, pairs),
    Subject("old targets", 1, old_targets, vital=True),
    Subject("targets", 1, balance.balance_targets, vital=True),
    Subject("fixes", 3, balance.fixes),
)
