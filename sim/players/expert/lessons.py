"""What an expert has learnt, by the names of a game's things, so that it holds for any matchup of the game."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fairfight.sim.native.records import columns
from fairfight.sim.players.expert import cues as c
from fairfight.sim.players.expert import records

Name = tuple[str, ...]
"""Of a row: a cue; or a kind of thing, its name, and for a unit or a counter which of its cues."""
Habit = tuple[str, int]
"""A unit, and a skill in which it departs from the script. `ANYONE` stands for every unit."""
ANYONE = ""
_PARTS = {"unit": c.UNIT_CUES, "counter": c.COUNTER_CUES}


def rows_of(kind: str, name: str) -> list[Name]:
    return [(kind, name, part) for part in _PARTS[kind]] if kind in _PARTS else [(kind, name)]


@dataclass(frozen=True, eq=False)
class Lessons:
    names: tuple[Name, ...] = tuple((cue,) for cue in c.CUES)
    weights: NDArray[np.float32] = field(
        default_factory=lambda: np.zeros((len(c.SKILLS), len(c.CUES), records.WIDTH), np.float32)
    )
    """By skill and row."""
    mentors: tuple[str, ...] = ()
    """For each team: the tactic whose advice it weighs."""
    trust: float = 0
    """How much more it goes by that advice in play than it did in training."""
    left_to_script: tuple[int, ...] = ()
    """The skills in which training did it no good."""

    def with_rows(self, names: Iterable[Name]) -> Self:
        """Itself, if it has them all. A new row counts for nothing."""
        known = set(self.names)
        if not (new := [name for name in dict.fromkeys(names) if name not in known]):
            return self
        return replace(self, names=(*self.names, *new), weights=np.pad(self.weights, ((0, 0), (0, len(new)), (0, 0))))


class Jotter:
    """The pages of many games, as a notebook keeps them. It is for one thread."""

    def __init__(self, pages: int = 200_000, lines: int = 2_000_000, cues: int = 20_000_000) -> None:
        self.filled, self.pages = np.zeros(3, np.int64), columns(records.Page, pages)
        self.lines, self.cues = columns(records.Line, lines), columns(records.Cue, cues)

    def notebook(self, most_lines: int, **fields: Any) -> records.Notebook:
        hidden, scores = np.zeros((most_lines, records.WIDTH), np.float32), np.zeros(records.MOST_OPTIONS)
        return records.Notebook(**vars(self), hidden=hidden, scores=scores, **fields)

    @property
    def written(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        pages, lines, cues = self.filled
        return self.pages[:pages], self.lines[:lines], self.cues[:cues]


@dataclass(frozen=True, eq=False)
class Schooling:
    """Lessons, and how they are put to use."""

    lessons: Lessons
    habits: frozenset[Habit] | None = None
    """If given, it follows the script in all else."""
    forbidden: tuple[int, str] | None = None
    """A side, and an ability that it may not choose."""
    jotter: Jotter | None = None
    is_training: bool = False
