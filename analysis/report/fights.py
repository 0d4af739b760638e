"""Choosing the fights that a report looks into."""

from collections.abc import Sequence

from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.questions.holds import leaves_a_choice
from fairfight.analysis.report.gathering import ReportAnswers
from fairfight.analysis.report.outline import has_duels
from fairfight.sim.matchups.run_of_fights import RunOfFights

MOST_BOUTS = 24


def bouts(report: ReportAnswers) -> list[Target]:
    """The file's own."""
    return [each for each in report.named if not is_skirmish(each.matchup)][:MOST_BOUTS]


def tables(report: ReportAnswers) -> list[Target]:
    """Scenarios and runs: those that miss their targets, then the file's other matchups, and then the rest."""
    named = [each for each in report.named if is_skirmish(each.matchup)]
    runs_first = sorted(report.unnamed, key=lambda each: not isinstance(each.matchup, RunOfFights))
    return [*_missed_first(report, named), *runs_first]


def judged(report: ReportAnswers) -> list[Target]:
    """Those that the verdict rests on: the targets, or else the file's matchups, or else its first scenario."""
    fights = [each for each in report.named if each.bands] or report.named or tables(report)[:1]
    return _missed_first(report, fights)


def for_experts(report: ReportAnswers) -> list[Target]:
    """The one table that an expert is trained on, since that takes minutes; and then the bouts that leave a choice."""
    table = [*(each for each in judged(report) if is_skirmish(each.matchup)), *tables(report)][:1]
    return [*table, *(each for each in judged(report) if not is_skirmish(each.matchup) and leaves_a_choice(each))]


def studied(report: ReportAnswers, most: int | None = None) -> Sequence[Target]:
    """The bouts that most need a closer look: those that miss their targets, and then the closest."""
    leads = {it.details["name"]: abs(it.table["win"][0].value - it.table["win"][1].value) for it in report["fights"]}
    if has_duels(report.game):
        among = bouts(report) or fixtures.pairs(report.game)
    else:  # only what the designer judges, or all that there is
        among = [each for each in bouts(report) if each.bands or not tables(report)]
    closest = sorted(among, key=lambda each: round(leads.get(each.name, 1), 1))
    return _missed_first(report, closest)[: most or report.depth.studied]


def _missed_first(report: ReportAnswers, fights: Sequence[Target]) -> list[Target]:
    checked = report.first("targets")
    missed = {row["matchup"] for row in checked.table.records() if row["verdict"] != "met"} if checked else set()
    return sorted(fights, key=lambda each: each.name not in missed)
