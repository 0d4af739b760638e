"""A game's balance targets: those of its `[matchups]` that have bands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from fairfight.analysis.answer import ROUNDING, Estimate, Kind
from fairfight.analysis.playing.played import MEASURES, Measure
from fairfight.analysis.wording import written
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import named_matchup
from fairfight.sim.matchups.matchup import Matchup

Verdict = Literal["met", "missed", "undecided"]


class Band(NamedTuple):
    """Where the first side's wins, the draws or the mean length should be. Both ends are in it, and None is open."""

    measure: Measure
    low: float | None
    high: float | None

    @property
    def kind(self) -> Kind:
        return "amount" if self.measure == "rounds" else "share"

    def miss(self, value: float) -> float:
        """How far above it a value is, or below it if negative. Inside it, 0."""
        if self.high is not None and value > self.high + ROUNDING:
            return value - self.high
        return value - self.low if self.low is not None and value < self.low - ROUNDING else 0.0

    def distance(self, value: float) -> float:
        """How far outside it a value is, on one scale for all bands: for a length, as a share of that length."""
        return abs(self.miss(value)) / max(1, value)

    def verdict(self, figure: Estimate) -> Verdict:
        """Decided only if the whole interval is inside the band, or the whole of it outside."""
        if self.miss(figure.low) > 0 or self.miss(figure.high) < 0:
            return "missed"
        return "undecided" if self.miss(figure.low) or self.miss(figure.high) else "met"

    def in_words(self) -> str:
        """Such as "45% to 55%" and "at most 15"."""
        low, high = (written(end, self.kind) for end in (self.low, self.high))
        if self.low is None or self.high is None:
            return f"at most {high}" if self.low is None else f"at least {low}"
        return low if low == high else f"{low} to {high}"


@dataclass(frozen=True)
class Target:
    """A matchup with a name. One that is only looked at, and not judged, has no bands."""

    name: str
    """As the designer typed it."""
    matchup: Matchup
    bands: tuple[Band, ...]


def targets(game: Game) -> list[Target]:
    """In the order of the file."""
    return [target(game, name) for name in game.file.matchups if _bands(game, name)]


def target(game: Game, name: str) -> Target:
    """One of the file's matchups by its key, whether or not it has bands."""
    return Target(game.document.spelling("matchups", name), named_matchup(game, name), _bands(game, name))


def _bands(game: Game, name: str) -> tuple[Band, ...]:
    named = game.file.matchups[name]
    return tuple(Band(measure, *ends) for measure in MEASURES if (ends := getattr(named, measure)))
