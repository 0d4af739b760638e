"""The head count at which a fight is even.

Counts between whole numbers are mixtures: 7.4 figures is 8 in four games of ten, and 7 in the rest.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from fairfight.analysis.answer import Estimate
from fairfight.analysis.matchups.facts import fewest_of, is_skirmish
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.quick import solve_or_play
from fairfight.analysis.playing.sampling import Sampling
from fairfight.analysis.wording import best_of, does, head_count
from fairfight.sim import limits
from fairfight.sim.errors import InputError, TooBigError
from fairfight.sim.gamefile.sides import SIDE_LETTERS
from fairfight.sim.matchups.matchup import Matchup

USUAL_BOUTS, USUAL_SKIRMISHES = 20_000, 1_000
"""For each head count that is tried."""


@dataclass(frozen=True)
class BreakEven:
    """Ratios do not scale, so it holds only against the army that it names."""

    count: Estimate | None
    """None if no head count is enough, or none is few enough. An interval with no upper end reaches infinity."""
    unit: str
    against: str
    most: int
    """The highest count that was tried."""

    def in_words(self) -> str:
        if self.count is None:
            return f"no number of {self.unit} up to {self.most} is even with {self.against}"
        return f"{does(self.against, 'is')} even with {head_count(self.count)} {self.unit}"


class HeadCounts:
    """A matchup as the number of one unit on one side varies. Each count is solved or played once, on the same luck.

    `unit` is that of the side's first squad, unless given. If the side has several squads of it, each has the count.
    """

    def __init__(
        self,
        matchup: Matchup,
        sampling: Sampling,
        side: int = 1,
        unit: str | None = None,
        *,
        most: int = limits.FIGURES,
        usual: int | None = None,
    ) -> None:
        squads = matchup.sides[side].squads
        self.squad = next(squad for squad in squads if unit is None or squad.unit == matchup.game.unit_id(unit))
        self.matchup, self.sampling, self.side, self.most = matchup, sampling, side, most
        self.usual = usual or (USUAL_SKIRMISHES if is_skirmish(matchup) else USUAL_BOUTS)
        self.fewest = fewest_of(matchup, side, self.squad.unit)
        self.played: dict[int, Played] = {}

    @property
    def n(self) -> int:
        """Games played so far."""
        return sum(each.n or 0 for each in self.played.values())

    def at(self, count: int) -> Played:
        if count not in self.played:
            changed = self.matchup.changed(f"{SIDE_LETTERS[self.side]}.{self.squad.unit}.count", count)
            [self.played[count]] = solve_or_play([changed], self.sampling, self.usual)
        return self.played[count]

    def even(self, near: int | None = None) -> BreakEven:
        """Where its side wins as often as the best of the others, whatever the draws. A good guess saves tries."""
        start = min(max(self.squad.count, 1), self.most)
        if near is not None:
            start = self._allowed(start, near) if near > start else max(1, near)
        value = self._crossing("value", start)
        count = None
        if value is not None and math.isfinite(value):
            low, high = (self._crossing(end, max(1, math.ceil(value))) for end in ("high", "low"))
            count = Estimate(value, min(value, low or 0.0), max(value, high or 0.0))
        names = self.matchup.game.names
        others = best_of([names.side(side.name) for place, side in enumerate(self.matchup.sides) if place != self.side])
        return BreakEven(count, names.unit(self.squad.title, 2), others, max(self.played, default=0))

    def _lead(self, count: int) -> Estimate:
        """How far its side is ahead of the best of the others. A side of nobody always loses."""
        if count < self.fewest:
            return Estimate.exactly(-1)
        wins = [self.at(count).win(side) for side in range(len(self.matchup.sides))]
        ours, theirs = wins.pop(self.side), max(wins)
        return Estimate(ours.value - theirs.value, ours.low - theirs.high, ours.high - theirs.low)

    def _crossing(self, end: str, start: int) -> float | None:
        """Where one end of the lead passes 0, in doubling strides from `start` and then by halves.

        It is infinite if no count is enough, and None if even none of the unit is too many.
        """

        def lead(count: int) -> float:
            return float(getattr(self._lead(count), end))

        under = over = start
        stride = 1
        while lead(over) <= 0:
            under, over, stride = over, self._allowed(over, over + stride), stride * 2
            if over == under:
                return math.inf
        while lead(under) > 0:
            if under == 0:
                return None
            over, under, stride = under, max(0, under - stride), stride * 2
        while over - under > 1:
            middle = (under + over) // 2
            under, over = (under, middle) if lead(middle) > 0 else (middle, over)
        return under + lead(under) / (lead(under) - lead(over))

    def _allowed(self, known: int, wanted: int) -> int:
        """A count above `known`, towards `wanted`, that the game has room for. If there is none, `known`."""
        while (wanted := min(wanted, self.most)) > known:
            try:
                self.at(wanted)
            except TooBigError:
                raise
            except InputError:
                self.most, wanted = wanted - 1, (known + wanted) // 2
            else:
                return wanted
        return known
