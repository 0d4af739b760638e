"""A game's balance targets: those of its `[matchups]` that have bands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from fairfight.analysis.answer import ROUNDING, Estimate, Kind
from fairfight.analysis.playing.played import MEASURES, OWN
from fairfight.analysis.wording import written
from fairfight.sim.errors import InputError, Place, unknown
from fairfight.sim.formula.syntax import plain_name
from fairfight.sim.gamefile.game import Game
from fairfight.sim.matchups.engines import named_matchup
from fairfight.sim.matchups.matchup import Matchup

Verdict = Literal["met", "missed", "undecided"]


class Band(NamedTuple):
    """Where the first side's wins, the draws, the mean length or a designer's own measure should be. Both ends are in
    it, and None is open."""

    measure: str
    low: float | None
    high: float | None
    is_an_own_amount: bool = False

    @classmethod
    def of_row(cls, row: Mapping[str, Any]) -> Band:
        """From a table of `check` or `tune`."""
        is_an_own_amount = row["measure"] not in MEASURES and not row["is_a_share"]
        return cls(row["measure"], row["band_from"], row["band_to"], is_an_own_amount)

    @property
    def own(self) -> str:
        """The name of the designer's own measure that it is on, or ""."""
        return "" if self.measure in MEASURES else self.measure.removeprefix(OWN)

    @property
    def kind(self) -> Kind:
        return "amount" if self.measure == "rounds" or self.is_an_own_amount else "share"

    def miss(self, value: float) -> float:
        """How far above it a value is, or below it if negative. Inside it, 0."""
        if self.high is not None and value > self.high + ROUNDING:
            return value - self.high
        return value - self.low if self.low is not None and value < self.low - ROUNDING else 0.0

    def distance(self, value: float) -> float:
        """How far outside it a value is, on one scale for all bands: for a length, as a share of that length."""
        return abs(self.miss(value)) / max(1, abs(value))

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

    @property
    def called(self) -> str:
        """For a sentence."""
        return self.matchup.game.names.fight(self.name)


def targets(game: Game) -> list[Target]:
    """In the order of the file."""
    return [target(game, name) for name, named in game.file.matchups.items() if named.measures or _bands(game, name)]


def target(game: Game, name: str) -> Target:
    """One of the file's matchups by its key, whether or not it has bands."""
    matchup, own = named_matchup(game, name), game.file.matchups[name].measures.items()
    bands = (own_band(matchup, it, *ends, game.place("matchups", name, "measures", it)) for it, ends in own)
    return Target(game.document.spelling("matchups", name), matchup, (*_bands(game, name), *bands))


def bands_of(game: Game, fight: str) -> tuple[Band, ...]:
    """Those of the matchup with this name, or of the one matchup that plays this scenario or run."""
    name, named = plain_name(fight), game.file.matchups
    found = [name] if name in named else [key for key, it in named.items() if it.scenario == name and not it.tactics]
    return target(game, found[0]).bands if len(found) == 1 else ()


def own_band(matchup: Matchup, name: str, low: float | None, high: float | None, place: Place) -> Band:
    """On a designer's own measure, which the matchup must take."""
    rows, game = {row.name: row for row in matchup.measure_rows}, matchup.whole_game
    if name in rows:
        return Band(OWN + name, low, high, not rows[name].is_a_share)
    if name not in game.special.measures and not game.is_only_on_the_table("measures", name):
        raise unknown("measure", name, [*rows, *MEASURES], place)
    cause = f"this matchup does not take the measure {name}"
    raise InputError(cause, "A measure holds only in its scenarios, and needs one if it reads the table.", place)


def _bands(game: Game, name: str) -> tuple[Band, ...]:
    named = game.file.matchups[name]
    return tuple(Band(measure, *ends) for measure in MEASURES if (ends := getattr(named, measure)))
