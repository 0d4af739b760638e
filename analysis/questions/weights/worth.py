"""A step's worth in figures. Points of win rate shrink near 0% and 100%, and figures do not."""

import math
from collections import Counter
from functools import cached_property

from fairfight.analysis.answer import Estimate
from fairfight.analysis.estimates.differences import unpaired
from fairfight.analysis.matchups.facts import is_skirmish
from fairfight.analysis.playing.break_even import BreakEven, HeadCounts
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.sampling import Sampling
from fairfight.sim import limits
from fairfight.sim.matchups.engines import engine_of
from fairfight.sim.matchups.matchup import Matchup

MOST_SOLVED, MOST_BOUTS, MOST_SKIRMISHES = 100, 20, 4
"""How many of the largest steps are priced."""


class Yardstick:
    """The second side's most numerous fighter. A step is worth as many more of them as keep the fight even."""

    def __init__(self, base: Played, sampling: Sampling) -> None:
        self._base, self._sampling, self._games = base.matchup, sampling, base.n
        fighters, heads = engine_of(base.matchup.game).fighters(base.matchup.game), Counter[str]()
        for squad in base.matchup.sides[1].squads:
            heads[squad.unit] += squad.count
        self._unit = max(heads, key=lambda unit: (unit in fighters, heads[unit]))
        self._squads = [squad for squad in base.matchup.sides[1].squads if squad.unit == self._unit]
        self.key = self._squads[0].label
        self.unit = base.matchup.game.names.unit(self.key, 2)
        self.usual_most = MOST_SKIRMISHES if is_skirmish(base.matchup) else MOST_BOUTS if base.n else MOST_SOLVED
        self.n, self._asked, self._edge = 0, False, _edge(base)

    @cached_property
    def _even(self) -> BreakEven:
        self._asked = True
        return self._break_even(self._base, (3 if is_skirmish(self._base) else 10) * self._squads[0].count + 2)

    def worth(self, changed: Played) -> Estimate | None:
        """To the first side. None if no likely head count evens the fight."""
        if self._unit not in self._base.game.file.units or (before := self._even.count) is None:
            return None
        if more := self._heads(changed.matchup) - self._heads(self._base):
            return Estimate.exactly(-more)
        after = self._break_even(changed.matchup, math.ceil(3 * before.value) + 1, self._guess(changed, before)).count
        if after is None or not math.isfinite(before.high + after.high):
            return None
        return unpaired(before, after).change.times(len(self._squads))

    def notes(self) -> list[str]:
        if not self._asked:
            return []
        even = self._even.in_words() + (f" in each of {len(self._squads)} squads" if len(self._squads) > 1 else "")
        if self._even.count is None:
            return [f"Steps have no worth in figures, since {even}."]
        return [f"Worth is how many more {self.unit} it takes to even the fight, at this size: now {even}."]

    def _guess(self, changed: Played, even: Estimate) -> int | None:
        """Taking the log odds to be in step with the log of the head count, as steeply as they are now."""
        count = self._squads[0].count
        if not self._edge or not count or not even.value or not (edge := _edge(changed)):
            return None
        stretch = math.log(even.value / count) * edge / self._edge
        return round(count * math.exp(min(stretch, 2)))

    def _heads(self, matchup: Matchup) -> int:
        return sum(squad.count for squad in matchup.sides[1].squads if squad.unit == self._unit)

    def _break_even(self, matchup: Matchup, most: int, near: int | None = None) -> BreakEven:
        usual = self._games and min(self._games, 10_000)
        counts = HeadCounts(matchup, self._sampling, 1, self._unit, most=min(most, limits.FIGURES), usual=usual)
        even = counts.even(near)
        self.n += counts.n
        return even


def _edge(played: Played) -> float | None:
    """The log odds that the first side beats the second, if both can win."""
    ours, theirs = played.win(0).value, played.win(1).value
    return math.log(ours / theirs) if ours and theirs else None
