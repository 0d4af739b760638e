"""Lists of different factions meeting on the table, and all that has been seen of that."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairfight.analysis.lists.arena import Counts, ListArena
from fairfight.analysis.lists.armies import Army, Costs, Pair

Numbers = NDArray[np.float64]
Field = dict[Army, float]
"""The lists that a faction may meet, each with its chance."""
Source = Callable[[], Army]

REMEMBERED = 900
"""Meetings of each faction."""
FULL_LEAGUE = 5
"""With more factions, each two meet in only one of the missions while lists are searched for."""
TYPICAL_LISTS = 24
MATCH = 6
"""About how many times the usual games two lists play, over all their parts."""


class Part(NamedTuple):
    """A mission, and which of its teams a list is."""

    mission: int
    team: int


class Meeting(NamedTuple):
    army: Army
    other: Army
    part: Part


class Seen(NamedTuple):
    meeting: Meeting
    score: float
    games: int


def scores(counts: NDArray[np.int64] | Numbers) -> Numbers:
    """A draw is half a win. The last axis has wins, losses and draws."""
    found: Numbers = (counts[..., 0] + counts[..., 2] / 2) / counts.sum(axis=-1)
    return found


class Meetings:
    """A game does not depend on what its lists cost, so what is seen here holds at any prices."""

    def __init__(self, arena: ListArena, costs: Costs, budget: float) -> None:
        self.arena, self.costs, self.budget = arena, costs, budget
        self.factions = range(len(arena.musters))
        self.missions = range(len(arena.missions) or 1)
        """Bouts count as one."""
        self.parts = [Part(*each) for each in product(self.missions, (0, 1))]
        self.seen = [deque[Seen](maxlen=REMEMBERED) for _ in self.factions]
        self._numbers = {muster.faction: at for at, muster in enumerate(arena.musters)}
        self._matches: dict[Pair, float] = {}

    def faction(self, army: Army) -> int:
        return self._numbers[army[0].faction]

    def typical(self, faction: int, apart: float = 0) -> Army:
        """A legal list, drawn at random. Its points may differ from the budget by `apart`, as a logarithm."""
        budget = self.budget * math.exp(self.arena.random.uniform(-apart, apart))
        return self.arena.shuffled(self.arena.drawers(self.costs)[faction].draw(budget))

    def typical_field(self, faction: int) -> Field:
        """Typical lists of all the others."""
        others = [it for it in self.factions if it != faction]
        armies = [self.typical(other) for other in others for _ in range(math.ceil(TYPICAL_LISTS / len(others)))]
        return {army: count / len(armies) for army, count in Counter(armies).items()}

    def play(self, meetings: Sequence[Meeting], times: int = 1) -> Counts:
        """On new luck. The counts are as each meeting's own `army` sees them."""
        pairs = [(other, army) if part.team else (army, other) for army, other, part in meetings]
        counts = self.arena.counts(pairs, times, [it.part.mission for it in meetings])
        for (army, other, part), each in zip(meetings, counts, strict=True):
            each[:] = each[[1, 0, 2]] if part.team else each
            score, games, turned = float(scores(each)), int(each.sum()), part._replace(team=1 - part.team)
            self.seen[self.faction(army)].append(Seen(Meeting(army, other, part), score, games))
            self.seen[self.faction(other)].append(Seen(Meeting(other, army, turned), 1 - score, games))
        return counts

    def sampled(self, rivals: Sequence[tuple[Source, Source]], samples: int) -> Counts:
        """[rivals; mission; sample; wins, losses and draws]. A sample is two meetings, with the first as each team."""
        every = product(rivals, self.missions, range(samples), (0, 1))
        counts = self.play([Meeting(one(), other(), Part(mission, team)) for (one, other), mission, _, team in every])
        both: Counts = counts.reshape(len(rivals), len(self.missions), samples, 2, 3).sum(axis=3)
        return both

    def in_every_part(self, pairs: Sequence[Pair], times: int) -> Counts:
        """[pair; mission; wins, losses and draws], in `times` the games of a match."""
        meetings = [Meeting(*pair, part) for pair in pairs for part in self.parts]
        counts = self.play(meetings, math.ceil(times * MATCH / len(self.parts)))
        whole: Counts = counts.reshape(len(pairs), len(self.missions), 2, 3).sum(axis=2)
        return whole

    def matches(self, pairs: Sequence[Pair]) -> list[float]:
        """The first list's score. Each pair is played only once, so these are for searching and not for showing."""
        new = list({frozenset(pair): pair for pair in pairs if pair not in self._matches}.values())
        meetings = [Meeting(*pair, part) for pair in new for part in self._parts_for(pair)]
        if new:
            each = len(meetings) // len(new)
            counts = self.play(meetings, math.ceil(MATCH / each)).reshape(len(new), each, 3).sum(axis=1)
            for (army, other), score in zip(new, scores(counts).tolist(), strict=True):
                self._matches |= {(army, other): score, (other, army): 1 - score}
        return [self._matches[pair] for pair in pairs]

    def _parts_for(self, pair: Pair) -> list[Part]:
        mission = sum(map(self.faction, pair)) % len(self.missions)
        return [it for it in self.parts if len(self.factions) <= FULL_LEAGUE or it.mission == mission]

    def spread_over(self, field: Field, count: int) -> list[tuple[Army, Part]]:
        """So many opponents and parts, each about as often as its chance says, in a random order."""
        every = list(product(field, self.parts))
        ends = np.cumsum([field[other] for other, _ in every])
        marks = (np.arange(count) + self.arena.random.random(count)) / count * ends[-1]
        return [every[at] for at in self.arena.random.permutation(np.searchsorted(ends, marks))]
