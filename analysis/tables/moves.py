"""How the wins, draws and length of many matchups move when a game is changed, with the real moves told from luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fairfight.analysis.answer import Cell, Column, Estimate
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.matchups.facts import side_names, sides_called
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.played import MEASURES, Measure
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import brief_percent, does, number, points
from fairfight.sim.gamefile.sides import SIDE_LETTERS

LENGTH_WEIGHT = 0.1
"""For ranking moves of different kinds: a game a tenth longer counts as much as a point of win rate."""
FAR_MORE = 1.25
NO_NEWS = 0.005
"""Another side's wins must move by this much more than the rest to be worth naming."""

Moved = Measure | Literal["other"]
"""`other` is the wins of a side other than the first."""


@dataclass(frozen=True)
class Move:
    fixture: Target
    shift: Shift
    real: tuple[Moved, ...]
    """What surely moved. Another side's wins are here only if they moved more than the first side's and the draws."""
    other: int
    """Of the sides after the first, the one whose wins moved most."""

    def change(self, measure: Moved) -> Estimate:
        return (self.shift.of_side(self.other) if measure == "other" else self.shift.of(measure)).change

    def size_of(self, measure: Moved) -> float:
        """As a share."""
        size = abs(self.change(measure).value)
        return (
            LENGTH_WEIGHT * size / max(1, *(end.value for end in self.shift.ends(measure)))
            if measure == "rounds"
            else size
        )

    @property
    def size(self) -> float:
        """Of the largest real move, or else 0."""
        return max(map(self.size_of, self.real), default=0.0)

    @property
    def flips(self) -> bool:
        """Whether one side was clearly ahead before, and another is after."""
        leaders = {fight.leader(self.shift.before), fight.leader(self.shift.after)}
        return bool({*self.real} - {"rounds"}) and len(leaders) == 2 and None not in leaders

    @property
    def target(self) -> str:
        """`now met` or `now missed`, if it surely crossed the end of a band."""
        bands = [it for it in self.fixture.bands if self.shift.before.takes(it.measure)]
        bands = [it for it in bands if self.shift.after.takes(it.measure)]
        verdicts = [[band.verdict(end) for end in self.shift.ends(band.measure)] for band in bands]
        crossed = [pair for pair, band in zip(verdicts, bands, strict=True) if band.own or band.measure in self.real]
        if ["met", "missed"] in crossed:
            return "now missed"
        return "now met" if ["missed", "met"] in crossed and all(after == "met" for _, after in verdicts) else ""

    def in_words(self) -> str:
        """Such as "3 naught wins 21.2% in place of 36.9% (-15.7 points)".

        The first side's wins lead, unless they are under half of the largest move. That follows, if it is far larger.
        """
        main = max(self.real or ("win",), key=lambda measure: self.size_of(measure) * (1 + (measure == "win")))
        largest = max(self.real or ("win",), key=self.size_of)
        told = (main, largest) if self.size_of(largest) > FAR_MORE * self.size_of(main) else (main,)
        return ", and ".join(map(self._clause, told))

    def _clause(self, measure: Moved) -> str:
        if measure == "rounds":
            was, now = (number(end.rounded(2), interval=False) for end in self.shift.ends(measure))
            return f"a game lasts {now} rounds in place of {was}"
        side, versions = self.other if measure == "other" else 0, (self.shift.after, self.shift.before)
        subject = "draws are" if measure == "draws" else does(sides_called(self.shift.after.matchup)[side], "wins")
        ends = (each.draw if measure == "draws" else each.win(side) for each in versions)
        rates = " in place of ".join(brief_percent(end, interval=False) for end in ends)
        change = points(self.change(measure))
        return f"{subject} {rates}" + (f", a change of {change} points" if "(" in change else f" ({change} points)")

    def cells(self) -> tuple[Cell, ...]:
        """One for each of `columns`."""
        measures: tuple[Moved, ...] = (*MEASURES, "other")
        *changes, other = (Estimate.exactly(0) if self.shift.is_nothing else self.change(each) for each in measures)
        ahead = fight.leader(self.shift.after)
        return (
            *self.shift.ends("win"),
            *changes,
            side_names(self.shift.after.matchup)[self.other],
            other,
            ", ".join(self.real),
            self.size,
            self.flips,
            None if ahead is None else SIDE_LETTERS[ahead],
            self.target,
            self.shift.after.n,
            side_names(self.shift.before.matchup)[0],
        )


def columns(moves: Sequence[Move]) -> list[Column]:
    draws = any(abs(move.change("draws").value) > 0.01 or move.real[:1] == ("draws",) for move in moves)
    others = any("other" in move.real for move in moves)
    return [
        Column("before", "share", "wins before"),
        Column("after", "share", "wins after"),
        Column("change", "points", "points"),
        Column("draw_change", "points", "draws", shown=draws),
        Column("rounds_change", "amount", "more rounds"),
        Column("other_side", shown=others),
        Column("other_change", "points", "its points", shown=others),
        Column("moved", title="surely moved", shown=False),
        Column("size", "chance", shown=False),
        Column("flips", shown=False),
        Column("ahead", shown=False),
        Column("target_change", title="target", shown=any(move.target for move in moves)),
        Column("n", "count", shown=False),
        Column("side", shown=False),
    ]


def judged(found: Sequence[tuple[Target, Shift]]) -> list[Move]:
    """Every measure and every side of every shift is one of a single family of comparisons."""
    tests = ([*map(shift.of, MEASURES), *map(shift.of_side, shift.other_sides)] for _, shift in found)
    real = iter(real_among([test for own in tests for test in own]))
    return [_move(fixture, shift, real) for fixture, shift in found]


def _move(fixture: Target, shift: Shift, real: Iterator[bool]) -> Move:
    measures = tuple(measure for measure in MEASURES if next(real))
    others = [side for side in shift.other_sides if next(real)]
    other = max(others or shift.sides[1:], key=lambda side: abs(shift.of_side(side).change.value))
    move = Move(fixture, shift, measures, other)
    told = max((move.size_of(measure) + NO_NEWS for measure in measures if measure != "rounds"), default=0)
    return replace(move, real=(*measures, "other")) if others and move.size_of("other") > told else move
