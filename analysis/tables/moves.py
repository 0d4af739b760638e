"""How the wins, draws and length of many matchups move when a game is changed, with the real moves told from luck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from fairfight.analysis.answer import Cell, Column, Estimate
from fairfight.analysis.matchups.targets import MEASURES, Measure, Target
from fairfight.analysis.playing.played import Played
from fairfight.analysis.playing.shifts import Shift, real_among
from fairfight.analysis.tables import fight
from fairfight.analysis.wording import number, percent, points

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
            return f"a game lasts {_briefly(after)} rounds in place of {_briefly(before)}"
        subject = f"{fight.side_names(self.shift.after.matchup)[0]} wins" if self.main == "win" else "draws are"
        rates = " in place of ".join(brief_percent(end) for end in (after, before))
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
        Column("before", "share", "first side won"),
        Column("after", "share", "now wins"),
        Column("change", "points", "points"),
        Column("draws_change", "points", "draws", shown=any(abs(move.change("draws").value) > 0.01 for move in moves)),
        Column("rounds_change", "number", "more rounds"),
        Column("moved", title="surely moved", shown=False),
        Column("size", "share", shown=False),
        Column("flips", shown=False),
        Column("target", shown=any(move.target for move in moves)),
        Column("n", "count", shown=False),
    ]


def judged(found: Sequence[tuple[Target, Shift]]) -> list[Move]:
    """Every measure of every shift is one of a single family of comparisons."""
    real = iter(real_among([shift.of(measure) for _, shift in found for measure in MEASURES]))
    return [Move(fixture, shift, tuple(measure for measure in MEASURES if next(real))) for fixture, shift in found]


def brief_percent(share: Estimate) -> str:
    """For a sentence, where an exact figure needs only one decimal."""
    if share.margin or not 0.0005 < share.value < 0.9995:
        return percent(share, interval=False)
    return percent(round(share.value, 3))


def _briefly(amount: Estimate) -> str:
    return number(amount if amount.margin else round(amount.value, 2), interval=False)


def _leader(played: Played) -> int | None:
    wins = [played.win(side) for side in range(len(played.matchup.sides))]
    best = max(range(len(wins)), key=wins.__getitem__)
    return (
        best if all(wins[best].low > win.high + fight.EVEN for side, win in enumerate(wins) if side != best) else None
    )
