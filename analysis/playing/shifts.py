"""Differences between variants that were played on the same luck, and which of many differences are real."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates import intervals
from fairfight.analysis.matchups.targets import ROUNDING, Band, Measure
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.quick import will_solve
from fairfight.analysis.playing.sampling import Sampling, measure, play
from fairfight.sim.matchup import Matchup
from fairfight.sim.run import Job
from fairfight.sim.tally import Counts

FALSE_ALARMS = 0.05
"""The chance that luck alone passes for a real difference anywhere in one answer."""
BATCH = 10
"""Variants to a job. With many more, a chunk has so few games of each that setting them up takes all its time."""


class Difference(NamedTuple):
    change: Estimate
    p: float
    """The chance of a change this large by luck alone."""


def paired(joint: Counts) -> Difference:
    """The change in the first side's win rate, from one variant's `Run.joint`. The sample is the unit.

    One sample is imagined at each extreme, so that seeing no change does not pass for certainty. With one game to a
    sample, this is Bonett and Price's interval and McNemar's test with a continuity correction.
    """
    before, after = np.indices(joint.shape)
    gains, n = (after - before) / (len(joint) - 1), int(joint.sum())
    total, moved, squares = (float((joint * each).sum()) for each in (gains, abs(gains), gains**2))
    value, middle = total / n, total / (n + 2)
    reach = intervals.normal_quantile() * math.sqrt(((squares + 2) / (n + 2) - middle**2) / (n + 2))
    change = Estimate(value, max(-1.0, min(value, middle - reach)), min(1.0, max(value, middle + reach)))
    return Difference(change, _p((abs(total) - squares / moved) / math.sqrt(squares)) if moved else 1.0)


def unpaired(before: Estimate, after: Estimate) -> Difference:
    """From two intervals alone, by Newcombe's method. It errs wide for figures that were found on the same luck."""
    value = after.value - before.value
    down = math.hypot(after.value - after.low, before.high - before.value)
    up = math.hypot(after.high - after.value, before.value - before.low)
    if not down and not up:
        real = abs(value) > ROUNDING
        return Difference(Estimate.exactly(value if real else 0), float(not real))
    reach = max(down if value > 0 else up, ROUNDING)
    return Difference(Estimate(value, value - down, value + up), _p(intervals.normal_quantile() * abs(value) / reach))


def _p(errors: float) -> float:
    return math.erfc(max(errors, 0) / math.sqrt(2))


def real_among(differences: Sequence[Difference]) -> list[bool]:
    """Which are more than luck, by Holm's method. An exact difference is no test, and is not counted as one."""
    tested = sorted((each.p, place) for place, each in enumerate(differences) if each.change.margin)
    real = [not each.change.margin and each.p == 0 for each in differences]
    for rank, (p, place) in enumerate(tested):
        if p * (len(tested) - rank) > FALSE_ALARMS:
            break
        real[place] = not differences[place].change.low <= 0 <= differences[place].change.high
    return real


@dataclass(frozen=True)
class Shift:
    """A matchup before and after a change."""

    before: Played
    after: Played
    joint: Counts | None = None
    """None if the two were solved, or could not be paired."""

    def of(self, measure: Measure = "win") -> Difference:
        if measure == "win" and self.joint is not None:
            return paired(self.joint)
        return unpaired(*self.ends(measure))

    def ends(self, measure: Measure = "win") -> tuple[Estimate, Estimate]:
        figure = Band(measure, None, None).of
        return figure(self.before), figure(self.after)

    @property
    def is_nothing(self) -> bool:
        """Whether every game ended as it did before, and as soon."""
        if self.before.n is None or self.after.n is None:
            return self.of("win").change == self.of("draws").change == self.of("rounds").change == (0, 0, 0)
        old, new = self.before.tally, self.after.tally
        no_winner_changed = self.joint is not None and np.trace(self.joint) == self.joint.sum()
        as_soon = np.array_equal(np.trim_zeros(old.rounds, "b"), np.trim_zeros(new.rounds, "b"))
        return bool(no_winner_changed and np.array_equal(old.wins, new.wins) and as_soon)


def shifts(base: Matchup, variants: Sequence[Matchup], sampling: Sampling, *, among: int = 1) -> list[Shift]:
    """Each variant against the base. `among` is how many such sets share the usual number of games.

    All are solved, or all are played. A precision is that of the win rates, whatever they turn out to be.
    """
    every = [base, *variants]
    if all(will_solve(matchup, sampling) for matchup in every):
        before, *after = measure(every, replace(sampling, exact=True))
        return [Shift(before, each) for each in after]
    games = sampling.games(base, among * len(every))
    alike = [each for each in variants if _shape(each) == _shape(base)]
    batches = [alike[first : first + BATCH] for first in range(0, len(alike) or 1, BATCH)]
    runs = play([Job([base, *batch], sampling.seed, 0, games) for batch in batches], sampling)
    before = Played.of(base, runs[0])
    found = {
        id(each): Shift(before, Played.of(each, run, place), run.joint[place])
        for batch, run in zip(batches, runs, strict=True)
        for place, each in enumerate(batch, 1)
    }
    apart = replace(sampling, n=games, precision=None)
    return [found.get(id(each)) or Shift(before, measure([each], apart)[0]) for each in variants]


def _shape(matchup: Matchup) -> tuple[int, int]:
    return len(matchup.sides), matchup.games_per_sample


def games_in(found: Sequence[Shift]) -> int:
    """A base that several shifts share counts once."""
    played = {id(each): each.n or 0 for shift in found for each in (shift.before, shift.after)}
    return sum(played.values())
