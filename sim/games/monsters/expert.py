"""The expert of a monster fight: a tactic whose weights have been tuned by play."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.games.monsters.settings import WEIGHTS, Tactic
from fairfight.sim.matchups.training.mentors import SEED
from fairfight.sim.players.expert.lessons import Lessons

Play = Callable[[Sequence[Tactic], int, int], NDArray[Any]]
"""From each side's tactic, a seed and a number of games, to each side's wins and the draws."""

_VALUES = {"guard_dice": (3, 4, 6, 8, 10), "taunt_guts": (1, 2, 3, 4, 5), "hangs_back": (0, 1, 2, 3), "whim": (0,)}
_CHANCES = (0, 0.5, 1)
ROUNDS, GAMES = 2, 800
"""Each value of each weight is tried in every round, on so many games against each opponent."""
SURE = 1.5
"""A change is kept if it gains so many standard errors."""


def tuned(plays: Sequence[Play], scripts: Sequence[Tactic], is_shared: bool, start: Lessons | None) -> Lessons:
    """One weight at a time, from the best script, against all the scripts and the other side's best so far.

    If it `is_shared`, both sides get the same weights. To brush up is one round, on a quarter of the games.
    """
    games = max(GAMES // len(plays) // (4 if start else 1), 20)

    def worth(side: int, tactic: Tactic, rivals: Sequence[Tactic], seed: int) -> float:
        pairs = [(rival, tactic) if side else (tactic, rival) for rival in rivals]
        wins = sum(play(pair, SEED + seed, games) for play in plays for pair in pairs)
        return float(np.dot(wins, [1 - side, side, 1 / 3]) / np.sum(wins))

    sides = range(1 if is_shared else 2)
    best = [tactic_of(start, n) if start else max(scripts, key=lambda it: worth(n, it, scripts, 0)) for n in sides]
    margin = SURE * 0.5 / (games * len(plays) * (len(scripts) + 1)) ** 0.5
    for round in range(1 if start else ROUNDS):
        for side in sides:
            rivals = [*scripts, best[-1 - side]]
            for seed, name in enumerate(WEIGHTS, 1 + round * len(WEIGHTS)):
                tried = [best[side].model_copy(update={name: value}) for value in _VALUES.get(name, _CHANCES)]
                scores = {margin + worth(side, best[side], rivals, seed): best[side]}
                scores |= {worth(side, it, rivals, seed): it for it in tried if it != best[side]}
                best[side] = scores[max(scores)]
    weights = np.array([[[getattr(it, name)] for name in WEIGHTS] for it in (best[0], best[-1])], np.float32)
    return Lessons(tuple((name,) for name in WEIGHTS), weights)


def tactic_of(lessons: Lessons, side: int) -> Tactic:
    values: dict[str, Any] = dict(zip(WEIGHTS, lessons.weights[side, :, 0].tolist(), strict=True))
    return Tactic.model_construct(**values)
