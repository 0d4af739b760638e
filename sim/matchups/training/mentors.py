"""Finding the tactic whose advice each team's expert starts from."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from fairfight.sim.matchups.matchup import Matchup

FIGURES_PLAYED = 3_000
"""By each pair of tactics, over all its games."""
SEED = 2**62


def is_mirrored(matchup: Matchup) -> bool:
    """Whether all sides are alike, and share the seats."""
    armies = {repr(side.squads) for side in matchup.sides}
    return len(armies) == 1 and matchup.games_per_sample > 1


def mentors_for(matchup: Matchup) -> tuple[str, ...]:
    """The one that does best against them all. Teams after the first share theirs, and like teams all do."""
    scripts, teams = matchup.scripts, len(matchup.sides)
    if len(scripts) < 2:
        return scripts * teams
    leads, is_even = np.zeros((len(scripts), len(scripts))), is_mirrored(matchup)
    for one, other in product(range(len(scripts)), repeat=2):
        leads[one, other] = 0 if is_even and one >= other else _lead(matchup, (scripts[one], scripts[other]))
    first, others = leads.mean(axis=1), -leads.mean(axis=0)
    if is_even:
        first = others = first + others
    return scripts[int(first.argmax())], *[scripts[int(others.argmax())]] * (teams - 1)


def _lead(matchup: Matchup, pair: Sequence[str]) -> float:
    teams, together = len(matchup.sides), matchup.games_per_sample
    games = (10 + FIGURES_PLAYED // sum(side.figures for side in matchup.sides) // together) * together
    wins = matchup.with_tactics([pair[0], *[pair[1]] * (teams - 1)]).play(SEED, 0, np.empty(games, np.int8)).wins
    return float(wins[0] - wins[1:teams].mean()) / games
