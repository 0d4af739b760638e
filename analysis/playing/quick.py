"""Solving the bouts that are quicker to solve than to play. The choice depends on the bout, and never on the clock."""

from collections.abc import Sequence
from dataclasses import replace

from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, measure
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.matchup import Matchup

MOST_HEALTH_LEVELS = 150
"""How many different amounts of health a side can have left."""


def is_quick(matchup: Matchup) -> bool:
    return (
        isinstance(matchup, Bout) and max(matchup.health_levels) <= MOST_HEALTH_LEVELS and matchup.is_solved_by_matrices
    )


def will_solve(matchup: Matchup, sampling: Sampling) -> bool:
    """Asking for a number of games or a precision is asking for games to be played."""
    may_solve = sampling.solves_quick or (sampling.n is None and sampling.precision is None)
    return sampling.exact or (may_solve and is_quick(matchup))


def solve_or_play(matchups: Sequence[Matchup], sampling: Sampling, usual: int) -> list[Played]:
    """Those that are played get `usual` games each, unless `sampling` has a size."""
    sized = replace(sampling, n=usual) if sampling.n is None and sampling.precision is None else sampling
    chosen = [(each, will_solve(each, sampling)) for each in matchups]
    solved = iter(measure([each for each, solves in chosen if solves], replace(sampling, exact=True)))
    played = iter(measure([each for each, solves in chosen if not solves], sized))
    return [next(solved if solves else played) for _, solves in chosen]
