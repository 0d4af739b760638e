"""How the wins, draws and length of many matchups move when a game is changed, with the real moves told from luck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from fairfight.analysis.answer import Cell, Column, Estimate
from fairfight.analysis.estimates.differences import real_among
from fairfight.analysis.matchups.facts import side_names
from fairfight.analysis.matchups.targets import Target
from fairfight.analysis.playing.played import MEASURES, Measure, Played
from fairfight.analysis.playing.shifts import Shift
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import brief_percent, number, points

LENGTH_WEIGHT = 0.1
"""For ranking moves of different kinds: a game a tenth longer counts as much as a point of win rate."""


@dataclass(frozen=True)
class Move:
    fixture: Target
    shift: Shift
    real: tuple[Measure, ...]
    """What surely moved."""

    def change(self, measure: Measure) -> Estimate:
        return self.shift.of(measure).change

    def size_of(self, measure: Measure) -> float:
        """As a share."""
        size = abs(self.change(measure).value)
        return (
            LENGTH_WEIGHT * size / max(1, *(end.value for end in self.shift.ends(measure)))
            if measure == "rounds"
            else size
        )

    @property
    def main(self) -> Measure:
        """What moved most. Wins stand for the draws that they were traded for."""
        return max(self.real or ("win",), key=lambda measure: self.size_of(measure) * (1 + (measure == "win")))

    @property
    def size(self) -> float:
        """0 unless it is real."""
        return self.size_of(self.main) if self.real else 0.0

    @property
    def flips(self) -> bool:
        """Whether one side was clearly ahead before, and another is after."""
        leaders = {_leader(self.shift.before), _leader(self.shift.after)}
        return "win" in self.real and len(leaders) == 2 and None not in leaders

    @property
    def target(self) -> str:
        """`now met` or `now missed`, if it surely crossed the end of a band."""
        verdicts = [[band.verdict(end) for end in self.shift.ends(band.measure)] for band in self.fixture.bands]
        crossed = [pair for pair, band in zip(verdicts, self.fixture.bands, strict=True) if band.measure in self.real]
        if ["met", "missed"] in crossed:
            return "now missed"
        return "now met" if ["missed", "met"] in crossed and all(after == "met" for _, after in verdicts) else ""

    def in_words(self) -> str:
        """Such as "3 naught wins 21.2% in place of 36.9% (-15.7 points)"."""
        before, after = self.shift.ends(self.main)
        if self.main == "rounds":
            now, was = (number(end.rounded(2), interval=False) for end in (after, before))
            return f"a game lasts {now} rounds in place of {was}"
        subject = f"{side_names(self.shift.after.matchup)[0]} wins" if self.main == "win" else "draws are"
        rates = " in place of ".join(brief_percent(end, interval=False) for end in (after, before))
        change = points(self.change(self.main))
        return f"{subject} {rates}" + (f", a change of {change} points" if "(" in change else f" ({change} points)")

    def cells(self) -> tuple[Cell, ...]:
        """One for each of `columns`."""
        changes = (Estimate.exactly(0) if self.shift.is_nothing else self.change(each) for each in MEASURES)
        return (
            *self.shift.ends("win"),
            *changes,
            ", ".join(self.real),
            self.size,
            self.flips,
            self.target,
            self.shift.after.n,
        )


def columns(moves: Sequence[Move]) -> list[Column]:
    return [
        Column("before", "share", "wins before"),
        Column("after", "share", "wins after"),
        Column("change", "points", "points"),
        Column("draw_change", "points", "draws", shown=any(abs(move.change("draws").value) > 0.01 for move in moves)),
        Column("rounds_change", "amount", "more rounds"),
        Column("moved", title="surely moved", shown=False),
        Column("size", "chance", shown=False),
        Column("flips", shown=False),
        Column("target_change", title="target", shown=any(move.target for move in moves)),
        Column("n", "count", shown=False),
    ]


def judged(found: Sequence[tuple[Target, Shift]]) -> list[Move]:
    """Every measure of every shift is one of a single family of comparisons."""
    real = iter(real_among([shift.of(measure) for _, shift in found for measure in MEASURES]))
    return [Move(fixture, shift, tuple(measure for measure in MEASURES if next(real))) for fixture, shift in found]


def _leader(played: Played) -> int | None:
    wins = [played.win(side) for side in range(len(played.matchup.sides))]
    best = max(range(len(wins)), key=wins.__getitem__)
    return best if all(wins[best].exceeds(win, fight.EVEN) for side, win in enumerate(wins) if side != best) else None
