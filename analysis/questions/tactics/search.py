"""Looking for a stronger way to play a side, by changing its tactic's weights one at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np

from fairfight.analysis.questions.tactics.plays import Contest, Meeting, Mix, Play

STEPS = 3
"""The most weights that are changed."""
HEATS = ((30, 0.125), (8, 0.5), (3, 2))
"""The most changes that enter each heat, and the games that each plays, as a multiple of those for a cell."""
FIRST_LUCK = 10


def strongest(contest: Contest, side: int, start: Play, against: Mix, games: int) -> Play:
    """Changes race in heats on new luck. The winner is kept if it is ahead of the present play by more than its error.

    So its record here flatters it, and it must be measured again.
    """
    best, random = start, np.random.default_rng([contest.sampling.seed, side])
    for step in range(STEPS):
        entrants = list(_neighbours(contest, side, best))
        entrants = [entrants[at] for at in random.permutation(len(entrants))]
        if not entrants:
            break
        for heat, (most, size) in enumerate(HEATS):
            luck = FIRST_LUCK + (side * STEPS + step) * len(HEATS) + heat
            entrants = entrants[:most]
            present, *met = facing(contest, side, [best, *entrants], against, games * size, luck)
            gains = {play: (each.lead - present.lead) * (-1) ** side for play, each in zip(entrants, met, strict=True)}
            entrants = sorted(entrants, key=lambda play: (gains[play] == 0, -gains[play]))  # idle changes go last
        if gains[entrants[0]] <= present.error:
            break
        best = entrants[0]
    return best


def facing(contest: Contest, side: int, plays: Sequence[Play], against: Mix, games: float, luck: int) -> list[Meeting]:
    """Each play of one side against the other side's mix."""
    return contest.meet([(against, {play: 1}) if side else ({play: 1}, against) for play in plays], games, luck)


def _neighbours(contest: Contest, side: int, play: Play) -> Iterator[Play]:
    """A weight is switched off, switched on, halved or doubled."""
    weights: dict[str, float] = cast(Any, contest.under(play, play)).tactic_weights(side)
    for name, now in weights.items():
        for value in (0.0, now / 2, now * 2) if now else (0.5, 1.0):
            if abs(value) <= 1000:
                yield Play(play.tactic, tuple({**dict(play.weights), name: value}.items()))
