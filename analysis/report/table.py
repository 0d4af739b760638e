"""The subjects of a report that come from whole games on the table."""

import math
from collections.abc import Iterator

from fairfight.analysis.answer import Answer
from fairfight.analysis.questions.cost.on_the_table import table_prices
from fairfight.analysis.questions.cost.question import has_priced_factions, missions_for
from fairfight.analysis.questions.factions.question import factions
from fairfight.analysis.questions.holds import open_tactics
from fairfight.analysis.questions.skirmish import skirmish
from fairfight.analysis.questions.tactics.question import CONFIRMING, tactics
from fairfight.analysis.report import fights
from fairfight.analysis.report.budget import Budget
from fairfight.analysis.report.gathering import ReportAnswers, named
from fairfight.analysis.report.outline import has_a_party
from fairfight.analysis.wording import listed
from fairfight.sim.gamefile.players import RANDOM

MOST_PLAYED = 6
SEARCHERS = 60
"""About how many full runs it takes to search for stronger tactics."""


def skirmishes(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """Each with a target, each that a party faces, and the first few of the rest."""
    every, is_a_partys = fights.tables(report), has_a_party(report.game)
    chosen = [it for place, it in enumerate(every) if it.bands or is_a_partys or place < report.depth.scenarios]
    chosen = chosen[: MOST_PLAYED * (1 + report.depth.thorough)]
    sized = budget.precision([each.matchup for each in chosen])
    for each in chosen:
        yield named(skirmish(each.matchup, sized), each.name)
    if rest := [each.called for each in every if each not in chosen]:
        report.left_out.append(f"Scenarios that were not played: {listed(rest)}.")


def faction_standings(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    if has_priced_factions(report.game):
        yield factions(report.game, budget.sampling, on=missions_for(report.game), search=report.depth.thorough)


def prices(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    if missions := missions_for(report.game):
        yield table_prices(report.game, budget.sampling, missions)


def ways_to_play(report: ReportAnswers, budget: Budget) -> Iterator[Answer]:
    """A full report also sets each tactic against random play, and searches for stronger weights."""
    game, thorough = report.game, report.depth.thorough
    first = next((it for it in fights.tables(report) if "tactics" in it.matchup.setup()), None)
    own = open_tactics(first) if first else []
    if len(own) == 1:
        report.left_out.append(f"No tactics were compared: only {game.names.tactic(own[0])} suits the scenario.")
    if len(own) > 1 and first:
        names = [*own, RANDOM] if thorough else own[: max(3, math.isqrt(budget.variants(first.matchup)))]
        if untried := [game.names.tactic(name) for name in own if name not in names]:
            report.left_out.append(f"There was no time to set these tactics against the others: {listed(untried)}.")
        sized = budget.games([first.matchup], len(names) ** 2 + CONFIRMING + SEARCHERS * thorough)
        yield named(tactics(first.matchup, sized, searching=thorough, among=names), first.name)
