"""Measuring how factions do against each other, always in new games."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates import intervals
from fairfight.analysis.lists.arena import Counts
from fairfight.analysis.lists.armies import Pair
from fairfight.analysis.questions.factions.meetings import Field, Meetings, Numbers

BAND = (0.45, 0.55)
"""Where a faction's score should be."""
SAMPLES = 36
"""For each faction: meetings of typical lists, of which it is each team once."""
SEATS = 2
"""Games that share their luck. They count as one, which errs on the wide side."""
_WAYS = np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0.5]])


class Record(NamedTuple):
    win: Estimate
    loss: Estimate
    draw: Estimate
    score: Estimate
    """A draw is half a win."""
    n: int


def over_lists(counts: Counts, level: float = intervals.LEVEL) -> Record:
    """From [group; sample; wins, losses and draws]. Groups weigh the same, and their samples have random lists."""
    from scipy.special import stdtrit

    (groups, samples, _), games = counts.shape, int(counts.sum())
    wider = (stdtrit(groups * (samples - 1), (1 + level) / 2) / intervals.normal_quantile(level)) ** 2
    found = []
    for shares in np.moveaxis(counts / counts.sum(axis=2, keepdims=True) @ _WAYS.T, 2, 0):
        share, variance = float(shares.mean()), wider * shares.var(axis=1, ddof=1).mean() / shares.size
        worth = min(games / SEATS, float(share * (1 - share) / variance)) if variance > 0 else shares.size
        found.append(intervals.share(share * worth, worth, level))
    return Record(found[0], found[1], found[2], found[3], games)


def over_dice(counts: Counts, weights: Numbers, level: float = intervals.LEVEL) -> Record:
    """From [pair of lists; wins, losses and draws], where each pair has this share of the games."""
    games, weights = counts.sum(axis=1), weights / weights.sum()
    worth = float(1 / (weights**2 / games).sum() / SEATS)
    win, loss, draw, score = (
        intervals.share(min(1, share) * worth, worth, level) for share in (_WAYS @ (weights / games @ counts)).tolist()
    )
    return Record(win, loss, draw, score, int(games.sum()))


def verdict(score: Estimate, band: tuple[float, float] = BAND) -> str:
    low, high = band
    if score.low > high or score.high < low:
        return "too strong" if score.low > high else "too weak"
    if low <= score.low and score.high <= high:
        return "level"
    return "probably level" if low <= score.value <= high else "unclear"


class Standings(ABC):
    def __init__(self, meetings: Meetings) -> None:
        self.meetings = meetings

    def record(self, faction: int, against: int | None = None, mission: int | None = None, among: int = 1) -> Record:
        """Against all the others and in all missions, unless given. Its intervals hold together `among` so many."""
        others = [it for it in self.meetings.factions if it != faction] if against is None else [against]
        missions = list(self.meetings.missions) if mission is None else [mission]
        return self._record(faction, others, missions, intervals.level_among(among))

    def verdict(self, faction: int, band: tuple[float, float] = BAND, mission: int | None = None) -> str:
        """It allows for the number of factions, and of missions. Of two factions, one's score gives the other's."""
        count, missions = len(self.meetings.factions), 1 if mission is None else len(self.meetings.missions)
        return verdict(self.record(faction, mission=mission, among=(count if count > 2 else 1) * missions).score, band)

    @abstractmethod
    def _record(self, faction: int, others: list[int], missions: list[int], level: float) -> Record: ...


class Typical(Standings):
    """Every game has new lists, drawn at random, so an interval covers the choice of lists as well as the dice."""

    def __init__(self, meetings: Meetings, apart: float = 0) -> None:
        super().__init__(meetings)
        pairs = list(combinations(meetings.factions, 2))
        each = max(2, math.ceil(SAMPLES * max(3, len(meetings.factions)) / len(pairs) / len(meetings.missions)))
        sources = [partial(meetings.typical, faction, apart) for faction in meetings.factions]
        counts = meetings.sampled([(sources[one], sources[other]) for one, other in pairs], each)
        self._counts = dict(zip(pairs, counts, strict=True))
        self._counts |= {(other, one): it[..., [1, 0, 2]] for (one, other), it in self._counts.items()}

    def _record(self, faction: int, others: list[int], missions: list[int], level: float) -> Record:
        return over_lists(np.concatenate([self._counts[faction, other][missions] for other in others]), level)


class Best(Standings):
    """Each faction plays its mix. An interval covers the dice, and not the lists that the search may have missed."""

    def __init__(self, meetings: Meetings, mixes: Sequence[Field], times: int) -> None:
        super().__init__(meetings)
        self.mixes, self._times, self._counts = mixes, times, dict[Pair, Counts]()
        self.play([pair for one, other in combinations(mixes, 2) for pair in product(one, other)])

    def play(self, pairs: Sequence[Pair]) -> None:
        """Those that have not yet met here."""
        pairs = [pair for pair in pairs if pair not in self._counts]
        for (one, other), counts in zip(pairs, self.meetings.in_every_part(pairs, self._times), strict=True):
            self._counts |= {(one, other): counts, (other, one): counts[:, [1, 0, 2]]}

    def between(
        self, own: Field, others: Field, missions: list[int] | None = None, level: float = intervals.LEVEL
    ) -> Record:
        self.play(pairs := list(product(own, others)))
        counts = np.array([self._counts[pair][missions or slice(None)].sum(axis=0) for pair in pairs])
        return over_dice(counts, np.array([own[one] * others[other] for one, other in pairs]), level)

    def _record(self, faction: int, others: list[int], missions: list[int], level: float) -> Record:
        field = {army: share for other in others for army, share in self.mixes[other].items()}
        return self.between(self.mixes[faction], field, missions, level)
