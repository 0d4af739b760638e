"""Could the simulation have produced these real games?"""

from collections.abc import Sequence
from typing import NamedTuple

from fairfight.analysis.answer import ROUNDING, Cell, Column, Estimate, Table
from fairfight.analysis.estimates import intervals
from fairfight.analysis.estimates.differences import FALSE_ALARMS, holm
from fairfight.analysis.matchups.facts import is_skirmish, side_names
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.quick import solve_or_play
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.questions.check.playtests import Log
from fairfight.analysis.wording import counted, listed

USUAL_BOUTS, USUAL_SKIRMISHES = 200_000, 4_000
SIMULATION_RISK = 0.001
"""Added to each p-value, for the chance that the simulated rate is outside the interval that stands for it."""


class Fit(NamedTuple):
    table: Table
    sentence: str
    note: str
    fits: bool
    played: list[Played]


def fit(logs: Sequence[Log], sampling: Sampling) -> Fit:
    """An exact binomial test of each outcome, corrected for the outcomes (Bonferroni) and the matchups (Holm)."""
    sizes = (USUAL_SKIRMISHES if is_skirmish(log.matchup) else USUAL_BOUTS for log in logs)
    played = [solve_or_play([log.matchup], sampling, size)[0] for log, size in zip(logs, sizes, strict=True)]
    chances = holm([_chance(log, each) for log, each in zip(logs, played, strict=True)])
    rows: list[tuple[Cell, ...]] = []
    for log, each, chance in zip(logs, played, chances, strict=True):
        games, outcomes = sum(log.results), [f"{name} wins" for name in side_names(log.matchup)] + ["draws"]
        verdict = "fits" if chance > FALSE_ALARMS else "does not fit"
        for outcome in _outcomes(log, each):
            count = log.results[outcome]
            seen = count, games, intervals.share(count, games), each.win(outcome)
            rows.append((log.name, outcomes[outcome], *seen, chance, verdict))
    columns = [
        *map(Column, ("matchup", "outcome")),
        Column("times", "count"),
        Column("games", "count", "in games"),
        Column("playtests", "share"),
        Column("simulation", "share"),
        Column("p_value", "number", "p-value"),
        Column("verdict"),
    ]
    table = Table("Playtests", columns, rows)
    misfits = list(dict.fromkeys(row["matchup"] for row in table.records() if row["verdict"] != "fits"))
    games_in_all = counted(sum(sum(log.results) for log in logs), "playtest")
    sentence = f"The results of {games_in_all} fit the simulation."
    if misfits:
        sentence = (
            f"The playtests of {listed(map(logs[0].matchup.game.names.fight, misfits))} do not fit the simulation."
        )
    narrowest = min(rate.high - rate.low for rate in table["playtests"])
    note = (
        "A p-value is the chance of playtests at least this far from the simulation if it were right; under 0.05 is a "
        f"misfit. A fit is no proof: so few games leave a range of {narrowest * 100:.0f} points or more for each rate."
    )
    return Fit(table, sentence, note, not misfits, played)


def _outcomes(log: Log, played: Played) -> list[int]:
    """Those worth testing. With two sides and no draws, the second side's wins say nothing new."""
    sides = len(log.matchup.sides)
    has_draws = log.results[-1] > 0 or played.draw.value > ROUNDING
    return list(range(sides + has_draws)) if has_draws or sides > 2 else [0]


def _chance(log: Log, played: Played) -> float:
    outcomes, games = _outcomes(log, played), sum(log.results)
    level = 1 - SIMULATION_RISK / len(outcomes)
    least = min(_two_sided(log.results[outcome], games, played.win(outcome, level)) for outcome in outcomes)
    return min(1.0, least * len(outcomes) + (SIMULATION_RISK if played.n else 0))


def _two_sided(count: int, games: int, rate: Estimate) -> float:
    """Twice the nearer tail, at whichever end of the simulated rate's interval suits the playtests best."""
    from scipy.special import bdtr, bdtrc

    at_least = float(bdtrc(count - 1, games, rate.high)) if count else 1.0
    return min(1.0, 2 * at_least, 2 * float(bdtr(count, games, rate.low)))
