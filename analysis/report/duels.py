"""The subjects of a report that come from bouts between chosen units."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from fairfight.analysis.answer import Answer
from fairfight.analysis.matchups import fixtures
from fairfight.analysis.matchups.camps import Camps
from fairfight.analysis.matchups.special import special_numbers
from fairfight.analysis.questions.cost.evening import evening
from fairfight.analysis.questions.cost.prices import prices
from fairfight.analysis.questions.matrix import matrix
from fairfight.analysis.questions.weights.question import weights
from fairfight.analysis.report import fights
from fairfight.analysis.report.budget import Budget
from fairfight.analysis.report.gathering import ReportAnswers, named
from fairfight.analysis.report.outline import has_duels
from fairfight.analysis.report.ranges import curve, telling_ranges
from fairfight.analysis.wording import counted
from fairfight.sim.matchups.engines import engine_of

PILOT_PAIRS = 8
MOST_QUICK_STATS = 200
"""With more, setting each step up takes longer than the rest of a quick report, and leaves it too few games."""
FEW_ARMY_GAMES = 120
"""For each pair of armies, in a quick report."""


def matrices(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """At equal points if the game has them. Or else as the designer's own bouts are: one to one, or in squads."""
    game, fighters = report.game, _fighters(report)
    if len(fighters) < 2:
        return
    stats = [game.stats(unit) for unit in fighters]
    in_squads = all("squad" in it for it in stats) and len({it["squad"] for it in stats}) > 1
    own = [each.matchup for each in fights.bouts(report)]
    in_squads &= not own or any(side.figures > 1 for bout in own for side in bout.sides[:1])
    first, *others = {bout.setup().get("range") for bout in own} or [None]
    distance = first if isinstance(first, int | float) and not others else None
    way = "points" if all("cost" in it for it in stats) else "squads" if in_squads else "one"
    pairs = [each.matchup for each in fixtures.pairs(game, fighters)]
    pilots = pairs[:: 1 + len(pairs) // PILOT_PAIRS]
    larger = 4 if way == "points" else 1  # than the squads that are tried
    sized = budget.precision(pilots, larger * len(fighters) ** 2 / len(pilots))
    is_solved = way != "points" and len(pairs) < fixtures.MOST_PAIRS
    yield matrix(game, budget.solved_or(sized, pairs) if is_solved else sized, by=way, range=distance, units=fighters)


def costs(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Not beside prices from the table, which are the better."""
    if len(fighters := _fighters(report)) > 1 and has_duels(report.game) and not report["table prices"]:
        thorough = report.depth.thorough
        sized = budget.sampling if thorough else replace(budget.sampling, n=FEW_ARMY_GAMES)
        yield prices(report.game, sized, units=fighters, thorough=thorough, brief=not thorough)


def head_counts(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    for each in (studied := fights.studied(report)):
        sized = budget.games([each.matchup], 12 * len(studied))
        yield named(evening(each.matchup, sized), each.name)


def range_curves(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    among = fights.studied(report, fights.MOST_BOUTS)
    telling = ((each, telling_ranges(each.matchup, budget.sampling)) for each in among)
    chosen = list(islice(((each, ranges) for each, ranges in telling if ranges), report.depth.studied + 1))
    for each, ranges in chosen:
        sized = budget.precision([each.matchup], len(ranges) * len(chosen))
        yield named(curve(each.matchup, ranges, sized), each.name)


def stat_weights(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """A game with no bout to study has its abilities weighed on the table, in a full report."""
    for each in (studied := fights.studied(report)):
        stats = sum(len(squad.stats(report.game)) + 3 for side in each.matchup.sides for squad in side.squads)
        stats += len(special_numbers(each.matchup))
        if stats > MOST_QUICK_STATS and not report.depth.thorough:
            report.left_out.append(f"There was no time to weigh each stat in {each.called}.")
            continue
        priced = 4 * report.depth.studied
        sized = budget.games([each.matchup], (2 * stats + 8 * priced) * len(studied))
        yield named(weights(each.matchup, sized, most_worths=priced), each.name)
    for each in fights.tables(report)[: report.depth.thorough and not studied]:
        trials = 2 * len(each.matchup.ability_rows)
        if trials and trials > budget.variants(each.matchup):
            report.left_out.append(f"There was no time to weigh each ability in {each.called}.")
        elif trials:
            sized = budget.games([each.matchup], trials)
            yield named(weights(each.matchup, sized, stats=["abilities"], most_worths=0), each.name)


def _fighters(report: ReportAnswers) -> list[str]:
    """None in a co-operative game, whose units are not rivals."""
    every, most = [] if Camps(report.game).heroes else engine_of(report.game).fighters(report.game), report.depth.units
    cast = set(fixtures.cast(report.game))
    every = [unit for unit in every if unit in cast]
    if len(every) > most:
        report.left_out.append(f"The matrix and costs have the first {most} of {counted(len(every), 'fighting unit')}.")
    return every[:most]
