"""Finding out, before its games are played, whether the rules have a place for a change."""

from collections.abc import Mapping

import numpy as np

from fairfight.analysis.playing.quick import is_quick, will_solve
from fairfight.analysis.playing.sampling import Sampling
from fairfight.sim.errors import InputError
from fairfight.sim.gamefile.game import Value
from fairfight.sim.matchups.bout import Bout
from fairfight.sim.matchups.matchup import Matchup


def if_legal(matchup: Matchup, changes: Mapping[str, Value], sampling: Sampling) -> Matchup | None:
    """The matchup with these changes, unless the rules have no place for one of the values."""
    try:
        for path, value in changes.items():
            matchup = matchup.changed(path, value)
        set_up(matchup, sampling)
    except InputError:
        return None
    return matchup


def set_up(matchup: Matchup, sampling: Sampling) -> None:
    """Raise any mistake that only shows when the sides meet. A bout that will be solved needs no kernel for that."""
    if isinstance(matchup, Bout) and is_quick(matchup) and will_solve(matchup, sampling):
        matchup.check_attacks()
    else:
        matchup.play(0, 0, np.empty(matchup.games_per_sample, np.int8))
