"""Ways of playing, and what happens when they meet."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.intervals import averaged, normal_quantile
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling, play
from fairfight.analysis.wording import listed
from fairfight.sim.gamefile.players import SCRIPT
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.matchup import Matchup
from fairfight.sim.run import Job


class Play(NamedTuple):
    """A tactic, and the weights in which this way of playing differs from it."""

    tactic: str
    weights: tuple[tuple[str, float], ...] = ()

    @property
    def changes(self) -> str:
        return ", ".join(f"{name}={value:g}" for name, value in self.weights)


Mix = Mapping[Play, float]
"""How often each is played."""


def camps(sides: Sequence[str]) -> tuple[str, str]:
    """The two that choose tactics: the first side, and whichever other side it faces."""
    return sides[0], listed(sides[1:], "or")


class Meeting(NamedTuple):
    """The games between two mixes: each pair of plays, and how often it comes up."""

    parts: Sequence[tuple[float, Played]]

    def win(self, side: int) -> Estimate:
        """The side after the last is the draws."""
        return averaged([played.win(side) for _, played in self.parts], [share for share, _ in self.parts])

    @property
    def n(self) -> int:
        return sum(played.n or 0 for _, played in self.parts)

    @property
    def wins(self) -> tuple[Estimate, Estimate, Estimate]:
        """The first side's wins, the mean of its opponents', and the draws."""
        sides = len(self.parts[0][1].matchup.sides)
        return self.win(0), averaged([self.win(side) for side in range(1, sides)]), self.win(sides)

    @property
    def lead(self) -> float:
        ours, theirs, _ = self.wins
        return ours.value - theirs.value

    @property
    def error(self) -> float:
        """The standard error of the lead, at its widest: as if each game not won were lost."""
        return sum(win.high - win.low for win in self.wins[:2]) / (2 * normal_quantile())


class Contest:
    """One matchup under any tactics. With more than two teams, all but the first play alike.

    A side that the script does not play has its player for its one tactic.
    """

    def __init__(self, matchup: Matchup, sampling: Sampling) -> None:
        self.matchup, self.sampling, self.n = matchup, sampling, 0
        self.players = matchup.game.players.of_sides(len(matchup.sides))

    def under(self, first: Play, second: Play) -> Matchup:
        matchup = self.matchup
        for side, letter in enumerate(SIDE_LETTERS[: len(matchup.sides)]):
            if self.players[side] != SCRIPT:
                continue
            tactic, weights = second if side else first
            matchup = matchup.changed(f"{letter}.tactic", tactic)
            for name, value in weights:
                matchup = matchup.changed(f"{letter}.tactic.{name}", value)
        return matchup

    def meet(self, mixes: Sequence[tuple[Mix, Mix]], games: float, luck: int = 0) -> list[Meeting]:
        """About `games` for each pair of mixes, all on the same luck. Each number of `luck` is another seed."""
        sampling, together = self.sampling.fresh(luck), self.matchup.games_per_sample
        parts = [
            [(ours[one] * theirs[other], self.under(one, other)) for one, other in product(ours, theirs)]
            for ours, theirs in mixes
        ]
        jobs = [
            Job([matchup], sampling.seed, 0, math.ceil(games * share / together) * together)
            for each in parts
            for share, matchup in each
        ]
        self.n += sum(job.count for job in jobs)
        runs = iter(play(jobs, sampling))
        return [Meeting([(share, Played.of(matchup, next(runs))) for share, matchup in each]) for each in parts]
