"""The matchup: a bout or a skirmish, fully specified and ready to run. Every analysis takes one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, cast

from fairfight.sim.errors import TooBigError
from fairfight.sim.gamefile.sides import SIDE_LETTERS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fairfight.sim.gamefile.game import Game, Value
    from fairfight.sim.gamefile.players import Players
    from fairfight.sim.gamefile.sides import Side
    from fairfight.sim.players.expert.lessons import Lessons, Name
    from fairfight.sim.record import Record
    from fairfight.sim.tally import AbilityRow, MeasureRow, Tally


class Matchup(ABC):
    """Never changed in place, safe to play from many threads at once, and cheap until it is first played."""

    game: Game
    sides: tuple[Side, ...]
    """Their squads, side after side, are the rows of `Tally.squads`."""
    endings: tuple[str, ...]
    """The ways a game can end, in a designer's words: the columns of `Tally.results`."""
    games_per_sample: int = 1
    """Games `k * games_per_sample` onward form one sample, in which each side has each seat once."""
    stops_at_choices: bool = False
    """Whether its games can be stopped and copied, as a master needs, and its expert has habits."""
    dearness: int = 1
    """For a bout: about how many times a usual bout it costs to play. Default sample sizes are cut by it."""

    @abstractmethod
    def play(self, seed: int, first: int, winners: NDArray[np.int8]) -> Tally:
        """Play `len(winners)` games, numbered from `first`, and tally them.

        Each game's winning side goes into `winners`, with `len(sides)` for a draw. A game depends only on the seed and
        its number. Playing no games builds the tables and compiles the kernel.
        """

    @abstractmethod
    def record(self, seed: int, number: int) -> Record:
        """Play one game of a run again, on the same kernel, and note everything that happens."""

    @abstractmethod
    def changed(self, path: str, value: Value) -> Self:
        """A copy with one thing different: a stat (`naught.armour`), a stat of one side (`a.naught.armour`), a head
        count (`b.commando.count`), a ruling by its name, or a setting of this kind of matchup (`range`)."""

    @abstractmethod
    def setup(self) -> dict[str, Value | list[str]]:
        """The arguments that make this matchup again from its game."""

    @abstractmethod
    def conventions(self) -> str:
        """One line on the choices that change the answer: order, targeting, excess damage, tactics, seats."""

    @property
    def whole_game(self) -> Game:
        """With the units, counters and abilities that only this kind of matchup has."""
        return self.game

    @property
    def measure_rows(self) -> tuple[MeasureRow, ...]:
        """What `Tally.extra["measures"]` counts."""
        return ()

    @property
    def ability_rows(self) -> tuple[AbilityRow, ...]:
        """What `Tally.extra["abilities"]` counts."""
        return ()

    @property
    def summoned(self) -> tuple[tuple[int, str], ...]:
        """The side and the unit of each row of `Tally.squads` after those of the sides' own squads."""
        return ()

    @property
    def scripts(self) -> tuple[str, ...]:
        """The tactics that a side can be given, but for `random`."""
        return ()

    def with_tactics(self, tactics: Sequence[str]) -> Self:
        """One for each side; or none, to leave them as they are."""
        matchup = self
        for letter, tactic in zip(SIDE_LETTERS, tactics, strict=False):
            matchup = matchup.changed(f"{letter}.tactic", tactic)
        return matchup

    def played_by(self, players: Players) -> Self:
        kind, arguments = cast(tuple[type[Self], tuple[Any, ...]], self.__reduce__())
        return kind(*(it.played_by(players) if it is self.game else it for it in arguments))

    def syllabus(self, game: Game, bout: tuple[tuple[str, ...], Any] | None) -> list[Matchup]:
        """The fights of that game on which an expert is trained for this one. See `Players` for `bout`."""
        raise NotImplementedError

    @staticmethod
    def teach(fights: Sequence[Matchup], start: Lessons | None) -> Lessons:
        """Train an expert on fights of this kind, or only brush up the lessons that it `start`s with."""
        raise NotImplementedError

    @property
    def cue_names(self) -> list[Name]:
        """The rows that its expert needs."""
        return []

    def cautions(self) -> list[str]:
        """Sentences on what is probably not meant, and would otherwise leave its result unexplained."""
        return []

    def shed(self) -> None:
        """Let go of its tables, and of all else that it has cached. They are built again if they are needed."""
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                vars(self).pop(name, None)

    def exact(self) -> Tally:
        """The chances themselves, without sampling. Who led when is not worked out."""
        raise TooBigError("this kind of fight cannot be solved exactly", "Leave out --exact to simulate it.")
